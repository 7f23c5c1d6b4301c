//! The Export screen: the chosen target and kind, and the file that they make.

use crate::jump::tuning::{Setup, Tuning};
use crate::send::export::{self, Kind, Request, Target};
use crate::ui::tui::step::Step;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PickTarget(Step),
    SelectTarget(Target),
    PickKind(Step),
    SelectKind(Kind),
    Scroll(Step),
    Write,
    Copy,
    Link,
    Unlink,
}

pub struct Export {
    /// `None` follows the tuning's engine.
    pub chosen: Option<Target>,
    /// Kept while passing a target that lacks it.
    pub wanted_kind: Kind,
    made_for: Option<(Tuning, Target, Option<Kind>)>,
    /// The tuning's engine first.
    pub targets: Vec<Target>,
    pub target: Target,
    pub made: Result<export::Export, String>,
    /// The same file before the last change of tuning, so that what moved can be marked.
    pub earlier: Option<String>,
    pub scrolled: usize,
}

impl Export {
    pub fn new() -> Self {
        Self {
            chosen: None,
            wanted_kind: Kind::Constants,
            made_for: None,
            targets: Target::all().collect(),
            target: Target::Toml,
            made: Err(String::new()),
            earlier: None,
            scrolled: 0,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        let kinds = self.target.kinds();
        kinds.iter().find(|&&kind| kind == self.wanted_kind).or(kinds.first()).copied()
    }

    pub fn follow(&mut self, tuning: &Tuning, setup: &Setup) {
        self.targets = Target::all().collect();
        self.targets.sort_by_key(|target| Some(target.name()) != tuning.game.engine);
        self.target = self.chosen.unwrap_or(self.targets[0]);
        let (target, kind) = (self.target, self.kind());
        let before = self.made_for.replace((*tuning, target, kind));
        if before == self.made_for {
            return;
        }
        let (name, file) = (&setup.name(), &setup.file);
        let made = export::export(&Request {
            tuning,
            name,
            file,
            target,
            kind,
            template: None,
            jump_action: None,
        });
        let old = std::mem::replace(&mut self.made, made.map_err(|error| error.to_string()));
        let is_same_file = before.is_some_and(|before| (before.1, before.2) == (target, kind));
        self.earlier = old.ok().filter(|_| is_same_file).map(|old| old.text);
        self.scrolled = if is_same_file { self.scrolled } else { 0 };
    }
}
