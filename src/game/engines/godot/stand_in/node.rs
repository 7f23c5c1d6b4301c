//! The methods of Godot's nodes, and its timers.

use super::tree::{self, find, group_key, is_old};
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Id, Machine, Value};

/// Nodes that scripts may add. More than these are bullets or particles.
const MOST_LIVE: usize = 1000;

/// Each kind of callback that a script can turn off, as its methods spell it, with its switch.
pub fn switch(callback: &str) -> Option<Name> {
    Some(match callback {
        "physicsprocess" | "physicsprocessing" => name!("<no physics>"),
        "process" | "processing" => name!("<no process>"),
        "processinput" | "processinginput" => name!("<no input>"),
        "processunhandledinput" => name!("<no unhandled input>"),
        "processunhandledkeyinput" => name!("<no unhandled key input>"),
        _ => return None,
    })
}

pub fn count_down(machine: &mut Machine, timer: Id) {
    let mode = if is_old(machine) { name!("processmode") } else { name!("processcallback") };
    let is_in_physics = match machine.field(timer, mode) {
        Value::Unknown(constant) => constant.plain().ends_with("physics"),
        mode => mode.number().is_some_and(|number| number.value == 0.0),
    };
    let left = machine.number_in(timer, name!("timeleft"), 0.0).value;
    let is_paused = machine.field(timer, name!("paused")).is_true();
    if left <= 0.0 || is_in_physics != machine.stage.in_physics || is_paused {
        return;
    }
    // Godot 3's step has single precision, so six of them are just over 0.1 s.
    let step = machine.stage.step().value;
    let left = left - if is_old(machine) { f64::from(step as f32) } else { step };
    if left >= 0.0 {
        // The engine's timer runs on until it is below zero.
        return machine.put(timer, name!("timeleft"), left.max(f64::MIN_POSITIVE));
    }
    let period = machine.number_in(timer, name!("waittime"), 1.0).value;
    let is_once = machine.field(timer, name!("oneshot")).is_true();
    machine.put(timer, name!("timeleft"), if is_once { 0.0 } else { left + period });
    machine.emit_named(timer, name!("timeout"), &[]);
}

fn timer(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    match method {
        "stop" => machine.put(id, name!("timeleft"), Number::ZERO),
        "start" => {
            let given = args.at(0).number().filter(|seconds| seconds.value > 0.0);
            let time = given.unwrap_or(machine.number_in(id, name!("waittime"), 1.0));
            machine.put(id, name!("waittime"), time);
            machine.put(id, name!("timeleft"), time);
        }
        "isstopped" => return Some((!machine.field(id, name!("timeleft")).is_true()).into()),
        _ => return None,
    }
    Some(Value::Nil)
}

/// The methods that change a node and give nothing back.
fn change(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<()> {
    let first = args.at(0);
    match method {
        "addtogroup" => machine.put(id, group_key(first.name()?), true),
        "removefromgroup" => machine.put(id, group_key(first.name()?), false),
        "addchild" => {
            let child = first.id()?;
            let is_new = machine.stored(child, name!("<parent>")).is_none()
                && !machine.stage.live.contains(&child);
            if is_new && machine.stage.live.len() < MOST_LIVE {
                tree::adopt(machine, id, child);
                tree::enter(machine, child);
            }
        }
        "queuefree" | "free" => {
            let gone = tree::subtree(machine, id);
            if machine.stage.body.is_none_or(|body| !gone.contains(&body)) {
                machine.stage.live.retain(|node| !gone.contains(node));
            }
        }
        "set" => {
            let property = first.name()?;
            machine.set(id.into(), property, args.at(1));
        }
        _ => {
            let property = method.strip_prefix("set").filter(|_| args.len() == 1)?;
            match switch(property) {
                Some(switch) => {
                    let is_on = machine.truth(first);
                    machine.put(id, switch, !is_on);
                }
                // The engine's setter of a property, which a script's variable does not hide.
                None if machine.declared(id, Name::new(property), |_| Some(())).is_some() => {}
                None => machine.set(id.into(), Name::new(property), first),
            }
        }
    }
    Some(())
}

pub fn call(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let (first, kind) = (args.at(0), machine.kind(id.into()));
    Some(match method {
        _ if kind == "Timer"
            && let Some(result) = timer(machine, id, method, args) =>
        {
            result
        }
        _ if change(machine, id, method, args).is_some() => Value::Nil,
        "getnode" | "getnodeornull" => find(machine, id, first.name()?.text()),
        "hasnode" => find(machine, id, first.name()?.text()).id().is_some().into(),
        "findchild" | "findnode" => find(machine, id, &format!("%{}", first.name()?)),
        "getparent" => machine.stored(id, name!("<parent>"))?,
        "getchildren" => machine.list(machine.object(id).items.clone()),
        "findchildren" => {
            let wanted = args.at(1);
            let is_any = wanted.name().is_none_or(|class| class.text().is_empty());
            let below = tree::subtree(machine, id).into_iter().skip(1).map(Value::from);
            machine.list(below.filter(|&node| is_any || machine.is_a(node, wanted)).collect())
        }
        "getchild" => machine.object(id).items.at(first.number()?.value as usize),
        "getchildcount" => Value::whole(machine.object(id).items.len()),
        "isingroup" => machine.field(id, group_key(first.name()?)).is_true().into(),
        "isinsidetree" => machine.field(id, name!("<entered>")).is_true().into(),
        "isnodeready" => machine.field(id, name!("<ready>")).is_true().into(),
        "hasmethod" => machine.declared(id, first.name()?, |_| Some(())).is_some().into(),
        "duplicate" if kind != "Signal" => id.into(),
        "get" => machine.get(id.into(), first.name()?),
        _ if let Some(switch) = method.strip_prefix("is").and_then(switch) => {
            (!machine.field(id, switch).is_true()).into()
        }
        // The engine's getter of a property.
        _ => {
            let property = Name::new(method.strip_prefix("get").filter(|_| args.is_empty())?);
            let host = machine.host;
            host.get(machine, id.into(), property).or(machine.stored(id, property))?
        }
    })
}
