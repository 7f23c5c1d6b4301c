//! Which run-ups and which ways are worth trying for one hop.

use super::super::surfaces::LEVEL;
use super::crossing::{Crossing, Timed};
use super::hop::Ends;
use super::runup::RunUp;
use super::taken::Taken;
use super::terrain::Stop;
use super::way::Way;
use crate::base::units::Speed;
use crate::judge::reach::moves::Moves;
use crate::jump::sim::{Input, Side, State};

/// A run-up to a moving platform is tried this many times in its cycle.
const PHASES: u32 = 16;

pub struct Attempts<'a> {
    pub crossing: &'a Crossing<'a>,
    pub taken: &'a Taken,
    pub arrival: State,
}

impl Attempts<'_> {
    pub fn easiest(&self, to_beat: u32) -> Option<Timed> {
        let (crossing, course) = (self.crossing, self.crossing.terrain.course);
        let own = self.taken.own_ways();
        let mut best: Option<Timed> = None;
        let mut offer = |ways: &[Way], run_up: &RunUp| {
            let to_beat = best.as_ref().map_or(to_beat, |best| best.window);
            best = crossing.widest(ways, run_up, to_beat).or(best.take());
            best.as_ref().is_some_and(|best| best.window >= crossing.longest_window())
        };
        let is_upwards = crossing.ends.target.bottom > course.place(&self.arrival).1 + LEVEL;
        'sides: for side in self.sides() {
            // What needs no press comes first, since a later way must beat it.
            let mut ways = Vec::from_iter((!is_upwards).then(|| Way::walk_off(side)));
            ways.extend(own.iter().filter(|way| !way.has_a_press()).cloned());
            ways.extend(Way::jumps(course, side, is_upwards));
            if self.taken.has_every_move {
                ways.extend(Way::chains(course, side));
            }
            ways.extend(own.iter().filter(|way| way.has_a_press()).cloned());
            for run_up in self.run_ups(side) {
                if offer(if crossing.ends.from.is_ground() { &ways } else { &own }, &run_up) {
                    break 'sides;
                }
            }
        }
        // A route that dawdles by a gap would stretch the window, so its own run-up is the last resort.
        let recorded = self.recorded().filter(|_| best.is_none() || crossing.cycle().is_some());
        let to_beat = best.as_ref().map_or(to_beat, |best| best.window);
        recorded.and_then(|run_up| crossing.widest(&own, &run_up, to_beat)).or(best)
    }

    /// The side on which the far end lies, if there is a gap between.
    fn across_a_gap(&self) -> Option<Side> {
        let Ends { from: Stop::Floor(floor), target, .. } = self.crossing.ends else { return None };
        let floor = self.crossing.terrain.floors[floor].area;
        let right = (target.left > floor.right + LEVEL).then_some(Side::Right);
        right.or((target.right < floor.left - LEVEL).then_some(Side::Left))
    }

    pub fn sides(&self) -> Vec<Side> {
        let own = self.taken.way.as_ref().and_then(Way::side);
        let mut sides: Vec<Side> = [self.across_a_gap(), own].into_iter().flatten().collect();
        sides.dedup();
        if sides.is_empty() { vec![Side::Right, Side::Left] } else { sides }
    }

    /// In tiles: the last place from which a jump towards that side makes sense.
    fn edge(&self, side: Side) -> f64 {
        let (ends, course) = (self.crossing.ends, self.crossing.terrain.course);
        let Stop::Floor(floor) = ends.from else {
            let on = self.crossing.run_up_length(false) / 2.0;
            return course.place(&self.arrival).0 + on * side.sign();
        };
        let floor = self.crossing.terrain.floors[floor].area;
        let near_end = if side == Side::Right { ends.target.left } else { ends.target.right };
        let own_end = if side == Side::Right { floor.right } else { floor.left };
        match self.taken.takeoff {
            _ if self.across_a_gap() == Some(side) => own_end,
            Some(takeoff) => takeoff,
            None if ends.target.bottom > floor.bottom => near_end.clamp(floor.left, floor.right),
            None => own_end,
        }
    }

    pub fn run_ups(&self, side: Side) -> impl Iterator<Item = RunUp> + '_ {
        let (crossing, arrival) = (self.crossing, self.arrival);
        let (course, sprinted) = (crossing.terrain.course, self.taken.has_sprinted());
        let is_ground = crossing.ends.from.is_ground();
        let may_sprint = Moves::Sprint.is_in(course.params);
        let gaits = [sprinted, !sprinted].into_iter().take(1 + usize::from(may_sprint));
        let edge = self.edge(side);
        let from_rest = gaits.flat_map(move |sprint| {
            let start = edge - crossing.run_up_length(sprint) * side.sign();
            let waiting = crossing.standing(crossing.walked_to(arrival, start), sprint).states;
            let every = waiting.len().div_ceil(PHASES as usize);
            waiting
                .into_iter()
                .step_by(every)
                .map(move |from| crossing.running(from, side, edge, sprint))
        });
        let is_near = (course.place(&arrival).0 - edge).abs() < crossing.run_up_length(sprinted);
        let has_speed = is_near && arrival.vx * side.sign() > Speed::ZERO;
        let carried = has_speed.then_some(arrival).into_iter();
        let carried = carried.map(move |from| crossing.running(from, side, edge, sprinted));
        // A gap is run at. With no gap, or with a platform to wait for, a player may as well stand.
        let may_stand = self.across_a_gap().is_none() || crossing.cycle().is_some();
        let standing = self.taken.takeoff.filter(|_| may_stand).into_iter().map(move |x| {
            let rides = matches!(crossing.ends.from, Stop::Platform(_));
            let x = if rides { course.place(&arrival).0 } else { x };
            crossing.standing(crossing.walked_to(arrival, x), sprinted)
        });
        let on_the_ground = is_ground.then(|| from_rest.chain(carried).chain(standing));
        let in_flight = (!is_ground).then(|| RunUp::none(arrival, sprinted));
        on_the_ground.into_iter().flatten().chain(in_flight)
    }

    pub fn recorded(&self) -> Option<RunUp> {
        let lead: &[Input] = &self.taken.lead;
        let is_recorded = self.taken.way.is_some() && self.crossing.ends.from.is_ground();
        is_recorded.then(|| self.crossing.as_recorded(self.arrival, lead))
    }
}
