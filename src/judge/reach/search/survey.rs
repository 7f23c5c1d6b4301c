//! The result of searching a level: its surfaces, its traps, and a route to each goal.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::backlog::Purpose;
use super::course::Course;
use super::explorer::{Explorer, Found};
use super::jump::{self, Flight, Jump, Miss};
use super::margin;
use super::progress::Progress;
use super::target::{Target, Targets};
use super::timing::Hop;
use super::traps;
use super::wanted::Wanted;
use crate::game::level::{Ability, Level};
use crate::jump::sim::{Cell, Params, Sample, Script, State, World, replay};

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
    Reached(Box<Route>),
    NotFound(Option<Miss>),
    OutOfBudget,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// From `State::start`. Its last tick touches the goal.
    pub script: Script,
    /// Every jump that the reach table can judge, in order.
    pub jumps: Vec<Jump>,
    /// From stop to stop, by the easiest way that was found, which the script may not take.
    pub hops: Vec<Hop>,
    /// Where it has no margin: from there on, its buttons fail for a body that is a hair off, as
    /// it is in an engine.
    pub graze: Option<Cell>,
    /// Where it goes through an enemy that it cannot stomp, since it found no way round.
    pub enemy: Option<Cell>,
    /// What it is played with: the level's own player, with the moves that it has by the end.
    pub params: Params,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// Each cell that the body fits in with a floor under it, row by row from the top.
    pub surfaces: Vec<(Cell, Footing)>,
    /// One for each of the level's goals.
    pub goals: Vec<Verdict>,
    /// The inputs that touch each pick-up and each gate, where some were found.
    pub pickups: Vec<Option<Script>>,
    pub gates: Vec<Option<Script>>,
    /// Where moves that are unlocked in other levels were tried.
    pub locked: Option<Box<Locked>>,
    /// The cells of each trap.
    pub traps: Vec<Vec<Cell>>,
    /// The search ran out of things to try, not out of budget.
    pub complete: bool,
    pub ticks: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Locked {
    /// Of the level without those moves.
    pub survey: Survey,
    /// Those of them that are used to reach what it does not.
    pub needs: Vec<Ability>,
}

/// Surfaces come first, by a search that pays no heed to prizes. So adding one loses no surface.
fn explore(
    targets: &Targets,
    start: State,
    surfaces: &[bool],
    mut prizes: FxHashSet<Target>,
    mut wanted: Option<&mut Wanted>,
) -> (Found, bool) {
    let mut explorer = Explorer::new(targets, start, Purpose::Survey { surfaces });
    let is_enough = |found: &Found| wanted.as_mut().is_some_and(|wanted| wanted.is_all_in(found));
    let mut is_finished = explorer.run_until(is_enough);
    prizes.retain(|prize| wanted.as_ref().is_none_or(|wanted| wanted.has(*prize)));
    prizes.retain(|prize| !explorer.found.routes.contains_key(prize));
    if is_finished && !prizes.is_empty() {
        is_finished = explorer.pursue(Purpose::Prizes { prizes: &prizes });
    }
    (explorer.found, is_finished)
}

/// Searches again for each goal that was reached, with care for how easy the way is.
fn ease_routes(targets: &Targets, start: State, surfaces: &[bool], found: &mut Found) {
    let reached = found.routes.keys().copied();
    let goals: FxHashSet<Target> =
        reached.filter(|prize| matches!(prize, Target::Goal(_))).collect();
    if goals.is_empty() {
        return;
    }
    let mut explorer = Explorer::new(targets, start, Purpose::Routes { surfaces, goals: &goals });
    explorer.run();
    found.routes.extend(explorer.found.routes);
    found.reached.extend(explorer.found.reached);
}

impl Survey {
    /// `None` when it is cancelled. The same level and tuning always give the same survey.
    /// It starts where the `opening` inputs leave the body, and so every route starts with them.
    /// With a survey that is `wanted` again, it only looks for what that reached, and at the gates.
    pub(super) fn after(
        opening: &Script,
        level: &Level,
        params: &Params,
        (budget, progress): (u64, &Progress),
        wanted: Option<&Self>,
    ) -> Option<Self> {
        let course = Course::new(level, params, budget, progress);
        let (targets, indices) = (Targets::of(&course), course.surfaces.indices());
        let cell = |index: u32| course.surfaces.get(index).cell;
        let spawned = State::start(params, course.world);
        let opened = replay(params, course.world, spawned, opening.0.iter().copied()).last();
        let start = opened.map_or(spawned, |sample| sample.state);
        let (x, y) = course.place(&start);
        let middle = course.world.cell(x as i32, (y + course.body().1 / 2.0) as i32);
        let is_open = course.surfaces.open_to(course.world, middle);
        let surfaces: Vec<bool> = indices.clone().map(cell).map(&is_open).collect();
        // The roof of a closed map is no part of it.
        let shown =
            indices.clone().filter(|&index| cell(index).row >= 0 || surfaces[index as usize]);
        progress.expect_surfaces(shown.clone().count());

        let zones = 0..course.zones.len();
        let mut prizes: FxHashSet<Target> = zones.map(Target::Zone).collect();
        let open_goals = course.goal_at.iter().filter(|(cell, _)| is_open(**cell));
        prizes.extend(open_goals.map(|(_, &goal)| Target::Goal(goal)));
        let mut wanted = wanted.map(|survey| Wanted::of(&course, survey));
        let (mut found, explored) = explore(&targets, start, &surfaces, prizes, wanted.as_mut());
        let is_whole = wanted.is_none();
        let (traps, checked) =
            if explored && is_whole { traps::find(&targets, &found) } else { (vec![], true) };
        // That search may come on a surface that the first did not.
        if wanted.is_none_or(|mut wanted| !wanted.has_every_tile(&found)) {
            ease_routes(&targets, start, &surfaces, &mut found);
        }
        let mut route_to = |target| {
            let onward = found.routes.remove(&target)?;
            Some(Script([&opening.0[..], &onward.0].concat()))
        };
        let mut pickups: Vec<_> =
            (0..course.zones.len()).map(Target::Zone).map(&mut route_to).collect();
        let gates = pickups.split_off(level.pickups.len());

        let mut footings = vec![Footing::NotFound; indices.len()];
        for &(index, _) in &found.reached {
            footings[index as usize] = Footing::Reached;
        }
        for &index in traps.iter().flatten() {
            footings[index as usize] = Footing::Trap;
        }
        let is_reached = |index: u32| footings[index as usize] != Footing::NotFound;
        let verdict = |goal: usize| match route_to(Target::Goal(goal)) {
            Some(script) => Route::proved(&course, goal, script)
                .map(Box::new)
                .map_or(Verdict::NotFound(None), Verdict::Reached),
            None if explored && !is_whole => Verdict::NotFound(None),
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
            pickups,
            gates,
            locked: None,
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

    /// Without the moves that are unlocked in other levels.
    pub fn unaided(&self) -> &Self {
        self.locked.as_ref().map_or(self, |locked| &locked.survey)
    }

    /// Pick-ups reached, and how many there are.
    pub fn collected(&self) -> (usize, usize) {
        (self.pickups.iter().flatten().count(), self.pickups.len())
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
        let (mut jumps, mut touched, mut enemy) = (Vec::new(), None, None);
        let cell_of = |state: &State| {
            let (x, y) = course.place(state);
            course.world.cell(x as i32, y as i32)
        };
        for sample in replay(course.params, course.world, start, script.0.iter().copied()) {
            flight.note(&sample.state, &sample.events);
            if enemy.is_none() && course.meets_an_enemy(&sample.state) {
                enemy = Some(cell_of(&sample.state));
            }
            touched = sample.events.goal.and_then(|cell| course.goal_at.get(&cell));
            if sample.state.ground.is_firm() {
                jumps.extend(flight.land(course, &sample.state));
            } else if sample.state.tick.0 as usize == script.0.len() {
                jumps.extend(sample.events.goal.and_then(|goal| flight.touch(course, goal)));
            }
        }
        let graze = margin::first_slip(course, &start, &script.0, goal).as_ref().map(cell_of);
        let route = Self { script, jumps, hops: Vec::new(), graze, enemy, params: *course.params };
        (touched == Some(&goal)).then_some(route)
    }

    /// The body after each of its ticks.
    pub fn samples<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Sample> + 'a {
        let start = State::start(&self.params, world);
        replay(&self.params, world, start, self.script.0.iter().copied())
    }

    /// Whether its inputs also reach a goal for another player.
    pub fn plays_with(&self, params: &Params, level: &Level) -> bool {
        let start = State::start(params, &level.world);
        let samples = replay(params, &level.world, start, self.script.0.iter().copied());
        samples.last().is_some_and(|sample| sample.events.goal.is_some())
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
