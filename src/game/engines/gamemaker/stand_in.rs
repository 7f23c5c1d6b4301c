//! GameMaker: an object's events, its built-in motion, and solid ground below its feet.

use std::path::{Path, PathBuf};

use crate::game::project::{ROOT, VARIABLES, stem};
use crate::game::script::ir::Expr;
use crate::game::script::meaning::GROUND;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here};
use crate::game::script::program::Program;
use crate::game::script::run::{Args, Cast, Floor, Host, Id, Machine, Value, toward};
use crate::game::script::stand_in::saved;
use crate::game::script::{Opening, StandIn, Start};

/// The body's origin is at its feet, and starts at this x and y.
const START: f64 = 320.0;
const SIZE: f64 = 16.0;
const NO_ONE: f64 = -4.0;
/// In degrees, as GameMaker counts them.
const DOWN: f64 = 270.0;
/// How the names begin of the functions that move an instance in ways that are not modelled.
const MOVERS: [&str; 7] =
    ["motion_", "move_towards", "move_bounce", "move_snap", "path_start", "mp_", "physics_apply"];
const ALARMS: usize = 12;
/// Objects whose `Create` events are run for the globals that they set.
const MOST_MANAGERS: usize = 20;

pub const STAND_IN: StandIn = StandIn {
    host: &GameMaker,
    starts: || vec![Start::default(), Start::pinned()],
    begin: |machine, cast, _| boot(machine, cast),
    opening: Opening::PlayersObject,
    ..StandIn::BARE
};

struct GameMaker;

fn boot(machine: &mut Machine, cast: &Cast) {
    let project = machine.program.project;
    let scripts = project.scripts();
    let has = |path: &Path, word: &str| {
        project.source(path).is_ok_and(|source| source.text.contains(word))
    };
    let folder = cast.scripts.first().and_then(|script| script.parent());
    for path in scripts
        .iter()
        .filter(|script| script.iter().any(|part| part == "scripts") && has(script, "\nglobal."))
    {
        machine.load(path);
    }
    let managers =
        scripts.iter().filter(|path| stem(path) == "Create_0" && path.parent() != folder);
    let managers: Vec<_> = managers.filter(|path| sets_up_game(machine.program, path)).collect();
    for path in managers.into_iter().take(MOST_MANAGERS) {
        let id = instance(machine, &beside(&scripts, path));
        // Create, and then Game Start.
        for event in ["Create_0", "Other_2"] {
            run_event(machine, id, event, 0);
        }
        if object_name(path).words().has("input") {
            machine.put(machine.globals, object_name(path), id);
            machine.stage.live.push(id);
        }
    }
    let node = cast.placed.as_ref().map(|placed| &placed.scene[placed.node]);
    let own_file = folder
        .map(|folder| folder.join(stem(folder)).with_extension("yy"))
        .and_then(|file| project.scene(&file).ok());
    let node = node.or(own_file.as_ref().map(|scene| &scene[ROOT]));
    let events: Option<Vec<PathBuf>> =
        node.map(|node| node.scripts().map(Path::to_owned).collect());
    let id = instance(machine, &events.unwrap_or_else(|| beside(&scripts, &cast.scripts[0])));
    for (key, value) in node
        .and_then(|variables| variables.component(VARIABLES))
        .into_iter()
        .flat_map(|variables| variables.fields.iter())
    {
        let key = Name::new(key);
        let value = saved::convert(machine, key, value, &|machine, it| {
            Some(machine.global(Name::new(it.value.text()?)).unwrap_or(Value::Unknown(key)))
        });
        machine.put(id, key, value);
    }
    machine.put(machine.globals, object_name(&cast.scripts[0]), id);
    machine.stage.body = Some(id);
    machine.stage.live.push(id);
    run_event(machine, id, "Create_0", 0);
    machine.put(id, name!("<rest>"), machine.number_in(id, name!("y"), START).value);
}

/// Whether an object's `Create` event sets globals or the game's speed, or calls a script that does.
fn sets_up_game(program: &Program, create: &Path) -> bool {
    let project = program.project;
    let has = |path: &Path, words: &[&str]| {
        project.source(path).is_ok_and(|source| words.iter().any(|word| source.text.contains(word)))
    };
    if has(create, &["global."]) || object_name(create).words().has("input") {
        return true;
    }
    let sets = |path: &Path| has(path, &["global.", "game_set_speed", "room_speed"]);
    let Ok(source) = project.source(create) else { return false };
    let mut words = source.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let calls_one =
        words.any(|word| program.declaring(Name::new(word)).iter().any(|path| sets(path)));
    // One that a script makes later may slow the game for a moment only.
    let is_placed = || {
        let mention = format!("\"{}\"", object_name(create));
        let is_room = |path: &&PathBuf| path.iter().any(|part| part == "rooms");
        project.files().iter().filter(is_room).any(|room| has(room, &[&mention]))
    };
    (sets(create) || calls_one) && is_placed()
}

fn object_name(event: &Path) -> Name {
    Name::new(&event.parent().map(stem).unwrap_or_default())
}

fn beside(scripts: &[&Path], event: &Path) -> Vec<PathBuf> {
    scripts
        .iter()
        .filter(|script| script.parent() == event.parent())
        .map(|script| script.to_path_buf())
        .collect()
}

/// Its items are its events' files, a child's before its parent's.
fn instance(machine: &mut Machine, events: &[PathBuf]) -> Id {
    let alarms = machine.list(vec![(-1.0).into(); ALARMS]);
    let mut fields = vec![
        ("x", START.into()),
        ("y", START.into()),
        ("alarm", alarms),
        ("image_xscale", 1.0.into()),
        ("image_yscale", 1.0.into()),
    ];
    fields.extend(
        ["hspeed", "vspeed", "gravity", "friction", "image_index"].map(|field| (field, 0.0.into())),
    );
    fields.push(("gravity_direction", DOWN.into()));
    let id = machine.thing("instance", &fields);
    machine.put(id, name!("id"), id);
    machine.object_mut(id).items =
        events.iter().map(|event| Value::text(&machine.program.project.shown(event))).collect();
    id
}

fn events(machine: &Machine, id: Id) -> Vec<PathBuf> {
    machine
        .object(id)
        .items
        .iter()
        .filter_map(|event| Some(machine.program.project.root.join(event.name()?.text())))
        .collect()
}

/// `skipped` counts the children's versions of the event that have run.
fn run_event(machine: &mut Machine, id: Id, event: &str, skipped: usize) {
    if let Some(code) = events(machine, id)
        .iter()
        .filter(|file| stem(file) == event)
        .nth(skipped)
        .and_then(|file| machine.program.code(file))
    {
        machine.run_as(&code, id);
    }
}

fn is_solid(machine: &mut Machine, object: Value) -> bool {
    let Some(name) = object.name() else {
        return machine
            .items(object)
            .to_vec()
            .into_iter()
            .filter(|item| item.name().is_some())
            .any(|item| is_solid(machine, item));
    };
    let words = name.words();
    let is_special = words
        .has("through thru one oneway way semi semisolid move slope ice activated cloud")
        || words.without("wall").is_elsewhere();
    !is_special
        && (words.has(GROUND)
            || words.has("wall collision collisions collider col map layer")
            || machine.guess(name, false))
}

fn rest(machine: &Machine) -> Option<f64> {
    Some(machine.number_in(machine.stage.body?, name!("<rest>"), START).value)
}

/// Whether the body would be in the floor or the wall, with its feet here.
fn meets(machine: &mut Machine, x: Value, y: Value) -> Option<bool> {
    let (x, y, own) = (
        machine.to_number(x, 0.0).value,
        machine.to_number(y, 0.0).value,
        machine.number_in(machine.stage.body?, name!("x"), START).value,
    );
    if machine.stage.floor == Floor::Ending
        && own > machine.number_in(machine.stage.body?, name!("<last x>"), own).value
    {
        machine.stage.floor = Floor::Gone;
    }
    Some(
        machine.stage.floor != Floor::Gone && y > rest(machine)? + 1e-6
            || machine.stage.wall && x > own,
    )
}

impl Host for GameMaker {
    fn get(&self, machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        let own = |machine: &Machine, axis| Some(machine.number_in(owner.id()?, axis, START));
        Some(match name.text() {
            "noone" => NO_ONE.into(),
            "room_speed" => (1.0 / machine.stage.tick_length.value).round().into(),
            "delta_time" => (machine.stage.tick_length * 1e6).into(),
            "room_width" | "room_height" => 1e6.into(),
            "bbox_bottom" => own(machine, name!("y"))?.into(),
            "bbox_top" => (own(machine, name!("y"))? - SIZE).into(),
            "bbox_left" => (own(machine, name!("x"))? - SIZE / 2.0).into(),
            "bbox_right" => (own(machine, name!("x"))? + SIZE / 2.0).into(),
            _ => return None,
        })
    }

    fn set(&self, machine: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
        if matches!(name.text(), "speed" | "direction") && machine.stage.body == owner.id() {
            let is_still =
                name == name!("direction") || value.number().is_some_and(|n| n.value == 0.0);
            if let Some(body) = owner.id().filter(|_| !is_still) {
                machine.put(body, name!("<moved by>"), Value::Unknown(name));
            }
        }
        let is_rate = name == name!("room_speed");
        if is_rate {
            machine.stage.rate = value.number();
        }
        is_rate
    }

    fn call(
        &self,
        machine: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        let (x, y) = (args.at(0), args.at(1));
        let found = |machine: &mut Machine, is_met: bool| {
            if is_met {
                machine
                    .thing("ground", &[("bbox_top", rest(machine).unwrap_or(START).into())])
                    .into()
            } else {
                Value::from(NO_ONE)
            }
        };
        Some(match path.text() {
            "place_meeting" | "position_meeting" => {
                (meets(machine, x, y)? && is_solid(machine, args.at(2))).into()
            }
            "place_free" | "place_empty" => (!meets(machine, x, y)?).into(),
            "instance_place" | "instance_position" | "collision_point" => {
                let is_met = meets(machine, x, y)? && is_solid(machine, args.at(2));
                found(machine, is_met)
            }
            "collision_rectangle" | "collision_line" => {
                let lowest = machine.to_number(y, 0.0).max(machine.to_number(args.at(3), 0.0));
                let is_met = meets(machine, x, lowest.into())? && is_solid(machine, args.at(4));
                found(machine, is_met)
            }
            "tilemap_get_at_pixel" => f64::from(meets(machine, y, args.at(2))?).into(),
            "instance_place_list" | "ds_list_size" => Value::whole(0),
            // The room holds the player and a floor. As an unknown, this would end no loop.
            "instance_number" => Value::whole(usize::from(x.id().is_some())),
            "move_and_collide" => {
                let (id, [dx, dy]) = (on.id()?, args.point());
                let to = machine.number_in(id, name!("y"), START) + dy;
                let lands = machine.stage.has_floor_after_move() && to.value > rest(machine)?;
                machine.put(id, name!("x"), machine.number_in(id, name!("x"), START) + dx);
                machine.put(id, name!("y"), if lands { Number::from(rest(machine)?) } else { to });
                machine.list(lands.then(Machine::ground).into_iter().collect())
            }
            "ord" => x,
            "game_set_speed" => {
                let is_length = y.name() == Some(name!("gamespeed_microseconds"));
                let speed = x.number()?;
                let rate = (Number::from(1e6) / speed).rounded(f64::round);
                machine.stage.rate = Some(if is_length { rate } else { speed });
                Value::Nil
            }
            "game_get_speed" if x.name() == Some(name!("gamespeed_microseconds")) => {
                (machine.stage.tick_length * 1e6).into()
            }
            "game_get_speed" => (1.0 / machine.stage.tick_length.value).round().into(),
            "script_execute" => machine.call_on(x, on, args.get(1..)?),
            "method" => machine.bound(y, x),
            "event_inherited" => {
                let (id, own) = (on.id()?, machine.program.source(here())?.path.clone());
                let position = events(machine, id)
                    .iter()
                    .filter(|file| stem(file) == stem(&own))
                    .position(|file| *file == own)?;
                run_event(machine, id, &stem(&own), position + 1);
                Value::Nil
            }
            "move_contact_solid" | "move_contact_all" if x.number()?.value == DOWN => {
                let id = on.id()?;
                let reach = y.number().filter(|reach| reach.value > 0.0).unwrap_or(1000.0.into());
                let lowest = machine.number_in(id, name!("y"), START) + reach;
                machine.put(id, name!("y"), lowest.min(rest(machine)?.into()));
                Value::Nil
            }
            mover if MOVERS.iter().any(|start| mover.starts_with(start)) => {
                machine.put(on.id()?, name!("<moved by>"), Value::Unknown(path));
                return None;
            }
            _ => return None,
        })
    }

    fn physics(&self, machine: &mut Machine) {
        let Some(body) = machine.stage.body else { return };
        machine.put(body, name!("<last x>"), machine.field(body, name!("x")));
        for id in machine.stage.live.clone() {
            run_event(machine, id, "Step_1", 0);
            ring_alarms(machine, id);
            send_keys(machine, id);
            run_event(machine, id, "Step_0", 0);
        }
        move_by_speeds(machine, body);
        let (y, rest) =
            (machine.number_in(body, name!("y"), START).value, rest(machine).unwrap_or(START));
        let has_floor = machine.stage.has_floor_after_move();
        for event in
            events(machine, body).iter().map(|file| stem(file)).filter(|_| has_floor && y > rest)
        {
            if event
                .strip_prefix("Collision_")
                .is_some_and(|other| is_solid(machine, Value::text(other)))
            {
                machine.put(body, name!("y"), rest);
                run_event(machine, body, &event, 0);
            }
        }
        run_event(machine, body, "Step_2", 0);
        machine.stage.on_floor =
            has_floor && machine.number_in(body, name!("y"), START).value > rest - 1.0;
    }
}

/// The built-in motion: friction against the whole speed, then gravity, then the move.
fn move_by_speeds(machine: &mut Machine, id: Id) {
    let own = |field| machine.to_number(machine.field(id, field), 0.0);
    let mut speeds = [own(name!("hspeed")), own(name!("vspeed"))];
    let (friction, gravity) = (own(name!("friction")), own(name!("gravity")));
    let speed = speeds[0].value.hypot(speeds[1].value);
    if friction.value != 0.0 && speed > 0.0 {
        speeds =
            speeds.map(|part| toward(part, Number::ZERO, friction * (part.value.abs() / speed)));
    }
    let (sine, cosine) = own(name!("gravity_direction")).value.to_radians().sin_cos();
    if cosine.abs() > 1e-9 {
        speeds[0] = speeds[0] + gravity * cosine;
    }
    speeds[1] = speeds[1] - gravity * sine;
    let unknown =
        machine.stored(id, name!("<moved by>")).map(|mover| machine.to_number(mover, 0.0));
    for (axis, field, speed) in
        [(name!("x"), name!("hspeed"), speeds[0]), (name!("y"), name!("vspeed"), speeds[1])]
    {
        machine.put(id, field, speed);
        let place = machine.number_in(id, axis, START) + speed;
        machine.put(id, axis, unknown.map_or(place, |by| place + by));
    }
}

fn ring_alarms(machine: &mut Machine, id: Id) {
    let Some(alarms) = machine.field(id, name!("alarm")).id() else { return };
    for index in 0..ALARMS.min(machine.object(alarms).items.len()) {
        if let Some(left) =
            machine.object(alarms).items.at(index).number().filter(|left| left.value > 0.0)
        {
            machine.object_mut(alarms).items[index] =
                (if left.value > 1.0 { left.value - 1.0 } else { -1.0 }).into();
            if left.value <= 1.0 {
                run_event(machine, id, &format!("Alarm_{index}"), 0);
            }
        }
    }
}

fn send_keys(machine: &mut Machine, id: Id) {
    use crate::game::script::meaning::Edge::{Held, Pressed, Released};
    for event in events(machine, id).iter().map(|file| stem(file)) {
        let asked = [("Keyboard_", Held), ("KeyPress_", Pressed), ("KeyRelease_", Released)];
        if asked.iter().any(|(start, edge)| {
            event.strip_prefix(start).is_some_and(|code| machine.ask(*edge, Value::text(code)))
        }) {
            run_event(machine, id, &event, 0);
        }
    }
}
