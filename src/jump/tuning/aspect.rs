//! The measures of a jump that can be in doubt.

use serde::Serialize;

/// What a doubt can be about.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Aspect {
    Height,
    Airtime,
    Tap,
    Run,
    RunningJump,
    AirJumps,
    Coyote,
    Buffer,
    Wall,
    Dash,
    Bounce,
    Levels,
}

impl Aspect {
    /// What follows from gravity and the launch.
    pub const ARC: &[Self] = &[Self::Height, Self::Airtime, Self::Tap, Self::RunningJump];
    pub const RUNNING: &[Self] = &[Self::Run, Self::RunningJump];
    /// What a press in the air does.
    pub const PRESSES: &[Self] = &[Self::AirJumps, Self::Coyote, Self::Buffer];
    pub const EVERY_MOVE: &[Self] = &[
        Self::Height,
        Self::Airtime,
        Self::Tap,
        Self::Run,
        Self::RunningJump,
        Self::AirJumps,
        Self::Coyote,
        Self::Buffer,
        Self::Wall,
        Self::Dash,
        Self::Bounce,
    ];
}
