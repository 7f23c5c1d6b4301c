//! Pure questions about a box among tiles and shapes: how far can it go, and what stops it?
//!
//! Everything here is in tiles, from the bottom left of the map. Sweeps cover the whole move,
//! so no speed passes through anything.

use std::ops::Range;

use super::contact::{Ceiling, Floor, Ramp, Rect, Surface, TOUCH, Wall};
use super::shape::{SKIN, Shape};
use super::tile::{Cell, Side, Tile};
use super::world::World;

/// `f64::floor` is a library call on baseline x86-64, and this is the hottest code there is.
pub fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > value))
}

/// The whole tiles within `0..count` that `low..high` overlaps.
fn overlapped(low: f64, high: f64, count: i32) -> Range<i32> {
    // Casts round towards zero, which differs from the floor only outside the range.
    ((low + TOUCH) as i32).max(0)..((high + (1.0 - TOUCH)) as i32).min(count)
}

impl World {
    pub fn wall_within(&self, body: Rect, side: Side, reach: f64) -> Option<Wall> {
        if self.is_flat() {
            return None;
        }
        // Measured along the move, so that both directions share one set of rules.
        let (front, border, swept) = match side {
            Side::Right => (body.right, self.width(), (body.right, body.right + reach)),
            Side::Left => (-body.left, 0, (body.left - reach, body.left)),
        };
        let mut nearest = Wall { distance: f64::from(border) - front, ramp: None };
        let cols = overlapped(swept.0 - 2.0 * TOUCH, swept.1 + 2.0 * TOUCH, self.width());
        for level in overlapped(body.bottom, body.top, self.height()) {
            let feet_above_base = body.bottom - f64::from(level);
            for col in cols.clone() {
                let edge = f64::from(if side == Side::Right { col } else { -col - 1 });
                let (face, ramp) = match self.at(col, level) {
                    Tile::Slope(up) if up == side && feet_above_base > -TOUCH => (
                        edge + feet_above_base,
                        Some(Ramp { steepness: 1.0, top: (level + 1).into() }),
                    ),
                    Tile::Solid | Tile::Slope(_) => (edge, None),
                    _ => continue,
                };
                let distance = face - front;
                if distance > -2.0 * TOUCH {
                    nearest = nearest.or_nearer(Wall { distance, ramp });
                }
            }
        }
        if self.has_shapes() {
            let area = Rect { left: swept.0 - SKIN, right: swept.1 + SKIN, ..body };
            let walls = self.shapes_near(area).filter_map(|(_, shape)| shape.wall(body, side));
            nearest = walls.fold(nearest, Wall::or_nearer);
        }
        (nearest.distance <= reach).then(|| Wall { distance: nearest.distance.max(0.0), ..nearest })
    }

    pub(super) fn floor_within(&self, body: Rect, reach: f64, one_ways: bool) -> Option<Floor> {
        let lowest = body.bottom - reach - TOUCH;
        if self.is_flat() {
            return (lowest <= 0.0).then_some(Floor {
                height: 0.0,
                surface: Surface::Flat,
                steepness: 0.0,
            });
        }
        let cols = overlapped(body.left, body.right, self.width());
        let mut best: Option<Floor> = None;
        for level in overlapped(lowest - 1.0, body.bottom + 2.0 * TOUCH, self.height()).rev() {
            for col in cols.clone() {
                let ramp = |rise: f64, surface| match rise {
                    // Only a body that overhangs the tip rests on it: the next tile may go on rising.
                    rise if rise > 1.0 + TOUCH => (1.0, Surface::Flat),
                    rise => (rise.min(1.0), surface),
                };
                let (rise, surface) = match self.at(col, level) {
                    Tile::Solid => (1.0, Surface::Flat),
                    Tile::OneWay if one_ways => (1.0, Surface::OneWay),
                    Tile::Slope(Side::Right) => {
                        ramp(body.right - f64::from(col), Surface::RampUpRight)
                    }
                    Tile::Slope(Side::Left) => {
                        ramp(f64::from(col + 1) - body.left, Surface::RampUpLeft)
                    }
                    _ => continue,
                };
                let height = f64::from(level) + rise;
                if height < lowest || height > body.bottom + 4.0 * TOUCH {
                    continue;
                }
                let steepness = if surface < Surface::OneWay { 1.0 } else { 0.0 };
                best = Some(Floor { height, surface, steepness }.or_higher(best));
            }
            if best.is_some() {
                break;
            }
        }
        if self.has_shapes() {
            let bottom = best.map_or(lowest, |best| best.height) - SKIN;
            for (_, shape) in self.shapes_near(Rect { bottom, top: body.bottom + SKIN, ..body }) {
                let floor = shape.floor(body, one_ways).filter(|floor| floor.height >= lowest);
                best = floor.map(|floor| floor.or_higher(best)).or(best);
            }
        }
        best
    }

    pub(super) fn ceiling_within(&self, body: Rect, reach: f64) -> Option<Ceiling> {
        let of_tiles = self.ceiling_of_tiles(body, reach);
        if !self.has_shapes() {
            return of_tiles;
        }
        self.shapes_near(Rect { bottom: body.top - SKIN, top: body.top + reach, ..body })
            .filter_map(|(_, shape)| shape.ceiling(body))
            .filter(|ceiling| ceiling.height < body.top + reach - TOUCH)
            .chain(of_tiles)
            .reduce(Ceiling::or_lower)
    }

    fn ceiling_of_tiles(&self, body: Rect, reach: f64) -> Option<Ceiling> {
        let cols = overlapped(body.left, body.right, self.width());
        let levels = overlapped(body.top, body.top + reach, self.height());
        levels.filter(|&level| f64::from(level) > body.top - 2.0 * TOUCH).find_map(|level| {
            let blocks = |&col: &i32| matches!(self.at(col, level), Tile::Solid | Tile::Slope(_));
            let (first, last) = (cols.clone().find(blocks)?, cols.clone().rfind(blocks)?);
            Some(Ceiling { height: level.into(), left: first.into(), right: (last + 1).into() })
        })
    }

    /// How far the box must go up to overlap nothing solid. The map's top is open, so it always can.
    pub fn lift_to_clear(&self, body: Rect) -> f64 {
        let mut lift = 0.0;
        loop {
            lift += self.lift_over_tiles(body.shifted(0.0, lift));
            let lifted = body.shifted(0.0, lift);
            let solids = self.shapes_near(lifted).filter(|(_, shape)| shape.tile == Tile::Solid);
            let in_the_way = solids.filter(|(_, shape)| shape.overlaps(lifted));
            match in_the_way.map(|(_, shape)| shape.top_under(lifted)).reduce(f64::max) {
                Some(top) => lift = top - body.bottom,
                None => return lift,
            }
        }
    }

    fn lift_over_tiles(&self, body: Rect) -> f64 {
        let mut bottom = body.bottom;
        let mut level = floor(bottom + TOUCH).max(0);
        while level < self.height() && f64::from(level) < bottom + (body.top - body.bottom) - TOUCH
        {
            for col in overlapped(body.left, body.right, self.width()) {
                let rise = match self.at(col, level) {
                    Tile::Solid => 1.0,
                    Tile::Slope(Side::Right) => (body.right - f64::from(col)).min(1.0),
                    Tile::Slope(Side::Left) => (f64::from(col + 1) - body.left).min(1.0),
                    _ => continue,
                };
                if f64::from(level) + rise > bottom + TOUCH {
                    bottom = f64::from(level) + rise;
                }
            }
            level += 1;
        }
        bottom - body.bottom
    }

    /// Nothing at all is in the box or touches it, and no platform comes near.
    pub(super) fn is_clear(&self, area: Rect) -> bool {
        let area = area.grown(2.0 * SKIN, 2.0 * SKIN);
        let is_inside =
            area.left > 0.0 && area.right < f64::from(self.width()) && area.bottom > 0.0;
        let cols = overlapped(area.left, area.right, self.width());
        let is_empty = |level: i32| cols.clone().all(|col| self.at(col, level) == Tile::Empty);
        is_inside
            && overlapped(area.bottom, area.top, self.height()).all(is_empty)
            && !(self.has_shapes() && self.shapes_near(area).next().is_some())
            && !self.platforms.iter().any(|platform| platform.track(self).meets(area))
    }

    /// The box is between the map's sides, and overlaps nothing solid and no hazard.
    pub fn has_room_for(&self, body: Rect) -> bool {
        let mut has_room = body.left > -TOUCH && body.right < f64::from(self.width()) + TOUCH;
        self.touching(body, |cell, tile| {
            let (col, level) = (f64::from(cell.col), f64::from(self.height() - 1 - cell.row));
            has_room &= match tile {
                Tile::Solid | Tile::Hazard => false,
                Tile::Slope(Side::Right) => body.bottom - level > body.right - col - TOUCH,
                Tile::Slope(Side::Left) => body.bottom - level > col + 1.0 - body.left - TOUCH,
                _ => true,
            };
        });
        has_room
    }

    /// Every tile and shape that the box overlaps.
    pub fn touching(&self, body: Rect, mut visit: impl FnMut(Cell, Tile)) {
        let cols = overlapped(body.left, body.right, self.width());
        for level in overlapped(body.bottom, body.top, self.height()) {
            for col in cols.clone() {
                visit(self.cell(col, level), self.at(col, level));
            }
        }
        if self.has_shapes() {
            let touched = self.shapes_near(body).filter(|(_, shape)| shape.overlaps(body));
            touched.for_each(|(cell, shape)| visit(cell, shape.tile));
        }
    }

    /// The shapes of each cell that the box overlaps. A tall one comes once for each.
    pub(super) fn shapes_near(&self, area: Rect) -> impl Iterator<Item = (Cell, &Shape)> {
        let cols = overlapped(area.left, area.right, self.width());
        overlapped(area.bottom, area.top, self.height())
            .flat_map(move |level| cols.clone().map(move |col| self.cell(col, level)))
            .flat_map(|cell| self.shapes_in(cell).iter().map(move |shape| (cell, shape)))
    }
}
