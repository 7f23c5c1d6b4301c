//! Sorts jumps into families that were flown with the same numbers, whatever their holds.
//!
//! A log has more than one family when the game was changed, when it has water or power-ups, or when
//! something adds to a launch.

use super::jump::{Jump, Kind};
use crate::judge::log::{
    Event, Flight, Footing, Manner, Press, Shape, Timestep, median, tolerance,
};

/// Bounds the work for a log in which every jump is different.
const MOST_FAMILIES: usize = 24;

/// For each jump, the index of the jump that leads its family. `None` where that cannot be told.
pub fn of(jumps: &[Jump]) -> Vec<Option<usize>> {
    let (mut family, mut leaders) = (vec![None; jumps.len()], Vec::<usize>::new());
    let is_candidate = |index: &usize| {
        is_asked_for(&jumps[*index]) && held_rise(&jumps[*index]) >= tolerance::FEWEST_RISING_TICKS
    };
    // The best-known arcs lead: first those that follow the tuning, then whole ones.
    let rank =
        |jump: &Jump| 2 * u8::from(jump.follows.is_none()) + u8::from(jump.kind != Kind::Full);
    for turn in 0..4 {
        for index in
            (0..jumps.len()).filter(|index| rank(&jumps[*index]) == turn).filter(is_candidate)
        {
            let jump = &jumps[index];
            family[index] = leaders.iter().copied().find(|leader| is_alike(jump, &jumps[*leader]));
            if family[index].is_none() && leaders.len() < MOST_FAMILIES {
                leaders.push(index);
                family[index] = Some(index);
            }
        }
    }
    family
}

/// Whether it begins with a launch that a press may have caused.
fn is_asked_for(jump: &Jump) -> bool {
    jump.flight.first_launch().is_some_and(|launch| {
        launch.press != Press::None && !matches!(launch.manner, Manner::Dashed | Manner::Climbing)
    })
}

/// Whether it is a fresh press on a floor that stands still.
pub fn is_ordinary(jump: &Jump) -> bool {
    let is_fresh = |press| matches!(press, Press::Fresh | Press::Unlogged);
    let launch = jump.flight.first_launch();
    launch.is_some_and(|launch| {
        launch.footing == Footing::Floor
            && is_fresh(launch.press)
            && launch.event.is_none_or(|event| event == Event::Jump)
    }) && is_asked_for(jump)
        && !jump.flight.is_carried
}

/// The ticks for which it rises with the button down and nothing in its way.
fn held_rise(jump: &Jump) -> f64 {
    let flight = &jump.flight;
    let last = match flight.shape {
        Shape::Cut(sample) => sample as usize,
        Shape::Stopped(sample) => (sample as usize).saturating_sub(1),
        _ => flight.top - usize::from(flight.is_obstructed && flight.top > 0),
    };
    let relaunch = flight
        .air_launches()
        .first()
        .map(|launch| launch.ticks_in_air - flight.coyote.unwrap_or(0).min(launch.ticks_in_air));
    let held = flight
        .button
        .as_ref()
        .map(|button| button.held.saturating_sub(1))
        .or(jump.hold.map(|ticks| ticks.0));
    let limits =
        [relaunch, held.filter(|_| jump.kind != Kind::Full)].into_iter().flatten().map(f64::from);
    limits.fold(flight.tick(last.min(flight.free_samples as usize)), f64::min)
}

/// How much higher than `other` a jump rises, as a share, while both are held. `None` if that is too brief.
pub fn excess(jump: &Jump, other: &Jump) -> Option<f64> {
    let until = held_rise(jump).min(held_rise(other));
    // From the first tick on, because a contact margin or a landing may be part of that one.
    let gain =
        |flight: &Flight, late: f64| flight.height_at(until + late) - flight.height_at(1.0 + late);
    let share = |late: f64| {
        let (own, others) = (gain(&jump.flight, 0.0), gain(&other.flight, late));
        let beyond_rounding = ((own - others).abs()
            - tolerance::ROUNDED_TWICE * jump.flight.rounding_step.0)
            .max(0.0);
        beyond_rounding.copysign(own - others) / others
    };
    // A game that lands and jumps within one tick hides the jump's first step.
    let has_landed = jump
        .flight
        .first_launch()
        .is_some_and(|launch| matches!(launch.footing, Footing::Landing | Footing::Touch));
    let nearest =
        if has_landed && share(1.0).abs() < share(0.0).abs() { share(1.0) } else { share(0.0) };
    (until >= tolerance::FEWEST_RISING_TICKS).then_some(nearest).filter(|share| share.is_finite())
}

fn is_alike(jump: &Jump, leader: &Jump) -> bool {
    if jump.follows.is_some() && leader.follows.is_some() {
        return true;
    }
    let (own, other) = (&*jump.flight, &*leader.flight);
    let allowed = if matches!(own.timestep, Timestep::Varying { .. }) {
        tolerance::UNEVEN_ALIKE * tolerance::ALIKE
    } else {
        tolerance::ALIKE
    };
    let falls_alike = || {
        // An apex hang ends with the hold, so only early on is a fall the same for every hold.
        let free = |flight: &Flight| flight.tick((flight.free_samples as usize).saturating_sub(1));
        let until = free(own).min(free(other)).min(tolerance::EARLY_FALL * other.tick(other.top));
        let gap = (own.height_at(until) - own.apex().0) - (other.height_at(until) - other.apex().0);
        gap.abs()
            <= tolerance::FALLS_ALIKE * allowed * other.apex().0
                + tolerance::ROUNDED_TWICE * own.rounding_step.0
    };
    let are_whole = jump.kind == Kind::Full
        && leader.kind == Kind::Full
        && !own.is_obstructed
        && !other.is_obstructed;
    excess(jump, leader).is_some_and(|share| share.abs() <= allowed)
        && (!are_whole || falls_alike())
}

/// Whether two sets of jumps keep to their own parts of the level, across or up.
pub fn are_apart(one: &[&Jump], other: &[&Jump]) -> bool {
    (0..2).any(|axis| {
        let place = |jump: &&Jump| jump.flight.place[axis];
        let mut all: Vec<(f32, bool)> = one
            .iter()
            .map(|jump| (place(jump), true))
            .chain(other.iter().map(|jump| (place(jump), false)))
            .collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let borders = || all.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        let by_chance = 2 * one.len() * other.len() / all.len().max(1);
        // Nearer than this share of a jump's height is the same spot.
        let near = one.first().map_or(0.0, |jump| tolerance::SAME_SPOT * jump.apex_height.0 as f32);
        borders().all(|pair| pair[1].0 - pair[0].0 > near)
            && borders().count() <= (by_chance / 3).max(1)
    })
}

/// The speed across below which a jump counts as standing, if the launch grows or shrinks with the run.
pub fn standing_limit(jumps: &[Jump]) -> Option<f32> {
    let launches = jumps.iter().filter(|jump| is_ordinary(jump) && held_rise(jump) >= 2.0);
    let mut points: Vec<(f64, f64)> = launches
        .filter_map(|jump| jump.flight.first_launch())
        .map(|launch| (f64::from(launch.run), f64::from(launch.speed)))
        .filter(|(run, _)| run.is_finite())
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (slowest, fastest) = (points.first()?.0, points.last()?.0);
    let speeds = |is_in: &dyn Fn(f64) -> bool| {
        points.iter().filter(|point| is_in(point.0)).map(|point| point.1).collect::<Vec<_>>()
    };
    let limit = slowest + tolerance::STANDING * (fastest - slowest);
    let (mut slow, mut fast) =
        (speeds(&|run| run <= limit), speeds(&|run| run > slowest.midpoint(fastest)));
    let (usual_slow, usual_fast) = (median(&mut slow), median(&mut fast));
    let middle = usual_slow.midpoint(usual_fast);
    let on_own_side = |speeds: &[f64], usual: f64| {
        speeds.iter().filter(|speed| (*speed - middle) * (usual - middle) > 0.0).count()
    };
    let rounding = jumps[0].flight.rounding_step.0;
    let is_plain = slow.len() >= 2
        && fast.len() >= 2
        && (usual_fast - usual_slow).abs()
            > tolerance::ALIKE * usual_slow + tolerance::FITTED_SPEED_ROUNDING * rounding
        && 10 * on_own_side(&slow, usual_slow) >= 8 * slow.len()
        && 10 * on_own_side(&fast, usual_fast) >= 8 * fast.len();
    is_plain.then_some(limit as f32)
}

/// The family that most of these are in, and how many are.
pub fn commonest(families: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for family in families {
        *counts.entry(family).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count)
}
