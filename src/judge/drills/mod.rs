//! Drills: small scripted scenes that put one rule of the controller to the test.
//!
//! A drill is data. `file` and `terms` read it, `script` turns its anchors into ticks, `stage` sets
//! the scene for a tuning, and `expect` judges the samples, with `press` wording each press's fate.

mod expect;
mod file;
mod press;
mod reading;
mod script;
mod stage;
mod terms;
#[cfg(test)]
mod tests;

pub use file::{Drill, built_in, read};

use crate::base::units::Pixels;
use crate::jump::finding::Fix;
use crate::jump::sim::{Flight, Hold, Params, Sample, World, step};
use crate::jump::tuning::{Edit, Tuning};
use script::{Played, Step};
use stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    /// The tuning has the mechanic off.
    Off,
}

/// One drill, run under one tuning.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub name: String,
    /// One line on what it checks.
    pub checks: String,
    pub verdict: Verdict,
    /// One sentence on what happened.
    pub detail: String,
    /// For a drill that failed: a change that was tried, and under which it passes.
    pub fix: Option<Fix>,
    pub world: World,
    /// `tile` is the size of one of the map's cells, which a drill may fit to the tuning.
    pub params: Params,
    /// The start, then one for each tick. A drill that is off has only the start.
    pub samples: Vec<Sample>,
    /// The index of the sample that decides it.
    pub decided_on: usize,
}

/// Runs each drill as the iterator reaches it.
pub fn run<'a>(
    drills: impl IntoIterator<Item = &'a Drill>,
    tuning: &Tuning,
) -> impl Iterator<Item = Attempt> {
    // Solving an exact tuning costs more than all the drills do, so they share the result.
    let mut solved: Vec<(Tuning, Params)> = Vec::new();
    let mut attempt = move |drill: &Drill, tuning: &Tuning| {
        let tuning = drill.isolated(tuning);
        let known = solved.iter().find(|(known, _)| *known == tuning).map(|&(_, params)| params);
        let params = known.unwrap_or_else(|| tuning.params());
        solved.extend(known.is_none().then_some((tuning, params)));
        drill.attempt(&tuning, &params, &step)
    };
    drills.into_iter().map(move |drill| {
        let first = attempt(drill, tuning);
        let mut cures = drill.cures.iter().map(|cure| cure.edit(tuning));
        let works = |&edit: &Edit| {
            let cured = tuning.edited(&[edit]);
            cured.is_ok_and(|cured| attempt(drill, &cured).verdict == Verdict::Passed)
        };
        let cure = if first.verdict == Verdict::Failed { cures.find(works) } else { None };
        let fix = cure.map(|edit| Fix {
            summary: format!("it passes with {} {}", edit.knob.label(), edit.knob.show(edit.value)),
            edits: vec![edit],
        });
        Attempt { fix, ..first }
    })
}

impl Drill {
    fn attempt(&self, tuning: &Tuning, params: &Params, step: Step) -> Attempt {
        let longest = self.script.windows().map(|window| window.promised(tuning)).max();
        let scene = (&self.world, self.fit, self.start);
        let stage = Stage::new(scene, longest.unwrap_or_default(), tuning, params);
        let off = self.needs.iter().find_map(|need| need.lacking(tuning));
        let played =
            if off.is_some() { Played::at_rest(&stage) } else { self.script.play(&stage, step) };
        let (verdict, detail, decided_on) = match off {
            Some(reason) => (Verdict::Off, reason, 0),
            None => {
                let reading = self.expect.judge(&stage, &played, self.script.windows().last());
                if reading.met {
                    (Verdict::Passed, reading.words, reading.tick)
                } else if Flight::of(params, Hold::Full).apex > Pixels::ZERO {
                    (Verdict::Failed, reading.words, reading.tick)
                } else {
                    let cause = "the jump never leaves the ground; `hangtime check` says why";
                    (Verdict::Failed, cause.to_owned(), reading.tick)
                }
            }
        };
        Attempt {
            name: self.name.clone(),
            checks: self.checks.clone(),
            verdict,
            detail,
            fix: None,
            world: self.world.clone(),
            params: stage.params,
            samples: played.samples,
            decided_on,
        }
    }
}
