//! A PICO-8 cart's map. Only its code knows what a sprite's flags mean, so the code is searched.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::game::level::bounds::Bounds;
use crate::game::level::drawing::{Drawing, Kind, Layer, Part, Reason, Role, Sorted};
use crate::game::level::meaning::{Labels, Meaning};
use crate::game::level::{Options, Problem, pattern, rooms};
use crate::game::project::Project;
use crate::jump::sim::Cell;

pub const TILE: f64 = 8.0;
/// Tiles along each side of the screen.
const SCREEN: i32 = 16;
const WIDTH: usize = 128;
/// The rows below these share their memory with the second half of the sprites.
const OWN_ROWS: usize = 32;

struct Cart {
    /// With the files that it includes.
    code: String,
    flags: Vec<u8>,
    /// Sprite numbers, row by row. 0 is empty.
    map: Vec<u8>,
}

impl Cart {
    fn read(project: &Project, path: &Path) -> Result<Self, Problem> {
        let text = &project.source(path).map_err(|error| error.to_string())?.text;
        let section = |name: &'static str| {
            let lines = text.lines().map(str::trim_end).skip_while(move |line| *line != name);
            let is_title = |line: &str| line.starts_with("__") && line.ends_with("__");
            lines.skip(1).take_while(move |line| !is_title(line)).filter(|line| !line.is_empty())
        };
        let mut code = String::new();
        for line in section("__lua__") {
            let file = line
                .trim()
                .strip_prefix("#include ")
                .map(|included| path.with_file_name(included.trim()));
            let included = file.and_then(|file| project.source(&file).ok());
            if code.len() < text.len() + (1 << 20) {
                code += included.as_ref().map_or(line, |source| &source.text);
                code.push('\n');
            }
        }
        let mut map = bytes(section("__map__"), WIDTH, OWN_ROWS);
        // Sprites are saved with their low digit first.
        let shared = bytes(section("__gfx__").skip(64), WIDTH / 2, 2 * OWN_ROWS);
        let rows_in_use =
            map.chunks(WIDTH).filter(|row| row.iter().any(|&sprite| sprite > 0)).count();
        if map.iter().all(|&sprite| sprite < 128) && rows_in_use > SCREEN as usize {
            map.extend(shared.iter().map(|byte| byte.rotate_left(4)));
        }
        Ok(Self { code: code.to_lowercase(), flags: bytes(section("__gff__"), WIDTH, 2), map })
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        let all = Bounds { cols: 0..WIDTH as i32, rows: 0..2 * OWN_ROWS as i32 }.cells();
        all.zip(self.map.iter().copied()).filter(|&(_, sprite)| sprite > 0)
    }

    /// The screens that have something in them, as the screen's own column and row.
    fn screens(&self) -> Vec<Cell> {
        let mut screens: Vec<Cell> = self.cells().map(|(cell, _)| screen_of(cell)).collect();
        screens.sort_by_key(|screen| (screen.row, screen.col));
        screens.dedup();
        screens
    }

    /// The game shows one screen of the map at a time.
    fn has_rooms(&self) -> bool {
        static ROOM: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(room|lvl|level)[\w.%()\\/]*\s*\*\s*16"));
        ROOM.is_match(&self.code)
    }

    /// What the code seems to test each flag for, by the words nearest to the test.
    fn flag_roles(&self) -> BTreeMap<u8, Role> {
        static TEST: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(fget|flag\w*)\(.*,\s*([0-7])\s*\)"));
        let lines: Vec<&str> = self.code.lines().collect();
        let (mut roles, mut function) = (BTreeMap::new(), "");
        for (at, &line) in lines.iter().enumerate() {
            if line.contains("function") {
                function = line;
            }
            let Some(flag) = TEST.captures(line).and_then(|found| found[2].parse::<u8>().ok())
            else {
                continue;
            };
            let comment =
                lines[at.saturating_sub(1)].split_once("--").map_or("", |(_, comment)| comment);
            let next = lines.get(at + 1).copied().unwrap_or_default();
            let said = [line, comment, function, next].into_iter().find_map(role_in);
            if let Some(role) = said {
                roles.entry(flag).or_insert(role);
            }
        }
        roles
    }

    /// A sprite with no flags that nearly every room has once is where the player starts.
    fn start_sprite(&self) -> Option<u8> {
        let rooms = if self.has_rooms() { self.screens().len() } else { 1 };
        let is_start = |sprite: &u8| {
            let uses = self.cells().filter(|(_, used)| used == sprite).count();
            self.flags[usize::from(*sprite)] == 0 && uses <= rooms && 4 * uses > 3 * rooms
        };
        // With one room there is little evidence, and the player is nearly always sprite 1.
        (1..=if rooms > 3 { u8::MAX } else { 1 }).find(is_start)
    }
}

fn role_in(line: &str) -> Option<Role> {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words =
        words.filter(|word| !matches!(*word, "flag" | "flags" | "end") && !word.contains("flag"));
    let role = |meaning| match meaning {
        Meaning::Collision | Meaning::Terrain => Some(Role::Solid),
        Meaning::Player | Meaning::Start | Meaning::Moving => None,
        other => Role::of(other),
    };
    // "Solid" is the least that can be said of a flag.
    words.flat_map(Meaning::all).filter_map(role).max()
}

/// Lines of hex digits, each cut or filled to `width` bytes.
fn bytes<'a>(lines: impl Iterator<Item = &'a str>, width: usize, rows: usize) -> Vec<u8> {
    let byte = |line: &str, at: usize| u8::from_str_radix(line.get(2 * at..2 * at + 2)?, 16).ok();
    let lines = lines.chain(std::iter::repeat("")).take(rows);
    lines.flat_map(|line| (0..width).map(move |at| byte(line, at).unwrap_or(0))).collect()
}

fn screen_of(cell: Cell) -> Cell {
    Cell { col: cell.col / SCREEN, row: cell.row / SCREEN }
}

/// `None` for a game that scrolls over its whole map.
pub fn screens_in_use(project: &Project, path: &Path) -> Option<Vec<String>> {
    let cart = Cart::read(project, path).ok().filter(Cart::has_rooms)?;
    Some(cart.screens().iter().map(Cell::to_string).collect())
}

pub fn read(project: &Project, path: &Path, options: &Options) -> Result<Drawing, Problem> {
    let cart = Cart::read(project, path)?;
    let screens = cart.screens();
    let names: Vec<String> = screens.iter().map(Cell::to_string).collect();
    let room = match &options.room {
        Some(asked) => rooms::find(&names, asked)?,
        None => (cart.has_rooms() && !names.is_empty()).then_some(0),
    };
    let mut drawing = Drawing { tile: Some(TILE), ..Drawing::default() };
    let mut sorted = Sorted::default();
    for (cell, sprite) in cart.cells() {
        let screen = screen_of(cell);
        if room.is_none_or(|room| screens[room] == screen) {
            sorted.add(sprite.into(), cell)?;
            let (left, top, side) = (screen.col * SCREEN, screen.row * SCREEN, SCREEN.into());
            drawing.bounds =
                drawing.bounds.with(&Bounds::new(left.into(), top.into(), side, side)?)?;
        }
    }
    let (roles, start) = (cart.flag_roles(), cart.start_sprite());
    let solid_is_known = roles.values().any(|role| *role == Role::Solid);
    let part = |(sprite, cells): (u32, Vec<Cell>)| {
        let flags = (0..8).filter(|flag| cart.flags[sprite as usize] >> flag & 1 == 1);
        let names: Vec<String> = flags.clone().map(|flag| format!("flag {flag}")).collect();
        let tested = flags.clone().filter_map(|flag| roles.get(&flag).copied()).max();
        let known = match tested {
            Some(role) => (role, Reason::Assumed("the code seems to test that flag for it")),
            None if !solid_is_known && flags.clone().next() == Some(0) => {
                (Role::Solid, Reason::Assumed("flag 0 usually means that; see --solid"))
            }
            None if start.map(u32::from) == Some(sprite) => (Role::Player, Reason::OwnName),
            None => (Role::Ignored, Reason::None),
        };
        let labels = Labels::named(names.iter().map(String::as_str));
        Part { labels, number: Some(sprite), cells, known: Some(known), ..Part::default() }
    };
    let parts = sorted.0.into_iter().map(part).collect();
    drawing.layers.push(Layer { parts, ..Layer::new("map", Kind::Values) });
    drawing.skipped.push("what the code does with a sprite's number; see --hazard".to_owned());
    drawing
        .skipped
        .extend(room.filter(|_| names.len() > 1).map(|shown| rooms::others(&names, shown)));
    Ok(Drawing { room: room.map(|room| names[room].clone()), rooms: names, ..drawing })
}
