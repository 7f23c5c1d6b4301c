//! How far a logged position can be from the body's true one. Every later tolerance derives from this.

use super::point::Point;
use crate::judge::log::rows::Row;
use crate::judge::log::stats::median;
use crate::judge::log::tolerance;

/// Steps that are looked at. More would say the same.
const SAMPLE: usize = 300;
/// Fewer steps than this may all be launches and landings.
const FEWEST: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Noise {
    /// What positions are rounded to, in world units; zero if they are not.
    pub rounding_step: f64,
    /// The shortest move that the body makes, which is the rounding step as a rule.
    pub least_move: f64,
    /// The share of a step's length that an uneven clock or a float's last digit gets wrong.
    pub share: f64,
}

impl Noise {
    /// Under constant gravity each step is the mean of its neighbours. What is left over is noise.
    pub fn of(points: &[Point], rounding_step: f64) -> Self {
        let left_over = points.windows(4).filter_map(|four| {
            let [a, b, c] = [0, 1, 2].map(|at| {
                (four[at + 1].height - four[at].height) / (four[at + 1].tick - four[at].tick)
            });
            let is_moving = a * b > 0.0 && b * c > 0.0 && b.abs() > tolerance::LEAST_BRISK_MOVE;
            let [early, late] = [0, 1].map(|at| four[at + 2].tick - four[at].tick);
            let bend = 2.0 * ((c - b) / late - (b - a) / early);
            is_moving
                .then(|| (bend.abs() - tolerance::ROUNDED_TWICE * rounding_step).max(0.0) / b.abs())
        });
        let mut left_over: Vec<f64> = left_over.take(SAMPLE).collect();
        let share = if left_over.len() < FEWEST { 0.0 } else { median(&mut left_over).max(0.0) };
        let steps_of = |units: f64| {
            points
                .windows(2)
                .take(4 * SAMPLE)
                .filter(|pair| (pair[1].height - pair[0].height).abs() == units * rounding_step)
                .count()
        };
        // PICO-8's Celeste and its many heirs move by 0 or 2 pixels, and hardly ever by 1.
        let skips_one = rounding_step > 0.0 && steps_of(2.0) > FEWEST + 8 * steps_of(1.0);
        let least_move = rounding_step * if skips_one { 2.0 } else { 1.0 };
        Self {
            rounding_step,
            least_move,
            share: share.clamp(tolerance::LAST_DIGIT, tolerance::MOST_NOISE),
        }
    }

    /// The most that one position is off by, on a body at this speed.
    pub fn of_position(self, speed: f64) -> f64 {
        tolerance::ROUNDED_POSITION * self.least_move + 2.0 * self.share * speed.abs()
    }

    /// The most that two steps in a row differ by through noise alone. Each has two rounded ends.
    pub fn of_change(self, speed: f64) -> f64 {
        tolerance::ROUNDED_CHANGE * self.rounding_step + 2.0 * self.share * speed.abs()
    }
}

/// What positions are rounded to, zero if they are not, or `None` if too little moves to tell.
pub fn rounding_step(rows: &[Row]) -> Option<f64> {
    const USUAL: [f64; 9] = [1.0, 0.5, 0.25, 0.125, 0.1, 0.0625, 0.03125, 0.01, 0.001];
    let steps = || {
        let all = rows.windows(2).map(|pair| pair[1].y - pair[0].y);
        all.filter(|step| *step != 0.0).take(SAMPLE)
    };
    steps().nth(1)?;
    let divides = |unit: &f64| {
        steps().all(|step| {
            (step / unit - (step / unit).round()).abs() < tolerance::WHOLE_STEPS
                && step.abs() > 0.5 * unit
        })
    };
    Some(USUAL.into_iter().find(divides).unwrap_or(0.0))
}
