//! Keeps `-o` and `--record` from writing into a game's own files, with `--force` or without.

use std::path::{Path, PathBuf};

use super::Target;
use crate::base::disk;
use crate::game::project::{FILE_LIMIT, extension, is_script};
use crate::jump::header::MARK;
use crate::jump::tuning::{FileError, TuningFile};

/// Scenes, resources, maps and settings, which only an engine or an editor writes.
#[rustfmt::skip]
const GAME_DATA: [&str; 25] = [
    "tscn", "tres", "scn", "res", "godot", "cfg", "import", "uid", "gdshader", "unity", "prefab",
    "asset", "meta", "inputactions", "csproj", "yy", "yyp", "tmx", "tmj", "tsj", "world", "ldtk",
    "ldtkl", "html", "mod",
];

/// What opens a comment that fills its line, in the engines' languages.
const COMMENTS: [&str; 3] = ["#", "//", "--"];

/// What is about to be written.
#[derive(Clone, Copy, Debug)]
pub enum Output<'a> {
    /// An export, with its text.
    Export(Target, &'a str),
    Tuning,
    /// Rows, which are added to the file's end.
    Log,
}

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{} is a script or another file of a game's, so it is not written; name another file", disk::shown(.0))]
    GamesOwn(PathBuf),
    #[error("{0}; the file is kept as it is, so mend that or name another file")]
    BrokenTuning(FileError),
}

/// Whether `output` may go to `path`. Asking before a file is replaced is still the caller's job.
pub fn check_output(path: &Path, output: Output) -> Result<(), OutputError> {
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        return Ok(());
    }
    let output = match output {
        Output::Export(Target::Toml, _) => Output::Tuning,
        other => other,
    };
    // A file that cannot be read is not known to be ours.
    let old = match path.exists() {
        true => disk::read_text(path, FILE_LIMIT).ok(),
        false => Some(String::new()),
    };
    let real = disk::destination(path).unwrap_or_else(|_| path.to_owned());
    if !old.is_some_and(|old| [path, &real].iter().all(|name| may_hold(name, &old, output))) {
        return Err(OutputError::GamesOwn(path.to_owned()));
    }
    if matches!(output, Output::Tuning) && path.exists() {
        TuningFile::read(path).map_err(OutputError::BrokenTuning)?;
    }
    Ok(())
}

fn may_hold(path: &Path, old: &str, output: Output) -> bool {
    let is_ours = match output {
        Output::Export(_, new) => is_marked(old) || differ_only_in_numbers(old, new),
        Output::Tuning | Output::Log => false,
    };
    let extension = extension(path);
    if is_script(path) || GAME_DATA.contains(&extension.as_str()) {
        let is_source = matches!(output, Output::Export(Target::Engine(_), _));
        return is_source && (is_ours || !holds_code(old));
    }
    // Games keep settings and maps in these two, and a tuning is not ours to replace either.
    match (extension.as_str(), output) {
        ("json", _) => is_ours || !old.trim_start().starts_with(['{', '[']),
        ("toml", Output::Export(..) | Output::Log) => is_ours || !holds_code(old),
        _ => true,
    }
}

/// The mark is on one of an export's first two lines, whatever its template.
fn is_marked(text: &str) -> bool {
    text.lines().take(2).any(|line| line.contains(MARK))
}

fn holds_code(text: &str) -> bool {
    let is_comment = |line: &str| COMMENTS.iter().any(|opening| line.starts_with(opening));
    text.lines().map(str::trim).any(|line| !line.is_empty() && !is_comment(line))
}

/// A user's template need not carry our mark, so its earlier exports are known by their wording.
fn differ_only_in_numbers(old: &str, new: &str) -> bool {
    let wording = |text: &str| text.replace(|c: char| c.is_ascii_digit() || "-.\r".contains(c), "");
    wording(old) == wording(new)
}
