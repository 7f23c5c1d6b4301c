//! The stand-in for LÖVE.

mod host;
mod physics;

pub use host::{Love, boot};
