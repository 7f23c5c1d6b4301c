//! What the checks on feel look at, and what they give back.

use crate::base::text::listed;
use crate::judge::playtest::arcs::Arcs;
use crate::judge::playtest::groups::Usual;
use crate::judge::playtest::jump::Jump;
use crate::judge::playtest::launches::{Launch, LaunchGroup};
use crate::judge::playtest::presses::Presses;
use crate::jump::analysis::Measured;
use crate::jump::finding::{Code, Finding, Severity};
use crate::jump::tuning::Knob;

/// The rows that a message names. The Watch screen steps through all of them.
const MOST_ROWS: usize = 3;

/// The newest build of the game. Every index of a jump counts from its first.
pub struct Build<'a> {
    pub jumps: &'a [Jump],
    pub launches: &'a [Launch],
    pub groups: &'a [LaunchGroup],
    pub presses: Option<&'a Presses>,
    pub usual: &'a Usual,
    pub arcs: &'a Arcs,
    pub measured: &'a Measured,
}

/// A finding, and the jumps that show it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub finding: Finding,
    pub jumps: Vec<usize>,
}

impl Build<'_> {
    /// A warning if it contradicts a value that the user stated, and otherwise a note.
    pub fn against(&self, knobs: &[&Knob]) -> Severity {
        warning_if(knobs.iter().any(|knob| self.measured.tuning.lists(knob)))
    }

    pub fn takeoffs(&self, jumps: impl IntoIterator<Item = usize>) -> Vec<(usize, u64)> {
        jumps.into_iter().map(|index| (index, self.jumps[index].takeoff_row)).collect()
    }
}

pub fn warning_if(is_sure: bool) -> Severity {
    if is_sure { Severity::Warning } else { Severity::Note }
}

impl Observation {
    /// `places` are jumps and rows. The message is what was `seen`, at which rows, and the `advice`.
    pub fn new(
        code: &'static Code,
        severity: Severity,
        seen: &str,
        places: &[(usize, u64)],
        advice: &str,
    ) -> Self {
        let rows = listed(places.iter().map(|(_, row)| row.to_string()), MOST_ROWS);
        let noun = if places.len() == 1 { "row" } else { "rows" };
        let mut jumps: Vec<usize> = places.iter().map(|(jump, _)| *jump).collect();
        jumps.dedup();
        Self {
            finding: Finding::new(code, severity, format!("{seen} ({noun} {rows}); {advice}")),
            jumps,
        }
    }

    pub fn with(self, change: impl FnOnce(Finding) -> Finding) -> Self {
        Self { finding: change(self.finding), ..self }
    }
}
