//! Puts a game into its own engine, as it is or with a patch.

use std::path::PathBuf;

use super::open::Opened;
use crate::game::drive::{Control, DriveError, Session, Subject};
use crate::game::engines;
use crate::game::import::Copies;
use crate::game::project::ROOT;

/// How the user asked for the engine to be run.
#[derive(Clone)]
pub struct Trying {
    /// The user's own words, never a project's.
    pub with: Option<String>,
    pub control: Control,
}

impl Trying {
    /// `edits` are the texts of patched files.
    pub fn open<'a>(
        &self,
        opened: &'a Opened,
        edits: &[(PathBuf, String)],
    ) -> Result<Session<'a>, DriveError> {
        let (project, player) = (&opened.project, opened.player.as_deref());
        let Some(driver) = engines::named(project.engine.name).and_then(|home| home.driver) else {
            return Err(DriveError::Unfit(format!(
                "this game's engine ({}) cannot be driven; play it yourself while `hangtime watch` reads its log, and then give that log to `hangtime measure --log`",
                project.engine
            )));
        };
        let found = match project.player(player) {
            Err(error) if player.is_some() => return Err(DriveError::Unfit(error.to_string())),
            found => found.ok(),
        };
        let level = found.as_ref().and_then(|found| {
            let placed = found.placed.clone().filter(|placed| placed.node != ROOT);
            let usual = Copies::of(project, found, player).usual().or(placed)?;
            Some(usual.scene.path.clone())
        });
        let subject = Subject { project, player: found, is_chosen: player.is_some(), level };
        Session::open(driver, subject, self.with.as_deref(), edits, self.control.clone())
    }
}
