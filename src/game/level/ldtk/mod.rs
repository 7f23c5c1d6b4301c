//! LDtk projects and level files. LDtk's levels are called rooms here, as `--level` names a map.

mod model;

use std::path::Path;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::drawing::{Drawing, Kind, Layer, Part, Sorted};
use super::limits::Allowance;
use super::meaning::{Labels, Meaning};
use super::shape::{Shape, Transform};
use super::{Options, Problem, What, from_json, rooms};
use crate::base::text::quoted;
use crate::game::project::extension;
use crate::jump::sim::Cell;
use model::{Definitions, Entity, GridTile, Instance, OldValue, Project, Room};

pub fn read(
    text: &str,
    folder: &Path,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Drawing, Problem> {
    let (mut defs, mut rooms, mut names) = project(text)?;
    if rooms.is_empty() && text.contains("\"layerInstances\"") {
        let room: Room = from_json(text, "LDtk")?;
        defs = definitions_for(&room, folder, allowance).unwrap_or_default();
        names.push(room.identifier.clone());
        rooms.push(room);
    }
    let chosen = choose(&mut rooms, &names, options.room.as_ref(), folder, allowance)?;
    let grid = grid_size(chosen.iter().flat_map(|&room| rooms[room].layers()), options);
    let mut drawing = Drawing { tile: Some(grid), ..Drawing::default() };
    let mut reader =
        Reader { names: Names::of(&defs), grid, places: FxHashMap::default(), allowance };
    for room in chosen.iter().map(|&room| &rooms[room]) {
        let origin = if chosen.len() == 1 { (0, 0) } else { (room.world_x, room.world_y) };
        reader.room(room, origin, &mut drawing)?;
    }
    if let [room] = chosen[..]
        && names.len() > 1
    {
        drawing.skipped.push(rooms::others(&names, room));
        drawing.room = Some(names[room].clone());
    }
    Ok(Drawing { rooms: names, ..drawing })
}

pub fn room_names(text: &str) -> Result<Vec<String>, Problem> {
    project(text).map(|(.., names)| names)
}

/// With the rooms of every world. Where there are several worlds, a room is called `World/Room`.
fn project(text: &str) -> Result<(Definitions, Vec<Room>, Vec<String>), Problem> {
    let Project { defs, levels: mut rooms, worlds } = from_json(text, "LDtk")?;
    let mut names: Vec<String> = rooms.iter().map(|room| room.identifier.clone()).collect();
    let are_several = worlds.len() > 1;
    for (place, world) in worlds.into_iter().enumerate() {
        let prefix = if are_several { world.identifier + "/" } else { String::new() };
        names.extend(world.levels.iter().map(|room| format!("{prefix}{}", room.identifier)));
        rooms.extend(world.levels.into_iter().map(|room| Room { world: place, ..room }));
    }
    Ok((defs, rooms, names))
}

/// A level file does not name its values. Its project does, which lies one folder up.
fn definitions_for(room: &Room, folder: &Path, allowance: &mut Allowance) -> Option<Definitions> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let beside =
        folder.ancestors().take(2).flat_map(|above| above.read_dir().into_iter().flatten());
    let mut files: Vec<_> = beside.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| extension(path) == "ldtk");
    files.sort_by_cached_key(|path| (path.with_extension("") != folder, path.clone()));
    files.iter().find_map(|path| {
        let (defs, rooms, _) = project(&allowance.read(path).ok()??).ok()?;
        let is_it =
            |other: &Room| other.identifier == room.identifier && other.external_rel_path.is_some();
        rooms.iter().any(is_it).then_some(defs)
    })
}

/// The rooms asked for, or else the first with a player in it, or else the first.
fn choose(
    rooms: &mut [Room],
    names: &[String],
    asked: Option<&What>,
    folder: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<usize>, Problem> {
    if rooms.is_empty() {
        return Err("the project has no levels".into());
    }
    let chosen = match asked.map(|asked| rooms::find(names, asked)).transpose()? {
        Some(Some(room)) => vec![room],
        one_or_all => {
            let starts =
                |room: &mut Room| room.fetch(folder, allowance).is_ok() && room.has_a_start();
            let first = rooms.iter_mut().position(starts).unwrap_or(0);
            // Worlds and depths lie over one another, so only the player's can be joined.
            let plane = |room: usize| (rooms[room].world, rooms[room].world_depth);
            let joins = |&room: &usize| {
                room == first || one_or_all.is_some() && plane(room) == plane(first)
            };
            (0..rooms.len()).filter(joins).collect()
        }
    };
    if chosen.len() > 1
        && chosen.iter().all(|&index| (rooms[index].world_x, rooms[index].world_y) == (-1, -1))
    {
        return Err("its layout is linear, so its rooms have no places to join at".into());
    }
    chosen.iter().try_for_each(|&room| rooms[room].fetch(folder, allowance))?;
    Ok(chosen)
}

impl Room {
    /// Reads its layers, if they are in a file of their own.
    fn fetch(&mut self, folder: &Path, allowance: &mut Allowance) -> Result<(), Problem> {
        if let (None, Some(file)) = (&self.layer_instances, &self.external_rel_path) {
            let text = allowance.read(&folder.join(file.replace('\\', "/")))?;
            let text = text.ok_or_else(|| format!("its level file {} is missing", quoted(file)))?;
            let room: Self =
                from_json(&text, "LDtk").map_err(|e| format!("in {}: {e}", quoted(file)))?;
            self.layer_instances = room.layer_instances.or(Some(Vec::new()));
        }
        Ok(())
    }

    fn layers(&self) -> &[Instance] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    fn has_a_start(&self) -> bool {
        let entities = self.layers().iter().flat_map(|layer| &layer.entity_instances);
        let kinds: rustc_hash::FxHashSet<&str> =
            entities.map(|entity| entity.name.as_str()).collect();
        kinds.iter().any(|kind| matches!(Meaning::of(kind), Some(Meaning::Player | Meaning::Start)))
    }
}

/// Layers may differ in grid. One tile is a cell of the layer that is likeliest to be the ground.
fn grid_size<'a>(layers: impl Iterator<Item = &'a Instance>, options: &Options) -> f64 {
    let unlikeliness = |layer: &&Instance| {
        let is_named = |what: &What| what.0.to_lowercase().contains(&layer.name.to_lowercase());
        let is_ground =
            matches!(Meaning::of(&layer.name), Some(Meaning::Collision | Meaning::Terrain));
        let is_entities = layer.kind == "Entities";
        (
            !options.solid.as_ref().is_some_and(is_named),
            layer.kind != "IntGrid",
            is_entities,
            !is_ground,
        )
    };
    layers.min_by_key(unlikeliness).map_or(16.0, |layer| layer.grid.get().into())
}

/// What the project calls each IntGrid value and each tile.
#[derive(Default)]
struct Names<'a> {
    values: FxHashMap<(&'a str, u32), &'a str>,
    tiles: FxHashMap<(i64, u32), Vec<&'a str>>,
}

impl<'a> Names<'a> {
    /// Of one tile's tags, and of all of a project's tagged tiles.
    const MOST_TAGS: (usize, usize) = (8, 200_000);

    fn of(definitions: &'a Definitions) -> Self {
        let mut names = Self::default();
        for layer in &definitions.layers {
            for (place, value) in (1..).zip(&layer.int_grid_values) {
                let key = (layer.identifier.as_str(), value.value.unwrap_or(place));
                names.values.extend(value.identifier.as_deref().map(|name| (key, name)));
            }
        }
        let tags = definitions
            .tilesets
            .iter()
            .flat_map(|set| set.enum_tags.iter().map(|tag| (set.uid, tag)));
        let tagged =
            tags.flat_map(|(set, tag)| tag.tile_ids.iter().map(move |&id| ((set, id), tag)));
        for (tile, tag) in tagged.take(Self::MOST_TAGS.1) {
            let tags = names.tiles.entry(tile).or_default();
            tags.extend((tags.len() < Self::MOST_TAGS.0).then_some(tag.enum_value_id.as_str()));
        }
        names
    }

    fn labels(&self, layer: &Instance, kind: Kind, number: u32) -> Labels {
        if kind == Kind::Values {
            return Labels::named(self.values.get(&(layer.name.as_str(), number)).copied());
        }
        let tags = layer.tileset.and_then(|set| self.tiles.get(&(set, number)));
        Labels {
            on: tags.into_iter().flatten().map(|&tag| tag.to_owned()).collect(),
            ..Labels::default()
        }
    }
}

struct Reader<'a> {
    names: Names<'a>,
    /// Pixels to a tile.
    grid: f64,
    /// Of each layer in the drawing, by name: rooms share their layers.
    places: FxHashMap<String, usize>,
    allowance: &'a mut Allowance,
}

impl Reader<'_> {
    fn room(
        &mut self,
        room: &Room,
        origin: (i32, i32),
        drawing: &mut Drawing,
    ) -> Result<(), Problem> {
        let grid = self.grid;
        let (left, top) =
            ((f64::from(origin.0) / grid).round(), (f64::from(origin.1) / grid).round());
        let tiles = |pixels: i64| (pixels as f64 / grid).ceil() as i64;
        let bounds = Bounds::new(left as i64, top as i64, tiles(room.px_wid), tiles(room.px_hei))?;
        drawing.bounds = drawing.bounds.with(&bounds)?;
        for instance in room.layers() {
            let kind = match instance.kind.as_str() {
                "IntGrid" => Kind::Values,
                "Tiles" => Kind::Tiles,
                "Entities" => Kind::Objects,
                _ => continue,
            };
            let corner = (left + instance.offset_x / grid, top + instance.offset_y / grid);
            let parts = match kind {
                Kind::Objects => self.entities(instance, corner)?,
                _ => self.cells(instance, kind, corner)?,
            };
            self.allowance.spend_things(1)?;
            let place = *self.places.entry(instance.name.clone()).or_insert_with(|| {
                let hidden = instance.visible == Some(false);
                drawing.layers.push(Layer { hidden, ..Layer::new(&instance.name, kind) });
                drawing.layers.len() - 1
            });
            drawing.layers[place].parts.extend(parts);
        }
        Ok(())
    }

    fn entities(&mut self, layer: &Instance, corner: (f64, f64)) -> Result<Vec<Part>, Problem> {
        self.allowance.spend_things(layer.entity_instances.len())?;
        let part = |entity: &Entity| {
            // One that is a point stands for the cell that it was put in.
            let length = |pixels: Option<f64>| {
                pixels.filter(|&pixels| pixels > 1.0).unwrap_or(layer.grid.get().into()) / self.grid
            };
            let size = (length(entity.width), length(entity.height));
            let x = corner.0 + entity.px.0 / self.grid - entity.pivot.0 * size.0;
            let y = corner.1 + entity.px.1 / self.grid - entity.pivot.1 * size.1;
            let names =
                [&entity.name].into_iter().chain(entity.tags.iter().take(Names::MOST_TAGS.0));
            let shapes = vec![Shape::rectangle((x, y), size)];
            Part { labels: Labels::named(names.map(String::as_str)), shapes, ..Part::default() }
        };
        Ok(layer.entity_instances.iter().map(part).collect())
    }

    fn cells(
        &mut self,
        layer: &Instance,
        kind: Kind,
        corner: (f64, f64),
    ) -> Result<Vec<Part>, Problem> {
        self.allowance.spend_grid(layer.width, layer.height)?;
        let scale = f64::from(layer.grid.get()) / self.grid;
        let (col, row) = (corner.0.round(), corner.1.round());
        let area = Bounds::new(col as i64, row as i64, layer.width, layer.height)?;
        let placing = Transform::scaled((scale, scale)).then(Transform::moved(corner));
        let is_on_grid = placing == Transform::moved((col, row));
        let mut parts = Vec::new();
        for (number, cells) in layer.sorted(kind)?.0 {
            let labels = self.names.labels(layer, kind, number);
            self.allowance.spend_bytes(labels.bytes())?;
            self.allowance.spend_things(if is_on_grid { 1 } else { cells.len() })?;
            let mut part = Part { labels, number: Some(number), ..Part::default() };
            if is_on_grid {
                let (right, down) = (area.cols.start, area.rows.start);
                part.cells = cells
                    .iter()
                    .map(|cell| Cell { col: cell.col + right, row: cell.row + down })
                    .collect();
            } else {
                part.shapes = vec![Shape::of_cells(cells).placed(placing)];
            }
            parts.push(part);
        }
        Ok(parts)
    }
}

impl Instance {
    /// In the layer's own grid.
    fn sorted(&self, kind: Kind) -> Result<Sorted, Problem> {
        let (mut sorted, area) = (Sorted::default(), Bounds::new(0, 0, self.width, self.height)?);
        let mut add = |number: u32, col: i64, row: i64| {
            let inside = (0..self.width).contains(&col) && (0..self.height).contains(&row);
            if inside {
                sorted.add(number, Cell { col: col as i32, row: row as i32 })
            } else {
                Ok(())
            }
        };
        let (width, grid) = (self.width.max(1), i64::from(self.grid.get()));
        match (kind, &self.int_grid_csv) {
            (Kind::Tiles, _) => self.grid_tiles.iter().try_for_each(|GridTile { px, t }| {
                add(*t, i64::from(px.0) / grid, i64::from(px.1) / grid)
            }),
            (_, Some(values)) if values.len() as i64 != area.area() => {
                let (name, count, Self { width, height, .. }) =
                    (quoted(&self.name), values.len(), self);
                Err(format!("layer {name} has {count} values for {width} x {height} tiles").into())
            }
            (_, Some(values)) => (0..)
                .zip(values)
                .filter(|(_, value)| **value > 0)
                .try_for_each(|(place, &value)| add(value, place % width, place / width)),
            (_, None) => {
                self.int_grid.iter().flatten().try_for_each(|&OldValue { coord_id, v }| {
                    add(u32::from(v) + 1, i64::from(coord_id) % width, i64::from(coord_id) / width)
                })
            }
        }?;
        Ok(sorted)
    }
}
