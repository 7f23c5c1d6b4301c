//! Why a map cannot be read.

use crate::base::disk::DiskError;
use crate::game::project::ProjectError;

pub const FORMATS: &str = "maps are text, Tiled (.tmx, .tmj, .json, .world), LDtk, a CSV of tile \
    numbers, a Godot or Unity scene, a GameMaker room or a PICO-8 cart";

#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("{file}: {problem}")]
    Content { file: String, problem: Problem },
}

/// What is wrong with a map, and what to do about it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Problem(String);

impl<T: Into<String>> From<T> for Problem {
    fn from(message: T) -> Self {
        Self(crate::base::text::printable(&message.into()))
    }
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str, editor: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let cause = match error.to_string() {
            _ if error.is_eof() => "it is cut short".to_owned(),
            words => {
                words.split(" at line ").next().unwrap_or_default().chars().take(120).collect()
            }
        };
        format!("line {line}, column {column}: not JSON as {editor} writes it: {cause}").into()
    })
}
