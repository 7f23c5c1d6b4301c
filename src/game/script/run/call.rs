//! Calls: finding whose function is meant, among the script's, the engine's and the library's.

use std::rc::Rc;

use super::class::constructors;
use super::eval::is_optional;
use super::machine::Machine;
use super::value::{Args, Exit, Flow, Form, Frame, Id, Value};
use crate::game::script::ir::{Call, Expr, Function, Takes};
use crate::game::script::name::{Name, name};
use crate::game::words::is_among;

/// For one callback. Building a level of some thousand tiles takes about a million.
const MOST_STEPS: u32 = 4_000_000;
/// Methods and signals can call themselves with no expression between. Each takes more stack than one.
const DEEPEST_CALLBACKS: u32 = 1000;
/// Different calls that `Stage::heard` keeps.
const MOST_HEARD: usize = 1000;
/// A vector is a value here, so what these methods give is stored back.
const VECTOR_CHANGERS: &str = "Set Normalize Scale set setTo update scale_to_length normalize_ip \
    rotate_ip move_towards_ip clamp_magnitude_ip";

impl Machine<'_> {
    /// Runs something for the engine, which goes on whatever becomes of it.
    pub fn guarded(&mut self, run: impl FnOnce(&mut Self) -> Flow) -> Value {
        let is_outermost = self.depth == 0;
        let budget = &self.program.steps_left;
        let given = budget.get().min(MOST_STEPS.into()) as u32;
        if is_outermost {
            self.steps_left = given;
        }
        self.depth += 1;
        let flow = run(self);
        self.depth -= 1;
        if is_outermost {
            budget.set(budget.get().saturating_sub(u64::from(given - self.steps_left) + 1));
        }
        match flow {
            Ok(value) | Err(Exit::Return(value)) => value,
            Err(Exit::EndFrame) => self.pause(0.0.into(), None),
            Err(Exit::Spent) => self.skip(),
            Err(Exit::Throw(error)) => {
                self.raise(error);
                Value::Unknown(name!("an error"))
            }
            Err(_) => Value::Nil,
        }
    }

    pub(super) fn within(&mut self, frame: Frame, run: impl FnOnce(&mut Self) -> Flow) -> Value {
        let outer = std::mem::replace(&mut self.frame, frame);
        let value = self.guarded(run);
        self.frame = outer;
        value
    }

    pub fn call(&mut self, function: Value, args: &[Value]) -> Value {
        self.call_on(function, Value::Nil, args)
    }

    pub fn call_on(&mut self, function: Value, this: Value, args: &[Value]) -> Value {
        self.guarded(|machine| machine.invoke(function, this, args))
    }

    pub fn create(&mut self, class: Id, args: &[Value]) -> Value {
        self.guarded(|machine| machine.construct(class, args))
    }

    /// Calls a script's own method, if it has one of that name.
    pub fn send(&mut self, id: Id, name: Name, args: &[Value]) -> Option<Value> {
        let method @ Value::Function(..) = self.own(id, name, false)? else { return None };
        Some(self.call_on(method, id.into(), args))
    }

    /// Any method, as a value that stays with its object.
    pub fn method(&mut self, on: Value, name: Name) -> Value {
        Value::Function(self.make(Form::Method(on, name), Name::default(), None), None)
    }

    pub fn bound(&self, function: Value, this: Value) -> Value {
        if let Value::Function(id, None) = function {
            Value::Function(id, this.id())
        } else {
            function
        }
    }

    pub(super) fn partial(&mut self, function: Value, before: &[Value], after: &[Value]) -> Value {
        if before.is_empty() && after.is_empty() {
            return function;
        }
        let form = Form::Partial(function, Rc::new([before.to_vec(), after.to_vec()]));
        Value::Function(self.make(form, Name::default(), None), None)
    }

    /// Runs a whole script as one of an object's events.
    pub fn run_as(&mut self, code: &Rc<Function>, this: Id) {
        let frame = Frame { this: this.into(), ..Frame::new(self.globals, self.frame.rules) };
        self.guarded(|machine| machine.enter(code, frame, &[]));
    }

    /// Gives a value to a call's `out` argument.
    pub fn write_back(&mut self, index: usize, value: Value) {
        self.written_back.push((index, value));
    }

    pub(super) fn eval_call(&mut self, call: &Call) -> Flow {
        let site = &call.arguments[..];
        let value = match &call.callee {
            Expr::Super => self.call_base(None, site)?,
            Expr::Member(owner, name) if matches!(**owner, Expr::Super) => {
                self.call_base(Some(*name), site)?
            }
            Expr::Member(owner, name) if !call.is_new => self.call_member(call, owner, *name)?,
            Expr::Name(name) => {
                let callee = self.defined(*name).unwrap_or_default();
                let args = self.arguments(call)?;
                let this =
                    if self.frame.rules.has_implicit_this { self.frame.this } else { Value::Nil };
                match callee {
                    Value::Function(..) | Value::Object(_) => {
                        self.call_value(callee, &args, call.is_new)?
                    }
                    Value::Unknown(path) => self.call_unknown(Value::Nil, path, &args, site),
                    _ => self.call_unknown(this, *name, &args, site),
                }
            }
            other => match self.eval(other)? {
                callee if callee.is_nil() && is_optional(other) => Value::Nil,
                callee => {
                    let args = self.arguments(call)?;
                    match callee {
                        Value::Unknown(path) => self.call_unknown(Value::Nil, path, &args, site),
                        _ => self.call_value(callee, &args, call.is_new)?,
                    }
                }
            },
        };
        if !self.written_back.is_empty() {
            for (index, value) in std::mem::take(&mut self.written_back) {
                site.get(index).map(|target| self.store(target, value, false)).transpose()?;
            }
        }
        self.unless_thrown(value)
    }

    fn arguments(&mut self, call: &Call) -> Result<Vec<Value>, Exit> {
        let kind = call.type_argument.map(|name| self.type_named(name));
        let args = self.values(&call.arguments)?;
        self.type_argument = kind.unwrap_or_default();
        Ok(args)
    }

    fn call_member(&mut self, call: &Call, owner: &Expr, name: Name) -> Flow {
        let Some(on) = self.owner(owner)? else { return Ok(Value::Nil) };
        let mut args = self.arguments(call)?;
        let own = self.own_method(on, name);
        if call.passes_receiver && own.is_some() {
            args.insert(0, on);
        }
        let value = self.call_found(own, on, name, &args, &call.arguments)?;
        if let Value::Vector(_) = on
            && own.is_none()
        {
            match value {
                Value::Vector(_) if is_among(name.text(), VECTOR_CHANGERS) => {
                    self.store(owner, value, false)?;
                }
                Value::Unknown(gap) if gap.is_gap() && name.text().ends_with("_ip") => {
                    self.blur_target(owner, gap);
                }
                _ => {}
            }
        }
        Ok(value)
    }

    fn call_value(&mut self, callee: Value, args: &[Value], is_new: bool) -> Flow {
        if !is_new || !matches!(callee, Value::Function(..)) {
            return self.invoke(callee, self.frame.this, args);
        }
        let prototype = self.get(callee, name!("prototype")).id();
        let made = self.make(Form::Table, Name::default(), prototype).into();
        Ok(self.invoke(callee, made, args)?.id().map_or(made, Value::from))
    }

    /// `super.name(...)`, or `super(...)`.
    fn call_base(&mut self, name: Option<Name>, site: &[Expr]) -> Flow {
        let args = self.values(site)?;
        let Frame { this, class, rules, function, .. } = self.frame;
        let Some(id) = this.id() else { return Ok(self.gap(name!("super"))) };
        let base = class.and_then(|class| self.object(class).class);
        let name = name.unwrap_or(if rules.is_godot { function } else { name!("constructor") });
        if constructors().contains(&name) {
            let value = self.run_constructor(base, id, &args)?;
            if let Some(class) = class
                && rules.fields_follow_base
            {
                self.start_own_fields(class, id, false);
            }
            return Ok(value);
        }
        let mixins =
            class.and_then(|class| self.members(class)).map(|members| members.mixins.clone());
        let mut bases = base.into_iter().chain(mixins.into_iter().flatten());
        match bases.find_map(|base| self.inherited(base, name)) {
            Some((_, Value::Function(method, _))) => {
                self.invoke(Value::Function(method, Some(id)), this, &args)
            }
            _ => Ok(self.call_unknown(this, name, &args, site)),
        }
    }

    /// What the script itself has given a value under a method's name.
    fn own_method(&mut self, on: Value, name: Name) -> Option<Value> {
        match (on, self.form(on)) {
            (Value::Unknown(path), _) if !path.is_gap() => {
                self.stored(self.assumed, path.dot(name))
            }
            // A dictionary's keys are not its methods.
            (_, Some(Form::Map)) => None,
            (_, Some(Form::Table)) if self.frame.rules.passes_self || self.frame.rules.is_godot => {
                None
            }
            _ => self.own(on.id()?, name, false),
        }
    }

    pub fn call_method(&mut self, on: Value, name: Name, args: &[Value], site: &[Expr]) -> Flow {
        let own = self.own_method(on, name);
        self.call_found(own, on, name, args, site)
    }

    fn call_found(
        &mut self,
        own: Option<Value>,
        on: Value,
        name: Name,
        args: &[Value],
        site: &[Expr],
    ) -> Flow {
        match (own, on) {
            (Some(callee @ (Value::Function(..) | Value::Object(_))), _) => {
                self.invoke(callee, on, args)
            }
            (Some(Value::Unknown(path)), _) => Ok(self.call_unknown(Value::Nil, path, args, site)),
            (_, Value::Object(class)) if name.plain() == "new" && self.members(class).is_some() => {
                let made = self.construct(class, args)?;
                self.host.call(self, made, name!("constructor"), args, site);
                Ok(made)
            }
            (_, Value::Function(..))
                if let Some(flow) =
                    (self.frame.rules.library.of_function)(self, on, name.plain(), args) =>
            {
                flow
            }
            (_, Value::Unknown(path)) if !path.is_gap() => {
                Ok(self.call_unknown(on, path.dot(name), args, site))
            }
            _ => Ok(self.call_unknown(on, name, args, site)),
        }
    }

    pub(super) fn invoke(&mut self, callee: Value, this: Value, args: &[Value]) -> Flow {
        if self.steps_left == 0 {
            return Err(self.spent());
        }
        self.steps_left -= 1;
        let id = match callee {
            Value::Unknown(path) if self.depth < DEEPEST_CALLBACKS => {
                return Ok(self.call_unknown(Value::Nil, path, args, &[]));
            }
            _ if let Some(id) = callee.id() => id,
            _ => return Ok(Value::Unknown(name!("a call"))),
        };
        match self.object(id).form.clone() {
            Form::Function(overloads, frame) => {
                let bound = if let Value::Function(_, Some(bound)) = callee {
                    bound.into()
                } else {
                    Value::Nil
                };
                self.call_function(&overloads, frame, [bound, this], args)
            }
            Form::Class(_) => self.construct(id, args),
            Form::Task(task) => self.resume(&task, args),
            _ if self.depth > DEEPEST_CALLBACKS => Err(self.spent()),
            Form::Method(on, name) => {
                Ok(self.guarded(|machine| machine.call_method(on, name, args, &[])))
            }
            Form::Partial(function, given) => {
                self.spend(args.len() + given[0].len() + given[1].len());
                Ok(self.call_on(function, this, &[&given[0], args, &given[1]].concat()))
            }
            Form::Signal => Ok(self.emit(id, args)),
            _ if let Some(call) = self.special(callee, name!("__call")) => {
                Ok(self.call(call, &[&[callee], args].concat()))
            }
            _ => Ok(self
                .call_special(callee, name!("__call__"), args)
                .unwrap_or(Value::Unknown(name!("a call")))),
        }
    }

    /// A call that no script defines: the engine's, the library's, an extension, or nobody's.
    fn call_unknown(&mut self, on: Value, path: Name, args: &[Value], site: &[Expr]) -> Value {
        self.extra.clear();
        if let Some(heard) = &mut self.stage.heard {
            let text = if let Value::Text(text) = args.at(0) { Some(text) } else { None };
            let call = (on.id(), path, text);
            heard.extend((heard.len() < MOST_HEARD && !heard.contains(&call)).then_some(call));
        }
        if path.is_gap() {
            self.blur_arguments(args, path);
            return Value::Unknown(path);
        }
        self.has_shown_frame |= (self.frame.rules.library.ends_frame)(path);
        // The engine is given what C# passes by name, and then a type, as more arguments.
        let kind = std::mem::take(&mut self.type_argument);
        let mut more = Vec::new();
        if self.frame.rules.declares_fields {
            more.extend(self.named.iter().map(|(_, value)| *value));
        }
        more.extend((!kind.is_nil()).then_some(kind));
        let all = if more.is_empty() { args } else { &[args, &more].concat() };
        let mut known = self.host.call(self, on, path, all, site);
        if known.is_none() {
            self.type_argument = kind;
            known = self.extension(on, path, args).or_else(|| self.library(on, path, args));
        }
        self.named.clear();
        self.type_argument = Value::Nil;
        let value = known.unwrap_or_else(|| self.unknown_result(on, path, all));
        if known.is_none() || matches!(value, Value::Unknown(gap) if gap.is_gap()) {
            for (index, argument) in site.iter().enumerate() {
                if let Expr::Out(_) = argument
                    && args.at(index).id().is_none()
                {
                    let old = args.at(index).name().filter(|_| known.is_none());
                    self.write_back(index, Value::Unknown(old.or(value.name()).unwrap_or(path)));
                }
            }
        }
        value
    }

    /// Calls one of C#'s extension methods, if one has this name and suits the receiver.
    fn extension(&mut self, on: Value, path: Name, args: &[Value]) -> Option<Value> {
        if !self.frame.rules.has_extension_methods {
            return None;
        }
        let name = if path.owner().is_empty() { path } else { Name::new(path.last()) };
        let paths = self.program.extending(name);
        if paths.is_empty() {
            return None;
        }
        let all = [&[on], args].concat();
        let named = std::mem::take(&mut self.named);
        for path in paths {
            self.load(path);
        }
        self.named = named;
        let mut best = None;
        for class in self.object(self.globals).fields.values().filter_map(|value| value.id()) {
            let Form::Class(members) = &self.object(class).form else { continue };
            for member in members.named(name) {
                if let Some(Expr::Function(code)) = &member.value
                    && code.parameters.first().is_some_and(|first| first.takes == Takes::Receiver)
                {
                    best = best
                        .max(self.fit(code, &all).filter(|&fit| fit >= 0).map(|fit| (fit, class)));
                }
            }
        }
        let method = self.own(best?.1, name, false)?;
        let value = self.call(method, &all);
        // The site has no place for the receiver.
        for (index, _) in &mut self.written_back {
            *index = index.wrapping_sub(1);
        }
        Some(value)
    }
}
