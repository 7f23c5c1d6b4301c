//! The stand-in for Phaser.

mod arcade;
mod host;

pub use host::{Phaser, boot, load};
