//! The speeds across that steering gives, and what they say of a top speed or a rate.

use super::harness::Harness;
use super::rig::Rig;
use crate::game::import::mapping::TimeUnit;
use crate::game::import::reading::{Reading, is_near};
use crate::game::script::{Leaf, Number};
use crate::jump::tuning::Role;

/// In seconds.
pub const LONGEST_RUN_UP: f64 = 4.0;
/// The same for a run that is still gaining then, and less each second.
const LONGEST_EASING: f64 = 10.0;
/// A speed that has not changed for so many ticks is the top one. Its mean over them evens out
/// a body that moves by whole pixels.
const STEADY_TICKS: usize = 12;
/// A body that moves by whole pixels may take this many ticks to repeat its steps.
const LONGEST_PATTERN: usize = 60;
/// A speed that eases in is taken to have arrived at this share of the top.
const ARRIVED: f64 = 0.95;
/// A speed that has eased in is within this share of the literal that it is heading for.
const EASED_IN: f64 = 2e-3;

/// The speeds across, from the first tick that they change until they stay the same.
pub fn steer(rig: &mut Rig, jump: bool, right: bool, from: f64) -> Vec<Number> {
    let mut speeds: Vec<Number> = Vec::new();
    for frame in 0..rig.frames(LONGEST_EASING) {
        if frame >= rig.frames(LONGEST_RUN_UP) && !is_easing_in(&speeds) {
            break;
        }
        let speed = rig.tick(jump, right).run;
        if frame > 2 || !speeds.is_empty() || !is_near(speed.value, from) {
            speeds.push(speed);
        }
        let is_same = |other: &Number| is_near(other.value, speed.value);
        if speeds.len() > STEADY_TICKS && latest(&speeds, STEADY_TICKS).iter().all(is_same) {
            break;
        }
    }
    speeds
}

fn is_easing_in(speeds: &[Number]) -> bool {
    let Some(earliest) = speeds.len().checked_sub(2 * LONGEST_PATTERN + 1) else { return false };
    let [first, second, third] = [0, 1, 2].map(|at| speeds[earliest + at * LONGEST_PATTERN].value);
    third - second > third * EASED_IN && third - second < (second - first) * 0.9
}

fn latest(speeds: &[Number], count: usize) -> &[Number] {
    &speeds[speeds.len().saturating_sub(count)..]
}

fn mean(speeds: &[Number]) -> f64 {
    speeds.iter().map(|speed| speed.value).sum::<f64>() / speeds.len().max(1) as f64
}

/// The speed at their end.
pub fn steady(speeds: &[Number]) -> f64 {
    mean(latest(speeds, STEADY_TICKS))
}

/// By what share they still changed over their last second or so, if they never came to rest.
pub fn drift(rig: &Rig, speeds: &[Number]) -> f64 {
    let is_endless = speeds.len() + 3 >= rig.frames(LONGEST_RUN_UP).max(2 * LONGEST_PATTERN);
    let earlier = &speeds[..speeds.len().saturating_sub(LONGEST_PATTERN)];
    let [before, after] = [earlier, speeds].map(|part| mean(latest(part, LONGEST_PATTERN)));
    if is_endless { after / before - 1.0 } else { 0.0 }
}

/// `again` plays the same run, for a body that moves a pixel at a time and so has no formula.
pub fn top_speed<'a>(
    harness: &Harness<'a>,
    role: Role,
    speeds: &[Number],
    again: impl Fn(&Rig<'a>) -> Vec<Number>,
) -> Option<Number> {
    let (last, recent) = (*speeds.last()?, latest(speeds, LONGEST_PATTERN));
    let is_whole =
        |speed: &Number| is_near(speed.value / harness.tick, (speed.value / harness.tick).round());
    let jitters = recent.iter().all(is_whole)
        && recent.windows(2).filter(|two| two[1].value < two[0].value - 1e-6).count() > 1
        && recent.windows(2).any(|two| two[1].value > two[0].value + 1e-6);
    let top = if jitters { mean(recent).into() } else { last };
    if top.value <= 0.0 {
        return None;
    }
    let leaves = top.formula().leaves();
    let mut literals =
        leaves.iter().filter(|(leaf, _)| matches!(leaf, Leaf::Literal(_))).peekable();
    if literals.peek().is_none() {
        let nudge = |value: f64| is_near(value * harness.tick, top.value).then_some(value + 1.0);
        let literal = harness.literal_for(role, nudge, |rig| steady(&again(rig)) > top.value);
        return Some(literal.map_or(top, |literal| literal * harness.tick));
    }
    // A speed that eases in never quite gets there.
    let eased = literals.find_map(|&(leaf, value)| {
        let is_it = |scale: &f64| (value * scale / top.value - 1.0).abs() < EASED_IN;
        Some(Number::leaf(leaf, value) * [1.0, harness.tick].into_iter().find(is_it)?)
    });
    Some(eased.filter(|_| leaves.len() > 2).unwrap_or(top))
}

/// Takes a steady change of speed as a rate, and any other by how long it takes.
pub fn take_ramp(
    harness: &Harness,
    reading: &mut Reading,
    [rate, time]: [Role; 2],
    gains: &[Number],
    top: f64,
) {
    let ticks = gains.iter().position(|gain| gain.value >= top * ARRIVED).unwrap_or(0);
    match gains {
        [first, second, ..]
            if first.value < top * 0.999
                && first.value > 0.0
                && is_near(second.value.min(top), (first.value * 2.0).min(top)) =>
        {
            reading.take(rate, *first / harness.step(), reading.unit());
        }
        // The first tick from rest may have a rate of its own.
        [_, second, third, fourth, ..]
            if fourth.value < top
                && third.value > second.value
                && is_near(fourth.value - third.value, third.value - second.value) =>
        {
            reading.take(rate, (*third - *second) / harness.step(), reading.unit());
        }
        _ if ticks > 1 => {
            reading.take(time, (ticks as f64 / harness.tick).into(), TimeUnit::Seconds);
        }
        _ => {}
    }
}
