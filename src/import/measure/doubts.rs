//! Tries what the run had to assume, and the jump at other rates.

use super::harness::Harness;
use super::rig::{Ground, Rig};
use crate::export::length_word;
use crate::finding::{Aspect, Doubt, DoubtCode, Finding, Severity, tuning_codes};
use crate::import::reading::Reading;
use crate::import::role::Role;
use crate::project::Engine;
use crate::script::{Assumption, Rates, call_button, untaped};
use crate::text;

/// Branches that are tried the other way. Each costs a start of the game.
const MOST_FLIPS: usize = 40;
const SAME_JUMP: f64 = 0.01;
/// A game that rounds to pixels stands at a slightly different height each time.
const SAME_AGAIN: f64 = 0.05;
/// Seconds after a landing by which a player can jump again.
const LONGEST_RECOVERY: f64 = 1.0;
/// In seconds: long enough for most runs to reach their top speed.
const SHORT_RUN: f64 = 0.6;
const FRAME_RATES: [f64; 3] = [30.0, 60.0, 144.0];

/// The height and the seconds of a held jump.
fn outcome(rig: &Rig) -> Option<[f64; 2]> {
    untaped(|| rig.fly(usize::MAX, false))
        .map(|it| [it.apex(), it.samples.len() as f64 / rig.setup.rates.frame])
}

/// The speed after a short run, and what was assumed on the way.
fn run_of(rig: &Rig) -> (f64, Vec<Assumption>) {
    let mut rig = rig.clone();
    let speeds = (0..rig.frames(SHORT_RUN)).map(|_| untaped(|| rig.tick(false, true)).run.value);
    (speeds.fold(0.0, f64::max), rig.m.doubts)
}

/// A script that never finds the floor can still have an air jump to spend, but only once.
fn jumps_again(harness: &Harness) -> bool {
    let (mut rig, full) = (harness.rig.clone(), &harness.full);
    untaped(|| {
        (0..full.delay + full.samples.len())
            .for_each(|tick| _ = rig.tick(tick < full.top(), false));
        rig.wait(rig.frames(LONGEST_RECOVERY));
    });
    outcome(&rig).is_some_and(|[apex, _]| (apex / full.apex() - 1.0).abs() < SAME_AGAIN)
}

pub fn check_assumptions(harness: &Harness, reading: &mut Reading, place: &str) {
    let (rig, program) = (&harness.rig, harness.rig.setup.program);
    let start = &rig.setup.start;
    if start.is_loose {
        reading.doubts.push(Doubt::new(DoubtCode::RanInPart, place, Aspect::EVERY_MOVE, "the whole game would not run here, so the player's script ran alone, on a floor of ours; check the jump with `hangtime watch`"));
    } else if rig.button == call_button() {
        reading.doubts.push(Doubt::new(DoubtCode::RanInPart, place, Aspect::EVERY_MOVE, "no button reaches the jump here, so its function was called directly; check the jump with `hangtime watch`"));
    } else if start.pins_floor || rig.body.ground == Ground::Imposed {
        reading.doubts.push(Doubt::new(DoubtCode::RanInPart, place, Aspect::EVERY_MOVE, "the script did not find the floor here, so its flags for standing were set for it; check the jump with `hangtime watch`"));
    }
    if let Some(&skipped) = harness.full.skipped.first() {
        reading.doubts.push(Doubt::new(DoubtCode::RanInPart, program.shown(skipped), Aspect::EVERY_MOVE, "this could not be run to its end, and was skipped; check the jump with `hangtime watch`"));
    }
    let Some(base) = outcome(rig) else { return };
    if !start.pins_floor && !jumps_again(harness) {
        reading.doubts.push(Doubt::new(DoubtCode::RanInPart, place, Aspect::EVERY_MOVE, "the jump is not the same after a landing here, so the script may not have found the floor; check the jump with `hangtime watch`"));
    }
    let (run, running_doubts) = run_of(rig);
    let mut untried = harness.full.doubts.clone();
    untried.extend(running_doubts.into_iter().filter(|it| !harness.full.doubts.contains(it)));
    let length = length_word(reading.engine);
    for doubt @ Assumption { place, about } in
        untried.into_iter().take(MOST_FLIPS).take_while(|_| harness.has_time())
    {
        let other = untaped(|| rig.again(|it| it.start.flip(doubt)));
        // A way that allows no jump or no run at all is not the one that the game is played in.
        let differing = |own: f64, usual: f64| {
            ((own / usual - 1.0).abs() > SAME_JUMP && own > usual * 0.3)
                .then(|| text::significant(own, 4))
        };
        let jump = outcome(&other).and_then(|[apex, _]| differing(apex, base[0]));
        let affects = if jump.is_some() { Aspect::ARC } else { Aspect::RUNNING };
        let said = jump.map(|it| format!("jump is {it} {length} high")).or_else(|| {
            differing(run_of(&other).0, run)
                .filter(|_| run > 0.0)
                .map(|it| format!("run is {it} {length}/s"))
        });
        if let Some(said) = said {
            let about = text::quoted(about.text());
            reading.doubts.push(Doubt::new(DoubtCode::Unknown, program.shown(place), affects, format!("{about} is not known here, and the other way the {said}; check it with `hangtime watch`")));
        }
    }
}

/// Whether jumps at several rates differ by more than stepping explains.
fn spread(
    harness: &Harness,
    outcomes: [Option<[f64; 2]>; 3],
    longest_step: f64,
) -> Option<[[f64; 2]; 3]> {
    let all = [outcomes[0]?, outcomes[1]?, outcomes[2]?];
    let range = |at: usize| {
        all.iter().map(|it| it[at]).fold(0.0, f64::max)
            - all.iter().map(|it| it[at]).fold(f64::INFINITY, f64::min)
    };
    // The order of a tick moves the height by half a step of the fastest rise, and a timer by one more.
    let fastest = harness.full.samples.iter().map(|it| it.rise.value).fold(0.0, f64::max);
    (range(0) > 1.5 * fastest * longest_step + all[1][0] * SAME_JUMP
        || range(1) > 4.0 * longest_step + all[1][1] * 0.1)
        .then_some(all)
}

pub fn check_rates(harness: &Harness, reading: &mut Reading, place: &str) {
    let (rig, engine) = (&harness.rig, harness.rig.setup.program.project.engine);
    let has_physics = engine.is_godot() || matches!(engine, Engine::Unity | Engine::Phaser);
    let has_fixed_frames = !has_physics
        && (rig.m.stage.rate.is_some()
            || !matches!(engine, Engine::Love | Engine::Unknown)
            || reading.taken.contains_key(&Role::Tick));
    if has_fixed_frames || !harness.has_time() || rig.setup.start.is_loose {
        return;
    }
    let at = |rates: Rates| outcome(&untaped(|| rig.again(|it| it.rates = rates)));
    let tick = harness.tick;
    let by_frames =
        FRAME_RATES.map(|frame| at(Rates { frame, tick: if has_physics { tick } else { frame } }));
    let physics_rates = [tick / 2.0, tick, tick * 2.0];
    let by_physics =
        || physics_rates.map(|tick| at(Rates { frame: tick, tick }).filter(|_| has_physics));
    let (rates, all, is_frames) = match spread(harness, by_frames, 1.0 / FRAME_RATES[0]) {
        Some(all) => (FRAME_RATES, all, true),
        None if let Some(all) = spread(harness, by_physics(), 2.0 / tick) => {
            (physics_rates, all, false)
        }
        None => return,
    };
    let unscaled = [Role::Gravity, Role::JumpSpeed]
        .iter()
        .find_map(|it| reading.taken.get(it)?.formula.unscaled_sum());
    let place = unscaled.map_or(place.to_owned(), |it| rig.setup.program.shown(it));
    let listed = |numbers: [f64; 3]| {
        format!(
            "{}, {} and {}",
            text::significant(numbers[0], 4),
            text::significant(numbers[1], 4),
            text::significant(numbers[2], 4)
        )
    };
    let (heights, times, length) = (
        listed(all.map(|it| it[0])),
        listed(all.map(|it| (it[1] * 100.0).round() / 100.0)),
        length_word(reading.engine),
    );
    let (what, severity) = if is_frames {
        ("fps", Severity::Warning)
    } else {
        ("physics ticks a second", Severity::Note)
    };
    let message = format!(
        "{place}: the jump is {heights} {length} high, and lasts {times} s, at {} {what}; scale what is added each time by the step's length",
        listed(rates)
    );
    reading.findings.push(Finding::new(&tuning_codes::FRAME_RATE_DEPENDENT, severity, message));
    if is_frames {
        reading.doubts.push(Doubt::new(DoubtCode::FrameRate, &place, Aspect::ARC, format!("the jump changes with the frame rate, and the tuning has it at {tick} fps; --tick takes another rate")));
    }
}
