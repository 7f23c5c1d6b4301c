//! What a game's settings say about its physics, its buttons and how it starts.

use std::path::{Path, PathBuf};

use super::engine::Engine;
use super::error::ProjectError;
use super::files::stem;
use super::godot;
use super::inputs::{self, Action};
use super::store::Store;
use super::value::{Fields, Origin, Saved, Value};
use crate::game::words::has_word;

/// Unity 6 saves its step as a count of these parts of a second.
const UNITY_TIME_RATE: f64 = 141_120_000.0;

#[derive(Clone, Debug)]
pub struct Setting {
    pub value: f64,
    /// Where the number that it comes from is written. `None` for the engine's default.
    pub origin: Option<Origin>,
}

impl Setting {
    fn saved(saved: Option<&Saved>, convert: impl Fn(f64) -> f64) -> Option<Self> {
        let value = convert(saved?.value.number()?);
        value.is_finite().then_some(Self { value, origin: Some(saved?.origin.clone()) })
    }

    fn or_default(saved: Option<Self>, value: f64) -> Option<Self> {
        saved.or(Some(Self { value, origin: None }))
    }
}

/// A game with no editor sets all this in its code, and has only an entry here.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Physics steps per second.
    pub tick_rate: Option<Setting>,
    /// Downward, in world units per second squared.
    pub gravity: Option<Setting>,
    /// The same for bodies in three dimensions, which have a world of their own.
    pub spatial_gravity: Option<Setting>,
    /// Per second, for Godot's rigid bodies.
    pub linear_damp: Option<Setting>,
    /// The names of Godot's input actions.
    pub actions: Vec<String>,
    /// The input map, with the actions that the engine has of its own.
    pub inputs: Vec<Action>,
    /// Godot's singletons, each a script or a scene.
    pub autoloads: Vec<(String, PathBuf)>,
    /// The first scene, or the file that is run.
    pub entry: Option<PathBuf>,
    /// The scenes of Unity's build, or GameMaker's rooms, in order.
    pub scenes: Vec<PathBuf>,
    /// The names of the physics layers, by bit.
    pub layers: Vec<String>,
    /// Every setting under the engine's own key. Godot's start with their section.
    pub fields: Fields,
}

impl Settings {
    /// Settings that are there and cannot be read are added to `notes`, and the defaults stand.
    pub(super) fn read(store: &Store, engine: Engine, notes: &mut Vec<String>) -> Self {
        let mut found = |read: Result<Fields, ProjectError>| match read {
            Ok(fields) => fields,
            Err(ProjectError::Missing(_)) => Fields::default(),
            Err(error) => {
                notes.push(format!("{error}; the engine's defaults are assumed"));
                Fields::default()
            }
        };
        let root = &store.files.root;
        let mut page =
            |path: &Path| found(store.resource(&root.join(path)).map(|it| it.fields.clone()));
        match engine {
            Engine::Godot3 | Engine::Godot4 => {
                Self::godot(store, engine, found(godot_fields(store)))
            }
            Engine::Unity => {
                let mut fields = Fields::default();
                for name in
                    ["TimeManager", "Physics2DSettings", "TagManager", "EditorBuildSettings"]
                {
                    fields.overlay(&page(format!("ProjectSettings/{name}.asset").as_ref()));
                }
                Self::unity(store, fields, &page("ProjectSettings/DynamicsManager.asset".as_ref()))
            }
            Engine::GameMaker => {
                let mut fields = page("options/main/options_main.yy".as_ref());
                fields.overlay(
                    &store.files.with_extension(&["yyp"]).next().map(page).unwrap_or_default(),
                );
                Self::gamemaker(store, fields)
            }
            _ => Self { entry: entry_of(store, engine), ..Self::default() },
        }
    }

    fn godot(store: &Store, engine: Engine, fields: Fields) -> Self {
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
        let gravity = if engine == Engine::Godot3 { 98.0 } else { 980.0 };
        Self {
            tick_rate: Setting::or_default(rate, 60.0),
            gravity: Setting::or_default(setting("physics/2d/default_gravity"), gravity),
            spatial_gravity: Setting::or_default(setting("physics/3d/default_gravity"), 9.8),
            inputs: inputs::of_godot(&fields),
            linear_damp: Setting::or_default(setting("physics/2d/default_linear_damp"), 0.1),
            actions: under("input/").map(|(name, _)| name.to_owned()).collect(),
            autoloads: under("autoload/")
                .filter_map(|(name, it)| Some((name.to_owned(), file(it)?)))
                .collect(),
            entry: fields.value("application/run/main_scene").and_then(file),
            scenes: Vec::new(),
            layers: (1..=32).map(|bit| layer(bit).unwrap_or_default().to_owned()).collect(),
            fields: fields.clone(),
        }
    }

    fn unity(store: &Store, fields: Fields, spatial: &Fields) -> Self {
        // Unity keeps the step in single precision, which leaves a rate such as 49.999996.
        let rate = |parts: f64| move |step: f64| (parts / step * 1e3).round() / 1e3;
        let count = fields.map("Fixed Timestep").and_then(|step| step.get("m_Count"));
        let tick_rate = Setting::saved(fields.get("Fixed Timestep"), rate(1.0))
            .or(Setting::saved(count, rate(UNITY_TIME_RATE)));
        let gravity = |page: &Fields| {
            let saved = page.map("m_Gravity").and_then(|gravity| gravity.get("y"));
            Setting::or_default(Setting::saved(saved, |y| -y), 9.81)
        };
        let built = fields.maps("m_Scenes").filter(|scene| scene.flag("enabled") == Some(true));
        let scenes: Vec<PathBuf> =
            built.filter_map(|it| store.files.resolve(it.text("path")?)).collect();
        Self {
            tick_rate: Setting::or_default(tick_rate, 50.0),
            gravity: gravity(&fields),
            spatial_gravity: gravity(spatial),
            inputs: inputs::of_unity(store),
            entry: scenes.first().cloned(),
            scenes,
            layers: fields
                .list("layers")
                .iter()
                .map(|it| it.value.text().unwrap_or_default().to_owned())
                .collect(),
            fields: fields.clone(),
            ..Self::default()
        }
    }

    fn gamemaker(store: &Store, fields: Fields) -> Self {
        let room =
            |node: &Fields| store.files.resolve(node.map("roomId").unwrap_or(node).text("path")?);
        let order = fields.maps("RoomOrderNodes").chain(fields.maps("RoomOrder"));
        let scenes: Vec<PathBuf> = order.filter_map(room).collect();
        Self {
            tick_rate: Setting::or_default(
                Setting::saved(fields.get("option_game_speed"), |it| it),
                60.0,
            ),
            entry: scenes.first().cloned(),
            scenes,
            fields,
            ..Self::default()
        }
    }
}

fn godot_fields(store: &Store) -> Result<Fields, ProjectError> {
    let mut sections = godot::sections(&store.files, &store.files.root.join("project.godot"))?;
    let overrides = store.files.root.join("override.cfg");
    if overrides.is_file() {
        sections.extend(godot::sections(&store.files, &overrides)?);
    }
    let entries = sections.iter().flat_map(|section| {
        section
            .fields
            .iter()
            .map(|(key, saved)| (format!("{}/{key}", section.kind).into(), saved.clone()))
    });
    Ok(entries.collect())
}

/// The file nearest the root that starts a game with no editor.
fn entry_of(store: &Store, engine: Engine) -> Option<PathBuf> {
    /// Programs that lie beside a game.
    const TOOLS: &str = "editor test demo example tutorial old server setup";
    let signs: &[(&str, &str)] = match engine {
        Engine::Love => &[("main.lua", "")],
        Engine::Pico8 => &[(".p8", "")],
        Engine::Pygame | Engine::Chipmunk => {
            &[("main.py", ""), (".py", "__main__"), (".py", "pygame.init("), (".py", "set_mode(")]
        }
        Engine::Phaser | Engine::Unknown => &[("index.html", ""), (".html", "<script")],
        Engine::Ebitengine => &[(".go", "func main(")],
        _ => &[("main.rs", "")],
    };
    let files = &store.files;
    signs.iter().find_map(|(end, sign)| {
        let named = files.paths.iter().filter(|path| path.to_string_lossy().ends_with(end));
        let found = named.filter(|path| files.source(path).is_ok_and(|it| it.text.contains(sign)));
        let is_aside = |path: &Path| files.is_third_party(path) || has_word(&stem(path), TOOLS);
        found.min_by_key(|path| (is_aside(path), path.iter().count())).cloned()
    })
}
