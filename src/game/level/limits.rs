//! How much map is accepted. Sizes are checked as declared, before anything is unpacked.

use std::path::Path;

use super::Problem;
use crate::base::disk::{self, Limit};

/// For a map and the files that it refers to, together.
pub const FILE: Limit = Limit { what: "a map", megabytes: 64 };
/// 2,048 × 2,048.
pub const MOST_TILES: i64 = 1 << 22;
/// Over all layers.
const MOST_LAYER_TILES: i64 = 4 * MOST_TILES;
/// Layers, objects, kinds of tile and the like.
pub const MOST_THINGS: usize = 500_000;
/// Each one is tested on every tick.
pub const MOST_PLATFORMS: usize = 256;
/// Cells and edges visited, to put shapes into a world.
const MOST_SHAPE_WORK: i64 = 100_000_000;
/// How far from the origin anything may be, in tiles. It keeps sums of places within an `i32`.
pub const FURTHEST: i64 = 1 << 24;

pub fn check_size(width: i64, height: i64) -> Result<(), Problem> {
    if width < 0 || height < 0 {
        return Err(format!("a size of {width} x {height} tiles is negative").into());
    }
    if width.max(1).saturating_mul(height.max(1)) > MOST_TILES {
        let limit = "4,194,304 tiles (2,048 x 2,048)";
        return Err(format!("{width} x {height} tiles is over the limit of {limit}").into());
    }
    Ok(())
}

/// What one map may still use.
#[derive(Debug)]
pub struct Allowance {
    bytes: usize,
    layer_tiles: i64,
    things: usize,
    shape_work: i64,
}

impl Allowance {
    pub fn after(bytes_read: usize) -> Self {
        Self {
            bytes: ((FILE.megabytes as usize) << 20).saturating_sub(bytes_read),
            layer_tiles: MOST_LAYER_TILES,
            things: MOST_THINGS,
            shape_work: MOST_SHAPE_WORK,
        }
    }

    /// A file that the map refers to, or `None` if there is no such file.
    pub fn read(&mut self, path: &Path) -> Result<Option<String>, Problem> {
        if !path.is_file() {
            return Ok(None);
        }
        let text = disk::read_text(path, FILE).map_err(|error| error.to_string())?;
        self.spend_bytes(text.len())?;
        Ok(Some(text))
    }

    /// Also for what templates and tilesets hand down, which is as good as written out each time.
    pub fn spend_bytes(&mut self, bytes: usize) -> Result<(), Problem> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(|| {
            format!("with its other files it is over {} MB, the limit for a map", FILE.megabytes)
        })?;
        Ok(())
    }

    pub fn spend_grid(&mut self, width: i64, height: i64) -> Result<(), Problem> {
        check_size(width, height)?;
        self.layer_tiles -= width * height;
        if self.layer_tiles < 0 {
            return Err("its layers together are over the limit of 16,777,216 tiles".into());
        }
        Ok(())
    }

    pub fn spend_things(&mut self, count: usize) -> Result<(), Problem> {
        self.things = self.things.checked_sub(count).ok_or_else(too_many_things)?;
        Ok(())
    }

    pub fn spend_on_shape(&mut self, work: i64) -> Result<(), Problem> {
        self.shape_work = self.shape_work.saturating_sub(work);
        if self.shape_work < 0 {
            return Err("its objects are over the limit for shapes, which is 100 million tiles \
                times corners; draw the collision as a tile layer"
                .into());
        }
        Ok(())
    }
}

pub fn too_many_things() -> Problem {
    "it is over the limit of 500,000 layers, objects, points and kinds of tile".into()
}
