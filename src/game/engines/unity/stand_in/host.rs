//! Unity: behaviours, their components and coroutines.

use super::{animator, input, physics, scene, sensors};
use crate::game::project::Placed;
use crate::game::script::ir::Expr;
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Form, Host, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::script::stand_in::saved::setting;

pub struct Unity;

impl Host for Unity {
    fn get(&self, machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        match (owner, name.plain()) {
            (Value::Unknown(path), _) => global_property(machine, path, name),
            // A ray that hit nothing.
            (Value::Nil, "collider" | "transform") => Some(Value::Nil),
            (Value::Nil, "normal") => Some(Value::vector(0.0, 0.0)),
            _ => property(machine, owner, name),
        }
    }

    fn set(&self, machine: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
        let Some(body) = machine.stage.body else { return false };
        let holder = |id: Id| machine.field(id, name!("gameobject")).id();
        let is_own = owner.id().and_then(holder) == holder(body);
        match (owner, name.plain(), value) {
            (_, "fixeddeltatime", Value::Number(step)) => {
                machine.stage.rate = Some(Number::from(1.0) / step);
            }
            (Value::Unknown(world), "gravity", Value::Vector([_, y]))
                if is_ours(machine, world) =>
            {
                machine.stage.gravity = -y;
            }
            (Value::Unknown(_), "timescale", Value::Number(scale)) if scale.value == 1.0 => {}
            (Value::Unknown(world), plain, _) => {
                let is_stepping = matches!(plain, "gravity" | "autosimulation" | "simulationmode");
                if plain == "timescale" || is_stepping && is_ours(machine, world) {
                    body::unmodelled(machine, body, name, Axes::Both);
                }
                return false;
            }
            (_, "position" | "localposition", Value::Vector(to)) if is_own => {
                let from = machine.pair_in(body, name!("position"));
                let by = [to[0] - from[0], to[1] - from[1]];
                let is_disturbed = body::disturbed(machine, body, by).map(|part| part.value)
                    != by.map(|part| part.value);
                match is_disturbed {
                    true => body::shift(machine, body, by),
                    false => machine.put(body, name!("position"), to),
                }
            }
            _ => return owner.id() == Some(body) && physics::set(machine, body, name, value),
        }
        true
    }

    fn call(
        &self,
        machine: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        site: &[Expr],
    ) -> Option<Value> {
        let method = path.plain();
        component(machine, on, method, args)
            .or_else(|| scene::call(machine, on, method, args))
            .or_else(|| animator::call(machine, on, method, args))
            .or_else(|| schedule(machine, on, method, args))
            .or_else(|| input::call(machine, on, path, args))
            .or_else(|| sensors::call(machine, on, path, args, site))
            .or_else(|| physics::call(machine, on, path, args))
    }

    fn spawn(&self, machine: &mut Machine, thing: &Placed) -> Option<Value> {
        scene::spawn(machine, thing)
    }

    fn input(&self, machine: &mut Machine, button: Name, is_down: bool) {
        input::send(machine, button, is_down);
    }

    fn frame(&self, machine: &mut Machine) {
        scene::wake(machine);
        each(machine, name!("Update"));
        each(machine, name!("LateUpdate"));
    }

    fn physics(&self, machine: &mut Machine) {
        let Some(body) = machine.stage.body else { return };
        each(machine, name!("FixedUpdate"));
        physics::step(machine, body);
        sensors::send_contacts(machine, body);
    }
}

fn each(machine: &mut Machine, callback: Name) {
    for id in machine.stage.live.clone() {
        if machine.field(id, name!("<started>")).is_true() && scene::is_on(machine, id) {
            machine.send(id, callback, &[]);
        }
    }
}

/// Whether `Physics` or `Physics2D` is the world that the player's body is in.
fn is_ours(machine: &Machine, world: Name) -> bool {
    let is_spatial = |body| physics::is_spatial(machine, body);
    machine.stage.body.map(is_spatial).is_some_and(|is_spatial| match world.plain() {
        "physics" => is_spatial,
        plain => plain == "physics2d" && !is_spatial,
    })
}

fn global_property(machine: &mut Machine, owner: Name, name: Name) -> Option<Value> {
    let (program, settings) = (machine.program, &machine.program.project.settings);
    Some(match (owner.plain(), name.plain()) {
        ("vector2" | "vector3", plain) => Machine::named_vector(plain, 1.0)?,
        (world @ ("physics2d" | "physics"), "gravity") => {
            let saved =
                if world == "physics" { &settings.spatial_gravity } else { &settings.gravity };
            let gravity = match is_ours(machine, owner) {
                true => machine.stage.gravity,
                false => setting(program, saved.as_ref(), name!("the engine's gravity")),
            };
            [Number::ZERO, -gravity].into()
        }
        ("time", "timescale") => 1.0.into(),
        ("time", "framecount") => {
            Value::whole((machine.stage.time / machine.stage.frame_length.value) as usize)
        }
        (_, "action") => Value::Unknown(owner),
        _ => return None,
    })
}

fn property(machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
    let (body, kind) = (machine.stage.body?, machine.kind(owner));
    let holder = owner.id().and_then(|id| machine.field(id, name!("gameobject")).id());
    Some(match name.plain() {
        "transform" => machine.object(holder?).items.at(0),
        "rb" | "rb2d" | "rigidbody2d" | "attachedrigidbody"
            if holder.is_some() && name.text() != "Rigidbody2D" =>
        {
            body.into()
        }
        "bounds" => sensors::bounds(machine),
        "isgrounded" if kind == "CharacterController" => machine.stage.on_floor.into(),
        "activeself" | "activeinhierarchy" => scene::is_active(machine, holder?).into(),
        "isactiveandenabled" => scene::is_on(machine, owner.id()?).into(),
        _ if kind != "Transform" && owner.id() != Some(body) => return None,
        "position" => position(machine, holder?).into(),
        "localposition" if holder == machine.field(body, name!("gameobject")).id() => {
            position(machine, holder?).into()
        }
        "velocity" | "linearvelocity" => physics::velocity(machine, body).into(),
        "velocityx" | "linearvelocityx" => physics::velocity(machine, body)[0].into(),
        "velocityy" | "linearvelocityy" => physics::velocity(machine, body)[1].into(),
        "drag" | "lineardamping" => machine.number_in(body, name!("drag"), 0.0).into(),
        plain @ ("up" | "right") => Machine::named_vector(plain, 1.0)?,
        "parent" | "root" => {
            machine.object(machine.field(holder?, name!("<parent>")).id()?).items.at(0)
        }
        _ => return None,
    })
}

fn position(machine: &Machine, holder: Id) -> body::Pair {
    let body = machine.stage.body;
    let mut sum = body.map(|body| machine.pair_in(body, name!("position"))).unwrap_or_default();
    let mut below = holder;
    while let Some(parent) = machine.field(below, name!("<parent>")).id() {
        let transform = machine.object(below).items.at(0).id();
        let offset = transform.and_then(|id| machine.field(id, name!("localposition")).pair());
        if let Some([x, y]) = offset {
            sum = [sum[0] + x, sum[1] + y];
        }
        below = parent;
    }
    sum
}

fn component(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    if (method == "find" || method.ends_with("withtag")) && matches!(on, Value::Unknown(_)) {
        let player = machine.field(machine.stage.body?, name!("gameobject"));
        return args.at(0).name()?.words().has("player").then_some(player);
    }
    let is_search = method.starts_with("find") && method.contains("type");
    if !(method.starts_with("getcomponent") || method == "trygetcomponent" || is_search)
        || on.key() == Machine::ground().key()
    {
        return None;
    }
    let wanted = *args.last()?;
    let holder = on.id().map(|id| machine.field(id, name!("gameobject")));
    let mut found = holder.map(|holder| machine.items(holder).to_vec()).unwrap_or_default();
    if method != "getcomponent" && (is_search || on.id().is_some()) {
        found.extend(machine.stage.parts.iter().copied().map(Value::from));
    }
    found.retain(|&part| machine.is_a(part, wanted));
    found.sort_by_key(|part| part.id());
    found.dedup_by_key(|part| part.id());
    if method.starts_with("getcomponents") {
        return Some(machine.list(found));
    }
    let is_collider = wanted.name().is_some_and(|class| class.text().ends_with("Collider2D"));
    if found.is_empty() && is_collider {
        found.push(machine.thing("Collider2D", &[]).into());
    }
    let found = found.first().copied();
    if method == "trygetcomponent" {
        machine.write_back(0, found.unwrap_or_default());
        return Some(found.is_some().into());
    }
    let class = wanted.name().or_else(|| Some(machine.members(wanted.id()?)?.name));
    found.or(class.map(Value::Unknown))
}

fn schedule(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    let first = args.at(0);
    let seconds = |machine: &Machine, at| machine.to_number(args.at(at), 0.0).value;
    match (method, first) {
        ("waitforseconds" | "waitforsecondsrealtime", _) => {
            return Some(seconds(machine, 0).into());
        }
        ("waitforfixedupdate" | "waitforendofframe", _) => return Some(0.0.into()),
        ("startcoroutine", Value::Text(name)) => return machine.send(on.id()?, name, &args[1..]),
        // A coroutine has begun by the time that it is handed over.
        ("startcoroutine" | "waituntil", _) => return Some(first),
        ("stopcoroutine", Value::Object(done)) => {
            machine.cancel(|form| matches!(form, Form::Task(task) if task.done == done));
        }
        ("stopallcoroutines", _) => machine.cancel(|form| matches!(form, Form::Task(_))),
        ("cancelinvoke", _) => machine.cancel(|form| {
            let Form::Method(owner, invoked) = form else { return false };
            owner.id() == on.id() && first.name().is_none_or(|named| named == *invoked)
        }),
        ("invoke" | "invokerepeating", Value::Text(name))
            if machine.kind(on).ends_with("Behaviour") =>
        {
            let later = machine.method(on, name);
            let period = args.at(2).number().map(|period| period.value);
            machine.after(seconds(machine, 1), period, later);
        }
        _ => return None,
    }
    Some(Value::Nil)
}
