//! The items of lists and tables: reading, storing and removing one by its key.

use super::eval::axis;
use super::machine::Machine;
use super::value::{Args, Form, Id, Key, Value};
use super::walk::{MOST_TURNS, Walk};
use crate::game::script::name::{Name, name};
use crate::game::script::number::here;

impl Machine<'_> {
    /// `None` for a key that the language finds by its contents, in a way that is not kept here.
    pub(super) fn key_of(&mut self, value: Value) -> Option<Key> {
        let rules = self.frame.rules;
        match value {
            Value::Unknown(gap) if gap.is_gap() => None,
            Value::Text(text)
                if rules.coerces_texts
                    && text.text().starts_with(|first: char| first.is_ascii_digit()) =>
            {
                let index = text
                    .text()
                    .parse::<usize>()
                    .ok()
                    .filter(|index| index.to_string() == text.text());
                Some(index.map_or(value, Value::whole).key())
            }
            Value::Object(id) if rules.compares_contents => {
                match (&self.object(id).form, self.items(value)) {
                    (Form::List, &[Value::Number(x), Value::Number(y)]) => {
                        Some(Value::Vector([x, y]).key())
                    }
                    (Form::List, _) => None,
                    _ => self.special(value, name!("__hash__")).is_none().then(|| value.key()),
                }
            }
            _ => Some(value.key()),
        }
    }

    /// Where a key falls among an object's items.
    fn position(&self, id: Id, key: Key) -> Option<usize> {
        let Key::Number(bits) = key else { return None };
        let (object, rules) = (self.object(id), self.frame.rules);
        let is_keyed = matches!(object.form, Form::Table | Form::Map) && object.items.is_empty();
        if is_keyed && !rules.has_metatables {
            return None;
        }
        let mut at = f64::from_bits(bits) - rules.first_index as f64;
        if rules.counts_from_end && at < 0.0 {
            at += object.items.len() as f64;
        }
        (at >= 0.0 && (at.fract() == 0.0 || !rules.has_open_objects)).then_some(at as usize)
    }

    /// An item or a field, with no class and no metatable.
    pub(super) fn raw_item(&mut self, id: Id, key: Value) -> Option<Value> {
        let key = self.key_of(key)?;
        let object = self.object(id);
        let item = self.position(id, key).and_then(|at| object.items.get(at));
        let found = *item.or_else(|| object.fields.get(&key))?;
        (!found.is_nil() || !self.frame.rules.has_metatables).then_some(found)
    }

    /// An entry of a collection. If it is missing, so is anything unknown about it.
    pub(super) fn entry(&mut self, id: Id, key: Value) -> Option<Value> {
        if self.key_of(key).is_none() {
            return Some(
                self.gap_in(key).map_or_else(|| self.gap(name!("a key like this")), Value::Unknown),
            );
        }
        match (self.raw_item(id, key), self.object(id).gap.or(self.gap_in(key))) {
            (Some(value), Some(gap)) => Some(self.blur(value, gap)),
            (Some(value), None) => Some(self.read_from(id, value)),
            (None, gap) => gap.map(Value::Unknown),
        }
    }

    /// Whether its keys are data, and not members.
    fn is_collection(&self, owner: Value) -> bool {
        match self.form(owner) {
            Some(Form::Table | Form::List) => {
                !self.frame.rules.has_open_objects && self.kind(owner).is_empty()
            }
            _ => false,
        }
    }

    pub fn index(&mut self, owner: Value, key: Value) -> Value {
        let rules = self.frame.rules;
        match (owner, key) {
            (Value::Vector(_), _) if let Some(axis) = axis(key.key()) => {
                self.get(owner, [name!("x"), name!("y")][axis])
            }
            (Value::Unknown(gap), _) if gap.is_gap() => owner,
            (Value::Unknown(_), Value::Number(number)) => {
                self.get(owner, Name::new(&number.value.to_string()))
            }
            (Value::Object(_), _)
                if !rules.has_open_objects
                    && let Some(item) = self.call_special(owner, name!("__getitem__"), &[key]) =>
            {
                item
            }
            (_, Value::Unknown(gap)) if gap.is_gap() => key,
            (Value::Unknown(_), Value::Unknown(name)) => self.get(owner, name),
            (_, Value::Text(name))
                if !self.is_collection(owner) && self.key_of(key) == Some(key.key()) =>
            {
                self.get(owner, name)
            }
            (_, Value::Unknown(name)) if !self.kind(owner).is_empty() => self.get(owner, name),
            (Value::Text(text), Value::Number(at)) if !rules.has_metatables => {
                self.spend(text.text().len() / 32);
                let count = if at.value < 0.0 && rules.counts_from_end {
                    text.text().chars().count()
                } else {
                    0
                };
                let at = at.value + count as f64;
                match text.text().chars().nth(at as usize) {
                    Some(letter) if at >= 0.0 => Value::text(letter.encode_utf8(&mut [0; 4])),
                    _ => self.missing_item(owner, key),
                }
            }
            (Value::Object(id), _) if let Form::Walk(_) = self.object(id).form => {
                let list = self.listed(owner).map(|items| self.list(items));
                list.map_or(Value::Unknown(name!("an item")), |list| self.index(list, key))
            }
            (Value::Object(id), _) => {
                let mut found = self.entry(id, key);
                if found.is_none() && rules.has_metatables {
                    found = self.through_metatables(id, key);
                }
                found.unwrap_or_else(|| self.missing_item(owner, key))
            }
            _ => Value::Unknown(owner.name().unwrap_or(name!("an item"))),
        }
    }

    fn missing_item(&mut self, owner: Value, key: Value) -> Value {
        if self.frame.rules.has_open_objects {
            return Value::Nil;
        }
        // A `defaultdict` keeps what makes its values as its class.
        if let (Some(id), Some(Form::Table)) = (owner.id(), self.form(owner))
            && let Some(maker) = self.object(id).class
        {
            let value = self.call(self.field(maker, name!("default_factory")), &[]);
            self.set_item(owner, key, value);
            return value;
        }
        let is_table = matches!(self.form(owner), Some(Form::Table));
        let kind = if is_table { name!("KeyError") } else { name!("IndexError") };
        self.fail(kind, key.name().unwrap_or(name!("an item")))
    }

    pub fn set_index(&mut self, owner: Value, key: Value, value: Value) {
        let has_indexers = !self.frame.rules.has_open_objects;
        if has_indexers && self.call_special(owner, name!("__setitem__"), &[key, value]).is_some() {
            return;
        }
        match (owner, key) {
            (Value::Unknown(_), Value::Unknown(name)) => self.set(owner, name, value),
            (_, Value::Text(name))
                if !self.is_collection(owner) && self.key_of(key) == Some(key.key()) =>
            {
                self.set(owner, name, value);
            }
            _ => self.set_item(owner, key, value),
        }
    }

    pub(super) fn set_item(&mut self, owner: Value, key: Value, value: Value) {
        let Value::Object(id) = owner else { return };
        if self.frame.rules.has_metatables
            && let Some(handler) = self.special(owner, name!("__newindex"))
            && self.raw_item(id, key).is_none()
        {
            match handler {
                Value::Object(other) => self.set_raw(other, key, value),
                _ => _ = self.call(handler, &[owner, key, value]),
            }
            return;
        }
        self.set_raw(id, key, value);
    }

    pub(super) fn set_raw(&mut self, id: Id, given: Value, value: Value) {
        let rules = self.frame.rules;
        let key = self.key_of(given);
        if key.is_none() || !matches!(given, Value::Object(_)) && self.gap_in(given).is_some() {
            let gap = self
                .gap_in(given)
                .unwrap_or_else(|| self.program.gap(here(), name!("a key like this")));
            self.blur_contents(id.into(), gap);
        }
        let Some(key) = key else { return };
        let at = self.position(id, key);
        let value = self.copied(value);
        let removes = rules.has_metatables && value.is_nil();
        let object = self.object_mut(id);
        let size = object.items.len() + object.fields.len();
        match at {
            Some(at) if at < object.items.len() => {
                object.items[at] = value;
                while removes && object.items.pop_if(|last| last.is_nil()).is_some() {}
            }
            _ if removes => _ = object.fields.swap_remove(&key),
            Some(at) if at == object.items.len() || rules.grows_lists && at < MOST_TURNS => {
                object.items.resize(at, Value::Nil);
                object.items.push(value);
                // Those that were stored past the end now follow on.
                while let Some(next) = object
                    .fields
                    .swap_remove(&Value::whole(object.items.len() + rules.first_index).key())
                {
                    object.items.push(next);
                }
            }
            _ => _ = object.fields.insert(key, value),
        }
        let grown = (object.items.len() + object.fields.len()).saturating_sub(size);
        self.items_made += grown;
    }

    pub(super) fn remove_key(&mut self, id: Id, key: Value) -> Option<Value> {
        self.charge(id.into());
        let old = self.entry(id, key);
        let Some(key) = self.key_of(key) else {
            self.blur_contents(id.into(), self.gap_in(old?)?);
            return old;
        };
        let leaves_hole = self.frame.rules.has_open_objects;
        let at = self.position(id, key);
        let object = self.object_mut(id);
        match at.filter(|&at| at < object.items.len()) {
            Some(at) if leaves_hole => object.items[at] = Value::Nil,
            Some(at) => _ = object.items.remove(at),
            None => _ = object.fields.shift_remove(&key),
        }
        old
    }

    /// Adds items at the end. A set takes only those that it lacks.
    pub(super) fn append(&mut self, id: Id, items: &[Value]) {
        for &item in items {
            if !matches!(self.object(id).form, Form::Set) || self.find(id, item).is_none() {
                let item = self.copied(item);
                self.object_mut(id).items.push(item);
                self.items_made += 1;
            }
        }
    }

    pub(super) fn find(&mut self, id: Id, wanted: Value) -> Option<usize> {
        let count = self.object(id).items.len();
        self.spend(count / 4);
        (0..count).find(|&at| self.equals(self.object(id).items.at(at), wanted))
    }

    pub(super) fn resize(&mut self, id: Id, length: Value, filler: Value) {
        match length.number().map(|length| length.value as usize) {
            Some(length) if length <= MOST_TURNS * 10 => {
                self.items_made += length.saturating_sub(self.object(id).items.len());
                self.object_mut(id).items.resize(length, filler);
            }
            _ => self
                .blur_contents(id.into(), self.program.gap(here(), name!("a list of this length"))),
        }
    }

    /// Copies another's entries into a table.
    pub(super) fn merge(&mut self, id: Id, other: Value, overwrites: bool) {
        if let Some(gap) = self.gap_in(other) {
            self.blur_contents(id.into(), gap);
        }
        let Value::Object(other) = other else { return };
        for [key, value] in self.entries(other) {
            if overwrites || self.raw_item(id, key).is_none() {
                self.set_index(id.into(), key, value);
            }
        }
    }

    /// How many letters, items or entries something has.
    pub(super) fn count(&self, value: Value) -> Option<usize> {
        let Value::Object(id) = value else {
            return if let Value::Text(text) = value {
                Some(text.text().chars().count())
            } else {
                None
            };
        };
        let object = self.object(id);
        match &object.form {
            _ if self.frame.rules.has_metatables => Some(object.items.len()),
            Form::List | Form::Set => Some(object.items.len()),
            Form::Table | Form::Map => Some(object.items.len() + object.fields.len()),
            Form::Walk(walk) => match &**walk {
                Walk::Count(.., count) => Some(*count),
                Walk::Pairs(pairs) => Some(pairs.len()),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn size(&mut self, value: Value) -> Option<Value> {
        match (value, self.count(value)) {
            (_, Some(count)) => Some(self.blur_by(Value::whole(count), &[value])),
            (Value::Unknown(_), _) => Some(value),
            _ => self.call_special(value, name!("__len__"), &[]),
        }
    }
}
