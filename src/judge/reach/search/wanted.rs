//! What an earlier search reached. One that only has to reach that again can stop once it has.

use rustc_hash::FxHashSet;

use super::course::Course;
use super::explorer::Found;
use super::survey::{Footing, Survey};
use super::target::Target;
use crate::jump::sim::Cell;

pub struct Wanted<'a> {
    course: &'a Course<'a>,
    /// Those that are not reached yet.
    cells: FxHashSet<Cell>,
    /// Every gate is among them, since only a search to the end says that one is shut.
    prizes: FxHashSet<Target>,
    /// How many surfaces and routes had been found when it last looked.
    seen: (usize, usize),
    has_every_prize: bool,
}

impl<'a> Wanted<'a> {
    pub fn of(course: &'a Course<'a>, survey: &Survey) -> Self {
        let reached = survey.surfaces.iter().filter(|(_, footing)| *footing != Footing::NotFound);
        let goals = survey.goals.iter().enumerate().filter(|(_, goal)| goal.route().is_some());
        let zones = survey.pickups.iter().map(Option::is_some);
        let zones = zones.chain(survey.gates.iter().map(|_| true)).enumerate();
        let mut prizes: FxHashSet<Target> = goals.map(|(goal, _)| Target::Goal(goal)).collect();
        prizes
            .extend(zones.filter(|(_, is_wanted)| *is_wanted).map(|(zone, _)| Target::Zone(zone)));
        let (cells, has_every_prize) =
            (reached.map(|&(cell, _)| cell).collect(), prizes.is_empty());
        Self { course, cells, prizes, seen: (0, 0), has_every_prize }
    }

    pub fn has(&self, prize: Target) -> bool {
        self.prizes.contains(&prize)
    }

    /// `found` only grows from one call to the next.
    pub fn has_every_tile(&mut self, found: &Found) -> bool {
        for &(surface, _) in &found.reached[self.seen.0..] {
            self.cells.remove(&self.course.surfaces.get(surface).cell);
        }
        self.seen.0 = found.reached.len();
        self.cells.is_empty()
    }

    pub fn is_all_in(&mut self, found: &Found) -> bool {
        if found.routes.len() > self.seen.1 && found.routes.len() >= self.prizes.len() {
            self.has_every_prize = self.prizes.iter().all(|prize| found.routes.contains_key(prize));
        }
        self.seen.1 = found.routes.len();
        self.has_every_tile(found) && self.has_every_prize
    }
}
