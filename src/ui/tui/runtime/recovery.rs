//! Keeps an unsaved tuning and its ledges when a run is cut off, for the next start on the same file.
//!
//! Each is an ordinary tuning file in the user's state folder, so the project's stays clean.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::base::disk;
use crate::jump::tuning::TuningFile;

/// The state folder for a tuning file, or for work with no file in the working folder.
fn folder(file: Option<&Path>) -> PathBuf {
    let from = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let home = || env::home_dir().map(|home| home.join(".local/state"));
    let state = from("XDG_STATE_HOME")
        .or_else(|| from("LOCALAPPDATA"))
        .or_else(home)
        .unwrap_or_else(env::temp_dir);
    let owner =
        file.map_or_else(|| env::current_dir().unwrap_or_default(), crate::game::import::real);
    // A checksum, unlike the standard hasher, is the same in every release.
    let mut checksum = flate2::Crc::new();
    checksum.update(owner.as_os_str().as_encoded_bytes());
    state.join("hangtime").join(format!("unsaved-{:08x}", checksum.sum()))
}

/// Returns where it went.
pub fn keep(owner: Option<&Path>, file: &TuningFile) -> Option<PathBuf> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let path = folder(owner).join(format!("{:020}.toml", now.as_nanos()));
    fs::create_dir_all(folder(owner)).ok()?;
    disk::write(&path, file.text().as_bytes()).ok().map(|()| path)
}

/// The newest that can be read. Older ones are offered at later starts.
pub fn find(owner: Option<&Path>) -> Option<(PathBuf, TuningFile)> {
    let entries = fs::read_dir(folder(owner)).ok()?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().rev().find_map(|path| Some((path.clone(), TuningFile::read(&path).ok()?)))
}
