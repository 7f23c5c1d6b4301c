//! Phaser: its scenes, events and timers.

use super::arcade;
use crate::game::script::ir::Expr;
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Cast, Host, Machine, Stage, Value};
use crate::game::script::stand_in::unmodelled::{Axes, unmodelled};
use crate::game::script::stand_in::web::{self, Web};
use crate::game::script::stand_in::{placing, timers};

pub struct Phaser;

/// Runs the scripts, and takes gravity and the rate from the game's configuration.
pub fn load(machine: &mut Machine, cast: &Cast) -> Value {
    let project = machine.program.project;
    let makes_game = |path: &&std::path::Path| {
        !project.is_third_party(path)
            && project.source(path).is_ok_and(|source| {
                source.text.contains("new Phaser.Game(") || source.text.contains("new Game(")
            })
    };
    web::load(machine, cast);
    project
        .scripts()
        .into_iter()
        .filter(makes_game)
        .take(3)
        .for_each(|script| _ = machine.load(script));
    web::announce(machine);
    let config = machine
        .field(machine.assumed, name!("<config>"))
        .or(machine.field(machine.globals, name!("config")));
    configure(machine, config);
    config
}

fn configure(machine: &mut Machine, config: Value) {
    let mut at = |path: &[&str]| {
        path.iter().fold(config, |owner, key| machine.get(owner, Name::new(key))).number()
    };
    let (gravity, rate) =
        (at(&["physics", "arcade", "gravity", "y"]), at(&["physics", "arcade", "fps"]));
    let scale = at(&["physics", "arcade", "timeScale"]);
    if let Some(scale) = scale {
        machine.put(machine.assumed, name!("<time scale>"), scale);
    }
    machine.stage.gravity = gravity.unwrap_or(machine.stage.gravity);
    machine.stage.rate = rate.or(machine.stage.rate);
}

/// Starts one of the game's scenes, as if its menus had led there.
pub fn boot(machine: &mut Machine, cast: &Cast, index: usize) {
    let config = load(machine, cast);
    let listed = machine.get(config, name!("scene"));
    let mut scenes = if machine.items(listed).is_empty() {
        vec![listed]
    } else {
        machine.items(listed).to_vec()
    };
    scenes.extend(
        machine
            .stage
            .listeners
            .iter()
            .filter(|listener| listener.0 == name!("<scene>"))
            .map(|listener| listener.1),
    );
    scenes.retain(|&scene| {
        scene.id().is_some_and(|id| machine.members(id).is_some())
            || scene.id().is_some_and(|id| machine.stored(id, name!("create")).is_some())
    });
    // Scenes that the page itself lists, or that are listed in a way that is not followed here.
    let holders = machine
        .all_fields()
        .filter(|field| field.1 == name!("create") && field.2.id().is_some())
        .map(|field| Value::from(field.0));
    let classes =
        machine.all_fields().map(|field| field.2).filter(|&value| machine.kind(value) == "Scene");
    for scene in holders.chain(classes).collect::<Vec<_>>() {
        scenes.extend(scenes.iter().all(|known| known.id() != scene.id()).then_some(scene));
    }
    let Some(chosen) = scenes.get(index).and_then(|scene| scene.id()) else { return };
    let scene = match machine.members(chosen) {
        Some(_) => machine.create(chosen, &[config]).id().unwrap_or(chosen),
        None => {
            machine.make(crate::game::script::run::Form::Instance, name!("Scene"), Some(chosen))
        }
    };
    machine.stage.live.insert(0, scene);
    for callback in [name!("init"), name!("preload"), name!("create")] {
        machine.send(scene, callback, &[Value::Unknown(name!("data"))]);
    }
}

impl Host for Phaser {
    fn lone_sprite(&self, machine: &mut Machine) -> Option<Value> {
        Some(machine.thing("Sprite", &[]).into())
    }

    fn get(&self, machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        if let (Value::Unknown(path), "gravity") = (owner, name.text()) {
            let is_worlds = matches!(path.plain(), "world" | "arcade");
            return is_worlds.then(|| [Number::ZERO, machine.stage.gravity].into());
        }
        // Scripts test that there is one.
        if matches!(owner, Value::Unknown(path) if path.plain() == "input")
            && name.text() == "keyboard"
        {
            let known = machine.stored(machine.assumed, name!("<keyboard>"));
            let keyboard = known.unwrap_or_else(|| machine.thing("keyboard", &[]).into());
            machine.put(machine.assumed, name!("<keyboard>"), keyboard);
            return Some(keyboard);
        }
        Web.get(machine, owner, name).or_else(|| arcade::get(machine, owner, name))
    }

    fn set(&self, machine: &mut Machine, owner: Value, name: Name, value: Value) -> bool {
        match (owner, name.text(), value) {
            (Value::Unknown(_), "gravity", Value::Vector([_, y])) => machine.stage.gravity = y,
            (Value::Unknown(path), "timeScale", _) if path.plain() == "world" => {
                machine.put(machine.assumed, name!("<time scale>"), value);
            }
            _ => return arcade::set(machine, owner, name, value),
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
        let has_physics = path.text().contains("physics");
        match (path.owner(), path.plain()) {
            (_, "game") => machine.put(machine.assumed, name!("<config>"), args.at(0)),
            (_, "constructor") if machine.kind(on) == "Game" => {
                machine.put(machine.assumed, name!("<config>"), args.at(0));
            }
            (_, "constructor") if machine.kind(on) == "Scene" => configure(machine, args.at(0)),
            (_, "constructor") => {
                machine.put(on.id()?, name!("scene"), args.at(0));
                machine.put(on.id()?, name!("<start>"), args.get(1..)?.point());
            }
            ("scene" | "state", "add") => {
                machine.stage.listeners.push((name!("<scene>"), args.at(1)));
            }
            // Matter has other units and another step, and no stand-in.
            ("add", _) if path.text().contains("matter") => {
                return Some(Value::Unknown(name!("a body of Matter's")));
            }
            ("add", "sprite" | "image" | "rectangle") => {
                let sprite = machine.thing("Sprite", &[("<start>", args.point().into())]).into();
                if has_physics {
                    arcade::body_of(machine, sprite);
                }
                return Some(sprite);
            }
            ("add", "existing") | (_, "enable" | "enablebody") => {
                let part = args.at(0).id().filter(|id| !machine.stage.parts.contains(id));
                machine.stage.parts.extend(part);
                if has_physics || path.plain() != "existing" {
                    arcade::body_of(machine, args.at(0));
                }
                return Some(args.at(0));
            }
            ("world", "setfps") => machine.stage.rate = args.at(0).number(),
            _ => {
                return listen(machine, path, args)
                    .or_else(|| wait(machine, path, args))
                    .or_else(|| arcade::call(machine, on, path, args))
                    .or_else(|| Web.call(machine, on, path, args, site));
            }
        }
        Some(Value::Nil)
    }

    fn input(&self, machine: &mut Machine, button: Name, is_down: bool) {
        Web.input(machine, button, is_down);
        let event = web::key_event(machine, button, is_down);
        let edge = if is_down { "keydown" } else { "keyup" };
        for (name, function) in machine.stage.listeners.clone() {
            if let Some(key) = name.text().strip_prefix(edge).and_then(|rest| rest.get(1..)) {
                machine.note_button(Name::new(key));
                if Stage::means(Name::new(key), button) {
                    machine.call(function, &[event]);
                }
            }
        }
    }

    fn frame(&self, machine: &mut Machine) {
        let times =
            [(machine.stage.time * 1000.0).into(), (machine.stage.frame_length * 1000.0).into()];
        end_step(machine);
        web::fire(machine, "preupdate", &times);
        for part in machine.stage.parts.clone() {
            machine.send(part, name!("preUpdate"), &times);
        }
        web::fire(machine, "update", &times);
        for scene in machine.stage.live.clone() {
            machine.send(scene, name!("update"), &times);
        }
        web::fire(machine, "postupdate", &times);
    }

    fn physics(&self, machine: &mut Machine) {
        end_step(machine);
        placing::count_steps(machine);
        for id in machine.stage.bodies.clone() {
            arcade::step(machine, id);
        }
        machine.put(machine.assumed, name!("<stepped>"), true);
    }
}

/// Sends the last step's `worldstep`. That waits for the next frame's buttons, as `update` does, so
/// that a press and the move that it causes count as one tick.
fn end_step(machine: &mut Machine) {
    if machine.field(machine.assumed, name!("<stepped>")).is_true() {
        machine.put(machine.assumed, name!("<stepped>"), false);
        web::fire(machine, "worldstep", &[machine.stage.tick_length.into()]);
    }
}

/// Phaser's events. A key's own are kept as the keyboard's for that key.
fn listen(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let (event, context) = match (path.owner(), path.plain()) {
        (owner, "on" | "addlistener" | "off") => match args.at(0).name()? {
            edge if matches!(edge.text(), "down" | "up") => {
                (format!("key{edge}-{owner}"), args.at(2))
            }
            event => (
                event.last().to_lowercase().replace("_update", "update").replace("_step", "step"),
                args.at(2),
            ),
        },
        // Phaser 2 has a signal on each key.
        (edge @ ("ondown" | "onup"), "add") => {
            (format!("key{}-{}", &edge[2..], path.text().rsplit('.').nth(2)?), args.at(1))
        }
        _ => return None,
    };
    let (event, listener) = (Name::new(&event), machine.bound(args.function()?, context));
    if path.plain() == "off" {
        machine.stage.listeners.retain(|(name, own)| (*name, own.id()) != (event, listener.id()));
    } else {
        machine.stage.listeners.push((event, listener));
    }
    Some(Value::Nil)
}

/// The scene's timers, and the ends of its tweens.
fn wait(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let mut option = |key: Name| machine.get(args.at(0), key);
    let (delay, function, context, repeats) = match (path.owner(), path.plain()) {
        ("time", "delayedcall") => (args.at(0), args.at(1), args.at(3), false),
        ("time", "addevent") => (
            option(name!("delay")),
            option(name!("callback")),
            option(name!("callbackScope")),
            option(name!("loop")).is_true(),
        ),
        ("tweens", "add") => {
            let (target, moves) = (option(name!("targets")), !option(name!("y")).is_nil());
            let end = (option(name!("duration")), option(name!("onComplete")));
            let context = option(name!("callbackScope"));
            if moves && let Some(body) = machine.field(target.id()?, name!("<body>")).id() {
                unmodelled(machine, body, path, Axes::Both);
            }
            (end.0, end.1, context, false)
        }
        _ => return None,
    };
    let (seconds, function) =
        (machine.to_number(delay, 0.0).value / 1000.0, machine.bound(function, context));
    Some(timers::start(machine, seconds, repeats, function))
}
