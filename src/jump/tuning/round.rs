//! Rounds constants to short literals that still give the same stepped jump.
//!
//! A jump whose apex time is a whole number of ticks sits on a knife edge: the speed is zero on
//! that tick, and the last digit of gravity decides which gravity the next tick gets. The default
//! tuning keeps its arc with 914.286, and lands a tick later with 914.2857.

use crate::base::text;
use crate::base::units::{Pixels, Ticks};
use crate::jump::sim::{Arc, Hold, Params, Precision};

/// Literals start with this many significant digits, which a 32-bit float can hold.
const DIGITS: usize = 6;

/// A value that is exact in this many digits was typed by somebody, and is left as it is.
pub(super) const TYPED_DIGITS: usize = 9;

/// What a nudge adds to the last digit, from the most wanted to the least. Adding keeps the
/// number recognisable: 800.001 rather than 799.999.
const NUDGES: [f64; 6] = [1.0, -1.0, 10.0, -10.0, 100.0, -100.0];

/// How far an arc may stray, as a share of its height. The wrong side of a knife edge costs more.
const SAME_ARC: f64 = 1e-3;

/// Short holds are tried until they add up to this many ticks, which bounds the search's time.
const TICKS_TRIED: u32 = 4000;

/// Engines differ this much in the length of a step: a few times the error of a 32-bit `delta`.
pub const FLOAT_SLACK: f64 = 1.5e-7;

#[derive(Clone, Debug, PartialEq)]
pub struct Rounded {
    /// Each prints as its literal with `{}`.
    pub values: Vec<f64>,
    /// The holds whose arcs no choice of literals could keep, a full hold and a tap first.
    pub lost: Vec<Hold>,
}

/// The literals for `exact` with which `build` flies the arcs of `wanted`, however long the hold.
///
/// They hold in 64-bit and in 32-bit floats, and with the step's length off by the share `slack`.
/// Values that come first are nudged first.
pub fn round_constants(
    exact: &[f64],
    wanted: &Params,
    slack: f64,
    build: impl Fn(&[f64]) -> Params,
) -> Rounded {
    let arcs = Arcs::of(wanted, slack);
    let mut values: Vec<f64> = exact.iter().map(|&value| shortened(value)).collect();
    let mut cost = arcs.cost(&build(&values), u64::MAX);
    while cost > 0 {
        let before = values.clone();
        for nudge in NUDGES {
            for index in 0..before.len() {
                let mut tried = before.clone();
                tried[index] = nudged(tried[index], nudge);
                let tried_cost = arcs.cost(&build(&tried), cost);
                if tried_cost < cost {
                    (values, cost) = (tried, tried_cost);
                }
            }
        }
        if values == before {
            break;
        }
    }
    let params = build(&values);
    let lost = arcs.0.iter().filter(|arc| !arc.is_flown_by(&params)).map(|arc| arc.hold).collect();
    Rounded { values, lost }
}

pub(super) fn to_digits(value: f64, digits: usize) -> f64 {
    text::significant(value, digits).parse().unwrap_or(value)
}

fn shortened(value: f64) -> f64 {
    let typed = to_digits(value, TYPED_DIGITS);
    if (typed - value).abs() <= value.abs() * 1e-14 { typed } else { to_digits(value, DIGITS) }
}

fn nudged(value: f64, last_digits: f64) -> f64 {
    if value == 0.0 {
        return value;
    }
    let last_place = 10_f64.powf(value.abs().log10().floor() + 1.0 - DIGITS as f64);
    to_digits(value + last_place * last_digits * value.signum(), DIGITS)
}

struct Arcs(Vec<WantedArc>);

struct WantedArc {
    hold: Hold,
    heights: Vec<Pixels>,
    tolerance: Pixels,
    slack: f64,
}

impl Arcs {
    fn of(params: &Params, slack: f64) -> Self {
        let full = Arc::fly(params, Hold::Full).flight();
        let longest = full.apex_tick.0.min(TICKS_TRIED / full.airtime.0.max(1)).max(1);
        let holds = std::iter::once(Hold::Full).chain((1..=longest).map(|n| Hold::For(Ticks(n))));
        let tolerance = full.apex * (SAME_ARC + 2.0 * slack);
        let arc = |hold| WantedArc { hold, heights: heights(params, hold), tolerance, slack };
        Self(holds.map(arc).collect())
    }

    /// A lost full jump outweighs a lost tap, which outweighs all other holds. Stops at `enough`.
    fn cost(&self, params: &Params, enough: u64) -> u64 {
        let mut cost = 0;
        for arc in &self.0 {
            if cost >= enough {
                break;
            }
            cost += match arc.hold {
                _ if arc.is_flown_by(params) => 0,
                Hold::Full => 1 << 32,
                Hold::TAP => 1 << 16,
                Hold::For(_) => 1,
            };
        }
        cost
    }
}

impl WantedArc {
    fn is_flown_by(&self, params: &Params) -> bool {
        let follows = |precision: Precision, stretch: f64| {
            let flown =
                heights(&Params { precision, dt: params.dt * stretch, ..*params }, self.hold);
            let near = |(a, b): (&Pixels, &Pixels)| (*a - *b).abs() <= self.tolerance;
            flown.len() == self.heights.len() && flown.iter().zip(&self.heights).all(near)
        };
        [1.0 - self.slack, 1.0 + self.slack, 1.0].into_iter().all(|stretch| {
            follows(Precision::Float32, stretch) && follows(Precision::Float64, stretch)
        })
    }
}

fn heights(params: &Params, hold: Hold) -> Vec<Pixels> {
    Arc::fly(params, hold).0.iter().map(|sample| sample.state.y).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jump::sim::Flight;
    use crate::jump::tuning::tests::tuned;

    fn with(params: &Params, values: &[f64]) -> Params {
        let mut params = *params;
        let jump = &mut params.jump;
        (jump.rise_gravity.0, jump.speed.0, jump.fall_gravity.0) =
            (values[0], values[1], values[2]);
        params
    }

    fn round(flags: &str) -> Rounded {
        let params = tuned(flags).params();
        let exact = [params.jump.rise_gravity.0, params.jump.speed.0, params.jump.fall_gravity.0];
        round_constants(&exact, &params, FLOAT_SLACK, |values| with(&params, values))
    }

    #[test]
    fn the_default_gravity_is_rounded_to_the_side_that_lands_on_time() {
        let params = tuned("").params();
        let airtime = |values: &[f64]| Flight::of(&with(&params, values), Hold::Full).airtime;
        let rounded = round("");
        assert_eq!(rounded, Rounded { values: vec![914.286, 320.0, 1645.71], lost: vec![] });
        assert_eq!(airtime(&[914.2857, 320.0, 1645.71]), airtime(&rounded.values).next());
    }

    #[test]
    fn a_round_number_on_a_knife_edge_is_nudged_off_it() {
        let rounded = round("height=4 apex-time=0.4");
        assert_eq!(rounded, Rounded { values: vec![800.0, 320.001, 1440.0], lost: vec![] });
    }

    #[test]
    fn typed_constants_that_are_clear_of_an_edge_stay_as_typed() {
        let rounded = round("gravity=980.0625 jump-speed=400 fall-mult=1");
        assert_eq!(rounded.values, [980.0625, 400.0, 980.0625]);
    }
}
