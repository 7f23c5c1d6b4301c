//! The values that a knob is tried at on one side of where it is: whole steps of its finest key press.

use rustc_hash::FxHashMap;

use crate::game::retune::Dial;
use crate::jump::tuning::Knob;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Up,
}

pub struct Notches<'a> {
    dial: &'a Dial,
    pub knob: &'static Knob,
    pub now: f64,
    /// Negative for down.
    step: f64,
    turned: FxHashMap<u32, Option<Dial>>,
    /// A game's scripts are run for each notch, which is slow.
    confirms: bool,
}

impl<'a> Notches<'a> {
    /// `None` for a choice or a switch.
    pub fn new(dial: &'a Dial, knob: &'static Knob, direction: Direction) -> Option<Self> {
        let now = dial.value(knob)?;
        let step = knob.finest_step(now) * if direction == Direction::Up { 1.0 } else { -1.0 };
        // A step that is a share of the value is nothing at 0.
        step.is_normal().then(|| Self {
            dial,
            knob,
            now,
            step,
            turned: FxHashMap::default(),
            confirms: false,
        })
    }

    /// Notch 0 is where it is, and the others are round numbers.
    pub fn value(&self, notch: u32) -> f64 {
        let steps = (self.now / self.step + ON_A_NOTCH).floor() + f64::from(notch);
        let round = self.knob.tidy(steps * self.step).number();
        round.filter(|_| notch > 0).unwrap_or(self.now)
    }

    /// The last notch that is not past this value, nor past the knob's limits.
    pub fn up_to(&self, value: f64) -> u32 {
        let value = value.clamp(*self.knob.limits.start(), *self.knob.limits.end());
        let steps = |value: f64| (value / self.step + ON_A_NOTCH).floor();
        (steps(value) - steps(self.now)).max(0.0) as u32
    }

    /// The same notches, as a game's patched scripts really give them.
    pub fn confirming(&self) -> Self {
        Self { turned: FxHashMap::default(), confirms: true, ..*self }
    }

    pub fn dial(&mut self, notch: u32) -> Option<Dial> {
        let (dial, knob, value, confirms) =
            (self.dial, self.knob, self.value(notch), self.confirms);
        let turn = || {
            let turned = if notch == 0 { dial.clone() } else { dial.turned(knob, value)? };
            if confirms { turned.confirmed() } else { Some(turned) }
        };
        self.turned.entry(notch).or_insert_with(turn).clone()
    }
}

/// In steps: a value that sums of tenths have left this far short of a notch is on it.
const ON_A_NOTCH: f64 = 1e-6;

/// Between a notch that is `near` and one that is `far` and is known to be like `beyond`: the first
/// for which `differs` gives anything, and what it gives.
pub fn first_differing<T>(
    (mut near, mut far): (u32, u32),
    mut beyond: T,
    mut differs: impl FnMut(u32) -> Option<T>,
) -> (u32, T) {
    while far - near > 1 {
        let middle = near.midpoint(far);
        match differs(middle) {
            Some(found) => (far, beyond) = (middle, found),
            None => near = middle,
        }
    }
    (far, beyond)
}
