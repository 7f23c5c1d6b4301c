//! What an editor saved, as a script's values.

use crate::game::project::{self, Saved, Setting};
use crate::game::script::name::Name;
use crate::game::script::number::{Leaf, Number};
use crate::game::script::program::Program;
use crate::game::script::run::{Machine, Value};

/// A longer list is a map's cells or an animation's keys.
pub const MOST_ITEMS: usize = 200;

/// `other` gives whatever is not a number, a text, a vector or a plain collection.
pub fn convert(
    machine: &mut Machine,
    key: Name,
    saved: &Saved,
    other: &dyn Fn(&mut Machine, &Saved) -> Option<Value>,
) -> Value {
    if let Some(value) = other(machine, saved) {
        return value;
    }
    let vector = |machine: &mut Machine, x: &Saved, y: &Saved| {
        let [x, y] = [("x", x), ("y", y)].map(|(axis, part)| {
            convert(machine, key.dot(Name::new(axis)), part, other).number().unwrap_or_default()
        });
        Value::vector(x, y)
    };
    match &saved.value {
        project::Value::Null => Value::Nil,
        project::Value::Bool(flag) => (*flag).into(),
        project::Value::Number(number) => machine.saved_number(key, *number, &saved.origin).into(),
        project::Value::Call(kind, axes) if kind.starts_with("Vector") && axes.len() >= 2 => {
            vector(machine, &axes[0], &axes[1])
        }
        project::Value::Map(fields)
            if let (Some(x), Some(y)) = (fields.get("x"), fields.get("y")) =>
        {
            vector(machine, x, y)
        }
        project::Value::Map(fields) => {
            let table = machine.table();
            for (key, saved) in
                fields.iter().take(MOST_ITEMS).map(|(key, own)| (Name::new(key), own))
            {
                let value = convert(machine, key, saved, other);
                // A dictionary's keys may be the numbers of an enum.
                match key.text().parse::<usize>() {
                    Ok(number) => machine.set_index(table.into(), Value::whole(number), value),
                    Err(_) => machine.put(table, key, value),
                }
            }
            table.into()
        }
        project::Value::List(items) => {
            let items = items
                .iter()
                .take(MOST_ITEMS)
                .map(|item| convert(machine, key, item, other))
                .collect();
            machine.list(items)
        }
        value if let Some(text) = value.text() => Value::text(text),
        // A typed collection, such as `Array[int]([1, 2])`.
        project::Value::Call(_, inner) if inner.len() == 1 => {
            convert(machine, key, &inner[0], other)
        }
        _ => Value::Unknown(key),
    }
}

/// One of the project's settings, or the engine's default for it.
pub fn setting(program: &Program, setting: Option<&Setting>, name: Name) -> Number {
    match setting {
        Some(Setting { origin: Some(origin), value }) => {
            program.saved_number(name, *value, origin).typed(false)
        }
        Some(Setting { value, .. }) => Number::leaf(Leaf::Engine(name), *value),
        None => Number::ZERO,
    }
}
