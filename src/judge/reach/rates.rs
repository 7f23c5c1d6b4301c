//! The frame rates at which each named ledge is in reach, for a game that moves by each frame's time.

use std::ops::RangeInclusive;

use super::ledge::Ledge;
use super::table::{Fit, Reach};
use crate::base::units::{Hertz, Tiles};
use crate::jump::tuning::Tuning;

/// From a struggling laptop to a fast monitor. Every whole rate is tried, since a landing moves in
/// whole frames and so a gap can come and go.
pub const FRAME_RATES: RangeInclusive<u32> = 20..=240;

/// For each ledge, the runs of rates at which the tuning's constants reach it.
pub fn frame_rates<'a>(
    tuning: &Tuning,
    ledges: impl Iterator<Item = &'a Ledge>,
) -> Vec<Vec<RangeInclusive<u32>>> {
    let tile = tuning.game.tile;
    let jumps: Vec<_> = ledges
        .map(|ledge| (ledge.rise.in_tiles(tile), ledge.gap.in_tiles(tile), ledge.moves))
        .collect();
    let Some(drop) = jumps.iter().map(|&(rise, ..)| -rise).reduce(Tiles::max) else {
        return Vec::new();
    };
    let own = Reach::of(&tuning.params());
    // Each leg of a chain may fall from the chain's top to the lowest ledge.
    let depth = own.moves().map(|moves| own.apex(moves)).fold(Tiles::ZERO, Tiles::max)
        + drop.max(Tiles::ZERO);
    let (mut shipped, mut runs) =
        (tuning.solved(), vec![Vec::<RangeInclusive<u32>>::new(); jumps.len()]);
    for rate in FRAME_RATES {
        shipped.game.tick = Hertz(rate.into());
        let reach = Reach::down_to(&shipped.params(), depth);
        for (&(rise, gap, moves), runs) in jumps.iter().zip(&mut runs) {
            if reach.fit(rise, gap, moves) != Fit::OutOfReach {
                let from =
                    runs.pop_if(|run| run.end() + 1 == rate).map_or(rate, |run| *run.start());
                runs.push(from..=rate);
            }
        }
    }
    runs
}
