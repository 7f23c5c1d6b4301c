//! Writes ledges into a tuning file, keeping the user's comments, order and units.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use super::ledge::{Ledge, Length};
use crate::jump::tuning::{FileError, TuningFile};

impl Ledge {
    /// `file`, changed as little as it takes to hold these ledges.
    pub fn write_all(file: &TuningFile, ledges: &[Self]) -> Result<TuningFile, FileError> {
        let before = Self::all_in(file)?;
        if before == ledges {
            return Ok(file.clone());
        }
        let mut document: DocumentMut = file.text().parse().unwrap_or_default();
        let section = document.iter_mut().find(|(key, _)| key.trim().eq_ignore_ascii_case("ledge"));
        let tables = section.and_then(|(_, item)| std::mem::take(item).into_array_of_tables().ok());
        let mut old: Vec<(Self, Table)> =
            before.into_iter().zip(tables.unwrap_or_default()).collect();
        let mut tables = ArrayOfTables::new();
        for (number, ledge) in (1..).zip(ledges) {
            let same = old.iter().position(|(was, _)| was.name == ledge.name);
            let (was, mut table) = same.map(|index| old.remove(index)).unwrap_or_default();
            // A ledge with no name is called by its number, which may have changed.
            if !table.contains_key("name") && ledge.name != Self::numbered(number) {
                set(&mut table, &["name"], ledge.name.as_str().into());
            }
            ledge.write_changes(&was, &mut table);
            tables.push(table);
        }
        file.with_section("ledge", if tables.is_empty() { Item::None } else { tables.into() })
    }

    fn write_changes(&self, was: &Self, table: &mut Table) {
        let changes: [(bool, &[&str], Value); 5] = [
            (self.rise != was.rise, &["rise", "height"], self.rise.into()),
            (self.gap != was.gap, &["gap"], self.gap.into()),
            (self.moves != was.moves, &["moves"], self.moves.to_string().into()),
            (self.reachable != was.reachable, &["reachable"], self.reachable.into()),
            (self.optional != was.optional, &["optional"], self.optional.into()),
        ];
        for (_, keys, value) in changes.into_iter().filter(|(has_changed, ..)| *has_changed) {
            set(table, keys, value);
        }
    }
}

/// Under whichever of its keys the table has, or else the first.
fn set(table: &mut Table, keys: &[&str], mut value: Value) {
    let key = keys.iter().find(|key| table.contains_key(key)).unwrap_or(&keys[0]);
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = value.into();
}

impl From<Length> for Value {
    fn from(length: Length) -> Self {
        match length {
            Length::Tiles(tiles) if tiles.0.fract() == 0.0 => (tiles.0 as i64).into(),
            Length::Tiles(tiles) => tiles.0.into(),
            Length::Pixels(pixels) => format!("{}px", pixels.0).into(),
        }
    }
}
