//! Declarations and assignments, and taking a value apart into several targets.

use super::eval::{axis, gives_several};
use super::machine::Machine;
use super::types::Type;
use super::value::{Exit, Flow, Form, Frame, Id, Value};
use crate::game::script::ir::{Builtin, Expr, Op, Variable};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{here, move_to};

impl Machine<'_> {
    pub(super) fn declare(&mut self, variable: &Variable) -> Flow {
        let Frame { scope, home, rules, .. } = self.frame;
        let is_hoisted = variable.is("hoisted");
        let scope = if is_hoisted { home } else { scope };
        // As in `var game = game || {}`.
        if is_hoisted && self.stored(scope, variable.name).is_none() {
            self.put(scope, variable.name, Value::Nil);
        }
        let value = match &variable.value {
            None if variable.is("global") => {
                self.object_mut(home).items.push(Value::Text(variable.name));
                return Ok(Value::Nil);
            }
            None if is_hoisted => self.field(scope, variable.name),
            // A class of the same name is another part of this one.
            Some(Expr::Class(class)) if rules.has_integers => {
                self.define(class, self.field(scope, variable.name).id())?
            }
            _ => self.first_value(variable, variable.is("const"))?,
        };
        self.put_local(scope, variable, value);
        Ok(value)
    }

    /// A scope's items are the names and types of those variables whose values do not show their type.
    pub(super) fn put_local(&mut self, scope: Id, variable: &Variable, value: Value) {
        self.put(scope, variable.name, value);
        if self.frame.rules.has_integers && matches!(value, Value::Number(_)) {
            let kind = match self.type_of(variable, value) {
                Type::Integer => name!("int"),
                Type::Float if self.frame.rules.has_optional_types => name!("float"),
                _ => return,
            };
            self.object_mut(scope).items.extend([variable.name, kind].map(Value::Text));
        }
    }

    pub(super) fn assignment(&mut self, [target, source]: &[Expr; 2], is_new: bool) -> Flow {
        let place = here();
        let value = self.eval(source)?;
        move_to(place);
        let has_several =
            self.frame.rules.has_metatables || gives_several(source) && !self.extra.is_empty();
        match target {
            Expr::List(targets) if has_several => {
                let mut values = vec![value];
                if gives_several(source) {
                    values.append(&mut self.extra);
                }
                self.spread(targets, &values, is_new)?;
            }
            _ => self.store(target, value, is_new)?,
        }
        Ok(value)
    }

    /// `target += source`, and its like.
    pub(super) fn update(&mut self, op: Op, [target, source]: &[Expr; 2]) -> Flow {
        let place = here();
        let is_lazy = matches!(op, Op::And | Op::Or | Op::IfNil);
        let is_early = !self.frame.rules.reads_target_first && !is_lazy;
        let early = if is_early { Some(self.eval(source)?) } else { None };
        // An owner and a key are worked out once.
        let (old, holder) = match target {
            Expr::Member(owner, name) => {
                let on = self.owner(owner)?.unwrap_or_default();
                (self.get(on, *name), Some((&**owner, on, Value::Text(*name))))
            }
            Expr::Index(two) => {
                let on = self.owner(&two[0])?.unwrap_or_default();
                let key = self.eval(&two[1])?;
                (self.index(on, key), Some((&two[0], on, key)))
            }
            _ => (self.eval(target)?, None),
        };
        let is_settled = match op {
            Op::IfNil => !old.is_nil(),
            Op::And | Op::Or => self.truth(old) == (op == Op::Or),
            _ => false,
        };
        if is_settled {
            return Ok(old);
        }
        let operand = early.map_or_else(|| self.eval(source), Ok)?;
        move_to(place);
        let value = match (op, operand) {
            _ if is_lazy => operand,
            (Op::Add | Op::Subtract, Value::Function(..)) => {
                self.subscribe(old, operand, op == Op::Add)
            }
            _ => self.operate_in_place(op, old, operand),
        };
        match (holder, target) {
            // The source may have changed the vector's other axis.
            (None | Some((_, Value::Vector(_), _)), _) => self.store(target, value, false)?,
            (Some((_, on, _)), Expr::Member(_, name)) => self.set(on, *name, value),
            (Some((owner, on, key)), _) => self.store_in(owner, on, key, value)?,
        }
        Ok(value)
    }

    pub(super) fn spread(
        &mut self,
        targets: &[Expr],
        values: &[Value],
        is_new: bool,
    ) -> Result<(), Exit> {
        // Each result of an unknown call is unknown.
        let missing = match values {
            [first @ Value::Unknown(_), ..] => *first,
            _ => Value::Nil,
        };
        // Lua works out every key before it sets any variable.
        let mut variables = Vec::new();
        let mut next = 0;
        for (index, target) in targets.iter().enumerate() {
            if let Expr::Spread(inner) = target {
                let end = values.len().saturating_sub(targets.len() - index - 1).max(next);
                let rest = self.list(values.get(next..end).unwrap_or_default().to_vec());
                self.store(inner, rest, is_new)?;
                next = end;
            } else {
                let value = values.get(next).copied().unwrap_or(missing);
                match target {
                    Expr::Name(name) if !is_new && self.frame.rules.has_metatables => {
                        variables.push((*name, value));
                    }
                    _ => self.store(target, value, is_new)?,
                }
                next += 1;
            }
        }
        for (name, value) in variables {
            self.assign(name, value);
        }
        Ok(())
    }

    pub(super) fn store(&mut self, target: &Expr, value: Value, is_new: bool) -> Result<(), Exit> {
        match target {
            Expr::Name(name) if is_new => self.put(self.frame.scope, *name, value),
            Expr::Name(name) => self.assign(*name, value),
            Expr::Member(owner, name) => match self.owner(owner)? {
                Some(on @ Value::Vector(_)) => {
                    self.store_in(owner, on, Value::Text(*name), value)?;
                }
                Some(on) => self.set(on, *name, value),
                None => {}
            },
            Expr::Index(two) => {
                let key = self.eval(&two[1])?;
                let on = self.owner(&two[0])?.unwrap_or_default();
                self.store_in(&two[0], on, key, value)?;
            }
            Expr::List(targets) => {
                let values = self.parts_of(value, targets);
                self.spread(targets, &values, is_new)?;
            }
            Expr::Table(_, pairs) => self.store_members(pairs, value, is_new)?,
            // A target with a default.
            Expr::Assign(None, two) => {
                let value = if let Value::Nil = value { self.eval(&two[1])? } else { value };
                self.store(&two[0], value, is_new)?;
            }
            // As in `out var hit`.
            Expr::Let(variable) => {
                let value = self.fitted(value, Type::of(variable.kind), Value::Nil);
                self.put_local(self.frame.scope, variable, value);
            }
            Expr::Builtin(Builtin::Slice, operands) => {
                let operands = self.values(operands)?;
                self.store_slice(&operands, value);
            }
            // A vector that is not kept anywhere, or a place that is left empty.
            Expr::Nil | Expr::Call(_) | Expr::Binary(..) => {}
            Expr::Optional(inner) | Expr::Out(inner) => self.store(inner, value, is_new)?,
            _ => {
                let gap = self.program.gap(here(), name!("an assignment to this"));
                for part in target.children() {
                    self.blur_target(part, gap);
                }
            }
        }
        Ok(())
    }

    fn parts_of(&mut self, value: Value, targets: &[Expr]) -> Vec<Value> {
        if self.kind(value).is_empty()
            && !matches!(value, Value::Unknown(_) | Value::Number(_))
            && let Some(items) = self.listed(value)
        {
            return items;
        }
        let is_engines =
            matches!(value, Value::Nil | Value::Unknown(_)) || !self.kind(value).is_empty();
        if !is_engines || self.gap_in(value).is_some() {
            let gap = self.gap_in(value).map(Value::Unknown);
            return vec![
                gap.unwrap_or_else(|| self.gap(name!("taking this apart")));
                targets.len()
            ];
        }
        // One name each, so that a script's parts of an unknown thing stay apart.
        let part = |target: &Expr| match target.path().and_then(|mut path| path.pop()) {
            Some(name) => self.unknown(name),
            None => value,
        };
        targets.iter().map(part).collect()
    }

    fn store_members(
        &mut self,
        pairs: &[[Expr; 2]],
        value: Value,
        is_new: bool,
    ) -> Result<(), Exit> {
        let mut taken = Vec::new();
        for [key, target] in pairs {
            if let Expr::Keywords(inner) = target {
                let rest = self.table();
                self.merge(rest, value, true);
                self.object_mut(rest).fields.retain(|key, _| !taken.contains(key));
                self.store(inner, rest.into(), is_new)?;
                continue;
            }
            let key = self.eval(key)?;
            taken.push(key.key());
            let member = self.index(value, key);
            self.store(target, member, is_new)?;
        }
        Ok(())
    }

    /// A vector is a value, so changing an axis stores the whole of it again.
    fn store_in(&mut self, owner: &Expr, on: Value, key: Value, value: Value) -> Result<(), Exit> {
        let rules = self.frame.rules;
        match on {
            Value::Vector(mut pair) => {
                if let Some(axis) = axis(key.key()) {
                    pair[axis] = self.to_number(value, 0.0).typed(false);
                } else if key.name().is_none_or(|name| name.plain() != "z") {
                    let gap = self.program.gap(here(), name!("setting this part of a vector"));
                    pair = pair.map(|axis| self.blur_number(axis, gap));
                }
                self.store(owner, pair.into(), false)?;
            }
            Value::Unknown(_)
                if rules.grows_lists && rules.has_implicit_this && key.number().is_some() =>
            {
                let list = self.list(Vec::new());
                self.set_index(list, key, value);
                self.store(owner, list, false)?;
            }
            _ => self.set_index(on, key, value),
        }
        Ok(())
    }

    fn assign(&mut self, name: Name, value: Value) {
        let Frame { this, rules, home, .. } = self.frame;
        let mut scope = self.scope_with(name).map(|(scope, _)| scope);
        if rules.assignment_declares {
            let is_shared =
                self.object(home).items.iter().any(|shared| shared.name() == Some(name));
            let module = || self.chain(home).filter(|&outer| outer != self.globals).last();
            scope = if is_shared { scope.or_else(module) } else { Some(home) };
        }
        let is_local = scope.is_some_and(|scope| scope != self.globals);
        if rules.has_implicit_this
            && !is_local
            && self.assign_member(name, value, this, scope.is_some())
        {
            return;
        }
        let scope = scope.unwrap_or(self.globals);
        let old = self.field(scope, name);
        let declared = if rules.has_integers { &self.object(scope).items[..] } else { &[] };
        let kind = match declared.chunks_exact(2).rfind(|pair| pair[0].name() == Some(name)) {
            Some(pair) => Type::of(pair[1].name().unwrap_or_default()),
            None if rules.has_optional_types => Type::Other,
            None => Type::shown_by(old),
        };
        let value = self.fitted(value, kind, old);
        self.put(scope, name, value);
    }

    /// Sets a bare name that is a member of the running object or of a class around it.
    fn assign_member(&mut self, name: Name, value: Value, this: Value, is_global: bool) -> bool {
        if this.id().is_some_and(|id| self.set_own(id, name, value, true)) {
            return true;
        }
        let mut class = self.frame.class;
        while let Some(id) = class {
            if self.set_own(id, name, value, true) {
                return true;
            }
            class = self.class_around(id);
        }
        let Some(id) = this.id() else { return false };
        let is_scope = matches!(self.object(id).form, Form::Scope { .. });
        if !is_global && !is_scope && !self.host.set(self, this, name, value) {
            self.add_field(id, name, value);
        }
        !is_global && !is_scope
    }
}
