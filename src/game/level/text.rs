//! Text maps: one character per tile.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::limits::{self, MOST_PLATFORMS};
use super::options::{Place, not_a_cell};
use super::zone::MOST_ZONES;
use super::{FORMATS, Options, Problem, What, Zone};
use crate::base::text::{counted, listed, quoted};
use crate::base::units::{Tiles, TilesPerSecond};
use crate::jump::sim::{Cell, Platform, Side, Tile, World};

const PLATFORM_SPEED: TilesPerSecond = TilesPerSecond(3.0);
/// A file with more kinds of character than this is prose or code.
const MOST_KINDS: usize = 40;

/// A map in the usual characters. With no `S`, it starts at the top left.
pub fn from_text(text: &str) -> Result<World, Problem> {
    let Draft { mut world, start, .. } = draw(&rows(text.lines())?, &Options::default())?;
    world.start = start.unwrap_or(world.start);
    Ok(world)
}

pub(super) fn read(text: &str, options: &Options) -> Result<Draft, Problem> {
    let mut places = options.start.iter().chain(&options.goals);
    if let Some(Place::Named(What(name))) = places.find(|place| place.cell().is_none()) {
        return Err(format!("{}; a text map has no names", not_a_cell(name)).into());
    }
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let last_row = text.trim_end().len();
    let end = text[last_row..].find(ending).map_or(text.len(), |more| last_row + more);
    let lines = text[..end].split(ending).map(|line| line.trim_end_matches(['\r', '\t']));
    let mut rows = rows(lines)?;
    if text.contains('.') || options.solid.is_some() {
        cut_margins(&mut rows);
    }
    draw(&rows, options)
}

/// Where every cell is drawn, blank space around the map is not part of it.
fn cut_margins(rows: &mut Vec<Vec<char>>) {
    let is_ink = |character: &char| !character.is_whitespace();
    let inked =
        |row: &Vec<char>| Some(row.iter().position(is_ink)?..row.iter().rposition(is_ink)? + 1);
    let Some((top, cols)) = rows.iter().enumerate().find_map(|(n, row)| Some((n, inked(row)?)))
    else {
        return;
    };
    let is_full =
        |row: &Vec<char>| inked(row) == Some(cols.clone()) && row[cols.clone()].iter().all(is_ink);
    if rows[top..].iter().all(is_full) {
        *rows = rows[top..].iter().map(|row| row[cols.clone()].to_vec()).collect();
    }
}

fn rows<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<Vec<char>>, Problem> {
    let grow = |(width, height): (i64, i64), line: &str| {
        let size = (width.max(line.chars().count() as i64), height + 1);
        limits::check_size(size.0, size.1).map(|()| size)
    };
    lines.clone().try_fold((0, 0), grow)?;
    Ok(lines.map(|line| line.chars().collect()).collect())
}

/// A tile's usual character.
pub fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Empty => '.',
        Tile::Solid => '#',
        Tile::OneWay => '-',
        Tile::Slope(Side::Right) => '/',
        Tile::Slope(Side::Left) => '\\',
        Tile::Hazard => '^',
        Tile::Checkpoint => 'C',
        Tile::Goal => 'G',
        Tile::Spring => '*',
        Tile::Enemy => 'E',
        Tile::Ladder => 'H',
        Tile::Water => 'W',
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Tile(Tile),
    Start,
    Platform,
    Pickup,
}

fn mark(character: char, options: &Options) -> Option<Mark> {
    let named = |what: &Option<What>| {
        what.as_ref().is_some_and(|what| !what.is_none() && what.0.contains(character))
    };
    let usual = |what: &Option<What>, tile| if what.is_some() { Tile::Empty } else { tile };
    Some(Mark::Tile(match character {
        ' ' | '\u{a0}' => Tile::Empty,
        _ if named(&options.hazard) => Tile::Hazard,
        _ if named(&options.one_way) => Tile::OneWay,
        _ if named(&options.solid) => Tile::Solid,
        _ if named(&options.spring) => Tile::Spring,
        _ if named(&options.enemy) => Tile::Enemy,
        _ if named(&options.ladder) => Tile::Ladder,
        _ if named(&options.water) => Tile::Water,
        _ if named(&options.pickup) => return Some(Mark::Pickup),
        _ if named(&options.ignore) => Tile::Empty,
        'S' => return Some(Mark::Start),
        _ if options.solid.is_some() => Tile::Empty,
        '#' => Tile::Solid,
        '-' => usual(&options.one_way, Tile::OneWay),
        '^' => usual(&options.hazard, Tile::Hazard),
        '/' => Tile::Slope(Side::Right),
        '\\' => Tile::Slope(Side::Left),
        'C' | 'c' => Tile::Checkpoint,
        '*' => Tile::Spring,
        'E' | 'e' => Tile::Enemy,
        'H' | 'h' => Tile::Ladder,
        'W' | 'w' => Tile::Water,
        'G' | 'g' => Tile::Goal,
        'o' if options.pickup.as_ref().is_some_and(What::is_none) => Tile::Empty,
        'o' => return Some(Mark::Pickup),
        's' => return Some(Mark::Start),
        '=' => return Some(Mark::Platform),
        '.' | '~' | '|' => Tile::Empty,
        _ => return None,
    }))
}

fn draw(rows: &[Vec<char>], options: &Options) -> Result<Draft, Problem> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut world = World::new(width as i32, rows.len() as i32);
    let at = |col: i32, row: i32| {
        rows.get(row as usize).and_then(|line| line.get(col as usize)).copied()
    };
    let mut census: BTreeMap<char, usize> = BTreeMap::new();
    let (mut starts, mut unknown) = (Vec::new(), None);
    let mut pickups = Vec::new();
    for (row, line) in (0..).zip(rows) {
        for (col, &character) in (0..).zip(line) {
            let cell = Cell { col, row };
            *census.entry(character).or_default() += 1;
            match mark(character, options) {
                Some(Mark::Tile(tile)) => world.set(cell, tile),
                Some(Mark::Start) => starts.push(cell),
                Some(Mark::Pickup) if pickups.len() == MOST_ZONES => {}
                Some(Mark::Pickup) => pickups.push(Zone::of_cell(cell)),
                Some(Mark::Platform) if at(col - 1, row) == Some('=') => {}
                Some(Mark::Platform) if world.platforms.len() == MOST_PLATFORMS => {
                    return Err(format!("over {MOST_PLATFORMS} moving platforms, the limit").into());
                }
                Some(Mark::Platform) => world.platforms.push(platform(cell, at)),
                None => unknown = unknown.or(Some((cell, character))),
            }
        }
    }
    let mut census: Vec<(char, usize)> = census.into_iter().collect();
    census.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if let Some((cell, character)) = unknown {
        return Err(unknown_character(cell, character, &census));
    }
    if starts.len() > 1 && options.solid.is_none() && options.start_cell().is_none() {
        let places = listed(starts.iter().map(Cell::to_string), 4);
        return Err(format!(
            "`S` marks the start, and there is one at each of {places}; \
             keep one, choose with --start, or name the solid characters with --solid"
        )
        .into());
    }
    let start = if starts.len() == 1 { starts.first().copied() } else { None };
    let (taken, skipped) = legend(&census, options, start)?;
    pickups.sort_by_key(|pickup| pickup.cell);
    Ok(Draft {
        start,
        pickups,
        candidates: candidates(&census),
        taken,
        skipped,
        ..Draft::of(world)
    })
}

fn tally(&(character, count): &(char, usize)) -> String {
    let name = if character == '\t' { "a tab".to_owned() } else { quoted(&character.to_string()) };
    format!("{name} ({count})")
}

fn candidates(census: &[(char, usize)]) -> String {
    format!("The candidates are {}", listed(census.iter().map(tally), MOST_KINDS))
}

fn unknown_character(cell: Cell, character: char, census: &[(char, usize)]) -> Problem {
    let Cell { col, row } = cell;
    let advice = match character {
        '\t' => "a tab has no width in tiles, so use `.` or spaces".to_owned(),
        _ if census.len() > MOST_KINDS => FORMATS.to_owned(),
        _ => format!(
            "name the solid ones with --solid, and the rest will be empty. {}",
            candidates(census)
        ),
    };
    let seen = quoted(&character.to_string());
    format!("row {row}, column {col}: unknown map character {seen}; {advice}").into()
}

/// What was taken and what was skipped.
fn legend(
    census: &[(char, usize)],
    options: &Options,
    start: Option<Cell>,
) -> Result<(Vec<String>, Vec<String>), Problem> {
    let read_as = |wanted: Mark| {
        let found =
            census.iter().filter(|(character, _)| mark(*character, options) == Some(wanted));
        let found = found.filter(|(character, _)| !matches!(character, ' ' | '.'));
        Some(listed(found.map(tally), MOST_KINDS)).filter(|list| !list.is_empty())
    };
    if let Some(what) = options.solid.as_ref().filter(|what| !what.is_none())
        && read_as(Mark::Tile(Tile::Solid)).is_none()
    {
        let typed = quoted(&what.0);
        return Err(format!("--solid {typed} matches nothing. {}", candidates(census)).into());
    }
    let kinds = [
        ("solid", Mark::Tile(Tile::Solid)),
        ("slope", Mark::Tile(Tile::Slope(Side::Right))),
        ("slope", Mark::Tile(Tile::Slope(Side::Left))),
        ("one-way", Mark::Tile(Tile::OneWay)),
        ("hazard", Mark::Tile(Tile::Hazard)),
        ("moving platform", Mark::Platform),
        ("pick-up", Mark::Pickup),
    ];
    let line = |(name, wanted)| Some(format!("{name}: {}", read_as(wanted)?));
    let mut taken: Vec<String> = kinds.into_iter().filter_map(line).collect();
    taken.extend(
        start.filter(|_| options.start_cell().is_none()).map(|at| format!("start: `S` at {at}")),
    );
    let mut skipped = Vec::new();
    if options.solid.is_some() {
        let empty = read_as(Mark::Tile(Tile::Empty));
        skipped
            .extend(empty.map(|list| format!("{list}: empty, since --solid does not name them")));
        let many = census.iter().find(|&&(c, n)| n > 1 && mark(c, options) == Some(Mark::Start));
        skipped.extend(many.map(|&(_, n)| format!("`S` in {}: empty too", counted(n, "place"))));
    }
    Ok((taken, skipped))
}

/// A run of `=` is a moving platform. It shuttles along the `~` beside it, or the `|` above or
/// below its left end.
fn platform(from: Cell, at: impl Fn(i32, i32) -> Option<char>) -> Platform {
    let run = |start: i32, (right, down): (i32, i32), mark: char| {
        (start..)
            .take_while(|n| at(from.col + n * right, from.row + n * down) == Some(mark))
            .count() as i32
    };
    let width = run(0, (1, 0), '=');
    let tracks = [
        (run(width, (1, 0), '~'), 0),
        (-run(1, (-1, 0), '~'), 0),
        (0, -run(1, (0, -1), '|')),
        (0, run(1, (0, 1), '|')),
    ];
    let (across, down) = tracks.into_iter().find(|&track| track != (0, 0)).unwrap_or_default();
    let to = Cell { col: from.col + across, row: from.row + down };
    let leg = Tiles((across + down).abs().into()) / PLATFORM_SPEED;
    Platform::shuttle(from, to, Tiles(width.into()), leg)
}
