//! Cuts a route into the hops that it takes, with the buttons that it pressed for each.

use super::super::surfaces::LEVEL;
use super::super::survey::Route;
use super::hop::Ends;
use super::terrain::{Stop, Terrain};
use super::way::{Leg, Steering, Until, Way};
use crate::game::level::Level;
use crate::jump::sim::{Cell, Events, Input, JumpKind, Mode, Rect, Sample, State};

/// In tiles: how nearly a flight is aimed at the place where the route met a spring or a ladder.
const AROUND_A_SPOT: f64 = 0.25;

/// A hop as a route took it, or as a detour might.
#[derive(Clone, Debug, PartialEq)]
pub struct Taken {
    pub ends: Ends,
    /// The body as it got to the near side.
    pub arrival: State,
    /// From there to the take-off.
    pub lead: Vec<Input>,
    /// In tiles from the left.
    pub takeoff: Option<f64>,
    pub way: Option<Way>,
    /// The player has all its air moves here.
    pub has_every_move: bool,
}

/// A route, tick by tick.
struct Record<'a> {
    terrain: &'a Terrain<'a>,
    inputs: &'a [Input],
    /// Before each tick, and after the last.
    states: Vec<State>,
    events: Vec<Events>,
}

impl Taken {
    pub fn untried(terrain: &Terrain, arrival: State, ends: Ends) -> Self {
        let target = match ends.to {
            Stop::Floor(floor) => terrain.floors[floor].area,
            _ => ends.target,
        };
        let ends = Ends { target, ..ends };
        Self { ends, arrival, lead: Vec::new(), takeoff: None, way: None, has_every_move: true }
    }

    pub fn along(
        terrain: &Terrain,
        level: &Level,
        goal: usize,
        route: &Route,
        gains_moves: bool,
    ) -> Vec<Self> {
        let start = State::start(&route.params, &level.world);
        let samples: Vec<Sample> = route.samples(&level.world).skip(1).collect();
        let record = Record {
            terrain,
            inputs: &route.script.0,
            states: [start].into_iter().chain(samples.iter().map(|sample| sample.state)).collect(),
            events: samples.iter().map(|sample| sample.events).collect(),
        };
        let mut hops: Vec<Self> = Vec::new();
        let mut from = terrain.stop_at(&start, &Events::default()).unwrap_or(Stop::Start);
        let (mut arrived, mut left) = (0, 0);
        for (tick, Sample { state, events, .. }) in (1..).zip(&samples) {
            let is_last = tick == samples.len();
            let stop = terrain.stop_at(state, events);
            if stop.is_some() && terrain.is_at(from, state, events) {
                left = if from.is_ground() { tick } else { left };
                continue;
            }
            let goal_floor =
                level.goals[goal].cells.iter().find_map(|&cell| terrain.floors_in(cell).next());
            let at_goal = is_last.then(|| goal_floor.map_or(Stop::Goal(goal), Stop::Floor));
            let Some(to) = stop.filter(|stop| stop.is_ground() || !is_last).or(at_goal) else {
                continue;
            };
            let ends = Ends {
                from,
                to,
                target: record.target(to, tick),
                goal: is_last.then_some(goal),
                minds_enemies: route.enemy.is_none(),
            };
            hops.push(Self {
                has_every_move: !gains_moves,
                ..record.taken(ends, arrived, left..tick)
            });
            // What comes back to a floor was not needed.
            let is_a_loop = |hop: &Self| matches!(to, Stop::Floor(_)) && hop.ends.from == to;
            let first = if gains_moves { hops.len() - 1 } else { 0 };
            if let Some(at) = hops[first..].iter().position(is_a_loop) {
                hops.truncate(first + at);
            }
            (from, arrived, left) = (to, tick, tick);
        }
        hops
    }

    /// Its own buttons, and the same with a player steering the end.
    pub fn own_ways(&self) -> Vec<Way> {
        let steerings = [Steering::AsPressed, Steering::Aimed, Steering::AimedFromTheTop];
        let steered = |way: &Way| steerings.map(|steering| Way { steering, ..way.clone() });
        self.way.iter().flat_map(steered).collect()
    }

    pub fn has_sprinted(&self) -> bool {
        self.way.as_ref().is_some_and(|way| way.legs[0].inputs[0].sprint)
    }

    /// For its near and its far side: the cell that is nearest to the other, and the side's extent
    /// at that cell's height.
    pub fn sides(&self, terrain: &Terrain) -> ((Cell, Rect), (Cell, Rect)) {
        let (x, y) = terrain.course.place(&self.arrival);
        let near = match self.ends.from {
            Stop::Floor(floor) => terrain.floors[floor].area,
            _ => Rect { left: x, right: x, bottom: y, top: y },
        };
        let far = self.ends.target;
        // Where one is over the other, a jump goes up at the end of the upper one.
        let meeting = f64::midpoint(near.left.max(far.left), near.right.min(far.right));
        let is_stacked = near.left.max(far.left) + LEVEL < near.right.min(far.right);
        let upper = if far.top > near.top { far } else { near };
        let meeting = match (is_stacked, upper.left > near.left.min(far.left)) {
            (false, _) => meeting,
            (true, true) => upper.left,
            (true, false) => upper.right,
        };
        let side = |stop: Stop, area: Rect| match stop {
            Stop::Floor(floor) => {
                let piece = terrain.floors[floor].piece_near(meeting);
                (piece.cell, Rect { left: area.left, right: area.right, ..piece.floor })
            }
            Stop::Goal(_) => {
                let head = area.top + terrain.course.body().1 + LEVEL;
                (terrain.course.world.cell(area.left as i32, head as i32), area)
            }
            _ => {
                let middle = f64::midpoint(area.left, area.right);
                (terrain.course.world.cell(middle as i32, (area.top + LEVEL) as i32), area)
            }
        };
        (side(self.ends.from, near), side(self.ends.to, far))
    }
}

impl Record<'_> {
    /// Where the feet are to be, for a stop that the route got to on this tick.
    fn target(&self, stop: Stop, tick: usize) -> Rect {
        let course = self.terrain.course;
        let (x, y) = course.place(&self.states[tick]);
        match (stop, self.events[tick - 1].goal) {
            (Stop::Floor(floor), _) => self.terrain.floors[floor].area,
            (Stop::Goal(_), Some(cell)) => {
                let bounds = course.world.bounds(cell);
                let feet = bounds.bottom - course.body().1;
                Rect { bottom: feet, top: feet, ..bounds }
            }
            _ => Rect { left: x, right: x, bottom: y, top: y }.grown(AROUND_A_SPOT, 0.0),
        }
    }

    /// `flight` is the ticks since the body was last on its own ground.
    fn taken(&self, ends: Ends, arrived: usize, flight: std::ops::Range<usize>) -> Taken {
        let launches =
            |&tick: &usize| self.events[tick].jumped.is_some() || self.events[tick].dashed;
        // A dash along the ground is part of the flight that it leads to.
        let is_dashing = |&tick: &usize| matches!(self.states[tick + 1].mode, Mode::Dashing(_));
        let dashed_from = (arrived..flight.start).rev().take_while(is_dashing).last();
        let flight = dashed_from.unwrap_or(flight.start)..flight.end;
        let mut starts: Vec<usize> = flight.clone().filter(launches).collect();
        let is_from_the_ground = |&tick: &usize| match self.events[tick].jumped {
            Some(launch) => matches!(launch.kind, JumpKind::Ground | JumpKind::Coyote),
            None => self.states[tick].has_footing(),
        };
        let is_pressed = ends.from.is_ground() && starts.first().is_some_and(is_from_the_ground);
        if !is_pressed {
            starts.insert(0, flight.start);
        }
        let nexts = starts.iter().skip(1).map(|&next| Some(next)).chain([None]);
        let leg = |(&start, next): (&usize, Option<usize>)| Leg {
            inputs: self.inputs[start..next.unwrap_or(flight.end).max(start + 1)].to_vec(),
            until: next.map_or(Until::Landing, |next| self.until(start, next)),
        };
        let legs = starts.iter().zip(nexts).map(leg).collect();
        let stood = (arrived..=starts[0]).rfind(|&tick| self.states[tick].has_footing());
        Taken {
            ends,
            arrival: self.states[arrived],
            lead: self.inputs[arrived..starts[0]].to_vec(),
            takeoff: Some(self.terrain.course.place(&self.states[stood.unwrap_or(arrived)]).0),
            way: Some(Way { legs, steering: Steering::AsPressed, is_pressed }),
            has_every_move: true,
        }
    }

    /// A wall jump is timed from the wall, wherever the flight before it began.
    fn until(&self, start: usize, next: usize) -> Until {
        let is_off_a_wall =
            self.events[next].jumped.is_some_and(|launch| launch.kind == JumpKind::Wall);
        let met = (start + 2..=next).find(|&tick| self.states[tick].wall.is_some());
        match met.filter(|_| is_off_a_wall) {
            Some(met) => Until::OnWall((next - met) as u32),
            None => Until::Ticks((next - start) as u32),
        }
    }
}
