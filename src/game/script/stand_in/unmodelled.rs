//! What could move a body, and is not modelled.
//!
//! A stand-in goes on as though it did nothing, and notes that as it notes a branch on something
//! unknown. The other way of that branch disturbs the body from then on, so playing both ways
//! shows which measures it reaches.

use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Assumption, Id, Machine};

/// Far beyond any measure's tolerance, and mild enough that the body still runs and jumps.
const DISTURBANCE: f64 = 1.25;

/// The ways that something could move a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    Across,
    Upright,
    Both,
}

/// Notes a call, a property or a component at the running statement.
pub fn unmodelled(machine: &mut Machine, body: Id, what: Name, axes: Axes) {
    if !machine.guess(name!("<unmodelled>").dot(what), false) {
        return;
    }
    if axes != Axes::Upright {
        machine.put(body, name!("<disturbed across>"), true);
    }
    if axes != Axes::Across {
        machine.put(body, name!("<disturbed upright>"), true);
    }
}

/// What an assumption takes to do nothing, if it is of that kind.
pub fn unmodelled_in(assumption: Assumption) -> Option<&'static str> {
    (assumption.about.owner() == "<unmodelled>").then(|| assumption.about.last())
}

/// A body's move, as whatever is not modelled leaves it.
pub fn disturbed(machine: &Machine, body: Id, [mut x, mut y]: [Number; 2]) -> [Number; 2] {
    if machine.field(body, name!("<disturbed across>")).is_true() {
        x = x * DISTURBANCE;
    }
    let is_rising = y.value * machine.number_in(body, name!("<up>"), -1.0).value > 0.0;
    if is_rising && machine.field(body, name!("<disturbed upright>")).is_true() {
        y = y * DISTURBANCE;
    }
    [x, y]
}
