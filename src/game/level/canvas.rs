//! Puts cells and shapes into a world as they are, within the limit for that work.

use rustc_hash::FxHashMap;

use super::Problem;
use super::bounds::Bounds;
use super::drawing::Part;
use super::limits::Allowance;
use super::shape::{self, Form, Shape, Transform};
use crate::jump::sim::{Cell, Tile, World};

/// What one shape costs beside its cells and corners, in the units of the limit.
const WORK_FOR_A_SHAPE: i64 = 100;

pub struct Canvas<'a> {
    pub world: World,
    pub allowance: &'a mut Allowance,
}

impl Canvas<'_> {
    /// `placing` takes the cells' own grid to the world's.
    pub fn whole_cells(
        &mut self,
        tile: Tile,
        cells: Vec<Cell>,
        placing: Transform,
    ) -> Result<(), Problem> {
        if let Some((right, down)) = whole_steps(placing) {
            for Cell { col, row } in cells {
                self.whole_cell(tile, Cell { col: col + right, row: row + down });
            }
            return Ok(());
        }
        // As one shape, so that a cell which several of them cover together is known to be full.
        self.shape(tile, &Shape::of_cells(cells).placed(placing))
    }

    /// A ladder may share its cell with a one-way platform, but nothing does with the ground.
    fn whole_cell(&mut self, tile: Tile, cell: Cell) {
        match self.world.whole_tile(cell) {
            there if there == Tile::Empty || tile == Tile::Solid => self.world.set(cell, tile),
            there if there == Tile::Solid || there == tile => {}
            _ if self.world.shapes_in(cell).iter().any(|shape| shape.tile == tile) => {}
            _ => self.world.add_box(tile, (cell.col.into(), cell.row.into()), (1.0, 1.0)),
        }
    }

    /// The cells of a part whose tile has an outline of its own.
    pub fn shaped_cells(
        &mut self,
        tile: Tile,
        part: &Part,
        placing: Transform,
    ) -> Result<(), Problem> {
        for cell in &part.cells {
            let there = Transform::moved((cell.col.into(), cell.row.into())).then(placing);
            part.form.iter().try_for_each(|shape| self.shape(tile, &shape.placed(there)))?;
        }
        Ok(())
    }

    /// In tiles from the world's top left.
    pub fn shape(&mut self, tile: Tile, shape: &Shape) -> Result<(), Problem> {
        if shape.form == Form::Line {
            for pair in shape.outlines.iter().flat_map(|points| points.windows(2)) {
                self.spend(&Shape::polygon([pair[0], pair[1]]))?;
                self.world.add_line(tile, pair[0], pair[1]);
            }
            return Ok(());
        }
        self.spend(shape)?;
        let (low, high) = shape.extent();
        let size = shape::minus(high, low);
        match shape.form {
            _ if shape.is_a_point() => {}
            Form::Filled if size.0.min(size.1) == 0.0 => self.world.add_box(tile, low, size),
            _ => self.world.add_outlines(tile, &shape.outlines),
        }
        Ok(())
    }

    /// The work grows with the cells covered, the shapes that are in them already, and the square
    /// of the corners in one column.
    fn spend(&mut self, shape: &Shape) -> Result<(), Problem> {
        let world = &self.world;
        let all = Bounds { cols: 0..world.width(), rows: 0..world.height() };
        let area = Bounds::around(shape::extent(shape.corners()).unwrap_or_default()).within(&all);
        self.allowance.spend_on_shape(WORK_FOR_A_SHAPE + area.area())?;
        let crowd: usize = area.cells().map(|cell| world.shapes_in(cell).len()).sum();
        let mut columns: FxHashMap<i32, i64> = FxHashMap::default();
        for (x, _) in shape.corners() {
            *columns.entry(x.floor() as i32).or_default() += 1;
        }
        let edges = shape.outlines.iter().flat_map(|corners| corners.windows(2));
        let crossings = edges.map(|edge| (edge[0].0 - edge[1].0).abs().min(area.cols.len() as f64));
        let crossings = crossings.sum::<f64>() as i64;
        let busiest = columns.values().copied().max().unwrap_or(0);
        let corners: i64 = columns.values().map(|count| count * count).sum();
        self.allowance.spend_on_shape(4 * crowd as i64 + corners + crossings * (4 + busiest / 16))
    }
}

/// The columns and rows that a transform moves things by, if that is all that it does.
fn whole_steps(placing: Transform) -> Option<(i32, i32)> {
    /// In tiles: less than single precision can say about a map's far end.
    const CLOSE: f64 = 1e-5;
    let (x, y) = (placing.origin.0.round(), placing.origin.1.round());
    let pairs =
        [(placing.across, (1.0, 0.0)), (placing.down, (0.0, 1.0)), (placing.origin, (x, y))];
    let is_near = x.abs().max(y.abs()) < f64::from(1 << 28);
    (is_near && pairs.iter().all(|&(a, b)| shape::length(shape::minus(a, b)) < CLOSE))
        .then_some((x as i32, y as i32))
}
