//! What each role must be for a game to jump like a target.

use super::actual::reaches;
use super::change::Change;
use super::game::Game;
use crate::base::text;
use crate::base::units::Seconds;
use crate::game::import::{Reading, Role, TimeUnit, is_near};
use crate::jump::analysis::Measured;
use crate::jump::sim::{Bounce, Release};
use crate::jump::tuning::{Measure, Tuning, knobs};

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
    let is_a_time = role.knobs().first().and_then(|knob| knob.measure()) == Some(Measure::Seconds);
    let is_a_rate = [Role::Acceleration, Role::Braking, Role::Overspeed].contains(&role);
    is_a_time && !is_a_rate && reading.taken[&role].unit == TimeUnit::Ticks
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
    let (jump, run, wall) = (&params.jump, &params.run, &params.wall);
    let ticks = |ticks| params.tick.time_of(ticks).0;
    let window = |time: Seconds, accepted| if reading.is_export { ticks(accepted) } else { time.0 };
    let bounce = |wanted: Option<Bounce>, now: Option<Bounce>| {
        Some(reading.value(role)? * (wanted?.speed / now?.speed))
    };
    let value = match (role, params.release.model) {
        (Role::Gravity, _) => jump.rise_gravity.0,
        (Role::JumpSpeed, _) => jump.speed.0,
        (Role::FallGravity, _) => jump.fall_gravity.0,
        (Role::MaxFall, _) => jump.max_fall?.0,
        (Role::FastFall, _) => jump.fast_fall,
        (Role::ApexHang, _) => tuning.jump.apex_hang,
        (Role::HangBelow, _) => jump.hang?.below.0,
        (Role::Cut, Release::Cut { kept }) => kept,
        (Role::Cut, Release::Sustain(sustain)) => sustain.kept,
        (Role::Clamp, Release::Clamp { to }) => to.0,
        (Role::ReleaseGravity, Release::Gravity(gravity)) => gravity.0,
        (Role::Sustain, Release::Sustain(sustain)) if game.has_run() => {
            reading.value(role)? + ticks(sustain.ticks) - ticks(now.release.model.sustain()?.ticks)
        }
        (Role::Sustain, Release::Sustain(sustain))
            if reading.is_export || !keeps_sustain(&tuning, reading) =>
        {
            ticks(sustain.ticks.previous())
        }
        (Role::Sustain, Release::Sustain(_)) => tuning.tap.sustain.0,
        (Role::ReleaseAbove, _) => params.release.threshold.0,
        (Role::MinHold, _) => tuning.tap.min_hold.0,
        (Role::CeilingGrace, _) => tuning.tap.ceiling_grace.0,
        (Role::Coyote, _) => window(tuning.grace.coyote, params.grace.coyote),
        (Role::Buffer, _) => window(tuning.grace.buffer, params.grace.buffer),
        (Role::RunSpeed, _) => run.speed.0,
        (Role::Acceleration, _) => run.acceleration.0,
        (Role::Braking, _) => run.braking.0,
        (Role::Overspeed, _) => run.overspeed_braking.0,
        (Role::AccelTime, _) => tuning.run.accel_time.if_on()?.0,
        (Role::BrakeTime, _) => tuning.run.brake_time.if_on()?.0,
        (Role::AirControl, _) => run.air_control,
        (Role::TakeoffPush, _) => run.takeoff_push.0,
        (Role::AirJumps, _) => f64::from(params.air.jumps),
        (Role::AirSpeed, _) => params.air.speed.0,
        (Role::WallSlide, _) => wall.slide?.0,
        (Role::WallJump, _) => wall.jump_speed?.0,
        (Role::WallKick, _) => wall.kick.0,
        (Role::WallCoyote, _) => window(tuning.wall.wall_coyote, wall.coyote),
        (Role::WallLock, _) => tuning.wall.wall_lock.0,
        (Role::CornerNudge, _) => params.body.corner_correction.0,
        (Role::Drag, _) => jump.drag?.rate,
        (Role::Thrust, _) => jump.thrust?.acceleration.0,
        (Role::ThrustTime, _) => tuning.tap.thrust_time.0,
        (Role::DashSpeed, _) => params.dash?.speed.0,
        (Role::DashTime, _) => tuning.dash.dash_time.if_on()?.0,
        (Role::ClimbSpeed, _) => params.climb_speed?.0,
        (Role::SpringSpeed, _) => bounce(params.bounce.spring, now.bounce.spring)?,
        (Role::StompSpeed, _) => bounce(params.bounce.stomp, now.bounce.stomp)?,
        (Role::SpringHeight, _) => tuning.bounce.spring_height.if_on()?.0 * tuning.game.tile.0,
        (Role::StompHeight, _) => tuning.bounce.stomp_height.if_on()?.0 * tuning.game.tile.0,
        _ => return None,
    };
    value.is_finite().then_some(value)
}
