//! What happens later: signals, timers and paused functions.

use std::rc::Rc;

use super::machine::Machine;
use super::value::{Args, Flow, Form, Id, Step, Task, Value};
use crate::game::script::name::{Name, name};

/// How long something unknown takes, such as an animation or a scene's loading.
const UNKNOWN_WAIT: f64 = 0.2;
/// Sums of frame lengths are this far from exact.
const CLOCK_SLACK: f64 = 1e-9;
/// Timers that wait at once, and functions that listen to one signal.
const MOST_WAITING: usize = 500;

impl Machine<'_> {
    pub fn signal(&mut self) -> Id {
        self.make(Form::Signal, name!("Signal"), None)
    }

    /// An object's signal of this name, which is made on first use.
    pub fn signal_of(&mut self, on: Value, name: Name) -> Value {
        let Some(id) = on.id() else { return Value::Unknown(name) };
        let known = self.stored(id, name).or(self.stored(id, name.plain_name()));
        known.filter(|known| known.id().is_some()).unwrap_or_else(|| {
            let signal = self.signal();
            self.put(id, name.plain_name(), signal);
            signal.into()
        })
    }

    pub fn emit(&mut self, signal: Id, args: &[Value]) -> Value {
        let listeners = self.object(signal).items.clone();
        let mut lasting = listeners.clone();
        // A signal's fields are the listeners that hear it only once.
        lasting.retain(|&listener| {
            !matches!(self.form(listener), Some(Form::Task(_)))
                && !self.object(signal).fields.contains_key(&listener.key())
        });
        self.object_mut(signal).items = lasting;
        let mut last = Value::Nil;
        for listener in listeners {
            last = self.call(listener, args);
        }
        last
    }

    pub fn emit_named(&mut self, id: Id, name: Name, args: &[Value]) {
        let signal = self.stored(id, name).or(self.stored(id, name.plain_name()));
        if let Some(Value::Object(signal)) = signal
            && self.kind(signal.into()) == "Signal"
        {
            self.emit(signal, args);
        }
    }

    /// Two values that are the same method of the same object listen as one.
    fn is_same_listener(&self, a: Value, b: Value) -> bool {
        let identity = |listener: Value| match (listener, self.form(listener)) {
            (_, Some(Form::Method(on, name))) => (on.id(), Value::Text(*name).key()),
            (Value::Function(_, bound), _) => (bound, listener.key()),
            _ => (None, listener.key()),
        };
        identity(a) == identity(b)
    }

    /// C#'s `+=` and `-=` on an event, and Godot's `connect` and `disconnect`.
    pub fn subscribe(&mut self, event: Value, listener: Value, adds: bool) -> Value {
        let signal = match event {
            Value::Object(id) => id,
            Value::Unknown(path) => {
                self.stage
                    .listeners
                    .retain(|&(own, other)| own != path || other.key() != listener.key());
                self.stage.listeners.extend(adds.then_some((path, listener)));
                return event;
            }
            _ => self.signal(),
        };
        let mut listeners = match event {
            Value::Function(..) => vec![event],
            _ => self.object(signal).items.clone(),
        };
        listeners.retain(|&other| !self.is_same_listener(other, listener));
        if adds && listeners.len() < MOST_WAITING {
            listeners.push(listener);
        }
        self.object_mut(signal).items = listeners;
        signal.into()
    }

    pub(super) fn signal_method(
        &mut self,
        signal: Id,
        name: &str,
        args: &[Value],
    ) -> Option<Value> {
        let listener = args.at(0);
        Some(match name {
            "emit" | "invoke" => self.emit(signal, args),
            "connect"
                if args.at(1).name().is_some_and(|flag| flag.plain().ends_with("oneshot")) =>
            {
                self.object_mut(signal).fields.insert(listener.key(), true.into());
                self.subscribe(signal.into(), listener, true)
            }
            "connect" | "addlistener" | "then" => self.subscribe(signal.into(), listener, true),
            "disconnect" | "removelistener" => self.subscribe(signal.into(), listener, false),
            "isconnected" => self
                .object(signal)
                .items
                .iter()
                .any(|&other| self.is_same_listener(other, listener))
                .into(),
            _ => return None,
        })
    }

    pub fn after(&mut self, seconds: f64, period: Option<f64>, function: Value) {
        if self.later.len() < MOST_WAITING {
            self.later.push((self.stage.time + seconds, period, function));
        }
    }

    /// Forgets the timers and paused functions that `is_picked` picks.
    pub fn cancel(&mut self, is_picked: impl Fn(&Form) -> bool) {
        let mut later = std::mem::take(&mut self.later);
        later.retain(|&(_, _, function)| !self.form(function).is_some_and(&is_picked));
        self.later = later;
    }

    /// Calls what is due. Anything that it asks for waits at least until the next time.
    pub fn run_due(&mut self) {
        let now = self.stage.time;
        let due: Vec<_> =
            self.later.extract_if(.., |(time, ..)| *time <= now + CLOCK_SLACK).collect();
        for (time, period, function) in due {
            self.later.extend(period.map(|wait| (time + wait, period, function)));
            self.call(function, &[(now * 1000.0).into()]);
        }
    }

    /// Makes a task of the trail that a pause has left. Gives the signal that its end will send.
    pub(super) fn pause(&mut self, awaited: Value, done: Option<Id>) -> Value {
        let done = done.unwrap_or_else(|| self.signal());
        let task = Task { trail: std::mem::take(&mut self.trail), done };
        let task = self.make(Form::Task(Rc::new(task)), Name::default(), None).into();
        match awaited {
            Value::Number(seconds) => self.after(seconds.value, None, task),
            Value::Object(signal) if self.kind(awaited) == "Signal" => {
                self.object_mut(signal).items.push(task);
            }
            _ => self.after(UNKNOWN_WAIT, None, task),
        }
        done.into()
    }

    pub(super) fn resume(&mut self, task: &Task, args: &[Value]) -> Flow {
        self.sent = args.at(0);
        self.trail.clone_from(&task.trail);
        let Some((_, Step::Call(function, frame))) = self.trail.pop() else {
            return Ok(Value::Nil);
        };
        self.run_body(&function, frame, Some(task.done))
    }
}
