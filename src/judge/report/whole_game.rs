//! A game's jump and its levels in one report.

use serde_json::{Value as Json, json};

use super::{GameReport, Report};
use crate::base::text::{counted, significant};
use crate::jump::analysis::{Evidence, GameFacts, GameMove, GameMoves};
use crate::jump::finding::game_codes;
use crate::jump::tuning::Setup;

pub struct WholeGame {
    pub facts: GameFacts,
    pub jump: Report,
    /// `None` where the jump is only a guess from names, which judges no level.
    pub levels: Option<GameReport>,
}

impl WholeGame {
    pub fn passes(&self, strict: bool) -> bool {
        self.jump.passes(strict) && self.levels.as_ref().is_none_or(|levels| levels.passes(strict))
    }

    fn doubts(&self) -> impl Iterator<Item = &String> {
        let unsure =
            self.jump.findings.iter().filter(|finding| finding.code == &game_codes::UNSURE);
        unsure.map(|finding| &finding.message)
    }

    /// The verdicts on the jump and the levels, and then the detail of each.
    pub fn text(&self, setup: &Setup) -> String {
        let measured = &self.jump.measured;
        let how_sure = match self.doubts().count() {
            0 if self.facts.evidence == Evidence::Engine => ", measured in its engine".to_owned(),
            0 => String::new(),
            doubts => format!("; unsure, with {} below", counted(doubts, "doubt")),
        };
        let jump = format!(
            "Game: {} jumps {} tiles ({} px) in {} s{how_sure}",
            self.facts.name,
            significant(measured.tiles(measured.full.apex).0, 3),
            significant(measured.full.apex.0, 4),
            significant(measured.seconds(measured.full.apex_tick).0, 3),
        );
        let mut levels = self.levels.as_ref().map(GameReport::lines).unwrap_or_default();
        let count = levels.pop().filter(|_| !levels.is_empty());
        let count = count.unwrap_or_else(|| match self.levels {
            Some(_) => "No levels found".to_owned(),
            None => "No level is checked, since the jump is only a guess from names".to_owned(),
        });
        let fails = if self.levels.as_ref().is_none_or(|levels| levels.passes(false)) {
            ""
        } else {
            "A level fails; `hangtime level` on its file says where.\n"
        };
        let detail = self.jump.text(setup) + fails;
        [vec![jump, count], levels, vec![String::new(), detail]].concat().join("\n")
    }

    /// The keys of any check, and `game` and `levels`.
    pub fn json(&self, setup: &Setup) -> Json {
        let mut json = json!(self.jump.json_with_log(setup));
        let unsure: Vec<_> = self.doubts().collect();
        json["game"] = json!({
            "name": self.facts.name,
            "imported": setup.game_title.is_some(),
            "evidence": self.facts.evidence,
            "unsure": unsure,
            "doubts": self.jump.doubts,
            "measured": measured_json(&self.facts.moves),
        });
        json["levels"] = json!(self.levels.as_ref().map(GameReport::levels_json));
        json
    }
}

fn measured_json(moves: &GameMoves) -> Json {
    let of = |game_move| moves.get(&game_move);
    let whole = |game_move| of(game_move).map(|&count| count as u32);
    json!({
        "height": of(GameMove::StandingJump),
        "airtime_ticks": whole(GameMove::Airtime),
        "tap": of(GameMove::TappedJump),
        "run_speed": of(GameMove::RunRight).or(of(GameMove::RunLeft)),
        "running_jump": of(GameMove::JumpDistance),
        "air_jumps": whole(GameMove::AirJumps),
        "coyote_ticks": whole(GameMove::Coyote),
        "buffer_ticks": whole(GameMove::Buffer),
    })
}
