//! What attaching a probe asks of an engine: its text, where it goes, and the lines that load it.

use std::path::PathBuf;

use crate::game::project::Project;

pub struct Probe {
    pub template: &'static str,
    /// Code that it has in common with the engine's driver.
    pub shared: &'static str,
    pub place: fn(&Project) -> Place,
    /// Why it would not work in this game.
    pub misfit: fn(&Project) -> Option<&'static str>,
    /// It names files from the game's root, and not from its own folder.
    pub names_from_root: bool,
    /// A file that the engine's editor may copy our wiring into, and how that line starts.
    pub stray: Option<(&'static str, &'static str)>,
}

pub struct Place {
    pub probe: PathBuf,
    pub wiring: Option<Wiring>,
    /// What the user must do where there is no wiring, or where it would edit the player.
    pub by_hand: Option<String>,
}

pub struct Wiring {
    pub file: PathBuf,
    /// The line that the additions go before, counted from 0.
    pub before: usize,
    pub additions: Vec<Addition>,
}

impl Wiring {
    pub fn new(
        file: PathBuf,
        before: usize,
        code: &[&str],
        comment: (&'static str, &'static str),
    ) -> Self {
        let additions = code.iter().map(|&code| Addition { code: code.to_owned(), comment });
        Self { file, before, additions: additions.collect() }
    }
}

/// A line of code, and how its language opens and closes a comment.
pub struct Addition {
    pub code: String,
    pub comment: (&'static str, &'static str),
}

/// A file beside the one that starts the game.
pub fn beside_entry(project: &Project, name: &str) -> PathBuf {
    match &project.settings.entry {
        Some(entry) => entry.with_file_name(name),
        None => project.root.join(name),
    }
}
