//! The words of a map: its sides, places, cells and kinds of tile.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Across and down from the top left of the map, in tiles, as map editors count.
pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Empty,
    Solid,
    /// Solid only from above.
    OneWay,
    /// A 45° ramp that rises towards this side.
    Slope(Side),
    Hazard,
    Checkpoint,
    Goal,
    /// These four are not solid, and are empty while their move is off.
    Spring,
    Enemy,
    Ladder,
    Water,
}

/// Counted from 0 at the top left, as map editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Cell {
    pub col: i32,
    pub row: i32,
}

impl Cell {
    /// Left, right, above and below.
    pub fn neighbours(self) -> [Self; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(across, down)| Self { col: self.col + across, row: self.row + down })
    }
}

/// As `--start` and `--goal` take it.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.col, self.row)
    }
}
