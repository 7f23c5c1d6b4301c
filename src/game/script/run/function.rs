//! A script's functions: making one, choosing an overload, passing arguments and running a body.

use std::rc::Rc;

use super::machine::Machine;
use super::rules::Capture;
use super::types::Type;
use super::value::{Exit, Flow, Form, Frame, Id, Key, Step, Value};
use crate::game::script::ir::{Expr, Function, Receiver, Takes, Variable};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{here, move_to};

impl Machine<'_> {
    pub(super) fn closure(&mut self, overloads: Vec<Rc<Function>>, mut frame: Frame) -> Value {
        let function = &overloads[overloads.len() - 1];
        let mut kept = Vec::new();
        match frame.rules.capture {
            Capture::Defaults => {
                for parameter in &function.parameters {
                    if let Some(default) = &parameter.value {
                        let named = std::mem::take(&mut self.named);
                        kept.push((
                            Key::Name(parameter.name),
                            self.within(frame, |machine| machine.eval(default)),
                        ));
                        self.named = named;
                    }
                }
            }
            Capture::Copies if function.is_lambda && !frame.function.text().is_empty() => {
                let mut locals: Vec<Id> =
                    self.chain(frame.scope).take_while(|&scope| scope != frame.home).collect();
                locals.push(frame.home);
                for &scope in locals.iter().rev() {
                    kept.extend(
                        self.object(scope).fields.iter().map(|(&key, &value)| (key, value)),
                    );
                }
                frame.scope = self.object(frame.home).class.unwrap_or(self.globals);
            }
            _ => {}
        }
        self.capture(frame.scope);
        if !kept.is_empty() {
            frame.scope =
                self.make(Form::Scope { is_captured: true }, Name::default(), Some(frame.scope));
            self.object_mut(frame.scope).fields.extend(kept);
        }
        Value::Function(
            self.make(Form::Function(overloads.into(), frame), Name::default(), None),
            None,
        )
    }

    pub fn code_of(&self, function: Value) -> Option<Rc<Function>> {
        if let Form::Function(overloads, _) = self.form(function)? {
            overloads.first().cloned()
        } else {
            None
        }
    }

    pub(super) fn accepts(&self, function: Value, args: &[Value]) -> bool {
        let Some(Form::Function(overloads, _)) = self.form(function) else { return false };
        overloads.iter().any(|overload| self.fit(overload, args).is_some())
    }

    /// How well arguments suit a function's parameters. `None` if there are too few or too many.
    pub(super) fn fit(&self, function: &Function, args: &[Value]) -> Option<i32> {
        let parameters = &function.parameters;
        let has_rest = parameters.iter().any(|parameter| parameter.takes == Takes::Rest);
        let is_given = |parameter: &Variable| {
            parameter.value.is_some()
                || parameter.takes == Takes::Rest
                || self.named.iter().any(|(name, _)| *name == parameter.name)
        };
        if args.len() > parameters.len() && !has_rest
            || !parameters.iter().skip(args.len()).all(is_given)
        {
            return None;
        }
        let suits =
            |(parameter, &given): (&Variable, &Value)| match (Type::of(parameter.kind), given) {
                (_, Value::Unknown(_) | Value::Nil) => 0,
                (Type::Float, Value::Number(number)) if number.is_whole => 1,
                _ if self.is_a(given, Value::Unknown(parameter.kind)) => 2,
                (Type::Other, _) => 0,
                _ => -10,
            };
        Some(
            parameters.iter().zip(args).map(suits).sum::<i32>() * 2
                + i32::from(parameters.len() == args.len()),
        )
    }

    /// `bound` is the object that the function was taken from, and `this` the one that it is called on.
    pub(super) fn call_function(
        &mut self,
        overloads: &[Rc<Function>],
        mut frame: Frame,
        [bound, this]: [Value; 2],
        args: &[Value],
    ) -> Flow {
        let function = match overloads {
            [only] => only,
            _ => overloads
                .iter()
                .max_by_key(|overload| self.fit(overload, args))
                .unwrap_or(&overloads[0]),
        };
        if frame.rules.hides_members
            && self.fit(function, args).is_none()
            && let Some(base) = frame.class.and_then(|class| self.object(class).class)
            && let Some((_, method)) = self.inherited(base, function.name)
            && self.accepts(method, args)
        {
            return self.invoke(method, bound.or(this), args);
        }
        if function.only_draws {
            self.named.clear();
            return Ok(Value::Unknown(function.name));
        }
        if !frame.rules.passes_self {
            if !function.is_lambda {
                frame.this = bound.or(this);
            }
            return self.enter(function, frame, args);
        }
        let has_instance = matches!(self.form(bound), Some(Form::Instance));
        match (function.receiver, args) {
            (Receiver::Instance, [first, rest @ ..]) if !has_instance => {
                return self.enter(function, Frame { this: *first, ..frame }, rest);
            }
            (Receiver::Unnamed, _) if has_instance => {
                return self.enter(function, frame, &[&[bound], args].concat());
            }
            (Receiver::Class, _) if has_instance => {
                frame.this =
                    bound.id().and_then(|id| self.object(id).class).map_or(bound, Value::from);
            }
            (Receiver::Instance | Receiver::Class, _) => frame.this = bound.or(this),
            _ => {}
        }
        self.enter(function, frame, args)
    }

    pub(super) fn enter(&mut self, function: &Rc<Function>, frame: Frame, args: &[Value]) -> Flow {
        let scope = self.new_scope(frame.scope);
        let name =
            if function.name.text().is_empty() { name!("a function") } else { function.name };
        let frame = Frame {
            scope,
            home: scope,
            function: name,
            is_generator: function.is_generator,
            ..frame
        };
        let outer = std::mem::replace(&mut self.frame, frame);
        if let Some(parameter) = function.type_parameter {
            let given = std::mem::take(&mut self.type_argument);
            self.put(scope, parameter, given.or(Value::Unknown(parameter)));
        }
        self.pass(function, args);
        self.frame = outer;
        if function.is_generator {
            self.capture(scope);
            let start = vec![(0, Step::Call(function.clone(), frame))];
            return Ok(self.make(Form::Generator(Rc::new(start)), Name::default(), None).into());
        }
        self.run_body(function, frame, None)
    }

    fn pass(&mut self, function: &Function, mut args: &[Value]) {
        let Frame { scope, rules, .. } = self.frame;
        let mut named = std::mem::take(&mut self.named);
        // A call with something unknown spread in it may have had more arguments.
        let unknown =
            args.last().copied().filter(|last| matches!(last, Value::Unknown(gap) if gap.is_gap()));
        for parameter in &function.parameters {
            let value = match parameter.takes {
                // C# passes an array as the whole of its `params`.
                Takes::Rest
                    if rules.has_integers && matches!(args, &[only] if self.is_list(only)) =>
                {
                    args[0]
                }
                Takes::Rest => self.list(std::mem::take(&mut args).to_vec()),
                Takes::Keywords => {
                    let table = self.table();
                    for (name, value) in named.drain(..) {
                        self.put(table, name, value);
                    }
                    table.into()
                }
                _ => {
                    let by_name = named.iter().position(|(name, _)| *name == parameter.name);
                    let by_name = by_name.map(|at| named.remove(at).1);
                    let given = by_name.or_else(|| args.split_off_first().copied());
                    self.argument(
                        parameter,
                        given.or(unknown.filter(|_| parameter.value.is_none())),
                    )
                }
            };
            self.put_local(scope, parameter, value);
        }
    }

    fn argument(&mut self, parameter: &Variable, given: Option<Value>) -> Value {
        let rules = self.frame.rules;
        let is_missing =
            given.is_none() || rules.coerces_texts && matches!(given, Some(Value::Nil));
        let value = match &parameter.value {
            Some(_) if is_missing && rules.capture == Capture::Defaults => {
                self.lookup(parameter.name)
            }
            Some(default) if is_missing => self.eval(default).unwrap_or_default(),
            _ => given.unwrap_or_default(),
        };
        let is_shared = parameter.takes == Takes::Reference && value.id().is_some();
        if is_shared { value } else { self.fitted(value, Type::of(parameter.kind), Value::Nil) }
    }

    /// `done` is the signal of the task that this goes on with.
    pub(super) fn run_body(
        &mut self,
        function: &Rc<Function>,
        frame: Frame,
        done: Option<Id>,
    ) -> Flow {
        let place = here();
        let outer = std::mem::replace(&mut self.frame, frame);
        if frame.rules.hoists && self.trail.is_empty() {
            self.hoist(&function.body);
        }
        let flow = match self.eval(&function.body) {
            Err(Exit::Return(value @ Value::Number(_))) => {
                Ok(self.fitted(value, Type::of(function.returns), Value::Nil))
            }
            Err(Exit::Return(value)) => Ok(value),
            // Its label is in no block around it.
            Err(Exit::Goto(_)) => Ok(self.skip()),
            Ok(_) | Err(Exit::Break | Exit::Continue) => {
                self.extra.clear();
                Ok(Value::Nil)
            }
            exit => exit,
        };
        self.frame = outer;
        if let Err(Exit::Spent) = flow {
            return flow;
        }
        move_to(place);
        if let Err(exit) = flow
            && exit.is_pause()
        {
            self.capture(frame.scope);
            self.trail.push((0, Step::Call(function.clone(), frame)));
            return if let Exit::Await(awaited) = exit {
                Ok(self.pause(awaited, done))
            } else {
                flow
            };
        }
        self.written_back.clear();
        for (index, parameter) in function.parameters.iter().enumerate() {
            if parameter.takes == Takes::Reference {
                self.written_back.push((index, self.field(frame.scope, parameter.name)));
            }
        }
        self.end_scope(frame.scope);
        if let (Some(done), Ok(value)) = (done, flow) {
            self.emit(done, &[value]);
        }
        flow
    }

    /// Functions may be called above their declarations.
    pub(super) fn hoist(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(all) => {
                for statement in all {
                    self.hoist(statement);
                }
            }
            Expr::At(_, inner) => self.hoist(inner),
            Expr::Let(variable) if matches!(&variable.value, Some(Expr::Function(code)) if !code.is_lambda) =>
            {
                _ = self.eval(expr);
            }
            _ => {}
        }
    }
}
