//! The dash: a straight line at one speed, for a set number of ticks.

use std::f64::consts::FRAC_1_SQRT_2;

use super::collide::Motion;
use super::{
    Age, Dash, DashDirections, DashParams, DashRefill, Events, Ground, Input, Mode, Params, Side,
    State,
};
use crate::base::units::{Speed, Ticks};

impl Dash {
    /// The velocity, across and up, of this speed along its line.
    fn at(self, speed: Speed) -> (Speed, Speed) {
        let is_diagonal = self.across.is_some() && self.up != 0;
        let each = if is_diagonal { speed * FRAC_1_SQRT_2 } else { speed };
        (each * self.across.map_or(0.0, Side::sign), each * f64::from(self.up))
    }
}

impl State {
    /// The dash that this tick is part of: one that goes on, or one that a press starts.
    pub(super) fn next_dash(
        &mut self,
        params: &Params,
        input: Input,
        events: &mut Events,
    ) -> Option<Dash> {
        let rules = params.dash.as_ref()?;
        let pressed = !std::mem::replace(&mut self.dash_held, input.dash) && input.dash;
        self.facing = input.run.unwrap_or(self.facing);
        self.dash_cooldown = self.dash_cooldown.previous();
        if self.has_footing() || (rules.refill == DashRefill::AnyContact && self.wall.is_some()) {
            self.dashes_left = rules.in_air;
        }
        match self.mode {
            Mode::Dashing(dash) if dash.ticks_left > 0 => return Some(dash),
            Mode::Dashing(dash) => self.end_dash(rules, dash),
            _ => {}
        }
        let is_ready =
            self.dash_cooldown == Ticks::ZERO && (self.has_footing() || self.dashes_left > 0);
        events.dashed = pressed && is_ready;
        events.dashed.then(|| self.start_dash(rules, input))
    }

    fn start_dash(&mut self, rules: &DashParams, input: Input) -> Dash {
        let up = match rules.directions {
            DashDirections::Level => 0,
            // There is no dashing into the floor.
            _ => i8::from(input.up) - i8::from(input.down && !self.ground.is_firm()),
        };
        let across = match rules.directions {
            _ if up == 0 => Some(self.facing),
            DashDirections::Eight => input.run,
            _ => None,
        };
        if up > 0 {
            (self.ground, self.last_ground) = (Ground::Air, Age::NEVER);
        }
        let dash =
            Dash { ticks_left: u16::try_from(rules.ticks.0).unwrap_or(u16::MAX), across, up };
        (self.dashes_left, self.dash_cooldown) =
            (self.dashes_left.saturating_sub(1), rules.cooldown);
        (self.vy, self.drift, self.lift) = (dash.at(rules.speed).1, Speed::ZERO, Speed::ZERO);
        (self.rise, self.steering_lock) = (None, Ticks::ZERO);
        dash
    }

    /// A jump cannot cut a dash short, but its press waits in the buffer.
    #[cold]
    pub(super) fn dash(
        &mut self,
        params: &Params,
        dash: Dash,
        input: Input,
        events: &mut Events,
    ) -> Option<Motion> {
        let rules = params.dash.as_ref()?;
        self.expire_press(params, events);
        self.mode = Mode::Dashing(Dash { ticks_left: dash.ticks_left - 1, ..dash });
        let (vx, vy) = dash.at(rules.speed);
        let dy = if rules.with_gravity {
            self.integrate(params, input, None).dy
        } else {
            self.vy = vy;
            vy * params.dt
        };
        self.vx = vx;
        Some(Motion { dx: vx * params.dt, dy })
    }

    fn end_dash(&mut self, rules: &DashParams, dash: Dash) {
        let (vx, vy) = dash.at(rules.exit_speed);
        self.vx = vx;
        if !rules.with_gravity && !self.ground.is_firm() {
            self.vy = if dash.up > 0 { vy * rules.exit_up } else { vy };
        }
    }
}
