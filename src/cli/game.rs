//! A game's folder given in place of a tuning: its jump, what is unsure about it, and its levels.

use std::path::Path;

use color_eyre::Result;

use super::map_args::open_game;
use super::tuning_args::TuningArgs;
use crate::analysis;
use crate::disk;
use crate::finding::{Doubt, Finding, Severity, game_codes};
use crate::import::{ImportError, Imported, Layers, Mapping, import};
use crate::level::{Entry, Options};
use crate::project::Project;
use crate::tui::GameFolder;
use crate::tuning::{Setup, Tuning, TuningFile};

pub struct Game {
    /// Its path is the game's `hangtime.toml`, which need not exist yet.
    pub setup: Setup,
    /// The jump that its scripts make, where the tuning is another.
    pub own_jump: Option<Tuning>,
    pub findings: Vec<Finding>,
    pub doubts: Vec<Doubt>,
    /// Why its jump could not be read.
    pub unread: Option<ImportError>,
    pub folder: GameFolder,
    pub levels: Vec<Entry>,
}

impl Game {
    /// The tuning is a preset, else the game's `hangtime.toml`, else its own jump. Flags go on top.
    pub fn open(folder: &Path, args: &TuningArgs, options: Options) -> Result<Self> {
        let project = Project::open(folder)?;
        let root = if crate::import::real(folder) == project.root { folder } else { &project.root };
        let (path, preset) = (root.join(TuningFile::USUAL_NAME), args.knobs.preset()?);
        let saved = path.is_file().then(|| TuningFile::read(&path)).transpose()?;
        let mapping = saved.as_ref().map(|file| Mapping::read(file, root)).transpose()?;
        let mut mapping = mapping.unwrap_or_default();
        mapping.player = options.player.clone().or(mapping.player);
        let (imported, unread) = match import(&[root.to_owned()], mapping, Layers::default(), root)
        {
            Ok(imported) => (Some(imported), None),
            Err(error) => (None, Some(error)),
        };

        let is_imported = saved.is_none() && preset.is_none() && imported.is_some();
        let own_file = imported.as_ref().filter(|_| is_imported).map(|it| it.file.clone());
        let file = saved.or(own_file).unwrap_or_default();
        let setup = Setup::from_file(preset, file, &args.knobs.settings()?)?;
        let mut setup = Setup { path: Some(path), is_imported, ..setup };
        let (folder, levels) = open_game(&project, options, &mut setup)?;

        let unsure =
            |message: &String| Finding::new(&game_codes::UNSURE, Severity::Warning, message);
        let mut findings: Vec<Finding> = project.notes.iter().map(unsure).collect();
        findings.extend(
            unread.iter().map(|why| unsure(&format!("the game's jump was not read: {why}"))),
        );
        let (mut own_jump, mut all_doubts) = (None, Vec::new());
        if let Some(Imported { tuning, doubts, findings: found, .. }) = imported {
            findings.extend(doubts.iter().map(Doubt::finding).chain(found));
            all_doubts = doubts;
            let has_flags = !setup.flags.is_empty();
            let differs = analysis::differs_from_game(&setup.tuning, &tuning);
            own_jump = differs.as_ref().map(|_| tuning);
            // Flags and presets ask "what if", so they are meant to differ.
            findings.extend(differs.filter(|_| preset.is_none() && !has_flags));
        }
        Ok(Self { setup, own_jump, findings, doubts: all_doubts, unread, folder, levels })
    }

    /// Whether anything says what its jump is, or the tuning would be our defaults.
    pub fn has_a_jump(&self) -> bool {
        self.unread.is_none() || self.setup.preset.is_some() || !self.setup.file.text().is_empty()
    }

    pub fn name(&self) -> String {
        disk::shown(self.folder.root.file_name().map_or(&self.folder.root, Path::new))
    }
}
