//! The settings and the JSON files that a Godot script reads.

use crate::game::project::{self, Saved, extension};
use crate::game::script::name::{Name, name};
use crate::game::script::number::Number;
use crate::game::script::run::{Args, Machine, Value};
use crate::game::script::stand_in::saved::{self, setting};

/// A key of the project's settings, as it is saved or else as the engine has it.
pub fn project_setting(machine: &mut Machine, key: Name) -> Option<Value> {
    let (program, settings) = (machine.program, &machine.program.project.settings);
    let gravity =
        |saved: &Option<_>| setting(program, saved.as_ref(), name!("the engine's gravity"));
    Some(match key.text() {
        _ if let Some(set) = machine.stored(machine.assumed, key) => set,
        "physics/2d/default_gravity" => gravity(&settings.gravity).into(),
        "physics/3d/default_gravity" => gravity(&settings.spatial_gravity).into(),
        "physics/common/physics_ticks_per_second" | "physics/common/physics_fps" => {
            Number::whole((1.0 / machine.stage.tick_length.value).round()).into()
        }
        text if let Some(saved) = settings.fields.get(text) => {
            saved::convert(machine, key, saved, &|_, _| None)
        }
        "physics/2d/default_gravity_vector" => Value::vector(0.0, 1.0),
        "physics/3d/default_gravity_vector" => Value::vector(0.0, -1.0),
        _ => return None,
    })
}

/// A whole file is too long to be one text, so an open file stands for its text too.
fn parse(machine: &mut Machine, file: Value) -> Option<Value> {
    let project = machine.program.project;
    let path = project.resolve(machine.field(file.id()?, name!("<path>")).name()?.text())?;
    let fields = project.resource(&project::Value::File(path.into()))?.fields.clone();
    let table = machine.table();
    for (key, saved) in fields.iter() {
        let value = json_value(machine, Name::new(key), saved);
        machine.put(table, Name::new(key), value);
    }
    Some(table.into())
}

fn json_value(machine: &mut Machine, key: Name, saved: &Saved) -> Value {
    match &saved.value {
        // Every number is a float, and no map is a vector.
        project::Value::Number(number) => {
            machine.saved_number(key, *number, &saved.origin).typed(false).into()
        }
        project::Value::Map(fields) => {
            let table = machine.table();
            for (key, saved) in fields.iter().take(saved::MOST_ITEMS) {
                let value = json_value(machine, Name::new(key), saved);
                machine.put(table, Name::new(key), value);
            }
            table.into()
        }
        project::Value::List(items) => {
            let items = items.iter().take(saved::MOST_ITEMS);
            let items = items.map(|item| json_value(machine, key, item)).collect();
            machine.list(items)
        }
        _ => saved::convert(machine, key, saved, &|_, _| None),
    }
}

/// A `.json` file that is loaded as a resource.
pub fn load_json(machine: &mut Machine, path: Value) -> Option<Value> {
    let file = machine.thing("File", &[("<path>", path)]);
    let data = parse(machine, file.into())?;
    Some(machine.thing("JSON", &[("data", data)]).into())
}

pub fn call(machine: &mut Machine, on: Value, path: Name, args: &[Value]) -> Option<Value> {
    let (first, kind) = (args.at(0), machine.kind(on));
    // A new player has nothing in `user://`.
    let exists = |machine: &Machine| {
        let Value::Text(file) = first else { return None };
        Some(machine.program.project.resolve(file.text()))
    };
    let is_json = |machine: &Machine| {
        exists(machine).flatten().is_some_and(|file| extension(&file) == "json")
    };
    let success = Value::whole(0);
    Some(match (path.owner(), path.plain()) {
        ("file", "new") => machine.thing("File", &[]).into(),
        ("json", "new") => machine.thing("JSON", &[]).into(),
        ("fileaccess", "open" | "getfileasstring") if is_json(machine) => {
            machine.thing("File", &[("<path>", first)]).into()
        }
        ("fileaccess", "fileexists") | ("resourceloader", "exists") => {
            exists(machine)?.is_some().into()
        }
        (_, "fileexists") if kind == "File" => exists(machine)?.is_some().into(),
        (_, "open") if kind == "File" && is_json(machine) => {
            machine.put(on.id()?, name!("<path>"), first);
            success
        }
        (_, "getastext") if kind == "File" => on,
        ("json", "parsestring") | (_, "parsejson") => parse(machine, first)?,
        ("json", "parse") => {
            let result = parse(machine, first)?;
            machine.thing("JSON", &[("result", result), ("error", success)]).into()
        }
        (_, "parse") if kind == "JSON" => {
            let data = parse(machine, first)?;
            machine.put(on.id()?, name!("data"), data);
            success
        }
        _ => return None,
    })
}
