//! Runs a game's own scripts on a stand-in for its engine.
//!
//! `lower` turns each language into the one form of `ir`, `run` interprets that, and `engines`
//! answers what a script asks of its engine. Nothing here writes a file or opens a connection,
//! and every run has a budget of steps, depth and memory.

mod engines;
mod ir;
mod language;
mod lower;
mod meaning;
mod name;
mod number;
mod program;
mod run;
mod stop;
#[cfg(test)]
mod tests;

pub use engines::{Rates, Start, advance, boot, call_button, starts, touch, unmodelled_in};
pub use ir::{Expr, Op, Place};
pub use language::Language;
pub use lower::split_suffix;
pub use name::Name;
pub(crate) use name::name;
pub use number::{Formula, Leaf, Moment, Number, now, untaped};
pub use program::{Program, is_ours};
pub use run::{Assumption, Cast, Floor, Key, Machine, Slot, Stage, Value};
