//! What keys and news do to the named ledges.

use crate::base::text;
use crate::base::units::Tiles;
use crate::judge::reach::{Ledge, Length, Moves};
use crate::ui::tui::app::App;
use crate::ui::tui::keymap::LEDGE;
use crate::ui::tui::ledges::Action;
use crate::ui::tui::screens::tune::View;
use crate::ui::tui::step::Step;

impl App {
    /// Its place in the list, while the keys act on it.
    pub fn picked_ledge(&self) -> Option<usize> {
        let is_shown = matches!(self.tune.view, View::Arc | View::Reach);
        self.tune.ledge.filter(|&index| is_shown && index < self.draft.ledges().len())
    }

    /// It starts as the widest safe gap on the level, in whole tiles.
    pub(in crate::ui::tui) fn add_ledge(&mut self, name: &str) -> Result<(), String> {
        let (name, mut ledges) = (text::printable(name), self.draft.ledges().to_vec());
        if ledges.iter().any(|ledge| ledge.name == name) {
            return Err(format!("there is a ledge called {} already", text::quoted(&name)));
        }
        let span = self.report.reach.span(Tiles::ZERO, self.report.reach.everyday_moves());
        let gap = span.and_then(|span| span.critical).unwrap_or_default();
        ledges.push(Ledge { name, gap: Length::Tiles(Tiles(gap.0.floor())), ..Ledge::default() });
        self.draft.change_ledges(ledges);
        self.pick_ledge(self.draft.ledges().len() - 1);
        Ok(())
    }

    fn pick_ledge(&mut self, index: usize) {
        self.tune.ledge = Some(index);
        if self.picked_ledge().is_none() {
            self.tune.view = View::Arc;
        }
        let keys = LEDGE.iter().filter(|key| !key.hint.is_empty());
        self.say(
            keys.map(|key| format!("{} {}", key.short(), key.hint)).collect::<Vec<_>>().join("  "),
        );
    }

    pub(in crate::ui::tui) fn act_on_ledge(&mut self, action: Action) {
        let (mut ledges, tile) = (self.draft.ledges().to_vec(), self.draft.tuning().game.tile);
        let Some(index) = self.picked_ledge() else {
            return match ledges.is_empty() {
                true => self.complain("there are no named ledges yet; n adds one"),
                false => self.pick_ledge(0),
            };
        };
        let ledge = &mut ledges[index];
        match action {
            Action::Pick(step) => return self.pick_ledge(step.round(index, ledges.len())),
            Action::Done => return self.tune.ledge = None,
            Action::Remove => {
                self.say(format!(
                    "removed {} (u undoes it)",
                    text::quoted(&ledges.remove(index).name)
                ));
                self.tune.ledge = None;
                return self.draft.change_ledges(ledges);
            }
            Action::Move(across, up) => {
                ledge.gap = ledge.gap.plus(across.max(-ledge.gap.in_tiles(tile)), tile);
                ledge.rise = ledge.rise.plus(up, tile);
            }
            Action::NextMoves => {
                let had: Vec<Moves> = self.report.reach.moves().collect();
                ledge.moves = Step::On.among(&had, self.report.reach.within(ledge.moves));
            }
            Action::SwitchGate => ledge.reachable = !ledge.reachable,
            Action::SwitchOptional => ledge.optional = !ledge.optional,
        }
        self.draft.change_ledges(ledges);
        self.pick_ledge(index);
    }
}
