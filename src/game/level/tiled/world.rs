//! Tiled's `.world` files, which lay maps out side by side. Each map is a room.

use std::path::Path;

use regex::Regex;
use serde::Deserialize;

use crate::base::text::quoted;
use crate::game::level::bounds::Bounds;
use crate::game::level::drawing::Drawing;
use crate::game::level::limits::Allowance;
use crate::game::level::shape::{Point, Transform};
use crate::game::level::{Options, Problem, from_json, rooms};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Placed>,
    patterns: Vec<Pattern>,
}

/// In pixels.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Placed {
    file_name: String,
    x: f64,
    y: f64,
}

/// Places each map beside the world whose name holds two numbers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

impl Pattern {
    fn maps(&self, names: &[String]) -> Result<Vec<Placed>, Problem> {
        let regex = Regex::new(&self.regexp)
            .map_err(|_| format!("its pattern {} cannot be read", quoted(&self.regexp)))?;
        let place = |name: &String| {
            let found = regex.captures(name)?;
            let number = |group| found.get(group)?.as_str().parse::<f64>().ok();
            Some(Placed {
                file_name: name.clone(),
                x: number(1)? * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                y: number(2)? * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
            })
        };
        Ok(names.iter().filter_map(place).collect())
    }
}

/// All its maps joined, unless one is asked for.
pub fn read(
    text: &str,
    folder: &Path,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Drawing, Problem> {
    let World { mut maps, patterns } = from_json(text, "Tiled")?;
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut beside: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    beside.sort();
    for pattern in &patterns {
        allowance.spend_things(1000 + beside.len())?;
        maps.extend(pattern.maps(&beside)?);
    }
    if maps.is_empty() {
        return Err("the world has no maps".into());
    }
    let names: Vec<String> =
        maps.iter().map(|map| crate::game::project::stem(map.file_name.as_ref())).collect();
    let chosen =
        options.room.as_ref().map(|asked| rooms::find(&names, asked)).transpose()?.flatten();
    let mut whole = Drawing::default();
    for Placed { file_name, x, y } in chosen.map_or(&maps[..], |room| &maps[room..=room]) {
        let path = folder.join(file_name.replace('\\', "/"));
        allowance.spend_things(100)?;
        let Some(text) = allowance.read(&path)? else {
            whole.leave_out(format!("{} is missing", quoted(file_name)));
            continue;
        };
        let map = super::read(&text, path.parent().unwrap_or(folder), allowance)
            .map_err(|problem| format!("in {}: {problem}", quoted(file_name)))?;
        join(&mut whole, map, if chosen.is_some() { (0.0, 0.0) } else { (*x, *y) })?;
    }
    Ok(Drawing { room: chosen.map(|room| names[room].clone()), rooms: names, ..whole })
}

/// The first map's tile is the world's.
fn join(whole: &mut Drawing, map: Drawing, (x, y): Point) -> Result<(), Problem> {
    let own = map.tile.unwrap_or(1.0);
    let tile = *whole.tile.get_or_insert(own);
    let there =
        Transform::scaled((own / tile, own / tile)).then(Transform::moved((x / tile, y / tile)));
    let Bounds { cols, rows } = map.bounds;
    let corner = |col: i32, row: i32| there.point((col.into(), row.into()));
    let extent = (corner(cols.start, rows.start), corner(cols.end, rows.end));
    whole.bounds = whole.bounds.with(&Bounds::around(extent))?;
    whole.grows |= map.grows;
    whole.skipped.extend(map.skipped);
    for mut layer in map.layers {
        layer.placing = layer.placing.then(there);
        whole.layers.push(layer);
    }
    Ok(())
}
