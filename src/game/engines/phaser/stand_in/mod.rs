//! The stand-in for Phaser.

mod arcade;
mod host;

use crate::game::script::{Clock, StandIn, Start};

/// Scenes that are tried as the one to play.
const MOST_SCENES: usize = 8;

pub const STAND_IN: StandIn = StandIn {
    host: &host::Phaser,
    starts: || {
        let whole = |scene| Start { scene, ..Start::default() };
        (0..MOST_SCENES).map(whole).chain([Start::loose(true)]).collect()
    },
    begin: |machine, cast, start| host::boot(machine, cast, start.scene),
    prepare_loose: |machine, cast| _ = host::load(machine, cast),
    clock: Clock::OwnPhysics,
    ..StandIn::BARE
};
