//! The most that a flight can do in open air, stepped once for a tuning and used all over the map.
//!
//! A flight is cut into phases of a few ticks: a rise that no launch beats, then the slowest fall.
//! Any state is no better off than the start of some phase. Lengths are in tiles.

use rustc_hash::FxHashMap;

use crate::base::units::{Pixels, Seconds, Speed, Ticks, Tiles};
use crate::jump::sim::{
    Age, AirLaunch, DashDirections, Ground, Input, Mode, Params, Side, State, World, step,
};

/// About how many phases the rise has.
const RISING_PHASES: u32 = 12;
/// A rise or a fall is followed no longer than this.
const LONGEST: Seconds = Seconds(10.0);
/// A fall is followed this far below the height of the highest launch,
const FALL_FOLLOWED: f64 = 4.0;
/// and a body that falls faster than that is still given this far.
const FALL_LEFT: f64 = 6.0;
/// Far enough above the flat world's floor for any fall that is followed.
const ALOFT: Tiles = Tiles(4096.0);

const HELD: Input = Input { jump: true, ..Input::NONE };

/// What is left of a rise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Climb {
    pub height: f64,
    /// The phase whose start is at least as good.
    pub phase: usize,
}

impl Climb {
    fn or_better(self, other: Self) -> Self {
        Self { height: self.height.max(other.height), phase: self.phase.min(other.phase) }
    }
}

/// A dash, as a free move in any direction that the tuning has.
#[derive(Clone, Copy, Debug)]
pub struct DashArc {
    pub across: f64,
    /// Up or down.
    pub upright: f64,
    pub exit: Climb,
}

/// The best that a state can hope for, before it touches anything else.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub phase: usize,
    /// Air jumps and dashes.
    pub air_moves: u32,
    /// The highest that the feet can get.
    pub top: f64,
    /// Where it might as well start from, for its speed beyond a run.
    pub across: (f64, f64),
}

/// Rises that were already stepped, by the state's speed and what holds it up.
pub type Climbs = FxHashMap<(u64, u64, u32, u32, bool), Climb>;

#[derive(Debug)]
pub struct Arcs {
    /// At the start of each phase and the end of the last: the height, from the top of the arc.
    pub heights: Vec<f64>,
    /// The first phase of the fall.
    pub top: usize,
    /// How far a run goes in one phase.
    pub stride: f64,
    pub wall_jump: Climb,
    /// How much further than a run a wall jump goes.
    pub kick: f64,
    pub air_jump: Option<Climb>,
    pub dash: Option<DashArc>,
    /// From the floor, a ladder or water.
    jump: Climb,
    phase_ticks: u32,
    /// At the start of each phase of the fall that a state can be put in.
    fall_speeds: Vec<Speed>,
    /// The longest that a flight is followed.
    airtime: Seconds,
}

impl Arcs {
    pub fn of(params: &Params) -> Self {
        let aloft = aloft(params);
        let floor = State { ground: Ground::Solid, vx: fastest(params), ..aloft };
        let added = if params.air.launch == AirLaunch::Set { 0 } else { params.air.jumps };
        let midair = State { air_jumps_left: 1, vy: params.jump.speed * f64::from(added), ..aloft };
        let coasting = |vy| State { vy, jump_held: true, ..aloft };
        let bounced = |bounce| {
            let mut state = coasting(Speed::ZERO);
            state.bounce(params, bounce);
            State { air_jumps_left: 0, ..state }
        };
        let rise = |state: State| rise(params, state);
        let jump = rise(floor);
        let wall_jump = rise(State { wall: Some(Side::Left), ..aloft });
        let air_jump = (params.air.jumps > 0).then(|| rise(midair));
        let stroke = params.water.and_then(|water| water.stroke).map(coasting).map(rise);
        let aims = params.dash.filter(|dash| dash.directions != DashDirections::Level);
        let dash_exit = rise(coasting(aims.map_or(Speed::ZERO, |d| d.exit_speed * d.exit_up)));
        let bounces = [params.bounce.spring, params.bounce.stomp].into_iter().flatten();
        let mut rises: Vec<Vec<f64>> = bounces.map(bounced).map(rise).collect();
        rises.extend([&jump, &wall_jump, &dash_exit].map(Vec::clone));
        rises.extend(air_jump.iter().chain(&stroke).cloned());

        let mut arcs = Self::over(params, &rises);
        arcs.jump = arcs.climb(&jump).or_better(arcs.climb(&stroke.unwrap_or_default()));
        arcs.wall_jump = arcs.climb(&wall_jump);
        let wall = &params.wall;
        arcs.kick = arcs.beyond_a_run(params, wall.kick, wall.lock.next())
            + distance(params, params.run.fastest(), wall.coyote);
        arcs.air_jump = air_jump.map(|rise| arcs.climb(&rise));
        arcs.dash = params.dash.map(|dash| {
            let length = distance(params, dash.speed, dash.ticks);
            let upright = if aims.is_some() { length } else { 0.0 };
            let across = length + arcs.beyond_a_run(params, dash.exit_speed, Ticks::ZERO);
            DashArc { across, upright, exit: arcs.climb(&dash_exit) }
        });
        arcs
    }

    /// The phases that cover these rises, with no launch set yet.
    fn over(params: &Params, rises: &[Vec<f64>]) -> Self {
        let longest = rises.iter().map(Vec::len).max().unwrap_or(0);
        let phase_ticks = (longest as u32).div_ceil(RISING_PHASES).max(1);
        let top = longest.div_ceil(phase_ticks as usize);
        let gained_in_last = |ticks: usize, rise: &Vec<f64>| {
            let before = rise.len().checked_sub(ticks + 1).map_or(0.0, |tick| rise[tick]);
            rise.last().unwrap_or(&0.0) - before
        };
        let gained = |phases: usize| {
            let each = rises.iter().map(|rise| gained_in_last(phases * phase_ticks as usize, rise));
            each.fold(0.0, f64::max)
        };
        let mut heights: Vec<f64> = (1..=top).rev().map(|phases| -gained(phases)).collect();
        let (start, deep) =
            (State { jump_held: true, ..aloft(params) }, gained(top) + FALL_FOLLOWED);
        let mut fall_speeds = Vec::new();
        for state in held(params, start).step_by(phase_ticks as usize) {
            let depth = ((start.y - state.y) / params.tile).0;
            heights.push(-depth);
            fall_speeds.extend((depth <= deep).then_some(state.vy));
            if depth > deep + FALL_LEFT {
                break;
            }
        }
        let phase = params.dt * f64::from(phase_ticks);
        let none = Climb { height: 0.0, phase: top };
        Self {
            airtime: phase * heights.len() as f64,
            stride: (params.run.fastest() * phase / params.tile).0,
            heights,
            top,
            phase_ticks,
            fall_speeds,
            jump: none,
            wall_jump: none,
            kick: 0.0,
            air_jump: None,
            dash: None,
        }
    }

    fn climb(&self, rise: &[f64]) -> Climb {
        let height = rise.last().copied().unwrap_or(0.0);
        let by_time = self.top.saturating_sub(rise.len().div_ceil(self.phase_ticks as usize));
        let is_as_high = |&phase: &usize| -self.heights[phase] > height - 1e-6;
        Climb { height, phase: (0..=by_time).rfind(is_as_high).unwrap_or(0) }
    }

    /// The most height that one air jump or dash adds.
    pub fn air_move_height(&self) -> f64 {
        let dash = self.dash.map_or(0.0, |dash| dash.upright + dash.exit.height);
        self.air_jump.map_or(0.0, |jump| jump.height).max(dash)
    }

    /// How far the rise and the same fall again go across, with one air move after them.
    pub fn width(&self) -> f64 {
        let leg = self.stride * 2.0 * self.top as f64;
        leg + self.dash.map_or(0.0, |dash| dash.across).max(self.air_jump.map_or(0.0, |_| leg))
    }

    /// How much further a body goes for starting at this speed than it would at a run.
    fn beyond_a_run(&self, params: &Params, speed: Speed, lock: Ticks) -> f64 {
        let Some(excess) = (speed - params.run.speed).if_on() else { return 0.0 };
        let braking = params.run.overspeed_braking.0 * params.run.air_control;
        let time = params.dt * f64::from(lock.0) + Seconds(excess.0 / braking / 2.0);
        (excess * time.min(self.airtime) / params.tile).0
    }

    /// `held_up` is on a floor, by a ladder or in water.
    pub fn outlook(
        &self,
        params: &Params,
        state: &State,
        held_up: bool,
        known: &mut Climbs,
    ) -> Outlook {
        let mut climb = self.own_climb(params, state, known);
        let (mut air_moves, mut push, mut extra) = (air_moves(state), Speed::ZERO, 0.0);
        if held_up || state.last_ground.is_within(params.grace.coyote) {
            (climb, push) = (climb.or_better(self.jump), params.run.takeoff_push);
            let speed =
                params.dash.map_or(Speed::ZERO, |dash| dash.speed).max(params.run.fastest());
            extra = distance(params, speed, params.grace.coyote.next());
        }
        if held_up || (state.wall.is_some() && params.wall.refills) {
            air_moves = most_air_moves(params);
        }
        if state.wall.is_some() || state.last_wall.is_within(params.wall.coyote) {
            climb = climb.or_better(self.wall_jump);
            extra = extra.max(self.kick);
        }
        // A dash that has begun counts as a whole one.
        let is_dashing = matches!(state.mode, Mode::Dashing(_));
        air_moves += u32::from(is_dashing);
        let reach = |sign: f64| {
            let speed = if is_dashing { Speed::ZERO } else { state.vx * sign };
            let drift = (state.drift * sign).max(Speed::ZERO) * self.airtime;
            let pushed =
                if push > Speed::ZERO { speed.max(params.run.fastest()) + push } else { speed };
            let length = self.beyond_a_run(params, pushed, state.steering_lock) + extra;
            (state.x + (drift + params.body.corner_correction) * sign) / params.tile
                + Tiles(length * sign)
        };
        let gain = climb.height + f64::from(air_moves) * self.air_move_height();
        Outlook {
            phase: climb.phase,
            air_moves,
            top: (state.y / params.tile).0 + gain,
            across: (reach(-1.0).0, reach(1.0).0),
        }
    }

    /// From a platform that moves at this speed, and may pass it on.
    pub fn thrown(&self, params: &Params, outlook: Outlook, vx: Speed, vy: Speed) -> Outlook {
        let (drift, (left, right)) = ((vx * self.airtime / params.tile).0, outlook.across);
        let across = (left + drift.min(0.0), right + drift.max(0.0));
        match vy > Speed::ZERO {
            true => Outlook { phase: 0, top: f64::INFINITY, across, ..outlook },
            false => Outlook { across, ..outlook },
        }
    }

    /// With the button held from here on, and nothing else done.
    fn own_climb(&self, params: &Params, state: &State, known: &mut Climbs) -> Climb {
        let rise_left = state.rise.filter(|rise| rise.sustain_left.0 + rise.thrust_left.0 > 0);
        if state.vy <= Speed::ZERO && rise_left.is_none() {
            let faster = self.fall_speeds.partition_point(|&speed| speed >= state.vy);
            return Climb { height: 0.0, phase: self.top + faster.saturating_sub(1) };
        }
        let (speed, sustain, thrust) = rise_left
            .map_or((0, 0, 0), |r| (r.speed.0.to_bits(), r.sustain_left.0, r.thrust_left.0));
        let is_new = state.rise.is_some_and(|rise| rise.age == Ticks::ZERO);
        *known.entry((state.vy.0.to_bits(), speed, sustain, thrust, is_new)).or_insert_with(|| {
            let State { vy, rise: going, .. } = *state;
            self.climb(&rise(params, State { vy, rise: going, jump_held: true, ..aloft(params) }))
        })
    }
}

/// The air jumps and dashes that are left.
pub fn air_moves(state: &State) -> u32 {
    state.air_jumps_left + u32::from(state.dashes_left)
}

/// Those that a body has on the floor, where it can always dash.
pub fn most_air_moves(params: &Params) -> u32 {
    params.air.jumps + params.dash.map_or(0, |dash| dash.in_air.max(1).into())
}

fn distance(params: &Params, speed: Speed, ticks: Ticks) -> f64 {
    (speed * (params.dt * f64::from(ticks.0)) / params.tile).0
}

/// A jump that grows with the run is highest at this speed.
fn fastest(params: &Params) -> Speed {
    params.run.fastest() + params.run.takeoff_push
}

/// At rest in open air, with nothing to jump from.
fn aloft(params: &Params) -> State {
    State {
        y: ALOFT * params.tile,
        ground: Ground::Air,
        last_ground: Age::NEVER,
        air_jumps_left: 0,
        ..State::start(params, &World::FLAT)
    }
}

/// The start, then the body after each tick with the button held.
fn held(params: &Params, start: State) -> impl Iterator<Item = State> {
    let input = Input { run: (start.vx > Speed::ZERO).then_some(Side::Right), ..HELD };
    let next = move |state: &State| Some(step(params, &World::FLAT, *state, input).0);
    std::iter::successors(Some(start), next).take(params.tick.ticks_in(LONGEST).0 as usize + 2)
}

/// The height gained after each tick, until the body starts down.
fn rise(params: &Params, start: State) -> Vec<f64> {
    let mut before = start;
    let is_rising = |state: &State| {
        let goes_on = state.y > before.y || state.vy > Speed::ZERO;
        before = *state;
        goes_on
    };
    let gained = |state: State| ((state.y - start.y).max(Pixels::ZERO) / params.tile).0;
    held(params, start).skip(1).take_while(is_rising).map(gained).collect()
}
