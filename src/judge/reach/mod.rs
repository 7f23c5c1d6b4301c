//! How high and how far a tuning jumps in open air (the reach table, and the ledges that a tuning
//! file names) and in a map (the search).

mod curve;
mod ledge;
mod legs;
mod moves;
mod rates;
mod save;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

pub use ledge::{Ledge, Length};
pub use moves::Moves;
pub use rates::{FRAME_RATES, frame_rates};
pub use search::{
    Change, Footing, Jump, Miss, Progress, Route, Survey, USUAL_BUDGET, Unlocking, Verdict,
};
pub use table::{Fit, Reach, Span};
pub use verdict::{LedgeCheck, check_ledges};
