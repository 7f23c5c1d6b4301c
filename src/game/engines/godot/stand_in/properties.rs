//! Sorts the properties of a Godot body into those that are modelled, those that cannot change a
//! move on flat ground, and the rest.

use crate::game::project::Object;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{here, move_to};
use crate::game::script::run::{Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::words::is_among;

const MODELLED: &str = "velocity linearvelocity position globalposition mass gravityscale \
    lineardamp lineardampmode customintegrator constantforce appliedforce";

/// How their names begin: looks, contacts, slopes, turning, and the node's place in the tree.
const HARMLESS: &str = "visib modulate selfmodulate material useparent texture light show z ysort \
    clip oversampling collision contact maxcontacts continuous safemargin maxslides slide floor \
    wall platform movingplatform sync cansleep sleeping disablemode freezemode physicsmaterial \
    friction bounce weight scale globalscale rotation globalrotation skew globalskew basis \
    quaternion angular inertia centerofmass lockrotation constanttorque appliedtorque axislock \
    movelock name unique editor meta owner script process physicsprocess physicsinterpolation \
    pausemode input autotranslate toplevel astoplevel multiplayer network notify block display";

/// Those that change nothing at these values, as numbers and as the ends of constants' names.
const USUAL_VALUES: [(&str, &[f64], &str); 4] = [
    ("motionmode", &[0.0], "grounded"),
    ("mode", &[0.0, 2.0], "rigid character"),
    ("freeze", &[0.0], ""),
    ("updirection", &[], ""),
];

pub fn is_body_class(class: &str) -> bool {
    let plain = class.trim_end_matches("2D").trim_end_matches("3D");
    matches!(plain, "CharacterBody" | "KinematicBody" | "RigidBody")
}

fn is_understood(machine: &Machine, body: Id, property: &str, value: Value) -> bool {
    let Some((_, numbers, constants)) = USUAL_VALUES.iter().find(|usual| usual.0 == property)
    else {
        return is_among(property, MODELLED)
            || HARMLESS.split_whitespace().any(|start| property.starts_with(start));
    };
    match value {
        Value::Vector([x, y]) => x.value == 0.0 && y.value * body::up(machine, body) > 0.0,
        Value::Unknown(constant) => {
            constants.split_whitespace().any(|end| constant.plain().ends_with(end))
        }
        _ => {
            numbers.contains(&value.number().map_or(value.is_true().into(), |number| number.value))
        }
    }
}

/// A script gives one of the engine's properties of the body a value.
pub fn check_written(machine: &mut Machine, body: Id, property: Name, value: Value) {
    let is_engines = is_body_class(machine.kind(body.into()));
    if is_engines && !is_understood(machine, body, property.plain(), value) {
        body::unmodelled(machine, body, property, Axes::Both);
    }
}

/// The scene gives them values. The body has its fields already.
pub fn check_saved(machine: &mut Machine, body: Id, object: &Object) {
    let place = here();
    // The engine saves its own properties before the script. What follows may be a variable that
    // the script once had.
    let mut is_engines = true;
    for (key, saved) in object.fields.iter() {
        is_engines &= key != "script";
        let property = Name::new(key);
        let is_listed = USUAL_VALUES.iter().any(|usual| usual.0 == property.plain());
        let is_scripts = machine.declared(body, property, |_| Some(())).is_some();
        // A body's transform says only where it starts.
        if (is_engines || is_listed) && !is_scripts && !key.contains('/') && key != "transform" {
            move_to(machine.program.place_of(&saved.origin));
            check_written(machine, body, property, machine.field(body, property.plain_name()));
        }
    }
    move_to(place);
    if object.class.starts_with("Rigid") {
        let material = object.fields.value("physics_material_override");
        let material = material.and_then(|value| machine.program.project.resource(value));
        let friction = material.as_deref().unwrap_or(object).fields.number("friction");
        machine.put(body, name!("<rubs>"), friction != Some(0.0));
    }
}
