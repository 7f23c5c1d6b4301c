//! What an export needs to know about an engine: the `[export]` table of its profile.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Kind, Template};
use crate::game::engines;
use crate::jump::tuning::presets::{self, Preset};
use crate::jump::tuning::{Game, Tuning};

pub(super) static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let load = |profile| Engine::load(profile).expect("a test exports for every engine");
    presets::ENGINES.iter().map(load).collect()
});

#[derive(Debug, PartialEq)]
pub struct Engine {
    pub(super) name: &'static str,
    /// The engine's usual tick, order and y direction.
    pub(super) usual: Game,
    pub(super) export: Style,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Style {
    pub title: String,
    /// A file name for each kind that the engine has.
    pub files: BTreeMap<Kind, String>,
    /// What opens a line comment.
    pub comment: String,
    pub naming: Naming,
    /// The word for one world unit.
    pub length: String,
    /// Speeds are per tick, not per second.
    #[serde(default)]
    pub per_tick: bool,
    #[serde(default)]
    pub float_suffix: String,
    /// Numbers are 16.16 fixed point.
    #[serde(default)]
    pub fixed_point: bool,
    /// The tick rate can only be a whole number.
    #[serde(default)]
    pub whole_tick: bool,
    /// Where a user changes the tick rate.
    pub tick_setting: String,
    pub speed_limit: Option<SpeedLimit>,
    /// The size of a new project's gravity, where bodies scale it.
    pub project_gravity: Option<f64>,
    pub log_place: String,
}

/// A speed to which the engine silently holds every body.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpeedLimit {
    pub speed: f64,
    pub cure: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Naming {
    #[serde(rename = "UPPER_CASE")]
    Upper,
    #[serde(rename = "PascalCase")]
    Pascal,
    #[serde(rename = "snake_case")]
    Snake,
}

impl Naming {
    /// `key` is in snake case.
    pub fn of(self, key: &str) -> String {
        match self {
            Self::Upper => key.to_uppercase(),
            Self::Pascal => {
                key.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
            }
            Self::Snake => key.to_owned(),
        }
    }
}

impl Engine {
    pub(super) fn template(&self, kind: Kind) -> Template {
        let source = engines::named(self.name).and_then(|home| match kind {
            Kind::Constants => Some(home.constants),
            Kind::Controller => home.controller,
            Kind::Logger => Some(home.logger),
        });
        let source = source.expect("a test exports every kind for every target");
        Template::of(&format!("{}'s {kind}.j2", self.name), source)
    }

    fn load(profile: &'static Preset) -> Result<Self, Box<dyn std::error::Error>> {
        #[derive(Deserialize)]
        struct Profile {
            export: Style,
        }
        let Tuning { game: usual, .. } = profile.tuning()?;
        Ok(Self {
            name: profile.name,
            usual,
            export: toml::from_str::<Profile>(profile.text)?.export,
        })
    }
}
