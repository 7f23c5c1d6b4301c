mod engines;
mod godot;
mod ldtk;
mod random;
mod roles;
mod text;
mod tiled;

use std::path::Path;

use super::{Level, Options, What};
use crate::game::engines::read_level;
use crate::jump::sim::Cell;

fn read(text: &str) -> Level {
    read_with(text, &Options::default())
}

fn read_with(text: &str, options: &Options) -> Level {
    Level::parse(text, Path::new("map"), options).unwrap()
}

fn refusal(text: &str, options: &Options) -> String {
    Level::parse(text, Path::new("map"), options).unwrap_err().to_string()
}

/// The first of `files`, with the others beside it.
fn read_among(files: &[(&str, &str)], options: &Options) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    read_level(&folder.path().join(files[0].0), options).map_err(|error| error.to_string())
}

fn what(text: &str) -> Option<What> {
    Some(What(text.to_owned()))
}

fn solid(text: &str) -> Options {
    Options { solid: what(text), ..Options::default() }
}

/// Its rows as in a text map, without the start, and with a space between rows.
fn drawn(level: &Level) -> String {
    let world = &level.world;
    let row = |row| -> String {
        (0..world.width()).map(|col| super::symbol(world.tile(Cell { col, row }))).collect()
    };
    (0..world.height()).map(row).collect::<Vec<_>>().join(" ")
}

/// A 4 x 3 Tiled map of 16 px tiles.
fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

/// `rows` has a digit for each tile, as in `0000 0000 1111`.
fn layer(name: &str, rows: &str) -> String {
    let tiles: Vec<String> = rows.replace(' ', "").chars().map(String::from).collect();
    format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, tiles.join(","))
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}
