//! The tuning of a game, for the commands that are given its folder or one of its scenes.

use std::path::Path;

use color_eyre::Result;

use super::tuning_args::TuningArgs;
use crate::disk;
use crate::import::{Layers, Mapping, import};
use crate::project::Project;
use crate::tuning::{Setting, Setup, TuningFile};

impl TuningArgs {
    /// FILE or a preset, else a `hangtime.toml` in the game or here, else the game's own jump.
    pub fn load_for(&self, project: &Project, player: Option<&Path>) -> Result<Setup> {
        let is_own = project.root.join(TuningFile::USUAL_NAME).is_file();
        let is_here = !is_own && Path::new(TuningFile::USUAL_NAME).is_file();
        if self.file.is_some() || self.knobs.preset()?.is_some() || is_here {
            return self.load();
        }
        let flags = self.knobs.settings()?;
        own_setup(project, player, &flags).or_else(|error| match is_own {
            true => Err(error),
            false => {
                super::warn(&format!(
                    "using the default jump, since the game's was not read: {error}"
                ));
                self.load()
            }
        })
    }
}

/// The game's `hangtime.toml`, or else the jump that its scripts make.
pub fn own_setup(project: &Project, player: Option<&Path>, flags: &[Setting]) -> Result<Setup> {
    let saved = project.root.join(TuningFile::USUAL_NAME);
    if saved.is_file() {
        super::warn(&format!("using {}", disk::shown(&saved)));
        return Ok(Setup::load(None, Some(&saved), flags)?);
    }
    let paths = [player.unwrap_or(&project.root).to_owned()];
    let imported = import(&paths, Mapping::default(), Layers::default(), &project.root)?;
    imported.doubts.iter().for_each(|it| super::warn(&format!("unsure {it}")));
    Ok(Setup { is_imported: true, ..Setup::from_file(None, imported.file, flags)? })
}
