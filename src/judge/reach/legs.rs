//! The stepped arcs that every flight of the reach table is put together from.
//!
//! A flight is a chain of legs: the fall of coyote time, the jump, each air jump, each dash. A
//! launch sets the speed afresh, so a leg has the same shape wherever it starts. An air jump that
//! adds to the speed does not, so it is flown as part of the first leg, at every timing.

use super::curve::{Curve, Point};
use super::moves::Moves;
use crate::base::units::{Pixels, Speed, Ticks, Tiles};
use crate::jump::sim::{
    Age, AirLaunch, Dash, DashDirections, DashParams, FirstTickGravity, Ground, Input, Mode,
    Params, Side, State, World, step,
};

/// A leg is cut short here, which can only understate the reach. Five minutes at 60 Hz.
const MOST_TICKS: usize = 18_000;
/// The timings that are tried for an air jump that adds to the speed.
const MOST_TIMINGS: usize = 64;

const HELD: Input = Input { run: Some(Side::Right), jump: true, ..Input::NONE };
const LET_GO: Input = Input { jump: false, ..HELD };

/// Where a leg can end, from its top outwards and down.
#[derive(Clone, Debug, Default, PartialEq)]
struct Leg {
    /// As the last leg. A tick moves sideways first, so the feet clear a corner one tick further on.
    landing: Vec<Point>,
    /// Before an air jump, whose press needs a tick with the button up.
    before_a_jump: Vec<Point>,
    before_a_dash: Vec<Point>,
}

pub struct Legs<'a> {
    params: &'a Params,
    /// At rest on a floor that is far above the flat world's.
    rest: State,
    air_jump: Leg,
    /// One for each way to aim.
    dashes: Vec<Leg>,
}

impl<'a> Legs<'a> {
    /// Each is followed down to `depth` below its start.
    pub fn of(params: &'a Params, depth: Tiles) -> Self {
        let y = (depth + Tiles(1.0)) * params.tile;
        let rest = State { y, ..State::start(params, &World::FLAT) };
        let mut legs = Self { params, rest, air_jump: Leg::default(), dashes: Vec::new() };
        let running = legs.running();
        let midair = || {
            let vx = legs.flight(running, |_| HELD).last().map_or(running.vx, |state| state.vx);
            State { ground: Ground::Air, last_ground: Age::NEVER, vx, ..rest }
        };
        let air_jump = (params.air.jumps > 0).then(|| legs.fly(midair(), |_| HELD));
        let dashes = params.dash.map(|rules| legs.dash_legs(&rules, midair()));
        (legs.air_jump, legs.dashes) = (air_jump.unwrap_or_default(), dashes.unwrap_or_default());
        legs
    }

    pub fn stride(&self) -> Tiles {
        self.params.run.speed * self.params.dt / self.params.tile
    }

    fn running(&self) -> State {
        State { vx: self.params.run.speed, ..self.rest }
    }

    fn dash_legs(&self, rules: &DashParams, midair: State) -> Vec<Leg> {
        let (level, diagonal) =
            (Input { dash: true, ..HELD }, Input { dash: true, up: true, ..HELD });
        let aims = match rules.directions {
            _ if rules.in_air == 0 => vec![],
            DashDirections::Level => vec![level],
            DashDirections::Four => vec![level, diagonal],
            DashDirections::Eight => vec![level, diagonal, Input { run: None, ..diagonal }],
        };
        let fly = |aim: Input| {
            let start = State { jump_held: true, ..midair };
            let inputs = |tick| if tick == 0 { aim } else { HELD };
            let ready = rules.ticks.max(rules.cooldown).0.max(2) as usize;
            let waited = self.flight(start, inputs).skip(ready - 1);
            let before_a_dash = outermost(waited.map(|state| self.moved(&start, &state)).collect());
            Leg { before_a_dash, ..self.fly(start, inputs) }
        };
        aims.into_iter().map(fly).collect()
    }

    /// Where the body is on each tick of coyote time.
    pub fn coyote(&self) -> Vec<Point> {
        let (run, ticks) = (self.running(), self.params.grace.coyote.0 as usize);
        self.flight(run, |_| LET_GO).take(ticks).map(|state| self.moved(&run, &state)).collect()
    }

    /// From the edge, the spring, the ladder or the water, with no coyote time.
    pub fn prompt(&self, moves: Moves) -> Curve {
        let (params, run) = (self.params, self.running());
        let thrown = |bounce| {
            let mut state = State { jump_held: true, ..run };
            state.bounce(params, bounce);
            state
        };
        let (state, up) = match moves {
            Moves::Standing => (self.rest, Tiles::ZERO),
            Moves::Spring => (params.bounce.spring.map_or(run, thrown), Tiles::ZERO),
            Moves::Stomp => (params.bounce.stomp.map_or(run, thrown), Tiles::ZERO),
            Moves::Ladder => {
                (State { vx: params.climb_speed.unwrap_or(Speed::ZERO), ..run }, Tiles::ZERO)
            }
            // The body swims until the surface is at its middle.
            Moves::Water => (run, -(params.body.height / params.tile) / 2.0),
            _ => (run, Tiles::ZERO),
        };
        self.chain(moves, state, vec![Point { up, ..Point::default() }], 0)
    }

    /// A jump in coyote time from any of these places, which some scripts give an extra tick of gravity.
    pub fn late(&self, moves: Moves, from: Vec<Point>) -> Curve {
        let mut state = self.running();
        if self.params.air.first_tick_gravity == FirstTickGravity::OffTheFloor {
            state = State { y: state.y, ..step(self.params, &World::FLAT, state, LET_GO).0 };
        }
        self.chain(moves, state, from, 0)
    }

    /// A dash that starts on the floor costs nothing. This one ends over the gap, in coyote time.
    pub fn dash_then_jump(&self) -> Option<Curve> {
        let rules = self.params.dash?;
        let ticks_left = rules.ticks.min(self.params.grace.coyote);
        let mode = Mode::Dashing(Dash {
            ticks_left: ticks_left.0 as u16,
            across: Some(Side::Right),
            up: 0,
        });
        let since = Ticks(rules.ticks.0 - ticks_left.0);
        let dash_cooldown = Ticks(rules.cooldown.0.saturating_sub(since.0));
        let state = State { mode, dash_cooldown, ..self.running() };
        Some(self.chain(Moves::Dash, state, vec![Point::default()], ticks_left.0 as usize))
    }

    /// A jump from `state` after running on for `delay` ticks, and all that `moves` allows after it.
    fn chain(&self, moves: Moves, state: State, from: Vec<Point>, delay: usize) -> Curve {
        let (air, dash) = (&self.params.air, self.params.dash.filter(|_| moves >= Moves::Dash));
        let mut air_jumps = if moves >= Moves::AirJumps { air.jumps } else { 0 };
        let mut first = self.fly(state, |tick| if tick < delay { LET_GO } else { HELD });
        if air.launch != AirLaunch::Set && air_jumps > 0 {
            first = self.with_added_jumps(first, state, delay);
            air_jumps = 0;
        }
        let curve = |dash_leg: Option<&Leg>| {
            let dashes = dash_leg.zip(dash).map(|(leg, rules)| (leg, rules.in_air.into()));
            let mut legs = vec![(&first, 1)];
            legs.extend(
                (air_jumps > 0).then_some((&self.air_jump, air_jumps)).into_iter().chain(dashes),
            );
            let mut ends = vec![(&from[..], 1)];
            for (index, &(leg, times)) in legs.iter().enumerate() {
                let before = |next: usize| match legs.get(next) {
                    None => &leg.landing[..],
                    Some(_) if next + 1 == legs.len() && dashes.is_some() => &leg.before_a_dash,
                    Some(_) => &leg.before_a_jump,
                };
                ends.extend([(before(index), times - 1), (before(index + 1), 1)]);
            }
            Curve::of_chain(ends)
        };
        let aims = self.dashes.iter().filter(|_| dash.is_some()).map(Some);
        aims.map(curve).fold(curve(None), Curve::or)
    }

    /// The outermost of a leg and of the same with an air jump every so many ticks.
    fn with_added_jumps(&self, mut leg: Leg, state: State, delay: usize) -> Leg {
        let (longest, jumps) =
            (self.flight(state, |_| HELD).count(), self.params.air.jumps as usize);
        let quick = 2..MOST_TIMINGS / 4;
        for every in
            quick.clone().chain((quick.end..longest).step_by(longest.div_ceil(MOST_TIMINGS).max(1)))
        {
            let timed = self.fly(state, |tick| match tick.checked_sub(delay) {
                Some(tick) if (tick + 1) % every != 0 || tick >= every * jumps => HELD,
                _ => LET_GO,
            });
            leg.landing.extend(timed.landing);
            leg.before_a_dash.extend(timed.before_a_dash);
        }
        Leg { landing: outermost(leg.landing), before_a_dash: outermost(leg.before_a_dash), ..leg }
    }

    fn fly(&self, start: State, inputs: impl Fn(usize) -> Input) -> Leg {
        let (params, mut leg, mut before) = (self.params, Leg::default(), start);
        for state in self.flight(start, inputs) {
            let at = self.moved(&start, &state);
            leg.landing.push(Point { across: at.across, ..self.moved(&start, &before) });
            if params.air.jumps > 0 && before.jump_held {
                let let_go = step(params, &World::FLAT, before, LET_GO).0;
                if let_go.ground == Ground::Air {
                    leg.before_a_jump.push(self.moved(&start, &let_go));
                }
            }
            if params.dash.is_some()
                && state.ground == Ground::Air
                && state.dash_cooldown <= Ticks(1)
            {
                leg.before_a_dash.push(at);
            }
            before = state;
        }
        let [landing, before_a_jump, before_a_dash] =
            [leg.landing, leg.before_a_jump, leg.before_a_dash].map(outermost);
        Leg { landing, before_a_jump, before_a_dash }
    }

    /// The body after each tick, up to the one that meets the floor.
    fn flight(&self, start: State, inputs: impl Fn(usize) -> Input) -> impl Iterator<Item = State> {
        (0..MOST_TICKS).scan(start, move |state, tick| {
            let is_aloft = state.y > Pixels::ZERO;
            *state = step(self.params, &World::FLAT, *state, inputs(tick)).0;
            is_aloft.then_some(*state)
        })
    }

    fn moved(&self, from: &State, to: &State) -> Point {
        let tile = self.params.tile;
        Point { across: (to.x - from.x) / tile, up: (to.y - from.y) / tile }
    }
}

/// The points that no other is both further out and higher than, from the top.
fn outermost(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.across.0.total_cmp(&b.across.0).then(a.up.0.total_cmp(&b.up.0)));
    points.reverse();
    let mut highest = Tiles(f64::NEG_INFINITY);
    points.retain(|point| {
        let is_higher = point.up > highest;
        highest = highest.max(point.up);
        is_higher
    });
    points.reverse();
    points
}
