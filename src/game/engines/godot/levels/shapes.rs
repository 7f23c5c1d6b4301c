//! Godot's shape resources and collision layers, which bodies and tiles both use.

use crate::game::level::native::stage::{Filter, point};
use crate::game::level::shape::{Point, Shape, Transform};
use crate::game::project::{Dialect, Fields, Project, Value};

/// `prefix` picks one physics layer of a tile set.
pub fn filter(fields: &Fields, prefix: &str) -> Filter {
    let bits = |key| fields.number(&format!("{prefix}{key}")).map_or(1, |bits| bits as i64 as u32);
    Filter { layer: bits("collision_layer"), mask: bits("collision_mask") }
}

pub fn points(value: &Value) -> Vec<Point> {
    value.numbers().as_chunks().0.iter().copied().map(point).collect()
}

/// About its node. Empty if it is missing or of a kind that stops nothing.
pub fn of(project: &Project, value: &Value) -> Vec<Shape> {
    let Some(resource) = project.resource(value) else { return Vec::new() };
    let fields = &resource.fields;
    let pair = |key, usual| fields.pair(key).map_or(usual, point);
    let listed = |key| fields.value(key).map(points).unwrap_or_default();
    let diameter = 2.0 * fields.number("radius").unwrap_or(10.0);
    let shape = match resource.class.as_str() {
        "RectangleShape2D" => {
            let (x, y) = pair("extents", (10.0, 10.0));
            Shape::centred(pair("size", (2.0 * x, 2.0 * y)))
        }
        "CircleShape2D" => Shape::ellipse((diameter, diameter)),
        // Godot 3's height leaves out the two caps.
        "CapsuleShape2D" if project.engine.dialect == Dialect::Godot3 => {
            Shape::capsule((diameter, diameter + fields.number("height").unwrap_or(20.0)))
        }
        "CapsuleShape2D" => Shape::capsule((diameter, fields.number("height").unwrap_or(30.0))),
        "ConvexPolygonShape2D" => Shape::polygon(listed("points")),
        "ConcavePolygonShape2D" => return segments(&listed("segments")),
        "SegmentShape2D" => Shape::line([pair("a", (0.0, 0.0)), pair("b", (0.0, 10.0))]),
        "WorldBoundaryShape2D" | "LineShape2D" => {
            let (x, y) = pair("normal", (0.0, -1.0));
            let distance = fields.number("distance").or(fields.number("d")).unwrap_or(0.0);
            let origin = (x * distance, y * distance);
            Shape::ground().placed(Transform { across: (-y, x), down: (-x, -y), origin })
        }
        _ => return Vec::new(),
    };
    Vec::from_iter((shape.corner_count() > 1).then_some(shape))
}

/// Lines, each as long as its segments join up.
fn segments(ends: &[Point]) -> Vec<Shape> {
    let pairs: &[[Point; 2]] = ends.as_chunks().0;
    let line = |run: &[[Point; 2]]| {
        Shape::line([run[0][0]].into_iter().chain(run.iter().map(|segment| segment[1])))
    };
    pairs.chunk_by(|a, b| a[1] == b[0]).map(line).collect()
}
