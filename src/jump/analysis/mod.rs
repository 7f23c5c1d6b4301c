//! What a tuning does on flat ground, and what is wrong with it.

mod game_facts;
mod game_moves;
mod lints;
mod measure;
pub mod moves;
pub mod run;
mod sweeps;
mod wall_climb;

pub use game_facts::{Evidence, GameFacts};
pub use game_moves::{GameMove, GameMoves, TAP_TICKS};
pub use lints::{lint, lint_game};
pub use measure::{Measured, Window};
pub use sweeps::{AtRate, usual_rates};
