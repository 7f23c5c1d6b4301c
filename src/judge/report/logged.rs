//! What a playtest shows of a game's moves, for an engine that only a person can play.

use super::Report;
use crate::game::drive::Measurement;
use crate::judge::playtest::{Jump, Kind};
use crate::jump::analysis::{GameMove, GameMoves};
use crate::jump::finding::{Aspect, Doubt};

impl Report {
    /// `None` unless the typical held jump has a twin, since one jump alone may be anything.
    pub fn logged_moves(&self) -> Option<Measurement> {
        let verdict = self.log.as_ref()?;
        let (typical, params) = (&verdict.jumps[verdict.typical?], &self.measured.params);
        let is_twin = |jump: &&Jump| {
            jump.kind == Kind::Full
                && GameMove::StandingJump.agrees(typical.apex_height.0, jump.apex_height.0)
        };
        verdict.newest().iter().filter(is_twin).nth(1)?;
        let ticks = |seconds| f64::from(params.tick.ticks_in(seconds).0);
        let mut moves = GameMoves::from([
            (GameMove::StandingJump, typical.apex_height.0),
            (GameMove::TimeToTop, ticks(typical.apex_time)),
        ]);
        // A jump that lands on another floor has another airtime.
        let level =
            verdict.newest().iter().filter(is_twin).find(|jump| jump.flight.is_back_down())?;
        moves.insert(GameMove::Airtime, ticks(level.airtime?));
        moves.extend(verdict.run_speed.map(|speed| (GameMove::RunRight, speed.0)));
        // Released jumps that follow the tuning's own arcs show that its tap is the game's.
        let released = || {
            verdict.newest().iter().filter(|jump| [Kind::Tap, Kind::Partial].contains(&jump.kind))
        };
        if verdict.follows_simulation
            && released().count() > 0
            && released().all(|jump| jump.ok == Some(true))
        {
            moves.insert(GameMove::TappedJump, GameMove::TappedJump.modelled(&self.measured));
        }
        let rate = params.tick.0;
        let height = |tick: usize| {
            level.flight.height_at(tick as f64 * params.dt.0 / level.flight.period(params.dt).0)
        };
        let flown = 1..moves[&GameMove::Airtime] as usize;
        let jump_speeds = flown.map(|tick| (height(tick) - height(tick - 1)) * rate).collect();
        Some(Measurement { moves, rate, jump_speeds, ..Measurement::default() })
    }

    /// Drops the doubts about each move that the log shows to be as the tuning has it.
    pub(super) fn settle_by_log(&mut self) {
        let moves = self.logged_moves().map(|found| found.moves).unwrap_or_default();
        let mut shown: Vec<Aspect> = Vec::new();
        for (game_move, amount) in moves {
            if game_move.agrees(amount, game_move.modelled(&self.measured)) {
                shown.extend(game_move.aspect());
            }
        }
        let mut left: Vec<Doubt> = Vec::new();
        for doubt in std::mem::take(&mut self.doubts) {
            let finding = doubt.finding();
            match doubt.left_after(&shown) {
                Some(doubt) => left.push(doubt),
                None => self.findings.retain(|own| *own != finding),
            }
        }
        self.doubts = left;
    }
}
