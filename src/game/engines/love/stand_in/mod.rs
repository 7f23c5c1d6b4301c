//! The stand-in for LÖVE.

mod host;
mod physics;

use crate::game::script::{Clock, Opening, StandIn, Start};

pub const STAND_IN: StandIn = StandIn {
    host: &host::Love,
    starts: || vec![Start::default(), Start::pinned(), Start::loose(false)],
    begin: |machine, cast, _| host::boot(machine, cast),
    clock: Clock::FreeFrames,
    opening: Opening::MenusWithPointer,
    ..StandIn::BARE
};
