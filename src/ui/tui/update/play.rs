//! What keys and news do to the Play screen.

use crate::base::units::{Seconds, Ticks};
use crate::judge::play::Control;
use crate::judge::report::trace;
use crate::ui::tui::app::App;
use crate::ui::tui::effect::Content;
use crate::ui::tui::popup::Question;
use crate::ui::tui::screens::play::Action;
use crate::ui::tui::step::Step;
use std::path::Path;

const LONG_REWIND: Seconds = Seconds(1.0);

impl App {
    pub(in crate::ui::tui) fn act_on_play(&mut self, action: Action) {
        let (play, tick) = (&mut self.play, self.report.measured.params.tick);
        match action {
            Action::Hold(button) => play.hold(button),
            Action::Tap => play.control(Control::Tap),
            Action::Pause => play.session.set_paused(!play.session.is_paused()),
            Action::Tick(Step::On) => play.session.step_once(),
            Action::Tick(Step::Back) => play.session.rewind(Ticks(1)),
            Action::Rewind => play.session.rewind(tick.ticks_in(LONG_REWIND)),
            Action::SlowMotion => play.session.cycle_slow_motion(),
            Action::Restart => play.session.restart(),
            Action::Zoom => play.zoom = (play.zoom + 1) % 3,
            Action::SaveLog => self.ask(Question::RunLogPath, "run.csv"),
            Action::SaveInputs if play.session.script().is_some() => {
                self.ask(Question::RunInputsPath, "run.inputs");
            }
            Action::SaveInputs => {
                self.complain(
                    "the tuning changed in mid-run, so its inputs would not replay; n starts again",
                );
            }
        }
    }

    pub(in crate::ui::tui) fn save_run_log(&mut self, path: &Path) {
        let (session, mut csv) = (&self.play.session, Vec::new());
        let y_axis = self.measured().tuning.game.y_axis;
        match trace::write_csv(
            &mut csv,
            session.params(),
            session.world(),
            y_axis,
            session.samples(),
        ) {
            Ok(()) => self.write(path, Content::Text(String::from_utf8_lossy(&csv).into_owned())),
            Err(error) => self.complain(error),
        }
    }

    pub(in crate::ui::tui) fn save_run_inputs(&mut self, path: &Path) {
        if let Some(script) = self.play.session.script() {
            self.write(path, Content::Text(format!("{script}\n")));
        }
    }
}
