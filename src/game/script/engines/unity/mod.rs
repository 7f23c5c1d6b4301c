//! The stand-in for Unity.

mod animator;
mod host;
mod input;
mod physics;
mod scene;
mod sensors;

pub use host::Unity;
pub use scene::boot;
