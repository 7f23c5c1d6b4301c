//! What keys and news do to the game that is being retuned.

use std::sync::Arc;

use crate::base::{disk, text};
use crate::game::retune::{Game, News, Proposal, RetuneError, Saved, Session, facts};
use crate::jump::analysis::Evidence;
use crate::jump::finding::game_codes;
use crate::jump::tuning::{Tuning, TuningFile};
use crate::send::live::Numbers;
use crate::ui::tui::app::App;
use crate::ui::tui::effect::Effect;
use crate::ui::tui::popup::{Applying, Popup, Question};
use crate::ui::tui::retuning::Task;
use crate::ui::tui::screens::tune::Ghost;

const NO_GAME: &str = "this is no game; open the workbench with `hangtime PROJECT`";

impl App {
    /// Brings the patch up to date with what is asked for, and has it confirmed.
    pub(in crate::ui::tui) fn follow_patch(&mut self) {
        let asked = self.asked_tuning();
        let Some(session) = &mut self.retuning.session else { return };
        let patch = match session.patch(&asked) {
            Ok(patch) => patch,
            Err(error) => return self.complain(error),
        };
        if self.retuning.patch.as_ref().is_some_and(|own| Arc::ptr_eq(own, &patch)) {
            return;
        }
        if patch.run.is_none() {
            self.effects.push(Effect::Retune(Task::Confirm));
        }
        if self.retuning.folder.is_some() {
            self.retuning.facts = facts(&session.game, &patch);
            self.drills.trials.clone_from(&patch.reading(&session.game).trials);
            self.report_is_stale = true;
        }
        self.retuning.patch = Some(patch);
    }

    /// The jump that a request gives: on a game, the patched game's.
    pub(in crate::ui::tui) fn outcome_of(&mut self, asked: &Tuning) -> Tuning {
        let patch = self.retuning.shown_mut().and_then(|session| session.patch(asked).ok());
        patch.map_or(*asked, |patch| patch.tuning)
    }

    pub(in crate::ui::tui) fn ghost_of(&mut self, name: &'static str, asked: &Tuning) -> Ghost {
        Ghost { asked: *asked, ..Ghost::new(name, &self.outcome_of(asked)) }
    }

    /// A preset as a request. On a game it is in the game's tiles and order.
    pub(in crate::ui::tui) fn as_request(&self, preset: Tuning) -> Tuning {
        self.retuning
            .shown()
            .and_then(|session| session.with_preset(&preset).ok())
            .unwrap_or(preset)
    }

    /// What a file asks for.
    pub(in crate::ui::tui) fn request_in(
        &mut self,
        file: &TuningFile,
    ) -> Result<Tuning, RetuneError> {
        let home = self.path();
        match self.retuning.shown_mut() {
            Some(session) => {
                let theirs = session.tuning_in(file, &home)?;
                // Its corrections, such as a new measurement, are the game's and no requests.
                let rebased = |tuning| session.tuning_for(&session.change_in(tuning));
                let (draft, saved) = (rebased(self.draft.tuning())?, rebased(self.draft.saved())?);
                self.draft.rebase(draft, saved);
                Ok(theirs)
            }
            None => Ok(file.tuning()?),
        }
    }

    /// Says anew which of the file's values are stale.
    pub(in crate::ui::tui) fn note_standing(&mut self) {
        let Some(session) = self.retuning.shown() else { return };
        let (home, game) = (self.path(), &session.game);
        let saved = Saved::sort(&self.draft.setup.file, &home, game, &[], false).ok();
        let stale = saved.and_then(|saved| saved.stale_finding(&disk::shown(&home), game));
        self.retuning.standing.retain(|finding| finding.code != &game_codes::GAME_DIFFERS);
        self.retuning.standing.extend(stale);
        self.report_is_stale = true;
    }

    pub(in crate::ui::tui) fn hear_of_scripts(&mut self, news: News) {
        match news {
            News::Unread(None) => self.retuning.withheld = Some(Numbers::Awaited),
            News::Unread(Some(why)) => {
                if self.retuning.shown().is_some() {
                    self.complain(format!("the scripts have changed, and were not read: {why}"));
                }
                self.retuning.withheld = Some(Numbers::Unknown(why));
            }
            News::Confirmed(game, patch) => {
                self.retuning
                    .session
                    .iter_mut()
                    .for_each(|session| session.confirmed(&game, *patch.clone()));
            }
            News::Read(game) => {
                self.retuning.withheld = None;
                if let Err(error) = self.take_game(game) {
                    self.complain(error);
                }
            }
        }
        if self.retuning.withheld != Some(Numbers::Awaited)
            && let Some(file) = self.retuning.unmerged.take()
        {
            self.file_changed(Ok(file));
            if let Some((path, then_quit)) = self.retuning.waiting_save.take() {
                self.save_to(&path, then_quit);
            }
        }
    }

    fn take_game(&mut self, game: Arc<Game>) -> Result<(), RetuneError> {
        let (draft, saved, home) = (*self.draft.tuning(), *self.draft.saved(), self.path());
        let Some(session) = &mut self.retuning.session else {
            // A game whose jump could not be read at the start stays off the screen.
            self.retuning.folder = None;
            self.retuning.session = Some(Session::on_file(game, &self.draft.setup.file, &home)?);
            return Ok(());
        };
        let overtaken = session.reread(game, &draft);
        if self.retuning.folder.is_some() {
            self.draft.rebase(session.still_asked(&draft)?, session.still_asked(&saved)?);
            // What is pinned stays the jump that it was.
            self.ghost.iter_mut().for_each(|ghost| ghost.asked = ghost.measured.tuning);
            self.note_standing();
        }
        if !overtaken.is_empty() {
            let knobs = text::listed(overtaken.iter().map(|knob| knob.label()), 4);
            self.say(format!("the scripts have changed, and the game keeps their {knobs}"));
        } else if self.status.is_none() && self.retuning.folder.is_some() {
            self.say("read the scripts again");
        }
        Ok(())
    }

    pub(in crate::ui::tui) fn offer_to_apply(&mut self) {
        match self.retuning.shown() {
            Some(_) => self.popup = Some(Popup::Apply(Applying::default())),
            None => self.complain(NO_GAME),
        }
    }

    pub fn proposal(&self, applying: &Applying) -> Option<Proposal> {
        applying.linked.clone().or_else(|| self.retuning.proposal())
    }

    /// The popup stays until there is something that can be written.
    pub(in crate::ui::tui) fn accept(&mut self, applying: Applying) {
        match self
            .proposal(&applying)
            .filter(|proposal| proposal.check().is_ok() && proposal.count() > 0)
        {
            Some(proposal) => {
                self.retuning.accepted = Some(proposal);
                self.effects.push(Effect::Retune(Task::Write));
            }
            None => self.popup = Some(Popup::Apply(applying)),
        }
    }

    /// It asks before the game's code is first run. The answer then stands.
    pub(in crate::ui::tui) fn offer_to_measure(&mut self) {
        match self.retuning.engine.clone() {
            _ if self.retuning.wishes.is_none() => self.complain(NO_GAME),
            Some(command) if self.retuning.facts.evidence == Evidence::Engine => {
                self.measure(&command);
            }
            command => self.ask(Question::EngineCommand, &command.unwrap_or_default()),
        }
    }

    pub(in crate::ui::tui) fn measure(&mut self, command: &str) {
        self.retuning.engine = Some(command.to_owned());
        self.effects.push(Effect::Retune(Task::Measure));
    }
}
