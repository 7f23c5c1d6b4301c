//! A file of ours that is locked for as long as a write goes on.
//!
//! The system drops a killed process's locks, so such a file with no lock is a leftover.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Claim {
    pub file: File,
    pub path: PathBuf,
}

pub enum Claimed {
    New(Claim),
    Leftover(Claim),
}

impl Claim {
    /// Makes the file, after waiting for any write that is using its name.
    pub fn make(path: &Path) -> io::Result<Claimed> {
        loop {
            let (file, is_new) = match File::create_new(path) {
                Ok(file) => (file, true),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) => match open_plain(path) {
                    Ok(file) => (file, false),
                    Err(error) if error.kind() == ErrorKind::NotFound => continue,
                    Err(error) => return Err(error),
                },
            };
            // Some network mounts have no locks, and must still be written to.
            let _ = file.lock();
            match Self::if_still_at(file, path) {
                Some(claim) if is_new => return Ok(Claimed::New(claim)),
                Some(claim) => return Ok(Claimed::Leftover(claim)),
                None => {}
            }
        }
    }

    /// The file, if it is there and no write is using it.
    pub fn leftover(path: &Path) -> Option<Self> {
        let file = open_plain(path).ok()?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        Self::if_still_at(file, path)
    }

    /// Whoever held the lock before us may have renamed or removed the file.
    fn if_still_at(file: File, path: &Path) -> Option<Self> {
        let held = file.metadata().ok()?;
        let named = path.symlink_metadata().ok()?;
        is_same_file(&held, &named).then(|| Self { file, path: path.to_owned() })
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

/// Never through a link, and never a pipe: the name may have come with somebody else's project.
fn open_plain(path: &Path) -> io::Result<File> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{} is in the way", super::error::shown(path))));
    }
    // NFS locks only what is open for writing.
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.ino() == other.ino()
}

#[cfg(not(unix))]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.created().ok() == other.created().ok()
}
