//! One part of an outline that does not fill its cell, and what a moving box meets on it.
//!
//! Everything here is in tiles, from the bottom left of the map.

use super::contact::{Ceiling, Floor, Ramp, Rect, Surface, TOUCH, Wall};
use super::tile::{Side, Tile};

/// A body this far inside a shape still only touches it. Rounding a height to a 32-bit float can
/// sink it below a floor that is off the grid.
pub const SKIN: f64 = 1e-4;

/// A trapezoid with upright sides, within one column. Every polygon can be cut into these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub tile: Tile,
    pub left: f64,
    pub right: f64,
    /// Heights at the left and at the right.
    pub top: [f64; 2],
    pub bottom: [f64; 2],
}

impl Shape {
    fn height(&self, [left, right]: [f64; 2], x: f64) -> f64 {
        left + (right - left) * ((x - self.left) / (self.right - self.left)).clamp(0.0, 1.0)
    }

    /// Its top can be stood on.
    pub fn is_ground(&self) -> bool {
        matches!(self.tile, Tile::Solid | Tile::OneWay)
    }

    pub fn top_at(&self, x: f64) -> f64 {
        self.height(self.top, x)
    }

    /// Rise over run of its top, positive where it rises to the right.
    pub fn gradient(&self) -> f64 {
        (self.top[1] - self.top[0]) / (self.right - self.left)
    }

    pub fn bounds(&self) -> Rect {
        let (bottom, top) = (self.bottom[0].min(self.bottom[1]), self.top[0].max(self.top[1]));
        Rect { left: self.left, right: self.right, bottom, top }
    }

    /// Its sides, with its bottom and top at one place.
    pub fn bounds_at(&self, x: f64) -> Rect {
        Rect { bottom: self.height(self.bottom, x), top: self.top_at(x), ..self.bounds() }
    }

    pub fn holds(&self, x: f64, y: f64) -> bool {
        (self.left..self.right).contains(&x)
            && (self.height(self.bottom, x)..self.top_at(x)).contains(&y)
    }

    /// The area that it has between two heights.
    pub(super) fn area_between(&self, low: f64, high: f64) -> f64 {
        let mean_above = |[a, b]: [f64; 2], level: f64| match (a.min(b) - level, a.max(b) - level) {
            (least, most) if least >= 0.0 => f64::midpoint(least, most),
            (least, most) if most > 0.0 => most * most / (2.0 * (most - least)),
            _ => 0.0,
        };
        let mean = |edge| mean_above(edge, low) - mean_above(edge, high);
        (mean(self.top) - mean(self.bottom)) * (self.right - self.left)
    }

    fn is_under_or_over(&self, body: Rect) -> bool {
        body.right > self.left + TOUCH && body.left < self.right - TOUCH
    }

    /// The highest point of its top between the box's sides.
    pub(super) fn top_under(&self, body: Rect) -> f64 {
        self.top_at(body.left).max(self.top_at(body.right))
    }

    fn bottom_over(&self, body: Rect) -> f64 {
        self.height(self.bottom, body.left).min(self.height(self.bottom, body.right))
    }

    /// From where to where it has something between two heights.
    fn span_between(&self, low: f64, high: f64) -> Option<(f64, f64)> {
        let positive = |a: f64, b: f64| {
            let zero = || self.left + (self.right - self.left) * a / (a - b);
            match (a > 0.0, b > 0.0) {
                (true, true) => Some((self.left, self.right)),
                (true, false) => Some((self.left, zero())),
                (false, true) => Some((zero(), self.right)),
                (false, false) => None,
            }
        };
        let above = positive(self.top[0] - low, self.top[1] - low)?;
        let below = positive(high - self.bottom[0], high - self.bottom[1])?;
        Some((above.0.max(below.0), above.1.min(below.1))).filter(|(from, to)| from < to)
    }

    pub fn overlaps(&self, body: Rect) -> bool {
        self.span_between(body.bottom + TOUCH, body.top - TOUCH)
            .is_some_and(|(from, to)| body.right > from + TOUCH && body.left < to - TOUCH)
    }

    fn mirrored(&self) -> Self {
        let Self { tile, left, right, top: [a, b], bottom: [c, d] } = *self;
        Self { tile, left: -right, right: -left, top: [b, a], bottom: [d, c] }
    }

    pub(super) fn wall(&self, body: Rect, side: Side) -> Option<Wall> {
        match side {
            Side::Right => self.wall_to_the_right(body),
            Side::Left => {
                let body = Rect { left: -body.right, right: -body.left, ..body };
                self.mirrored().wall_to_the_right(body)
            }
        }
    }

    fn wall_to_the_right(&self, body: Rect) -> Option<Wall> {
        let (from, to) = self.span_between(body.bottom + TOUCH, body.top - TOUCH)?;
        let toes = self.top_at(body.right) - body.bottom;
        if to < body.right + TOUCH {
            return None;
        }
        let steepness = self.gradient();
        if steepness > 0.0 && toes < SKIN && self.is_ground() {
            let face = self.left + ((body.bottom - self.top[0]) / steepness).max(0.0);
            let ramp = Some(Ramp { steepness, top: self.top[1] });
            return Some(Wall { distance: (face - body.right).max(0.0), ramp });
        }
        // Under a sloping ceiling, a hair of height is a long way across.
        let scrapes = self.bottom[1] < self.bottom[0] && self.bottom_over(body) > body.top - SKIN;
        (self.tile == Tile::Solid && (from > body.right - SKIN || scrapes))
            .then(|| Wall { distance: (from - body.right).max(0.0), ramp: None })
    }

    pub(super) fn floor(&self, body: Rect, one_ways: bool) -> Option<Floor> {
        let holds = self.tile == Tile::Solid || (one_ways && self.tile == Tile::OneWay);
        let height = self.top_under(body);
        if !holds || !self.is_under_or_over(body) || height > body.bottom + SKIN {
            return None;
        }
        let gradient = self.gradient();
        // A body that overhangs the tip of a ramp rests on it as on a flat floor.
        let (surface, steepness) = match self.tile {
            _ if gradient > 0.0 && body.right < self.right + TOUCH => {
                (Surface::RampUpRight, gradient)
            }
            _ if gradient < 0.0 && body.left > self.left - TOUCH => {
                (Surface::RampUpLeft, -gradient)
            }
            Tile::OneWay => (Surface::OneWay, 0.0),
            _ => (Surface::Flat, 0.0),
        };
        Some(Floor { height, surface, steepness })
    }

    pub(super) fn ceiling(&self, body: Rect) -> Option<Ceiling> {
        let height = self.bottom_over(body);
        (self.tile == Tile::Solid && self.is_under_or_over(body) && height > body.top - SKIN)
            .then_some(Ceiling { height, left: self.left, right: self.right })
    }
}
