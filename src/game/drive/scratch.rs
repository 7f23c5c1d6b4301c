//! A copy of a game with a home of its own. It holds no link, so nothing leads back to the project.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::error::DriveError;
use super::process::{Control, Process};

/// A larger file is art or sound, and is copied only once the engine has missed it.
const LARGEST_FILE: u64 = 8 << 20;
/// The smallest files are copied up to this many bytes, and as many again when they are missed.
const BUDGET: u64 = 400 << 20;
const MOST_FILES: usize = 200_000;
/// Folders that no running game reads.
const UNUSED: &str = ".git .hg .svn .venv venv node_modules __pycache__ shader_cache";
/// Where programs keep their saves, settings and temporary files, on any system.
const HOMES: &str = "HOME USERPROFILE APPDATA LOCALAPPDATA XDG_DATA_HOME XDG_CONFIG_HOME \
                     XDG_CACHE_HOME XDG_STATE_HOME TMPDIR TEMP TMP";

pub struct Scratch {
    folder: TempDir,
    source: PathBuf,
    /// The sizes and paths, from the root, of the files that were not copied.
    left_out: Vec<(u64, PathBuf)>,
    spare_bytes: u64,
    pub(super) command: Vec<String>,
    pub control: Control,
    /// What may be why the game does not run, for the message if it does not.
    pub hindrance: Option<String>,
}

impl Scratch {
    pub(super) fn new(source: &Path, control: Control) -> Result<Self, DriveError> {
        let mut builder = tempfile::Builder::new();
        // The game may be private, and the temporary folder is everybody's.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = Self {
            folder: builder.prefix("hangtime-").tempdir()?,
            source: source.to_owned(),
            left_out: Vec::new(),
            spare_bytes: BUDGET,
            command: Vec::new(),
            control,
            hindrance: None,
        };
        fs::create_dir(scratch.root())?;
        fs::create_dir(scratch.beside("home"))?;
        Ok(scratch)
    }

    /// The root of the copy.
    pub fn root(&self) -> PathBuf {
        self.beside("game")
    }

    pub(super) fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn fill(&mut self) -> Result<(), DriveError> {
        let own = self.folder.path().canonicalize()?;
        let is_used = move |entry: &ignore::DirEntry| {
            entry.path() != own && UNUSED.split(' ').all(|name| entry.file_name() != name)
        };
        let mut walk = ignore::WalkBuilder::new(&self.source);
        walk.standard_filters(false).follow_links(true).filter_entry(is_used);
        let mut files = Vec::new();
        for entry in walk.build().flatten().take(MOST_FILES) {
            self.control.go_on()?;
            let Ok(path) = entry.path().strip_prefix(&self.source) else { continue };
            match entry.metadata() {
                Ok(about) if about.is_dir() => fs::create_dir_all(self.root().join(path))?,
                Ok(about) if about.is_file() => files.push((about.len(), path.to_owned())),
                _ => {}
            }
        }
        files.sort();
        let mut total = 0;
        for (size, path) in files {
            total += size;
            if size > LARGEST_FILE || total > BUDGET {
                self.left_out.push((size, path));
            } else {
                self.copy(&path)?;
            }
        }
        Ok(())
    }

    /// The copy can be written, even where the original cannot. One that cannot be read is left out.
    fn copy(&self, path: &Path) -> Result<(), DriveError> {
        self.control.go_on()?;
        if let Ok(mut original) = fs::File::open(self.source.join(path)) {
            std::io::copy(&mut original, &mut fs::File::create(self.root().join(path))?)?;
        }
        Ok(())
    }

    /// Copies the files that were left out and that the engine names. False if there are none.
    pub(super) fn copy_missed(&mut self, output: &str) -> Result<bool, DriveError> {
        let is_named = |(_, path): &mut (u64, PathBuf)| {
            path.file_name().is_some_and(|name| output.contains(&*name.to_string_lossy()))
        };
        let missed: Vec<_> = self.left_out.extract_if(.., is_named).collect();
        let before = self.spare_bytes;
        for (size, path) in missed {
            if let Some(spare) = self.spare_bytes.checked_sub(size) {
                self.spare_bytes = spare;
                self.copy(&path)?;
            } else {
                self.hindrance = Some(format!("{} is too large to copy", path.display()));
            }
        }
        Ok(self.spare_bytes < before)
    }

    /// `path` is from the root, or is that of the project's own file.
    pub fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<(), DriveError> {
        let path = self.inside(path.as_ref())?;
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    /// A file of the copy, which may have been patched. Empty if there is none.
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let bytes = self.inside(path.as_ref()).ok().and_then(|path| fs::read(path).ok());
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    fn inside(&self, path: &Path) -> Result<PathBuf, DriveError> {
        let inner = path.strip_prefix(&self.source).unwrap_or(path);
        if inner.has_root() || inner.iter().any(|part| part == "..") {
            return Err(DriveError::Unfit(format!("{} is outside the game", path.display())));
        }
        Ok(self.root().join(inner))
    }

    pub(super) fn engine(&self, args: &[impl AsRef<str>]) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(args.iter().map(AsRef::as_ref));
        command.current_dir(self.root()).env("PWD", self.root());
        for name in HOMES.split(' ') {
            command.env(name, self.beside("home"));
        }
        command
    }

    /// Runs the engine to its end, and gives what it printed.
    pub fn run(&self, args: &[&str], limit: Duration) -> Result<String, DriveError> {
        self.forget_output();
        let mut process = Process::start(self.engine(args), &self.log())?;
        let ended = process.wait_for(limit, &self.control, |status| status);
        ended.map(|_| self.output()).map_err(|error| error.with_output(&self.output()))
    }

    pub(super) fn log(&self) -> PathBuf {
        self.beside("output.txt")
    }

    pub(super) fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log()).unwrap_or_default()).into_owned()
    }

    pub(super) fn forget_output(&self) {
        // There may be none yet.
        let _ = fs::remove_file(self.log());
    }
}
