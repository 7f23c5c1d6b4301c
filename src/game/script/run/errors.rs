//! Errors that scripts raise and catch.
//!
//! A game that is played does not crash. So an error that nothing is ready for shows a fault of the
//! stand-in: it is noted as a stop, and the run goes on.

use super::machine::Machine;
use super::value::{Exit, Flow, Form, Id, Value};
use crate::game::script::ir::Expr;
use crate::game::script::name::{Name, name};
use crate::game::script::number::here;
use crate::game::script::stop::Cause;
use crate::game::words::is_among;

/// Kinds of error that others inherit from, in ways that are not kept here.
const FAMILIES: &str = "LookupError ArithmeticError OSError IOError RuntimeError SystemException \
    ArithmeticException IOException";

/// A handler that is waiting.
#[derive(Clone, Copy)]
pub struct Catching {
    /// How many branches had been guessed at as it began.
    guesses: u64,
    /// The scope of the function that it is in.
    home: Id,
}

impl Machine<'_> {
    pub(super) fn error(&mut self, kind: Name, message: Value) -> Value {
        let id = self.make(Form::Instance, kind, None);
        self.put(id, name!("message"), message);
        id.into()
    }

    /// Whether an error will be caught. If not, it is noted.
    pub(super) fn is_caught(&mut self, error: Value) -> bool {
        // An error that follows a guess may come only from that.
        if self.catching.is_some_and(|catching| catching.guesses == self.guesses) {
            return true;
        }
        let message = match error {
            Value::Object(id) => {
                self.field(id, name!("message")).name().or(Some(self.object(id).kind))
            }
            _ => error.name(),
        };
        if message != Some(name!("SystemExit")) {
            self.program.note_stop(here(), Cause::Error(message.unwrap_or_default()));
        }
        false
    }

    /// Raises an error from the library.
    pub(super) fn raise(&mut self, error: Value) {
        if self.is_caught(error) {
            self.thrown = Some(error);
        }
    }

    /// The language would raise an error here, as for a missing key. That is taken for real only
    /// where the same function has a handler. Elsewhere the stand-in has left something out.
    pub(super) fn fail(&mut self, kind: Name, about: Name) -> Value {
        let is_expected = |catching: Catching| {
            catching.home == self.frame.home && catching.guesses == self.guesses
        };
        if self.catching.is_some_and(is_expected) {
            self.thrown = Some(self.error(kind, Value::Text(about)));
        }
        Value::Unknown(about)
    }

    /// A member is taken of nil. That is the stand-in's gap, or else an error for a handler.
    pub(super) fn may_be_caught(&mut self, owner: &Expr) -> bool {
        let is_engines = matches!(owner, Expr::Name(name) if self.scope_with(*name).is_none());
        self.catching.is_some()
            && !is_engines
            && self.guess(name!("whether this raises an error"), false)
    }

    pub(super) fn with_handler(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let catching = Catching { guesses: self.guesses, home: self.frame.home };
        let outer = self.catching.replace(catching);
        let flow = run(self);
        self.catching = outer;
        self.thrown.take().map_or(flow, |error| Err(Exit::Throw(error)))
    }

    /// `resumed` is the part that had paused.
    pub(super) fn attempt(
        &mut self,
        whole: &Expr,
        parts: &[Expr; 4],
        resumed: Option<usize>,
    ) -> Flow {
        const HANDLER: usize = 1;
        const OTHERWISE: usize = 2;
        const FINALLY: usize = 3;
        let run = |machine: &mut Self, at: usize| machine.part(whole, &parts[at], at, Value::Nil);
        let mut flow = match resumed {
            Some(FINALLY) => Ok(Value::Nil),
            // What has paused is a game's main loop, and its handler is for a crash.
            Some(at) => run(self, at),
            None if matches!(parts[HANDLER], Expr::Nil) => run(self, 0),
            None => self.with_handler(|machine| run(machine, 0)),
        };
        if resumed.is_none_or(|at| at == 0) {
            flow = match flow {
                Err(Exit::Throw(error)) if !matches!(parts[HANDLER], Expr::Nil) => {
                    self.put(self.frame.scope, Expr::caught(), error);
                    run(self, HANDLER)
                }
                Ok(_) => run(self, OTHERWISE),
                other => other,
            };
        }
        if !flow.is_err_and(Exit::is_pause) {
            run(self, FINALLY)?;
        }
        flow
    }

    pub(super) fn catches(&mut self, error: Value, kind: Value) -> bool {
        let raised = error.id().map(|id| self.object(id).kind).or(error.name()).unwrap_or_default();
        match kind {
            Value::Unknown(kind) if kind.last() == raised.last() => true,
            Value::Unknown(kind) if is_among(kind.last(), "Exception BaseException") => true,
            Value::Unknown(kind) if is_among(kind.last(), FAMILIES) => self.guess(kind, true),
            Value::Object(id) if let Form::List = self.object(id).form => {
                let kinds = self.object(id).items.clone();
                kinds.into_iter().any(|kind| kind.id() != Some(id) && self.catches_one(error, kind))
            }
            _ => kind.id().is_some() && self.is_a(error, kind),
        }
    }

    /// A kind in a list of kinds, which is not a list itself.
    fn catches_one(&mut self, error: Value, kind: Value) -> bool {
        self.items(kind).is_empty() && self.catches(error, kind)
    }
}
