//! What a retune does to a level.

use super::survey::{Footing, Survey};
use crate::jump::sim::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Surface cells, row by row from the top.
    pub lost: Vec<Cell>,
    pub gained: Vec<Cell>,
    /// Places in the level's lists.
    pub goals_lost: Vec<usize>,
    pub goals_gained: Vec<usize>,
    pub pickups_lost: Vec<usize>,
    pub pickups_gained: Vec<usize>,
}

impl Change {
    /// Both surveys are of the same level. One that ran out of budget is never said to lack anything.
    pub fn between(old: &Survey, new: &Survey) -> Self {
        let has_goal = |survey: &Survey, goal: usize| survey.goals[goal].route().is_some();
        let has_pickup = |survey: &Survey, pickup: usize| survey.pickups[pickup].is_some();
        let (goals, pickups) = (new.goals.len(), new.pickups.len());
        Self {
            lost: surfaces_only_in(old, new),
            gained: surfaces_only_in(new, old),
            goals_lost: prizes_only_in(old, new, goals, has_goal),
            goals_gained: prizes_only_in(new, old, goals, has_goal),
            pickups_lost: prizes_only_in(old, new, pickups, has_pickup),
            pickups_gained: prizes_only_in(new, old, pickups, has_pickup),
        }
    }

    pub fn loses_a_prize(&self) -> bool {
        !self.goals_lost.is_empty() || !self.pickups_lost.is_empty()
    }

    pub fn gains(&self) -> bool {
        self.gained.len() + self.goals_gained.len() + self.pickups_gained.len() > 0
    }
}

fn surfaces_only_in(this: &Survey, other: &Survey) -> Vec<Cell> {
    let reaches = |footing: Footing| footing != Footing::NotFound;
    let is_only_here = |&&(cell, footing): &&(Cell, Footing)| {
        other.complete && reaches(footing) && !other.footing(cell).is_some_and(reaches)
    };
    this.surfaces.iter().filter(is_only_here).map(|&(cell, _)| cell).collect()
}

/// What has come to need a move from another level is lost too.
fn prizes_only_in(
    this: &Survey,
    other: &Survey,
    count: usize,
    has: fn(&Survey, usize) -> bool,
) -> Vec<usize> {
    let pairs = [(this, other), (this.unaided(), other.unaided())];
    let is_only_here = |&prize: &usize| {
        pairs.iter().any(|(this, other)| other.complete && has(this, prize) && !has(other, prize))
    };
    (0..count).filter(is_only_here).collect()
}
