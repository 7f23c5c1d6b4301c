//! Names and short texts. Each is kept once, so they copy and compare as pointers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::meaning::{Edge, Meaning, edge, key};
use crate::game::words::Words;

/// In bytes: enough for a level that is drawn in one text. This bounds the memory that names take.
pub const LONGEST: usize = 20_000;

/// What a gap's text is filed under, so that no script can spell one.
const GAP: char = '\u{fffe}';

/// A path keeps this many of its last parts: enough for `keys.jump.is_down`, with its owner.
const MOST_PARTS: usize = 4;

struct Entry {
    text: String,
    plain: String,
    owner: String,
    is_gap: bool,
    plain_name: OnceLock<Name>,
    key: OnceLock<Name>,
    words: OnceLock<Words>,
    meaning: OnceLock<Meaning>,
    edge: OnceLock<Option<Edge>>,
    longer: Mutex<FxHashMap<Name, Name>>,
}

#[derive(Clone, Copy)]
pub struct Name(&'static Entry);

static ALL: LazyLock<Mutex<FxHashMap<&'static str, Name>>> = LazyLock::new(Mutex::default);

/// The name with this fixed spelling, looked up once.
macro_rules! name {
    ($text:expr) => {{
        static NAME: std::sync::LazyLock<$crate::game::script::Name> =
            std::sync::LazyLock::new(|| $crate::game::script::Name::new($text));
        *NAME
    }};
}
pub(crate) use name;

impl Name {
    pub fn new(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(LONGEST)];
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&name) = all.get(text) {
            return name;
        }
        let is_gap = text.starts_with(GAP);
        let spelt = if is_gap { "" } else { text };
        let mut parts = spelt.rsplit('.').map(|part| part.to_lowercase().replace('_', ""));
        let entry = Box::leak(Box::new(Entry {
            text: text.to_owned(),
            plain: parts.next().unwrap_or_default(),
            owner: parts.next().unwrap_or_default(),
            is_gap,
            plain_name: OnceLock::new(),
            key: OnceLock::new(),
            words: OnceLock::new(),
            meaning: OnceLock::new(),
            edge: OnceLock::new(),
            longer: Mutex::default(),
        }));
        all.insert(&entry.text, Self(entry));
        Self(entry)
    }

    /// Stands for something that the interpreter cannot run. Nothing is read into its words.
    pub fn gap(description: &str) -> Self {
        Self::new(&format!("{GAP}{description}"))
    }

    pub fn is_gap(self) -> bool {
        self.0.is_gap
    }

    pub fn text(self) -> &'static str {
        &self.0.text[if self.0.is_gap { GAP.len_utf8() } else { 0 }..]
    }

    /// The text whose words mean something.
    fn spelling(self) -> &'static str {
        if self.0.is_gap { "" } else { &self.0.text }
    }

    /// Its last part without case or underscores, so that `IsOnFloor` is `is_on_floor`.
    pub fn plain(self) -> &'static str {
        &self.0.plain
    }

    pub fn plain_name(self) -> Self {
        *self.0.plain_name.get_or_init(|| Self::new(self.plain()))
    }

    /// The part before the last, as `plain` spells it.
    pub fn owner(self) -> &'static str {
        &self.0.owner
    }

    /// The button that it spells.
    pub fn key(self) -> Self {
        *self.0.key.get_or_init(|| Self::new(&key(self.last())))
    }

    pub fn last(self) -> &'static str {
        self.spelling().rsplit('.').next().unwrap_or_default()
    }

    pub fn words(self) -> &'static Words {
        self.0.words.get_or_init(|| Words::of(self.spelling().split('.')))
    }

    pub fn meaning(self) -> &'static Meaning {
        self.0.meaning.get_or_init(|| Meaning::of(self.spelling()))
    }

    /// What its last part asks of a button, if anything.
    pub fn edge(self) -> Option<Edge> {
        *self.0.edge.get_or_init(|| edge(self.last()))
    }

    /// The path `self.part`.
    pub fn dot(self, part: Self) -> Self {
        let mut longer = self.0.longer.lock().unwrap_or_else(PoisonError::into_inner);
        *longer.entry(part).or_insert_with(|| {
            let parts: Vec<&str> = self.spelling().split('.').chain([part.last()]).collect();
            Self::new(&parts[parts.len().saturating_sub(MOST_PARTS)..].join("."))
        })
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Default for Name {
    fn default() -> Self {
        name!("")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}
