//! Whether one wall can be climbed for ever, by kicking off it and steering back.

use super::Measured;
use crate::base::text::significant;
use crate::base::units::{Pixels, Seconds, Ticks};
use crate::jump::finding::{Finding, Severity, tuning_codes};
use crate::jump::sim::{Ground, Input, Params, Side, State, World, replay};
use crate::jump::tuning::{Edit, Measure, knobs};

/// A kick that is not back at its wall by now, or a lock this long, climbs nothing.
const LONGEST_KICK: Seconds = Seconds(10.0);

/// The height gained, and the ticks that it took, if the body is back at the wall any higher.
fn gain(params: &Params) -> Option<(Pixels, Ticks)> {
    params.wall.jump_speed?;
    let start =
        State { ground: Ground::Air, wall: Some(Side::Left), ..State::start(params, &World::FLAT) };
    let back = Input { run: Some(Side::Left), jump: true, ..Input::NONE };
    let inputs = std::iter::repeat_n(back, params.tick.ticks_in(LONGEST_KICK).0 as usize);
    // The wall stands where the body starts, and the floor is as low as a climb may go.
    let mut flight =
        replay(params, const { &World::FLAT }, start, inputs).skip(1).map(|sample| sample.state);
    let end = flight
        .find(|state| state.ground.is_firm() || (state.x <= start.x && state.y != start.y))?;
    (end.y > start.y).then_some((end.y - start.y, end.tick))
}

pub(super) fn lint(measured: &Measured) -> Option<Finding> {
    let (height, ticks) = gain(&measured.params)?;
    let climbs = |lock: u32| {
        let mut params = measured.params;
        params.wall.lock = Ticks(lock);
        gain(&params).is_some()
    };
    let locks: Vec<u32> =
        (measured.params.wall.lock.0..measured.params.tick.ticks_in(LONGEST_KICK).0).collect();
    let enough = locks.get(locks.partition_point(|&lock| climbs(lock))).map(|&lock| Ticks(lock));
    let message = format!(
        "wall: one wall can be climbed for ever; a kick is back at it in {ticks}, {} tiles ({} px) higher",
        significant(measured.tiles(height).0, 3),
        significant(height.0, 3),
    );
    let finding =
        Finding::new(&tuning_codes::WALL_CLIMB, Severity::Note, message).about(&knobs::WALL_LOCK);
    let Some(lock) = enough else { return Some(finding) };
    let seconds = significant(measured.seconds(lock).0, 4).parse().ok()?;
    let summary = format!("a lock of {lock}, {}, stops it", Measure::Seconds.show(seconds));
    Some(finding.with_fix(summary, [Edit::number(&knobs::WALL_LOCK, seconds)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jump::sim::tests::Scene;

    #[test]
    fn a_kick_gains_what_is_left_of_its_arc_when_it_is_back() {
        let gain = |lock| {
            gain(&Scene::flat(&format!("wall-jump=1 wall-kick=1 wall-lock={lock}ticks")).params)
        };
        // Out for the lock and one tick, and back in as many: 8n - n(n + 1)/4 px after n ticks.
        assert_eq!(gain(4), Some((Pixels(52.5), Ticks(10))));
        assert_eq!(gain(14), Some((Pixels(7.5), Ticks(30))));
        assert_eq!(gain(15), None);
    }
}
