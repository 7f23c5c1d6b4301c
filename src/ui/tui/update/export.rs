//! What keys and news do to the Export screen.

use crate::ui::tui::app::App;
use crate::ui::tui::effect::{Content, Effect};
use crate::ui::tui::popup::Question;
use crate::ui::tui::screens::export::Action;
use std::path::Path;

const SCROLL_LINES: usize = 8;

impl App {
    pub(in crate::ui::tui) fn act_on_export(&mut self, action: Action) {
        let screen = &mut self.export;
        match (action, screen.made.clone()) {
            (Action::PickTarget(step), _) => {
                screen.chosen = Some(step.among(&screen.targets, screen.target));
            }
            (Action::SelectTarget(target), _) => screen.chosen = Some(target),
            (Action::PickKind(step), _) => {
                screen.wanted_kind =
                    step.among(&screen.target.kinds(), screen.kind().unwrap_or(screen.wanted_kind));
            }
            (Action::SelectKind(kind), _) => screen.wanted_kind = kind,
            (Action::Unlink, _) => match self.links().last() {
                Some(link) => self.ask(Question::UnlinkedPath, &link.path().to_string_lossy()),
                None => self.complain("nothing is linked"),
            },
            (_, Err(problem)) => self.complain(problem),
            (Action::Scroll(step), Ok(made)) => {
                let pages = made.text.lines().count().div_ceil(SCROLL_LINES);
                screen.scrolled = step.within(screen.scrolled / SCROLL_LINES, pages) * SCROLL_LINES;
            }
            (Action::Write, Ok(made)) => self.ask(Question::ExportPath, &made.file_name),
            (Action::Link, Ok(made)) => self.ask(Question::LinkedExportPath, &made.file_name),
            (Action::Copy, Ok(made)) => {
                self.effects.push(Effect::Copy(made.text));
                self.say("sent to your terminal's clipboard; if nothing pastes, x writes a file");
            }
        }
    }

    pub(in crate::ui::tui) fn write_export(&mut self, path: &Path) {
        if let Ok(made) = &self.export.made {
            self.write(path, Content::Text(made.text.clone()));
        }
    }
}
