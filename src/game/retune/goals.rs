//! What each role must be for a game to jump like a target.

use super::actual::reaches;
use super::change::Change;
use super::game::Game;
use crate::base::text;
use crate::game::import::{Reading, Role, TimeUnit, is_near};
use crate::jump::analysis::Measured;
use crate::jump::sim::Release;
use crate::jump::tuning::{Dimension, Tuning, knobs};

pub type Goals = Vec<(Role, f64)>;

/// The digits that a sustain's time keeps once it is a literal.
const LITERAL_DIGITS: usize = 10;

/// Gravity and the launch always have one. Any other role that was not asked for follows its numbers.
pub fn goals(game: &Game, change: &Change, target: &Measured) -> Goals {
    let (reading, now) = (&game.reading, &game.actual.measured);
    let is_height_alone = change.asks(&knobs::HEIGHT)
        && !change.asks(&knobs::APEX_TIME)
        && !change.asks(&knobs::GRAVITY);
    let is_there = target.tuning.jump.exact
        && reaches(now.full.apex.0, target.full.apex.0)
        && (is_height_alone || now.full.apex_tick == target.full.apex_tick)
        && (!change.asks(&knobs::GRAVITY)
            || now.params.jump.rise_gravity == target.params.jump.rise_gravity);
    let keeps_rise = !change.moves(Role::Gravity) || is_there;
    // A script that has a height and a time of its own has only its height changed.
    let scales = is_height_alone && reading.is_from_targets && target.tuning.jump.exact;
    let scale = target.full.apex / now.full.apex;
    let mut goals = Goals::new();
    for (&role, taken) in &reading.taken {
        let present = taken.formula.value();
        let goal = match role {
            Role::Gravity | Role::JumpSpeed if keeps_rise => Some(present),
            Role::Gravity | Role::JumpSpeed if scales => Some(present * scale),
            Role::FallGravity
                if keeps_rise && change.moves(role) && !change.asks(&knobs::FALL_GRAVITY) =>
            {
                Some(now.params.jump.rise_gravity.0 * target.tuning.fall_mult())
            }
            _ if change.moves(role) => wanted(role, target, game),
            _ => None,
        };
        let Some(mut goal) = goal else { continue };
        if is_counted(role, reading) {
            goal = (goal * reading.tick).round_ties_even() / reading.tick;
        }
        goals.push((role, if is_near(goal, present) { present } else { goal }));
    }
    goals
}

/// Whether it is a time that the script counts in whole ticks.
pub fn is_counted(role: Role, reading: &Reading) -> bool {
    role.row().dimension == Dimension::Time && reading.taken[&role].unit == TimeUnit::Ticks
}

/// Whether the sustain's own time, once rounded into a literal, still lasts as many ticks.
fn keeps_sustain(tuning: &Tuning, reading: &Reading) -> bool {
    let mut written = *tuning;
    written.tap.sustain.0 =
        text::significant(tuning.tap.sustain.0, LITERAL_DIGITS).parse().unwrap_or_default();
    !is_counted(Role::Sustain, reading)
        && tuning.tap.boost_height.if_on().is_none()
        && written.params().release.model == tuning.params().release.model
}

/// `None` if the target has it off, or it is not a number to solve for.
fn wanted(role: Role, target: &Measured, game: &Game) -> Option<f64> {
    let (reading, now) = (&game.reading, &game.actual.measured.params);
    let (tuning, params) = (target.tuning.solved(), &target.params);
    let ticks = |ticks| params.tick.time_of(ticks).0;
    let value = match (role, params.release.model) {
        (Role::Sustain, Release::Sustain(sustain)) if game.has_run() => {
            reading.value(role)? + ticks(sustain.ticks) - ticks(now.release.model.sustain()?.ticks)
        }
        (Role::Sustain, Release::Sustain(sustain))
            if reading.is_export || !keeps_sustain(&tuning, reading) =>
        {
            ticks(sustain.ticks.previous())
        }
        // An export has the ticks that a window accepts.
        (Role::Coyote, _) if reading.is_export => ticks(params.grace.coyote),
        (Role::Buffer, _) if reading.is_export => ticks(params.grace.buffer),
        (Role::WallCoyote, _) if reading.is_export => ticks(params.wall.coyote),
        // A game may bounce in another order than our step, so its speed is scaled as ours is.
        (Role::SpringSpeed | Role::StompSpeed, _) => {
            let own = role.row().wanted;
            reading.value(role)? * (own(&tuning, params)? / own(&tuning, now)?)
        }
        _ => (role.row().wanted)(&tuning, params)?,
    };
    value.is_finite().then_some(value)
}
