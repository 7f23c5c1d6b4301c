//! Turns a drawing into a world, each part as its role says.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::bounds::Bounds;
use super::canvas::Canvas;
use super::cast::Cast;
use super::describe;
use super::draft::Draft;
use super::drawing::{Drawing, Kind, Role, Track};
use super::limits::{Allowance, MOST_PLATFORMS};
use super::shape::{self, Extent, Point, Shape, Transform};
use super::{Options, Problem, Zone};
use super::{roles, told};
use crate::base::text::{listed, quoted};
use crate::base::units::Tiles;
use crate::jump::sim::{Cell, Platform, Tile, World};

/// An editor's 0,0 this many tiles from a map is taken in, so that cells keep the editor's numbers.
const NEAR_ORIGIN: i32 = 12;
/// In tiles. What is larger is where an enemy looks or walks, not the enemy.
const LARGEST_ENEMY: f64 = 4.0;
/// In tiles. What is larger both ways is a region that checkpoints are kept in.
const LARGEST_CHECKPOINT: f64 = 8.0;

pub(super) fn paint(
    drawing: Drawing,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Draft, Problem> {
    let mut casts = roles::guess(&drawing.layers);
    let unmatched = told::apply(&mut casts, &drawing, options)?;
    casts.sort_by_key(|cast| (cast.role, cast.reason));
    let bounds = bounds(&drawing, &casts)?;
    let origin = Cell { col: bounds.cols.start, row: bounds.rows.start };
    let local = Transform::moved((-f64::from(origin.col), -f64::from(origin.row)));
    let world = World::new(bounds.cols.len() as i32, bounds.rows.len() as i32);
    let mut canvas = Canvas { world, allowance };
    for alike in casts.chunk_by(|a, b| a.role == b.role) {
        paint_role(&mut canvas, alike, local)?;
    }
    let mut world = canvas.world;
    world.has_open_sides = drawing.is_native;
    let all = Bounds { cols: 0..world.width(), rows: 0..world.height() };
    let (mut taken, mut skipped) = describe::lines(&casts, options);
    let has_goal = |world: &World| world.cells().any(|(_, tile)| tile == Tile::Goal);
    let goal = casts.iter().find(|cast| cast.role == Role::Goal);
    if let Some(goal) = goal.filter(|_| options.goal_cells().next().is_none() && !has_goal(&world))
    {
        let place = goal
            .extent(local)
            .map(|extent| format!(" at {}", World::cell_over(shape::feet(extent))));
        taken.retain(|line| !line.starts_with("goal:"));
        skipped.push(format!(
            "the goal {}{}, since it is inside the ground or off the map; give --goal COL,ROW",
            goal.title(),
            place.unwrap_or_default()
        ));
    }
    let mut start = None;
    if options.start_cell().is_none() {
        let mut starts = starts(&casts, &world, local);
        if let Some((cast, feet)) = starts.next() {
            taken.push(format!("start: {} at {}", cast.title(), World::cell_over(feet)));
            start = Some(feet);
        }
        let others = listed(starts.map(|(_, feet)| World::cell_over(feet).to_string()), 4);
        let is_of_note = !others.is_empty() && !drawing.is_native;
        skipped.extend(is_of_note.then(|| format!("other starts, at {others}")));
    }
    if let Some(feet) = start {
        world.start_at(feet);
    }
    if origin != (Cell { col: 0, row: 0 }) {
        taken.push(format!("origin: 0,0 here is {origin} in the editor"));
    }
    skipped.extend(
        unmatched.iter().map(|word| format!("{}: nothing here is called so", quoted(word))),
    );
    Ok(Draft {
        start: start.map(|_| world.start),
        pickups: Zone::all(&casts, Role::Pickup, &world, local),
        gates: Zone::all(&casts, Role::Gate, &world, local),
        overhang: drawing.overhang,
        anchor: drawing.anchor,
        world,
        origin,
        is_native: drawing.is_native,
        covered: if start.is_none() { covered(&casts, local) } else { FxHashSet::default() },
        caveats: [drawing.caveats.clone(), describe::caveats(&casts, local, &all)].concat(),
        candidates: told::candidates(&drawing.layers),
        taken: describe::short([taken, drawing.taken].concat()),
        skipped: describe::short([skipped, drawing.skipped].concat()),
        unmatched,
        rooms: drawing.rooms,
        room: drawing.room,
    })
}

fn bounds(drawing: &Drawing, casts: &[Cast]) -> Result<Bounds, Problem> {
    let mut bounds = drawing.bounds.clone();
    if !drawing.grows {
        return Ok(bounds);
    }
    for cast in casts {
        // A zone that kills may be drawn far larger than the level.
        let matters = match cast.role {
            Role::Hazard | Role::Water => !cast.part.cells.is_empty(),
            role => role <= Role::Start && role != Role::Enemy,
        };
        let Some((low, high)) = cast.extent(Transform::default()).filter(|_| matters) else {
            continue;
        };
        let stops = cast.part.track.iter().flat_map(|track| &track.stops);
        for offset in
            stops.map(|&(offset, _)| cast.layer.placing.vector(offset)).chain([(0.0, 0.0)])
        {
            let (low, high) = (shape::plus(low, offset), shape::plus(high, offset));
            // What stands on a line is in the cell above it.
            let top = if cast.role > Role::OneWay { low.1.min(high.1 - 0.5) } else { low.1 };
            bounds = bounds.with(&Bounds::around(((low.0, top), high)))?;
        }
    }
    if drawing.is_native {
        let near = |start: i32| if (0..=NEAR_ORIGIN).contains(&start) { 0 } else { start };
        let (col, row) = (near(bounds.cols.start), near(bounds.rows.start));
        bounds = bounds.with(&Bounds { cols: col..col + 1, rows: row..row + 1 })?;
    }
    Ok(bounds)
}

/// The cells of the tiles that stop nothing, in the layers that hold an engine's ground.
fn covered(casts: &[Cast], local: Transform) -> FxHashSet<Cell> {
    let is_ground = |cast: &&Cast| cast.part.blocks && cast.layer.kind == Kind::Tiles;
    let layers: FxHashSet<usize> = casts.iter().filter(is_ground).map(|cast| cast.depth).collect();
    let pictures =
        casts.iter().filter(|cast| cast.role == Role::Ignored && layers.contains(&cast.depth));
    pictures
        .flat_map(|cast| cast.extents(local))
        .map(|extent| World::cell_over(shape::feet(extent)))
        .collect()
}

/// `casts` all have one role.
fn paint_role(canvas: &mut Canvas, casts: &[Cast], local: Transform) -> Result<(), Problem> {
    let Some(tile) = casts[0].role.tile() else { return Ok(()) };
    let mut whole: BTreeMap<usize, (Transform, Vec<Cell>)> = BTreeMap::new();
    for cast in casts {
        let (part, placing) = (cast.part, cast.layer.placing.then(local));
        if let Some((track, extent)) = cast.track().zip(cast.extent(local)) {
            add_platform(&mut canvas.world, track, extent, placing)?;
            continue;
        }
        if part.form.is_empty() || part.form.iter().any(Shape::fills_its_cell) {
            whole.entry(cast.depth).or_insert((placing, Vec::new())).1.extend(&part.cells);
        } else {
            canvas.shaped_cells(tile, part, placing)?;
        }
        for shape in part.shapes.iter().map(|shape| shape.placed(placing)) {
            paint_shape(canvas, cast, tile, &shape)?;
        }
    }
    whole.into_values().try_for_each(|(placing, cells)| canvas.whole_cells(tile, cells, placing))
}

fn paint_shape(canvas: &mut Canvas, cast: &Cast, tile: Tile, shape: &Shape) -> Result<(), Problem> {
    /// In tiles: the layer over a solid spring in which a body that lands on it is thrown.
    const SPRING_LAYER: f64 = 0.125;
    let (low, high) = shape.extent();
    let size = shape::minus(high, low);
    match tile {
        Tile::Enemy if size.0.max(size.1) > LARGEST_ENEMY => Ok(()),
        Tile::Checkpoint if size.0.min(size.1) > LARGEST_CHECKPOINT => Ok(()),
        Tile::Solid | Tile::OneWay => canvas.shape(tile, shape),
        _ if shape.is_a_point() => {
            canvas.whole_cells(tile, vec![World::cell_over(low)], Transform::default())
        }
        Tile::Spring if cast.part.blocks => {
            canvas.shape(Tile::Solid, shape)?;
            canvas.shape(tile, &Shape::rectangle(low, (size.0, -SPRING_LAYER)))
        }
        _ => canvas.shape(tile, shape),
    }
}

fn add_platform(
    world: &mut World,
    track: &Track,
    (low, high): Extent,
    placing: Transform,
) -> Result<(), Problem> {
    if world.platforms.len() == MOST_PLATFORMS {
        return Err(format!("over {MOST_PLATFORMS} moving platforms, the limit").into());
    }
    let path = track.stops.iter().map(|&(by, time)| (shape::plus(low, placing.vector(by)), time));
    world.platforms.push(Platform::new(Tiles(high.0 - low.0), path.collect(), track.repeat));
    Ok(())
}

/// Where the feet would be for each start, likeliest first. An engine's level with none is entered
/// at a checkpoint.
fn starts<'a>(
    casts: &'a [Cast<'a>],
    world: &'a World,
    local: Transform,
) -> impl Iterator<Item = (&'a Cast<'a>, Point)> {
    /// In tiles. A start that is drawn in the ground comes up out of it by at most this.
    const DEEPEST: i32 = 8;
    let with = move |role| casts.iter().filter(move |cast| cast.role == role);
    let spare = with(Role::Checkpoint).filter(|cast| cast.part.known.is_some()).take(1);
    with(Role::Player).chain(with(Role::Start)).chain(spare).filter_map(move |cast| {
        let last = cast.part.cells.last().map(|cell| {
            let feet = (f64::from(cell.col) + 0.5, f64::from(cell.row) + 1.0);
            cast.layer.placing.then(local).point(feet)
        });
        let (x, y) = last.or_else(|| cast.extent(local).map(shape::feet))?;
        let feet = if World::cell_over((x, y)).row < 0 { (x, 1.0) } else { (x, y) };
        let cell = Some(World::cell_over(feet)).filter(|&cell| world.contains(cell))?;
        let mut rows = (0.max(cell.row - DEEPEST)..=cell.row).rev();
        let row = rows.find(|&row| world.whole_tile(Cell { row, ..cell }) != Tile::Solid)?;
        Some((cast, if row == cell.row { feet } else { (x, f64::from(row + 1)) }))
    })
}
