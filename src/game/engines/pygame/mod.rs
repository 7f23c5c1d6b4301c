//! pygame and pygame-ce.

mod attach;
mod drive;
mod stand_in;

use super::home::Home;
use crate::game::project::{Engine, Settings, Sign};

/// The end of a name, and a text, that a game's first file has.
pub const ENTRIES: &[(&str, &str)] =
    &[("main.py", ""), (".py", "__main__"), (".py", "pygame.init("), (".py", "set_mode(")];

pub const HOME: Home = Home {
    engine: &Engine {
        name: "pygame",
        signs: &[Sign::weak("py", &[])],
        settings: |store, _| Settings::starting_at(store, ENTRIES),
        ..Engine::PLAIN
    },
    stand_in: Some(&stand_in::STAND_IN),
    driver: Some(&drive::DRIVER),
    probe: Some(&attach::PROBE),
    constants: include_str!("constants.j2"),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
