//! The data that a game loads as it starts: its maps, and the sizes of its pictures.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::project::Source;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Leaf, Number, here};
use crate::game::script::run::{Args, Machine, Value};
use crate::game::script::stop::Cause;

/// The side of a picture that is not among the files.
pub const PICTURE: f64 = 32.0;
const DEEPEST_JSON: usize = 12;
/// Looking for a file costs a step for every so many in the project, and opening it this many.
const FILES_A_STEP: usize = 2;
const OPENING_COST: usize = 200;

/// The project's files, and the end of the path that a script gives, since its working folder is not known.
fn search<'a>(machine: &mut Machine<'a>, path: Value) -> Option<(&'a [PathBuf], String)> {
    let (files, path) = (machine.program.project.files(), path.name()?.text().replace('\\', "/"));
    machine.spend(OPENING_COST + files.len() / FILES_A_STEP);
    let end = path.trim_start_matches(['.', '/']);
    (!end.is_empty()).then(|| (files, end.to_owned()))
}

fn find<'a>(machine: &mut Machine<'a>, path: Value) -> Option<&'a PathBuf> {
    let (files, end) = search(machine, path)?;
    files.iter().find(|file| file.ends_with(&end))
}

fn read(machine: &mut Machine, path: Value) -> Option<Arc<Source>> {
    let Some(file) = find(machine, path) else {
        machine.program.note_stop(here(), Cause::Missing(path.name()?));
        return None;
    };
    let source = machine.program.project.source(file).ok()?;
    machine.spend(source.text.len() / 8).then_some(source)
}

/// One of the engine's pictures, which is only a size.
pub fn picture(machine: &mut Machine, path: Value) -> Value {
    let size = find(machine, path).and_then(|file| imagesize::size(file).ok());
    let size = size.map(|size| [size.width as f64, size.height as f64].map(Number::from));
    machine.thing("Surface", &[("size", size.unwrap_or_else(unknown_size).into())]).into()
}

pub fn unknown_size() -> [Number; 2] {
    [Number::leaf(Leaf::Guess(name!("the size of a picture")), PICTURE); 2]
}

/// Whether a path is a file or a folder, as LÖVE tells that. Nothing, if it is neither.
pub fn about(machine: &mut Machine, path: Value) -> Value {
    let Some((files, end)) = search(machine, path) else { return Value::Nil };
    let holds = |file: &PathBuf| file.ancestors().any(|folder| folder.ends_with(&end));
    let kind = match files.iter().find(|file| holds(file)) {
        Some(file) if file.ends_with(&end) => "file",
        Some(_) => "directory",
        None => return Value::Nil,
    };
    machine.thing("FileInfo", &[("type", Value::text(kind))]).into()
}

pub fn lines(machine: &mut Machine, path: Value) -> Option<Value> {
    let source = read(machine, path)?;
    Some(machine.list(source.text.lines().map(Value::text).collect()))
}

/// Python's ways to a file and to what is in it. A whole map is too long to be one text, so an
/// open file stands for its text too.
pub fn python(machine: &mut Machine, on: Value, path: Name, args: &[Value]) -> Option<Value> {
    let path_of = |machine: &Machine, file: Value| Some(machine.field(file.id()?, name!("<path>")));
    let is_file = machine.kind(on) == "File";
    Some(match (path.owner(), path.last()) {
        (_, "read" | "strip") if is_file => on,
        (_, "readlines" | "splitlines" | "split") if is_file => {
            machine.list(machine.items(on).to_vec())
        }
        ("", "open") => {
            let (lines, file) =
                (lines(machine, args.at(0))?, machine.thing("File", &[("<path>", args.at(0))]));
            machine.object_mut(file).items = machine.items(lines).to_vec();
            file.into()
        }
        ("path", "join") => {
            let parts = args.iter().filter(|arg| matches!(arg, Value::Text(_)));
            let parts: Vec<&str> = parts.filter_map(|part| Some(part.name()?.text())).collect();
            Value::text(&parts.join("/"))
        }
        ("path", "exists" | "isfile") => find(machine, args.at(0)).is_some().into(),
        ("os", "listdir") => listing(machine, args.at(0))?,
        ("os", "walk") => {
            let row = vec![args.at(0), machine.list(Vec::new()), listing(machine, args.at(0))?];
            let row = machine.list(row);
            machine.list(vec![row])
        }
        ("json", "load" | "loads") => {
            let source = read(machine, path_of(machine, args.at(0))?)?;
            from_json(machine, &serde_json::from_str(&source.text).ok()?, 0)
        }
        ("csv", "reader") => {
            let source = read(machine, path_of(machine, args.at(0))?)?;
            let row = |line: &str| machine.list(line.split(',').map(Value::text).collect());
            let rows = source.text.lines().map(row).collect();
            machine.list(rows)
        }
        _ => return None,
    })
}

/// The names of the files in a folder.
pub fn listing(machine: &mut Machine, folder: Value) -> Option<Value> {
    let (files, end) = search(machine, folder)?;
    let inside =
        files.iter().filter(|file| file.parent().is_some_and(|parent| parent.ends_with(&end)));
    Some(
        machine.list(
            inside.filter_map(|file| Some(Value::text(file.file_name()?.to_str()?))).collect(),
        ),
    )
}

fn from_json(machine: &mut Machine, json: &serde_json::Value, depth: usize) -> Value {
    match json {
        _ if depth > DEEPEST_JSON => Value::Nil,
        serde_json::Value::Array(all) => {
            let items = all.iter().map(|item| from_json(machine, item, depth + 1)).collect();
            machine.list(items)
        }
        serde_json::Value::Object(all) => {
            let table = machine.table();
            for (key, json) in all {
                let value = from_json(machine, json, depth + 1);
                machine.put(table, Name::new(key), value);
            }
            table.into()
        }
        _ => json
            .as_f64()
            .map(Value::from)
            .or(json.as_bool().map(Value::from))
            .or(json.as_str().map(Value::text))
            .unwrap_or_default(),
    }
}
