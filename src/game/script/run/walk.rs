//! What loops go through: collections, ranges, iterators and generators.

use std::rc::Rc;

use super::machine::Machine;
use super::value::{Args, Exit, Form, Id, Step, Value};
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;

/// A loop that goes round more often waits for something that the stand-in never gives.
pub const MOST_TURNS: usize = 20_000;

#[derive(Clone)]
pub enum Walk {
    Items(Vec<Value>),
    /// Keys, each with its value.
    Pairs(Vec<[Value; 2]>),
    /// A list as it is at each turn.
    List(Id),
    /// The same with each index, up to the first nil.
    Indexed(Id),
    /// The first number, the step, and how many there are.
    Count(Number, Number, usize),
    /// One of Lua's iterators, its state and its first key.
    Calls([Value; 3]),
    Generator(Id),
}

impl Walk {
    pub fn calls(iterator: Value, more: &[Value]) -> Self {
        Self::Calls([iterator, more.at(0), more.at(1)])
    }
}

impl Machine<'_> {
    pub(super) fn entries(&mut self, id: Id) -> Vec<[Value; 2]> {
        self.charge(id.into());
        if let Some(members) = self.members(id) {
            for (_, member) in members.parts.iter().flat_map(|part| &part.members) {
                self.own(id, member.name, false);
            }
        }
        let object = self.object(id);
        let indexes = (self.frame.rules.first_index..).map(Value::whole);
        let items = indexes.zip(&object.items).map(|(index, &item)| [index, item]);
        let fields = object.fields.iter().map(|(&key, &value)| [key.into(), value]);
        let has_holes = self.frame.rules.has_metatables;
        items.chain(fields).filter(|[_, value]| !has_holes || !value.is_nil()).collect()
    }

    /// `None` for what cannot be gone through here.
    pub(super) fn walk(&mut self, over: Value) -> Option<Walk> {
        let rules = self.frame.rules;
        let id = match over {
            Value::Number(count) => {
                let turns = count.value.ceil() as usize;
                return Some(Walk::Count(Number::whole(0.0), Number::whole(1.0), turns));
            }
            Value::Vector(pair) => return Some(Walk::Items(pair.map(Value::from).into())),
            Value::Text(text) => {
                self.spend(text.text().len());
                let letter = |letter: char| Value::text(letter.encode_utf8(&mut [0; 4]));
                return Some(Walk::Items(text.text().chars().map(letter).collect()));
            }
            Value::Unknown(_) if rules.walks_queries => return Some(Walk::Items(vec![over])),
            Value::Object(id) => id,
            _ => return None,
        };
        let is_engines = !self.kind(over).is_empty();
        Some(match self.object(id).form.clone() {
            Form::Walk(walk) => Walk::clone(&walk),
            Form::Generator(_) => Walk::Generator(id),
            Form::List | Form::Set if !is_engines => Walk::List(id),
            Form::Map => Walk::Pairs(self.entries(id)),
            Form::Table if self.items(over).is_empty() && rules.library.walks_pairs => {
                Walk::Pairs(self.entries(id))
            }
            Form::Table if self.items(over).is_empty() => self.walk_keys(id),
            Form::Class(_) if rules.is_godot => self.walk_keys(id),
            Form::Instance if self.special(over, name!("__iter__")).is_some() => {
                let inner = self.call_special(over, name!("__iter__"), &[])?;
                let is_plain = !matches!(self.form(inner), Some(Form::Instance));
                return if is_plain { self.walk(inner) } else { None };
            }
            _ if is_engines || !self.items(over).is_empty() => {
                self.charge(over);
                Walk::Items(self.items(over).to_vec())
            }
            _ => return None,
        })
    }

    fn walk_keys(&mut self, id: Id) -> Walk {
        Walk::Items(self.entries(id).into_iter().map(|[key, _]| key).collect())
    }

    /// Puts a turn's values in place of the last turn's. Says whether there was one.
    pub(super) fn next_of(&mut self, walk: &Walk, turn: usize, values: &mut Vec<Value>) -> bool {
        let last_key = values.first().copied();
        values.clear();
        match *walk {
            Walk::Items(ref items) => values.extend(items.get(turn)),
            Walk::Pairs(ref pairs) => values.extend(pairs.get(turn).into_iter().flatten()),
            Walk::List(id) => {
                if let Some(&item) = self.object(id).items.get(turn) {
                    values.push(self.read_from(id, item));
                }
            }
            Walk::Indexed(id) => {
                let item = self.object(id).items.at(turn);
                if !item.is_nil() {
                    values.extend([Value::whole(turn + 1), self.read_from(id, item)]);
                }
            }
            Walk::Count(first, step, count) if turn < count => {
                values.push((first + step * Number::whole(turn as f64)).into());
            }
            Walk::Count(..) => {}
            Walk::Calls([iterator, state, first_key]) => {
                let key = self.call(iterator, &[state, last_key.unwrap_or(first_key)]);
                if !matches!(key, Value::Nil | Value::Unknown(_)) {
                    values.push(key);
                    values.append(&mut self.extra);
                }
            }
            Walk::Generator(id) => values.extend(self.advance(id)),
        }
        !values.is_empty()
    }

    /// What a loop would be given, turn by turn.
    pub(super) fn listed(&mut self, over: Value) -> Option<Vec<Value>> {
        let walk = self.walk(over)?;
        let mut items = Vec::new();
        let mut values = Vec::new();
        while self.next_of(&walk, items.len(), &mut values) {
            if !self.spend(1) || self.is_full() {
                return None;
            }
            self.items_made += usize::from(items.len() > MOST_TURNS);
            items.push(if let [only] = values[..] { only } else { self.row(&values) });
        }
        Some(items)
    }

    /// A turn's several values as one.
    pub(super) fn row(&mut self, values: &[Value]) -> Value {
        self.list(values.to_vec())
    }

    /// A value that only a loop can read. `sources` are what it was made from.
    pub(super) fn walker(&mut self, walk: Walk, sources: &[Value]) -> Value {
        if let Walk::Pairs(pairs) = &walk {
            self.spend(pairs.len() / 2);
        }
        let id = self.make(Form::Walk(Rc::new(walk)), Name::default(), None);
        self.object_mut(id).gap = sources.iter().find_map(|&source| self.gap_in(source));
        id.into()
    }

    pub(super) fn range(&mut self, args: &[Value], count: fn(f64) -> f64) -> Option<Value> {
        let number = |at: usize| self.to_number(args[at], 0.0);
        let (first, end, step) = match args {
            [_] => (Number::whole(0.0), number(0), Number::whole(1.0)),
            [_, _] | [_, _, Value::Nil] => (number(0), number(1), Number::whole(1.0)),
            [_, _, _] => (number(0), number(1), number(2)),
            _ => return None,
        };
        let turns = count((end.value - first.value) / step.value) as usize;
        Some(self.walker(Walk::Count(first, step, turns), args))
    }

    /// Runs a generator to its next value.
    pub(super) fn advance(&mut self, generator: Id) -> Option<Value> {
        let Form::Generator(trail) = &mut self.object_mut(generator).form else { return None };
        let mut trail = Rc::unwrap_or_clone(std::mem::take(trail));
        let (_, Step::Call(function, frame)) = trail.pop()? else { return None };
        let outer_trail = std::mem::replace(&mut self.trail, trail);
        let mut handed = None;
        self.within(frame, |machine| match machine.eval(&function.body) {
            Err(Exit::Yield(value)) => Ok(*handed.insert(value)),
            Err(Exit::Await(_) | Exit::EndFrame) => Ok(machine.skip()),
            other => other,
        });
        let mut trail = std::mem::replace(&mut self.trail, outer_trail);
        if handed.is_some() {
            trail.push((0, Step::Call(function, frame)));
            self.object_mut(generator).form = Form::Generator(Rc::new(trail));
        }
        handed
    }
}
