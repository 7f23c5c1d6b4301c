//! Tiled maps, in XML or JSON.

mod data;
mod library;
mod model;
mod picture;
pub mod world;
mod xml;

use std::path::Path;

use super::bounds::Bounds;
use super::drawing::{Drawing, Kind, Layer, Part, Sorted};
use super::limits::Allowance;
use super::meaning::Labels;
use super::shape::{Point, Transform};
use super::{FORMATS, Problem};
use crate::base::text::{listed, quoted};
use library::{Library, Sets, TileFacts};
use model::{Map, Object};
pub use picture::TILE_BITS;

pub fn read(text: &str, folder: &Path, allowance: &mut Allowance) -> Result<Drawing, Problem> {
    let map: Map = library::parse(text, xml::map)?;
    let layers = check(&map)?;
    let grid = (map.tilewidth, map.tileheight);
    let mut drawing = Drawing { grows: map.infinite, tile: Some(grid.0), ..Drawing::default() };
    if !map.infinite {
        drawing.bounds = Bounds::new(0, 0, map.width, map.height)?;
    }
    let mut flat = Vec::new();
    flatten(layers, &Placed::default(), &mut flat, allowance)?;
    for (layer, placed) in &flat {
        for (area, _) in grids(&map, layer)? {
            allowance.spend_grid(area.cols.len() as i64, area.rows.len() as i64)?;
            if map.infinite && !placed.parallax {
                drawing.bounds = drawing.bounds.with(&area)?;
            }
        }
    }
    let mut library = Library::default();
    let sets = library.sets(&map.tilesets, folder, allowance)?;
    let mut reader = Reader { map: &map, grid, folder, sets, library, allowance };
    for (layer, Placed { labels, offset, parallax, hidden }) in flat {
        let (kind, parts) = match layer.kind.as_str() {
            "objectgroup" => (Kind::Objects, reader.objects(layer)),
            _ => (Kind::Tiles, reader.tiles(layer)),
        };
        let parts = parts.map_err(|problem| format!("layer {}: {problem}", quoted(&layer.name)))?;
        let placing = Transform::moved(picture::in_tiles(grid).point(offset));
        let name = layer.name.clone();
        drawing.layers.push(Layer { name, kind, labels, parallax, hidden, placing, parts });
    }
    if !reader.library.missing.is_empty() {
        let files = listed(reader.library.missing, 4);
        drawing.skipped.push(format!("{files}: missing, with any properties and shapes in them"));
    }
    if map.tilewidth != map.tileheight {
        let Map { tilewidth, tileheight, .. } = map;
        drawing
            .skipped
            .push(format!("the tiles' shape: {tilewidth} x {tileheight} px is read as square"));
    }
    Ok(drawing)
}

/// Returns the layers of a file that is a side-on map.
fn check(map: &Map) -> Result<&[model::Layer], Problem> {
    let is_size = |pixels: f64| pixels.is_finite() && pixels > 0.0;
    match (&map.layers, map.kind.as_str(), map.orientation.as_str()) {
        (None, kind @ ("tileset" | "template"), _) => {
            Err(format!("this is a Tiled {kind}, not a map; give the map that uses it").into())
        }
        (None, ..) => Err(format!("this is not a map, since it has no layers; {FORMATS}").into()),
        _ if !is_size(map.tilewidth) || !is_size(map.tileheight) => {
            Err(format!("it has no `tilewidth` and `tileheight` above zero; {FORMATS}").into())
        }
        (Some(layers), _, "" | "orthogonal") => Ok(layers),
        (.., other) => {
            Err(format!("its orientation is {}; only orthogonal maps are side-on", quoted(other))
                .into())
        }
    }
}

/// What a layer comes to with the groups that it is in.
#[derive(Default)]
struct Placed {
    labels: Labels,
    /// In pixels.
    offset: Point,
    parallax: bool,
    hidden: bool,
}

fn flatten<'a>(
    layers: &'a [model::Layer],
    group: &Placed,
    flat: &mut Vec<(&'a model::Layer, Placed)>,
    allowance: &mut Allowance,
) -> Result<(), Problem> {
    for layer in layers {
        allowance.spend_bytes(group.labels.bytes())?;
        let mut labels = layer.properties.labels([&layer.name, &layer.class]);
        labels.inherit(&group.labels);
        let placed = Placed {
            labels,
            offset: (group.offset.0 + layer.offsetx, group.offset.1 + layer.offsety),
            parallax: group.parallax || layer.parallaxx.is_some_and(|factor| factor != 1.0),
            hidden: group.hidden || layer.visible == Some(false),
        };
        match layer.kind.as_str() {
            "group" => flatten(&layer.layers, &placed, flat, allowance)?,
            _ => flat.push((layer, placed)),
        }
    }
    Ok(())
}

/// The rectangles of a tile layer, each with its packed data.
fn grids<'a>(map: &Map, layer: &'a model::Layer) -> Result<Vec<(Bounds, &'a str)>, Problem> {
    let (width, height) = (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
    // An infinite map's empty layer has data, but no chunks in it.
    let whole = layer.data.iter().filter(|data| !(map.infinite && data.0.trim().is_empty()));
    let whole = whole.map(|data| (0, 0, width, height, data));
    let chunks = layer.chunks.iter().map(|c| (c.x.into(), c.y.into(), c.width, c.height, &c.data));
    let grid = |(x, y, width, height, data): (i64, i64, i64, i64, &'a model::Text)| {
        Ok((Bounds::new(x, y, width, height)?, data.0.as_str()))
    };
    whole.chain(chunks).map(grid).collect()
}

struct Reader<'a> {
    map: &'a Map,
    /// One tile, in pixels.
    grid: Point,
    folder: &'a Path,
    sets: Sets,
    library: Library,
    allowance: &'a mut Allowance,
}

impl Reader<'_> {
    fn tiles(&mut self, layer: &model::Layer) -> Result<Vec<Part>, Problem> {
        let mut sorted = Sorted::default();
        let compression = layer.compression.as_deref().unwrap_or_default();
        for (area, data) in grids(self.map, layer)? {
            let gids = data::unpack(data, &layer.encoding, compression, area.area() as usize)?;
            for (cell, gid) in area.cells().zip(gids).filter(|(_, gid)| gid & TILE_BITS != 0) {
                sorted.add(gid, cell)?;
            }
        }
        self.allowance.spend_things(sorted.0.len())?;
        let mut parts = Vec::new();
        for (gid, cells) in sorted.0 {
            let mut part = Part { number: Some(gid & TILE_BITS), cells, ..Part::default() };
            if let Some(facts @ TileFacts { labels, picture }) = self.sets.find(gid) {
                self.allowance.spend_bytes(facts.bytes())?;
                (part.labels, part.form) = (labels.clone(), picture.in_cell(gid, self.grid));
                part.has_collision = !picture.shapes.is_empty();
            }
            parts.push(part);
        }
        Ok(parts)
    }

    fn objects(&mut self, layer: &model::Layer) -> Result<Vec<Part>, Problem> {
        layer.objects.iter().map(|object| self.object(object)).collect()
    }

    fn object(&mut self, object: &Object) -> Result<Part, Problem> {
        let pattern = match &object.template {
            Some(source) => self.library.pattern(source, self.folder, self.allowance)?,
            None => std::rc::Rc::default(),
        };
        let (base, unknown) = (&pattern.object, TileFacts::default());
        let sets = if object.gid.is_some() { &self.sets } else { &pattern.sets };
        let tile = object.gid.or(base.gid).map(|gid| (gid, sets.find(gid).unwrap_or(&unknown)));
        let mut labels = object.properties.labels([&object.name, &object.kind, &object.class]);
        self.allowance
            .spend_bytes(pattern.labels.bytes() + tile.map_or(0, |(_, tile)| tile.bytes()))?;
        labels.inherit(&pattern.labels);
        let shapes = match tile {
            Some((gid, facts)) => {
                labels.inherit(&facts.labels);
                facts.picture.as_object(gid, object, base, self.grid)
            }
            None => vec![picture::outline(object, base, self.grid)],
        };
        let corners: usize = shapes.iter().map(|shape| shape.corner_count()).sum();
        self.allowance.spend_things(1 + corners / 16)?;
        let shapes =
            shapes.iter().map(|shape| shape.placed(picture::in_tiles(self.grid))).collect();
        Ok(Part { labels, shapes, ..Part::default() })
    }
}
