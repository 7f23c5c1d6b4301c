//! GameMaker 2.3 and later.

mod files;
mod levels;
mod stand_in;

use std::path::Path;

use super::home::Home;
use crate::game::level::Native;
use crate::game::project::{CODE_DEPTH, Engine, Formats, Sign, extension};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "gamemaker",
        markers: &[&["*.yyp"]],
        root_by_layout,
        signs: &[Sign::weak("gml", &[])],
        formats: Some(Formats {
            scenes: &["yy"],
            scene: files::scene,
            resources: &["yy", "yyp", "json"],
            resource: files::resource,
        }),
        settings: files::settings,
        counts_in_ticks: true,
        ..Engine::PLAIN
    },
    levels: Some((&["yy"], Native::Scenes(&levels::READER))),
    stand_in: Some(&stand_in::STAND_IN),
    constants: include_str!("constants.j2"),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};

fn root_by_layout(path: &Path) -> Option<&Path> {
    let is_own = matches!(extension(path).as_str(), "gml" | "yy");
    path.ancestors().take(CODE_DEPTH).find(|folder| is_own && folder.join("objects").is_dir())
}
