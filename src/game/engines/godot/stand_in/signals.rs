//! Godot's signals, and the calls that wait for the end of a step.

use super::tree::is_old;
use crate::game::script::name::{Name, name};
use crate::game::script::run::{Args, Form, Id, Key, Machine, Value};

/// Deferred calls in one step. More than these defer one another without end.
const MOST_DEFERRED: usize = 500;
/// The bits of a connection's flags, with the ends of their names, in Godot 3 and 4 alike.
const DEFERRED: (u32, &str) = (1, "deferred");
const ONE_SHOT: (u32, &str) = (4, "oneshot");

/// A function with its arguments, as a function of nothing.
pub fn closed(machine: &mut Machine, function: Value, args: &[Value]) -> Value {
    let call = machine.thing("<call>", &[("<function>", function)]);
    machine.object_mut(call).items = args.to_vec();
    machine.method(call.into(), name!("<run>"))
}

pub fn defer(machine: &mut Machine, function: Value, args: &[Value]) -> Value {
    if machine.stage.deferred.len() < MOST_DEFERRED {
        machine.stage.deferred.push_back((function, args.to_vec()));
    }
    Value::Nil
}

pub fn run_deferred(machine: &mut Machine) {
    for _ in 0..MOST_DEFERRED {
        let Some((function, args)) = machine.stage.deferred.pop_front() else { return };
        machine.call(function, &args);
    }
}

/// A signal that is sent once, so many seconds from now.
pub fn timer(machine: &mut Machine, seconds: f64) -> Value {
    let signal = machine.signal();
    machine.put(signal, name!("<due>"), machine.stage.time + seconds);
    machine.after(seconds, None, signal.into());
    signal.into()
}

/// The object and the function that a listener comes to.
fn identity(machine: &Machine, listener: Value) -> (Option<Id>, Key) {
    let Value::Function(id, bound) = listener else { return (None, listener.key()) };
    match machine.object(id).form {
        Form::Method(Value::Object(on), method) if method == name!("<receive>") => {
            identity(machine, machine.field(on, name!("<function>")))
        }
        Form::Method(on, method) => (on.id(), Key::Name(method)),
        _ => (bound, listener.key()),
    }
}

fn has_flag(flags: Value, (bit, end): (u32, &str)) -> bool {
    match flags {
        Value::Number(bits) => bits.value as u32 & bit != 0,
        _ => flags.name().is_some_and(|constant| constant.plain().ends_with(end)),
    }
}

/// The value of a constant for a connection's flags, so that scripts can join them.
pub fn flag_named(constant: Name) -> Option<Value> {
    let end = constant.plain().strip_prefix("connect")?;
    let flags = [DEFERRED, ONE_SHOT, (2, "persist"), (8, "referencecounted")];
    flags.iter().find(|flag| flag.1 == end).map(|flag| Value::whole(flag.0 as usize))
}

/// `binds` is a list of further arguments.
pub fn connect(machine: &mut Machine, signal: Id, function: Value, binds: Value, flags: Value) {
    let [is_deferred, is_once] = [DEFERRED, ONE_SHOT].map(|flag| has_flag(flags, flag));
    let mut listener = function;
    if is_deferred || is_once || !machine.items(binds).is_empty() {
        let fields = [
            ("<function>", function),
            ("<signal>", signal.into()),
            ("<binds>", binds),
            ("<deferred>", is_deferred.into()),
            ("<once>", is_once.into()),
        ];
        let connection = machine.thing("<connection>", &fields);
        listener = machine.method(connection.into(), name!("<receive>"));
    }
    machine.subscribe(signal.into(), listener, true);
}

fn connected(machine: &Machine, signal: Id, function: Value) -> Option<usize> {
    let wanted = identity(machine, function);
    machine.object(signal).items.iter().position(|&other| identity(machine, other) == wanted)
}

fn disconnect(machine: &mut Machine, signal: Id, function: Value) {
    if let Some(at) = connected(machine, signal, function) {
        machine.object_mut(signal).items.remove(at);
    }
}

fn receive(machine: &mut Machine, connection: Id, args: &[Value]) -> Option<Value> {
    let function = machine.field(connection, name!("<function>"));
    let args = [args, machine.items(machine.field(connection, name!("<binds>")))].concat();
    if machine.field(connection, name!("<once>")).is_true() {
        disconnect(machine, machine.field(connection, name!("<signal>")).id()?, function);
    }
    Some(match machine.field(connection, name!("<deferred>")).is_true() {
        true => defer(machine, function, &args),
        false => machine.call(function, &args),
    })
}

/// `connect` and its like, on a signal or on an object with the signal's name first.
fn wire(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    let (signal, args) = match machine.kind(on) {
        "Signal" if !matches!(args.at(0), Value::Text(_)) => (on, args),
        "Signal" => (on, &args[1..]),
        _ => (machine.signal_of(on, Name::new(args.at(0).name()?.last())), &args[1..]),
    };
    let (signal, first) = (signal.id()?, args.at(0));
    let (function, binds, flags) = match first {
        Value::Function(..) => (first, Value::Nil, args.at(1)),
        _ if is_old(machine) => (machine.method(first, args.at(1).name()?), args.at(2), args.at(3)),
        _ => return None,
    };
    match method {
        "isconnected" => return Some(connected(machine, signal, function).is_some().into()),
        "connect" if connected(machine, signal, function).is_none() => {
            connect(machine, signal, function, binds, flags);
        }
        "disconnect" => disconnect(machine, signal, function),
        _ => {}
    }
    // The engine's code for success.
    Some(Value::whole(0))
}

pub fn call(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    let (id, rest) = (on.id()?, args.get(1..).unwrap_or_default());
    let named = || args.at(0).name().map(|method| Name::new(method.last()));
    if matches!(on, Value::Function(..)) {
        return (method == "calldeferred").then(|| defer(machine, on, args));
    }
    Some(match method {
        "connect" | "disconnect" | "isconnected" => wire(machine, on, method, args)?,
        "<receive>" => receive(machine, id, args)?,
        "<run>" => {
            let args = machine.object(id).items.clone();
            machine.call(machine.field(id, name!("<function>")), &args)
        }
        "emitsignal" => {
            machine.emit_named(id, named()?, rest);
            Value::Nil
        }
        "call" | "callv" if machine.kind(on) != "Signal" => {
            let function = machine.method(on, named()?);
            let args = if method == "call" { rest } else { machine.items(rest.at(0)) }.to_vec();
            machine.call(function, &args)
        }
        "calldeferred" => {
            let function = machine.method(on, named()?);
            defer(machine, function, rest)
        }
        "setdeferred" => {
            let set = machine.method(on, name!("set"));
            defer(machine, set, args)
        }
        _ => return None,
    })
}
