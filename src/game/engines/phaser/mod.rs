//! Phaser, with Arcade physics.

mod attach;
mod stand_in;

use super::home::{Home, PAGES};
use crate::game::project::{Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "phaser",
        signs: &[Sign::sure("js", &["Phaser", "phaser", "arcade", "setVelocity", "setGravityY"])],
        settings: |store, _| Settings::starting_at(store, PAGES),
        ..Engine::PLAIN
    },
    stand_in: Some(&stand_in::STAND_IN),
    probe: Some(&attach::PROBE),
    constants: include_str!("constants.j2"),
    controller: Some(include_str!("controller.j2")),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
