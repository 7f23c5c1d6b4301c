//! Which engine a game is made with, and where its top folder is.

use std::path::{Path, PathBuf};

use super::error::ProjectError;
use super::files::{self, Files, extension};
use crate::base::disk::{self, DiskError};

/// Displays as the name of its profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    Godot3,
    Godot4,
    Unity,
    GameMaker,
    Pico8,
    Love,
    Pygame,
    Phaser,
    Bevy,
    Ebitengine,
    Chipmunk,
    Unknown,
}

impl Engine {
    pub fn is_godot(self) -> bool {
        matches!(self, Self::Godot3 | Self::Godot4)
    }
}

/// A language, or several that share a game.
struct Family {
    extensions: &'static [&'static str],
    /// Files that lie in a game's top folder. `*` stands for any name.
    markers: &'static [&'static str],
    /// Engines, each with texts that give it away. The first match wins; no texts always match.
    engines: &'static [(Engine, &'static [&'static str])],
}

const FAMILIES: [Family; 9] = [
    Family {
        extensions: &["gd"],
        markers: &[],
        engines: &[
            (Engine::Godot4, &["CharacterBody", "@export", "@onready"]),
            (Engine::Godot3, &["KinematicBody", "\nexport", "\nonready", "setget", "_with_snap("]),
            (Engine::Godot4, &[]),
        ],
    },
    Family {
        extensions: &["cs"],
        markers: &[],
        engines: &[
            (Engine::Godot3, &["KinematicBody2D"]),
            (Engine::Godot4, &["using Godot", "CharacterBody2D"]),
            (Engine::Unity, &["UnityEngine", "MonoBehaviour", "SerializeField", "Rigidbody2D"]),
        ],
    },
    Family { extensions: &["gml"], markers: &[], engines: &[(Engine::GameMaker, &[])] },
    Family {
        extensions: &["lua", "p8"],
        markers: &["*.p8", "conf.lua", "main.lua"],
        engines: &[
            (Engine::Love, &["love."]),
            (
                Engine::Pico8,
                &["pico-8 cartridge", "_update60", " _update(", "btn(", "btnp(", "mget("],
            ),
            (Engine::Love, &[]),
        ],
    },
    Family {
        extensions: &["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"],
        markers: &["package.json", "index.html"],
        engines: &[(Engine::Phaser, &["Phaser", "phaser", "arcade", "setVelocity", "setGravityY"])],
    },
    Family {
        extensions: &["py", "pyw"],
        markers: &["pyproject.toml", "requirements.txt", "setup.py", "main.py"],
        engines: &[(Engine::Chipmunk, &["pymunk"]), (Engine::Pygame, &[])],
    },
    Family { extensions: &["go"], markers: &["go.mod"], engines: &[(Engine::Ebitengine, &[])] },
    Family {
        extensions: &["rs"],
        markers: &["Cargo.toml"],
        engines: &[(Engine::Bevy, &["bevy", "FixedUpdate"])],
    },
    Family {
        extensions: &["c", "h", "cpp", "hpp", "cc", "hh", "cxx"],
        markers: &["CMakeLists.txt", "Makefile"],
        engines: &[(Engine::Chipmunk, &["cpSpace", "cpBody", "cpFloat", "cpVect", "chipmunk"])],
    },
];

/// How far above a script its game's top folder may be, where the game has no editor.
const CODE_DEPTH: usize = 4;

fn family_of(path: &Path) -> Option<&'static Family> {
    let end = extension(path);
    FAMILIES.iter().find(|family| family.extensions.contains(&end.as_str()))
}

pub fn is_script(path: &Path) -> bool {
    family_of(path).is_some()
}

fn holds(folder: &Path, marker: &str) -> bool {
    match marker.strip_prefix("*.") {
        Some(end) => {
            folder.read_dir().into_iter().flatten().flatten().any(|it| extension(&it.path()) == end)
        }
        None => folder.join(marker).exists(),
    }
}

/// The engine whose editor keeps a project in this very folder. Godot's version is told later.
fn editor_of(folder: &Path) -> Option<Engine> {
    let editors: [(Engine, &[&str]); 4] = [
        (Engine::Godot4, &["project.godot"]),
        (Engine::Unity, &["Assets", "ProjectSettings"]),
        (Engine::Unity, &["Assets", "Packages/manifest.json"]),
        (Engine::GameMaker, &["*.yyp"]),
    ];
    let found = editors.iter().find(|(_, all)| all.iter().all(|marker| holds(folder, marker)));
    found.map(|(engine, _)| *engine)
}

/// The files of the game that `path` is or is in, and a note if there were several games.
pub fn locate(path: &Path) -> Result<(Files, Option<String>), ProjectError> {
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
    if let Some(root) = root_above(&whole) {
        return under(root, None);
    }
    if !whole.is_dir() {
        return under(whole.parent().unwrap_or(&whole), Some(1));
    }
    let (all, _) = under(&whole, None)?;
    let games = games_below(&all);
    let size = |root: &&PathBuf| all.paths.iter().filter(|path| path.starts_with(root)).count();
    let Some(root) = games.iter().rev().max_by_key(size) else { return Ok((all, None)) };
    let note = (games.len() > 1).then(|| {
        let (folder, count, taken) = (disk::shown(path), games.len(), all.shown(root));
        format!("{folder} holds {count} games; took {taken}, the largest. Name a game's folder to take another")
    });
    let paths = all.paths.iter().filter(|path| path.starts_with(root)).cloned().collect();
    Ok((Files::new(root.clone(), paths), note))
}

fn root_above(path: &Path) -> Option<&Path> {
    let repository = path.ancestors().position(|folder| folder.join(".git").exists());
    let above = || path.ancestors().take(repository.map_or(usize::MAX, |at| at + 1));
    let end = extension(path);
    // Games are often shared without their settings.
    let by_layout = || match end.as_str() {
        "cs" | "unity" | "prefab" | "asset" => above().find(|it| it.ends_with("Assets"))?.parent(),
        "gml" | "yy" => above().take(CODE_DEPTH).find(|it| it.join("objects").is_dir()),
        _ => None,
    };
    let by_marker = || {
        let markers = family_of(path)?.markers;
        // Any file of a kind is a weak sign: one may lie in a home or a temporary folder.
        let marks = |up: usize, marker: &str| up == 1 || !marker.starts_with('*');
        let mut near = above().enumerate().skip(1).take(CODE_DEPTH);
        let found =
            near.find(|&(up, folder)| markers.iter().any(|it| marks(up, it) && holds(folder, it)));
        found.map(|(_, folder)| folder)
    };
    above().find(|folder| editor_of(folder).is_some()).or_else(by_layout).or_else(by_marker)
}

/// The folders below the root that hold an editor's project.
fn games_below(files: &Files) -> Vec<PathBuf> {
    let top = |path: &'_ PathBuf| {
        let folder = path.parent()?;
        let folder = match extension(path).as_str() {
            "godot" | "yyp" => folder,
            _ => folder.parent().filter(|_| folder.ends_with("ProjectSettings"))?,
        };
        Some(folder.to_owned())
    };
    let mut games: Vec<PathBuf> = files.paths.iter().filter_map(top).collect();
    games.dedup();
    games.retain(|folder| editor_of(folder).is_some());
    games
}

/// `named` is the file that the user gave, if they gave one.
pub fn detect(files: &Files, named: Option<&Path>) -> Engine {
    let has = |path: &Path, signs: &[&str]| {
        files.source(path).is_ok_and(|it| signs.iter().any(|sign| it.text.contains(sign)))
    };
    let old_godot = || {
        let settings = files.root.join("project.godot");
        has(&settings, &["config_version=4", "config_version=3"])
    };
    let named = named.filter(|path| is_script(path));
    let by_scenes = || {
        let scene = files.with_extension(&["tscn", "unity", "prefab", "yy"]).next()?;
        Some(match extension(scene).as_str() {
            "tscn" if has(scene, &[" format=2]"]) => Engine::Godot3,
            "tscn" => Engine::Godot4,
            "yy" => Engine::GameMaker,
            _ => Engine::Unity,
        })
    };
    let by_scripts = || {
        let own = || files.paths.iter().filter(|path| !files.is_third_party(path));
        let of = |family: &'static Family| {
            own().filter(|path| family.extensions.contains(&extension(path).as_str()))
        };
        let commonest = || FAMILIES.iter().rev().max_by_key(|family| of(family).count());
        let family = named.and_then(family_of).or_else(commonest)?;
        of(family).next()?;
        let in_named =
            family.engines.iter().find(|(_, signs)| named.is_some_and(|it| has(it, signs)));
        let in_any = |(_, signs): &&(Engine, &[&str])| {
            signs.is_empty() || of(family).any(|path| has(path, signs))
        };
        in_named.or_else(|| family.engines.iter().find(in_any)).map(|(engine, _)| *engine)
    };
    let found = match editor_of(&files.root) {
        Some(Engine::Godot4) if old_godot() => Some(Engine::Godot3),
        Some(editor) => Some(editor),
        None if named.is_some() => by_scripts(),
        None => by_scenes().or_else(by_scripts),
    };
    found.unwrap_or(Engine::Unknown)
}
