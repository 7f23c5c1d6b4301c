//! GameMaker's library.

use super::lists::{ListOp, TableOp};
use super::numbers::by_chance;
use super::{Library, PLAIN};
use crate::game::script::run::machine::Machine;
use crate::game::script::run::value::{Args, Value};

pub const GML: Library = Library {
    function,
    own: "arraysort arraycopy arraydelete arrayresize arrayforeach arrayreverse structforeach \
        structremove variablestructremove",
    ..PLAIN
};

fn function(machine: &mut Machine, owner: &str, name: &str, args: &[Value]) -> Option<Value> {
    let (first, rest) = (args.at(0), args.get(1..).unwrap_or_default());
    let is_known = !matches!(first, Value::Unknown(_));
    Some(match (name, args) {
        _ if !owner.is_empty() => return None,
        // What `repeat` goes through.
        ("range", _) => machine.range(args, f64::round)?,
        ("string", [_]) => machine.formatted(first, ""),
        ("bool", [_]) => machine.truth(first).into(),
        ("isundefined", [_]) if is_known => first.is_nil().into(),
        ("isarray", [_]) if is_known => machine.is_list(first).into(),
        ("instanceexists", [Value::Unknown(object)]) => {
            (object.words().has("player") || machine.guess(*object, false)).into()
        }
        ("instanceexists", [_]) => (!first.is_nil() && first.number().is_none()).into(),
        ("choose", [_, ..]) => first.number().map_or(first, |number| by_chance(number).into()),
        ("arraylength" | "arraylength1d" | "stringlength", [_]) => machine.size(first)?,
        ("arraycreate", [_] | [_, _]) => {
            let list = machine.list(Vec::new());
            machine.resize(list.id()?, first, rest.at(0).or(0.0));
            list
        }
        ("arraypush", _) => machine.on_list(first, ListOp::Append, rest)?,
        ("arraypop", _) => machine.on_list(first, ListOp::PopBack, rest)?,
        ("arrayinsert", _) => machine.on_list(first, ListOp::Insert, rest)?,
        ("arraycontains", _) => machine.on_list(first, ListOp::Has, rest)?,
        ("structget" | "variablestructget", _) => machine.on_table(first, TableOp::Get, rest)?,
        ("structset" | "variablestructset", _) => machine.on_table(first, TableOp::Set, rest)?,
        ("variableinstanceexists", [Value::Object(id), Value::Text(name)]) => {
            machine.stored(*id, *name).is_some().into()
        }
        ("structexists" | "variablestructexists", _) => {
            machine.on_table(first, TableOp::Has, rest)?
        }
        _ => return None,
    })
}
