//! Plays a game in its own engine, in a scratch copy.
//!
//! An engine's `Driver` only takes buttons and gives positions. `find` tells from those which body
//! is the player and which button jumps, and `trials` plays and judges each move.

mod driver;
mod error;
mod find;
mod fit;
mod hands;
mod path;
mod process;
mod rig;
mod scratch;
mod session;
mod tether;
mod trials;

pub use driver::{Driver, RATE, Start, Step, Subject};
pub use error::DriveError;
pub use process::Control;
pub use rig::Rig;
pub use scratch::Scratch;
pub use session::Session;
pub use trials::Measurement;
