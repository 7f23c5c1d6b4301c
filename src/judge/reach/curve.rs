//! The outer edge of everywhere that the feet can get to, for a chain of legs.
//!
//! The highest chain ends every leg at its top, and the cheapest way to go further is always to
//! lengthen the leg that is falling slowest. Merging the legs' ticks by slope therefore times every
//! press for every rise at once.

use crate::base::units::Tiles;

/// Lengths this close are equal, as they are to the collision code.
pub const ROUNDING: Tiles = Tiles(1e-9);

/// From the take-off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub across: Tiles,
    pub up: Tiles,
}

/// For each chain, its points from the top outwards and down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve(Vec<Vec<Knot>>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Knot {
    at: Point,
    /// The equal ticks that lead here from the knot before: one for each like leg.
    ticks: u32,
}

impl Curve {
    /// Each leg is its ends from the top outwards, and how many times it is flown.
    pub fn of_chain(mut legs: Vec<(&[Point], u32)>) -> Self {
        legs.retain(|(ends, times)| !ends.is_empty() && *times > 0);
        let mut at = Point::default();
        let mut advance = |by: Point, times: u32| {
            at.across += by.across * f64::from(times);
            at.up += by.up * f64::from(times);
            Knot { at, ticks: times }
        };
        let top = legs.iter().map(|(ends, times)| advance(ends[0], *times)).last();
        let mut knots = Vec::from_iter(top);
        let tick = |ends: &[Point]| Point {
            across: ends[1].across - ends[0].across,
            up: (ends[1].up - ends[0].up).min(Tiles::ZERO),
        };
        let slope = |ends: &[Point]| tick(ends).up / tick(ends).across.max(ROUNDING);
        while let Some((ends, times)) = legs
            .iter_mut()
            .filter(|(ends, _)| ends.len() > 1)
            .max_by(|a, b| slope(a.0).total_cmp(&slope(b.0)))
        {
            knots.push(advance(tick(ends), *times));
            *ends = &ends[1..];
        }
        Self(vec![knots])
    }

    /// The outer edge of both.
    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn top(&self) -> Tiles {
        let tops = self.0.iter().filter_map(|knots| Some(knots.first()?.at.up));
        tops.reduce(Tiles::max).unwrap_or_default()
    }

    /// The furthest that the feet get while they are still at `rise` or above.
    pub fn across(&self, rise: Tiles) -> Option<Tiles> {
        self.0.iter().filter_map(|knots| across(knots, rise)).reduce(Tiles::max)
    }
}

fn across(knots: &[Knot], rise: Tiles) -> Option<Tiles> {
    let lowest = rise - ROUNDING;
    let above = knots.partition_point(|knot| knot.at.up >= lowest);
    let last = knots[..above].last()?.at;
    let further = knots.get(above).map_or(Tiles::ZERO, |next| {
        let ticks = f64::from(next.ticks);
        let share = ((last.up - lowest) / (last.up - next.at.up) * ticks).floor() / ticks;
        (next.at.across - last.across) * share
    });
    Some(last.across + further)
}
