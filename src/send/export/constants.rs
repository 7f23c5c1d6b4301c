//! The exported constants that a tuning uses, and their values in an engine's units.

use serde_json::{Map, Value as Json};

use crate::base::text::significant;
use crate::base::units::{Seconds, YAxis};
use crate::jump::sim::{Hold, Params};
use crate::jump::tuning::{Exported, FLOAT_SLACK, Knob, Quantity, knobs, round_constants};

/// The smallest step of a 16.16 fixed-point number.
pub const FIXED_POINT_STEP: f64 = 1.0 / 65536.0;

/// Rounding nudges earlier constants first, and a reader looks for these first.
static LEADING: [&Knob; 4] =
    [&knobs::TICK, &knobs::JUMP_SPEED, &knobs::GRAVITY, &knobs::FALL_GRAVITY];

/// Every constant that a knob exports, with its knob.
pub fn rows() -> impl Iterator<Item = (&'static Knob, &'static Exported)> {
    let others = knobs::ALL.iter().filter(|knob| !LEADING.contains(knob));
    let exports = |&knob: &&'static Knob| knob.exports.iter().map(move |row| (knob, row));
    LEADING.iter().chain(others).flat_map(exports)
}

/// How the reader of the constants counts.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub y_axis: YAxis,
    pub per_tick: bool,
    pub fixed_point: bool,
}

pub struct Constant {
    pub knob: &'static Knob,
    pub row: &'static Exported,
    /// Signed, rounded and in the reader's units.
    pub value: f64,
    /// The same before rounding.
    pub exact: f64,
}

impl Constant {
    /// Whether a round number was moved off a knife edge, which a reader would take for a slip.
    pub fn is_nudged(&self) -> bool {
        let exact = significant(self.exact, 10);
        exact == significant(self.exact, 6) && exact != significant(self.value, 10)
    }
}

pub struct Constants {
    pub list: Vec<Constant>,
    /// The holds whose arcs the rounded values do not keep.
    pub lost: Vec<Hold>,
}

impl Constants {
    pub fn of(params: &Params, units: Units) -> Self {
        let mut converted = if units.per_tick { per_tick(params) } else { *params };
        let reals =
            rows().map(|(_, row)| row).filter_map(|row| Some((row, *row.real_in(&mut converted)?)));
        let (used, exact): (Vec<&Exported>, Vec<f64>) = reals.unzip();
        let build = |values: &[f64]| {
            let mut built = converted;
            for (row, &value) in used.iter().zip(values) {
                if let Some(place) = row.real_in(&mut built) {
                    *place = value;
                }
            }
            built
        };
        // A fixed-point literal can be read a whole step away from what was written.
        let slack = if units.fixed_point {
            FIXED_POINT_STEP / converted.jump.rise_gravity.0
        } else {
            FLOAT_SLACK
        };
        let rounded = round_constants(&exact, params, slack, build);
        let built = build(&rounded.values);
        let constant = |(knob, row): (&'static Knob, &'static Exported)| {
            let exact = row.value_in(converted)?;
            let value = row.value_in(built).unwrap_or(exact);
            // Adding zero turns -0 into 0.
            let signed = |value: f64| value * row.unit.sign(units.y_axis) + 0.0;
            Some(Constant { knob, row, value: signed(value), exact: signed(exact) })
        };
        Self { list: rows().filter_map(constant).collect(), lost: rounded.lost }
    }

    pub fn by_key(&self) -> Map<String, Json> {
        let entry = |constant: &Constant| {
            let value = match constant.row.unit {
                Quantity::Whole => Json::from(constant.value as u32),
                _ => Json::from(constant.value),
            };
            (constant.row.key.to_owned(), value)
        };
        self.list.iter().map(entry).collect()
    }
}

/// The same jump with the tick as its unit of time, so that it does a per-tick engine's sums.
fn per_tick(params: &Params) -> Params {
    let mut converted = Params { dt: Seconds(1.0), ..*params };
    for (_, row) in rows() {
        if let Some(value) = row.real_in(&mut converted) {
            *value /= params.tick.0.powi(row.unit.per_time());
        }
    }
    converted
}
