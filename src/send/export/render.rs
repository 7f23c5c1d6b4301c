//! Runs a template, built in or the user's, within limits.

use std::path::Path;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior};

use super::ExportError;
use crate::base::disk::{self, DiskError, Limit};
use crate::base::text;

const LIMIT: Limit = Limit { what: "a template", megabytes: 1 };

/// Steps of work, each also worth 64 bytes of memory. A built-in template takes a few thousand.
const FUEL: u64 = 500_000;

/// Macros calling macros. Deeper than this could overflow a thread's stack.
const DEEPEST: usize = 64;

/// A name is cut short here, so that it fits on its line.
const LONGEST_NAME: usize = 72;

/// Jinja source. `docs/engines.md` lists the variables that it can use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// Its file's name, for messages.
    pub(super) origin: String,
    pub(super) source: String,
}

impl Template {
    pub fn read(path: &Path) -> Result<Self, DiskError> {
        Ok(Self { origin: disk::shown(path), source: disk::read_text(path, LIMIT)? })
    }

    pub fn of(origin: &str, source: &str) -> Self {
        Self { origin: origin.to_owned(), source: source.to_owned() }
    }

    pub fn render_text(&self, variables: impl serde::Serialize) -> Result<String, ExportError> {
        self.render(variables, AutoEscape::None)
    }

    /// Whether the source has this name as a whole word, in any letter case.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let source = self.source.to_ascii_lowercase();
        source.match_indices(&name.to_ascii_lowercase()).any(|(at, _)| {
            !source[..at].ends_with(is_in_word)
                && !source[at + name.len()..].starts_with(is_in_word)
        })
    }

    pub(super) fn render(
        &self,
        variables: impl serde::Serialize,
        escape: AutoEscape,
    ) -> Result<String, ExportError> {
        let render = || {
            let mut syntax = SyntaxConfig::builder();
            syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
            let mut environment = Environment::new();
            environment.set_syntax(syntax.build()?);
            environment.set_undefined_behavior(UndefinedBehavior::Strict);
            environment.set_fuel(Some(FUEL));
            environment.set_recursion_limit(DEEPEST);
            // Debug builds would otherwise explain errors better than release builds.
            environment.set_debug(true);
            environment.set_auto_escape_callback(move |_| escape.clone());
            environment.add_filter("quoted", |text: &str| quoted(text));
            environment.render_str(&self.source, Serde(&variables))
        };
        render().map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &minijinja::Error) -> ExportError {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let culprit = error.range().and_then(|range| self.source.get(range));
        let problem = match (error.kind(), error.detail(), culprit) {
            (ErrorKind::OutOfFuel, ..) => {
                format!("the template takes over {FUEL} steps, the limit; look for a runaway loop")
            }
            (ErrorKind::UndefinedError, _, Some(culprit)) => {
                format!(
                    "{} is not defined; docs/engines.md lists the variables",
                    text::quoted(culprit)
                )
            }
            (kind, Some(detail), _) => {
                format!("{kind}: {}", detail.chars().take(200).collect::<String>())
            }
            (kind, None, _) => kind.to_string(),
        };
        ExportError::Template {
            place: format!("{}{line}", self.origin),
            problem: text::printable(&problem),
        }
    }
}

/// A user's text as one short line that XML and every compiler accept.
pub(super) fn one_line(name: &str) -> String {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    text::printable(&name).replace(['\u{feff}', '\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A string literal in any of the engines' languages. In a line comment, its closing quote also
/// stops a final backslash from joining the next line on.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text::printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}
