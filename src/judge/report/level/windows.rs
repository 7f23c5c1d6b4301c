//! How hard a level's jumps are, what a retune does to that, and the jump that a lost goal broke on.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::LevelReport;
use crate::base::text::number;
use crate::base::units::{Seconds, Tiles};
use crate::game::level::Level;
use crate::game::retune::Dial;
use crate::judge::range::{Kept, Rescue};
use crate::judge::reach::{
    Fit, Hop, LONGEST_WINDOW, Ledge, LedgeCheck, Moves, Progress, ROUNDING, Reach, Route, Survey,
    Verdict, nearest_miss,
};
use crate::jump::finding::{Finding, Fix, Severity, level_codes as codes};
use crate::jump::sim::{Cell, Params};
use crate::jump::tuning::Tuning;

/// A practised player's presses spread over about this long, so a jump with less is often missed.
pub const HARD: Seconds = Seconds(0.1);
/// And one with more than this seldom is.
pub const EASY: Seconds = Seconds(0.2);
/// Of each kind of finding. The JSON has all.
const MOST_NAMED: usize = 5;

/// A jump that both tunings' routes take, with another window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Retimed {
    pub from: Cell,
    pub to: Cell,
    pub was_ms: u32,
    pub window_ms: u32,
}

/// `217 ms`
pub fn window_text(window: Seconds) -> String {
    if window >= LONGEST_WINDOW {
        "1 s or more".to_owned()
    } else {
        format!("{} ms", window.millis())
    }
}

fn routes(survey: &Survey) -> impl Iterator<Item = &Route> {
    survey.goals.iter().filter_map(Verdict::route)
}

fn hardest<'a>(routes: impl Iterator<Item = &'a Route>) -> Option<(&'a Hop, Seconds)> {
    routes.filter_map(Route::hardest).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
}

/// Those that got harder first, by the share of their window that they lost.
pub fn retimed(old: &Survey, new: &Survey) -> Vec<Retimed> {
    let mut before: FxHashMap<(Cell, Cell), Seconds> = routes(old)
        .flat_map(Route::timed_jumps)
        .map(|(hop, window)| ((hop.from, hop.to), window))
        .collect();
    let mut all = Vec::new();
    for (&Hop { from, to, .. }, window) in routes(new).flat_map(Route::timed_jumps) {
        let was = before.remove(&(from, to)).filter(|was| was.millis() != window.millis());
        all.extend(was.map(|was| Retimed {
            from,
            to,
            was_ms: was.millis(),
            window_ms: window.millis(),
        }));
    }
    let kept = |jump: &Retimed| f64::from(jump.window_ms) / f64::from(jump.was_ms);
    all.sort_by(|a, b| kept(a).total_cmp(&kept(b)));
    all
}

impl LevelReport {
    /// The jump with the least window on any route.
    pub fn hardest(&self) -> Option<(&Hop, Seconds)> {
        hardest(routes(&self.survey))
    }

    /// Takes what has become of the jumps since `old`, once its `change` is known.
    pub(super) fn compare_windows(&mut self, level: &Level, name: &str, old: &Survey) {
        self.retimed = retimed(old, &self.survey);
        let both = old.goals.iter().zip(&self.survey.goals).enumerate();
        let both: Vec<_> =
            both.filter_map(|(goal, (was, is))| Some((goal, was.route()?, is.route()?))).collect();
        // Walking takes no timing.
        let was =
            hardest(both.iter().map(|route| route.1)).map_or(LONGEST_WINDOW, |(_, window)| window);
        let is = hardest(both.iter().map(|route| route.2));
        self.hardest_was = (!both.is_empty()).then_some(was);
        let spike = is.filter(|(_, is)| {
            is.millis() < HARD.millis() && 3 * is.millis() <= 2 * was.millis() + 1
        });
        let mut findings = Vec::new();
        if let Some((hop, window)) = spike {
            let has_it = |route: &Route| route.hardest().is_some_and(|(_, own)| own == window);
            self.tighter.extend(both.iter().filter(|route| has_it(route.2)).map(|route| route.0));
            self.tighter.sort_unstable();
            self.tighter.dedup();
            let message = format!(
                "the hardest jump, from {} to {}, leaves {} for the press; with {name} the hardest left {}",
                hop.from,
                hop.to,
                window_text(window),
                window_text(was),
            );
            findings.push(
                Finding::new(&codes::JUMP_HARDER, Severity::Warning, message).at(Some(hop.from)),
            );
        }
        let is_named = |jump: &&Retimed| {
            spike.is_some_and(|(hop, _)| (hop.from, hop.to) == (jump.from, jump.to))
        };
        let harder =
            self.retimed.iter().filter(|jump| jump.window_ms < jump.was_ms && !is_named(jump));
        let easier = self.retimed.iter().rev().filter(|jump| jump.window_ms > jump.was_ms);
        findings
            .extend(harder.take(MOST_NAMED).chain(easier.take(MOST_NAMED)).map(Retimed::finding));

        let mut broken: Vec<(usize, &Hop)> = Vec::new();
        for &goal in self.change.iter().flat_map(|(_, change)| &change.goals_lost) {
            let hop = old.goals[goal].route().and_then(|route| route.broken_in(&self.survey));
            let is_new = |hop: &&Hop| {
                broken.iter().all(|(_, other)| (other.from, other.to) != (hop.from, hop.to))
            };
            broken.extend(hop.filter(is_new).map(|hop| (goal, hop)));
        }
        broken.truncate(MOST_NAMED);
        self.broken =
            broken.iter().map(|&(goal, hop)| Broken::of(level, &self.params, goal, hop)).collect();
        findings.extend(self.broken.iter().map(|broken| broken.finding(level)));
        self.findings.splice(0..0, findings);
    }

    /// Looks for the change that reaches the first lost goal again. `old` is what it was compared with.
    pub fn offer_fix(&mut self, level: &Level, dial: &Dial, old: (&Survey, &Tuning), budget: u64) {
        let Some(Broken { goal, .. }) = self.broken.first() else { return };
        let kept = Kept::new(&level.name, Arc::new(level.clone()), old.0, false);
        let progress = &Progress::default();
        if let Some(fix) =
            (Rescue { dial, old: (&kept, old.1), goal: *goal, budget, progress }).fix()
        {
            self.offer(fix);
        }
    }

    pub fn offer(&mut self, fix: Fix) {
        // Any other fix knows only the ledge in open air, and not what else the knob moves.
        for finding in
            self.findings.iter_mut().filter(|finding| finding.code == &codes::GOAL_NOT_FOUND)
        {
            (finding.knob, finding.fix) = (None, None);
        }
        if let Some(finding) =
            self.findings.iter_mut().find(|finding| finding.code == &codes::JUMP_BROKE)
        {
            (finding.knob, finding.fix) = (fix.edits.first().map(|edit| edit.knob), Some(fix));
        }
    }

    pub fn offered(&self) -> Option<&Fix> {
        self.findings.iter().find(|finding| finding.code == &codes::JUMP_BROKE)?.fix.as_ref()
    }
}

impl Retimed {
    fn finding(&self) -> Finding {
        let Self { from, to, was_ms, window_ms } = *self;
        let (code, word) = if window_ms < was_ms {
            (&codes::JUMP_HARDER, "less")
        } else {
            (&codes::JUMP_EASIER, "more")
        };
        let window = window_text(Seconds(f64::from(window_ms) / 1000.0));
        let by = window_ms.abs_diff(was_ms);
        let message =
            format!("the jump from {from} to {to} leaves {window} for the press, {by} ms {word}");
        Finding::new(code, Severity::Note, message).at(Some(from))
    }
}

/// The jump of a lost goal's old route that no longer lands.
#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub goal: usize,
    pub hop: Hop,
    /// `is 0.3 tiles (4.8 px) too far`
    pub miss: String,
}

impl Broken {
    fn of(level: &Level, params: &Params, goal: usize, hop: &Hop) -> Self {
        let reach = Reach::at_least_down_to(params, Tiles(level.world.height().into()));
        let ledge = Ledge::unnamed(hop.rise, hop.gap, Moves::Dash, true);
        let in_open_air = LedgeCheck::of(&ledge, &reach, params.tile);
        let miss = if hop.is_plain && in_open_air.fit == Fit::OutOfReach {
            let is_exact = in_open_air.margin.gap.is_some_and(|gap| gap.abs() <= ROUNDING);
            format!("{} {}", if is_exact { "has" } else { "is" }, in_open_air.margin_text(params))
        } else {
            match nearest_miss(level, params, hop) {
                Some(miss) => format!("misses by {} tiles", number(miss.0.max(0.01), 2)),
                None => "was not made again".to_owned(),
            }
        };
        Self { goal, hop: hop.clone(), miss }
    }

    /// `the jump from 3,4 to 9,4 is 0.3 tiles (4.8 px) too far`
    pub fn text(&self) -> String {
        let what = if self.hop.window.is_some() { "jump" } else { "way" };
        format!("the {what} from {} to {} {}", self.hop.from, self.hop.to, self.miss)
    }

    fn finding(&self, level: &Level) -> Finding {
        let message =
            format!("{}, which loses the goal at {}", self.text(), level.goals[self.goal].cell());
        Finding::new(&codes::JUMP_BROKE, Severity::Error, message).at(Some(self.hop.from))
    }
}
