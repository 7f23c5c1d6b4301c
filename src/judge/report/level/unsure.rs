//! Where a search's "not found" cannot be trusted, and which of its traps are not traps.

use crate::game::level::{Caveat, Level};
use crate::judge::reach::{Footing, Survey};
use crate::jump::sim::Cell;
use crate::jump::tuning::Tuning;

/// What is not modelled and is within a jump of where the body gets to.
pub fn caveats(level: &Level, tuning: &Tuning, survey: &Survey) -> Vec<Caveat> {
    /// With more places than this, one of them is taken to be near.
    const MOST_PLACES: usize = 1000;
    let (params, jump) = (tuning.params(), tuning.stepped_targets());
    // Generous, since a needless "unsure" does less harm than a wrong "not found".
    let flights = f64::from(params.air.jumps) + 1.0 + f64::from(params.dash.is_some());
    let across = (params.run.fastest() * jump.apex_time / params.tile).0 * 4.0 * flights;
    let up = jump.height.0 * flights + (params.body.height / params.tile).0;
    let tiles = |length: f64| length.ceil().min(4096.0) as i32 + 2;
    let within =
        (tiles(across), if params.uses_walls() { level.world.height() } else { tiles(up) });
    let matters = |caveat: &&Caveat| {
        let mut places = reached(survey).chain([level.world.start]);
        caveat.holds_for(&params)
            && (caveat.places.len() > MOST_PLACES || places.any(|at| caveat.is_near(at, within)))
    };
    level.caveats.iter().filter(matters).cloned().collect()
}

pub fn reached(survey: &Survey) -> impl Iterator<Item = Cell> {
    let reached = survey.surfaces.iter().filter(|(_, footing)| *footing != Footing::NotFound);
    reached.map(|&(cell, _)| cell)
}

/// A level with no goal has to end somewhere, so the place furthest from its start is no trap.
pub fn spare_the_far_end(level: &Level, survey: &mut Survey) {
    let start = level.world.start;
    let distance = |cell: &Cell| (cell.col - start.col).abs() + (cell.row - start.row).abs();
    let end = if level.goals.is_empty() { reached(survey).max_by_key(distance) } else { None };
    let Some(trap) =
        survey.traps.iter().position(|trap| end.is_some_and(|end| trap.contains(&end)))
    else {
        return;
    };
    let cells: rustc_hash::FxHashSet<Cell> = survey.traps.remove(trap).into_iter().collect();
    for (_, footing) in survey.surfaces.iter_mut().filter(|(cell, _)| cells.contains(cell)) {
        *footing = Footing::Reached;
    }
}
