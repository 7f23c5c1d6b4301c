//! The tick. Its order is the specification: every number the program shows comes from here.

use super::{Age, Events, Input, Mode, Params, State, World};

pub fn step(params: &Params, world: &World, mut state: State, input: Input) -> (State, Events) {
    let mut events = Events::default();
    state.stamp(params, input);
    state.choose_mode(params, world, input, &mut events);
    let motion = match state.mode {
        Mode::OnFoot => state.run_and_jump(params, world, input, &mut events),
        Mode::Swimming => state.swim(params, world, input, &mut events),
        Mode::Dashing(dash) => state.dash(params, dash, input, &mut events),
        Mode::Climbing => state.climb_ladder(params, world, input, &mut events),
    };
    if let Some(motion) = motion {
        state.move_and_collide(params, world, motion, &mut events);
    }
    state.pass_time();
    if events.died.is_some() {
        // A button held through a respawn is not a new press.
        let spawn = State::spawn(params, world, state.checkpoint, state.tick);
        state = State { jump_held: input.jump, dash_held: state.dash_held, ..spawn };
    }
    (state, events)
}

impl State {
    fn stamp(&mut self, params: &Params, input: Input) {
        if input.jump && !self.jump_held {
            self.last_press = Age::NOW;
        }
        self.jump_held = input.jump;
        if self.has_footing() {
            self.last_ground = Age::NOW;
            self.last_wall = Age::NEVER;
            self.air_jumps_left = params.air.jumps;
        } else if let Some(side) = self.wall {
            (self.last_wall, self.last_wall_side) = (Age::NOW, side);
            if params.wall.refills {
                self.air_jumps_left = params.air.jumps;
            }
        }
    }

    /// A dash comes before a ladder, and a ladder before water.
    fn choose_mode(&mut self, params: &Params, world: &World, input: Input, events: &mut Events) {
        self.mode = if let Some(dash) = self.next_dash(params, input, events) {
            Mode::Dashing(dash)
        } else if self.holds_ladder(params, world, input) {
            Mode::Climbing
        } else if self.is_in_water(params, world) {
            Mode::Swimming
        } else {
            Mode::OnFoot
        };
    }

    fn pass_time(&mut self) {
        self.tick = self.tick.next();
        self.last_ground.grow();
        self.last_press.grow();
        self.last_wall.grow();
        self.steering_lock = self.steering_lock.previous();
        self.dropping = self.dropping.previous();
        if let Some(rise) = &mut self.rise {
            rise.age = rise.age.next();
        }
    }
}
