//! Judges a drill's launches, and words what became of its last press.

use super::reading::Reading;
use super::script::Window;
use super::stage::Stage;
use crate::base::text::{counted, number};
use crate::base::units::{Seconds, Ticks};
use crate::jump::sim::{JumpKind, Sample};

/// A longer list of launches is given as a count.
const MOST_LISTED: usize = 4;

/// As in "pressed 5 ticks after the ledge: refused; 0.10 s promises 5".
pub fn jumps(
    stage: &Stage,
    samples: &[Sample],
    wanted: &[JumpKind],
    window: Option<Window>,
) -> Reading {
    let launch = |(tick, sample): (usize, &Sample)| Some((tick, sample.events.jumped?.kind));
    let (ticks, kinds): (Vec<usize>, Vec<JumpKind>) =
        samples.iter().enumerate().filter_map(launch).unzip();
    let met = kinds == wanted;
    let is_press = |&tick: &usize| samples[tick].input.jump && !samples[tick - 1].input.jump;
    let Some(press) = (1..samples.len()).rfind(is_press) else {
        let seen = format!("nothing pressed: {}", listed(&kinds));
        return Reading::new(
            met,
            seen,
            listed(wanted),
            ticks.first().copied().unwrap_or(samples.len() - 1),
        );
    };
    let (earlier, answered) = kinds.split_at(ticks.partition_point(|&tick| tick < press));
    let (moment, timed_by) = moment(samples, press, window);
    let lead =
        if earlier.is_empty() { String::new() } else { format!("after {}, ", listed(earlier)) };
    let result = if answered.is_empty() { "refused".to_owned() } else { listed(answered) };
    let seen = format!("{lead}pressed {moment}: {result}");
    let tick = ticks.last().map_or(press, |&last| last.max(press));
    match timed_by {
        Some(window) => {
            let (time, promised) = (window.time(stage.tuning), window.promised(stage.tuning));
            Reading {
                met,
                words: format!("{seen}; {} promises {}", seconds(time), promised.0),
                tick,
            }
        }
        None => {
            let expected = match wanted.strip_prefix(earlier) {
                Some(from_this_press) => listed(from_this_press),
                None => format!("{} in all", listed(wanted)),
            };
            Reading::new(met, seen, expected, tick)
        }
    }
}

/// When a press came, and the script's window if it is that which timed it.
fn moment(samples: &[Sample], press: usize, window: Option<Window>) -> (String, Option<Window>) {
    let before = &samples[press - 1].state;
    if before.ground.is_firm() {
        return ("on the ground".to_owned(), None);
    }
    let span = |from: usize, to: usize| Ticks((to - from) as u32);
    let took_off = (1..press).rfind(|&tick| {
        samples[tick - 1].state.ground.is_firm() || samples[tick].events.jumped.is_some()
    });
    let walked_off = took_off.filter(|&tick| samples[tick].events.jumped.is_none());
    // A jump can follow on the tick after the landing, and that is the tick a buffer counts to.
    let lands = (press..samples.len())
        .take_while(|&tick| samples[tick].events.jumped.is_none())
        .find(|&tick| samples[tick].events.landed.is_some())
        .map(|tick| span(press, tick + 1));
    let after_ledge = |tick| format!("{} after the ledge", span(tick, press));
    match (window, walked_off, took_off, lands) {
        (Some(Window::Coyote), Some(tick), ..) => (after_ledge(tick), window),
        (Some(Window::Buffer), .., Some(early)) => (format!("{early} before landing"), window),
        _ if before.wall.is_some() => ("against a wall".to_owned(), None),
        (_, _, Some(tick), lands) if lands.is_none_or(|early| span(tick, press) <= early) => {
            let since_jump = format!("again {} later", span(tick, press));
            (walked_off.map_or(since_jump, after_ledge), None)
        }
        (.., Some(early)) => (format!("{early} before landing"), None),
        _ => ("in the air".to_owned(), None),
    }
}

fn listed(kinds: &[JumpKind]) -> String {
    let one = |kind: &JumpKind| match kind {
        JumpKind::Air => "an air jump".to_owned(),
        kind => format!("a {kind} jump"),
    };
    match kinds.len() {
        0 => "no jump".to_owned(),
        many @ 2.. if kinds.iter().all(|&kind| kind == kinds[0]) => {
            counted(many, &format!("{} jump", kinds[0]))
        }
        1..=MOST_LISTED => kinds.iter().map(one).collect::<Vec<_>>().join(" and "),
        many => counted(many, "jump"),
    }
}

/// Hundredths, as windows are usually written, and more places only where they are needed.
fn seconds(time: Seconds) -> String {
    let (usual, exact) = (format!("{:.2}", time.0), number(time.0, 3));
    format!("{} s", if exact.len() > usual.len() { exact } else { usual })
}
