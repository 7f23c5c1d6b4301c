//! A game whose player has been found, ready to play trials from a stand.

use super::driver::{Playable, Point, Step, Trial};
use super::error::DriveError;
use super::path::{Flight, Path};

/// In seconds: for a body to drop to its floor, and for what it did last to wear off.
pub const SETTLE: f64 = 1.5;
/// A body that has kept its height for so many ticks stands.
pub const STILL_TICKS: usize = 6;
/// In seconds.
pub const LONGEST_FLIGHT: f64 = 4.0;

pub struct Rig<'a> {
    pub game: &'a mut dyn Playable,
    pub is_staged: bool,
    pub lead: Vec<Step>,
    pub body: String,
    pub jump: String,
    /// Where it stands.
    pub home: Point,
    /// Its held jump from there.
    pub usual: Flight,
}

pub fn ticks_in(seconds: f64, rate: f64) -> usize {
    (seconds * rate).round() as usize
}

impl Rig<'_> {
    pub fn ticks(&self, seconds: f64) -> usize {
        ticks_in(seconds, self.game.rate())
    }

    pub fn pressed(&self, ticks: usize) -> Step {
        Step::new(ticks, &[&self.jump])
    }

    /// The path is empty if the body would not stand still first.
    pub fn play(&mut self, steps: &[Step]) -> Result<Path, DriveError> {
        let settle = self.ticks(SETTLE);
        if self.is_staged {
            let back = Step { put: Some(self.home), ..Step::new(settle / 2, &[]) };
            let path = self.play_after(false, &[Step::new(settle / 2, &[]), back], steps)?;
            let is_home = |at: &Point| (at[1] - self.home[1]).abs() <= self.usual.slack();
            if path.0.first().is_some_and(is_home) {
                return Ok(path);
            }
        }
        self.play_after(true, &[Step::new(settle, &[])], steps)
    }

    pub fn play_after(
        &mut self,
        fresh: bool,
        settling: &[Step],
        steps: &[Step],
    ) -> Result<Path, DriveError> {
        let watch = Some(self.body.clone());
        let trial =
            Trial { fresh, lead: self.lead.clone(), watch, steps: [settling, steps].concat() };
        let answer = self.game.play(&trial)?;
        let whole = answer.bodies.get(&self.body).map(Path::read).unwrap_or_default();
        let waited: usize = settling.iter().map(|step| step.ticks).sum();
        let last = whole.from(waited - STILL_TICKS - 1);
        let stands = last.is_level(STILL_TICKS, self.usual.slack())
            && (fresh || last.across(STILL_TICKS).abs() <= self.usual.slack());
        Ok(if stands { whole.from(waited - 1) } else { Path::default() })
    }
}
