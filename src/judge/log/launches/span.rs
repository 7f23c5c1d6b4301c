//! Where a flight lies in a track.

use super::flight::Ending;
use super::launch::Footing;

/// Indices into a track.
#[derive(Clone, Debug)]
pub struct Span {
    /// The last point on the floor.
    pub left: usize,
    /// The point before the launch: `left`, or later for a coyote jump.
    pub takeoff: usize,
    pub end: usize,
    pub ending: Ending,
    /// The first launch is at the take-off, unless the flight begins as a fall.
    pub launches: Vec<Start>,
    /// The last point before a wall, a ladder or a corner took a hand.
    pub free_until: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub step: usize,
    pub footing: Footing,
    /// The last step of the dash, if it is one.
    pub dash_end: Option<usize>,
}

impl Start {
    pub fn new(step: usize, footing: Footing) -> Self {
        Self { step, footing, dash_end: None }
    }
}

impl Span {
    pub fn new(left: usize, end: usize, start: Option<Start>) -> Self {
        let launches = start.into_iter().collect();
        Self { left, takeoff: left, end, ending: Ending::Open, launches, free_until: usize::MAX }
    }

    pub fn starts_with_launch(&self) -> bool {
        self.launches.first().is_some_and(|start| start.step <= self.takeoff + 2)
    }
}
