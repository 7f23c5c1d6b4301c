//! The numbers that a knob is in a game. They hang in its row of the knob table.

use super::{Aspect, Tuning};
use crate::jump::sim::Params;

/// What a number in a game is for. The spellings are the keys of `--map` and `[import]`. Where two
/// roles share a number, or fit a name, the earlier one has it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::VariantArray,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Gravity,
    GravityScale,
    JumpSpeed,
    Height,
    ApexTime,
    FallGravity,
    FallMult,
    FallTime,
    MaxFall,
    /// The speed that a release clamps the rise to.
    Clamp,
    Cut,
    TapHeight,
    ReleaseGravity,
    ReleaseMult,
    Sustain,
    ApexHang,
    HangBelow,
    Coyote,
    Buffer,
    RunSpeed,
    AirRunSpeed,
    SprintSpeed,
    Acceleration,
    Braking,
    Turning,
    AccelTime,
    BrakeTime,
    TurnTime,
    AirControl,
    /// What a full run adds to the launch.
    RunBoost,
    AirJumps,
    /// Jumps in all, the one from the ground included.
    Jumps,
    AirSpeed,
    WallSlide,
    WallJump,
    WallKick,
    WallCoyote,
    WallLock,
    FastFall,
    ReleaseAbove,
    MinHold,
    CeilingGrace,
    TakeoffPush,
    Overspeed,
    CornerNudge,
    Drag,
    /// An upward acceleration while the button is held.
    Thrust,
    ThrustTime,
    DashSpeed,
    DashTime,
    ClimbSpeed,
    SpringHeight,
    StompHeight,
    /// The speeds that a spring and a stomp launch at.
    SpringSpeed,
    StompSpeed,
    Tick,
    /// The length of a tick.
    Step,
    Tile,
}

/// What a role's value is measured in. Lengths are in world units, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Plain,
    Length,
    Time,
    Speed,
    Acceleration,
    Frequency,
}

/// How a knob's value follows from a role's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stated {
    Itself,
    ShareOf(Role),
    /// It is a rate, and the knob is the time in which that reaches the other.
    TimeToReach(Role),
    /// It is a launch, and the knob is its height against the ground jump's.
    HeightAgainstJump,
    /// It is another way to say these, which a reading holds in its place.
    InPlaceOf(&'static [Role]),
    /// By a rule that takes in other roles and knobs.
    Apart,
}

/// What a role must be for a game to move as a tuning does. `None` where the tuning has it off.
type Wanted = fn(&Tuning, &Params) -> Option<f64>;

pub struct InGames {
    pub role: Role,
    pub dimension: Dimension,
    pub stated: Stated,
    /// What people call it, the likeliest first: the words that a name must have, then in
    /// brackets those that it may.
    pub names: &'static str,
    pub wanted: Wanted,
    /// What is in doubt when it is, if not what its knob's group decides.
    pub(super) affects: Option<&'static [Aspect]>,
}

impl Role {
    pub(super) const fn is(self, dimension: Dimension, wanted: Wanted) -> InGames {
        InGames { role: self, dimension, stated: Stated::Itself, names: "", wanted, affects: None }
    }

    pub(super) const fn says(self, dimension: Dimension, others: &'static [Self]) -> InGames {
        self.is(dimension, |_, _| None).stated(Stated::InPlaceOf(others))
    }

    pub fn label(self) -> String {
        self.to_string().replace('-', " ")
    }
}

impl InGames {
    pub(super) const fn stated(self, stated: Stated) -> Self {
        Self { stated, ..self }
    }

    pub(super) const fn named(self, names: &'static str) -> Self {
        Self { names, ..self }
    }

    pub(super) const fn affecting(self, affects: &'static [Aspect]) -> Self {
        Self { affects: Some(affects), ..self }
    }
}
