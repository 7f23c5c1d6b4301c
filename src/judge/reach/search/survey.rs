//! The result of searching a level: its surfaces, its traps, and a route to each goal.

use serde::Serialize;

use super::backlog::Purpose;
use super::course::Course;
use super::explorer::Explorer;
use super::jump::{self, Flight, Jump, Miss};
use super::margin;
use super::progress::Progress;
use super::target::Targets;
use super::traps;
use crate::game::level::Level;
use crate::jump::sim::{Cell, Params, Script, State, replay};

/// What the search says about a cell that the body could stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Footing {
    Reached,
    /// Reached, with no way found back to the start, on to a goal, or to a respawn.
    Trap,
    NotFound,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Reached(Route),
    NotFound(Option<Miss>),
    OutOfBudget,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// From `State::start`. Its last tick touches the goal.
    pub script: Script,
    /// Every jump that the reach table can judge, in order.
    pub jumps: Vec<Jump>,
    /// Where it has no margin: from there on, its buttons fail for a body that is a hair off, as
    /// it is in an engine.
    pub graze: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// Each cell that the body fits in with a floor under it, row by row from the top.
    pub surfaces: Vec<(Cell, Footing)>,
    /// One for each of the level's goals.
    pub goals: Vec<Verdict>,
    /// The cells of each trap.
    pub traps: Vec<Vec<Cell>>,
    /// The search ran out of things to try, not out of budget.
    pub complete: bool,
    pub ticks: u64,
}

impl Survey {
    /// `None` when it is cancelled. The same level and tuning always give the same survey.
    pub fn of(level: &Level, params: &Params, budget: u64, progress: &Progress) -> Option<Self> {
        let course = Course::new(level, params, budget, progress);
        let (targets, indices) = (Targets::of(&course), course.surfaces.indices());
        let cell = |index: u32| course.surfaces.get(index).cell;
        let shown = indices.clone().filter(|&index| cell(index).row >= 0);
        progress.expect_surfaces(shown.clone().count());

        let start = State::start(params, course.world);
        let (x, y) = course.place(&start);
        let middle = course.world.cell(x as i32, (y + course.body().1 / 2.0) as i32);
        let is_open = course.surfaces.open_to(course.world, middle);
        let surfaces: Vec<bool> = indices.clone().map(cell).map(&is_open).collect();
        let goals: Vec<bool> =
            level.goals.iter().map(|goal| goal.cells.iter().copied().any(&is_open)).collect();
        let purpose = Purpose::Survey { surfaces: &surfaces, goals: &goals };
        let (mut found, explored) = Explorer::new(&targets, start, purpose).run();
        let (traps, checked) =
            if explored { traps::find(&targets, &found) } else { (vec![], true) };

        let mut footings = vec![Footing::NotFound; indices.len()];
        for &(index, _) in &found.reached {
            footings[index as usize] = Footing::Reached;
        }
        for &index in traps.iter().flatten() {
            footings[index as usize] = Footing::Trap;
        }
        let is_reached = |index: u32| footings[index as usize] != Footing::NotFound;
        let verdict = |goal: usize| match found.routes.remove(&goal) {
            Some(script) => Route::proved(&course, goal, script)
                .map_or(Verdict::NotFound(None), Verdict::Reached),
            None if explored => {
                Verdict::NotFound(jump::miss(&course, level.goals[goal].cell(), is_reached))
            }
            None => Verdict::OutOfBudget,
        };
        // A cell with several floors counts as its best.
        let mut surfaces: Vec<_> =
            shown.map(|index| (cell(index), footings[index as usize])).collect();
        surfaces.sort_by_key(|&(cell, footing)| (cell.row, cell.col, footing));
        surfaces.dedup_by_key(|&mut (cell, _)| cell);
        let cells = |trap: &Vec<u32>| {
            let is_trap = |&index: &u32| {
                course
                    .surfaces
                    .at(cell(index))
                    .all(|floor| footings[floor as usize] != Footing::Reached)
            };
            let mut cells: Vec<Cell> = trap.iter().copied().filter(is_trap).map(cell).collect();
            cells.dedup();
            Some(cells).filter(|cells| !cells.is_empty())
        };
        let survey = Self {
            surfaces,
            goals: (0..level.goals.len()).map(verdict).collect(),
            traps: traps.iter().filter_map(cells).collect(),
            complete: explored && checked,
            ticks: progress.ticks(),
        };
        (!progress.is_cancelled()).then_some(survey)
    }

    /// `None` where the body cannot stand.
    pub fn footing(&self, cell: Cell) -> Option<Footing> {
        let order = |cell: Cell| (cell.row, cell.col);
        let index = self.surfaces.binary_search_by_key(&order(cell), |&(at, _)| order(at));
        Some(self.surfaces[index.ok()?].1)
    }

    /// Surface tiles reached, traps included, and how many there are.
    pub fn coverage(&self) -> (usize, usize) {
        let reached = self.surfaces.iter().filter(|(_, footing)| *footing != Footing::NotFound);
        (reached.count(), self.surfaces.len())
    }
}

impl Verdict {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Reached(route) => Some(route),
            _ => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Reached(_) => "reached",
            Self::NotFound(_) => "not-found",
            Self::OutOfBudget => "out-of-budget",
        }
    }
}

impl Route {
    /// Plays the script again from the start, which proves it, and lists its jumps.
    fn proved(course: &Course, goal: usize, script: Script) -> Option<Self> {
        let start = State::start(course.params, course.world);
        let mut flight = Flight::from(course, &start);
        let (mut jumps, mut touched) = (Vec::new(), None);
        for sample in replay(course.params, course.world, start, script.0.iter().copied()) {
            flight.note(&sample.state, &sample.events);
            touched = sample.events.goal.and_then(|cell| course.goal_at.get(&cell));
            if sample.state.ground.is_firm() {
                jumps.extend(flight.land(course, &sample.state));
            } else if sample.state.tick.0 as usize == script.0.len() {
                jumps.extend(sample.events.goal.and_then(|goal| flight.touch(course, goal)));
            }
        }
        let slip = margin::first_slip(course, &start, &script.0, goal)
            .map(|slipped| course.place(&slipped));
        let graze = slip.map(|(x, y)| course.world.cell(x as i32, y as i32));
        (touched == Some(&goal)).then_some(Self { script, jumps, graze })
    }

    /// It has no margin, or a jump that breaks the sizing rule.
    pub fn is_tight(&self) -> bool {
        self.graze.is_some() || self.tight_jumps().next().is_some()
    }

    /// The jumps that break the sizing rule.
    pub fn tight_jumps(&self) -> impl Iterator<Item = &Jump> {
        self.jumps.iter().filter(|jump| jump.is_tight())
    }
}
