//! Which states a search may treat as the same.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::params::Params;
use super::state::State;
use crate::base::units::{Speed, Ticks};

/// Steps from rest to top speed, and to the launch speed.
const SPEED_STEPS: f64 = 3.0;

/// A hash of what tells a state apart. A collision can only hide a route, never invent one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateKey(u64);

/// How many places a key tells apart in one tile.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    pub across: f64,
    pub up: f64,
}

impl State {
    /// The pattern names every field, so a new one does not compile until it has a place here.
    pub fn key(&self, params: &Params, resolution: Resolution) -> StateKey {
        let Self {
            x,
            y,
            vy,
            mode,
            ground,
            wall,
            last_ground,
            last_wall,
            jump_held,
            rise,
            air_jumps_left,
            steering_lock,
            dropping,
            dash_held,
            dashes_left,
            dash_cooldown,
            // These two are in `run_step`.
            vx: _,
            drift: _,
            // Only a moving platform minds the time, and the search knows which one is near.
            tick: _,
            // These last a few ticks, and follow from where the body is.
            lift: _,
            last_wall_side: _,
            // A search presses when it wants a jump, steers every dash, and never respawns.
            last_press: _,
            facing: _,
            checkpoint: _,
        } = *self;
        let place = (
            ((x / params.tile).0 * resolution.across) as i32,
            ((y / params.tile).0 * resolution.up) as i32,
        );
        // Merging a held jump with a weaker one would lose the top of its arc.
        let held = rise.filter(|rise| vy > Speed::ZERO && !rise.released).map(|rise| rise.age.0);
        let fall_step = || (vy / params.jump.speed * SPEED_STEPS + 1000.0) as u32;
        let flags = [
            ground.is_firm(),
            wall.is_some(),
            held.is_some(),
            jump_held && (air_jumps_left > 0 || params.minds_the_button_in_a_fall()),
            last_ground.is_within(params.grace.coyote),
            last_wall.is_within(params.wall.coyote),
            steering_lock > Ticks::ZERO,
            dropping > Ticks::ZERO,
            dash_held,
            dash_cooldown > Ticks::ZERO,
        ];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag));
        let speed = (self.run_step(params), held.unwrap_or_else(fall_step));
        StateKey(FxBuildHasher.hash_one((place, speed, mode, air_jumps_left, dashes_left, flags)))
    }

    /// The speed across, in a few steps. Rest and top speed are each a step of their own.
    pub fn run_step(&self, params: &Params) -> i32 {
        let share = params.run.speed.if_on().map_or(0.0, |top| (self.vx + self.drift) / top);
        let steps = share * (SPEED_STEPS + 1e-6);
        steps as i32 + i32::from(steps > 0.0) - i32::from(steps < 0.0)
    }
}

impl Params {
    /// Holding the button slows the fall, or makes the next bounce higher.
    pub fn minds_the_button_in_a_fall(&self) -> bool {
        let mut bounces = self.bounce.spring.iter().chain(&self.bounce.stomp);
        self.jump.hang.is_some() || bounces.any(|bounce| bounce.held_speed != bounce.speed)
    }
}
