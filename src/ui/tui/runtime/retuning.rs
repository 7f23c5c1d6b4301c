//! Carries out what the workbench asks about the game's scripts.

use std::sync::Arc;

use super::measurer::Measurer;
use super::{Runtime, Wake};
use crate::game::retune::{Game, News, Opening, Watcher};
use crate::ui::tui::action::Message;
use crate::ui::tui::retuning::Task;

impl Runtime {
    pub(super) fn watch_scripts(&mut self, opening: Opening, game: Option<Arc<Game>>) {
        let sender = self.sender.clone();
        let report = move |news| drop(sender.send(Wake::Message(Message::Scripts(news))));
        self.watcher = Some(Watcher::start(opening, game, report));
    }

    pub(super) fn see_to_scripts(&mut self, task: Task) {
        let retuning = &mut self.app.retuning;
        match (task, &self.watcher, &retuning.session, &retuning.patch) {
            (Task::Confirm, Some(watcher), Some(session), Some(patch)) => {
                watcher.confirm(&session.game, patch);
            }
            (Task::Confirm, ..) => {}
            (Task::Measure, ..) => {
                // One at a time.
                self.measurer = None;
                let with = retuning.engine.clone().filter(|command| !command.is_empty());
                let start = |wishes| Measurer::start(wishes, with, self.sender.clone());
                self.measurer = retuning.wishes.clone().map(start);
            }
            (Task::Write, ..) => {
                let Some(proposal) = retuning.accepted.take() else { return };
                let written = proposal.write(self.app.draft.setup.path.as_deref());
                let outcome =
                    written.map(|()| format!("changed {}", proposal.summary().unwrap_or_default()));
                self.expect_new_scripts();
                self.tell(Message::Said(outcome.map_err(|error| error.to_string())));
            }
        }
    }

    /// Our own write changes the tuning file too, which must not be judged by the old scripts.
    pub(super) fn expect_new_scripts(&mut self) {
        if self.app.retuning.session.as_ref().is_some_and(|session| session.game.is_stale()) {
            self.tell(Message::Scripts(News::Unread(None)));
        }
        self.poll_tuning_file();
    }
}
