mod corpus;
mod engines;
mod godot;
mod random;
mod words;

use super::{Level, Options, What};
use crate::game::engines::read_level;
use crate::jump::sim::Cell;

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

/// Its rows as in a text map, without the start, and with a space between rows.
fn drawn(level: &Level) -> String {
    let world = &level.world;
    let row = |row| -> String {
        (0..world.width()).map(|col| super::symbol(world.tile(Cell { col, row }))).collect()
    };
    (0..world.height()).map(row).collect::<Vec<_>>().join(" ")
}
