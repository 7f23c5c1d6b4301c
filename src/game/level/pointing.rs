//! Goals and gates that are pointed out on the screen, and how a tuning file keeps them.

use toml_edit::{Array, Item, Table, TableLike, Value};

use super::{Options, Place};
use crate::jump::sim::Cell;
use crate::jump::tuning::{FileError, TuningFile};

/// Displays as its key in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Purpose {
    Goal,
    Gate,
}

/// One press, which adds a cell to a level's list or takes it off again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointed {
    /// As `[level.in]` names it.
    pub level: String,
    pub purpose: Purpose,
    pub cell: Cell,
}

impl Pointed {
    pub fn stored_in(&self, file: &TuningFile) -> Result<TuningFile, FileError> {
        // A level's own list replaces the shared one, so it starts as that.
        let shared = Options::default().over(file)?.without_cells();
        let own = shared.for_level(&self.level, Some(&self.level));
        let mut places = if self.purpose == Purpose::Goal { own.goals } else { own.gates };
        match places.iter().position(|place| place.cell() == Some(self.cell)) {
            Some(at) => _ = places.remove(at),
            None => places.push(Place::Cell(self.cell)),
        }
        let written = |place: &Place| match place {
            Place::Cell(cell) => Value::from_iter([cell.col, cell.row].map(i64::from)),
            Place::Named(name) => Value::from(&name.0),
        };
        file.with_table("level", |table| {
            let Some(own) = inner(table, "in").and_then(|all| inner(all, &self.level)) else {
                return;
            };
            own.remove(&format!("{}s", self.purpose));
            let list: Array = places.iter().map(written).collect();
            if list.is_empty() {
                own.remove(&self.purpose.to_string());
            } else {
                own.insert(&self.purpose.to_string(), toml_edit::value(list));
            }
        })
    }
}

fn inner<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if !table.contains_key(key) {
        let mut empty = Table::new();
        empty.set_implicit(true);
        table.insert(key, Item::Table(empty));
    }
    table.get_mut(key)?.as_table_like_mut()
}
