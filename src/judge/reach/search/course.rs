//! What stays the same through every search of one level with one tuning.

use rustc_hash::FxHashMap;

use super::arcs::Arcs;
use super::grid::Grid;
use super::progress::Progress;
use super::surfaces::{HAIR, Surfaces};
use crate::base::units::{Pixels, Seconds, Speed, Ticks, Tiles};
use crate::game::level::{Cause, Level};
use crate::judge::reach::table::Reach;
use crate::jump::sim::{
    Cell, Events, Ground, JumpKind, Mode, Params, Platform, Rect, State, Tile, World,
};

/// A flight that lasts longer is abandoned.
const LONGEST_FLIGHT: Seconds = Seconds(60.0);
/// A moving platform's phase counts within this many tiles of its track, in steps of this time.
const NEAR_A_TRACK: f64 = 8.0;
pub const PHASE_STEP: Seconds = Seconds(0.25);
/// A rider may stay on for this many cycles, for the next platform to come into step.
const MOST_LAPS: u32 = 8;

/// What the body has hold of. A flight goes from one to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contact {
    Floor,
    Wall,
    /// On it, or able to take hold.
    Ladder,
    Water,
    /// A spring or an enemy has just thrown it.
    Bounce,
}

pub struct Course<'a> {
    pub params: &'a Params,
    pub world: &'a World,
    /// Each goal cell, with its goal's place in the level's list.
    pub goal_at: FxHashMap<Cell, usize>,
    /// The pick-ups and then the gates.
    pub zones: Vec<Rect>,
    /// For each column, the zones that reach into it. Empty if there is none.
    zones_by_column: Vec<Vec<usize>>,
    /// In tiles: how much of each side of a round body a corner cannot hold up.
    overhang: f64,
    /// It has enemies that cannot be stomped. The step lets a body through them.
    fears_enemies: bool,
    pub surfaces: Surfaces,
    pub reach: Reach,
    pub arcs: Arcs,
    pub grid: Grid,
    pub longest_flight: u32,
    pub budget: u64,
    pub progress: &'a Progress,
}

impl<'a> Course<'a> {
    pub fn new(level: &'a Level, params: &'a Params, budget: u64, progress: &'a Progress) -> Self {
        let (world, arcs, goals) = (&level.world, Arcs::of(params), level.goals.iter().enumerate());
        let zones = level.pickups.iter().chain(&level.gates);
        let zones: Vec<Rect> = zones.map(|zone| zone.area(world)).collect();
        let mut zones_by_column = Vec::new();
        for (index, zone) in zones.iter().enumerate() {
            zones_by_column.resize(world.width() as usize, Vec::new());
            let columns = zones_by_column.iter_mut().take(zone.right as usize + 1);
            for column in columns.skip(zone.left as usize) {
                column.push(index);
            }
        }
        Self {
            zones,
            zones_by_column,
            overhang: level.overhang * (params.body.width / params.tile).0,
            fears_enemies: params.bounce.stomp.is_none()
                && level.caveats.iter().any(|caveat| caveat.cause == Cause::Enemy),
            params,
            world,
            goal_at: goals.flat_map(|(n, goal)| goal.cells.iter().map(move |&c| (c, n))).collect(),
            surfaces: Surfaces::of(world, params),
            reach: Reach::at_least_down_to(params, Tiles(world.height().into())),
            grid: Grid::of(world, params, &arcs),
            arcs,
            longest_flight: params.tick.ticks_in(LONGEST_FLIGHT).0,
            budget,
            progress,
        }
    }

    /// At least one.
    pub fn ticks(&self, time: Seconds) -> u32 {
        self.params.tick.ticks_in(time).0.max(1)
    }

    /// The middle of the feet, in tiles.
    pub fn place(&self, state: &State) -> (f64, f64) {
        ((state.x / self.params.tile).0, (state.y / self.params.tile).0)
    }

    /// The body's width and height, in tiles.
    pub fn body(&self) -> (f64, f64) {
        let Params { body, tile, .. } = *self.params;
        ((body.width / tile).0, (body.height / tile).0)
    }

    pub fn contact(&self, state: &State, events: &Events) -> Option<Contact> {
        match state.mode {
            _ if events.bounced.is_some() => Some(Contact::Bounce),
            Mode::Dashing(_) => None,
            _ if state.ground.is_firm() => Some(Contact::Floor),
            Mode::Climbing => Some(Contact::Ladder),
            Mode::Swimming => Some(Contact::Water),
            _ if self.is_by_a_ladder(state) => Some(Contact::Ladder),
            _ => state.wall.map(|_| Contact::Wall),
        }
    }

    pub fn zones_in(&self, col: i32) -> &[usize] {
        self.zones_by_column.get(col as usize).map_or(&[], Vec::as_slice)
    }

    /// A zone may come more than once.
    pub fn zones_touched(&self, state: &State, mut visit: impl FnMut(usize)) {
        if self.zones.is_empty() {
            return;
        }
        let body = state.rect(self.params).grown(-HAIR, -HAIR);
        for &zone in (body.left as i32..=body.right as i32).flat_map(|col| self.zones_in(col)) {
            if self.zones[zone].meets(body) {
                visit(zone);
            }
        }
    }

    pub fn meets_an_enemy(&self, state: &State) -> bool {
        self.fears_enemies && self.world.has_in(state.rect(self.params), Tile::Enemy)
    }

    /// The step's box stands on a corner here, and the real, round body does not.
    pub fn is_overhanging(&self, state: &State) -> bool {
        /// In tiles. A pointed body still needs some floor under its point.
        const LEAST_FOOT: f64 = 0.01;
        if self.overhang == 0.0 || !matches!(state.ground, Ground::Solid | Ground::OneWay) {
            return false;
        }
        let foot = state.rect(self.params).grown(LEAST_FOOT - self.overhang, 0.0);
        let under = Rect { top: foot.bottom, bottom: foot.bottom - self.overhang, ..foot };
        let mut is_held = false;
        self.world.touching(under, |_, tile| {
            is_held |= matches!(tile, Tile::Solid | Tile::OneWay | Tile::Slope(_));
        });
        !is_held
    }

    /// Whether a tick was a landing or a jump that only a box can make.
    pub fn slips(&self, before: &State, state: &State, events: &Events) -> bool {
        if self.overhang == 0.0 {
            return false;
        }
        let is_too_late = events.jumped.is_some_and(|launch| {
            let is_off_the_edge = launch.kind == JumpKind::Coyote || self.is_overhanging(before);
            let spare_ticks = self.params.grace.coyote.0.saturating_sub(launch.late.0);
            let step = (before.vx * self.params.dt / self.params.tile).0.abs();
            is_off_the_edge && step * f64::from(spare_ticks) < self.overhang
        });
        is_too_late || events.landed.is_some() && self.is_overhanging(state)
    }

    /// At its speed, it was in a higher row a tick ago. A fall is only looked at on these ticks.
    pub fn falls_into_a_row(&self, state: &State) -> bool {
        let row = |y: Pixels| (y / self.params.tile).0 as i32;
        row(state.y - state.vy * self.params.dt) > row(state.y)
    }

    /// Standing on its top rung counts.
    pub fn is_by_a_ladder(&self, state: &State) -> bool {
        self.params.climb_speed.is_some_and(|speed| {
            let (body, rung) = (state.rect(self.params), speed * self.params.dt / self.params.tile);
            self.world.has_in(Rect { bottom: body.bottom - rung.0, ..body }, Tile::Ladder)
        })
    }

    /// A press would launch the body.
    pub fn can_jump(&self, state: &State) -> bool {
        let wall = &self.params.wall;
        let on_wall = state.wall.is_some() || state.last_wall.is_within(wall.coyote);
        state.has_footing()
            || state.mode == Mode::Swimming
            || state.last_ground.is_within(self.params.grace.coyote)
            || state.air_jumps_left > 0
            || (on_wall && wall.jump_speed.is_some())
    }

    pub fn can_dash(&self, state: &State) -> bool {
        self.params.dash.is_some()
            && !matches!(state.mode, Mode::Dashing(dash) if dash.ticks_left > 0)
            && state.dash_cooldown <= Ticks(1)
            && (state.has_footing() || state.dashes_left > 0)
    }

    pub fn can_drop(&self, state: &State) -> bool {
        matches!(state.ground, Ground::OneWay | Ground::Platform(_))
            && self.params.body.drop_through > Ticks::ZERO
    }

    /// Of the nearest moving platform. It counts only where the player can wait for one: every
    /// flight from there is then tried at every phase.
    pub fn phase(&self, state: &State) -> Option<u32> {
        let platforms = &self.world.platforms;
        if platforms.is_empty() || !state.has_footing() {
            return None;
        }
        let (x, y) = self.place(state);
        let distance = |platform: &Platform| {
            let Rect { left, right, bottom, top } = platform.track(self.world);
            (left - x).max(x - right).max(bottom - y).max(y - top).max(0.0)
        };
        let nearest = match state.ground {
            Ground::Platform(index) => &platforms[usize::from(index)],
            _ => platforms.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?,
        };
        (distance(nearest) < NEAR_A_TRACK)
            .then(|| state.tick.0 % nearest.cycle(self.params.tick).0 / self.ticks(PHASE_STEP))
    }

    /// Which cycle of its platform a rider who stands still is on, where another has its own pace.
    pub fn lap(&self, state: &State) -> Option<u32> {
        let Ground::Platform(index) = state.ground else { return None };
        let (platforms, rate) = (&self.world.platforms, self.params.tick);
        let ridden = &platforms[usize::from(index)];
        let (cycle, near) =
            (ridden.cycle(rate).0, ridden.track(self.world).grown(NEAR_A_TRACK, NEAR_A_TRACK));
        let drifts = |other: &Platform| {
            !cycle.is_multiple_of(other.cycle(rate).0) && other.track(self.world).meets(near)
        };
        (state.vx == Speed::ZERO && platforms.iter().any(drifts))
            .then(|| state.tick.0 / cycle % MOST_LAPS)
    }
}
