//! The player's `Rigidbody2D` or `Rigidbody`: what scripts and prefabs do to it, and its step.

use crate::game::project::Object;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here, move_to};
use crate::game::script::run::{Args, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes, Pair};
use crate::game::words::is_among;

const MODELLED: &str = "mass gravityscale drag lineardrag lineardamping bodytype iskinematic \
    usegravity useautomass";
/// How the names of the properties begin that cannot change a move on flat ground.
const HARMLESS: &str = "angular maxangular rotation freezerotation inertia centerofmass implicit \
    automatic interpolat collisiondetection detectcollisions sleep usefullkinematic material \
    sharedmaterial includelayers excludelayers solver maxdepenetration totaltorque name tag \
    enabled gameobject serializedversion objecthideflags hideflags prefab correspondingsource";
/// How the names of a body's methods begin that only ask, or only turn it.
const HARMLESS_CALLS: &str = "get is try compare cast overlap closest distance sweep wakeup \
    addtorque addrelativetorque moverotation setrotation reset tostring equals";
/// How the names of the components end that have no hold on a body.
const HARMLESS_COMPONENTS: &str = "Transform Renderer Collider Collider2D Rigidbody Rigidbody2D \
    CharacterController Behaviour Animator Animation Source Listener Filter Zone ParticleSystem \
    Light Camera Group Mask Canvas Layer Mesh Director Projector Halo Flare Effect Obstacle \
    Effector2D Player Grid Tilemap Probe Skybox";
/// The bits of `constraints` that freeze x and y, in two dimensions and in three.
const FROZEN: [u32; 2] = [0b11, 0b110];

pub fn is_spatial(machine: &Machine, body: Id) -> bool {
    machine.kind(body.into()) == "Rigidbody"
}

fn starts_with_any(word: &str, starts: &str) -> bool {
    starts.split_whitespace().any(|start| word.starts_with(start))
}

fn check_property(machine: &mut Machine, body: Id, property: Name, value: Value) {
    let is_understood = match (property.plain(), value) {
        ("simulated", _) => value.is_true(),
        ("constraints", Value::Number(bits)) => {
            bits.value as u32 & FROZEN[usize::from(is_spatial(machine, body))] == 0
        }
        ("constraints", Value::Unknown(constant)) => {
            starts_with_any(constant.plain(), "none freezerotation freezepositionz")
        }
        (plain, _) => is_among(plain, MODELLED) || starts_with_any(plain, HARMLESS),
    };
    if !is_understood {
        body::unmodelled(machine, body, property, Axes::Both);
    }
}

pub fn check_component(machine: &mut Machine, body: Id, class: &str) {
    if !HARMLESS_COMPONENTS.split_whitespace().any(|end| class.ends_with(end)) {
        body::unmodelled(machine, body, Name::new(class), Axes::Both);
    }
}

/// Notes what a prefab gives the body that is not modelled. `components` are its game object's.
pub fn check_saved(machine: &mut Machine, body: Id, components: &[Object]) {
    let place = here();
    for component in components {
        for (index, (key, saved)) in component.fields.iter().enumerate() {
            if component.class.starts_with("Rigidbody") {
                move_to(machine.program.place_of(&saved.origin));
                let value = saved.value.number().map_or(Value::Nil, Value::from);
                check_property(machine, body, Name::new(key.trim_start_matches("m_")), value);
            } else if index == 0 && component.fields.flag("m_Enabled") != Some(false) {
                move_to(machine.program.place_of(&saved.origin));
                check_component(machine, body, &component.class);
            }
        }
    }
    move_to(place);
}

/// The body's velocity. A script that touches it shows that there is a body.
pub fn velocity(machine: &mut Machine, body: Id) -> Pair {
    machine.put(body, name!("<unused>"), false);
    machine.pair_in(body, name!("velocity"))
}

/// A script gives one of the body's properties a value. Says whether that is done with.
pub fn set(machine: &mut Machine, body: Id, property: Name, value: Value) -> bool {
    let [x, y] = machine.pair_in(body, name!("velocity"));
    let new = match (property.plain(), value) {
        ("velocity" | "linearvelocity", Value::Vector(new)) => new,
        ("velocityx" | "linearvelocityx", _) => [machine.to_number(value, 0.0), y],
        ("velocityy" | "linearvelocityy", _) => [x, machine.to_number(value, 0.0)],
        ("lineardamping", _) => {
            machine.put(body, name!("drag"), value);
            return true;
        }
        _ => {
            check_property(machine, body, property, value);
            return false;
        }
    };
    velocity(machine, body);
    machine.put(body, name!("velocity"), new);
    true
}

fn add_force(machine: &mut Machine, body: Id, mut force: Pair, args: &[Value]) {
    let mode = args.last().and_then(|mode| mode.name()).map_or("", Name::plain);
    if matches!(mode, "velocitychange" | "acceleration") {
        force = force.map(|part| part * machine.number_in(body, name!("mass"), 1.0));
    }
    velocity(machine, body);
    body::push(machine, body, force, matches!(mode, "impulse" | "velocitychange"));
}

pub fn call(machine: &mut Machine, on: Value, method: Name, args: &[Value]) -> Option<Value> {
    let body = machine.stage.body?;
    let holder = |id: Id| machine.field(id, name!("gameobject")).id();
    let is_own = on.id().map(holder) == Some(holder(body));
    let given = match args.at(0) {
        Value::Unknown(_) => [machine.to_number(args.at(0), 0.0); 2],
        _ => args.point(),
    };
    let [x, y] = machine.pair_in(body, name!("position"));
    match method.plain() {
        "addforce" | "addrelativeforce" | "addforceatposition" if is_own => {
            add_force(machine, body, given, args);
        }
        "addforcex" if is_own => add_force(machine, body, [given[0], Number::ZERO], args),
        "addforcey" if is_own => add_force(machine, body, [Number::ZERO, given[0]], args),
        "translate" if is_own => body::shift(machine, body, given),
        "moveposition" if is_own => {
            machine.put(body, name!("<unused>"), true);
            body::slide(machine, body, [given[0] - x, given[1] - y]);
        }
        // A character controller: the engine's, or one whose script is missing.
        "move" if args.at(0).pair().is_some() => _ = body::slide(machine, body, given),
        plain => {
            let is_on_body = on.id() == Some(body) && !starts_with_any(plain, HARMLESS_CALLS);
            // Tweens are methods that libraries add to a transform.
            let carries = starts_with_any(
                plain,
                "setposition setlocalposition simplemove domove \
                dolocalmove dojump dolocaljump leanmove",
            );
            if is_on_body || is_own && carries {
                body::unmodelled(machine, body, method, Axes::Both);
            }
            return None;
        }
    }
    Some(Value::Nil)
}

pub fn step(machine: &mut Machine, body: Id) {
    let step = machine.stage.tick_length;
    let kind = machine.field(body, name!("bodytype"));
    let is_kinematic = machine.field(body, name!("iskinematic")).is_true()
        || kind.is_true()
        || kind.name().is_some_and(|constant| constant.plain() != "dynamic");
    let velocity = machine.pair_in(body, name!("velocity"));
    if is_kinematic || machine.field(body, name!("<unused>")).is_true() {
        body::shift(machine, body, velocity.map(|speed| speed * step));
        machine.stage.has_floor_after_move();
        machine.stage.on_floor = body::stands(machine, body);
    } else if is_spatial(machine, body) {
        let has_gravity = machine.field(body, name!("usegravity")).or(true).is_true();
        machine.put(body, name!("gravityscale"), f64::from(has_gravity));
        // PhysX multiplies where Box2D divides.
        let drag = machine.number_in(body, name!("drag"), 0.0);
        let kept = (Number::from(1.0) - drag * step).max(Number::ZERO);
        let velocity = body::accelerated(machine, body, velocity, step);
        let left = body::fly(machine, body, velocity.map(|speed| speed * kept), step);
        machine.put(body, name!("velocity"), left);
    } else {
        body::step_box2d(machine, body, step);
    }
}
