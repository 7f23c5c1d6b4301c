//! The map as text, with what the search found drawn on it.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{LevelReport, zones};
use crate::game::level::{self, Level};
use crate::judge::reach::{Footing, Verdict};
use crate::jump::sim::{Cell, Tile};

/// A wider map is shown in bands.
const BAND: i32 = 100;
/// A map that needs more lines than this is left to the Level screen and the JSON.
const MOST_LINES: i32 = 120;

/// What is drawn on a surface tile, from the least grave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mark {
    Reached,
    #[strum(serialize = "not found")]
    NotFound,
    Gained,
    #[strum(serialize = "tight jump")]
    Tight,
    Trap,
    Lost,
}

impl Mark {
    pub fn sign(self) -> char {
        match self {
            Self::Reached => '_',
            Self::NotFound => '?',
            Self::Gained => '+',
            Self::Tight => '!',
            Self::Trap => 'T',
            Self::Lost => 'x',
        }
    }

    /// Those that a legend needs.
    pub fn used_in(marks: &Marks) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|mark| marks.values().any(|drawn| drawn == mark))
    }
}

pub type Marks = FxHashMap<Cell, Mark>;

impl LevelReport {
    /// A sign for each pick-up and gate, with what it means. The sky is drawn as one row.
    pub fn zone_signs(&self, level: &Level) -> Vec<(Cell, char, &'static str)> {
        let kinds = [
            (&level.pickups, &self.survey.pickups, true, ('o', "pick-up")),
            (&level.pickups, &self.survey.pickups, false, ('O', "missed")),
            (&level.gates, &self.survey.gates, false, ('%', "gate")),
            (&level.gates, &self.survey.gates, true, ('X', "gate open")),
        ];
        let mut signs = Vec::new();
        for (all, routes, is_reached, (sign, meaning)) in kinds {
            for zone in zones::with_route(all, routes, is_reached) {
                signs.push((Cell { row: zone.cell.row.max(-1), ..zone.cell }, sign, meaning));
            }
        }
        signs
    }

    pub fn marks(&self) -> Marks {
        let footing = |&(cell, footing): &(Cell, Footing)| match footing {
            Footing::Reached => (cell, Mark::Reached),
            Footing::NotFound => (cell, Mark::NotFound),
            Footing::Trap => (cell, Mark::Trap),
        };
        let mut marks: Marks = self.survey.surfaces.iter().map(footing).collect();
        if let Some((_, change)) = &self.change {
            marks.extend(change.lost.iter().map(|&cell| (cell, Mark::Lost)));
            marks.extend(change.gained.iter().map(|&cell| (cell, Mark::Gained)));
        }
        let routes = self.survey.goals.iter().filter_map(Verdict::route);
        let ends =
            routes.flat_map(|route| route.tight_jumps()).flat_map(|jump| [jump.from, jump.to]);
        marks.extend(ends.map(|cell| (cell, Mark::Tight)));
        marks
    }
}

pub fn lines(level: &Level, report: &LevelReport) -> Vec<String> {
    let world = &level.world;
    let bands = (world.width() - 1) / BAND + 1;
    if bands * world.height() > MOST_LINES {
        return Vec::new();
    }
    let marks = report.marks();
    let mut zones = report.zone_signs(level);
    let signs: FxHashMap<Cell, char> = zones.iter().map(|&(cell, sign, _)| (cell, sign)).collect();
    let character = |cell: Cell| match (world.tile(cell), marks.get(&cell)) {
        _ if cell == world.start => 'S',
        (Tile::Goal, _) => 'G',
        _ if let Some(&sign) = signs.get(&cell) => sign,
        (_, Some(&mark)) if mark != Mark::Reached => mark.sign(),
        (Tile::Empty, mark) => mark.map_or(' ', |mark| mark.sign()),
        (tile, _) => level::symbol(tile),
    };
    let mut lines = Vec::new();
    // Alike in width, and each starts on a mark of the ruler.
    let band = ((world.width() - 1) / bands / 10 + 1) * 10;
    for left in (0..world.width()).step_by(band as usize) {
        let cols = left..world.width().min(left + band);
        let ruler: String = cols.clone().step_by(10).map(|col| format!("{col:<10}")).collect();
        lines.push(format!("    {}", ruler.trim_end()));
        let has_ink = |&row: &i32| cols.clone().any(|col| character(Cell { col, row }) != ' ');
        let inked = || (-1..world.height()).filter(has_ink);
        for row in inked().next().unwrap_or(0)..=inked().next_back().unwrap_or(0) {
            let drawn: String = cols.clone().map(|col| character(Cell { col, row })).collect();
            lines.push(format!("{row:>3} {drawn}").trim_end().to_owned());
        }
    }
    let mut legend: Vec<String> =
        Mark::used_in(&marks).map(|mark| format!("{} {mark}", mark.sign())).collect();
    zones.dedup_by_key(|&mut (_, sign, _)| sign);
    legend.extend(zones.into_iter().map(|(_, sign, meaning)| format!("{sign} {meaning}")));
    lines.extend([format!("    {}", legend.join("   ")), String::new()]);
    lines
}
