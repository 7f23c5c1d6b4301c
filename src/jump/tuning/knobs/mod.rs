//! The knob table. Flags, TOML keys, panes, the schema and the manual all loop over it.
//!
//! To add a knob: give it a field in `model`, a row here, and a use in `params` and in `sim`.
//! In the closures, `t` is a tuning and `p` its parameters.

/// A choice among the variants of an enum.
macro_rules! choice {
    ($kind:ty, $group:ident . $name:ident) => {
        Field::Choice {
            names: <$kind as strum::VariantNames>::VARIANTS,
            get: |t| t.$group.$name as usize,
            set: |t, index| t.$group.$name = <$kind>::from_repr(index).unwrap_or(t.$group.$name),
        }
    };
}

mod dash;
mod flight;
mod game;
mod moves;
mod run;
mod tap;
mod terrain;

pub use self::{dash::*, flight::*, game::*, moves::*, run::*, tap::*, terrain::*};

use super::{Knob, ReleaseModel, Tuning};

/// In display order.
#[rustfmt::skip]
pub static ALL: &[&Knob] = &[
    &HEIGHT, &APEX_TIME, &GRAVITY, &JUMP_SPEED, &EXACT, &APEX_HANG, &HANG_BELOW, &RUN_BOOST,
    &START_FROM,
    &FALL_MULT, &FALL_GRAVITY, &MAX_FALL, &FAST_FALL, &DRAG,
    &RELEASE, &CUT, &RELEASE_GRAVITY, &SUSTAIN, &BOOST_HEIGHT, &SUSTAIN_TIMER, &SUSTAIN_GRAVITY,
    &SUSTAIN_CUT, &CEILING_GRACE, &TAP_RATIO, &RELEASE_ORDER, &MIN_HOLD, &RELEASE_ABOVE,
    &CUT_REPEATS, &THRUST, &THRUST_TIME,
    &COYOTE, &BUFFER, &TIMER, &TIMER_ORDER,
    &RUN_SPEED, &AIR_RUN_SPEED, &SPRINT_SPEED, &ACCEL_TIME, &BRAKE_TIME, &TURN_TIME,
    &OVERSPEED_TIME, &AIR_CONTROL, &TAKEOFF_PUSH,
    &AIR_JUMPS, &AIR_HEIGHT, &AIR_REDIRECT, &AIR_LAUNCH, &FIRST_TICK_GRAVITY,
    &WALL_SLIDE, &WALL_JUMP, &WALL_KICK, &WALL_COYOTE, &WALL_LOCK, &WALL_REFILL,
    &DASH_SPEED, &DASH_TIME, &DASH_DIRECTIONS, &DASH_GRAVITY, &AIR_DASHES, &DASH_REFILL,
    &DASH_COOLDOWN, &DASH_EXIT, &DASH_EXIT_UP,
    &SPRING_HEIGHT, &SPRING_HELD, &STOMP_HEIGHT, &STOMP_HELD, &BOUNCE_CUT,
    &CLIMB_SPEED,
    &WATER_GRAVITY, &WATER_MAX_FALL, &WATER_LAUNCH, &SWIM_STROKE,
    &BODY_WIDTH, &BODY_HEIGHT, &CORNER_NUDGE, &FRICTION, &DROP_THROUGH, &PLATFORM_SPEED,
    &ENGINE, &TICK, &TILE, &INTEGRATOR, &SUBSTEPS, &IDLE_LAUNCH, &WHOLE_PIXELS, &DRAG_STYLE, &Y_AXIS,
    &COLLISION, &TILE_BIAS, &TOLERANCE,
];

/// What a designer turns first: height, time, fall, tap, the two windows and the run.
pub fn essential(tuning: &Tuning) -> [&'static Knob; 7] {
    let tap = if tuning.tap.release == ReleaseModel::None { &RELEASE } else { &TAP_RATIO };
    [&HEIGHT, &APEX_TIME, &FALL_MULT, tap, &COYOTE, &BUFFER, &RUN_SPEED]
}

/// A name without the case, dashes, underscores and spaces that people differ on.
pub(super) fn squashed(name: &str) -> String {
    name.chars().filter(|c| !"-_ ".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// Finds `apex-time` from `apex_time`, `ApexTime` or `apex time`.
pub fn find(name: &str) -> Option<&'static Knob> {
    let wanted = squashed(name);
    let letters = |knob: &Knob| knob.name.chars().filter(|&c| c != '-');
    ALL.iter().copied().find(|knob| letters(knob).eq(wanted.chars()))
}
