//! Each move as the script makes it, for comparing a game with itself after a change.

use super::grace::{last_fall, press, top_out};
use super::harness::Harness;
use super::rig::{Flight, Rig};
use crate::game::import::draft::Draft;
use crate::game::import::reading::{Reading, is_near};
use crate::game::script::{Name, Number};
use crate::jump::analysis::moves::Kind;
use crate::jump::analysis::{GameMove, Measured, TAP_TICKS};
use crate::jump::tuning::Role;

/// In seconds.
const LONGEST_RUN_UP: f64 = 4.0;
/// A speed that has not changed for so many ticks is the top one. Its mean over them evens out
/// a body that moves by whole pixels.
const STEADY_TICKS: usize = 12;

/// The speeds of a run with one button held, from its first move until it is steady.
fn run_up(rig: &mut Rig, button: Name) -> Vec<Number> {
    let mut speeds: Vec<Number> = Vec::new();
    for tick in 0..rig.frames(LONGEST_RUN_UP) {
        let speed = rig.press(&[button]).run.abs();
        if speed.value > 0.0 || !speeds.is_empty() {
            speeds.push(speed);
        }
        let recent = &speeds[speeds.len().saturating_sub(STEADY_TICKS)..];
        if tick > 2 * STEADY_TICKS && recent.iter().all(|other| is_near(other.value, speed.value)) {
            break;
        }
    }
    speeds
}

fn steady(speeds: &[Number]) -> Option<f64> {
    let recent = &speeds[speeds.len().saturating_sub(STEADY_TICKS)..];
    let sum: f64 = recent.iter().map(|speed| speed.value).sum();
    (sum > 0.0).then(|| sum / recent.len() as f64)
}

impl Reading {
    fn note(&mut self, game_move: GameMove, amount: Option<f64>) {
        self.moves.extend(amount.map(|amount| (game_move, amount)));
    }

    fn mirror(&mut self, roles: &[Role], speed: Option<Number>) {
        for &role in roles.iter().filter(|role| self.taken.contains_key(role)) {
            self.mirrors.extend(speed.map(|speed| (role, speed.formula())));
        }
    }
}

/// Needs the roles, and so comes after every fit.
pub fn record(harness: &Harness, reading: &mut Reading) {
    let full = &harness.full;
    reading.note(GameMove::StandingJump, Some(full.apex()));
    reading.note(GameMove::TimeToTop, Some(full.top() as f64));
    reading.note(GameMove::Airtime, Some(full.samples.len() as f64));
    let tap = harness.rig.fly(TAP_TICKS as usize, false);
    reading.note(GameMove::TappedJump, tap.as_ref().map(Flight::apex));
    record_runs(harness, reading);
    record_presses(harness, reading);
    let Ok(tuning) = Draft::of(reading).tuning() else { return };
    let measured = Measured::of(&tuning);
    let wall_jump = Kind::Wall.fly(&measured.params).map(|flown| flown.height.0);
    reading.note(GameMove::WallJump, wall_jump);
    reading.note(GameMove::WallKick, reading.value(Role::WallKick));
    let dash = reading.value(Role::DashSpeed).zip(reading.value(Role::DashTime));
    reading.note(GameMove::Dash, dash.map(|(speed, time)| speed * time));
    reading.note(GameMove::Spring, reading.value(Role::SpringHeight));
    reading.note(GameMove::Stomp, reading.value(Role::StompHeight));
}

fn record_runs(harness: &Harness, reading: &mut Reading) {
    let mut rig = harness.rig.clone();
    let left = run_up(&mut rig, harness.rig.setup.left);
    reading.note(GameMove::RunLeft, steady(&left));
    reading.mirror(&[Role::RunSpeed], left.last().copied());
    reading.mirror(&[Role::Acceleration], left.first().copied());
    let slowed = left.last().map(|&top| top - rig.press(&[]).run.abs());
    reading.mirror(&[Role::Braking], slowed);

    let mut rig = harness.rig.clone();
    let right = run_up(&mut rig, harness.rig.setup.right);
    reading.note(GameMove::RunRight, steady(&right));
    let Some(flight) = rig.fly(usize::MAX, true).filter(|_| !right.is_empty()) else { return };
    let across: Vec<Number> = flight.samples.iter().map(|sample| sample.run).collect();
    let distance = across.iter().map(|speed| speed.value).sum::<f64>() / rig.setup.rates.frame;
    // The last tick is on the floor again.
    let in_air = &across[..across.len() - 1];
    reading.note(GameMove::RunningJump, Some(flight.apex()));
    reading.note(GameMove::JumpDistance, Some(distance));
    reading.note(GameMove::RunInTheAir, steady(in_air));
    reading.mirror(&[Role::RunSpeed], in_air.last().copied());
    reading.mirror(&[Role::JumpSpeed], Some(harness.rise(&flight.samples[0])));
}

/// A script may write its launch out again for a late press and for an early one.
fn record_presses(harness: &Harness, reading: &mut Reading) {
    let air_jumps = reading.value(Role::AirJumps).unwrap_or_default() as usize;
    if air_jumps > 0 {
        reading.note(GameMove::AirJump, air_jump(harness));
    }
    if reading.value(Role::Coyote).is_some() {
        let mut rig = harness.rig.clone();
        rig.walk_off(harness.room());
        rig.wait(1);
        reading.mirror(&[Role::JumpSpeed], press(harness, &mut rig, 0.0));
    }
    if reading.value(Role::Buffer).is_some()
        && let Some(mut rig) = last_fall(harness, &harness.rig, air_jumps).pop()
    {
        reading.mirror(&[Role::JumpSpeed], press(harness, &mut rig, 0.0));
    }
}

/// How far a press at the top of a jump lifts the body.
fn air_jump(harness: &Harness) -> Option<f64> {
    let mut rig = harness.rig.clone();
    press(harness, &mut rig, 0.0)?;
    rig.remove_floor(harness.room());
    top_out(&mut rig, 2);
    let rises = (0..rig.frames(LONGEST_RUN_UP)).map(|_| rig.tick(true, false).rise.value);
    let rising = rises.skip_while(|&rise| rise <= 0.0).take_while(|&rise| rise > 0.0);
    Some(rising.sum::<f64>() / harness.rig.setup.rates.frame).filter(|&height| height > 0.0)
}
