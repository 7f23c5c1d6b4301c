//! Classes and their instances.

use std::rc::Rc;

use super::machine::Machine;
use super::value::{Flow, Form, Frame, Id, Members, Value};
use crate::game::script::ir::{Class, Expr, Function};
use crate::game::script::name::{Name, name};
use crate::game::script::number::move_to;

pub fn constructors() -> [Name; 3] {
    [name!("constructor"), name!("__init__"), name!("_init")]
}

impl Machine<'_> {
    /// Makes a class, or adds a part to the one at `id`.
    pub(super) fn define(&mut self, class: &Rc<Class>, id: Option<Id>) -> Flow {
        let id = id.unwrap_or_else(|| self.table());
        let mut members = match &self.object(id).form {
            Form::Class(earlier) => Members::clone(earlier),
            _ => Members {
                name: class.name,
                parts: Vec::new(),
                by_name: Default::default(),
                frame: self.frame,
                mixins: Vec::new(),
                has_accessors: false,
            },
        };
        if members.parts.iter().any(|part| Rc::ptr_eq(part, class)) {
            return Ok(id.into());
        }
        self.spend(class.members.len() + members.by_name.len());
        for (at, (_, member)) in class.members.iter().enumerate() {
            members.by_name.entry(member.name).or_default().push((members.parts.len(), at));
            members.has_accessors |= member.getter.is_some() || member.setter.is_some();
        }
        members.parts.push(class.clone());
        self.capture(self.frame.scope);
        self.object_mut(id).form = Form::Class(Rc::new(members));
        // Elsewhere, those after the first are interfaces, which have no code.
        let count = if self.frame.rules.passes_self { class.bases.len() } else { 1 };
        for base in class.bases.iter().take(count) {
            let base = self.eval(base)?;
            self.inherit(id, base);
        }
        Ok(id.into())
    }

    fn inherit(&mut self, class: Id, base: Value) {
        let kind = match base {
            Value::Unknown(gap) if gap.is_gap() => name!("a base class"),
            Value::Unknown(path) => Name::new(path.last()),
            Value::Object(base) if base != class => self.object(base).kind,
            Value::Function(..) => name!("a base class"),
            _ => return,
        };
        let object = self.object_mut(class);
        if object.kind.text().is_empty() {
            object.kind = kind;
        }
        match (base, object.class, &mut object.form) {
            (Value::Object(base), None, _) => object.class = Some(base),
            (Value::Object(base), _, Form::Class(members)) => {
                Rc::make_mut(members).mixins.push(base);
            }
            _ => {}
        }
    }

    pub fn members(&self, class: Id) -> Option<Rc<Members>> {
        if let Form::Class(members) = &self.object(class).form {
            Some(members.clone())
        } else {
            None
        }
    }

    pub(super) fn frame_of(&self, class: Id, this: Value) -> Frame {
        let written_in = self.members(class).map_or(self.frame, |members| members.frame);
        Frame { this, class: Some(class), ..written_in }
    }

    /// Works out a class's method, constant or static the first time that it is used.
    pub(super) fn shared(&mut self, class: Id, name: Name) -> Option<Value> {
        let Form::Class(members) = &self.object(class).form else { return None };
        if !members.named(name).last()?.is_shared() {
            return None;
        }
        let members = members.clone();
        let variable = members.named(name).last()?;
        let frame = self.frame_of(class, Value::Nil);
        let mut overloads: Vec<Rc<Function>> = Vec::new();
        for member in members.named(name) {
            match &member.value {
                Some(Expr::Function(function)) if !function.is_lambda => {
                    overloads.push(function.clone());
                }
                _ => overloads.clear(),
            }
        }
        // In case it is defined by itself.
        self.put(class, name, Value::Unknown(name));
        let value = if overloads.is_empty() {
            let scope = self.body_scope(class, &members, variable.value.as_ref());
            self.within(Frame { scope, ..frame }, |machine| machine.first_value(variable, true))
        } else {
            self.closure(overloads, frame)
        };
        self.put(class, name, value);
        self.start_statics(class);
        self.stored(class, name)
    }

    /// Where a bare name is no member, a class's body still sees the names that it has set.
    fn body_scope(&mut self, class: Id, members: &Members, value: Option<&Expr>) -> Id {
        let mut names = Vec::new();
        if let Some(value) = value
            && members.frame.rules.assignment_declares
        {
            value.mentions(&mut |name| names.push(name));
        }
        let mut scope = members.frame.scope;
        for name in names.into_iter().filter(|name| members.by_name.contains_key(name)) {
            match self.stored(class, name).or_else(|| self.shared(class, name)) {
                Some(Value::Unknown(own)) if own == name => {}
                Some(value) => {
                    scope =
                        self.make(Form::Scope { is_captured: true }, Name::default(), Some(scope));
                    self.put(scope, name, value);
                }
                None => {}
            }
        }
        scope
    }

    /// Runs a static constructor, if there is one and it has not run.
    pub(super) fn start_statics(&mut self, class: Id) {
        let name = name!("_static_init");
        if self.stored(class, name).is_none()
            && self.members(class).is_some_and(|members| members.by_name.contains_key(&name))
            && let Some(constructor) = self.shared(class, name)
        {
            let named = std::mem::take(&mut self.named);
            self.call_on(constructor, class.into(), &[]);
            self.named = named;
        }
    }

    /// An instance whose fields have their first values, before any constructor.
    pub fn instance(&mut self, class: Id) -> Id {
        let id = self.make(Form::Instance, self.object(class).kind, Some(class));
        self.start_fields(id, false);
        id
    }

    /// Godot's `onready` fields start later than the others.
    pub fn start_fields(&mut self, id: Id, when_ready: bool) {
        let classes: Vec<Id> = self.chain(id).skip(1).collect();
        for class in classes.into_iter().rev() {
            self.start_own_fields(class, id, when_ready);
        }
    }

    pub(super) fn start_own_fields(&mut self, class: Id, id: Id, when_ready: bool) {
        let Some(members) = self.members(class) else { return };
        let frame = self.frame_of(class, id.into());
        let named = std::mem::take(&mut self.named);
        for (place, member) in members.parts.iter().flat_map(|part| &part.members) {
            let is_computed =
                (member.getter.is_some() || member.setter.is_some()) && !frame.rules.is_godot;
            if !member.is_shared() && !is_computed && member.is("onready") == when_ready {
                move_to(*place);
                let mut value = self.within(frame, |machine| machine.first_value(member, true));
                // A base's field of the same name is another field, and there is room for only one.
                let hidden = self.stored(id, member.name).filter(|_| frame.rules.hides_members);
                if hidden.is_some_and(|old| old.number().is_some() && old.key() != value.key())
                    && !member.is("override")
                {
                    value = self.blur(
                        value,
                        self.program.gap(*place, name!("a field that hides its base's")),
                    );
                }
                // TypeScript declares a field that its base sets, to give it a type.
                if member.value.is_some() || !frame.rules.fields_follow_base || !value.is_nil() {
                    self.put(id, member.name, value);
                }
            }
        }
        self.named = named;
    }

    pub fn construct(&mut self, class: Id, args: &[Value]) -> Flow {
        let id = self.make(Form::Instance, self.object(class).kind, Some(class));
        let argument = std::mem::take(&mut self.type_argument);
        if let Some(parameter) =
            self.members(class).and_then(|members| members.parts[0].type_parameter)
        {
            self.put(id, parameter, argument.or(Value::Unknown(parameter)));
        }
        if !self.frame_of(class, Value::Nil).rules.fields_follow_base {
            self.start_fields(id, false);
        }
        self.run_constructor(Some(class), id, args)?;
        Ok(id.into())
    }

    /// The nearest constructor from `class` upward, or else the engine's.
    pub fn run_constructor(&mut self, class: Option<Id>, id: Id, args: &[Value]) -> Flow {
        let own = class.and_then(|class| {
            constructors().into_iter().find_map(|name| self.inherited(class, name))
        });
        let holder = own.map(|(holder, _)| holder);
        // The classes that have no constructor between this one and the one that runs.
        let passed: Vec<Id> = class
            .into_iter()
            .flat_map(|class| self.chain(class))
            .take_while(|&next| Some(next) != holder)
            .collect();
        let follows_base =
            class.is_some_and(|class| self.frame_of(class, Value::Nil).rules.fields_follow_base);
        let is_record = passed
            .iter()
            .any(|&class| self.members(class).is_some_and(|own| own.parts[0].is_record));
        let value = match own {
            _ if is_record && self.fill_record(id, args) => {
                self.call_special(id.into(), name!("__post_init__"), &[]).unwrap_or_default()
            }
            Some((holder, constructor)) => {
                if follows_base
                    && self.members(holder).is_some_and(|own| own.parts[0].bases.is_empty())
                {
                    self.start_own_fields(holder, id, false);
                }
                // A struct always has a constructor of nothing.
                let is_struct = self.members(holder).is_some_and(|own| own.parts[0].is_struct);
                if is_struct
                    && args.is_empty()
                    && self.named.is_empty()
                    && !self.accepts(constructor, args)
                {
                    return Ok(Value::Nil);
                }
                self.invoke(self.bound(constructor, id.into()), id.into(), args)?
            }
            None => {
                self.host.call(self, id.into(), name!("constructor"), args, &[]).unwrap_or_default()
            }
        };
        if follows_base {
            for class in passed.into_iter().rev() {
                self.start_own_fields(class, id, false);
            }
        }
        Ok(value)
    }

    /// Gives values to a record's fields, in order and by name. Says whether it is one.
    pub(super) fn fill_record(&mut self, id: Id, values: &[Value]) -> bool {
        let mut classes: Vec<_> =
            self.chain(id).skip(1).filter_map(|class| self.members(class)).collect();
        classes.retain(|members| members.parts.iter().any(|part| part.is_record));
        if classes.is_empty() {
            return false;
        }
        let mut fields: Vec<Name> = Vec::new();
        for part in classes.iter().rev().flat_map(|members| &members.parts) {
            for (_, member) in &part.members {
                if !member.is_shared() && member.getter.is_none() && !fields.contains(&member.name)
                {
                    fields.push(member.name);
                }
            }
        }
        let named = std::mem::take(&mut self.named);
        for (name, value) in fields.into_iter().zip(values.iter().copied()).chain(named) {
            self.set(id.into(), name, value);
        }
        true
    }
}
