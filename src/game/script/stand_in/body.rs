//! A body that an engine moves. Its floor is at the height where it first moved.

pub use super::unmodelled::{Axes, disturbed, unmodelled};
use crate::game::script::name::name;
use crate::game::script::number::Number;
use crate::game::script::run::{Floor, Id, Machine};

/// A body this close to its floor touches it.
const TOUCHING: f64 = 1e-4;

pub type Pair = [Number; 2];

/// `up` is the sign of y that points up.
pub fn add(machine: &mut Machine, id: Id, position: Pair, up: f64) {
    machine.put(id, name!("position"), position.map(|part| Number::from(part.value)));
    machine.put(id, name!("<up>"), up);
    machine.stage.bodies.push(id);
}

pub fn up(machine: &Machine, id: Id) -> f64 {
    machine.number_in(id, name!("<up>"), -1.0).value
}

/// How far above its floor it is.
pub fn height(machine: &Machine, id: Id) -> f64 {
    let y = machine.pair_in(id, name!("position"))[1].value;
    (y - machine.number_in(id, name!("<rest>"), y).value) * up(machine, id)
}

pub fn stands(machine: &Machine, id: Id) -> bool {
    machine.stage.floor != Floor::Gone && height(machine, id) <= TOUCHING
}

/// A move that nothing stops.
pub fn shift(machine: &mut Machine, id: Id, motion: Pair) {
    let [x, y] = machine.pair_in(id, name!("position"));
    let [across, along] = disturbed(machine, id, motion);
    machine.put(id, name!("position"), [x + across, y + along]);
}

/// Moves it as far as it can go. Says whether the wall and the floor stopped it.
pub fn slide(machine: &mut Machine, id: Id, motion: Pair) -> [bool; 2] {
    let motion = disturbed(machine, id, motion);
    let ([x, y], up) = (machine.pair_in(id, name!("position")), up(machine, id));
    let rest = Number::from(machine.number_in(id, name!("<rest>"), y.value).value);
    let is_falling = motion[1].value * up <= 0.0;
    let lands = machine.stage.has_floor_after_move()
        && is_falling
        && (y.value + motion[1].value - rest.value) * up <= TOUCHING;
    let is_blocked = machine.stage.wall && motion[0].value > 0.0;
    machine.put(id, name!("<rest>"), rest);
    machine.put(
        id,
        name!("position"),
        [if is_blocked { x } else { x + motion[0] }, if lands { rest } else { y + motion[1] }],
    );
    machine.put(id, name!("<on floor>"), lands);
    machine.put(id, name!("<on wall>"), is_blocked);
    if machine.stage.body.is_none_or(|body| body == id) {
        machine.stage.on_floor = lands;
    }
    [is_blocked, lands]
}

/// Moves it at a velocity, and gives what is left of that.
pub fn fly(machine: &mut Machine, id: Id, velocity: Pair, step: Number) -> Pair {
    let stopped = slide(machine, id, velocity.map(|speed| speed * step));
    [0, 1].map(|axis| if stopped[axis] { Number::ZERO } else { velocity[axis] })
}

/// Adds to its velocity or to its force.
pub fn push(machine: &mut Machine, id: Id, by: Pair, is_impulse: bool) {
    let (mass, field) = (
        machine.number_in(id, name!("mass"), 1.0),
        if is_impulse { name!("velocity") } else { name!("<force>") },
    );
    let old = machine.pair_in(id, field);
    machine.put(
        id,
        field,
        [0, 1].map(
            |axis| if by[axis].value == 0.0 { old[axis] } else { old[axis] + by[axis] / mass },
        ),
    );
}

/// Its velocity after a step of gravity and of the forces that were added, which are then spent.
pub fn accelerated(machine: &mut Machine, id: Id, velocity: Pair, step: Number) -> Pair {
    let [across, along] = machine.pair_in(id, name!("<force>"));
    let gravity = machine.stage.gravity
        * machine.number_in(id, name!("gravityscale"), 1.0)
        * -up(machine, id);
    machine.put(id, name!("<force>"), Pair::default());
    [velocity[0] + across * step, velocity[1] + along * step + gravity * step]
}

/// One step of Box2D, as Unity and LÖVE have it.
pub fn step_box2d(machine: &mut Machine, id: Id, step: Number) {
    let damping = machine.number_in(id, name!("drag"), 0.0);
    let velocity = accelerated(machine, id, machine.pair_in(id, name!("velocity")), step);
    let velocity = if damping.value == 0.0 {
        velocity
    } else {
        velocity.map(|speed| speed / (damping * step + 1.0))
    };
    let left = fly(machine, id, velocity, step);
    machine.put(id, name!("velocity"), left);
}
