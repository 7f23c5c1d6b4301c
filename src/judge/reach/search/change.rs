//! What a retune does to a level.

use super::survey::{Footing, Survey};
use crate::jump::sim::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Surface cells, row by row from the top.
    pub lost: Vec<Cell>,
    pub gained: Vec<Cell>,
    /// Places in the level's list of goals.
    pub goals_lost: Vec<usize>,
    pub goals_gained: Vec<usize>,
}

impl Change {
    /// Both surveys are of the same level. One that ran out of budget is never said to lack anything.
    pub fn between(old: &Survey, new: &Survey) -> Self {
        let ((lost, goals_lost), (gained, goals_gained)) = (only_in(old, new), only_in(new, old));
        Self { lost, gained, goals_lost, goals_gained }
    }
}

fn only_in(this: &Survey, other: &Survey) -> (Vec<Cell>, Vec<usize>) {
    if !other.complete {
        return Default::default();
    }
    let reaches = |footing: Footing| footing != Footing::NotFound;
    let cells = this
        .surfaces
        .iter()
        .filter(|&&(cell, footing)| reaches(footing) && !other.footing(cell).is_some_and(reaches));
    let goals = (0..this.goals.len())
        .filter(|&goal| this.goals[goal].route().is_some() && other.goals[goal].route().is_none());
    (cells.map(|&(cell, _)| cell).collect(), goals.collect())
}
