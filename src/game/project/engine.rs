//! What `project` asks of an engine: how to know its games, and how to read their files.

use std::fmt;
use std::path::Path;

use super::error::ProjectError;
use super::files::Files;
use super::scene::{Load, Scene};
use super::settings::Settings;
use super::store::Store;
use super::value::Object;

/// Displays as its name.
#[derive(Debug)]
pub struct Engine {
    /// The name of its profile in `presets/engines`.
    pub name: &'static str,
    /// Sets of files that its editor keeps in a game's top folder. `*` stands for any name.
    pub markers: &'static [&'static [&'static str]],
    /// The top folder of a game that was shared without those, given a file in it.
    pub root_by_layout: fn(&Path) -> Option<&Path>,
    /// Tells it from another version that has the same markers and scenes.
    pub is_version: fn(&Files) -> bool,
    pub signs: &'static [Sign],
    pub formats: Option<Formats>,
    /// Settings that are there and cannot be read are added to the notes, and the defaults stand.
    pub settings: fn(&Store, &mut Vec<String>) -> Settings,
    pub dialect: Dialect,
    /// Its scripts count speeds by the tick, and are given no length of a step.
    pub counts_in_ticks: bool,
    /// The size of a tile, where a game cannot choose it.
    pub fixed_tile: Option<f64>,
}

impl Engine {
    /// An engine that has nothing of the above. Others say how they differ from it.
    pub const PLAIN: Self = Self {
        name: "unknown",
        markers: &[],
        root_by_layout: |_| None,
        is_version: |_| true,
        signs: &[],
        formats: None,
        settings: |_, _| Settings::default(),
        dialect: Dialect::Usual,
        counts_in_ticks: false,
        fixed_tile: None,
    };
}

impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

/// Texts in a script that give its engine away.
#[derive(Debug)]
pub struct Sign {
    /// The usual extension of the script's language.
    pub language: &'static str,
    pub texts: &'static [&'static str],
    /// It counts only where no other engine's sign does. With no texts it then always does.
    pub is_weak: bool,
}

impl Sign {
    pub const fn sure(language: &'static str, texts: &'static [&'static str]) -> Self {
        Self { language, texts, is_weak: false }
    }

    pub const fn weak(language: &'static str, texts: &'static [&'static str]) -> Self {
        Self { language, texts, is_weak: true }
    }
}

/// The files that an editor saves, by their extensions.
#[derive(Debug)]
pub struct Formats {
    pub scenes: &'static [&'static str],
    pub scene: fn(&Files, &Path, Load) -> Result<Scene, ProjectError>,
    pub resources: &'static [&'static str],
    pub resource: fn(&Files, &Path) -> Result<Object, ProjectError>,
}

/// An engine's own version of a language, or of its library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Usual,
    Godot3,
    Godot4,
    Pico8,
}

impl Dialect {
    pub fn is_godot(self) -> bool {
        matches!(self, Self::Godot3 | Self::Godot4)
    }
}
