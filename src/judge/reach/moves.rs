//! The sets of moves that a jump is judged with.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::base::units::Ticks;
use crate::jump::sim::Params;

/// What the player may use. Up to `Dash`, each includes the ones before it. The rest take off from
/// something other than a floor, and go on with every air jump and dash.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    VariantArray,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Moves {
    /// From rest on the very edge.
    #[serde(alias = "stand")]
    Standing,
    /// At top speed, pressing while still on the ground.
    #[serde(alias = "running")]
    Run,
    Coyote,
    #[serde(alias = "sprinting")]
    Sprint,
    #[serde(alias = "air_jumps", alias = "air")]
    AirJumps,
    #[default]
    #[serde(alias = "all")]
    Dash,
    /// At top speed with the button held, from where the feet are when they are thrown.
    Spring,
    Stomp,
    /// At climbing speed.
    Ladder,
    /// At top speed, from the water's surface.
    Water,
}

impl Moves {
    /// As the end of a sentence.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Standing => "from standing",
            Self::Run => "from a run",
            Self::Coyote => "with coyote time",
            Self::Sprint => "at a sprint",
            Self::AirJumps => "with air jumps",
            Self::Dash => "with a dash",
            Self::Spring => "from a spring",
            Self::Stomp => "from a stomp",
            Self::Ladder => "from a ladder",
            Self::Water => "out of water",
        }
    }

    pub fn is_from_a_floor(self) -> bool {
        self <= Self::Dash
    }

    pub fn is_in(self, params: &Params) -> bool {
        match self {
            Self::Standing | Self::Run => true,
            Self::Coyote => params.grace.coyote > Ticks::ZERO,
            Self::Sprint => params.run.top(false, true) > params.run.speed,
            Self::AirJumps => params.air.jumps > 0,
            Self::Dash => params.dash.is_some(),
            Self::Spring => params.bounce.spring.is_some(),
            Self::Stomp => params.bounce.stomp.is_some(),
            Self::Ladder => params.climb_speed.is_some(),
            // With no stroke there is no jumping from the surface.
            Self::Water => params.water.is_some_and(|water| water.stroke.is_some()),
        }
    }
}
