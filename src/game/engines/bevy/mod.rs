//! Bevy.

use super::home::Home;
use crate::game::project::{Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "bevy",
        signs: &[Sign::sure("rs", &["bevy", "FixedUpdate"])],
        settings: |store, _| Settings::starting_at(store, &[("main.rs", "")]),
        ..Engine::PLAIN
    },
    constants: include_str!("constants.j2"),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
