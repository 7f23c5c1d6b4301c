//! Replacing one file in one step, by renaming a temporary file over it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::claim::{Claim, Claimed};
use super::error::DiskError;

const TEMPORARY_END: &str = ".hangtime-tmp";

/// Characters of a file's name that its temporary file keeps. A name may have 255 bytes in all.
const NAME_KEPT: usize = 48;

/// Where Linux, too, takes a chain of links for a loop.
const MOST_LINKS: usize = 40;

/// Replaces the file in one step, keeping its permissions and any symlink to it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    let written = match path.metadata() {
        Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        // Renaming over a pipe or a device would destroy it.
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        old => destination(path).and_then(|target| replace(&target, old.ok().as_ref(), bytes)),
    };
    written.map_err(|error| DiskError::Write(path.to_owned(), error))
}

/// The whole path of the file that a write to `path` reaches, whether or not it exists yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_a_folder)
        else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        match folder.join(name).read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

fn replace(target: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    let mut temporary = loop {
        match Claim::make(&temporary_for(target))? {
            Claimed::New(claim) => break claim,
            Claimed::Leftover(claim) => claim.remove()?,
        }
    };
    if let Err(error) = fill_and_rename(&mut temporary, target, old, bytes) {
        let _ = temporary.remove();
        return Err(error);
    }
    sync_folder_of(target);
    Ok(())
}

fn fill_and_rename(
    temporary: &mut Claim,
    target: &Path,
    old: Option<&Metadata>,
    bytes: &[u8],
) -> io::Result<()> {
    if let Some(old) = old {
        // Only root may give a file away, but anybody may keep a group that they are in.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&temporary.file, None, Some(old.gid()));
            let _ = fchown(&temporary.file, Some(old.uid()), None);
        }
        temporary.file.set_permissions(old.permissions())?;
    }
    temporary.file.write_all(bytes)?;
    temporary.file.sync_all()?;
    fs::rename(&temporary.path, target)
}

/// Hidden, so that no engine's editor imports it.
fn temporary_for(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let start: String = name.chars().take(NAME_KEPT).collect();
    target.with_file_name(format!(".{start}{TEMPORARY_END}"))
}

/// Makes a new name outlast a power cut, on the systems that can open a folder.
pub fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

/// Removes the temporary files that killed writes left in one folder, and counts them.
pub fn clear_strays(folder: &Path) -> usize {
    let mut cleared = 0;
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.')
            && name.ends_with(TEMPORARY_END)
            && let Some(stray) = Claim::leftover(&entry.path())
            && stray.remove().is_ok()
        {
            cleared += 1;
        }
    }
    cleared
}
