use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use color_eyre::Result;
use color_eyre::eyre::bail;
use strum::VariantNames;

use super::tuning_args::{Offer, TuningArgs};
use super::{Out, Outcome, warn};
use crate::base::{disk, text};
use crate::game::engines;
use crate::game::import;
use crate::judge::reach::Ledge;
use crate::jump::tuning::{Setting, Tuning, TuningFile, knobs, stack};
use crate::send::export::{Kind, Output, Request, Target, Template, check_output, export};

/// Write the tuning as an engine's source file, as data or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hangtime export godot4 --engine godot4
  hangtime export unity --kind controller --engine unity --retile 1 -o JumpController.cs
  hangtime export love --kind logger -o .
  hangtime export svg --preset celeste -o celeste.svg
  hangtime export toml --preset starter -o hangtime.toml")]
pub struct Args {
    /// An engine, or a data format
    #[arg(value_parser = Offer(Target::names().collect()))]
    target: String,
    /// Which file to write for an engine [default: constants]
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Option<Kind>,
    /// A file to write, or a folder to write it in [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace the file if it exists, unless it is a game's own. A tuning keeps its ledges, links and comments
    #[arg(long)]
    force: bool,
    /// Convert to this many world units a tile, keeping the jump's size in tiles
    #[arg(long, value_name = "N")]
    retile: Option<String>,
    /// A Jinja template to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// The input action that a logger reads [default: the one that the player's script reads]
    #[arg(long, value_name = "NAME")]
    jump_action: Option<String>,
    #[command(flatten)]
    tuning: TuningArgs,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let offer = |&name: &&'static str| {
        PossibleValue::new(name).help(name.parse().map_or("", Kind::summary))
    };
    PossibleValuesParser::new(Kind::VARIANTS.iter().map(offer)).try_map(|name| name.parse::<Kind>())
}

/// What the player's script calls its jump button, where the file goes into a game.
fn games_jump_action(args: &Args) -> Option<String> {
    let output = Path::new(".").join(args.output.as_ref()?);
    let folder = output.ancestors().find(|path| path.is_dir())?.canonicalize().ok()?;
    let is_a_game = |root: &&Path| {
        ["project.godot", "ProjectSettings"].iter().any(|name| root.join(name).exists())
    };
    let project = engines::open(folder.ancestors().find(is_a_game)?).ok()?;
    import::of_project(&project, None).ok()?.jump_action
}

/// The tuning file at `path` with the export's knobs. The rest of it stays, and gains what it lacks.
fn over_tuning(path: &Path, export: &str, tuning: &Tuning) -> Result<String> {
    let export = TuningFile::parse(export.to_owned(), "the export")?;
    let mut file = TuningFile::read(path)?.with_tuning(tuning)?;
    let say_kept = |what: &str| {
        warn(&format!("warning: {} keeps its own {what}, which differs", disk::shown(path)));
    };
    let mut ledges = Ledge::all_in(&file)?;
    for ledge in Ledge::all_in(&export)? {
        match ledges.iter().find(|own| own.name == ledge.name) {
            None => ledges.push(ledge),
            Some(own) if *own != ledge => say_kept(&format!("ledge {}", text::quoted(&own.name))),
            Some(_) => {}
        }
    }
    file = Ledge::write_all(&file, &ledges)?;
    let mut tables: toml_edit::DocumentMut = export.text().parse()?;
    for name in ["level", "import"] {
        let Some(table) = tables.remove(name) else { continue };
        match file.section::<Option<toml::Value>>(name)? {
            None => file = file.with_section(name, table)?,
            own if own != export.section(name)? => say_kept(&format!("[{name}]")),
            Some(_) => {}
        }
    }
    Ok(file.text().to_owned())
}

pub fn run(args: &Args, out: &mut Out) -> Result<Outcome> {
    let target: Target = args.target.parse()?;
    let template = args.template.as_deref().map(Template::read).transpose()?;
    let setup = args.tuning.load()?;
    let tuning = match &args.retile {
        None => setup.tuning,
        Some(typed) => {
            let tile = Setting::parse(&knobs::TILE, typed, "--retile".to_owned())?;
            setup.tuning.retiled(stack(&[&[tile]])?.game.tile)
        }
    };
    let jump_action = match args.kind {
        Some(Kind::Logger) => args.jump_action.clone().or_else(|| games_jump_action(args)),
        _ => None,
    };
    let export = export(&Request {
        tuning: &tuning,
        name: &setup.name(),
        file: &setup.file,
        target,
        kind: args.kind,
        template: template.as_ref(),
        jump_action: jump_action.as_deref(),
    })?;
    match args.output.as_deref().filter(|path| *path != Path::new("-")) {
        None => out.write_all(export.text.as_bytes())?,
        Some(path) => {
            let path = if path.is_dir() { path.join(&export.file_name) } else { path.to_owned() };
            check_output(&path, Output::Export(target, &export.text))?;
            if path.is_file() && !args.force {
                bail!("{} exists; add --force to replace it", disk::shown(&path));
            }
            let text = match target {
                Target::Toml if path.is_file() => over_tuning(&path, &export.text, &tuning)?,
                _ => export.text,
            };
            disk::write(&path, text.as_bytes())?;
            writeln!(out, "wrote {}", disk::shown(&path))?;
            if let Some(place) = &export.log_place {
                writeln!(out, "its log is {place}")?;
            }
        }
    }
    for warning in &export.warnings {
        warn(&format!("warning: {warning}"));
    }
    Ok(Outcome::Fine)
}
