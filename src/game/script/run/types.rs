//! Declared types: what a variable starts with, what it makes of a value, and what a value is.

use std::path::Path;

use super::machine::Machine;
use super::value::{Flow, Form, Id, Value};
use crate::game::script::ir::Variable;
use crate::game::script::meaning::Meaning;
use crate::game::script::name::Name;
use crate::game::script::number::{Leaf, Mark};

/// Structs inside structs. Deeper ones hold themselves.
const DEEPEST_STRUCTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Integer,
    Float,
    Flag,
    Vector,
    Text,
    List,
    Table,
    Other,
}

impl Type {
    pub fn of(kind: Name) -> Self {
        match kind.plain() {
            "" => Self::Other,
            "int" | "uint" | "long" | "ulong" | "short" | "byte" | "sbyte" | "i32" | "i64"
            | "u32" | "usize" | "int32" | "int64" | "int16t" | "int32t" => Self::Integer,
            "float" | "double" | "f32" | "f64" | "float32" | "float64" => Self::Float,
            "bool" => Self::Flag,
            "vector2" | "vector3" | "vector2i" | "vector2int" | "vec2" | "vec3" | "vector2f" => {
                Self::Vector
            }
            "string" | "str" | "stringname" | "nodepath" => Self::Text,
            "array" | "list" | "tuple" => Self::List,
            "dictionary" | "dict" => Self::Table,
            _ => Self::Other,
        }
    }

    /// The type of a variable that is known only by what it holds. An integer may have been put in a float.
    pub fn shown_by(value: Value) -> Self {
        if value.number().is_some_and(|number| !number.is_whole) {
            Self::Float
        } else {
            Self::Other
        }
    }
}

impl Machine<'_> {
    /// `held` is the variable's present value.
    pub(super) fn type_of(&self, variable: &Variable, held: Value) -> Type {
        let is_fixed = !self.frame.rules.has_optional_types || variable.is("inferred");
        match Type::of(variable.kind) {
            Type::Other if is_fixed => Type::shown_by(held),
            declared => declared,
        }
    }

    /// A type's name, which is the engine's unless a script declares it.
    pub(super) fn type_named(&mut self, name: Name) -> Value {
        let local = self.scope_with(name).map(|(_, value)| value);
        if let Some(parameter @ Value::Unknown(_)) = local {
            return parameter;
        }
        if let Some(argument) = self.class_argument(name) {
            return argument;
        }
        let is_class =
            |machine: &Self, value: &Value| matches!(machine.form(*value), Some(Form::Class(_)));
        let inner = self.frame.class.and_then(|_| self.inner_class(name));
        let found = inner.or(local).or_else(|| self.global(name));
        found.filter(|found| is_class(self, found)).unwrap_or(Value::Unknown(name))
    }

    /// What the running object was made with, if this is its class's type parameter.
    fn class_argument(&mut self, name: Name) -> Option<Value> {
        let id = self.frame.this.id()?;
        if self.members(self.frame.class?)?.parts[0].type_parameter != Some(name) {
            return None;
        }
        self.stored(id, name).or_else(|| {
            let argument =
                self.chain(id).find_map(|class| self.members(class)?.parts[0].base_argument)?;
            Some(self.global(argument).unwrap_or(Value::Unknown(argument)))
        })
    }

    fn inner_class(&mut self, name: Name) -> Option<Value> {
        let is_class = |member: &Variable| {
            matches!(member.value, Some(crate::game::script::Expr::Class(_))).then_some(())
        };
        let mut around = std::iter::successors(self.frame.class, |&class| self.class_around(class));
        let (holder, ()) = around.find_map(|class| self.declared(class, name, is_class))?;
        self.own(holder, name, false)
    }

    /// `is_kept` marks what lasts, as against a local.
    pub(super) fn first_value(&mut self, variable: &Variable, is_kept: bool) -> Flow {
        let Some(expr) = &variable.value else { return Ok(self.default_of(variable.kind)) };
        let value = self.eval(expr)?;
        let kind = Type::of(variable.kind);
        if is_kept && let Value::Number(number) = value {
            if kind == Type::Integer
                || number.is_whole && variable.is("inferred") && !variable.is("const")
            {
                self.note_integer(value);
            }
            if variable.is("enum") && self.frame.rules.library.names_members {
                return Ok(number.marked(Mark::Member, self.program.label(variable.name)).into());
            }
        }
        Ok(self.fitted(value, kind, Value::Nil))
    }

    /// Sets a field to what an editor saved for it.
    pub fn set_saved(&mut self, id: Id, name: Name, value: Value) {
        let old = self.field(id, name).number();
        let is_whole = old.is_some_and(|old| old.is_whole);
        let is_integer =
            |member: &Variable| Some(Type::of(member.kind) == Type::Integer || is_whole);
        if self.declared(id, name, is_integer).is_some_and(|(_, is_integer)| is_integer) {
            self.note_integer(value);
        }
        match value {
            Value::Number(number) if old.is_some() && !is_whole => {
                self.set(id.into(), name, number.typed(false).into());
            }
            _ => self.set(id.into(), name, value),
        }
    }

    fn note_integer(&self, value: Value) {
        let leaves = value.number().map(|number| number.formula().leaves());
        if let Some([(Leaf::Literal(place), _)]) = leaves.as_deref() {
            self.program.integers.borrow_mut().insert(*place);
        }
    }

    pub fn default_of(&mut self, kind: Name) -> Value {
        let is_godot = self.frame.rules.is_godot;
        match Type::of(kind) {
            Type::Integer => Value::whole(0),
            Type::Float => 0.0.into(),
            Type::Flag => false.into(),
            Type::Vector => Value::vector(0.0, 0.0),
            Type::Text if is_godot => Value::text(""),
            Type::List if is_godot => self.list(Vec::new()),
            Type::Table if is_godot => self.table().into(),
            _ if kind.text().is_empty() => Value::Nil,
            _ => self.default_of_own(kind).unwrap_or_default(),
        }
    }

    /// An enum or a struct of the script's.
    fn default_of_own(&mut self, kind: Name) -> Option<Value> {
        /// A struct that holds itself is not started any deeper.
        const DEEPEST: u32 = 40;
        // Loading a script's class only to see that it is no enum would parse the whole game.
        let declares_plainly = |path: &Path| {
            let Ok(source) = self.program.project.source(path) else { return false };
            ["enum", "struct"].iter().any(|word| source.text.contains(&format!("{word} {kind}")))
        };
        let paths = self.program.declaring(kind);
        if !paths.is_empty() && !paths.iter().any(|path| declares_plainly(path)) {
            return None;
        }
        let class = self.type_named(kind).id().or_else(|| self.defined(kind)?.id())?;
        let part = self.members(class)?.parts.first()?.clone();
        match part.members.first() {
            Some((_, first)) if first.is("enum") => {
                let zero = self
                    .entries(class)
                    .into_iter()
                    .map(|[_, member]| member)
                    .find(|member| !member.is_true());
                Some(zero.unwrap_or(Value::whole(0)))
            }
            _ if part.is_struct && self.depth < DEEPEST => Some(self.instance(class).into()),
            _ => None,
        }
    }

    /// A value as a variable of this type holds it. `old` is what that held before.
    pub(super) fn fitted(&mut self, value: Value, kind: Type, old: Value) -> Value {
        let is_typed = self.frame.rules.has_integers;
        match (kind, value, old) {
            (Type::Flag, Value::Unknown(_) | Value::Number(_) | Value::Object(_), _)
                if is_typed =>
            {
                let value = self.converted(value);
                self.truth(value).into()
            }
            (Type::Flag, Value::Nil, _) if is_typed => false.into(),
            (_, Value::Unknown(_), Value::Bool(_)) => self.truth(value).into(),
            (_, Value::Unknown(path), _)
                if matches!(path.meaning(), Meaning::OnFloor)
                    && !old.is_nil()
                    && !matches!(old, Value::Unknown(_)) =>
            {
                self.truth(value).into()
            }
            _ if !is_typed => value,
            (Type::Integer, Value::Number(number), _) => {
                number.rounded(f64::trunc).typed(true).into()
            }
            (Type::Float, Value::Number(number), _) => number.typed(false).into(),
            (Type::Integer | Type::Float | Type::Vector, Value::Object(_), _) => {
                self.converted(value)
            }
            _ => self.copied(value),
        }
    }

    /// A struct is copied wherever it is stored.
    pub(super) fn copied(&mut self, value: Value) -> Value {
        if self.frame.rules.copies_structs {
            self.copy_struct(value, DEEPEST_STRUCTS)
        } else {
            value
        }
    }

    fn copy_struct(&mut self, value: Value, depth_left: usize) -> Value {
        let Value::Object(id) = value else { return value };
        let object = self.object(id);
        let class = object.class.map(|class| &self.object(class).form);
        let is_struct = matches!(class, Some(Form::Class(members)) if members.parts[0].is_struct);
        if !is_struct || depth_left == 0 || !matches!(object.form, Form::Instance) {
            return value;
        }
        let copy = self.shallow_copy(id);
        for at in 0..self.object(copy).fields.len() {
            self.object_mut(copy).fields[at] =
                self.copy_struct(self.object(copy).fields[at], depth_left - 1);
        }
        copy.into()
    }

    pub(super) fn shallow_copy(&mut self, id: Id) -> Id {
        let object = self.object(id);
        self.items_made += object.items.len() + object.fields.len() / 4;
        self.charge(id.into());
        self.heap.push(self.heap[id.0 as usize].clone());
        Id(self.heap.len() as u32 - 1)
    }

    pub(super) fn cast(&mut self, value: Value, kind: Name) -> Value {
        if let (Value::Text(text), Type::Integer) = (value, Type::of(kind))
            && let &[letter] = text.text().as_bytes()
        {
            return Value::whole(letter.into());
        }
        if value.id().is_some()
            && let class @ Value::Object(_) = self.type_named(kind)
            && !self.is_a(value, class)
        {
            return Value::Nil;
        }
        self.fitted(value, Type::of(kind), Value::Nil)
    }

    pub fn is_a(&self, value: Value, class: Value) -> bool {
        match (value, class) {
            (Value::Object(id), Value::Object(class)) => {
                let name = self.members(class).map(|members| members.name);
                self.chain(id)
                    .skip(1)
                    .any(|own| own == class || name.is_some_and(|name| self.lists_base(own, name)))
            }
            (Value::Object(id), Value::Unknown(wanted) | Value::Text(wanted)) => {
                let plain = match self.object(id).form {
                    Form::List => Some(Type::List),
                    Form::Table => Some(Type::Table),
                    _ => None,
                };
                let (kind, last) = (self.object(id).kind.text(), wanted.last());
                let is_named =
                    |class| self.members(class).is_some_and(|members| members.name.text() == last);
                let is_kind =
                    kind.starts_with(last) || kind.ends_with(last) || last.starts_with("Node");
                plain == Some(Type::of(wanted))
                    || matches!(last, "Object" | "object")
                    || !kind.is_empty() && !last.is_empty() && is_kind
                    || self.chain(id).any(|class| is_named(class) || self.lists_base(class, wanted))
            }
            (_, Value::Unknown(kind)) => match (value, Type::of(kind)) {
                (Value::Number(number), Type::Integer) => number.is_whole,
                (Value::Number(number), Type::Float) => !number.is_whole,
                (Value::Text(_), Type::Text)
                | (Value::Bool(_), Type::Flag)
                | (Value::Vector(_), Type::Vector) => true,
                (Value::Function(..), _) => matches!(kind.plain(), "callable" | "function"),
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether a class names an interface or a mixin after its base.
    fn lists_base(&self, class: Id, name: Name) -> bool {
        let Form::Class(members) = &self.object(class).form else { return false };
        let mut bases = members.parts.iter().flat_map(|part| &part.bases);
        bases.any(|base| base.path().is_some_and(|path| path.last() == Some(&name)))
    }
}
