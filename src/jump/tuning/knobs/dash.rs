//! The knobs of the dash.

use crate::jump::sim::{DashDirections, DashRefill};
use crate::jump::tuning::exported::{if_any, real, unless, whole};
use crate::jump::tuning::knob::{Field, Group, Knob, Step};
use crate::jump::tuning::{Dimension, Measure, Quantity, Role, Tuning};

fn dashes(tuning: &Tuning) -> bool {
    tuning.dash.dash_speed.if_on().is_some()
}

pub static DASH_SPEED: Knob = Knob::new(
    Group::Dash,
    "dash-speed",
    Field::Speed(|t| &mut t.dash.dash_speed),
    "Speed during a dash. With its time, it sets how much wider a gap can be.",
)
.range(0.0..=10_000.0, Step::By(1.0))
.usually(18.0..=35.0)
.off_at(0.0, "off")
.exported(&[real(
    "dash_speed",
    Quantity::Speed,
    |p| Some(&mut p.dash.as_mut()?.speed.0),
    "Speed along a dash",
)])
.in_games(&[Role::DashSpeed
    .is(Dimension::Speed, |_, p| Some(p.dash?.speed.0))
    .named("dash speed")]);

pub static DASH_TIME: Knob = Knob::window(
    Group::Dash,
    "dash-time",
    |t| &mut t.dash.dash_time,
    "How long a dash lasts. There is no steering or jumping until it ends.",
)
.usually(0.1..=0.3)
.when(dashes)
.exported(&[whole(
    "dash_ticks",
    |p| Some(p.dash?.ticks.0),
    "A dash lasts this many ticks, the first included",
)])
.in_games(&[Role::DashTime
    .is(Dimension::Time, |t, _| Some(t.dash.dash_time.if_on()?.0))
    .named("dash (time)")]);

pub static DASH_DIRECTIONS: Knob = Knob::new(
    Group::Dash,
    "dash-directions",
    choice!(DashDirections, dash.dash_directions),
    "Left and right only, up and down too, or diagonals too.",
)
.when(dashes)
.exported(&[whole(
    "dash_directions",
    |p| Some(2 << p.dash?.directions as u32),
    "The directions that a dash can take",
)]);

pub static DASH_GRAVITY: Knob = Knob::new(
    Group::Dash,
    "dash-gravity",
    Field::Switch(|t| &mut t.dash.dash_gravity),
    "Gravity acts during a dash, so that it dips.",
)
.when(dashes)
.exported(&[whole(
    "dash_gravity",
    |p| p.dash?.with_gravity.then_some(1),
    "Gravity acts during a dash",
)]);

pub static AIR_DASHES: Knob = Knob::new(
    Group::Dash,
    "air-dashes",
    Field::Count(|t| &mut t.dash.air_dashes),
    "Dashes for each time in the air. With none, it dashes only on the ground.",
)
.range(0.0..=100.0, Step::By(1.0))
.off_at(0.0, "none")
.when(dashes)
.exported(&[whole("air_dashes", |p| Some(p.dash?.in_air.into()), "Dashes between two refills")]);

pub static DASH_REFILL: Knob = Knob::new(
    Group::Dash,
    "dash-refill",
    choice!(DashRefill, dash.dash_refill),
    "What gives the dashes back: the floor, a bounce too, or a wall too.",
)
.when(|t| dashes(t) && t.dash.air_dashes > 0)
.exported(&[whole(
    "dash_refill",
    |p| Some(p.dash?.refill as u32),
    "The floor refills dashes (0), a bounce too (1), or a wall too (2)",
)]);

pub static DASH_COOLDOWN: Knob = Knob::window(
    Group::Dash,
    "dash-cooldown",
    |t| &mut t.dash.dash_cooldown,
    "The least time from the start of one dash to the start of the next.",
)
.usually(0.2..=0.6)
.when(dashes)
.exported(&[whole(
    "dash_cooldown_ticks",
    |p| if_any(p.dash?.cooldown),
    "Ticks from the start of one dash until the next can start",
)]);

pub static DASH_EXIT: Knob = Knob::new(
    Group::Dash,
    "dash-exit",
    Field::Ratio(Measure::OfRun, |t| &mut t.dash.dash_exit),
    "Speed left when a dash ends, against run speed. 0 stops dead.",
)
.range(0.0..=100.0, Step::By(0.1))
.usually(0.0..=2.0)
.when(dashes)
.exported(&[real(
    "dash_exit_speed",
    Quantity::Speed,
    |p| Some(&mut p.dash.as_mut()?.exit_speed.0),
    "Speed along its line when a dash ends",
)]);

pub static DASH_EXIT_UP: Knob = Knob::new(
    Group::Dash,
    "dash-exit-up",
    Field::Ratio(Measure::Share, |t| &mut t.dash.dash_exit_up),
    "The share of that speed which an upward dash keeps as rise.",
)
.range(0.0..=1.0, Step::By(0.05))
.when(|t| dashes(t) && t.dash.dash_directions != DashDirections::Level && !t.dash.dash_gravity)
.exported(&[real(
    "dash_exit_up",
    Quantity::Ratio,
    |p| unless(1.0, &mut p.dash.as_mut()?.exit_up),
    "Multiplies the rise that an upward dash ends with",
)]);
