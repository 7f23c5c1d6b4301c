//! The ticks on which a jump's first press may come.

use super::crossing::Crossing;
use super::terrain::Stop;
use crate::base::units::{Seconds, Speed, Ticks};
use crate::judge::reach::table::LONGEST_WINDOW;
use crate::jump::sim::{Events, Input, Side, State, step};

/// A run-up starts this long before the edge, besides the time to get up to speed. No jump that
/// has to be timed leaves sooner.
const LEAD: Seconds = Seconds(2.0);
/// Of a run-up, however slowly the body gets going.
const LONGEST: Seconds = Seconds(8.0);
/// Of a walk along a floor to where a run-up starts.
const LONGEST_WALK: Seconds = Seconds(300.0);

pub struct RunUp {
    /// The body before each of those ticks.
    pub states: Vec<State>,
    pub sprint: bool,
    /// It starts at rest, so a press that works on its first tick can come as late as one likes.
    pub can_wait: bool,
}

impl RunUp {
    /// No choice: the flight goes on from here.
    pub fn none(state: State, sprint: bool) -> Self {
        Self { states: vec![state], sprint, can_wait: true }
    }
}

impl Crossing<'_> {
    /// In tiles.
    pub fn run_up_length(&self, sprint: bool) -> f64 {
        let params = self.terrain.course.params;
        let top = params.run.top(false, sprint);
        let getting_going = (top / params.run.acceleration).min(LONGEST - LEAD);
        (top * (LEAD + getting_going) / params.tile).0
    }

    /// At rest, as near to `x` as it can walk without leaving its ground.
    pub fn walked_to(&self, from: State, x: f64) -> State {
        let course = self.terrain.course;
        let at_rest = |state: State| State { vx: Speed::ZERO, jump_held: false, ..state };
        let side = if course.place(&from).0 < x { Side::Right } else { Side::Left };
        let (mut state, mut last_firm) = (at_rest(from), at_rest(from));
        for _ in 0..course.ticks(LONGEST_WALK) {
            let input = Input { run: Some(side), ..Input::NONE };
            let (next, events) = step(course.params, course.world, state, input);
            let is_there = (course.place(&state).0 - x) * side.sign() >= 0.0;
            if is_there || next.vx == Speed::ZERO || !self.is_on_its_own_ground(&next, &events) {
                break;
            }
            state = next;
            if !course.is_overhanging(&state) {
                last_firm = state;
            }
        }
        at_rest(last_firm)
    }

    /// Towards `side`, until coyote time has run out or `edge` is well behind.
    pub fn running(&self, from: State, side: Side, edge: f64, sprint: bool) -> RunUp {
        let course = self.terrain.course;
        let input = Input { run: Some(side), sprint, ..Input::NONE };
        let mut states =
            self.held(from, std::iter::repeat_n(input, course.ticks(LONGEST) as usize));
        let is_past = |pair: &[State]| {
            (course.place(&pair[1]).0 - edge) * side.sign() > 0.0 || pair[0].x == pair[1].x
        };
        if let Some(past) = states.windows(2).position(is_past) {
            states.truncate(past + 2 * course.ticks(LONGEST_WINDOW) as usize);
        }
        RunUp { states, sprint, can_wait: from.vx == Speed::ZERO && self.cycle().is_none() }
    }

    /// Standing still, through a whole cycle of any platform.
    pub fn standing(&self, from: State, sprint: bool) -> RunUp {
        match self.cycle() {
            None => RunUp::none(from, sprint),
            Some(cycle) => {
                let ticks = cycle.0 + self.terrain.course.ticks(LONGEST_WINDOW);
                let states = self.held(from, std::iter::repeat_n(Input::NONE, ticks as usize));
                RunUp { states, sprint, can_wait: false }
            }
        }
    }

    /// The end of what a route did before its press, and a little more of the same.
    pub fn as_recorded(&self, from: State, lead: &[Input]) -> RunUp {
        let longest = self.terrain.course.ticks(LONGEST_WINDOW) as usize;
        let last = Input { jump: false, dash: false, ..lead.last().copied().unwrap_or_default() };
        let inputs = lead.iter().copied().chain(std::iter::repeat_n(last, longest));
        let mut states = self.played(from, inputs, lead.len());
        states.drain(..lead.len().saturating_sub(longest).min(states.len()));
        RunUp { states, sprint: last.sprint, can_wait: false }
    }

    /// The longer cycle of the platforms at its two ends.
    pub fn cycle(&self) -> Option<Ticks> {
        /// A slower platform is only tried through this much of its cycle.
        const LONGEST_CYCLE: Seconds = Seconds(30.0);
        let course = self.terrain.course;
        let cycle = |stop: Stop| match stop {
            Stop::Platform(index) => course.world.platforms.get(usize::from(index)),
            _ => None,
        };
        let cycles = [self.ends.from, self.ends.to].into_iter().filter_map(cycle);
        let longest = cycles.map(|platform| platform.cycle(course.params.tick)).max()?;
        Some(longest.min(Ticks(course.ticks(LONGEST_CYCLE))))
    }

    fn held(&self, from: State, inputs: impl Iterator<Item = Input>) -> Vec<State> {
        self.played(from, inputs, 0)
    }

    /// Up to a death, other ground or the end of coyote time. The first `trusted` inputs may hop about.
    fn played(
        &self,
        from: State,
        inputs: impl Iterator<Item = Input>,
        trusted: usize,
    ) -> Vec<State> {
        let course = self.terrain.course;
        let mut states = vec![from];
        for (index, input) in inputs.enumerate() {
            let (state, events) = step(course.params, course.world, states[index], input);
            let has_footing = match self.terrain.stop_at(&state, &events) {
                Some(_) => self.is_on_its_own_ground(&state, &events),
                None => state.last_ground.is_within(Ticks(course.params.grace.coyote.0 + 1)),
            };
            if self.is_harmed(&state, &events) || index >= trusted && !has_footing {
                break;
            }
            states.push(state);
        }
        states
    }

    fn is_on_its_own_ground(&self, state: &State, events: &Events) -> bool {
        self.terrain.is_at(self.ends.from, state, events) && !self.is_harmed(state, events)
    }
}
