use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;

use super::engine_args::EngineArgs;
use super::import::MapArgs;
use super::{Out, Outcome, game};
use crate::game::retune::Wishes;

/// Play a game in its own engine, and measure its jump
///
/// This runs the game's code, in a scratch copy with its own home folder. That is no sandbox.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime measure my-game
  hangtime measure my-game --with godot4")]
pub struct Args {
    /// The game's folder
    project: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Outcome> {
    let wishes =
        Wishes { path: args.project.clone(), mapping: args.map.mapping()?, ..Wishes::default() };
    let opened = game::open(&wishes)?;
    let player = wishes.mapping.player.as_deref();
    let found = args.engine.run(|trying| trying.open(&opened.project, player, &[])?.measure())?;
    writeln!(out, "Measured {}", found.told)?;
    for (game_move, &amount) in &found.moves {
        let ours = opened.game.as_ref().ok().and_then(|game| game.reading.moves.get(game_move));
        let ours = ours.map(|&amount| game_move.show(amount, "px")).unwrap_or_default();
        writeln!(out, "  {:<16}{:<14}{ours}", game_move.label(), game_move.show(amount, "px"))?;
    }
    Ok(Outcome::Fine)
}
