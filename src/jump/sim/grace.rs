//! How many ticks a window of so many seconds really lasts in each style of timer.

use serde::Serialize;

use crate::base::units::{Hertz, Seconds, Ticks};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TimerStyle {
    /// `timer -= dt` in 64-bit floats.
    Float64,
    /// The same in 32-bit floats.
    Float32,
    /// A 64-bit timer fed a 32-bit `dt`, as in Godot 3.
    Float32Delta,
    /// A whole number of ticks that is counted down.
    Counter,
    /// The tick number is remembered and compared.
    Stamp,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TimerOrder {
    CountFirst,
    TestFirst,
}

/// The ticks after its start on which a window still accepts.
pub fn accepted_ticks(window: Seconds, tick: Hertz, style: TimerStyle, order: TimerOrder) -> Ticks {
    if window <= Seconds::ZERO {
        return Ticks::ZERO;
    }
    let dt = tick.period().0;
    let counted_first = match style {
        TimerStyle::Stamp => return tick.ticks_in(window),
        TimerStyle::Counter if tick.ticks_in(window) == Ticks::ZERO => return Ticks::ZERO,
        TimerStyle::Counter => tick.ticks_in(window).previous(),
        TimerStyle::Float64 => countdown(window.0, |left| left - dt),
        TimerStyle::Float32 => countdown(window.0, |left| f64::from(left as f32 - dt as f32)),
        TimerStyle::Float32Delta => countdown(window.0, |left| left - f64::from(dt as f32)),
    };
    match order {
        TimerOrder::CountFirst => counted_first,
        TimerOrder::TestFirst => counted_first.next(),
    }
}

fn countdown(window: f64, one_tick_later: impl Fn(f64) -> f64) -> Ticks {
    let timer = std::iter::successors(Some(window), |&left| Some(one_tick_later(left)));
    Ticks(timer.skip(1).take_while(|&left| left > 0.0).count() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_countdown_measured_in_a_real_language_is_reproduced() {
        let table = include_str!("../../../tests/data/engine-logs/countdown.csv");
        let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|l| l.split(',').collect()).collect();
        assert_eq!(rows.len(), 320);
        for row in rows {
            let style = match row[0] {
                "csharp_float" => TimerStyle::Float32,
                "gdscript_godot3_delta" => TimerStyle::Float32Delta,
                _ => TimerStyle::Float64,
            };
            let (tick, window) = (Hertz(row[1].parse().unwrap()), Seconds(row[2].parse().unwrap()));
            let ours = [TimerOrder::CountFirst, TimerOrder::TestFirst]
                .map(|order| accepted_ticks(window, tick, style, order).0.to_string());
            assert_eq!(ours, [row[4], row[5]], "{row:?}");
        }
    }

    #[test]
    fn a_counter_accepts_one_tick_fewer_than_a_stamp() {
        let ticks =
            |style| accepted_ticks(Seconds(0.1), Hertz(60.0), style, TimerOrder::CountFirst);
        assert_eq!(ticks(TimerStyle::Stamp), Ticks(6));
        assert_eq!(ticks(TimerStyle::Counter), Ticks(5));
    }
}
