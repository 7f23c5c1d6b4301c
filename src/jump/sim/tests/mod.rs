//! Scenes that draw their world and check both sides of each boundary.

mod air;
mod ground;
mod knobs;
mod moves;
mod platforms;
pub mod random;
mod reports;
mod shapes;

use super::{Events, JumpKind, Params, Sample, Script, State, World, replay};
use crate::base::units::Pixels;
use crate::jump::tuning::tests::tuned;

/// Round numbers, so that expected values can be worked out by hand. Tiles are 16 px and the body
/// is 12 × 16. After n ticks a fall has covered n(n + 1)/4 px, so a held jump tops out at 60 px and
/// lands on tick 31.
const ROUND: &str = "gravity=0.5px/tick2 jump-speed=8px/tick fall-mult=1 run-speed=2px/tick \
                     timer=stamp coyote=6ticks buffer=6ticks";

/// A map as it is indented in a test.
pub fn drawn(map: &str) -> World {
    crate::game::level::from_text(textwrap::dedent(map).trim()).unwrap()
}

pub struct Scene {
    pub params: Params,
    pub world: World,
    pub start: State,
}

impl Scene {
    /// `flags` change the round tuning.
    pub fn new(flags: &str, map: &str) -> Self {
        Self::with(tuned(&format!("{ROUND} {flags}")).params(), drawn(map))
    }

    pub fn flat(flags: &str) -> Self {
        Self::with(tuned(&format!("{ROUND} {flags}")).params(), World::FLAT)
    }

    pub fn with(params: Params, world: World) -> Self {
        Self { start: State::start(&params, &world), params, world }
    }

    /// Puts the middle of the feet here, in pixels from the bottom left.
    pub fn at(mut self, x: f64, y: f64) -> Self {
        (self.start.x, self.start.y) = (Pixels(x), Pixels(y));
        self.start.settle(&self.params, &self.world);
        self
    }

    pub fn play(&self, script: &str) -> Run {
        let inputs = script.parse::<Script>().unwrap().0;
        Run(replay(&self.params, &self.world, self.start, inputs).collect())
    }
}

/// Indexed by tick.
pub struct Run(pub Vec<Sample>);

impl Run {
    pub fn end(&self) -> State {
        self.0.last().unwrap().state
    }

    pub fn jumps(&self) -> Vec<JumpKind> {
        self.0.iter().filter_map(|sample| Some(sample.events.jumped?.kind)).collect()
    }

    pub fn ticks(&self, when: impl Fn(&Events) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&tick| when(&self.0[tick].events)).collect()
    }

    /// The top, above the start.
    pub fn rise(&self) -> f64 {
        self.0.iter().map(|sample| (sample.state.y - self.0[0].state.y).0).fold(0.0, f64::max)
    }

    /// Pixels moved on one tick, across and up.
    pub fn moved(&self, tick: usize) -> (f64, f64) {
        let (before, after) = (self.0[tick - 1].state, self.0[tick].state);
        ((after.x - before.x).0, (after.y - before.y).0)
    }
}

#[track_caller]
pub fn assert_near(seen: f64, expected: f64) {
    assert!((seen - expected).abs() < 1e-6, "{seen} is not {expected}");
}
