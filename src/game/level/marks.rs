//! Settles where a level starts and what its goals are: as told, as drawn, or by a guess.

use super::draft::{Cause, Caveat, Draft};
use super::{Options, Place, Problem, Zone};
use crate::jump::sim::{Cell, Tile, World};

/// Goal tiles that touch each other. Touching any of them reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Row by row from the top, and never empty.
    pub cells: Vec<Cell>,
}

impl Goal {
    /// The one cell that messages call it by: its lowest.
    pub fn cell(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }
}

pub(super) fn settle(draft: &mut Draft, options: &Options) -> Result<Vec<Goal>, Problem> {
    let world = &mut draft.world;
    world.start = match (options.start_cell(), draft.start) {
        (Some(cell), _) => {
            check(world, "--start", cell, |tile| !matches!(tile, Tile::Solid | Tile::Hazard))?;
            draft.taken.push(format!("start: {cell}, as told"));
            cell
        }
        (None, Some(cell)) => cell,
        (None, None) => {
            let uncovered = guess_start(world, |cell| !draft.covered.contains(cell));
            let cell = uncovered.or_else(|| guess_start(world, |_| true)).ok_or_else(|| {
                let advice = "give --start COL,ROW, or name what is solid with --solid";
                format!("there is no floor to start on; {advice}. {}", draft.candidates)
            })?;
            draft.taken.push(format!("start: {cell}, a guess since none is marked; see --start"));
            let (what, cause) = ("the start".to_owned(), Cause::GuessedStart);
            draft.caveats.extend(draft.is_native.then_some(Caveat { what, cause, places: vec![] }));
            cell
        }
    };
    if options.goal_cells().count() == options.goals.len().max(1) {
        world.remove(Tile::Goal);
    }
    for cell in options.goal_cells() {
        let is_open =
            |tile| !matches!(tile, Tile::Solid | Tile::Slope(_) | Tile::OneWay | Tile::Hazard);
        check(world, "--goal", cell, is_open)?;
        // A ladder or a spring that is there stays.
        world.add_box(Tile::Goal, (cell.col.into(), cell.row.into()), (1.0, 1.0));
    }
    for cell in options.gates.iter().filter_map(Place::cell) {
        check(world, "--gate", cell, |tile| tile != Tile::Solid)?;
        draft.gates.push(Zone::of_cell(cell));
    }
    let mut goals = Vec::new();
    patches(
        world,
        |tile| tile == Tile::Goal,
        |cells| {
            cells.sort_by_key(|cell| (cell.row, cell.col));
            goals.push(Goal { cells: cells.to_vec() });
        },
    );
    if goals.len() > MOST_GOALS {
        let count = goals.len();
        return Err(format!("{count} goals is over the limit of {MOST_GOALS}; see --goal").into());
    }
    goals.sort_by_key(Goal::cell);
    Ok(goals)
}

/// Each gets a route of its own.
const MOST_GOALS: usize = 1000;

fn check(world: &World, flag: &str, cell: Cell, is_open: fn(Tile) -> bool) -> Result<(), Problem> {
    if !world.contains(cell) {
        let last = Cell { col: world.width() - 1, row: world.height() - 1 };
        return Err(format!(
            "{flag} {cell} is outside the map, which runs from 0,0 at the top left to {last}"
        )
        .into());
    }
    if is_open(world.tile(cell)) {
        return Ok(());
    }
    let what = if world.tile(cell) == Tile::Hazard { "a hazard" } else { "the ground" };
    let mut above = (0..cell.row).rev().map(|row| Cell { row, ..cell });
    let free = above.find(|&cell| is_open(world.tile(cell)));
    let advice = free.map(|free| format!("; the first free cell above it is {free}"));
    Err(format!("{flag} {cell} is inside {what}{}", advice.unwrap_or_default()).into())
}

/// The floor nearest the bottom left, in the open space that has the most floor.
fn guess_start(world: &World, may_be: impl Fn(&Cell) -> bool) -> Option<Cell> {
    let is_open = |tile| !matches!(tile, Tile::Solid | Tile::Hazard);
    let has_floor = |cell: &&Cell| {
        let below = Cell { row: cell.row + 1, ..**cell };
        let has_shape = || world.shapes_in(below).iter().any(|shape| shape.is_ground());
        matches!(world.tile(below), Tile::Solid | Tile::OneWay) || has_shape()
    };
    let is_cramped = |cell: Cell| !is_open(world.tile(Cell { row: cell.row - 1, ..cell }));
    let mut best: Option<(usize, Cell)> = None;
    patches(world, is_open, |cells| {
        let floors = cells.iter().filter(has_floor).copied().filter(&may_be);
        let corner = floors.clone().min_by_key(|&at| (is_cramped(at), at.col - at.row, at.col));
        let found = corner.map(|corner| (floors.count(), corner));
        best = best.max(found);
    });
    best.map(|(_, cell)| cell)
}

/// Visits each patch of like tiles that touch side to side.
fn patches(world: &World, is_like: fn(Tile) -> bool, mut visit: impl FnMut(&mut [Cell])) {
    let mut seen = vec![false; (world.width() * world.height()) as usize];
    let mut is_new = |cell: &Cell| {
        world.contains(*cell)
            && is_like(world.tile(*cell))
            && !std::mem::replace(&mut seen[(cell.row * world.width() + cell.col) as usize], true)
    };
    let mut patch = Vec::new();
    for (first, _) in world.cells() {
        patch.clear();
        patch.extend(Some(first).filter(&mut is_new));
        let mut next = 0;
        while let Some(&cell) = patch.get(next) {
            patch.extend(cell.neighbours().into_iter().filter(&mut is_new));
            next += 1;
        }
        if !patch.is_empty() {
            visit(&mut patch);
        }
    }
}
