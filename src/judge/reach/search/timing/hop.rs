//! One step of a route, from a stop to the next, and the window of its press.

use std::sync::Arc;

use super::attempts::Attempts;
use super::crossing::{Crossing, Timed};
use super::taken::Taken;
use super::terrain::{Stop, Terrain, gap};
use super::way::{Steering, Way};
use crate::base::units::{Seconds, Ticks, Tiles};
use crate::judge::reach::moves::Moves;
use crate::judge::reach::table::{Fit, LONGEST_WINDOW};
use crate::jump::sim::{Cell, Rect, Side, State};

/// A hop that is flown again is tried on every few ticks first, and then on all.
const STRIDES: [usize; 2] = [5, 1];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ends {
    pub from: Stop,
    pub to: Stop,
    /// Where the feet are to be, in tiles.
    pub target: Rect,
    /// Touching this goal is as good as landing.
    pub goal: Option<usize>,
    /// Not where the route itself had to go through one.
    pub minds_enemies: bool,
}

impl Ends {
    /// Hops between the same two floors are the same hop.
    pub fn floors(&self) -> Option<(Stop, Stop)> {
        let is_plain = matches!((self.from, self.to), (Stop::Floor(_), Stop::Floor(_)));
        (is_plain && self.goal.is_none()).then_some((self.from, self.to))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hop {
    /// The cell of each side that is nearest to the other.
    pub from: Cell,
    pub to: Cell,
    pub rise: Tiles,
    /// From edge to edge.
    pub gap: Tiles,
    /// It is from a floor, and the reach table allows it with no help from walls or platforms.
    pub is_plain: bool,
    /// `None` where it takes no press: a drop, a spring, a ladder.
    pub window: Option<Seconds>,
    pub(super) flight: Arc<Flight>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Flight {
    pub taken: Taken,
    /// In ticks. One that takes no press has the longest.
    pub window: u32,
    easiest: Option<Timed>,
    pub landing: Option<State>,
    /// The feet on each tick of the easiest way.
    path: Vec<(Tiles, Tiles)>,
}

impl Hop {
    pub(super) fn timed(terrain: &Terrain, taken: &Taken) -> Self {
        Self::timed_over(terrain, taken, 0)
    }

    /// Windows of `to_beat` ticks or less are not looked for, and count as one tick.
    pub(super) fn timed_over(terrain: &Terrain, taken: &Taken, to_beat: u32) -> Self {
        let crossing = Crossing { terrain, ends: taken.ends };
        let easiest =
            Attempts { crossing: &crossing, taken, arrival: taken.arrival }.easiest(to_beat);
        let (tile, mut path) = (terrain.course.params.tile, Vec::new());
        let landing = easiest.as_ref().and_then(|Timed { way, takeoff, sprint, .. }| {
            path.push((takeoff.x / tile, takeoff.y / tile));
            way.fly(&crossing, *takeoff, *sprint, |state| {
                path.push((state.x / tile, state.y / tile));
            })
        });
        let way = easiest.as_ref().map(|timed| &timed.way).or(taken.way.as_ref());
        let has_a_press = way.is_none_or(Way::has_a_press);
        // The route's own press lands, if no other does.
        let window = easiest.as_ref().map_or(1, |timed| timed.window);
        let window = if has_a_press { window } else { crossing.longest_window() };
        let time = terrain.course.params.tick.time_of(Ticks(window)).min(LONGEST_WINDOW);
        let ((from, start), (to, end)) = taken.sides(terrain);
        let (rise, gap) = (Tiles(end.top - start.top), Tiles(gap(start, end)));
        let is_fixed = matches!(
            taken.ends,
            Ends { from: Stop::Floor(_), to: Stop::Floor(_) | Stop::Goal(_), .. }
        );
        Self {
            from,
            to,
            rise,
            gap,
            is_plain: is_fixed
                && terrain.course.reach.fit(rise, gap, Moves::Dash) != Fit::OutOfReach,
            window: has_a_press.then_some(time),
            flight: Arc::new(Flight { taken: taken.clone(), window, easiest, landing, path }),
        }
    }

    pub(super) fn ends(&self) -> Ends {
        self.flight.taken.ends
    }

    pub(super) fn floors(&self) -> Option<(Stop, Stop)> {
        self.ends().floors()
    }

    /// The feet on each tick of its easiest flight.
    pub fn path(&self) -> &[(Tiles, Tiles)] {
        &self.flight.path
    }

    /// Floors are numbered afresh for another body or an edited level, so they go by their cells.
    fn crossing_in<'a>(&self, terrain: &'a Terrain<'a>) -> Option<Crossing<'a>> {
        let same = |stop: Stop, cell: Cell| match stop {
            Stop::Floor(was) => {
                terrain.floors_in(cell).min_by_key(|floor| floor.abs_diff(was)).map(Stop::Floor)
            }
            other => Some(other),
        };
        let ends = self.ends();
        let (from, to) = (same(ends.from, self.from)?, same(ends.to, self.to)?);
        let target =
            if let Stop::Floor(floor) = to { terrain.floors[floor].area } else { ends.target };
        Some(Crossing { terrain, ends: Ends { from, to, target, ..ends } })
    }

    /// The ways that are worth trying with another tuning.
    fn known_ways(&self, side: Side) -> Vec<Way> {
        let Flight { taken, easiest, .. } = &*self.flight;
        let mut ways = Vec::from_iter(easiest.as_ref().map(|timed| timed.way.clone()));
        let full = Way::full_jump(Some(side), Steering::Aimed);
        for way in taken.ends.from.is_ground().then_some(full).into_iter().chain(taken.own_ways()) {
            ways.extend((!ways.contains(&way)).then_some(way));
        }
        ways
    }

    /// The body as it lands, if it still can.
    pub(super) fn flown_again(&self, terrain: &Terrain, arrival: State) -> Option<State> {
        let crossing = self.crossing_in(terrain)?;
        let attempts = Attempts { crossing: &crossing, taken: &self.flight.taken, arrival };
        STRIDES.into_iter().find_map(|stride| {
            attempts.sides().into_iter().find_map(|side| {
                let ways = self.known_ways(side);
                let mut run_ups = attempts.run_ups(side).chain(attempts.recorded());
                run_ups.find_map(|run_up| crossing.any_landing(&ways, &run_up, stride))
            })
        })
    }

    pub(super) fn nearest_miss(&self, terrain: &Terrain) -> Option<Tiles> {
        let crossing = self.crossing_in(terrain)?;
        let Stop::Floor(floor) = crossing.ends.from else { return None };
        let arrival = terrain.standing(floor, f64::from(self.from.col));
        let attempts = Attempts { crossing: &crossing, taken: &self.flight.taken, arrival };
        let (course, mut nearest) = (terrain.course, f64::INFINITY);
        let mut measure = |state: &State| {
            let ((x, y), target) = (course.place(state), crossing.target_at(state.tick));
            let target = target.grown(course.body().0 / 2.0, 0.0);
            let across = (target.left - x).max(x - target.right).max(0.0);
            nearest = nearest.min(across.hypot((target.bottom - y).max(y - target.top).max(0.0)));
        };
        for side in attempts.sides() {
            let ways = self.known_ways(side);
            for run_up in attempts.run_ups(side) {
                for (way, &takeoff) in
                    ways.iter().flat_map(|way| std::iter::repeat(way).zip(&run_up.states))
                {
                    if way.fly(&crossing, takeoff, run_up.sprint, &mut measure).is_some() {
                        return None;
                    }
                }
            }
        }
        nearest.is_finite().then_some(Tiles(nearest))
    }
}
