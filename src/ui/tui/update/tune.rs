//! What keys and news do to the Tune screen.

use crate::jump::analysis::moves::Kind;
use crate::ui::tui::app::App;
use crate::ui::tui::screens::tune::{Action, View};
use strum::VariantArray;

impl App {
    /// The log's view is there only when a log is.
    pub fn tune_views(&self) -> Vec<View> {
        let is_there = |view: &View| *view != View::Log || self.watch.name.is_some();
        View::VARIANTS.iter().copied().filter(is_there).collect()
    }

    pub(in crate::ui::tui) fn act_on_tune(&mut self, action: Action) {
        let (views, ticks) = (self.tune_views(), self.measured().full.airtime.0 as usize + 1);
        let tune = &mut self.tune;
        match action {
            Action::NextView(step) => tune.view = step.among(&views, tune.view),
            Action::ShowView(view) => tune.view = view,
            Action::ShowMove(kind) => tune.shown_move = kind,
            Action::Scrub(step) if tune.view == View::Moves => {
                tune.shown_move = step.among(Kind::VARIANTS, tune.shown_move);
            }
            Action::Scrub(_) if tune.view == View::Run => tune.shows_jumps = !tune.shows_jumps,
            Action::Scrub(step) if tune.view == View::Reach => {
                let had: Vec<_> = self.report.reach.moves().collect();
                tune.moves = Some(step.among(&had, tune.moves(&self.report)));
            }
            Action::Scrub(step) => tune.scrub = Some(step.round(tune.scrub.unwrap_or(0), ticks)),
            Action::StopScrub => tune.scrub = None,
            Action::Refit => tune.refit(),
        }
    }
}
