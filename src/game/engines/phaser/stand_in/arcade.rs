//! The bodies of Phaser's Arcade Physics.
//!
//! A setter or a property of a body is modelled, or is known to move nothing. Any other makes the
//! body's motion unknown.

use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Id, Machine, Value, toward};
use crate::game::script::stand_in::body::{self, Pair};
use crate::game::script::stand_in::placing::{number, pair, put_at};
use crate::game::script::stand_in::unmodelled::{Axes, unmodelled};
use crate::game::words::is_among;

/// Phaser's own limit on each axis, in pixels a second.
const FASTEST: f64 = 10_000.0;
/// Only a loop that has run away makes more.
const MOST_BODIES: usize = 2000;
const VECTORS: [&str; 5] = ["velocity", "gravity", "acceleration", "drag", "maxVelocity"];
/// Each with its setter, as `Name::plain` spells that.
const OPTIONS: [(&str, &str); 6] = [
    ("allowGravity", "setallowgravity"),
    ("allowDrag", "setallowdrag"),
    ("useDamping", "setdamping"),
    ("maxSpeed", "setmaxspeed"),
    ("enable", "setenable"),
    ("moves", ""),
];
/// Properties, and setters without their `set`, that change nothing in a jump from a flat floor.
const HARMLESS: &str = "size offset circle width height bounce bouncex bouncey collideworldbounds \
    onworldbounds oncollide onoverlap boundsrectangle checkcollision immovable pushable mass \
    friction frictionx frictiony allowrotation angularvelocity angularacceleration angulardrag \
    maxangular slidefactor syncbounds debug debugshowbody debugshowvelocity debugbodycolor \
    collisioncategory collideswith updatefromgameobject updatebounds updatecenter refreshbody";
/// A sprite's methods that reach its body, and are not modelled. Its others only change its looks.
const SPRITE_MOVERS: &str = "setdirectcontrol setrandomposition copyposition";

/// Where a sprite's place is kept. It is made when it is first needed, with no physics yet.
fn place_of(machine: &mut Machine, sprite: Value) -> Option<Id> {
    let holder = match (sprite, machine.kind(sprite)) {
        (Value::Object(id), "Body") => return Some(id),
        (Value::Object(_), "" | "Scene" | "Timer" | "keyboard") => return None,
        (Value::Object(id), _) => id,
        (Value::Unknown(path), _) if path.words().has("player") => machine.assumed,
        _ => return None,
    };
    if let Some(id) = machine.field(holder, name!("<body>")).id() {
        return Some(id);
    }
    if machine.stage.bodies.len() == MOST_BODIES {
        return None;
    }
    let id = machine.thing("Body", &VECTORS.map(|field| (field, Value::vector(0.0, 0.0))));
    machine.put(id, name!("maxVelocity"), Value::vector(FASTEST, FASTEST));
    for on in [name!("allowGravity"), name!("allowDrag"), name!("enable"), name!("moves")] {
        machine.put(id, on, true);
    }
    machine.put(id, name!("useDamping"), false);
    body::add(machine, id, machine.pair_in(holder, name!("<start>")), -1.0);
    machine.put(holder, name!("<body>"), id);
    Some(id)
}

pub fn body_of(machine: &mut Machine, sprite: Value) -> Option<Id> {
    let id = place_of(machine, sprite)?;
    if machine.stored(id, name!("<has physics>")).is_none() {
        machine.put(id, name!("<has physics>"), true);
        // A class may declare the field, which would hide the engine's.
        if let Some(holder) = sprite.id().filter(|&holder| holder != id) {
            machine.put(holder, name!("body"), id);
        }
    }
    Some(id)
}

fn touches(machine: &Machine, id: Id, side: Name) -> bool {
    machine.field(id, side).is_true()
}

pub fn get(machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
    Some(match name.text() {
        "body" => body_of(machine, owner)?.into(),
        axis @ ("x" | "y") => {
            let id = place_of(machine, owner)?;
            machine.pair_in(id, name!("position"))[usize::from(axis == "y")].into()
        }
        "blocked" | "touching" => {
            let id = body_of(machine, owner)?;
            let down = touches(machine, id, name!("<on floor>"));
            let right = touches(machine, id, name!("<on wall>"));
            let sides = [
                ("down", down),
                ("right", right),
                ("up", false),
                ("left", false),
                ("none", !down && !right),
            ];
            machine.thing("Sides", &sides.map(|(side, is_met)| (side, is_met.into()))).into()
        }
        _ => return None,
    })
}

/// Says whether the value is taken, so that it need not be stored.
pub fn set(machine: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
    let Value::Object(id) = owner else { return false };
    if matches!(name.text(), "x" | "y")
        && let Some(id) = place_of(machine, owner)
    {
        let mut place = machine.pair_in(id, name!("position"));
        place[usize::from(name.text() == "y")] = machine.to_number(value, 0.0);
        put_at(machine, id, place);
        return true;
    }
    let is_known = is_among(name.plain(), HARMLESS) || name.text() == "maxSpeed";
    if machine.kind(owner) == "Body" && !is_known {
        unmodelled(machine, id, name!("Body").dot(name), Axes::Both);
    }
    false
}

pub fn call(machine: &mut Machine, on: Value, path: Name, args: &[Value]) -> Option<Value> {
    let method = path.plain();
    let (property, is_body) =
        (method.strip_prefix("set").unwrap_or(method), machine.kind(on) == "Body");
    let vector = VECTORS.into_iter().find_map(|field| {
        let axis = method.strip_prefix("set")?.strip_prefix(Name::new(field).plain())?;
        Some((Name::new(field), axis))
    });
    let option = OPTIONS.into_iter().find(|(_, setter)| *setter == method);
    match method {
        _ if let Some((field, axis)) = vector => {
            let id = body_of(machine, on)?;
            let both = with_axis(machine, machine.pair_in(id, field), axis, args);
            machine.put(id, field, both);
        }
        _ if let Some((field, _)) = option => {
            let id = body_of(machine, on)?;
            machine.put(id, Name::new(field), args.at(0).or(true));
        }
        "setx" | "sety" | "setposition" => {
            let id = place_of(machine, on)?;
            let place = with_axis(machine, machine.pair_in(id, name!("position")), property, args);
            put_at(machine, id, place);
        }
        "stop" | "reset" if is_body => {
            for field in [name!("velocity"), name!("acceleration")] {
                machine.put(on.id()?, field, Pair::default());
            }
            if method == "reset" {
                put_at(machine, on.id()?, pair(machine, args, 0));
            }
        }
        "onfloor" | "onwall" => {
            let id = body_of(machine, on)?;
            let side = if method == "onfloor" { name!("<on floor>") } else { name!("<on wall>") };
            return Some(touches(machine, id, side).into());
        }
        "onceiling" => return Some(false.into()),
        _ if is_body && (method.starts_with("delta") || method.starts_with("get")) => return None,
        _ if is_body && !is_among(property, HARMLESS) || is_among(method, SPRITE_MOVERS) => {
            let id = place_of(machine, on)?;
            unmodelled(machine, id, name!("Body").dot(path), Axes::Both);
        }
        // Phaser's setters give their object back.
        _ if method.starts_with("set") && !machine.kind(on).is_empty() => {}
        _ => return None,
    }
    Some(on)
}

/// What a setter for one axis or both makes of a vector. One number stands for both.
fn with_axis(machine: &Machine, [x, y]: Pair, axis: &str, args: &[Value]) -> Pair {
    let given = number(machine, args, 0);
    match axis {
        "x" => [given, y],
        "y" => [x, given],
        _ if args.at(1).is_nil() => [given; 2],
        _ => pair(machine, args, 0),
    }
}

fn is_on(machine: &mut Machine, id: Id, option: Name) -> bool {
    machine.truth(machine.field(id, option))
}

/// As `World.computeVelocity` has it.
pub fn step(machine: &mut Machine, id: Id) {
    let needs = [name!("<has physics>"), name!("enable"), name!("moves")];
    if !needs.into_iter().all(|option| is_on(machine, id, option)) {
        return;
    }
    if machine.number_in(machine.assumed, name!("<time scale>"), 1.0).value != 1.0 {
        unmodelled(machine, id, name!("world.timeScale"), Axes::Both);
    }
    let length = machine.stage.tick_length;
    let [mut velocity, mut gravity, acceleration, drag, most] = [
        name!("velocity"),
        name!("gravity"),
        name!("acceleration"),
        name!("drag"),
        name!("maxVelocity"),
    ]
    .map(|field| machine.pair_in(id, field));
    gravity[1] = gravity[1] + machine.stage.gravity;
    if !is_on(machine, id, name!("allowGravity")) {
        gravity = Pair::default();
    }
    for axis in 0..2 {
        let mut speed = velocity[axis] + (gravity[axis] + acceleration[axis]) * length;
        let has_drag = acceleration[axis].value == 0.0 && drag[axis].value != 0.0;
        if has_drag && is_on(machine, id, name!("allowDrag")) {
            speed = if is_on(machine, id, name!("useDamping")) {
                speed * drag[axis].pow(length)
            } else {
                toward(speed, Number::ZERO, drag[axis] * length)
            };
        }
        velocity[axis] = speed.min(most[axis]).max(-most[axis]);
    }
    let fastest = machine.number_in(id, name!("maxSpeed"), -1.0);
    let speed = velocity[0].value.hypot(velocity[1].value);
    if (0.0..speed).contains(&fastest.value) {
        velocity = velocity.map(|part| fastest * (part.value / speed));
    }
    let left = body::fly(machine, id, velocity, length);
    machine.put(id, name!("velocity"), left);
}
