//! Builds the player's part of a Godot scene, and finds nodes in it.

use std::path::Path;

use super::properties;
use crate::game::project::{self, Dialect, NodeId, Object, Placed, ROOT, Saved, Scene, extension};
use crate::game::script::language::Language;
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Cast, Form, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::script::stand_in::saved;
use crate::game::words::has_word;

/// Nodes below the player. More than these are a level.
const MOST_NODES: usize = 600;
/// The notifications that are sent here, by their numbers in Godot 3 and 4 alike.
const ENTER_TREE: usize = 10;
const READY: usize = 13;
/// What a singleton's script says, if it changes the whole world or reads the buttons.
const CHANGES_WORLD: [&str; 4] =
    ["area_set_param", "physics_ticks_per_second =", "iterations_per_second =", "\"physics/"];
const READS_BUTTONS: [&str; 4] = ["Input.is_", "Input.get_", ".is_action", ".IsAction"];

pub fn is_old(machine: &Machine) -> bool {
    machine.program.project.engine.dialect == Dialect::Godot3
}

pub fn is_animated(class: &str) -> bool {
    class == "AnimationPlayer" || class.starts_with("AnimatedSprite")
}

pub fn boot(machine: &mut Machine, cast: &Cast) {
    machine.stage.gravity = along_gravity(machine, machine.stage.gravity);
    let project = machine.program.project;
    for (name, path) in &project.settings.autoloads {
        if says_any(machine, path, &CHANGES_WORLD) {
            autoload(machine, name);
        }
    }
    match &cast.placed {
        Some(Placed { scene, node }) => {
            // A state machine may sit beside the body, under a node that stands for the player.
            let is_player = |&id: &NodeId| {
                has_word(&scene[id].name, "player hero")
                    && scene.subtree(id).nth(MOST_NODES / 6).is_none()
            };
            let top = scene.ancestors(*node).take(2).filter(is_player).last().unwrap_or(*node);
            // Or the script is on such a node, and moves a body below it.
            let is_body = |&id: &NodeId| properties::is_body_class(&scene[id].object.class);
            let body = scene.subtree(*node).take(MOST_NODES).find(is_body).unwrap_or(*node);
            let top = build(machine, scene, top, Some(body));
            enter(machine, top);
            give_body(machine);
        }
        None => {
            let Some(class) = cast.scripts.first().and_then(|path| machine.class_in(path)) else {
                return;
            };
            let id = machine.instance(class);
            machine.send(id, name!("_init"), &[]);
            take_as_body(machine, id);
            enter(machine, id);
        }
    }
}

fn says_any(machine: &Machine, path: &Path, texts: &[&str]) -> bool {
    let source = machine.program.project.source(path);
    source.is_ok_and(|source| texts.iter().any(|text| source.text.contains(text)))
}

fn gravity_vector(machine: &Machine) -> [f64; 2] {
    let saved = machine.program.project.settings.fields.pair("physics/2d/default_gravity_vector");
    saved.unwrap_or([0.0, 1.0])
}

/// The engine multiplies gravity's strength by its vector, which need not be one long.
pub fn along_gravity(machine: &Machine, strength: Number) -> Number {
    let [_, down] = gravity_vector(machine);
    if down == 1.0 { strength } else { strength * down }
}

pub fn notification_named(constant: &str) -> Option<Value> {
    match constant {
        "NOTIFICATION_ENTER_TREE" | "NotificationEnterTree" => Some(Value::whole(ENTER_TREE)),
        "NOTIFICATION_READY" | "NotificationReady" => Some(Value::whole(READY)),
        _ => None,
    }
}

/// A field for the body that is still empty would have been filled in from outside the player.
fn give_body(machine: &mut Machine) {
    let Some(body) = machine.stage.body else { return };
    let kind = machine.object(body).kind;
    let is_for_body =
        |id, name| machine.declared(id, name, |field| (field.kind == kind).then_some(()));
    let empty = machine.all_fields().filter(|&(id, name, value)| {
        value.is_nil() && name.words().has("player body owner") && is_for_body(id, name).is_some()
    });
    for (id, name, _) in empty.collect::<Vec<_>>() {
        machine.put(id, name, body);
    }
}

fn take_as_body(machine: &mut Machine, id: Id) {
    let kind = machine.kind(id.into());
    let is_spatial = kind.ends_with("3D") || matches!(kind, "KinematicBody" | "RigidBody");
    if is_spatial {
        let gravity = machine.program.project.settings.spatial_gravity.as_ref();
        machine.stage.gravity =
            saved::setting(machine.program, gravity, name!("the engine's gravity"));
    }
    body::add(machine, id, Default::default(), if is_spatial { 1.0 } else { -1.0 });
    machine.stage.body = Some(id);
    if gravity_vector(machine)[0] != 0.0 {
        body::unmodelled(machine, id, name!("default_gravity_vector"), Axes::Across);
    }
}

/// A node or a resource, with its script's first values.
fn make(machine: &mut Machine, object: &Object) -> Id {
    let id = match object.script.as_deref().and_then(|path| machine.class_in(path)) {
        Some(class) => machine.instance(class),
        None => machine.make(Form::Instance, Name::default(), None),
    };
    let kind =
        if object.class.is_empty() { machine.object(id).kind } else { Name::new(&object.class) };
    machine.object_mut(id).kind = if kind.text().is_empty() { name!("Node") } else { kind };
    machine.guarded(|machine| machine.run_constructor(machine.object(id).class, id, &[]));
    id
}

fn load_fields(machine: &mut Machine, id: Id, object: &Object) {
    for (key, value) in
        object.fields.iter().filter(|(key, _)| *key != "script" && !key.contains('/'))
    {
        let key = Name::new(key);
        let kind = machine.declared(id, key, |field| Some(field.kind)).map(|(_, kind)| kind);
        let is_object = |kind: Name| kind != name!("NodePath") && !kind.text().is_empty();
        let wants_node = !is_old(machine) && kind.is_some_and(is_object);
        let special = |machine: &mut Machine, saved: &Saved| match &saved.value {
            project::Value::Call(call, _) if wants_node && &**call == "NodePath" => {
                Some(find(machine, id, saved.value.text()?))
            }
            // An engine's own node only needs its numbers.
            project::Value::Object(_) | project::Value::File(_)
                if kind.is_some() || key == name!("shape") =>
            {
                Some(resource(machine, &saved.value))
            }
            _ => None,
        };
        let value = saved::convert(machine, key, value, &special);
        match kind {
            Some(_) => machine.set_saved(id, key, value),
            None => machine.put(id, key.plain_name(), value),
        }
    }
}

pub fn load(machine: &mut Machine, path: &Path) -> Value {
    resource(machine, &project::Value::File(path.into()))
}

fn resource(machine: &mut Machine, value: &project::Value) -> Value {
    match value.file() {
        Some(path) if Language::of(path).is_some() => {
            return machine.class_in(path).map_or(Value::Nil, Value::from);
        }
        Some(path) if let Some(&made) = machine.loaded.get(path) => return made,
        Some(path) if extension(path) != "tres" => return Value::Unknown(name!("a resource")),
        _ => {}
    }
    let object = machine
        .program
        .project
        .resource(value)
        .filter(|object| object.script.is_some() || object.class.ends_with("Shape2D"));
    let Some(object) = object else { return Value::Unknown(name!("a resource")) };
    let id = make(machine, &object);
    machine.loaded.extend(value.file().map(|path| (path.to_owned(), id.into())));
    machine.guarded(|machine| {
        if !machine.is_deep() {
            load_fields(machine, id, &object);
        }
        Ok(id.into())
    })
}

pub fn build(machine: &mut Machine, scene: &Scene, top: NodeId, body: Option<NodeId>) -> Id {
    let mut made: Vec<(NodeId, Id)> = Vec::new();
    let made_for =
        |made: &[(NodeId, Id)], node| made.iter().find(|(own, _)| *own == node).map(|&(_, id)| id);
    for node in scene.subtree(top).take(MOST_NODES) {
        let id = make(machine, &scene[node].object);
        machine.put(id, name!("name"), Value::text(&scene[node].name));
        for group in &scene[node].groups {
            machine.put(id, group_key(Name::new(group)), true);
        }
        if let Some(parent) = scene[node].parent.and_then(|parent| made_for(&made, parent)) {
            adopt(machine, parent, id);
            let is_owner = |&above: &NodeId| {
                above == top || !scene[above].sources.is_empty() && scene[node].sources.is_empty()
            };
            let owner = scene.ancestors(node).skip(1).find(is_owner);
            let owner = owner.and_then(|owner| made_for(&made, owner));
            machine.put(id, name!("<owner>"), owner.unwrap_or(parent));
        }
        made.push((node, id));
    }
    for &(node, id) in &made {
        load_fields(machine, id, &scene[node].object);
        if Some(node) == body {
            take_as_body(machine, id);
            properties::check_saved(machine, id, &scene[node].object);
        }
        // A script that is saved inside its scene.
        let script = scene[node].object.fields.get("script");
        if let Some(saved) = script.filter(|saved| matches!(saved.value, project::Value::Object(_)))
            && body.is_some()
        {
            machine.skipped.push(machine.program.place_of(&saved.origin));
        }
        if is_animated(&scene[node].object.class) {
            machine.stage.saved.push((id, scene[node].object.fields.clone()));
        }
    }
    for wire in &scene.connections {
        if let [Some(from), Some(to)] = [wire.from, wire.to].map(|end| made_for(&made, end)) {
            let (signal, method) = (
                machine.signal_of(from.into(), Name::new(&wire.signal)),
                machine.method(to.into(), Name::new(&wire.method)),
            );
            machine.subscribe(signal, method, true);
        }
    }
    made[0].1
}

pub fn group_key(group: Name) -> Name {
    name!("<group>").dot(group)
}

pub fn adopt(machine: &mut Machine, parent: Id, child: Id) {
    machine.put(child, name!("<parent>"), parent);
    machine.object_mut(parent).items.push(child.into());
}

/// A node and all below it, in the order of the tree.
pub fn subtree(machine: &Machine, top: Id) -> Vec<Id> {
    let (mut all, mut waiting) = (Vec::new(), vec![top]);
    while let Some(id) = waiting.pop().filter(|_| all.len() < MOST_NODES) {
        all.push(id);
        waiting.extend(machine.object(id).items.iter().rev().filter_map(|child| child.id()));
    }
    all
}

/// Calls one of the engine's callbacks. Godot 3 calls it at every level of a script's classes,
/// as Godot 4 does `_notification`.
pub fn notify(machine: &mut Machine, id: Id, [script, csharp]: [Name; 2], args: &[Value]) {
    let is_notification = script == name!("_notification");
    let mut classes = Vec::new();
    if is_old(machine) || is_notification {
        let has_own =
            |class| machine.members(class).is_some_and(|own| own.by_name.contains_key(&script));
        classes.extend(machine.chain(id).skip(1).filter(|&class| has_own(class)));
    }
    if classes.len() < 2 {
        machine.send(id, script, args).or_else(|| machine.send(id, csharp, args));
        return;
    }
    if script == name!("_ready") || is_notification {
        classes.reverse();
    }
    for class in classes {
        let method = machine.get(class.into(), script);
        machine.call_on(method, id.into(), args);
    }
}

fn announce(machine: &mut Machine, id: Id, callback: [Name; 2], notification: usize, signal: Name) {
    notify(machine, id, callback, &[]);
    notify(
        machine,
        id,
        [name!("_notification"), name!("_Notification")],
        &[Value::whole(notification)],
    );
    machine.emit_named(id, signal, &[]);
}

pub fn enter(machine: &mut Machine, top: Id) {
    let nodes = subtree(machine, top);
    machine.stage.live.extend(&nodes);
    for &id in &nodes {
        machine.put(id, name!("<entered>"), true);
        let callback = [name!("_enter_tree"), name!("_EnterTree")];
        announce(machine, id, callback, ENTER_TREE, name!("tree_entered"));
    }
    // Children are ready before their parent, and in order.
    let mut waiting = vec![(top, false)];
    while let Some((id, has_ready_children)) = waiting.pop() {
        if !has_ready_children {
            waiting.push((id, true));
            for child in machine.object(id).items.iter().rev().filter_map(|child| child.id()) {
                let is_own = machine.field(child, name!("<parent>")).id() == Some(id);
                if is_own && child != top && nodes.contains(&child) {
                    waiting.push((child, false));
                }
            }
            continue;
        }
        machine.start_fields(id, true);
        if machine.field(id, name!("autostart")).is_true() {
            machine.put(id, name!("timeleft"), machine.number_in(id, name!("waittime"), 1.0));
        }
        if is_animated(machine.kind(id.into())) || machine.kind(id.into()) == "AnimationTree" {
            let host = machine.host;
            host.call(machine, id.into(), name!("<autoplay>"), &[], &[]);
        }
        machine.put(id, name!("<ready>"), true);
        announce(machine, id, [name!("_ready"), name!("_Ready")], READY, name!("ready"));
    }
}

/// A singleton, which is built when a script first names it.
pub fn autoload(machine: &mut Machine, name: &str) -> Option<Value> {
    let project = machine.program.project;
    let (_, path) = project.settings.autoloads.iter().find(|(own, _)| own == name)?;
    let key = path.join("autoload");
    if let Some(&made) = machine.loaded.get(&key) {
        return Some(made);
    }
    machine.loaded.insert(key.clone(), Value::Unknown(Name::new(name)));
    let id = match project.scene(path) {
        Ok(scene) => build(machine, &scene, ROOT, None),
        Err(_) => make(machine, &Object { script: Some(path.clone()), ..Object::default() }),
    };
    machine.put(id, name!("name"), Value::text(&format!("/root/{name}")));
    machine.loaded.insert(key, id.into());
    let others = machine.stage.live.len();
    enter(machine, id);
    // The rest of them only hold values for the player, and some take long over a frame.
    let mut own = machine.stage.live.split_off(others.min(machine.stage.live.len()));
    if !Name::new(name).words().has("input inputs controls")
        && !says_any(machine, path, &READS_BUTTONS)
    {
        own.retain(|&node| machine.kind(node.into()) == "Timer");
    }
    machine.stage.live.splice(..0, own);
    Some(id.into())
}

pub fn find(machine: &mut Machine, from: Id, path: &str) -> Value {
    let unknown = Value::Unknown(Name::new(path.rsplit(['/', '%']).next().unwrap_or_default()));
    let (start, path) =
        match path.strip_prefix("/root/").map(|rest| rest.split_once('/').unwrap_or((rest, ""))) {
            Some((first, rest)) => (autoload(machine, first).and_then(Value::id), rest),
            None => (Some(from), path),
        };
    let is_named = |id: Id, name: &str| {
        machine.field(id, name!("name")).name().is_some_and(|own| own.text() == name)
    };
    let step = |at: Id, step: &str| match (step, step.strip_prefix('%')) {
        ("" | ".", _) => Some(at),
        ("..", _) => machine.field(at, name!("<parent>")).id(),
        (_, Some(unique)) => {
            let above =
                std::iter::successors(Some(at), |&id| machine.field(id, name!("<parent>")).id())
                    .take(MOST_NODES);
            above.flat_map(|top| subtree(machine, top)).find(|&id| is_named(id, unique))
        }
        _ => machine
            .object(at)
            .items
            .iter()
            .filter_map(|child| child.id())
            .find(|&id| is_named(id, step)),
    };
    start.and_then(|start| path.split('/').try_fold(start, step)).map_or(unknown, Value::from)
}
