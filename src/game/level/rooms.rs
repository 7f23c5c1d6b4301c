//! Choosing one room of a file that has several.

use super::{Problem, What};
use crate::base::text::{listed, quoted};

/// The room that a name or a number from 0 means. `None` is all of them.
pub fn find(names: &[String], What(asked): &What) -> Result<Option<usize>, Problem> {
    let asked = asked.trim();
    let is = |name: &str| name.eq_ignore_ascii_case(asked);
    let by_name = names.iter().position(|name| is(name));
    let without_world = || names.iter().position(|name| name.rsplit('/').next().is_some_and(is));
    let by_number = || asked.parse().ok().filter(|&number: &usize| number < names.len());
    match by_name.or_else(without_world).or_else(by_number) {
        None if !is("all") => {
            let names = listed(names.iter().map(|name| quoted(name)), 30);
            Err(format!("no room is called {}; it has {names}", quoted(asked)).into())
        }
        room => Ok(room),
    }
}

/// A line for the report, on the rooms that were not read.
pub fn others(names: &[String], room: usize) -> String {
    let others = names.iter().filter(|name| **name != names[room]).map(|name| quoted(name));
    format!("the rooms {}; choose with --room NAME, or --room all", listed(others, 8))
}
