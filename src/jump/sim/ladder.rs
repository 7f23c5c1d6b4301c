//! Ladders: up or down takes hold, a jump lets go, and the top is as far as it goes.

use super::collide::Motion;
use super::contact::Rect;
use super::{Age, Events, Ground, Input, Mode, Params, Side, State, Tile, World};
use crate::base::units::{Speed, Ticks};

impl State {
    pub(super) fn holds_ladder(&self, params: &Params, world: &World, input: Input) -> bool {
        let Some(speed) = params.climb_speed else { return false };
        let climbs =
            input.up || (input.down && matches!(self.ground, Ground::Air | Ground::OneWay));
        let wants = match self.mode {
            Mode::Climbing => self.last_press == Age::NEVER && (climbs || !self.ground.is_firm()),
            // A jump off a ladder with up held must not take hold again at once.
            _ => climbs && self.vy <= speed && self.last_press != Age::NOW,
        };
        // Reaching one step down lets the body stand on the top rung.
        let (body, one_step) = (self.rect(params), (speed * params.dt / params.tile).0);
        wants && world.has_in(Rect { bottom: body.bottom - one_step, ..body }, Tile::Ladder)
    }

    #[cold]
    pub(super) fn climb_ladder(
        &mut self,
        params: &Params,
        world: &World,
        input: Input,
        events: &mut Events,
    ) -> Option<Motion> {
        let speed = params.climb_speed?;
        self.expire_press(params, events);
        (self.rise, self.drift, self.lift) = (None, Speed::ZERO, Speed::ZERO);
        self.vx = speed * input.run.map_or(0.0, Side::sign);
        self.vy = if input.up && world.has_in(self.rect(params), Tile::Ladder) {
            self.ground = Ground::Air;
            speed
        } else if input.down && !input.up {
            // Ladders often end under a one-way platform.
            self.dropping = Ticks(1);
            -speed
        } else {
            Speed::ZERO
        };
        Some(Motion { dx: self.vx * params.dt, dy: self.vy * params.dt })
    }
}
