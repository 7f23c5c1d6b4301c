//! LÖVE.

mod attach;
mod drive;
mod stand_in;

use super::home::Home;
use crate::game::project::{Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "love",
        signs: &[Sign::sure("lua", &["love."]), Sign::weak("lua", &[])],
        settings: |store, _| Settings::starting_at(store, &[("main.lua", "")]),
        ..Engine::PLAIN
    },
    stand_in: Some(&stand_in::STAND_IN),
    driver: Some(&drive::DRIVER),
    probe: Some(&attach::PROBE),
    constants: include_str!("constants.j2"),
    controller: Some(include_str!("controller.j2")),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
