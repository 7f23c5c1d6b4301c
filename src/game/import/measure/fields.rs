//! The variables that hold a game's numbers as it starts, as a running game would name them.

use super::harness::Harness;
use crate::game::import::names::Names;
use crate::game::import::reading::Field;
use crate::game::script::{Cast, Key, Machine, Name, Number, Slot, Value, name, untaped};

/// The stand-in's name for an engine's property, then Godot's, then the other engines'.
const PROPERTIES: [[&str; 3]; 3] = [
    ["gravityscale", "gravity_scale", "gravityScale"],
    ["gravity", "gravity", "body.gravity"],
    ["drag", "linear_damp", "drag"],
];

/// The variables that a run and a jump change. Setting one from outside would tune nothing.
pub fn state(harness: &Harness) -> Vec<Slot> {
    /// Often enough to see a gravity that is switched for part of a jump.
    const TICKS_TO_A_LOOK: usize = 3;
    let (mut rig, mut state) = (harness.rig.clone(), Vec::new());
    for tick in 0..harness.full.delay + harness.full.samples.len() {
        untaped(|| rig.tick(tick < harness.full.top(), true));
        if tick % TICKS_TO_A_LOOK != 0 {
            continue;
        }
        for slot in rig.m.changed_since(&harness.rig.m) {
            if !state.contains(&slot) {
                state.push(slot);
            }
        }
    }
    state
}

/// Those that a scene overrides, those that are worked out from others, and the engine's own.
pub fn of(m: &Machine, cast: &Cast, names: &Names, state: &[Slot]) -> Vec<Field> {
    let (program, mut fields) = (m.program, Vec::new());
    let is_godot = program.project.engine.is_godot();
    for (id, key, value) in m.all_fields().filter(|&(id, key, _)| {
        !state.iter().any(|slot| slot.object == id && slot.key == Key::Name(key))
    }) {
        let place = m.chain(id).find_map(|it| {
            m.members(it)?
                .parts
                .iter()
                .flat_map(|it| &it.members)
                .find(|it| it.1.name == key)
                .map(|it| it.0)
        });
        let property = PROPERTIES
            .iter()
            .find(|it| it[0] == key.text() && m.stage.bodies.contains(&id) && place.is_none());
        let (file, name) = match (property, place.or_else(|| Some(names.sole(key)?.place))) {
            (Some(property), _) => {
                (cast.scripts.first().cloned(), property[if is_godot { 1 } else { 2 }].to_owned())
            }
            (None, Some(at)) => (
                program.source(at).map(|it| it.path.clone()),
                names
                    .sole(key)
                    .filter(|_| place.is_none())
                    .map_or(key.to_string(), |it| it.dotted()),
            ),
            _ => continue,
        };
        let numbers: Vec<(String, Number)> = match value {
            Value::Number(number) => vec![(name, number)],
            Value::Vector([x, y]) => vec![(format!("{name}.x"), x), (format!("{name}.y"), y)],
            _ => continue,
        };
        fields.extend(numbers.into_iter().filter_map(|(name, it)| {
            Some(Field { file: file.clone()?, name, formula: it.formula() })
        }));
    }
    let (file, shared): (_, Name) = match is_godot {
        true => {
            (Some(program.project.root.join("project.godot")), name!("physics/2d/default_gravity"))
        }
        false => (cast.scripts.first().cloned(), name!("world.gravity.y")),
    };
    fields.extend(file.filter(|_| m.stage.body.is_none() || is_godot).map(|file| Field {
        file,
        name: shared.to_string(),
        formula: m.stage.gravity.formula(),
    }));
    fields
}
