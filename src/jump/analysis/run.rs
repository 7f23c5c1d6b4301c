//! Starting, stopping and turning, on the ground and in the air.

use crate::base::units::{Pixels, Seconds, Speed, Ticks, Tiles};
use crate::jump::sim::{Age, Ground, Input, Params, Side, State, World, step};

/// A change that takes longer is said never to end.
const LONGEST: Seconds = Seconds(6.0);
/// Drag brings a speed ever nearer its end. It is there once a tick moves it by less than this share of the top.
const SETTLED: f64 = 1e-4;
/// High enough that one tick's fall never lands.
const ALOFT: Tiles = Tiles(1e5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Gait {
    Ground,
    Air,
    Sprint,
}

/// One change of speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    /// Before the first tick, and after each until it stays the same.
    pub speeds: Vec<Speed>,
    /// To top speed for a start, and otherwise to rest. `None` if it never gets there.
    pub taken: Option<(Ticks, Pixels)>,
}

impl Gait {
    pub fn all_in(params: &Params) -> Vec<Self> {
        let mut all = vec![Self::Ground, Self::Air];
        all.extend(params.run.sprint_speed.map(|_| Self::Sprint));
        all
    }

    /// The start, the stop and the turn.
    pub fn ramps(self, params: &Params) -> [Ramp; 3] {
        let starting = self.steer(params, Speed::ZERO, Some(Side::Right));
        let reached = starting[starting.len() - 1].vx.if_on();
        let start = Ramp::along(&starting, |speed| Some(speed) == reached);
        // With no steering in the air, the body brings its speed from the ground.
        let top = reached.unwrap_or(params.run.speed);
        let [stop, turn] = [None, Some(Side::Left)].map(|held| {
            Ramp::along(&self.steer(params, top, held), |speed| speed <= top * SETTLED)
        });
        [start, stop, turn]
    }

    fn steer(self, params: &Params, from: Speed, run: Option<Side>) -> Vec<State> {
        let input = Input { run, sprint: self == Self::Sprint, ..Input::NONE };
        let mut states = vec![State { vx: from, ..State::start(params, &World::FLAT) }];
        for _ in 0..params.tick.ticks_in(LONGEST).0 {
            let mut before = states[states.len() - 1];
            if self == Self::Air {
                let (y, last_ground) = (ALOFT * params.tile, Age::NEVER);
                before = State { y, vy: Speed::ZERO, ground: Ground::Air, last_ground, ..before };
            }
            let after = step(params, &World::FLAT, before, input).0;
            if (after.vx - before.vx).abs() <= params.run.fastest() * SETTLED {
                break;
            }
            states.push(after);
        }
        states
    }
}

impl Ramp {
    fn along(states: &[State], has_arrived: impl Fn(Speed) -> bool) -> Self {
        let end = states.iter().position(|state| has_arrived(state.vx));
        let taken = end.map(|end| {
            let furthest =
                states[..=end].iter().map(|state| state.x).fold(states[0].x, Pixels::max);
            (Ticks(end as u32), furthest - states[0].x)
        });
        Self { speeds: states.iter().map(|state| state.vx).collect(), taken }
    }
}

#[cfg(test)]
mod tests {
    use super::Gait;
    use crate::jump::tuning::tests::tuned;

    /// Ticks and pixels of the start, the stop and the turn.
    fn figures(gait: Gait, knobs: &str) -> [Option<(u32, f64)>; 3] {
        let tuning = tuned(&format!("tile=10 tick=10 run-speed=4 {knobs}"));
        let round = |pixels: f64| (pixels * 1e6).round() / 1e6;
        gait.ramps(&tuning.params())
            .map(|ramp| ramp.taken.map(|(ticks, far)| (ticks.0, round(far.0))))
    }

    #[test]
    fn each_change_takes_its_own_time_and_covers_the_sum_of_its_speeds() {
        let ramps = "accel-time=0.4 brake-time=0.5 turn-time=0.2";
        // In pixels a tick: 1+2+3+4, then 3.2+2.4+1.6+0.8, then 2.
        assert_eq!(figures(Gait::Ground, ramps), [(4, 10.0), (5, 8.0), (2, 2.0)].map(Some));
        // Half the rates, up to half the speed: 0.5+1+1.5+2, then 1.6+1.2+0.8+0.4, then 1.
        let slower = format!("{ramps} air-control=0.5 air-run-speed=2");
        assert_eq!(figures(Gait::Air, &slower), [(4, 5.0), (5, 4.0), (2, 1.0)].map(Some));
        // The same rates, up to 6.
        let [start, _, turn] = figures(Gait::Sprint, &format!("{ramps} sprint-speed=6"));
        assert_eq!([start, turn], [(6, 21.0), (3, 6.0)].map(Some));
    }

    #[test]
    fn a_turn_takes_the_acceleration_time_unless_it_has_its_own() {
        assert_eq!(figures(Gait::Ground, "accel-time=0.4 brake-time=1")[2], Some((4, 6.0)));
    }

    #[test]
    fn with_no_steering_in_the_air_nothing_ends() {
        assert_eq!(figures(Gait::Air, "air-control=0"), [None; 3]);
    }
}
