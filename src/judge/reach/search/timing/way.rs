//! One way to press the buttons through a flight, which can be started from anywhere.

use super::super::arcs::most_air_moves;
use super::super::course::Course;
use super::crossing::{Crossing, Going};
use crate::base::units::{Seconds, Speed};
use crate::jump::sim::{Input, Rect, Side, State};

/// How long the shorter jumps hold the button.
const HOLDS: [Seconds; 3] = [Seconds(0.2), Seconds(0.1), Seconds(0.0)];
/// From the top of one move to the next air move: for height, and for distance.
const WAITS: [Seconds; 2] = [Seconds(0.0), Seconds(0.3)];
/// A leg that has not ended this long after its last input never will.
const LONGEST_FALL: Seconds = Seconds(10.0);
/// A body that is still on its own ground after this long is not leaving.
const LINGER: Seconds = Seconds(0.5);
/// In tiles: a player aims this far in from the end of a wide floor.
const AIM_INSIDE: f64 = 1.0;

/// When the next press comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Ticks(u32),
    /// This many ticks after a wall is met.
    OnWall(u32),
    Landing,
}

/// From one press to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    /// The last is held on.
    pub inputs: Vec<Input>,
    pub until: Until,
}

/// Who steers the last leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    AsPressed,
    /// Towards the far side, and braking over it.
    Aimed,
    AimedFromTheTop,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub legs: Vec<Leg>,
    pub steering: Steering,
    /// Its first leg starts with a press, and not with a step off an edge or a bounce.
    pub is_pressed: bool,
}

impl Leg {
    fn of(input: Input, until: Until) -> Self {
        Self { inputs: vec![input], until }
    }
}

impl Way {
    pub fn walk_off(side: Side) -> Self {
        let legs = vec![Leg::of(Input { run: Some(side), ..Input::NONE }, Until::Landing)];
        Self { legs, steering: Steering::Aimed, is_pressed: false }
    }

    pub fn full_jump(run: Option<Side>, steering: Steering) -> Self {
        let legs = vec![Leg::of(Input { run, jump: true, ..Input::NONE }, Until::Landing)];
        Self { legs, steering, is_pressed: true }
    }

    /// The single jumps that any player makes.
    pub fn jumps(course: &Course, side: Side, is_upwards: bool) -> Vec<Self> {
        let full = |steering| Self::full_jump(Some(side), steering);
        let mut ways = vec![full(Steering::Aimed), full(Steering::AsPressed)];
        ways.extend(is_upwards.then(|| Self::full_jump(None, Steering::AimedFromTheTop)));
        for hold in HOLDS {
            let mut way = full(Steering::Aimed);
            let inputs = &mut way.legs[0].inputs;
            inputs.resize(course.ticks(hold) as usize, inputs[0]);
            inputs.push(Input { jump: false, ..inputs[0] });
            ways.push(way);
        }
        ways
    }

    /// A full jump and every air jump, with the dashes and without.
    pub fn chains(course: &Course, side: Side) -> Vec<Self> {
        let params = course.params;
        let held = Input { run: Some(side), jump: true, ..Input::NONE };
        let rise = |speed: Speed| speed / params.jump.rise_gravity;
        let mut moves = vec![(held, rise(params.jump.speed))];
        moves.extend((0..params.air.jumps).map(|_| (held, rise(params.air.speed))));
        let jumps = moves.len();
        if let Some(dash) = params.dash {
            let time = params.tick.time_of(dash.ticks.max(dash.cooldown));
            moves.resize(1 + most_air_moves(params) as usize, (Input { dash: true, ..held }, time));
        }
        let chain = |count: usize, wait: Seconds| {
            let leg = |&(press, time): &(Input, Seconds)| Leg {
                inputs: vec![press, held],
                until: Until::Ticks(course.ticks(time + wait)),
            };
            let mut legs: Vec<Leg> = moves[..count].iter().map(leg).collect();
            legs[count - 1].until = Until::Landing;
            Self { legs, steering: Steering::Aimed, is_pressed: true }
        };
        let mut counts = vec![jumps, moves.len()];
        counts.dedup();
        counts.retain(|count| (2..=Self::MOST_CHAINED).contains(count));
        counts.into_iter().flat_map(|count| WAITS.map(|wait| chain(count, wait))).collect()
    }

    /// A game with more air moves than this flies, and its route's own presses will do.
    const MOST_CHAINED: usize = 6;

    pub fn has_a_press(&self) -> bool {
        self.is_pressed || self.legs.len() > 1
    }

    /// The first direction that it steers in.
    pub fn side(&self) -> Option<Side> {
        self.legs.iter().flat_map(|leg| &leg.inputs).find_map(|input| input.run)
    }

    /// The body as it gets to the far side, if it does.
    pub fn fly(
        &self,
        crossing: &Crossing,
        mut state: State,
        sprint: bool,
        mut visit: impl FnMut(&State),
    ) -> Option<State> {
        let course = crossing.terrain.course;
        let (began, linger, mut has_left) = (state.tick.0, course.ticks(LINGER), false);
        for (index, leg) in self.legs.iter().enumerate() {
            let press = leg.inputs[0];
            let is_a_jump = press.jump && !press.dash && (index > 0 || self.is_pressed);
            let mut must_let_go = is_a_jump && state.jump_held;
            let mut end = match leg.until {
                Until::Ticks(ticks) => ticks,
                _ => leg.inputs.len() as u32 + course.ticks(LONGEST_FALL),
            };
            let (mut age, mut is_aiming) = (0, false);
            while age < end {
                let mut input = leg.inputs[(age as usize).min(leg.inputs.len() - 1)];
                is_aiming |= leg.until == Until::Landing && age > 0 && self.aims(&state);
                if is_aiming {
                    input.run = towards(course, &state, crossing.target_at(state.tick));
                }
                if std::mem::take(&mut must_let_go) {
                    input.jump = false;
                } else {
                    age += 1;
                }
                let going = crossing.tick(&mut state, Input { sprint, ..input });
                visit(&state);
                match going {
                    Going::Arrived => return Some(state),
                    Going::Lost => return None,
                    Going::OnItsOwnGround if has_left || state.tick.0 - began > linger => {
                        return None;
                    }
                    Going::OnItsOwnGround => {}
                    Going::On => has_left = true,
                }
                if let (Until::OnWall(delay), Some(_), 2..) = (leg.until, state.wall, age) {
                    end = end.min(age + delay);
                }
            }
        }
        None
    }

    fn aims(&self, state: &State) -> bool {
        match self.steering {
            _ if state.has_footing() => false,
            Steering::AsPressed => false,
            Steering::Aimed => true,
            Steering::AimedFromTheTop => state.vy <= Speed::ZERO,
        }
    }
}

/// The way to steer so as to come to rest over `target`.
fn towards(course: &Course, state: &State, target: Rect) -> Option<Side> {
    let (run, x) = (&course.params.run, course.place(state).0);
    let inside = AIM_INSIDE.min((target.right - target.left) / 4.0);
    let (left, right) = (target.left + inside, target.right - inside);
    let braking = run.turning.unwrap_or(run.acceleration).0 * run.air_control;
    let slide = state.vx.0 * state.vx.0.abs() / (2.0 * braking.max(f64::EPSILON));
    let rest = x + slide / course.params.tile.0;
    let way_in = |x: f64| (x < left).then_some(Side::Right).or((x > right).then_some(Side::Left));
    way_in(rest).or(way_in(x))
}
