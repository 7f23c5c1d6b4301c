use std::io::Write;
use std::path::PathBuf;

use color_eyre::Result;
use color_eyre::eyre::ensure;

use super::game::Game;
use super::log_args::LogArgs;
use super::tuning_args::TuningArgs;
use super::{Out, Outcome, write_json};
use crate::finding::log_codes::LOG_REFUSED;
use crate::finding::{Finding, Severity};
use crate::level::Options;
use crate::reach::{Ledge, USUAL_BUDGET};
use crate::report::{GameReport, Report, WholeGame};
use crate::tuning::Setup;

const FILE_OR_GAME: &str = "A game's folder, or a tuning file [default: hangtime.toml]";

/// Check a tuning or a whole game once, and print its figures and warnings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime check my-game
  hangtime check --height 4 --apex-time 0.3 --engine unity
  hangtime check --gravity 980 --jump-speed 400 --engine godot4 --json
  hangtime check hangtime.toml --log jump.csv --strict")]
pub struct Command {
    /// The player's scene, prefab or script, where a game has several
    #[arg(long, value_name = "PATH")]
    player: Option<PathBuf>,
    #[command(flatten)]
    args: Args,
}

impl Command {
    pub fn run(&self, out: &mut Out) -> Result<Outcome> {
        run(&self.args, Options { player: self.player.clone(), ..Options::default() }, out)
    }
}

// The workbench takes these too.
#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help(FILE_OR_GAME)))]
pub struct Args {
    /// An engine's log to check against the tuning; - for standard input
    #[arg(long)]
    pub log: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Also show what the same constants do at other tick or frame rates
    #[arg(long)]
    pub rates: bool,
    #[command(flatten)]
    pub tuning: TuningArgs,
    #[command(flatten)]
    pub reading: LogArgs,
}

/// `options` say how to read a game's player and levels.
pub fn run(args: &Args, options: Options, out: &mut Out) -> Result<Outcome> {
    let Some(folder) = args.tuning.game() else {
        ensure!(options.player.is_none(), "--player needs a game's folder");
        let setup = args.tuning.load_quietly()?;
        let report = report(args, &setup, out)?;
        if args.json {
            write_json(out, &report.json_with_log(&setup))?;
        } else {
            write!(out, "{}", report.text(&setup))?;
        }
        return Ok(Outcome::of(report.passes(args.strict)));
    };
    let game = Game::open(folder, &args.tuning, options)?;
    let (name, has_a_jump) = (game.name(), game.has_a_jump());
    if let Some(why) = game.unread.filter(|_| !has_a_jump) {
        return Err(why.into());
    }
    let whole = WholeGame {
        name,
        doubts: game.doubts,
        jump: report(args, &game.setup, out)?.with_findings(&game.findings),
        levels: GameReport::new(game.levels, &game.setup.tuning, None, USUAL_BUDGET),
    };
    if args.json {
        write_json(out, &whole.json(&game.setup))?;
    } else {
        write!(out, "{}", whole.text(&game.setup))?;
    }
    Ok(Outcome::of(whole.passes(args.strict)))
}

/// With --json, a log that is refused still gets its report before the error.
fn report(args: &Args, setup: &Setup, out: &mut Out) -> Result<Report> {
    let mut report = Report::new(&setup.tuning).with_ledges(&Ledge::all_in(&setup.file)?);
    report.shows_rates = args.rates;
    if let Some(path) = &args.log {
        let log = match args.reading.read(path, &setup.tuning) {
            Err(error) if args.json => {
                report
                    .findings
                    .insert(0, Finding::new(&LOG_REFUSED, Severity::Error, error.to_string()));
                write_json(out, &report.json_with_log(setup))?;
                out.flush()?;
                return Err(error);
            }
            log => log?,
        };
        report = report.with_log(&log, 0..log.flights.len());
    }
    Ok(report)
}
