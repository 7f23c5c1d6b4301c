//! Flies from one stop to the next, and counts the ticks on which each press may come.

use std::ops::Range;

use super::hop::Ends;
use super::runup::RunUp;
use super::terrain::{Stop, Terrain};
use super::way::{Until, Way};
use crate::base::units::Ticks;
use crate::judge::reach::table::LONGEST_WINDOW;
use crate::jump::sim::{Events, Input, Rect, State, step};

/// With several presses, each is moved to the middle of its window this many times over, since each
/// window depends on the others.
const ROUNDS: usize = 2;

pub struct Crossing<'a> {
    pub terrain: &'a Terrain<'a>,
    pub ends: Ends,
}

/// How a tick of a flight ended.
pub enum Going {
    Arrived,
    Lost,
    OnItsOwnGround,
    On,
}

/// A way that lands, with each press in the middle of its window.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub way: Way,
    pub takeoff: State,
    pub sprint: bool,
    /// In ticks: the least of its presses' windows.
    pub window: u32,
}

impl Crossing<'_> {
    pub fn tick(&self, state: &mut State, input: Input) -> Going {
        let (terrain, Ends { from, to, goal, .. }) = (self.terrain, self.ends);
        let course = terrain.course;
        let (next, events) = step(course.params, course.world, *state, input);
        let slips = course.slips(state, &next, &events);
        *state = next;
        if slips || self.is_harmed(state, &events) {
            return Going::Lost;
        }
        if terrain.is_at(to, state, &events)
            || goal.is_some() && terrain.goal_touched(&events) == goal
        {
            return Going::Arrived;
        }
        match terrain.stop_at(state, &events) {
            None => Going::On,
            Some(_) if !terrain.is_at(from, state, &events) => Going::Lost,
            Some(_) if from.is_ground() => Going::OnItsOwnGround,
            Some(_) => Going::On,
        }
    }

    pub fn is_harmed(&self, state: &State, events: &Events) -> bool {
        events.died.is_some()
            || self.ends.minds_enemies && self.terrain.course.meets_an_enemy(state)
    }

    /// Where the feet are to be, at that tick.
    pub fn target_at(&self, tick: Ticks) -> Rect {
        let course = self.terrain.course;
        let Stop::Platform(index) = self.ends.to else { return self.ends.target };
        let Some(platform) = course.world.platforms.get(usize::from(index)) else {
            return self.ends.target;
        };
        let (left, top) = platform.place(course.world, course.params.tick, tick);
        Rect { left: left.0, right: (left + platform.width).0, bottom: top.0, top: top.0 }
    }

    /// In ticks.
    pub fn longest_window(&self) -> u32 {
        self.terrain.course.ticks(LONGEST_WINDOW)
    }

    /// The way with the widest window, if that is more than `to_beat` ticks.
    pub fn widest(&self, ways: &[Way], run_up: &RunUp, mut to_beat: u32) -> Option<Timed> {
        let mut best = None;
        for way in ways {
            if to_beat >= self.longest_window() || self.terrain.course.progress.is_cancelled() {
                break;
            }
            if let Some(timed) = self.timed(way, run_up, to_beat) {
                (to_beat, best) = (timed.window, Some(timed));
            }
        }
        best
    }

    fn timed(&self, way: &Way, run_up: &RunUp, to_beat: u32) -> Option<Timed> {
        let (longest, sprint) = (self.longest_window(), run_up.sprint);
        let is_single = way.legs.len() == 1;
        let (mut way, mut best): (Way, Option<Timed>) = (way.clone(), None);
        for round in 1..=if is_single { 1 } else { ROUNDS } {
            let lands = |at: usize| way.fly(self, run_up.states[at], sprint, |_| {}).is_some();
            let can_wait = run_up.can_wait && lands(0);
            let run = match (can_wait, is_single || round == ROUNDS) {
                (true, _) if is_single => Some(0..1),
                (_, true) if !can_wait && way.is_pressed => {
                    longest_run(run_up.states.len(), to_beat as usize, longest as usize, lands)
                }
                _ => longest_run(run_up.states.len(), 0, longest as usize, lands),
            };
            let Some(run) = run else { break };
            let is_untimed = !way.is_pressed || can_wait && run.start == 0;
            let mut window = if is_untimed { longest } else { longest.min(run.len() as u32) };
            let takeoff = run_up.states[run.start + run.len() / 2];
            // One can hang on a ladder or tread water for as long as one likes.
            let rests = matches!(self.ends.from, Stop::Ladder(_) | Stop::Water);
            for leg in usize::from(rests)..way.legs.len() - 1 {
                window = window.min(self.centre(&mut way, leg, takeoff, sprint));
            }
            if window > best.as_ref().map_or(to_beat, |best| best.window) {
                best = Some(Timed { way: way.clone(), takeoff, sprint, window });
            }
        }
        best
    }

    /// Moves the press that ends a leg to the middle of its window, and gives that window.
    fn centre(&self, way: &mut Way, leg: usize, takeoff: State, sprint: bool) -> u32 {
        let (until, now, least): (fn(u32) -> Until, u32, u32) = match way.legs[leg].until {
            Until::Ticks(ticks) => (Until::Ticks, ticks, 1),
            Until::OnWall(delay) => (Until::OnWall, delay, 0),
            Until::Landing => return self.longest_window(),
        };
        let (longest, mut first, mut last) = (self.longest_window(), now, now);
        let mut lands = |ticks: u32| {
            way.legs[leg].until = until(ticks);
            way.fly(self, takeoff, sprint, |_| {}).is_some()
        };
        while first > least && last - first < longest && lands(first - 1) {
            first -= 1;
        }
        while last - first < longest && lands(last + 1) {
            last += 1;
        }
        way.legs[leg].until = until(first.midpoint(last));
        // A press before the wall is met waits in the buffer.
        let early = if first == 0 { self.terrain.course.params.grace.buffer.0 } else { 0 };
        last - first + 1 + early
    }

    /// The landing of any flight that makes it, trying every `stride`th tick.
    pub fn any_landing(&self, ways: &[Way], run_up: &RunUp, stride: usize) -> Option<State> {
        ways.iter().find_map(|way| {
            let mut takeoffs = run_up.states.iter().rev().step_by(stride);
            takeoffs.find_map(|&takeoff| way.fly(self, takeoff, run_up.sprint, |_| {}))
        })
    }
}

/// The longest run of places under `count` that hold, if it is longer than `to_beat`. It stops at
/// `enough`. A longer run must cover every place that is one more than `to_beat` from the last try.
pub fn longest_run(
    count: usize,
    mut to_beat: usize,
    enough: usize,
    holds: impl Fn(usize) -> bool,
) -> Option<Range<usize>> {
    // From the end, where a run-up's presses are likeliest to land.
    let (mut untried, mut best) = (count, None);
    while let Some(at) = untried.checked_sub(to_beat + 1).filter(|_| to_beat < enough) {
        if !holds(at) {
            untried = at;
            continue;
        }
        let mut run = at..at + 1;
        while run.end < untried && holds(run.end) {
            run.end += 1;
        }
        while run.start > 0 && run.len() < enough && holds(run.start - 1) {
            run.start -= 1;
        }
        untried = run.start.saturating_sub(1);
        if run.len() > to_beat {
            (to_beat, best) = (run.len(), Some(run));
        }
    }
    best
}
