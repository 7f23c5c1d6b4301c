//! The map: tiles, shapes and moving platforms, measured in tiles. It never changes during a run.

use super::contact::Rect;
use super::platform::Platform;
use super::shape::Shape;
use super::tile::{Cell, Point, Side, Tile};
use crate::base::units::{Hertz, Ticks, Tiles};

/// A cell looks solid when this many of its 8 by 8 samples are, so half tiles and ramps do.
const LOOKS_SOLID: usize = 24;

/// A map's sides are walls, its top is open, and below it is a pit.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    width: i32,
    height: i32,
    /// Row by row from the top.
    tiles: Vec<Tile>,
    /// What each cell holds besides its tile, in the same order. Empty while no cell holds any.
    shapes: Vec<Box<[Shape]>>,
    pub start: Cell,
    /// Where in the start's cell the feet are, if the map says.
    exact_start: Option<Point>,
    pub platforms: Vec<Platform>,
    /// Its sides stand for open air. They still stop a body, but give it no grip.
    pub has_open_sides: bool,
}

impl World {
    /// An endless floor at height zero, with the start at the origin.
    pub const FLAT: Self = Self {
        width: 0,
        height: 0,
        tiles: Vec::new(),
        shapes: Vec::new(),
        start: Cell { col: 0, row: -1 },
        exact_start: None,
        platforms: Vec::new(),
        has_open_sides: false,
    };

    /// An empty map of at least one tile.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self {
            width,
            height,
            tiles: vec![Tile::Empty; width as usize * height as usize],
            shapes: Vec::new(),
            start: Cell { col: 0, row: 0 },
            exact_start: None,
            platforms: Vec::new(),
            has_open_sides: false,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.width == 0
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.col) && (0..self.height).contains(&cell.row)
    }

    /// The tile that a cell comes nearest to, with its shapes. Outside the map everything is empty.
    pub fn tile(&self, cell: Cell) -> Tile {
        let (whole, shapes) = (self.whole_tile(cell), self.shapes_in(cell));
        if shapes.is_empty() || whole == Tile::Solid {
            return whole;
        }
        let has = |tile: &Tile| whole == *tile || shapes.iter().any(|shape| shape.tile == *tile);
        let (col, level) = (f64::from(cell.col), f64::from(self.height - 1 - cell.row));
        let is_solid = |(x, y): Point| {
            shapes.iter().any(|shape| shape.tile == Tile::Solid && shape.holds(col + x, level + y))
        };
        let sample = |n: u8| ((f64::from(n % 8) + 0.5) / 8.0, (f64::from(n / 8) + 0.5) / 8.0);
        let others = [Tile::Hazard, Tile::OneWay, Tile::Spring, Tile::Enemy, Tile::Checkpoint];
        // A goal comes first, so that every cell in which one can be touched says so.
        if has(&Tile::Goal) {
            Tile::Goal
        } else if (0..64).map(sample).filter(|&at| is_solid(at)).count() >= LOOKS_SOLID {
            match [(0.5, 0.8), (0.2, 0.4), (0.8, 0.4), (0.5, 0.2)].map(is_solid) {
                [false, false, true, true] if is_solid((0.4, 0.1)) => Tile::Slope(Side::Right),
                [false, true, false, true] if is_solid((0.6, 0.1)) => Tile::Slope(Side::Left),
                _ => Tile::Solid,
            }
        } else {
            others.into_iter().chain([Tile::Ladder, Tile::Water]).find(has).unwrap_or(whole)
        }
    }

    /// What fills a cell, whatever shapes are in it too.
    pub fn whole_tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Empty, |index| self.tiles[index])
    }

    /// Some part of the map is not a whole tile.
    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// They may go on into the cells above and below.
    pub fn shapes_in(&self, cell: Cell) -> &[Shape] {
        self.index(cell).and_then(|index| self.shapes.get(index)).map_or(&[], |shapes| shapes)
    }

    pub(super) fn keep_shapes(&mut self, cell: Cell, shapes: &[Shape]) {
        let Some(index) = self.index(cell) else { return };
        self.shapes.resize(self.tiles.len(), Box::default());
        self.shapes[index] = [&self.shapes[index], shapes].concat().into();
    }

    /// Takes every tile and shape of a kind out of the map.
    pub fn remove(&mut self, kind: Tile) {
        self.tiles.iter_mut().filter(|tile| **tile == kind).for_each(|tile| *tile = Tile::Empty);
        for shapes in &mut self.shapes {
            *shapes = shapes.iter().filter(|shape| shape.tile != kind).copied().collect();
        }
    }

    /// The cell that a body stands in.
    pub fn cell_over((x, y): Point) -> Cell {
        /// In tiles. Feet drawn a pixel into the floor still stand on it.
        const SUNK: f64 = 0.1;
        Cell { col: x.floor() as i32, row: (y - SUNK).floor() as i32 }
    }

    /// Starts the body with the middle of its feet here.
    pub fn start_at(&mut self, feet: Point) {
        (self.start, self.exact_start) = (Self::cell_over(feet), Some(feet));
    }

    /// Does nothing outside the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// Row by row from the top.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let row = |row| (0..self.width).map(move |col| Cell { col, row });
        (0..self.height).flat_map(row).map(|cell| (cell, self.tile(cell)))
    }

    /// Where a body is put in a cell, from the bottom left of the map: in the middle, on the cell's
    /// floor or on the shape that it holds.
    pub fn feet_at(&self, cell: Cell) -> (Tiles, Tiles) {
        if let Some((x, y)) = self.exact_start.filter(|&feet| Self::cell_over(feet) == cell) {
            return (Tiles(x), Tiles(f64::from(self.height) - y));
        }
        let middle = if self.is_flat() { 0.0 } else { 0.5 };
        let (x, level) = (f64::from(cell.col) + middle, f64::from(self.height - 1 - cell.row));
        let floors = self.shapes_in(cell).iter().filter(|shape| shape.is_ground());
        let tops = floors.map(|shape| shape.top_at(x)).filter(|&top| top < level + 1.0);
        (Tiles(x), Tiles(tops.fold(level, f64::max)))
    }

    /// The cell in column `col` whose bottom is `level` tiles above the bottom of the map.
    pub fn cell(&self, col: i32, level: i32) -> Cell {
        Cell { col, row: self.height - 1 - level }
    }

    /// A cell's edges, from the bottom left of the map.
    pub fn bounds(&self, cell: Cell) -> Rect {
        let (left, bottom) = (f64::from(cell.col), f64::from(self.height - 1 - cell.row));
        Rect { left, right: left + 1.0, bottom, top: bottom + 1.0 }
    }

    /// For a column and a level that are known to be inside the map.
    pub(super) fn at(&self, col: i32, level: i32) -> Tile {
        self.tiles[((self.height - 1 - level) * self.width + col) as usize]
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.row as usize * self.width as usize + cell.col as usize)
    }
}

/// A platform's path counts down from the top of the map, and these count up from its bottom.
impl Platform {
    /// The left end of its top.
    pub fn place(&self, world: &World, rate: Hertz, tick: Ticks) -> (Tiles, Tiles) {
        let (x, y) = self.corner(rate, tick);
        (Tiles(x), Tiles(f64::from(world.height) - y))
    }

    /// All that its top ever covers.
    pub fn track(&self, world: &World) -> Rect {
        let (((left, top), (right, bottom)), height) = (self.extent, f64::from(world.height));
        Rect { left, right: right + self.width.0, bottom: height - bottom, top: height - top }
    }
}
