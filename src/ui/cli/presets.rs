use std::io::Write;

use color_eyre::Result;

use super::tuning_args::find_preset;
use super::{Out, Outcome};
use crate::jump::analysis::Measured;
use crate::jump::tuning::presets;

/// List the built-in tunings, or print one with its sources
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime presets
  hangtime presets celeste > hangtime.toml")]
pub struct Args {
    name: Option<String>,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Outcome> {
    if let Some(name) = &args.name {
        write!(out, "{}", find_preset(name)?.text)?;
        return Ok(Outcome::Fine);
    }
    writeln!(out, "{:<19} {:>5} {:>6} {:>4}", "preset", "tiles", "air, s", "tap")?;
    for preset in &presets::FEEL {
        let m = Measured::of(&preset.tuning()?);
        let (height, airtime) = (m.tiles(m.full.apex).0, m.seconds(m.full.airtime).0);
        let (name, tap) = (preset.name, m.tap_ratio() * 100.0);
        writeln!(out, "{name:<19} {height:>5.2} {airtime:>6.2} {tap:>3.0}%  {}", preset.summary())?;
    }
    Ok(Outcome::Fine)
}
