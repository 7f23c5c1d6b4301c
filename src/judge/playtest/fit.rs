//! Turns a model's constants until it flies as a logged jump did.

use serde::Serialize;

use super::model::{Held, Model, TURNS, compared};
use crate::base::units::{Acceleration, Hertz, Seconds, Speed, Ticks};
use crate::judge::log::{Flight, Shape, Timestep, least_squares, median, tolerance};
use crate::jump::sim::{Release, Sustain};

/// Multiplies one of a model's constants.
pub type FitParameter = fn(&mut Model, f64);

pub const LAUNCH: FitParameter = Model::scale_speeds;
pub const GRAVITY: FitParameter = Model::scale_gravity;
const FALL_GRAVITY: FitParameter =
    |model, factor| model.params.jump.fall_gravity = model.params.jump.fall_gravity * factor;
const RELEASE: FitParameter = |model, factor| match &mut model.params.release.model {
    Release::Cut { kept } => *kept = (*kept * factor).min(1.0),
    Release::Clamp { to } => *to = *to * factor,
    Release::Gravity(gravity) => *gravity = *gravity * factor,
    Release::Sustain(sustain) => sustain.kept = (sustain.kept * factor).min(1.0),
    Release::None => {}
};

/// The engine's constants as measured, in the log's own seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fit {
    pub tick: Hertz,
    pub jump_speed: Speed,
    pub rise_gravity: Acceleration,
    pub fall_gravity: Acceleration,
    /// `None` if no fall in the log reaches a cap.
    pub max_fall: Option<Speed>,
    /// The share of speed that a release keeps. `None` if the log has no release, or the tuning no cut or clamp.
    pub cut: Option<f64>,
}

impl Fit {
    pub fn of(model: &Model, max_fall: Option<Speed>, has_release: bool) -> Self {
        let (tick, jump) = (model.params.tick, model.params.jump);
        let cut = match model.params.release.model {
            Release::Cut { kept } => Some(kept),
            Release::Clamp { to } => Some(to / jump.speed),
            _ => None,
        };
        let (jump_speed, rise_gravity, fall_gravity) =
            (jump.speed, jump.rise_gravity, jump.fall_gravity);
        Self {
            tick,
            jump_speed,
            rise_gravity,
            fall_gravity,
            max_fall,
            cut: cut.filter(|_| has_release),
        }
    }
}

impl std::fmt::Display for Fit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |value| crate::base::text::significant(value, 4);
        write!(
            f,
            "{} Hz, launch {} px/s, ",
            crate::base::text::number(self.tick.0, 1),
            shown(self.jump_speed.0)
        )?;
        write!(
            f,
            "gravity {} rising, {} falling",
            shown(self.rise_gravity.0),
            shown(self.fall_gravity.0)
        )?;
        if let Some(cap) = self.max_fall {
            write!(f, ", cap {}", shown(cap.0))?;
        }
        self.cut.map_or(Ok(()), |cut| write!(f, ", cut {}", crate::base::text::number(cut, 2)))
    }
}

/// A logged jump, and how long its button is taken to have been down, in the log's ticks.
#[derive(Clone, Copy)]
pub struct ObservedJump<'a> {
    pub flight: &'a Flight,
    pub held: Held,
}

impl ObservedJump<'_> {
    /// Fits on the rise first, where there is no knife edge to fall over, and then on the whole arc.
    pub fn fit<const N: usize>(self, model: Model, parameters: [FitParameter; N]) -> Model {
        let rising = self.fit_rise(model, parameters);
        self.closest([rising, self.descend(rising, parameters, compared(self.flight).end)])
    }

    pub fn fit_rise<const N: usize>(self, model: Model, parameters: [FitParameter; N]) -> Model {
        self.descend(model, parameters, self.flight.top + 1)
    }

    /// Launch speed, both gravities, the cap and the length of any sustain.
    pub fn fit_constants(self, model: Model) -> Model {
        let own = self.fit_parabolas(model);
        let (flight, steady) = (self.flight, self.steady_ticks());
        let sustain = match model.params.release.model {
            _ if own.residual(self.held, flight).fits(flight) => return own,
            Release::Sustain(sustain) => sustain,
            _ if steady > 2 => Sustain {
                ticks: Ticks::ZERO,
                with_gravity: false,
                kept: 1.0,
                ceiling_grace: Ticks::ZERO,
            },
            _ => return own,
        };
        let other = self.fit_parabolas(model.with(|model| {
            model.params.release.model =
                Release::Sustain(Sustain { ticks: Ticks(steady), ..sustain });
        }));
        self.closest([own, other])
    }

    /// How long the rise keeps its launch speed.
    fn steady_ticks(self) -> u32 {
        let flight = self.flight;
        let step = |to: usize| flight.height(to) - flight.height(to - 1);
        // From the second step, because a contact margin changes the first.
        let is_steady = |to: &usize| {
            (step(*to) - step(2)).abs() <= tolerance::LAST_DIGIT * step(2) + flight.rounding_step.0
        };
        (3..=flight.top).take_while(is_steady).last().unwrap_or(0) as u32
    }

    fn fit_parabolas(self, mut model: Model) -> Model {
        let flight = self.flight;
        let (apex, apex_tick) = self.top_of(&model);
        if apex > 0.0 {
            let (taller, slower) = (flight.apex().0 / apex, flight.top as f64 / apex_tick);
            model.scale_speeds(taller / slower);
            model.scale_gravity(taller / slower / slower);
        }
        let fastest =
            Speed(fall_steps(flight, compared(flight).end).fold(0.0, f64::max) / model.params.dt.0);
        let cap = plateau(flight, compared(flight).end).map(|step| Speed(step / model.params.dt.0));
        model.params.jump.max_fall = cap.or(model
            .params
            .jump
            .max_fall
            .filter(|cap| *cap > fastest * tolerance::CAP_REACHED));

        let rising = self.fit_rise(model, [LAUNCH, GRAVITY]);
        let end = compared(flight).end;
        let sides = TURNS.map(|turn| self.descend(rising.with(turn), [FALL_GRAVITY], end));
        let best = self.closest(sides);
        self.closest([best, self.descend(best, [LAUNCH, GRAVITY, FALL_GRAVITY], end)])
    }

    pub fn fit_release(self, model: Model) -> Model {
        // A parameter cannot turn a zero, and one at its stop has no slope to follow.
        let start = model.with(|model| {
            if let Release::Cut { kept } | Release::Sustain(Sustain { kept, .. }) =
                &mut model.params.release.model
            {
                *kept = kept.clamp(0.1, 0.9);
            }
        });
        self.closest([model, self.fit(start, [RELEASE])])
    }

    /// The constants and the release together, for a log that has only released jumps.
    pub fn fit_all(self, model: Model) -> Model {
        let plain = self.fit_constants(model);
        let with_release = self.fit_rise(plain, [LAUNCH, GRAVITY, RELEASE]);
        let end = compared(self.flight).end;
        if plain.residual(self.held, self.flight).fits(self.flight) {
            plain
        } else {
            self.closest([plain, self.descend(with_release, [FALL_GRAVITY], end)])
        }
    }

    /// Whether the model peaks about when the jump does. Far cheaper than a fit that is bound to fail.
    pub fn peaks_like(self, model: &Model) -> bool {
        let (flight, top) = (self.flight, self.flight.tick(self.flight.top));
        let flat = (flight.rounding_step / flight.apex()).sqrt();
        (self.top_of(model).1 - top).abs()
            <= tolerance::PEAK_TICKS
                + top * (tolerance::PEAK_SHARE + tolerance::PEAK_ROUNDING * flat)
    }

    /// The model's apex, and the sample that it comes on.
    pub fn top_of(self, model: &Model) -> (f64, f64) {
        let heights = model
            .fly(self.held, std::iter::repeat_n(1.0, 4096))
            .take_while(|height| *height >= 0.0);
        heights.zip(0..).fold((0.0, 0.0), |top, (height, tick)| {
            if height > top.0 { (height, f64::from(tick)) } else { top }
        })
    }

    fn closest<const N: usize>(self, models: [Model; N]) -> Model {
        let scored = models.map(|model| (model.residual(self.held, self.flight).typical, model));
        scored.into_iter().fold(scored[0], |best, next| if next.0 < best.0 { next } else { best }).1
    }

    /// Gauss-Newton on the samples before `end`. The arc may be shifted as a whole, as contact margins shift it.
    fn descend<const N: usize>(
        self,
        mut model: Model,
        parameters: [FitParameter; N],
        end: usize,
    ) -> Model {
        const PROBE: f64 = 1e-6;
        let errors = |model: &Model| {
            let heights = model.retrace(self.held, self.flight, end);
            let errors: Vec<f64> =
                (1..end).map(|sample| self.flight.height(sample) - heights[sample]).collect();
            // With few samples, or rounded ones, the take-off is better known than a shift could be fitted.
            let is_free = end > N + 3
                && self.flight.rounding_step.0 < tolerance::ROUNDING_MATTERS * self.flight.apex().0;
            let shift =
                if is_free { errors.iter().sum::<f64>() / errors.len() as f64 } else { 0.0 };
            errors.into_iter().map(|error| error - shift).collect::<Vec<_>>()
        };
        let size = |errors: &[f64]| errors.iter().map(|error| error * error).sum::<f64>();
        let mut now = errors(&model);
        for _ in 0..12 {
            let probed = parameters
                .map(|parameter| errors(&model.with(|model| parameter(model, 1.0 + PROBE))));
            let rows = now.iter().enumerate().map(|(row, error)| {
                (probed.each_ref().map(|other| (error - other[row]) / PROBE), *error)
            });
            let Some((turns, _)) = least_squares(rows) else { break };
            let turned = [1.0, 0.3].into_iter().map(|share| {
                let factors = turns.map(|turn| (1.0 + turn * share).clamp(0.25, 4.0));
                let turned = model.with(|model| {
                    parameters
                        .iter()
                        .zip(factors)
                        .for_each(|(parameter, factor)| parameter(model, factor));
                });
                (errors(&turned), turned)
            });
            let Some((next, better)) = turned.into_iter().find(|(next, _)| size(next) < size(&now))
            else {
                break;
            };
            let has_settled = size(&next) > tolerance::FIT_SETTLED * size(&now)
                || turns.iter().all(|turn| turn.abs() < tolerance::FIT_TURN);
            (now, model) = (next, better);
            if has_settled {
                break;
            }
        }
        model
    }
}

/// The drop per tick of each step down, before sample `end`.
fn fall_steps(flight: &Flight, end: usize) -> impl Iterator<Item = f64> {
    (flight.top + 1..end).map(|sample| {
        (flight.height(sample - 1) - flight.height(sample))
            / (flight.tick(sample) - flight.tick(sample - 1))
    })
}

/// The drop per tick at which a fall stops gathering speed before sample `end`, if it does.
pub fn plateau(flight: &Flight, end: usize) -> Option<f64> {
    let steps: Vec<f64> = fall_steps(flight, end).collect();
    let (last, rounding_step) = (*steps.last()?, flight.rounding_step.0);
    let noise = rounding_step
        + last
            * if matches!(flight.timestep, Timestep::Varying { .. }) {
                tolerance::UNEVEN_CAP
            } else {
                tolerance::EVEN_CAP
            };
    let level = steps.iter().rev().take_while(|step| (*step - last).abs() <= noise).count();
    // Rounding makes any fall look level for as long as gravity takes to add two rounding steps.
    let gain = last / (steps.len() - level + 1) as f64;
    let mean = steps[steps.len() - level..].iter().sum::<f64>() / level as f64;
    (level >= 2 && (level - 1) as f64 * gain > tolerance::FEW_STEPS * rounding_step && last > 0.0)
        .then_some(mean)
}

/// The cap that the falls in these flights reach, given the tuning's tick length.
pub fn fall_cap<'a>(flights: impl Iterator<Item = &'a Flight>, dt: Seconds) -> Option<Speed> {
    let mut caps: Vec<f64> = flights
        .filter_map(|flight| {
            Some(
                plateau(flight, (flight.len() - 1).min(flight.free_samples as usize + 1))?
                    / flight.period(dt).0,
            )
        })
        .collect();
    Some(Speed(median(&mut caps))).filter(|cap| cap.0.is_finite())
}

/// A contact margin on the first step can pass for a release, and rounding blurs when a release came.
pub fn readings(observed: ObservedJump<'_>) -> Vec<ObservedJump<'_>> {
    let others = match (observed.held, observed.flight.shape) {
        (Some(held), _)
            if observed.flight.rounding_step.0
                > tolerance::ROUNDING_MATTERS * observed.flight.apex().0 =>
        {
            vec![Some(held + 1), Some(held.saturating_sub(1)), None]
        }
        (Some(1), Shape::Cut(_)) => vec![None],
        _ => Vec::new(),
    };
    [observed]
        .into_iter()
        .chain(others.into_iter().map(|held| ObservedJump { held, ..observed }))
        .collect()
}
