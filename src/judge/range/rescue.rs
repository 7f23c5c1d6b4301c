//! The smallest change of one knob that reaches a lost goal again.

use super::kept::Kept;
use super::notches::{Direction, Notches, first_differing};
use crate::game::retune::Dial;
use crate::judge::reach::{Progress, routes_hold};
use crate::jump::finding::Fix;
use crate::jump::tuning::{Edit, Knob, Tuning, Value, knobs};

/// Those that carry a body further. Coyote time is there to forgive, so no route should need more.
static LEVERS: [&Knob; 13] = [
    &knobs::HEIGHT,
    &knobs::APEX_TIME,
    &knobs::FALL_MULT,
    &knobs::RUN_SPEED,
    &knobs::AIR_RUN_SPEED,
    &knobs::SPRINT_SPEED,
    &knobs::AIR_CONTROL,
    &knobs::AIR_HEIGHT,
    &knobs::WALL_JUMP,
    &knobs::WALL_KICK,
    &knobs::DASH_SPEED,
    &knobs::SPRING_HEIGHT,
    &knobs::STOMP_HEIGHT,
];
/// The changes that are tried, as shares of a knob's value. Beyond the last it is another jump.
const SHARES: [f64; 6] = [0.03, 0.08, 0.15, 0.3, 0.5, 0.9];
/// A knob that differs by less than this share from the old jump's only followed the one that turned.
const FOLLOWED: f64 = 0.01;

pub struct Rescue<'a> {
    pub dial: &'a Dial,
    /// The level with the old jump, and that jump.
    pub old: (&'a Kept, &'a Tuning),
    pub goal: usize,
    /// For each search, in ticks.
    pub budget: u64,
    pub progress: &'a Progress,
}

impl Rescue<'_> {
    /// By a knob that was not turned, or failing that by turning one part of the way back.
    pub fn fix(&self) -> Option<Fix> {
        let tuning = &self.dial.tuning;
        let is_on =
            |knob: &Knob| knob.off.is_none_or(|(off, _)| knob.get(tuning) != Value::Number(off));
        let levers = LEVERS
            .into_iter()
            .filter(|knob| (knob.applies)(tuning) || knobs::essential(tuning).contains(knob));
        let value = |tuning: &Tuning, knob: &Knob| knob.get(tuning).number().unwrap_or(0.0);
        let was_turned = |knob: &&Knob| {
            let (was, is) = (value(self.old.1, knob), value(tuning, knob));
            (was - is).abs() > FOLLOWED * was.abs()
        };
        let (turned, others): (Vec<_>, Vec<_>) =
            levers.filter(|knob| is_on(knob)).partition(was_turned);
        self.smallest(&others).or_else(|| self.smallest(&turned))
    }

    fn smallest(&self, levers: &[&'static Knob]) -> Option<Fix> {
        let both_ways = |&knob: &&'static Knob| {
            [Direction::Up, Direction::Down].map(|way| Notches::new(self.dial, knob, way))
        };
        let mut all: Vec<Notches> = levers.iter().flat_map(both_ways).flatten().collect();
        for share in SHARES {
            let mut offers: Vec<(f64, Fix)> = Vec::new();
            for notches in &mut all {
                let now = notches.now;
                let far =
                    [now * (1.0 + share), now * (1.0 - share)].map(|value| notches.up_to(value));
                let Some(notch) = self.least_notch(notches, far[0].max(far[1])) else { continue };
                let (knob, value) = (notches.knob, notches.value(notch));
                let more = if value > now { "more" } else { "less" };
                let summary = format!("{more} {}", knob.label());
                let fix = Fix { summary, edits: vec![Edit::number(knob, value)] };
                offers.push(((value / now - 1.0).abs(), fix));
            }
            let least = offers.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            if least.is_some() || self.progress.is_cancelled() {
                return least.map(|(_, fix)| fix);
            }
        }
        None
    }

    /// Flying the old route again finds it, and a search with a game's patched scripts has the last word.
    fn least_notch(&self, notches: &mut Notches, far: u32) -> Option<u32> {
        let knob = notches.knob;
        let mut holds = |notch| notches.dial(notch).filter(|dial| self.holds(dial, knob)).map(drop);
        holds(far).filter(|()| far > 0)?;
        let (flown, ()) = first_differing((0, far), (), holds);
        let mut confirmed = notches.confirming();
        let mut is_reached =
            |notch| confirmed.dial(notch).filter(|dial| self.is_reached(dial)).map(drop);
        if is_reached(flown).is_some() {
            return Some(flown);
        }
        is_reached(far)?;
        Some(first_differing((flown, far), (), is_reached).0)
    }

    fn holds(&self, dial: &Dial, knob: &Knob) -> bool {
        let kept = self.old.0;
        let route = kept.survey().goals[self.goal].route();
        dial.can_give(knob)
            && routes_hold(&kept.level, &dial.kit(&kept.level).tuning.params(), route)
    }

    /// With no gate opened.
    fn is_reached(&self, dial: &Dial) -> bool {
        let kept = self.old.0;
        kept.search(&dial.kit(&kept.level), self.budget, self.progress).is_some_and(|later| {
            later.goals[self.goal].route().is_some() && kept.gate_opened_in(&later).is_none()
        })
    }
}
