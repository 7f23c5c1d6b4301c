//! Adds a probe to a game, or takes it out. A plan says what will change before anything does.

mod constants;
mod lines;
mod probe;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub use constants::cures;
use probe::Stamp;

use super::game::Game;
use super::protocol::DEFAULT_PORT;
use super::variables::Variables;
use crate::base::disk::{self, Change, DiskError};
use crate::base::text;
use crate::game::attach::Probe;
use crate::game::engines;
use crate::game::project::{FILE_LIMIT, Project, ProjectError, extension, is_script, stem};
use crate::send::export::ExportError;

#[derive(Debug, thiserror::Error)]
pub enum AttachError {
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    Template(#[from] ExportError),
    #[error(
        "{0} has no probe; its jumps can be watched through a logger: `hangtime export {0} --kind logger`"
    )]
    NoProbe(&'static str),
    #[error(
        "found no Godot, Unity, LÖVE, pygame or Phaser game in {0}; for another engine, `hangtime export ENGINE --kind logger` writes a logger"
    )]
    NoGame(String),
    #[error(
        "{0} has edits that are not hangtime's, so nothing was changed; delete it to get a new one"
    )]
    Edited(String),
    #[error("{0}")]
    Misfit(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    root: PathBuf,
    changes: Vec<Change>,
    pub port: u16,
    /// What the user should know or do, a sentence each.
    pub notes: Vec<String>,
}

fn bytes_of(path: &Path) -> Result<Option<Vec<u8>>, DiskError> {
    path.exists().then(|| disk::read(path, FILE_LIMIT)).transpose()
}

fn stamp_of(probe: &Path) -> Option<(Stamp, bool)> {
    Stamp::read(&disk::read_text(probe, FILE_LIMIT).ok()?)
}

fn probe_for(project: &Project) -> Result<&'static Probe, AttachError> {
    let Some(home) = engines::named(project.engine.name) else {
        return Err(AttachError::NoGame(disk::shown(&project.root)));
    };
    home.probe.ok_or(AttachError::NoProbe(project.engine.name))
}

/// If the game has a probe: the game with the player that it was attached to, and its port.
pub fn find(game: &Game) -> Option<(Game, u16)> {
    let project = engines::open(&game.folder).ok()?;
    let (stamp, _) = stamp_of(&(probe_for(&project).ok()?.place)(&project).probe)?;
    let player = game.player.clone().or(stamp.player.map(|path| project.root.join(path)));
    Some((Game { player, ..game.clone() }, stamp.port))
}

impl Plan {
    /// A probe that is there already is made again, on its own port unless one is given.
    pub fn attach(game: &Game, port: Option<u16>) -> Result<Self, AttachError> {
        let found = find(game);
        let port = port.or(found.as_ref().map(|(_, port)| *port)).unwrap_or(DEFAULT_PORT);
        let game = found.as_ref().map_or(game, |(game, _)| game);
        let attached = engines::open(&game.folder)?;
        let kind = probe_for(&attached)?;
        if let Some(reason) = (kind.misfit)(&attached) {
            return Err(AttachError::Misfit(reason));
        }
        let probe = (kind.place)(&attached).probe;
        if probe.exists() && !stamp_of(&probe).is_some_and(|(_, is_unedited)| is_unedited) {
            return Err(AttachError::Edited(attached.shown(&probe)));
        }
        // The game is read as it was without the probe, so that attaching twice changes nothing.
        let mut plan = Self { port, ..Self::removal(&attached)? };
        let project = plan.applied_to(&attached);
        plan.changes.retain(|change| !is_sidecar(&change.path));
        let (place, player) = ((kind.place)(&project), project.player(game.player.as_deref())?);
        plan.notes.extend(attached.notes.iter().cloned().chain(project.say_player(&player)));
        let listed = Variables::read(game, &project);
        plan.notes.push(match &listed {
            Ok(Variables { list, .. }) if list.is_empty() => {
                "it can only watch, since the jump's numbers have no names; put them in variables"
                    .to_owned()
            }
            Ok(Variables { list, .. }) => {
                format!(
                    "it can set {}",
                    text::listed(list.iter().map(|variable| variable.name.clone()), 8)
                )
            }
            Err(problem) => format!("it can only watch: {problem}"),
        });
        let choice = game.player.as_ref().and(player.path()).map(|path| project.shown(path).into());
        let text = probe::text(
            (&project, &player),
            (kind, &place),
            &listed.unwrap_or_default(),
            (port, choice),
        )?;
        plan.change(&place.probe, |_| Some(text.into_bytes()))?;
        match place.wiring.filter(|wiring| !player.scripts.contains(&wiring.file)) {
            Some(wiring) => {
                let add =
                    |old: Option<&[u8]>| Some(lines::add(old, wiring.before, &wiring.additions));
                plan.change(&wiring.file, add)?;
            }
            None => plan.notes.extend(place.by_hand),
        }
        plan.changes.retain(|change| change.before != change.after);
        Ok(plan)
    }

    pub fn remove(folder: &Path) -> Result<Self, AttachError> {
        let project = engines::open(folder)?;
        let mut plan = Self::removal(&project)?;
        let name = stem(&(probe_for(&project)?.place)(&project).probe);
        let after = plan.applied_to(&project);
        for path in after.files().iter().filter(may_be_wired) {
            if after.source(path).is_ok_and(|source| source.text.contains(&name)) {
                let path = after.shown(path);
                plan.notes.push(format!("{path} still names the probe; take that line out"));
            }
        }
        Ok(plan)
    }

    fn applied_to(&self, project: &Project) -> Project {
        project.with_edits(self.changes.iter().map(|change| {
            let after = change.after.as_deref().unwrap_or_default();
            (change.path.clone(), encoding_rs::UTF_8.decode(after).0.into_owned())
        }))
    }

    fn removal(project: &Project) -> Result<Self, AttachError> {
        let kind = probe_for(project)?;
        let place = (kind.place)(project);
        let mut plan = Self { root: project.root.clone(), ..Self::default() };
        let probe_name = stem(&place.probe);
        // The game may have been rearranged since, and its own ignore rules may hide the wiring.
        let files = project.files().iter().filter(may_be_wired).cloned();
        for path in files.chain(place.wiring.map(|wiring| wiring.file)) {
            let stray = kind.stray.filter(|(file, _)| path.ends_with(file)).map(|(_, line)| line);
            plan.change(&path, |old| lines::remove(old?, stray, &probe_name))?;
        }
        let name = place.probe.file_name().unwrap_or_default();
        let mut probes: BTreeSet<_> =
            plan.changes.iter().map(|change| change.path.with_file_name(name)).collect();
        probes.insert(place.probe);
        for probe in probes.into_iter().filter(|probe| probe.exists()) {
            if stamp_of(&probe).is_some_and(|(_, is_unedited)| is_unedited) {
                let sidecars = SIDECARS.map(|end| probe.with_added_extension(end));
                for path in [probe].iter().chain(&sidecars) {
                    plan.change(path, |_| None)?;
                }
            } else {
                plan.notes.push(format!("left {}, which has your edits", project.shown(&probe)));
            }
        }
        Ok(plan)
    }

    /// `edit` is given the file as the plan so far leaves it.
    fn change(
        &mut self,
        path: &Path,
        edit: impl FnOnce(Option<&[u8]>) -> Option<Vec<u8>>,
    ) -> Result<(), DiskError> {
        if let Some(change) = self.changes.iter_mut().find(|change| change.path == path) {
            change.after = edit(change.after.as_deref());
            return Ok(());
        }
        let before = bytes_of(path)?;
        let after = edit(before.as_deref());
        if before != after {
            self.changes.push(Change { path: path.to_owned(), before, after });
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// A line for each file, with a verb from `[added, changed, deleted]`.
    pub fn steps(&self, [added, changed, deleted]: [&str; 3]) -> Vec<String> {
        let step = |Change { path, before, after }: &Change| {
            let name = disk::shown(path.strip_prefix(&self.root).unwrap_or(path));
            let count = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count();
            let lines = |count| text::counted(count, "line");
            match (before.as_deref().map(count), after.as_deref().map(count)) {
                (_, None) => format!("{deleted} {name}"),
                (None, Some(after)) => format!("{added} {name} ({})", lines(after - 1)),
                (Some(before), Some(after)) if after > before => {
                    format!("{changed} {name} ({} more)", lines(after - before))
                }
                (Some(_), Some(_)) => format!("{changed} {name}"),
            }
        };
        self.changes.iter().map(step).collect()
    }

    /// Makes every change, or none.
    pub fn write(&self) -> Result<(), AttachError> {
        let addons = self.root.join("addons");
        let is_in_addons = |change: &Change| change.path.parent() == Some(&addons);
        let uses_addons = self.changes.iter().any(is_in_addons);
        if uses_addons {
            fs::create_dir_all(&addons).map_err(|error| DiskError::Write(addons.clone(), error))?;
        }
        let written = disk::write_all(&self.root, &self.changes);
        if uses_addons {
            // This fails, as it should, while the probe or an add-on of the game's is in there.
            let _ = fs::remove_dir(&addons);
        }
        Ok(written?)
    }
}

fn may_be_wired(path: &&PathBuf) -> bool {
    is_script(path) || ["html", "godot"].contains(&extension(path).as_str())
}

/// What Godot's and Unity's editors make beside each script.
const SIDECARS: [&str; 2] = ["uid", "meta"];

fn is_sidecar(path: &Path) -> bool {
    SIDECARS.contains(&extension(path).as_str())
}
