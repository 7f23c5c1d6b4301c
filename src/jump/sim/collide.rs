//! Moving the body through the world: sideways first, then up or down.

use super::contact::{Ceiling, Floor, Ramp, Rect, Surface, TOUCH, Wall};
use super::params::{Params, Release};
use super::state::{Events, Ground, State};
use super::sweep::floor;
use super::tile::Side;
use super::world::World;
use crate::base::units::{Pixels, Speed, Ticks, Tiles};

/// A move up more parts of ramps than this in one tick ends there. Only a body wedged between a
/// ramp and a ceiling comes near it.
const MOST_RAMPS: usize = 4096;
/// Rise over run. The feet follow no steeper floor downhill, however well they grip.
const STEEPEST_FOLLOWED: f64 = 4.0;

/// How far the body wants to go in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub dx: Pixels,
    pub dy: Pixels,
}

impl State {
    pub(super) fn move_and_collide(
        &mut self,
        params: &Params,
        world: &World,
        mut motion: Motion,
        events: &mut Events,
    ) {
        if self.flies_clear(params, world, motion) {
            self.x += motion.dx;
            (self.y, self.wall) = (Pixels(params.precision.round((self.y + motion.dy).0)), None);
            return;
        }
        let before = *self;
        if let Ground::Platform(index) = self.ground {
            let (vx, vy) = self.platform_velocity(params, world, index);
            motion.dx += vx * params.tick.period();
            motion.dy = vy * params.tick.period();
        }
        // Ramps and platforms carry the feet along, which takes the move across first.
        let is_carried = matches!(self.ground, Ground::Slope | Ground::Platform(_));
        let sideways_first = !params.body.vertical_first || is_carried || motion.dy == Pixels::ZERO;
        if sideways_first {
            self.move_sideways(params, world, motion.dx);
        }
        let mut across = self.rect(params);
        if motion.dy > Pixels::ZERO {
            // Height gained up a ramp is part of the rise, not a bonus on top of it.
            let climbed = self.y - before.y;
            self.ground = Ground::Air;
            self.move_up(params, world, (motion.dy - climbed).max(Pixels::ZERO), events);
        } else {
            self.move_down(params, world, -motion.dy, (self.x - before.x).abs());
        }
        if !sideways_first {
            self.move_sideways(params, world, motion.dx);
            across = across.shifted(((self.x - before.x) / params.tile).0, 0.0);
        }
        self.catch_platform(params, world, before.y);
        self.finish_contact(params, world, &before, events);
        if !world.is_flat() {
            self.find_wall(params, world);
            self.touch_tiles(params, world, [before.rect(params), across], events);
        }
    }

    /// Most ticks are in open air, where one look at the map can stand for all the others.
    fn flies_clear(&self, params: &Params, world: &World, motion: Motion) -> bool {
        if self.ground != Ground::Air {
            return false;
        }
        if world.is_flat() {
            return (self.y + motion.dy).0 > 2.0 * TOUCH * params.tile.0;
        }
        let (body, per_pixel) = (self.rect(params), 1.0 / params.tile.0);
        world.is_clear(body.joined(body.shifted(motion.dx.0 * per_pixel, motion.dy.0 * per_pixel)))
    }

    /// The body, in tiles from the bottom left of the map.
    pub fn rect(&self, params: &Params) -> Rect {
        let per_pixel = 1.0 / params.tile.0;
        let half = params.body.width / 2.0;
        Rect {
            left: (self.x - half).0 * per_pixel,
            right: (self.x + half).0 * per_pixel,
            bottom: self.y.0 * per_pixel,
            top: (self.y + params.body.height).0 * per_pixel,
        }
    }

    fn move_sideways(&mut self, params: &Params, world: &World, dx: Pixels) {
        if dx == Pixels::ZERO {
            return;
        }
        let side = if dx > Pixels::ZERO { Side::Right } else { Side::Left };
        let mut left = dx.abs();
        for _ in 0..MOST_RAMPS {
            let Some(wall) = world.wall_within(self.rect(params), side, (left / params.tile).0)
            else {
                self.x += left * side.sign();
                return;
            };
            let gone = Tiles(wall.distance) * params.tile;
            self.x += gone * side.sign();
            left -= gone;
            if (left / params.tile).0 < TOUCH {
                return;
            }
            let climbable = wall.ramp.filter(|ramp| params.body.friction > ramp.steepness);
            let reach = (left / params.tile).0;
            let climbed =
                climbable.map_or(0.0, |ramp| self.climb(params, world, side, ramp, reach));
            if climbed < TOUCH {
                (self.vx, self.drift) = (Speed::ZERO, Speed::ZERO);
                return;
            }
            left -= Tiles(climbed) * params.tile;
        }
    }

    /// Up the ramp at the toes, no further than the top of its tile. Returns the distance across.
    fn climb(&mut self, params: &Params, world: &World, side: Side, ramp: Ramp, reach: f64) -> f64 {
        let (from, body) = (self.y, self.rect(params));
        let stride = (reach * ramp.steepness).min(ramp.top - body.bottom);
        let lift =
            world.ceiling_within(body, stride).map_or(stride, |c| c.height - body.top).max(0.0);
        self.y += Tiles(lift) * params.tile;
        let run = lift / ramp.steepness;
        let across = world.wall_within(self.rect(params), side, run).map_or(run, |w| w.distance);
        self.x += Tiles(across * side.sign()) * params.tile;
        let lifted = self.rect(params);
        self.y = from + Tiles(across * ramp.steepness) * params.tile;
        if world.has_shapes() {
            // Shapes overlap, so another may have come under the feet on the way.
            let above = world.floor_within(lifted, lift - across * ramp.steepness, false);
            self.y = above.map_or(self.y, |floor| Tiles(floor.height) * params.tile);
        }
        across
    }

    fn move_up(&mut self, params: &Params, world: &World, dy: Pixels, events: &mut Events) {
        let target = Pixels(params.precision.round((self.y + dy).0));
        let ceiling_over = |state: &Self| {
            world.ceiling_within(state.rect(params), ((target - state.y) / params.tile).0)
        };
        let mut ceiling = ceiling_over(self);
        if let Some(hit) = ceiling {
            self.y = Tiles(hit.height) * params.tile - params.body.height;
            let rising = self.vy > Speed::ZERO;
            if let Some(nudge) = self.corner_nudge(params, world, hit).filter(|_| rising) {
                self.x += nudge;
                events.nudged = Some(nudge);
                ceiling = ceiling_over(self);
            }
        }
        let Some(hit) = ceiling else {
            self.y = target;
            return;
        };
        self.y = Tiles(hit.height) * params.tile - params.body.height;
        self.vy = self.vy.min(Speed::ZERO);
        events.bonked = true;
        if let (Some(rise), Release::Sustain(sustain)) = (&mut self.rise, params.release.model)
            && rise.age >= sustain.ceiling_grace
        {
            rise.sustain_left = Ticks::ZERO;
        }
    }

    /// The smallest sideways move that clears a ceiling. A tie follows the run, or does nothing.
    fn corner_nudge(&self, params: &Params, world: &World, ceiling: Ceiling) -> Option<Pixels> {
        let body = self.rect(params);
        let most = (params.body.corner_correction / params.tile).0 + TOUCH;
        let way = |side: Side| {
            let mut in_the_way = ceiling;
            loop {
                let shift = match side {
                    Side::Left => in_the_way.left - body.right,
                    Side::Right => in_the_way.right - body.left,
                };
                let distance = shift.abs();
                if distance > most || world.wall_within(body, side, distance - TOUCH).is_some() {
                    return None;
                }
                match world.ceiling_within(body.shifted(shift, 0.0), 4.0 * TOUCH) {
                    Some(next) => in_the_way = next,
                    None => return Some(shift),
                }
            }
        };
        let shift = match (way(Side::Left), way(Side::Right)) {
            (Some(left), Some(right)) => {
                let lean = if (left + right).abs() > TOUCH { -(left + right) } else { self.vx.0 };
                (lean != 0.0).then_some(if lean > 0.0 { right } else { left })
            }
            (left, right) => left.or(right),
        };
        shift.map(|shift| Tiles(shift) * params.tile)
    }

    fn move_down(&mut self, params: &Params, world: &World, drop: Pixels, walked: Pixels) {
        let (was, body) = (self.ground, self.rect(params));
        let one_ways = self.dropping == Ticks::ZERO;
        let reach = (drop / params.tile).0;
        // Walking down a ramp, the floor drops away as fast as the body runs.
        let follow_ramp = || {
            let steepest = match world.has_shapes() {
                true => params.body.friction.min(STEEPEST_FOLLOWED),
                false => 1.0,
            };
            let floor = world.floor_within(body, (walked / params.tile).0 * steepest, one_ways)?;
            (was == Ground::Slope || floor.surface < Surface::OneWay).then_some(floor)
        };
        let on_foot = was.is_firm() && !world.is_flat();
        let floor = world.floor_within(body, reach, one_ways);
        match floor.or_else(|| on_foot.then(follow_ramp).flatten()) {
            None => {
                self.y = Pixels(params.precision.round((self.y - drop).0));
                self.ground = Ground::Air;
            }
            Some(floor) => {
                self.stand_on(params, world, floor);
                if let Ground::Steep(downhill) = self.ground {
                    let fall_left = reach - (body.bottom - floor.height);
                    self.slide(params, world, downhill, floor.steepness, fall_left);
                }
            }
        }
    }

    /// Turns what is left of a fall into a slide down a slope too steep to stand on.
    fn slide(
        &mut self,
        params: &Params,
        world: &World,
        downhill: Side,
        steepness: f64,
        fall_left: f64,
    ) {
        if fall_left < TOUCH {
            return;
        }
        // A facing ramp comes nearer as the body sinks, so the two meet on the way.
        let closing = |wall: Wall| wall.ramp.map_or(1.0, |ramp| 1.0 + steepness / ramp.steepness);
        let run = fall_left / steepness;
        let across = match world.wall_within(self.rect(params), downhill, 2.0 * run) {
            Some(wall) => run.min(wall.distance / closing(wall)),
            None => run,
        };
        self.x += Tiles(across * downhill.sign()) * params.tile;
        let one_ways = self.dropping == Ticks::ZERO;
        if let Some(floor) = world.floor_within(self.rect(params), across * steepness, one_ways) {
            self.stand_on(params, world, floor);
        } else {
            self.y -= Tiles(across * steepness) * params.tile;
            self.ground = Ground::Air;
        }
    }

    pub(super) fn stand_on(&mut self, params: &Params, world: &World, floor: Floor) {
        self.y = Tiles(floor.height) * params.tile;
        let ramp = |downhill| {
            // Wedged against a wall is as good as held by friction.
            let wedged = || world.wall_within(self.rect(params), downhill, TOUCH).is_some();
            let holds = params.body.friction > floor.steepness || wedged();
            if holds { Ground::Slope } else { Ground::Steep(downhill) }
        };
        self.ground = match floor.surface {
            Surface::Flat => Ground::Solid,
            Surface::OneWay => Ground::OneWay,
            Surface::Valley => Ground::Slope,
            Surface::RampUpRight => ramp(Side::Left),
            Surface::RampUpLeft => ramp(Side::Right),
        };
    }

    fn finish_contact(
        &mut self,
        params: &Params,
        world: &World,
        before: &Self,
        events: &mut Events,
    ) {
        if self.ground.is_firm() {
            if !before.ground.is_firm() {
                events.landed = Some((-self.vy).max(Speed::ZERO));
            }
            (self.vy, self.drift, self.lift) = (Speed::ZERO, Speed::ZERO, Speed::ZERO);
            self.rise = None;
        } else if let Ground::Platform(index) = before.ground {
            self.step_off_platform(params, world, index);
        }
    }

    pub(super) fn find_wall(&mut self, params: &Params, world: &World) {
        self.wall = None;
        if !params.uses_walls() || self.ground != Ground::Air {
            return;
        }
        let body = self.rect(params);
        // The map's sides give no grip above its top, or they would be an endless ladder.
        if body.bottom < f64::from(world.height()) {
            let touches = |side, edge: f64| {
                let is_a_side = edge.min(f64::from(world.width()) - edge) < 4.0 * TOUCH;
                if is_a_side && world.has_open_sides {
                    return false;
                }
                // Tiles' walls stand on the grid's lines, and an edge is rarely on one.
                (world.has_shapes() || edge - f64::from(floor(edge + 4.0 * TOUCH)) < 4.0 * TOUCH)
                    && world.wall_within(body, side, 2.0 * TOUCH).is_some_and(|w| w.ramp.is_none())
            };
            self.wall = match (touches(Side::Left, body.left), touches(Side::Right, body.right)) {
                (true, false) => Some(Side::Left),
                (false, true) => Some(Side::Right),
                // A shaft exactly as wide as the body leaves no room to kick off.
                _ => None,
            };
        }
    }
}
