//! Walks the IR's expressions. `control.rs` has its statements.

use super::machine::Machine;
use super::value::{Exit, Flow, Form, Id, Key, Step, Value};
use crate::game::script::ir::{Expr, Literal, Op};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Mark, Number, here, move_to};
use crate::game::script::stop::Cause;

/// Expressions and calls inside one another. The thread's stack is sized for it.
pub const DEEPEST: u32 = 1500;

pub fn address(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

impl Machine<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow {
        if self.steps_left == 0 || self.depth > DEEPEST || self.is_full() {
            return Err(self.spent());
        }
        self.steps_left -= 1;
        self.depth += 1;
        let is_resumed = self.trail.last().is_some_and(|(at, _)| *at == address(expr));
        let flow = if is_resumed { self.go_on_with(expr) } else { self.expression(expr) };
        self.depth -= 1;
        if let (Err(Exit::EndFrame), Some((at @ 0, _))) = (&flow, self.trail.last_mut()) {
            *at = address(expr);
        }
        flow
    }

    #[cold]
    pub(super) fn spent(&self) -> Exit {
        let cause = match self.steps_left {
            0 => Cause::OutOfSteps,
            _ if self.is_full() => Cause::OutOfMemory,
            _ => Cause::TooDeep,
        };
        self.program.note_stop(here(), cause);
        Exit::Spent
    }

    #[cold]
    fn go_on_with(&mut self, expr: &Expr) -> Flow {
        match (self.trail.pop(), expr) {
            (Some((_, Step::Call(function, frame))), _) => self.run_body(&function, frame, None),
            (Some((_, Step::At(index, kept))), _) => self.statement(expr, Some((index, kept))),
            (Some((_, Step::Turn(turn, walk))), Expr::Each(three)) => {
                self.walk_through(expr, three, &walk, Some(turn))
            }
            _ => Ok(Value::Nil),
        }
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Result<bool, Exit> {
        let value = self.eval(expr)?;
        Ok(self.truth(value))
    }

    fn expression(&mut self, expr: &Expr) -> Flow {
        Ok(match expr {
            Expr::At(place, inner) => {
                move_to(*place);
                return self.eval(inner);
            }
            Expr::Nil | Expr::Label(_) => Value::Nil,
            Expr::Null => Value::Null,
            Expr::Unsupported(what, parts) => return self.unsupported(*what, parts),
            Expr::Unreadable => self.skip(),
            Expr::Bool(flag) => Value::Bool(*flag),
            Expr::Number(literal) => self.literal(literal).into(),
            Expr::Count(count) => Number::whole(*count).into(),
            Expr::Text(text) => Value::Text(*text),
            Expr::Name(name) => self.lookup(*name),
            Expr::Type(name) => self.type_named(*name),
            Expr::This | Expr::Super => self.frame.this.or(Value::Unknown(name!("this"))),
            Expr::Member(owner, name) => match self.owner(owner)? {
                Some(owner) => self.get(owner, *name),
                None => Value::Nil,
            },
            Expr::Index(two) => {
                let Some(owner) = self.owner(&two[0])? else { return Ok(Value::Nil) };
                let key = self.eval(&two[1])?;
                let item = self.index(owner, key);
                return self.unless_thrown(item);
            }
            Expr::Call(call) => return self.eval_call(call),
            Expr::Builtin(builtin, operands) => return self.builtin(*builtin, operands),
            Expr::Optional(inner)
            | Expr::Named(_, inner)
            | Expr::Spread(inner)
            | Expr::Keywords(inner)
            | Expr::Out(inner) => {
                return self.eval(inner);
            }
            Expr::Not(inner) => Value::Bool(!self.test(inner)?),
            Expr::Negate(inner) => {
                let value = self.eval(inner)?;
                self.negate(value)
            }
            Expr::Binary(op, two) => return self.binary(*op, two),
            Expr::Cast(inner, kind) => {
                let value = self.eval(inner)?;
                self.cast(value, *kind)
            }
            Expr::List(all) => {
                let (items, gap) = self.values_and_gap(all)?;
                let list = self.list(items);
                if let Some(gap) = gap {
                    self.blur_contents(list, gap);
                }
                list
            }
            Expr::Several(all) => {
                let values = self.values(all)?;
                self.several(&values)
            }
            Expr::Table(on, pairs) => return self.fill(on, pairs),
            Expr::Function(function) => self.closure(vec![function.clone()], self.frame),
            Expr::Class(class) => self.define(class, None)?,
            Expr::Import(path) => self.import(*path),
            Expr::Let(variable) => return self.declare(variable),
            Expr::Assign(Some(op), two) => return self.update(*op, two),
            Expr::Assign(None, two) => return self.assignment(two, false),
            Expr::Bind(two) => return self.assignment(two, true),
            _ => return self.statement(expr, None),
        })
    }

    fn literal(&self, literal: &Literal) -> Number {
        let number = match self.nudged {
            Some((place, value)) if place == literal.place => Number::from(value),
            _ => self.program.literal(literal.place, literal.value),
        };
        if literal.is_whole { number.typed(true) } else { number.marked(Mark::Float, 0) }
    }

    pub(super) fn unless_thrown(&mut self, value: Value) -> Flow {
        self.thrown.take().map_or(Ok(value), |error| Err(Exit::Throw(error)))
    }

    /// Gives up on code whose effects cannot even be listed.
    pub(super) fn skip(&mut self) -> Value {
        if !self.skipped.contains(&here()) {
            self.skipped.push(here());
        }
        Value::Unknown(name!("an expression"))
    }

    /// What a member is taken from, or `None` after a `?.` that met nil. A name with no value stands
    /// for one of the engine's.
    pub(super) fn owner(&mut self, expr: &Expr) -> Result<Option<Value>, Exit> {
        let value = self.eval(expr)?;
        Ok(match expr {
            _ if !value.is_nil() => Some(value),
            _ if is_optional(expr) => None,
            _ if self.may_be_caught(expr) => {
                return Err(Exit::Throw(self.error(name!("TypeError"), Value::Nil)));
            }
            Expr::Name(name) | Expr::Member(_, name) if !self.frame.rules.has_null_objects => {
                Some(Value::Unknown(*name))
            }
            _ => Some(Value::Nil),
        })
    }

    fn binary(&mut self, op: Op, [left, right]: &[Expr; 2]) -> Flow {
        let first = self.eval(left)?;
        let gives_operand = self.frame.rules.logic_gives_operand;
        match op {
            Op::And | Op::Or => {
                let holds = self.truth(first);
                match (holds == (op == Op::Or), gives_operand) {
                    (false, true) => self.eval(right),
                    (false, false) => self.test(right).map(Value::Bool),
                    (true, true) if !matches!(first, Value::Unknown(path) if !path.is_gap()) => {
                        Ok(first)
                    }
                    (true, _) => Ok(holds.into()),
                }
            }
            Op::IfNil if first.is_nil() => self.eval(right),
            Op::IfNil => Ok(first),
            _ => {
                let second = self.eval(right)?;
                let result = self.operate(op, first, second);
                self.unless_thrown(result)
            }
        }
    }

    /// Arguments or items, with spreads and a last call's further values laid out.
    pub(super) fn values(&mut self, all: &[Expr]) -> Result<Vec<Value>, Exit> {
        Ok(self.values_and_gap(all)?.0)
    }

    /// Also gives the gap that leaves their number unknown.
    fn values_and_gap(&mut self, all: &[Expr]) -> Result<(Vec<Value>, Option<Name>), Exit> {
        let mut values = Vec::with_capacity(all.len());
        let mut named = Vec::new();
        let mut gap = None;
        for (index, expr) in all.iter().enumerate() {
            let value = self.eval(expr)?;
            match expr {
                Expr::Named(name, _) => named.push((*name, value)),
                Expr::Keywords(_) if let Value::Object(id) = value => {
                    for [key, value] in self.entries(id) {
                        named.extend(key.name().map(|name| (name, value)));
                    }
                }
                Expr::Keywords(_) => {}
                Expr::Spread(_) => {
                    gap = gap.or(self.gap_in(value));
                    let unknown = || vec![value; usize::from(value.name().is_some())];
                    values.extend(self.listed(value).unwrap_or_else(unknown));
                }
                Expr::Call(_) if index + 1 == all.len() => {
                    values.push(value);
                    values.append(&mut self.extra);
                }
                _ => values.push(value),
            }
        }
        self.named = named;
        Ok((values, gap))
    }

    /// The first of several results.
    pub fn several(&mut self, values: &[Value]) -> Value {
        self.extra = values.get(1..).unwrap_or_default().to_vec();
        values.first().copied().unwrap_or_default()
    }

    fn fill(&mut self, on: &Expr, pairs: &[[Expr; 2]]) -> Flow {
        let made = match self.eval(on)? {
            Value::Nil | Value::Unknown(_) => self.table().into(),
            made => made,
        };
        let Some(id) = made.id() else { return self.fill_vector(made, pairs) };
        let mut items = Vec::new();
        for (index, [key, value]) in pairs.iter().enumerate() {
            match (key, value) {
                (Expr::Nil, Expr::Keywords(other)) => {
                    let other = self.eval(other)?;
                    self.merge(id, other, true);
                }
                (Expr::Nil, _) if index + 1 == pairs.len() => {
                    items.extend(self.values(std::slice::from_ref(value))?);
                }
                (Expr::Nil, _) => items.push(self.eval(value)?),
                _ => {
                    let key = self.eval(key)?;
                    let value = self.eval(value)?;
                    self.set_index(made, key, value);
                }
            }
        }
        if self.frame.rules.has_metatables {
            while items.pop_if(|last| last.is_nil()).is_some() {}
        }
        if !self.fill_record(id, &items) {
            self.append(id, &items);
        }
        Ok(made)
    }

    /// As in `new Vector2 { x = 1 }`.
    fn fill_vector(&mut self, made: Value, pairs: &[[Expr; 2]]) -> Flow {
        let Value::Vector(mut vector) = made else { return Ok(made) };
        for (index, [key, value]) in pairs.iter().enumerate() {
            let key = self.eval(key)?.or(Value::whole(index));
            let value = self.eval(value)?;
            if let Some(axis) = axis(key.key()) {
                vector[axis] = self.to_number(value, 0.0).typed(false);
            }
        }
        Ok(vector.into())
    }

    pub(super) fn new_scope(&mut self, parent: Id) -> Id {
        let Some(id) = self.free_scopes.pop() else {
            return self.make(Form::Scope { is_captured: false }, Name::default(), Some(parent));
        };
        self.object_mut(id).class = Some(parent);
        id
    }

    /// Frees a scope that no function has kept.
    pub(super) fn end_scope(&mut self, id: Id) {
        if let Form::Scope { is_captured: false } = self.object(id).form {
            let scope = self.object_mut(id);
            scope.fields.clear();
            scope.items.clear();
            self.free_scopes.push(id);
        }
    }

    /// Keeps a scope, and those around it.
    pub(super) fn capture(&mut self, mut scope: Id) {
        while let Form::Scope { is_captured: false } = self.object(scope).form {
            let object = self.object_mut(scope);
            object.form = Form::Scope { is_captured: true };
            scope = object.class.unwrap_or(scope);
        }
    }
}

pub fn axis(key: Key) -> Option<usize> {
    match key {
        Key::Name(name) => ["x", "y"].iter().position(|&axis| axis == name.plain()),
        Key::Number(bits) => [0.0, 1.0].iter().position(|&axis| axis == f64::from_bits(bits)),
        _ => None,
    }
}

/// Whether a chain of members and calls has a `?.` in it.
pub fn is_optional(expr: &Expr) -> bool {
    match expr {
        Expr::Optional(_) => true,
        Expr::Member(owner, _) => is_optional(owner),
        Expr::Index(two) => is_optional(&two[0]),
        Expr::Call(call) => is_optional(&call.callee),
        _ => false,
    }
}

pub fn gives_several(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(_) | Expr::Several(_))
}
