//! What the languages do by syntax, where others would call a function.

use super::machine::Machine;
use super::types::Type;
use super::value::{Args, Flow, Form, Value};
use crate::game::script::ir::{Builtin, Expr, Op};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here};

impl Machine<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, operands: &[Expr]) -> Flow {
        let mut args = Vec::with_capacity(operands.len());
        for operand in operands {
            args.push(self.eval(operand)?);
        }
        let first = args.at(0);
        let known = match builtin {
            // A name with no value stands for one of the engine's lists.
            Builtin::Length if first.is_nil() => Some(Value::Unknown(name!("a length"))),
            Builtin::Length => self.size(first),
            Builtin::Steps => self.range(&args, |steps| steps.floor() + 1.0),
            Builtin::Slice => self.slice(first, &args[1..]),
            Builtin::Format => {
                Some(self.formatted(first, args.at(1).name().unwrap_or_default().text()))
            }
            Builtin::Complement => {
                let bit = (-f64::from(self.frame.rules.fraction_bits)).exp2();
                Some(self.operate(Op::BitXor, first, Number::whole(-bit).into()))
            }
            Builtin::ToNumber if let Value::Vector(_) | Value::Unknown(_) = first => Some(first),
            Builtin::ToNumber => Some(self.operand(first, 0.0).into()),
            Builtin::TypeOf => Some(self.type_name(first)),
            Builtin::Delete => {
                if let Some(id) = first.id() {
                    self.remove_key(id, args.at(1));
                }
                Some(true.into())
            }
            Builtin::Keys => self.keys_as_texts(first),
            Builtin::ImportOne => self.import_one(&args),
            Builtin::ImportAll => Some(self.import_all(first)),
            Builtin::Set => self.collect(Form::Set, first),
            Builtin::Floats => {
                if let Value::Object(id) = first {
                    self.object_mut(id).has_floats = true;
                }
                Some(first)
            }
            Builtin::Array => Some(self.array(first.name().unwrap_or_default(), &args[1..])),
            Builtin::Catches => Some(self.catches(first, args.at(1)).into()),
            Builtin::Manage => args
                .at(1)
                .name()
                .and_then(|method| self.call_special(first, method, &[]))
                .or(Some(first)),
            Builtin::Default => first.name().map(|kind| self.default_of(kind)),
        };
        Ok(match (known, first) {
            (Some(value), _) => value,
            (None, Value::Unknown(_)) => first,
            (None, _) => self.gap(name!("this use of an operator")),
        })
    }

    pub(super) fn keys_as_texts(&mut self, owner: Value) -> Option<Value> {
        let entries = if owner.is_nil() { Vec::new() } else { self.entries(owner.id()?) };
        let keys = entries.into_iter().map(|[key, _]| self.formatted(key, "")).collect();
        Some(self.list_from(keys, owner))
    }

    /// A list that is as sure as what it was made from.
    pub(super) fn list_from(&mut self, items: Vec<Value>, source: Value) -> Value {
        let list = self.list(items);
        if let Some(gap) = self.gap_in(source) {
            self.blur_contents(list, gap);
        }
        list
    }

    /// A new list or set of what a loop would be given. Nil gives an empty one.
    pub(super) fn collect(&mut self, form: Form, source: Value) -> Option<Value> {
        let items = if source.is_nil() { Vec::new() } else { self.listed(source)? };
        let id = self.make(form, Name::default(), None);
        self.object_mut(id).gap = self.gap_in(source);
        self.append(id, &items);
        Some(id.into())
    }

    /// Several dimensions are lists inside lists.
    fn array(&mut self, kind: Name, lengths: &[Value]) -> Value {
        let [length, inner @ ..] = lengths else { return self.default_of(kind) };
        let id = self.make(Form::List, Name::default(), None);
        self.resize(id, *length, Value::Nil);
        self.object_mut(id).has_floats = Type::of(kind) == Type::Float;
        for at in 0..self.object(id).items.len() {
            if !self.spend(1) || self.is_full() {
                break;
            }
            self.object_mut(id).items[at] = self.array(kind, inner);
        }
        id.into()
    }

    /// Lua's `type` and JavaScript's `typeof`.
    pub(super) fn type_name(&mut self, value: Value) -> Value {
        let is_lua = self.frame.rules.has_metatables;
        let [nothing, object] = if is_lua {
            [name!("nil"), name!("table")]
        } else {
            [name!("undefined"), name!("object")]
        };
        Value::Text(match value {
            Value::Nil => nothing,
            Value::Bool(_) => name!("boolean"),
            Value::Number(_) => name!("number"),
            Value::Text(_) => name!("string"),
            Value::Function(..) => name!("function"),
            Value::Object(id) if self.members(id).is_some() => name!("function"),
            Value::Unknown(gap) if gap.is_gap() => return value,
            Value::Unknown(path) if self.guess(path, false) => nothing,
            _ => object,
        })
    }

    /// The indexes that Python's from, to and step pick out of so many.
    pub(super) fn picked(count: usize, bounds: &[Value]) -> Option<Vec<usize>> {
        let given = |at: usize| match bounds.at(at) {
            Value::Number(bound) => Some(Some(bound.value as i64)),
            other => other.is_nil().then_some(None),
        };
        let count = count as i64;
        let step = given(2)?.unwrap_or(1);
        let (lowest, highest) = if step > 0 { (0, count) } else { (-1, count - 1) };
        let place =
            |bound: i64| if bound < 0 { bound + count } else { bound }.clamp(lowest, highest);
        let from = given(0)?.map_or(if step > 0 { lowest } else { highest }, place);
        let to = given(1)?.map_or(if step > 0 { highest } else { lowest }, place);
        let stride = usize::try_from(step.unsigned_abs()).ok().filter(|&stride| stride > 0)?;
        Some(if step > 0 {
            (from..to).step_by(stride).map(|at| at as usize).collect()
        } else {
            (to + 1..=from).rev().step_by(stride).map(|at| at as usize).collect()
        })
    }

    pub(super) fn slice(&mut self, whole: Value, bounds: &[Value]) -> Option<Value> {
        if let Value::Text(text) = whole {
            let letters: Vec<char> = text.text().chars().collect();
            let part: String =
                Self::picked(letters.len(), bounds)?.into_iter().map(|at| letters[at]).collect();
            let part = self.new_text(&part);
            return Some(self.blur_by(part, bounds));
        }
        let items = self.listed(whole)?;
        let part = Self::picked(items.len(), bounds)?.into_iter().map(|at| items[at]).collect();
        let unsure = bounds.iter().copied().find(|&bound| self.gap_in(bound).is_some());
        Some(self.list_from(part, unsure.unwrap_or(whole)))
    }

    /// `list[from:to] = items`
    pub(super) fn store_slice(&mut self, operands: &[Value], items: Value) {
        let Value::Object(id) = operands.at(0) else { return };
        let count = self.object(id).items.len();
        let before = Self::picked(count, &[Value::Nil, operands.at(1).or(0.0)]);
        let replaced = Self::picked(count, &operands[1..]);
        match (before, replaced, self.listed(items)) {
            (Some(before), Some(replaced), Some(items)) if operands.at(3).is_nil() => {
                self.items_made += items.len();
                let span = before.len()..before.len() + replaced.len();
                self.object_mut(id).items.splice(span, items);
            }
            _ => {
                self.blur_contents(
                    id.into(),
                    self.program.gap(here(), name!("setting this slice")),
                );
            }
        }
    }
}
