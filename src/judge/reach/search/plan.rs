//! Flights as a player would describe them, and the buttons that each takes. A plan is flown to its
//! end and never merged on the way, so the extremes of the reach are not lost to rounding.

use super::arcs::most_air_moves;
use super::course::Course;
use crate::base::units::{Seconds, Speed};
use crate::jump::sim::{DashDirections, Events, Input, Mode, Side, State};

pub const SIDES: [Side; 2] = [Side::Right, Side::Left];
pub const STEERS: [Option<Side>; 3] = [Some(Side::Right), Some(Side::Left), None];

/// How long the shorter jumps hold the button.
const HOLDS: [Seconds; 2] = [Seconds(0.15), Seconds(0.0)];
/// When a jump round an overhang turns back.
const TURNS: [Seconds; 2] = [Seconds(0.1), Seconds(0.2)];
/// Waits for an air move after the top of a jump: the usual ones, and the longest.
const USUAL_WAITS: [Seconds; 3] = [Seconds(0.0), Seconds(0.2), Seconds(0.45)];
const LONGEST_WAIT: Seconds = Seconds(1.0);
/// Waits are tried this far apart.
const WAIT_STEP: Seconds = Seconds(1.0 / 60.0);
/// A flight runs on for this many ticks after it lands, since an engine may land a tick later.
const RUN_ON: u32 = 2;
const ALWAYS: u32 = u32::MAX;

/// How a flight begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Jump,
    Dash,
    DropThrough,
    /// No press: it falls, or rides out a bounce.
    Coast,
}

/// Where a dash goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Level,
    Diagonal,
    Up,
}

/// One flight, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// It runs on for this long first.
    delay: u32,
    start: Start,
    steer: Option<Side>,
    /// From this tick or from the top, whichever is sooner, it steers another way.
    turn: Option<(u32, Option<Side>)>,
    hold: u32,
    /// Each air jump, then each dash, comes this long after the top of the move before it. The
    /// longest chain ends all its legs falling equally fast, so one wait serves them all.
    wait: Option<u32>,
    aim: Aim,
}

impl Plan {
    fn jump(steer: Option<Side>) -> Self {
        let (start, aim) = (Start::Jump, Aim::Level);
        Self { delay: 0, start, steer, turn: None, hold: ALWAYS, wait: None, aim }
    }

    pub fn coast(steer: Option<Side>) -> Self {
        Self { start: Start::Coast, ..Self::jump(steer) }
    }

    /// A jump if the body can, and otherwise what is left of its flight.
    fn best_from(course: &Course, state: &State, steer: Option<Side>) -> Self {
        let on_something =
            state.has_footing() || state.wall.is_some() || state.mode == Mode::Swimming;
        let presses = course.can_jump(state) && (on_something || state.vy <= Speed::ZERO);
        if presses { Self::jump(steer) } else { Self::coast(steer) }
    }

    /// Straight up or down, and over to one side from the top.
    fn then_over(self, side: Side) -> Self {
        Self { steer: None, turn: Some((ALWAYS, Some(side))), ..self }
    }

    /// The same with every air move after this wait, once for each way to aim a dash.
    fn chained(self, course: &Course, wait: u32) -> impl Iterator<Item = Self> + use<> {
        let aims = if most_air_moves(course.params) > 0 { aims(course) } else { &[] };
        aims.iter().map(move |&aim| Self { wait: Some(wait), aim, ..self })
    }

    fn shorter(self, course: &Course) -> impl Iterator<Item = Self> + use<> {
        let holds = HOLDS.map(|time| course.ticks(time));
        holds
            .into_iter()
            .filter(move |_| self.start == Start::Jump)
            .map(move |hold| Self { hold, ..self })
    }
}

fn aims(course: &Course) -> &'static [Aim] {
    match course.params.dash.map(|dash| dash.directions) {
        None | Some(DashDirections::Level) => &[Aim::Level],
        Some(DashDirections::Four) => &[Aim::Level, Aim::Up],
        Some(DashDirections::Eight) => &[Aim::Level, Aim::Up, Aim::Diagonal],
    }
}

/// The flights that any player makes: onwards at a run, and every way from rest.
pub fn plain(course: &Course, state: &State) -> Vec<Plan> {
    let mut plans = Vec::new();
    let is_running = state.ground.is_firm() && state.vx != Speed::ZERO;
    for side in SIDES.into_iter().filter(|side| !is_running || state.vx * side.sign() > Speed::ZERO)
    {
        let plan = Plan::best_from(course, state, Some(side));
        plans.push(plan);
        // A short jump keeps the speed of a run or a kick for the next one.
        if is_running || state.wall == Some(side.opposite()) {
            plans.extend(plan.shorter(course));
        } else if state.wall.is_none() {
            plans.push(plan.then_over(side));
        }
        plans.extend(plan.chained(course, 0));
    }
    if !is_running && state.wall.is_none() {
        plans.push(Plan::best_from(course, state, None));
    }
    if course.can_drop(state) {
        plans.push(Plan { start: Start::DropThrough, hold: 1, ..Plan::jump(None) });
    }
    plans
}

/// From the last step before an edge: the long jumps that any player makes.
pub fn plain_leaps(course: &Course, side: Side) -> Vec<Plan> {
    let waits = USUAL_WAITS.map(|time| course.params.tick.ticks_in(time).0);
    let mut delays = vec![0, course.params.grace.coyote.0];
    delays.dedup();
    leaps(course, side, &delays, &waits)
}

fn leaps(course: &Course, side: Side, delays: &[u32], waits: &[u32]) -> Vec<Plan> {
    let jumps = delays.iter().map(|&delay| Plan { delay, ..Plan::jump(Some(side)) });
    let chains = jumps
        .clone()
        .flat_map(|plan| waits.iter().flat_map(move |&wait| plan.chained(course, wait)));
    jumps.chain(chains).collect()
}

/// Every plan worth trying. From an edge, that is each tick of coyote time with each wait.
pub fn all(course: &Course, state: &State, edge: Option<Side>) -> Vec<Plan> {
    if let Some(side) = edge {
        let delays: Vec<u32> = (0..=course.params.grace.coyote.0).collect();
        let waits = (0..course.ticks(LONGEST_WAIT)).step_by(course.ticks(WAIT_STEP) as usize);
        return leaps(course, side, &delays, &waits.collect::<Vec<_>>());
    }
    let mut plans = Vec::new();
    for side in SIDES {
        let plan = Plan::best_from(course, state, Some(side));
        let turn_back =
            |time| Plan { turn: Some((course.ticks(time), Some(side.opposite()))), ..plan };
        plans.extend([plan, plan.then_over(side)]);
        plans.extend(plan.shorter(course).chain(TURNS.map(turn_back)));
        // The top falls between ticks, so the highest chain is one of the first few.
        let waits = if state.vx == Speed::ZERO { 0..3 } else { 0..1 };
        plans.extend(waits.flat_map(|wait| plan.chained(course, wait)));
        if course.can_dash(state) {
            plans.extend(aims(course).iter().map(|&aim| Plan { start: Start::Dash, aim, ..plan }));
        }
    }
    let straight = Plan::best_from(course, state, None);
    plans.push(straight);
    plans.extend(straight.chained(course, 0));
    plans
}

/// What follows the tick on which a flight ended with this input.
pub fn run_on(state: &State, last: Input) -> impl Iterator<Item = Input> {
    let ticks = if state.ground.is_firm() { RUN_ON } else { 0 };
    std::iter::repeat_n(Input { run: last.run, ..Input::NONE }, ticks as usize)
}

/// Presses the buttons for a plan.
pub struct Pilot<'a> {
    course: &'a Course<'a>,
    plan: Plan,
    /// Ticks since the plan's start, after any delay.
    age: u32,
    past_top: u32,
    has_topped: bool,
    air_moves: u32,
    ticks_landed: u32,
}

impl<'a> Pilot<'a> {
    pub fn new(course: &'a Course<'a>, plan: Plan) -> Self {
        Self { course, plan, age: 0, past_top: 0, has_topped: false, air_moves: 0, ticks_landed: 0 }
    }

    /// Given how the last tick ended. `None` when the flight is over.
    pub fn next(&mut self, state: &State, events: &Events) -> Option<Input> {
        let Self { course, plan, age, .. } = *self;
        if plan.delay > 0 {
            self.plan.delay -= 1;
            return Some(Input { run: plan.steer, ..Input::NONE });
        }
        if age == 0 && state.jump_held && matches!(plan.start, Start::Jump | Start::DropThrough) {
            return Some(Input { run: state.wall.or(plan.steer), ..Input::NONE });
        }
        let is_dashing = matches!(state.mode, Mode::Dashing(_));
        let has_landed = age > 0 && state.ground.is_firm() && !is_dashing;
        self.ticks_landed += u32::from(has_landed || self.ticks_landed > 0);
        let sinks = state.mode == Mode::Swimming && state.vy < Speed::ZERO;
        let has_ended =
            age > 0 && (events.bounced.is_some() || sinks || state.mode == Mode::Climbing);
        if has_ended || self.ticks_landed > RUN_ON || age >= course.longest_flight {
            return None;
        }
        self.age += 1;
        let last_rise = course.params.jump.rise_gravity * course.params.dt;
        let is_past_top = age > 0 && state.vy <= last_rise && !is_dashing;
        self.past_top = if is_past_top { self.past_top + 1 } else { 0 };
        self.has_topped |= is_past_top;
        let turned = plan.turn.filter(|&(tick, _)| self.has_topped || age >= tick);
        let run = turned.map_or(plan.steer, |(_, steer)| steer);
        let holds = age < plan.hold && (state.jump_held || age == 0 && plan.start != Start::Coast);
        Some(match plan.start {
            _ if self.ticks_landed > 0 => Input { run, ..Input::NONE },
            Start::Dash if age == 0 => self.dash(run),
            _ if self.wants_an_air_move(state) => self.air_move(state, run),
            start => Input {
                run,
                jump: holds,
                down: start == Start::DropThrough && age == 0,
                ..Input::NONE
            },
        })
    }

    fn wants_an_air_move(&self, state: &State) -> bool {
        let course = self.course;
        self.plan.wait.is_some_and(|wait| self.past_top > wait)
            && (state.air_jumps_left > 0 || course.can_dash(state))
            // A wall can give them back for ever, and the sky has nothing in it.
            && self.air_moves < most_air_moves(course.params)
            && course.place(state).1 < f64::from(course.world.height()) + course.arcs.air_move_height()
    }

    fn air_move(&mut self, state: &State, run: Option<Side>) -> Input {
        let input = match state.air_jumps_left {
            0 => Input { jump: state.jump_held, ..self.dash(run) },
            _ => Input { run, jump: !state.jump_held, ..Input::NONE },
        };
        if input.jump || input.dash {
            (self.past_top, self.air_moves) = (0, self.air_moves + 1);
        }
        input
    }

    fn dash(&self, run: Option<Side>) -> Input {
        let aim = self.plan.aim;
        Input {
            run: run.filter(|_| aim != Aim::Up),
            up: aim != Aim::Level,
            dash: true,
            ..Input::NONE
        }
    }
}
