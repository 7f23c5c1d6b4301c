//! Springs and stomps: launches that no press asked for.

use super::{Age, Bounce, DashRefill, Ground, Mode, Params, Rise, State};
use crate::base::units::Speed;

impl State {
    /// Ends any dash or jump, and gives back the air jumps.
    pub fn bounce(&mut self, params: &Params, bounce: Bounce) {
        let speed = if self.jump_held { bounce.held_speed } else { bounce.speed };
        (self.vy, self.lift) = (Speed(params.precision.round(speed.0)), Speed::ZERO);
        (self.mode, self.ground) = (Mode::OnFoot, Ground::Air);
        // A jump from a window that is still open would replace the bounce.
        (self.last_press, self.last_ground, self.last_wall) = (Age::NEVER, Age::NEVER, Age::NEVER);
        self.rise = params.bounce.can_be_cut.then(|| Rise::at(self.vy));
        self.air_jumps_left = params.air.jumps;
        if let Some(dash) = params.dash.filter(|dash| dash.refill != DashRefill::Floor) {
            self.dashes_left = dash.in_air;
        }
    }
}
