//! Vertical speed over one tick: gravity, drag, and what holding or letting go does to a jump.

use super::collide::Motion;
use super::{FirstTickGravity, Input, Integrator, JumpKind, Params, Release, State, WholePixels};
use crate::base::units::{Acceleration, Pixels, Speed, Ticks};

impl State {
    #[inline(always)]
    pub(super) fn integrate(
        &mut self,
        params: &Params,
        input: Input,
        launched: Option<JumpKind>,
    ) -> Motion {
        let let_go =
            !input.jump && self.rise.is_some_and(|rise| rise.age >= params.release.min_hold);
        let (before, after) = (!params.release.after_gravity, params.release.after_gravity);
        let weightless = self.sustain(params, let_go)
            || (params.integrator == Integrator::Late && self.skips_gravity(params, launched));
        self.release(params, let_go && before);
        let gravity =
            if weightless { Acceleration::ZERO } else { self.gravity(params, input, let_go) };
        let gravity = gravity - self.thrust(params, let_go);

        let round = |value| params.precision.round(value);
        let dt = round(params.dt.0 / f64::from(params.substeps));
        let (cap, lost) = (self.fall_cap(params, input), round(round(gravity.0) * dt));
        let fall = |speed: Speed, share: f64| Speed(round(speed.0 - lost * share)).max(-cap);
        let fall_with_drag = |speed: Speed, share: f64| match params.jump.drag {
            None => fall(speed, share),
            Some(drag) if drag.before_gravity => fall(Speed(round(speed.0 * drag.kept)), share),
            Some(drag) => Speed(round(round(speed.0 - lost * share) * drag.kept)).max(-cap),
        };
        let mut dy = Pixels::ZERO;
        for substep in 1..=params.substeps {
            let release_now = let_go && after && substep == params.substeps;
            let moving = match params.integrator {
                Integrator::Euler | Integrator::Late => {
                    self.vy = fall_with_drag(self.vy, 1.0);
                    self.release(params, release_now);
                    self.vy
                }
                Integrator::Half => {
                    let moving = fall_with_drag(self.vy, 0.5);
                    self.vy = fall(moving, 0.5);
                    self.release(params, release_now);
                    moving
                }
                Integrator::Explicit => {
                    let moving = self.vy;
                    self.vy = fall_with_drag(moving, 1.0);
                    self.release(params, release_now);
                    moving
                }
            };
            dy += Pixels(round(moving.0 * dt));
            if let Some(drag) = params.jump.drag {
                (self.vx, self.drift) = (self.vx * drag.kept, self.drift * drag.kept);
            }
        }
        if params.whole_pixels != WholePixels::Off {
            dy = params.whole_pixels.round(dy);
        }
        Motion { dx: (self.vx + self.drift) * params.dt, dy }
    }

    /// Scripts that add gravity only off the floor, and jump after that, leave these ticks without.
    fn skips_gravity(&self, params: &Params, launched: Option<JumpKind>) -> bool {
        match (launched, params.air.first_tick_gravity) {
            (None, _) => self.ground.is_firm(),
            (Some(JumpKind::Ground), _) | (Some(_), FirstTickGravity::None) => true,
            (Some(kind), FirstTickGravity::AirJumps) => kind != JumpKind::Air,
            (Some(_), FirstTickGravity::OffTheFloor) => false,
        }
    }

    /// Pushes up on the ticks after a launch, until its time is up or the button is let go.
    fn thrust(&mut self, params: &Params, let_go: bool) -> Acceleration {
        let (Some(thrust), Some(rise)) = (params.jump.thrust, &mut self.rise) else {
            return Acceleration::ZERO;
        };
        if let_go {
            rise.thrust_left = Ticks::ZERO;
        }
        if rise.thrust_left == Ticks::ZERO || rise.age == Ticks::ZERO {
            return Acceleration::ZERO;
        }
        rise.thrust_left = rise.thrust_left.previous();
        thrust.acceleration
    }

    /// Holds the launch speed while the sustain lasts. Returns whether that replaces gravity.
    fn sustain(&mut self, params: &Params, let_go: bool) -> bool {
        let (Some(rise), Release::Sustain(sustain)) = (&mut self.rise, params.release.model) else {
            return false;
        };
        if let_go || rise.sustain_left == Ticks::ZERO {
            rise.sustain_left = Ticks::ZERO;
            return false;
        }
        rise.sustain_left = rise.sustain_left.previous();
        self.vy = rise.speed;
        !sustain.with_gravity
    }

    fn release(&mut self, params: &Params, now: bool) {
        let Some(rise) = self.rise.as_mut().filter(|rise| now && !rise.released) else { return };
        rise.released = !params.release.repeats;
        if self.vy > params.release.threshold {
            let speed = match params.release.model {
                Release::Cut { kept } => self.vy * kept,
                Release::Sustain(sustain) => self.vy * sustain.kept,
                Release::Clamp { to } => self.vy.min(to),
                Release::Gravity(_) | Release::None => self.vy,
            };
            self.vy = Speed(params.precision.round(speed.0));
        }
    }

    fn gravity(&self, params: &Params, input: Input, let_go: bool) -> Acceleration {
        let jump = &params.jump;
        let gravity = match params.release.model {
            Release::Gravity(heavier) if let_go && self.vy > params.release.threshold => heavier,
            _ if self.vy > Speed::ZERO => jump.rise_gravity,
            _ => jump.fall_gravity,
        };
        let gravity = self.water(params).map_or(gravity, |water| gravity * water.gravity_share);
        match jump.hang {
            Some(hang) if input.jump && self.vy.abs() < hang.below => gravity * hang.gravity_share,
            _ => gravity,
        }
    }

    fn fall_cap(&self, params: &Params, input: Input) -> Speed {
        let cap = params.jump.max_fall.unwrap_or(Speed(f64::INFINITY));
        let cap = self.water(params).and_then(|water| water.max_fall).unwrap_or(cap);
        match params.wall.slide {
            Some(slide) if self.wall.is_some() && self.wall == input.run => slide.min(cap),
            _ if input.down => cap * params.jump.fast_fall,
            _ => cap,
        }
    }
}
