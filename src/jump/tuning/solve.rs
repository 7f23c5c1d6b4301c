//! Solves `exact` and `tap-ratio` against the stepped jump, clear of knife edges.
//!
//! On a knife edge, speed or height is exactly zero on some tick, so the last digit of a constant
//! decides which gravity applies or when the body lands.

use super::{Basis, Constants, Edit, ReleaseModel, Targets, Tuning, Value, knobs};
use crate::base::text;
use crate::base::units::{Pixels, Speed, Ticks, Tiles};
use crate::jump::sim::{Arc, Flight, Hold, Params};

/// Relative errors in a constant that should not change the arc, from the most wanted to the least.
const MARGINS: [f64; 3] = [1e-3, 1e-4, 1e-5];

/// Formula times are tried in tenths of a tick, this far either side of the target.
const TENTHS_TRIED: i32 = 30;

/// A solved height is within this share of its target: rounding error, and no more.
const SAME_HEIGHT: f64 = 1e-9;

/// A search by halves or by ratios stops here at the latest. 40 halvings leave 12 good digits.
const MOST_GUESSES: usize = 40;

/// A boost's ticks change with the speed, so scaling to a height may need another try.
const SCALINGS: usize = 4;

/// The ticks that the choice between equally good solutions may step, which bounds its time.
const TICKS_FOR_STEADINESS: u32 = 100_000;

impl Tuning {
    /// The same jump with nothing left to solve: it starts from constants and has a plain release.
    pub fn solved(&self) -> Self {
        let solved = self.with_height_solved();
        let ratio = self.tap.tap_ratio;
        if ratio == 0.0 {
            return solved;
        }
        let mut solved = self.shortened_for_tap(ratio).unwrap_or(solved).with_tap_solved(ratio);
        solved.tap.tap_ratio = 0.0;
        solved
    }

    /// The height and time that the stepped jump reaches.
    pub fn stepped_targets(&self) -> Targets {
        let Flight { apex, apex_tick, .. } = Flight::of(&self.params(), Hold::Full);
        Targets { height: apex / self.game.tile, apex_time: self.game.tick.time_of(apex_tick) }
    }

    /// The edits that give another tuning this one's full jump and tap, whatever its engine and release.
    pub fn edits_to_match(&self) -> Vec<Edit> {
        let (Targets { height, apex_time }, params) = (self.stepped_targets(), self.params());
        let tap_ratio = Flight::of(&params, Hold::TAP).apex / Flight::of(&params, Hold::Full).apex;
        let tidy = |knob, number: f64| {
            Edit::number(knob, text::significant(number, 5).parse().unwrap_or(number))
        };
        vec![
            tidy(&knobs::HEIGHT, height.0),
            tidy(&knobs::APEX_TIME, apex_time.0),
            Edit { knob: &knobs::EXACT, value: Value::ON },
            tidy(&knobs::TAP_RATIO, tap_ratio),
        ]
    }

    fn with_height_solved(&self) -> Self {
        match self.jump.basis {
            Basis::Targets(targets) if self.jump.exact => self.exact_for(targets),
            Basis::HeightAndGravity { height, .. } if self.jump.exact => {
                let guess = self.constants();
                let launched = |jump_speed| self.with_constants(Constants { jump_speed, ..guess });
                let apex = |speed| launched(speed).top().0;
                Some(launched(speed_reaching(height * self.game.tile, guess.jump_speed, apex)))
            }
            _ => None,
        }
        .unwrap_or_else(|| self.with_constants(self.constants()))
    }

    /// Many formula times peak on the wanted tick. Each is scaled to the height, and the one
    /// nearest their middle that is not on a knife edge wins.
    fn exact_for(&self, targets: Targets) -> Option<Self> {
        let (tick, height) = (self.game.tick, targets.height * self.game.tile);
        let wanted = tick.ticks_in(targets.apex_time).max(Ticks(1));
        let by_formula = |ticks: f64| {
            let guess = self.constants_for(Targets { apex_time: tick.period() * ticks, ..targets });
            let sound =
                guess.gravity.0.is_normal() && guess.gravity.0 > 0.0 && guess.jump_speed.0 > 0.0;
            sound.then(|| self.with_constants(guess))
        };
        // Drag and thrust move the top far from the formula's time.
        let mut middle = f64::from(wanted.0);
        for _ in 0..MOST_GUESSES {
            match by_formula(middle).map(|tuning| tuning.top().1) {
                Some(top) if top.0.abs_diff(wanted.0) > 2 => {
                    middle *= f64::from(wanted.0) / f64::from(top.0.max(1));
                }
                _ => break,
            }
        }
        let stride = if self.affordable_flights() == 1 { 5 } else { 1 };
        // A longer time never peaks sooner, so each side ends at the first that is off to that side.
        let side = |away: i32| {
            let mut found = Vec::new();
            for tenths in (0..=TENTHS_TRIED).step_by(stride).skip(usize::from(away < 0)) {
                let formula = by_formula(middle + f64::from(tenths * away) / 10.0);
                let Some((tuning, top)) = formula.and_then(|tuning| tuning.scaled_to(height))
                else {
                    continue;
                };
                found.push((top.0.abs_diff(wanted.0), tuning));
                if top.cmp(&wanted) == away.cmp(&0) {
                    break;
                }
            }
            found
        };
        let candidates: Vec<(u32, Self)> = side(-1).into_iter().rev().chain(side(1)).collect();
        let least_miss = candidates.iter().map(|(miss, _)| *miss).min()?;
        let on_time: Vec<Self> =
            candidates.iter().filter(|c| c.0 == least_miss).map(|c| c.1).collect();
        let mut order: Vec<usize> = (0..on_time.len()).collect();
        order.sort_by_key(|index| index.abs_diff(on_time.len() / 2));
        let ranked: Vec<Self> = order.into_iter().map(|index| on_time[index]).collect();
        steadiest(&ranked, &[Hold::Full, Hold::TAP])
    }

    /// Gravity and launch speed scaled alike until the stepped jump is this high, and its apex tick.
    fn scaled_to(mut self, height: Pixels) -> Option<(Self, Ticks)> {
        let mut apex = self.top().0;
        for _ in 0..SCALINGS {
            let scale = Some(height / apex).filter(|scale| scale.is_finite())?;
            let Constants { gravity, jump_speed } = self.constants();
            self = self.with_constants(Constants {
                gravity: gravity * scale,
                jump_speed: jump_speed * scale,
            });
            let apex_tick;
            (apex, apex_tick) = self.top();
            if (apex / height - 1.0).abs() < SAME_HEIGHT {
                return Some((self, apex_tick));
            }
        }
        None
    }

    fn top(&self) -> (Pixels, Ticks) {
        Flight::top(&self.unsolved_params(), Hold::Full)
    }

    /// How many solutions can be tried for steadiness. Any real jump can afford them all.
    fn affordable_flights(&self) -> usize {
        let steps = self.game.tick.ticks_in(self.targets().apex_time).0 * self.game.substeps;
        // Each is flown up and down, held and tapped, three times over.
        (TICKS_FOR_STEADINESS / steps.saturating_mul(12).max(1)).max(1) as usize
    }

    /// A tap that is too low even with no cut needs a shorter sustain, which targets can make up for.
    fn shortened_for_tap(&self, ratio: f64) -> Option<Self> {
        let Basis::Targets(_) = self.jump.basis else { return None };
        let longest = self.sustain_time(self.constants().jump_speed).if_on()?;
        let uncut = |tenths: u32| {
            let mut tuning = *self;
            tuning.tap.sustain = longest * (f64::from(tenths) / 10.0);
            (tuning.tap.boost_height, tuning.tap.sustain_cut) = (Tiles::ZERO, 1.0);
            tuning.with_height_solved()
        };
        // The shorter the sustain, the higher the tap.
        const TENTHS: [u32; 11] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
        let enough = TENTHS.partition_point(|&tenths| uncut(tenths).tap_share() >= ratio);
        TENTHS[..enough].last().filter(|&&tenths| tenths < 10).map(|&tenths| uncut(tenths))
    }

    fn with_tap_solved(self, ratio: f64) -> Self {
        // From 0, the harshest release, to 1, none at all.
        let softened = |softness: f64| {
            let mut tuning = self;
            match self.tap.release {
                ReleaseModel::Cut | ReleaseModel::Clamp => tuning.tap.cut = softness,
                ReleaseModel::Sustain => tuning.tap.sustain_cut = softness,
                ReleaseModel::Gravity => tuning.tap.release_gravity = 1.0 / softness.max(0.01),
                ReleaseModel::None => {}
            }
            tuning
        };
        let (mut low, mut high, full) = (0.0, 1.0, self.top().0);
        for _ in 0..32 {
            let middle = (low + high) / 2.0;
            let tap = Flight::top(&softened(middle).unsolved_params(), Hold::TAP).0;
            *if tap / full < ratio { &mut low } else { &mut high } = middle;
        }
        // A softness that only the search's last digits keep above 0 is 0.
        let high = if low == 0.0 { low } else { high };
        let nearby =
            [0.0, -1.0, 1.0, -2.0, 2.0].map(|n| softened((high * (1.0 + n * 0.002)).min(1.0)));
        steadiest(&nearby, &[Hold::TAP]).unwrap_or(self)
    }

    fn tap_share(&self) -> f64 {
        let params = self.unsolved_params();
        Flight::top(&params, Hold::TAP).0 / Flight::top(&params, Hold::Full).0
    }
}

/// The launch speed whose `apex` is `height`, found by halves from a `guess`.
pub(super) fn speed_reaching(
    height: Pixels,
    guess: Speed,
    apex: impl Fn(Speed) -> Pixels,
) -> Speed {
    let doubled = std::iter::successors(Some(guess), |&speed| Some(speed * 2.0));
    let enough = doubled.take(MOST_GUESSES).find(|&speed| apex(speed) >= height);
    let (mut low, mut high) = (Speed::ZERO, enough.unwrap_or(guess));
    for _ in 0..MOST_GUESSES {
        let middle = (low + high) / 2.0;
        *if apex(middle) < height { &mut low } else { &mut high } = middle;
    }
    high
}

/// The first candidate that keeps the widest margin.
fn steadiest(candidates: &[Tuning], holds: &[Hold]) -> Option<Tuning> {
    let candidates = &candidates[..candidates.len().min(candidates.first()?.affordable_flights())];
    if let [only] = candidates {
        return Some(*only);
    }
    let with_margin = |margin: f64| {
        let steady =
            |t: &&Tuning| holds.iter().all(|&hold| is_steady(&t.unsolved_params(), hold, margin));
        candidates.iter().find(steady)
    };
    MARGINS.into_iter().find_map(with_margin).or(candidates.first()).copied()
}

/// Whether every tick keeps its rule when the launch speed or fall gravity is off by `margin`.
fn is_steady(params: &Params, hold: Hold, margin: f64) -> bool {
    let rules = |speed: f64, fall: f64| {
        let mut params = *params;
        params.jump.speed = params.jump.speed * speed;
        params.jump.rise_gravity = params.jump.rise_gravity / speed;
        params.jump.fall_gravity = params.jump.fall_gravity * fall;
        let arc = Arc::fly(&params, hold);
        let hanging = |vy: Speed| params.jump.hang.is_some_and(|hang| vy.abs() < hang.below);
        let rule = |vy: Speed| (vy > Speed::ZERO, vy > params.release.threshold, hanging(vy));
        (
            arc.flight().apex_tick,
            arc.0.iter().map(|sample| rule(sample.state.vy)).collect::<Vec<_>>(),
        )
    };
    let (more, less, exact) = (1.0 + margin, 1.0 - margin, rules(1.0, 1.0));
    rules(more, less) == exact && rules(less, more) == exact
}
