//! A map's tilesets and templates: what each tile is called, and its collision shape.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::model::{self, Object, Template, Tileset};
use super::picture::{Picture, TILE_BITS, outline};
use super::xml;
use crate::base::text::quoted;
use crate::game::level::Problem;
use crate::game::level::limits::Allowance;
use crate::game::level::meaning::Labels;

#[derive(Debug, Default)]
pub struct TileFacts {
    pub labels: Labels,
    pub picture: Picture,
}

impl TileFacts {
    /// What it adds to each part that uses it, for the limit on a map's size.
    pub fn bytes(&self) -> usize {
        let corners = self.picture.shapes.iter().map(|shape| shape.corner_count());
        self.labels.bytes() + 16 * corners.sum::<usize>()
    }
}

#[derive(Debug, Default)]
struct Set {
    tiles: FxHashMap<u32, TileFacts>,
    /// A tile of which the tileset says nothing.
    plain: TileFacts,
}

impl Set {
    fn of(tileset: &Tileset, allowance: &mut Allowance) -> Result<Self, Problem> {
        let usual = Picture::of(tileset);
        let plain = || TileFacts { labels: Labels::default(), picture: usual.clone() };
        let mut tiles: FxHashMap<u32, TileFacts> = FxHashMap::default();
        for tile in &tileset.tiles {
            let mut labels = tile.properties.labels([&tile.kind, &tile.class]);
            let size = (
                tile.width.or(tile.imagewidth).unwrap_or(usual.size.0),
                tile.height.or(tile.imageheight).unwrap_or(usual.size.1),
            );
            let objects = tile.objectgroup.as_ref().map_or(&[][..], |group| &group.objects);
            if let Some(first) = objects.first() {
                labels.inherit(&first.properties.labels([&first.name, &first.kind, &first.class]));
            }
            let shapes =
                objects.iter().map(|object| outline(object, &Object::default(), usual.size));
            let shapes = shapes.filter(|shape| !shape.is_a_point()).collect();
            let facts = TileFacts { labels, picture: Picture { size, shapes, ..usual.clone() } };
            allowance.spend_things(1 + facts.bytes() / 64)?;
            tiles.insert(tile.id, facts);
        }
        for (&id, properties) in &tileset.tileproperties {
            tiles.entry(id).or_insert_with(plain).labels.inherit(&properties.labels([]));
        }
        Ok(Self { tiles, plain: plain() })
    }
}

/// The tilesets of one map or template, by their first tile's number.
#[derive(Debug, Default)]
pub struct Sets(Vec<(u32, Rc<Set>)>);

impl Sets {
    pub fn find(&self, gid: u32) -> Option<&TileFacts> {
        let number = gid & TILE_BITS;
        let (first, set) =
            self.0[..self.0.partition_point(|(first, _)| *first <= number)].last()?;
        Some(set.tiles.get(&(number - first)).unwrap_or(&set.plain))
    }
}

#[derive(Debug, Default)]
pub struct Pattern {
    pub object: Object,
    pub labels: Labels,
    pub sets: Sets,
}

/// Reads each file once.
#[derive(Default)]
pub struct Library {
    sets: FxHashMap<PathBuf, Rc<Set>>,
    patterns: FxHashMap<String, Rc<Pattern>>,
    pub missing: Vec<String>,
}

impl Library {
    pub fn sets(
        &mut self,
        tilesets: &[Tileset],
        folder: &Path,
        allowance: &mut Allowance,
    ) -> Result<Sets, Problem> {
        let mut sets = Vec::new();
        for tileset in tilesets {
            let Some(source) = &tileset.source else {
                sets.push((tileset.firstgid, Rc::new(Set::of(tileset, allowance)?)));
                continue;
            };
            let path = locate(folder, source);
            if !self.sets.contains_key(&path) {
                let read = self.read(&path, source, xml::tileset, allowance)?;
                self.sets.insert(path.clone(), Rc::new(Set::of(&read, allowance)?));
            }
            sets.push((tileset.firstgid, Rc::clone(&self.sets[&path])));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Sets(sets))
    }

    pub fn pattern(
        &mut self,
        source: &str,
        folder: &Path,
        allowance: &mut Allowance,
    ) -> Result<Rc<Pattern>, Problem> {
        if !self.patterns.contains_key(source) {
            let path = locate(folder, source);
            let Template { tileset, object } =
                self.read(&path, source, xml::template, allowance)?;
            let sets = self.sets(tileset.as_slice(), path.parent().unwrap_or(folder), allowance)?;
            // The file's name is often all that says what it is.
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let labels =
                object.properties.labels([&object.name, &object.kind, &object.class, &stem]);
            self.patterns.insert(source.to_owned(), Rc::new(Pattern { object, labels, sets }));
        }
        Ok(Rc::clone(&self.patterns[source]))
    }

    /// A missing file reads as an empty one: the map's own layers may well be enough.
    fn read<T: DeserializeOwned + Default>(
        &mut self,
        path: &Path,
        source: &str,
        from_xml: fn(roxmltree::Node) -> Result<T, Problem>,
        allowance: &mut Allowance,
    ) -> Result<T, Problem> {
        allowance.spend_things(100)?;
        let Some(text) = allowance.read(path)? else {
            self.missing.push(quoted(source));
            return Ok(T::default());
        };
        parse(&text, from_xml).map_err(|problem| format!("in {}: {problem}", quoted(source)).into())
    }
}

pub fn parse<T: DeserializeOwned>(
    text: &str,
    from_xml: fn(roxmltree::Node) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if text.trim_start().starts_with('<') { xml::parse(text, from_xml) } else { model::parse(text) }
}

/// Where the map says, or else beside the map, as when a few files are copied out of a project.
fn locate(folder: &Path, source: &str) -> PathBuf {
    let stated = folder.join(source.replace('\\', "/"));
    let beside = stated.file_name().map(|name| folder.join(name));
    beside.filter(|beside| !stated.is_file() && beside.is_file()).unwrap_or(stated)
}
