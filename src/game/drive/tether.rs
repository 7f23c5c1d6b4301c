//! Measures in a game's own level as if in the open, by moving the body back after each tick.

use serde_json::{Map, Value as Json};

use super::driver::{Step, Tether};
use super::error::DriveError;
use super::path::{Flight, Path};
use super::rig::{LONGEST_FLIGHT, Rig};

/// In launches: the room that is kept over the body, and the least that it needs under it.
const HEADROOM: f64 = 1.3;
const LEGROOM: f64 = 1.6;
/// A second tether, this much shorter, must give the same jump.
const SHORTER: f64 = 0.85;
/// A copy of the body's place may be rounded to pixels.
const ROUNDING: f64 = 1.5;
/// At a free top, the last speed but one is at most so many ticks' gravity.
const FREE_TOP: f64 = 2.2;

/// Gives the rig a tether and the jump that it makes on that, if the game allows one.
/// `free` is the jump that was found, among the `others` of that trial.
pub fn tie(rig: &mut Rig, free: &Path, others: &Map<String, Json>) -> Result<bool, DriveError> {
    let usual = rig.usual;
    let height = usual.height - HEADROOM * usual.launch;
    if height < LEGROOM * usual.launch {
        return Ok(false);
    }
    let mut copies = Vec::new();
    for (name, points) in others {
        let other = Path::read(points).from(rig.settling() - 1);
        let is_beside = |tick: usize| (other.height(tick) - free.height(tick)).abs() <= ROUNDING;
        let is_copy = other.ticks() >= usual.top
            && other.height(usual.top) > usual.height / 2.0
            && (0..=usual.top).all(is_beside);
        if is_copy && *name != rig.body {
            copies.push(name.clone());
        }
    }
    let mut flights: Vec<Flight> = Vec::new();
    for share in [SHORTER, 1.0] {
        rig.tether = Some(Tether { height: height * share, copies: copies.clone() });
        let path = rig.play(&[rig.pressed(rig.ticks(LONGEST_FLIGHT))])?;
        // Until the free jump's last rise, no ceiling was in its way.
        let is_same = |tick: usize| (path.height(tick) - free.height(tick)).abs() <= usual.slack();
        let starts_alike = path.ticks() >= usual.top && (0..usual.top).all(is_same);
        flights.extend(path.jump().filter(|_| starts_alike));
    }
    match flights[..] {
        [short, long] if short.is_like(long) => rig.usual = long,
        _ => rig.tether = None,
    }
    Ok(rig.tether.is_some())
}

/// Whether a jump slowed to a stop by itself, with no ceiling.
pub fn tops_out(path: &Path, flight: Flight) -> bool {
    let gravity = flight.launch / (flight.top - flight.takeoff) as f64;
    flight.top > 1 && path.rise(flight.top - 1) <= FREE_TOP * gravity
}

/// Whether the body can go some steps from where it stands. A wall that is nearer would shorten
/// each step of a tethered run alike, which looks like a steady speed.
pub fn has_room(rig: &mut Rig, button: &str, stride: f64) -> Result<bool, DriveError> {
    const STRIDES: f64 = 2.5;
    let Some(tether) = rig.tether.take() else { return Ok(true) };
    let path = rig.play(&[Step::new(rig.settling(), &[button])]);
    rig.tether = Some(tether);
    let points = path?.0;
    Ok(points.iter().any(|point| (point[0] - points[0][0]).abs() > STRIDES * stride))
}
