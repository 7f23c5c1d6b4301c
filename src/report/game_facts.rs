//! What is known of a game from its scripts, apart from the tuning that they give.

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::analysis::{AtRate, GameMove, GameMoves};
use crate::finding::{Doubt, Finding};

/// Where a game's figures come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// Its scripts were run.
    Script,
    /// Only what its numbers are called.
    #[default]
    Names,
}

#[derive(Clone, Debug, Default)]
pub struct GameFacts {
    pub name: String,
    pub evidence: Evidence,
    pub doubts: Vec<Doubt>,
    /// With one for each doubt.
    pub findings: Vec<Finding>,
    pub moves: GameMoves,
    /// The script at each usual frame rate. Empty where it was not run so.
    pub rates: Vec<AtRate>,
}

impl GameFacts {
    pub(super) fn measured_json(&self) -> Json {
        let of = |game_move| self.moves.get(&game_move);
        let whole = |game_move| of(game_move).map(|&count| count as u32);
        json!({
            "height": of(GameMove::StandingJump),
            "airtime_ticks": whole(GameMove::Airtime),
            "tap": of(GameMove::TappedJump),
            "run_speed": of(GameMove::RunRight),
            "running_jump": of(GameMove::JumpDistance),
            "air_jumps": whole(GameMove::AirJumps),
            "coyote_ticks": whole(GameMove::Coyote),
            "buffer_ticks": whole(GameMove::Buffer),
        })
    }
}
