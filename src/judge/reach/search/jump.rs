//! Holds a jump in a map to the sizing rule, by the rise and the gap between its two ledges.

use super::course::Course;
use super::surfaces::HAIR;
use crate::base::units::{Ticks, Tiles};
use crate::judge::reach::table::{Fit, Margin};
use crate::jump::sim::{Cell, Events, JumpKind, Mode, State};

/// How far around a dead end to look for the jump that fails, in tiles.
const AROUND: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The tick of the route on which it launches.
    pub tick: Ticks,
    /// The cell of each ledge that is nearest to the other.
    pub from: Cell,
    pub to: Cell,
    pub rise: Tiles,
    /// From edge to edge.
    pub gap: Tiles,
    /// On a route, `OutOfReach` means that it took coyote time or speed beyond a run.
    pub fit: Fit,
    pub margin: Margin,
}

impl Jump {
    pub fn is_tight(&self) -> bool {
        self.fit != Fit::Safe
    }
}

/// Where the way to a goal seems to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    /// The reached surface nearest to the goal.
    pub nearest: Cell,
    /// The most nearly possible jump onwards from around there.
    pub onward: Option<Jump>,
}

/// One end of a jump.
struct End {
    cell: Cell,
    /// Its left and right edge, in tiles.
    edges: (f64, f64),
    height: Tiles,
}

/// What the body has done since it last stood on something.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The last surface stood on.
    pub origin: Option<u32>,
    height: Tiles,
    launch: Option<Ticks>,
    /// By a wall, a platform, a bounce, a ladder or water, of which the reach table knows nothing.
    aided: bool,
}

impl Flight {
    pub fn from(course: &Course, state: &State) -> Self {
        let origin = course.surfaces.under(course.params, state).next();
        Self { origin, height: state.y / course.params.tile, launch: None, aided: origin.is_none() }
    }

    pub fn note(&mut self, state: &State, events: &Events) {
        if let Some(launch) = events.jumped {
            self.launch = self.launch.or(Some(state.tick));
            self.aided |= launch.kind == JumpKind::Wall;
        }
        self.launch = self.launch.or(events.dashed.then_some(state.tick));
        self.aided |=
            events.bounced.is_some() || matches!(state.mode, Mode::Climbing | Mode::Swimming);
    }

    /// Starts afresh from the ground under `state`, and returns the jump that led there.
    pub fn land(&mut self, course: &Course, state: &State) -> Option<Jump> {
        let landed = Self::from(course, state);
        let end = || Some(End::on(course, landed.origin?, landed.height));
        let jump = self.launch.and_then(|_| self.judge(course, &end()?));
        *self = Self { origin: landed.origin.or(self.origin), ..landed };
        jump
    }

    /// The jump that touches a goal in mid-air: to its ledge, or else to where the head meets it.
    pub fn touch(&self, course: &Course, goal: Cell) -> Option<Jump> {
        let to_ledge = course
            .surfaces
            .at(goal)
            .next()
            .and_then(|index| self.judge(course, &End::at(course, index)));
        let to_ledge = to_ledge.filter(|jump| jump.margin.gap.is_some());
        to_ledge.or_else(|| self.judge(course, &End::under(course, goal)))
    }

    fn judge(&self, course: &Course, to: &End) -> Option<Jump> {
        let origin = self.origin.filter(|_| !self.aided)?;
        Some(between(course, self.launch?, &End::on(course, origin, self.height), to))
    }
}

impl End {
    fn on(course: &Course, surface: u32, height: Tiles) -> Self {
        let surface = course.surfaces.get(surface);
        Self { cell: surface.cell, edges: surface.stretch, height }
    }

    fn at(course: &Course, surface: u32) -> Self {
        Self::on(course, surface, Tiles(course.surfaces.get(surface).floor.bottom))
    }

    /// Where the head meets a cell.
    fn under(course: &Course, cell: Cell) -> Self {
        let bounds = course.world.bounds(cell);
        let height = Tiles(bounds.bottom - course.body().1);
        Self { cell, edges: (bounds.left, bounds.right), height }
    }

    /// Its cell that is nearest to another.
    fn towards(&self, other: Cell) -> Cell {
        let (first, last) = (self.edges.0 as i32, (self.edges.1 - HAIR) as i32);
        Cell { col: other.col.min(last).max(first), ..self.cell }
    }
}

fn between(course: &Course, tick: Ticks, from: &End, to: &End) -> Jump {
    let apart = (to.edges.0 - from.edges.1).max(from.edges.0 - to.edges.1);
    let (rise, gap) = (to.height - from.height, Tiles(apart.max(0.0)));
    let (landing, moves) = (to.towards(from.cell), course.reach.everyday_moves());
    Jump {
        tick,
        from: from.towards(landing),
        to: landing,
        rise,
        gap,
        fit: course.reach.fit(rise, gap, moves),
        margin: course.reach.margin(rise, gap, moves),
    }
}

/// Where the reached surfaces come nearest to a goal, and the jump that would get nearer.
pub fn miss(course: &Course, goal: Cell, is_reached: impl Fn(u32) -> bool) -> Option<Miss> {
    let Course { surfaces, reach, .. } = course;
    let apart = |a: Cell, b: Cell| (a.col - b.col).abs() + (a.row - b.row).abs();
    let reached = surfaces.indices().filter(|&index| is_reached(index));
    let nearest =
        reached.map(|index| surfaces.get(index).cell).min_by_key(|&cell| apart(cell, goal))?;

    let around = |centre: i32| centre - AROUND..=centre + AROUND;
    let nearby = around(nearest.row)
        .flat_map(|row| around(nearest.col).map(move |col| Cell { col, row }))
        .flat_map(|cell| surfaces.at(cell));
    let (from, to): (Vec<u32>, Vec<u32>) = nearby.partition(|&index| is_reached(index));
    let from: Vec<End> = from.into_iter().map(|index| End::at(course, index)).collect();
    let mut to: Vec<End> = to.into_iter().map(|index| End::at(course, index)).collect();
    to.retain(|end| end.cell.row >= 0 && apart(end.cell, goal) < apart(nearest, goal));
    to.extend(surfaces.at(goal).is_empty().then(|| End::under(course, goal)));

    let jumps =
        from.iter().flat_map(|from| to.iter().map(|to| between(course, Ticks::ZERO, from, to)));
    let apex = reach.apex(reach.everyday_moves());
    let at_apex = reach.limit(apex, reach.everyday_moves()).unwrap_or_default();
    let shortfall = |jump: &Jump| match jump.margin.gap {
        Some(spare) => -spare.0,
        None => (jump.gap - at_apex).0.max(0.0) - jump.margin.height.0,
    };
    let onward = jumps.min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)));
    Some(Miss { nearest, onward })
}
