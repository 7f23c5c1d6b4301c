//! How hard a route is: its jumps one at a time, each with the window that its press has.
//!
//! A route is cut into `hop`s from one `terrain` stop to the next. A hop's `crossing` tries each
//! `way` to press the buttons from every tick of each `runup`. Then a `detour` looks for a way round
//! the hardest. Flying the same hops with another tuning checks a route without a search.

mod attempts;
mod crossing;
mod detour;
mod hop;
mod runup;
mod taken;
mod terrain;
#[cfg(test)]
mod tests;
mod way;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

pub use hop::Hop;

use super::course::Course;
use super::progress::Progress;
use super::survey::{Footing, Route, Survey, Verdict};
use crate::base::units::{Seconds, Tiles};
use crate::game::level::Level;
use crate::jump::sim::{Params, State};
use detour::Detours;
use taken::Taken;
use terrain::{Stop, Terrain};

/// Gives each route its hops. Where the player `gains_moves` on the way, the order of the floors
/// matters and not every move is there yet, so only the route's own presses are tried.
pub fn time_routes(level: &Level, survey: &mut Survey, gains_moves: bool, progress: &Progress) {
    let mut routes: Vec<(usize, &mut Route)> = Vec::new();
    for (goal, verdict) in survey.goals.iter_mut().enumerate() {
        if let Verdict::Reached(route) = verdict {
            routes.push((goal, route));
        }
    }
    for alike in routes.chunk_by_mut(|a, b| a.1.params == b.1.params) {
        let params = alike[0].1.params;
        let course = Course::new(level, &params, u64::MAX, progress);
        let terrain = Terrain::of(&course);
        let mut timed: FxHashMap<(Stop, Stop), Hop> = FxHashMap::default();
        let mut detours = Detours::new(&terrain);
        for (goal, route) in alike {
            let taken = Taken::along(&terrain, level, *goal, route, gains_moves);
            let time = |taken: &Taken| {
                let known = taken.ends.floors().and_then(|floors| timed.get(&floors));
                known.cloned().unwrap_or_else(|| Hop::timed(&terrain, taken))
            };
            route.hops = taken.par_iter().map(time).collect();
            timed.extend(route.hops.iter().filter_map(|hop| Some((hop.floors()?, hop.clone()))));
            if !gains_moves && route.enemy.is_none() {
                route.hops = detours.eased(std::mem::take(&mut route.hops));
            }
        }
    }
}

impl Route {
    /// Its hops that take a press, each with its window.
    pub fn timed_jumps(&self) -> impl Iterator<Item = (&Hop, Seconds)> {
        self.hops.iter().filter_map(|hop| Some((hop, hop.window?)))
    }

    /// The first of them with the least window.
    pub fn hardest(&self) -> Option<(&Hop, Seconds)> {
        self.timed_jumps().min_by(|a, b| a.1.0.total_cmp(&b.1.0))
    }

    /// The hop after the last one that lands where `later`, a survey of the same level, still gets to.
    pub fn broken_in(&self, later: &Survey) -> Option<&Hop> {
        let is_reached =
            |hop: &Hop| later.footing(hop.to).is_some_and(|at| at != Footing::NotFound);
        let next = self.hops.iter().rposition(is_reached).map_or(0, |last| last + 1);
        let rest = &self.hops[next.min(self.hops.len().saturating_sub(1))..];
        rest.iter().find(|hop| hop.window.is_some()).or(rest.first())
    }
}

/// Flies each hop of these routes again, and says whether all still land. A no proves nothing, since
/// a search may find another way.
pub fn routes_hold<'a>(
    level: &Level,
    params: &Params,
    routes: impl IntoIterator<Item = &'a Route>,
) -> bool {
    let mut routes = routes.into_iter().peekable();
    if routes.peek().is_none() {
        return true;
    }
    let progress = Progress::default();
    let course = Course::new(level, params, u64::MAX, &progress);
    let terrain = Terrain::of(&course);
    let mut landings: FxHashMap<(Stop, Stop), State> = FxHashMap::default();
    routes.all(|route| {
        let land = |arrival: State, hop: &Hop| {
            let known = hop.floors().and_then(|floors| landings.get(&floors).copied());
            let landing = known.or_else(|| hop.flown_again(&terrain, arrival))?;
            landings.extend(hop.floors().map(|floors| (floors, landing)));
            Some(landing)
        };
        route.hops.iter().try_fold(State::start(params, &level.world), land).is_some()
    })
}

/// How near the feet come to the far side of a hop that no longer lands. `None` if it does land,
/// or does not start from a floor.
pub fn nearest_miss(level: &Level, params: &Params, hop: &Hop) -> Option<Tiles> {
    let progress = Progress::default();
    let course = Course::new(level, params, u64::MAX, &progress);
    hop.nearest_miss(&Terrain::of(&course))
}
