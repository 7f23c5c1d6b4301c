//! Presses in the air: air jumps, coyote time and the buffer.

use super::arc::Rise;
use super::harness::Harness;
use super::rig::{Ground, Rig};
use crate::finding::{Aspect, Doubt, DoubtCode};
use crate::import::mapping::TimeUnit;
use crate::import::reading::{Reading, Trial, is_near};
use crate::import::role::Role;
use crate::script::{Number, untaped};
use crate::sim::{TimerOrder, TimerStyle, accepted_ticks};
use crate::text;
use crate::tuning::{Edit, knobs};
use crate::units::{Hertz, Seconds};

/// This many jumps in a row are taken to be no end of them.
const ENDLESS: usize = 8;
/// In seconds.
const LONGEST_WINDOW: f64 = 1.0;
/// A press launches, if it adds this share of the launch speed.
const LAUNCH_SHARE: f64 = 0.15;

/// Holds the button for a few ticks. Gives the first speed of the jump that starts, if one does.
pub fn press(harness: &Harness, rig: &mut Rig, mut before: f64) -> Option<Number> {
    let launch = harness.full.samples[0].rise.value;
    (0..harness.full.delay + 3).find_map(|_| {
        let sample = rig.tick(true, false);
        let gain = sample.rise.value - std::mem::replace(&mut before, sample.rise.value);
        (gain > launch * LAUNCH_SHARE && sample.rise.value > 0.0).then(|| harness.rise(&sample))
    })
}

/// Holds on to the top, and lets go for so many ticks. Gives the speed then.
pub fn top_out(rig: &mut Rig, pause: usize) -> f64 {
    _ = (0..rig.frames(3.0)).find(|_| rig.tick(true, false).rise.value <= 0.0);
    (0..pause).map(|_| rig.tick(false, false).rise.value).last().unwrap_or_default()
}

/// Jumps again at each top for as long as that works. Gives each jump's first speed.
fn chain(harness: &Harness, rig: &mut Rig, pause: usize) -> Vec<Number> {
    let (mut launches, mut before) = (Vec::new(), 0.0);
    while let Some(launch) =
        (launches.len() < ENDLESS).then(|| press(harness, rig, before)).flatten()
    {
        launches.push(launch);
        rig.remove_floor(harness.room());
        before = top_out(rig, pause);
    }
    launches
}

/// `None` where there is no end to them.
pub fn count_air_jumps(harness: &Harness, rig: &Rig) -> Option<usize> {
    Some(chain(harness, &mut rig.clone(), 2).len())
        .filter(|&it| it < ENDLESS)
        .map(|it| it.saturating_sub(1))
}

/// A press just short of the top, which is long after any coyote time.
fn jumps_while_rising(harness: &Harness) -> bool {
    let (mut rig, top) = (harness.rig.clone(), harness.full.top());
    (0..top * 3 / 4 + harness.full.delay).for_each(|_| _ = rig.tick(true, false));
    // A rise that is rounded gains a pixel now and then.
    let before =
        rig.tick(false, false).rise.value + if harness.uses_speed { harness.tick } else { 0.0 };
    top as f64 / harness.tick > 0.3 && press(harness, &mut rig, before).is_some()
}

/// The largest count up to `most` that holds, where none holds after one that does not.
fn longest(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    untaped(|| {
        if holds(1) { (1..=most).collect::<Vec<_>>().partition_point(|&it| holds(it)) } else { 0 }
    })
}

/// The jumps that there are, so many ticks after walking off a ledge.
fn jumps_late(harness: &Harness, rig: &Rig, ticks: usize) -> usize {
    let mut rig = rig.clone();
    rig.walk_off(harness.room());
    rig.wait(ticks - 1);
    chain(harness, &mut rig, 2).len()
}

/// The game on each tick of the last fall of a jump with all its air jumps, up to the landing.
fn last_fall<'a>(harness: &Harness, rig: &Rig<'a>, air_jumps: usize) -> Vec<Rig<'a>> {
    let (mut rig, mut before, mut states) = (rig.clone(), 0.0, Vec::new());
    for _ in 0..=air_jumps {
        press(harness, &mut rig, before);
        before = top_out(&mut rig, 2);
    }
    for _ in 0..rig.frames(4.0) {
        states.push(rig.clone());
        let sample = rig.tick(false, false);
        if sample.height <= 1e-9 || sample.rise.value > before * 0.5 && before < 0.0 {
            break;
        }
        before = sample.rise.value;
    }
    states
}

/// The height of the jump that follows a press so many ticks before the first tick on the floor.
fn early_jump(harness: &Harness, fall: &[Rig], ticks: usize, is_held: bool) -> Option<f64> {
    let mut rig = fall[fall.len().checked_sub(ticks)?].clone();
    let rises = |rig: &mut Rig, tick: usize| rig.tick(is_held || tick == 0, false);
    let launch = (0..ticks + harness.full.delay + 3).position(|tick| {
        rises(&mut rig, tick).rise.value > harness.full.samples[0].rise.value * LAUNCH_SHARE
    })?;
    let heights = (0..harness.full.top()).map(|tick| rises(&mut rig, tick + 1).height);
    (launch + 1 >= ticks).then(|| heights.fold(0.0, f64::max))
}

fn fit_air_jumps(harness: &Harness, rise: &Rise, count: usize, reading: &mut Reading) {
    let nudge = |value: f64| {
        (value.fract() == 0.0 && (value - count as f64).abs() <= 1.0).then_some(value + 1.0)
    };
    let literal = harness
        .literal_for(Role::Jumps, nudge, |rig| count_air_jumps(harness, rig) == Some(count + 1));
    reading.take(
        Role::AirJumps,
        literal.map_or((count as f64).into(), |it| it + (count as f64 - it.value)),
        TimeUnit::Seconds,
    );
    let [Some(first), later] =
        [2, 6].map(|pause| chain(harness, &mut harness.rig.clone(), pause).get(1).copied())
    else {
        return;
    };
    let loss = rise.gravity * harness.step();
    let is_pulled =
        rise.first_loss.value == 0.0 && harness.earlier(first, first.value + loss.value).is_some();
    let mut speed = first + if is_pulled { loss } else { rise.first_loss };
    if later.is_some_and(|it| (it.value - first.value).abs() > loss.value) {
        reading.see(Edit::word(&knobs::AIR_LAUNCH, "add"));
        let mut rig = harness.rig.clone();
        press(harness, &mut rig, 0.0);
        speed = speed - top_out(&mut rig, 2);
    } else if is_pulled {
        reading.see(Edit::word(&knobs::FIRST_TICK_GRAVITY, "air-jumps"));
    }
    if !is_near(speed.value, rise.launch.value)
        || speed
            .formula()
            .leaves()
            .iter()
            .any(|it| it.1 != 1.0 && !rise.launch.formula().leaves().contains(it))
    {
        reading.take(Role::AirSpeed, speed, reading.unit());
    }
}

pub fn fit(harness: &Harness, rise: &Rise, reading: &mut Reading, place: &str) {
    let Some(air_jumps) = count_air_jumps(harness, &harness.rig) else {
        reading.doubts.push(Doubt::new(DoubtCode::NotMeasured, place, Aspect::PRESSES, "every press in the air jumps again, so air jumps, coyote time and the buffer are not measured; if the game has a ground check, name its project's folder"));
        return;
    };
    if air_jumps > 0 {
        fit_air_jumps(harness, rise, air_jumps, reading);
    } else if jumps_while_rising(harness) {
        reading.take(Role::AirJumps, 1.0.into(), TimeUnit::Seconds);
        reading.doubts.push(Doubt::new(DoubtCode::NoModel, place, &[Aspect::AirJumps], "the air jump works only on the way up, and the tuning's works on the way down too; a gap that needs a late one is out of reach"));
    }
    let most = harness.rig.frames(LONGEST_WINDOW);
    let in_air = untaped(|| jumps_late(harness, &harness.rig, most));
    let late = if in_air > air_jumps {
        most
    } else {
        longest(most - 1, |ticks| jumps_late(harness, &harness.rig, ticks) > in_air)
    };
    let fall = untaped(|| last_fall(harness, &harness.rig, air_jumps));
    // Where holding the button jumps on landing, only a tap shows a buffer.
    let is_held = early_jump(harness, &fall, fall.len(), true).is_none();
    let early = longest(fall.len(), |ticks| early_jump(harness, &fall, ticks, is_held).is_some());
    let coyote = (1..most).contains(&late).then(|| {
        harness.window(Role::Coyote, late, |rig, ticks| jumps_late(harness, rig, ticks) > in_air)
    });
    let buffer = (early > 0).then(|| {
        harness.window(Role::Buffer, early, |rig, ticks| {
            early_jump(harness, &last_fall(harness, rig, air_jumps), ticks, is_held).is_some()
        })
    });
    let mut windows = Vec::new();
    for (role, ticks, found) in [(Role::Coyote, late, coyote), (Role::Buffer, early, buffer)] {
        // A flag that is a tick stale is no window.
        let measured =
            (ticks > 1).then(|| (((ticks as f64 + 0.5) / harness.tick).into(), TimeUnit::Seconds));
        if let Some((time, unit)) = found.and_then(|it| it.or(measured)) {
            reading.take(role, time, unit);
            windows.push((role, time.value, unit, ticks));
        }
    }
    if late == most {
        reading.notes.push(
            "after walking off a ledge, the ground jump can still be used at any time".to_owned(),
        );
    }
    if harness.rig.body.ground != Ground::Own || windows.iter().any(|it| it.2 == TimeUnit::Ticks) {
        fit_timers(harness, &windows, reading);
    }
    reading.trials = untaped(|| trials(harness, reading, [late, early, air_jumps], &fall));
}

/// Picks the style of timer under which the script's own numbers last as long as they do in it.
fn fit_timers(harness: &Harness, windows: &[(Role, f64, TimeUnit, usize)], reading: &mut Reading) {
    let is_counted = windows.iter().any(|it| it.2 == TimeUnit::Ticks);
    let plain = if is_counted { TimerStyle::Counter } else { TimerStyle::Float64 };
    let lasts = |time: f64, (style, order)| {
        accepted_ticks(Seconds(time), Hertz(harness.tick), style, order).0 as usize
    };
    let styles = [
        (plain, TimerOrder::CountFirst),
        (plain, TimerOrder::TestFirst),
        (TimerStyle::Stamp, TimerOrder::CountFirst),
    ];
    let Some(best) = styles.into_iter().min_by_key(|&style| {
        windows.iter().map(|it| lasts(it.1, style).abs_diff(it.3)).sum::<usize>()
    }) else {
        return;
    };
    match best.0 {
        TimerStyle::Counter => reading.see(Edit::word(&knobs::TIMER, "counter")),
        TimerStyle::Stamp => reading.see(Edit::word(&knobs::TIMER, "stamp")),
        _ => {}
    }
    if best.1 == TimerOrder::TestFirst {
        reading.see(Edit::word(&knobs::TIMER_ORDER, "test-first"));
    }
    for &(role, time, _, ticks) in windows.iter().filter(|it| lasts(it.1, best) != it.3) {
        reading.notes.push(format!(
            "the {} lasts {} in the script, and {} in the tuning",
            role.label(),
            text::counted(ticks, "tick"),
            lasts(time, best)
        ));
    }
}

fn trials(
    harness: &Harness,
    reading: &Reading,
    [late, early, air_jumps]: [usize; 3],
    fall: &[Rig],
) -> Vec<Trial> {
    let window = |name, checks, role, ticks: usize, side: &str| {
        let meant = reading.value(role).map(|it| it * harness.tick);
        let detail = match meant {
            Some(meant) => format!(
                "a press up to {} {side} jumps; its number stands for {}",
                text::counted(ticks, "tick"),
                text::significant(meant, 3)
            ),
            None if ticks > 1 => format!("a press at any time {side} jumps"),
            None => format!("a press {side} does nothing"),
        };
        Trial {
            name,
            checks,
            passed: meant
                .map(|it| (it - ticks as f64).abs() <= 2.0)
                .or((ticks > 1 && air_jumps == 0).then_some(false)),
            detail,
        }
    };
    let has_release = [Role::Cut, Role::Clamp, Role::ReleaseGravity, Role::Sustain]
        .iter()
        .any(|it| reading.taken.contains_key(it));
    let tapped = (has_release && early > 2)
        .then(|| early_jump(harness, fall, early.min(4), false))
        .flatten()
        .map(|it| it / harness.full.apex());
    let tap_detail = tapped.map_or("there is no buffered tap to cut short".to_owned(), |share| {
        format!("a tap before landing goes {:.0}% as high as a held jump", share * 100.0)
    });
    // Pressed again at once, while a window that was not closed would still be open.
    let mut rig = harness.rig.clone();
    let first = press(harness, &mut rig, 0.0);
    rig.remove_floor(harness.room());
    let before = rig.tick(false, false).rise.value;
    let again = (0..harness.full.delay + 2).any(|_| {
        first.is_some_and(|it| rig.tick(true, false).rise.value > before.max(it.value * 0.999))
    });
    let before = top_out(&mut rig, 2);
    let extra = usize::from(again)
        + press(harness, &mut rig, before).map_or(0, |_| {
            top_out(&mut rig, 2);
            1 + chain(harness, &mut rig, 2).len()
        });
    vec![
        window(
            "coyote",
            "A press just after a ledge still jumps.",
            Role::Coyote,
            late,
            "after leaving a ledge",
        ),
        window(
            "buffer",
            "A press just before landing jumps on landing.",
            Role::Buffer,
            early,
            "before landing",
        ),
        Trial {
            name: "buffered-tap",
            checks: "A tap that is over before the landing gives a short jump.",
            passed: tapped.map(|it| it < 0.9),
            detail: tap_detail,
        },
        Trial {
            name: "second-press",
            checks: "A quick second press gives no more jumps than a slow one.",
            passed: Some(extra <= air_jumps),
            detail: format!(
                "quick presses give {} in the air, and slow ones {air_jumps}",
                text::counted(extra, "jump")
            ),
        },
    ]
}
