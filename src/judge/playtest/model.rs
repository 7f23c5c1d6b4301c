//! A guess at what an engine does, flown through the one step function and held against a logged jump.

use crate::base::units::{Hertz, Pixels, Seconds};
use crate::judge::log::{Ending, Flight, Timestep, tolerance};
use crate::jump::sim::{Age, Drag, Input, Params, Release, State, World, step};

/// A model flies from this far above the floor, so that it can fall past its take-off as a logged jump can.
const PERCH: f64 = 65_536.0;
/// Ways in which engines with the same numbers differ at the top of the arc. Rounded constants and 32-bit
/// floats put the launch on either side of a knife edge, and many scripts test for a fall after adding gravity.
pub const TURNS: [fn(&mut Model); 4] = [
    |_| {},
    |model| model.scale_speeds(1.0 - tolerance::KNIFE_EDGE),
    |model| model.scale_speeds(1.0 + tolerance::KNIFE_EDGE),
    |model| {
        model.scale_speeds(1.0 - tolerance::KNIFE_EDGE);
        model.falls_early = true;
    },
];

/// Ticks that the button is down from the launch; zero for a buffered tap. `None` holds it throughout.
pub type Held = Option<u32>;

#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub params: Params,
    pub snap: Option<Snap>,
    /// The tick on which the rise ends already gets the fall's gravity.
    pub falls_early: bool,
}

/// How each tick's move is rounded.
#[derive(Clone, Copy, Debug)]
pub struct Snap {
    pub round: fn(f64) -> f64,
    pub rounding_step: f64,
    /// Added before rounding, in rounding steps, to settle the ties that an engine's last bit decides.
    pub bias: f64,
}

impl Model {
    pub fn of(params: &Params) -> Self {
        Self { params: *params, snap: None, falls_early: false }
    }

    /// The same game at the rate that the log ran at.
    pub fn at_rate_of(mut self, flight: &Flight) -> Self {
        if !has_tick_rate(flight, self.params.tick) {
            self.params.dt = flight.period(self.params.dt);
            self.params.tick = Hertz(self.params.dt.0.recip());
        }
        self
    }

    pub fn scale_speeds(&mut self, factor: f64) {
        let Params { jump, release, .. } = &mut self.params;
        (jump.speed, release.threshold) = (jump.speed * factor, release.threshold * factor);
        if let Some(hang) = &mut jump.hang {
            hang.below = hang.below * factor;
        }
        if let Release::Clamp { to } = &mut release.model {
            *to = *to * factor;
        }
    }

    pub fn scale_gravity(&mut self, factor: f64) {
        let Params { jump, release, .. } = &mut self.params;
        (jump.rise_gravity, jump.fall_gravity) =
            (jump.rise_gravity * factor, jump.fall_gravity * factor);
        if let Release::Gravity(gravity) = &mut release.model {
            *gravity = *gravity * factor;
        }
    }

    pub fn scale_lengths(&mut self, factor: f64) {
        self.scale_speeds(factor);
        self.scale_gravity(factor);
        self.params.jump.max_fall = self.params.jump.max_fall.map(|cap| cap * factor);
    }

    /// Drag that keeps this share of the speed on each sub-step. Its rate is that of Box2D's sum.
    pub fn set_drag(&mut self, kept: f64, before_gravity: bool) {
        let rate = (kept.recip() - 1.0) * f64::from(self.params.substeps) / self.params.dt.0;
        self.params.jump.drag = Some(Drag { rate, kept, before_gravity });
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// The height after each tick, from zero at take-off. `lengths` are the ticks' lengths, as shares of `dt`.
    pub fn fly(&self, held: Held, lengths: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
        let (model, world) = (*self, World::FLAT);
        let start =
            State { y: Pixels(PERCH), last_press: Age::NOW, ..State::start(&model.params, &world) };
        // A log cannot show a press tick that moves nothing, so the take-off is the end of it.
        let idle = usize::from(model.params.jump.idle_launch);
        let heights = (1..).zip(std::iter::repeat_n(1.0, idle).chain(lengths)).scan(
            (start, model.params),
            move |(state, params), (tick, length)| {
                params.dt = model.params.dt * length;
                let input =
                    Input { jump: held.is_none_or(|held| tick <= held), ..Input::default() };
                let jump = &model.params.jump;
                let is_turning =
                    model.falls_early && tick > 1 && state.vy <= jump.rise_gravity * params.dt;
                params.jump.rise_gravity =
                    if is_turning { jump.fall_gravity } else { jump.rise_gravity };
                let before = state.y;
                *state = step(params, &world, *state, input).0;
                if let Some(Snap { round, rounding_step, bias }) = model.snap {
                    state.y = before
                        + Pixels(
                            round((state.y - before).0 / rounding_step + bias) * rounding_step,
                        );
                }
                Some(state.y.0 - PERCH)
            },
        );
        std::iter::once(0.0).chain(heights.skip(idle))
    }

    /// The height at each of the flight's first `count` samples, stepping as the flight did.
    pub fn retrace(&self, held: Held, flight: &Flight, count: usize) -> Vec<f64> {
        if matches!(flight.timestep, Timestep::Varying { .. }) {
            return self
                .fly(held, (1..count).map(|sample| flight.tick(sample) - flight.tick(sample - 1)))
                .collect();
        }
        let ticks: Vec<f64> = self
            .fly(held, std::iter::repeat_n(1.0, (flight.tick(count - 1) as usize).min(8 * count)))
            .collect();
        (0..count).map(|sample| at_tick(&ticks, flight.tick(sample))).collect()
    }

    /// The miss of a model that fits. Most that do not are turned away within a few ticks.
    pub fn residual_if_fits(&self, held: Held, flight: &Flight) -> Option<Residual> {
        let count = compared(flight).end.min(6);
        let errors: Vec<f64> = (self.retrace(held, flight, count).iter().enumerate().skip(1))
            .map(|(sample, height)| flight.height(sample) - height)
            .collect();
        let reach = tolerance::EARLY_MISS * Residual::allowed(flight) + flight.rounding_step.0;
        let is_near = errors.iter().all(|error| (error - errors[0]).abs() <= reach);
        is_near.then(|| self.residual(held, flight)).filter(|miss| miss.fits(flight))
    }

    /// The closer side of any knife edge.
    pub fn residual(&self, held: Held, flight: &Flight) -> Residual {
        let misses = TURNS.map(|turn| {
            let heights = self.with(turn).retrace(held, flight, compared(flight).end + 1);
            Residual::of(flight, |sample| heights[sample])
        });
        misses.into_iter().fold(Residual::TOTAL, Residual::closer)
    }
}

/// Whether the log's ticks are as long as the tuning's, as far as its clock can tell.
pub fn has_tick_rate(flight: &Flight, tick: Hertz) -> bool {
    match flight.timestep {
        Timestep::Counted => true,
        Timestep::Fixed { period: Seconds(period), relative_error } => {
            (period * tick.0 - 1.0).abs() <= f64::from(relative_error).max(tolerance::EVEN_GAP)
        }
        Timestep::Varying { .. } => false,
    }
}

/// Straight between ticks, as a renderer interpolates.
pub fn at_tick(heights: &[f64], tick: f64) -> f64 {
    let index = (tick.max(0.0) as usize).min(heights.len() - 1);
    heights.get(index + 1).map_or(heights[index], |next| {
        heights[index] + (next - heights[index]) * (tick - index as f64)
    })
}

/// The samples in free flight above the take-off. Lower down, a fall cap that no flat jump reaches would count.
pub fn compared(flight: &Flight) -> std::ops::Range<usize> {
    let mut last = (flight.len() - 1).min((flight.free_samples as usize + 1).max(flight.top + 1));
    // Box2D 3 and Rapier stop a body just above the floor, so the step before a tiny last one is cut short too.
    let drop = |to: usize| flight.height(to - 1) - flight.height(to);
    if last > flight.top + 2 && drop(last) < tolerance::AT_REST_AFTER * drop(last - 1) {
        last -= 1;
    }
    1..(flight.top + 1..last).find(|&sample| flight.height(sample) <= 0.0).unwrap_or(last)
}

/// How far a model is from a logged jump, in world units.
#[derive(Clone, Copy, Debug)]
pub struct Residual {
    /// The worst error, after the best shift that contact with the floor could explain.
    pub worst: f64,
    pub typical: f64,
}

impl Residual {
    pub const TOTAL: Self = Self { worst: f64::INFINITY, typical: f64::INFINITY };

    pub fn of(flight: &Flight, simulated: impl Fn(usize) -> f64) -> Self {
        let samples = compared(flight);
        let (mut least, mut most, mut sum, mut squares) =
            (f64::INFINITY, f64::NEG_INFINITY, 0.0, 0.0);
        for error in samples.clone().map(|sample| flight.height(sample) - simulated(sample)) {
            (least, most, sum, squares) =
                (least.min(error), most.max(error), sum + error, squares + error * error);
        }
        let apex = flight.apex().0;
        let free = (tolerance::FREE_SHIFT * apex)
            .max(tolerance::CONTACT_MARGIN.min(tolerance::MOST_SHIFT * apex))
            + flight.rounding_step.0;
        let shift = least.midpoint(most).clamp(-free, free);
        // The floor cuts the last step short, but a model that is still well above it has not landed.
        let floor = flight.height(samples.end).max(0.0)
            + free
            + 0.5 * (flight.height(samples.end - 1) - flight.height(samples.end)).abs();
        let overdue = if flight.ending == Ending::Landed
            && flight.free_samples as usize + 1 >= flight.len()
        {
            (simulated(samples.end) - floor).max(0.0)
        } else {
            0.0
        };
        let count = samples.len() as f64;
        let mean_shift = (sum / count).clamp(-free, free);
        let typical =
            ((squares - 2.0 * mean_shift * sum) / count + mean_shift * mean_shift).abs().sqrt()
                + overdue;
        if typical.is_finite() {
            Self { worst: (most - shift).max(shift - least).max(overdue), typical }
        } else {
            Self::TOTAL
        }
    }

    pub fn closer(self, other: Self) -> Self {
        if other.typical < self.typical { other } else { self }
    }

    /// The most that a right model can miss this flight by.
    pub fn allowed(flight: &Flight) -> f64 {
        tolerance::SLACK * flight.apex().0
            + 0.5 * flight.rounding_step.0
            + flight.timestep.time_uncertainty() * flight.height(1) / flight.tick(1)
    }

    pub fn fits(self, flight: &Flight) -> bool {
        self.worst <= Self::allowed(flight)
    }
}
