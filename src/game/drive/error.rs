//! Why a game could not be played in its engine.

use std::io;

use crate::base::disk::reason;

#[derive(Debug, thiserror::Error)]
pub enum DriveError {
    /// The command is not the engine, or the game is of a kind that cannot be driven.
    #[error("{0}")]
    Unfit(String),
    #[error("cannot make the scratch copy: {}", reason(.0))]
    Scratch(#[from] io::Error),
    #[error("the engine quit ({0})")]
    Quit(String),
    #[error("the engine gave no answer in {0} s, and was stopped")]
    Hung(u64),
    /// The game ran, and showed nothing that can be trusted.
    #[error("{0}")]
    Unclear(String),
    #[error("stopped")]
    Stopped,
    /// With the last lines that the engine printed.
    #[error("{0}")]
    Said(Box<Self>, Vec<String>),
}

impl DriveError {
    /// Whether the game may do better when it is started another way.
    pub(super) fn is_the_starts(&self) -> bool {
        matches!(self, Self::Quit(_) | Self::Unclear(_))
    }

    pub(super) fn with_output(self, output: &str) -> Self {
        const MOST_LINES: usize = 16;
        const LONGEST_LINE: usize = 300;
        let mut lines: Vec<String> = Vec::new();
        for line in output.lines().rev().map(str::trim_end) {
            let line: String = line.chars().take(LONGEST_LINE).collect();
            if !line.trim().is_empty() && !lines.contains(&line) && lines.len() < MOST_LINES {
                lines.insert(0, line);
            }
        }
        if matches!(self, Self::Stopped) { self } else { Self::Said(Box::new(self), lines) }
    }
}
