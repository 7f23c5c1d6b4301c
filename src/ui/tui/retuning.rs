//! The game whose own numbers the knobs turn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::retune::{Patch, Proposal, Session, Wishes};
use crate::jump::analysis::GameFacts;
use crate::jump::finding::Finding;
use crate::jump::tuning::TuningFile;
use crate::send::live::Numbers;

/// What the runtime is asked to do about the game's scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Run them with the patch that is on the screen.
    Confirm,
    /// Write the proposal that the user has accepted.
    Write,
    /// Run them in the game's own engine, and save what that shows.
    Measure,
}

#[derive(Default)]
pub struct Retuning {
    /// The folder that was named in place of a tuning. The screen then shows the patched game, and
    /// the draft holds only what was asked for. Otherwise a session only feeds the probe.
    pub folder: Option<PathBuf>,
    pub session: Option<Session>,
    /// Of the draft, or of a preset that is being previewed.
    pub patch: Option<Arc<Patch>>,
    /// Of the game with that patch.
    pub facts: GameFacts,
    /// How the game and its file were read.
    pub standing: Vec<Finding>,
    /// Why there are no numbers to send just now.
    pub withheld: Option<Numbers>,
    /// A tuning file that changed while the scripts were being read.
    pub unmerged: Option<TuningFile>,
    /// A save that waits for that file to be merged: where to, and whether to quit after it.
    pub waiting_save: Option<(PathBuf, bool)>,
    /// How the game was opened.
    pub wishes: Option<Wishes>,
    /// The command that the user has agreed to run. Empty for the engine's usual names.
    pub engine: Option<String>,
    pub accepted: Option<Proposal>,
}

impl Retuning {
    pub fn on_game(folder: &Path, session: Option<Session>, standing: Vec<Finding>) -> Self {
        Self { folder: Some(folder.to_owned()), session, standing, ..Self::default() }
    }

    /// The session, if the screen shows its game.
    pub fn shown(&self) -> Option<&Session> {
        self.session.as_ref().filter(|_| self.folder.is_some())
    }

    pub fn shown_mut(&mut self) -> Option<&mut Session> {
        self.session.as_mut().filter(|_| self.folder.is_some())
    }

    /// `None` until the patched scripts have run.
    pub fn proposal(&self) -> Option<Proposal> {
        Proposal::of(&self.session.as_ref()?.game, self.patch.as_ref()?)
            .filter(|_| self.withheld.is_none())
    }
}
