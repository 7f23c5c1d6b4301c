//! A drill's buttons: an input script whose counts may be anchors, so that it suits any tuning.
//!
//! `R*ledge .*coyote-1 J*apex` runs off a ledge and jumps on the last tick that coyote time promises.

use strum::VariantNames;

use super::stage::Stage;
use crate::base::text;
use crate::base::units::{Seconds, Speed, Ticks};
use crate::jump::sim::{Events, Input, Params, Sample, Script, State, World};
use crate::jump::tuning::Tuning;

/// Every tick that a drill steps, looking ahead included. Ten minutes at 60 Hz, twice over.
const MOST_TICKS: usize = 72_000;

/// An anchor that has not come by now never will.
const LONGEST_WAIT: Seconds = Seconds(30.0);

/// How much of a vain wait is kept for the replay.
const SHOWN_WAIT: Seconds = Seconds(2.0);

/// `step`, or in tests a faulty one.
pub type Step<'a> = &'a dyn Fn(&Params, &World, State, Input) -> (State, Events);

#[derive(Clone, Debug, PartialEq)]
pub struct AnchoredScript(Vec<Stretch>);

/// Buttons held for the ticks until an anchor, plus or minus windows and plain ticks.
#[derive(Clone, Debug, PartialEq)]
struct Stretch {
    input: Input,
    until: Option<Anchor>,
    /// Each with its sign.
    windows: Vec<(i64, Window)>,
    ticks: i64,
}

/// The first tick on which something happens, with the stretch's buttons held.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Anchor {
    Ledge,
    Apex,
    Landing,
    Wall,
    Bounce,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Window {
    Coyote,
    Buffer,
}

impl Window {
    pub fn time(self, tuning: &Tuning) -> Seconds {
        match self {
            Self::Coyote => tuning.grace.coyote,
            Self::Buffer => tuning.grace.buffer,
        }
    }

    /// What the seconds say, whatever the timer makes of them.
    pub fn promised(self, tuning: &Tuning) -> Ticks {
        tuning.game.tick.ticks_in(self.time(tuning))
    }
}

impl Anchor {
    fn is_at(self, before: &Sample, now: &Sample) -> bool {
        let Sample { input, state, events } = now;
        match self {
            Self::Ledge => {
                before.state.ground.is_firm() && !state.ground.is_firm() && events.jumped.is_none()
            }
            Self::Apex => state.vy <= Speed::ZERO,
            Self::Landing => events.landed.is_some(),
            Self::Wall => input.run.is_some() && state.vx == Speed::ZERO,
            Self::Bounce => events.bounced.is_some(),
            Self::Goal => events.goal.is_some(),
        }
    }
}

pub struct Played {
    pub samples: Vec<Sample>,
    /// Why the script could not be played to its end.
    pub stuck: Option<String>,
}

impl Played {
    pub fn at_rest(stage: &Stage) -> Self {
        let rest = Sample { input: Input::NONE, state: stage.start, events: Events::default() };
        Self { samples: vec![rest], stuck: None }
    }
}

impl AnchoredScript {
    pub fn parse(written: &str) -> Result<Self, String> {
        let mut stretches = Vec::new();
        Script::read_words(written, |_, word| {
            let problem =
                |advice| format!("in the script, cannot read {}; {advice}", text::quoted(word));
            Stretch::parse(word).map(|stretch| stretches.push(stretch)).map_err(problem)
        })?;
        if stretches.is_empty() {
            return Err(
                "the script is empty; write buttons and counts, as in `R*ledge RJ*landing`".into(),
            );
        }
        Ok(Self(stretches))
    }

    /// The windows that it counts by, in order.
    pub fn windows(&self) -> impl Iterator<Item = Window> {
        self.0.iter().flat_map(|stretch| &stretch.windows).map(|&(_, window)| window)
    }

    pub fn play(&self, stage: &Stage, step: Step) -> Played {
        let mut player =
            Player { stage, step, samples: Played::at_rest(stage).samples, steps_left: MOST_TICKS };
        let stuck = self.0.iter().try_for_each(|stretch| player.hold(stretch)).err();
        Played { samples: player.samples, stuck }
    }
}

impl Stretch {
    fn parse(word: &str) -> Result<Self, String> {
        let (buttons, count) = word.split_once('*').unwrap_or((word, "1"));
        let input = buttons.parse::<Script>().ok().and_then(|script| script.0.first().copied());
        let input = input.ok_or(
            "write the buttons held (L, R, U, D, J, X, or . for none), then `*` and a count",
        )?;
        let mut stretch = Self { input, until: None, windows: Vec::new(), ticks: 0 };
        for (index, term) in count.replace('-', "+-").split('+').enumerate() {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            if let Ok(ticks) = term.parse::<u32>() {
                stretch.ticks += sign * i64::from(ticks);
            } else if let Ok(window) = term.parse() {
                stretch.windows.push((sign, window));
            } else if let Ok(anchor) = term.parse::<Anchor>() {
                if index > 0 {
                    return Err(format!("`{anchor}` must come first in its count"));
                }
                stretch.until = Some(anchor);
            } else {
                let names = Anchor::VARIANTS.iter().chain(Window::VARIANTS).copied();
                return Err(format!(
                    "a count is whole ticks or a name; {}",
                    text::suggestion(term, names)
                ));
            }
        }
        Ok(stretch)
    }
}

struct Player<'a> {
    stage: &'a Stage<'a>,
    step: Step<'a>,
    samples: Vec<Sample>,
    steps_left: usize,
}

impl Player<'_> {
    fn hold(&mut self, stretch: &Stretch) -> Result<(), String> {
        let from = self.samples.len();
        if let Some(anchor) = stretch.until {
            self.hold_until(stretch.input, anchor)?;
        }
        let promised = |&(sign, window): &(i64, Window)| {
            sign * i64::from(window.promised(self.stage.tuning).0)
        };
        let more = stretch.ticks + stretch.windows.iter().map(promised).sum::<i64>();
        let waited = self.samples.len() - from;
        let Ok(length) = usize::try_from(waited as i64 + more) else {
            let back = Ticks(u32::try_from(-more).unwrap_or(u32::MAX));
            return Err(format!("the script counts back {back} from a wait of only {waited}"));
        };
        self.samples.truncate(from + length);
        (waited..length).try_for_each(|_| self.tick(stretch.input))
    }

    fn hold_until(&mut self, input: Input, anchor: Anchor) -> Result<(), String> {
        let (from, rate) = (self.samples.len(), self.stage.params.tick);
        for _ in 0..rate.ticks_in(LONGEST_WAIT).0 {
            self.tick(input)?;
            match self.samples.last_chunk() {
                Some([_, now]) if now.events.died.is_some() => {
                    return Err(format!("died before the {anchor}"));
                }
                Some([before, now]) if anchor.is_at(before, now) => return Ok(()),
                _ => {}
            }
        }
        self.samples.truncate(from + rate.ticks_in(SHOWN_WAIT).0 as usize);
        Err(format!("waited {} s for the {anchor}, which never came", LONGEST_WAIT.0))
    }

    fn tick(&mut self, input: Input) -> Result<(), String> {
        let too_long = || format!("the script runs past {MOST_TICKS} ticks, the limit for a drill");
        self.steps_left = self.steps_left.checked_sub(1).ok_or_else(too_long)?;
        let before = self.samples.last().map_or(self.stage.start, |sample| sample.state);
        let (state, events) = (self.step)(&self.stage.params, self.stage.world, before, input);
        self.samples.push(Sample { input, state, events });
        Ok(())
    }
}
