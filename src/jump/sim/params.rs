//! Everything the step function needs, in world units and whole ticks.

use serde::Serialize;

use super::{BounceParams, DashParams, WaterParams};
use crate::base::units::{Acceleration, Hertz, Pixels, Seconds, Speed, Ticks, TileSize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params {
    pub tick: Hertz,
    /// What each tick integrates over: the tick's period, unless an engine gets it wrong.
    pub dt: Seconds,
    pub tile: TileSize,
    pub integrator: Integrator,
    pub substeps: u32,
    pub precision: Precision,
    pub whole_pixels: WholePixels,
    pub jump: JumpParams,
    pub release: ReleaseParams,
    pub grace: GraceParams,
    pub run: RunParams,
    pub air: AirParams,
    pub wall: WallParams,
    pub dash: Option<DashParams>,
    pub bounce: BounceParams,
    pub climb_speed: Option<Speed>,
    pub water: Option<WaterParams>,
    pub body: Body,
}

impl Params {
    pub fn uses_walls(&self) -> bool {
        self.wall.slide.is_some() || self.wall.jump_speed.is_some()
    }

    /// A dash, a bounce, ladders or water.
    pub fn has_special_moves(&self) -> bool {
        let bounces = self.bounce.spring.or(self.bounce.stomp).is_some();
        bounces || self.dash.is_some() || self.climb_speed.is_some() || self.water.is_some()
    }

    pub fn uses_up(&self) -> bool {
        self.dash.is_some_and(|dash| dash.aims()) || self.climb_speed.is_some()
    }

    /// Whether anything sends the body across at more than top speed.
    pub fn can_overspeed(&self) -> bool {
        self.run.takeoff_push > Speed::ZERO
            || self.run.air_speed.or(self.run.sprint_speed).is_some()
            || self.wall.jump_speed.is_some()
            || self.dash.is_some_and(|dash| dash.exit_speed > self.run.speed)
    }

    /// A body that moves as this one does with the sprint button always down.
    pub fn sprinting(mut self) -> Option<Self> {
        let speed = self.run.sprint_speed.take()?;
        self.jump.run_boost = self.jump.run_boost.map(|boost| boost * (speed / self.run.speed));
        self.run.speed = speed;
        Some(self)
    }
}

/// The order of gravity and movement within a tick.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Integrator {
    /// Gravity, then move.
    Euler,
    /// Half of gravity, move, the other half.
    Half,
    /// Move, then gravity.
    Explicit,
    /// `Euler` with no gravity on a tick that starts on the ground or with a launch.
    Late,
}

/// How each tick's rise or fall is rounded, where a body's place is a whole number of pixels.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum WholePixels {
    Off,
    /// As when a y that grows downward loses its fraction.
    Up,
    Down,
    /// The move loses its fraction.
    Shorter,
    /// A half goes down.
    Nearest,
}

impl WholePixels {
    pub fn round(self, rise: Pixels) -> Pixels {
        /// Sums of speeds miss a whole number by less than this, in pixels.
        const NOISE: f64 = 1e-7;
        Pixels(match self {
            Self::Off => rise.0,
            Self::Up => (rise.0 - NOISE).ceil(),
            Self::Down => (rise.0 + NOISE).floor(),
            Self::Shorter => (rise.0 + NOISE.copysign(rise.0)).trunc(),
            Self::Nearest => (rise.0 - 0.5 - NOISE).ceil(),
        })
    }
}

/// The width of the floats that hold height and vertical speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Float64,
    Float32,
}

impl Precision {
    /// Rounding each 64-bit sum or product gives exactly what 32-bit arithmetic would.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::Float64 => value,
            Self::Float32 => f64::from(value as f32),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpParams {
    pub speed: Speed,
    pub rise_gravity: Acceleration,
    pub fall_gravity: Acceleration,
    pub max_fall: Option<Speed>,
    /// What holding down multiplies the cap by.
    pub fast_fall: f64,
    pub hang: Option<Hang>,
    /// The press tick sets the speed and moves nothing.
    pub idle_launch: bool,
    /// Added to a ground jump at top run speed, and in proportion at other speeds.
    pub run_boost: Option<Speed>,
    pub thrust: Option<Thrust>,
    pub drag: Option<Drag>,
}

/// An upward push while the button is held, on the ticks after the launch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thrust {
    pub acceleration: Acceleration,
    pub ticks: Ticks,
}

/// Linear damping, of speed across as well as up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    /// Per second, as an engine's setting has it.
    pub rate: f64,
    /// The share of speed that one sub-step keeps.
    pub kept: f64,
    pub before_gravity: bool,
}

/// Lighter gravity around the apex while the button is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hang {
    pub gravity_share: f64,
    pub below: Speed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReleaseParams {
    pub model: Release,
    pub after_gravity: bool,
    /// The cut comes on every tick with the button up, not once.
    pub repeats: bool,
    pub min_hold: Ticks,
    /// A release does nothing at or below this rise speed.
    pub threshold: Speed,
}

/// What letting go of the button does to a rising jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Cut { kept: f64 },
    Clamp { to: Speed },
    Sustain(Sustain),
    Gravity(Acceleration),
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sustain {
    /// Ticks at launch speed, the launch tick included.
    pub ticks: Ticks,
    /// Gravity still acts after the speed is restored.
    pub with_gravity: bool,
    /// The share of rise speed kept on release.
    pub kept: f64,
    /// A ceiling ends the sustain only this long after the launch.
    pub ceiling_grace: Ticks,
}

/// The ticks that each window really accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraceParams {
    pub coyote: Ticks,
    pub buffer: Ticks,
}

/// Rates are infinite where speed changes at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunParams {
    pub speed: Speed,
    /// Top speed off the ground. With none, it is the same as on it.
    pub air_speed: Option<Speed>,
    pub sprint_speed: Option<Speed>,
    /// Slowing to rest while the other way is held. With none, that is the acceleration.
    pub turning: Option<Acceleration>,
    pub acceleration: Acceleration,
    pub braking: Acceleration,
    /// Braking while faster than top speed in the held direction.
    pub overspeed_braking: Acceleration,
    pub air_control: f64,
    pub takeoff_push: Speed,
}

impl RunParams {
    pub fn top(&self, is_in_air: bool, sprints: bool) -> Speed {
        match (self.air_speed, self.sprint_speed) {
            (Some(air_speed), _) if is_in_air => air_speed,
            (_, Some(sprint_speed)) if sprints => sprint_speed,
            _ => self.speed,
        }
    }

    /// The most that steering reaches, anywhere and with any button.
    pub fn fastest(&self) -> Speed {
        self.top(true, true).max(self.top(false, true)).max(self.speed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AirParams {
    pub jumps: u32,
    pub speed: Speed,
    /// An air jump sets the run speed straight to the held direction.
    pub redirect: bool,
    pub launch: AirLaunch,
    pub first_tick_gravity: FirstTickGravity,
}

/// What an air jump does with the vertical speed that the body already has.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AirLaunch {
    Set,
    Add,
    /// A fall is stopped first.
    AddToRise,
}

/// Under the `late` integrator, the jumps that get gravity on their first tick all the same.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FirstTickGravity {
    None,
    AirJumps,
    /// Coyote and wall jumps too.
    OffTheFloor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallParams {
    pub slide: Option<Speed>,
    pub jump_speed: Option<Speed>,
    pub kick: Speed,
    pub coyote: Ticks,
    pub lock: Ticks,
    pub refills: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub width: Pixels,
    pub height: Pixels,
    pub corner_correction: Pixels,
    /// The body stands on a slope whose rise over run is less than this.
    pub friction: f64,
    pub drop_through: Ticks,
    pub inherit: Inherit,
    /// Moves up or down before it moves sideways. An engine that sweeps diagonally meets a corner
    /// in one order or the other, so a route is checked in both.
    pub vertical_first: bool,
}

/// How much of a moving platform's velocity a body takes with it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Inherit {
    All,
    Upward,
    None,
}

impl Release {
    pub fn sustain(self) -> Option<Sustain> {
        if let Self::Sustain(sustain) = self { Some(sustain) } else { None }
    }

    /// Whether letting go scales or clamps the speed.
    pub fn cuts(self) -> bool {
        match self {
            Self::Cut { .. } | Self::Clamp { .. } => true,
            Self::Sustain(sustain) => sustain.kept != 1.0,
            Self::Gravity(_) | Self::None => false,
        }
    }
}
