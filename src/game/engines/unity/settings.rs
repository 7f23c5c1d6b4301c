//! `ProjectSettings`: the physics, the scenes of the build and the input map.

use std::path::PathBuf;

use serde_json::Value as Json;

use crate::game::project::store::Store;
use crate::game::project::{Action, Fields, Setting, Settings, Smoothing, Value};

/// Unity 6 saves its step as a count of these parts of a second.
const TIME_RATE: f64 = 141_120_000.0;

pub fn read(store: &Store, notes: &mut Vec<String>) -> Settings {
    let mut page = |name: &str| {
        Settings::page(store.fields(format!("ProjectSettings/{name}.asset").as_ref()), notes)
    };
    let mut fields = Fields::default();
    for name in ["TimeManager", "Physics2DSettings", "TagManager", "EditorBuildSettings"] {
        fields.overlay(&page(name));
    }
    let spatial = &page("DynamicsManager");
    // Unity keeps the step in single precision, which leaves a rate such as 49.999996.
    let rate = |parts: f64| move |step: f64| (parts / step * 1e3).round() / 1e3;
    let count = fields.map("Fixed Timestep").and_then(|step| step.get("m_Count"));
    let tick_rate = Setting::saved(fields.get("Fixed Timestep"), rate(1.0))
        .or(Setting::saved(count, rate(TIME_RATE)));
    let gravity = |page: &Fields| {
        let saved = page.map("m_Gravity").and_then(|gravity| gravity.get("y"));
        Setting::or_default(Setting::saved(saved, |y| -y), 9.81)
    };
    let built = fields.maps("m_Scenes").filter(|scene| scene.flag("enabled") == Some(true));
    let scenes: Vec<PathBuf> =
        built.filter_map(|scene| store.files.resolve(scene.text("path")?)).collect();
    Settings {
        tick_rate: Setting::or_default(tick_rate, 50.0),
        gravity: gravity(&fields),
        spatial_gravity: gravity(spatial),
        inputs: inputs(store),
        entry: scenes.first().cloned(),
        scenes,
        layers: fields
            .list("layers")
            .iter()
            .map(|layer| layer.value.text().unwrap_or_default().to_owned())
            .collect(),
        fields: fields.clone(),
        ..Settings::default()
    }
}

/// The axes of the Input Manager, and the actions of the Input System.
fn inputs(store: &Store) -> Vec<Action> {
    let mut actions = Vec::new();
    let manager = store.resource(&store.files.root.join("ProjectSettings/InputManager.asset"));
    for axis in manager.iter().flat_map(|manager| manager.fields.maps("m_Axes")) {
        let keys = |names: [&'static str; 2]| {
            let written = names.into_iter().filter_map(|name| axis.value(name));
            written.filter_map(Value::text).filter(|key| !key.is_empty()).map(key_of)
        };
        let action = named(&mut actions, axis.text("m_Name").unwrap_or_default());
        action.keys.extend(keys(["positiveButton", "altPositiveButton"]));
        action.opposite.extend(keys(["negativeButton", "altNegativeButton"]));
        // The other types are a mouse and a stick.
        if let (0.0, Some(pushed), Some(let_go)) = (
            axis.number("type").unwrap_or_default(),
            axis.number("sensitivity"),
            axis.number("gravity"),
        ) {
            let snaps = axis.flag("snap") == Some(true);
            action.smoothing.get_or_insert(Smoothing { pushed, let_go, snaps });
        }
    }
    let mut newer = Vec::new();
    for path in store.files.with_extension(&["inputactions"]) {
        let Ok(source) = store.files.source(path) else { continue };
        let Ok(asset) = serde_json::from_str::<Json>(&source.text) else { continue };
        for map in items(&asset["maps"]) {
            add_map(&mut newer, map);
        }
    }
    for action in newer {
        let known = named(&mut actions, &action.name);
        known.keys.extend(action.keys);
        known.opposite.extend(action.opposite);
        known.tells_release = action.tells_release;
    }
    actions
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn add_map(actions: &mut Vec<Action>, map: &Json) {
    // The Press interaction's behaviours 1 and 2 perform the action as it is let go.
    let acts_on_release = |entry: &Json| {
        let interactions = entry["interactions"].as_str().unwrap_or_default();
        interactions.contains("behavior=1") || interactions.contains("behavior=2")
    };
    for entry in items(&map["actions"]) {
        let action = named(actions, entry["name"].as_str().unwrap_or_default());
        action.tells_release = Some(entry["type"] != "Button" || acts_on_release(entry));
    }
    for binding in items(&map["bindings"]) {
        let action = named(actions, binding["action"].as_str().unwrap_or_default());
        let path = binding["path"].as_str().unwrap_or_default();
        let control = path.split_once('/').map_or("", |(_, control)| control);
        if acts_on_release(binding) {
            action.tells_release = Some(true);
        }
        if ["leftStick", "leftStick/x", "dpad", "dpad/x", "stick"].contains(&control) {
            action.keys.push("right".to_owned());
            action.opposite.push("left".to_owned());
        } else if path.starts_with("<Keyboard>") {
            let part = binding["name"].as_str().unwrap_or_default().to_lowercase();
            match part.as_str() {
                "up" | "down" => {}
                "left" | "negative" => action.opposite.push(key_of(control)),
                _ => action.keys.push(key_of(control)),
            }
        }
    }
}

fn key_of(written: &str) -> String {
    written.to_lowercase().replace(' ', "").replace("arrow", "").replace("enter", "return")
}

fn named<'a>(actions: &'a mut Vec<Action>, name: &str) -> &'a mut Action {
    let at = actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
        actions.push(Action { name: name.to_owned(), ..Action::default() });
        actions.len() - 1
    });
    &mut actions[at]
}
