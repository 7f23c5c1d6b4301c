//! Whole runs of the step function: a script in a world, or one jump on flat ground.

use super::{Bounce, Events, Input, Params, Side, State, World, step};
use crate::base::units::{Pixels, Seconds, Speed, Ticks};

/// A jump that has not landed by now is given up on.
const LONGEST_FLIGHT: Seconds = Seconds(30.0);

/// One tick of a run: the buttons, and the body after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub input: Input,
    pub state: State,
    pub events: Events,
}

/// Steps from `start` once per input. The first sample is `start` itself.
pub fn replay(
    params: &Params,
    world: &World,
    start: State,
    inputs: impl IntoIterator<Item = Input>,
) -> impl Iterator<Item = Sample> {
    let rest = Sample { input: Input::default(), state: start, events: Events::default() };
    std::iter::once(rest).chain(inputs.into_iter().scan(start, move |state, input| {
        let events;
        (*state, events) = step(params, world, *state, input);
        Some(Sample { input, state: *state, events })
    }))
}

/// How long the jump button stays down, from tick 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Full,
    For(Ticks),
}

impl Hold {
    pub const TAP: Self = Self::For(Ticks(1));

    pub fn is_down_on(self, tick: Ticks) -> bool {
        match self {
            Self::Full => true,
            Self::For(ticks) => tick <= ticks,
        }
    }
}

/// One jump while holding right. Sample 0 is the take-off and the last is the landing.
#[derive(Clone, Debug, PartialEq)]
pub struct Arc(pub Vec<Sample>);

impl Arc {
    /// On flat ground, from a run at top speed.
    pub fn fly(params: &Params, hold: Hold) -> Self {
        Self(running_jump(params, hold).collect())
    }

    /// A held jump from standing. The press comes before any steering, which could reach top
    /// speed in one tick.
    pub fn from_rest(params: &Params) -> Self {
        let start = State::start(params, &World::FLAT);
        let press = Input { jump: true, ..Input::NONE };
        let mut samples: Vec<Sample> = replay(params, &World::FLAT, start, [press]).collect();
        samples.extend(jump(params, &World::FLAT, samples[1].state, |_| true).skip(1));
        Self(samples)
    }

    /// From any state in any world, with the button down on the ticks that `is_down` picks.
    pub fn fly_in(
        params: &Params,
        world: &World,
        start: State,
        is_down: impl Fn(Ticks) -> bool,
    ) -> Self {
        Self(jump(params, world, start, is_down).collect())
    }

    /// A bounce off flat ground at top speed, with the button down throughout or not at all.
    pub fn bounce(params: &Params, bounce: Bounce, held: bool) -> Self {
        let mut start =
            State { vx: params.run.speed, jump_held: held, ..State::start(params, &World::FLAT) };
        start.bounce(params, bounce);
        Self::fly_in(params, &World::FLAT, start, |_| held)
    }

    pub fn flight(&self) -> Flight {
        Flight::along(self.0.iter().copied())
    }
}

fn running_jump(params: &Params, hold: Hold) -> impl Iterator<Item = Sample> {
    let start = State { vx: params.run.speed, ..State::start(params, &World::FLAT) };
    jump(params, const { &World::FLAT }, start, move |tick| hold.is_down_on(tick))
}

fn jump(
    params: &Params,
    world: &World,
    start: State,
    is_down: impl Fn(Ticks) -> bool,
) -> impl Iterator<Item = Sample> {
    let ticks = (1..=params.tick.ticks_in(LONGEST_FLIGHT).0).map(Ticks);
    let inputs =
        ticks.map(move |tick| Input { run: Some(Side::Right), jump: is_down(tick), ..Input::NONE });
    let mut landed = false;
    replay(params, world, start, inputs).take_while(move |sample| {
        let stands = sample.state.tick != start.tick && sample.state.ground.is_firm();
        !std::mem::replace(&mut landed, stands)
    })
}

/// The figures of an arc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flight {
    pub apex: Pixels,
    /// The first tick at the top.
    pub apex_tick: Ticks,
    /// The first tick that ends at or below the take-off height.
    pub airtime: Ticks,
    pub distance: Pixels,
    /// `None` if it never lands.
    pub landing_speed: Option<Speed>,
}

impl Flight {
    pub fn of(params: &Params, hold: Hold) -> Self {
        Self::along(running_jump(params, hold))
    }

    /// The apex and its tick, for half the steps of the whole flight.
    pub fn top(params: &Params, hold: Hold) -> (Pixels, Ticks) {
        let mut before = Pixels::ZERO;
        let is_rising =
            |sample: &Sample| sample.state.y >= std::mem::replace(&mut before, sample.state.y);
        let rise = Self::along(running_jump(params, hold).take_while(is_rising));
        (rise.apex, rise.apex_tick)
    }

    fn along(samples: impl Iterator<Item = Sample>) -> Self {
        let (mut flight, mut takeoff) = (Self::default(), None);
        for (tick, Sample { state, events, .. }) in (0..).map(Ticks).zip(samples) {
            if state.y > flight.apex {
                // Two ticks can share the top up to rounding; the first of them is the apex.
                if state.y > flight.apex * (1.0 + 1e-12) {
                    flight.apex_tick = tick;
                }
                flight.apex = state.y;
            }
            flight.airtime = tick;
            flight.distance = state.x - *takeoff.get_or_insert(state.x);
            flight.landing_speed = events.landed;
        }
        flight
    }

    /// It leaves the ground and comes back.
    pub fn is_a_jump(&self) -> bool {
        self.apex > Pixels::ZERO && self.landing_speed.is_some()
    }
}
