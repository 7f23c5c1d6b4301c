//! What keys and news do to a popup.

use crate::base::text;
use crate::judge::follow::Source;
use crate::jump::tuning::{Edit, Knob, knobs, presets};
use crate::send::link::Link;
use crate::ui::tui::app::App;
use crate::ui::tui::effect::{Effect, Feed, Write};
use crate::ui::tui::live;
use crate::ui::tui::popup::{Popup, Prompt, Question};
use crate::ui::tui::step::Step;
use crossterm::event::{Event, KeyCode, KeyEvent};
use std::path::Path;
use tui_input::backend::crossterm::EventHandler;

impl App {
    pub(in crate::ui::tui) fn ask(&mut self, question: Question, start: &str) {
        self.popup = Some(Popup::Prompt(Prompt { question, input: start.into(), problem: None }));
    }

    /// The popup stays closed unless this puts it back.
    pub(in crate::ui::tui) fn popup_key(&mut self, mut popup: Popup, event: KeyEvent) {
        use KeyCode::{Char, Down, Enter, Esc, Up};
        match (popup, event.code) {
            (Popup::Collision(theirs), code @ (Char('m' | 't') | Esc)) => {
                self.settle_collision(&theirs, code == Char('t'));
            }
            (Popup::Blind(test), code) => self.blind_key(test, code),
            (_, Esc) => {}
            (Popup::Apply(applying), Char('y')) => self.accept(applying),
            (Popup::Attach(plan), Char('y')) => self.attach(plan),
            (Popup::Tally(_), Char('A')) => self.act_on_game(live::Action::Swap),
            (Popup::Prompt(prompt), Enter) => self.answer(prompt),
            (Popup::Prompt(mut prompt), _) => {
                prompt.input.handle_event(&Event::Key(event));
                self.popup = Some(Popup::Prompt(Prompt { problem: None, ..prompt }));
            }
            (
                list @ (Popup::Help(_) | Popup::Presets(_) | Popup::Apply(_)),
                code @ (Up | Down | Char('k' | 'j')),
            ) => {
                popup = list;
                popup.scroll(if matches!(code, Up | Char('k')) { Step::Back } else { Step::On });
                self.popup = Some(popup);
            }
            (Popup::Presets(index), Enter) => self.take_preset(index),
            (Popup::Presets(index), Char('b')) => self.pin_preset(index),
            (Popup::Explain(_), Char('f')) => self.fix(),
            (Popup::Quit, Char('s')) => self.save(true),
            (Popup::Quit, Char('y' | 'q')) => self.effects.push(Effect::Quit),
            (Popup::Replace(write), Char('y')) => {
                self.effects.push(Effect::Write(Write { replace: true, ..write }));
            }
            (Popup::Help(_) | Popup::Explain(_), _)
            | (Popup::Presets(_), Char('q' | 'p'))
            | (Popup::Quit | Popup::Replace(_) | Popup::Attach(_) | Popup::Apply(_), Char('n')) => {
            }
            (popup, _) => self.popup = Some(popup),
        }
    }

    pub(in crate::ui::tui) fn popup_click(&mut self, row: usize) {
        match self.popup.take() {
            Some(Popup::Presets(index)) if index == row => self.take_preset(row),
            Some(Popup::Presets(_)) => self.popup = Some(Popup::Presets(row)),
            other => self.popup = other,
        }
    }

    fn take_preset(&mut self, index: usize) {
        let preset = &presets::FEEL[index];
        if let Ok(tuning) = preset.tuning() {
            self.draft.change_to(self.as_request(tuning));
            self.tune.refit();
            self.say(format!("took {} (u undoes it)", preset.name));
        }
    }

    fn pin_preset(&mut self, index: usize) {
        let preset = &presets::FEEL[index];
        self.ghost =
            preset.tuning().ok().map(|tuning| self.ghost_of(preset.name, &self.as_request(tuning)));
        self.tune.refit();
    }

    /// Whichever side loses is one undo away.
    fn settle_collision(&mut self, theirs: &[Edit], take_theirs: bool) {
        let mine = *self.draft.tuning();
        self.draft.overlay(theirs);
        if take_theirs {
            self.say("took the file's values; u brings yours back");
        } else {
            self.draft.change_to(mine);
            self.say("kept your values; u takes the file's");
        }
    }

    fn answer(&mut self, prompt: Prompt) {
        let typed = prompt.input.value().trim();
        let outcome = match prompt.question {
            Question::EngineCommand => return self.measure(typed),
            _ if typed.is_empty() => Ok(()),
            Question::Value(knob) => self.set_typed(knob, typed),
            Question::KnobName => self.find_knob(typed),
            Question::LedgeName => self.add_ledge(typed),
            question => {
                self.take_path(question, Path::new(typed));
                Ok(())
            }
        };
        if let Err(problem) = outcome {
            self.popup = Some(Popup::Prompt(Prompt { problem: Some(problem), ..prompt }));
        }
    }

    fn take_path(&mut self, question: Question, path: &Path) {
        match question {
            Question::TuningPath => self.save_to(path, false),
            // Standard input is the keyboard by now, so `-` is only a file name.
            Question::LogPath => self.follow(Feed::Log(Source::File(path.to_owned()))),
            Question::RowsPath => {
                self.effects.push(Effect::Live(live::Task::WriteRows(path.into())));
            }
            Question::RunLogPath => self.save_run_log(path),
            Question::RunInputsPath => self.save_run_inputs(path),
            Question::MapPath => self.open_map(path),
            Question::ExportPath => self.write_export(path),
            Question::LinkedExportPath => self.link(Link::Export {
                path: path.to_owned(),
                target: self.export.target,
                kind: self.export.kind(),
            }),
            Question::LinkedScriptPath => self.link(Link::Script(path.to_owned())),
            Question::UnlinkedPath => self.unlink(path),
            Question::Value(_)
            | Question::KnobName
            | Question::LedgeName
            | Question::EngineCommand => {}
        }
    }

    fn set_typed(&mut self, knob: &'static Knob, typed: &str) -> Result<(), String> {
        let tuning = self.restated_for(knob);
        let value = knob.parse(typed).map(|given| knob.value_of(given, &tuning, tuning.game.tick));
        self.edit_from(tuning, &[Edit { knob, value: value.map_err(|error| error.to_string())? }])
    }

    /// A knob that is not in use is asked for its value instead, since setting it may be what brings it out.
    fn find_knob(&mut self, typed: &str) -> Result<(), String> {
        let part = typed.to_lowercase().replace([' ', '_'], "-");
        let containing = || {
            self.knobs()
                .into_iter()
                .chain(knobs::ALL.iter().copied())
                .find(|knob| knob.name.contains(&part))
        };
        let like = || knobs::find(text::closest(&part, knobs::ALL.iter().map(|knob| knob.name))?);
        match knobs::find(typed).or_else(containing).or_else(like) {
            Some(knob) if self.has_knob(knob) => self.knob = knob,
            Some(knob) => self.ask(Question::Value(knob), ""),
            None => return Err(format!("no knob is called {}", text::quoted(typed))),
        }
        Ok(())
    }
}
