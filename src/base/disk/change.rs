//! Writing several files as one change, and mending a change that was cut off.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::claim::{Claim, Claimed};
use super::error::{DiskError, reason, shown};
use super::journal::{Change, Journal};
use super::replace::{clear_strays, destination, write};
use crate::base::text;

/// Files named in one sentence.
const MOST_NAMED: usize = 6;

/// Makes every change, or none. `root` is the folder that [`recover`] will be given.
pub fn write_all(root: &Path, changes: &[Change]) -> Result<(), DiskError> {
    if changes.iter().all(|change| change.before == change.after) {
        return Ok(());
    }
    let failed = |error| DiskError::Write(root.to_owned(), error);
    let root = Path::new(".").join(root).canonicalize().map_err(failed)?;
    let mut journal = loop {
        match Claim::make(&Journal::path_in(&root)).map_err(failed)? {
            Claimed::New(claim) => break Journal(claim),
            Claimed::Leftover(claim) => {
                if let Some(sentence) = mend(&root, Journal(claim)).map_err(failed)? {
                    return Err(DiskError::Recovered(sentence));
                }
            }
        }
    };
    let written = checked(&root, changes).and_then(|changes| {
        journal.record(&root, &changes).map_err(failed)?;
        make(&changes)
    });
    if !matches!(written, Err(DiskError::HalfWritten(_))) {
        // One that stays is harmless: the next run finds nothing to put back.
        let _ = journal.close();
    }
    written
}

/// The changes with whole paths, if each can be made.
fn checked(root: &Path, changes: &[Change]) -> Result<Vec<Change>, DiskError> {
    let mut whole = Vec::new();
    for change in changes {
        let path = &change.path;
        if !holds(path, change.before.as_deref()) {
            return Err(DiskError::Changed(path.clone()));
        }
        if change.before == change.after {
            continue;
        }
        if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err(DiskError::ReadOnly(path.clone()));
        }
        // Deleting a link leaves what it points at.
        let real = match change.after {
            None if path.is_symlink() => std::path::absolute(path),
            _ => destination(path),
        };
        let path = real.map_err(|error| DiskError::Write(path.clone(), error))?;
        whole.push(Change { path, ..change.clone() });
    }
    // What recovery may not put back goes last, when the rest is already whole.
    whole.sort_by_key(|change| !may_mend(root, &change.path));
    Ok(whole)
}

fn make(changes: &[Change]) -> Result<(), DiskError> {
    for (done, change) in changes.iter().enumerate() {
        let written = match holds(&change.path, change.before.as_deref()) {
            true => put(&change.path, change.after.as_deref()),
            false => Err(DiskError::Changed(change.path.clone())),
        };
        let Err(error) = written else { continue };
        let mut is_put_back = true;
        for Change { path, before, after } in &changes[..done] {
            if holds(path, after.as_deref()) {
                is_put_back &= put(path, before.as_deref()).is_ok();
            }
        }
        return Err(if is_put_back { error } else { DiskError::HalfWritten(Box::new(error)) });
    }
    Ok(())
}

/// Undoes a change that was cut off, unless it was whole, and clears what killed writes left.
/// Gives a sentence for the user if there was anything to do.
pub fn recover(root: &Path) -> Option<String> {
    let root = Path::new(".").join(root).canonicalize().ok()?;
    let journal = Claim::leftover(&Journal::path_in(&root)).map(Journal);
    let had_journal = journal.is_some();
    let mended = journal.map_or(Ok(None), |journal| mend(&root, journal));
    let strays = clear_strays(&root) + usize::from(had_journal);
    match mended {
        Ok(None) if strays == 0 => None,
        Ok(None) => {
            let files = text::counted(strays, "temporary file");
            Some(format!(
                "an earlier write was cut off before it changed anything; cleared {files}"
            ))
        }
        Ok(sentence) => sentence,
        Err(error) => Some(format!(
            "an earlier write was cut off, and cannot be cleared up yet: {}",
            reason(&error)
        )),
    }
}

/// On an error the journal stays, for another try.
fn mend(root: &Path, journal: Journal) -> io::Result<Option<String>> {
    let changes = journal.changes(root)?.unwrap_or_default();
    let mendable = changes.iter().filter(|change| may_mend(root, &change.path));
    let folders: BTreeSet<&Path> = mendable.filter_map(|change| change.path.parent()).collect();
    for folder in folders {
        clear_strays(folder);
    }
    let is_made = |change: &Change| holds(&change.path, change.after.as_deref());
    let clauses = match changes.iter().all(is_made) {
        true => {
            let paths: Vec<&PathBuf> = changes.iter().map(|change| &change.path).collect();
            Vec::from_iter(named(root, &paths).map(|files| format!("it had finished with {files}")))
        }
        false => undo(root, &changes)?,
    };
    journal.close()?;
    if clauses.is_empty() {
        return Ok(None);
    }
    Ok(Some(format!("an earlier write was cut off: {}", clauses.join("; "))))
}

/// Says what became of the files, a clause for each outcome.
fn undo(root: &Path, changes: &[Change]) -> io::Result<Vec<String>> {
    let mut put_back = Vec::new();
    let mut edited = Vec::new();
    let mut out_of_reach = Vec::new();
    for Change { path, before, after } in changes {
        if holds(path, before.as_deref()) {
            continue;
        }
        if !may_mend(root, path) {
            out_of_reach.push(path);
        } else if holds(path, after.as_deref()) {
            put(path, before.as_deref()).map_err(io::Error::other)?;
            put_back.push(path);
        } else {
            edited.push(path);
        }
    }
    let left = |paths: &[&PathBuf], why: &str| {
        named(root, paths).map(|files| format!("left {files} ({why}), which may hold a part of it"))
    };
    let clauses = [
        named(root, &put_back).map(|files| format!("put back {files}")),
        left(&edited, "edited since"),
        left(&out_of_reach, "not among the game's own files"),
    ];
    Ok(clauses.into_iter().flatten().collect())
}

fn named(root: &Path, paths: &[&PathBuf]) -> Option<String> {
    let names = paths.iter().map(|path| shown(path.strip_prefix(root).unwrap_or(path)));
    (!paths.is_empty()).then(|| text::listed(names, MOST_NAMED))
}

/// A journal may have come with somebody else's project. So it reaches only what they could have
/// shipped anyway: nothing outside the root, through a link, or hidden as `.git` is.
fn may_mend(root: &Path, path: &Path) -> bool {
    let Ok(inner) = path.strip_prefix(root) else { return false };
    let is_hidden = inner.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    !is_hidden && destination(path).is_ok_and(|real| real == path)
}

/// Whether the path is a plain file of just these bytes, or for `None`, no file.
fn holds(path: &Path, bytes: Option<&[u8]>) -> bool {
    match (path.metadata(), bytes) {
        (Ok(about), Some(bytes)) if about.is_file() && about.len() == bytes.len() as u64 => {
            // Some of a system's own files claim no length, and never end.
            bytes.is_empty() || fs::read(path).is_ok_and(|found| found == bytes)
        }
        (Err(error), None) => error.kind() == ErrorKind::NotFound,
        _ => false,
    }
}

fn put(path: &Path, bytes: Option<&[u8]>) -> Result<(), DiskError> {
    match bytes {
        Some(bytes) => write(path, bytes),
        None => fs::remove_file(path).map_err(|error| DiskError::Write(path.to_owned(), error)),
    }
}
