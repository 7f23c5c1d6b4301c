//! What an editor's file holds, whichever editor made it: layers of named things on a grid.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Problem;
use super::bounds::Bounds;
use super::draft::{Cause, Caveat};
use super::limits;
use super::meaning::{Labels, Meaning};
use super::shape::{Point, Shape, Transform};
use crate::base::text::quoted;
use crate::base::units::Seconds;
use crate::jump::sim::{Cell, Repeat, Tile};

#[derive(Debug, Default)]
pub struct Drawing {
    pub bounds: Bounds,
    /// An infinite map also takes in its solid objects, its start and its goals.
    pub grows: bool,
    /// An engine's scene or room. It has no edges, and what the user names is added to its roles.
    pub is_native: bool,
    /// World units in one tile, if the file says.
    pub tile: Option<f64>,
    /// As in `Level`.
    pub overhang: f64,
    pub anchor: (f64, f64),
    pub layers: Vec<Layer>,
    pub taken: Vec<String>,
    pub skipped: Vec<String>,
    pub caveats: Vec<Caveat>,
    pub rooms: Vec<String>,
    pub room: Option<String>,
}

impl Drawing {
    /// Notes something that could not be read, and so may have held anything.
    pub fn leave_out(&mut self, problem: String) {
        let what = format!("a part of it ({problem})");
        if self.caveats.iter().all(|caveat| caveat.what != what) {
            self.caveats.push(Caveat { what, cause: Cause::Unread, places: Vec::new() });
            self.skipped.push(format!("what could not be read: {problem}"));
        }
    }
}

/// In the order painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Solid,
    OneWay,
    Hazard,
    Goal,
    Checkpoint,
    Spring,
    Enemy,
    Ladder,
    Water,
    /// The player is a surer start than a spawn point, which may be anything's.
    #[strum(to_string = "start")]
    Player,
    Start,
    #[strum(to_string = "pick-up")]
    Pickup,
    Gate,
    Unsupported,
    Ignored,
}

impl Role {
    pub fn tile(self) -> Option<Tile> {
        Some(match self {
            Self::Solid => Tile::Solid,
            Self::OneWay => Tile::OneWay,
            Self::Hazard => Tile::Hazard,
            Self::Goal => Tile::Goal,
            Self::Checkpoint => Tile::Checkpoint,
            Self::Spring => Tile::Spring,
            Self::Enemy => Tile::Enemy,
            Self::Ladder => Tile::Ladder,
            Self::Water => Tile::Water,
            _ => return None,
        })
    }

    /// The role of a meaning that settles the matter by itself.
    pub fn of(meaning: Meaning) -> Option<Self> {
        Some(match meaning {
            Meaning::Unsupported | Meaning::Moving => Self::Unsupported,
            Meaning::Ladder => Self::Ladder,
            Meaning::Spring => Self::Spring,
            Meaning::Water => Self::Water,
            Meaning::OneWay => Self::OneWay,
            Meaning::Checkpoint => Self::Checkpoint,
            Meaning::Hazard => Self::Hazard,
            Meaning::Goal => Self::Goal,
            Meaning::Player => Self::Player,
            Meaning::Start => Self::Start,
            _ => return None,
        })
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }
}

/// Why a part has its role, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason<'a> {
    Told,
    Property(&'a str),
    OwnName,
    Script,
    LayerName,
    CollisionShape,
    Assumed(&'static str),
    OnlyLayer,
    Hidden,
    None,
}

/// The path of a moving platform.
#[derive(Clone, Debug)]
pub struct Track {
    /// How far it is from where it is drawn, and when.
    pub stops: Vec<(Point, Seconds)>,
    pub repeat: Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Pictures on a grid.
    Tiles,
    /// Numbers on a grid, which exist only to mean something.
    Values,
    Objects,
}

#[derive(Debug)]
pub struct Layer {
    pub name: String,
    pub kind: Kind,
    /// Its own first, then those of the groups that it is in.
    pub labels: Labels,
    /// It scrolls at another speed than the player.
    pub parallax: bool,
    pub hidden: bool,
    /// Takes its cells and its shapes to the map's tiles.
    pub placing: Transform,
    pub parts: Vec<Part>,
}

/// One object, or every use of one tile or value.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub labels: Labels,
    pub number: Option<u32>,
    pub cells: Vec<Cell>,
    /// What each cell holds, from its own top left. Empty for all of the cell.
    pub form: Vec<Shape>,
    /// That form was drawn for collision, and is not just the picture's size.
    pub has_collision: bool,
    pub shapes: Vec<Shape>,
    /// Its role, where its reader knows more than its labels say.
    pub known: Option<(Role, Reason<'static>)>,
    /// The engine stops a body at it, whatever else it does.
    pub blocks: bool,
    pub track: Option<Track>,
    pub caveat: Option<Cause>,
    /// The variables that a touch turns on.
    pub raises: Vec<String>,
}

impl Layer {
    pub fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            labels: Labels::named([name]),
            parallax: false,
            hidden: false,
            placing: Transform::default(),
            parts: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.parts.iter().map(Part::size).sum()
    }

    /// About how many columns it has something in.
    pub fn breadth(&self) -> usize {
        let cells = self.parts.iter().flat_map(|part| &part.cells);
        let shapes = self.parts.iter().flat_map(|part| &part.shapes);
        cells.map(|cell| cell.col).collect::<FxHashSet<_>>().len()
            + shapes.map(|shape| Bounds::around(shape.extent()).cols.len()).sum::<usize>()
    }

    /// What its parts are counted in.
    pub fn unit(&self) -> &'static str {
        if self.kind == Kind::Objects { "object" } else { "tile" }
    }
}

impl Part {
    pub fn size(&self) -> usize {
        self.cells.len() + self.shapes.len().min(1)
    }

    pub fn is_named(&self) -> bool {
        !self.labels.names.is_empty()
    }

    /// As a flag could name it: `` `dirt` (1) ``, `` `Door` `` or `7`.
    pub fn title(&self) -> Option<String> {
        match (self.labels.names.first(), self.number) {
            (Some(name), Some(number)) => Some(format!("{} ({number})", quoted(name))),
            (name, number) => name.map(|name| quoted(name)).or(number.map(|n| n.to_string())),
        }
    }
}

/// The cells of a grid, by the number in each.
#[derive(Debug, Default)]
pub struct Sorted(pub BTreeMap<u32, Vec<Cell>>);

impl Sorted {
    pub fn add(&mut self, number: u32, cell: Cell) -> Result<(), Problem> {
        self.0.entry(number).or_default().push(cell);
        if self.0.len() > limits::MOST_THINGS { Err(limits::too_many_things()) } else { Ok(()) }
    }
}
