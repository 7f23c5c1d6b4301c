//! Getting a tuning into a game: as a file, on each save, or while it runs.

pub mod export;
pub mod link;
pub mod live;
