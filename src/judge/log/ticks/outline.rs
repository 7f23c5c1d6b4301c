//! What can be said of a track without finding its arcs.

use super::point::Point;
use crate::base::units::YAxis;
use crate::judge::log::rows::Row;
use crate::judge::log::tolerance;

/// With no arc to go by, a hop leaves the floor upward: the first of the large steps.
pub fn of_first_hop(points: &[Point]) -> Option<YAxis> {
    let largest = points.iter().map(|point| point.speed.abs()).fold(0.0, f64::max);
    let hop = points.iter().find(|point| point.speed.abs() > 0.5 * largest)?;
    Some(if hop.speed > 0.0 { YAxis::Up } else { YAxis::Down })
}

/// The largest of the first few steps that is taken straight back, as in a log trimmed to a jump that never came.
pub fn initial_reversal(points: &[Point]) -> f64 {
    let reversals = points.windows(2).take(3).filter(|pair| pair[0].speed * pair[1].speed < 0.0);
    reversals.map(|pair| pair[0].speed.abs().min(pair[1].speed.abs())).fold(0.0, f64::max)
}

/// The share of rows on which y turns back by much of its whole range. A body does so once in a jump at
/// most, random numbers on half of their rows, and two bodies that share a log on all of them.
pub fn zigzag_share(rows: &[Row]) -> f64 {
    /// In a shorter log, one hop is a large share.
    const FEWEST_ROWS: usize = 16;
    let (low, high) = rows.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), row| {
        (low.min(row.y), high.max(row.y))
    });
    let turns = rows.windows(3).filter(|three| {
        let (into, out) = (three[1].y - three[0].y, three[2].y - three[1].y);
        // Jitter on the floor is all the range that a standing body has.
        let is_standing = three.iter().any(|row| row.on_floor == Some(true))
            && high - low < tolerance::STANDING_RANGE;
        into * out < 0.0
            && into.abs().min(out.abs())
                > (tolerance::ZIGZAG_OF_RANGE * (high - low)).max(tolerance::LEAST_HOP)
            && !is_standing
    });
    if rows.len() < FEWEST_ROWS { 0.0 } else { turns.count() as f64 / rows.len() as f64 }
}
