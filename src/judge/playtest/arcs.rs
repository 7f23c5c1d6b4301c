//! A model's arc for every hold length, flown once so that each of a log's jumps is a look-up.

use std::cell::OnceCell;

use super::model::{Held, Model, Residual, TURNS, at_tick, has_tick_rate};
use crate::base::units::{Pixels, Seconds};
use crate::judge::log::{Flight, Timestep, tolerance};

/// Bounds the work for a tuning that barely comes down.
const LONGEST_FLIGHT: usize = 4096;
const LONGEST_HOLD: usize = 256;

pub struct Arcs {
    pub model: Model,
    /// By hold length; the last is the full jump.
    flights: Vec<Flown>,
}

struct Flown {
    apex: f64,
    apex_tick: usize,
    /// One for each of [`TURNS`].
    heights: [OnceCell<Vec<f64>>; TURNS.len()],
}

impl Arcs {
    pub fn of(model: Model) -> Self {
        let flown = |held: Held| {
            let heights = fly(&model, held);
            let apex = heights.iter().copied().fold(0.0, f64::max);
            let apex_tick = heights
                .iter()
                .position(|height| *height >= apex * (1.0 - tolerance::SAME_NUMBER))
                .unwrap_or(0);
            Flown {
                apex,
                apex_tick,
                heights: [heights.into(), OnceCell::new(), OnceCell::new(), OnceCell::new()],
            }
        };
        let full = flown(None);
        // An apex hang lasts only while the button is down, so a release just after the top still shows.
        let longest =
            if model.params.jump.hang.is_some() { 2 * full.apex_tick } else { full.apex_tick + 1 };
        let holds = (0..=longest.min(LONGEST_HOLD) as u32).map(|held| flown(Some(held)));
        Self { model, flights: holds.chain([full]).collect() }
    }

    fn flown(&self, held: Held) -> &Flown {
        let full = self.flights.len() - 1;
        &self.flights[held.map_or(full, |held| full.min(held as usize))]
    }

    pub fn apex(&self, held: Held) -> Pixels {
        Pixels(self.flown(held).apex)
    }

    pub fn apex_time(&self, held: Held) -> Seconds {
        self.model.params.tick.period() * self.flown(held).apex_tick as f64
    }

    /// Whether letting go after this long lowers the jump.
    pub fn is_released(&self, held: Held) -> bool {
        self.apex(held) < self.apex(None) * tolerance::UNLOWERED
    }

    /// The hold whose apex is nearest to this one.
    pub fn hold_for(&self, apex: Pixels) -> u32 {
        let distance = |held: &u32| (self.apex(Some(*held)) - apex).abs().0;
        (1..self.flights.len() as u32)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(1)
    }

    /// A hold whose arc the flight follows: one of the `likely`, or any that peaks at its height.
    pub fn followed(
        &self,
        flight: &Flight,
        likely: impl IntoIterator<Item = Held>,
    ) -> Option<Held> {
        let reach = tolerance::SAME_APEX * flight.apex().0
            + flight.rounding_step.0
            + tolerance::APEX_MARGIN;
        let is_near = |held: &Held| (self.apex(*held) - flight.apex()).abs().0 <= reach;
        let fits = |held: &Held| (0..TURNS.len()).any(|turn| self.fits(flight, *held, turn));
        let others = [None].into_iter().chain((0..self.flights.len() as u32 - 1).map(Some));
        likely.into_iter().chain(others).filter(is_near).find(fits)
    }

    /// Whether the flight rises as this hold's arc does, and then stops short of its top.
    pub fn grazes_ceiling(&self, flight: &Flight, held: Held) -> bool {
        let (top, allowed) = (flight.top, Residual::allowed(flight));
        let simulated = self.sampler(flight, held, 0, false);
        let error = |sample: usize| {
            flight.height(sample) - simulated(sample) - flight.height(1) + simulated(1)
        };
        has_tick_rate(flight, self.model.params.tick)
            && !flight.is_obstructed
            && top > held.map_or(2, |held| held as usize + 1)
            && (2..top).all(|sample| error(sample).abs() <= 2.0 * allowed)
            && error(top) <= 2.0 * allowed
            && simulated(top) + error(top) < self.apex(held).0 - 2.0 * allowed
    }

    /// The simulated height at each of the flight's samples, on the closer side of any knife edge.
    pub fn beside(&self, flight: &Flight, held: Held) -> Vec<f64> {
        let traced = |turn: usize| {
            let simulated = self.sampler(flight, held, turn, self.fits(flight, held, turn));
            (Residual::of(flight, &simulated).typical, (0..flight.len()).map(simulated).collect())
        };
        let closest = (0..TURNS.len()).map(traced).reduce(|best, next| {
            if next.0 < tolerance::CLEARLY_CLOSER * best.0 { next } else { best }
        });
        closest.map(|(_, heights)| heights).unwrap_or_default()
    }

    fn fits(&self, flight: &Flight, held: Held, turn: usize) -> bool {
        let simulated = self.sampler(flight, held, turn, true);
        let allowed = match has_tick_rate(flight, self.model.params.tick) {
            true => Residual::allowed(flight),
            // Rows at another rate may only be samples of the right arc. But a game that really runs at
            // another rate comes close too, so this has to be exact, and rounded rows cannot show it.
            false => tolerance::PRINTED_MISS * flight.apex().0 - flight.rounding_step.0,
        };
        // Three samples turn away nearly every wrong arc.
        let [first, middle, top] = [1, flight.top.div_ceil(2), flight.top]
            .map(|sample| flight.height(sample) - simulated(sample));
        first.max(middle).max(top) - first.min(middle).min(top) <= 2.0 * allowed
            && Residual::of(flight, simulated).worst <= allowed
    }

    /// With `is_aligned`, the launch may fall anywhere between the first two rows.
    fn sampler<'a>(
        &'a self,
        flight: &'a Flight,
        held: Held,
        turn: usize,
        is_aligned: bool,
    ) -> impl Fn(usize) -> f64 + 'a {
        let heights =
            self.flown(held).heights[turn].get_or_init(|| fly(&self.model.with(TURNS[turn]), held));
        let tick = self.model.params.tick;
        let (mut rate, mut shift) = (1.0, 0.0);
        if let (Timestep::Fixed { period, .. } | Timestep::Varying { mean: period, .. }, false) =
            (flight.timestep, has_tick_rate(flight, tick))
        {
            rate = period.0 * tick.0;
            let passing = heights
                .windows(2)
                .position(|pair| pair[1] >= flight.height(1))
                .filter(|_| is_aligned);
            if let Some(before) = passing {
                let within =
                    (flight.height(1) - heights[before]) / (heights[before + 1] - heights[before]);
                shift = (before as f64 + within - flight.tick(1) * rate).min(0.0);
            }
        }
        move |sample| at_tick(heights, flight.tick(sample) * rate + shift)
    }
}

/// Down to as far below the take-off as the apex is above it.
fn fly(model: &Model, held: Held) -> Vec<f64> {
    let (mut heights, mut apex) = (Vec::new(), 0.0_f64);
    for height in model.fly(held, std::iter::repeat_n(1.0, LONGEST_FLIGHT)) {
        heights.push(height);
        apex = apex.max(height);
        if height < -apex {
            break;
        }
    }
    heights
}
