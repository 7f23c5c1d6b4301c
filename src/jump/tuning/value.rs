//! Values as people type them, and their conversion into a knob's own unit.

use std::fmt;

use super::Tuning;
use crate::base::text;
use crate::base::units::Hertz;

/// What a knob holds. Numbers are in the knob's own unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// A choice, or `on` and `off` for a switch.
    Word(&'static str),
}

impl Value {
    pub const ON: Self = Self::Word("on");
    pub const OFF: Self = Self::Word("off");

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Word(_) => None,
        }
    }

    /// Equal but for the rounding of a unit conversion.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => (a - b).abs() <= 1e-13 * a.abs(),
            _ => self == other,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => f.write_str(word),
        }
    }
}

/// A value as it was written, before the tile size and the tick rate are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    Plain(Value),
    Amount(f64, &'static Unit),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("{0} is not a number; write it as in {1}")]
    NotANumber(String, &'static str),
    #[error("{0} could mean a fraction or thousands; write it with a point or with no separator")]
    AmbiguousComma(String),
    #[error("{0} is not a unit for this knob; {1}")]
    Unit(String, String),
    #[error("{0} is not a choice; {1}")]
    Choice(String, String),
    #[error("{0} is not a whole number")]
    NotWhole(f64),
    #[error("{seen} is out of range; it must be from {least} to {most}")]
    OutOfRange { seen: String, least: String, most: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dimension {
    Length,
    Time,
    Speed,
    Acceleration,
    Rate,
    Decay,
    Share,
}

/// A unit's size in world units and seconds is `tile^tiles × tick^per_tick / divisor`.
#[derive(Debug, PartialEq)]
pub struct Unit {
    pub name: &'static str,
    dimension: Dimension,
    tiles: bool,
    per_tick: i32,
    divisor: f64,
}

const fn unit(name: &'static str, dimension: Dimension, tiles: bool, per_tick: i32) -> Unit {
    Unit { name, dimension, tiles, per_tick, divisor: 1.0 }
}

static UNITS: &[Unit] = &[
    unit("tiles", Dimension::Length, true, 0),
    unit("px", Dimension::Length, false, 0),
    unit("s", Dimension::Time, false, 0),
    Unit { divisor: 1000.0, ..unit("ms", Dimension::Time, false, 0) },
    unit("ticks", Dimension::Time, false, -1),
    unit("tiles/s", Dimension::Speed, true, 0),
    unit("px/s", Dimension::Speed, false, 0),
    unit("px/tick", Dimension::Speed, false, 1),
    unit("tiles/tick", Dimension::Speed, true, 1),
    unit("px/s2", Dimension::Acceleration, false, 0),
    unit("px/tick2", Dimension::Acceleration, false, 2),
    unit("tiles/s2", Dimension::Acceleration, true, 0),
    unit("tiles/tick2", Dimension::Acceleration, true, 2),
    unit("/s", Dimension::Decay, false, 0),
    unit("Hz", Dimension::Rate, false, 0),
    Unit { divisor: 100.0, ..unit("%", Dimension::Share, false, 0) },
];

/// One spelling for each of the words that people use in a unit.
fn canonical(unit: &str) -> String {
    let lower = unit.to_lowercase().replace(['^', ' '], "").replace('²', "2");
    let word = |word: &str| {
        let (stem, squared) = word.strip_suffix('2').map_or((word, ""), |stem| (stem, "2"));
        let stem = match stem {
            "tile" => "tiles",
            "pixel" | "pixels" | "m" | "u" | "unit" | "units" => "px",
            "sec" | "secs" | "second" | "seconds" => "s",
            "ticks" | "frame" | "frames" | "step" | "steps" => "tick",
            "fps" | "tps" => "hz",
            other => other,
        };
        format!("{stem}{squared}")
    };
    lower.split('/').map(word).collect::<Vec<_>>().join("/")
}

/// What kind of number a knob holds, which fixes its own unit and the others that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Tiles,
    Seconds,
    TilesPerSecond,
    /// World units per second; the sign is ignored.
    Speed,
    /// World units per second squared; the sign is ignored.
    Acceleration,
    Hertz,
    PerSecond,
    TileSize,
    Count,
    Share,
    Multiple,
    /// A share of the launch speed, which may be written as a speed.
    OfLaunch,
    /// A multiple of the run speed, which may be written as a speed.
    OfRun,
    /// A multiple of rise gravity, which may be written as a gravity.
    OfGravity,
}

impl Measure {
    /// The unit of a bare number.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Seconds => "s",
            Self::TilesPerSecond => "tiles/s",
            Self::Speed => "px/s",
            Self::Acceleration => "px/s²",
            Self::Hertz => "Hz",
            Self::PerSecond => "/s",
            Self::TileSize => "px",
            _ => "",
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Tiles => "3.5, 3.5tiles or 56px",
            Self::Seconds => "0.1, 100ms or 6ticks",
            Self::TilesPerSecond => "8, 128px/s or 2px/tick",
            Self::Speed => "400, 400px/s or 6.5px/tick",
            Self::Acceleration => "980, 980px/s2 or 0.35px/tick2",
            Self::Hertz => "60 or 60Hz",
            Self::TileSize => "16 or 16px",
            Self::PerSecond => "0.5 or 0.5/s",
            Self::Count => "1",
            Self::Share => "0.5 or 50%",
            Self::Multiple => "1.5",
            Self::OfLaunch => "0.5, 50% or 4px/tick",
            Self::OfRun => "1.25 or 130px/s",
            Self::OfGravity => "2.5 or 2000px/s2",
        }
    }

    pub(super) fn is_relative(self) -> bool {
        matches!(self, Self::OfLaunch | Self::OfRun | Self::OfGravity)
    }

    pub(super) fn units(self) -> impl Iterator<Item = &'static Unit> {
        UNITS.iter().filter(move |unit| self.takes(unit))
    }

    fn takes(self, unit: &Unit) -> bool {
        let dimensions: &[Dimension] = match self {
            Self::TileSize => return unit.name == "px",
            Self::Tiles => &[Dimension::Length],
            Self::Seconds => &[Dimension::Time],
            Self::TilesPerSecond | Self::Speed => &[Dimension::Speed],
            Self::Acceleration => &[Dimension::Acceleration],
            Self::Hertz => &[Dimension::Rate],
            Self::PerSecond => &[Dimension::Decay],
            Self::Count => &[],
            Self::Share | Self::Multiple => &[Dimension::Share],
            Self::OfLaunch | Self::OfRun => &[Dimension::Share, Dimension::Speed],
            Self::OfGravity => &[Dimension::Share, Dimension::Acceleration],
        };
        dimensions.contains(&unit.dimension)
    }

    /// Reads `3.5`, `3,5 tiles`, `×1.8` or `56px`.
    pub fn parse(self, typed: &str) -> Result<Given, ValueError> {
        let times = ['x', 'X', '×'];
        let plain = typed.trim().trim_start_matches(times).replace('−', "-").replace(',', ".");
        let (amount, used) = fast_float2::parse_partial::<f64, _>(&plain)
            .ok()
            .filter(|(amount, _)| amount.is_finite())
            .ok_or_else(|| ValueError::NotANumber(text::quoted(typed), self.example()))?;
        let (digits, suffix) = plain.split_at(used);
        let like_thousands = digits.split_once('.').is_some_and(|(_, tail)| tail.len() == 3);
        if typed.contains(',') && like_thousands && amount.abs() >= 1.0 {
            return Err(ValueError::AmbiguousComma(text::quoted(typed)));
        }
        let suffix = suffix.trim();
        if suffix.trim_matches(times).is_empty() {
            return Ok(Given::Plain(Value::Number(amount)));
        }
        match self.units().find(|unit| canonical(unit.name) == canonical(suffix)) {
            Some(unit) => Ok(Given::Amount(amount, unit)),
            None => {
                let advice = format!("write it as in {}", self.example());
                Err(ValueError::Unit(text::quoted(suffix), advice))
            }
        }
    }

    /// `amount` of `unit`, in this measure's own unit. A tick in `unit` lasts `1 / tick`.
    pub fn convert(self, amount: f64, unit: &Unit, tuning: &Tuning, tick: Hertz) -> f64 {
        let tile = tuning.game.tile.0;
        // Dividing last keeps 350ms at exactly 0.35, which decides what a float timer accepts.
        let (mut above, mut below) = (amount, unit.divisor);
        match unit.per_tick {
            ..0 => below *= tick.0,
            per_tick => above *= tick.0.powi(per_tick),
        }
        match (unit.tiles, matches!(self, Self::Tiles | Self::TilesPerSecond)) {
            (true, false) => above *= tile,
            (false, true) => below *= tile,
            _ => {}
        }
        match self {
            _ if unit.dimension == Dimension::Share => {}
            Self::OfLaunch => below *= tuning.constants().jump_speed.0,
            Self::OfRun => below *= tuning.run.run_speed.0 * tile,
            Self::OfGravity => below *= tuning.constants().gravity.0,
            _ => {}
        }
        above / below
    }

    /// A number with its unit, as the panes and messages show it.
    pub fn show(self, number: f64) -> String {
        match self {
            Self::Count => text::number(number, 0),
            Self::Share | Self::OfLaunch => format!("{}%", text::significant(number * 100.0, 3)),
            Self::Multiple | Self::OfRun | Self::OfGravity => {
                format!("×{}", text::significant(number, 3))
            }
            Self::Hertz => format!("{} Hz", text::significant(number, 6)),
            Self::Seconds => format!("{} s", text::significant(number, 3)),
            Self::Tiles if number == 1.0 => "1 tile".to_owned(),
            _ => format!("{} {}", text::significant(number, 4), self.unit()),
        }
    }
}
