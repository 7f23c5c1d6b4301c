//! Reads maps into a `World`: text, Tiled, LDtk, grids of numbers, and the engines' own levels.
//!
//! A reader fills a `Drawing` with what its file holds. `roles` guesses what each part of that is
//! for, `told` lays the user's corrections over the guesses, and `paint` makes the world.

mod bounds;
mod canvas;
mod cast;
mod describe;
mod draft;
mod drawing;
mod format;
mod game;
mod ldtk;
mod limits;
mod map;
mod marks;
mod meaning;
mod measures;
mod native;
mod numbers;
mod options;
mod paint;
mod pattern;
mod pico8;
mod problem;
mod roles;
mod rooms;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod tiled;
mod told;

pub use draft::Caveat;
pub use format::is_native;
pub use game::{Entry, Game};
pub use map::Level;
pub use marks::Goal;
pub use meaning::is_spring;
pub use measures::Measures;
pub use options::{Options, Place, Scale, What};
pub use problem::{LevelError, Problem};
pub use text::{from_text, symbol};

use std::path::Path;

use crate::base::disk::{self, DiskError};
use crate::game::project::Project;
use pattern::pattern;
use problem::{FORMATS, from_json};

impl Level {
    pub fn read(path: &Path, options: &Options) -> Result<Self, LevelError> {
        if format::is_native(path) {
            return Self::read_in(&Project::open(path)?, path, options);
        }
        let text = disk::read_text(path, limits::FILE)?;
        Self::parse(&text, path, options)
            .map_err(|problem| LevelError::Content { file: disk::shown(path), problem })
    }

    /// A scene, a room or a cart of a game that is open already.
    pub fn read_in(project: &Project, path: &Path, options: &Options) -> Result<Self, LevelError> {
        let whole = path.canonicalize().map_err(|error| DiskError::Read(path.to_owned(), error))?;
        Game::open(project, options)?.level(&whole, &disk::shown(path), options)
    }
}
