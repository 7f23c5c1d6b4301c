//! Cuts a track into pieces, each as long as one parabola stays within the noise.
//!
//! In free flight upward speed only falls, so a gain of it always ends a piece. A step that belongs to
//! no parabola, such as a landing or a teleport, is a piece of its own.

use super::parabola::Parabola;
use crate::judge::log::ticks::{Noise, Point};
use crate::judge::log::tolerance;

/// Any two steps make a parabola, so it takes a third to show one.
pub const FEWEST_STEPS: usize = 3;
/// Bounds the work of fitting a piece again.
const MOST_STEPS: usize = 256;

/// The steps that arrive at the points after `from`, up to `to`. In world units and ticks.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub from: usize,
    pub to: usize,
    /// Of its first step and its last.
    pub first_speed: f64,
    pub last_speed: f64,
    /// Speed lost per tick.
    pub gravity: f64,
}

impl Piece {
    pub fn steps(&self) -> usize {
        self.to - self.from
    }

    /// The least gravity that would show through the noise in a piece this long.
    pub fn faintest_gravity(&self, noise: Noise) -> f64 {
        let fastest = self.first_speed.abs().max(self.last_speed.abs());
        let steps = self.steps() as f64;
        tolerance::FAINTEST_BEND * noise.rounding_step / (steps * steps)
            + noise.share * fastest / steps
    }

    pub fn is_bent(&self, noise: Noise) -> bool {
        self.steps() >= FEWEST_STEPS && self.gravity > self.faintest_gravity(noise)
    }
}

/// Every step of `points` is in exactly one piece.
pub fn pieces(points: &[Point], noise: Noise) -> Vec<Piece> {
    let (mut pieces, mut from) = (Vec::new(), 0);
    while from + 1 < points.len() {
        let rest = points[from + 1..].iter().take_while(|point| point.speed == 0.0).count();
        let straight = |steps: usize, speed: f64| Piece {
            from,
            to: from + steps,
            first_speed: speed,
            last_speed: speed,
            gravity: 0.0,
        };
        let piece = match rest {
            FEWEST_STEPS.. => straight(rest, 0.0),
            _ => longest_parabola(points, from, noise)
                .unwrap_or_else(|| straight(1, points[from + 1].speed)),
        };
        from = piece.to;
        pieces.push(piece);
    }
    pieces
}

fn longest_parabola(points: &[Point], from: usize, noise: Noise) -> Option<Piece> {
    let points = &points[from..points.len().min(from + MOST_STEPS + 1)];
    let gains = |step: usize| {
        let (before, speed) = (points[step - 1].speed, points[step].speed);
        speed - before > noise.of_change(speed.abs().max(before.abs()))
    };
    if points.len() <= FEWEST_STEPS || gains(2) {
        return None;
    }
    let (mut parabola, mut steps) = (Parabola::through(&points[..3]), 2);
    let mut fastest = points[1].speed.abs();
    for (step, point) in points.iter().enumerate().skip(3) {
        fastest = fastest.max(point.speed.abs());
        let allowed = noise.of_position(fastest) + tolerance::DRIFT * parabola.gravity.abs();
        let miss = parabola.miss(&points[0], point);
        // A prediction is up to four times as noisy as a point, so a near miss is worth a new fit.
        if gains(step) || miss > tolerance::PREDICTION_NOISE * allowed {
            break;
        }
        if miss > allowed {
            let so_far = &points[..=step];
            let holds =
                |new: &Parabola| so_far.iter().all(|point| new.miss(&points[0], point) <= allowed);
            let Some(better) =
                Parabola::nearest(so_far).map(|fitted| fitted.parabola).filter(holds)
            else {
                break;
            };
            parabola = better;
        }
        steps = step;
    }
    // Rounding lets a slow fall run on into the rest that follows it.
    if points.get(steps + 1).is_some_and(|next| next.speed == 0.0) {
        steps -= points[1..=steps].iter().rev().take_while(|point| point.speed == 0.0).count();
    }
    if steps < FEWEST_STEPS {
        return None;
    }
    let is_rough = noise.of_position(fastest) > tolerance::ROUGH_PIECE * parabola.gravity.abs();
    if is_rough && let Some(fitted) = Parabola::nearest(&points[..=steps]) {
        parabola = fitted.parabola;
    }
    let speed = |step: usize| {
        let middle = points[step - 1].tick.midpoint(points[step].tick) - points[0].tick;
        parabola.speed_after(middle)
    };
    let (first_speed, last_speed) = (speed(1), speed(steps));
    Some(Piece { from, to: from + steps, first_speed, last_speed, gravity: parabola.gravity })
}
