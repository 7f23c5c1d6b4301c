//! A game's files, each parsed when it is first needed, and what every run of them shares.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ir::{Expr, Function, Place};
use super::language::Language;
use super::lower::lower;
use super::name::Name;
use super::number::{Leaf, Number};
use super::stop::Stop;
use crate::project::{Origin, Project, Source, stem};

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

pub struct Program<'a> {
    pub project: &'a Project,
    files: RefCell<Vec<File>>,
    numbers: RefCell<FxHashMap<PathBuf, u32>>,
    parsed: RefCell<Vec<Rc<Function>>>,
    declared: OnceCell<FxHashMap<String, Vec<PathBuf>>>,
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
    pub(super) patterns: RefCell<FxHashMap<Name, Option<regex::Regex>>>,
    pub(super) steps_left: Cell<u64>,
}

impl<'a> Program<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            files: RefCell::default(),
            numbers: RefCell::default(),
            parsed: RefCell::default(),
            declared: OnceCell::new(),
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
        let source = self.project.source(path).ok().filter(|it| it.text.len() <= LONGEST_SCRIPT)?;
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
        *self
            .literals
            .borrow_mut()
            .entry(place)
            .or_insert_with(|| Number::leaf(Leaf::Literal(place), value))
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
        self.declared.get_or_init(|| self.index()).get(name.text()).map_or(&[], Vec::as_slice)
    }

    fn index(&self) -> FxHashMap<String, Vec<PathBuf>> {
        let mut index: FxHashMap<String, Vec<PathBuf>> = FxHashMap::default();
        for path in self.project.scripts() {
            let words = match Language::of(path) {
                Some(Language::GdScript) => &DECLARERS[..1],
                Some(Language::CSharp | Language::Gml) => &DECLARERS[1..],
                _ => continue,
            };
            let Ok(source) = self.project.source(path) else { continue };
            for (at, word) in words.iter().flat_map(|word| source.text.match_indices(word)) {
                let line = &source.text[source.text[..at].rfind('\n').map_or(0, |it| it + 1)..at];
                let mut rest = source.text[at + word.len()..]
                    .trim_start()
                    .split(|c: char| !c.is_alphanumeric() && c != '_');
                if let Some(name) = rest.next().filter(|_| !line.contains(['/', '#', '"', '*'])) {
                    index.entry(name.to_owned()).or_default().push(path.to_owned());
                }
            }
        }
        index
    }

    /// The file that `import`, `require` or `preload` means, from the file at `from`.
    pub fn find(&self, reference: &str, from: Place) -> Option<PathBuf> {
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
        let is_it = |path: &&PathBuf| {
            let is_index = matches!(stem(path).as_str(), "init" | "__init__" | "index");
            path.ends_with(inner)
                || Language::of(path) == Some(language)
                    && (path.with_extension("").ends_with(inner)
                        || is_index && path.parent().is_some_and(|it| it.ends_with(inner)))
        };
        let nearness = |path: &&PathBuf| {
            let shared = path.iter().zip(&own).take_while(|(a, b)| a == b).count();
            (**path != own, shared, usize::MAX - path.iter().count())
        };
        let found = self.project.files().iter().filter(is_it).max_by_key(nearness);
        found.filter(|_| !is_package && !inner.is_empty()).cloned()
    }
}

/// Whether a script is one of our own loggers or probes, which only watch the player.
pub fn is_ours(path: &Path) -> bool {
    let name = stem(path).to_lowercase().replace(['_', '-'], "");
    name == "jumplogger" || name.starts_with("hangtime")
}

pub fn mentions(expr: &Expr, is_it: impl Fn(Name) -> bool) -> bool {
    let mut found = false;
    expr.mentions(&mut |name| found |= is_it(name));
    found
}
