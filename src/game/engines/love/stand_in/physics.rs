//! `love.physics`, and Windfield over it: bodies that each have a floor of their own.
//!
//! A method of a body, a fixture or a world is modelled, or is known to move nothing. Any other
//! makes the body's motion unknown.

use std::f64::consts::PI;

use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Id, Machine, Value, toward};
use crate::game::script::stand_in::body::{self, Pair};
use crate::game::script::stand_in::placing::{count_steps, number, pair, put_at};
use crate::game::script::stand_in::unmodelled::{Axes, unmodelled};
use crate::game::words::is_among;

/// Pixels to a metre, until a game says otherwise.
const METRE: f64 = 30.0;
const WINDFIELD_METRE: f64 = 32.0;
/// Box2D's `b2_maxTranslation`: the metres that a body may move in one step.
const LONGEST_MOVE: f64 = 2.0;
const USUAL_FRICTION: f64 = 0.2;
/// In pixels. Bodies are often placed a little way into their floor.
const OVERLAP: f64 = 4.0;

/// These change nothing in a jump from a flat floor, up to its landing.
const HARMLESS: &str = "setbullet setsleepingallowed setawake setangle setangularvelocity \
    setangulardamping setinertia setrestitution setcategory setmask setgroupindex setfilterdata \
    setcontactfilter destroy release type typeof testpoint draw setcollisionclass \
    addcollisionclass setobject setpresolve setpostsolve setquerydebugdrawing";

pub fn call(machine: &mut Machine, on: Value, path: Name, args: &[Value]) -> Option<Value> {
    let kind = machine.kind(on);
    let Some(id) = on.id().filter(|_| is_among(kind, "Body Fixture World Contact")) else {
        return make(machine, path, args);
    };
    let method = path.plain();
    let known = match (kind, method) {
        (_, "getuserdata") => Some(machine.field(id, name!("<data>"))),
        (_, "setuserdata") => store(machine, id, name!("<data>"), args.at(0)),
        (_, "isdestroyed") => Some(false.into()),
        ("Body", _) => body_method(machine, id, method, args),
        ("Fixture", _) => fixture_method(machine, id, method, args),
        ("World", _) => world_method(machine, id, method, args),
        _ => contact_method(machine, id, method),
    };
    let only_asks = ["get", "is", "query", "raycast"].iter().any(|verb| method.starts_with(verb));
    if known.is_some() || only_asks || kind == "Contact" || is_among(method, HARMLESS) {
        return known;
    }
    let moved = match kind {
        "World" => machine.stage.bodies.clone(),
        "Fixture" => vec![machine.field(id, name!("body")).id()?],
        _ => vec![id],
    };
    for body in moved {
        unmodelled(machine, body, Name::new(kind).dot(path), Axes::Both);
    }
    None
}

fn store(machine: &mut Machine, id: Id, field: Name, value: impl Into<Value>) -> Option<Value> {
    machine.put(id, field, value);
    Some(Value::Nil)
}

/// What `love.physics` itself does.
fn make(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let is_windfield = path.plain() == "newworld" && path.text().contains("windfield");
    if path.owner() != "physics" && !is_windfield {
        return None;
    }
    Some(match path.plain() {
        "setmeter" => store(machine, machine.assumed, name!("<metre>"), args.at(0))?,
        "getmeter" => metre(machine).into(),
        "newworld" => {
            if is_windfield {
                machine.put(machine.assumed, name!("<metre>"), WINDFIELD_METRE);
            }
            let world = machine.thing("World", &[]);
            world_method(machine, world, "setgravity", args);
            world.into()
        }
        "newbody" => new_body(machine, pair(machine, args, 1), args.at(3)).into(),
        "newfixture" => {
            let density = machine.to_number(args.at(2).or(1.0), 1.0);
            let shape = args.at(1).id().unwrap_or_else(|| machine.table());
            new_fixture(machine, args.at(0).id()?, shape, density).into()
        }
        joint if joint.ends_with("joint") => {
            for body in args.iter().filter_map(|arg| arg.id()) {
                unmodelled(machine, body, path, Axes::Both);
            }
            return None;
        }
        kind => new_shape(machine, kind, args)?.into(),
    })
}

fn metre(machine: &Machine) -> Number {
    machine.to_number(machine.field(machine.assumed, name!("<metre>")).or(METRE), METRE)
}

/// A shape is its area, and the box around it.
fn new_shape(machine: &mut Machine, kind: &str, args: &[Value]) -> Option<Id> {
    let listed = args.iter().map(|&arg| machine.items(arg)).find(|items| !items.is_empty());
    let given = listed.unwrap_or(args).iter().filter(|arg| !matches!(arg, Value::Bool(_)));
    let numbers: Vec<Number> = given.map(|&arg| machine.to_number(arg, 1.0).typed(false)).collect();
    let around =
        |[x, y]: Pair, [across, down]: Pair| [[x - across, y - down], [x + across, y + down]];
    let zero = Number::ZERO;
    let (area, corners) = match (kind, &numbers[..]) {
        ("newrectangleshape", &[width, height]) => {
            (width * height, around([zero; 2], [width / 2.0, height / 2.0]))
        }
        ("newrectangleshape", &[x, y, width, height, ..]) => {
            (width * height, around([x, y], [width / 2.0, height / 2.0]))
        }
        ("newcircleshape", &[radius]) => (radius * radius * PI, around([zero; 2], [radius; 2])),
        ("newcircleshape", &[x, y, radius]) => (radius * radius * PI, around([x, y], [radius; 2])),
        ("newpolygonshape" | "newedgeshape" | "newchainshape", _) => {
            let points: Vec<Pair> = numbers.chunks_exact(2).map(|two| [two[0], two[1]]).collect();
            let (mut area, mut corners) = (zero, [*points.first()?; 2]);
            for (point, next) in points.iter().zip(points.iter().cycle().skip(1)) {
                area = area + (point[0] * next[1] - next[0] * point[1]) / 2.0;
                corners[0] = [0, 1].map(|axis| corners[0][axis].min(point[axis]));
                corners[1] = [0, 1].map(|axis| corners[1][axis].max(point[axis]));
            }
            (if kind == "newpolygonshape" { area.abs() } else { zero }, corners)
        }
        _ => return None,
    };
    let fields = [
        ("<area>", area.into()),
        ("<top left>", corners[0].into()),
        ("<bottom right>", corners[1].into()),
        ("<round>", (kind == "newcircleshape").into()),
    ];
    Some(machine.thing("Shape", &fields))
}

/// Its items are its fixtures.
fn new_body(machine: &mut Machine, place: Pair, kind: Value) -> Id {
    let id = machine.thing("Body", &[]);
    body::add(machine, id, place, -1.0);
    set_type(machine, id, kind.or(Value::text("static")));
    id
}

fn set_type(machine: &mut Machine, id: Id, kind: Value) {
    machine.stage.bodies.retain(|&other| other != id);
    if kind.name() == Some(name!("dynamic")) {
        machine.stage.bodies.push(id);
    }
    machine.put(id, name!("<type>"), kind);
    reset_mass(machine, id);
}

fn new_fixture(machine: &mut Machine, body: Id, shape: Id, density: Number) -> Id {
    let fields = [("body", body.into()), ("<shape>", shape.into()), ("<density>", density.into())];
    let fixture = machine.thing("Fixture", &fields);
    machine.object_mut(body).items.push(fixture.into());
    machine.object_mut(machine.assumed).items.push(fixture.into());
    if density.value > 0.0 {
        reset_mass(machine, body);
    }
    fixture
}

fn fixtures(machine: &Machine, holder: Id) -> Vec<Id> {
    machine.items(holder.into()).iter().filter_map(|fixture| fixture.id()).collect()
}

fn of_shape(machine: &Machine, fixture: Id, field: Name) -> Value {
    let shape = machine.field(fixture, name!("<shape>")).id();
    shape.map_or(Value::Nil, |shape| machine.field(shape, field))
}

/// Box2D does this whenever the fixtures, the type or the rotation change, and so forgets `setMass`.
fn reset_mass(machine: &mut Machine, body: Id) {
    if !machine.stage.bodies.contains(&body) {
        return;
    }
    let mut mass = Number::ZERO;
    for fixture in fixtures(machine, body) {
        let area = of_shape(machine, fixture, name!("<area>"));
        let area = machine.to_number(area.or(Value::Unknown(name!("a shape's area"))), 1.0);
        mass = mass + area * machine.number_in(fixture, name!("<density>"), 1.0);
    }
    let mass = mass / metre(machine) / metre(machine);
    machine.put(body, name!("mass"), if mass.value > 0.0 { mass } else { 1.0.into() });
}

fn body_method(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let [x, y] = machine.pair_in(id, name!("position"));
    let given = pair(machine, args, 0);
    let factor = machine.to_number(args.at(0), 1.0);
    match method {
        "getx" => return Some(x.into()),
        "gety" => return Some(y.into()),
        "getposition" | "getworldcenter" => return Some(machine.several(&[x.into(), y.into()])),
        "getlinearvelocity" => {
            return Some(machine.several(&machine.pair_in(id, name!("velocity")).map(Value::from)));
        }
        "getmass" => return Some(machine.number_in(id, name!("mass"), 1.0).into()),
        "getgravityscale" => return Some(machine.number_in(id, name!("gravityscale"), 1.0).into()),
        "gettype" => return Some(machine.field(id, name!("<type>"))),
        "getfixtures" | "getfixturelist" => {
            return Some(machine.list(machine.items(id.into()).to_vec()));
        }
        "getcontacts" | "getcontactlist" => return Some(contacts(machine, &[id])),
        "istouching" => {
            let floor = floor_of(machine, id);
            let is_floor = machine.field(floor, name!("body")).id() == args.at(0).id();
            return Some((is_floor && stands(machine, id)).into());
        }
        "enter" | "exit" | "stay" => {
            return Some(meets_class(machine, id, method, args.at(0)).into());
        }
        "settype" => set_type(machine, id, args.at(0)),
        "setx" => put_at(machine, id, [given[0], y]),
        "sety" => put_at(machine, id, [x, given[0]]),
        "setposition" => put_at(machine, id, given),
        "setlinearvelocity" => machine.put(id, name!("velocity"), given),
        "setmass" => machine.put(id, name!("mass"), factor),
        "setgravityscale" => machine.put(id, name!("gravityscale"), factor),
        "setlineardamping" => machine.put(id, name!("drag"), given[0]),
        "resetmassdata" => reset_mass(machine, id),
        "setactive" if args.at(0).is_true() => {}
        "setfixedrotation" => {
            if machine.field(id, name!("<upright>")).is_true() != args.at(0).is_true() {
                machine.put(id, name!("<upright>"), args.at(0));
                reset_mass(machine, id);
            }
        }
        "applylinearimpulse" => body::push(machine, id, given, true),
        "applyforce" => body::push(machine, id, given, false),
        // Windfield's collider has its fixture's methods too.
        _ => {
            return fixture_method(
                machine,
                machine.field(id, name!("fixture")).id()?,
                method,
                args,
            );
        }
    }
    Some(Value::Nil)
}

fn fixture_method(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    match method {
        "getbody" => machine.stored(id, name!("body")),
        "getshape" => machine.stored(id, name!("<shape>")),
        "issensor" => Some(is_sensor(machine, id).into()),
        "setsensor" => store(machine, id, name!("<sensor>"), args.at(0)),
        "setfriction" => store(machine, id, name!("<friction>"), number(machine, args, 0)),
        "setdensity" => store(machine, id, name!("<density>"), machine.to_number(args.at(0), 1.0)),
        _ => None,
    }
}

fn contact_method(machine: &mut Machine, id: Id, method: &str) -> Option<Value> {
    Some(match method {
        "istouching" | "isenabled" => true.into(),
        "getnormal" => machine.several(&[0.0.into(), (-1.0).into()]),
        "getfixtures" => machine.several(&machine.object(id).items.clone()),
        _ => return None,
    })
}

fn world_method(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    match method {
        "update" => {
            count_steps(machine);
            for body in machine.stage.bodies.clone() {
                step(machine, id, body, number(machine, args, 0));
            }
        }
        "setcallbacks" => machine.object_mut(id).items = args.to_vec(),
        "setgravity" => {
            machine.put(id, name!("<wind>"), number(machine, args, 0));
            machine.stage.gravity = number(machine, args, 1);
        }
        "getgravity" => {
            let wind = machine.field(id, name!("<wind>"));
            return Some(machine.several(&[wind, machine.stage.gravity.into()]));
        }
        "getcontacts" | "getcontactlist" => {
            return Some(contacts(machine, &machine.stage.bodies.clone()));
        }
        "queryrectanglearea" | "querycirclearea" | "queryline" => {
            let classes = machine.items(*args.last()?).to_vec();
            let is_ground =
                classes.into_iter().any(|class| machine.equals(Machine::ground(), class));
            let all_stand = machine.stage.bodies.iter().all(|&id| body::stands(machine, id));
            let found = (is_ground && all_stand).then(Machine::ground);
            return Some(machine.list(found.into_iter().collect()));
        }
        _ => return new_collider(machine, method, args).map(Value::from),
    }
    Some(Value::Nil)
}

/// Windfield's collider is a body with a fixture and a sensor of the same shape. Both have mass.
fn new_collider(machine: &mut Machine, method: &str, args: &[Value]) -> Option<Id> {
    let kind = method.strip_prefix("new")?.strip_suffix("collider")?;
    let mut place = pair(machine, args, 0);
    let shape = match kind {
        "circle" => new_shape(machine, "newcircleshape", args.get(2..3)?)?,
        "rectangle" | "bsgrectangle" => {
            place = [0, 1].map(|axis| place[axis] + number(machine, args, axis + 2) / 2.0);
            new_shape(machine, "newrectangleshape", args.get(2..4)?)?
        }
        "polygon" => new_shape(machine, "newpolygonshape", args)?,
        _ => new_shape(machine, "newchainshape", args)?,
    };
    if kind == "bsgrectangle" {
        let cut_corners = number(machine, args, 4).pow(2.0) * 2.0;
        machine.put(
            shape,
            name!("<area>"),
            machine.number_in(shape, name!("<area>"), 0.0) - cut_corners,
        );
    }
    let id = new_body(machine, place, Value::text("dynamic"));
    let [solid, sensor] = [(); 2].map(|()| new_fixture(machine, id, shape, 1.0.into()));
    machine.put(sensor, name!("<sensor>"), true);
    machine.put(id, name!("body"), id);
    machine.put(id, name!("fixture"), solid);
    Some(id)
}

/// Windfield's `enter`, `exit` and `stay`, for a class of colliders.
fn meets_class(machine: &mut Machine, id: Id, event: &str, class: Value) -> bool {
    let (now, before) = (stands(machine, id), machine.field(id, name!("<stood>")).is_true());
    let happens = match event {
        "enter" => now && !before,
        "exit" => before && !now,
        _ => now,
    };
    happens && machine.equals(Machine::ground(), class)
}

fn stands(machine: &Machine, id: Id) -> bool {
    machine.field(id, name!("<on floor>")).is_true()
}

fn is_sensor(machine: &Machine, fixture: Id) -> bool {
    machine.field(fixture, name!("<sensor>")).is_true()
}

/// A fixture's left and top, and its right and bottom, in the world.
fn bounds(machine: &Machine, fixture: Id) -> Option<[[f64; 2]; 2]> {
    let place = machine.pair_in(machine.field(fixture, name!("body")).id()?, name!("position"));
    let corner = |field| {
        let corner = of_shape(machine, fixture, field).pair()?;
        Some([0, 1].map(|axis| corner[axis].value + place[axis].value))
    };
    Some([corner(name!("<top left>"))?, corner(name!("<bottom right>"))?])
}

/// The fixture that the body would first fall on, or a nameless one where its level is not built here.
fn floor_of(machine: &mut Machine, body: Id) -> Id {
    if let Some(floor) = machine.field(body, name!("<floor>")).id() {
        return floor;
    }
    let [x, y] = machine.pair_in(body, name!("position")).map(|side| side.value);
    let all = fixtures(machine, machine.assumed);
    machine.spend(all.len());
    let top_below = |fixture: Id| {
        let [[left, top], [right, _]] = bounds(machine, fixture)?;
        let owner = machine.field(fixture, name!("body")).id()?;
        let is_solid = !is_sensor(machine, fixture) && !machine.stage.bodies.contains(&owner);
        (is_solid && (left..=right).contains(&x) && top > y - OVERLAP).then_some((top, fixture))
    };
    let nearest = all.into_iter().filter_map(top_below).min_by(|a, b| a.0.total_cmp(&b.0));
    let floor = match nearest {
        Some((_, fixture)) => fixture,
        None => machine.thing("Fixture", &[("<data>", Machine::ground())]),
    };
    machine.put(body, name!("<floor>"), floor);
    floor
}

/// The body's lowest solid fixture, and each sensor that reaches as low.
fn feet(machine: &Machine, body: Id) -> Vec<Id> {
    let bottom = |fixture: Id| bounds(machine, fixture).map_or(0.0, |[_, corner]| corner[1]);
    let (mut sensors, solids): (Vec<Id>, Vec<Id>) =
        fixtures(machine, body).into_iter().partition(|&fixture| is_sensor(machine, fixture));
    let Some(sole) = solids.into_iter().max_by(|&a, &b| bottom(a).total_cmp(&bottom(b))) else {
        return Vec::new();
    };
    sensors.retain(|&sensor| bottom(sensor) >= bottom(sole));
    [vec![sole], sensors].concat()
}

/// Games keep the contact that they landed by, to know it when it ends, so it is made once.
fn contact_of(machine: &mut Machine, body: Id, foot: Id) -> Value {
    if let Some(contact) = machine.stored(foot, name!("<contact>")) {
        return contact;
    }
    let (floor, contact) = (floor_of(machine, body), machine.thing("Contact", &[]));
    machine.object_mut(contact).items = vec![floor.into(), foot.into()];
    machine.put(foot, name!("<contact>"), contact);
    contact.into()
}

fn contacts(machine: &mut Machine, bodies: &[Id]) -> Value {
    let mut all = Vec::new();
    for &body in bodies {
        if stands(machine, body) {
            all.extend(feet(machine, body).into_iter().map(|foot| contact_of(machine, body, foot)));
        }
    }
    machine.list(all)
}

/// The share of the floor's push that can slow the body, as Box2D mixes two frictions.
fn grip(machine: &mut Machine, body: Id) -> Number {
    let Some(&sole) = feet(machine, body).first() else { return Number::ZERO };
    let [own, floors] = [sole, floor_of(machine, body)]
        .map(|fixture| machine.number_in(fixture, name!("<friction>"), USUAL_FRICTION));
    // A ball that may turn rolls, and keeps most of its speed.
    let rolls = of_shape(machine, sole, name!("<round>")).is_true()
        && !machine.field(body, name!("<upright>")).is_true();
    if rolls && own.value * floors.value > 0.0 {
        unmodelled(machine, body, name!("the rolling of a circle"), Axes::Across);
    }
    Number::from((own.value * floors.value).sqrt())
}

fn step(machine: &mut Machine, world: Id, id: Id, length: Number) {
    let stood = stands(machine, id);
    let mut velocity =
        body::accelerated(machine, id, machine.pair_in(id, name!("velocity")), length);
    let (wind, damping) =
        (machine.number_in(world, name!("<wind>"), 0.0), machine.number_in(id, name!("drag"), 0.0));
    if wind.value != 0.0 {
        velocity[0] = velocity[0] + wind * length;
    }
    if damping.value != 0.0 {
        velocity = velocity.map(|speed| speed / (damping * length + 1.0));
    }
    if stood && velocity[0].value != 0.0 && velocity[1].value > 0.0 {
        let loss = grip(machine, id).value * velocity[1].value;
        velocity[0] = toward(velocity[0], Number::ZERO, loss.into());
    }
    let speed = velocity[0].value.hypot(velocity[1].value);
    let fastest = metre(machine).value * LONGEST_MOVE / length.value;
    if speed > fastest {
        velocity = velocity.map(|part| Number::from(part.value * fastest / speed));
    }
    let left = body::fly(machine, id, velocity, length);
    machine.put(id, name!("velocity"), left);
    machine.put(id, name!("<stood>"), stood);
    // The callbacks are for a contact's beginning, its end, and before and after it is solved.
    let due = match (stood, stands(machine, id)) {
        (false, true) => &[0, 2, 3][..],
        (true, false) => &[1],
        (true, true) => &[2, 3],
        (false, false) => &[],
    };
    for &at in due {
        let callback = machine.items(world.into()).at(at);
        if callback.is_nil() {
            continue;
        }
        for foot in feet(machine, id) {
            if at < 2 || !is_sensor(machine, foot) {
                let (contact, floor) = (contact_of(machine, id, foot), floor_of(machine, id));
                machine.call(callback, &[floor.into(), foot.into(), contact]);
            }
        }
    }
}
