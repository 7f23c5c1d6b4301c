//! Finds places that can be entered but not left.
//!
//! The first search saw most of the ways between surfaces. Any surface for which it saw no way out
//! gets a search of its own, and is a trap only if that finds none either.

use rustc_hash::FxHashMap;

use super::backlog::Purpose;
use super::course::Course;
use super::explorer::{Explorer, Found};
use super::target::Targets;
use crate::jump::sim::{Input, State, replay};

#[derive(Default)]
struct Ways {
    /// For each surface, those that lead straight to it.
    into: FxHashMap<u32, Vec<u32>>,
    /// By surface: it leads to the start, a goal or a respawn.
    free: Vec<bool>,
}

impl Ways {
    fn learn(&mut self, found: &Found, also_free: Option<u32>) {
        let mut freed: Vec<u32> = found.exits.iter().copied().chain(also_free).collect();
        for &(from, to) in &found.links {
            self.into.entry(to).or_default().push(from);
            freed.extend(self.free[to as usize].then_some(from));
        }
        while let Some(surface) = freed.pop() {
            if !std::mem::replace(&mut self.free[surface as usize], true) {
                freed.extend(self.into.remove(&surface).unwrap_or_default());
            }
        }
    }
}

/// The surfaces of each trap, and whether the budget lasted.
pub fn find(targets: &Targets, first: &Found) -> (Vec<Vec<u32>>, bool) {
    let course = targets.course;
    let count = course.surfaces.indices().len();
    let mut ways = Ways { free: vec![false; count], ..Ways::default() };
    ways.learn(first, home(course).or(first.reached.first().map(|&(surface, _)| surface)));
    let mut open = vec![false; count];
    for &(surface, _) in &first.reached {
        open[surface as usize] = true;
    }
    let mut traps = Vec::new();
    for &(surface, inside) in &first.reached {
        if ways.free[surface as usize] || !open[surface as usize] {
            continue;
        }
        let purpose = Purpose::Escape { surfaces: &ways.free };
        let mut explorer = Explorer::new(targets, inside, purpose);
        if !explorer.run() {
            return (traps, false);
        }
        let found = explorer.found;
        if found.served > 0 {
            ways.learn(&found, Some(surface));
            continue;
        }
        let mut trap: Vec<u32> = found.reached.iter().map(|&(surface, _)| surface).collect();
        trap.retain(|&surface| std::mem::take(&mut open[surface as usize]));
        trap.sort_unstable();
        traps.extend((!trap.is_empty()).then_some(trap));
    }
    (traps, true)
}

/// The surface that the body comes to rest on if nobody touches a button.
fn home(course: &Course) -> Option<u32> {
    let idle = std::iter::repeat_n(Input::default(), course.longest_flight as usize);
    replay(course.params, course.world, State::start(course.params, course.world), idle)
        .find_map(|sample| course.surfaces.under(course.params, &sample.state).next())
}
