//! Two tunings side by side: their jumps, and the knobs in which they differ.

use std::fmt;

use serde::Serialize;

use crate::base::{disk, text};
use crate::jump::analysis::Measured;
use crate::jump::tuning::{Knob, Setup, Value, knobs};

type Figure = fn(&Measured) -> f64;

/// Each with its JSON key, its label and its unit.
const FIGURES: [(&str, &str, &str, Figure); 7] = [
    ("height", "height", "tiles", |jump| jump.tiles(jump.full.apex).0),
    ("apex_time", "time to apex", "s", |jump| jump.seconds(jump.full.apex_tick).0),
    ("airtime", "time in the air", "s", |jump| jump.seconds(jump.full.airtime).0),
    ("distance", "distance", "tiles", |jump| jump.tiles(jump.full.distance).0),
    ("tap_height", "tap height", "tiles", |jump| jump.tiles(jump.tap.apex).0),
    ("coyote", "coyote time", "s", |jump| jump.seconds(jump.coyote().accepted).0),
    ("buffer", "jump buffer", "s", |jump| jump.seconds(jump.buffer().accepted).0),
];

#[derive(Debug, Serialize)]
pub struct Comparison {
    a: String,
    b: String,
    figures: Vec<Pair<f64>>,
    knobs: Vec<Pair<String>>,
}

#[derive(Debug, Serialize)]
struct Pair<T> {
    name: &'static str,
    a: T,
    b: T,
}

impl Comparison {
    pub fn of(a: &Setup, b: &Setup) -> Self {
        let [a_name, b_name] =
            [a, b].map(|setup| setup.path.as_deref().map_or(setup.name(), disk::shown));
        let [a_jump, b_jump] = [a, b].map(|setup| Measured::of(&setup.tuning));
        let figure =
            |(name, _, _, of): (_, _, _, Figure)| Pair { name, a: of(&a_jump), b: of(&b_jump) };
        let is_used = |knob: &&&Knob| {
            let tunings = [&a.tuning, &b.tuning];
            tunings.iter().any(|tuning| (knob.applies)(tuning) && knob.is_stored(tuning))
        };
        let values = |knob: &&'static Knob| {
            let [a, b] = [&a_jump, &b_jump].map(|jump| value_of(knob, jump));
            (!a.is_like(b)).then(|| Pair { name: knob.name, a: knob.show(a), b: knob.show(b) })
        };
        let knobs = knobs::ALL.iter().filter(is_used).filter_map(values).collect();
        Self { a: a_name, b: b_name, figures: FIGURES.map(figure).into(), knobs }
    }
}

/// The constants are those that are stepped, as in `check`. A knob alone has only the formulas'.
fn value_of(knob: &Knob, measured: &Measured) -> Value {
    let jump = &measured.params.jump;
    let stepped = [
        (&knobs::GRAVITY, jump.rise_gravity.0),
        (&knobs::FALL_GRAVITY, jump.fall_gravity.0),
        (&knobs::JUMP_SPEED, jump.speed.0),
    ];
    match stepped.into_iter().find(|(constant, _)| *constant == knob) {
        Some((_, number)) => Value::Number(number),
        None => knob.get(&measured.tuning),
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { a, b, figures, knobs } = self;
        if knobs.is_empty() {
            return writeln!(f, "{a} and {b} are the same tuning");
        }
        writeln!(f, "{a} and {b} differ in {}\n", text::counted(knobs.len(), "knob"))?;
        let width = a.chars().count().max(b.chars().count()).max(16) + 2;
        writeln!(f, "{:20}{a:width$}{b:width$}change", "")?;
        for (Pair { a, b, .. }, (_, label, unit, _)) in figures.iter().zip(FIGURES) {
            let change = match text::number(b - a, 2).as_str() {
                "0" => "same".to_owned(),
                _ => format!("{:+.2}", b - a),
            };
            let [a, b] = [a, b].map(|figure| format!("{figure:.2} {unit}"));
            writeln!(f, "{label:20}{a:width$}{b:width$}{change}")?;
        }
        writeln!(f)?;
        knobs.iter().try_for_each(|Pair { name, a, b }| writeln!(f, "--{name:18}{a:width$}{b}"))
    }
}
