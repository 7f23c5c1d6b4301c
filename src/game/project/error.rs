//! What can go wrong while reading a game.

use crate::base::disk::DiskError;

/// Each names its file as a path from the game's root.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ProjectError {
    #[error("{0}")]
    Disk(String),
    #[error("{0} has over {1} files, the limit for a game; name the game's own folder")]
    TooManyFiles(String, usize),
    #[error("{0} is saved in a binary format; {1}")]
    Binary(String, &'static str),
    #[error("{file}:{line}: {what}")]
    Malformed { file: String, line: usize, what: String },
    #[error("{0} is missing")]
    Missing(String),
    #[error("{0} is not a scene, a prefab, a room or an object")]
    NotAScene(String),
    #[error("{0} holds an instance of itself, directly or through other scenes")]
    Loop(String),
    #[error("{0} has over {1} {2}, the limit for a scene")]
    TooLarge(String, usize, &'static str),
    #[error("found no player in {0}; name its scene, prefab or script with --player")]
    NoPlayer(String),
}

impl From<DiskError> for ProjectError {
    fn from(error: DiskError) -> Self {
        Self::Disk(error.to_string())
    }
}
