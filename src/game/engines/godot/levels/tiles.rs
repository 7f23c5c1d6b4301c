//! Godot's tile maps: `TileMap` in versions 3 and 4, and `TileMapLayer`.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine as _;
use rustc_hash::FxHashMap;

use super::shapes;
use crate::base::text::quoted;
use crate::game::level::Problem;
use crate::game::level::draft::Cause;
use crate::game::level::drawing::{Kind, Layer, Part, Reason, Role};
use crate::game::level::meaning::Labels;
use crate::game::level::native::stage::{Filter, Sides, Stage, Tiles, point};
use crate::game::level::shape::{Form, Point, Shape, Transform};
use crate::game::project::{Fields, NodeId, Object, Project, Value};
use crate::jump::sim::Cell;

/// Which tile a cell holds, and how it is flipped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    /// In Godot 3, the tile's id.
    source: u32,
    atlas: (u16, u16),
    alternative: u16,
    /// Across, down, and transposed.
    flips: [bool; 3],
}

type Cells = BTreeMap<Use, Vec<Cell>>;

/// One collision shape of a tile, in pixels from its cell's top left.
struct Outline {
    shape: Shape,
    is_one_way: bool,
    filter: Filter,
}

pub fn read(stage: &Stage, player: Filter) -> Result<Tiles, Problem> {
    let mut reader = Reader {
        project: stage.project,
        player,
        tiles: Tiles::default(),
        indexes: FxHashMap::default(),
    };
    for (id, node, place) in stage.nodes() {
        let fields = &node.object.fields;
        for (key, saved) in
            fields.iter().filter(|(key, _)| key.ends_with("tile_data") || *key == "tile_map_data")
        {
            let own = |name: &str| key.replace("tile_map_data", name).replace("tile_data", name);
            let name =
                fields.text(&own("name")).filter(|name| !name.is_empty()).unwrap_or(&node.name);
            if fields.flag(&own("enabled")) == Some(false) {
                continue;
            }
            let map = Map { id, name, fields, place, is_old: key == "tile_data" };
            if let Err(problem) = reader.layer(&map, &saved.value) {
                reader.tiles.problems.push(format!("layer {}: {problem}", quoted(name)));
            }
        }
    }
    Ok(reader.tiles)
}

struct Map<'a> {
    id: NodeId,
    name: &'a str,
    fields: &'a Fields,
    place: Transform,
    /// Godot 3's.
    is_old: bool,
}

/// A resource's entries, by the tile that their keys start with.
type Index = FxHashMap<String, Vec<(String, Value)>>;

struct Reader<'a> {
    project: &'a Project,
    player: Filter,
    tiles: Tiles,
    /// By the resource's address, which the project keeps alive.
    indexes: FxHashMap<*const Object, Index>,
}

impl Reader<'_> {
    fn layer(&mut self, map: &Map, data: &Value) -> Result<(), Problem> {
        let cells = cells(map, data)?;
        let Some(set) = map.fields.value("tile_set").filter(|_| !cells.is_empty()) else {
            return Ok(());
        };
        let set = self.project.try_resource(set).ok_or("it has no tile set")?;
        let set = set.map_err(|error| error.to_string())?;
        let (shape, size) = match map.is_old {
            true => (map.fields.number("mode"), map.fields.pair("cell_size").unwrap_or([64.0; 2])),
            false => {
                (set.fields.number("tile_shape"), set.fields.pair("tile_size").unwrap_or([16.0; 2]))
            }
        };
        if shape.is_some_and(|shape| shape != 0.0) {
            return Err("its tiles are not square, so it is not seen from the side".into());
        }
        let size = point(size);
        let placing = Transform::scaled(size).then(map.place);
        let mut layer = Layer { placing, ..Layer::new(map.name, Kind::Tiles) };
        for (tile, cells) in cells {
            let (labels, outlines) = match map.is_old {
                true => self.old_tile(map, &set, tile, size),
                false => self.tile(&set, tile, size, (&cells, map.place)),
            };
            let part = Part { labels, number: Some(tile.source), cells, ..Part::default() };
            layer.parts.extend(self.parts(map, part, outlines, size));
        }
        let solid = layer.parts.iter().filter(|part| part.blocks).map(Part::size).sum();
        self.tiles.grids.push((solid, placing));
        self.tiles.layers.push((map.id, layer));
        Ok(())
    }

    /// A part for a tile's solid shapes and one for its one-way shapes, or one that stops nothing.
    fn parts(&self, map: &Map, mut tile: Part, outlines: Vec<Outline>, size: Point) -> Vec<Part> {
        let collides = map.fields.flag("collision_enabled") != Some(false);
        let mut forms: [Vec<Shape>; 3] = Default::default();
        for Outline { shape, is_one_way, filter } in outlines.into_iter().filter(|_| collides) {
            let stops = self.player.is_stopped_by(filter, self.project);
            let kind = match Sides::of(is_one_way, map.place) {
                _ if !stops => 2,
                Sides::All => 0,
                Sides::Top => 1,
                Sides::Other => {
                    tile.caveat = Some(Cause::NotSimulated);
                    2
                }
            };
            if !stops {
                tile.labels.on.extend(filter.layer_names(self.project).map(str::to_owned));
            }
            forms[kind].push(shape.placed(Transform::scaled((1.0 / size.0, 1.0 / size.1))));
        }
        let [solid, one_way, other] = forms;
        let ground = [(Role::Solid, solid), (Role::OneWay, one_way)];
        let ground = ground.into_iter().filter(|(_, form)| !form.is_empty()).map(|(role, form)| {
            Part { form, blocks: true, known: Some((role, Reason::CollisionShape)), ..tile.clone() }
        });
        let parts: Vec<Part> = ground.collect();
        if parts.is_empty() {
            vec![Part { has_collision: !other.is_empty(), form: other, ..tile }]
        } else {
            parts
        }
    }

    fn entries(
        &mut self,
        resource: &Arc<Object>,
        tile: &str,
        steps: usize,
    ) -> Vec<(String, Value)> {
        let index = self.indexes.entry(Arc::as_ptr(resource)).or_insert_with(|| {
            let mut index = Index::default();
            for (key, saved) in resource.fields.iter() {
                if let Some((at, _)) = key.match_indices('/').nth(steps - 1) {
                    let entry = (key[at + 1..].to_owned(), saved.value.clone());
                    index.entry(key[..at].to_owned()).or_default().push(entry);
                }
            }
            index
        });
        index.get(tile).cloned().unwrap_or_default()
    }

    /// `placed` is its cells with their layer's place, for a tile that is a scene.
    fn tile(
        &mut self,
        set: &Object,
        tile: Use,
        size: Point,
        placed: (&[Cell], Transform),
    ) -> (Labels, Vec<Outline>) {
        let source = set.fields.value(&format!("sources/{}", tile.source));
        let Some(source) = source.and_then(|reference| self.project.resource(reference)) else {
            return Default::default();
        };
        let centred = Transform::flipped(tile.flips, (0.0, 0.0))
            .then(Transform::moved((size.0 / 2.0, size.1 / 2.0)));
        let scene = source.fields.value(&format!("scenes/{}/scene", tile.alternative));
        if let Some(scene) = scene.and_then(Value::file) {
            let corner = |cell: &Cell| (f64::from(cell.col) * size.0, f64::from(cell.row) * size.1);
            let place = |cell| centred.then(Transform::moved(corner(cell))).then(placed.1);
            self.tiles.scenes.extend(placed.0.iter().map(|cell| (scene.to_owned(), place(cell))));
            return Default::default();
        }
        let key = format!("{}:{}/{}", tile.atlas.0, tile.atlas.1, tile.alternative);
        let entries = self.entries(&source, &key, 2);
        let (mut labels, mut outlines) = (Labels::default(), Vec::new());
        for (key, value) in &entries {
            if let Some(polygon) =
                key.strip_suffix("points").filter(|prefix| prefix.starts_with("physics"))
            {
                let one_way =
                    entries.iter().find(|(key, _)| key.strip_prefix(polygon) == Some("one_way"));
                let layer = polygon.split_inclusive('/').next().unwrap_or_default();
                outlines.push(Outline {
                    shape: Shape::polygon(shapes::points(value)).placed(centred),
                    is_one_way: one_way.and_then(|(_, saved)| saved.flag()) == Some(true),
                    filter: shapes::filter(&set.fields, layer),
                });
            } else if let Some(number) = key.strip_prefix("custom_data_") {
                let name = set.fields.text(&format!("custom_data_layer_{number}/name"));
                let label = value.text().or(name.filter(|_| value.flag() == Some(true)));
                labels.on.extend(label.filter(|label| !label.is_empty()).map(str::to_owned));
            }
        }
        outlines.retain(|outline| outline.shape.corner_count() > 2);
        (labels, outlines)
    }

    fn old_tile(
        &mut self,
        map: &Map,
        set: &Arc<Object>,
        tile: Use,
        cell: Point,
    ) -> (Labels, Vec<Outline>) {
        let entries = self.entries(set, &tile.source.to_string(), 1);
        let entry = |name| entries.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let has_sub_tiles = entry("tile_mode").and_then(Value::flag) == Some(true);
        let region = entry("region").map(Value::numbers).unwrap_or_default();
        let picture = match (entry("autotile/tile_size").and_then(Value::pair), &region[..]) {
            (Some(size), _) if has_sub_tiles => point(size),
            (_, &[_, _, width, height]) if width > 0.0 => (width, height),
            _ => cell,
        };
        let picture = if tile.flips[2] { (picture.1, picture.0) } else { picture };
        let mut placing = Transform::flipped(tile.flips, picture);
        if map.fields.flag("centered_textures") == Some(true) {
            let margin = ((cell.0 - picture.0) / 2.0, (cell.1 - picture.1) / 2.0);
            placing = placing.then(Transform::moved(margin));
        }
        let own_place = [tile.atlas.0, tile.atlas.1].map(f64::from);
        let listed = entry("shapes")
            .map_or(&[][..], Value::items)
            .iter()
            .filter_map(|saved| saved.value.fields());
        let mut outlines = Vec::new();
        for entry in
            listed.filter(|entry| !has_sub_tiles || entry.pair("autotile_coord") == Some(own_place))
        {
            let own = match entry.value("shape_transform").map(shapes::points).as_deref() {
                Some(&[across, down, origin]) => Transform { across, down, origin },
                _ => Transform::default(),
            };
            let shapes = entry.value("shape").map(|reference| shapes::of(self.project, reference));
            outlines.extend(shapes.into_iter().flatten().map(|shape| Outline {
                shape: closed(shape).placed(own.then(placing)),
                is_one_way: entry.flag("one_way") == Some(true),
                filter: shapes::filter(map.fields, ""),
            }));
        }
        // The editor calls a tile after its picture's file, which says little about that one tile.
        let name = entry("name").and_then(Value::text).filter(|name| !name.contains('.'));
        (Labels::named(name), outlines)
    }
}

/// Godot 3 saves a concave tile as a loop of segments. Nothing gets inside one.
fn closed(shape: Shape) -> Shape {
    let loops = shape.corner_count() > 3 && shape.corners().next() == shape.corners().last();
    if loops { Shape { form: Form::Filled, ..shape } } else { shape }
}

fn cells(map: &Map, data: &Value) -> Result<Cells, Problem> {
    let format = map.fields.number("format");
    let bytes: Vec<u8> = match (map.fields.get("tile_map_data"), data.text()) {
        (Some(_), Some(text)) => {
            let decoded = base64::engine::general_purpose::STANDARD.decode(text);
            decoded.map_err(|_| "its cells are not Base64")?
        }
        (Some(_), None) => data.numbers().iter().map(|&byte| byte as u8).collect(),
        (None, _) if !map.is_old && format.is_some_and(|version| version < 2.0) => {
            return Err("its cells are still as Godot 3 saved them; save the scene again".into());
        }
        (None, _) => {
            data.numbers().iter().flat_map(|&word| (word as i64 as u32).to_le_bytes()).collect()
        }
    };
    let records = match (map.fields.get("tile_map_data"), &bytes[..]) {
        (None, all) | (_, all @ []) | (_, [0, 0, all @ ..]) => all,
        _ => return Err("its cells are in a newer format than this program knows".into()),
    };
    // Godot 3.0 has no sub-tiles, and so no third number.
    let length = if map.is_old && format.is_none_or(|version| version == 0.0) { 8 } else { 12 };
    if records.len() % length != 0 {
        return Err("its cells are cut short".into());
    }
    let mut cells = Cells::new();
    for record in records.chunks(length) {
        let word = |n: usize| {
            record.get(2 * n..2 * n + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
        };
        let flips = |word: u16, first: u16| [0, 1, 2].map(|bit| word >> (first + bit) & 1 == 1);
        let tile = match map.is_old {
            true => Use {
                source: u32::from(word(2)) | u32::from(word(3) & 0x1fff) << 16,
                atlas: (word(4), word(5)),
                alternative: 0,
                flips: flips(word(3), 13),
            },
            false => Use {
                source: word(2).into(),
                atlas: (word(3), word(4)),
                alternative: word(5) & 0x0fff,
                flips: flips(word(5), 12),
            },
        };
        let cell = Cell { col: (word(0) as i16).into(), row: (word(1) as i16).into() };
        cells.entry(tile).or_default().push(cell);
    }
    Ok(cells)
}
