//! The run, walls and the dash.

use super::arc::Rise;
use super::buttons;
use super::grace::{count_air_jumps, press, top_out};
use super::harness::Harness;
use super::rig::{Flight, Ground, Rig};
use crate::base::text;
use crate::game::import::mapping::TimeUnit;
use crate::game::import::reading::{Reading, is_near};
use crate::game::script::{Leaf, Name, Number, Value, untaped};
use crate::jump::finding::{Aspect, Doubt, DoubtCode};
use crate::jump::tuning::Role;
use crate::jump::tuning::{Edit, knobs};

/// In seconds.
const LONGEST_RUN_UP: f64 = 4.0;
const LONGEST_DASH: f64 = 0.8;
/// A speed that eases in is taken to have arrived at this share of the top.
const ARRIVED: f64 = 0.95;
/// A jump at a run may differ by this share, for starting at another fraction of a pixel.
const SAME_AT_A_RUN: f64 = 0.015;
/// A dash is at least this much faster than the run.
const DASH_GAIN: f64 = 1.3;

/// The speeds across, from the first tick that they change until they stay the same.
pub fn steer(rig: &mut Rig, jump: bool, right: bool, from: f64) -> Vec<Number> {
    let mut speeds: Vec<Number> = Vec::new();
    for frame in 0..rig.frames(LONGEST_RUN_UP) {
        let speed = rig.tick(jump, right).run;
        if frame > 2 || !speeds.is_empty() || !is_near(speed.value, from) {
            speeds.push(speed);
        }
        if speeds.len() > 12
            && speeds[speeds.len() - 12..].iter().all(|it| is_near(it.value, speed.value))
        {
            break;
        }
    }
    speeds
}

fn top_speed(harness: &Harness, speeds: &[Number]) -> Option<Number> {
    let (last, recent) = (*speeds.last()?, &speeds[speeds.len().saturating_sub(60)..]);
    let is_whole =
        |it: &Number| is_near(it.value / harness.tick, (it.value / harness.tick).round());
    let jitters = recent.iter().all(is_whole)
        && recent.windows(2).filter(|two| two[1].value < two[0].value - 1e-6).count() > 1;
    let top = if jitters {
        (recent.iter().map(|it| it.value).sum::<f64>() / recent.len() as f64).into()
    } else {
        last
    };
    let scales = [1.0, harness.tick];
    let leaves = top.formula().leaves();
    // A speed that eases in never quite gets there.
    let eased = leaves.iter().find_map(|&(leaf, value)| {
        let scale = scales.into_iter().find(|it| (value * it / top.value - 1.0).abs() < 2e-3)?;
        matches!(leaf, Leaf::Literal(_)).then(|| Number::leaf(leaf, value) * scale)
    });
    if !leaves.iter().any(|it| matches!(it.0, Leaf::Literal(_))) {
        // It moves a pixel at a time.
        let nudge = |value: f64| is_near(value * harness.tick, top.value).then_some(value + 1.0);
        let literal = harness.literal_for(Role::RunSpeed, nudge, |rig| {
            steer(&mut rig.clone(), false, true, 0.0).last().is_some_and(|it| it.value > top.value)
        });
        return Some(literal.map_or(top, |it| it * harness.tick)).filter(|it| it.value > 0.0);
    }
    Some(eased.filter(|_| leaves.len() > 2).unwrap_or(top)).filter(|it| it.value > 0.0)
}

/// Takes a steady change of speed as a rate, and any other by how long it takes.
fn take_ramp(
    harness: &Harness,
    reading: &mut Reading,
    [rate, time]: [Role; 2],
    gains: &[Number],
    top: f64,
) {
    let ticks = gains.iter().position(|it| it.value >= top * ARRIVED).unwrap_or(0);
    match gains {
        [first, second, ..]
            if first.value < top * 0.999
                && first.value > 0.0
                && is_near(second.value.min(top), (first.value * 2.0).min(top)) =>
        {
            reading.take(rate, *first / harness.step(), reading.unit());
        }
        // The first tick from rest may have a rate of its own.
        [_, second, third, fourth, ..]
            if fourth.value < top
                && third.value > second.value
                && is_near(fourth.value - third.value, third.value - second.value) =>
        {
            reading.take(rate, (*third - *second) / harness.step(), reading.unit());
        }
        _ if ticks > 1 => {
            reading.take(time, (ticks as f64 / harness.tick).into(), TimeUnit::Seconds);
        }
        _ => {}
    }
}

pub fn fit_run(harness: &Harness, reading: &mut Reading, place: &str) {
    let mut rig = harness.rig.clone();
    let speeds = steer(&mut rig, false, true, 0.0);
    let (Some(top), Some(&last)) = (top_speed(harness, &speeds), speeds.last()) else { return };
    if speeds.len() + 3 >= rig.frames(LONGEST_RUN_UP).max(63)
        && last.value > speeds[speeds.len() - 60].value * 1.05
        && is_near(top.value, last.value)
    {
        reading.doubts.push(Doubt::new(DoubtCode::NotMeasured, place, Aspect::RUNNING, format!("the run is still speeding up after {LONGEST_RUN_UP} s, perhaps for want of the floor's friction; give its top speed with --run-speed")));
    }
    // The step takes the drag off again.
    let drag = reading.value(Role::Drag).filter(|_| {
        harness.earlier(top, top.value).is_none_or(|_| top.formula().leaves().len() > 1)
    });
    let undone = drag.map(|it| {
        if !reading.engine.is_some_and(|engine| engine.starts_with("godot")) {
            1.0 + it / harness.tick
        } else {
            1.0 / (1.0 - it / harness.tick)
        }
    });
    reading.take(Role::RunSpeed, undone.map_or(top, |it| top * it), reading.unit());
    take_ramp(harness, reading, [Role::Acceleration, Role::AccelTime], &speeds, top.value);
    let running = rig.fly(usize::MAX, true);
    if let Some(running) = &running {
        let gain = running.apex() / harness.full.apex() - 1.0;
        if gain.abs() > SAME_AT_A_RUN {
            reading.doubts.push(Doubt::new(DoubtCode::NoModel, place, &[Aspect::RunningJump], format!("a jump at a run is {} as against a standing one, and the tuning has the standing one; --run-boost adds to it", text::signed_percent(gain))));
        }
        let push = running.samples[0].run.value - last.value;
        if push > top.value * 0.02 && !harness.uses_speed {
            reading.take(Role::TakeoffPush, push.into(), reading.unit());
        }
    }
    let losses: Vec<Number> =
        steer(&mut rig, false, false, last.value).into_iter().map(|it| last - it).collect();
    take_ramp(harness, reading, [Role::Braking, Role::BrakeTime], &losses, last.value);
    let mut rig = harness.rig.clone();
    press(harness, &mut rig, 0.0);
    (0..3).for_each(|_| _ = rig.tick(true, false));
    let in_air =
        (0..3).map(|_| rig.tick(true, true).run).find(|it| it.value > 0.0).unwrap_or_default();
    let share = in_air / speeds[0];
    let has_ramp = reading.value(Role::Acceleration).or(reading.value(Role::AccelTime)).is_some();
    if share.value == 0.0 || has_ramp && (share.value - 1.0).abs() > 0.02 && share.value < 10.0 {
        reading.take(Role::AirControl, share, TimeUnit::Seconds);
    }
    if let Some(running) = running.filter(|_| reading.taken.contains_key(&Role::TakeoffPush)) {
        fit_overspeed(harness, &running, reading);
    }
}

/// How fast the push at take-off wears off.
fn fit_overspeed(harness: &Harness, running: &Flight, reading: &mut Reading) {
    let [first, second, ..] = running.samples[..] else { return };
    let control = reading.value(Role::AirControl).unwrap_or(1.0);
    let loss = first.run - second.run;
    if loss.value > 0.0 && control > 0.0 {
        reading.take(Role::Overspeed, loss / harness.step() / control, reading.unit());
    }
}

pub struct Wall {
    pub slide: Option<Number>,
    /// Up, and away from the wall.
    pub jump: Option<[Number; 2]>,
    pub lock: usize,
}

pub fn try_wall(harness: &Harness, rig: &Rig, cap: Option<f64>) -> Option<Wall> {
    let mut rig = (rig.body.ground == Ground::Staged).then(|| rig.clone())?;
    press(harness, &mut rig, 0.0)?;
    rig.remove_floor(harness.room());
    top_out(&mut rig, 1);
    rig.m.stage.wall = true;
    let falls: Vec<Number> = (0..rig.frames(1.0)).map(|_| -rig.tick(false, true).rise).collect();
    let slide = falls.last().copied().filter(|it| {
        it.value > 0.0
            && is_near(it.value, falls[falls.len() / 4 * 3].value)
            && cap.is_none_or(|cap| it.value < cap * 0.99)
    });
    let kick = (0..harness.full.delay + 3)
        .map(|_| rig.tick(true, true))
        .find(|it| it.run.value < 0.0 && it.rise.value > 0.0);
    rig.m.stage.wall = false;
    let lock = kick.map_or(0, |kick| {
        (0..rig.frames(1.0))
            .take_while(|_| is_near(rig.tick(true, true).run.value, kick.run.value))
            .count()
    });
    let jump = kick.map(|it| [it.rise, -it.run]);
    (slide.is_some() || jump.is_some()).then_some(Wall { slide, jump, lock })
}

pub fn fit_wall(harness: &Harness, rise: &Rise, reading: &mut Reading) {
    let Some(Wall { slide, jump, lock }) =
        try_wall(harness, &harness.rig, reading.value(Role::MaxFall))
    else {
        return;
    };
    let unit = reading.unit();
    slide.into_iter().for_each(|it| reading.take(Role::WallSlide, it, unit));
    if let Some([up, away]) = jump.filter(|_| reading.taken.contains_key(&Role::RunSpeed)) {
        let loss = rise.gravity * harness.step();
        reading.take(
            Role::WallJump,
            if harness.earlier(up, up.value + loss.value).is_some() { up + loss } else { up },
            unit,
        );
        reading.take(Role::WallKick, away, unit);
        if lock > 0 {
            reading.take(Role::WallLock, (lock as f64 / harness.tick).into(), TimeUnit::Ticks);
        }
    }
}

pub struct Dash {
    pub speed: Number,
    pub ticks: usize,
    pub in_air: bool,
    pub falls: bool,
}

pub fn try_dash(harness: &Harness, rig: &Rig, top: f64, in_air: bool) -> Option<Dash> {
    /// A dash starts within this many frames of its press.
    const LATEST_START: usize = 4;
    let mut ready = rig.clone();
    for _ in 0..5 {
        ready.tick(false, true);
    }
    if in_air {
        for _ in 0..harness.full.top() + harness.full.delay {
            ready.tick(true, true);
        }
        ready.remove_floor(harness.room());
    }
    let most = rig.frames(LONGEST_DASH).max(LATEST_START);
    let starts_with = |down: &[Name]| {
        let mut rig = ready.clone();
        untaped(|| (0..LATEST_START).position(|_| rig.press(down).run.value > top * DASH_GAIN))
    };
    // Some games are faster in the air with no button at all.
    if starts_with(&[rig.setup.right]).is_some() {
        return None;
    }
    buttons::spare(rig).into_iter().find_map(|button| {
        let down = [button, rig.setup.right];
        let start = starts_with(&down)?;
        let mut rig = ready.clone();
        let samples: Vec<_> = (0..most).map(|_| rig.press(&down)).collect();
        let ticks = samples[start..]
            .iter()
            .take_while(|sample| sample.run.value >= samples[start].run.value * 0.9)
            .count();
        let falls = samples[start..start + ticks]
            .windows(2)
            .skip(1)
            .any(|two| two[1].rise.value < two[0].rise.value - 1e-6);
        // One that lasts for as long as the button is a sprint.
        (ticks > 1 && start + ticks < most).then_some(Dash {
            speed: samples[start].run,
            ticks,
            in_air,
            falls,
        })
    })
}

pub fn fit_dash(harness: &Harness, reading: &mut Reading) {
    let Some(top) = reading.value(Role::RunSpeed) else { return };
    let Some(dash) =
        [true, false].into_iter().find_map(|in_air| try_dash(harness, &harness.rig, top, in_air))
    else {
        return;
    };
    let lasts = |rig: &Rig, ticks| {
        try_dash(harness, rig, top, dash.in_air).is_some_and(|it| it.ticks >= ticks)
    };
    let (time, unit) = harness
        .window(Role::DashTime, dash.ticks, lasts)
        .unwrap_or(((dash.ticks as f64 / harness.tick).into(), TimeUnit::Ticks));
    reading.take(Role::DashSpeed, dash.speed, reading.unit());
    reading.take(
        Role::DashTime,
        time + (dash.ticks as f64 - (time.value * harness.tick).round()) / harness.tick,
        unit,
    );
    if dash.falls {
        reading.see(Edit::word(&knobs::DASH_GRAVITY, "on"));
    }
    if !dash.in_air {
        reading.see(Edit::number(&knobs::AIR_DASHES, 0.0));
    }
}

/// The numbers about jumps that a script other than the player's own assigns to, as a pick-up does.
fn raised_counts(rig: &Rig) -> Vec<Name> {
    let (project, own) = (rig.setup.program.project, &rig.setup.cast.scripts);
    let counts = rig.m.all_fields().filter(|(_, name, value)| {
        value.number().is_some_and(|it| it.value < 3.0)
            && name.words().has("jump jumps")
            && name.words().has("max extra air double")
    });
    let mut others = project.scripts();
    others.retain(|it| own.iter().all(|own| own != it) && !project.is_third_party(it));
    let is_raised = |name: &Name| {
        let assignments = [" = ", " += ", "++"].map(|sign| format!(".{name}{sign}"));
        let mut sources = others.iter().filter_map(|it| project.source(it).ok());
        sources.any(|source| assignments.iter().any(|it| source.text.contains(it)))
    };
    counts.map(|it| it.1).filter(is_raised).collect()
}

/// The flags and counts that start off or low and that, raised, give the player a move.
pub fn unlocks(harness: &Harness) -> Vec<Name> {
    let rig = &harness.rig;
    let off = rig.m.all_fields().filter(|it| matches!(it.2, Value::Bool(false)));
    let mut flags: Vec<Name> = off.map(|it| it.1).collect();
    flags.retain(|it| {
        !it.words().has("is was used did done cooldown pressed input on")
            || it.words().has("unlocked enabled")
    });
    flags.extend(raised_counts(rig));
    flags.sort_by_key(|it| it.text());
    flags.dedup();
    // An option that no script or scene turns on is no move of this game's.
    if rig.setup.cast.placed.is_some() {
        flags.retain(|flag| rig.setup.program.project.may_assign(flag.text()));
    }
    let top = untaped(|| steer(&mut rig.clone(), false, true, 0.0))
        .last()
        .map_or(f64::INFINITY, |it| it.value);
    let has_move = |rig: &Rig, flag: Name| match flag.words() {
        words if words.has("double air extra count max") && words.has("jump jumps") => {
            Some(count_air_jumps(harness, rig).is_some_and(|it| it > 0))
        }
        words
            if words.has("dash") && !words.has("can")
                || words.only("can dash") && words.has("dash") =>
        {
            Some(try_dash(harness, rig, top, true).is_some())
        }
        _ if flag.plain().contains("wall")
            && !flag.plain().starts_with("can")
            && !flag.plain().ends_with("ing") =>
        {
            Some(try_wall(harness, rig, None).is_some_and(|it| it.jump.is_some()))
        }
        _ => None,
    };
    let unlocks = |&flag: &Name| {
        has_move(rig, flag) == Some(false)
            && harness.has_time()
            && has_move(&rig.again(|it| it.unlocks = vec![flag]), flag) == Some(true)
    };
    untaped(|| flags.into_iter().filter(unlocks).collect())
}
