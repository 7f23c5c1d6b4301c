//! Which engine a game is made with, and where its top folder is.

use std::path::{Path, PathBuf};

use super::engine::{Engine, Sign};
use super::error::ProjectError;
use super::files::{self, Files, extension};
use crate::base::disk::{self, DiskError};

/// Every engine, in the order in which their signs are tried.
pub type Engines = &'static [&'static Engine];

/// A language, or several that share a game.
struct Family {
    /// The usual one first.
    extensions: &'static [&'static str],
    /// Files that lie in a game's top folder. `*` stands for any name.
    markers: &'static [&'static str],
}

const FAMILIES: [Family; 9] = [
    Family { extensions: &["gd"], markers: &[] },
    Family { extensions: &["cs"], markers: &[] },
    Family { extensions: &["gml"], markers: &[] },
    Family { extensions: &["lua", "p8"], markers: &["*.p8", "conf.lua", "main.lua"] },
    Family {
        extensions: &["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"],
        markers: &["package.json", "index.html"],
    },
    Family {
        extensions: &["py", "pyw"],
        markers: &["pyproject.toml", "requirements.txt", "setup.py", "main.py"],
    },
    Family { extensions: &["go"], markers: &["go.mod"] },
    Family { extensions: &["rs"], markers: &["Cargo.toml"] },
    Family {
        extensions: &["c", "h", "cpp", "hpp", "cc", "hh", "cxx"],
        markers: &["CMakeLists.txt", "Makefile"],
    },
];

/// How far above a script its game's top folder may be, where the game has no editor.
pub const CODE_DEPTH: usize = 4;

fn family_of(path: &Path) -> Option<&'static Family> {
    let end = extension(path);
    FAMILIES.iter().find(|family| family.extensions.contains(&end.as_str()))
}

pub fn is_script(path: &Path) -> bool {
    family_of(path).is_some()
}

fn holds(folder: &Path, marker: &str) -> bool {
    match marker.strip_prefix("*.") {
        Some(end) => folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| extension(&entry.path()) == end),
        None => folder.join(marker).exists(),
    }
}

/// Whether an engine's editor keeps a project in this very folder.
fn is_kept_in(engine: &Engine, folder: &Path) -> bool {
    engine.markers.iter().any(|set| set.iter().all(|marker| holds(folder, marker)))
}

fn is_an_editors(folder: &Path, engines: Engines) -> bool {
    engines.iter().any(|engine| is_kept_in(engine, folder))
}

/// The files of the game that `path` is or is in, and a note if there were several games.
pub fn locate(path: &Path, engines: Engines) -> Result<(Files, Option<String>), ProjectError> {
    let whole = Path::new(".").join(path).canonicalize();
    let whole = whole.map_err(|error| DiskError::Read(path.to_owned(), error))?;
    let under = |root: &Path, depth| {
        let mut paths = files::walk(root, depth)?;
        // A file that was named counts, even if it is ignored.
        if let (true, Err(at)) = (whole.is_file(), paths.binary_search(&whole)) {
            paths.insert(at, whole.clone());
        }
        Ok((Files::new(root.to_owned(), paths), None))
    };
    if let Some(root) = root_above(&whole, engines) {
        return under(root, None);
    }
    if !whole.is_dir() {
        return under(whole.parent().unwrap_or(&whole), Some(1));
    }
    let (all, _) = under(&whole, None)?;
    let games = games_below(&all, engines);
    let size = |root: &&PathBuf| all.paths.iter().filter(|path| path.starts_with(root)).count();
    let Some(root) = games.iter().rev().max_by_key(size) else { return Ok((all, None)) };
    let note = (games.len() > 1).then(|| {
        let (folder, count, taken) = (disk::shown(path), games.len(), all.shown(root));
        format!("{folder} holds {count} games; took {taken}, the largest. Name a game's folder to take another")
    });
    let paths = all.paths.iter().filter(|path| path.starts_with(root)).cloned().collect();
    Ok((Files::new(root.clone(), paths), note))
}

fn root_above(path: &Path, engines: Engines) -> Option<&Path> {
    let repository = path.ancestors().position(|folder| folder.join(".git").exists());
    let above = || path.ancestors().take(repository.map_or(usize::MAX, |at| at + 1));
    let by_layout = || {
        let root = engines.iter().find_map(|engine| (engine.root_by_layout)(path))?;
        above().find(|&folder| folder == root)
    };
    let by_marker = || {
        let markers = family_of(path)?.markers;
        // Any file of a kind is a weak sign: one may lie in a home or a temporary folder.
        let marks = |up: usize, marker: &str| up == 1 || !marker.starts_with('*');
        let mut near = above().enumerate().skip(1).take(CODE_DEPTH);
        let found = near.find(|&(up, folder)| {
            markers.iter().any(|marker| marks(up, marker) && holds(folder, marker))
        });
        found.map(|(_, folder)| folder)
    };
    above().find(|folder| is_an_editors(folder, engines)).or_else(by_layout).or_else(by_marker)
}

/// The folder that a file would be a marker of, or lie in a marker of.
fn marked_by<'a>(path: &'a Path, marker: &str) -> Option<&'a Path> {
    match marker.strip_prefix("*.") {
        Some(end) if extension(path) == end => path.parent(),
        Some(_) => None,
        None => {
            let found = path.ancestors().take(2).find(|above| above.ends_with(marker))?;
            found.ancestors().nth(marker.split('/').count())
        }
    }
}

/// The folders below the root that hold an editor's project.
fn games_below(files: &Files, engines: Engines) -> Vec<PathBuf> {
    let sets = engines.iter().flat_map(|engine| engine.markers);
    let markers: Vec<&str> = sets.filter_map(|set| set.last().copied()).collect();
    let top = |path: &PathBuf| {
        markers.iter().find_map(|marker| marked_by(path, marker)).map(Path::to_owned)
    };
    let mut games: Vec<PathBuf> = files.paths.iter().filter_map(top).collect();
    games.sort();
    games.dedup();
    games.retain(|folder| is_an_editors(folder, engines));
    games
}

/// `named` is the file that the user gave, if they gave one.
pub fn detect(files: &Files, named: Option<&Path>, engines: Engines) -> Option<&'static Engine> {
    let named = named.filter(|path| is_script(path));
    let with = |is_its: &dyn Fn(&Engine) -> bool| {
        engines.iter().copied().find(|engine| is_its(engine) && (engine.is_version)(files))
    };
    let by_scenes = || {
        let saves = |engine: &Engine, end: &str| {
            engine.formats.as_ref().is_some_and(|formats| formats.scenes.contains(&end))
        };
        let mut ends = files.paths.iter().map(|path| extension(path));
        ends.find_map(|end| with(&|engine| saves(engine, &end)))
    };
    with(&|engine| is_kept_in(engine, &files.root))
        .or_else(|| if named.is_some() { None } else { by_scenes() })
        .or_else(|| by_scripts(files, named, engines))
}

fn by_scripts(files: &Files, named: Option<&Path>, engines: Engines) -> Option<&'static Engine> {
    let own = || files.paths.iter().filter(|path| !files.is_third_party(path));
    let of = |family: &'static Family| {
        own().filter(|path| family.extensions.contains(&extension(path).as_str()))
    };
    let commonest = || FAMILIES.iter().rev().max_by_key(|family| of(family).count());
    let family = named.and_then(family_of).or_else(commonest)?;
    of(family).next()?;

    let mut signs: Vec<(&'static Engine, &Sign)> = Vec::new();
    for &engine in engines {
        let own = engine.signs.iter().filter(|sign| sign.language == family.extensions[0]);
        signs.extend(own.map(|sign| (engine, sign)));
    }
    signs.sort_by_key(|(_, sign)| sign.is_weak);
    let shows = |path: &Path, sign: &Sign| {
        let Ok(source) = files.source(path) else { return false };
        sign.texts.iter().any(|text| source.text.contains(text))
    };
    let in_named = signs.iter().find(|(_, sign)| named.is_some_and(|path| shows(path, sign)));
    let in_any = |sign: &Sign| sign.texts.is_empty() || of(family).any(|path| shows(path, sign));
    let (engine, _) = in_named.or_else(|| signs.iter().find(|(_, sign)| in_any(sign)))?;
    Some(engine)
}
