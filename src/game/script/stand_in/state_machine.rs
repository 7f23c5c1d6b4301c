//! The package javascript-state-machine, which holds many web games' jumps and is not among their files.

use crate::game::script::name::{Name, name};
use crate::game::script::run::{Args, Id, Machine, Value};

const KIND: &str = "StateMachine";

/// Its methods are values too, since scripts look a transition up by its name.
pub fn get(machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
    (machine.kind(owner) == KIND).then(|| machine.method(owner, name))
}

pub fn call(machine: &mut Machine, on: Value, path: Name, args: &[Value]) -> Option<Value> {
    let Some(id) = on.id().filter(|_| machine.kind(on) == KIND) else {
        return make(machine, path, args.at(0));
    };
    let goal = |machine: &Machine, transition: Option<Name>| {
        open_ways(machine, id)
            .into_iter()
            .find(|(own, _)| own.name() == transition)
            .map(|way| way.1)
    };
    Some(match path.text() {
        "is" => (machine.field(id, name!("state")).name() == args.at(0).name()).into(),
        "can" => goal(machine, args.at(0).name()).is_some().into(),
        "cannot" => goal(machine, args.at(0).name()).is_none().into(),
        "transitions" => {
            machine.list(open_ways(machine, id).into_iter().map(|(name, _)| name).collect())
        }
        _ => {
            let state = goal(machine, Some(path))?.name()?;
            go(machine, id, path, state, args);
            Value::Nil
        }
    })
}

fn make(machine: &mut Machine, path: Name, options: Value) -> Option<Value> {
    if !path.text().replace('-', "").to_lowercase().contains("statemachine") {
        return None;
    }
    let option = |machine: &Machine, key| machine.stored(options.id()?, key);
    let transitions = machine.items(option(machine, name!("transitions"))?).to_vec();
    let id = machine.thing(KIND, &[("state", option(machine, name!("init"))?)]);
    machine.object_mut(id).items = transitions;
    for own in [name!("data"), name!("methods")] {
        if let Some(table) = option(machine, own).and_then(Value::id) {
            let fields = machine.object(table).fields.clone();
            machine.object_mut(id).fields.extend(fields);
        }
    }
    Some(id.into())
}

/// Each transition from the present state, and where it leads.
fn open_ways(machine: &Machine, id: Id) -> Vec<(Value, Value)> {
    let state = machine.field(id, name!("state")).name();
    let leaves = |from: &Value| from.name() == state || from.name() == Some(name!("*"));
    let mut ways = Vec::new();
    for way in machine.items(id.into()).iter().filter_map(|way| way.id()) {
        let from = machine.field(way, name!("from"));
        if leaves(&from) || machine.items(from).iter().any(leaves) {
            ways.push((machine.field(way, name!("name")), machine.field(way, name!("to"))));
        }
    }
    ways
}

/// Changes the state, with the callbacks in the package's own order.
fn go(machine: &mut Machine, id: Id, transition: Name, to: Name, args: &[Value]) {
    let from = machine.field(id, name!("state")).name().unwrap_or_default();
    let about = [("transition", transition), ("from", from), ("to", to)];
    let lifecycle = machine.thing("Lifecycle", &about.map(|(key, name)| (key, Value::Text(name))));
    let args = [&[lifecycle.into()], args].concat();
    let tell = |machine: &mut Machine, events: &[(&str, &str)]| {
        for (start, what) in events {
            let (first, rest) = what.split_at(what.ceil_char_boundary(1));
            machine.send(id, Name::new(&format!("{start}{}{rest}", first.to_uppercase())), &args);
        }
    };
    let (moves, transition) = (from != to, transition.text());
    tell(machine, &[("onBefore", "transition"), ("onBefore", transition)]);
    if moves {
        tell(machine, &[("onLeave", "state"), ("onLeave", from.text())]);
        machine.put(id, name!("state"), Value::Text(to));
        tell(machine, &[("onEnter", "state"), ("onEnter", to.text()), ("on", to.text())]);
    }
    tell(machine, &[("onAfter", "transition"), ("onAfter", transition), ("on", transition)]);
}
