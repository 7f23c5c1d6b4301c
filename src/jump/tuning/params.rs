//! From a tuning to `Params`: tiles into world units, and seconds into the ticks that they last.

use super::solve::speed_reaching;
use super::{Constants, DragStyle, ReleaseModel, ReleaseOrder, Tuning};
use crate::base::units::{Acceleration, Seconds, Speed, Ticks, Tiles};
use crate::jump::sim::{
    AirParams, Arc, Body, Bounce, BounceParams, DashParams, Drag, FirstTickGravity, GraceParams,
    Hang, Integrator, JumpParams, Params, Precision, Release, ReleaseParams, RunParams, Sustain,
    Thrust, TimerOrder, WallParams, WaterParams, accepted_ticks,
};

impl Tuning {
    /// What the step function runs on, with `exact`, `tap-ratio` and the bounces solved.
    pub fn params(&self) -> Params {
        let mut params = self.solved().unsolved_params();
        let bounce = &self.bounce;
        params.bounce.spring = solve_bounce(&params, bounce.spring_height, bounce.spring_held);
        params.bounce.stomp = solve_bounce(&params, bounce.stomp_height, bounce.stomp_held);
        params
    }

    /// The ticks that a grace window accepts with this tuning's timers.
    fn window(&self, time: Seconds) -> Ticks {
        accepted_ticks(time, self.game.tick, self.grace.timer, self.grace.timer_order)
    }

    /// With the constants as they stand, and no bounces.
    pub(super) fn unsolved_params(&self) -> Params {
        let Self { game, body, .. } = self;
        let is_late = game.integrator == Integrator::Late;
        let bounces = (self.bounce.spring_height + self.bounce.stomp_height).if_on().is_some();
        Params {
            tick: game.tick,
            dt: game.tick.period(),
            tile: game.tile,
            integrator: game.integrator,
            substeps: game.substeps,
            precision: Precision::Float64,
            whole_pixels: game.whole_pixels,
            jump: self.jump_params(),
            release: self.release_params(),
            grace: GraceParams {
                coyote: self.window(self.grace.coyote),
                buffer: self.window(self.grace.buffer),
            },
            run: self.run_params(),
            air: AirParams {
                jumps: self.air.air_jumps,
                speed: self.launch_speed_for(self.air.air_height),
                redirect: self.air.air_redirect,
                launch: self.air.air_launch,
                first_tick_gravity: if is_late {
                    self.air.first_tick_gravity
                } else {
                    FirstTickGravity::None
                },
            },
            wall: WallParams {
                slide: self.wall.wall_slide.if_on().map(|slide| slide * game.tile),
                jump_speed: self.launch_speed_for(self.wall.wall_jump).if_on(),
                kick: self.run.run_speed * game.tile * self.wall.wall_kick,
                coyote: self.window(self.wall.wall_coyote),
                lock: game.tick.ticks_in(self.wall.wall_lock),
                refills: self.wall.wall_refill,
            },
            dash: self.dash_params(),
            bounce: BounceParams {
                spring: None,
                stomp: None,
                can_be_cut: bounces && self.bounce.bounce_cut,
            },
            climb_speed: self.ladder.climb_speed.if_on().map(|speed| speed * game.tile),
            water: self.water_params(),
            body: Body {
                width: body.body_width * game.tile,
                height: body.body_height * game.tile,
                corner_correction: body.corner_nudge * game.tile,
                friction: body.friction,
                drop_through: game.tick.ticks_in(body.drop_through),
                inherit: body.platform_speed,
                vertical_first: false,
            },
        }
    }

    fn release_params(&self) -> ReleaseParams {
        let (tap, tick) = (&self.tap, self.game.tick);
        let Constants { gravity, jump_speed } = self.constants();
        let model = match tap.release {
            ReleaseModel::Cut => Release::Cut { kept: tap.cut },
            ReleaseModel::Clamp => Release::Clamp { to: jump_speed * tap.cut },
            ReleaseModel::Gravity => Release::Gravity(gravity * tap.release_gravity),
            ReleaseModel::None => Release::None,
            ReleaseModel::Sustain => {
                let time = self.sustain_time(self.running_launch());
                let after_launch =
                    accepted_ticks(time, tick, tap.sustain_timer, TimerOrder::CountFirst);
                Release::Sustain(Sustain {
                    ticks: if time > Seconds::ZERO { after_launch.next() } else { Ticks::ZERO },
                    with_gravity: tap.sustain_gravity,
                    kept: tap.sustain_cut,
                    ceiling_grace: tick.ticks_in(tap.ceiling_grace),
                })
            }
        };
        let after_gravity = match tap.release_order {
            ReleaseOrder::Auto => self.game.integrator == Integrator::Late,
            order => order == ReleaseOrder::After,
        };
        let (min_hold, threshold) = (tick.ticks_in(tap.min_hold), jump_speed * tap.release_above);
        let repeats = tap.cut_repeats && tap.release == ReleaseModel::Cut;
        ReleaseParams { model, after_gravity, repeats, min_hold, threshold }
    }

    fn run_params(&self) -> RunParams {
        let run = &self.run;
        let speed = run.run_speed * self.game.tile;
        let rate =
            |time: Seconds| time.if_on().map_or(Acceleration(f64::INFINITY), |time| speed / time);
        RunParams {
            speed,
            air_speed: run.air_run_speed.if_on().map(|speed| speed * self.game.tile),
            sprint_speed: run.sprint_speed.if_on().map(|speed| speed * self.game.tile),
            turning: run.turn_time.if_on().and_then(|time| (speed / time).if_on()),
            acceleration: rate(run.accel_time),
            braking: rate(run.brake_time),
            overspeed_braking: rate(run.overspeed_time.if_on().unwrap_or(run.brake_time)),
            air_control: run.air_control,
            takeoff_push: run.takeoff_push * self.game.tile,
        }
    }

    fn jump_params(&self) -> JumpParams {
        let Constants { gravity, jump_speed } = self.constants();
        let hang =
            Hang { gravity_share: self.jump.apex_hang, below: jump_speed * self.jump.hang_below };
        let thrust = Thrust {
            acceleration: gravity * self.tap.thrust,
            ticks: self.game.tick.ticks_in(self.tap.thrust_time),
        };
        JumpParams {
            speed: jump_speed,
            rise_gravity: gravity,
            fall_gravity: self.fall_gravity(),
            max_fall: self.fall.max_fall.if_on().map(|cap| cap * self.game.tile),
            fast_fall: self.fall.fast_fall,
            hang: (hang.gravity_share < 1.0).then_some(hang),
            idle_launch: self.game.idle_launch,
            run_boost: self.run.run_speed.if_on().and((jump_speed * self.jump.run_boost).if_on()),
            thrust: (self.tap.thrust > 0.0).then_some(thrust),
            drag: (self.fall.drag > 0.0).then(|| self.drag()),
        }
    }

    fn drag(&self) -> Drag {
        let rate = self.fall.drag;
        let per_step = rate * self.game.tick.period().0 / f64::from(self.game.substeps);
        let (kept, before_gravity) = match self.game.drag_style {
            DragStyle::DivideAfter => (1.0 / (1.0 + per_step), false),
            DragStyle::MultiplyBefore => ((1.0 - per_step).max(0.0), true),
            DragStyle::DecayBefore => ((-per_step).exp(), true),
            DragStyle::DecayAfter => ((-per_step).exp(), false),
        };
        Drag { rate, kept, before_gravity }
    }

    fn dash_params(&self) -> Option<DashParams> {
        let Self { dash, game, .. } = self;
        Some(DashParams {
            speed: dash.dash_speed.if_on()? * game.tile,
            ticks: game.tick.ticks_in(dash.dash_time.if_on()?).max(Ticks(1)),
            directions: dash.dash_directions,
            with_gravity: dash.dash_gravity,
            in_air: u8::try_from(dash.air_dashes).unwrap_or(u8::MAX),
            refill: dash.dash_refill,
            cooldown: game.tick.ticks_in(dash.dash_cooldown),
            exit_speed: self.run.run_speed * game.tile * dash.dash_exit,
            exit_up: dash.dash_exit_up,
        })
    }

    fn water_params(&self) -> Option<WaterParams> {
        let (water, tile) = (&self.water, self.game.tile);
        (*water != Self::default().water).then(|| WaterParams {
            gravity_share: water.water_gravity,
            max_fall: water.water_max_fall.if_on().map(|cap| cap * tile),
            launch_share: water.water_launch,
            stroke: water.swim_stroke.if_on().map(|stroke| stroke * tile),
        })
    }
}

/// The speeds at which the stepped bounce reaches `height`, and `held` times that with a hold.
fn solve_bounce(params: &Params, height: Tiles, held: f64) -> Option<Bounce> {
    let speed_for = |height: Tiles, is_held: bool| {
        let height = height * params.tile;
        let by_formula = Speed((2.0 * params.jump.rise_gravity.0 * height.0).sqrt());
        speed_reaching(height, by_formula, |speed| {
            Arc::bounce(params, Bounce { speed, held_speed: speed }, is_held).flight().apex
        })
    };
    let speed = speed_for(height.if_on()?, params.bounce.can_be_cut);
    Some(Bounce {
        speed,
        held_speed: if held > 1.0 { speed_for(height * held, true) } else { speed },
    })
}
