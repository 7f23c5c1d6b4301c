//! What can be exported, and the mark by which a file is known as an export.

use std::fmt;
use std::str::FromStr;

use super::engine::{ENGINES, Engine};
use super::{ExportError, Kind};
use crate::base::text;
use crate::jump::header::{self, MARK};
use crate::jump::tuning::presets;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Toml,
    Json,
    Svg,
    Engine(&'static Engine),
}

impl Target {
    const FORMATS: [Self; 3] = [Self::Toml, Self::Json, Self::Svg];

    /// The engines, then the data formats.
    pub fn all() -> impl Iterator<Item = Self> {
        ENGINES.iter().map(Self::Engine).chain(Self::FORMATS)
    }

    /// Every command's start pays for this, so it reads no engine's profile.
    pub fn names() -> impl Iterator<Item = &'static str> {
        presets::ENGINES.iter().map(|profile| profile.name).chain(Self::FORMATS.map(Self::name))
    }

    /// The word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Engine(engine) => engine.name,
        }
    }

    /// `Godot 4`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Toml => "TOML tuning",
            Self::Json => "JSON data",
            Self::Svg => "SVG picture",
            Self::Engine(engine) => &engine.export.title,
        }
    }

    /// Empty for the targets that are not engines.
    pub fn kinds(self) -> Vec<Kind> {
        match self {
            Self::Engine(engine) => engine.export.files.keys().copied().collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn checked_kind(self, asked: Option<Kind>) -> Result<Option<Kind>, ExportError> {
        let kinds = self.kinds();
        let Some(kind) = asked.filter(|kind| !kinds.contains(kind)) else {
            return Ok(asked.or(kinds.first().copied()));
        };
        let others: Vec<&str> =
            Self::all().filter(|other| other.kinds().contains(&kind)).map(Self::name).collect();
        let advice = match self {
            Self::Engine(_) => format!("export its constants, or use one of {}", others.join(", ")),
            _ => "--kind is for engines, so leave it out".to_owned(),
        };
        Err(ExportError::NoSuchKind { target: self, kind, advice })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = ExportError;

    /// Also reads `Godot-4` and `LÖVE`.
    fn from_str(typed: &str) -> Result<Self, ExportError> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let is_meant =
            |target: &Self| [target.name(), target.title()].map(plain).contains(&plain(typed));
        Self::all().find(is_meant).ok_or_else(|| {
            let advice = text::suggestion(typed, Self::names());
            ExportError::NoSuchTarget(text::quoted(typed), advice)
        })
    }
}

/// The sentence that opens an export. A file from a user's template says so, and is theirs.
pub(super) fn mark(target: Target, kind: Option<Kind>, own_template: bool) -> String {
    let kind = kind.map(|kind| format!(" --kind {kind}")).unwrap_or_default();
    let template = if own_template { " with a template" } else { "" };
    format!("{MARK}{target}{kind}`{template}.")
}

/// The target and kind of a file that a built-in export wrote, so that it can be written again.
pub fn identify(text: &str) -> Option<(Target, Option<Kind>)> {
    let mark = header::mark(text)?;
    let target: Target = mark.target.parse().ok()?;
    let kind = mark.kind.map(str::parse).transpose().ok()?;
    Some((target, target.checked_kind(kind).ok()?))
}
