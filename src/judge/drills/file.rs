//! Reads drills. The built-in ones are ordinary drill files, embedded.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::expect::Expect;
use super::script::AnchoredScript;
use super::stage::{Fit, Start};
use super::terms::{Cure, Need, switched_off};
use crate::base::disk::{self, DiskError, Limit};
use crate::base::text;
use crate::game::level;
use crate::jump::sim::World;
use crate::jump::tuning::{Edit, Tuning};

const LIMIT: Limit = Limit { what: "a drill", megabytes: 1 };
const MOST_FILES: usize = 256;
const MOST_CELLS_A_SIDE: usize = 256;
const MOST_PLATFORMS: usize = 64;
/// Each costs another run of a failed drill.
const MOST_CURES: usize = 8;

const RAMP_IN_DOUBLE_QUOTES: &str =
    "between double quotes, `\\` is an escape and not a ramp; put the map between ''' and '''";

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../presets/drills/", $name, ".toml")))),*]
    };
}

/// In display order.
static BUILT_IN: LazyLock<Vec<Drill>> = LazyLock::new(|| {
    let files = embed!(
        "coyote-last-tick",
        "coyote-too-late",
        "coyote-no-second-jump",
        "buffer-one-tick",
        "buffer-last-tick",
        "buffer-too-early",
        "buffered-tap",
        "tap-against-hold",
        "no-press-no-jump",
        "held-button-jumps-once",
        "ceiling-corner",
        "bonk-ends-sustain",
        "ledge-keeps-air-jump",
        "wall-keeps-ground-jump",
        "wall-keeps-air-jump",
        "platform-speed-once",
        "lift-speed-once",
        "floor-seams",
        "wall-seams",
        "thin-floor",
        "held-dash-dashes-once",
        "dash-stops-at-wall",
        "spring-ignores-release",
        "fast-stomp",
        "ladder-jump",
        "stroke-for-each-press"
    );
    let parse =
        |(name, text)| Drill::parse(text, Path::new(name)).expect("a test runs every drill");
    files.map(parse).into()
});

pub fn built_in() -> &'static [Drill] {
    &BUILT_IN
}

#[derive(Debug, thiserror::Error)]
pub enum DrillError {
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error("{place}: {problem}")]
    Content { place: String, problem: String },
    #[error("{} has no drills; a drill is a file that ends in .toml", disk::shown(.0))]
    NoFiles(PathBuf),
    #[error("{} has over {MOST_FILES} drills, the limit for one folder", disk::shown(.0))]
    TooManyFiles(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Drill {
    pub(super) name: String,
    pub(super) checks: String,
    pub(super) needs: Vec<Need>,
    without: Vec<Edit>,
    pub(super) cures: Vec<Cure>,
    pub(super) world: World,
    pub(super) fit: Fit,
    pub(super) start: Start,
    pub(super) script: AnchoredScript,
    pub(super) expect: Expect,
}

/// A drill as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: Option<String>,
    #[serde(default)]
    checks: String,
    #[serde(default)]
    needs: Vec<Spanned<String>>,
    #[serde(default)]
    without: Vec<Spanned<String>>,
    #[serde(default)]
    cures: Vec<Spanned<String>>,
    map: Spanned<String>,
    #[serde(default)]
    fit: Fit,
    #[serde(default)]
    start: Start,
    script: Spanned<String>,
    expect: Spanned<Expect>,
}

/// One drill file, or every one in a folder, by name.
pub fn read(path: &Path) -> Result<Vec<Drill>, DrillError> {
    let read_file = |path: &Path| Drill::parse(&disk::read_text(path, LIMIT)?, path);
    if !path.is_dir() {
        return Ok(vec![read_file(path)?]);
    }
    let is_drill = |file: &PathBuf| {
        // Editors and macOS leave hidden companions beside a file.
        let hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !hidden
            && file.is_file()
            && file.extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"))
    };
    let entries = path.read_dir().map_err(|error| DiskError::Read(path.to_owned(), error))?;
    let files = entries.flatten().map(|entry| entry.path()).filter(is_drill);
    let mut files: Vec<PathBuf> = files.take(MOST_FILES + 1).collect();
    files.sort();
    match files.len() {
        0 => Err(DrillError::NoFiles(path.to_owned())),
        1..=MOST_FILES => files.iter().map(|file| read_file(file)).collect(),
        _ => Err(DrillError::TooManyFiles(path.to_owned())),
    }
}

impl Drill {
    pub(super) fn parse(source: &str, path: &Path) -> Result<Self, DrillError> {
        let at = |span: Range<usize>, problem: &str| {
            let line = source.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
            let problem: String = text::printable(problem).chars().take(240).collect();
            DrillError::Content { place: format!("{}:{line}", disk::shown(path)), problem }
        };
        let refused = |error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            let escapes = source.get(..span.start).is_some_and(|read| read.ends_with('\\'));
            at(span, if escapes { RAMP_IN_DOUBLE_QUOTES } else { error.message() })
        };
        let mut table = DeTable::parse(source).map_err(refused)?;
        fold_case(table.get_mut());
        let written = Written::deserialize(Deserializer::from(table)).map_err(refused)?;
        let map_as_typed = source.get(written.map.span()).unwrap_or_default();
        if map_as_typed.starts_with('"') && map_as_typed.lines().any(joins_the_next_line) {
            return Err(at(written.map.span(), RAMP_IN_DOUBLE_QUOTES));
        }
        if let Some(extra) = written.cures.get(MOST_CURES) {
            return Err(at(extra.span(), &format!("a drill may list {MOST_CURES} cures at most")));
        }
        if *written.expect.get_ref() == Expect::default() {
            return Err(at(
                written.expect.span(),
                "[expect] is empty; add one such as `goal = true`",
            ));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let needs = written.needs.iter().map(|need| within(need, Need::parse, &at));
        let without = written.without.iter().map(|name| within(name, switched_off, &at));
        let cures = written.cures.iter().map(|cure| within(cure, Cure::parse, &at));
        Ok(Self {
            name: text::printable(written.name.as_deref().unwrap_or(&stem)),
            checks: text::printable(written.checks.trim()),
            needs: needs.collect::<Result<_, _>>()?,
            without: without.collect::<Result<_, _>>()?,
            cures: cures.collect::<Result<_, _>>()?,
            world: within(&written.map, read_map, &at)?,
            fit: written.fit,
            start: written.start,
            script: within(&written.script, AnchoredScript::parse, &at)?,
            expect: written.expect.into_inner(),
        })
    }

    /// The tuning without the mechanics that would get in this drill's way.
    pub(super) fn isolated(&self, tuning: &Tuning) -> Tuning {
        tuning.edited(&self.without).expect("a knob accepts its own off value")
    }
}

/// Keys, and words from a fixed list, mean the same in any case and with `-` for `_`.
fn fold_case(table: &mut DeTable) {
    fn fold_value(value: &mut DeValue) {
        match value {
            DeValue::String(word) => *word = word.trim().to_lowercase().into(),
            DeValue::Array(items) => items.iter_mut().for_each(|item| fold_value(item.get_mut())),
            DeValue::Table(table) => fold_case(table),
            _ => {}
        }
    }
    for (mut key, mut value) in std::mem::take(table) {
        *key.get_mut() = key.get_ref().to_lowercase().replace('-', "_").into();
        if !["name", "checks", "map", "script"].contains(&key.get_ref().as_ref()) {
            fold_value(value.get_mut());
        }
        table.insert(key, value);
    }
}

/// In a TOML string between double quotes, a line that ends in a lone backslash goes on.
fn joins_the_next_line(line: &str) -> bool {
    line.trim_end().bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

/// Reads one string of the file, and gives a problem with it the string's place.
fn within<T>(
    string: &Spanned<String>,
    read: impl Fn(&str) -> Result<T, String>,
    at: &impl Fn(Range<usize>, &str) -> DrillError,
) -> Result<T, DrillError> {
    read(string.get_ref()).map_err(|problem| at(string.span(), &problem))
}

fn read_map(drawn: &str) -> Result<World, String> {
    let drawn = textwrap::dedent(drawn);
    let drawn = drawn.trim_end().trim_start_matches(['\r', '\n']);
    let longest = drawn.lines().map(str::len).max().unwrap_or(0).max(drawn.lines().count());
    if longest > MOST_CELLS_A_SIDE {
        return Err(format!("the map is {longest} cells across; the limit is {MOST_CELLS_A_SIDE}"));
    }
    if !drawn.contains(['S', 's']) {
        return Err("the map has no start; put an `S` where the body begins".to_owned());
    }
    let world = level::from_text(drawn).map_err(|error| format!("in the map, {error}"))?;
    match world.platforms.len() {
        0..=MOST_PLATFORMS => Ok(world),
        count => {
            Err(format!("the map has {count} moving platforms; the limit is {MOST_PLATFORMS}"))
        }
    }
}
