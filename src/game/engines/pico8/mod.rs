//! PICO-8.

mod levels;
mod stand_in;

use super::home::Home;
use crate::game::level::Native;
use crate::game::project::{Dialect, Engine, Settings, Sign};

pub const HOME: Home = Home {
    engine: &Engine {
        name: "pico8",
        signs: &[Sign::sure(
            "lua",
            &["pico-8 cartridge", "_update60", " _update(", "btn(", "btnp(", "mget("],
        )],
        settings: |store, _| Settings::starting_at(store, &[(".p8", "")]),
        dialect: Dialect::Pico8,
        counts_in_ticks: true,
        fixed_tile: Some(levels::TILE),
        ..Engine::PLAIN
    },
    levels: Some((&["p8"], Native::Rooms { read: levels::read, names: levels::screens_in_use })),
    stand_in: Some(&stand_in::STAND_IN),
    constants: include_str!("constants.j2"),
    logger: include_str!("logger.j2"),
    ..Home::PLAIN
};
