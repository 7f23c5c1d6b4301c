use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;

use super::{Out, Outcome, warn};
use crate::base::disk;
use crate::game::engines;
use crate::jump::tuning::{Setup, TuningFile};
use crate::send::live::Game;
use crate::send::live::attach::Plan;

/// Add a probe to a game, so that a turned knob is felt in it with no restart
///
/// There are probes for Godot 4 and 3, Unity, LÖVE, pygame and Phaser. The player's script is never edited.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime attach .
  hangtime attach game --player actors/hero.tscn --port 9000
  hangtime attach . --remove")]
pub struct Args {
    /// The game's folder
    project: PathBuf,
    /// The port that the probe connects to, on this machine [default: 8765]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// The player's scene, prefab or script, where there are several
    #[arg(long, value_name = "PATH")]
    player: Option<PathBuf>,
    /// Take the probe out, and leave the game as it was
    #[arg(long)]
    remove: bool,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Outcome> {
    if let Some(recovery) = disk::recover(&engines::open(&args.project)?.root) {
        warn(&recovery);
    }
    let plan = match args.remove {
        true => Plan::remove(&args.project)?,
        false => {
            // The game's tuning file may say which variable is which.
            let file =
                Some(args.project.join(TuningFile::USUAL_NAME)).filter(|path| path.is_file());
            let setup = file.map(|file| Setup::load(None, Some(&file), &[])).transpose()?;
            let game = Game::at(&args.project, &setup.unwrap_or_default());
            Plan::attach(&Game { player: args.player.clone(), ..game }, args.port)?
        }
    };
    plan.write()?;
    let project = disk::shown(&args.project);
    match (args.remove, plan.is_empty()) {
        (true, true) => writeln!(out, "nothing to remove from {project}")?,
        (true, false) => writeln!(out, "took the probe out of {project}")?,
        (false, true) => writeln!(out, "{project} has its probe already, on port {}", plan.port)?,
        (false, false) => writeln!(out, "attached a probe to {project}, on port {}", plan.port)?,
    }
    for line in plan.steps(["added", "changed", "deleted"]).iter().chain(&plan.notes) {
        writeln!(out, "  {line}")?;
    }
    if !args.remove {
        writeln!(out, "Start the game, and tune it with `hangtime {project}`.")?;
    }
    Ok(Outcome::Fine)
}
