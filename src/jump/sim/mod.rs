//! The simulator: one step function over a box in a tile world. No I/O, clock or threads.
//!
//! It uses only `f64` arithmetic, so a run is the same on every machine.

mod arc;
mod bounce;
mod collide;
mod contact;
mod dash;
mod foot;
mod grace;
mod gravity;
mod key;
mod ladder;
mod move_params;
mod outline;
mod params;
mod place;
mod platform;
mod ride;
mod script;
mod shape;
mod state;
mod step;
mod sweep;
mod swim;
#[cfg(test)]
pub mod tests;
mod tile;
mod touch;
mod world;

pub use arc::{Arc, Flight, Hold, Sample, replay};
pub use contact::Rect;
pub use grace::{TimerOrder, TimerStyle, accepted_ticks};
pub use key::{Resolution, StateKey};
pub use move_params::{
    Bounce, BounceKind, BounceParams, DashDirections, DashParams, DashRefill, WaterParams,
};
pub use params::{
    AirLaunch, AirParams, Body, Drag, FirstTickGravity, GraceParams, Hang, Inherit, Integrator,
    JumpParams, Params, Precision, Release, ReleaseParams, RunParams, Sustain, Thrust, WallParams,
    WholePixels,
};
pub use platform::{Platform, Repeat};
pub use script::Script;
pub use state::{Age, Dash, Death, Events, Ground, Input, JumpKind, Launch, Mode, Rise, State};
pub use step::step;
pub use tile::{Cell, Point, Side, Tile};
pub use world::World;
