//! Turns rows into physics ticks: the unit of time, a jittery clock, rows repeated at the render rate.

use super::format::InferredFormat;
use super::freezes::without_freezes;
use super::gaps::mended;
use super::grid::TickGrid;
use super::noise::{self, Noise};
use super::point::Point;
use super::timestep::Timestep;
use super::track::{Track, USUAL_RATES};
use crate::base::units::Seconds;
use crate::judge::log::rows::{Clock, Options, Repeats, Row, TimeUnit};
use crate::judge::log::stats::median;
use crate::judge::log::tolerance;

/// Windows with movement in them that are searched for rows written per frame.
const GRID_SEARCHES: u32 = 4;

/// Heights are still the log's own y.
pub fn track<'a>(rows: &'a [Row], options: &Options, format: &mut InferredFormat) -> Track<'a> {
    let rounding_step = options.rounding_step.or_else(|| noise::rounding_step(rows));
    format.rounding_step = rounding_step.unwrap_or(format.rounding_step);
    let gaps = Gaps::of(rows);
    let unit = gaps.map(|gaps| options.time_unit.unwrap_or_else(|| gaps.unit(rows)));
    format.time_unit = unit.or(format.time_unit);
    let seconds = unit.and_then(TimeUnit::seconds);
    let point = |row: usize, tick: f64| Point { row, tick, height: rows[row].y, speed: 0.0 };
    let fixed = |period: f64, relative_error: f64| {
        seconds.map_or(Timestep::Counted, |unit| fixed_timestep(period * unit, relative_error))
    };
    let repeats = match options.repeats {
        Some(Repeats::Keep) => None,
        chosen => Repetition::of(rows, format.rounding_step, chosen.is_some()),
    };

    let grid =
        seconds.filter(|_| repeats.is_none()).and_then(|unit| grid(rows, unit, options, format));

    let (points, timestep) = match (gaps, repeats) {
        _ if let Some(grid) = grid => {
            (mended(grid.points(rows)), fixed_timestep(grid.rate.recip(), tolerance::EXACT_PERIOD))
        }
        // Rows that share a time belong to one tick.
        (Some(gaps), _)
            if options.repeats != Some(Repeats::Keep)
                && gaps.is_even(rows)
                && (gaps.has_ties || repeats.is_none()) =>
        {
            format.has_repeats |= gaps.has_ties && repeats.is_some();
            let (mut points, mut tick) = (vec![point(0, 0.0)], 0.0);
            for row in 1..rows.len() {
                let gap = rows[row].t - rows[row - 1].t;
                if gap > 0.0 {
                    let ticks = if unit == Some(TimeUnit::Ticks) { gap } else { gap / gaps.usual };
                    tick += if ticks < 1.5 { 1.0 } else { ticks.round() };
                    points.push(point(row, tick));
                }
            }
            (
                mended(points),
                fixed((rows[rows.len() - 1].t - rows[0].t) / tick, tolerance::EXACT_PERIOD),
            )
        }
        (_, Some(repeats)) => {
            format.has_repeats = true;
            let points = repeats
                .ticks(rows)
                .into_iter()
                .enumerate()
                .map(|(tick, row)| point(row, tick as f64));
            let period = gaps.map_or(1.0, |gaps| gaps.mean * repeats.rows_per_tick);
            (points.collect(), fixed(period, repeats.relative_error))
        }
        (Some(gaps), None)
            if seconds.is_some()
                && options.clock.or_else(|| gaps.meaning(rows)).or(format.clock)
                    == Some(Clock::Logged) =>
        {
            format.clock = Some(Clock::Logged);
            let timed = (0..rows.len()).filter(|&row| {
                row == 0 || rows[row].t - rows[row - 1].t > gaps.mean * tolerance::SAME_TIME
            });
            let points = timed.map(|row| point(row, (rows[row].t - rows[0].t) / gaps.mean));
            let unit = seconds.unwrap_or(1.0);
            let (mean, relative_error) = (Seconds(gaps.mean * unit), time_rounding(rows, unit));
            (
                points.collect(),
                Timestep::Varying { mean, relative_error: (relative_error / mean) as f32 },
            )
        }
        (gaps, None) => {
            if seconds.is_some() && gaps.is_some_and(|gaps| !gaps.is_even(rows)) {
                format.clock = Some(Clock::Steady);
            }
            // A loop that falls behind catches up within a tick or so, and a coarse clock is out by one of its steps.
            let timestep = gaps.map_or(Timestep::Counted, |gaps| {
                fixed(
                    gaps.mean,
                    tolerance::EVEN_GAP + (gaps.usual / gaps.mean).max(1.0) / rows.len() as f64,
                )
            });
            ((0..rows.len()).map(|row| point(row, row as f64)).collect(), timestep)
        }
    };
    let points = without_freezes(points, rows, format.rounding_step);
    let noise = Noise::of(&points, format.rounding_step);
    format.is_ragged |= timestep == Timestep::Counted && is_ragged(&points, format.rounding_step);
    Track::new(rows, points, timestep, seconds, noise)
}

fn grid(
    rows: &[Row],
    unit: f64,
    options: &Options,
    format: &mut InferredFormat,
) -> Option<TickGrid> {
    let is_ruled_out = options.repeats == Some(Repeats::Keep) || options.clock.is_some();
    if is_ruled_out || (format.grid.is_none() && format.grid_searches >= GRID_SEARCHES) {
        return None;
    }
    let moves =
        rows.windows(2).filter(|pair| (pair[1].y - pair[0].y).abs() > tolerance::LEAST_MOVE);
    format.grid_searches += u32::from(moves.count() > 100);
    format.grid = TickGrid::of(rows, unit, format.rounding_step, format.grid);
    format.grid
}

/// Gravity changes a step by the same amount on each tick, so brisk steps that speed up and slow down by turns differ in length.
fn is_ragged(points: &[Point], rounding_step: f64) -> bool {
    let steps =
        points.windows(4).map(|four| [0, 1, 2].map(|at| four[at + 1].height - four[at].height));
    let brisk = steps.filter(|[a, b, c]| {
        a * b > 0.0
            && b * c > 0.0
            && b.abs() > (tolerance::BRISK_STEP * rounding_step).max(tolerance::LEAST_BRISK_MOVE)
    });
    let (mut all, mut uneven) = (0, 0);
    for [a, b, c] in brisk.take(500) {
        all += 1;
        uneven += usize::from(
            (b - a) * (c - b) < 0.0
                && (b - a).abs().min((c - b).abs()) > tolerance::RAGGED_STEP * b.abs(),
        );
    }
    uneven >= 6 && 4 * uneven > all
}

/// What times are rounded to, if that is enough to matter.
fn time_rounding(rows: &[Row], unit: f64) -> Seconds {
    let divides = |rounding_step: &f64| {
        let mut counts = Gaps::all(rows).take(32).map(|gap| gap * unit / rounding_step);
        counts.all(|count| (count - count.round()).abs() < tolerance::WHOLE_GAP)
    };
    Seconds([1e-3, 1e-4].into_iter().find(divides).unwrap_or(0.0))
}

fn fixed_timestep(period: f64, relative_error: f64) -> Timestep {
    let error = |rate: &f64| (rate * period - 1.0).abs();
    let usual = USUAL_RATES
        .into_iter()
        .min_by(|a, b| error(a).total_cmp(&error(b)))
        .filter(|rate| error(rate) <= relative_error);
    let relative_error = relative_error + usual.as_ref().map_or(0.0, error);
    Timestep::Fixed {
        period: Seconds(usual.map_or(period, f64::recip)),
        relative_error: relative_error as f32,
    }
}

/// The times between rows, in the log's own unit.
#[derive(Clone, Copy)]
struct Gaps {
    /// The median of those above zero.
    usual: f64,
    /// Pauses left out.
    mean: f64,
    has_ties: bool,
}

impl Gaps {
    fn all(rows: &[Row]) -> impl Iterator<Item = f64> {
        rows.windows(2).map(|pair| pair[1].t - pair[0].t)
    }

    fn of(rows: &[Row]) -> Option<Self> {
        let usual =
            median(&mut Self::all(rows).filter(|gap| *gap > 0.0).take(255).collect::<Vec<_>>());
        // Ticks run in bursts make the median tiny, so a pause is measured against the overall mean too.
        let pause =
            tolerance::PAUSE * usual.max((rows[rows.len() - 1].t - rows[0].t) / rows.len() as f64);
        let (mut sum, mut count, mut has_ties) = (0.0, 0.0, false);
        for gap in Self::all(rows).filter(|gap| *gap <= pause) {
            (sum, count, has_ties) = (sum + gap, count + 1.0, has_ties || gap == 0.0);
        }
        (usual.is_normal() && sum.is_normal()).then_some(Self {
            usual,
            mean: sum / count,
            has_ties,
        })
    }

    /// No game ticks slower than twice a second or faster than 700 times.
    fn unit(self, rows: &[Row]) -> TimeUnit {
        let counts = self.usual <= 2.0 && rows.iter().all(|row| row.t.fract() == 0.0);
        match self.mean {
            mean if counts && mean < 3.0 => TimeUnit::Ticks,
            ..0.5 => TimeUnit::S,
            ..500.0 => TimeUnit::Ms,
            ..500_000.0 => TimeUnit::Us,
            _ => TimeUnit::Ns,
        }
    }

    /// Every gap is a whole number of ticks, and rows that share a time share a position.
    fn is_even(self, rows: &[Row]) -> bool {
        let (mut skips, per_tick) = (0, self.usual.recip());
        let whole = rows.windows(2).all(|pair| {
            let ticks = (pair[1].t - pair[0].t) * per_tick;
            if (ticks - 1.0).abs() < tolerance::EVEN_GAP {
                return true;
            }
            skips += usize::from(ticks > 0.0);
            if ticks == 0.0 {
                pair[0].y == pair[1].y
            } else {
                ticks > tolerance::PAUSE
                    || (ticks > 1.5 && (ticks - ticks.round()).abs() < tolerance::WHOLE_GAP)
            }
        });
        // Times printed as 0.01, 0.02, 0.04 are whole multiples too, but of their last digit.
        whole && skips * 8 < rows.len()
    }

    /// Whether the motion is smoother against the row's number or against its time. `None` if nothing moves.
    fn meaning(self, rows: &[Row]) -> Option<Clock> {
        let step = |pair: &[Row]| pair[1].y - pair[0].y;
        let largest = median(
            &mut rows
                .chunks(64)
                .map(|part| part.windows(2).map(|pair| step(pair).abs()).fold(0.0, f64::max))
                .collect::<Vec<_>>(),
        );
        // Where the gaps are equal, both readings are the same.
        let is_uneven = |four: &&[Row]| {
            Self::all(four)
                .any(|gap| (gap / (four[1].t - four[0].t) - 1.0).abs() > tolerance::EVEN_GAP)
        };
        let moving = rows
            .windows(4)
            .filter(|four| {
                four.windows(2).all(|pair| step(pair).abs() > tolerance::MOVING_SHARE * largest)
            })
            .filter(is_uneven);
        let (mut by_row, mut by_time) = (0, 0);
        for four in moving.take(400) {
            let roughness = |speed: &dyn Fn(&[Row]) -> f64| {
                (speed(&four[..2]) - 2.0 * speed(&four[1..3]) + speed(&four[2..])).abs()
            };
            let timed = roughness(&|pair| step(pair) * self.mean / (pair[1].t - pair[0].t));
            // Euler steps of uneven length lose speed in exact proportion to their own time.
            let speed = |at: usize| step(&four[at..]) / (four[at + 1].t - four[at].t);
            let gravity = |at: usize| (speed(at) - speed(at - 1)) / (four[at + 1].t - four[at].t);
            let is_euler = (gravity(1) / gravity(2) - 1.0).abs() < tolerance::EXACT_EULER;
            *if is_euler || timed < roughness(&step) { &mut by_time } else { &mut by_row } += 1;
        }
        (by_row + by_time > 2).then_some(if by_time * 2 > by_row * 3 {
            Clock::Logged
        } else {
            Clock::Steady
        })
    }
}

/// Rows written more often than the physics ran.
#[derive(Clone, Copy)]
struct Repetition {
    rows_per_tick: f64,
    relative_error: f64,
    /// A step larger than this is not rounding.
    noise: f64,
}

impl Repetition {
    /// Looks for positions that stand still in the middle of a brisk move.
    fn of(rows: &[Row], rounding_step: f64, is_certain: bool) -> Option<Self> {
        // Some whole-pixel engines move by 0 or 2 pixels and never by 1.
        let noise = tolerance::PAST_ROUNDING * rounding_step;
        let (mut ticks, mut spent, mut repeated, mut moves, mut was_brisk) =
            (0.0, 0.0, 0.0, 0.0, false);
        let (mut arrived, mut step_in) = (0, 0.0);
        for row in 1..rows.len() {
            let step_out = rows[row].y - rows[row - 1].y;
            if step_out == 0.0 {
                continue;
            }
            let is_brisk = row - arrived <= 12 && is_mid_move(step_in, step_out, noise);
            if is_brisk {
                (ticks, spent) = (ticks + 1.0, spent + (row - arrived) as f64);
                repeated += f64::from(row - arrived > 1);
                moves += f64::from(!was_brisk);
            }
            (arrived, step_in, was_brisk) = (row, step_out, is_brisk);
        }
        let is_habit = repeated > 0.0
            && (is_certain
                || (repeated >= tolerance::FEWEST_REPEATS
                    && repeated > tolerance::REPEATED_SHARE * ticks));
        // Each move's length is known to within a row, and jumps that are alike err alike.
        is_habit.then(|| Self {
            rows_per_tick: spent / ticks,
            relative_error: tolerance::REPEATED_PERIOD
                + (tolerance::ROWS_OUT_BY_CHANCE * f64::sqrt(moves))
                    .max(tolerance::ROWS_OUT_ALIKE * moves)
                    / spent,
            noise,
        })
    }

    /// The row that stands for each tick.
    fn ticks(self, rows: &[Row]) -> Vec<usize> {
        let stays: Vec<&[Row]> = rows.chunk_by(|a, b| a.y == b.y).collect();
        let step = |to: usize| {
            stays
                .get(to)
                .zip(stays.get(to.wrapping_sub(1)))
                .map_or(0.0, |(to, from)| to[0].y - from[0].y)
        };
        let (mut ticks, mut first) = (Vec::new(), 0);
        for (index, stay) in stays.iter().enumerate() {
            let share = stay.len() as f64 / self.rows_per_tick;
            let (before, step_in) = (step(index.wrapping_sub(1)), step(index));
            let could_be_one = stay.len() as f64 <= self.rows_per_tick.ceil();
            // Two ticks share the top when the steps before it run 2, 1, 0.
            let shares_top = step_in * step(index + 1) < 0.0
                && (before - 2.0 * step_in).abs() < tolerance::SHARED_TOP * step_in.abs();
            let count = match () {
                () if share < tolerance::LONGEST_REPEAT
                    && is_mid_move(step_in, step(index + 1), self.noise) =>
                {
                    1
                }
                () if could_be_one => 1 + usize::from(shares_top && stay.len() > 1),
                () => share.round().max(1.0) as usize,
            };
            // The last row of a rest is the take-off; the first of any other stay is the tick's own.
            let last = if count > 2 || index == 0 { stay.len() - 1 } else { stay.len() / 2 };
            ticks.extend((0..count).map(|tick| {
                first
                    + if count == 1 && index > 0 {
                        0
                    } else {
                        last * tick.max(usize::from(count == 1)) / (count - 1).max(1)
                    }
            }));
            first += stay.len();
        }
        ticks
    }
}

fn is_mid_move(step_in: f64, step_out: f64, noise: f64) -> bool {
    let (small, large) = (step_in.abs().min(step_out.abs()), step_in.abs().max(step_out.abs()));
    step_in * step_out > 0.0 && small > noise && large < tolerance::SAME_MOVE * small
}
