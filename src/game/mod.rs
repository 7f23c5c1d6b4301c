//! Reading someone's game, and finding the patch of its numbers that makes a change.

pub mod attach;
pub mod drive;
pub mod engines;
pub mod import;
pub mod level;
pub mod project;
pub mod retune;
pub mod script;
pub mod words;
