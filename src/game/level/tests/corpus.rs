//! The maps in `tests/data/maps`, each with what it must be read as.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::{drawn, read_among};
use crate::game::level::{Level, Options, pattern};
use crate::jump::sim::{Cell, Tile};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Map {
    pub text: String,
    path: Option<String>,
    /// Other files, by their paths.
    beside: BTreeMap<String, String>,
    /// A `[level]` table.
    told: Options,
    /// A pattern for the reason why it cannot be read.
    refused: Option<String>,
    /// A pattern for what `account` gives.
    says: Option<String>,
    /// As in a text map, without the start, and with a space between rows.
    rows: Option<String>,
    start: Option<[i32; 2]>,
    pickups: Option<Vec<[i32; 2]>>,
    /// How many cells each has.
    goals: Option<Vec<usize>>,
    /// A column, a row, and the height of the floor there.
    floor: Option<(i32, i32, f64)>,
}

pub fn maps(name: &str) -> Vec<Map> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/maps/{name}.toml"));
    let text = std::fs::read_to_string(file).unwrap();
    toml::from_str::<BTreeMap<String, Vec<Map>>>(&text).unwrap().remove("map").unwrap()
}

fn account(level: &Level) -> String {
    let mut lines: Vec<String> = level.taken.iter().map(|line| format!("took {line}")).collect();
    lines.extend(level.skipped.iter().map(|line| format!("skipped {line}")));
    lines.extend(level.caveats.iter().map(ToString::to_string));
    let is_ladder = |&(cell, _): &(Cell, Tile)| level.world.whole_tile(cell) == Tile::Ladder;
    lines.push(format!("ladders {}", level.world.cells().filter(is_ladder).count()));
    lines.push(format!("rooms {}", level.rooms.join(", ")));
    lines.join("\n")
}

fn check(map: &Map) {
    let own = [(map.path.as_deref().unwrap_or("map"), map.text.as_str())];
    let beside = map.beside.iter().map(|(path, text)| (path.as_str(), text.as_str()));
    let read = read_among(&own.into_iter().chain(beside).collect::<Vec<_>>(), &map.told);
    if let Some(reason) = &map.refused {
        let message = read.expect_err(&map.text);
        let problem = message.split_once(": ").unwrap().1;
        return assert!(pattern(reason).is_match(problem), "{problem}, for {}", map.text);
    }
    let level = read.expect(&map.text);
    let (world, place) = (&level.world, |cell: Cell| [cell.col, cell.row]);
    let pickups: Vec<_> = level.pickups.iter().map(|pickup| place(pickup.cell)).collect();
    let goals: Vec<_> = level.goals.iter().map(|goal| goal.cells.len()).collect();
    let holds = map.says.as_ref().is_none_or(|says| pattern(says).is_match(&account(&level)))
        && map.rows.as_ref().is_none_or(|rows| *rows == drawn(&level))
        && map.start.is_none_or(|start| start == place(world.start))
        && map.pickups.as_ref().is_none_or(|wanted| *wanted == pickups)
        && map.goals.as_ref().is_none_or(|wanted| *wanted == goals)
        && map.floor.is_none_or(|(col, row, y)| world.feet_at(Cell { col, row }).1.0 == y);
    assert!(holds, "{map:?} is read as {:?}\n{}", level.rows(), account(&level));
}

#[test]
fn each_map_is_read_as_its_entry_says() {
    for name in ["text", "tiled", "ldtk", "roles", "scenes", "rooms"] {
        maps(name).iter().for_each(check);
    }
}
