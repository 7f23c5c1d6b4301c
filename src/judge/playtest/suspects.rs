//! The usual mistakes. Each changes one thing in the tuning's model, and says what a match means.

use super::fit::{FitParameter, GRAVITY, LAUNCH, ObservedJump};
use super::model::{Model, Snap};
use crate::base::text::{number, significant};
use crate::base::units::{Pixels, Seconds, Speed};
use crate::judge::log::tolerance;
use crate::jump::finding::{Code, log_codes as codes};
use crate::jump::sim::{Integrator, Params};

/// Rates that a step's length is copied from.
pub const STEP_RATES: [f64; 9] = [30.0, 50.0, 60.0, 64.0, 90.0, 100.0, 120.0, 144.0, 240.0];

pub struct Suspect {
    pub code: &'static Code,
    /// It has a number to fit, so it counts for less than a suspect that fits as it stands.
    pub is_fitted: bool,
    /// The models to try, from the tuning's at the log's pace. The last argument is the tuning itself.
    pub models: fn(Model, ObservedJump, &Params) -> Vec<Model>,
    /// The evidence and the cure, from the model that fits and the tuning.
    pub message: fn(&Model, &Params) -> String,
}

pub static SUSPECTS: [Suspect; 10] = [
    Suspect {
        code: &codes::GRAVITY_TWICE,
        is_fitted: false,
        models: |model, _, _| {
            // The script may add its fall gravity to the world's plain one.
            let plain = model.params.jump.rise_gravity;
            let added = model.with(|model| {
                model.params.jump.rise_gravity += plain;
                model.params.jump.fall_gravity += plain;
            });
            vec![model.with(|model| model.scale_gravity(2.0)), added]
        },
        message: |model, tuning| {
            format!(
                "gravity is 2.00× the tuning's: it is probably applied by both the world and your script; \
                 to bring {} px/s² back to {}, set the body's own gravity to 0 or stop adding it by hand",
                significant(model.params.jump.rise_gravity.0, 4),
                significant(tuning.jump.rise_gravity.0, 4),
            )
        },
    },
    Suspect {
        code: &codes::FALL_MULT_MISSING,
        is_fitted: false,
        models: |model, _, _| {
            vec![
                model.with(|model| model.params.jump.fall_gravity = model.params.jump.rise_gravity),
            ]
        },
        message: |_, tuning| {
            format!(
                "the body falls with its rise gravity, not {}× that: use {} px/s² while it is falling",
                number(tuning.jump.fall_gravity / tuning.jump.rise_gravity, 2),
                significant(tuning.jump.fall_gravity.0, 5),
            )
        },
    },
    Suspect {
        code: &codes::GRAVITY_WITHOUT_DELTA,
        is_fitted: false,
        models: |model, _, _| vec![model.with(|model| model.scale_gravity(model.params.tick.0))],
        message: |model, _| {
            format!(
                "a whole second of gravity is added on every tick, {}× too much: write `velocity.y += gravity * delta`",
                number(model.params.tick.0, 0),
            )
        },
    },
    Suspect {
        code: &codes::DELTA_TWICE,
        is_fitted: false,
        models: |model, _, _| vec![model.with(|model| model.scale_lengths(model.params.dt.0))],
        message: |model, _| {
            format!(
                "the jump has the right timing and 1/{} of the height: the move is multiplied by delta twice; \
                 give move_and_slide or the body a velocity, not velocity * delta",
                number(model.params.tick.0, 0),
            )
        },
    },
    Suspect {
        code: &codes::STEP_SIZE_MISMATCH,
        is_fitted: false,
        models: |model, _, tuning| {
            let steps = STEP_RATES.into_iter().map(|rate| Seconds(rate.recip())).chain([tuning.dt]);
            let others =
                steps.filter(|dt| (*dt / model.params.dt - 1.0).abs() > tolerance::OTHER_STEP);
            others.map(|dt| model.with(|model| model.params.dt = dt)).collect()
        },
        message: wrong_step,
    },
    Suspect {
        code: &codes::STEP_SIZE_MISMATCH,
        is_fitted: true,
        models: |model, observed, _| {
            const STEP: FitParameter = |model, factor| model.params.dt = model.params.dt * factor;
            let (apex, apex_tick) = observed.top_of(&model);
            let guess = model
                .with(|model| STEP(model, apex_tick / observed.flight.tick(observed.flight.top)));
            let is_as_high =
                (observed.flight.apex().0 / apex - 1.0).abs() < tolerance::WRONG_STEP_HEIGHT;
            if is_as_high && !observed.peaks_like(&model) {
                vec![observed.fit(guess, [STEP])]
            } else {
                Vec::new()
            }
        },
        message: wrong_step,
    },
    Suspect {
        code: &codes::POSITION_SNAPPED,
        is_fitted: false,
        models: |model, observed, _| {
            let Some(Pixels(rounding_step)) = observed.flight.rounding_step.if_on() else {
                return Vec::new();
            };
            // Fixed-point constants give whole steps already, and snapping would change nothing.
            let is_whole = |length: f64| {
                (length / rounding_step - (length / rounding_step).round()).abs()
                    < tolerance::EXACT_SNAP
            };
            let Params { jump, dt, .. } = model.params;
            if is_whole((jump.speed * dt).0) && is_whole((jump.rise_gravity * dt * dt).0) {
                return Vec::new();
            }
            let ways: [fn(f64) -> f64; 4] = [f64::round, f64::floor, f64::ceil, f64::trunc];
            let snaps = ways.into_iter().flat_map(|round| {
                [0.0, -tolerance::SNAP_BIAS, tolerance::SNAP_BIAS].map(|bias| Snap {
                    round,
                    rounding_step,
                    bias,
                })
            });
            snaps.map(|snap| Model { snap: Some(snap), ..model }).collect()
        },
        message: |model, _| {
            format!(
                "the body's own position is rounded to {} px on every tick, which loses the fractions: \
                 keep it in a float, and round only where it is drawn",
                number(model.snap.map_or(1.0, |snap| snap.rounding_step), 5),
            )
        },
    },
    Suspect {
        code: &codes::WRONG_SCALE,
        is_fitted: true,
        models: |model, observed, _| {
            let guess = model.with(|model| {
                model.scale_lengths(observed.flight.apex().0 / observed.top_of(model).0);
            });
            if guess.params.jump.speed.0.is_normal() && observed.peaks_like(&model) {
                vec![observed.fit(guess, [Model::scale_lengths])]
            } else {
                Vec::new()
            }
        },
        message: |model, tuning| {
            let factor = model.params.jump.speed / tuning.jump.speed;
            format!(
                "the timing is right but every length is {}× the tuning's, as if the tile size were {} and not {}: \
                 check --tile and the engine's pixels per unit",
                significant(factor, 3),
                significant(tuning.tile.0 * factor, 3),
                significant(tuning.tile.0, 4),
            )
        },
    },
    Suspect {
        code: &codes::SPEED_CLAMP,
        is_fitted: true,
        models: |model, observed, _| {
            // The limit comes after the first step's gravity, and holds on the way down too.
            let limit = |model: &mut Model| {
                let Params { jump, dt, substeps, integrator, .. } = model.params;
                let share =
                    if integrator == Integrator::Euler { 1.0 / f64::from(substeps) } else { 0.0 };
                let limit = jump.speed - jump.rise_gravity * dt * share;
                model.params.jump.max_fall = Some(limit.max(Speed(1e-9)));
            };
            let first_step =
                Speed(observed.flight.height(1) / observed.flight.tick(1) / model.params.dt.0);
            let guess = model.with(|model| {
                model.params.jump.speed =
                    first_step + model.params.jump.rise_gravity * model.params.dt;
            });
            if guess.params.jump.speed > model.params.jump.speed * tolerance::OVER_THE_LAUNCH
                || !observed.peaks_like(&guess)
            {
                return Vec::new();
            }
            let clamped = observed.fit_rise(guess, [LAUNCH]).with(limit);
            if clamped.params.jump.speed < model.params.jump.speed * tolerance::LIMITED_LAUNCH {
                vec![clamped]
            } else {
                Vec::new()
            }
        },
        message: |model, tuning| {
            let limit = model.params.jump.max_fall.unwrap_or_default();
            format!(
                "speed is limited to {} px/s, below the launch's {}: raise the body's speed limit, and cap only the fall",
                significant(limit.0, 3),
                significant(tuning.jump.speed.0, 4)
            )
        },
    },
    Suspect {
        code: &codes::LINEAR_DAMPING,
        is_fitted: true,
        models: |model, observed, _| {
            const DAMPING: FitParameter = |model, factor| {
                if let Some(drag) = model.params.jump.drag {
                    model.set_drag(
                        1.0 / (1.0 + (drag.kept.recip() - 1.0) * factor),
                        drag.before_gravity,
                    );
                }
            };
            // Drag barely touches the first step, and only ever lowers the top.
            let (flight, undamped) =
                (observed.flight, model.retrace(observed.held, observed.flight, 2)[1]);
            let is_launched_alike = (flight.height(1) - undamped).abs()
                < tolerance::DAMPED_FIRST_STEP * undamped + flight.rounding_step.0;
            if !is_launched_alike
                || flight.apex().0
                    > tolerance::DAMPED_APEX * observed.top_of(&model).0 + flight.rounding_step.0
            {
                return Vec::new();
            }
            let kept = 1.0 / (1.0 + model.params.dt.0 / f64::from(model.params.substeps));
            let orders = [false, true].map(|before| {
                observed.fit(model.with(|damped| damped.set_drag(kept, before)), [DAMPING])
            });
            // An engine that damps elsewhere in the tick spares the launch or gravity up to one tick of it.
            let loose = observed.fit(orders[0], [DAMPING, LAUNCH, GRAVITY]);
            let (jump, own) = (loose.params.jump, model.params.jump);
            let rate = |model: &Model| model.params.jump.drag.map_or(0.0, |drag| drag.rate);
            let spared =
                1.0 - tolerance::SPARED..1.0 + tolerance::SPARED + rate(&loose) * model.params.dt.0;
            let is_damping = spared.contains(&(jump.speed / own.speed))
                && spared.contains(&(jump.rise_gravity / own.rise_gravity));
            let is_exact =
                orders.iter().any(|order| order.residual(observed.held, flight).fits(flight));
            let all = orders.into_iter().chain((is_damping && !is_exact).then_some(loose));
            all.filter(|model| rate(model) > tolerance::LEAST_DRAG).collect()
        },
        message: |model, tuning| {
            let rate =
                |params: &Params| significant(params.jump.drag.map_or(0.0, |drag| drag.rate), 2);
            format!(
                "the body loses speed as a linear damping of {} would make it: set its linear damping (drag) \
                 to {}, or tune with the engine's",
                rate(&model.params),
                rate(tuning),
            )
        },
    },
];

fn wrong_step(model: &Model, _: &Params) -> String {
    let Params { tick, dt, .. } = model.params;
    format!(
        "the loop runs at {} Hz but each tick steps the world by 1/{} s, so the game plays at {}% speed: \
         step by the loop's own tick length, and check the time scale",
        number(tick.0, 1),
        number(dt.0.recip(), 1),
        number(tick.0 * dt.0 * 100.0, 0),
    )
}

/// The orders of gravity and movement that engines use, other than the model's own.
pub fn other_orders(model: Model) -> impl Iterator<Item = Model> {
    use Integrator::{Euler, Explicit, Half, Late};
    let orders =
        [(Euler, 1), (Late, 1), (Explicit, 1), (Half, 1), (Euler, 4), (Euler, 2), (Euler, 8)];
    let own = (model.params.integrator, model.params.substeps);
    orders.into_iter().filter(move |order| *order != own).map(move |(integrator, substeps)| {
        model.with(|model| {
            (model.params.integrator, model.params.substeps) = (integrator, substeps);
            model.params.release.after_gravity = integrator == Late;
        })
    })
}

pub fn order_in_words(params: &Params) -> String {
    match (params.integrator, params.substeps) {
        (Integrator::Euler, 1) => "adds gravity and then moves".to_owned(),
        (Integrator::Late, 1) => "skips gravity on the launch tick".to_owned(),
        (Integrator::Explicit, 1) => "moves and then adds gravity".to_owned(),
        (Integrator::Half, 1) => "adds half of gravity on each side of the move".to_owned(),
        (_, substeps) => format!("takes {substeps} sub-steps a tick"),
    }
}
