//! A box, and the walls, floors and ceilings that it can meet.
//!
//! Everything here is in tiles, from the bottom left of the map.

/// Edges this close touch without overlapping. Far above rounding error, far below a sub-pixel.
pub const TOUCH: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Rect {
    /// The smallest box that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    /// A negative length shrinks it.
    pub fn grown(self, across: f64, up: f64) -> Self {
        let Self { left, right, bottom, top } = self;
        Self { left: left - across, right: right + across, bottom: bottom - up, top: top + up }
    }

    /// They overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.bottom <= other.top
            && other.bottom <= self.top
    }

    pub fn holds(self, x: f64, y: f64) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..=self.top).contains(&y)
    }

    pub fn shifted(self, across: f64, up: f64) -> Self {
        let Self { left, right, bottom, top } = self;
        Self { left: left + across, right: right + across, bottom: bottom + up, top: top + up }
    }
}

/// The first thing that a sideways move meets.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub distance: f64,
    /// It is the sloping face of a ramp.
    pub ramp: Option<Ramp>,
}

impl Wall {
    /// Of two at once a ramp counts, and of two ramps the steeper.
    pub(super) fn or_nearer(self, other: Self) -> Self {
        let steepness = |wall: Self| wall.ramp.map_or(0.0, |ramp| ramp.steepness);
        let wins_a_tie = other.ramp.is_some() && steepness(other) >= steepness(self);
        let margin = if wins_a_tie { TOUCH } else { -TOUCH };
        if other.distance < self.distance + margin { other } else { self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    /// Rise over run.
    pub steepness: f64,
    /// The height at which this part of it ends.
    pub top: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: f64,
    pub surface: Surface,
    /// Rise over run.
    pub steepness: f64,
}

impl Floor {
    pub(super) fn or_higher(self, other: Option<Self>) -> Self {
        match other {
            Some(other) if other.height > self.height + TOUCH => other,
            Some(other) if other.height > self.height - TOUCH => Self {
                height: self.height.max(other.height),
                surface: self.surface.with(other.surface),
                steepness: self.steepness.min(other.steepness),
            },
            _ => self,
        }
    }
}

/// Ordered by which counts when the feet touch several at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    RampUpLeft,
    RampUpRight,
    /// Both kinds of ramp at once, one under each corner.
    Valley,
    OneWay,
    Flat,
}

impl Surface {
    /// The most upright contact counts.
    fn with(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::RampUpLeft, Self::RampUpRight) => Self::Valley,
            (_, most_upright) => most_upright,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    pub height: f64,
    /// The outer edges of the tiles in the way.
    pub left: f64,
    pub right: f64,
}

impl Ceiling {
    pub(super) fn or_lower(self, other: Self) -> Self {
        match other.height - self.height {
            above if above > TOUCH => self,
            above if above < -TOUCH => other,
            _ => {
                Self { left: self.left.min(other.left), right: self.right.max(other.right), ..self }
            }
        }
    }
}
