//! A game's files, each parsed when it is first needed, and what every run of them shares.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ir::{Expr, Function, Place};
use super::language::Language;
use super::lower::lower;
use super::name::Name;
use super::number::{Leaf, Number};
use super::stop::{Cause, Stop};
use crate::game::project::{Origin, Project, Source, stem};

/// For all runs together: a few seconds' work.
const MOST_STEPS: u64 = 60_000_000;
/// A longer file is a bundle or data, and takes seconds to parse.
const LONGEST_SCRIPT: usize = 2 << 20;
/// The words that a name follows where it is declared.
const DECLARERS: [&str; 7] =
    ["class_name ", "class ", "struct ", "enum ", "function ", "#macro ", "interface "];

struct File {
    source: Arc<Source>,
    code: Option<Rc<Function>>,
}

/// A number that an editor saved.
#[derive(Clone, Debug)]
pub struct SavedNumber {
    pub key: Name,
    /// Of its text, without the sign.
    pub length: usize,
}

/// Which scripts have a name, from a search of their texts.
#[derive(Default)]
struct Index {
    declared: FxHashMap<Name, Vec<PathBuf>>,
    extensions: FxHashMap<Name, Vec<PathBuf>>,
}

pub struct Program<'a> {
    pub project: &'a Project,
    files: RefCell<Vec<File>>,
    numbers: RefCell<FxHashMap<PathBuf, u32>>,
    parsed: RefCell<Vec<Rc<Function>>>,
    index: OnceCell<Index>,
    /// The same as `literals`, to look one up as it runs.
    known_literals: RefCell<FxHashMap<Place, Number>>,
    found: RefCell<FxHashMap<(Name, u32), Option<PathBuf>>>,
    lacking: RefCell<FxHashMap<Name, bool>>,
    gaps: RefCell<FxHashMap<(Place, Name), Name>>,
    labels: RefCell<IndexSet<Name, FxBuildHasher>>,
    /// Each literal that has run.
    pub literals: RefCell<BTreeMap<Place, Number>>,
    pub saved: RefCell<BTreeMap<Place, SavedNumber>>,
    /// The literals whose variables are integers.
    pub integers: RefCell<BTreeSet<Place>>,
    /// The buttons that the scripts have asked about, as they spell them.
    pub buttons: RefCell<Vec<Name>>,
    /// Where scripts could not be parsed.
    pub faults: RefCell<Vec<Place>>,
    pub(super) stops: RefCell<Vec<Stop>>,
    /// Lua's patterns, each compiled once.
    pub(super) patterns: RefCell<FxHashMap<Name, Option<Rc<regex::Regex>>>>,
    pub(super) steps_left: Cell<u64>,
}

impl<'a> Program<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            files: RefCell::default(),
            numbers: RefCell::default(),
            parsed: RefCell::default(),
            index: OnceCell::new(),
            known_literals: RefCell::default(),
            found: RefCell::default(),
            lacking: RefCell::default(),
            gaps: RefCell::default(),
            labels: RefCell::default(),
            literals: RefCell::default(),
            saved: RefCell::default(),
            integers: RefCell::default(),
            buttons: RefCell::default(),
            faults: RefCell::default(),
            stops: RefCell::default(),
            patterns: RefCell::default(),
            steps_left: Cell::new(MOST_STEPS),
        }
    }

    #[cfg(any(test, feature = "fuzz"))]
    pub fn limit_steps(&self, steps: u64) {
        self.steps_left.set(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left.get() == 0
    }

    pub fn steps_taken(&self) -> u64 {
        MOST_STEPS - self.steps_left.get()
    }

    fn number_of(&self, source: &Arc<Source>) -> u32 {
        let mut files = self.files.borrow_mut();
        *self.numbers.borrow_mut().entry(source.path.clone()).or_insert_with(|| {
            files.push(File { source: source.clone(), code: None });
            files.len() as u32 - 1
        })
    }

    pub fn source(&self, place: Place) -> Option<Arc<Source>> {
        Some(self.files.borrow().get(place.file as usize)?.source.clone())
    }

    /// `player.gd:12`
    pub fn shown(&self, place: Place) -> String {
        self.source(place).map_or("the engine".to_owned(), |source| {
            format!("{}:{}", self.project.shown(&source.path), source.line_at(place.at as usize))
        })
    }

    /// A script's whole text, as a function of nothing.
    pub fn code(&self, path: &Path) -> Option<Rc<Function>> {
        let language = Language::of(path)?;
        let source = self.project.source(path).ok()?;
        if source.text.len() > LONGEST_SCRIPT {
            return None;
        }
        let file = self.number_of(&source);
        let mut files = self.files.borrow_mut();
        let lowered = || {
            let (body, fault) = lower(&source.text, language, file);
            self.faults.borrow_mut().extend(fault);
            let code = Rc::new(Function { body, ..Function::default() });
            self.parsed.borrow_mut().push(code.clone());
            code
        };
        Some(files[file as usize].code.get_or_insert_with(lowered).clone())
    }

    /// The scripts that have been parsed, in that order.
    pub fn parsed(&self) -> Vec<Rc<Function>> {
        self.parsed.borrow().clone()
    }

    pub fn literal(&self, place: Place, value: f64) -> Number {
        *self.known_literals.borrow_mut().entry(place).or_insert_with(|| {
            let number = Number::leaf(Leaf::Literal(place), value);
            self.literals.borrow_mut().insert(place, number);
            number
        })
    }

    /// The name for something that cannot be run at a place, such as "`heapify` (main.py:4)".
    pub(super) fn gap(&self, place: Place, what: Name) -> Name {
        *self.gaps.borrow_mut().entry((place, what)).or_insert_with(|| {
            let is_code = !what.text().contains(' ');
            let said = if is_code { format!("`{what}`") } else { what.to_string() };
            self.note_stop(place, Cause::Unsupported(Name::new(&said)));
            Name::gap(&format!("{said} ({})", self.shown(place)))
        })
    }

    /// A short number for a name. Past the last, names share one, and only messages are the worse.
    pub(super) fn label(&self, name: Name) -> u16 {
        self.labels.borrow_mut().insert_full(name).0.try_into().unwrap_or(u16::MAX)
    }

    pub(super) fn labelled(&self, label: u16) -> Name {
        self.labels.borrow().get_index(label.into()).copied().unwrap_or_default()
    }

    /// Where a saved number's digits start.
    pub fn place_of(&self, origin: &Origin) -> Place {
        let sign = usize::from(origin.written().starts_with('-'));
        Place { file: self.number_of(&origin.source), at: (origin.span.start + sign) as u32 }
    }

    pub fn saved_number(&self, key: Name, value: f64, origin: &Origin) -> Number {
        let (place, written) = (self.place_of(origin), origin.written().trim_start_matches('-'));
        self.saved.borrow_mut().insert(place, SavedNumber { key, length: written.len() });
        let size = self.literal(place, value.abs()).typed(!written.contains(['.', 'e']));
        if value < 0.0 { -size } else { size }
    }

    /// The scripts that declare a class, a function or a macro of this name.
    pub fn declaring(&self, name: Name) -> &[PathBuf] {
        self.index().declared.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The scripts that have an extension method of this name.
    pub(super) fn extending(&self, name: Name) -> &[PathBuf] {
        self.index().extensions.get(&name).map_or(&[], Vec::as_slice)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for path in self.project.scripts() {
                let words = match Language::of(path) {
                    Some(Language::GdScript) => &DECLARERS[..1],
                    Some(Language::CSharp | Language::Gml) => &DECLARERS[1..],
                    _ => continue,
                };
                if let Ok(source) = self.project.source(path) {
                    index.add(path, &source.text, words);
                }
            }
            index
        })
    }

    /// The file that `import`, `require` or `preload` means, from the file at `from`.
    pub fn find(&self, reference: &str, from: Place) -> Option<PathBuf> {
        let mut found = self.found.borrow_mut();
        let known = found.entry((Name::new(reference), from.file));
        known.or_insert_with(|| self.search(reference, from)).clone()
    }

    /// Whether a module that was not found should have been one of the game's own.
    pub(super) fn is_lacking(&self, reference: Name, is_package: fn(&str) -> bool) -> bool {
        // Python imports a folder that has no file of its own.
        let is_folder = |path: &PathBuf| path.iter().any(|part| part == reference.last());
        let mut lacking = self.lacking.borrow_mut();
        *lacking.entry(reference).or_insert_with(|| {
            !is_package(reference.text()) && !self.project.files().iter().any(is_folder)
        })
    }

    fn search(&self, reference: &str, from: Place) -> Option<PathBuf> {
        if reference.contains("://") {
            return self.project.resolve(reference);
        }
        let own = self.source(from)?.path.clone();
        let language = Language::of(&own)?;
        let is_dotted = matches!(language, Language::Lua | Language::Python)
            && !reference.ends_with(".lua")
            && !reference.ends_with(".p8");
        let inner = if is_dotted { reference.replace('.', "/") } else { reference.to_owned() };
        let inner = inner.trim_start_matches(['.', '/', '@', '~']).trim_end_matches(".js");
        // Windfield copies the engine's own methods, so the stand-in answers for it.
        let is_package = language == Language::JavaScript && !reference.contains('/')
            || inner.contains("windfield");
        if is_package || inner.is_empty() {
            return None;
        }
        let is_meant = |path: &&PathBuf| {
            let is_index = || {
                path.parent().is_some_and(|folder| folder.ends_with(inner))
                    && matches!(stem(path).as_str(), "init" | "__init__" | "index")
            };
            path.ends_with(inner)
                || (path.with_extension("").ends_with(inner) || is_index())
                    && Language::of(path) == Some(language)
        };
        let nearness = |path: &&PathBuf| {
            let shared = path.iter().zip(&own).take_while(|(a, b)| a == b).count();
            (**path != own, shared, usize::MAX - path.iter().count())
        };
        self.project.files().iter().filter(is_meant).max_by_key(nearness).cloned()
    }
}

impl Index {
    fn add(&mut self, path: &Path, text: &str, declarers: &[&str]) {
        let is_sign = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let line_before = |at: usize| text[..at].rsplit('\n').next().unwrap_or_default();
        for word in declarers {
            for at in memchr::memmem::find_iter(text.as_bytes(), word) {
                let name = text[at + word.len()..].trim_start().split(is_sign).next();
                if let Some(name) = name
                    && !line_before(at).contains(['/', '#', '"', '*'])
                {
                    self.declared.entry(Name::new(name)).or_default().push(path.to_owned());
                }
            }
        }
        for at in memchr::memmem::find_iter(text.as_bytes(), "this ") {
            let before = text[..at].trim_end().trim_end_matches("ref").trim_end();
            let Some(mut head) = before.strip_suffix('(').map(str::trim_end) else { continue };
            if head.ends_with('>') {
                head = head.rsplit_once('<').map_or(head, |(name, _)| name);
            }
            if let Some(name) = head.rsplit(is_sign).next()
                && line_before(head.len()).contains("static ")
            {
                self.extensions.entry(Name::new(name)).or_default().push(path.to_owned());
            }
        }
    }
}

/// Whether a script is one of our own loggers or probes, which only watch the player.
pub fn is_ours(path: &Path) -> bool {
    let name = stem(path).to_lowercase().replace(['_', '-'], "");
    name == "jumplogger" || name.starts_with("hangtime")
}

pub fn mentions(expr: &Expr, is_wanted: impl Fn(Name) -> bool) -> bool {
    let mut found = false;
    expr.mentions(&mut |name| found |= is_wanted(name));
    found
}
