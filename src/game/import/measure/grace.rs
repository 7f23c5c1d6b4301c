//! Presses in the air: air jumps, coyote time and the buffer.

use super::arc::Rise;
use super::harness::Harness;
use super::rig::{Ground, Rig};
use crate::base::text;
use crate::base::units::{Hertz, Seconds};
use crate::game::import::mapping::TimeUnit;
use crate::game::import::reading::{Reading, Trial, is_near};
use crate::game::script::{Floor, Number, untaped};
use crate::jump::analysis::GameMove;
use crate::jump::finding::{Aspect, Doubt, DoubtCode};
use crate::jump::sim::{TimerOrder, TimerStyle, accepted_ticks};
use crate::jump::tuning::Role;
use crate::jump::tuning::{Edit, knobs};

/// This many jumps in a row are taken to be no end of them.
const ENDLESS: usize = 8;
/// In seconds.
const LONGEST_WINDOW: f64 = 1.0;
/// Ticks of running before a ledge: enough for a state machine to get to its run.
const RUN_UP: usize = 6;
/// A press launches, if it adds this share of the launch speed.
const LAUNCH_SHARE: f64 = 0.15;
/// The shares of the launch speed that a jump may add to a fall that it is too weak to turn.
const KICK_SHARES: std::ops::Range<f64> = 0.3..1.5;
/// Launch speeds this close are the same jump's.
const SAME_LAUNCH: f64 = 0.03;

/// Holds the button for a few ticks. Gives the first speed of the jump that starts, if one does.
pub fn press(harness: &Harness, rig: &mut Rig, before: f64) -> Option<Number> {
    press_steering(harness, rig, before, false)
}

fn press_steering(
    harness: &Harness,
    rig: &mut Rig,
    mut before: f64,
    right: bool,
) -> Option<Number> {
    let launch = harness.full.samples[0].rise.value;
    for _ in 0..harness.full.delay + 3 {
        let sample = rig.tick(true, right);
        let share = (sample.rise.value - before) / launch;
        before = sample.rise.value;
        let rises = share > LAUNCH_SHARE && sample.rise.value > 0.0;
        if rises || KICK_SHARES.contains(&share) && falls_freely(harness, rig, before) {
            return Some(harness.rise(&sample));
        }
    }
    None
}

/// Whether a fall that has just slowed gathers speed again, as it does not on a floor or a glider.
fn falls_freely(harness: &Harness, rig: &Rig, speed: f64) -> bool {
    if rig.m.stage.floor != Floor::Gone || rig.body.ground == Ground::Own {
        return false;
    }
    let usual_loss = harness.full.samples[0].rise.value / harness.full.top() as f64;
    speed - rig.clone().tick(true, false).rise.value > usual_loss / 2.0
}

/// Holds on to the top, and lets go for so many ticks. Gives the speed then.
pub fn top_out(rig: &mut Rig, pause: usize) -> f64 {
    _ = (0..rig.frames(3.0)).find(|_| rig.tick(true, false).rise.value <= 0.0);
    (0..pause).map(|_| rig.tick(false, false).rise.value).last().unwrap_or_default()
}

/// Jumps again at each top for as long as that works. Gives each jump's first speed.
pub fn chain(harness: &Harness, rig: &mut Rig, pause: usize) -> Vec<Number> {
    chain_from(harness, rig, pause, 0.0, false)
}

/// The same for a body that is moving up at `before`, and may be steered.
fn chain_from(
    harness: &Harness,
    rig: &mut Rig,
    pause: usize,
    mut before: f64,
    right: bool,
) -> Vec<Number> {
    let mut launches = Vec::new();
    while launches.len() < ENDLESS
        && let Some(launch) = press_steering(harness, rig, before, right)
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
        .filter(|&jumps| jumps < ENDLESS)
        .map(|jumps| jumps.saturating_sub(1))
}

/// A press just short of the top, which is long after any coyote time.
fn jumps_while_rising(harness: &Harness) -> bool {
    let (mut rig, top) = (harness.rig.clone(), harness.full.top());
    (0..top * 3 / 4 + harness.full.delay).for_each(|_| _ = rig.tick(true, false));
    // In pixels a tick. One tick's rise may be rounded down, and the next one's up.
    const ROUNDING: f64 = 2.0;
    let slack = if harness.uses_speed { ROUNDING * harness.tick } else { 0.0 };
    let before = rig.tick(false, false).rise.value + slack;
    top as f64 / harness.tick > 0.3 && press(harness, &mut rig, before).is_some()
}

/// The largest count up to `most` that holds, where none holds after one that does not. The first
/// may fail, as a press can be lost on the tick that a state changes.
fn longest(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    let later: Vec<usize> = (3..=most).collect();
    untaped(|| match most >= 2 && holds(2) {
        true => 2 + later.partition_point(|&count| holds(count)),
        false => holds(1).into(),
    })
}

/// The first speeds of the jumps that there are, so many ticks after walking off a ledge.
pub fn jumps_late(harness: &Harness, rig: &mut Rig, ticks: usize) -> Vec<Number> {
    // Many games give coyote time only to a player who was running. A level has no room for that.
    let runs = rig.body.ground == Ground::Staged;
    for _ in 0..if runs { RUN_UP } else { 0 } {
        rig.tick(false, true);
    }
    rig.walk_off(harness.room());
    let mut before = 0.0;
    for _ in 1..ticks {
        before = rig.tick(false, runs).rise.value;
    }
    chain_from(harness, rig, 2, before, runs)
}

/// What a press does long after a ledge. Coyote time is the time in which one does more.
struct LongAfter {
    jumps: usize,
    /// The first of them launches at this speed, whatever the fall's, and less than a ground jump.
    weaker_speed: Option<f64>,
}

impl LongAfter {
    fn of(harness: &Harness, rig: &Rig, air_jumps: usize) -> Self {
        let most = rig.frames(LONGEST_WINDOW);
        let after = |ticks| untaped(|| jumps_late(harness, &mut rig.clone(), ticks));
        let latest = after(most);
        let launch = harness.rise(&harness.full.samples[0]).value;
        let is_weaker = |&speed: &f64| {
            speed < launch * (1.0 - 2.0 * SAME_LAUNCH)
                && after(most / 2)
                    .first()
                    .is_some_and(|sooner| (sooner.value / speed - 1.0).abs() < SAME_LAUNCH)
        };
        let weaker_speed = latest.first().map(|first| first.value).filter(is_weaker);
        // Air jumps may run out later than the ground jump does.
        let has_spare = latest.len() < air_jumps && after(1).len() > air_jumps;
        Self { jumps: if has_spare { air_jumps } else { latest.len() }, weaker_speed }
    }

    fn is_beaten(&self, harness: &Harness, rig: &Rig, ticks: usize) -> bool {
        let jumps = jumps_late(harness, &mut rig.clone(), ticks);
        let launch = harness.rise(&harness.full.samples[0]).value;
        match self.weaker_speed {
            Some(weaker) => {
                jumps.first().is_some_and(|first| first.value > weaker.midpoint(launch))
            }
            None => jumps.len() > self.jumps,
        }
    }

    fn coyote_ticks(&self, harness: &Harness, rig: &Rig) -> usize {
        longest(rig.frames(LONGEST_WINDOW) - 1, |ticks| self.is_beaten(harness, rig, ticks))
    }
}

/// The last fall of a jump, in which an early press is tried.
struct Landing<'a> {
    fall: Vec<Rig<'a>>,
    /// Where holding the button jumps on landing, only a tap shows a buffer.
    is_held: bool,
}

impl<'a> Landing<'a> {
    fn of(harness: &Harness, rig: &Rig<'a>, air_jumps: usize) -> Self {
        let fall = untaped(|| last_fall(harness, rig, air_jumps));
        let is_held = early_jump(harness, &fall, fall.len(), true).is_none();
        Self { fall, is_held }
    }

    fn buffer_ticks(&self, harness: &Harness) -> usize {
        let jumps = |ticks| early_jump(harness, &self.fall, ticks, self.is_held).is_some();
        longest(self.fall.len(), jumps)
    }
}

/// The ticks of coyote time and of the buffer. Both are 0 where every press in the air jumps.
pub fn window_ticks(harness: &Harness, rig: &Rig) -> [usize; 2] {
    let Some(air_jumps) = untaped(|| count_air_jumps(harness, rig)) else { return [0, 0] };
    let coyote = LongAfter::of(harness, rig, air_jumps).coyote_ticks(harness, rig);
    [coyote, Landing::of(harness, rig, air_jumps).buffer_ticks(harness)]
}

/// The game on each tick of the last fall of a jump with all its air jumps, up to the landing.
pub fn last_fall<'a>(harness: &Harness, rig: &Rig<'a>, air_jumps: usize) -> Vec<Rig<'a>> {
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
        literal.map_or((count as f64).into(), |literal| literal + (count as f64 - literal.value)),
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
    if later.is_some_and(|later| (later.value - first.value).abs() > loss.value) {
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
            .any(|leaf| leaf.1 != 1.0 && !rise.launch.formula().leaves().contains(leaf))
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
    let long_after = LongAfter::of(harness, &harness.rig, air_jumps);
    let mut late = long_after.coyote_ticks(harness, &harness.rig);
    let mut coyote = (late > 0).then(|| {
        harness.window(Role::Coyote, late, |rig, ticks| long_after.is_beaten(harness, rig, ticks))
    });
    // With no jump to spare it is an air jump, if no timer ends it or it outlasts a jump's rise.
    let may_be_air_jump = late > 0 && (matches!(coyote, Some(None)) || late > harness.full.top());
    let has_spare = || jumps_late(harness, &mut harness.rig.clone(), late).len() > air_jumps;
    if may_be_air_jump && !untaped(has_spare) {
        (late, coyote) = (0, None);
    }
    let is_endless = late == 0 && long_after.jumps > air_jumps;
    let landing = Landing::of(harness, &harness.rig, air_jumps);
    let early = landing.buffer_ticks(harness);
    let Landing { fall, is_held } = landing;
    reading.moves.insert(GameMove::AirJumps, air_jumps as f64);
    reading.moves.insert(GameMove::Buffer, early as f64);
    if !is_endless {
        reading.moves.insert(GameMove::Coyote, late as f64);
    }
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
        if let Some((time, unit)) = found.and_then(|literal| literal.or(measured)) {
            reading.take(role, time, unit);
            windows.push(Window { role, time: time.value, unit, ticks });
        }
    }
    if is_endless {
        late = harness.rig.frames(LONGEST_WINDOW);
        reading.notes.push(
            "after walking off a ledge, the ground jump can still be used at any time".to_owned(),
        );
    }
    if harness.rig.body.ground != Ground::Own
        || windows.iter().any(|window| window.unit == TimeUnit::Ticks)
    {
        fit_timers(harness, &windows, reading);
    }
    reading.trials = untaped(|| trials(harness, reading, [late, early, air_jumps], &fall));
}

/// Coyote time or the buffer, as the script has it.
struct Window {
    role: Role,
    /// Its number, in seconds.
    time: f64,
    unit: TimeUnit,
    /// How long it was seen to last.
    ticks: usize,
}

/// Picks the style of timer under which the script's own numbers last as long as they do in it.
fn fit_timers(harness: &Harness, windows: &[Window], reading: &mut Reading) {
    let is_counted = windows.iter().any(|window| window.unit == TimeUnit::Ticks);
    let plain = if is_counted { TimerStyle::Counter } else { TimerStyle::Float64 };
    let lasts = |window: &Window, (style, order)| {
        accepted_ticks(Seconds(window.time), Hertz(harness.tick), style, order).0 as usize
    };
    let mut styles = vec![(plain, TimerOrder::CountFirst)];
    // Godot 3's own timers, which its profile has already.
    if !is_counted && reading.engine == Some("godot3") {
        styles.push((TimerStyle::Float32Delta, TimerOrder::CountFirst));
    }
    styles.extend([(plain, TimerOrder::TestFirst), (TimerStyle::Stamp, TimerOrder::CountFirst)]);
    let miss = |&style: &(TimerStyle, TimerOrder)| -> usize {
        windows.iter().map(|window| lasts(window, style).abs_diff(window.ticks)).sum()
    };
    let Some(best @ (style, order)) = styles.into_iter().min_by_key(miss) else { return };
    match style {
        TimerStyle::Counter => reading.see(Edit::word(&knobs::TIMER, "counter")),
        TimerStyle::Stamp => reading.see(Edit::word(&knobs::TIMER, "stamp")),
        _ => {}
    }
    if order == TimerOrder::TestFirst {
        reading.see(Edit::word(&knobs::TIMER_ORDER, "test-first"));
    }
    for window in windows.iter().filter(|window| lasts(window, best) != window.ticks) {
        reading.notes.push(format!(
            "the {} lasts {} in the script, and {} in the tuning",
            window.role.label(),
            text::counted(window.ticks, "tick"),
            lasts(window, best)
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
        let meant = reading.value(role).map(|seconds| seconds * harness.tick);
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
                .map(|meant| (meant - ticks as f64).abs() <= 2.0)
                .or((ticks > 1 && air_jumps == 0).then_some(false)),
            detail,
        }
    };
    let has_release = [Role::Cut, Role::Clamp, Role::ReleaseGravity, Role::Sustain]
        .iter()
        .any(|role| reading.taken.contains_key(role));
    let tapped = (has_release && early > 2)
        .then(|| early_jump(harness, fall, early.min(4), false))
        .flatten()
        .map(|height| height / harness.full.apex());
    let tap_detail = tapped.map_or("there is no buffered tap to cut short".to_owned(), |share| {
        format!("a tap before landing goes {:.0}% as high as a held jump", share * 100.0)
    });
    // Pressed again at once, while a window that was not closed would still be open.
    let mut rig = harness.rig.clone();
    let first = press(harness, &mut rig, 0.0);
    rig.remove_floor(harness.room());
    let before = rig.tick(false, false).rise.value;
    let again = (0..harness.full.delay + 2).any(|_| {
        first
            .is_some_and(|first| rig.tick(true, false).rise.value > before.max(first.value * 0.999))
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
            passed: tapped.map(|share| share < 0.9),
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
