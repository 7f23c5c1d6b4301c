//! What the stand-ins for LÖVE and Phaser both do to a body, besides stepping it.

use super::body::Pair;
use crate::game::script::name::name;
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Id, Machine, Value};

/// In pixels. A body that is put further away than this has respawned, and is not on its way.
const LONGEST_STEP: f64 = 48.0;

/// One of a call's numbers. One that is unknown stays so, in whatever is worked out from it.
pub fn number(machine: &Machine, args: &[Value], at: usize) -> Number {
    machine.to_number(args.at(at), 0.0).typed(false)
}

/// Two of a call's numbers.
pub fn pair(machine: &Machine, args: &[Value], at: usize) -> Pair {
    [number(machine, args, at), number(machine, args, at + 1)]
}

/// Puts a body somewhere. After a long way it has a new floor there.
pub fn put_at(machine: &mut Machine, id: Id, place: Pair) {
    let old = machine.pair_in(id, name!("position"));
    let has_floor = machine.stored(id, name!("<rest>")).is_some();
    if has_floor && (place[1].value - old[1].value).abs() > LONGEST_STEP {
        machine.put(id, name!("<rest>"), place[1].value);
    }
    machine.put(id, name!("position"), place);
}

/// Counts a tick of every body against the budget, as the script that it would take.
pub fn count_steps(machine: &mut Machine) {
    const STEPS_FOR_A_BODY: usize = 20;
    let count = machine.stage.bodies.len() * STEPS_FOR_A_BODY + machine.stage.parts.len();
    machine.guarded(|machine| Ok(machine.spend(count).into()));
}
