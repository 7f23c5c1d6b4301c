//! An LDtk file as its JSON spells it.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Room>,
    pub worlds: Vec<Rooms>,
}

#[derive(Deserialize)]
pub struct Rooms {
    #[serde(default)]
    pub identifier: String,
    pub levels: Vec<Room>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Value {
    /// Before LDtk 0.8 it is the place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Room {
    /// Its world's place in the project.
    #[serde(skip)]
    pub world: usize,
    pub identifier: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: i64,
    pub px_hei: i64,
    pub layer_instances: Option<Vec<Instance>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Instance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: i64,
    #[serde(rename = "__cHei")]
    pub height: i64,
    #[serde(rename = "__gridSize")]
    pub grid: std::num::NonZeroU16,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// Before LDtk 0.8.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub grid_tiles: Vec<GridTile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldValue {
    pub coord_id: u32,
    pub v: u16,
}

#[derive(Deserialize)]
pub struct GridTile {
    pub px: (i32, i32),
    #[serde(default)]
    pub t: u32,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: (f64, f64),
    pub px: (f64, f64),
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
}
