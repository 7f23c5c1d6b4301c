//! What an export says of itself in its first lines, in the words that an import reads back.

use crate::jump::sim::{Integrator, Params, Release};
use crate::jump::tuning::{Edit, knobs};

// The steps of a tick that say which order it has.
const GRAVITY: &str = "add gravity";
const HALF_GRAVITY: &str = "add half of gravity";
const LATE_GRAVITY: &str = "add gravity (but not on the floor or on the launch tick)";
const RELEASE: &str = "apply a release";
const IDLE_LAUNCH: &str = "jump (which ends that tick)";
const SUSTAIN: &str = "sustain";
// What stands beside the other things that are read back.
pub const BEFORE_ORDER: &str = "Each tick: ";
pub const AFTER_TILE: &str = " to a tile.";
pub const AFTER_SUBSTEPS: &str = " sub-steps.";

pub const MARK: &str = "Written by `hangtime export ";
/// The mark is on one of the first lines, above any text of the user's.
const MARK_WITHIN_LINES: usize = 2;

/// The words of the command that wrote a file.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub target: &'a str,
    pub kind: Option<&'a str>,
}

/// `None` for a file from a user's template, which is theirs.
pub fn mark(text: &str) -> Option<Mark<'_>> {
    let (_, rest) = text.lines().take(MARK_WITHIN_LINES).find_map(|line| line.split_once(MARK))?;
    let (command, _) = rest.split_once("`.")?;
    Some(match command.split_once(" --kind ") {
        Some((target, kind)) => Mark { target, kind: Some(kind) },
        None => Mark { target: command, kind: None },
    })
}

/// What a header says that the constants under it do not.
pub struct Header {
    pub tile: Option<f64>,
    pub conventions: Vec<Edit>,
}

pub fn read(text: &str) -> Header {
    const HEADER_LINES: usize = 20;
    let lines =
        text.lines().take(HEADER_LINES).map(|line| line.trim_start_matches(['#', '/', '-', ' ']));
    let header = lines.collect::<Vec<_>>().join(" ");
    let number_before = |words: &str, skipped: usize| {
        header.split_once(words)?.0.rsplit(' ').nth(skipped)?.parse::<f64>().ok()
    };
    let order = header.split_once(BEFORE_ORDER).and_then(|(_, rest)| rest.split('.').next());
    let steps: Vec<&str> = order.unwrap_or_default().split(", ").collect();
    let at = |step: &str| steps.iter().position(|own| *own == step);
    let integrator = match (at(HALF_GRAVITY), at(LATE_GRAVITY)) {
        (Some(_), _) => "half",
        (_, Some(_)) => "late",
        _ if at("move") < at(GRAVITY) => "explicit",
        _ => "euler",
    };
    let gravity = at(GRAVITY).or(at(HALF_GRAVITY)).or(at(LATE_GRAVITY));
    let has = |step| if at(step).is_some() { "on" } else { "off" };
    let conventions = vec![
        Edit::word(&knobs::INTEGRATOR, integrator),
        Edit::number(&knobs::SUBSTEPS, number_before(AFTER_SUBSTEPS, 0).unwrap_or(1.0)),
        Edit::word(&knobs::IDLE_LAUNCH, has(IDLE_LAUNCH)),
        Edit::word(&knobs::RELEASE_ORDER, if gravity < at(RELEASE) { "after" } else { "before" }),
        Edit::word(&knobs::SUSTAIN_GRAVITY, has(SUSTAIN)),
        // Its windows are counts of ticks.
        Edit::word(&knobs::TIMER, "stamp"),
        Edit::word(&knobs::SUSTAIN_TIMER, "stamp"),
    ];
    Header { tile: number_before(AFTER_TILE, 1), conventions }
}

/// What a tick does, in order.
pub fn order(params: &Params) -> Vec<String> {
    let gravity = match params.integrator {
        Integrator::Half => HALF_GRAVITY,
        Integrator::Late => LATE_GRAVITY,
        Integrator::Euler | Integrator::Explicit => GRAVITY,
    };
    let gravity = match params.jump.drag {
        Some(drag) if drag.before_gravity => &format!("apply drag, {gravity}"),
        Some(_) => &format!("{gravity}, apply drag"),
        None => gravity,
    };
    let cuts = |after: bool| params.release.model.cuts() && params.release.after_gravity == after;
    let sustain = match params.release.model {
        Release::Sustain(sustain) if sustain.with_gravity => Some(SUSTAIN),
        Release::Sustain(_) => Some("sustain (in place of gravity)"),
        _ => None,
    };
    let (cap, late_release) =
        (params.jump.max_fall.map(|_| "cap the fall"), cuts(true).then_some(RELEASE));
    let flight = match params.integrator {
        Integrator::Euler | Integrator::Late => {
            vec![Some(gravity), cap, late_release, Some("move")]
        }
        Integrator::Half => {
            vec![Some(gravity), Some("move"), Some("add the other half"), cap, late_release]
        }
        Integrator::Explicit => vec![Some("move"), Some(gravity), cap, late_release],
    };
    let jump = if params.jump.idle_launch { IDLE_LAUNCH } else { "jump" };
    let start = [Some("steer"), Some(jump), sustain, cuts(false).then_some(RELEASE)];
    start.into_iter().chain(flight).flatten().map(str::to_owned).collect()
}
