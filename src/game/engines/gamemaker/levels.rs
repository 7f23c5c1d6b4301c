//! GameMaker's rooms. Only the game's code decides what is solid, so names and that code are read.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::base::text::quoted;
use crate::game::level::Problem;
use crate::game::level::drawing::{Kind, Layer, Part, Reason, Role};
use crate::game::level::limits;
use crate::game::level::meaning::Meaning;
use crate::game::level::native::stage::{Collider, Filter, Physics, Reader, Sides, Stage, Tiles};
use crate::game::level::shape::{Point, Shape, Transform, minus};
use crate::game::project::{Fields, Node, Project, VARIABLES, extension};
use crate::game::words::has_word;
use crate::jump::sim::Cell;

pub const READER: Reader = Reader {
    place,
    colliders,
    tiles,
    motions: |_| Default::default(),
    path: |_, _| None,
    is_in_metres: false,
};

/// Layers do not move what is in them.
fn place(node: &Node, _: Transform) -> Option<Transform> {
    let number = |key, usual| node.object.fields.number(key).unwrap_or(usual);
    let transform = Transform::scaled((number("scaleX", 1.0), number("scaleY", 1.0)))
        .then(Transform::turned(-number("rotation", 0.0).to_radians()))
        .then(Transform::moved((number("x", 0.0), number("y", 0.0))));
    Some(transform)
}

/// The words in the game's code that follow these calls, up to the closing bracket.
fn named_in(project: &Project, calls: &Regex) -> FxHashSet<String> {
    let scripts = project.files().iter().filter(|path| extension(path) == "gml");
    let mut names = FxHashSet::default();
    for source in scripts.filter_map(|path| project.source(path).ok()) {
        // What is fetched to be drawn is not collided with.
        let lines = source.text.lines().filter(|line| !line.contains("draw_"));
        names
            .extend(lines.filter_map(|line| calls.captures(line)).map(|found| found[1].to_owned()));
    }
    names
}

/// An object that code tests for one step ahead of a body is something that it collides with.
static AHEAD: LazyLock<Regex> = LazyLock::new(|| {
    crate::game::level::pattern(
        r"(?:place_meeting\(\s*x\s*,\s*y\s*\+[^,\n]+|move_and_collide\([^,\n]+,[^,\n]+),\s*(\w+)",
    )
});
static TILE_LAYER: LazyLock<Regex> =
    LazyLock::new(|| crate::game::level::pattern(r#"layer_(?:tilemap_)?get_id\(\s*"([^"]+)""#));

/// The box of its mask about its origin, and whether the true mask is finer than that.
fn mask(project: &Project, node: &Node) -> Option<(Shape, bool)> {
    const ELLIPSE: f64 = 2.0;
    let own = ["spriteMaskId", "spriteId"].map(|key| node.object.fields.value(key));
    // Code often takes the sprite from a variable.
    let variables =
        node.component(VARIABLES).into_iter().flat_map(|variables| variables.fields.iter());
    let named = variables.filter(|(key, _)| has_word(key, "sprite")).filter_map(|(_, saved)| {
        let name = saved.value.text()?;
        Some(crate::game::project::Value::File(
            project.resolve(&format!("sprites/{name}/{name}.yy"))?.into(),
        ))
    });
    let sprite = own
        .into_iter()
        .flatten()
        .cloned()
        .chain(named)
        .find_map(|reference| project.resource(&reference))?;
    let fields = &sprite.fields;
    let origin =
        |key| fields.map("sequence").and_then(|sequence| sequence.number(key)).unwrap_or(0.0);
    let low = (
        fields.number("bbox_left")? - origin("xorigin"),
        fields.number("bbox_top")? - origin("yorigin"),
    );
    // The right and the bottom are the last pixels inside.
    let high = (
        fields.number("bbox_right")? + 1.0 - origin("xorigin"),
        fields.number("bbox_bottom")? + 1.0 - origin("yorigin"),
    );
    let (size, kind) = (minus(high, low), fields.number("collisionKind").unwrap_or(1.0));
    let middle = Transform::moved((low.0 + size.0 / 2.0, low.1 + size.1 / 2.0));
    let shape = if kind == ELLIPSE { Shape::ellipse(size) } else { Shape::centred(size) };
    Some((shape.placed(middle), matches!(kind, 0.0 | 3.0 | 4.0)))
}

/// Why an instance is taken to be solid, if it is.
fn solidity(node: &Node, tested: &FxHashSet<String>) -> Option<&'static str> {
    use Meaning::{Collision, Door, Moving, OneWay, Terrain};
    let meaning = node.groups.iter().find_map(|name| Meaning::of(name));
    match meaning {
        _ if node.object.fields.flag("solid") == Some(true) => {
            Some("their objects are marked solid")
        }
        None | Some(Collision | Terrain | OneWay | Moving | Door)
            if node.groups.iter().any(|name| tested.contains(name)) =>
        {
            Some("the code tests for them under a body")
        }
        Some(Collision | Terrain | OneWay) => Some("their names say so; see --solid and --ignore"),
        Some(Moving) => node
            .groups
            .iter()
            .flat_map(|group| Meaning::all(group))
            .any(|meaning| meaning == Terrain)
            .then_some("their names say so; see --solid and --ignore"),
        _ => None,
    }
}

fn colliders(stage: &Stage) -> Vec<Collider> {
    let tested = named_in(stage.project, &AHEAD);
    let collider = |(id, node, place): (_, &Node, Transform)| {
        let (shape, is_rough) = mask(stage.project, node)?;
        let assumed = solidity(node, &tested);
        let is_one_way = node
            .groups
            .iter()
            .flat_map(|group| Meaning::all(group))
            .any(|meaning| meaning == Meaning::OneWay);
        let physics = if assumed.is_some() { Physics::Static } else { Physics::Sensor };
        Some(Collider {
            sides: Sides::of(is_one_way, Transform::default()),
            assumed,
            is_rough,
            ..Collider::new(id, physics, vec![shape.placed(place)])
        })
    };
    stage
        .nodes()
        .filter(|(_, node, _)| node.object.class == "GMObject")
        .filter_map(collider)
        .collect()
}

fn tiles(stage: &Stage, _: Filter) -> Result<Tiles, Problem> {
    let mut tiles = Tiles::default();
    let blocks: Vec<Collider> =
        colliders(stage).into_iter().filter(|collider| collider.assumed.is_some()).collect();
    let fetched = named_in(stage.project, &TILE_LAYER);
    for (id, node, place) in
        stage.nodes().filter(|(_, layer, _)| layer.object.class == "GMRTileLayer")
    {
        let fields = &node.object.fields;
        let Some(set) =
            fields.value("tilesetId").and_then(|reference| stage.project.resource(reference))
        else {
            continue;
        };
        let size = |key| set.fields.number(key).unwrap_or(16.0);
        let placing = Transform::scaled((size("tileWidth"), size("tileHeight"))).then(place);
        let Some(cells) = fields.map("tiles").map(cells).transpose()?.flatten() else {
            tiles.problems.push(format!("the tiles of layer {} are damaged", quoted(&node.name)));
            continue;
        };
        let why = match Meaning::of(&node.name) {
            Some(Meaning::Collision) => Some("the layer's name says so"),
            None | Some(Meaning::Terrain) if fetched.contains(&node.name) => {
                Some("the code asks for that layer")
            }
            None | Some(Meaning::Terrain) if blocks.is_empty() => {
                Some("nothing else is; see --ignore")
            }
            _ => None,
        };
        let part = |(number, cells)| Part {
            number: Some(number),
            cells,
            blocks: why.is_some(),
            known: why.map(|why| (Role::Solid, Reason::Assumed(why))),
            ..Part::default()
        };
        let layer = Layer {
            placing,
            parts: cells.into_iter().map(part).collect(),
            ..Layer::new(&node.name, Kind::Tiles)
        };
        tiles.grids.push((why.map_or(0, |_| layer.size()), placing));
        tiles.layers.push((id, layer));
    }
    if tiles.grids.iter().all(|(solid, _)| *solid == 0) {
        tiles.grids.extend(block_size(stage, &blocks).map(|size| (1, Transform::scaled(size))));
    }
    Ok(tiles)
}

/// The commonest width of the ground's sprites, before they are stretched.
fn block_size(stage: &Stage, blocks: &[Collider]) -> Option<Point> {
    let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
    for block in blocks.iter().filter(|block| block.sides == Sides::All) {
        let (low, high) = mask(stage.project, &stage.scene[block.node])?.0.extent();
        *counts.entry((high.0 - low.0) as i64).or_default() += 1;
    }
    let (side, _) =
        counts.into_iter().filter(|(side, _)| *side >= 4).max_by_key(|(_, count)| *count)?;
    Some((side as f64, side as f64))
}

/// By tile. `None` if the data does not fill the layer.
fn cells(tiles: &Fields) -> Result<Option<BTreeMap<u32, Vec<Cell>>>, Problem> {
    const INDEX: u32 = (1 << 19) - 1;
    let [width, height] =
        ["SerialiseWidth", "SerialiseHeight"].map(|key| tiles.number(key).unwrap_or(0.0) as i64);
    limits::check_size(width, height)?;
    let area = (width * height) as usize;
    let numbers =
        |key| tiles.value(key).map(|list| list.numbers().into_iter().map(|number| number as i64));
    let mut plain: Vec<i64> = numbers("TileSerialiseData").into_iter().flatten().collect();
    // A negative count repeats the next number, and a positive one takes so many as they are.
    let mut runs = numbers("TileCompressedData").into_iter().flatten();
    while let Some(count) = runs.next() {
        let length = (count.unsigned_abs() as usize).min((area + 1).saturating_sub(plain.len()));
        match count < 0 {
            true => plain.extend(std::iter::repeat_n(runs.next().unwrap_or(0), length)),
            false => plain.extend(runs.by_ref().take(length)),
        }
    }
    let mut cells: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
    for (at, number) in (0..area as i64).zip(&plain).filter(|(_, tile)| **tile as u32 & INDEX != 0)
    {
        let cell = Cell { col: (at % width) as i32, row: (at / width) as i32 };
        cells.entry(*number as u32 & INDEX).or_default().push(cell);
    }
    Ok((plain.len() == area).then_some(cells))
}
