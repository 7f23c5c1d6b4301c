//! Turns a tuning into a file for somebody else: an engine's source, data or a picture.
//!
//! An export converts units and never solves again. An engine is the `[export]` table of its
//! profile plus its templates; templates lay out text, and all arithmetic happens here.

mod constants;
mod data;
mod engine;
mod kind;
mod output;
mod preamble;
mod render;
mod source;
mod svg;
mod target;
#[cfg(test)]
mod tests;

pub use kind::Kind;
pub use output::{Output, check_output};
pub use render::Template;
pub use target::{Target, identify};

use crate::jump::tuning::{FileError, Tuning, TuningFile};

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub tuning: &'a Tuning,
    /// The user's own text.
    pub name: &'a str,
    /// Where the tuning came from, for its parts that are not knobs.
    pub file: &'a TuningFile,
    pub target: Target,
    /// `None` takes the target's first kind, if it has kinds.
    pub kind: Option<Kind>,
    /// Replaces the built-in template.
    pub template: Option<&'a Template>,
    /// The game's name for its jump button, for a logger.
    pub jump_action: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub text: String,
    /// What the engine's users would call the file.
    pub file_name: String,
    /// Why the game may not jump like the simulation, each with its cure.
    pub warnings: Vec<String>,
    /// For a logger, where its rows end up.
    pub log_place: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("no export is called {0}; {1}")]
    NoSuchTarget(String, String),
    #[error("{target} has no {kind}; {advice}")]
    NoSuchKind { target: Target, kind: Kind, advice: String },
    #[error("{0} is not made from a template; use --template with svg or an engine")]
    NoTemplate(Target),
    #[error("{place}: {problem}")]
    Template { place: String, problem: String },
    #[error("{0}")]
    OutOfRange(String),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Reads no file and writes none.
pub fn export(request: &Request) -> Result<Export, ExportError> {
    let target = request.target;
    let kind = target.checked_kind(request.kind)?;
    let plain = |text: String, file_name: &str| Export {
        text,
        file_name: file_name.to_owned(),
        warnings: Vec::new(),
        log_place: None,
    };
    match target {
        Target::Toml | Target::Json if request.template.is_some() => {
            Err(ExportError::NoTemplate(target))
        }
        Target::Toml => Ok(plain(data::toml(request)?, "tuning.toml")),
        Target::Json => Ok(plain(data::json(request), "jump.json")),
        Target::Svg => Ok(plain(svg::draw(request)?, "jump.svg")),
        Target::Engine(engine) => source::write(request, engine, kind.unwrap_or(Kind::Constants)),
    }
}
