//! Works out what letting go of the button does in the engine.
//!
//! One tap fits a cut and a clamp alike, so several holds are flown together.

use std::mem::discriminant;

use super::arcs::Arcs;
use super::cause::Cause;
use super::evidence::{differences, rounded, sustained};
use super::fit::{ObservedJump, readings};
use super::jump::{Jump, Kind};
use super::model::Model;
use crate::base::text::number;
use crate::base::units::Ticks;
use crate::judge::log::{median, tolerance};
use crate::jump::finding::log_codes as codes;
use crate::jump::sim::{Params, Release};
use crate::jump::tuning::{Edit, knobs};

/// `model` with the release that most of the `all_observed` follow, keeping its own kind and order where it can.
pub fn fit(model: Model, all_observed: &[ObservedJump]) -> Option<Model> {
    let (own, jump) = (model.params.release, model.params.jump);
    let kinds = [
        own.model,
        Release::Cut { kept: 0.5 },
        Release::Clamp { to: jump.speed * 0.3 },
        Release::Gravity(jump.rise_gravity * 2.0),
    ];
    // A sustain shapes the full jump too, so no other kind can stand in for it.
    let count = if sustained(&model.params) > Ticks(1) { 1 } else { kinds.len() };
    let starts = kinds.into_iter().take(count).flat_map(|kind| {
        [own.after_gravity, !own.after_gravity].map(|after| {
            model.with(|model| {
                (model.params.release.model, model.params.release.after_gravity) = (kind, after);
            })
        })
    });
    let followed = |model: &Model| {
        let fits = |observed: &ObservedJump| {
            observed.held.is_some()
                && model.residual_if_fits(observed.held, observed.flight).is_some()
        };
        all_observed.iter().filter(|observed| readings(**observed).iter().any(fits)).count()
    };
    let witness = *all_observed.first()?;
    let fitted = starts.clone().take(2).chain(starts.map(|start| witness.fit_release(start)));
    let mut best = (0, model);
    for model in fitted {
        let count = followed(&model);
        best = if count > best.0 { (count, model) } else { best };
        if count == all_observed.len() {
            break;
        }
    }
    (2 * best.0 > all_observed.len()).then_some(best.1)
}

/// How far the `all_observed` typically are from `model` with its best release, in world units.
pub fn misfit(model: Model, all_observed: &[ObservedJump]) -> f64 {
    let Some(model) = fit(model, all_observed) else { return f64::INFINITY };
    median(
        &mut all_observed
            .iter()
            .map(|observed| model.residual(observed.held, observed.flight).typical)
            .collect::<Vec<_>>(),
    )
}

/// For an engine whose full jump is right and whose released jumps are not.
pub fn cause(engine: Option<&Model>, tuning: &Params) -> Option<Cause> {
    let Some(Model { params: engine, .. }) = engine else {
        let message = "full jumps match, but no cut, clamp or extra gravity fits the released ones: \
            look for a minimum hold, or a cut that is applied on every tick";
        return Some(Cause::new(&codes::NO_MODEL_FITS, 1, message.to_owned()));
    };
    let difference = match engine.release.model {
        same if discriminant(&same) == discriminant(&tuning.release.model) => {
            differences(engine, tuning)
        }
        Release::Cut { kept } => {
            Some(format!("a release keeps {} of the rise speed", number(kept, 2)))
        }
        Release::Clamp { to } => {
            Some(format!("a release clamps the rise speed to {} px/s", number(to.0, 1)))
        }
        Release::Gravity(gravity) => Some(format!(
            "a release makes gravity {}× as strong",
            number(gravity / engine.jump.rise_gravity, 2)
        )),
        Release::Sustain(_) | Release::None => None,
    };
    if let Some(difference) = difference {
        return Some(Cause::new(
            &codes::DIFFERENT_CONSTANTS,
            1,
            format!("full jumps match, but {difference}"),
        ));
    }
    let order = order_edit(engine, tuning)?;
    let message =
        format!("a release is applied {} that tick's gravity, unlike in the tuning", order.value);
    Some(
        Cause::new(&codes::WRONG_INTEGRATOR, 1, message)
            .with_fix("use the engine's order", vec![order]),
    )
}

/// For an engine that jumps to full height however soon the button comes up.
pub fn ignored(jumps: &[Jump], arcs: &Arcs) -> Option<Cause> {
    let hold = |jump: &Jump| {
        jump.flight.button.as_ref().filter(|button| button.launched).map(|button| button.held)
    };
    // A column that is only ever on for one tick logs presses, not holds.
    jumps.iter().find(|jump| hold(jump) > Some(1))?;
    let is_early = |jump: &&Jump| {
        jump.ok.is_some()
            && hold(jump).is_some_and(|held| {
                arcs.apex(Some(held)) < arcs.apex(None) * tolerance::CLEAR_RELEASE
            })
    };
    let early = jumps.iter().filter(is_early);
    let count = early.clone().count();
    (count >= 2 && early.clone().all(|jump| jump.kind == Kind::Full)).then(|| {
        let message = format!(
            "all {count} early releases still reach full height: the engine never cuts a jump short"
        );
        Cause::new(&codes::DIFFERENT_CONSTANTS, 1, message)
            .with_fix("tune with no release", vec![Edit::word(&knobs::RELEASE, "none")])
    })
}

/// What makes the engine's release the tuning's.
pub fn edits(engine: &Params, tuning: &Params) -> Vec<Edit> {
    let (word, knob, value) = match engine.release.model {
        Release::Cut { kept } => ("cut", &knobs::CUT, kept),
        Release::Clamp { to } => ("clamp", &knobs::CUT, to / engine.jump.speed),
        Release::Gravity(gravity) => {
            ("gravity", &knobs::RELEASE_GRAVITY, gravity / engine.jump.rise_gravity)
        }
        Release::Sustain(sustain) => ("sustain", &knobs::SUSTAIN_CUT, sustain.kept),
        Release::None => return Vec::new(),
    };
    let is_new = discriminant(&engine.release.model) != discriminant(&tuning.release.model)
        && word != "sustain";
    let edits = [
        is_new.then(|| Edit::word(&knobs::RELEASE, word)),
        Some(Edit::number(knob, rounded(value, 4))),
        order_edit(engine, tuning),
    ];
    edits.into_iter().flatten().collect()
}

/// What gives the tuning the engine's sustain, which a full jump shows by itself.
pub fn sustain_edits(engine: &Params, tuning: &Params) -> Vec<Edit> {
    let Release::Sustain(sustain) = engine.release.model else { return Vec::new() };
    // The launch tick is not counted, and the extra share keeps every kind of timer off its knife edge.
    let time = (f64::from(sustain.ticks.0) - 0.75).max(0.0) * engine.dt.0;
    let edits = [
        (!matches!(tuning.release.model, Release::Sustain(_)))
            .then(|| Edit::word(&knobs::RELEASE, "sustain")),
        Some(Edit::number(&knobs::BOOST_HEIGHT, 0.0)),
        Some(Edit::number(&knobs::SUSTAIN, rounded(time, 4))),
    ];
    edits.into_iter().flatten().collect()
}

fn order_edit(engine: &Params, tuning: &Params) -> Option<Edit> {
    let after = engine.release.after_gravity;
    (after != tuning.release.after_gravity)
        .then(|| Edit::word(&knobs::RELEASE_ORDER, if after { "after" } else { "before" }))
}
