//! From the paths that the user names to a project and its player.

use std::path::PathBuf;

use super::error::ImportError;
use super::mapping::Mapping;
use super::source::Source;
use crate::game::engines;
use crate::game::project::{Project, extension, is_script};

#[derive(Debug)]
pub struct Subject {
    pub project: Project,
    /// `None` leaves the choice to the project.
    pub player: Option<PathBuf>,
    pub scripts: Vec<PathBuf>,
}

impl Subject {
    pub fn open(paths: &[PathBuf], mapping: &Mapping) -> Result<Self, ImportError> {
        let files: Vec<&PathBuf> = paths.iter().filter(|it| !it.is_dir()).collect();
        files.iter().try_for_each(|it| Source::read(it).map(drop))?;
        let scripts: Vec<PathBuf> =
            files.iter().filter(|it| is_script(it)).map(|&it| it.clone()).collect();
        let scene = files
            .iter()
            .copied()
            .find(|it| matches!(extension(it).as_str(), "tscn" | "prefab" | "unity"));
        let first = paths.iter().find(|it| it.is_dir()).or(scripts.first()).or(paths.first());
        let project = engines::open(first.unwrap_or(&PathBuf::from(".")))?;
        let own = || {
            project.player(None).ok().and_then(|it| it.script).and_then(|own| {
                scripts.iter().find(|it| it.canonicalize().is_ok_and(|it| it == own))
            })
        };
        let script = if scripts.len() > 1 { own().or(scripts.first()) } else { scripts.first() };
        let named = scene.or(script).filter(|_| files.len() == paths.len());
        Ok(Self { player: mapping.player.as_ref().or(named).cloned(), scripts, project })
    }
}
