//! The figures of a tuning, all taken from the stepped jump.

use crate::base::text;
use crate::base::units::{Pixels, Seconds, Speed, Ticks, Tiles};
use crate::jump::sim::{Flight, Hold, Params};
use crate::jump::tuning::{Basis, Collision, Edit, Knob, Targets, Tuning, Value, knobs};

#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    pub tuning: Tuning,
    pub params: Params,
    pub full: Flight,
    pub tap: Flight,
}

/// A grace window: what its seconds promise, and what its timer gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub time: Seconds,
    pub promised: Ticks,
    pub accepted: Ticks,
}

impl Measured {
    pub fn of(tuning: &Tuning) -> Self {
        let params = tuning.params();
        let (full, tap) = (Flight::of(&params, Hold::Full), Flight::of(&params, Hold::TAP));
        Self { tuning: *tuning, params, full, tap }
    }

    /// `None` for a tuning that starts from constants.
    pub fn targets(&self) -> Option<Targets> {
        match self.tuning.jump.basis {
            Basis::Constants(_) => None,
            _ => Some(self.tuning.targets()),
        }
    }

    /// The same jump, said in a way that has this knob in it. A height, a time or a tap that
    /// followed from constants is then the stepped one, and is solved for when it is turned.
    pub fn restated_for(&self, knob: &Knob) -> Tuning {
        let tidy = |knob, number: f64| {
            Edit::number(knob, text::significant(number, 3).parse().unwrap_or(number))
        };
        let height = tidy(&knobs::HEIGHT, self.tiles(self.full.apex).0);
        let exact = Edit { knob: &knobs::EXACT, value: Value::ON };
        let start_from = |word| Edit::word(&knobs::START_FROM, word);
        let edits = if knob == &knobs::TAP_RATIO && self.tuning.tap.tap_ratio == 0.0 {
            vec![tidy(&knobs::TAP_RATIO, self.tap_ratio())]
        } else if knob.is_stored(&self.tuning) {
            return self.tuning;
        } else if knob == &knobs::HEIGHT {
            vec![start_from("height-and-gravity"), height, exact]
        } else if knob == &knobs::APEX_TIME {
            let time = tidy(&knobs::APEX_TIME, self.seconds(self.full.apex_tick).0);
            vec![start_from("targets"), height, time, exact]
        } else {
            return self.tuning;
        };
        self.tuning.edited(&edits).unwrap_or(self.tuning)
    }

    pub fn tiles(&self, length: Pixels) -> Tiles {
        length / self.params.tile
    }

    pub fn seconds(&self, ticks: Ticks) -> Seconds {
        self.params.tick.time_of(ticks)
    }

    /// The textbook v²/2g.
    pub fn formula_apex(&self) -> Pixels {
        let jump = &self.params.jump;
        jump.speed * (jump.speed / jump.rise_gravity) / 2.0
    }

    /// The stepped apex against the design's, as a share.
    pub fn apex_error(&self) -> f64 {
        let target = self.tuning.targets().height * self.params.tile;
        (self.full.apex - target) / target
    }

    /// The full jump's airtime with a hair more gravity, and with a hair less.
    pub fn airtimes_by_float_error(&self) -> [Ticks; 2] {
        /// About the rounding of a 32-bit float.
        const FLOAT_ERROR: f64 = 1e-7;
        [FLOAT_ERROR, -FLOAT_ERROR].map(|error| {
            let mut params = self.params;
            params.jump.rise_gravity = params.jump.rise_gravity * (1.0 + error);
            Flight::of(&params, Hold::Full).airtime
        })
    }

    pub fn is_on_a_knife_edge(&self) -> bool {
        let [sooner, later] = self.airtimes_by_float_error();
        sooner != later
    }

    pub fn tap_ratio(&self) -> f64 {
        if self.full.apex > Pixels::ZERO { self.tap.apex / self.full.apex } else { 0.0 }
    }

    pub fn landing_speed(&self) -> Speed {
        self.full.landing_speed.unwrap_or_default()
    }

    /// At the cap if there is one, otherwise on landing from a flat jump.
    pub fn fall_per_tick(&self) -> Pixels {
        self.params.jump.max_fall.unwrap_or(self.landing_speed()) * self.params.dt
    }

    /// The longest fall in one tick that the user's engine is sure to catch; `None` if it sweeps.
    pub fn safe_fall_per_tick(&self) -> Option<Pixels> {
        match self.tuning.game.collision {
            Collision::Discrete => Some(Tiles(0.5) * self.params.tile),
            Collision::Bias => Some(self.tuning.game.tile_bias),
            Collision::Swept => None,
        }
    }

    /// Top speed in the air times airtime.
    pub fn gap_reach(&self) -> Tiles {
        let run = &self.tuning.run;
        run.air_run_speed.if_on().unwrap_or(run.run_speed) * self.seconds(self.full.airtime)
    }

    pub fn coyote(&self) -> Window {
        self.window(self.tuning.grace.coyote, self.params.grace.coyote)
    }

    pub fn buffer(&self) -> Window {
        self.window(self.tuning.grace.buffer, self.params.grace.buffer)
    }

    pub fn wall_coyote(&self) -> Window {
        self.window(self.tuning.wall.wall_coyote, self.params.wall.coyote)
    }

    fn window(&self, time: Seconds, accepted: Ticks) -> Window {
        Window { time, promised: self.params.tick.ticks_in(time), accepted }
    }
}
