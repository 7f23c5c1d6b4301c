//! On foot: steering, and turning a press into a jump.

use super::collide::Motion;
use super::{
    Age, AirLaunch, Events, Ground, Input, JumpKind, Launch, Params, Release, Rise, State, World,
};
use crate::base::units::{Speed, Ticks};

impl State {
    /// `None` on a tick that only sets the launch speed.
    #[inline(always)]
    pub(super) fn run_and_jump(
        &mut self,
        params: &Params,
        world: &World,
        input: Input,
        events: &mut Events,
    ) -> Option<Motion> {
        self.steer(params, input);
        // Before gravity, so that a buffered press and a fresh press fly the same arc.
        self.use_press(params, world, input, events);
        let launched = events.jumped.map(|launch| launch.kind);
        (!params.jump.idle_launch || launched.is_none())
            .then(|| self.integrate(params, input, launched))
    }

    fn steer(&mut self, params: &Params, input: Input) {
        let run = &params.run;
        let is_in_air = !self.ground.is_firm();
        let control = if is_in_air { run.air_control } else { 1.0 };
        if self.steering_lock > Ticks::ZERO || control == 0.0 {
            return;
        }
        let direction = input.run.map_or(0.0, |side| side.sign());
        let (top, along) = (run.top(is_in_air, input.sprint), self.vx * direction);
        let (target, rate) = match (input.run, run.turning) {
            (None, _) => (Speed::ZERO, run.braking),
            (Some(_), Some(turning)) if along < Speed::ZERO => (Speed::ZERO, turning),
            (Some(_), _) if along > top => (top * direction, run.overspeed_braking),
            (Some(_), _) => (top * direction, run.acceleration),
        };
        let most = rate * control * params.dt;
        self.vx = target.max(self.vx - most).min(self.vx + most);
    }

    /// One press gives one jump: from the ground, else from a wall, else in the air.
    fn use_press(&mut self, params: &Params, world: &World, input: Input, events: &mut Events) {
        let Some(early) = self.last_press.ticks() else { return };
        let on_thin_floor = matches!(self.ground, Ground::OneWay | Ground::Platform(_));
        let wall_jump =
            params.wall.jump_speed.filter(|_| self.last_wall.is_within(params.wall.coyote));
        let direction = input.run.map_or(0.0, |side| side.sign());
        let (kind, late, speed) =
            if input.down && on_thin_floor && params.body.drop_through > Ticks::ZERO {
                if let Ground::Platform(index) = self.ground {
                    self.step_off_platform(params, world, index);
                }
                self.dropping = params.body.drop_through;
                self.spend_press();
                events.dropped_through = true;
                return;
            } else if self.last_ground.is_within(params.grace.coyote) {
                if let Ground::Platform(index) = self.ground {
                    self.leave_platform(params, world, index);
                }
                let speed = params.jump.speed + self.run_boost(params) + self.lift;
                self.vx += params.run.takeoff_push * direction;
                let is_late = !self.ground.is_firm() && self.last_ground != Age::NOW;
                (if is_late { JumpKind::Coyote } else { JumpKind::Ground }, self.last_ground, speed)
            } else if let Some(speed) = wall_jump {
                (self.vx, self.drift) =
                    (params.wall.kick * self.last_wall_side.opposite().sign(), Speed::ZERO);
                // The lock counts the ticks after this one.
                self.steering_lock = params.wall.lock.next();
                (JumpKind::Wall, self.last_wall, speed)
            } else if self.air_jumps_left > 0 {
                self.air_jumps_left -= 1;
                if params.air.redirect {
                    (self.vx, self.drift) =
                        (params.run.top(true, input.sprint) * direction, Speed::ZERO);
                    self.steering_lock = Ticks::ZERO;
                }
                let kept = match params.air.launch {
                    AirLaunch::Set => Speed::ZERO,
                    AirLaunch::Add => self.vy,
                    AirLaunch::AddToRise => self.vy.max(Speed::ZERO),
                };
                (JumpKind::Air, Age::NOW, params.air.speed + kept)
            } else {
                return self.expire_press(params, events);
            };
        events.jumped = Some(Launch { kind, early, late: late.ticks().unwrap_or_default() });
        self.launch(params, speed);
    }

    fn run_boost(&self, params: &Params) -> Speed {
        params
            .jump
            .run_boost
            .map_or(Speed::ZERO, |boost| boost * (self.vx.abs() / params.run.speed))
    }

    /// Forgets a press that has waited for as long as the buffer lasts.
    pub(super) fn expire_press(&mut self, params: &Params, events: &mut Events) {
        if self.last_press.ticks().is_some_and(|early| early >= params.grace.buffer) {
            self.last_press = Age::NEVER;
            events.press_expired = true;
        }
    }

    /// Clearing every stamp is what stops a second jump inside the same window.
    pub(super) fn spend_press(&mut self) {
        (self.last_press, self.last_ground, self.last_wall) = (Age::NEVER, Age::NEVER, Age::NEVER);
        (self.ground, self.wall) = (Ground::Air, None);
    }

    fn launch(&mut self, params: &Params, speed: Speed) {
        self.spend_press();
        (self.vy, self.lift) = (Speed(params.precision.round(speed.0)), Speed::ZERO);
        let sustain_left = match params.release.model {
            Release::Sustain(sustain) => sustain.ticks,
            _ => Ticks::ZERO,
        };
        let thrust_left = params.jump.thrust.map_or(Ticks::ZERO, |thrust| thrust.ticks);
        self.rise = Some(Rise { sustain_left, thrust_left, ..Rise::at(self.vy) });
    }
}
