//! The third stage: samples become stretches of constant acceleration, and the size of a jump is learnt from them.

mod fit;
mod parabola;
mod path;
mod rise;
mod scale;

pub use fit::pieces;
pub use path::{Motion, Path};
pub use rise::Rise;
pub use scale::{Scale, y_up_score};
