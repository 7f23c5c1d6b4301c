//! What was seen of one expectation, in words.

pub struct Reading {
    pub met: bool,
    pub words: String,
    /// The index of the sample that shows it.
    pub tick: usize,
}

impl Reading {
    pub fn new(met: bool, seen: String, expected: impl std::fmt::Display, tick: usize) -> Self {
        Self { met, words: if met { seen } else { format!("{seen}; expected {expected}") }, tick }
    }
}
