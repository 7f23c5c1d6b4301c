//! The words around the numbers: what they assume, and warnings where the engine differs.

use super::Kind;
use super::constants::Constants;
use super::engine::Engine;
use crate::analysis::Measured;
use crate::sim::{Hold, Integrator, Params, Release};
use crate::text::{number, significant};
use crate::tuning::{Edit, knobs};
use crate::units::{Speed, YAxis};

// The steps of a tick that say which order it has.
const GRAVITY: &str = "add gravity";
const HALF_GRAVITY: &str = "add half of gravity";
const LATE_GRAVITY: &str = "add gravity (but not on the floor or on the launch tick)";
const RELEASE: &str = "apply a release";
const IDLE_LAUNCH: &str = "jump (which ends that tick)";
const SUSTAIN: &str = "sustain";
// What stands beside the other things that are read back.
const BEFORE_ORDER: &str = "Each tick: ";
const AFTER_TILE: &str = " to a tile.";
const AFTER_SUBSTEPS: &str = " sub-steps.";

/// What a header says that the constants under it do not.
pub struct Header {
    pub tile: Option<f64>,
    pub conventions: Vec<Edit>,
}

/// The reverse of [`assumptions`].
pub fn read_header(text: &str) -> Header {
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

/// The paragraphs that say what the numbers give and what they assume.
pub fn assumptions(measured: &Measured, engine: &Engine) -> Vec<String> {
    let Measured { params, full, tap, .. } = measured;
    let tiles = |length| number(measured.tiles(length).0, 2);
    let targets = measured.targets().map(|targets| {
        let (height, time) = (number(targets.height.0, 2), number(targets.apex_time.0, 3));
        format!("Targets: {height} tiles high in {time} s.")
    });
    let stepped = format!(
        "Stepped: {} tiles on tick {}, landing on tick {}; a tap reaches {} tiles.",
        tiles(full.apex),
        full.apex_tick.0,
        full.airtime.0,
        tiles(tap.apex),
    );
    let world = format!(
        "Assumes {} ticks a second, y {}, and {} {}{AFTER_TILE}",
        significant(params.tick.0, 7),
        engine.usual.y_axis,
        significant(params.tile.0, 6),
        engine.export.length,
    );
    let substeps = match params.substeps {
        1 => String::new(),
        count => format!(" Gravity and the move take {count}{AFTER_SUBSTEPS}"),
    };
    let order = format!("{BEFORE_ORDER}{}.{substeps}", order(params).join(", "));
    targets.into_iter().chain([stepped, world, order]).collect()
}

pub fn warnings(measured: &Measured, engine: &Engine, kind: Kind) -> Vec<String> {
    let all = [
        other_tick(measured, engine, kind),
        other_order(measured, engine, kind),
        other_y_axis(measured.tuning.game.y_axis, engine).filter(|_| kind == Kind::Logger),
        too_fast(measured, engine).filter(|_| kind != Kind::Logger),
    ];
    all.into_iter().flatten().collect()
}

fn other_tick(measured: &Measured, engine: &Engine, kind: Kind) -> Option<String> {
    let (ours, style) = (measured.params.tick.0, &engine.export);
    let (tick, usual) = (significant(ours, 7), significant(engine.usual.tick.0, 7));
    let (title, setting, name) = (&style.title, &style.tick_setting, engine.name);
    if style.whole_tick && ours.fract() != 0.0 {
        let whole = ours.round();
        return Some(format!(
            "the tuning ticks at {tick} Hz, but {title} takes only a whole tick rate; \
             run it at {whole} Hz, and use --tick {whole} to tune for that"
        ));
    }
    let cure = match kind {
        Kind::Controller => {
            format!("the controller needs {tick} Hz; use --engine {name} to tune for {usual}")
        }
        _ => format!("set {setting} to match, or use --engine {name} to tune for {usual} Hz"),
    };
    (tick != usual)
        .then(|| format!("the tuning ticks at {tick} Hz and {title} usually at {usual} Hz; {cure}"))
}

fn other_order(measured: &Measured, engine: &Engine, kind: Kind) -> Option<String> {
    let describe = |game: &crate::tuning::Game| {
        let substeps = if game.substeps > 1 {
            format!(" in {} sub-steps", game.substeps)
        } else {
            String::new()
        };
        let idle = if game.idle_launch { " with an idle launch" } else { "" };
        format!("{}{substeps}{idle}", game.integrator)
    };
    let (ours, usual) = (describe(&measured.tuning.game), describe(&engine.usual));
    let (title, name) = (&engine.export.title, engine.name);
    let cure = match kind {
        Kind::Constants => {
            format!("keep to the order in the file's header, or use --engine {name}")
        }
        Kind::Controller => {
            "the controller keeps the tuning's order, so its jump is right".to_owned()
        }
        Kind::Logger => format!("if the game keeps that order, check its log with --engine {name}"),
    };
    (ours != usual).then(|| {
        format!("the tuning's update order is {ours} and {title}'s is usually {usual}; {cure}")
    })
}

fn other_y_axis(ours: YAxis, engine: &Engine) -> Option<String> {
    let (title, usual) = (&engine.export.title, engine.usual.y_axis);
    (ours != usual).then(|| {
        format!("the tuning's y points {ours} and {title}'s {usual}; check the log with --y-axis {usual}")
    })
}

fn too_fast(measured: &Measured, engine: &Engine) -> Option<String> {
    let (limit, jump) = (engine.export.speed_limit.as_ref()?, &measured.params.jump);
    let fall = jump.max_fall.map_or(measured.landing_speed(), |cap| cap * jump.fast_fall);
    let Speed(fastest) = fall.max(jump.speed);
    let (title, length) = (&engine.export.title, &engine.export.length);
    (fastest > limit.speed).then(|| {
        let (fastest, most) = (significant(fastest, 4), limit.speed);
        format!(
            "the jump reaches {fastest} {length}/s and {title} may hold bodies to {most}; {}",
            limit.cure
        )
    })
}

/// Says which arcs the rounded constants could not keep.
pub fn knife_edge(constants: &Constants) -> Option<String> {
    let jump = match constants.lost.first()? {
        Hold::Full => "a full jump".to_owned(),
        Hold::For(ticks) => format!("a jump held for {ticks}"),
    };
    Some(format!(
        "{jump} sits on a knife edge, so the game may land it a tick apart from the simulation; \
         --exact, or a small change to gravity, moves it off"
    ))
}
