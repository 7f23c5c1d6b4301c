//! Plans the literals that make a game jump like a tuning, tries them, and writes them.

mod numbers;
mod patch;
mod settable;
mod solve;
mod target;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::numbers::{NOTICEABLE, Numbers};
pub use self::settable::Settable;
use self::solve::Changes;
pub use self::target::Goal;
use self::target::{apex, reaches};
use super::draft::Draft;
use super::error::ImportError;
use super::mapping::{Mapping, real, relative};
use super::read::{Request, read};
use super::reading::{Jump, Literal, Reading, Span};
use super::role::Role;
use super::source::Source;
use super::subject::Subject;
use crate::export::length_word;
use crate::sim::{Flight, Hold};
use crate::tuning::{knobs, stack};
use crate::{disk, text};

/// Times that the launch is corrected by what the patched script really does.
const MOST_TRIES: usize = 5;

#[derive(Debug, Default)]
pub struct Plan {
    /// Each file that changes, before and after.
    rewrites: Vec<(Source, Source)>,
    /// How many literals change.
    pub count: usize,
    /// How the game will differ from the tuning, each with its cure.
    pub warnings: Vec<String>,
    /// The jump that the new literals give.
    pub proof: Option<String>,
}

/// A path from the working folder, where that is the shorter.
fn shorter(path: &Path) -> PathBuf {
    Some(relative(path, Path::new("")))
        .filter(|it| !it.starts_with("../.."))
        .map_or(path.to_owned(), PathBuf::from)
}

/// What the script did, or what our step makes of its numbers where it was not run.
fn jump_of(reading: &Reading) -> Result<Jump, ImportError> {
    let flight = Flight::of(&Draft::of(reading).tuning()?.params(), Hold::Full);
    Ok(reading.jump.unwrap_or(Jump { apex: flight.apex.0, airtime: flight.airtime.0 as usize }))
}

impl Plan {
    /// `script` may be a script, a scene, a prefab or a folder. Nothing outside it changes.
    pub fn new(script: &Path, goal: Goal, mapping: &Mapping) -> Result<Self, ImportError> {
        let flags = match goal {
            Goal::Adjusted([]) => return Err(ImportError::NothingStated),
            Goal::Adjusted(flags) => stack(&[flags])?,
            Goal::Tuning(tuning) | Goal::Changed { after: tuning, .. } => *tuning,
        };
        let belongs = mapping.files.iter().any(|file| real(script).starts_with(real(file)));
        let subject = Subject::open(
            &if belongs { mapping.files.clone() } else { vec![script.to_owned()] },
            mapping,
        )?;
        let has_own_rate =
            subject.project.settings.tick_rate.as_ref().is_some_and(|it| it.origin.is_some());
        let is_flag = goal.tuning().is_none();
        let is_for_game = is_flag
            || !has_own_rate
                && flags.game.engine.is_none_or(|it| it == subject.project.engine.to_string());
        let mut request = Request {
            player: subject.player.as_deref(),
            files: &subject.scripts,
            mapping,
            engine: flags.game.engine.filter(|_| is_flag),
            tick: None,
            rest: goal.tuning(),
        };
        let mut reading = read(&subject.project, request)?;
        // A tuning that was made for this game knows its rate better than a guess does.
        if is_for_game
            && flags.states(&knobs::TICK)
            && flags.game.tick.0 != reading.tick
            && (is_flag || !reading.taken.contains_key(&Role::Tick))
        {
            request.tick = Some(flags.game.tick.0);
            reading = read(&subject.project, request)?;
        }
        // A link that leads out of the folder is not followed.
        let is_writable = |it: &Literal| real(&it.span.source.path).starts_with(real(script));
        let mut plan =
            Self::tried(&subject, request, Numbers::new(&reading, goal, &is_writable)?, script)?;
        plan.warnings.extend(goal.tuning().and_then(|it| other_order(it, &reading)));
        Ok(plan)
    }

    /// Runs the patched game, and refuses if it misses the target.
    fn tried(
        subject: &Subject,
        request: Request,
        mut numbers: Numbers,
        within: &Path,
    ) -> Result<Self, ImportError> {
        let (reading, wanted) = (numbers.reading, apex(&numbers.target.tuning));
        let mut tries = 1..;
        loop {
            let (changes, warnings) = numbers.changes()?;
            let mut plan = Self::patching(reading, &changes, within)?;
            let texts = plan.rewrites.iter().map(|(_, after)| {
                (after.path.clone(), after.text.trim_start_matches('\u{feff}').to_owned())
            });
            let after = if changes.is_empty() {
                reading.clone()
            } else {
                read(&subject.project.with_edits(texts), request)?
            };
            let (jump, is_rounded) =
                (jump_of(&after)?, changes.keys().any(|it| reading.literals[it].is_integer));
            let miss = jump.apex / wanted - 1.0;
            if numbers.target.is_height
                && numbers.target.tuning.jump.exact
                && !reaches(jump.apex, wanted)
                && tries.next() < Some(MOST_TRIES)
            {
                numbers.goals[1].1 /= (1.0 + miss).sqrt();
                continue;
            }
            let is_off = |&&(role, goal): &&(Role, f64)| {
                after.value(role).is_none_or(|it| (it - goal).abs() > goal * NOTICEABLE)
            };
            let missed = if numbers.target.is_height {
                miss.abs() > NOTICEABLE
            } else {
                numbers.goals[..2].iter().any(|it| is_off(&it))
            };
            if missed
                && !is_rounded
                && !reading.literals.values().any(|it| it.is_integer && changes.is_empty())
            {
                let length = length_word(reading.engine);
                return Err(ImportError::Refused(format!(
                    "with its new numbers the game's jump would be {}, not {} {length} high; set them by hand",
                    jump.told(reading.engine),
                    text::significant(wanted, 4)
                )));
            }
            let how = if after.jump.is_some() {
                "ran the script"
            } else {
                "simulated its constants, since the script does not run here"
            };
            let doubt = if after.doubts.is_empty() { "" } else { "; `import` says what is unsure" };
            plan.proof = Some(format!("{how}: the jump is {}{doubt}", jump.told(reading.engine)));
            plan.warnings.extend(numbers.warnings.into_iter().chain(warnings));
            return Ok(plan);
        }
    }

    fn patching(reading: &Reading, changes: &Changes, within: &Path) -> Result<Self, ImportError> {
        let (mut plan, mut by_file) =
            (Self::default(), BTreeMap::<&Path, Vec<(&Span, f64)>>::new());
        for (literal, &value) in
            changes.iter().map(|(place, value)| (&reading.literals[place], value))
        {
            for span in [&literal.span].into_iter().chain(&literal.twins) {
                if real(&span.source.path).starts_with(real(within)) {
                    by_file.entry(&span.source.path).or_default().push((span, value));
                } else {
                    plan.warnings.push(format!(
                        "{} keeps `{}` at {}; apply to the project's folder to change every level",
                        span.shown,
                        literal.label(),
                        span.text()
                    ));
                }
            }
        }
        for (path, mut numbers) in by_file {
            numbers.sort_by_key(|it| it.0.at);
            numbers.dedup_by_key(|it| it.0.at);
            plan.count += numbers.len();
            let before = Source::read(path)?;
            let after = patch::patched(&before, &numbers)
                .ok_or_else(|| ImportError::Changed(path.to_owned()))?;
            plan.rewrites.push((before, after));
        }
        Ok(plan)
    }

    /// A unified diff, safe to print.
    pub fn diff(&self) -> String {
        let of_file = |(before, after): &(Source, Source)| {
            let name = disk::shown(&shorter(&before.path));
            let [before, after] = [before, after].map(|source| {
                source.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
            });
            let mut options = diffy::DiffOptions::new();
            options
                .set_context_len(1)
                .set_original_filename(name.clone())
                .set_modified_filename(name);
            let (patch, style) =
                (options.create_patch(&before, &after), diffy::PatchFormatter::new());
            style
                .missing_newline_message(false)
                .suppress_blank_empty(false)
                .fmt_patch(&patch)
                .to_string()
        };
        let diffs: String = self.rewrites.iter().map(of_file).collect();
        let printable = |line: &str| {
            line.split('\t').map(text::printable).collect::<Vec<_>>().join("\t") + "\n"
        };
        diffs.lines().map(printable).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.rewrites.iter().map(|(before, _)| shorter(&before.path))
    }

    pub fn write(&self) -> Result<(), ImportError> {
        for (before, _) in &self.rewrites {
            if Source::read(&before.path)?.text != before.text {
                return Err(ImportError::Changed(before.path.clone()));
            }
            // Half of a change is worse than none.
            if before.path.metadata().is_ok_and(|it| it.permissions().readonly()) {
                let path = disk::shown(&shorter(&before.path));
                return Err(ImportError::Refused(format!("{path} is read-only")));
            }
        }
        self.rewrites
            .iter()
            .try_for_each(|(_, after)| Ok(disk::write(&after.path, &after.bytes())?))
    }
}

/// Says so, where the same constants jump differently in the game than in the tuning.
fn other_order(tuning: &crate::tuning::Tuning, reading: &Reading) -> Option<String> {
    let (own, game) = (&tuning.game, Draft::of(reading).tuning().ok()?.game);
    let has_order =
        own.engine.is_some() || tuning.states(&knobs::INTEGRATOR) || tuning.states(&knobs::TICK);
    let mut flags = Vec::new();
    flags.extend((game.tick != own.tick).then(|| format!("--tick {}", game.tick.0)));
    flags.extend(
        (game.integrator != own.integrator && reading.jump.is_some())
            .then(|| format!("--integrator {}", game.integrator)),
    );
    (has_order && !flags.is_empty()).then(|| {
        format!(
            "the game steps its jump differently from the tuning; tune with {} to see the game's",
            flags.join(" ")
        )
    })
}
