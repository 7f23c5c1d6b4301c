//! Unity's 2D colliders and tilemaps. Its y grows up, so the whole scene is mirrored.

use std::collections::BTreeMap;

use crate::base::text::quoted;
use crate::game::level::Problem;
use crate::game::level::drawing::{Kind, Layer, Part, Reason, Role};
use crate::game::level::meaning::Labels;
use crate::game::level::native::motion::{Motions, Timing};
use crate::game::level::native::stage::{
    Collider, Filter, Physics, Reader, Sides, Stage, Tiles, point,
};
use crate::game::level::shape::{Form, Point, Shape, Transform, length, minus, plus};
use crate::game::project::{Fields, Node, NodeId, Object, Saved, Value, stem};
use crate::jump::sim::{Cell, Repeat};

pub const READER: Reader =
    Reader { place, colliders, tiles, motions, path: |_, _| None, is_in_metres: true };

/// A place is kept with y down on both sides, so a point is mirrored as it is read.
fn mirrored([x, y]: [f64; 2]) -> Point {
    (x, -y)
}

fn place(node: &Node, parent: Transform) -> Option<Transform> {
    if node.object.fields.flag("m_IsActive") == Some(false) || node.component("Canvas").is_some() {
        return None;
    }
    let Some(Object { fields, .. }) =
        node.component("Transform").or(node.component("RectTransform"))
    else {
        return Some(parent);
    };
    let turn = fields.map("m_LocalRotation");
    let [x, y, z] =
        ["x", "y", "z"].map(|axis| turn.and_then(|rotation| rotation.number(axis)).unwrap_or(0.0));
    let w = turn.and_then(|rotation| rotation.number("w")).unwrap_or(1.0);
    // The quaternion as seen along z, so that half a turn about y is a flip across.
    let exact = |term: f64| if (term - term.round()).abs() < 1e-5 { term.round() } else { term };
    let turned = Transform {
        across: (exact(1.0 - 2.0 * (y * y + z * z)), -exact(2.0 * (x * y + z * w))),
        down: (-exact(2.0 * (x * y - z * w)), exact(1.0 - 2.0 * (x * x + z * z))),
        origin: fields.pair("m_LocalPosition").map_or((0.0, 0.0), mirrored),
    };
    Some(
        Transform::scaled(fields.pair("m_LocalScale").map_or((1.0, 1.0), point))
            .then(turned)
            .then(parent),
    )
}

fn is_on(component: &&Object) -> bool {
    component.fields.flag("m_Enabled") != Some(false)
}

fn finished_outline(node: &Node) -> Option<Shape> {
    let composite = node.component("CompositeCollider2D").filter(is_on)?;
    Some(paths(composite.fields.map("m_CompositePaths")?))
        .filter(|outline| outline.corner_count() > 2)
}

/// The composite that a collider is merged into, and its game object.
fn composite<'a>(stage: &'a Stage, id: NodeId, collider: &Fields) -> Option<(NodeId, &'a Object)> {
    let keys = ["m_UsedByComposite", "m_CompositeOperation"];
    let is_merged = keys.iter().any(|key| collider.flag(key) == Some(true));
    let mut above = stage.scene.ancestors(id).filter(|_| is_merged);
    above.find_map(|id| Some((id, stage.scene[id].component("CompositeCollider2D")?)))
}

/// How a collider acts, with no shapes yet. `None` if a composite's finished outline stands for it.
fn acting(stage: &Stage, id: NodeId, own: &Object) -> Option<Collider> {
    let (holder, object) = match composite(stage, id, &own.fields) {
        Some((holder, _)) if finished_outline(&stage.scene[holder]).is_some() => return None,
        merged => merged.unwrap_or((id, own)),
    };
    let body = stage.scene.ancestors(id).find_map(|id| stage.scene[id].component("Rigidbody2D"));
    let physics = match body.map(|body| (&body.fields, body.fields.number("m_BodyType"))) {
        Some((body, _)) if body.flag("m_Simulated") == Some(false) => return None,
        _ if object.fields.flag("m_IsTrigger") == Some(true) => Physics::Sensor,
        None | Some((_, Some(2.0))) => Physics::Static,
        Some((_, Some(1.0))) => Physics::Kinematic,
        // Its position is frozen on both axes.
        Some((body, _))
            if body
                .number("m_Constraints")
                .is_some_and(|constraints| constraints as u8 & 3 == 3) =>
        {
            Physics::Static
        }
        Some(_) => Physics::Dynamic,
    };
    let effector = stage.scene[holder]
        .component("PlatformEffector2D")
        .filter(is_on)
        .map(|effector| &effector.fields);
    let effector = effector.filter(|effector| {
        effector.flag("m_UseOneWay") != Some(false)
            && object.fields.flag("m_UsedByEffector") == Some(true)
    });
    let turn = effector.and_then(|effector| effector.number("m_RotationalOffset")).unwrap_or(0.0);
    let facing = Transform::turned(-turn.to_radians()).then(stage.place(holder)?);
    let sides = Sides::of(effector.is_some(), facing);
    Some(Collider { sides, filter: filter(stage, id), ..Collider::new(id, physics, Vec::new()) })
}

/// The matrix is saved as 32 rows of four bytes in hex, low byte first.
fn filter(stage: &Stage, id: NodeId) -> Filter {
    let layer =
        stage.scene[id].object.fields.number("m_Layer").map_or(0, |layer| layer as usize % 32);
    let matrix = stage.project.settings.fields.get("m_LayerCollisionMatrix");
    let row = matrix.and_then(|matrix| matrix.origin.written().get(8 * layer..8 * layer + 8));
    let mask = row.and_then(|row| u32::from_str_radix(row, 16).ok());
    Filter { layer: 1 << layer, mask: mask.map_or(u32::MAX, u32::swap_bytes) }
}

fn corners(list: &[Saved]) -> Vec<Point> {
    list.iter().filter_map(|saved| saved.value.pair()).map(mirrored).collect()
}

fn paths(holder: &Fields) -> Shape {
    let outlines = holder.list("m_Paths").iter().map(|path| corners(path.value.items()));
    Shape { outlines: outlines.collect(), form: Form::Filled }
}

fn colliders(stage: &Stage) -> Vec<Collider> {
    let of_node = |(id, node, place): (NodeId, &Node, Transform)| {
        let collider = |object: &Object| {
            let shapes =
                vec![shape(node, object, place).filter(|outline| outline.corner_count() > 1)?];
            Some(Collider { shapes, ..acting(stage, id, object)? })
        };
        node.components.iter().filter(is_on).filter_map(collider).collect::<Vec<_>>()
    };
    stage.nodes().flat_map(of_node).collect()
}

/// With Auto Tiling, a collider is saved for the plain sprite and stretched with the drawn one.
fn auto_tiling(node: &Node, collider: &Fields) -> Option<Transform> {
    let sprite = &node.component("SpriteRenderer")?.fields;
    if collider.flag("m_AutoTiling") != Some(true) || sprite.flag("m_DrawMode") != Some(true) {
        return None;
    }
    let plain = collider.map("m_SpriteTilingProperty")?.pair("oldSize")?;
    let drawn = sprite.pair("m_Size")?;
    let stretch = (drawn[0] / plain[0], drawn[1] / plain[1]);
    (stretch.0 * stretch.1).is_normal().then(|| Transform::scaled(stretch))
}

fn shape(node: &Node, Object { class, fields, .. }: &Object, place: Transform) -> Option<Shape> {
    let offset = Transform::moved(fields.pair("m_Offset").map_or((0.0, 0.0), mirrored))
        .then(auto_tiling(node, fields).unwrap_or_default());
    let scale = (length(place.across), length(place.down));
    // Round things stay round, and a composite's outline is saved already scaled.
    let unscaled = Transform::scaled((1.0 / scale.0, 1.0 / scale.1));
    let (width, height) = fields.pair("m_Size").map_or((1.0, 1.0), point);
    let size = (width * scale.0, height * scale.1);
    let shape = match class.as_str() {
        "BoxCollider2D" => {
            let rim = 2.0 * fields.number("m_EdgeRadius").unwrap_or(0.0);
            Shape::centred(plus(size, (rim, rim))).placed(unscaled)
        }
        "CapsuleCollider2D" => {
            let size = match fields.flag("m_Direction") {
                Some(true) => (size.0.max(size.1), size.1),
                _ => (size.0, size.1.max(size.0)),
            };
            Shape::capsule(size).placed(unscaled)
        }
        "CircleCollider2D" => {
            let diameter = 2.0 * fields.number("m_Radius").unwrap_or(0.5) * scale.0.max(scale.1);
            Shape::ellipse((diameter, diameter)).placed(unscaled)
        }
        "PolygonCollider2D" => paths(fields.map("m_Points")?),
        "EdgeCollider2D" => Shape::line(corners(fields.list("m_Points"))),
        "CompositeCollider2D" => finished_outline(node)?.placed(unscaled),
        _ => return None,
    };
    Some(shape.placed(offset.then(place)))
}

fn tiles(stage: &Stage, player: Filter) -> Result<Tiles, Problem> {
    let mut tiles = Tiles::default();
    for (id, node, place) in stage.nodes() {
        let Some(map) = node.component("Tilemap").filter(is_on) else { continue };
        let grid = stage.scene.ancestors(id).find_map(|id| stage.scene[id].component("Grid"));
        let setting = |key, usual| grid.and_then(|grid| grid.fields.pair(key)).map_or(usual, point);
        let collider = node.component("TilemapCollider2D").filter(is_on);
        if grid.is_some_and(|grid| grid.fields.flag("m_CellLayout") == Some(true)) {
            let problem = format!("the tilemap {} is not a grid of rectangles", quoted(&node.name));
            tiles.problems.extend(collider.map(|_| problem));
            continue;
        }
        let offset = collider
            .and_then(|collider| collider.fields.pair("m_Offset"))
            .map_or((0.0, 0.0), mirrored);
        let step = plus(setting("m_CellSize", (1.0, 1.0)), setting("m_CellGap", (0.0, 0.0)));
        let placing = Transform::scaled(step).then(Transform::moved(offset)).then(place);
        let cells = map.fields.get("m_Tiles").map(cells).unwrap_or_default();
        let count = cells.values().map(Vec::len).sum();
        tiles.grids.push((collider.map_or(0, |_| count), placing));
        let acting = match collider.map(|collider| acting(stage, id, collider)) {
            Some(None) => continue,
            acting => acting.flatten(),
        };
        let stops = |acting: &Collider| {
            acting.physics != Physics::Sensor && player.is_stopped_by(acting.filter, stage.project)
        };
        let role = acting
            .as_ref()
            .filter(|acting| stops(acting))
            .map(|acting| if acting.sides == Sides::All { Role::Solid } else { Role::OneWay });
        let mut layer = Layer { placing, ..Layer::new(&node.name, Kind::Tiles) };
        for ((index, collision), cells) in cells {
            let asset = map.fields.list("m_TileAssetArray").get(index);
            let name =
                asset.and_then(|asset| asset.value.fields()?.value("m_Data")?.file()).map(stem);
            let role = if collision != NO_COLLIDER { role } else { None };
            if role.is_some() && collision == SPRITE_COLLIDER {
                tiles.notes.push(
                    "each tile's outline as its whole cell, since Unity traces it from the picture",
                );
            }
            layer.parts.push(Part {
                labels: Labels::named(name.as_deref()),
                cells,
                has_collision: acting.is_some(),
                blocks: role.is_some(),
                known: role.map(|role| (role, Reason::CollisionShape)),
                ..Part::default()
            });
        }
        tiles.layers.push((id, layer));
    }
    Ok(tiles)
}

/// An animator with one clip that loops is followed. With several, its states decide.
fn motions(stage: &Stage) -> Motions {
    let (project, mut motions) = (stage.project, Motions::default());
    for (id, node, _) in stage.nodes() {
        let animator = node.component("Animator").filter(is_on);
        let controller = animator.and_then(|animator| {
            project.source(animator.fields.value("m_Controller")?.file()?).ok()
        });
        let states = controller.iter().flat_map(|source| source.text.split("m_Motion: {").skip(1));
        let clip = |state: &str| {
            let guid = state.lines().next()?.split_once("guid: ")?.1.get(..32)?;
            project.resource(&Value::File(project.resolve(guid)?.into()))
        };
        let clips: Vec<_> = states.filter_map(clip).collect();
        for Object { fields, .. } in clips.iter().map(|clip| &**clip) {
            let settings =
                if clips.len() == 1 { fields.map("m_AnimationClipSettings") } else { None };
            let length = settings
                .filter(|settings| settings.flag("m_LoopTime") == Some(true))
                .and_then(|settings| settings.number("m_StopTime"));
            let timing = length.and_then(|length| Timing::new(length, 1.0, Repeat::Loop));
            for curve in fields.maps("m_PositionCurves") {
                let Some(mover) = stage.scene.find(id, curve.text("path").unwrap_or_default())
                else {
                    continue;
                };
                let Some((parent, here)) = stage.scene[mover]
                    .parent
                    .and_then(|parent| stage.place(parent))
                    .zip(stage.place(mover))
                else {
                    continue;
                };
                let key = |key: &Fields| {
                    Some((
                        minus(parent.point(mirrored(key.pair("value")?)), here.origin),
                        key.number("time")?,
                    ))
                };
                let keys = curve
                    .map("curve")
                    .into_iter()
                    .flat_map(|curve| curve.maps("m_Curve"))
                    .filter_map(key);
                motions.insert(mover, timing.and_then(|timing| timing.track(keys.collect())));
            }
        }
    }
    motions
}

const NO_COLLIDER: u32 = 0;
const SPRITE_COLLIDER: u32 = 1;

/// By each tile's place in the list of assets and its kind of collider.
fn cells(tiles: &Saved) -> BTreeMap<(usize, u32), Vec<Cell>> {
    let mut cells: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    let mut add = |number: &dyn Fn(&str) -> Option<i64>| {
        let axis =
            |key| number(key).and_then(|coordinate| i16::try_from(coordinate).ok()).map(i32::from);
        let (Some(col), Some(up)) = (axis("x"), axis("y")) else { return };
        let in_flags = || Some(number("m_AllTileFlags")? as u32 >> 30);
        let collision = number("m_ColliderType").map(|kind| kind as u32).or_else(in_flags);
        let index = number("m_TileIndex").unwrap_or(0) as usize;
        let key = (index, collision.unwrap_or(SPRITE_COLLIDER));
        cells.entry(key).or_default().push(Cell { col, row: -1 - up });
    };
    if let Value::List(overridden) = &tiles.value {
        for entry in overridden.iter().filter_map(|saved| saved.value.fields()) {
            let halves = || ["first", "second"].into_iter().filter_map(|half| entry.map(half));
            add(&|key| halves().find_map(|part| part.number(key)).map(|number| number as i64));
        }
    } else {
        // A large map is megabytes of very regular YAML, so it is left as text and read from that.
        for entry in tiles.origin.written().split("- first:").skip(1) {
            add(&|key| {
                let rest = entry
                    .match_indices(key)
                    .find_map(|(at, _)| entry[at + key.len()..].strip_prefix(':'))?;
                rest[..rest.find([',', '}', '\n']).unwrap_or(rest.len())].trim().parse().ok()
            });
        }
    }
    cells
}
