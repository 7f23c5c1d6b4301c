//! The knobs of moving across.

use crate::jump::tuning::exported::{real, unless};
use crate::jump::tuning::knob::{Field, Group, Knob, Step};
use crate::jump::tuning::{Aspect, Dimension, Measure, Quantity, Role, Stated};

pub static RUN_SPEED: Knob = Knob::new(
    Group::Run,
    "run-speed",
    Field::Speed(|t| &mut t.run.run_speed),
    "Top speed. With airtime, it sets how wide a gap can be.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(5.0..=14.0)
.exported(&[real("run_speed", Quantity::Speed, |p| Some(&mut p.run.speed.0), "Top speed")])
.in_games(&[Role::RunSpeed.is(Dimension::Speed, |_, p| Some(p.run.speed.0)).named(
    "max run (speed), max speed move (x), max speed (x h ground walk), top speed, \
             max dx, run speed, move speed, walk speed, speed",
)]);

pub static AIR_RUN_SPEED: Knob = Knob::new(
    Group::Run,
    "air-run-speed",
    Field::Speed(|t| &mut t.run.air_run_speed),
    "Top speed across in the air, sprinting or not. Low shortens every gap.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(5.0..=14.0)
.off_at(0.0, "as-run")
.exported(&[real(
    "air_run_speed",
    Quantity::Speed,
    |p| Some(&mut p.run.air_speed.as_mut()?.0),
    "Top speed in the air",
)])
.in_games(&[Role::AirRunSpeed
    .is(Dimension::Speed, |_, p| Some(p.run.top(true, false).0))
    .named("air run speed (max), air move speed (max), air speed (max)")
    .affecting(&[Aspect::RunningJump])]);

pub static SPRINT_SPEED: Knob = Knob::new(
    Group::Run,
    "sprint-speed",
    Field::Speed(|t| &mut t.run.sprint_speed),
    "Top speed with the sprint button held.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(10.0..=20.0)
.off_at(0.0, "off")
.exported(&[real(
    "sprint_speed",
    Quantity::Speed,
    |p| Some(&mut p.run.sprint_speed.as_mut()?.0),
    "Top speed with the sprint button held",
)])
.in_games(&[Role::SprintSpeed
    .is(Dimension::Speed, |_, p| Some(p.run.sprint_speed?.0))
    .named("sprint speed (max)")
    .affecting(&[Aspect::Levels])]);

pub static ACCEL_TIME: Knob = Knob::window(
    Group::Run,
    "accel-time",
    |t| &mut t.run.accel_time,
    "Time from rest to top speed. Short is precise; long has weight.",
)
.usually(0.0..=0.2)
.off_at(0.0, "instant")
.exported(&[real(
    "run_acceleration",
    Quantity::Acceleration,
    |p| unless(f64::INFINITY, &mut p.run.acceleration.0),
    "Towards the held direction",
)])
.in_games(&[
    Role::AccelTime
        .is(Dimension::Time, |t, _| Some(t.run.accel_time.if_on()?.0))
        .named("accel time (run ground)"),
    Role::Acceleration
        .is(Dimension::Acceleration, |_, p| Some(p.run.acceleration.0))
        .stated(Stated::TimeToReach(Role::RunSpeed))
        .named("accel (run ground move walk x speed rate)"),
]);

pub static BRAKE_TIME: Knob = Knob::window(
    Group::Run,
    "brake-time",
    |t| &mut t.run.brake_time,
    "Time from top speed to rest with nothing held. Long is icy.",
)
.usually(0.0..=0.2)
.off_at(0.0, "instant")
.exported(&[real(
    "run_braking",
    Quantity::Acceleration,
    |p| unless(f64::INFINITY, &mut p.run.braking.0),
    "With no direction held",
)])
.in_games(&[
    Role::BrakeTime
        .is(Dimension::Time, |t, _| Some(t.run.brake_time.if_on()?.0))
        .named("brake time (run ground)"),
    Role::Braking
        .is(Dimension::Acceleration, |_, p| Some(p.run.braking.0))
        .stated(Stated::TimeToReach(Role::RunSpeed))
        .named("brake (run ground move speed rate)"),
]);

pub static TURN_TIME: Knob = Knob::window(
    Group::Run,
    "turn-time",
    |t| &mut t.run.turn_time,
    "Time from top speed to rest with the other way held. Long is a skid.",
)
.usually(0.02..=0.2)
.off_at(0.0, "as-accel")
.exported(&[real(
    "run_turning",
    Quantity::Acceleration,
    |p| Some(&mut p.run.turning.as_mut()?.0),
    "Down to rest, while the other way is held",
)])
.in_games(&[
    Role::TurnTime
        .is(Dimension::Time, |t, _| Some(t.run.turn_time.if_on()?.0))
        .named("turn time (run ground)"),
    Role::Turning
        .is(Dimension::Acceleration, |_, p| Some(p.run.turning.unwrap_or(p.run.acceleration).0))
        .stated(Stated::TimeToReach(Role::RunSpeed))
        .named("turning (run), turn accel (run ground), skid brake (run ground)"),
]);

pub static OVERSPEED_TIME: Knob = Knob::window(
    Group::Run,
    "overspeed-time",
    |t| &mut t.run.overspeed_time,
    "The brake time for speed above top speed. Long keeps a boost alive.",
)
.off_at(0.0, "as-brake")
.when(|t| {
    let dashes_on = t.dash.dash_speed.if_on().is_some() && t.dash.dash_exit > 1.0;
    let other_speeds = t.run.takeoff_push + t.run.air_run_speed + t.run.sprint_speed;
    other_speeds.if_on().is_some() || t.wall.wall_jump > 0.0 || dashes_on
})
.exported(&[real(
    "overspeed_braking",
    Quantity::Acceleration,
    |p| {
        let is_used = p.can_overspeed();
        unless(f64::INFINITY, &mut p.run.overspeed_braking.0).filter(|_| is_used)
    },
    "Above top speed in the held direction",
)])
.in_games(&[Role::Overspeed
    .is(Dimension::Acceleration, |_, p| Some(p.run.overspeed_braking.0))
    .stated(Stated::TimeToReach(Role::RunSpeed))
    .named("overspeed brake")]);

pub static AIR_CONTROL: Knob = Knob::new(
    Group::Run,
    "air-control",
    Field::Ratio(Measure::Multiple, |t| &mut t.run.air_control),
    "Steering in the air against on the ground. Low commits to the jump.",
)
.range(0.0..=10.0, Step::By(0.05))
.usually(0.5..=1.0)
.exported(&[real(
    "air_control",
    Quantity::Ratio,
    |p| unless(1.0, &mut p.run.air_control),
    "Multiplies acceleration and braking in the air",
)])
.in_games(&[Role::AirControl
    .is(Dimension::Plain, |_, p| Some(p.run.air_control))
    .named("air control (mult), air mult")]);

pub static TAKEOFF_PUSH: Knob = Knob::new(
    Group::Run,
    "takeoff-push",
    Field::Speed(|t| &mut t.run.takeoff_push),
    "Speed that a jump adds in the held direction.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.off_at(0.0, "off")
.exported(&[real(
    "takeoff_push",
    Quantity::Speed,
    |p| unless(0.0, &mut p.run.takeoff_push.0),
    "A jump from the floor adds this in the held direction",
)])
.in_games(&[Role::TakeoffPush
    .is(Dimension::Speed, |_, p| Some(p.run.takeoff_push.0))
    .named("jump push")]);
