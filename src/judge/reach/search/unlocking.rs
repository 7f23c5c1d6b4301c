//! Searches a level whose player can sprint, or starts without some of its moves.

use super::change::Change;
use super::progress::Progress;
use super::survey::{Footing, Locked, Survey, Verdict};
use super::timing;
use crate::game::level::{Ability, Level, Unlock};
use crate::judge::reach::moves::Moves;
use crate::jump::sim::{Params, Script, State, replay};

/// One level, and the moves that its player may gain.
pub struct Unlocking<'a> {
    pub level: &'a Level,
    /// With every move.
    pub params: &'a Params,
    pub unlocks: &'a [Unlock],
    pub budget: u64,
    pub progress: &'a Progress,
}

impl Unlocking<'_> {
    /// `None` when it is cancelled.
    pub fn survey(&self) -> Option<Survey> {
        let mut survey = self.at_each_gait(None)?;
        let gives_a_move =
            |pickup| self.unlocks.iter().any(|unlock| self.gives(pickup, unlock.ability));
        let gains_moves = (0..self.level.pickups.len()).any(gives_a_move);
        timing::time_routes(self.level, &mut survey, gains_moves, self.progress);
        (!self.progress.is_cancelled()).then_some(survey)
    }

    /// The same search, cut short once it has all that `wanted` reached. It says only what is lost of
    /// that, and which gates are open.
    pub fn again(&self, wanted: &Survey) -> Option<Survey> {
        self.at_each_gait(Some(wanted))
    }

    /// With the sprint button down, and without it if that misses something.
    fn at_each_gait(&self, wanted: Option<&Survey>) -> Option<Survey> {
        let sprinting = self.params.sprinting().filter(|_| Moves::Sprint.is_in(self.params));
        let Some(params) = &sprinting else { return self.both_ways(wanted) };
        let mut fast = Unlocking { params, ..*self }.both_ways(wanted)?;
        fast.hold_sprint(self.params);
        if !fast.complete || fast.unaided().reaches_all(wanted) {
            return Some(fast);
        }
        Some(fast.or(self.both_ways(wanted)?))
    }

    /// A move that a pick-up here gives counts from there on. Any other is tried both ways.
    fn both_ways(&self, wanted: Option<&Survey>) -> Option<Survey> {
        let all: Vec<Ability> = self.unlocks.iter().map(|unlock| unlock.ability).collect();
        let is_here = |ability: &Ability| {
            (0..self.level.pickups.len()).any(|pickup| self.gives(pickup, *ability))
        };
        let (here, mut needs): (Vec<Ability>, Vec<Ability>) =
            all.iter().copied().partition(is_here);
        let unaided = self.collecting(all, wanted)?;
        if needs.is_empty() || !unaided.complete || unaided.reaches_all(wanted) {
            return Some(unaided);
        }
        let aided = unaided.clone().or(self.collecting(here, wanted)?);
        let mut scripts: Vec<&Script> = Vec::new();
        for (with, without) in aided.goals.iter().zip(&unaided.goals) {
            if let (Some(route), None) = (with.route(), without.route()) {
                scripts.push(&route.script);
            }
        }
        let pickups = aided.pickups.iter().zip(&unaided.pickups);
        scripts.extend(pickups.filter(|(_, without)| without.is_none()).flat_map(|(with, _)| with));
        needs.retain(|&ability| scripts.iter().any(|script| self.uses(script, ability)));
        needs.sort_unstable();
        needs.dedup();
        // A gate is often there to open with a later move.
        let gates = unaided.gates.clone();
        Some(Survey { gates, locked: Some(Box::new(Locked { survey: unaided, needs })), ..aided })
    }

    fn gives(&self, pickup: usize, ability: Ability) -> bool {
        let raises = &self.level.pickups[pickup].raises;
        self.unlocks.iter().any(|unlock| unlock.ability == ability && raises.contains(&unlock.flag))
    }

    fn uses(&self, script: &Script, ability: Ability) -> bool {
        let world = &self.level.world;
        let start = State::start(self.params, world);
        let mut samples = replay(self.params, world, start, script.0.iter().copied());
        samples.any(|sample| ability.is_used_in(&sample.events))
    }

    /// From the start without these moves, and then on from each pick-up that gives one.
    fn collecting(&self, mut locked: Vec<Ability>, wanted: Option<&Survey>) -> Option<Survey> {
        let search = |opening: &Script, locked: &[Ability]| {
            let params =
                locked.iter().fold(*self.params, |params, ability| ability.taken_from(params));
            Survey::after(opening, self.level, &params, (self.budget, self.progress), wanted)
        };
        let mut last = search(&Script::default(), &locked)?;
        let mut whole = last.clone();
        loop {
            let is_useful = |pickup| locked.iter().any(|&ability| self.gives(pickup, ability));
            let mut routes = last.pickups.iter().enumerate();
            let next = routes.find(|(pickup, route)| route.is_some() && is_useful(*pickup));
            let Some((pickup, Some(opening))) = next else { return Some(whole) };
            locked.retain(|&ability| !self.gives(pickup, ability));
            last = search(opening, &locked)?;
            whole = whole.or(last.clone());
        }
    }
}

impl Survey {
    /// All that is `wanted`, or else all that there is.
    fn reaches_all(&self, wanted: Option<&Self>) -> bool {
        if let Some(wanted) = wanted.filter(|wanted| wanted.gates.is_empty()) {
            let change = Change::between(wanted, self);
            return change.lost.is_empty() && !change.loses_a_prize();
        }
        let (reached, all) = self.coverage();
        reached == all
            && self.pickups.iter().all(Option::is_some)
            && self.goals.iter().all(|verdict| verdict.route().is_some())
    }

    /// Turns the routes of a body that always sprints into those of the `plain` one.
    fn hold_sprint(&mut self, plain: &Params) {
        let mut scripts: Vec<&mut Script> =
            self.pickups.iter_mut().chain(&mut self.gates).flatten().collect();
        for verdict in &mut self.goals {
            if let Verdict::Reached(route) = verdict {
                (route.params.run, route.params.jump) = (plain.run, plain.jump);
                scripts.push(&mut route.script);
            }
        }
        for input in scripts.into_iter().flat_map(|script| &mut script.0) {
            input.sprint = true;
        }
        if let Some(locked) = &mut self.locked {
            locked.survey.hold_sprint(plain);
        }
    }

    /// With all that a `later` search of the level adds.
    fn or(mut self, mut later: Self) -> Self {
        for (cell, footing) in &mut later.surfaces {
            *footing = self.footing(*cell).map_or(*footing, |earlier| earlier.min(*footing));
        }
        let mut traps = std::mem::take(&mut later.traps);
        traps.append(&mut self.traps);
        traps.retain(|trap| trap.iter().all(|&cell| later.footing(cell) == Some(Footing::Trap)));
        traps.sort_unstable();
        traps.dedup();
        for (verdict, earlier) in later.goals.iter_mut().zip(self.goals) {
            if matches!(earlier, Verdict::Reached(_)) {
                *verdict = earlier;
            }
        }
        let zones = later.pickups.iter_mut().chain(&mut later.gates);
        for (route, earlier) in zones.zip(self.pickups.into_iter().chain(self.gates)) {
            *route = earlier.or(route.take());
        }
        if let Some((earlier, locked)) = self.locked.zip(later.locked.as_mut()) {
            locked.survey = earlier.survey.or(locked.survey.clone());
            locked.needs = earlier.needs.max(std::mem::take(&mut locked.needs));
        }
        Self { traps, complete: self.complete && later.complete, ..later }
    }
}
