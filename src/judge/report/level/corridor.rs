//! Corridors that the simulated body walks through, and that Godot stops it at.

use super::unsure::reached;
use crate::base::text::{counted, listed};
use crate::game::level::Level;
use crate::judge::reach::Survey;
use crate::jump::finding::{Finding, Severity, level_codes};
use crate::jump::sim::{Cell, Tile};
use crate::jump::tuning::{Edit, Tuning, knobs};

/// In pixels: a body's default safe margin. In Godot 4 a corridor of 16 px stops a body of 15.95
/// and lets one of 15.9 through.
const SAFE_MARGIN: f64 = 0.08;

pub fn finding(level: &Level, tuning: &Tuning, survey: &Survey) -> Option<Finding> {
    let is_godot = tuning.game.engine.map(|engine| engine.starts_with("godot"));
    let severity = match is_godot.or(level.name.ends_with(".tscn").then_some(true)) {
        Some(true) => Severity::Warning,
        Some(false) => return None,
        None => Severity::Note,
    };
    let (tall, tile) = (tuning.body.body_height.0, tuning.game.tile.0);
    let rows = (tall - 1e-6).ceil();
    if (rows - tall) * tile >= SAFE_MARGIN {
        return None;
    }
    let rows = rows as i32;
    let is_solid = |col, row| level.world.whole_tile(Cell { col, row }) == Tile::Solid;
    let is_mouth = |&Cell { col, row }: &Cell| {
        let is_outside = |col| {
            level.world.contains(Cell { col, row })
                && (row - rows..=row).all(|row| !is_solid(col, row))
        };
        is_solid(col, row - rows)
            && is_solid(col, row + 1)
            && (is_outside(col - 1) || is_outside(col + 1))
    };
    let mouths: Vec<Cell> = reached(survey).filter(is_mouth).collect();
    let first = *mouths.first()?;
    let message = format!(
        "the body is exactly as tall as the corridor of {} at {}, and Godot stops it at the mouth",
        counted(rows as usize, "tile"),
        listed(mouths.iter().map(Cell::to_string), 4).replace(", ", "; "),
    );
    let shorter = Edit::number(&knobs::BODY_HEIGHT, f64::from(rows) - (1.0 / tile).min(0.125));
    let finding = Finding::new(&level_codes::SNUG_CORRIDOR, severity, message).at(Some(first));
    Some(finding.about(&knobs::BODY_HEIGHT).with_fix("make the body a little shorter", [shorter]))
}
