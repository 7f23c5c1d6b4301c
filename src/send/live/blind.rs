//! A blind test of two tunings: which one is behind which number, the votes, and what they show.

use std::hash::{BuildHasher, RandomState};

/// The usual bar for "not just luck".
const SIGNIFICANT: f64 = 0.05;
/// The fewest votes that can pass that bar.
const FEWEST_VOTES: u32 = 6;

/// One of the two tunings that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Ghost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BlindTest {
    /// What this round calls 1 and 2.
    order: [Side; 2],
    /// Which of those the game has.
    pub playing: usize,
    pub has_tried_both: bool,
    /// `None` where the player could not tell.
    votes: Vec<Option<Side>>,
}

impl BlindTest {
    pub fn new() -> Self {
        Self::after(Vec::new())
    }

    fn after(votes: Vec<Option<Side>>) -> Self {
        // Each `RandomState` has new keys, which is chance enough for a coin.
        let is_heads = RandomState::new().hash_one(()).is_multiple_of(2);
        let order = if is_heads { [Side::Own, Side::Ghost] } else { [Side::Ghost, Side::Own] };
        Self { order, playing: 0, has_tried_both: false, votes }
    }

    pub fn side(&self) -> Side {
        self.order[self.playing]
    }

    pub fn round(&self) -> usize {
        self.votes.len() + 1
    }

    pub fn swap(&mut self) {
        (self.playing, self.has_tried_both) = (1 - self.playing, true);
    }

    /// Takes a vote for the first or the second, or for neither, and shuffles them again.
    pub fn vote(&mut self, place: Option<usize>) {
        self.votes.push(place.map(|place| self.order[place]));
        *self = Self::after(std::mem::take(&mut self.votes));
    }

    pub fn votes_for(&self, side: Option<Side>) -> u32 {
        self.votes.iter().filter(|vote| **vote == side).count() as u32
    }

    /// The verdict in a sentence, given what the two sides are called.
    pub fn verdict(&self, own: &str, ghost: &str) -> String {
        let [for_own, for_ghost] = [Side::Own, Side::Ghost].map(|side| self.votes_for(Some(side)));
        let (winner, chance) =
            (if for_own > for_ghost { own } else { ghost }, chance_of_split(for_own, for_ghost));
        let luck = format!("guessing gives so uneven a split {:.0}% of the time", chance * 100.0);
        match for_own + for_ghost {
            _ if chance < 0.01 => format!("You prefer {winner}: guessing almost never does this."),
            _ if chance < SIGNIFICANT => format!("You prefer {winner}: {luck}."),
            ..FEWEST_VOTES => format!("Too few votes to tell: it takes at least {FEWEST_VOTES}."),
            _ => format!("No clear favourite: {luck}."),
        }
    }
}

/// The two-sided sign test: how often fair coins split at least this unevenly.
pub(super) fn chance_of_split(one: u32, other: u32) -> f64 {
    let tosses = f64::from(one + other);
    let (mut exactly, mut tail) = (0.5_f64.powf(tosses), 0.0);
    for heads in (0..=one.min(other)).map(f64::from) {
        tail += exactly;
        exactly *= (tosses - heads) / (heads + 1.0);
    }
    (2.0 * tail).min(1.0)
}
