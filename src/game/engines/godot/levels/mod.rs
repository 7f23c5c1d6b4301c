//! Godot's bodies and their shapes, in versions 3 and 4.

mod animation;
mod shapes;
mod tiles;

use crate::game::level::native::stage::{Collider, Physics, Reader, Sides, Stage, point};
use crate::game::level::shape::{Point, Shape, Transform};
use crate::game::project::{Fields, Node, NodeId};

pub const READER: Reader = Reader {
    place,
    colliders,
    tiles: tiles::read,
    motions: animation::motions,
    path,
    is_in_metres: false,
};

fn path(stage: &Stage, id: NodeId) -> Option<Vec<Point>> {
    let object = &stage.scene[id].object;
    match object.class.as_str() {
        "Path2D" => animation::curve(stage, id),
        "Line2D" => Some(shapes::points(object.fields.value("points")?)),
        "Marker2D" | "Position2D" => Some(vec![(0.0, 0.0)]),
        _ => None,
    }
}

fn place(node: &Node, parent: Transform) -> Option<Transform> {
    const PROCESS_DISABLED: f64 = 4.0;
    let fields = &node.object.fields;
    let local = match node.object.class.as_str() {
        "CanvasLayer" | "ParallaxBackground" | "Parallax2D" => return None,
        _ if fields.number("process_mode") == Some(PROCESS_DISABLED) => return None,
        // These have no transform, and their children start again from the world's origin.
        "Node" | "Timer" | "AnimationPlayer" => return Some(Transform::default()),
        _ => local(fields),
    };
    Some(if fields.flag("top_level") == Some(true) { local } else { local.then(parent) })
}

fn local(fields: &Fields) -> Transform {
    let number = |key| fields.number(key).unwrap_or(0.0);
    let corner = (
        number("offset_left") + number("margin_left"),
        number("offset_top") + number("margin_top"),
    );
    let skew = Transform { down: Transform::turned(number("skew")).down, ..Transform::default() };
    Transform::scaled(fields.pair("scale").map_or((1.0, 1.0), point))
        .then(skew)
        .then(Transform::turned(number("rotation")))
        .then(Transform::moved(fields.pair("position").map_or(corner, point)))
}

fn colliders(stage: &Stage) -> Vec<Collider> {
    let collider = |(_, node, place): (_, &Node, Transform)| {
        let (id, fields) = (node.parent?, &node.object.fields);
        let body = &stage.scene[id].object;
        let physics = match body.class.as_str() {
            "StaticBody2D" => Physics::Static,
            "AnimatableBody2D" => Physics::Kinematic,
            "CharacterBody2D" | "KinematicBody2D" => Physics::Character,
            "RigidBody2D" if is_frozen(&body.fields) => Physics::Kinematic,
            "RigidBody2D" => Physics::Dynamic,
            "Area2D" => Physics::Sensor,
            _ => return None,
        };
        let shapes = match node.object.class.as_str() {
            _ if fields.flag("disabled") == Some(true) => return None,
            "CollisionShape2D" => shapes::of(stage.project, fields.value("shape")?),
            "CollisionPolygon2D" => vec![polygon(fields)?],
            _ => return None,
        };
        Some(Collider {
            sides: Sides::of(fields.flag("one_way_collision") == Some(true), place),
            filter: shapes::filter(&body.fields, ""),
            ..Collider::new(id, physics, shapes.iter().map(|shape| shape.placed(place)).collect())
        })
    };
    stage.nodes().filter_map(collider).filter(|collider| !collider.shapes.is_empty()).collect()
}

/// Godot 3 has modes, of which 1 is static and 3 is kinematic.
fn is_frozen(body: &Fields) -> bool {
    body.flag("freeze") == Some(true) || matches!(body.number("mode"), Some(1.0 | 3.0))
}

fn polygon(fields: &Fields) -> Option<Shape> {
    let corners = shapes::points(fields.value("polygon")?);
    let is_hollow = fields.flag("build_mode") == Some(true);
    let first = *corners.first()?;
    Some(if is_hollow {
        Shape::line(corners.into_iter().chain([first]))
    } else {
        Shape::polygon(corners)
    })
}
