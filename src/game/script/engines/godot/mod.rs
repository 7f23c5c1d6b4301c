//! The stand-in for Godot 3 and 4.

mod animation;
mod host;
mod node;
mod physics;
mod properties;
mod resources;
mod signals;
mod tree;

pub use host::Godot;
pub use tree::boot;
