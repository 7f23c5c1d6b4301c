//! Where a body was after each tick, and whether that is a jump.

use serde_json::Value as Json;

use super::driver::Point;

/// Heights within this share of the jump's are the same.
const SAME_HEIGHT: f64 = 0.004;
/// And so are those within this many pixels, since Godot keeps a body up to 0.08 above its floor.
const FLOOR_MARGIN: f64 = 0.1;
/// The margin is at most this share of a jump, which may be in metres.
const MOST_MARGIN: f64 = 0.02;
/// In ticks. Anything shorter is a twitch.
const SHORTEST_FLIGHT: usize = 8;
/// A body that moves this share of its jump's height in one tick was put there.
const LEAP: f64 = 0.6;
/// A press launches, if it adds this share of the jump's top speed.
const LAUNCH_SHARE: f64 = 0.15;

/// Some bodies sink into their floor by up to a pixel, and are put back. So many ticks show it.
const MOST_WOBBLE: f64 = 1.25;
const WOBBLE_TICKS: usize = 9;
/// A wobble counts up to this share of a jump, which may be in metres.
const MOST_WOBBLE_SHARE: f64 = 0.05;

/// The points, of which the first is from before the first tick, and how far the body wobbled before that.
#[derive(Clone, Debug, Default)]
pub struct Path(pub Vec<Point>, f64);

/// One rise and fall, back to where it began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flight {
    /// The last tick on the floor.
    pub takeoff: usize,
    pub top: usize,
    pub landing: usize,
    pub height: f64,
    /// The most that it rose in one tick.
    pub launch: f64,
    wobble: f64,
}

fn slack_of(height: f64, wobble: f64) -> f64 {
    let margin = FLOOR_MARGIN.clamp(SAME_HEIGHT * height, MOST_MARGIN * height);
    margin + wobble.min(MOST_WOBBLE_SHARE * height)
}

impl Flight {
    pub fn airtime(self) -> usize {
        self.landing - self.takeoff
    }

    pub fn slack(self) -> f64 {
        slack_of(self.height, self.wobble)
    }

    pub fn is_like(self, other: Self) -> bool {
        (self.height - other.height).abs() <= self.slack()
            && self.airtime().abs_diff(other.airtime()) <= 1
    }
}

impl Path {
    pub fn of(points: Vec<Point>) -> Self {
        Self(points, 0.0)
    }

    pub fn read(points: &Json) -> Self {
        let point = |pair: &Json| Some([pair[0].as_f64()?, pair[1].as_f64()?]);
        Self::of(points.as_array().into_iter().flatten().map_while(point).collect())
    }

    pub fn from(&self, tick: usize) -> Self {
        let before = self.0.get(tick.saturating_sub(WOBBLE_TICKS)..=tick).unwrap_or_default();
        let ys = || before.iter().map(|point| point[1]);
        let spread = ys().fold(f64::MIN, f64::max) - ys().fold(f64::MAX, f64::min);
        let wobble = if spread <= MOST_WOBBLE { spread.max(self.1) } else { self.1 };
        Self(self.0.get(tick..).unwrap_or_default().to_vec(), wobble)
    }

    pub fn ticks(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn height(&self, tick: usize) -> f64 {
        self.0[0][1] - self.0[tick][1]
    }

    /// How far it rose in that tick.
    pub fn rise(&self, tick: usize) -> f64 {
        self.0[tick - 1][1] - self.0[tick][1]
    }

    pub fn across(&self, tick: usize) -> f64 {
        self.0[tick][0] - self.0[tick - 1][0]
    }

    /// Whether it keeps its height for so many ticks.
    pub fn is_level(&self, ticks: usize, slack: f64) -> bool {
        ticks < self.0.len() && (0..=ticks).all(|tick| self.height(tick).abs() <= slack)
    }

    /// Its first step up, if it rises for three ticks in a row from one of the first so many.
    pub fn sets_off(&self, ticks: usize) -> Option<f64> {
        let rises = |first: &usize| (*first..first + 3).all(|tick| self.rise(tick) > self.1);
        (1..=ticks.min(self.ticks().saturating_sub(2))).find(rises).map(|tick| self.rise(tick))
    }

    /// The jump that it starts with, if that goes up once, comes down once and lands.
    pub fn flight(&self) -> Option<Flight> {
        let ticks = || 1..self.0.len();
        let slack = slack_of(ticks().map(|tick| self.height(tick)).fold(0.0, f64::max), self.1);
        let first = ticks().find(|&tick| self.height(tick).abs() > slack)?;
        let landing = (first..self.0.len()).find(|&tick| self.height(tick) <= slack)?;
        let height = (first..landing).map(|tick| self.height(tick)).fold(0.0, f64::max);
        let top = (first..landing).find(|&tick| self.height(tick) >= height * (1.0 - 1e-6))?;
        let launch = (first..=top).map(|tick| self.rise(tick)).fold(0.0, f64::max);
        let is_one_arc = (first..=landing).all(|tick| {
            let onward = if tick <= top { self.rise(tick) } else { -self.rise(tick) };
            (-slack..height * LEAP).contains(&onward)
        });
        // A body may sink into its floor for a tick, but one that falls on has left it.
        let after = (landing + 2).min(self.ticks());
        let lands = self.height(after) > -slack + self.rise(landing).min(0.0);
        let flight = Flight { takeoff: first - 1, top, landing, height, launch, wobble: self.1 };
        (is_one_arc && lands).then_some(flight)
    }

    /// The same, if it is long enough to be a held jump.
    pub fn jump(&self) -> Option<Flight> {
        self.flight().filter(|flight| flight.airtime() >= SHORTEST_FLIGHT)
    }

    /// The first of these ticks on which it is thrown upward, by the measure of a usual jump.
    pub fn launch_in(&self, ticks: std::ops::Range<usize>, usual: Flight) -> Option<usize> {
        let least = LAUNCH_SHARE * usual.launch;
        let ticks = ticks.start.max(1)..ticks.end.min(self.0.len());
        ticks.into_iter().find(|&tick| {
            let before = if tick > 1 { self.rise(tick - 1) } else { 0.0 };
            self.rise(tick) > least && self.rise(tick) - before > least
        })
    }
}
