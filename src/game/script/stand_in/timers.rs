//! Timers that a script can cancel.

use crate::game::script::name::{Name, name};
use crate::game::script::run::{Machine, Value};

/// Calls a function after so many seconds, and then as often if it repeats. Gives the timer.
pub fn start(machine: &mut Machine, seconds: f64, repeats: bool, function: Value) -> Value {
    let timer = machine.thing("Timer", &[("<function>", function)]).into();
    let ring = machine.method(timer, name!("<ring>"));
    machine.after(seconds, repeats.then_some(seconds), ring);
    timer
}

pub fn cancel(machine: &mut Machine, timer: Value) {
    if let (Some(id), "Timer") = (timer.id(), machine.kind(timer)) {
        machine.put(id, name!("<function>"), Value::Nil);
    }
}

pub fn call(machine: &mut Machine, on: Value, method: Name, args: &[Value]) -> Option<Value> {
    match (machine.kind(on), method.plain()) {
        ("Timer", "<ring>") => _ = machine.call(machine.field(on.id()?, name!("<function>")), args),
        ("Timer", "remove" | "destroy") => cancel(machine, on),
        _ => return None,
    }
    Some(Value::Nil)
}
