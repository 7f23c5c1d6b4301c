//! Chipmunk, and pymunk.

use super::home::Home;
use crate::game::project::{Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "chipmunk",
        signs: &[
            Sign::sure("py", &["pymunk"]),
            Sign::sure("c", &["cpSpace", "cpBody", "cpFloat", "cpVect", "chipmunk"]),
        ],
        settings: |store, _| Settings::starting_at(store, super::pygame::ENTRIES),
        ..Engine::PLAIN
    },
    constants: include_str!("constants.j2"),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
