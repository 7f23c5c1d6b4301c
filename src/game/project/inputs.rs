//! A game's input map: which keys press each action.

use serde_json::Value as Json;

use super::store::Store;
use super::value::{Fields, Value};

/// Godot's own actions, as they are until a project changes them.
const GODOT_ACTIONS: [(&str, &[&str]); 6] = [
    ("ui_accept", &["space", "return"]),
    ("ui_select", &["space"]),
    ("ui_left", &["left"]),
    ("ui_right", &["right"]),
    ("ui_up", &["up"]),
    ("ui_down", &["down"]),
];

/// Godot numbers the keys that are not characters from these, in versions 4 and 3.
const GODOT_FIRST_SPECIAL_KEYS: [u32; 2] = [1 << 22, 1 << 24];
const GODOT_SPECIAL_KEYS: [(u32, &str); 6] =
    [(5, "return"), (15, "left"), (16, "up"), (17, "right"), (18, "down"), (21, "shift")];

/// Keys are in lower case, as `space`, `right` and `d`. A stick is taken for the arrows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Action {
    pub name: String,
    /// The keys that press a button, or that push an axis up or to the right.
    pub keys: Vec<String>,
    /// The keys that push an axis the other way.
    pub opposite: Vec<String>,
    /// Whether a message that Unity sends for it also comes when it is let go. `None` where
    /// it is not one of the Input System's.
    pub tells_release: Option<bool>,
}

pub(super) fn of_godot(settings: &Fields) -> Vec<Action> {
    let mut actions = Vec::new();
    for (key, saved) in settings.iter() {
        let Some(name) = key.strip_prefix("input/") else { continue };
        let events = saved.value.fields().map_or(saved.value.items(), |own| own.list("events"));
        let keys = events.iter().filter_map(|event| godot_key(event.value.fields()?)).collect();
        actions.push(Action { name: name.to_owned(), keys, ..Action::default() });
    }
    for (name, keys) in GODOT_ACTIONS {
        if actions.iter().all(|action| action.name != name) {
            let keys = keys.iter().map(|&key| key.to_owned()).collect();
            actions.push(Action { name: name.to_owned(), keys, ..Action::default() });
        }
    }
    actions
}

fn godot_key(event: &Fields) -> Option<String> {
    let codes = ["physical_keycode", "keycode", "physical_scancode", "scancode", "key_label"];
    let code = codes.iter().filter_map(|key| event.number(key)).find(|&code| code > 0.0)? as u32;
    let special = GODOT_FIRST_SPECIAL_KEYS
        .iter()
        .find_map(|first| GODOT_SPECIAL_KEYS.iter().find(|(offset, _)| first + offset == code));
    Some(match (special, char::from_u32(code)) {
        (Some((_, name)), _) => (*name).to_owned(),
        (_, Some(' ')) => "space".to_owned(),
        (_, Some(letter)) if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase().into(),
        _ => format!("code{code}"),
    })
}

/// The axes of the Input Manager, and the actions of the Input System.
pub(super) fn of_unity(store: &Store) -> Vec<Action> {
    let mut actions = Vec::new();
    let manager = store.resource(&store.files.root.join("ProjectSettings/InputManager.asset"));
    for axis in manager.iter().flat_map(|manager| manager.fields.maps("m_Axes")) {
        let keys = |names: [&'static str; 2]| {
            let written = names.into_iter().filter_map(|name| axis.value(name));
            written.filter_map(Value::text).filter(|key| !key.is_empty()).map(unity_key)
        };
        let action = named(&mut actions, axis.text("m_Name").unwrap_or_default());
        action.keys.extend(keys(["positiveButton", "altPositiveButton"]));
        action.opposite.extend(keys(["negativeButton", "altNegativeButton"]));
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
                "left" | "negative" => action.opposite.push(unity_key(control)),
                _ => action.keys.push(unity_key(control)),
            }
        }
    }
}

fn unity_key(written: &str) -> String {
    written.to_lowercase().replace(' ', "").replace("arrow", "").replace("enter", "return")
}

fn named<'a>(actions: &'a mut Vec<Action>, name: &str) -> &'a mut Action {
    let at = actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
        actions.push(Action { name: name.to_owned(), ..Action::default() });
        actions.len() - 1
    });
    &mut actions[at]
}
