//! Finds jumps that have no arc: broken engines make them, and the diagnosis needs to see them.

use super::flight::Ending;
use super::launch::Footing;
use super::span::{Span, Start};
use crate::judge::log::ticks::Track;
use crate::judge::log::tolerance;

/// In ticks.
const LONGEST_HOP: usize = 8;
const LONGEST_STAIR: usize = 512;

/// Up and back within a few ticks, as gravity without delta leaves a jump.
pub fn brief(track: &Track) -> Vec<Span> {
    excursions(track, |at, rise| {
        let end = back_down(track, at, LONGEST_HOP)?;
        // The top of an arc goes up and back too, but is already rising.
        let is_from_rest = at == 0 || track.speed(at) < tolerance::AT_REST_AFTER * rise;
        (is_from_rest
            && rise
                > tolerance::LEAST_HOP.max(tolerance::OVER_ONE_STEP * track.noise.rounding_step))
        .then_some(end)
    })
}

/// Up and back at a pixel or two a tick, as snapping leaves a jump at a high tick rate.
pub fn stairs(track: &Track) -> Vec<Span> {
    excursions(track, |at, rise| {
        let end = (rise < tolerance::STAIR_RISE * track.noise.rounding_step)
            .then(|| back_down(track, at, LONGEST_STAIR))??;
        let is_high = (at..end).any(|point| {
            track.height(point) - track.height(at)
                > tolerance::WELL_PAST_ROUNDING * track.noise.rounding_step
        });
        // Running over a hill looks the same, but for the floor flag.
        (is_high && track.row(at.midpoint(end)).on_floor != Some(true)).then_some(end)
    })
}

fn back_down(track: &Track, at: usize, longest: usize) -> Option<usize> {
    let is_back = |end: &usize| {
        (track.height(*end) - track.height(at)).abs()
            < tolerance::AT_REST_AFTER * track.speed(at + 1)
    };
    (at + 2..=track.last().min(at + longest)).find(is_back)
}

/// `end` is asked about each step up: the point before it, and its height.
fn excursions(track: &Track, end: impl Fn(usize, f64) -> Option<usize>) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < track.last() {
        let rise = track.speed(at + 1);
        let end = (rise > 0.0).then(|| end(at, rise)).flatten();
        spans.extend(end.map(|end| Span {
            ending: Ending::Landed,
            ..Span::new(at, end, Some(Start::new(at + 1, Footing::Floor)))
        }));
        at = end.unwrap_or(at + 1);
    }
    spans
}
