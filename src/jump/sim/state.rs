//! What goes into a tick and what comes out of it.

use super::move_params::BounceKind;
use super::params::Params;
use super::tile::{Cell, Side};
use super::world::World;
use crate::base::units::{Pixels, Speed, Ticks};

/// The buttons that are down during one tick. A press is `jump` after a tick without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub run: Option<Side>,
    pub jump: bool,
    pub down: bool,
    pub up: bool,
    pub dash: bool,
    pub sprint: bool,
}

impl Input {
    pub const NONE: Self =
        Self { run: None, jump: false, down: false, up: false, dash: false, sprint: false };
}

/// Ticks since something happened: a tick stamp, kept relative so that equal situations compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Age(u32);

impl Age {
    pub const NOW: Self = Self(0);
    pub const NEVER: Self = Self(u32::MAX);

    pub fn ticks(self) -> Option<Ticks> {
        (self != Self::NEVER).then_some(Ticks(self.0))
    }

    pub fn is_within(self, window: Ticks) -> bool {
        self.0 <= window.0
    }

    pub(super) fn grow(&mut self) {
        self.0 = self.0.saturating_add(1);
    }
}

/// What is under the feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Air,
    Solid,
    Slope,
    /// A slope that friction cannot hold, and its downhill side.
    Steep(Side),
    OneWay,
    /// An index into the world's moving platforms.
    Platform(u16),
}

impl Ground {
    /// "Well grounded": the only footing that allows a ground jump and refills air jumps.
    pub fn is_firm(self) -> bool {
        !matches!(self, Self::Air | Self::Steep(_))
    }
}

/// The part of a jump that the button still controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rise {
    /// Zero on the launch tick.
    pub age: Ticks,
    /// What a sustain restores.
    pub speed: Speed,
    pub sustain_left: Ticks,
    pub thrust_left: Ticks,
    /// The cut or clamp has happened, and does not repeat.
    pub released: bool,
}

impl Rise {
    /// Just launched, with no sustain and no thrust.
    pub(super) fn at(speed: Speed) -> Self {
        let none = Ticks::ZERO;
        Self { age: none, speed, sustain_left: none, thrust_left: none, released: false }
    }
}

// Every step copies a `State`, and copies of more than 128 bytes are calls, not a few moves.
const _: () = assert!(size_of::<State>() <= 128);

/// Which rules move the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    OnFoot,
    Dashing(Dash),
    Climbing,
    Swimming,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dash {
    pub ticks_left: u16,
    pub across: Option<Side>,
    /// 1 is up, -1 down and 0 level.
    pub up: i8,
}

/// The whole body between two ticks. Rewind and search are copies of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// Ticks stepped so far.
    pub tick: Ticks,
    /// The middle of the feet, from the bottom left of the map.
    pub x: Pixels,
    pub y: Pixels,
    pub vx: Speed,
    pub vy: Speed,
    /// Sideways speed taken from a platform; steering does not wear it down.
    pub drift: Speed,
    /// Vertical speed taken from a platform, kept for a coyote jump.
    pub lift: Speed,
    pub mode: Mode,
    pub ground: Ground,
    /// The wall being touched in the air.
    pub wall: Option<Side>,
    pub last_ground: Age,
    pub last_press: Age,
    pub last_wall: Age,
    pub last_wall_side: Side,
    pub jump_held: bool,
    pub rise: Option<Rise>,
    pub air_jumps_left: u32,
    pub steering_lock: Ticks,
    pub dropping: Ticks,
    pub checkpoint: Cell,
    /// These four change only where the tuning has a dash.
    pub facing: Side,
    pub dash_held: bool,
    pub dashes_left: u8,
    pub dash_cooldown: Ticks,
}

impl State {
    /// On firm ground or on a ladder: able to jump, and given its air jumps back.
    pub fn has_footing(&self) -> bool {
        self.ground.is_firm() || self.mode == Mode::Climbing
    }

    /// At rest at the world's start.
    pub fn start(params: &Params, world: &World) -> Self {
        Self::spawn(params, world, world.start, Ticks::ZERO)
    }

    /// At rest with its feet at the bottom middle of `cell`, timers clear.
    pub fn spawn(params: &Params, world: &World, cell: Cell, tick: Ticks) -> Self {
        let (x, y) = world.feet_at(cell);
        let mut state = Self {
            tick,
            x: x * params.tile,
            y: y * params.tile,
            vx: Speed::ZERO,
            vy: Speed::ZERO,
            drift: Speed::ZERO,
            lift: Speed::ZERO,
            mode: Mode::OnFoot,
            ground: Ground::Air,
            wall: None,
            last_ground: Age::NEVER,
            last_press: Age::NEVER,
            last_wall: Age::NEVER,
            last_wall_side: Side::Left,
            jump_held: false,
            rise: None,
            air_jumps_left: params.air.jumps,
            steering_lock: Ticks::ZERO,
            dropping: Ticks::ZERO,
            checkpoint: cell,
            facing: Side::Right,
            dash_held: false,
            dashes_left: params.dash.map_or(0, |dash| dash.in_air),
            dash_cooldown: Ticks::ZERO,
        };
        state.settle(params, world);
        state
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum JumpKind {
    Ground,
    Coyote,
    Wall,
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    pub kind: JumpKind,
    /// How long the press waited in the buffer.
    pub early: Ticks,
    /// How long ago the ground or the wall was left.
    pub late: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Hazard,
    Enemy,
    Pit,
}

/// The causes of what happened in a tick, so that nobody infers them from positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    pub jumped: Option<Launch>,
    /// A dash began.
    pub dashed: bool,
    pub bounced: Option<BounceKind>,
    pub stroked: bool,
    /// The fall speed at contact.
    pub landed: Option<Speed>,
    pub press_expired: bool,
    pub bonked: bool,
    /// Corner correction; negative is left.
    pub nudged: Option<Pixels>,
    pub dropped_through: bool,
    pub died: Option<Death>,
    pub checkpoint: Option<Cell>,
    pub goal: Option<Cell>,
}

impl Events {
    /// Whether the body was sent off, by a press or not.
    pub fn launches(&self) -> bool {
        self.jumped.is_some() || self.dashed || self.bounced.is_some() || self.stroked
    }
}
