//! The moves that a game is measured on, and what our own step makes of each.

use std::collections::BTreeMap;

use super::Measured;
use super::moves::Kind;
use crate::base::text::{counted, significant};
use crate::base::units::Ticks;
use crate::jump::finding::Aspect;
use crate::jump::sim::{Flight, Hold};

/// About the quickest that a person taps.
pub const TAP_TICKS: u32 = 3;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum GameMove {
    StandingJump,
    TimeToTop,
    Airtime,
    RunningJump,
    /// How far a running jump carries.
    JumpDistance,
    TappedJump,
    AirJump,
    AirJumps,
    WallJump,
    WallKick,
    RunRight,
    RunLeft,
    RunInTheAir,
    Sprint,
    Dash,
    Spring,
    Stomp,
    Coyote,
    Buffer,
}

/// In world units, world units a second, ticks or counts. A move that the game lacks is absent.
pub type GameMoves = BTreeMap<GameMove, f64>;

impl GameMove {
    /// Those that every game is asked for.
    pub const HEADLINE: [Self; 8] = [
        Self::StandingJump,
        Self::Airtime,
        Self::TappedJump,
        Self::RunRight,
        Self::JumpDistance,
        Self::AirJumps,
        Self::Coyote,
        Self::Buffer,
    ];

    /// What measuring it settles.
    pub fn aspect(self) -> Option<Aspect> {
        Some(match self {
            Self::StandingJump => Aspect::Height,
            Self::Airtime => Aspect::Airtime,
            Self::TappedJump => Aspect::Tap,
            Self::RunRight => Aspect::Run,
            Self::JumpDistance => Aspect::RunningJump,
            Self::AirJumps => Aspect::AirJumps,
            Self::Coyote => Aspect::Coyote,
            Self::Buffer => Aspect::Buffer,
            _ => return None,
        })
    }

    /// Whether two figures for it are the same move. A flight may end a tick apart by rounding,
    /// and a physics engine keeps a body up to a tenth of a pixel off its floor.
    pub fn agrees(self, one: f64, other: f64) -> bool {
        let slack = match self {
            Self::AirJumps | Self::Coyote | Self::Buffer => 0.0,
            Self::TimeToTop | Self::Airtime => 1.0,
            // That tick is about this share of the way.
            Self::JumpDistance => 0.04 * one,
            Self::TappedJump | Self::AirJump => 0.02 * one,
            _ => (0.005 * one).max(0.1_f64.min(0.01 * one)),
        };
        (one - other).abs() <= slack
    }

    pub fn label(self) -> String {
        self.to_string().to_lowercase()
    }

    pub fn is_in_ticks(self) -> bool {
        matches!(self, Self::TimeToTop | Self::Airtime | Self::Coyote | Self::Buffer)
    }

    /// `length` is the engine's word for a world unit.
    pub fn show(self, amount: f64, length: &str) -> String {
        let number = significant(amount, 4);
        match self {
            _ if self.is_in_ticks() => counted(amount as usize, "tick"),
            Self::AirJumps => number,
            Self::WallKick | Self::RunRight | Self::RunLeft | Self::RunInTheAir | Self::Sprint => {
                format!("{number} {length}/s")
            }
            _ => format!("{number} {length}"),
        }
    }

    /// The same figure by our own step. Only its changes are compared with a game's, so one that
    /// merely goes with it will do.
    pub fn modelled(self, measured: &Measured) -> f64 {
        let (params, full) = (&measured.params, &measured.full);
        let rise_from = |speed: f64| speed * speed / (2.0 * params.jump.rise_gravity.0);
        let height_of = |kind: Kind| kind.fly(params).map_or(0.0, |flown| flown.height.0);
        match self {
            Self::StandingJump | Self::RunningJump => full.apex.0,
            Self::TimeToTop => full.apex_tick.0.into(),
            Self::Airtime => full.airtime.0.into(),
            Self::JumpDistance => full.distance.0,
            Self::TappedJump => Flight::of(params, Hold::For(Ticks(TAP_TICKS))).apex.0,
            Self::AirJump => rise_from(params.air.speed.0),
            Self::AirJumps => params.air.jumps.into(),
            Self::WallJump => rise_from(params.wall.jump_speed.unwrap_or_default().0),
            Self::WallKick => params.wall.kick.0,
            Self::RunRight | Self::RunLeft => params.run.speed.0,
            Self::RunInTheAir => params.run.top(true, false).0,
            Self::Sprint => params.run.top(false, true).0,
            Self::Dash => {
                params.dash.map_or(0.0, |dash| (dash.speed * measured.seconds(dash.ticks)).0)
            }
            Self::Spring => height_of(Kind::Spring),
            Self::Stomp => height_of(Kind::Stomp),
            Self::Coyote => params.grace.coyote.0.into(),
            Self::Buffer => params.grace.buffer.0.into(),
        }
    }
}
