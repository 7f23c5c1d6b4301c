//! A Tiled file as its JSON format spells it. The XML format is read into the same types.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::game::level::limits::{MOST_THINGS, too_many_things};
use crate::game::level::meaning::Labels;
use crate::game::level::{Problem, from_json};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Map {
    #[serde(rename = "type")]
    pub kind: String,
    pub orientation: String,
    pub width: i64,
    pub height: i64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub tilesets: Vec<Tileset>,
    pub layers: Option<Vec<Layer>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub visible: Option<bool>,
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub encoding: String,
    pub compression: Option<String>,
    pub data: Option<Text>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: i64,
    pub height: i64,
    pub data: Text,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub template: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub ellipse: bool,
    pub polygon: Option<Vec<Corner>>,
    pub polyline: Option<Vec<Corner>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Corner {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tileoffset: Corner,
    pub tilerendersize: String,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// Of the part of its image that it shows.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Box<Layer>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// Any JSON value: a string's contents, or else its source, so that a long array stays small.
#[derive(Debug, Default)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        Ok(Self(serde_json::from_str(raw.get()).unwrap_or_else(|_| Box::<str>::from(raw).into())))
    }
}

/// Names with their values. A class has no value, and is followed by its members.
#[derive(Debug, Default)]
pub struct Properties(pub Vec<(String, String)>);

impl Properties {
    /// Past these, an object's properties are its data, not what it is.
    const MOST: usize = 64;

    fn add_member(&mut self, name: String, value: Json) {
        match value {
            Json::Object(members) => {
                self.0.push((name, String::new()));
                for (name, value) in members {
                    self.add_member(name, value);
                }
            }
            Json::String(text) => self.0.push((name, text)),
            other => self.0.push((name, other.to_string())),
        }
    }

    pub fn labels<const N: usize>(&self, names: [&String; N]) -> Labels {
        let mut labels = Labels::named(names.map(String::as_str));
        for (name, value) in self.0.iter().take(Self::MOST) {
            labels.add_property(name, value);
        }
        labels
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Property {
            name: String,
            #[serde(default)]
            value: Text,
        }
        let from_map = |name, value| Property { name, value };
        let mut all = Self::default();
        for Property { name, value: Text(value) } in list_or_map(deserializer, from_map)? {
            match serde_json::from_str(&value) {
                Ok(class @ Json::Object(_)) => all.add_member(name, class),
                _ => all.0.push((name, value)),
            }
        }
        Ok(all)
    }
}

fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    list_or_map(deserializer, |id, tile: Tile| Tile { id, ..tile })
}

/// Before Tiled 1.2, what are lists now were maps by name or by number.
fn list_or_map<'de, D: Deserializer<'de>, K, V, T>(
    deserializer: D,
    entry: impl Fn(K, V) -> T,
) -> Result<Vec<T>, D::Error>
where
    K: DeserializeOwned + Ord,
    V: DeserializeOwned,
    T: DeserializeOwned,
{
    // Borrowed, so that nested lists are not copied once for each level.
    let source = <&RawValue>::deserialize(deserializer)?.get();
    let entries = |map: BTreeMap<K, V>| map.into_iter().map(|(k, v)| entry(k, v)).collect();
    let read = match source.as_bytes().first() {
        Some(b'{') => serde_json::from_str(source).map(entries),
        _ => serde_json::from_str::<Option<Vec<T>>>(source).map(Option::unwrap_or_default),
    };
    read.map_err(D::Error::custom)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let bytes = text.as_bytes();
    let (lists, keys) = (memchr::memchr2_iter(b'{', b'[', bytes), memchr::memchr_iter(b':', bytes));
    if lists.count() > MOST_THINGS || keys.count() > 8 * MOST_THINGS {
        return Err(too_many_things());
    }
    from_json(text, "Tiled")
}
