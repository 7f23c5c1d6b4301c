//! The values that an editor saved, each with the place where it is written.
//!
//! Containers are shared, so a scene that is instanced a thousand times is stored once.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A text file of the game.
pub struct Source {
    pub path: PathBuf,
    /// Without a byte-order mark.
    pub text: String,
}

impl Source {
    /// The line of a byte, counted from 1.
    pub fn line_at(&self, at: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at.min(self.text.len())]).count()
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// Where a value is written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    /// Bytes of the source's text. A number's span includes its sign.
    pub span: Range<usize>,
}

impl Origin {
    pub fn line(&self) -> usize {
        self.source.line_at(self.span.start)
    }

    pub fn written(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub struct Saved {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<[Saved]>),
    Map(Fields),
    /// Such as `Vector2(1, 2)` or `NodePath("A/B")`.
    Call(Arc<str>, Arc<[Saved]>),
    /// One of Godot's packed arrays. Vectors are flat: x, y, x, y.
    Numbers(Arc<[f64]>),
    /// A resource that is saved inside the file that uses it.
    Object(Arc<Object>),
    /// Another file of the game, which may be missing.
    File(Arc<Path>),
    /// One of Unity's references to an object of the same scene. See `Scene::target`.
    Local(i64),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Also the text inside `NodePath("...")` and its like.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Call(_, arguments) => arguments.first()?.value.text(),
            _ => None,
        }
    }

    /// Unity writes its flags as 0 and 1.
    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            other => other.number().map(|number| number != 0.0),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// A list's items or a call's arguments.
    pub fn items(&self) -> &[Saved] {
        match self {
            Self::List(items) | Self::Call(_, items) => items,
            _ => &[],
        }
    }

    pub fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Map(fields) => Some(fields),
            Self::Object(object) => Some(&object.fields),
            _ => None,
        }
    }

    /// The numbers of a packed array, a list or a call.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Numbers(numbers) => numbers.to_vec(),
            other => other.items().iter().filter_map(|item| item.value.number()).collect(),
        }
    }

    /// `Vector2(1, 2)` or `{x: 1, y: 2}`.
    pub fn pair(&self) -> Option<[f64; 2]> {
        match (self, self.items()) {
            (Self::Map(fields), _) => Some([fields.number("x")?, fields.number("y")?]),
            (_, [x, y, ..]) => Some([x.value.number()?, y.value.number()?]),
            _ => None,
        }
    }
}

/// Named values, in the order of the file.
#[derive(Clone, Debug, Default)]
pub struct Fields(Arc<Vec<(Arc<str>, Saved)>>);

impl Fields {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Saved)> {
        self.0.iter().map(|(key, saved)| (&**key, saved))
    }

    /// Where a key is written twice, the later one counts.
    pub fn get(&self, key: &str) -> Option<&Saved> {
        self.0.iter().rev().find(|(own, _)| &**own == key).map(|(_, saved)| saved)
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.get(key).map(|saved| &saved.value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.value(key)?.number()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.value(key)?.text()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.value(key)?.flag()
    }

    pub fn pair(&self, key: &str) -> Option<[f64; 2]> {
        self.value(key)?.pair()
    }

    pub fn map(&self, key: &str) -> Option<&Self> {
        self.value(key)?.fields()
    }

    /// Empty if there is no such list.
    pub fn list(&self, key: &str) -> &[Saved] {
        self.value(key).map_or(&[], Value::items)
    }

    /// The items of a list that are maps.
    pub fn maps(&self, key: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.list(key).iter().filter_map(|item| item.value.fields())
    }

    pub fn set(&mut self, key: &str, saved: Saved) {
        *self.entry(key, &saved) = saved.clone();
    }

    /// A key that is not there is added, with no value and the origin of `near`.
    pub fn entry(&mut self, key: &str, near: &Saved) -> &mut Saved {
        let entries = Arc::make_mut(&mut self.0);
        let at = entries.iter().rposition(|(own, _)| &**own == key).unwrap_or_else(|| {
            entries.push((key.into(), Saved { value: Value::Null, origin: near.origin.clone() }));
            entries.len() - 1
        });
        &mut entries[at].1
    }

    /// Lays `other` over these.
    pub fn overlay(&mut self, other: &Self) {
        if self.0.is_empty() {
            self.0 = other.0.clone();
        } else if !other.0.is_empty() {
            let replaced: rustc_hash::FxHashSet<&str> = other.iter().map(|(key, _)| key).collect();
            let kept = self.0.iter().filter(|(key, _)| !replaced.contains(&**key));
            *self = kept.chain(other.0.iter()).cloned().collect();
        }
    }
}

impl FromIterator<(Arc<str>, Saved)> for Fields {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, Saved)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

/// A node's own part, a component or a resource.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The engine's name for its type.
    pub class: String,
    pub script: Option<PathBuf>,
    pub fields: Fields,
}

/// One object of a file that holds many, each with a number.
#[derive(Debug)]
pub struct Document {
    pub id: i64,
    /// It has no data, and only lets this file point into an instance.
    pub stripped: bool,
    pub object: Object,
}
