//! Looks for a way round a route's hardest jump.
//!
//! The reach table says what each jump's window would be in open air. That picks a chain of floors
//! that could be easier, and only the hops of that chain are flown.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::hop::{Ends, Hop};
use super::taken::Taken;
use super::terrain::{Stop, Terrain, gap};
use crate::base::units::Tiles;
use crate::judge::reach::moves::Moves;
use crate::judge::reach::table::{Fit, LONGEST_WINDOW};
use crate::jump::sim::Rect;

/// Of those nearest to the hardest jump. The pairs of them are what it costs.
const MOST_FLOORS: usize = 200;
/// Hops that are flown for one level. In a cave, the table knows nothing of most walls.
const MOST_TRIES: usize = 150;

pub struct Detours<'a> {
    terrain: &'a Terrain<'a>,
    tried: FxHashMap<(Stop, Stop), Hop>,
}

impl<'a> Detours<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self { terrain, tried: FxHashMap::default() }
    }

    /// Hops with the same first and last stop, whose hardest is as easy as was found.
    pub fn eased(&mut self, mut hops: Vec<Hop>) -> Vec<Hop> {
        let longest = self.terrain.course.ticks(LONGEST_WINDOW);
        while let Some(hardest) = (0..hops.len()).min_by_key(|&at| hops[at].flight.window) {
            let window = hops[hardest].flight.window;
            let easier = (window < longest).then(|| self.easier(&hops, hardest)).flatten();
            let Some(easier) = easier else { break };
            hops = easier;
        }
        hops
    }

    /// Hops that all have a wider window than this one.
    fn easier(&mut self, hops: &[Hop], hardest: usize) -> Option<Vec<Hop>> {
        let to_beat = hops[hardest].flight.window;
        let stops = self.stops_around(hops, hardest);
        let (first, last) = (hops.first()?, hops.last()?.ends());
        'chains: while self.tried.len() < MOST_TRIES {
            let chain = self.chain(hops, &stops, to_beat)?;
            let mut easier: Vec<Hop> = Vec::new();
            for pair in chain.windows(2) {
                let (from, to) = (pair[0], pair[1]);
                if self.known(hops, from, to).is_none() {
                    let landing = easier.last().and_then(|hop| hop.flight.landing);
                    let ends = Ends { from, to, goal: last.goal.filter(|_| to == last.to), ..last };
                    let arrival = landing.unwrap_or(first.flight.taken.arrival);
                    let taken = Taken::untried(self.terrain, arrival, ends);
                    self.tried.insert((from, to), Hop::timed_over(self.terrain, &taken, to_beat));
                }
                match self.known(hops, from, to) {
                    Some(hop) if lands(hop, to_beat) => easier.push(hop.clone()),
                    _ => continue 'chains,
                }
            }
            return Some(easier);
        }
        None
    }

    fn known<'h>(&'h self, hops: &'h [Hop], from: Stop, to: Stop) -> Option<&'h Hop> {
        let own = hops.iter().find(|hop| (hop.ends().from, hop.ends().to) == (from, to));
        own.or_else(|| self.tried.get(&(from, to)))
    }

    /// The floors near the hardest jump and the route's last stop, each with its extent.
    fn stops_around(&self, hops: &[Hop], hardest: usize) -> Vec<(Stop, Rect)> {
        let centre = hops[hardest].ends().target;
        let distance = |area: &Rect| gap(*area, centre) + (area.top - centre.top).abs();
        let floors = self.terrain.floors.iter().enumerate();
        let mut stops: Vec<_> =
            floors.map(|(index, floor)| (Stop::Floor(index), floor.area)).collect();
        stops.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        stops.truncate(MOST_FLOORS);
        let last = hops[hops.len() - 1].ends();
        stops.extend(matches!(last.to, Stop::Goal(_)).then_some((last.to, last.target)));
        stops
    }

    /// The stops from the first to the last, by as few untried hops as may all beat `to_beat`.
    fn chain(&self, hops: &[Hop], stops: &[(Stop, Rect)], to_beat: u32) -> Option<Vec<Stop>> {
        let (first, last) = (hops.first()?.ends().from, hops.last()?.ends().to);
        let mut onward: FxHashMap<Stop, Vec<Stop>> = FxHashMap::default();
        let mut is_known: FxHashMap<(Stop, Stop), bool> = FxHashMap::default();
        for hop in hops.iter().chain(self.tried.values()) {
            let Ends { from, to, .. } = hop.ends();
            if *is_known.entry((from, to)).or_insert(lands(hop, to_beat)) {
                onward.entry(from).or_default().push(to);
            }
        }
        let mut came_from: FxHashMap<Stop, Stop> = FxHashMap::default();
        let mut edge = VecDeque::from([(first, first)]);
        while let Some((before, stop)) = edge.pop_front() {
            if came_from.contains_key(&stop) {
                continue;
            }
            came_from.insert(stop, before);
            if stop == last {
                let back = |&stop: &Stop| (stop != first).then(|| came_from[&stop]);
                let mut chain: Vec<Stop> = std::iter::successors(Some(last), back).collect();
                chain.reverse();
                return Some(chain);
            }
            for &next in onward.get(&stop).into_iter().flatten() {
                edge.push_front((stop, next));
            }
            let Stop::Floor(floor) = stop else { continue };
            for &(next, area) in stops {
                let is_new =
                    !came_from.contains_key(&next) && !is_known.contains_key(&(stop, next));
                if is_new && self.may_beat(self.terrain.floors[floor].area, area, to_beat) {
                    edge.push_back((stop, next));
                }
            }
        }
        None
    }

    /// In open air, from the highest point of one to the lowest of the other.
    fn may_beat(&self, from: Rect, to: Rect, to_beat: u32) -> bool {
        let reach = &self.terrain.course.reach;
        let (rise, gap) = (Tiles(to.bottom - from.top), Tiles(gap(from, to)));
        reach.fit(rise, gap, Moves::Dash) != Fit::OutOfReach
            && reach.window(rise, gap, Moves::Dash).is_none_or(|window| window.0 > to_beat)
    }
}

fn lands(hop: &Hop, to_beat: u32) -> bool {
    hop.flight.window > to_beat && hop.flight.landing.is_some()
}
