//! `project.godot`: the physics, the input map and the singletons.

use std::path::Path;

use super::files::sections;
use crate::game::project::store::Store;
use crate::game::project::{Action, Fields, Gap, ProjectError, Setting, Settings, Value};

/// Godot's own actions, as they are until a project changes them.
const ACTIONS: [(&str, &[&str]); 6] = [
    ("ui_accept", &["space", "return"]),
    ("ui_select", &["space"]),
    ("ui_left", &["left"]),
    ("ui_right", &["right"]),
    ("ui_up", &["up"]),
    ("ui_down", &["down"]),
];

/// Godot numbers the keys that are not characters from these, in versions 4 and 3.
const FIRST_SPECIAL_KEYS: [u32; 2] = [1 << 22, 1 << 24];
const SPECIAL_KEYS: [(u32, &str); 6] =
    [(5, "return"), (15, "left"), (16, "up"), (17, "right"), (18, "down"), (21, "shift")];

/// `gravity` is this version's default.
pub fn read(store: &Store, notes: &mut Vec<String>, gravity: f64) -> Settings {
    let fields = Settings::page(all_fields(store), notes);
    let setting = |key| Setting::saved(fields.get(key), |value| value);
    let under = |section: &'static str| {
        fields
            .iter()
            .filter_map(move |(key, saved)| Some((key.strip_prefix(section)?, &saved.value)))
    };
    let file = |value: &Value| store.files.resolve(value.text()?.trim_start_matches('*'));
    let layer = |bit| fields.text(&format!("layer_names/2d_physics/layer_{bit}"));
    let rate = setting("physics/common/physics_ticks_per_second")
        .or(setting("physics/common/physics_fps"));
    Settings {
        tick_rate: Setting::or_default(rate, 60.0),
        gravity: Setting::or_default(setting("physics/2d/default_gravity"), gravity),
        spatial_gravity: Setting::or_default(setting("physics/3d/default_gravity"), 9.8),
        inputs: inputs(&fields),
        linear_damp: Setting::or_default(setting("physics/2d/default_linear_damp"), 0.1),
        autoloads: under("autoload/")
            .filter_map(|(name, path)| Some((name.to_owned(), file(path)?)))
            .collect(),
        entry: fields.value("application/run/main_scene").and_then(file),
        scenes: Vec::new(),
        layers: (1..=32).map(|bit| layer(bit).unwrap_or_default().to_owned()).collect(),
        gravity_gap: gravity_gap(store, &store.files.root.join("project.godot")),
        fields: fields.clone(),
    }
}

fn all_fields(store: &Store) -> Result<Fields, ProjectError> {
    let mut all = sections(&store.files, &store.files.root.join("project.godot"))?;
    let overrides = store.files.root.join("override.cfg");
    if overrides.is_file() {
        all.extend(sections(&store.files, &overrides)?);
    }
    let entries = all.iter().flat_map(|section| {
        section
            .fields
            .iter()
            .map(|(key, saved)| (format!("{}/{key}", section.kind).into(), saved.clone()))
    });
    Ok(entries.collect())
}

/// Godot leaves a setting out while it is the default, so it is a line to add.
fn gravity_gap(store: &Store, file: &Path) -> Option<Gap> {
    const SECTION: &str = "[physics]";
    let text = &store.files.source(file).ok()?.text;
    let empty_line = if text.contains("\r\n") { "\r\n\r\n" } else { "\n\n" };
    let entry = format!("{empty_line}2d/default_gravity=");
    let heading =
        text.match_indices(SECTION).find(|(at, _)| *at == 0 || text[..*at].ends_with('\n'));
    let (at, lead) = match heading {
        Some((at, _)) => (at + SECTION.len(), entry),
        None => (text.trim_end().len(), format!("{empty_line}{SECTION}{entry}")),
    };
    Some(Gap { file: file.to_owned(), at, lead })
}

fn inputs(settings: &Fields) -> Vec<Action> {
    let mut actions = Vec::new();
    for (key, saved) in settings.iter() {
        let Some(name) = key.strip_prefix("input/") else { continue };
        let events = saved.value.fields().map_or(saved.value.items(), |own| own.list("events"));
        let keys = events.iter().filter_map(|event| key_of(event.value.fields()?)).collect();
        actions.push(Action { name: name.to_owned(), keys, ..Action::default() });
    }
    for (name, keys) in ACTIONS {
        if actions.iter().all(|action| action.name != name) {
            let keys = keys.iter().map(|&key| key.to_owned()).collect();
            actions.push(Action { name: name.to_owned(), keys, ..Action::default() });
        }
    }
    actions
}

fn key_of(event: &Fields) -> Option<String> {
    let codes = ["physical_keycode", "keycode", "physical_scancode", "scancode", "key_label"];
    let code = codes.iter().filter_map(|key| event.number(key)).find(|&code| code > 0.0)? as u32;
    let special = FIRST_SPECIAL_KEYS
        .iter()
        .find_map(|first| SPECIAL_KEYS.iter().find(|(offset, _)| first + offset == code));
    Some(match (special, char::from_u32(code)) {
        (Some((_, name)), _) => (*name).to_owned(),
        (_, Some(' ')) => "space".to_owned(),
        (_, Some(letter)) if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase().into(),
        _ => format!("code{code}"),
    })
}
