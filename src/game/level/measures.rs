//! The sizes that a game gives: its tile and its player's body.

use super::shape::Point;
use crate::base::text::significant;
use crate::jump::tuning::{Knob, Setting, knobs, stack};

/// In the game's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    pub tile: Option<f64>,
    /// The width and height of the player's collision shape.
    pub body: Option<Point>,
}

impl Measures {
    /// The knobs that they give. The body is in tiles, so it keeps its size beside the level.
    pub fn settings(&self) -> Vec<Setting> {
        let Some(tile) = self.tile else { return Vec::new() };
        let body = self.body.into_iter().flat_map(|(width, height)| {
            [(&knobs::BODY_WIDTH, width / tile), (&knobs::BODY_HEIGHT, height / tile)]
        });
        let setting = |(knob, value): (&'static Knob, f64)| {
            let place = format!("the game's {}", knob.label());
            let text = significant(value, 7);
            // A size that no knob can take is a misreading, and the tuning's own stands.
            Setting::parse(knob, &text, place)
                .ok()
                .filter(|setting| stack(&[std::slice::from_ref(setting)]).is_ok())
        };
        [(&knobs::TILE, tile)].into_iter().chain(body).filter_map(setting).collect()
    }
}
