//! A game whose player has been found, ready to play trials from a stand.

use super::driver::{Point, Step, Tether, Trial};
use super::error::DriveError;
use super::hands::Hands;
use super::path::{Flight, Path};
use crate::jump::sim::{Input, Side};

/// In seconds: for a body to drop to its floor, and for what it did last to wear off.
pub const SETTLE: f64 = 1.5;
/// A body that has kept its height for so many ticks stands.
pub const STILL_TICKS: usize = 6;
/// In seconds.
pub const LONGEST_FLIGHT: f64 = 4.0;

pub struct Rig<'a> {
    pub(super) hands: Hands<'a>,
    pub(super) lead: Vec<Step>,
    pub(super) tether: Option<Tether>,
    pub body: String,
    pub jump: String,
    /// The buttons for left and right.
    pub sides: [Option<String>; 2],
    /// Those for up, down, a dash and a sprint, by their names.
    pub(super) others: [Option<String>; 4],
    /// Where it stands.
    pub(super) home: Point,
    /// Its held jump from there.
    pub(super) usual: Flight,
}

impl<'a> Rig<'a> {
    /// It has yet to find its player.
    pub(super) fn new(hands: Hands<'a>) -> Self {
        Self {
            hands,
            lead: Vec::new(),
            tether: None,
            body: String::new(),
            jump: String::new(),
            sides: Default::default(),
            others: Default::default(),
            home: Point::default(),
            usual: Flight::default(),
        }
    }

    pub(super) fn settling(&self) -> usize {
        self.ticks(SETTLE)
    }

    /// No wall, ledge or ceiling is in its way, and it can be put in the air.
    pub(super) fn is_in_the_open(&self) -> bool {
        self.hands.start.is_staged || self.tether.is_some()
    }

    pub(super) fn ticks(&self, seconds: f64) -> usize {
        self.hands.ticks(seconds)
    }

    pub(super) fn pressed(&self, ticks: usize) -> Step {
        Step::new(ticks, &[&self.jump])
    }

    /// One tick of our own buttons.
    pub fn step(&self, input: Input) -> Step {
        let sides = [Side::Left, Side::Right].map(|side| input.run == Some(side));
        let down = sides.into_iter().chain([input.up, input.down, input.dash, input.sprint]);
        let mut held = Vec::from_iter(input.jump.then_some(self.jump.as_str()));
        for (button, is_down) in self.sides.iter().chain(&self.others).zip(down) {
            held.extend(button.as_deref().filter(|_| is_down));
        }
        Step::new(1, &held)
    }

    /// From a stand at home. The path is empty if the body would not stand still first.
    pub(super) fn play(&mut self, steps: &[Step]) -> Result<Path, DriveError> {
        let (settle, slack) = (self.settling(), self.usual.slack());
        let stand = settle - 1 - STILL_TICKS;
        if self.hands.start.is_staged {
            let back = Step { put: self.home.to_vec(), ..Step::new(settle / 2, &[]) };
            let settling = [Step::new(settle - back.ticks, &[]), back];
            let path = Path::of(self.follow(false, [&settling, steps].concat())?).from(stand);
            if path.is_level(STILL_TICKS, slack)
                && path.across(STILL_TICKS).abs() <= slack
                && (path.0[0][1] - self.home[1]).abs() <= slack
            {
                return Ok(path.from(STILL_TICKS));
            }
        }
        let path =
            Path::of(self.follow(true, [&[Step::new(settle, &[])], steps].concat())?).from(stand);
        Ok(if path.is_level(STILL_TICKS, slack) { path.from(STILL_TICKS) } else { Path::default() })
    }

    /// Where the body is after each tick, for as long as it is there.
    pub fn follow(&mut self, fresh: bool, steps: Vec<Step>) -> Result<Vec<Point>, DriveError> {
        let (lead, tether) = (self.lead.clone(), self.tether.clone());
        let trial = Trial { fresh, lead, watch: Some(self.body.clone()), steps, tether };
        Ok(self.hands.play(&trial)?.bodies.get(&self.body).map(Path::read).unwrap_or_default().0)
    }
}
