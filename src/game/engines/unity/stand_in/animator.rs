//! The events in the clips that an `Animator` plays as it starts, or that a script names.

use crate::game::engines::unity::clips::{Clip, clips};
use crate::game::project;
use crate::game::script::name::{Name, name};
use crate::game::script::run::{Args, Id, Machine, Value};

/// Starts a state's clip, or the first state's.
pub fn play(machine: &mut Machine, animator: Id, state: Option<Name>) -> Option<()> {
    let (_, saved) = machine.stage.saved.iter().find(|(own, _)| *own == animator)?;
    let controller = saved.value("m_Controller").and_then(project::Value::file)?;
    let clips = clips(&machine.program.project.store, controller, state.map(Name::text));
    let mut start = 0.0;
    for Clip { length, events } in clips {
        for (time, function) in events {
            let event = [("<animator>", animator.into()), ("<function>", Value::text(&function))];
            let event = machine.thing("<event>", &event);
            machine.put(event, name!("<state>"), state.map_or(Value::Nil, Value::Text));
            let send = machine.method(event.into(), name!("<send>"));
            machine.after(start + time, None, send);
        }
        start += length;
    }
    Some(())
}

/// Calls an event's function on each behaviour beside the animator, if its clip still plays.
fn send(machine: &mut Machine, event: Id) -> Option<()> {
    let animator = machine.field(event, name!("<animator>")).id()?;
    let function = machine.field(event, name!("<function>")).name()?;
    let [then, now] = [event, animator].map(|id| machine.field(id, name!("<state>")).name());
    if then == now {
        for part in machine.items(machine.field(animator, name!("gameobject"))).to_vec() {
            machine.send(part.id()?, function, &[]);
        }
    }
    Some(())
}

pub fn call(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    let id = on.id()?;
    match (machine.kind(on), method, args.at(0)) {
        ("<event>", "<send>", _) => _ = send(machine, id),
        ("Animator", "play" | "crossfade", Value::Text(state)) => {
            if machine.field(id, name!("<state>")).name() != Some(state) {
                machine.put(id, name!("<state>"), Value::Text(state));
                play(machine, id, Some(state));
            }
        }
        _ => return None,
    }
    Some(Value::Nil)
}
