//! How a Unity script finds the floor: rays, overlaps, contacts and triggers.

use crate::game::script::ir::{Expr, Variable};
use crate::game::script::meaning::GROUND;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here};
use crate::game::script::program::mentions;
use crate::game::script::run::{Args, Floor, Form, Id, Machine, Value};
use crate::game::script::stand_in::body;
use crate::game::words::Words;

/// Every collider is taken to be a square of one unit, around the body's position.
const HALF: f64 = 0.5;
/// A ray that starts this near the collider's edge measures a distance, and is not a yes or a no.
const SKIN: f64 = 0.1;

pub fn bounds(machine: &mut Machine) -> Value {
    let [x, y] =
        machine.stage.body.map(|body| machine.pair_in(body, name!("position"))).unwrap_or_default();
    let corner = |by: f64| Value::vector(x + by, y + by);
    let square = |side: f64| Value::vector(side, side);
    machine
        .thing(
            "Bounds",
            &[
                ("center", corner(0.0)),
                ("min", corner(-HALF)),
                ("max", corner(HALF)),
                ("size", square(2.0 * HALF)),
                ("extents", square(HALF)),
            ],
        )
        .into()
}

/// The floor or the wall, as a hit, a collider and a collision all at once.
fn surface(machine: &mut Machine, is_floor: bool, distance: Number) -> Value {
    let normal = if is_floor { Value::vector(0.0, 1.0) } else { Value::vector(-1.0, 0.0) };
    let fields = [
        ("normal", normal),
        ("distance", distance.into()),
        ("tag", Machine::ground()),
        ("name", Machine::ground()),
        ("layer", Machine::ground()),
        ("enabled", true.into()),
        ("istrigger", false.into()),
        ("contactcount", Value::whole(1)),
    ];
    let id = machine.thing("Ground", &fields);
    let contacts = machine.list(vec![id.into()]);
    machine.put(id, name!("contacts"), contacts);
    machine.object_mut(id).items.push(id.into());
    for key in [name!("collider"), name!("gameobject")] {
        machine.put(id, key, id);
    }
    id.into()
}

/// What a query meets. Its direction says which surface it looks for, or else its words do.
fn query(machine: &mut Machine, body: Id, method: &str, args: &[Value], site: &[Expr]) -> Value {
    let mut names = Vec::new();
    for argument in site {
        argument.mentions(&mut |name| names.push(name.text()));
    }
    let words = Words::of(names);
    let centre = machine.pair_in(body, name!("position"));
    let vectors: Vec<[Number; 2]> = args.iter().filter_map(|arg| arg.pair()).collect();
    let offset =
        |to: [Number; 2], from: [Number; 2]| [0, 1].map(|axis| to[axis].value - from[axis].value);
    let aim = match (method, &vectors[..]) {
        ("linecast", &[from, to]) => Some(offset(to, from)),
        (_, &[.., direction])
            if method.contains("cast")
                && (vectors.len() > 1 || method == "cast" || args.at(0).pair().is_none()) =>
        {
            Some(direction.map(|part| part.value))
        }
        _ => None,
    };
    let place = vectors.first().map(|&origin| offset(origin, centre)).unwrap_or_default();
    let is_sideways = aim.map_or(
        words.has("wall side front") || !words.has(GROUND) && place[0].abs() > place[1].abs(),
        |[x, y]| x.abs() > y.abs(),
    );
    let is_up = aim.map_or(
        words.has("ceiling head top roof") || !words.has(GROUND) && place[1] > 0.0,
        |[_, y]| y > 0.0,
    );
    if is_sideways {
        let meets = machine.stage.wall
            && aim.unwrap_or(place)[0] >= 0.0
            && !words.has("left ledge")
            && !words.without("wall hit").is_elsewhere();
        return if meets { surface(machine, false, Number::ZERO) } else { Value::Nil };
    }
    if is_up
        || machine.stage.floor == Floor::Gone
        || words.without("hit wall").is_elsewhere() && !words.has("ground")
    {
        return Value::Nil;
    }
    let distance = vectors.first().map_or(centre[1], |origin| origin[1]) + HALF;
    let reach =
        args.at(2).number().filter(|_| method == "raycast" && (place[1] + HALF).abs() < SKIN);
    let meets = body::stands(machine, body)
        || reach.is_some_and(|reach| distance.value <= reach.value && words.has("length"));
    if meets { surface(machine, true, distance) } else { Value::Nil }
}

pub fn call(
    machine: &mut Machine,
    on: Value,
    path: Name,
    args: &[Value],
    site: &[Expr],
) -> Option<Value> {
    let (method, body) = (path.plain(), machine.stage.body?);
    if method == "comparetag" {
        return Some(machine.equals(machine.stored(on.id()?, name!("tag"))?, args.at(0)).into());
    }
    if machine.kind(on) == "Ground" {
        return Some(match method {
            "getcontact" => on,
            "getcomponent" | "getcomponentinparent" => Value::Nil,
            _ => return None,
        });
    }
    let is_query = path.owner().starts_with("physics")
        && (method.contains("cast")
            || method.starts_with("overlap")
            || method.starts_with("check"));
    if !is_query
        && !matches!(
            method,
            "istouchinglayers" | "istouching" | "cast" | "getcontacts" | "overlapcollider"
        )
    {
        return None;
    }
    // A collider's own name says what it is for.
    let line =
        machine.program.source(here()).filter(|_| !is_query).and_then(|source| {
            Some(Name::new(source.text.get(here().at as usize..)?.lines().next()?))
        });
    let site: Vec<Expr> = site.iter().cloned().chain(line.map(Expr::Name)).collect();
    let met = query(
        machine,
        body,
        method.trim_end_matches("all").trim_end_matches("nonalloc"),
        args,
        &site,
    );
    let all: Vec<Value> = met.id().map(Value::from).into_iter().collect();
    let results = args
        .iter()
        .find_map(|arg| arg.id().filter(|&id| matches!(machine.object(id).form, Form::List)));
    Some(match results {
        _ if method.starts_with("istouching") => (!met.is_nil()).into(),
        _ if method.ends_with("all") => machine.list(all),
        Some(results) => {
            machine.object_mut(results).items.clone_from(&all);
            Value::whole(all.len())
        }
        None if !is_query => Value::whole(all.len()),
        None => met,
    })
}

fn is_foot(machine: &Machine, id: Id) -> bool {
    let own =
        machine.object(id).class.and_then(|class| machine.members(class)).map(|class| class.name);
    let holder = machine
        .field(id, name!("gameobject"))
        .id()
        .and_then(|holder| machine.field(holder, name!("name")).name());
    own.into_iter().chain(holder).any(|name| name.words().has("ground feet foot"))
}

pub fn send_contacts(machine: &mut Machine, body: Id) {
    let (stands, stood) = (machine.stage.on_floor, machine.field(body, name!("<stood>")).is_true());
    machine.put(body, name!("<stood>"), stands);
    let change = match (stood, stands) {
        (false, true) => "Enter",
        (true, true) => "Stay",
        (true, false) => "Exit",
        (false, false) => return,
    };
    let world = if machine.kind(body.into()) == "Rigidbody" { "" } else { "2D" };
    let [collision, trigger] =
        ["Collision", "Trigger"].map(|kind| Name::new(&format!("On{kind}{change}{world}")));
    let (floor, top) =
        ([surface(machine, true, Number::ZERO)], machine.field(body, name!("gameobject")).id());
    for id in machine.stage.live.clone() {
        let is_on_body = machine.field(id, name!("gameobject")).id() == top;
        if is_on_body {
            machine.send(id, collision, &floor);
        }
        let asks_for_ground = |method: &Variable| {
            Some(mentions(method.value.as_ref()?, |name| name.words().has("ground")))
        };
        if is_foot(machine, id)
            || is_on_body
                && machine.declared(id, trigger, asks_for_ground).is_some_and(|(_, asks)| asks)
        {
            machine.send(id, trigger, &floor);
        }
    }
}
