//! Unity.

mod attach;
mod clips;
mod files;
mod levels;
mod settings;
mod stand_in;
mod yaml;

use std::path::Path;

use super::home::Home;
use crate::game::level::Native;
use crate::game::project::{Engine, Formats, Sign, extension};

const SCENES: &[&str] = &["unity", "prefab"];

pub const HOME: Home = Home {
    engine: &Engine {
        name: "unity",
        markers: &[&["Assets", "ProjectSettings"], &["Assets", "Packages/manifest.json"]],
        root_by_layout,
        signs: &[Sign::sure(
            "cs",
            &["UnityEngine", "MonoBehaviour", "SerializeField", "Rigidbody2D"],
        )],
        formats: Some(Formats {
            scenes: SCENES,
            scene: files::scene,
            resources: &["asset", "anim", "physicsmaterial2d"],
            resource: files::asset,
        }),
        settings: settings::read,
        ..Engine::PLAIN
    },
    levels: Some((SCENES, Native::Scenes(&levels::READER))),
    stand_in: Some(&stand_in::STAND_IN),
    probe: Some(&attach::PROBE),
    driver: None,
    constants: include_str!("constants.j2"),
    controller: Some(include_str!("controller.j2")),
    logger: include_str!("logger.j2"),
};

fn root_by_layout(path: &Path) -> Option<&Path> {
    let is_own = matches!(extension(path).as_str(), "cs" | "unity" | "prefab" | "asset");
    path.ancestors().find(|folder| is_own && folder.ends_with("Assets"))?.parent()
}
