//! GameMaker's objects and rooms (2.3 and later), as scenes.

use std::path::{Path, PathBuf};

use crate::game::project::error::ProjectError;
use crate::game::project::files::{Files, extension, stem};
use crate::game::project::scene::{Load, MOST_NODES, Node, NodeId, ROOT, Scene};
use crate::game::project::store::Store;
use crate::game::project::value::{Fields, Object, Origin, Saved, Value};
use crate::game::project::{Setting, Settings, VARIABLES, literal};

pub fn settings(store: &Store, notes: &mut Vec<String>) -> Settings {
    let mut fields = Settings::page(store.fields("options/main/options_main.yy".as_ref()), notes);
    if let Some(game) = store.files.with_extension(&["yyp"]).next() {
        fields.overlay(&Settings::page(store.fields(game), notes));
    }
    let room =
        |node: &Fields| store.files.resolve(node.map("roomId").unwrap_or(node).text("path")?);
    let order = fields.maps("RoomOrderNodes").chain(fields.maps("RoomOrder"));
    let scenes: Vec<PathBuf> = order.filter_map(room).collect();
    Settings {
        tick_rate: Setting::or_default(
            Setting::saved(fields.get("option_game_speed"), |rate| rate),
            60.0,
        ),
        entry: scenes.first().cloned(),
        scenes,
        fields,
        ..Settings::default()
    }
}

/// Any `.yy` or `.yyp`.
pub fn resource(files: &Files, path: &Path) -> Result<Object, ProjectError> {
    let fields = literal::json(files, &files.source(path)?)?;
    let class = fields.text("resourceType").or(fields.text("modelName")).unwrap_or_default();
    Ok(Object { class: class.to_owned(), script: None, fields })
}

pub fn scene(files: &Files, path: &Path, load: Load) -> Result<Scene, ProjectError> {
    let mut scene = Scene::new(path);
    let own = resource(files, path)?;
    match own.class.as_str() {
        "GMObject" => object(files, own, &mut scene, load)?,
        "GMRoom" => {
            let fields = own.fields.clone();
            scene.add(None, Node { name: stem(path), object: own, ..Node::default() });
            let parent = fields.value("parentRoom").and_then(|reference| files.referred(reference));
            if let Some(parent) = parent {
                let (room, parent) = (files.shown(path), files.shown(&parent));
                scene.note(format!("what {room} inherits from {parent} is not read"));
            }
            layers(files, &fields, ROOT, &mut scene, load)?;
        }
        _ => return Err(ProjectError::NotAScene(files.shown(path))),
    }
    Ok(scene)
}

fn object(files: &Files, own: Object, scene: &mut Scene, load: Load) -> Result<(), ProjectError> {
    let path = scene.path.clone();
    let parent = own.fields.value("parentObjectId").and_then(|reference| files.referred(reference));
    let parent = parent.map(|parent| scene.instanced(load(&parent))).transpose()?.flatten();
    let mut node = parent.as_ref().map(|parent| parent[ROOT].clone()).unwrap_or_default();
    node.sources.splice(..0, parent.map(|parent| parent.path.clone()));
    if node.components.is_empty() {
        node.components.push(Object { class: VARIABLES.to_owned(), ..Object::default() });
    }
    define(&mut node, &own.fields);
    let folder = path.parent().unwrap_or(&path);
    let first = files.paths.partition_point(|other| other.as_path() < folder);
    let beside = files.paths[first..].iter().take_while(|other| other.starts_with(folder));
    let events = beside.filter(|other| extension(other) == "gml");
    let events = events.map(|event| Object {
        class: stem(event),
        script: Some(event.clone()),
        ..Object::default()
    });
    node.components.splice(1..1, events);
    node.name = stem(&path);
    node.groups.insert(0, node.name.clone());
    scene.add(None, Node { object: own, ..node });
    Ok(())
}

/// Takes the definitions and overrides of an object or an instance into its variables.
fn define(node: &mut Node, own: &Fields) {
    for property in own.maps("properties").chain(own.maps("overriddenProperties")) {
        let name = property.map("propertyId").unwrap_or(property).text("name");
        if let (Some(name), Some(saved)) = (name, property.get("value")) {
            node.components[0].fields.set(name, unquoted(saved));
        }
    }
}

/// Every definition is saved as text. What is not a number or a flag is an expression.
fn unquoted(saved: &Saved) -> Saved {
    let value = match saved.value.text().map(|text| text.trim().to_lowercase()).as_deref() {
        Some("true") => Value::Bool(true),
        Some("false") => Value::Bool(false),
        Some(text) => text.parse().map_or_else(|_| saved.value.clone(), Value::Number),
        None => return saved.clone(),
    };
    let span = saved.origin.span.start + 1..saved.origin.span.end - 1;
    Saved { value, origin: Origin { span, source: saved.origin.source.clone() } }
}

fn layers(
    files: &Files,
    holder: &Fields,
    parent: NodeId,
    scene: &mut Scene,
    load: Load,
) -> Result<(), ProjectError> {
    for layer in holder.maps("layers") {
        let text = |key| layer.text(key).unwrap_or_default().to_owned();
        let object = Object { class: text("resourceType"), script: None, fields: layer.clone() };
        let id = scene.add(Some(parent), Node { name: text("name"), object, ..Node::default() });
        for instance in layer.maps("instances").filter(|placed| placed.flag("ignore") != Some(true))
        {
            let path = instance.value("objectId").and_then(|reference| files.referred(reference));
            let loaded = path.map(|path| scene.instanced(load(&path))).transpose()?.flatten();
            let Some(loaded) = loaded.filter(|scene| scene[ROOT].object.class == "GMObject") else {
                continue;
            };
            let mut node = loaded[ROOT].clone();
            node.sources.insert(0, loaded.path.clone());
            define(&mut node, instance);
            node.object.fields.overlay(instance);
            if scene.add(Some(id), node).0 > MOST_NODES {
                return Err(ProjectError::TooLarge(
                    files.shown(&scene.path),
                    MOST_NODES,
                    "instances",
                ));
            }
        }
        layers(files, layer, id, scene, load)?;
    }
    Ok(())
}
