//! The `[[ledge]]` tables of a tuning file: jumps that the game's levels depend on.

use serde::Deserialize;
use serde::de::{Deserializer, Error as _};

use super::moves::Moves;
use crate::base::text;
use crate::base::units::{Pixels, TileSize, Tiles};
use crate::jump::tuning::{FileError, Given, Measure, TuningFile};

/// In tiles or pixels. Far beyond any level, and it keeps the arithmetic exact enough.
const LONGEST: f64 = 100_000.0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[ledge]] table")]
pub struct Ledge {
    /// Safe to show. Empty if the file gives none.
    #[serde(default, deserialize_with = "printable")]
    pub name: String,
    /// Above the take-off; a drop is negative.
    #[serde(default, alias = "height")]
    pub rise: Length,
    /// From edge to edge.
    #[serde(default, deserialize_with = "not_negative")]
    pub gap: Length,
    #[serde(default)]
    pub moves: Moves,
    /// `false` makes it a gate, which must stay out of reach.
    #[serde(default = "yes")]
    pub reachable: bool,
    /// Off the critical path, so it may use all of the reach.
    #[serde(default)]
    pub optional: bool,
}

/// What a table with no keys gives.
impl Default for Ledge {
    fn default() -> Self {
        Self::unnamed(Tiles::ZERO, Tiles::ZERO, Moves::default(), false)
    }
}

impl Ledge {
    /// The name of a ledge that has none, by its place in the file from 1.
    pub fn numbered(number: usize) -> String {
        format!("ledge {number}")
    }

    /// A jump in a map.
    pub fn unnamed(rise: Tiles, gap: Tiles, moves: Moves, optional: bool) -> Self {
        let (rise, gap) = (Length::Tiles(rise), Length::Tiles(gap));
        Self { name: String::new(), rise, gap, moves, reachable: true, optional }
    }

    pub fn all_in(file: &TuningFile) -> Result<Vec<Self>, FileError> {
        let mut ledges: Vec<Self> = file.section("ledge")?;
        for (number, ledge) in (1..).zip(&mut ledges).filter(|(_, ledge)| ledge.name.is_empty()) {
            ledge.name = Self::numbered(number);
        }
        Ok(ledges)
    }
}

/// Pixels stay pixels, so that the ledge keeps its size when the tile knob turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Tiles(Tiles),
    Pixels(Pixels),
}

impl Length {
    pub fn in_tiles(self, tile: TileSize) -> Tiles {
        match self {
            Self::Tiles(tiles) => tiles,
            Self::Pixels(pixels) => pixels / tile,
        }
    }

    /// In its own unit.
    pub fn plus(self, by: Tiles, tile: TileSize) -> Self {
        // Rounding keeps 0.1 + 0.25 from being saved with sixteen digits.
        let tidy = |amount: f64| (amount.clamp(-LONGEST, LONGEST) * 1e6).round() / 1e6 + 0.0;
        match self {
            Self::Tiles(tiles) => Self::Tiles(Tiles(tidy((tiles + by).0))),
            Self::Pixels(pixels) => Self::Pixels(Pixels(tidy((pixels + by * tile).0))),
        }
    }
}

impl Default for Length {
    fn default() -> Self {
        Self::Tiles(Tiles::ZERO)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        let (amount, in_pixels) = match Measure::Tiles.parse(&typed).map_err(D::Error::custom)? {
            Given::Plain(value) => (value.number().unwrap_or_default(), false),
            Given::Amount(amount, unit) => (amount, unit.name == "px"),
        };
        if amount.abs() > LONGEST {
            let seen = text::quoted(&typed);
            return Err(D::Error::custom(format!("{seen} is over {LONGEST}, the longest length")));
        }
        Ok(if in_pixels { Self::Pixels(Pixels(amount)) } else { Self::Tiles(Tiles(amount)) })
    }
}

fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Length, D::Error> {
    let gap = Length::deserialize(deserializer)?;
    if gap.in_tiles(TileSize(1.0)) < Tiles::ZERO {
        return Err(D::Error::custom("a gap cannot be negative; for a drop, make `rise` negative"));
    }
    Ok(gap)
}

fn printable<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|name| text::printable(&name))
}

fn yes() -> bool {
    true
}
