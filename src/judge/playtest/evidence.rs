//! Puts into words how an engine's order, clock and constants differ from the tuning's.

use super::cause::Cause;
use super::model::{Model, has_tick_rate};
use super::suspects::order_in_words;
use crate::base::text::{number, signed_percent, significant};
use crate::base::units::Ticks;
use crate::judge::log::{Flight, Timestep, tolerance};
use crate::jump::finding::log_codes as codes;
use crate::jump::sim::{Params, Release};
use crate::jump::tuning::{Edit, knobs};

pub fn wrong_order(engine: &Model, tuning: &Params, rank: u32) -> Cause {
    let message = format!(
        "each tick {}, where the tuning {}",
        order_in_words(&engine.params),
        order_in_words(tuning)
    );
    Cause::new(&codes::WRONG_INTEGRATOR, rank, message)
        .with_fix("use the engine's order", order_edits(&engine.params, tuning))
}

pub fn order_edits(engine: &Params, tuning: &Params) -> Vec<Edit> {
    let word =
        <crate::jump::sim::Integrator as strum::VariantNames>::VARIANTS[engine.integrator as usize];
    let edits = [
        (engine.integrator != tuning.integrator).then(|| Edit::word(&knobs::INTEGRATOR, word)),
        (engine.substeps != tuning.substeps)
            .then(|| Edit::number(&knobs::SUBSTEPS, f64::from(engine.substeps))),
    ];
    edits.into_iter().flatten().collect()
}

pub fn clock_cause(flight: &Flight, tuning: &Params) -> Option<Cause> {
    match flight.timestep {
        _ if has_tick_rate(flight, tuning.tick) => None,
        Timestep::Varying { mean, .. } => {
            let lengths = (1..flight.len())
                .map(|sample| (flight.tick(sample) - flight.tick(sample - 1)) * mean.0 * 1000.0);
            let (shortest, longest) = lengths
                .fold((f64::INFINITY, 0.0_f64), |(low, high), ms| (low.min(ms), high.max(ms)));
            let message = format!(
                "the body moves by each frame's own time ({} to {} ms), so the jump changes with the frame rate: \
                 move it in the engine's fixed update, or in fixed steps of your own",
                number(shortest, 1),
                number(longest, 1),
            );
            Some(Cause::new(&codes::VARIABLE_DT, 1, message))
        }
        _ => {
            let rate = rounded(flight.period(tuning.dt).0.recip(), 4);
            let message = format!(
                "physics ticks at {rate} Hz, not the tuning's {}: set the engine's rate, or tune for it",
                number(tuning.tick.0, 2)
            );
            Some(
                Cause::new(&codes::TICK_MISMATCH, 1, message)
                    .with_fix("use the engine's rate", vec![Edit::number(&knobs::TICK, rate)]),
            )
        }
    }
}

pub fn rounded(value: f64, digits: usize) -> f64 {
    significant(value, digits).parse().unwrap_or(value)
}

/// How long a held button keeps the launch speed.
pub fn sustained(params: &Params) -> Ticks {
    if let Release::Sustain(sustain) = params.release.model { sustain.ticks } else { Ticks::ZERO }
}

/// The constants that are more than a rounding apart, as a list. `None` if there are none.
pub fn differences(engine: &Params, tuning: &Params) -> Option<String> {
    let compare = |name: &str, seen: f64, expected: f64| {
        ((seen / expected - 1.0).abs() > tolerance::SAME_CONSTANT).then(|| {
            format!(
                "{name} is {}, not {} ({})",
                significant(seen, 4),
                significant(expected, 4),
                signed_percent(seen / expected - 1.0)
            )
        })
    };
    let (seen, expected) = (&engine.jump, &tuning.jump);
    let cap = match (seen.max_fall, expected.max_fall) {
        (Some(seen), Some(expected)) => compare("the fall cap", seen.0, expected.0),
        (Some(seen), None) => {
            Some(format!("the fall is capped at {} px/s", significant(seen.0, 4)))
        }
        (None, Some(expected)) => {
            Some(format!("the fall passes the cap of {} px/s", significant(expected.0, 4)))
        }
        (None, None) => None,
    };
    let release = match (engine.release.model, tuning.release.model) {
        (Release::Cut { kept }, Release::Cut { kept: expected }) => {
            compare("the cut", kept, expected)
        }
        (Release::Clamp { to }, Release::Clamp { to: other }) => {
            compare("the cut", to / seen.speed, other / expected.speed)
        }
        (Release::Gravity(gravity), Release::Gravity(other)) => {
            compare("release gravity", gravity.0, other.0)
        }
        (Release::Sustain(sustain), Release::Sustain(other)) => {
            compare("the sustain's cut", sustain.kept, other.kept)
        }
        _ => None,
    };
    let parts = [
        compare("launch speed", seen.speed.0, expected.speed.0),
        compare("rise gravity", seen.rise_gravity.0, expected.rise_gravity.0),
        compare("fall gravity", seen.fall_gravity.0, expected.fall_gravity.0),
        cap,
        (sustained(engine) != sustained(tuning)).then(|| {
            format!(
                "the launch speed is kept for {}, not {}",
                sustained(engine),
                sustained(tuning).0
            )
        }),
        release,
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}
