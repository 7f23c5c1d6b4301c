//! The player as each level sets it up, with a patch in it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::game::Game;
use super::patch::Patch;
use super::rewrite::Rewrite;
use crate::base::units::Tiles;
use crate::game::import::Reading;
use crate::game::level::{Level, Unlock};
use crate::jump::tuning::{Tuning, knobs};

pub struct Players {
    pub(super) game: Arc<Game>,
    pub(super) patch: Arc<Patch>,
    /// For each group of levels with a player of its own: a run of the patched scripts there.
    runs: Vec<OnceLock<Option<Reading>>>,
}

/// What a level is searched with.
#[derive(Clone, Debug)]
pub struct Kit {
    /// With every move on.
    pub tuning: Tuning,
    pub unlocks: Vec<Unlock>,
    /// The level has a player of its own, which could not be run.
    pub is_unread: bool,
}

impl Kit {
    /// For a level that is in no game, or in one whose jump was not read.
    pub fn of(tuning: &Tuning) -> Self {
        Self { tuning: *tuning, unlocks: Vec::new(), is_unread: false }
    }

    /// May run the game's scripts, so it must not be called on one of rayon's threads.
    /// `usual` is the patch's tuning, in the tile that the levels are measured in.
    pub fn for_level(level: &Level, usual: &Tuning, players: Option<&Players>) -> Self {
        players.map_or_else(|| Self::of(usual), |players| players.kit(level, usual))
    }
}

impl Players {
    pub fn new(game: Arc<Game>, patch: Arc<Patch>) -> Self {
        let runs = game.reading.own_players.iter().map(|_| OnceLock::new()).collect();
        Self { game, patch, runs }
    }

    fn kit(&self, level: &Level, usual: &Tuning) -> Kit {
        let (mut kit, mut reading) = (Kit::of(usual), &self.game.reading);
        let is_here = |path: &Path| level.scene.as_deref() == Some(path);
        let mut groups = reading.own_players.iter().zip(&self.runs);
        let own = groups.find(|(levels, _)| levels.iter().any(|path| is_here(path)));
        if let Some((levels, run)) = own {
            let run = run.get_or_init(|| self.run_in(&levels[0])).as_ref();
            match run.and_then(|run| Some((run, self.patch.tuning_of(run).ok()?))) {
                Some((run, tuning)) if tuning.game.tile == usual.game.tile => {
                    (reading, kit.tuning) = (run, tuning);
                }
                _ => kit.is_unread = true,
            }
        }
        let change = &self.patch.change;
        let body = level.measures.and_then(|measures| measures.body);
        if let Some((width, height)) = body.filter(|_| body != self.game.reading.body) {
            let tile = usual.game.tile.0;
            if !change.states(&knobs::BODY_WIDTH) && !change.states(&knobs::BODY_HEIGHT) {
                kit.tuning.body.body_width = Tiles(width / tile);
                kit.tuning.body.body_height = Tiles(height / tile);
            }
        }
        kit.unlocks.clone_from(&reading.unlocks);
        kit.unlocks.retain(|unlock| !change.corrects(unlock.ability.knob()));
        kit
    }

    fn run_in(&self, level: &Path) -> Option<Reading> {
        let texts = Rewrite::of(&self.game, &self.patch).ok()?.texts();
        let reading = self.game.run_as(level, texts).ok()?;
        (reading.jump.is_some() == self.game.has_run()).then_some(reading)
    }
}
