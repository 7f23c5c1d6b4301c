//! Pick-ups and gates. They do nothing to the body, so they are places in a level and not tiles.

use super::cast::Cast;
use super::drawing::{Kind, Role};
use super::shape::{self, Extent, Transform};
use crate::jump::sim::{Cell, Rect, World};

/// Of each kind. Each gets a route of its own.
pub const MOST_ZONES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Quoted, and empty for a bare cell.
    pub name: String,
    /// The one that messages call it by. It may be above the map.
    pub cell: Cell,
    extent: Extent,
    /// The variables that a touch turns on.
    pub raises: Vec<String>,
}

impl Zone {
    pub fn of_cell(cell: Cell) -> Self {
        let corner = (f64::from(cell.col), f64::from(cell.row));
        let extent = (corner, shape::plus(corner, (1.0, 1.0)));
        Self { name: String::new(), cell, extent, raises: Vec::new() }
    }

    /// In tiles from the bottom left of the map.
    pub fn area(&self, world: &World) -> Rect {
        let ((left, top), (right, bottom)) = self.extent;
        let height = f64::from(world.height());
        Rect { left, right, bottom: height - bottom, top: height - top }
    }

    /// One for each object and each tile of a role, unless it is beside or below the map.
    pub(super) fn all(casts: &[Cast], role: Role, world: &World, local: Transform) -> Vec<Self> {
        let mut zones: Vec<Self> = Vec::new();
        for cast in casts.iter().filter(|cast| cast.role == role) {
            let extents = match cast.layer.kind {
                Kind::Objects => Vec::from_iter(cast.extent(local)),
                _ => cast.extents(local).collect(),
            };
            for (low, high) in extents {
                let cell = World::cell_over((low.0.midpoint(high.0), low.1.midpoint(high.1)));
                let extent = if low == high { Self::of_cell(cell).extent } else { (low, high) };
                let zone =
                    Self { name: cast.title(), cell, extent, raises: cast.part.raises.clone() };
                // One thing may have several shapes.
                let is_known = |other: &Self| other.cell == cell && other.name == zone.name;
                let is_in_map = world.contains(Cell { row: cell.row.max(0), ..cell });
                if zones.len() < MOST_ZONES && is_in_map && !zones.iter().any(is_known) {
                    zones.push(zone);
                }
            }
        }
        zones.sort_by_key(|zone| zone.cell);
        zones
    }
}

/// `` `Key` at 3,4 ``, or the cell alone.
impl std::fmt::Display for Zone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "{}", self.cell),
            name => write!(f, "{name} at {}", self.cell),
        }
    }
}
