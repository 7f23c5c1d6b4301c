//! The same tuning, over and over with one thing varied.

use super::{Measured, Window};
use crate::base::units::{Hertz, Pixels, Seconds, Ticks};
use crate::jump::sim::{Flight, Hold};

/// The rates that engines and monitors commonly run at.
const USUAL_RATES: [f64; 6] = [30.0, 50.0, 60.0, 64.0, 120.0, 144.0];

/// More holds than a chart can tell apart.
const MOST_HOLDS: u32 = 64;

impl Measured {
    /// The apex for each length of hold, from a tap to a little past the full jump's top.
    pub fn heights_by_hold(&self) -> Vec<(Ticks, Pixels)> {
        let longest = self.full.apex_tick.0 + 2;
        let holds = (1..=longest).step_by(longest.div_ceil(MOST_HOLDS) as usize).map(Ticks);
        holds.map(|hold| (hold, Flight::of(&self.params, Hold::For(hold)).apex)).collect()
    }

    /// What a game that ships these constants does at other tick rates. Nothing is solved again.
    pub fn at_other_rates(&self) -> Vec<AtRate> {
        let mut shipped = self.tuning.solved();
        let at = |rate| {
            shipped.game.tick = rate;
            let measured = Self::of(&shipped);
            AtRate {
                rate,
                apex: measured.full.apex,
                tap: measured.tap.apex,
                airtime: measured.seconds(measured.full.airtime),
                coyote: measured.coyote(),
                buffer: measured.buffer(),
            }
        };
        usual_rates(self.params.tick).into_iter().map(at).collect()
    }
}

/// A jump at one rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtRate {
    pub rate: Hertz,
    pub apex: Pixels,
    pub tap: Pixels,
    pub airtime: Seconds,
    pub coyote: Window,
    pub buffer: Window,
}

/// In order, with `own` among them.
pub fn usual_rates(own: Hertz) -> Vec<Hertz> {
    let mut rates = USUAL_RATES.to_vec();
    rates.push(own.0);
    rates.sort_by(f64::total_cmp);
    rates.dedup();
    rates.into_iter().map(Hertz).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jump::tuning::tests::tuned;

    #[test]
    fn godots_template_is_higher_at_slow_rates_as_published() {
        let measured = Measured::of(&tuned("gravity=980 jump-speed=400 integrator=late"));
        let rates = measured.at_other_rates();
        for (index, published) in [(0, 88.4), (2, 85.0), (4, 83.3)] {
            assert!((rates[index].apex.0 - published).abs() < 0.05);
        }
    }

    #[test]
    fn the_hold_sweep_runs_from_the_tap_to_the_full_jump() {
        let heights = Measured::of(&tuned("")).heights_by_hold();
        assert!((heights[0].1.0 - 16.508).abs() < 1e-3);
        assert!((heights[heights.len() - 1].1.0 - 53.333).abs() < 1e-3);
    }
}
