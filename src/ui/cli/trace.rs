use std::path::Path;

use color_eyre::Result;
use color_eyre::eyre::WrapErr;

use super::map_args::LevelFlag;
use super::tuning_args::TuningArgs;
use super::{Out, Outcome};
use crate::base::disk::{self, Limit};
use crate::base::units::Ticks;
use crate::judge::report::trace::write_csv;
use crate::jump::sim::{Arc, Hold, Script, State, World, replay};

const SCRIPT_LIMIT: Limit = Limit { what: "an input script", megabytes: 8 };

/// Print a jump, or a scripted run, tick by tick as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime trace --preset celeste --hold 4
  hangtime trace --inputs 'R*20 RJ*12 R*30'
  hangtime trace --level cave.txt --inputs route.txt")]
pub struct Args {
    /// Hold the button on ticks 1 to TICKS [default: until it lands]
    #[arg(long, value_name = "TICKS", conflicts_with = "inputs")]
    hold: Option<u32>,
    /// Buttons per tick (L, R, J, D or . with *count), or a file of them
    #[arg(long, value_name = "SCRIPT")]
    inputs: Option<String>,
    /// Print only the last tick, to see where a script ends
    #[arg(long, requires = "inputs")]
    last: bool,
    #[command(flatten)]
    level: LevelFlag,
    #[command(flatten)]
    tuning: TuningArgs,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Outcome> {
    let mut setup = args.tuning.load()?;
    let world = args.level.load(&mut setup)?.map_or(World::FLAT, |level| level.world);
    let (tuning, params) = (setup.tuning, setup.tuning.params());
    let start = State::start(&params, &world);
    if let Some(inputs) = &args.inputs {
        let samples = replay(&params, &world, start, read_script(inputs)?.0);
        match args.last {
            true => write_csv(out, &params, &world, tuning.game.y_axis, samples.last())?,
            false => write_csv(out, &params, &world, tuning.game.y_axis, samples)?,
        }
    } else {
        let hold = args.hold.map_or(Hold::Full, |ticks| Hold::For(Ticks(ticks)));
        let arc = Arc::fly_in(&params, &world, start, |tick| hold.is_down_on(tick));
        write_csv(out, &params, &world, tuning.game.y_axis, arc.0)?;
    }
    Ok(Outcome::Fine)
}

fn read_script(text_or_path: &str) -> Result<Script> {
    let path = Path::new(text_or_path);
    if path.exists() && !path.is_dir() {
        disk::read_text(path, SCRIPT_LIMIT)?.parse().wrap_err_with(|| disk::shown(path))
    } else {
        text_or_path.parse().wrap_err("--inputs is neither a file nor a script")
    }
}
