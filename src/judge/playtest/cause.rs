//! One reason why the engine's arc is not the simulated one.

use serde::Serialize;

use crate::jump::finding::{Code, Finding, Fix, Severity};
use crate::jump::tuning::Edit;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cause {
    #[serde(serialize_with = "name")]
    pub code: &'static Code,
    /// From 1. Causes that the log cannot tell apart share a rank.
    pub rank: u32,
    pub message: String,
    /// Where it may be the tuning that describes the engine wrongly.
    #[serde(skip)]
    pub fix: Option<Fix>,
}

fn name<S: serde::Serializer>(code: &&Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(code.name)
}

impl Cause {
    pub fn new(code: &'static Code, rank: u32, message: String) -> Self {
        Self { code, rank, message, fix: None }
    }

    pub(super) fn with_fix(self, summary: &str, edits: Vec<Edit>) -> Self {
        Self { fix: Some(Fix { summary: summary.to_owned(), edits }), ..self }
    }

    pub fn finding(&self) -> Finding {
        Finding {
            fix: self.fix.clone(),
            ..Finding::new(self.code, Severity::Warning, format!("engine: {}", self.message))
        }
    }
}
