//! Hands over each byte of a file once, and notices when the file is no longer the one it was.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::time::SystemTime;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::news::Wake;

/// Size and inode do not prove that a file is the same, so this much of its start and of its end are compared.
/// Two runs of a game share their first seconds, hence the long start.
const START: usize = 1 << 16;
const END: usize = 1 << 12;

pub enum Change {
    None,
    Missing,
    /// What was handed over is no longer in the file; reading starts again from its first byte.
    Restarted,
    Grew {
        length: usize,
        /// `None` once there is nothing more to read.
        share_read: Option<f64>,
        written: SystemTime,
    },
}

pub struct Tail {
    path: PathBuf,
    /// Held between looks, so that rows written just before a rotation are not lost.
    file: Option<(File, Metadata)>,
    /// The file that was there before the path went missing. A mount that drops out brings the same one back.
    lost: Option<Metadata>,
    offset: u64,
    start: Vec<u8>,
    end: Vec<u8>,
    wake: SyncSender<Wake>,
    watcher: Option<RecommendedWatcher>,
}

impl Tail {
    pub fn new(path: PathBuf, wake: SyncSender<Wake>) -> Self {
        let mut tail = Self {
            path,
            file: None,
            lost: None,
            offset: 0,
            start: Vec::new(),
            end: Vec::new(),
            wake,
            watcher: None,
        };
        tail.watch();
        tail
    }

    pub fn next(&mut self, chunk: &mut [u8]) -> io::Result<Change> {
        // Opening by name each time is what makes a network mount tell the truth.
        let opened = match self.path.metadata() {
            Ok(about) if about.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(about) if !about.is_file() => {
                return Err(io::Error::other("it has become a pipe or a device; start again"));
            }
            Ok(_) => File::open(&self.path).and_then(|file| Ok((file.metadata()?, file))),
            Err(error) => Err(error),
        };
        let opened = match opened {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                None
            }
            other => Some(other?),
        };
        let is_same = matches!((&opened, &self.file), (Some((new, _)), Some((_, old))) if is_same_file(new, old));
        if !is_same && let Some(change) = self.drain_old(chunk) {
            return Ok(change);
        }
        let Some((about, mut file)) = opened else {
            self.lost = self.file.take().map(|(_, about)| about).or(self.lost.take());
            return Ok(Change::Missing);
        };
        let stamp = |about: &Metadata| (about.len(), about.modified().ok());
        let is_untouched =
            is_same && self.file.as_ref().is_some_and(|(_, old)| stamp(old) == stamp(&about));
        // A copy that has grown, as rsync leaves, carries on; the same bytes written afresh are a new run.
        let is_back = self.lost.take().is_some_and(|lost| {
            is_same_file(&lost, &about)
                && lost.created().is_ok_and(|then| about.created().is_ok_and(|now| now == then))
        });
        let could_go_on = is_same || is_back || (self.file.is_some() && about.len() > self.offset);
        let goes_on =
            self.offset == 0 || is_untouched || (could_go_on && self.is_still_in(&mut file));
        self.file = Some((file, about));
        if !is_same {
            self.watch();
        }
        if !goes_on {
            (self.offset, self.start, self.end) = (0, Vec::new(), Vec::new());
            return Ok(Change::Restarted);
        }
        self.read(chunk)
    }

    /// Moves on to the last bytes without handing them over.
    pub fn skip_to_end(&mut self) {
        let length = self.file.as_ref().map_or(0, |(_, about)| about.len());
        if length > self.offset + END as u64 && self.start.len() == START {
            self.offset = length - END as u64;
            self.end.clear();
        }
    }

    fn drain_old(&mut self, chunk: &mut [u8]) -> Option<Change> {
        let mut file = self.file.as_ref()?.0.try_clone().ok()?;
        self.is_still_in(&mut file)
            .then(|| self.read(chunk).ok())?
            .filter(|change| matches!(change, Change::Grew { .. }))
    }

    fn read(&mut self, chunk: &mut [u8]) -> io::Result<Change> {
        let Some((file, about)) = &mut self.file else { return Ok(Change::Missing) };
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(chunk)?;
        if length == 0 {
            return Ok(Change::None);
        }
        self.offset += length as u64;
        self.start.extend(chunk[..length].iter().take(START - self.start.len()));
        self.end.extend(&chunk[length.saturating_sub(END)..length]);
        self.end.drain(..self.end.len().saturating_sub(END));
        let share_read =
            (self.offset < about.len()).then(|| self.offset as f64 / about.len() as f64);
        Ok(Change::Grew {
            length,
            share_read,
            written: about.modified().unwrap_or_else(|_| SystemTime::now()),
        })
    }

    fn is_still_in(&self, file: &mut File) -> bool {
        let mut holds = |at: u64, expected: &[u8]| {
            let mut found = vec![0; expected.len()];
            file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut found)).is_ok()
                && found == expected
        };
        holds(0, &self.start) && holds(self.offset - self.end.len() as u64, &self.end)
    }

    /// Watches the folders of the file and of what it links to. Polling covers for whatever cannot be watched.
    fn watch(&mut self) {
        let paths: Vec<PathBuf> = [std::path::absolute(&self.path), self.path.canonicalize()]
            .into_iter()
            .flatten()
            .collect();
        let (wake, names) = (self.wake.clone(), paths.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours =
                |path: &PathBuf| names.iter().any(|name| name.file_name() == path.file_name());
            // Our own reads raise access events.
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                let _ = wake.try_send(Wake::Look);
            }
        });
        self.watcher = watcher.ok();
        for folder in paths.iter().map(PathBuf::as_path).filter_map(Path::parent) {
            let _ = self
                .watcher
                .as_mut()
                .map(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive));
        }
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    a.created().ok() == b.created().ok()
}
