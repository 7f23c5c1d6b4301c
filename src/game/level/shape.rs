//! Outlines with y down, and the transforms that place them.

use std::f64::consts::TAU;

use super::limits::FURTHEST;
use crate::jump::sim::Cell;
pub use crate::jump::sim::Point;

/// Sides of the polygon that stands for a circle. It is at most 2% of the radius inside it.
const ROUND_SIDES: u8 = 16;

/// Where the two axes and the origin of one space lie in another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub across: Point,
    pub down: Point,
    pub origin: Point,
}

impl Default for Transform {
    fn default() -> Self {
        Self::moved((0.0, 0.0))
    }
}

impl Transform {
    pub fn moved(origin: Point) -> Self {
        Self { across: (1.0, 0.0), down: (0.0, 1.0), origin }
    }

    pub fn scaled((x, y): Point) -> Self {
        Self { across: (x, 0.0), down: (0.0, y), origin: (0.0, 0.0) }
    }

    /// Clockwise on the screen.
    pub fn turned(radians: f64) -> Self {
        // Editors save a quarter turn in single precision.
        let exact =
            |term: f64| if (term - term.round()).abs() < 1e-5 { term.round() } else { term };
        let (sin, cos) = (exact(radians.sin()), exact(radians.cos()));
        Self { across: (cos, sin), down: (-sin, cos), origin: (0.0, 0.0) }
    }

    /// A tile's flips inside a picture of `size`. The axes are swapped first.
    pub fn flipped([across, down, swapped]: [bool; 3], size: Point) -> Self {
        let swap = Self { across: (0.0, 1.0), down: (1.0, 0.0), origin: (0.0, 0.0) };
        let axis = |flips, length| if flips { (-1.0, length) } else { (1.0, 0.0) };
        let ((x, left), (y, top)) = (axis(across, size.0), axis(down, size.1));
        let mirror = Self::scaled((x, y)).then(Self::moved((left, top)));
        if swapped { swap.then(mirror) } else { mirror }
    }

    /// This, and then `outer`.
    pub fn then(self, outer: Self) -> Self {
        Self {
            across: outer.vector(self.across),
            down: outer.vector(self.down),
            origin: outer.point(self.origin),
        }
    }

    pub fn vector(self, (x, y): Point) -> Point {
        (x * self.across.0 + y * self.down.0, x * self.across.1 + y * self.down.1)
    }

    pub fn point(self, point: Point) -> Point {
        plus(self.vector(point), self.origin)
    }

    /// It is turned by less than 45°, so a one-way floor is still a floor.
    pub fn is_upright(self) -> bool {
        self.down.1 > self.down.0.abs()
    }
}

pub fn plus(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

pub fn minus(a: Point, b: Point) -> Point {
    (a.0 - b.0, a.1 - b.1)
}

pub fn length((x, y): Point) -> f64 {
    x.hypot(y)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An outline inside another is a hole.
    Filled,
    /// It has no inside.
    Line,
    /// All that lies to one side of a line. Its first corner is on that line.
    Endless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub outlines: Vec<Vec<Point>>,
    pub form: Form,
}

/// The top left and the bottom right of a box.
pub type Extent = (Point, Point);

impl Shape {
    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        Self { outlines: vec![corners.into_iter().collect()], form: Form::Filled }
    }

    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        Self { form: Form::Line, ..Self::polygon(points) }
    }

    pub fn rectangle((x, y): Point, (width, height): Point) -> Self {
        Self::polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    pub fn of_cells(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable_by_key(|cell| (cell.row, cell.col));
        cells.dedup();
        let runs = cells.chunk_by(|a, b| *b == Cell { col: a.col + 1, ..*a });
        let boxes = runs.flat_map(|run| {
            Self::rectangle((run[0].col.into(), run[0].row.into()), (run.len() as f64, 1.0))
                .outlines
        });
        Self { outlines: boxes.collect(), form: Form::Filled }
    }

    /// A rectangle about the origin.
    pub fn centred(size: Point) -> Self {
        Self::rectangle((-size.0 / 2.0, -size.1 / 2.0), size)
    }

    /// About the origin.
    pub fn ellipse(size: Point) -> Self {
        Self::polygon(rim().map(|(x, y)| (x * size.0 / 2.0, y * size.1 / 2.0)))
    }

    /// About the origin, with half a circle on each of its shorter sides.
    pub fn capsule(size: Point) -> Self {
        let radius = size.0.min(size.1) / 2.0;
        let straight = (size.0 / 2.0 - radius, size.1 / 2.0 - radius);
        let quarter = usize::from(ROUND_SIDES / 4);
        let sides = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let corners = sides.into_iter().enumerate().flat_map(|(n, (right, down))| {
            let arc = rim().cycle().skip(n * quarter).take(quarter + 1);
            arc.map(move |(x, y)| (x * radius + right * straight.0, y * radius + down * straight.1))
        });
        Self::polygon(corners)
    }

    /// All that lies below the x axis.
    pub fn ground() -> Self {
        let far = FURTHEST as f64 / 16.0;
        let corners = [(0.0, 0.0), (far, 0.0), (far, far), (-far, far), (-far, 0.0)];
        Self { form: Form::Endless, ..Self::polygon(corners) }
    }

    pub fn placed(&self, transform: Transform) -> Self {
        let near =
            |at: f64| if at.is_nan() { 0.0 } else { at.clamp(-FURTHEST as f64, FURTHEST as f64) };
        let place = |&point: &Point| {
            let (x, y) = transform.point(point);
            (near(x), near(y))
        };
        let outlines = self.outlines.iter().map(|corners| corners.iter().map(place).collect());
        Self { outlines: outlines.collect(), form: self.form }
    }

    pub fn corners(&self) -> impl Iterator<Item = Point> {
        self.outlines.iter().flatten().copied()
    }

    pub fn corner_count(&self) -> usize {
        self.outlines.iter().map(Vec::len).sum()
    }

    /// An endless shape counts as one point of its edge.
    pub fn extent(&self) -> Extent {
        let count = if self.form == Form::Endless { 1 } else { usize::MAX };
        extent(self.corners().take(count)).unwrap_or_default()
    }

    pub fn is_a_point(&self) -> bool {
        let (low, high) = self.extent();
        low == high && self.form != Form::Endless
    }

    /// It is the square from 0,0 to 1,1.
    pub fn fills_its_cell(&self) -> bool {
        let is_at = |corner: &Point| self.corners().any(|own| length(minus(own, *corner)) < 1e-4);
        self.form == Form::Filled
            && self.corner_count() == 4
            && [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].iter().all(is_at)
    }
}

/// Points around a circle of radius 1, clockwise from its right.
fn rim() -> impl Iterator<Item = Point> + Clone {
    let turn = |side| Transform::turned(f64::from(side) / f64::from(ROUND_SIDES) * TAU);
    (0..ROUND_SIDES).map(move |side| turn(side).across)
}

pub fn extent(points: impl IntoIterator<Item = Point>) -> Option<Extent> {
    let grow = |(low, high): Extent, ((x, y), _): Extent| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    };
    points.into_iter().map(|point| (point, point)).reduce(grow)
}

/// The box around them all.
pub fn extent_of(shapes: &[Shape]) -> Option<Extent> {
    extent(shapes.iter().flat_map(|shape| <[Point; 2]>::from(shape.extent())))
}

/// The middle of a box's bottom.
pub fn feet((low, high): Extent) -> Point {
    (f64::midpoint(low.0, high.0), high.1)
}
