//! The exports that programs read: the tuning as TOML, and its numbers as JSON.

use serde_json::json;

use super::constants::{Constants, Units};
use super::target::mark;
use super::{Request, Target};
use crate::judge::report::knob_values;
use crate::jump::analysis::Measured;
use crate::jump::sim::Flight;
use crate::jump::tuning::{FileError, TuningFile};

/// Raised only if a key had to change its meaning.
const SCHEMA: u32 = 1;

/// Links stay behind: saving a copy should not rewrite the game.
const CARRIED_SECTIONS: [&str; 3] = ["ledge", "level", "import"];

pub fn toml(request: &Request) -> Result<String, FileError> {
    let heading = format!("# {}\n", mark(Target::Toml, None, false));
    let knobs = TuningFile::parse(heading, "the export")?.with_tuning(request.tuning)?;
    let mut text = knobs.text().to_owned();
    for name in CARRIED_SECTIONS {
        if let Some(section) = request.file.section::<Option<toml::Value>>(name)? {
            text += &format!("\n{}", toml::Table::from_iter([(name.to_owned(), section)]));
        }
    }
    Ok(text)
}

pub fn json(request: &Request) -> String {
    let (measured, y_axis) = (Measured::of(request.tuning), request.tuning.game.y_axis);
    let units = Units { y_axis, per_tick: false, fixed_point: false };
    let flight = |flight: &Flight| {
        json!({
            "apex": flight.apex,
            "apex_tiles": measured.tiles(flight.apex),
            "apex_tick": flight.apex_tick,
            "airtime_ticks": flight.airtime,
            "distance": flight.distance,
        })
    };
    let export = json!({
        "about": mark(Target::Json, None, false),
        "schema": SCHEMA,
        "name": super::render::one_line(request.name),
        "y_axis": y_axis,
        "order": crate::jump::header::order(&measured.params),
        "constants": Constants::of(&measured.params, units).by_key(),
        "full": flight(&measured.full),
        "tap": flight(&measured.tap),
        "knobs": knob_values(request.tuning),
    });
    format!("{export:#}\n")
}
