//! The mouse, for the menus that a game starts with.

use super::body::Pair;
use crate::game::script::name::name;
use crate::game::script::number::Number;
use crate::game::script::run::{Machine, Value};

/// LÖVE's, until a game says otherwise.
const USUAL_WINDOW: [f64; 2] = [800.0, 600.0];

impl Machine<'_> {
    /// Moves the mouse to so many shares of the window's width and height.
    pub fn point_at(&mut self, shares: [f64; 2]) {
        let size = window(self);
        let [x, y] = [0, 1].map(|axis| (size[axis].value * shares[axis]).round());
        self.put(self.assumed, name!("<pointer>"), Value::vector(x, y));
    }
}

pub fn window(machine: &Machine) -> Pair {
    let size = machine.field(machine.assumed, name!("<window>")).pair();
    size.unwrap_or(USUAL_WINDOW.map(Number::from))
}

pub fn set_window(machine: &mut Machine, size: Pair) {
    if size.iter().all(|side| side.value > 1.0) {
        machine.put(machine.assumed, name!("<window>"), size);
    }
}

/// Its x and y. Until it is moved they are unknown, and a click lands on whatever asks.
pub fn place(machine: &Machine) -> [Value; 2] {
    match machine.field(machine.assumed, name!("<pointer>")).pair() {
        Some(place) => place.map(Value::from),
        None => [name!("mouse.x"), name!("mouse.y")].map(Value::Unknown),
    }
}
