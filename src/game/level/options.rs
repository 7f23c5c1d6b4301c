//! What the user says about a map, in flags or in the tuning file's `[level]` table.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _};

use super::drawing::Role;
use crate::base::text::quoted;
use crate::jump::sim::Cell;
use crate::jump::tuning::{FileError, TuningFile};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [level] table")]
pub struct Options {
    pub solid: Option<What>,
    #[serde(alias = "one-way", alias = "oneway")]
    pub one_way: Option<What>,
    #[serde(alias = "hazards")]
    pub hazard: Option<What>,
    #[serde(alias = "springs")]
    pub spring: Option<What>,
    #[serde(alias = "enemies")]
    pub enemy: Option<What>,
    #[serde(alias = "ladders")]
    pub ladder: Option<What>,
    pub water: Option<What>,
    #[serde(alias = "pickups")]
    pub pickup: Option<What>,
    pub ignore: Option<What>,
    pub start: Option<Place>,
    /// They replace the map's own.
    #[serde(default, rename = "goal", alias = "goals", deserialize_with = "places")]
    pub goals: Vec<Place>,
    #[serde(default, rename = "gate", alias = "gates", deserialize_with = "places")]
    pub gates: Vec<Place>,
    pub room: Option<What>,
    /// Levels of a game that are not checked.
    pub skip: Option<What>,
    /// What holds for one level only, by its name or the end of its path.
    #[serde(default, rename = "in")]
    pub by_level: BTreeMap<String, Self>,
    /// They serve many levels, so a name may match nothing in one of them.
    #[serde(skip)]
    pub is_shared: bool,
    #[serde(skip)]
    pub tile: Scale,
    /// The player's scene or script, where a game has several.
    #[serde(skip)]
    pub player: Option<std::path::PathBuf>,
}

/// World units in one tile of an engine's level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Whatever the level's own tiles are.
    Fixed(f64),
    /// Only for a level that has no tiles.
    Fallback(f64),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Fallback(crate::jump::tuning::Tuning::default().game.tile.0)
    }
}

impl Options {
    /// These, with the file's `[level]` table for whatever they leave out.
    pub fn over(self, file: &TuningFile) -> Result<Self, FileError> {
        let mut base: Self = file.section("level")?;
        let by_level = std::mem::take(&mut base.by_level);
        // A flag wins over a level's own table too.
        let by_level = by_level.into_iter().map(|(name, own)| (name, self.clone().or(own)));
        Ok(Self { by_level: by_level.collect(), ..self.or(base) })
    }

    /// With what is said of one level laid over the rest.
    pub(super) fn for_level(&self, path: &str, room: Option<&str>) -> Self {
        let own = self.by_level.iter().filter(|(name, _)| is_level(name, path, room));
        let all = Self { by_level: BTreeMap::new(), ..self.clone() };
        own.fold(all, |all, (_, own)| Self {
            is_shared: all.is_shared,
            tile: all.tile,
            ..own.clone().or(all)
        })
    }

    /// A start, a goal or a gate that is given as a cell fits only one level.
    pub(super) fn without_cells(&self) -> Self {
        let mut all = self.clone();
        all.start.take_if(|start| start.cell().is_some());
        all.goals.retain(|goal| goal.cell().is_none());
        all.gates.retain(|gate| gate.cell().is_none());
        all
    }

    pub(super) fn skips(&self, path: &str, room: Option<&str>) -> bool {
        let mut names = self.skip.iter().flat_map(|what| what.0.split(','));
        names.any(|name| is_level(name, path, room))
    }

    fn or(self, base: Self) -> Self {
        Self {
            solid: self.solid.or(base.solid),
            one_way: self.one_way.or(base.one_way),
            hazard: self.hazard.or(base.hazard),
            spring: self.spring.or(base.spring),
            enemy: self.enemy.or(base.enemy),
            ladder: self.ladder.or(base.ladder),
            water: self.water.or(base.water),
            pickup: self.pickup.or(base.pickup),
            ignore: self.ignore.or(base.ignore),
            start: self.start.or(base.start),
            goals: if self.goals.is_empty() { base.goals } else { self.goals },
            gates: if self.gates.is_empty() { base.gates } else { self.gates },
            room: self.room.or(base.room),
            skip: self.skip.or(base.skip),
            ..self
        }
    }

    /// Each role that is given by name, with what messages call the setting. Later ones win.
    pub(super) fn names(&self) -> impl Iterator<Item = (Role, &'static str, &What)> {
        let roles = [
            (Role::Solid, "--solid", self.solid.as_ref()),
            (Role::OneWay, "--one-way", self.one_way.as_ref()),
            (Role::Hazard, "--hazard", self.hazard.as_ref()),
            (Role::Spring, "spring =", self.spring.as_ref()),
            (Role::Enemy, "enemy =", self.enemy.as_ref()),
            (Role::Ladder, "ladder =", self.ladder.as_ref()),
            (Role::Water, "water =", self.water.as_ref()),
            (Role::Pickup, "pickup =", self.pickup.as_ref()),
            (Role::Ignored, "--ignore", self.ignore.as_ref()),
            (Role::Player, "--start", self.start.as_ref().and_then(Place::name)),
        ];
        let goals = self.goals.iter().map(|goal| (Role::Goal, "--goal", goal.name()));
        let gates = self.gates.iter().map(|gate| (Role::Gate, "--gate", gate.name()));
        let all = roles.into_iter().chain(goals).chain(gates);
        all.filter_map(|(role, key, what)| Some((role, key, what?)))
    }

    /// Whether this is the whole name of the start, a goal or a gate.
    pub(super) fn names_a_place(&self, name: &str) -> bool {
        let places = self.start.iter().chain(&self.goals).chain(&self.gates);
        places.filter_map(Place::name).any(|what| what.0.eq_ignore_ascii_case(name))
    }

    pub fn start_cell(&self) -> Option<Cell> {
        self.start.as_ref()?.cell()
    }

    pub fn goal_cells(&self) -> impl Iterator<Item = Cell> {
        self.goals.iter().filter_map(Place::cell)
    }
}

/// A level is called by its room, its file with or without the extension, or a folder that it is in.
fn is_level(name: &str, path: &str, room: Option<&str>) -> bool {
    let plain = |text: &str| {
        format!("/{}/", text.trim().replace('\\', "/").trim_matches('/')).to_lowercase()
    };
    let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
    [path, bare].into_iter().chain(room).any(|part| plain(part).contains(&plain(name)))
}

/// Characters of a text map, or names and numbers with commas between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct What(pub String);

impl What {
    /// `none` turns a guess off.
    pub(super) fn is_none(&self) -> bool {
        self.0.is_empty() || self.0.eq_ignore_ascii_case("none")
    }
}

impl From<String> for What {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl<'de> Deserialize<'de> for What {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        toml::Value::deserialize(deserializer).map(|value| Self(as_typed(&value)))
    }
}

/// A TOML value as it would be written in a flag.
fn as_typed(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// A cell, written `COL,ROW`, or whatever has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Cell),
    Named(What),
}

impl Place {
    pub(super) fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }

    fn name(&self) -> Option<&What> {
        if let Self::Named(what) = self { Some(what) } else { None }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let between = |c: char| c.is_whitespace() || ",;:x()[]".contains(c);
        let numbers: Vec<_> =
            text.split(between).filter(|n| !n.is_empty()).map(str::parse).collect();
        match numbers[..] {
            [Ok(col), Ok(row)] => Ok(Self::Cell(Cell { col, row })),
            _ if text.trim().starts_with(char::is_alphabetic) => {
                Ok(Self::Named(What(text.to_owned())))
            }
            _ => Err(not_a_cell(text)),
        }
    }
}

pub fn not_a_cell(text: &str) -> String {
    let typed = quoted(text);
    format!("{typed} is not COL,ROW: two whole numbers of tiles from the top left, as in 3,12")
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        What::deserialize(deserializer)?.0.parse().map_err(D::Error::custom)
    }
}

/// One place, or a list of them.
fn places<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Place>, D::Error> {
    let values = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(items) if !items.iter().any(toml::Value::is_integer) => items,
        one => vec![one],
    };
    values.iter().map(|value| as_typed(value).parse().map_err(D::Error::custom)).collect()
}
