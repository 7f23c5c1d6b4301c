//! A pretend game with a planted bug, for seeing Watch at work before there is a real one.

use crate::base::units::Seconds;
use crate::jump::sim::{Input, Params, Sample, State, World, replay};

/// How long each press lasts, round and round: mostly full jumps, with taps and partial ones between.
const HOLDS: [f64; 6] = [2.0, 2.0, 0.05, 2.0, 0.1, 0.03];
const REST: Seconds = Seconds(0.5);

/// An endless run on flat ground, in a game that applies the tuning's gravity twice.
pub fn buggy_game(tuned: &Params) -> impl Iterator<Item = Sample> + use<> {
    let mut params = *tuned;
    params.jump.rise_gravity = params.jump.rise_gravity * 2.0;
    params.jump.fall_gravity = params.jump.fall_gravity * 2.0;
    let ticks = |time| params.tick.ticks_in(time).0.max(1) as usize;
    let airtime =
        crate::jump::sim::Flight::of(&params, crate::jump::sim::Hold::Full).airtime.0 as usize;
    let jump = |hold| {
        let (rest, held) = (ticks(REST), ticks(Seconds(hold)));
        (0..rest + airtime).map(move |tick| Input {
            jump: (rest..rest + held).contains(&tick),
            ..Input::default()
        })
    };
    let inputs = HOLDS.into_iter().flat_map(jump).chain([Input::default(); 2]);
    let round: Vec<_> =
        replay(&params, &World::FLAT, State::start(&params, &World::FLAT), inputs).collect();
    round.into_iter().cycle().zip(0..).map(|(mut sample, tick)| {
        sample.state.tick.0 = tick;
        sample
    })
}
