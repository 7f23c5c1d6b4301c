//! Whether a route has a margin: its buttons still work for a body that is a hair bigger or smaller,
//! jumps a hair higher or lower, and meets corners in the other order. Engines differ by that much.

use super::course::Course;
use crate::base::units::{Pixels, Tiles};
use crate::jump::sim::{Ground, Input, Params, Side, State, replay, step};

/// Godot keeps a body 0.08 px from what it touches, which is under this for tiles of 8 px or more.
const MARGIN: Tiles = Tiles(1.0 / 64.0);
/// Two bodies this many margins apart, across and up, are in the same place.
const SAME_PLACE: (f64, f64) = (3.0, 12.0);
/// The last buttons may be held this many ticks longer to touch the goal.
const LATE_TICKS: usize = 3;

/// The margins added to each side of the body and to the jump's height, and the order of its moves.
type Variant = (f64, f64, bool);
const VARIANTS: [Variant; 3] = [(1.0, 1.0, true), (-1.0, -1.0, false), (1.0, -1.0, true)];

/// How some inputs must end.
#[derive(Clone, Copy)]
pub enum Ending<'a> {
    Like(&'a State),
    AtGoal(usize),
}

pub fn holds(course: &Course, from: &State, inputs: &[Input], ending: Ending) -> bool {
    VARIANTS.into_iter().all(|variant| holds_for(course, variant, from, inputs, ending))
}

/// For a route with no margin: the body, on the last tick before another one parts from it.
pub fn first_slip(course: &Course, from: &State, inputs: &[Input], goal: usize) -> Option<State> {
    let fails =
        |&variant: &Variant| !holds_for(course, variant, from, inputs, Ending::AtGoal(goal));
    let (params, other) = varied(course, from, VARIANTS.into_iter().find(fails)?);
    let ours = replay(course.params, course.world, *from, inputs.iter().copied());
    let both = ours.zip(replay(&params, course.world, other, inputs.iter().copied()));
    let alike = both.filter(|(ours, other)| is_like(course.params, &other.state, &ours.state));
    Some(alike.last().map_or(*from, |(ours, _)| ours.state))
}

fn holds_for(
    course: &Course,
    variant: Variant,
    from: &State,
    inputs: &[Input],
    ending: Ending,
) -> bool {
    let (params, mut state) = varied(course, from, variant);
    let late = if matches!(ending, Ending::AtGoal(_)) { inputs.last() } else { None };
    for &input in inputs.iter().chain(late.into_iter().cycle().take(LATE_TICKS)) {
        let events;
        (state, events) = step(&params, course.world, state, input);
        let goal = events.goal.and_then(|cell| course.goal_at.get(&cell));
        match ending {
            _ if events.died.is_some() => return false,
            Ending::AtGoal(wanted) if goal == Some(&wanted) => return true,
            _ => {}
        }
    }
    matches!(ending, Ending::Like(end) if is_like(course.params, &state, end))
}

fn varied(course: &Course, from: &State, (size, height, order): Variant) -> (Params, State) {
    let (mut params, margin) = (*course.params, MARGIN * course.params.tile);
    params.body.width = (params.body.width + margin * (2.0 * size)).max(margin);
    params.body.height = (params.body.height + margin * size).max(margin);
    params.body.vertical_first = order;
    // Height goes as the square of the speed.
    let faster = 1.0 + height * MARGIN.0 / (-2.0 * course.arcs.heights[0]).max(1.0);
    params.jump.speed = params.jump.speed * faster;
    params.air.speed = params.air.speed * faster;
    params.wall.jump_speed = params.wall.jump_speed.map(|speed| speed * faster);
    // A body that is up against a wall stays against it.
    let touches = |&side: &Side| {
        course
            .world
            .wall_within(from.rect(course.params), side, MARGIN.0)
            .is_some_and(|wall| wall.ramp.is_none())
    };
    let against = [Side::Left, Side::Right].into_iter().find(touches);
    let shift = against.map_or(Pixels::ZERO, |side| margin * (-size * side.sign()));
    let mut state = State { x: from.x + shift, ..*from };
    if from.ground == Ground::Slope {
        state.settle(&params, course.world);
    }
    (params, state)
}

fn is_like(params: &Params, state: &State, end: &State) -> bool {
    let is_near =
        |a: Pixels, b: Pixels, margins: f64| (a - b).abs() <= MARGIN * params.tile * margins;
    let holds =
        |state: &State| (state.ground.is_firm(), state.wall, state.mode, state.air_jumps_left);
    holds(state) == holds(end)
        && is_near(state.x, end.x, SAME_PLACE.0)
        && is_near(state.y, end.y, SAME_PLACE.1)
        && is_near(state.vx * params.dt, end.vx * params.dt, 0.1)
        && is_near(state.vy * params.dt, end.vy * params.dt, 1.0)
}
