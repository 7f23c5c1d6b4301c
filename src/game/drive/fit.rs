//! Turns a tuning's knobs until our step does what the engine did.

use super::trials::Measurement;
use crate::base::text;
use crate::base::units::Ticks;
use crate::jump::analysis::{GameMove, GameMoves, Measured};
use crate::jump::sim::{Flight, Hold, Release};
use crate::jump::tuning::{Edit, Knob, Tuning, knobs};

/// Enough for a game's constants, and few enough to drop the noise of 32-bit positions.
const DIGITS: usize = 4;
const HALVINGS: usize = 30;
/// Speeds within this share are the same.
const SAME_SPEED: f64 = 0.002;

struct Fit<'a> {
    found: &'a Measurement,
    /// What the scripts did on the stand-in.
    scripts: &'a GameMoves,
    tuning: Tuning,
}

fn tidy(number: f64) -> f64 {
    text::significant(number, DIGITS).parse().unwrap_or(number)
}

/// The usual loss of speed from one tick to the next.
fn usual_loss(speeds: &[f64]) -> Option<f64> {
    let mut losses: Vec<f64> = speeds.windows(2).map(|pair| pair[0] - pair[1]).collect();
    losses.sort_by(f64::total_cmp);
    let middle = *losses.get(losses.len() / 2)?;
    // Their mean is finer than any one of them.
    losses.retain(|loss| (loss / middle - 1.0).abs() < 0.05);
    let mean = losses.iter().sum::<f64>() / losses.len() as f64;
    (mean > 0.0).then_some(mean)
}

impl Fit<'_> {
    fn set(&mut self, knob: &'static Knob, number: f64) {
        self.edit(Edit::number(knob, number));
    }

    /// A value that the knob does not take is left, and its move stays in doubt.
    fn edit(&mut self, edit: Edit) {
        self.tuning = self.tuning.edited(&[edit]).unwrap_or(self.tuning);
    }

    fn set_speed(&mut self, knob: &'static Knob, speed: f64) {
        self.set(knob, tidy(speed) / self.tuning.game.tile.0);
    }

    fn modelled(&self, game_move: GameMove) -> f64 {
        game_move.modelled(&Measured::of(&self.tuning))
    }

    /// The engine's figure, if our step gives another.
    fn missed(&self, game_move: GameMove) -> Option<f64> {
        let wanted = *self.found.moves.get(&game_move)?;
        (!game_move.agrees(wanted, self.modelled(game_move))).then_some(wanted)
    }

    /// The engine's figure, unless the scripts gave it too. Their own numbers are then the best.
    fn news(&self, game_move: GameMove) -> Option<f64> {
        let wanted = *self.found.moves.get(&game_move)?;
        let is_known =
            self.scripts.get(&game_move).is_some_and(|&own| game_move.agrees(wanted, own));
        (!is_known).then_some(wanted)
    }

    /// Looks between two values for the one that gives the engine's figure. More comes with `high`.
    fn solve(&mut self, knob: &'static Knob, [mut low, mut high]: [f64; 2], game_move: GameMove) {
        let Some(wanted) = self.missed(game_move) else { return };
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            self.set(knob, middle);
            *if self.modelled(game_move) < wanted { &mut low } else { &mut high } = middle;
        }
        self.set(knob, tidy(high));
    }

    fn arc(&mut self) {
        const ARC: [GameMove; 3] = [GameMove::StandingJump, GameMove::TimeToTop, GameMove::Airtime];
        let (found, rate) = (self.found, self.found.rate);
        if ARC.iter().all(|&game_move| self.news(game_move).is_none()) {
            return;
        }
        let (height, top) = (found.moves[&ARC[0]], found.moves[&ARC[1]]);
        let (rising, falling) =
            found.jump_speeds.split_at((top as usize).min(found.jump_speeds.len()));
        let by_formula = 2.0 * height * (rate / top).powi(2);
        let gravity = usual_loss(rising).map_or(by_formula, |loss| loss * rate);
        let cap = self.fall_cap();
        let is_free = |speed: &&f64| cap.is_none_or(|cap| -**speed < cap * (1.0 - SAME_SPEED));
        let falling: Vec<f64> = falling.iter().take_while(is_free).copied().collect();
        let fall_mult = usual_loss(&falling).map_or(1.0, |loss| loss * rate / gravity);
        if !found.fall_speeds.is_empty() {
            self.set_speed(&knobs::MAX_FALL, cap.unwrap_or_default());
        }
        let launch = self.tuning.constants().jump_speed.0;
        self.set(&knobs::GRAVITY, tidy(gravity));
        self.set(&knobs::JUMP_SPEED, launch);
        self.set(&knobs::FALL_MULT, (fall_mult * 200.0).round() / 200.0);
        // The launch that was read may be right, in another order of the tick.
        let own_order =
            Edit { knob: &knobs::INTEGRATOR, value: knobs::INTEGRATOR.get(&self.tuning) };
        let orders = ["late", "euler"].map(|word| Edit::word(&knobs::INTEGRATOR, word));
        for order in orders.into_iter().filter(|_| self.scripts.is_empty()).chain([own_order]) {
            if self.missed(ARC[0]).is_some() {
                self.edit(order);
            }
        }
        let speeds = [0.0, 4.0 * (gravity.max(by_formula) * height).sqrt()];
        self.solve(&knobs::JUMP_SPEED, speeds, ARC[0]);
        if self.missed(ARC[1]).is_some() {
            self.set(&knobs::GRAVITY, tidy(by_formula));
            self.solve(&knobs::JUMP_SPEED, speeds, ARC[0]);
        }
        self.solve(&knobs::FALL_MULT, [10.0, 0.1], ARC[2]);
    }

    /// The speed that a long fall settles at.
    fn fall_cap(&self) -> Option<f64> {
        const STEADY_TICKS: usize = 6;
        let mut stretches = self.found.fall_speeds.windows(STEADY_TICKS);
        let is_steady = |speeds: &&[f64]| {
            speeds[0] < 0.0
                && speeds.iter().all(|speed| (speed / speeds[0] - 1.0).abs() < SAME_SPEED)
        };
        stretches.rfind(is_steady).map(|speeds| -speeds.iter().sum::<f64>() / STEADY_TICKS as f64)
    }

    /// Of the rules that give the tap, takes the one that is nearest for a longer hold too.
    fn release(&mut self) {
        let tap = GameMove::TappedJump;
        let Some(wanted) = self.news(tap).and(self.missed(tap)) else { return };
        if tap.agrees(wanted, self.found.moves[&GameMove::StandingJump]) {
            return self.edit(Edit::word(&knobs::RELEASE, "none"));
        }
        let rules: [(&str, &Knob, [f64; 2]); 4] = [
            ("cut", &knobs::CUT, [0.0, 1.0]),
            ("clamp", &knobs::CUT, [0.0, 1.0]),
            ("gravity", &knobs::RELEASE_GRAVITY, [20.0, 1.0]),
            ("sustain", &knobs::SUSTAIN_CUT, [0.0, 1.0]),
        ];
        let (before, mut fits) = (self.tuning, Vec::new());
        // A sustain is part of the held jump, which is fitted already.
        let sustains = matches!(before.params().release.model, Release::Sustain(_));
        for (word, knob, range) in rules {
            if (word == "sustain") == sustains {
                self.tuning = before;
                self.edit(Edit::word(&knobs::RELEASE, word));
                self.solve(knob, range, tap);
                let miss = self.found.longer_tap.map_or(0.0, |(ticks, height)| {
                    let flight = Flight::of(&self.tuning.params(), Hold::For(Ticks(ticks as u32)));
                    (flight.apex.0 - height).abs()
                });
                fits.push(((self.missed(tap).is_some(), (miss * 10.0) as u64), self.tuning));
            }
        }
        self.tuning = fits.into_iter().min_by_key(|(miss, _)| *miss).map_or(before, |(_, fit)| fit);
    }

    fn run(&mut self) {
        let Some(speed) = self.news(GameMove::RunRight).or(self.news(GameMove::RunLeft)) else {
            return;
        };
        let speed = *self.found.moves.get(&GameMove::RunRight).unwrap_or(&speed);
        self.set_speed(&knobs::RUN_SPEED, speed);
        let times = [
            (&knobs::ACCEL_TIME, self.found.run_up_time),
            (&knobs::BRAKE_TIME, self.found.brake_time),
        ];
        for (knob, time) in times {
            if let Some(time) = time {
                self.set(knob, (time * 1000.0).round() / 1000.0);
            }
        }
    }

    fn presses(&mut self) {
        if let Some(count) = self.news(GameMove::AirJumps) {
            self.set(&knobs::AIR_JUMPS, count);
        }
        if let Some(height) = self.news(GameMove::AirJump) {
            let share = height / self.found.moves[&GameMove::StandingJump];
            self.set(&knobs::AIR_HEIGHT, (share * 100.0).round() / 100.0);
        }
        for (game_move, knob) in
            [(GameMove::Coyote, &knobs::COYOTE), (GameMove::Buffer, &knobs::BUFFER)]
        {
            // Timers count a window's last tick in different ways.
            for extra in [0.0, 0.4, 1.0, -0.4, 1.4] {
                if let Some(ticks) = self.news(game_move).and(self.missed(game_move)) {
                    self.set(knob, tidy((ticks + extra) / self.found.rate));
                }
            }
        }
    }
}

impl Measurement {
    /// `base`, changed where the engine differs from `scripts`, which are the stand-in's figures.
    pub fn fitted(&self, base: &Tuning, scripts: &GameMoves) -> Tuning {
        let mut fit = Fit { found: self, scripts, tuning: *base };
        if base.game.tick.0 != self.rate {
            fit.edit(Edit::number(&knobs::TICK, self.rate));
        }
        fit.arc();
        fit.release();
        fit.run();
        if let Some(speed) = fit.news(GameMove::RunInTheAir).and(fit.missed(GameMove::RunInTheAir))
        {
            fit.set_speed(&knobs::AIR_RUN_SPEED, speed);
        }
        fit.presses();
        fit.tuning
    }
}
