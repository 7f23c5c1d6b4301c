//! Godot 3 and 4, for GDScript and C#.

use super::body;
use super::godot_body::{gravity, motion, sensor, step_rigid, tell_areas};
use super::godot_tree::{self as tree, find, group_key, is_old, notify};
use crate::project::Placed;
use crate::script::ir::Expr;
use crate::script::meaning::Edge;
use crate::script::name::{Name, name};
use crate::script::number::{Number, here};
use crate::script::run::{Args, Host, Id, Machine, Value};

/// How long an animation that does not loop is taken to last, in seconds.
const ANIMATION_TIME: f64 = 0.25;
const LOOPING: &str = "idle run walk fall jump rise air move default";

pub struct Godot;

impl Host for Godot {
    fn get(&self, m: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        let up = m.stage.body.map_or(-1.0, |it| body::up(m, it));
        let id = match owner {
            Value::Unknown(path) => {
                return match (path.plain(), name.plain()) {
                    ("vector2" | "vector2i" | "vector3", plain) => Machine::named_vector(plain, up),
                    ("engine", "physicstickspersecond" | "iterationspersecond") => {
                        Some((1.0 / m.stage.tick_length.value).round().into())
                    }
                    (_, "physicsframe" | "processframe") => Some(timer(m, 0.0)),
                    _ => None,
                };
            }
            Value::Object(id) if !m.kind(owner).is_empty() => id,
            _ => return tree::autoload(m, name.text()),
        };
        Some(match name.plain() {
            _ if let Some(singleton) = tree::autoload(m, name.text()) => singleton,
            "timeout" if m.kind(owner) == "Signal" => owner,
            "timeleft" if m.kind(owner) == "Signal" => {
                (m.number_in(id, name!("<due>"), 0.0) - m.stage.time).max(Number::ZERO).into()
            }
            "timeout" | "ready" | "treeentered" | "animationfinished" => m.signal_of(owner, name),
            "velocity" | "linearvelocity" => m.pair_in(id, name!("velocity")).into(),
            "position" | "globalposition"
                if m.stage.body == Some(id) || name.plain() == "position" =>
            {
                m.pair_in(id, name!("position")).into()
            }
            "globalposition" => {
                let [own, base] = [id, m.stage.body?].map(|it| m.pair_in(it, name!("position")));
                [own[0] + base[0], own[1] + base[1]].into()
            }
            "owner" => m.stored(id, name!("<owner>"))?,
            "scale" => m.field(id, name!("scale")).or(Value::vector(1.0, 1.0)),
            "updirection" => Value::vector(0.0, up),
            "timeleft" | "rotation" | "rotationdegrees" => {
                m.number_in(id, name.plain_name(), 0.0).into()
            }
            "waittime" | "mass" | "gravityscale" => m.number_in(id, name.plain_name(), 1.0).into(),
            "totalgravity" => gravity(m, id).into(),
            _ => return None,
        })
    }

    fn spawn(&self, m: &mut Machine, thing: &Placed) -> Option<Value> {
        let top = tree::build(m, &thing.scene, thing.node, None);
        tree::enter(m, top);
        Some(m.stage.body?.into())
    }

    fn set(&self, m: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
        match (owner, name.plain(), value) {
            (Value::Unknown(_), "physicstickspersecond" | "iterationspersecond", _) => {
                m.stage.rate = value.number();
            }
            (Value::Object(id), "linearvelocity", _) => m.put(id, name!("velocity"), value),
            (Value::Object(id), "globalposition", Value::Vector(_)) if m.stage.body == Some(id) => {
                m.put(id, name!("position"), value);
            }
            _ => return false,
        }
        true
    }

    fn call(
        &self,
        m: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        let Some(id) = on.id().filter(|_| !m.kind(on).is_empty()) else {
            return global(m, path, args);
        };
        let own = if m.kind(on) == "InputEventKey" { event(m, id, path, args) } else { None };
        own.or_else(|| motion(m, id, path.plain(), args))
            .or_else(|| sensor(m, id, path.plain()))
            .or_else(|| node(m, id, path.plain(), args))
            .or_else(|| signals(m, id, path.plain(), args))
            .or_else(|| global(m, path, args))
    }

    fn input(&self, m: &mut Machine, button: Name, is_down: bool) {
        let key = Value::Text(m.stage.key_for(button));
        let mut fields = vec![
            ("pressed", is_down.into()),
            ("echo", false.into()),
            ("<button>", Value::Text(button)),
        ];
        fields.extend(["keycode", "physicalkeycode", "scancode"].map(|it| (it, key)));
        let event = [m.thing("InputEventKey", &fields).into()];
        for names in [
            [name!("_input"), name!("_Input")],
            [name!("_unhandled_key_input"), name!("_UnhandledKeyInput")],
            [name!("_unhandled_input"), name!("_UnhandledInput")],
        ] {
            running(m, name!("<no input>"))
                .into_iter()
                .rev()
                .for_each(|id| notify(m, id, names, &event));
        }
    }

    fn physics(&self, m: &mut Machine) {
        for id in running(m, name!("<no physics>")) {
            count_down(m, id);
            notify(
                m,
                id,
                [name!("_physics_process"), name!("_PhysicsProcess")],
                &[m.stage.tick_length.into()],
            );
        }
        if let Some(id) = m.stage.body.filter(|&it| m.kind(it.into()).starts_with("Rigid")) {
            step_rigid(m, id);
        }
        tell_areas(m);
    }

    fn frame(&self, m: &mut Machine) {
        for id in running(m, name!("<no process>")) {
            count_down(m, id);
            notify(m, id, [name!("_process"), name!("_Process")], &[m.stage.frame_length.into()]);
        }
    }

    fn starts_with_physics(&self) -> bool {
        true
    }
}

fn running(m: &Machine, switch: Name) -> Vec<Id> {
    const DISABLED: f64 = 4.0;
    let is_on = |&id: &Id| {
        !m.field(id, switch).is_true()
            && (is_old(m) || m.number_in(id, name!("processmode"), 0.0).value != DISABLED)
    };
    let acts = |&id: &Id| m.object(id).class.is_some() || m.object(id).kind == name!("Timer");
    m.stage.live.iter().copied().filter(acts).filter(is_on).collect()
}

fn count_down(m: &mut Machine, id: Id) {
    if m.kind(id.into()) != "Timer" {
        return;
    }
    let mode = m.number_in(
        id,
        if is_old(m) { name!("processmode") } else { name!("processcallback") },
        1.0,
    );
    let left = m.number_in(id, name!("timeleft"), 0.0).value;
    if left <= 0.0
        || (mode.value == 0.0) != m.stage.in_physics
        || m.field(id, name!("paused")).is_true()
    {
        return;
    }
    let left = left - m.stage.step().value;
    if left >= 0.0 {
        // The engine's timer runs on until it is below zero.
        return m.put(id, name!("timeleft"), left.max(f64::MIN_POSITIVE));
    }
    let repeats = !m.field(id, name!("oneshot")).is_true();
    m.put(
        id,
        name!("timeleft"),
        if repeats { left + m.number_in(id, name!("waittime"), 1.0).value } else { 0.0 },
    );
    m.emit_named(id, name!("timeout"), &[]);
}

/// A signal that is sent once, so many seconds from now.
fn timer(m: &mut Machine, seconds: f64) -> Value {
    let signal = m.signal();
    m.put(signal, name!("<due>"), m.stage.time + seconds);
    m.after(seconds, None, signal.into());
    signal.into()
}

fn event(m: &mut Machine, id: Id, method: Name, args: &[Value]) -> Option<Value> {
    let (button, is_down) =
        (m.field(id, name!("<button>")).name()?, m.field(id, name!("pressed")).is_true());
    let action = args.at(0).name().inspect(|&action| m.note_button(action));
    let is_it = action.is_some_and(|action| m.stage.answers(action, button));
    Some(Value::Bool(match method.plain() {
        "isaction" => is_it,
        "isactionpressed" | "getactionstrength" => is_it && is_down,
        "isactionreleased" => is_it && !is_down,
        "ispressed" => is_down,
        "isreleased" => !is_down,
        "isecho" => false,
        _ => return None,
    }))
}

fn node(m: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let (first, kind) = (args.at(0), m.kind(id.into()));
    let put = |m: &mut Machine, name: Name, value: Value| {
        m.put(id, name, value);
        Some(Value::Nil)
    };
    Some(match method {
        "setphysicsprocess" => return put(m, name!("<no physics>"), (!first.is_true()).into()),
        "setprocess" => return put(m, name!("<no process>"), (!first.is_true()).into()),
        "setprocessinput" | "setprocessunhandledinput" => {
            return put(m, name!("<no input>"), (!first.is_true()).into());
        }
        "addtogroup" => return put(m, group_key(first.name()?), true.into()),
        "stop" if kind == "Timer" => return put(m, name!("timeleft"), 0.0.into()),
        "start" if kind == "Timer" => {
            let time = first.number().filter(|it| it.value > 0.0).unwrap_or(m.number_in(
                id,
                name!("waittime"),
                1.0,
            ));
            m.put(id, name!("waittime"), time);
            m.put(id, name!("timeleft"), time);
            Value::Nil
        }
        "isstopped" => (!m.field(id, name!("timeleft")).is_true()).into(),
        "gettimeleft" => m.number_in(id, name!("timeleft"), 0.0).into(),
        "play" if kind.starts_with("Animat") => play(m, id, first),
        "getnode" | "getnodeornull" => find(m, id, first.name()?.text()),
        "hasnode" => find(m, id, first.name()?.text()).id().is_some().into(),
        "findchild" | "findnode" => find(m, id, &format!("%{}", first.name()?)),
        "getparent" => m.stored(id, name!("<parent>"))?,
        "getowner" => m.stored(id, name!("<owner>"))?,
        "getchildren" => m.list(m.object(id).items.clone()),
        "findchildren" => {
            let below = tree::subtree(m, id).into_iter().skip(1).map(Value::from);
            m.list(
                below
                    .filter(|&it| {
                        args.at(1)
                            .name()
                            .is_none_or(|kind| kind.text().is_empty() || m.is_a(it, args[1]))
                    })
                    .collect(),
            )
        }
        "getchild" => m.object(id).items.at(first.number()?.value as usize),
        "getchildcount" => Value::whole(m.object(id).items.len()),
        "addchild" => {
            let child = first.id().filter(|&it| {
                m.stored(it, name!("<parent>")).is_none()
                    && !m.stage.live.contains(&it)
                    && m.stage.live.len() < 1000
            })?;
            tree::adopt(m, id, child);
            tree::enter(m, child);
            Value::Nil
        }
        "isingroup" => m.field(id, group_key(first.name()?)).is_true().into(),
        "isinsidetree" => m.stage.live.contains(&id).into(),
        "isnodeready" => m.field(id, name!("<ready>")).is_true().into(),
        "hasmethod" => m.declared(id, first.name()?, |_| Some(())).is_some().into(),
        "duplicate" if kind != "Signal" => id.into(),
        "get" => m.get(id.into(), first.name()?),
        "set" | "setdeferred" => {
            m.set(id.into(), first.name()?, args.at(1));
            Value::Nil
        }
        // A property's own getter and setter.
        _ if let Some(own) =
            method.strip_prefix("get").and_then(|it| m.stored(id, Name::new(it))) =>
        {
            own
        }
        "setwaittime" | "setoneshot" | "setgravityscale" | "setposition" => {
            return put(m, Name::new(&method[3..]), first);
        }
        _ => return None,
    })
}

fn play(m: &mut Machine, id: Id, animation: Value) -> Value {
    if m.field(id, name!("animation")).key() != animation.key()
        && animation.name().is_some_and(|it| !it.words().has(LOOPING))
    {
        let finish = m.method(id.into(), name!("<finish>"));
        m.after(ANIMATION_TIME, None, finish);
    }
    m.put(id, name!("animation"), animation);
    m.put(id, name!("currentanimation"), animation);
    Value::Nil
}

fn signals(m: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let (on, rest) = (Value::from(id), args.get(1..).unwrap_or_default());
    let is_signal = m.kind(on) == "Signal";
    Some(match method {
        "<finish>" => {
            m.emit_named(id, name!("animation_finished"), &[m.field(id, name!("animation"))]);
            Value::Nil
        }
        "emitsignal" => {
            m.emit_named(id, Name::new(args.at(0).name()?.last()), rest);
            Value::Nil
        }
        "connect" | "disconnect" => {
            let name = args.at(0).name()?;
            let signal = if is_signal { on } else { m.signal_of(on, name) };
            let listener =
                rest.function().or_else(|| Some(m.method(rest.at(0), rest.at(1).name()?)))?;
            m.subscribe(signal, listener, method == "connect")
        }
        "call" if !is_signal => m.send(id, args.at(0).name()?, rest)?,
        "calldeferred" => {
            let later = m.method(on, args.at(0).name()?);
            if rest.is_empty() {
                m.after(0.0, None, later);
            } else {
                _ = m.call(later, rest);
            }
            Value::Nil
        }
        _ => return None,
    })
}

fn global(m: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let first = args.at(0);
    let axis = |m: &Machine, at: usize| {
        Number::from(
            f64::from(m.ask(Edge::Held, args.at(at + 1)))
                - f64::from(m.ask(Edge::Held, args.at(at))),
        )
    };
    Some(match (path.owner(), path.plain()) {
        ("input", "getaxis") => axis(m, 0).into(),
        ("input", "getvector") => [axis(m, 0), axis(m, 2)].into(),
        ("engine", "iseditorhint") | ("os", "isdebugbuild" | "hasfeature") => false.into(),
        ("engine", "getphysicsframes" | "getprocessframes") => {
            Value::whole((m.stage.time / m.stage.step().value).round() as usize)
        }
        ("projectsettings", "getsetting" | "get") => match first.name()?.text() {
            key if key.ends_with("default_gravity") => m.stage.gravity.into(),
            key if key.ends_with("gravity_vector") => Value::vector(0.0, 1.0),
            key if key.starts_with("physics/common/physics_") => {
                (1.0 / m.stage.tick_length.value).round().into()
            }
            _ => return None,
        },
        (_, "load" | "preload") => match m.program.find(first.name()?.text(), here()) {
            Some(file) => tree::load(m, &file),
            None => Value::Unknown(name!("a resource")),
        },
        // Godot 3's ray between two points. One that is aimed down is left unknown.
        (_, "intersectray") if args.at(1).pair()?[1].value <= first.pair()?[1].value => {
            m.table().into()
        }
        (_, "createtimer") => timer(m, m.to_number(first, 0.0).value),
        (_, "signal")
            if first.id().is_none()
                && args.at(1).name().is_some_and(|it| it.text().ends_with("frame")) =>
        {
            timer(m, 0.0)
        }
        (_, "callable") => m.method(first, args.at(1).name()?),
        ("timer" | "node" | "node2d" | "raycast2d", "new") => m
            .thing(
                ["Timer", "RayCast2D", "Node2D"]
                    .into_iter()
                    .find(|it| it.eq_ignore_ascii_case(path.owner()))
                    .unwrap_or("Node"),
                &[],
            )
            .into(),
        (_, "getfirstnodeingroup") => (*m.stage.live.iter().find(|&&it| {
            first.name().is_some_and(|group| m.field(it, group_key(group)).is_true())
        })?)
        .into(),
        _ => return None,
    })
}
