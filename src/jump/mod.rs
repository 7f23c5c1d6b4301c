//! What a jump is: the step function, its knobs, and what can be wrong with it.

pub mod analysis;
pub mod finding;
pub mod header;
pub mod sim;
pub mod tuning;
