//! From a script's text to the IR: a tree-sitter grammar, then one short file for each language.
//!
//! It fails closed: a node that has no form, or of which any part goes unread, is `Unsupported`.

mod build;
mod common;
mod cpp;
mod csharp;
mod gdscript;
mod gml;
mod go;
mod javascript;
mod lua;
mod python;
mod rewrite;
mod rust;
mod tree;

use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, Parser, Tree};

pub use self::common::split_suffix;
use self::rewrite::Rewritten;
use self::tree::{Lower, Own};
use super::ir::{Expr, Place};
use super::language::Language;

/// The parser reports progress every hundred steps. A sound file takes a few steps a byte, and
/// recovering from errors can take any number.
const REPORTS_PER_KILOBYTE: usize = 200;

/// How a language is read.
struct Dialect {
    grammar: tree_sitter::Language,
    rewrite: fn(&str) -> Rewritten,
    own: Own,
    /// What a block declares ends with it.
    has_block_scopes: bool,
    /// A game has a main loop of its own.
    has_main_loops: bool,
    /// A node of which any part is left out is unsupported as a whole. The languages without this
    /// only ever run in part, which is a doubt already.
    is_strict: bool,
}

impl Dialect {
    fn of(language: Language) -> Self {
        let typescript = tree_sitter_typescript::LANGUAGE_TYPESCRIPT;
        let (grammar, own, rewrite): (_, Own, fn(&str) -> Rewritten) = match language {
            Language::GdScript => {
                (tree_sitter_gdscript::LANGUAGE, gdscript::lower, gdscript::without_extras)
            }
            Language::CSharp => {
                (tree_sitter_c_sharp::LANGUAGE, csharp::lower, csharp::without_other_platforms)
            }
            Language::JavaScript => (typescript, javascript::lower, Rewritten::of),
            Language::Gml => (typescript, gml::lower, gml::as_typescript),
            Language::Lua => (tree_sitter_lua::LANGUAGE, lua::lower, lua::without_pico8_shorthand),
            Language::Python => (tree_sitter_python::LANGUAGE, python::lower, Rewritten::of),
            Language::Go => (tree_sitter_go::LANGUAGE, go::lower, Rewritten::of),
            Language::Rust => (tree_sitter_rust::LANGUAGE, rust::lower, Rewritten::of),
            Language::Cpp => (tree_sitter_cpp::LANGUAGE, cpp::lower, cpp::without_defines),
        };
        let is_compiled = matches!(language, Language::Go | Language::Rust | Language::Cpp);
        Self {
            grammar: grammar.into(),
            rewrite,
            own,
            has_block_scopes: !matches!(language, Language::Python | Language::Gml),
            has_main_loops: is_compiled || language == Language::Python,
            is_strict: !is_compiled,
        }
    }

    fn parse(&self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar).ok()?;
        let mut reports = 0..(text.len() / 1024 + 10) * REPORTS_PER_KILOBYTE;
        let mut go_on = |_: &_| match reports.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
        parser.parse_with_options(
            &mut read,
            None,
            Some(ParseOptions::new().progress_callback(&mut go_on)),
        )
    }
}

/// Also gives the first place that could not be parsed.
pub fn lower(text: &str, language: Language, file: u32) -> (Expr, Option<Place>) {
    let dialect = Dialect::of(language);
    // The grammars do not take a lone carriage return for the end of a line.
    let text = if text.contains('\n') { text } else { &text.replace('\r', "\n") };
    let source = (dialect.rewrite)(text);
    let Some(parsed) = dialect.parse(&source.text) else {
        return (Expr::Unreadable, Some(Place { file, at: 0 }));
    };
    let root = parsed.root_node();
    let tree = Lower::new(&source, file, &dialect, root);
    let faulty = std::iter::successors(root.has_error().then_some(root), |node| {
        node.children(&mut node.walk()).find(|child| child.has_error())
    });
    let fault = faulty.last().map(|node| tree.place(node));
    let body = if language == Language::GdScript {
        gdscript::script(&tree, root)
    } else {
        tree.expr(root)
    };
    (body, fault)
}
