//! Tells what kind of map a file is, and hands it to its reader.

use std::path::Path;

use super::drawing::Drawing;
use super::limits::Allowance;
use super::{FORMATS, Options, Problem, ldtk, numbers, tiled};
use crate::game::project::extension;
use crate::game::words::has_word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Numbers,
    Tiled,
    TiledWorld,
    Ldtk,
}

impl Format {
    /// By content, since `.json`, `.xml` and `.txt` say little. A text map may start with `<` or `{`.
    pub fn of(text: &str, path: &Path) -> Result<Self, Problem> {
        let head = text.trim_start();
        let is_xml = ["<?xml", "<map", "<!", "<tileset"].iter().any(|tag| head.starts_with(tag));
        let is_json = head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let has_key = |key: &str| is_json && text.contains(&format!("\"{key}\""));
        Ok(match extension(path).as_str() {
            _ if head.is_empty() => return Err("the file is empty".into()),
            "png" if path.to_string_lossy().ends_with(".p8.png") => {
                return Err("this cart is a picture; in PICO-8, save it as a .p8".into());
            }
            _ if text.contains('\0') => return Err(format!("this is not text; {FORMATS}").into()),
            _ if has_key("layerInstances") || has_key("jsonVersion") => Self::Ldtk,
            "world" => Self::TiledWorld,
            _ if !is_xml && !has_key("layers") && is_a_log(head) => {
                return Err(
                    "this is a log of positions, not a map; `hangtime watch` reads it".into()
                );
            }
            _ if is_xml || is_json => Self::Tiled,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "tmx" | "tmj" | "json" => Self::Tiled,
            "csv" | "tsv" => Self::Numbers,
            "tres" | "res" | "asset" => {
                return Err("this is a resource, not a level; give the scene that uses it".into());
            }
            _ if numbers::is_grid(text) => Self::Numbers,
            _ => Self::Text,
        })
    }

    /// `None` for a text map, whose characters say what they are.
    pub fn draw(
        self,
        text: &str,
        path: &Path,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Option<Drawing>, Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        Ok(Some(match self {
            Self::Text => return Ok(None),
            Self::Numbers => numbers::read(text)?,
            Self::Tiled => tiled::read(text, folder, allowance)?,
            Self::TiledWorld => tiled::world::read(text, folder, options, allowance)?,
            Self::Ldtk => ldtk::read(text, folder, options, allowance)?,
        }))
    }
}

/// It has lines of numbers under a header that names a height, or its first column is a clock.
fn is_a_log(text: &str) -> bool {
    const SAMPLE: usize = 40;
    const LONGEST_LINE: usize = 400;
    let lines: Vec<&str> =
        text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
    let first_number = |line: &&str| {
        let first = line.trim().split([',', ';', '\t', ' ']).next()?;
        if line.trim().len() > first.len() { first.parse::<f64>().ok() } else { None }
    };
    let clock: Vec<f64> = lines.iter().filter_map(first_number).collect();
    let names_columns = |line: &&str| {
        line.len() < LONGEST_LINE
            && has_word(line, "y posy ypos")
            && has_word(line, "t time frame tick step x ms seconds timestamp")
    };
    let is_records =
        lines.len() > 2 && lines.iter().all(|line| line.starts_with('{') && names_columns(line));
    let ticks_on = clock.len() >= SAMPLE / 2 && clock.windows(2).all(|pair| pair[0] < pair[1]);
    let is_narrow = lines.iter().all(|line| line.split([',', ';', '\t']).count() < 10);
    is_records || !clock.is_empty() && lines.iter().any(names_columns) || ticks_on && is_narrow
}
