//! How each state of a search was got to: a tree of held inputs, shared between its branches.

use crate::jump::sim::{Input, Script};

const ROOT: u32 = u32::MAX;

/// One input held for some ticks, after everything that came before.
#[derive(Clone, Copy, Debug)]
pub struct Tip {
    before: u32,
    input: Input,
    ticks: u32,
}

impl Default for Tip {
    fn default() -> Self {
        Self { before: ROOT, input: Input::default(), ticks: 0 }
    }
}

#[derive(Debug, Default)]
pub struct Trail {
    stretches: Vec<Tip>,
    /// Stretches past this many lead to nothing that was kept.
    needed: usize,
}

impl Trail {
    pub fn extend(&mut self, tip: &mut Tip, input: Input) {
        if tip.input != input {
            self.stretches.push(*tip);
            *tip = Tip { before: self.stretches.len() as u32 - 1, input, ticks: 0 };
        }
        tip.ticks += 1;
    }

    /// Call when a tip is stored.
    pub fn keep(&mut self) {
        self.needed = self.stretches.len();
    }

    /// Call when the only tips still in use are stored ones.
    pub fn prune(&mut self) {
        self.stretches.truncate(self.needed);
    }

    pub fn script(&self, tip: Tip) -> Script {
        Script(self.last(tip, usize::MAX))
    }

    /// The last so many inputs on the way to a tip.
    pub fn last(&self, tip: Tip, ticks: usize) -> Vec<Input> {
        let back = std::iter::successors(Some(&tip), |tip| self.stretches.get(tip.before as usize));
        let held = back.flat_map(|tip| std::iter::repeat_n(tip.input, tip.ticks as usize));
        let mut inputs: Vec<Input> = held.take(ticks).collect();
        inputs.reverse();
        inputs
    }

    pub fn bytes(&self) -> usize {
        self.stretches.capacity() * size_of::<Tip>()
    }
}
