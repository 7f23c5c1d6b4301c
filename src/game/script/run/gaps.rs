//! What becomes of a part of the language that is not implemented.
//!
//! It gives a gap: an unknown that is named for its place. Whatever it may have changed is blurred,
//! which keeps the old value and ties it to the gap. So the run goes on, and a measure is in doubt
//! only if the gap reaches it.

use super::machine::Machine;
use super::value::{Exit, Flow, Form, Frame, Id, Value};
use crate::game::script::ir::{Expr, Function};
use crate::game::script::name::Name;
use crate::game::script::number::{Mark, Number, here};

/// Calls that are followed, one inside another, to find what skipped code may change.
const DEEPEST_CALLS: usize = 3;

impl Machine<'_> {
    pub(super) fn gap(&self, what: Name) -> Value {
        Value::Unknown(self.program.gap(here(), what))
    }

    /// The gap that a value is, or depends on.
    pub(super) fn gap_in(&self, value: Value) -> Option<Name> {
        let of_number = |number: Number| {
            (number.mark == Mark::Gap).then(|| self.program.labelled(number.label))
        };
        match value {
            Value::Unknown(name) if name.is_gap() => Some(name),
            Value::Number(number) => of_number(number),
            Value::Vector([x, y]) => of_number(x).or_else(|| of_number(y)),
            Value::Object(id) => self.object(id).gap,
            _ => None,
        }
    }

    pub(super) fn blur_number(&self, number: Number, gap: Name) -> Number {
        (number + self.to_number(Value::Unknown(gap), 0.0)).typed(number.is_whole)
    }

    /// A value that is likely, but that the gap may have made another.
    pub(super) fn blur(&mut self, value: Value, gap: Name) -> Value {
        match value {
            Value::Number(number) => self.blur_number(number, gap).into(),
            Value::Vector(pair) => pair.map(|axis| self.blur_number(axis, gap)).into(),
            Value::Bool(flag) => self.guess(gap, flag).into(),
            _ if self.guess(gap, false) => Value::Unknown(gap),
            _ => value,
        }
    }

    /// A result, blurred if any of what it was made from depends on a gap.
    pub(super) fn blur_by(&mut self, result: Value, sources: &[Value]) -> Value {
        let Some(gap) = sources.iter().find_map(|&source| self.gap_in(source)) else {
            return result;
        };
        self.blur(result, gap)
    }

    /// What was read from an object.
    pub(super) fn read_from(&mut self, id: Id, value: Value) -> Value {
        match (self.object(id), value) {
            (object, _) if let Some(gap) = object.gap => self.blur(value, gap),
            (object, Value::Number(number)) if object.has_floats => number.typed(false).into(),
            _ => value,
        }
    }

    /// A call that was not made may have changed the collections that it was given, and called
    /// the functions.
    pub(super) fn blur_arguments(&mut self, args: &[Value], gap: Name) {
        for &given in args {
            self.blur_contents(given, gap);
            self.blur_call(given, Value::Nil, gap, DEEPEST_CALLS);
        }
    }

    pub(super) fn blur_contents(&mut self, collection: Value, gap: Name) {
        if let (Some(id), Some(Form::Table | Form::List | Form::Set | Form::Map)) =
            (collection.id(), self.form(collection))
            && self.object(id).gap.is_none()
        {
            self.object_mut(id).gap = Some(gap);
        }
    }

    /// Syntax that has no form.
    pub(super) fn unsupported(&mut self, what: Name, parts: &[Expr]) -> Flow {
        let gap = self.program.gap(here(), what);
        for part in parts {
            self.skip_over(part, gap)?;
        }
        Ok(Value::Unknown(gap))
    }

    /// Code that may have run, any number of times, and may have returned.
    pub(super) fn skip_over(&mut self, code: &Expr, gap: Name) -> Result<(), Exit> {
        self.blur_effects(code, gap, DEEPEST_CALLS);
        if returns(code) && self.guess(gap, false) {
            return Err(Exit::Return(Value::Unknown(gap)));
        }
        Ok(())
    }

    fn blur_effects(&mut self, code: &Expr, gap: Name, calls_left: usize) {
        if !self.spend(1) {
            return;
        }
        match code {
            Expr::Let(variable) if variable.is("global") => _ = self.eval(code),
            Expr::Let(variable) => self.put(self.frame.scope, variable.name, Value::Unknown(gap)),
            Expr::Bind(two) => _ = self.store(&two[0], Value::Unknown(gap), true),
            Expr::Assign(_, two) => self.blur_target(&two[0], gap),
            Expr::Call(call) => match &call.callee {
                Expr::Member(owner, name) if let Some(on) = self.peek(owner) => {
                    match on.id().and_then(|id| self.own(id, *name, false)) {
                        Some(method) => self.blur_call(method, on, gap, calls_left),
                        None if self.may_change(on, *name) => self.blur_contents(on, gap),
                        None => {}
                    }
                }
                Expr::Name(name) if let Some(callee) = self.defined(*name) => {
                    self.blur_call(callee, self.frame.this, gap, calls_left);
                }
                _ => {}
            },
            // What is only defined here has not run.
            Expr::Function(_) | Expr::Class(_) => return,
            _ => {}
        }
        for child in code.children() {
            self.blur_effects(child, gap, calls_left);
        }
    }

    /// The value of a plain path, which can be had without running anything of note.
    fn peek(&mut self, expr: &Expr) -> Option<Value> {
        expr.path()?;
        let is_plain = !expr.has(&|part| matches!(part, Expr::Call(_) | Expr::Assign(..)));
        if is_plain { self.eval(expr).ok() } else { None }
    }

    pub(super) fn blur_target(&mut self, target: &Expr, gap: Name) {
        match (target, self.peek(target)) {
            (_, Some(old)) => {
                let new = self.blur(old, gap);
                _ = self.store(target, new, false);
            }
            (Expr::List(targets), _) => {
                for target in targets {
                    self.blur_target(target, gap);
                }
            }
            (Expr::Index(two), _) if let Some(collection) = self.peek(&two[0]) => {
                self.blur_contents(collection, gap);
            }
            _ => {}
        }
    }

    fn blur_call(&mut self, callee: Value, this: Value, gap: Name, calls_left: usize) {
        let (Value::Function(id, bound), Some(calls_left)) = (callee, calls_left.checked_sub(1))
        else {
            return;
        };
        let Form::Function(overloads, frame) = self.object(id).form.clone() else { return };
        for function in overloads.iter() {
            let this =
                if function.is_lambda { frame.this } else { bound.map_or(this, Value::from) };
            self.blur_body(function, Frame { this, ..frame }, gap, calls_left);
        }
    }

    fn blur_body(&mut self, function: &Function, frame: Frame, gap: Name, calls_left: usize) {
        let scope = self.new_scope(frame.scope);
        let outer = std::mem::replace(&mut self.frame, Frame { scope, home: scope, ..frame });
        for parameter in &function.parameters {
            self.put(scope, parameter.name, Value::Unknown(gap));
        }
        self.blur_effects(&function.body, gap, calls_left);
        self.frame = outer;
        self.end_scope(scope);
    }
}

fn returns(code: &Expr) -> bool {
    match code {
        Expr::Return(_) => true,
        Expr::Function(_) | Expr::Class(_) => false,
        _ => code.children().into_iter().any(returns),
    }
}
