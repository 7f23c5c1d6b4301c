//! Finds what a name or a member means, and stores into a member.

use std::rc::Rc;

use super::machine::Machine;
use super::types::Type;
use super::value::{Form, Frame, Id, Key, Value};
use crate::game::script::ir::{Function, Variable};
use crate::game::script::meaning::Meaning;
use crate::game::script::name::{Name, name};

/// Classes above a class. A longer chain is a loop.
const LONGEST_CHAIN: usize = 40;
/// Scopes around a scope: as many as blocks can be nested.
const MOST_SCOPES: usize = 400;

impl Machine<'_> {
    /// An object, then its class, and so on.
    pub fn chain(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.object(id).class).take(LONGEST_CHAIN)
    }

    /// The nearest declaration that `pick` takes something from, and its class.
    pub fn declared<T>(
        &self,
        id: Id,
        name: Name,
        pick: impl Fn(&Variable) -> Option<T>,
    ) -> Option<(Id, T)> {
        self.chain(id).find_map(|class| match &self.object(class).form {
            Form::Class(members) => Some((class, members.named(name).find_map(&pick)?)),
            _ => None,
        })
    }

    /// The innermost scope that has a name, and its value there.
    pub(super) fn scope_with(&self, name: Name) -> Option<(Id, Value)> {
        let mut scope = self.frame.scope;
        for _ in 0..MOST_SCOPES {
            let object = self.object(scope);
            if let Some(&value) = object.fields.get(&Key::Name(name)) {
                return Some((scope, value));
            }
            scope = object.class?;
        }
        None
    }

    /// The class that a class is written in.
    pub(super) fn class_around(&self, class: Id) -> Option<Id> {
        let Form::Class(members) = &self.object(class).form else { return None };
        members.frame.class.filter(|&outer| outer < class)
    }

    /// A name that one of the game's files gives a value.
    pub(super) fn defined(&mut self, name: Name) -> Option<Value> {
        let Frame { this, rules, .. } = self.frame;
        let found = self.scope_with(name);
        if let Some((scope, value)) = found
            && (scope != self.globals || !rules.has_implicit_this)
        {
            return Some(self.pinned(name, value));
        }
        if rules.has_implicit_this {
            let mut own = this.id().and_then(|id| self.own(id, name, true));
            if rules.hides_members && matches!(own, Some(Value::Function(..))) {
                own = self.unhidden(name).or(own);
            }
            if let Some(value) = own.or_else(|| self.in_classes_around(name)) {
                return Some(self.pinned(name, value));
            }
        }
        found.map(|(_, value)| value).or_else(|| self.global(name))
    }

    /// The running class's own method, where a class below cannot override it.
    fn unhidden(&mut self, name: Name) -> Option<Value> {
        let is_fixed = |method: &Variable| {
            Some(
                method.is_shared()
                    && !["virtual", "override", "abstract"].iter().any(|mark| method.is(mark)),
            )
        };
        let (class, true) = self.declared(self.frame.class?, name, is_fixed)? else { return None };
        let (_, method) = self.inherited(class, name)?;
        Some(self.bound(method, self.frame.this))
    }

    pub(super) fn in_classes_around(&mut self, name: Name) -> Option<Value> {
        let mut class = self.frame.class?;
        loop {
            if let Some(value) = self.own(class, name, true) {
                return Some(value);
            }
            class = self.class_around(class)?;
        }
    }

    /// A class or a function from any file, which is loaded if need be.
    pub fn global(&mut self, name: Name) -> Option<Value> {
        self.stored(self.globals, name).or_else(|| {
            for path in self.program.declaring(name) {
                self.load(path);
            }
            self.stored(self.globals, name)
        })
    }

    pub(super) fn lookup(&mut self, name: Name) -> Value {
        if let Some(value) = self.defined(name) {
            return value;
        }
        let Frame { this, rules, .. } = self.frame;
        let this = if rules.has_implicit_this { this } else { Value::Nil };
        if let Some(value) = self.of_engine(this, name) {
            return value;
        }
        match (rules.library.constant)(self, name) {
            Some(value) => value,
            None if rules.has_nil_globals && !self.stage.pins_floor => Value::Nil,
            None => self.unknown(name),
        }
    }

    fn of_engine(&mut self, owner: Value, name: Name) -> Option<Value> {
        if let Some(value) = self.host.get(self, owner, name) {
            return Some(value);
        }
        let id = owner.id()?;
        if self.kind(owner).is_empty() {
            return None;
        }
        // The engine's fields are kept in one spelling. A script's own `time` is not Unity's `Time`.
        let value = self.stored(id, name.plain_name())?;
        self.declared(id, name.plain_name(), |_| Some(())).is_none().then_some(value)
    }

    /// A member that the script itself gives an object.
    pub(super) fn own(&mut self, id: Id, name: Name, is_bare: bool) -> Option<Value> {
        if self.frame.rules.has_metatables {
            return self.through_metatables(id, Value::Text(name));
        }
        if let Some((class, getter)) = self.accessor(id, name, is_bare, |member| &member.getter) {
            return Some(self.access(id, name, class, &getter, &[]));
        }
        match self.inherited(id, name)? {
            (holder, Value::Function(function, None))
                if holder != id && !self.frame.rules.has_open_objects =>
            {
                Some(Value::Function(function, Some(id)))
            }
            (_, value) => Some(value),
        }
    }

    /// A member as it is stored, and the object or the class that has it.
    pub(super) fn inherited(&mut self, id: Id, name: Name) -> Option<(Id, Value)> {
        let mut mixins = Vec::new();
        let mut holder = id;
        for _ in 0..LONGEST_CHAIN {
            if let Some(value) = self.stored(holder, name).or_else(|| self.shared(holder, name)) {
                return Some((holder, value));
            }
            let object = self.object(holder);
            match &object.form {
                Form::Scope { .. } => return None,
                Form::Class(members) => mixins.extend(members.mixins.iter().rev()),
                _ => {}
            }
            holder = object.class.or_else(|| mixins.pop())?;
        }
        None
    }

    pub(super) fn through_metatables(&mut self, mut table: Id, key: Value) -> Option<Value> {
        for _ in 0..LONGEST_CHAIN {
            if let Some(value) = self.raw_item(table, key) {
                return Some(value);
            }
            match self.special(table.into(), name!("__index"))? {
                Value::Object(next) => table = next,
                function => return Some(self.call(function, &[table.into(), key])),
            }
        }
        None
    }

    /// What a value's class or metatable has for an operator or a protocol, such as `__add__`.
    pub(super) fn special(&mut self, value: Value, name: Name) -> Option<Value> {
        let Value::Object(id) = value else { return None };
        let object = self.object(id);
        let class = object.class?;
        match object.form {
            Form::Scope { .. } | Form::Class(_) => None,
            _ if self.frame.rules.has_metatables => {
                self.stored(class, name).filter(|found| !found.is_nil())
            }
            _ => self.inherited(class, name).map(|(_, method)| self.bound(method, value)),
        }
    }

    pub(super) fn call_special(&mut self, on: Value, name: Name, args: &[Value]) -> Option<Value> {
        let method = self.special(on, name)?;
        Some(self.call(method, args))
    }

    fn accessor(
        &self,
        id: Id,
        name: Name,
        is_bare: bool,
        pick: fn(&Variable) -> &Option<Rc<Function>>,
    ) -> Option<(Id, Rc<Function>)> {
        let found = self.chain(id).find_map(|class| match &self.object(class).form {
            Form::Class(members) if members.has_accessors => {
                // Godot 3 calls them only for `self.name`.
                let mut named =
                    members.named(name).filter(|member| !(is_bare && member.is("setget")));
                Some((class, named.find_map(|member| pick(member).clone())?))
            }
            _ => None,
        })?;
        (!self.accessing.contains(&(id, name))).then_some(found)
    }

    fn access(
        &mut self,
        id: Id,
        name: Name,
        class: Id,
        function: &Rc<Function>,
        args: &[Value],
    ) -> Value {
        self.accessing.push((id, name));
        let frame = self.frame_of(class, id.into());
        let value = self.guarded(|machine| machine.enter(function, frame, args));
        self.accessing.pop();
        value
    }

    /// Stands in for a game's own sense of the floor, where that does not work here.
    fn pinned(&self, name: Name, value: Value) -> Value {
        match value {
            Value::Bool(_) | Value::Nil | Value::Null if self.stage.pins_floor => {
                match name.meaning() {
                    Meaning::OnFloor if !name.words().has("can may") || value.is_nil() => {
                        self.stage.on_floor.into()
                    }
                    Meaning::InAir => (!self.stage.on_floor).into(),
                    _ => value,
                }
            }
            _ => value,
        }
    }

    pub fn get(&mut self, owner: Value, name: Name) -> Value {
        if let Some(id) = owner.id()
            && !matches!(self.object(id).form, Form::Map)
            && let Some(value) = self.own(id, name, false)
        {
            let value =
                if let Value::Function(..) = value { value } else { self.read_from(id, value) };
            return self.pinned(name, value);
        }
        if let Some(value) = self.property(owner, name) {
            return value;
        }
        if let Value::Unknown(path) = owner
            && let Some(value) = self.stored(self.assumed, path.dot(name))
            && !path.is_gap()
        {
            return self.pinned(name, value);
        }
        self.of_engine(owner, name).unwrap_or_else(|| self.missing_member(owner, name))
    }

    fn missing_member(&mut self, owner: Value, name: Name) -> Value {
        match owner {
            Value::Unknown(gap) if gap.is_gap() => match self.unknown(name) {
                Value::Unknown(_) => owner,
                known => known,
            },
            Value::Unknown(path) => self.unknown(path.dot(name)),
            Value::Function(id, _) if name == name!("prototype") => {
                let table = self.table();
                self.put(id, name, table);
                table.into()
            }
            Value::Object(id) if !self.kind(owner).is_empty() => {
                self.unknown(self.object(id).kind.dot(name))
            }
            Value::Object(id) | Value::Function(id, _) => {
                if let Some(value) =
                    self.call_special(owner, name!("__getattr__"), &[Value::Text(name)])
                {
                    return value;
                }
                if !self.frame.rules.has_open_objects {
                    return self.unknown(name);
                }
                let nothing = self.read_from(id, Value::Nil);
                self.pinned(name, nothing)
            }
            Value::Text(_) if self.frame.rules.has_open_objects => Value::Nil,
            _ => self.unknown(name),
        }
    }

    pub fn set(&mut self, owner: Value, name: Name, value: Value) {
        if owner.id().is_some_and(|id| self.set_own(id, name, value, false))
            || self.host.set(self, owner, name, value)
        {
            return;
        }
        match owner {
            Value::Unknown(path) if !path.is_gap() => self.put(self.assumed, path.dot(name), value),
            Value::Object(id)
                if name == name!("length") && matches!(self.object(id).form, Form::List) =>
            {
                self.resize(id, value, Value::Nil);
            }
            Value::Object(_) if self.frame.rules.has_metatables && self.kind(owner).is_empty() => {
                self.set_item(owner, Value::Text(name), value);
            }
            Value::Object(id) | Value::Function(id, _) => self.add_field(id, name, value),
            _ => {}
        }
    }

    pub(super) fn add_field(&mut self, id: Id, name: Name, value: Value) {
        let is_engines = self.frame.rules.declares_fields && !self.kind(id.into()).is_empty();
        self.items_made += 1;
        self.put(id, if is_engines { name.plain_name() } else { name }, value);
    }

    pub(super) fn set_own(&mut self, id: Id, name: Name, value: Value, is_bare: bool) -> bool {
        let rules = self.frame.rules;
        if let Some((class, setter)) = self.accessor(id, name, is_bare, |member| &member.setter) {
            self.access(id, name, class, &setter, &[value]);
            return true;
        }
        let old = self.stored(id, name);
        let describe = |member: &Variable| {
            Some((self.type_of(member, old.unwrap_or_default()), member.is("static")))
        };
        match (self.declared(id, name, describe), old) {
            (Some((class, (kind, is_static))), _) => {
                // Where an instance's own field can hide its class's, setting it makes one.
                let is_shared = is_static && rules.has_integers;
                if is_shared {
                    self.start_statics(class);
                }
                let value = self.fitted(value, kind, old.unwrap_or_default());
                self.put(if is_shared { class } else { id }, name, value);
            }
            (None, Some(_)) if value.is_nil() && rules.has_metatables => {
                self.object_mut(id).fields.swap_remove(&Key::Name(name));
            }
            (None, Some(old)) => {
                let is_entry =
                    matches!(self.object(id).form, Form::Table) && rules.has_optional_types;
                let value = self.fitted(
                    value,
                    if is_entry { Type::Other } else { Type::shown_by(old) },
                    old,
                );
                self.put(id, name, value);
            }
            (None, None) => return false,
        }
        true
    }
}
