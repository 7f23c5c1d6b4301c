//! Godot 3 and 4, for GDScript and C#: its callbacks, its input and its singletons.

use super::physics::{self, gravity};
use super::signals::{self, run_deferred, timer};
use super::tree::{self, group_key, is_animated, is_old, notify};
use super::{animation, node, properties, resources};
use crate::game::project::Placed;
use crate::game::script::ir::Expr;
use crate::game::script::meaning::Edge;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here};
use crate::game::script::run::{Args, Host, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::words::is_among;

/// The engine's signals that are sent here.
const SIGNALS: &str = "timeout ready treeentered animationfinished animationlooped framechanged \
    bodyentered bodyexited";
/// The classes that scripts may make with `new`.
const MADE: [&str; 5] = ["Timer", "RayCast2D", "Node2D", "Node", "Tween"];
/// Godot 4's modes for processing, by their numbers.
const PROCESS_MODES: [&str; 5] = ["inherit", "pausable", "whenpaused", "always", "disabled"];
/// Nodes above a node. A longer chain is a loop.
const DEEPEST_NODE: usize = 64;

pub struct Godot;

impl Host for Godot {
    fn get(&self, machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        match owner {
            Value::Unknown(path) => global_property(machine, path, name),
            _ if let Some(singleton) = tree::autoload(machine, name.text()) => Some(singleton),
            _ if let Some(constant) = constant(name) => Some(constant),
            Value::Object(id) if !machine.kind(owner).is_empty() => property(machine, id, name),
            _ => None,
        }
    }

    fn spawn(&self, machine: &mut Machine, thing: &Placed) -> Option<Value> {
        let top = tree::build(machine, &thing.scene, thing.node, None);
        tree::enter(machine, top);
        Some(machine.stage.body?.into())
    }

    fn set(&self, machine: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
        let body = machine.stage.body;
        match (owner, name.plain(), value) {
            (Value::Unknown(_), "physicstickspersecond" | "iterationspersecond", _) => {
                machine.stage.rate = value.number();
            }
            (Value::Unknown(_), "timescale", _) => {
                if let Some(body) = body
                    && value.number().is_none_or(|scale| scale.value != 1.0)
                {
                    body::unmodelled(machine, body, name, Axes::Both);
                }
                return false;
            }
            (Value::Object(id), "linearvelocity", _) => machine.put(id, name!("velocity"), value),
            (Value::Object(id), "globalposition", Value::Vector(_)) if body == Some(id) => {
                machine.put(id, name!("position"), value);
            }
            (Value::Object(id), ..) if body == Some(id) => {
                properties::check_written(machine, id, name, value);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn call(
        &self,
        machine: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        let method = path.plain();
        let of_engine = on.id().filter(|_| !machine.kind(on).is_empty());
        signals::call(machine, on, method, args)
            .or_else(|| event(machine, of_engine?, method, args))
            .or_else(|| animation::call(machine, of_engine?, method, args))
            .or_else(|| physics::motion(machine, of_engine?, path, args))
            .or_else(|| physics::sensor(machine, of_engine?, method))
            .or_else(|| node::call(machine, of_engine?, method, args))
            .or_else(|| resources::call(machine, on, path, args))
            .or_else(|| physics::server(machine, path, args))
            .or_else(|| global(machine, path, args))
    }

    fn input(&self, machine: &mut Machine, button: Name, is_down: bool) {
        let key = Value::Text(machine.stage.key_for(button));
        let mut fields = vec![
            ("pressed", is_down.into()),
            ("echo", false.into()),
            ("<button>", Value::Text(button)),
        ];
        fields.extend(["keycode", "physicalkeycode", "scancode"].map(|field| (field, key)));
        let event = [machine.thing("InputEventKey", &fields).into()];
        for (names, switch) in [
            ([name!("_input"), name!("_Input")], name!("<no input>")),
            (
                [name!("_unhandled_key_input"), name!("_UnhandledKeyInput")],
                name!("<no unhandled key input>"),
            ),
            ([name!("_unhandled_input"), name!("_UnhandledInput")], name!("<no unhandled input>")),
        ] {
            for id in running(machine, name!("<in tree order>")).into_iter().rev() {
                if !machine.field(id, switch).is_true() {
                    notify(machine, id, names, &event);
                }
            }
        }
        run_deferred(machine);
    }

    fn physics(&self, machine: &mut Machine) {
        let rigid = machine.stage.body.filter(|&id| machine.kind(id.into()).starts_with("Rigid"));
        if let Some(id) = rigid {
            let names = [name!("_integrate_forces"), name!("_IntegrateForces")];
            notify(machine, id, names, &[id.into()]);
        }
        let priority = if is_old(machine) {
            name!("processpriority")
        } else {
            name!("processphysicspriority")
        };
        let names = [name!("_physics_process"), name!("_PhysicsProcess")];
        process(machine, names, name!("<no physics>"), priority);
        if let Some(id) = rigid {
            physics::step_rigid(machine, id);
        }
        physics::tell_areas(machine);
    }

    fn frame(&self, machine: &mut Machine) {
        let names = [name!("_process"), name!("_Process")];
        process(machine, names, name!("<no process>"), name!("processpriority"));
    }

    fn starts_with_physics(&self) -> bool {
        true
    }
}

fn process(machine: &mut Machine, callback: [Name; 2], switch: Name, priority: Name) {
    let nodes = running(machine, priority);
    // Godot 3 does its own work for every node before it calls any script.
    if is_old(machine) {
        for &id in &nodes {
            process_internally(machine, id);
        }
    }
    for id in nodes {
        if !is_old(machine) {
            process_internally(machine, id);
        }
        if machine.object(id).class.is_some() && !machine.field(id, switch).is_true() {
            notify(machine, id, callback, &[machine.stage.step().into()]);
        }
    }
    run_deferred(machine);
}

fn process_internally(machine: &mut Machine, id: Id) {
    match machine.kind(id.into()) {
        "Timer" => node::count_down(machine, id),
        class if is_animated(class) && !machine.stage.in_physics => {
            animation::advance(machine, id);
        }
        _ => {}
    }
}

/// The nodes that act, with the lowest of this priority first.
fn running(machine: &Machine, priority: Name) -> Vec<Id> {
    let acts = |id: Id| {
        let class = machine.kind(id.into());
        machine.object(id).class.is_some() || class == "Timer" || is_animated(class)
    };
    let mut nodes = machine.stage.live.clone();
    nodes.retain(|&id| acts(id) && (is_old(machine) || !is_stopped(machine, id)));
    nodes.sort_by_cached_key(|&id| machine.number_in(id, priority, 0.0).value as i64);
    nodes
}

/// Whether the nearest node that has a mode of its own is off while the game is not paused.
fn is_stopped(machine: &Machine, id: Id) -> bool {
    let mode = |id| match machine.field(id, name!("processmode")) {
        Value::Unknown(constant) => {
            PROCESS_MODES.into_iter().find(|mode| constant.plain().ends_with(mode))
        }
        mode => PROCESS_MODES.get(mode.number()?.value as usize).copied(),
    };
    let above = std::iter::successors(Some(id), |&id| machine.field(id, name!("<parent>")).id());
    let nearest = above.take(DEEPEST_NODE).filter_map(mode).find(|&mode| mode != "inherit");
    matches!(nearest, Some("whenpaused" | "disabled"))
}

fn constant(name: Name) -> Option<Value> {
    match name.text() {
        "OK" => Some(Value::whole(0)),
        text if text.starts_with("CONNECT_") => signals::flag_named(name),
        text => tree::notification_named(text),
    }
}

fn up(machine: &Machine) -> f64 {
    machine.stage.body.map_or(-1.0, |id| body::up(machine, id))
}

fn global_property(machine: &mut Machine, owner: Name, name: Name) -> Option<Value> {
    match (owner.plain(), name.plain()) {
        ("vector2" | "vector2i", plain) => Machine::named_vector(plain, -1.0),
        ("vector3", plain) => Machine::named_vector(plain, 1.0),
        ("engine", "physicstickspersecond" | "iterationspersecond") => {
            Some((1.0 / machine.stage.tick_length.value).round().into())
        }
        ("engine", "timescale") => Some(1.0.into()),
        (_, "physicsframe" | "processframe") => Some(timer(machine, 0.0)),
        _ => constant(name),
    }
}

fn property(machine: &mut Machine, id: Id, name: Name) -> Option<Value> {
    let (owner, kind) = (Value::from(id), machine.kind(id.into()));
    Some(match name.plain() {
        "timeout" if kind == "Signal" => owner,
        "timeleft" if kind == "Signal" => {
            let left = machine.number_in(id, name!("<due>"), 0.0) - machine.stage.time;
            left.max(Number::ZERO).into()
        }
        "finished" if kind == "Tween" => machine.signal_of(owner, name),
        "velocity" | "linearvelocity" => machine.pair_in(id, name!("velocity")).into(),
        "constantforce" | "appliedforce" | "position" => {
            machine.pair_in(id, name.plain_name()).into()
        }
        "globalposition" => {
            let body = machine.stage.body?;
            let [own, base] = [id, body].map(|node| machine.pair_in(node, name!("position")));
            if id == body { own } else { [own[0] + base[0], own[1] + base[1]] }.into()
        }
        "owner" => machine.stored(id, name!("<owner>"))?,
        "scale" => machine.field(id, name!("scale")).or(Value::vector(1.0, 1.0)),
        "updirection" => Value::vector(0.0, up(machine)),
        "timeleft" | "rotation" | "rotationdegrees" => {
            machine.number_in(id, name.plain_name(), 0.0).into()
        }
        "waittime" | "mass" | "gravityscale" => {
            machine.number_in(id, name.plain_name(), 1.0).into()
        }
        "totalgravity" => gravity(machine, id).into(),
        "step" if kind.starts_with("Rigid") => machine.stage.tick_length.into(),
        plain if is_among(plain, SIGNALS) => machine.signal_of(owner, name),
        _ => return None,
    })
}

fn event(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let button = machine.stored(id, name!("<button>"))?.name()?;
    let is_down = machine.field(id, name!("pressed")).is_true();
    let action = args.at(0).name().inspect(|&action| machine.note_button(action));
    let is_action = action.is_some_and(|action| machine.stage.answers(action, button));
    Some(Value::Bool(match method {
        "isaction" => is_action,
        "isactionpressed" | "getactionstrength" => is_action && is_down,
        "isactionreleased" => is_action && !is_down,
        "ispressed" => is_down,
        "isreleased" => !is_down,
        "isecho" => false,
        _ => return None,
    }))
}

fn global(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let first = args.at(0);
    let axis = |machine: &Machine, at: usize| {
        let held = |at| f64::from(machine.ask(Edge::Held, args.at(at)));
        Number::from(held(at + 1) - held(at))
    };
    Some(match (path.owner(), path.plain()) {
        ("input", "getaxis") => axis(machine, 0).into(),
        ("input", "getvector") => [axis(machine, 0), axis(machine, 2)].into(),
        ("engine", "iseditorhint") | ("os", "isdebugbuild" | "hasfeature") => false.into(),
        ("engine", "getphysicsframes" | "getprocessframes") => {
            Value::whole((machine.stage.time / machine.stage.step().value).round() as usize)
        }
        ("engine", method) if method.starts_with("set") => {
            machine.set(Value::Unknown(name!("Engine")), Name::new(&method[3..]), first);
            Value::Nil
        }
        ("projectsettings", "getsetting" | "get") => {
            resources::project_setting(machine, first.name()?)?
        }
        ("projectsettings", "setsetting" | "set") => {
            machine.put(machine.assumed, first.name()?, args.at(1));
            Value::Nil
        }
        (_, "load" | "preload") => match machine.program.find(first.name()?.text(), here()) {
            Some(_) if first.name()?.last() == "json" => resources::load_json(machine, first)?,
            Some(file) => tree::load(machine, &file),
            None => Value::Unknown(name!("a resource")),
        },
        // Godot 3's ray between two points. One that is aimed down is left unknown.
        (_, "intersectray") if args.at(1).pair()?[1].value <= first.pair()?[1].value => {
            machine.table().into()
        }
        (_, "createtimer") => timer(machine, machine.to_number(first, 0.0).value),
        (_, "createtween") => machine.thing("Tween", &[]).into(),
        (_, "signal")
            if first.id().is_none()
                && args.at(1).name().is_some_and(|signal| signal.text().ends_with("frame")) =>
        {
            timer(machine, 0.0)
        }
        (_, "callable" | "funcref") => machine.method(first, args.at(1).name()?),
        (class, "new") => machine
            .thing(MADE.into_iter().find(|made| made.eq_ignore_ascii_case(class))?, &[])
            .into(),
        (_, "getfirstnodeingroup") => {
            let key = group_key(first.name()?);
            (*machine.stage.live.iter().find(|&&id| machine.field(id, key).is_true())?).into()
        }
        _ => return None,
    })
}
