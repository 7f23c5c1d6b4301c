//! Reads maps into a `World`: text, Tiled, LDtk, grids of numbers, and the engines' own levels.
//!
//! A reader fills a `Drawing` with what its file holds. `roles` guesses what each part of that is
//! for, `told` lays the user's corrections over the guesses, and `paint` makes the world.

mod ability;
pub(super) mod bounds;
mod canvas;
mod cast;
mod describe;
pub(super) mod draft;
pub(super) mod drawing;
mod format;
mod game;
mod ldtk;
pub(super) mod limits;
mod map;
mod marks;
pub(super) mod meaning;
mod measures;
pub(super) mod native;
mod numbers;
mod options;
mod paint;
mod pattern;
mod pointing;
mod problem;
mod roles;
pub(super) mod rooms;
pub(super) mod shape;
#[cfg(test)]
mod tests;
mod text;
mod tiled;
mod told;
mod zone;

pub use ability::{Ability, Unlock};
pub use draft::{Cause, Caveat};
pub use game::{Entry, Game, Native};
pub use map::Level;
pub use marks::Goal;
pub use meaning::is_spring;
pub use measures::Measures;
pub use native::touch::{Effect, Touch};
pub use options::{Options, Place, Scale, What};
pub use pointing::{Pointed, Purpose};
pub use problem::{LevelError, Problem};
pub use text::{from_text, symbol};
pub use zone::Zone;

use std::path::Path;

use crate::base::disk;
pub(super) use pattern::pattern;
use problem::{FORMATS, from_json};

impl Level {
    /// A map that stands alone. `engines::read_level` also takes an engine's own.
    pub fn read_map(path: &Path, options: &Options) -> Result<Self, LevelError> {
        let text = disk::read_text(path, limits::FILE)?;
        Self::parse(&text, path, options)
            .map_err(|problem| LevelError::Content { file: disk::shown(path), problem })
    }
}
