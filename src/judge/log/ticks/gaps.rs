//! Mends a track where ticks have no row: a logger that writes only in the air or on a change, or a pause.

use super::point::Point;
use crate::judge::log::tolerance;

/// Puts back the take-offs and landings that fell into a gap. They borrow the row before them.
pub fn mended(points: Vec<Point>) -> Vec<Point> {
    if points.windows(2).all(|pair| pair[1].tick - pair[0].tick <= 1.0) {
        return points;
    }
    let speed = |to: usize| match (points.get(to.wrapping_sub(1)), points.get(to)) {
        (Some(from), Some(to)) => (to.height - from.height) / (to.tick - from.tick),
        _ => 0.0,
    };
    let (mut whole, mut paused) = (vec![points[0]], 0.0);
    for index in 1..points.len() {
        let (last, here) = (points[index - 1], points[index]);
        let (gap, step) = (here.tick - last.tick, here.height - last.height);
        let (before, next, later) = (speed(index - 1), speed(index + 1), speed(index + 2));
        let is_launch =
            (0.0..1.0).contains(&(later / next)) && before / next < tolerance::FROM_REST;
        let mut put =
            |tick: f64, height: f64| whole.push(Point { tick: tick - paused, height, ..last });
        match step / next {
            _ if gap <= 1.0 || step == 0.0 => {}
            _ if gap > tolerance::PAUSE
                && step / before > 0.0
                && (2.0 * step / (before + next) - 1.0).abs() < tolerance::CARRIES_ON =>
            {
                paused += gap - 1.0;
            }
            // A fall's first step is at most half its second. So is one skipped tick across an apex.
            tolerance::FALL_LEAST_STEP..tolerance::LAUNCH_LEAST_STEP if !is_launch && gap > 2.0 => {
                put(here.tick - 1.0, last.height);
            }
            ticks
                if gap <= tolerance::PAUSE && is_launch && (1.0..gap).contains(&ticks.round()) =>
            {
                put(here.tick - ticks.round(), last.height);
            }
            _ if gap <= tolerance::PAUSE => {}
            tolerance::LAUNCH_LEAST_STEP..tolerance::TAP_MOST_STEP => {
                put(here.tick - 1.0, last.height);
            }
            // A last step that was not cut short did not reach the floor.
            _ if is_launch && before / speed(index.saturating_sub(2)) > tolerance::UNCUT_STEP => {
                let floor = here.height - (2.0 * next - later);
                if (0.0..tolerance::LANDING_STEP).contains(&((floor - last.height) / before)) {
                    put(last.tick + 1.0, floor);
                }
                put(here.tick - 1.0, floor);
            }
            _ => {}
        }
        whole.push(Point { tick: here.tick - paused, ..here });
    }
    whole
}
