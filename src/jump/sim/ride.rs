//! Moving platforms: landing on one, being carried by it, and leaving it.

use super::contact::{Rect, TOUCH};
use super::params::{Inherit, Params};
use super::platform::Platform;
use super::state::{Ground, State};
use super::world::World;
use crate::base::units::{Pixels, Speed, Ticks, Tiles};

impl Platform {
    /// The height of its top on that tick, if the body is over or under it.
    pub(super) fn top_at(
        &self,
        params: &Params,
        world: &World,
        tick: Ticks,
        body: Rect,
    ) -> Option<f64> {
        let overlaps =
            |left: f64, right: f64| body.right > left + TOUCH && body.left < right - TOUCH;
        // Most platforms are far away, and their track says so without working out their place.
        let track = self.track(world);
        if !overlaps(track.left, track.right) {
            return None;
        }
        let (left, top) = self.place(world, params.tick, tick);
        overlaps(left.0, (left + self.width).0).then_some(top.0)
    }
}

impl State {
    /// The velocity of a platform during the coming tick.
    pub fn platform_velocity(&self, params: &Params, world: &World, index: u16) -> (Speed, Speed) {
        let platform = &world.platforms[usize::from(index)];
        if platform.leaps_after(params.tick, self.tick) {
            return (Speed::ZERO, Speed::ZERO);
        }
        let place = |tick| platform.place(world, params.tick, tick);
        let (now, next) = (place(self.tick), place(self.tick.next()));
        let speed = |moved: Tiles| moved * params.tile / params.tick.period();
        (speed(next.0 - now.0), speed(next.1 - now.1))
    }

    /// Takes the platform's velocity along, once, as the body leaves it.
    pub(super) fn leave_platform(&mut self, params: &Params, world: &World, index: u16) {
        let (vx, vy) = self.platform_velocity(params, world, index);
        (self.drift, self.lift) = match params.body.inherit {
            Inherit::All => (vx, vy),
            Inherit::Upward => (Speed::ZERO, vy.max(Speed::ZERO)),
            Inherit::None => (Speed::ZERO, Speed::ZERO),
        };
    }

    /// Leaves without a jump: over its edge, or down through it.
    pub(super) fn step_off_platform(&mut self, params: &Params, world: &World, index: u16) {
        self.leave_platform(params, world, index);
        self.vy += self.lift;
    }

    /// Feet that were above a moving platform's top, and are not any more, have landed on it.
    pub(super) fn catch_platform(&mut self, params: &Params, world: &World, feet_before: Pixels) {
        if self.dropping > Ticks::ZERO {
            return;
        }
        let mut body = self.rect(params);
        for (platform, index) in world.platforms.iter().zip(0..u16::MAX) {
            let Some(top) = platform.top_at(params, world, self.tick.next(), body) else {
                continue;
            };
            // A platform that only brushes the toes does not drag the body off a floor.
            let on_a_floor = matches!(self.ground, Ground::Solid | Ground::OneWay);
            let reached = body.bottom < if on_a_floor { top - TOUCH } else { top + TOUCH };
            let was_above = || {
                let (_, top_before) = platform.place(world, params.tick, self.tick);
                (feet_before / params.tile).0 > top_before.0 - TOUCH
                    && !platform.leaps_after(params.tick, self.tick)
            };
            // A platform that would press the body into a ceiling passes through it instead.
            if reached && was_above() && world.ceiling_within(body, top - body.bottom).is_none() {
                self.y = Tiles(top) * params.tile;
                self.ground = Ground::Platform(index);
                body = self.rect(params);
            }
        }
    }
}
