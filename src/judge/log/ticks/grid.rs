//! Recovers the physics ticks from rows that were written once per drawn frame.
//!
//! A frame shows the newest tick, so that some ticks are skipped, or a blend of the last two. Both need the
//! engine's own clock. Frames that only repeat ticks need no clock, and are left to `clock`.

use super::point::Point;
use super::track::USUAL_RATES;
use crate::judge::log::rows::Row;
use crate::judge::log::stats::median;
use crate::judge::log::tolerance;

/// Steps of a flight that a rate is tried on.
const PROBE: usize = 300;
/// Runs of four rows with a skip in them that it takes to believe in a grid.
const FEWEST_SKIPS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickGrid {
    /// Ticks per second.
    pub rate: f64,
    pub is_blended: bool,
    /// Ticks per unit of the time column.
    per_unit: f64,
    /// When some tick ran, in the time column's unit.
    origin: f64,
}

impl TickGrid {
    /// `unit` is the time column's, in seconds. A `known` grid keeps its rate; a restart may move its origin.
    pub fn of(rows: &[Row], unit: f64, rounding_step: f64, known: Option<Self>) -> Option<Self> {
        let candidates = |is_blended: bool| {
            let all = USUAL_RATES.map(|rate| Self {
                rate,
                is_blended,
                per_unit: rate * unit,
                origin: rows[0].t,
            });
            let is_like = |grid: &Self| {
                known.is_none_or(|known| (known.rate, known.is_blended) == (grid.rate, is_blended))
            };
            all.into_iter().filter(is_like).collect::<Vec<_>>()
        };
        skipping(rows, rounding_step, known, &candidates(false))
            .or_else(|| blending(rows, rounding_step, known, &candidates(true)))
            .or(known)
    }

    /// One point for each tick that the rows show.
    pub fn points(self, rows: &[Row]) -> Vec<Point> {
        let point = |row, tick, height| Point { row, tick, height, speed: 0.0 };
        if !self.is_blended {
            let mut points: Vec<Point> = (rows.iter().enumerate())
                .map(|(index, row)| point(index, self.tick(row).floor(), row.y))
                .collect();
            points.dedup_by_key(|point| point.tick);
            return points;
        }
        let step =
            |to: usize| rows.get(to).map_or(0.0, |row| (row.y - rows[to.max(1) - 1].y).abs());
        // A teleport is not blended, and a line fitted across it would ring.
        let carries_on = |&from: &usize, &to: &usize| {
            self.tick(&rows[to]) - self.tick(&rows[from]) < 1.0
                && step(to)
                    <= tolerance::LEAST_HOP
                        + tolerance::BLENDED_TELEPORT * step(from).max(step(to + 1))
        };
        let mut points = Vec::<Point>::new();
        for indices in (0..rows.len()).collect::<Vec<_>>().chunk_by(carries_on) {
            let (start, run) = (indices[0], &rows[indices[0]..][..indices.len()]);
            let (first, heights) = (self.tick(&run[0]).floor(), self.corners(run));
            for (index, pair) in run.windows(2).enumerate() {
                let tick = self.tick(&pair[1]).floor();
                if tick > self.tick(&pair[0]).floor() {
                    // A body at rest must stay exactly at rest.
                    let rest = run[index.saturating_sub(1)..].windows(2).take(3).find(|near| {
                        near[0].y == near[1].y
                            && near.iter().all(|row| (self.tick(row) - tick).abs() <= 1.0)
                    });
                    let height = rest.map_or(heights[(tick - first) as usize], |near| near[0].y);
                    points.push(point(start + index + 1, tick, height));
                }
            }
        }
        if points.first().is_none_or(|first| first.height != rows[0].y) {
            points.insert(0, point(0, self.tick(&rows[0]).floor(), rows[0].y));
        }
        points
    }

    fn tick(self, row: &Row) -> f64 {
        (row.t - self.origin) * self.per_unit
    }

    /// The origin with the least `cost`, looking ever closer around the best so far.
    fn aligned(mut self, rounds: i32, cost: impl Fn(Self) -> f64) -> (f64, Self) {
        let mut least = f64::INFINITY;
        for round in 0..rounds {
            let (centre, count) = (self.origin, if round == 0 { 32 } else { 8 });
            let spacing = 0.25_f64.powi(round) / 32.0 / self.per_unit;
            for index in 0..count {
                let origin = centre + spacing * (f64::from(index - count / 2) + 0.5);
                let cost = cost(Self { origin, ..self });
                if cost < least {
                    (least, self.origin) = (cost, origin);
                }
            }
        }
        (least, self)
    }

    /// The height at each tick of the broken line nearest to `rows`, which are less than a tick apart.
    fn corners(self, rows: &[Row]) -> Vec<f64> {
        let (first, base) = (self.tick(&rows[0]).floor(), rows[0].y);
        let count = (self.tick(&rows[rows.len() - 1]) - first) as usize + 2;
        // The normal equations are tridiagonal. The small start keeps a corner that no row touches finite.
        let (mut own, mut next, mut sums) =
            (vec![1e-12; count], vec![0.0; count], vec![0.0; count]);
        for row in rows {
            let at = self.tick(row) - first;
            let (corner, after, y) = (at as usize, at.fract(), row.y - base);
            let before = 1.0 - after;
            own[corner] += before * before;
            own[corner + 1] += after * after;
            next[corner] += before * after;
            sums[corner] += before * y;
            sums[corner + 1] += after * y;
        }
        for corner in 1..count {
            let factor = next[corner - 1] / own[corner - 1];
            own[corner] -= factor * next[corner - 1];
            sums[corner] -= factor * sums[corner - 1];
        }
        let mut later = 0.0;
        for corner in (0..count).rev() {
            later = (sums[corner] - next[corner] * later) / own[corner];
            sums[corner] = later + base;
        }
        sums
    }
}

/// The grid under which steps that are out of line with both neighbours fall into line.
fn skipping(
    rows: &[Row],
    rounding_step: f64,
    known: Option<TickGrid>,
    candidates: &[TickGrid],
) -> Option<TickGrid> {
    let step = |pair: &[Row]| pair[1].y - pair[0].y;
    let is_brisk = |four: &&[Row]| {
        let (before, after) = (step(four), step(&four[2..]));
        before * after > 0.0
            && before.abs().min(after.abs())
                > (tolerance::BRISK_STEP * rounding_step).max(tolerance::LEAST_MOVE)
    };
    let moves: Vec<&[Row]> = rows.windows(4).filter(is_brisk).collect();
    let stumbles = |moves: &[&[Row]], length: &dyn Fn(&Row, &Row) -> f64| {
        let stumbles = |four: &&&[Row]| {
            let [before, middle, after] =
                [0, 1, 2].map(|at| step(&four[at..]) / length(&four[at], &four[at + 1]));
            let (into, out) = (middle - before, after - middle);
            middle.is_infinite()
                || (into * out < 0.0
                    && into.abs().min(out.abs()) > tolerance::STUMBLE * middle.abs())
        };
        moves.iter().filter(stumbles).count() as f64
    };
    let cost = |moves: &[&[Row]], grid: TickGrid| {
        stumbles(moves, &|from, to| grid.tick(to).floor() - grid.tick(from).floor())
    };
    let plain = stumbles(&moves, &|_, _| 1.0).min(stumbles(&moves, &|from, to| to.t - from.t));
    if plain < 2.0
        || known.is_some_and(|grid| cost(&moves, grid) <= tolerance::KNOWN_GRID_LEAVES * plain)
    {
        return None;
    }
    let probe = &moves[..moves.len().min(PROBE)];
    let rough = candidates.iter().map(|grid| grid.aligned(1, |grid| cost(probe, grid)));
    let (_, best) = rough.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (left, best) = best.aligned(5, |grid| cost(&moves, grid));
    // A release or a ceiling stumbles too, and some grid will excuse it. A real one shows wherever it skips.
    let ticks = |pair: &[Row]| best.tick(&pair[1]).floor() - best.tick(&pair[0]).floor();
    let skips = |four: &&&[Row]| four.windows(2).any(|pair| ticks(pair) != ticks(four));
    let is_smooth = |four: &&&[Row]| {
        (step(four) - 2.0 * step(&four[1..]) + step(&four[2..])).abs()
            < tolerance::SMOOTH_STEP * step(&four[1..]).abs()
    };
    let (foretold, unseen) =
        (moves.iter().filter(skips).count(), moves.iter().filter(skips).filter(is_smooth).count());
    (left <= tolerance::NEW_GRID_LEAVES * plain
        && foretold >= FEWEST_SKIPS
        && 10 * unseen <= foretold)
        .then_some(best)
}

/// The grid whose broken line passes through every row of a flight, and is itself a smooth arc.
fn blending(
    rows: &[Row],
    rounding_step: f64,
    known: Option<TickGrid>,
    candidates: &[TickGrid],
) -> Option<TickGrid> {
    let flight = tallest_curve(rows).filter(|flight| is_faceted(flight, rounding_step))?;
    let measure = |grid: TickGrid| {
        let (corners, first) = (grid.corners(flight), grid.tick(&flight[0]).floor());
        let miss = |row: &Row| {
            let at = grid.tick(row) - first;
            let (from, to) = (corners[at as usize], corners[at as usize + 1]);
            (from + (to - from) * at.fract() - row.y).abs()
        };
        let bends: Vec<f64> = corners.windows(3).map(|y| y[0] - 2.0 * y[1] + y[2]).collect();
        let mut wobbles: Vec<f64> = bends.windows(2).map(|two| (two[1] - two[0]).abs()).collect();
        let bend = median(&mut bends.iter().map(|bend| bend.abs()).collect::<Vec<_>>());
        let miss = flight.iter().map(miss).sum::<f64>() / flight.len() as f64;
        (miss + tolerance::WOBBLE_WEIGHT * median(&mut wobbles), bend)
    };
    let fits = |grid: &TickGrid| {
        let (error, bend) = measure(*grid);
        bend > tolerance::WELL_PAST_ROUNDING * rounding_step
            && error < tolerance::BLENDED_MISS * bend + tolerance::BLENDED_ROUNDING * rounding_step
    };
    let is_slower = |grid: &&TickGrid| {
        grid.tick(&flight[flight.len() - 1]) - grid.tick(&flight[0])
            > tolerance::FEWEST_BLENDED_TICKS
            && flight.windows(2).all(|pair| {
                grid.tick(&pair[1]) - grid.tick(&pair[0]) < tolerance::FRAME_UNDER_A_TICK
            })
    };
    if known.iter().filter(is_slower).any(fits) {
        return None;
    }
    let tried =
        candidates.iter().filter(is_slower).map(|grid| grid.aligned(6, |moved| measure(moved).0));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grid)| grid).filter(fits)
}

/// The tallest move one way that changes speed as a rise or a fall does, without its two ends.
fn tallest_curve(rows: &[Row]) -> Option<&[Row]> {
    let steps: Vec<f64> = rows.windows(2).map(|pair| pair[1].y - pair[0].y).collect();
    let mut start = 0;
    let curves = steps.chunk_by(|a, b| a * b > 0.0).filter_map(|run| {
        start += run.len();
        let inner = run.get(2..run.len().saturating_sub(2)).filter(|inner| inner.len() >= 11)?;
        let [early, middle, late] = [0, inner.len() / 2, inner.len() - 1].map(|at| inner[at].abs());
        let is_curved = tolerance::EVEN_GAIN.contains(&((middle - early) / (late - early)))
            && (late - early).abs() > tolerance::CURVED_MOVE * middle;
        is_curved.then(|| &rows[start - 2 - inner.len().min(PROBE)..=start - 2])
    });
    let height = |curve: &[Row]| (curve[curve.len() - 1].y - curve[0].y).abs();
    curves
        .max_by(|a, b| height(a).total_cmp(&height(b)))
        .filter(|curve| height(curve) > tolerance::LEAST_HOP)
}

/// Whether gravity seems to come in pulses, however the rows are timed.
fn is_faceted(flight: &[Row], rounding_step: f64) -> bool {
    let pulses = flight.windows(4).filter(|four| {
        let step = |at: usize| four[at + 1].y - four[at].y;
        let gap = |at: usize| four[at + 1].t - four[at].t;
        let gain = |at: usize| step(at) / gap(at) - step(at - 1) / gap(at - 1);
        let differs = |a: f64, b: f64| (a - b).abs() > tolerance::PULSE * a.abs().max(b.abs());
        (step(2) - 2.0 * step(1) + step(0)).abs()
            > tolerance::ROUNDED_BEND * rounding_step + tolerance::LAST_DIGIT * step(1).abs()
            && differs(step(1) - step(0), step(2) - step(1))
            && differs(gain(1) / gap(1), gain(2) / gap(2))
            && differs(gain(1) / (gap(0) + gap(1)), gain(2) / (gap(1) + gap(2)))
    });
    pulses.count() * 4 > flight.len().max(20)
}
