//! Ebitengine.

use super::home::Home;
use crate::game::project::{Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "ebitengine",
        signs: &[Sign::weak("go", &[])],
        settings: |store, _| Settings::starting_at(store, &[(".go", "func main(")]),
        ..Engine::PLAIN
    },
    constants: include_str!("constants.j2"),
    controller: Some(include_str!("controller.j2")),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
