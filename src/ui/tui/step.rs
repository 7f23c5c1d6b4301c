//! A direction through a list, a range or time.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    On,
}

impl Step {
    /// The neighbour of `index` among `count` things, stopping at the ends.
    pub fn within(self, index: usize, count: usize) -> usize {
        match self {
            Self::Back => index.saturating_sub(1),
            Self::On => index + 1,
        }
        .min(count.saturating_sub(1))
    }

    /// The same, going round.
    pub fn round(self, index: usize, count: usize) -> usize {
        let count = count.max(1);
        (index + if self == Self::On { 1 } else { count - 1 }) % count
    }

    /// The neighbour of `now` in `all`, going round.
    pub fn among<T: Copy + PartialEq>(self, all: &[T], now: T) -> T {
        let index = all.iter().position(|&item| item == now).unwrap_or(0);
        all.get(self.round(index, all.len())).copied().unwrap_or(now)
    }
}
