//! The stand-in for Godot 3 and 4.

mod animation;
mod host;
mod node;
mod physics;
mod properties;
mod resources;
mod signals;
mod tree;

use crate::game::script::{Clock, Opening, StandIn, Start};

pub const STAND_IN: StandIn = StandIn {
    host: &host::Godot,
    starts: || vec![Start::default(), Start::pinned()],
    begin: |machine, cast, _| tree::boot(machine, cast),
    clock: Clock::OwnPhysics,
    opening: Opening::PlayersScene,
    press_delay: 0,
    body_properties: ["gravity_scale", "gravity", "linear_damp"],
    gravity_setting: Some(("project.godot", "physics/2d/default_gravity")),
    ..StandIn::BARE
};
