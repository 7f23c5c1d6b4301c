//! Names the joins in a flight's rise: a release, a ceiling, or a corner.

use super::flight::Shape;
use crate::judge::log::pieces::Rise;
use crate::judge::log::tolerance;

/// The shape of a jump, and whether something other than a ceiling got in its way.
/// `time_uncertainty` is the share of a step that the log's clock may get wrong.
pub fn of(rise: &Rise, time_uncertainty: f64) -> (Shape, bool) {
    let (top, count) = (rise.top, rise.points.len());
    let is_perched = top + 1 >= count;
    if top < 2 {
        // One step up: a ceiling if it then drifts down, a hop if it is straight back.
        return (if count > 4 { Shape::Stopped(1) } else { Shape::Clean }, is_perched);
    }
    let least_kept = 1.0 - tolerance::SLIGHT_LOSS - 2.0 * time_uncertainty;
    let slows = |step: usize| rise.speed(step) <= least_kept * rise.speed(step - 1);
    let joins = || rise.joins.iter().copied();
    let release = || match rise.is_coarse() {
        true => rise.hidden_join(),
        false => joins().find(|&join| slows(join + 1) && is_release(rise, join)),
    };
    // A corner can hold a body back for one step, after which it has its speed again.
    let is_snag = |join: usize| join > 1 && slows(join) && gains(rise, join + 1);
    let released = |join: Option<usize>| join.map_or(Shape::Clean, |join| Shape::Cut(join as u32));
    if is_perched {
        // The ledge cuts the last step short.
        return (released(release().filter(|join| join + 1 < top)), true);
    }
    match if rise.is_coarse() { blurred_stop(rise) } else { stop(rise) } {
        Some(point) => (Shape::Stopped(point as u32), false),
        None => (released(release()), joins().any(is_snag)),
    }
}

/// Whether this step is plainly faster than the one before.
fn gains(rise: &Rise, step: usize) -> bool {
    -rise.loss(step)
        > tolerance::ROUNDED_TWICE * rise.rounding + tolerance::PLAIN_GAIN * rise.gravity
}

/// Whether the step after a join loses far more speed than those on either side of it.
fn is_release(rise: &Rise, join: usize) -> bool {
    let step = join + 1;
    let recovers =
        step < rise.top && rise.loss(step + 1) < -tolerance::ROUNDED_TWICE * rise.rounding;
    // A corner can push a body up for one step, after which it has its old speed again.
    let was_pushed = join > 1 && gains(rise, join);
    let beside = [join, step + 1].into_iter().filter(|other| (2..=rise.top).contains(other));
    let usual = beside.map(|other| rise.loss(other)).fold(rise.gravity, f64::max);
    let by_gravity = usual * rise.ticks(join, step).max(rise.ticks(join - 1, join));
    let lost = rise.speed(join) - rise.speed(step);
    !recovers
        && !was_pushed
        && lost > tolerance::SUDDEN_LOSS * by_gravity + tolerance::ROUNDED_TWICE * rise.rounding
}

/// A ceiling takes all the speed within two steps: the one that it cuts short, and the next.
fn stop(rise: &Rise) -> Option<usize> {
    // A soft contact creeps up for another tick.
    let top =
        (1..=rise.top).rev().find(|&step| rise.speed(step) > tolerance::CREEP * rise.gravity)?;
    // A release may have made gravity heavier for the rest of the rise.
    let is_steady = top > 2
        && (rise.loss(top) / rise.loss(top - 1) - 1.0).abs() < tolerance::EXACT_LOSS
        && rise.rounding < tolerance::FINE * rise.gravity;
    let gravity = if is_steady { rise.gravity.max(rise.loss(top)) } else { rise.gravity };
    let is_too_fast = |step: usize| {
        let by_gravity = gravity * (rise.ticks(step, top + 1) + rise.ticks(step - 1, step) / 2.0);
        rise.speed(step)
            > by_gravity
                + tolerance::CEILING_EXCESS * gravity
                + tolerance::CEILING_ROUNDING * rise.rounding
    };
    // After a deep release the next step carries on from the short one; after a ceiling it starts from rest.
    let lost = (rise.speed(top) - rise.speed(top + 1)) / rise.ticks(top, top + 1);
    if top > 1
        && (lost - rise.gravity).abs() < tolerance::EXACT_LOSS * rise.gravity
        && rise.speed(top + 1) > 0.0
    {
        return None;
    }
    // A release just before the top also leaves one short step, but one that ends near zero speed.
    let was_too_fast = top > 1
        && is_too_fast(top - 1)
        && rise.speed(top - 1) > tolerance::CEILING_SPEED * rise.gravity;
    (is_too_fast(top) || was_too_fast).then_some(top)
}

/// Through rounding, a ceiling shows as more height gained in the last few ticks than gravity would leave.
fn blurred_stop(rise: &Rise) -> Option<usize> {
    let top = rise.top;
    let gained = |from: usize| rise.points[top].height - rise.points[from].height;
    // Had the arc gone on, it would peak in the middle of its flat top.
    let slack = 1.0 + rise.flat_top() as f64 / 2.0;
    let is_too_fast = |from: usize| {
        let ticks = rise.ticks(from, top);
        let by_gravity = rise.gravity * ticks * (ticks / 2.0 + slack);
        // A release loses speed too, but leaves a rise of its own after it.
        let last_steps = gained(top.saturating_sub(2).max(from));
        gained(from) > by_gravity + tolerance::BLURRED_CEILING * rise.rounding
            && last_steps > tolerance::OVER_ONE_STEP * rise.rounding
    };
    (top.saturating_sub(3)..top).any(is_too_fast).then_some(top)
}
