//! Where Tiled draws a tile or an object, and so where its collision shapes are.

use super::model::{Corner, Object, Tileset};
use crate::game::level::shape::{Point, Shape, Transform, length, minus};

/// The top bits of a tile's number: flipped across, flipped down, flipped about the diagonal.
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
pub const TILE_BITS: u32 = (1 << 28) - 1;

/// A tile's picture. Lengths are in pixels.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Zero where the tileset is missing.
    pub size: Point,
    pub offset: Point,
    /// The point of a tile object that its `x` and `y` give, as shares of its size.
    pub anchor: Point,
    /// In a tile layer it is stretched to its cell.
    pub fits_grid: bool,
    /// From its top left.
    pub shapes: Vec<Shape>,
}

impl Default for Picture {
    fn default() -> Self {
        Self::of(&Tileset::default())
    }
}

impl Picture {
    pub fn of(tileset: &Tileset) -> Self {
        let alignment = match tileset.objectalignment.as_str() {
            "" | "unspecified" => "bottomleft",
            named => named,
        };
        let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        Self {
            size: (tileset.tilewidth, tileset.tileheight),
            offset: (tileset.tileoffset.x, tileset.tileoffset.y),
            anchor: (share("left", "right"), share("top", "bottom")),
            fits_grid: tileset.tilerendersize == "grid",
            shapes: Vec::new(),
        }
    }

    fn size_or(&self, grid: Point) -> Point {
        if self.size.0 > 0.0 && self.size.1 > 0.0 { self.size } else { grid }
    }

    /// Its collision shapes, or else all of it, flipped as `gid` says and drawn at `size`.
    fn drawn(&self, gid: u32, grid: Point, size: Point, corner: Transform) -> Vec<Shape> {
        let own = self.size_or(grid);
        let scale = (size.0 / own.0, size.1 / own.1);
        let transform = Transform::scaled((1.0 / own.0, 1.0 / own.1))
            .then(Transform::flipped(FLIPS.map(|bit| gid & bit != 0), (1.0, 1.0)))
            .then(Transform::scaled(size))
            .then(Transform::moved((self.offset.0 * scale.0, self.offset.1 * scale.1)))
            .then(corner);
        let whole = [Shape::rectangle((0.0, 0.0), own)];
        let shapes = if self.shapes.is_empty() { &whole[..] } else { &self.shapes };
        shapes.iter().map(|shape| shape.placed(transform)).collect()
    }

    /// In tiles from its cell's top left. A large tile extends up and to the right.
    pub fn in_cell(&self, gid: u32, grid: Point) -> Vec<Shape> {
        let (width, height) = self.size_or(grid);
        let size = match gid & FLIPS[2] {
            _ if self.fits_grid => grid,
            0 => (width, height),
            _ => (height, width),
        };
        let corner = Transform::moved((0.0, grid.1 - size.1)).then(in_tiles(grid));
        self.drawn(gid, grid, size, corner)
    }

    /// In the map's pixels. `base` is the object of its template.
    pub fn as_object(&self, gid: u32, object: &Object, base: &Object, grid: Point) -> Vec<Shape> {
        let size = size(object, base, self.size_or(grid));
        let corner = Transform::moved((-self.anchor.0 * size.0, -self.anchor.1 * size.1));
        self.drawn(gid, grid, size, corner.then(placing(object, base)))
    }
}

pub fn in_tiles(grid: Point) -> Transform {
    Transform::scaled((1.0 / grid.0, 1.0 / grid.1))
}

fn size(object: &Object, base: &Object, usual: Point) -> Point {
    let length = |own: Option<f64>, base: Option<f64>, usual| {
        own.or(base).filter(|&pixels| pixels != 0.0).unwrap_or(usual)
    };
    (length(object.width, base.width, usual.0), length(object.height, base.height, usual.1))
}

fn placing(object: &Object, base: &Object) -> Transform {
    let degrees = object.rotation.or(base.rotation).unwrap_or(0.0);
    Transform::turned(degrees.to_radians()).then(Transform::moved((object.x, object.y)))
}

/// The outline of an object that is not a tile, in pixels.
pub fn outline(object: &Object, base: &Object, grid: Point) -> Shape {
    let size = size(object, base, (0.0, 0.0));
    let points = |own: &Option<Vec<Corner>>, base: &Option<Vec<Corner>>| {
        Some(
            own.as_ref()
                .or(base.as_ref())?
                .iter()
                .map(|point| (point.x, point.y))
                .collect::<Vec<_>>(),
        )
    };
    // A line that ends within half a tile of its start was meant to close.
    let closes = |line: &[Point]| {
        line.len() > 3 && length(minus(line[0], line[line.len() - 1])) < grid.0 / 2.0
    };
    let shape =
        match (points(&object.polygon, &base.polygon), points(&object.polyline, &base.polyline)) {
            (Some(corners), _) => Shape::polygon(corners),
            (_, Some(line)) if closes(&line) => Shape::polygon(line),
            (_, Some(line)) => Shape::line(line),
            _ if object.ellipse || base.ellipse => {
                Shape::ellipse(size).placed(Transform::moved((size.0 / 2.0, size.1 / 2.0)))
            }
            _ => Shape::rectangle((0.0, 0.0), size),
        };
    shape.placed(placing(object, base))
}
