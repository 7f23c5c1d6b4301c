//! The interpreter. What it does not know is `Value::Unknown`, and a branch on that is a `Assumption`.
//!
//! A `Machine` is cheap to copy, so a probe starts from a copy of the game at rest.

mod call;
mod class;
mod collections;
mod eval;
mod library;
mod machine;
mod member;
mod operators;
mod stage;
mod tasks;
mod texts;
mod unknown;
mod value;
mod vectors;

pub use machine::{Assumption, Cast, Host, Machine};
pub use stage::{Floor, Stage};
pub use value::{Args, Form, Id, Key, Slot, Value};
pub use vectors::toward;
