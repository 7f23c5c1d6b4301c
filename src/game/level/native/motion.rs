//! The path that an animation's keys make.

use rustc_hash::FxHashMap;

use crate::base::units::Seconds;
use crate::game::level::drawing::Track;
use crate::game::level::shape::Point;
use crate::game::project::NodeId;
use crate::jump::sim::Repeat;

/// `None` for a node that moves in a way that is not followed.
pub type Motions = FxHashMap<NodeId, Option<Track>>;

#[derive(Clone, Copy)]
pub struct Timing {
    /// In the animation's own time.
    length: f64,
    speed: f64,
    repeat: Repeat,
}

impl Timing {
    pub fn new(length: f64, speed: f64, repeat: Repeat) -> Option<Self> {
        /// In seconds. Nobody waits so long for a platform.
        const LONGEST: f64 = 600.0;
        (speed > 0.0 && length > 0.0 && length / speed < LONGEST).then_some(Self {
            length,
            speed,
            repeat,
        })
    }

    /// Before its first key and after its last it holds still, or on a loop it goes round.
    pub fn track(self, mut keys: Vec<(Point, f64)>) -> Option<Track> {
        keys.retain(|&(_, time)| (0.0..=self.length).contains(&time));
        let (first, last) = (*keys.first()?, *keys.last()?);
        keys.insert(0, (first.0, 0.0));
        keys.push((
            if self.repeat == Repeat::Loop && last.1 < self.length { first.0 } else { last.0 },
            self.length,
        ));
        let stops = keys.iter().map(|&(by, time)| (by, Seconds(time / self.speed)));
        keys.is_sorted_by_key(|key| key.1)
            .then(|| Track { stops: stops.collect(), repeat: self.repeat })
    }
}
