//! Walks the IR: statements, control flow and assignment.

use super::collections::MOST_TURNS;
use super::machine::Machine;
use super::value::{Exit, Flow, Form, Id, Key, Step, Value};
use crate::script::ir::{Expr, Op, Variable};
use crate::script::language::Language;
use crate::script::name::{Name, name};
use crate::script::number::{Number, here, move_to};
use crate::script::stop::Cause;

/// Expressions and calls inside one another. The thread's stack is sized for it.
const DEEPEST: u32 = 1500;

fn address(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

impl Machine<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow {
        if self.steps_left == 0 || self.depth > DEEPEST || self.is_full() {
            let cause = match self.steps_left {
                0 => Cause::OutOfSteps,
                _ if self.is_full() => Cause::OutOfMemory,
                _ => Cause::TooDeep,
            };
            self.program.note_stop(here(), cause);
            return Err(Exit::Spent);
        }
        self.steps_left -= 1;
        self.depth += 1;
        let resumed = self.trail.pop_if(|(at, _)| *at == address(expr)).map(|(_, step)| step);
        let flow = match resumed {
            Some(Step::Call(function, frame)) => self.run_body(&function, frame, None),
            Some(Step::At(index, over)) => self.statement(expr, Some((index, over))),
            None => self.expression(expr),
        };
        self.depth -= 1;
        if let (Err(Exit::EndFrame), Some((at @ 0, _))) = (&flow, self.trail.last_mut()) {
            *at = address(expr);
        }
        flow
    }

    /// Runs a part of `whole`, and notes how far that has got if it pauses.
    fn part(&mut self, whole: &Expr, part: &Expr, index: usize, over: Value) -> Flow {
        let flow = self.eval(part);
        if let Err(Exit::Await(_) | Exit::EndFrame) = flow {
            self.trail.push((address(whole), Step::At(index, over)));
        }
        flow
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Result<bool, Exit> {
        let value = self.eval(expr)?;
        Ok(self.truth(value))
    }

    fn expression(&mut self, expr: &Expr) -> Flow {
        Ok(match expr {
            Expr::Nil => Value::Nil,
            Expr::Unknown => Value::Unknown(name!("an expression")),
            Expr::Unreadable => self.skip(),
            Expr::Bool(flag) => Value::Bool(*flag),
            Expr::Number(literal) => match self.nudged {
                Some((place, value)) if place == literal.place => Number::from(value),
                _ => self.program.literal(literal.place, literal.value),
            }
            .typed(literal.is_whole)
            .into(),
            Expr::Count(count) => Number::whole(*count).into(),
            Expr::Text(text) => Value::Text(*text),
            Expr::Name(name) => self.lookup(*name),
            Expr::This | Expr::Super => self.frame.this.or(Value::Unknown(name!("this"))),
            Expr::Member(owner, name) => {
                let owner = self.owner(owner)?;
                self.get(owner, *name)
            }
            Expr::Index(two) => {
                let (owner, key) = (self.owner(&two[0])?, self.eval(&two[1])?);
                self.index(owner, key)
            }
            Expr::Call(call) => return self.eval_call(call),
            Expr::Named(_, inner) | Expr::Spread(inner) => return self.eval(inner),
            Expr::Not(inner) => Value::Bool(!self.test(inner)?),
            Expr::Negate(inner) => match self.eval(inner)? {
                Value::Number(number) => (-number).into(),
                other => self.operate(Op::Multiply, other, Number::whole(-1.0).into()),
            },
            Expr::Binary(op, two) => return self.binary(*op, two),
            Expr::Cast(inner, kind) => {
                let value = self.eval(inner)?;
                self.cast(value, *kind)
            }
            Expr::List(all) => {
                let items = self.values(all)?;
                self.list(items)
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
            Expr::Assign(op, two) => return self.assignment(*op, two, false),
            Expr::Bind(two) => return self.assignment(None, two, true),
            Expr::Return(inner) => {
                let value = self.eval(inner)?;
                if !gives_several(inner) {
                    self.extra.clear();
                }
                return Err(Exit::Return(value));
            }
            Expr::Scoped(inner) => {
                let outer = self.frame.scope;
                self.capture(outer);
                self.frame.scope = self.new_scope(outer);
                let flow = self.eval(inner);
                self.frame.scope = outer;
                return flow;
            }
            Expr::Break => return Err(Exit::Break),
            Expr::Continue => return Err(Exit::Continue),
            _ => return self.statement(expr, None),
        })
    }

    pub(super) fn skip(&mut self) -> Value {
        if !self.skipped.contains(&here()) {
            self.skipped.push(here());
        }
        Value::Unknown(name!("an expression"))
    }

    /// What a member is taken from. A name with no value stands for one of the engine's.
    pub(super) fn owner(&mut self, expr: &Expr) -> Flow {
        Ok(match (self.eval(expr)?, expr) {
            (Value::Nil, Expr::Name(name) | Expr::Member(_, name))
                if self.frame.language != Language::CSharp =>
            {
                Value::Unknown(*name)
            }
            (value, _) => value,
        })
    }

    fn statement(&mut self, expr: &Expr, resumed: Option<(usize, Value)>) -> Flow {
        let start = resumed.map(|(index, _)| index);
        match expr {
            Expr::At(place, inner) => {
                move_to(*place);
                self.eval(inner)
            }
            Expr::Block(all) => {
                let mut rest = all.iter().enumerate().skip(start.unwrap_or(0));
                rest.try_fold(Value::Nil, |_, (index, it)| self.part(expr, it, index, Value::Nil))
            }
            Expr::If(three) => {
                let branch = match start {
                    Some(branch) => branch,
                    None => 2 - usize::from(self.test(&three[0])?),
                };
                self.part(expr, &three[branch], branch, Value::Nil)
            }
            Expr::Loop(three) => self.repeat(expr, three, start.is_some()),
            Expr::Each(three) => self.each(expr, three, resumed),
            Expr::Switch(inner) => match self.eval(inner) {
                Err(Exit::Break) => Ok(Value::Nil),
                flow => flow,
            },
            Expr::With(two) => {
                let Value::Object(id) = self.eval(&two[0])? else { return Ok(Value::Nil) };
                let outer = std::mem::replace(&mut self.frame.this, id.into());
                let flow = self.eval(&two[1]);
                self.frame.this = outer;
                flow.or_else(|exit| {
                    if let Exit::Break | Exit::Continue = exit { Ok(Value::Nil) } else { Err(exit) }
                })
            }
            _ if resumed.is_some() => Ok(Value::Nil),
            Expr::Await(inner) => {
                let awaited = self.eval(inner)?;
                match awaited {
                    Value::Function(..) if self.call(awaited, &[]).is_true() => {
                        return Ok(Value::Nil);
                    }
                    // A condition is tested again in the next frame.
                    Value::Function(..) => return Err(Exit::Await(0.0.into())),
                    Value::Nil | Value::Bool(_) => return Ok(awaited),
                    _ => self.trail.push((address(expr), Step::At(0, Value::Nil))),
                }
                Err(Exit::Await(awaited))
            }
            _ => {
                self.trail.push((address(expr), Step::At(0, Value::Nil)));
                Err(Exit::EndFrame)
            }
        }
    }

    fn repeat(&mut self, expr: &Expr, [test, body, step]: &[Expr; 3], is_resumed: bool) -> Flow {
        let place = here();
        for turn in 0..MOST_TURNS {
            if !(is_resumed && turn == 0 || self.test(test)?) {
                return Ok(Value::Nil);
            }
            match self.part(expr, body, 0, Value::Nil).or_else(go_on).and_then(|_| self.eval(step))
            {
                Err(Exit::Break) => return Ok(Value::Nil),
                flow => flow?,
            };
        }
        move_to(place);
        self.program.note_stop(place, Cause::EndlessLoop);
        Ok(self.skip())
    }

    fn each(
        &mut self,
        expr: &Expr,
        [target, over, body]: &[Expr; 3],
        resumed: Option<(usize, Value)>,
    ) -> Flow {
        let (start, over) = match resumed {
            Some(both) => both,
            None => (0, self.eval(over)?),
        };
        let is_lua = self.frame.language == Language::Lua;
        let walk = self.walk(over);
        for index in start..MOST_TURNS {
            if resumed.is_none() || index > start {
                let Some(values) = self.next_of(&walk, index) else { break };
                match target {
                    Expr::List(targets) if is_lua || values.len() > 1 => {
                        self.spread(targets, &values, true)?;
                    }
                    _ => self.store(target, values[0], true)?,
                }
            }
            match self.part(expr, body, index, over).or_else(go_on) {
                Err(Exit::Break) => break,
                flow => flow?,
            };
        }
        Ok(Value::Nil)
    }

    /// Arguments or items, with spreads and a last call's further values laid out.
    pub(super) fn values(&mut self, all: &[Expr]) -> Result<Vec<Value>, Exit> {
        let (mut values, mut named) = (Vec::with_capacity(all.len()), Vec::new());
        for (index, expr) in all.iter().enumerate() {
            let value = self.eval(expr)?;
            match expr {
                Expr::Named(name, _) => named.push((*name, value)),
                Expr::Spread(_) if let Value::Vector(pair) = value => {
                    values.extend(pair.map(Value::from));
                }
                Expr::Spread(_) => values.extend(self.items(value)),
                Expr::Call(_) if index + 1 == all.len() => {
                    values.push(value);
                    values.append(&mut self.extra);
                }
                _ => values.push(value),
            }
        }
        self.named = named;
        Ok(values)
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
        let Some(id) = made.id() else { return Ok(made) };
        for [key, value] in pairs {
            if let Expr::Nil = key {
                let items = self.values(std::slice::from_ref(value))?;
                self.items_made += items.len();
                self.object_mut(id).items.extend(items);
                if let (Expr::Spread(_), Some(other)) =
                    (value, self.frame.language.has_nil_members().then_some(value))
                {
                    let fields = self.eval(other)?.id().map(|it| self.object(it).fields.clone());
                    self.object_mut(id).fields.extend(fields.unwrap_or_default());
                }
            } else {
                let (key, value) = (self.eval(key)?, self.eval(value)?);
                self.set_index(made, key, value);
            }
        }
        Ok(made)
    }

    fn declare(&mut self, variable: &Variable) -> Flow {
        let scope = self.frame.scope;
        let value = match &variable.value {
            None if variable.is("global") => {
                self.object_mut(scope).items.push(Value::Text(variable.name));
                return Ok(Value::Nil);
            }
            // A class of the same name is another part of this one.
            Some(Expr::Class(class)) if self.frame.language.has_integers() => {
                self.define(class, self.field(scope, variable.name).id())?
            }
            _ => self.first_value(variable, variable.is("const"))?,
        };
        self.put(scope, variable.name, value);
        Ok(value)
    }

    fn assignment(&mut self, op: Option<Op>, [target, source]: &[Expr; 2], is_new: bool) -> Flow {
        let place = here();
        let mut value = self.eval(source)?;
        move_to(place);
        if let (Expr::List(targets), true) = (
            target,
            gives_several(source)
                && (!self.extra.is_empty() || self.frame.language == Language::Lua),
        ) {
            let values = [vec![value], std::mem::take(&mut self.extra)].concat();
            self.spread(targets, &values, is_new)?;
            return Ok(value);
        }
        if let Some(op) = op {
            let old = self.eval(target)?;
            value = match (op, value) {
                (Op::Add | Op::Subtract, Value::Function(..)) => {
                    self.subscribe(old, value, op == Op::Add)
                }
                (Op::IfNil, _) => old.or(value),
                _ => self.operate(op, old, value),
            };
        }
        self.store(target, value, is_new)?;
        Ok(value)
    }

    fn spread(&mut self, targets: &[Expr], values: &[Value], is_new: bool) -> Result<(), Exit> {
        // Each result of an unknown call is unknown.
        let missing = values
            .first()
            .copied()
            .filter(|it| matches!(it, Value::Unknown(_)))
            .unwrap_or_default();
        let mut all = targets.iter().enumerate();
        all.try_for_each(|(index, target)| {
            self.store(target, values.get(index).copied().unwrap_or(missing), is_new)
        })
    }

    pub(super) fn store(&mut self, target: &Expr, value: Value, is_new: bool) -> Result<(), Exit> {
        match target {
            Expr::Name(name) if is_new => self.put(self.frame.scope, *name, value),
            Expr::Name(name) => self.assign(*name, value),
            Expr::Member(owner, name) => self.store_in(owner, Value::Text(*name), value)?,
            Expr::Index(two) => {
                let key = self.eval(&two[1])?;
                self.store_in(&two[0], key, value)?;
            }
            Expr::List(targets) => {
                let values = match value {
                    Value::Vector(pair) => pair.map(Value::from).to_vec(),
                    Value::Object(id) if self.object(id).kind.text().is_empty() => {
                        self.object(id).items.clone()
                    }
                    // One name each, so that a script's parts of an unknown thing stay apart.
                    _ => targets
                        .iter()
                        .map(|it| {
                            it.path()
                                .and_then(|mut it| it.pop())
                                .map_or(value, |it| self.unknown(it))
                        })
                        .collect(),
                };
                self.spread(targets, &values, is_new)?;
            }
            Expr::Table(_, pairs) => {
                for [key, target] in pairs {
                    let key = self.eval(key)?;
                    let member = self.index(value, key);
                    self.store(target, member, is_new)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A vector is a value, so changing an axis stores the whole of it again.
    fn store_in(&mut self, owner: &Expr, key: Value, value: Value) -> Result<(), Exit> {
        let on = self.owner(owner)?;
        match (on, axis(key.key())) {
            (Value::Vector(mut pair), Some(axis)) => {
                pair[axis] = self.to_number(value, 0.0).typed(false);
                self.store(owner, pair.into(), false)?;
            }
            // In GML, setting an item makes the array.
            (Value::Unknown(_), _)
                if self.frame.language == Language::Gml && key.number().is_some() =>
            {
                let list = self.list(Vec::new());
                self.set_index(list, key, value);
                self.store(owner, list, false)?;
            }
            _ => self.set_index(on, key, value),
        }
        Ok(())
    }

    pub(super) fn new_scope(&mut self, parent: Id) -> Id {
        let Some(id) = self.free_scopes.pop() else {
            return self.make(Form::Scope { is_captured: false }, Name::default(), Some(parent));
        };
        self.object_mut(id).class = Some(parent);
        id
    }
}

pub fn axis(key: Key) -> Option<usize> {
    match key {
        Key::Name(name) => ["x", "y"].iter().position(|&it| it == name.plain()),
        Key::Number(bits) => [0.0, 1.0].iter().position(|&it| it == f64::from_bits(bits)),
        _ => None,
    }
}

fn gives_several(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(_) | Expr::Several(_))
}

fn go_on(exit: Exit) -> Flow {
    if let Exit::Continue = exit { Ok(Value::Nil) } else { Err(exit) }
}
