//! Every popup, and the keys that each takes. At most one is open.

use tui_input::Input;

use super::effect::Write;
use super::step::Step;
use crate::game::retune::Proposal;
use crate::jump::finding::Finding;
use crate::jump::tuning::{Edit, Knob, Tuning, presets};
use crate::send::live::BlindTest;
use crate::send::live::attach::Plan;

#[derive(Debug)]
pub enum Popup {
    /// With the lines scrolled past.
    Help(usize),
    /// With the preset under the cursor.
    Presets(usize),
    Explain(Finding),
    Prompt(Prompt),
    Quit,
    Replace(Write),
    /// The file's values for knobs that also have unsaved changes.
    Collision(Vec<Edit>),
    /// What adding a probe would change, or why none can be added.
    Attach(Result<Plan, String>),
    Apply(Applying),
    Blind(BlindTest),
    Tally(BlindTest),
}

/// The diff and the moves of a patch, before it is written.
#[derive(Debug, Default)]
pub struct Applying {
    /// A link's patch, in place of the one on the screen.
    pub linked: Option<Proposal>,
    pub scrolled: usize,
}

#[derive(Debug)]
pub struct Prompt {
    pub question: Question,
    pub input: Input,
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Value(&'static Knob),
    KnobName,
    LedgeName,
    TuningPath,
    LogPath,
    RowsPath,
    RunLogPath,
    RunInputsPath,
    MapPath,
    ExportPath,
    LinkedExportPath,
    LinkedScriptPath,
    UnlinkedPath,
    EngineCommand,
}

/// The help has no more lines than this, however it is laid out.
const HELP_LINES: usize = 24;
/// Nor has the diff of a patch, in any but an odd game.
const PATCH_LINES: usize = 120;

impl Popup {
    /// The tuning to show in place of the draft.
    pub fn preview(&self) -> Option<Tuning> {
        match self {
            Self::Presets(index) => presets::FEEL[*index].tuning().ok(),
            _ => None,
        }
    }

    pub fn scroll(&mut self, step: Step) {
        match self {
            Self::Presets(index) => *index = step.round(*index, presets::FEEL.len()),
            Self::Apply(applying) => {
                applying.scrolled = step.within(applying.scrolled, PATCH_LINES);
            }
            Self::Help(scrolled) => *scrolled = step.within(*scrolled, HELP_LINES),
            _ => {}
        }
    }
}
