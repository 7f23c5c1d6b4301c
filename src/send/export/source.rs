//! An engine's source file: the variables that its template sees.

use std::collections::BTreeMap;

use minijinja::AutoEscape;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::constants::{self, Constant, Constants, FIXED_POINT_STEP, Units};
use super::engine::{Engine, Style};
use super::render::{self, Template};
use super::{Export, ExportError, Kind, Request, preamble, target};
use crate::base::text::{number, significant};
use crate::judge::report::knob_values;
use crate::jump::analysis::{Measured, Window};
use crate::jump::sim::{Hold, Integrator, Params, Release};
use crate::jump::tuning::{Knob, Quantity, knobs};

/// Comments wrap here, which suits the usual linter of each language.
const COLUMNS: usize = 88;

/// The first number that 16.16 fixed point cannot hold.
const FIXED_POINT_END: f64 = 32768.0;

/// The share of a tile by which a standing body moves down each tick, to feel the floor.
const FLOOR_PROBE: f64 = 1e-4;

/// The share of a tile that a controller keeps between its body and what it touches.
const MARGIN: f64 = 1.0 / 800.0;

#[derive(Serialize)]
struct Variables {
    header: String,
    name: String,
    engine: &'static str,
    constants: Vec<Literal>,
    values: Map<String, Json>,
    uses: BTreeMap<&'static str, bool>,
    integrator: Integrator,
    substeps: u32,
    floor_probe: String,
    margin: String,
    jump_action: Option<String>,
    knobs: Map<String, Json>,
}

#[derive(Serialize)]
struct Literal {
    key: &'static str,
    name: String,
    literal: String,
    value: f64,
    whole: bool,
    /// Lines of comment, without the comment's opening.
    notes: Vec<String>,
    /// For a gravity, its multiple of a new project's.
    scale: Option<String>,
}

pub fn write(
    request: &Request,
    engine: &'static Engine,
    kind: Kind,
) -> Result<Export, ExportError> {
    let (measured, style) = (Measured::of(request.tuning), &engine.export);
    let params = &measured.params;
    let units = Units {
        y_axis: engine.usual.y_axis,
        per_tick: style.per_tick,
        fixed_point: style.fixed_point,
    };
    let mut constants = Constants::of(params, units);
    let mut warnings = preamble::warnings(&measured, engine, kind);
    let mut paragraphs = preamble::assumptions(&measured, engine);
    let built_in = engine.template(kind);
    match kind {
        Kind::Constants => {}
        Kind::Controller => {
            constants.list.retain(|constant| controller_needs(constant, params));
            let left = left_out(&mut constants, &built_in, style);
            let names =
                |knobs: &[&Knob]| knobs.iter().map(|knob| knob.name).collect::<Vec<_>>().join(", ");
            paragraphs.extend(
                (!left.is_empty()).then(|| format!("Not implemented here: {}.", names(&left))),
            );
            if left.iter().any(|knob| request.tuning.states(knob)) {
                warnings.push(format!(
                    "the {} controller leaves out {}; --kind constants has their numbers",
                    style.title,
                    names(&left)
                ));
            }
        }
        Kind::Logger => paragraphs = vec![format!("The log is {}.", style.log_place)],
    }
    if kind != Kind::Logger {
        constants.list.iter().try_for_each(|constant| check_range(constant, style))?;
        let edge = preamble::knife_edge(&constants);
        paragraphs.extend(edge.as_ref().map(|edge| format!("Note: {edge}.")));
        // The odd hold in between is worth a note in the file, but not an alarm.
        warnings.extend(edge.filter(|_| matches!(constants.lost[0], Hold::Full | Hold::TAP)));
    }

    let name = render::one_line(request.name);
    let mut lines =
        vec![target::mark(request.target, Some(kind), request.template.is_some()), String::new()];
    // Python would read `coding:` in either of the first two lines as an instruction.
    lines.extend((kind != Kind::Logger).then(|| format!("Tuning: {}", render::quoted(&name))));
    lines.extend(paragraphs.iter().flat_map(|paragraph| wrapped(paragraph)));
    let commented = |line: &String| format!("{} {line}", style.comment).trim_end().to_owned();
    let step = if style.per_tick { 1.0 } else { params.dt.0 };
    let variables = Variables {
        header: lines.iter().map(commented).collect::<Vec<_>>().join("\n"),
        name,
        engine: engine.name,
        uses: uses(&constants, params),
        values: constants.by_key(),
        constants: constants
            .list
            .iter()
            .map(|constant| literal(constant, &measured, style))
            .collect(),
        integrator: params.integrator,
        substeps: params.substeps,
        floor_probe: float(significant(FLOOR_PROBE * params.tile.0 / step, 2), style),
        margin: float(significant(MARGIN * params.tile.0, 2), style),
        jump_action: request.jump_action.map(render::one_line),
        knobs: knob_values(request.tuning),
    };
    Ok(Export {
        text: request.template.unwrap_or(&built_in).render(variables, AutoEscape::None)?,
        file_name: style.files[&kind].clone(),
        warnings,
        log_place: (kind == Kind::Logger).then(|| style.log_place.clone()),
    })
}

/// A controller implements the constants that its template names. Drops the others, and returns
/// the knobs that are thereby left to the game.
fn left_out(constants: &mut Constants, template: &Template, style: &Style) -> Vec<&'static Knob> {
    let is_used = |constant: &Constant| {
        let key = constant.row.key;
        let names = [style.naming.of(key), format!("uses.{key}"), format!("values.{key}")];
        names.iter().any(|name| template.mentions(name))
    };
    let unused: Vec<Constant> =
        constants.list.extract_if(.., |constant| !is_used(constant)).collect();
    let mut left: Vec<&Knob> = unused.iter().map(|constant| constant.knob).collect();
    left.retain(|&knob| constants.list.iter().all(|constant| constant.knob != knob));
    left.dedup();
    // These are settings of the engine's body rather than constants.
    let settings = [&knobs::PLATFORM_SPEED, &knobs::FRICTION].into_iter();
    left.extend(settings.filter(|knob| !template.mentions(&format!("knobs.{}", knob.key()))));
    left
}

fn wrapped(paragraph: &str) -> Vec<String> {
    // This leaves room for an indent and the comment's opening.
    let options =
        textwrap::Options::new(COLUMNS - 8).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(paragraph, options).into_iter().map(String::from).collect()
}

/// Whether run speed changes over time rather than at once.
fn ramps(params: &Params) -> bool {
    let run = &params.run;
    let overspeed = params.can_overspeed() && run.overspeed_braking.0.is_finite();
    run.acceleration.0.is_finite()
        || run.braking.0.is_finite()
        || run.turning.is_some()
        || overspeed
}

/// A constants file keeps a window that is off, so that code which names it still compiles.
fn controller_needs(constant: &Constant, params: &Params) -> bool {
    match constant.row.key {
        "coyote_ticks" | "buffer_ticks" => constant.value > 0.0,
        "air_control" => constant.value > 0.0 && ramps(params),
        _ => true,
    }
}

/// A switch for each constant, and for each other thing that changes a controller's code.
fn uses(constants: &Constants, params: &Params) -> BTreeMap<&'static str, bool> {
    let has = |key: &str| constants.list.iter().any(|constant| constant.row.key == key);
    let (cuts, late) = (params.release.model.cuts(), params.integrator == Integrator::Late);
    let gravity_first = late || params.integrator == Integrator::Euler;
    let counts_from_launch =
        ["min_hold_ticks", "ceiling_grace_ticks", "thrust"].into_iter().any(has);
    let launch_stamp = late || params.jump.idle_launch || counts_from_launch;
    let rules = [
        ("ramps", ramps(params)),
        ("overspeed", params.can_overspeed()),
        ("drag_first", params.jump.drag.is_some_and(|drag| drag.before_gravity)),
        ("air_steering", params.run.air_control > 0.0),
        ("air_redirect", has("air_jumps") && params.air.redirect),
        ("idle_launch", params.jump.idle_launch),
        ("release", params.release.model != Release::None),
        ("release_before", cuts && !params.release.after_gravity),
        ("release_after", cuts && params.release.after_gravity),
        (
            "weightless_sustain",
            matches!(params.release.model, Release::Sustain(s) if !s.with_gravity),
        ),
        ("jump_flag", cuts || has("release_gravity")),
        ("launch_stamp", launch_stamp),
        ("stamps", launch_stamp || has("coyote_ticks") || has("buffer_ticks")),
        // Under these orders the last sub-step moves after the release.
        (
            "release_in_substep",
            cuts && params.release.after_gravity && params.substeps > 1 && gravity_first,
        ),
        // These orders give a standing body no speed with which to find the floor.
        ("floor_probe", late || params.integrator == Integrator::Explicit),
        // The move is not simply made at the velocity with which the tick ends.
        ("mean_velocity", params.substeps > 1 || !gravity_first),
    ];
    constants::rows().map(|(_, row)| (row.key, has(row.key))).chain(rules).collect()
}

fn check_range(constant: &Constant, style: &Style) -> Result<(), ExportError> {
    let size = constant.value.abs();
    // A share too small to hold is as good as none; a speed or a gravity of 0 is another jump.
    let least = if constant.row.unit == Quantity::Ratio { 0.0 } else { FIXED_POINT_STEP };
    if !style.fixed_point || size == 0.0 || (least..FIXED_POINT_END).contains(&size) {
        return Ok(());
    }
    let (key, title) = (constant.row.key, &style.title);
    Err(ExportError::OutOfRange(format!(
        "{key} would be {}, and {title}'s numbers run from 0.00002 to 32767.99; check --tile and --tick",
        significant(size, 6)
    )))
}

fn float(digits: String, style: &Style) -> String {
    let point = if digits.contains('.') || style.fixed_point || !style.float_suffix.is_empty() {
        ""
    } else {
        ".0"
    };
    format!("{digits}{point}{}", style.float_suffix)
}

fn literal(constant: &Constant, measured: &Measured, style: &Style) -> Literal {
    let (&Constant { row, value, exact, .. }, unit) = (constant, constant.row.unit);
    let (length, time) = (&style.length, if style.per_tick { "tick" } else { "s" });
    let mut note = match unit.per_time() {
        1 => format!("{}, in {length}/{time}.", row.note),
        2 => format!("{}, in {length}/{time}^2.", row.note),
        _ if unit == Quantity::Length => format!("{}, in {length}.", row.note),
        _ => format!("{}.", row.note),
    };
    if constant.is_nudged() {
        note += &format!(
            " Not {}: that is a knife edge, where float error picks the arc.",
            significant(exact, 6)
        );
    }
    let window = match row.key {
        "coyote_ticks" => Some(measured.coyote()),
        "buffer_ticks" => Some(measured.buffer()),
        _ => None,
    };
    if let Some(Window { time, promised, .. }) = window.filter(|w| w.promised != w.accepted) {
        let (time, timer) = (number(time.0, 3), measured.tuning.grace.timer);
        note += &format!(
            " This is what {time} s lasts on the tuning's {timer} timer; --timer stamp gives {}.",
            promised.0
        );
    }
    let digits = significant(value, 10);
    Literal {
        key: row.key,
        name: style.naming.of(row.key),
        literal: if unit == Quantity::Whole { digits } else { float(digits, style) },
        value,
        whole: unit == Quantity::Whole,
        notes: wrapped(&note),
        scale: style
            .project_gravity
            .filter(|_| unit == Quantity::Gravity)
            .map(|project| significant(value.abs() / project, 7)),
    }
}
