//! Godot 3 and 4.

mod attach;
mod drive;
mod files;
mod levels;
mod settings;
mod stand_in;

use super::home::Home;
use crate::game::level::Native;
use crate::game::project::files::Files;
use crate::game::project::{Dialect, Engine, Formats, Sign};

const SCENES: &[&str] = &["tscn", "scn"];

const EITHER: Engine = Engine {
    markers: &[&["project.godot"]],
    formats: Some(Formats {
        scenes: SCENES,
        scene: files::scene,
        resources: &["tres", "res"],
        resource: files::resource,
    }),
    ..Engine::PLAIN
};

pub const VERSION_4: Home = Home {
    engine: &Engine {
        name: "godot4",
        is_version: |files| !is_version_3(files),
        signs: &[
            Sign::sure("gd", &["CharacterBody", "@export", "@onready"]),
            Sign::sure("cs", &["CharacterBody2D"]),
            Sign::weak("gd", &[]),
            Sign::weak("cs", &["using Godot"]),
        ],
        settings: |store, notes| settings::read(store, notes, 980.0),
        dialect: Dialect::Godot4,
        ..EITHER
    },
    levels: Some((SCENES, Native::Scenes(&levels::READER))),
    stand_in: Some(&stand_in::STAND_IN),
    probe: Some(&attach::PROBE),
    driver: Some(&drive::VERSION_4),
    constants: include_str!("constants.j2"),
    controller: Some(include_str!("controller.j2")),
    logger: include_str!("logger.j2"),
};

pub const VERSION_3: Home = Home {
    engine: &Engine {
        name: "godot3",
        is_version: is_version_3,
        signs: &[
            Sign::sure("gd", &["KinematicBody", "\nexport", "\nonready", "setget", "_with_snap("]),
            Sign::sure("cs", &["KinematicBody2D"]),
        ],
        settings: |store, notes| settings::read(store, notes, 98.0),
        dialect: Dialect::Godot3,
        ..EITHER
    },
    driver: Some(&drive::VERSION_3),
    ..VERSION_4
};

/// By its settings, or by a scene where those are missing.
fn is_version_3(files: &Files) -> bool {
    if let Ok(settings) = files.source(&files.root.join("project.godot")) {
        return ["config_version=4", "config_version=3"]
            .iter()
            .any(|old| settings.text.contains(old));
    }
    let scene = files.with_extension(&["tscn"]).next().and_then(|path| files.source(path).ok());
    scene.is_some_and(|scene| scene.text.contains(" format=2]"))
}
