//! Godot's bodies, and the rays and areas that find the floor.

use super::tree::{self, is_old};
use crate::game::script::meaning::GROUND;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Leaf, Number};
use crate::game::script::run::{Args, Floor, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes, Pair};
use crate::game::words::is_among;

/// How the names of all the engine's methods that move a body begin, apart from its setters.
const MOVING: [&str; 6] = ["apply", "addconstant", "addforce", "move", "translate", "globaltrans"];
/// Those of such names that move nothing across flat ground.
const NOT_MOVING: &str = "applyfloorsnap applyscale applytorque applytorqueimpulse \
    addconstanttorque movetoward movechild movetofront";

pub fn gravity(machine: &Machine, id: Id) -> Pair {
    let mut pull = machine.stage.gravity * -body::up(machine, id);
    if machine.kind(id.into()).starts_with("Rigid") {
        pull = pull * machine.number_in(id, name!("gravityscale"), 1.0);
    }
    [Number::ZERO, pull]
}

/// The property that holds the force which stays on from step to step.
fn lasting_force(machine: &Machine) -> Name {
    if is_old(machine) { name!("appliedforce") } else { name!("constantforce") }
}

fn damping(machine: &Machine, id: Id) -> Number {
    const REPLACE: f64 = 1.0;
    let own = machine.number_in(id, name!("lineardamp"), if is_old(machine) { -1.0 } else { 0.0 });
    let setting = machine.program.project.settings.linear_damp.as_ref();
    let shared = setting.map_or(0.0, |setting| setting.value);
    let shared = Number::leaf(Leaf::Engine(name!("the engine's damping")), shared);
    let replaces = match machine.field(id, name!("lineardampmode")) {
        Value::Unknown(constant) => constant.plain().ends_with("replace"),
        mode => mode.number().is_some_and(|number| number.value == REPLACE),
    };
    match is_old(machine) {
        true if own.value < 0.0 => shared,
        false if !replaces => own + shared,
        _ => own,
    }
}

/// One step of damping, gravity and forces.
fn integrate(machine: &mut Machine, id: Id) {
    let step = machine.stage.tick_length;
    let kept = (Number::from(1.0) - damping(machine, id) * step).max(Number::ZERO);
    let damped = machine.pair_in(id, name!("velocity")).map(|speed| speed * kept);
    body::push(machine, id, machine.pair_in(id, lasting_force(machine)), false);
    let velocity = body::accelerated(machine, id, damped, step);
    machine.put(id, name!("velocity"), velocity);
}

pub fn step_rigid(machine: &mut Machine, id: Id) {
    if !machine.field(id, name!("customintegrator")).is_true() {
        integrate(machine, id);
    }
    let velocity = machine.pair_in(id, name!("velocity"));
    let slides = body::stands(machine, id) && velocity[0].value != 0.0;
    if slides && machine.field(id, name!("<rubs>")).is_true() {
        body::unmodelled(machine, id, name!("friction"), Axes::Across);
    }
    let left = body::fly(machine, id, velocity, machine.stage.tick_length);
    machine.put(id, name!("velocity"), left);
}

/// A call to the physics server, which can change the whole world.
pub fn server(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let is_server = path.owner().starts_with("physics") && path.owner().contains("server");
    if !is_server || !path.plain().contains("set") && !path.plain().contains("apply") {
        return None;
    }
    let parameter = args.at(1).name().filter(|_| path.plain() == "areasetparam");
    let setting = match (parameter.map_or("", Name::plain), args.at(2)) {
        ("areaparamgravity" | "gravity", Value::Number(strength)) => Some(strength.typed(false)),
        _ => None,
    };
    match setting {
        Some(strength) => machine.stage.gravity = tree::along_gravity(machine, strength),
        None => body::unmodelled(machine, machine.stage.body?, path, Axes::Both),
    }
    Some(Value::Nil)
}

fn is_foot(machine: &Machine, id: Id) -> bool {
    let words = machine.field(id, name!("name")).name().unwrap_or_default().words();
    words.has(GROUND) && !words.is_elsewhere()
}

/// An area that is named for the feet meets the floor, and so does a body that reports contacts.
pub fn tell_areas(machine: &mut Machine) {
    let stands = machine.stage.body.is_some_and(|id| body::stands(machine, id));
    for id in machine.stage.live.clone() {
        let feels = match machine.kind(id.into()) {
            "Area2D" => is_foot(machine, id),
            "RigidBody2D" => machine.field(id, name!("contactmonitor")).is_true(),
            _ => false,
        };
        if feels && machine.field(id, name!("<touches>")).is_true() != stands {
            machine.put(id, name!("<touches>"), stands);
            let signal = if stands { name!("body_entered") } else { name!("body_exited") };
            machine.emit_named(id, signal, &[Machine::ground()]);
        }
    }
}

fn floor_normal(machine: &Machine, id: Id) -> Value {
    Value::vector(0.0, body::up(machine, id))
}

fn wall_normal() -> Value {
    Value::vector(-1.0, 0.0)
}

fn contact(machine: &mut Machine, id: Id, [on_wall, on_floor]: [bool; 2]) -> Value {
    if !on_floor && !on_wall {
        return Value::Nil;
    }
    let fields = [
        ("normal", if on_floor { floor_normal(machine, id) } else { wall_normal() }),
        ("collider", Machine::ground()),
        ("remainder", Value::vector(0.0, 0.0)),
    ];
    machine.thing("KinematicCollision2D", &fields).into()
}

/// Godot 4's `move_and_slide`.
fn move_and_slide(machine: &mut Machine, id: Id) -> Value {
    let velocity = machine.pair_in(id, name!("velocity"));
    let was_on_wall = machine.field(id, name!("<on wall>")).is_true();
    let left = body::fly(machine, id, velocity, machine.stage.step());
    machine.put(id, name!("velocity"), left);
    // A body within its safe margin of a wall touches it with no push.
    if was_on_wall && machine.stage.wall && velocity[0].value == 0.0 {
        machine.put(id, name!("<on wall>"), true);
    }
    let touches = |surface| machine.field(id, surface).is_true();
    (touches(name!("<on floor>")) || touches(name!("<on wall>"))).into()
}

/// The methods that change a body's place, speed or forces, and give nothing back.
fn push(machine: &mut Machine, id: Id, method: Name, args: &[Value]) -> Option<()> {
    let (plain, first) = (method.plain(), args.at(0));
    // In Godot 3 these take the point to push at first.
    let has_point = is_old(machine) && matches!(plain, "applyimpulse" | "addforce");
    let added = |machine: &Machine, key, by: Pair| {
        let old = machine.pair_in(id, key);
        [old[0] + by[0], old[1] + by[1]]
    };
    match (plain, args.at(has_point.into()).pair()) {
        ("applycentralimpulse" | "applyimpulse", Some(by)) => body::push(machine, id, by, true),
        ("applycentralforce" | "applyforce", Some(by)) => body::push(machine, id, by, false),
        (
            "addconstantforce" | "addconstantcentralforce" | "addforce" | "addcentralforce",
            Some(by),
        ) => {
            let key = lasting_force(machine);
            machine.put(id, key, added(machine, key, by));
        }
        ("setaxisvelocity", Some([x, y])) if x.value == 0.0 || y.value == 0.0 => {
            let old = machine.pair_in(id, name!("velocity"));
            let kept = |new: Number, old| if new.value == 0.0 { old } else { new };
            machine.put(id, name!("velocity"), [kept(x, old[0]), kept(y, old[1])]);
        }
        ("translate" | "globaltranslate", Some(by)) => body::shift(machine, id, by),
        ("movelocalx", _) => body::shift(machine, id, [first.number()?, Number::ZERO]),
        ("movelocaly", _) => body::shift(machine, id, [Number::ZERO, first.number()?]),
        ("integrateforces", _) => integrate(machine, id),
        _ => {
            let moves = MOVING.iter().any(|start| plain.starts_with(start));
            if machine.stage.body != Some(id) || !moves || is_among(plain, NOT_MOVING) {
                return None;
            }
            body::unmodelled(machine, id, method, Axes::Both);
        }
    }
    Some(())
}

pub fn motion(machine: &mut Machine, id: Id, method: Name, args: &[Value]) -> Option<Value> {
    let on_floor = machine.field(id, name!("<on floor>")).is_true();
    let on_wall = machine.field(id, name!("<on wall>")).is_true();
    let given = args.at(0).pair();
    Some(match method.plain() {
        "moveandslide" | "moveandslidewithsnap" if args.is_empty() => move_and_slide(machine, id),
        "moveandslide" | "moveandslidewithsnap" if let Some(velocity) = given => {
            body::fly(machine, id, velocity, machine.stage.step()).into()
        }
        "moveandcollide"
            if let Some(motion) = given
                && !args.at(if is_old(machine) { 3 } else { 1 }).is_true() =>
        {
            let stopped = body::slide(machine, id, motion);
            contact(machine, id, stopped)
        }
        "moveandcollide" | "testmove" if let Some([x, y]) = given.or(args.at(1).pair()) => {
            let drop = y.value * -body::up(machine, id);
            let meets_floor =
                machine.stage.floor != Floor::Gone && drop > body::height(machine, id);
            let met = contact(machine, id, [machine.stage.wall && x.value > 0.0, meets_floor]);
            if method.plain() == "testmove" { (!met.is_nil()).into() } else { met }
        }
        "isonfloor" | "isonflooronly" => on_floor.into(),
        "isonwall" => on_wall.into(),
        "isonwallonly" => (on_wall && !on_floor).into(),
        "isonceiling" | "isonceilingonly" => false.into(),
        "getfloornormal" | "getcontactlocalnormal" => floor_normal(machine, id),
        "getwallnormal" => wall_normal(),
        "getfloorangle" => 0.0.into(),
        "getplatformvelocity" | "getfloorvelocity" => Value::vector(0.0, 0.0),
        "getslidecount" | "getslidecollisioncount" | "getcontactcount" => {
            Value::whole((on_floor || on_wall).into())
        }
        "getslidecollision" | "getlastslidecollision" => contact(machine, id, [on_wall, on_floor]),
        "getcollidingbodies" => machine.list(on_floor.then(Machine::ground).into_iter().collect()),
        "getgravity" => gravity(machine, id).into(),
        "getrealvelocity" => machine.pair_in(id, name!("velocity")).into(),
        _ => push(machine, id, method, args).map(|()| Value::Nil)?,
    })
}

/// A ray that points down from the feet meets the floor, and one that points right meets the wall.
pub fn sensor(machine: &mut Machine, id: Id, method: &str) -> Option<Value> {
    const QUESTIONS: &str =
        "iscolliding getcollider getcollisionnormal hasoverlappingbodies getoverlappingbodies";
    let kind = machine.kind(id.into());
    // The stand-in's world is a floor and a wall, with no ladder, water or other area.
    match method {
        "hasoverlappingareas" | "overlapsarea" => return Some(false.into()),
        "getoverlappingareas" => return Some(machine.list(Vec::new())),
        _ => {}
    }
    if !is_among(method, QUESTIONS) || kind == "KinematicCollision2D" {
        return None;
    }
    let body = machine.stage.body?;
    let aim = machine.field(id, name!("targetposition")).or(machine.field(id, name!("castto")));
    let aim = aim.pair().map(|[x, y]| [x.value, y.value * -body::up(machine, body)]);
    // A ray points down until it is aimed, and may be turned as well.
    let [x, y] = aim.unwrap_or([0.0, 1.0]);
    let (sin, cos) = machine.number_in(id, name!("rotation"), 0.0).value.sin_cos();
    let [across, down] = [x * cos - y * sin, x * sin + y * cos];
    let words = machine.field(id, name!("name")).name().unwrap_or_default().words();
    let is_down = down > across.abs()
        && !words.has("ledge edge one oneway head top")
        && !words.is_elsewhere()
        && (kind != "Area2D" || is_foot(machine, id));
    let meets = match is_down {
        true => body::stands(machine, body),
        false => machine.stage.wall && across > down.abs() && !words.has("ledge"),
    };
    Some(match method {
        "getcollider" if meets => Machine::ground(),
        "getcollider" => Value::Nil,
        "getcollisionnormal" if is_down => floor_normal(machine, body),
        "getcollisionnormal" => wall_normal(),
        "getoverlappingbodies" => machine.list(meets.then(Machine::ground).into_iter().collect()),
        _ => meets.into(),
    })
}
