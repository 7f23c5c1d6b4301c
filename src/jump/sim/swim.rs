//! Water: lighter gravity, a lower fall cap, and a stroke for every press.

use super::collide::Motion;
use super::contact::Rect;
use super::{Age, Events, Input, Mode, Params, State, Tile, WaterParams, World};

/// The top of the head, in tiles: thin, but thicker than a touch.
const HEAD: f64 = 0.01;

impl State {
    /// The water is over the body's middle.
    pub(super) fn is_in_water(&self, params: &Params, world: &World) -> bool {
        params.water.is_some() && {
            let body = self.rect(params);
            world.has_in(Rect { bottom: (body.bottom + body.top) / 2.0, ..body }, Tile::Water)
        }
    }

    /// The rules of the water that the body is swimming in.
    pub(super) fn water<'a>(&self, params: &'a Params) -> Option<&'a WaterParams> {
        params.water.as_ref().filter(|_| self.mode == Mode::Swimming)
    }

    #[cold]
    pub(super) fn swim(
        &mut self,
        params: &Params,
        world: &World,
        input: Input,
        events: &mut Events,
    ) -> Option<Motion> {
        let water = params.water?;
        let Some(stroke) = water.stroke else {
            let mut damped = *params;
            damped.jump.speed = params.jump.speed * water.launch_share;
            return self.run_and_jump(&damped, world, input, events);
        };
        if self.last_press != Age::NEVER {
            let body = self.rect(params);
            if world.has_in(Rect { bottom: body.top - HEAD, ..body }, Tile::Water) {
                self.spend_press();
                (self.vy, self.rise, events.stroked) = (stroke, None, true);
            } else {
                // With the head above water a press is a whole jump, which is how to get out.
                self.last_ground = Age::NOW;
            }
        }
        self.run_and_jump(params, world, input, events)
    }
}
