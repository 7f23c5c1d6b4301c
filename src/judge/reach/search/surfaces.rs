//! The floors of a map that the body fits on, cut at each column and numbered row by row from the top.

use std::collections::VecDeque;
use std::ops::Range;

use crate::jump::sim::{Cell, Ground, Params, Rect, Side, State, Tile, World};

/// In tiles. Edges this close touch without overlapping.
pub const HAIR: f64 = 1e-7;
/// In tiles. Floors whose heights are this close are level with each other.
pub const LEVEL: f64 = 1e-3;

/// An unbroken floor within one cell. Lengths are in tiles, from the bottom left of the map.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// The cell that the feet are in.
    pub cell: Cell,
    /// Its two ends, and its lowest and highest point.
    pub floor: Rect,
    /// The two ends of the level stretch that it is part of.
    pub stretch: (f64, f64),
}

impl Surface {
    fn is_level(&self) -> bool {
        self.floor.top - self.floor.bottom < LEVEL
    }
}

#[derive(Debug)]
pub struct Surfaces {
    all: Vec<Surface>,
    /// For each cell, the number of its first surface. The row above the map counts, since the roof
    /// can be stood on.
    first: Vec<u32>,
    width: i32,
    height: i32,
}

impl Surfaces {
    pub fn of(world: &World, params: &Params) -> Self {
        let (width, height) = (world.width(), world.height());
        let mut surfaces = Self { all: Vec::new(), first: vec![0], width, height };
        for cell in (-1..height).flat_map(|row| (0..width).map(move |col| Cell { col, row })) {
            let mut tops = tops_in(world, cell);
            tops.retain(|top| top.holds_the_body(world, params));
            tops.sort_by(|a, b| a.left.total_cmp(&b.left));
            for unbroken in tops.chunk_by(Top::runs_into) {
                let floor = unbroken.iter().map(Top::bounds).reduce(Rect::joined);
                let surface =
                    |floor: Rect| Surface { cell, floor, stretch: (floor.left, floor.right) };
                surfaces.all.extend(floor.map(surface));
            }
            surfaces.first.push(surfaces.all.len() as u32);
        }
        surfaces.join_stretches();
        surfaces
    }

    fn join_stretches(&mut self) {
        let joins = |left: &Surface, right: &Surface| {
            left.is_level()
                && right.is_level()
                && (left.floor.top - right.floor.top).abs() < LEVEL
                && right.floor.left - left.floor.right < LEVEL
        };
        let mut pairs = Vec::new();
        for (index, surface) in self.all.iter().enumerate() {
            let mut next = self.at(Cell { col: surface.cell.col + 1, ..surface.cell });
            pairs.extend(next.find(|&n| joins(surface, self.get(n))).map(|n| (index, n as usize)));
        }
        for &(left, right) in &pairs {
            self.all[right].stretch.0 = self.all[left].stretch.0;
        }
        for &(left, right) in pairs.iter().rev() {
            self.all[left].stretch.1 = self.all[right].stretch.1;
        }
    }

    pub fn indices(&self) -> Range<u32> {
        0..self.all.len() as u32
    }

    pub fn get(&self, index: u32) -> &Surface {
        &self.all[index as usize]
    }

    pub fn at(&self, cell: Cell) -> Range<u32> {
        self.slot(cell).map_or(0..0, |slot| self.first[slot]..self.first[slot + 1])
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.col) && (-1..self.height).contains(&cell.row);
        inside.then(|| ((cell.row + 1) * self.width + cell.col) as usize)
    }

    /// Tells the cells that no wall seals off from `from`. From outside the map, none is sealed off.
    pub fn open_to(&self, world: &World, from: Cell) -> impl Fn(Cell) -> bool {
        let mut open = vec![self.slot(from).is_none(); self.first.len()];
        let mut edge = VecDeque::from([from]);
        while let Some(cell) = edge.pop_front() {
            let is_wall = cell != from && world.whole_tile(cell) == Tile::Solid;
            let slot = if is_wall { None } else { self.slot(cell) };
            if slot.is_some_and(|slot| !std::mem::replace(&mut open[slot], true)) {
                edge.extend(cell.neighbours());
            }
        }
        move |cell| self.slot(cell).is_some_and(|slot| open[slot])
    }

    /// The surfaces that hold the body up.
    pub fn under(&self, params: &Params, state: &State) -> impl Iterator<Item = u32> + use<'_> {
        let body = state.rect(params).grown(-HAIR, 0.0);
        let row = self.height - 1 - (body.bottom + LEVEL) as i32;
        let standing = matches!(state.ground, Ground::Solid | Ground::Slope | Ground::OneWay);
        let cols = if standing { body.left as i32..body.right as i32 + 1 } else { 0..0 };
        cols.flat_map(move |col| self.at(Cell { col, row })).filter(move |&index| {
            let floor = self.get(index).floor.grown(0.0, LEVEL);
            let is_level_with = (floor.bottom..floor.top).contains(&body.bottom);
            is_level_with && body.right > floor.left && body.left < floor.right
        })
    }
}

/// One straight piece of the top of a tile or a shape.
#[derive(Clone, Copy, Debug)]
struct Top {
    left: f64,
    right: f64,
    /// At the left and at the right.
    heights: [f64; 2],
}

/// The tops on which the feet would be in this cell.
fn tops_in(world: &World, cell: Cell) -> Vec<Top> {
    let (below, Rect { left, right, bottom, top }) =
        (Cell { row: cell.row + 1, ..cell }, world.bounds(cell));
    let heights = match (world.whole_tile(cell), world.whole_tile(below)) {
        (Tile::Solid, _) => return Vec::new(),
        (Tile::Slope(Side::Right), _) => Some([bottom, top]),
        (Tile::Slope(Side::Left), _) => Some([top, bottom]),
        (_, Tile::Solid | Tile::OneWay) => Some([bottom; 2]),
        _ => None,
    };
    let mut shapes = world.shapes_in(cell).to_vec();
    let lower = world.shapes_in(below).iter();
    shapes.extend(lower.filter(|shape| !world.shapes_in(cell).contains(shape)));
    let of_shapes = shapes.iter().filter(|shape| shape.is_ground()).filter_map(|shape| {
        Top { left: shape.left, right: shape.right, heights: shape.top }.between(bottom, top)
    });
    heights.map(|heights| Top { left, right, heights }).into_iter().chain(of_shapes).collect()
}

impl Top {
    fn gradient(&self) -> f64 {
        (self.heights[1] - self.heights[0]) / (self.right - self.left)
    }

    fn height_at(&self, x: f64) -> f64 {
        self.heights[0] + self.gradient() * (x.clamp(self.left, self.right) - self.left)
    }

    fn bounds(&self) -> Rect {
        let Self { left, right, heights: [a, b] } = *self;
        Rect { left, right, bottom: a.min(b), top: a.max(b) }
    }

    /// The part of it that is at `low` or above, and below `high`.
    fn between(self, low: f64, high: f64) -> Option<Self> {
        let bounds = self.bounds();
        if bounds.top - bounds.bottom < LEVEL {
            return (low..high).contains(&(bounds.top + LEVEL)).then_some(self);
        }
        let [a, b] = [low, high].map(|y| self.left + (y - self.heights[0]) / self.gradient());
        let (left, right) = (a.min(b).max(self.left), a.max(b).min(self.right));
        let heights = [left, right].map(|x| self.height_at(x));
        ((heights[0] - heights[1]).abs() > 2.0 * LEVEL && left < right).then_some(Self {
            left,
            right,
            heights,
        })
    }

    fn runs_into(&self, next: &Self) -> bool {
        (next.left - self.right).abs() < LEVEL && (next.heights[0] - self.heights[1]).abs() < LEVEL
    }

    /// Tries the body in the middle, and with a side in line with an end or a column near it.
    fn holds_the_body(&self, world: &World, params: &Params) -> bool {
        let (width, height) =
            ((params.body.width / params.tile).0, (params.body.height / params.tile).0);
        let (gradient, middle) = (self.gradient(), f64::midpoint(self.left, self.right));
        let fits = |left: f64| {
            let right = left + width;
            let bottom = self.height_at(left).max(self.height_at(right));
            world.has_room_for(Rect { left, right, bottom, top: bottom + height })
        };
        if gradient != 0.0 {
            // On a ramp, the body rests on its uphill corner.
            let left = if gradient > 0.0 { middle - width } else { middle };
            return params.body.friction > gradient.abs() && fits(left);
        }
        let columns = (0..width.ceil() as u32).map(f64::from);
        let lined_up = columns.flat_map(|shift| [self.left - shift, self.right + shift - width]);
        std::iter::once(middle - width / 2.0).chain(lined_up).any(fits)
    }
}
