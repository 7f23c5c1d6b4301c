//! Moving platforms: where each is on each tick.

use super::tile::{Cell, Point};
use crate::base::units::{Hertz, Seconds, Ticks, Tiles};

/// What a platform does at the end of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    BackAndForth,
    /// It starts again, with a leap if the path does not end where it began.
    Loop,
}

/// A one-way platform that follows a path. Its place is a function of the tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub width: Tiles,
    /// The left end of its top, and the share of `duration` after which it is there. Never empty.
    path: Vec<(Point, f64)>,
    duration: Seconds,
    repeat: Repeat,
    /// The top left and bottom right of the path.
    pub(super) extent: (Point, Point),
}

impl Platform {
    /// Each point is the left end of its top, with the time at which it is there.
    pub fn new(width: Tiles, path: Vec<(Point, Seconds)>, repeat: Repeat) -> Self {
        let duration = path.last().map_or(Seconds::ZERO, |&(_, time)| time);
        let share = |time: Seconds| if duration > Seconds::ZERO { time / duration } else { 0.0 };
        let mut path: Vec<_> = path.into_iter().map(|(at, time)| (at, share(time))).collect();
        path.resize(path.len().max(1), ((0.0, 0.0), 0.0));
        let extent = path.iter().fold((path[0].0, path[0].0), |(low, high), &((x, y), _)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        });
        Self { width, path, duration, repeat, extent }
    }

    /// To and fro between the top left corners of two cells. `leg` is the time for one way.
    pub fn shuttle(from: Cell, to: Cell, width: Tiles, leg: Seconds) -> Self {
        let corner = |cell: Cell| (f64::from(cell.col), f64::from(cell.row));
        let path = vec![(corner(from), Seconds::ZERO), (corner(to), leg)];
        Self::new(width, path, Repeat::BackAndForth)
    }

    fn pass(&self, rate: Hertz) -> u32 {
        rate.ticks_in(self.duration).0.clamp(1, u32::MAX / 2)
    }

    /// Ticks until it is back where it was.
    pub fn cycle(&self, rate: Hertz) -> Ticks {
        Ticks(self.pass(rate) * if self.repeat == Repeat::Loop { 1 } else { 2 })
    }

    /// The left end of its top on that tick.
    pub(super) fn corner(&self, rate: Hertz, tick: Ticks) -> Point {
        let (pass, cycle) = (self.pass(rate), self.cycle(rate).0);
        let phase = tick.0 % cycle;
        let gone = if phase > pass { cycle - phase } else { phase };
        let share = f64::from(gone) / f64::from(pass);
        let next = self.path.partition_point(|&(_, at)| at < share).min(self.path.len() - 1);
        let ((from, left), (to, arrives)) = (self.path[next.saturating_sub(1)], self.path[next]);
        let along = if arrives > left { (share - left) / (arrives - left) } else { 0.0 };
        (from.0 + (to.0 - from.0) * along, from.1 + (to.1 - from.1) * along)
    }

    /// It is back at the start of an open path on the next tick, and carries nobody there.
    pub(super) fn leaps_after(&self, rate: Hertz, tick: Ticks) -> bool {
        self.repeat == Repeat::Loop
            && self.path[0].0 != self.path[self.path.len() - 1].0
            && tick.next().0.is_multiple_of(self.pass(rate))
    }

    #[cfg(test)]
    pub fn mirrored(&self, map_width: i32) -> Self {
        let flip = |&((x, y), share): &(Point, f64)| {
            ((f64::from(map_width) - self.width.0 - x, y), self.duration * share)
        };
        Self::new(self.width, self.path.iter().map(flip).collect(), self.repeat)
    }
}
