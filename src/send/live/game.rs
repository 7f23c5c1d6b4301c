//! Which game a tuning belongs to.

use std::path::{Path, PathBuf};

use crate::game::import::{ImportError, Mapping};
use crate::game::retune::Opening;
use crate::jump::tuning::{Setup, TuningFile};

/// Files that lie in the top folder of a game.
const MARKERS: [&str; 7] = [
    "project.godot",
    "ProjectSettings",
    "main.lua",
    "main.py",
    "hangtime_probe.py",
    "package.json",
    "index.html",
];
/// How far above its tuning file a game's top folder may be.
const MOST_LEVELS_UP: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub folder: PathBuf,
    /// What `--player` named.
    pub player: Option<PathBuf>,
    /// Its `[import]` table may say which variable is which.
    pub file: TuningFile,
    /// The folder that the paths in that table start from.
    pub file_folder: PathBuf,
}

impl Game {
    /// The game that holds the tuning's file, or with no file the game in the working folder.
    pub fn holding(setup: &Setup) -> Option<Self> {
        let beside = setup.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let start = Path::new(".").join(beside).canonicalize().ok()?;
        let repository = start.ancestors().position(|folder| folder.join(".git").exists());
        let mut near =
            start.ancestors().take(1 + repository.unwrap_or(usize::MAX).min(MOST_LEVELS_UP));
        let marked = near.find(|folder| MARKERS.iter().any(|name| folder.join(name).exists()));
        Some(Self::at(marked.or(setup.path.as_ref().map(|_| start.as_path()))?, setup))
    }

    pub fn at(folder: &Path, setup: &Setup) -> Self {
        let file_folder = setup.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        Self {
            folder: folder.to_owned(),
            player: None,
            file: setup.file.clone(),
            file_folder: file_folder.to_owned(),
        }
    }

    /// How to read its scripts.
    pub fn opening(&self) -> Result<Opening, ImportError> {
        let mapping = Mapping::read(&self.file, &self.file_folder)?
            .under(&Mapping::of(&[], self.player.clone())?);
        Ok(Opening { path: self.folder.clone(), mapping, ..Opening::default() })
    }
}
