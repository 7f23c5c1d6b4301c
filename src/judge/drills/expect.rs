//! What should happen in a drill, and the sentence that says what did.

use serde::Deserialize;

use super::press;
use super::reading::Reading;
use super::script::{Played, Window};
use super::stage::Stage;
use crate::base::text::{counted, number, significant};
use crate::base::units::{Pixels, Speed};
use crate::jump::sim::{Arc, BounceKind, Death, Flight, Ground, Hold, JumpKind, Sample};

/// Two heights or speeds this close, as a share, differ only by rounding.
const SAME: f64 = 1e-6;

/// Whatever is left out is not judged, except that the body must not die.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    /// Every launch, in order.
    jumps: Option<Vec<JumpKind>>,
    /// Every launch's height, in order.
    heights: Option<Vec<Height>>,
    air_jumps_used: Option<u32>,
    /// How many times over the last jump from a moving platform takes its speed.
    platform_speeds: Option<u32>,
    dashes: Option<usize>,
    /// Off springs and enemies.
    bounces: Option<usize>,
    /// The first bounce rises as high as the tuning says.
    full_bounce: Option<bool>,
    strokes: Option<usize>,
    nudges: Option<usize>,
    bonks: Option<usize>,
    landings: Option<usize>,
    /// Times that a run is brought to a halt.
    stops: Option<usize>,
    deaths: Option<usize>,
    goal: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Height {
    /// As high as a held jump on flat ground.
    Full,
    /// Lower than that, and no higher than a one-tick tap.
    Tap,
}

impl Expect {
    /// The first thing that went wrong, or else everything that was seen.
    pub fn judge(&self, stage: &Stage, played: &Played, window: Option<Window>) -> Reading {
        let samples = played.samples.as_slice();
        let end = samples.len() - 1;
        let tally = |noun, wanted: Option<usize>, happens: fn(&Sample, &Sample) -> bool| {
            wanted.map(|wanted| count(samples, noun, wanted, happens))
        };
        let readings = [
            self.jumps.as_ref().map(|kinds| press::jumps(stage, samples, kinds, window)),
            tally("dash", self.dashes, |_, now| now.events.dashed),
            tally("bounce", self.bounces, |_, now| now.events.bounced.is_some()),
            self.full_bounce.map(|wanted| full_bounce(stage, samples, wanted)),
            tally("stroke", self.strokes, |_, now| now.events.stroked),
            self.nudges.map(|wanted| nudges(samples, wanted)),
            tally("bonk", self.bonks, |_, now| now.events.bonked),
            self.heights.as_ref().map(|wanted| heights(stage, samples, wanted)),
            self.air_jumps_used.map(|wanted| air_jumps_used(stage, samples, wanted)),
            self.platform_speeds.map(|wanted| platform_speeds(stage, samples, wanted)),
            tally("stop", self.stops, |before, now| {
                now.input.run.is_some()
                    && now.state.vx == Speed::ZERO
                    && before.state.vx != Speed::ZERO
            }),
            self.landings.map(|wanted| landings(stage, samples, wanted)),
            tally("death", self.deaths, |_, now| now.events.died.is_some()),
            self.goal.map(|wanted| goal(samples, wanted)),
        ];
        let readings: Vec<Reading> = readings.into_iter().flatten().collect();
        let words =
            readings.iter().map(|reading| reading.words.as_str()).collect::<Vec<_>>().join(", ");
        let tick = readings.first().map_or(end, |first| first.tick);
        // A death ends any wait, which is no fault in a drill that counts deaths.
        let stuck = played.stuck.clone().filter(|_| {
            let died = samples[end].events.died.is_some();
            !(died && self.deaths.is_some())
        });
        let died = self.deaths.is_none().then(|| first_death(samples)).flatten();
        let failure = died
            .or_else(|| stuck.map(|words| Reading { met: false, words, tick: end }))
            .or_else(|| readings.into_iter().find(|reading| !reading.met));
        failure.unwrap_or(Reading { met: true, words, tick })
    }
}

fn first_death(samples: &[Sample]) -> Option<Reading> {
    let (tick, death) = samples.iter().enumerate().find_map(|(i, s)| Some((i, s.events.died?)))?;
    let what = match death {
        Death::Hazard => "touched a hazard",
        Death::Enemy => "ran into an enemy",
        Death::Pit => "fell into the pit",
    };
    Some(Reading { met: false, words: format!("{what} on tick {tick}"), tick })
}

fn count(
    samples: &[Sample],
    noun: &str,
    wanted: usize,
    happens: fn(&Sample, &Sample) -> bool,
) -> Reading {
    let ticks: Vec<usize> =
        (1..samples.len()).filter(|&tick| happens(&samples[tick - 1], &samples[tick])).collect();
    let seen = match ticks[..] {
        [] => format!("no {noun}"),
        [tick] => format!("a {noun} on tick {tick}"),
        _ => counted(ticks.len(), noun),
    };
    let telling = ticks.get(wanted).or(ticks.last()).copied().unwrap_or(samples.len() - 1);
    Reading::new(ticks.len() == wanted, seen, wanted, telling)
}

fn nudges(samples: &[Sample], wanted: usize) -> Reading {
    let mut reading = count(samples, "nudge", wanted, |_, now| now.events.nudged.is_some());
    let bonk = samples.iter().position(|sample| sample.events.bonked);
    match (samples[reading.tick].events.nudged, bonk) {
        (Some(by), _) if reading.met && wanted == 1 => {
            reading.words = format!("nudged {} px past the corner", significant(by.abs().0, 3));
        }
        (None, Some(tick)) if !reading.met => {
            (reading.words, reading.tick) =
                (format!("a bonk on tick {tick} and {}", reading.words), tick);
        }
        _ => {}
    }
    reading
}

fn landings(stage: &Stage, samples: &[Sample], wanted: usize) -> Reading {
    let mut reading = count(samples, "landing", wanted, |_, now| now.events.landed.is_some());
    if let Some(speed) = samples[reading.tick].events.landed.filter(|_| reading.met && wanted == 1)
    {
        let fall = speed * stage.params.dt / stage.tuning.game.tile;
        reading.words += &format!(" at {} tiles a tick", significant(fall.0, 2));
    }
    reading
}

fn goal(samples: &[Sample], wanted: bool) -> Reading {
    let reached = samples.iter().position(|sample| sample.events.goal.is_some());
    let seen = reached
        .map_or("missed the goal".to_owned(), |tick| format!("reached the goal on tick {tick}"));
    let expected = if wanted { "to reach it" } else { "to miss it" };
    Reading::new(reached.is_some() == wanted, seen, expected, reached.unwrap_or(samples.len() - 1))
}

fn heights(stage: &Stage, samples: &[Sample], wanted: &[Height]) -> Reading {
    let [full, tap] = [Hold::Full, Hold::TAP].map(|hold| Flight::of(&stage.params, hold).apex);
    let tiles = |height: Pixels| significant((height / stage.tuning.game.tile).0, 3);
    let launches = (1..samples.len()).filter(|&tick| samples[tick].events.jumped.is_some());
    let rises: Vec<(usize, Pixels)> = launches.map(|launch| top_of(samples, launch)).collect();
    let slack = full * SAME;
    let fits = |(&(_, rise), height): (&(usize, Pixels), &Height)| match height {
        Height::Full => (rise - full).abs() <= slack,
        Height::Tap => rise <= tap + slack && rise < full - slack,
    };
    let wrong = rises.iter().zip(wanted).position(|pair| !fits(pair));
    let seen = match rises.iter().map(|&(_, rise)| tiles(rise)).collect::<Vec<_>>() {
        none if none.is_empty() => "never jumped".to_owned(),
        some => format!("rose {} tiles", some.join(" and then ")),
    };
    let expected = match wrong.map(|index| wanted[index]) {
        Some(Height::Full) => format!("the full {}", tiles(full)),
        Some(Height::Tap) => format!("a tap, well under the full {}", tiles(full)),
        None => counted(wanted.len(), "jump"),
    };
    let telling = wrong.map(|index| &rises[index]).or(rises.last());
    let met = wrong.is_none() && rises.len() == wanted.len();
    Reading::new(met, seen, expected, telling.map_or(samples.len() - 1, |&(tick, _)| tick))
}

fn full_bounce(stage: &Stage, samples: &[Sample], wanted: bool) -> Reading {
    let first = samples.iter().enumerate().find_map(|(tick, s)| Some((tick, s.events.bounced?)));
    let Some((bounce, kind)) = first.filter(|&(tick, _)| tick + 1 < samples.len()) else {
        return Reading { met: false, words: "never bounced".to_owned(), tick: samples.len() - 1 };
    };
    let full = match kind {
        BounceKind::Spring => stage.tuning.bounce.spring_height,
        BounceKind::Stomp => stage.tuning.bounce.stomp_height,
    };
    let (tick, rise) = top_of(samples, bounce + 1);
    let rise = rise / stage.tuning.game.tile;
    let expected = format!("{}the full {}", if wanted { "" } else { "less than " }, full.0);
    let seen = format!("rose {} tiles", significant(rise.0, 3));
    Reading::new((rise >= full * (1.0 - SAME)) == wanted, seen, expected, tick)
}

/// The tick and the height of a jump's top.
fn top_of(samples: &[Sample], launch: usize) -> (usize, Pixels) {
    let same_jump = |&tick: &usize| {
        let Sample { state, events, .. } = &samples[tick];
        tick == launch
            || (events.jumped.is_none() && events.died.is_none() && !state.ground.is_firm())
    };
    let rise = |tick: usize| (tick, samples[tick].state.y - samples[launch - 1].state.y);
    let rises = (launch..samples.len()).take_while(same_jump).map(rise);
    rises.fold((launch, Pixels::ZERO), |top, next| if next.1 > top.1 { next } else { top })
}

fn air_jumps_used(stage: &Stage, samples: &[Sample], wanted: u32) -> Reading {
    let left = samples.iter().map(|sample| sample.state.air_jumps_left);
    let (fewest, tick) = left.zip(0..).min().unwrap_or_default();
    let all = stage.params.air.jumps;
    let used = all.saturating_sub(fewest);
    Reading::new(
        used == wanted,
        format!("used {used} of {}", counted(all as usize, "air jump")),
        wanted,
        tick,
    )
}

/// Compares the launch with one from still ground, along the platform's own motion.
fn platform_speeds(stage: &Stage, samples: &[Sample], wanted: u32) -> Reading {
    let Stage { params, world, .. } = stage;
    let from_platform =
        (1..samples.len()).rev().find_map(|tick| match samples[tick - 1].state.ground {
            Ground::Platform(index) if samples[tick].events.jumped.is_some() => Some((tick, index)),
            _ => None,
        });
    let Some((tick, index)) = from_platform else {
        let words = "never jumped from a moving platform".to_owned();
        return Reading { met: false, words, tick: samples.len() - 1 };
    };
    let (before, after) = (samples[tick - 1].state, samples[tick].state);
    let (across, up) = before.platform_velocity(params, world, index);
    let times = if across == Speed::ZERO {
        let still = Arc::fly(params, Hold::Full).0[1].state;
        (after.vy - still.vy) / up
    } else {
        after.drift / across
    };
    let times = if times.is_finite() { times } else { 0.0 };
    let seen = format!("left with {} × the platform's speed", number(times, 2));
    Reading::new((times - f64::from(wanted)).abs() < SAME, seen, format_args!("{wanted} ×"), tick)
}
