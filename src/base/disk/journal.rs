//! The record of a change to several files. It lies in the game's folder until the change is whole.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::claim::Claim;
use super::replace::sync_folder_of;

/// One file's bytes, now and afterwards. `None` is no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

/// Room for both versions of the largest file that a game may have, in base 64.
const MOST_BYTES: u64 = 512 << 20;

/// A path from the root, and the bytes before and after in base 64.
type Entry = (OsString, Option<String>, Option<String>);

pub struct Journal(pub Claim);

impl Journal {
    pub fn path_in(root: &Path) -> PathBuf {
        root.join(".hangtime-journal")
    }

    /// Paths are kept from the root, so that a game which is moved can still be mended.
    pub fn record(&mut self, root: &Path, changes: &[Change]) -> io::Result<()> {
        let encode = |bytes: &Option<Vec<u8>>| Some(BASE64_STANDARD.encode(bytes.as_ref()?));
        let mut entries: Vec<Entry> = Vec::new();
        for Change { path, before, after } in changes {
            let path = path.strip_prefix(root).unwrap_or(path);
            entries.push((path.into(), encode(before), encode(after)));
        }
        self.0.file.write_all(&serde_json::to_vec(&entries)?)?;
        self.0.file.sync_all()?;
        sync_folder_of(&self.0.path);
        Ok(())
    }

    /// `None` if the record was cut short, which is before any file was touched.
    pub fn changes(&self, root: &Path) -> io::Result<Option<Vec<Change>>> {
        let mut text = Vec::new();
        (&self.0.file).take(MOST_BYTES).read_to_end(&mut text)?;
        let Ok(entries) = serde_json::from_slice::<Vec<Entry>>(&text) else { return Ok(None) };
        let decode =
            |text: Option<String>| text.map(|text| BASE64_STANDARD.decode(text)).transpose();
        let change = |(path, before, after): Entry| {
            let before = decode(before).ok()?;
            let after = decode(after).ok()?;
            Some(Change { path: root.join(path), before, after })
        };
        Ok(entries.into_iter().map(change).collect())
    }

    pub fn close(self) -> io::Result<()> {
        let path = self.0.path.clone();
        self.0.remove()?;
        sync_folder_of(&path);
        Ok(())
    }
}
