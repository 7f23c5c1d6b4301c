//! What the search says of a level's pick-ups and gates, and of what its routes pass by.

use rustc_hash::FxHashSet;

use crate::base::text::{counted, listed};
use crate::game::level::{Cause, Level, Zone};
use crate::judge::reach::{Survey, Verdict};
use crate::jump::finding::{Finding, Severity, level_codes as codes};
use crate::jump::sim::{Cell, Script};

/// In a message. The JSON has all.
const MOST_NAMED: usize = 4;

/// Those that have a route, or those that have none.
pub fn with_route<'a>(
    zones: &'a [Zone],
    routes: &'a [Option<Script>],
    is_reached: bool,
) -> impl Iterator<Item = &'a Zone> {
    let pairs = zones.iter().zip(routes);
    pairs.filter(move |(_, route)| route.is_some() == is_reached).map(|(zone, _)| zone)
}

/// ``2 pick-ups (`Coin` at 3,4; `Key` at 9,1)``
pub fn pickups(zones: &[&Zone]) -> String {
    let list = listed(zones.iter().map(ToString::to_string), MOST_NAMED).replace(", ", "; ");
    format!("{} ({list})", counted(zones.len(), "pick-up"))
}

pub fn findings(level: &Level, survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for gate in with_route(&level.gates, &survey.gates, true) {
        let message = format!("the gate {gate} must stay out of reach but is reached");
        let finding = Finding::new(&codes::GATE_IN_REACH, Severity::Error, message);
        findings.push(finding.at(Some(gate.cell)));
    }
    let missed: Vec<&Zone> = with_route(&level.pickups, &survey.pickups, false).collect();
    if !missed.is_empty() && survey.complete {
        let message = format!("no way was found to {}", pickups(&missed));
        let finding = Finding::new(&codes::PICKUP_NOT_FOUND, Severity::Note, message);
        findings.push(finding.at(Some(missed[0].cell)));
    }
    for (goal, verdict) in level.goals.iter().zip(&survey.goals) {
        if let Some(enemy) = verdict.route().and_then(|route| route.enemy) {
            let message = format!(
                "the only route that was found to the goal at {} goes through an enemy at {enemy}, \
                 which cannot be stomped",
                goal.cell()
            );
            let finding = Finding::new(&codes::GOAL_UNSURE, Severity::Warning, message);
            findings.push(finding.at(Some(enemy)));
        }
    }
    findings.extend(skipped_near_routes(level, survey));
    findings
}

fn skipped_near_routes(level: &Level, survey: &Survey) -> Vec<Finding> {
    let mut cells: FxHashSet<Cell> = FxHashSet::default();
    for route in survey.goals.iter().filter_map(Verdict::route) {
        for sample in route.samples(&level.world) {
            let body = sample.state.rect(&route.params);
            cells.extend(
                [body.bottom, body.top].map(|y| level.world.cell(body.left as i32, y as i32)),
            );
        }
    }
    let caveats = level.caveats.iter();
    let skipped =
        caveats.filter(|caveat| matches!(caveat.cause, Cause::NotSimulated | Cause::LeftOut));
    let finding = |caveat| {
        let message = format!("beside the route, {caveat}");
        Finding::new(&codes::SKIPPED_NEAR_ROUTE, Severity::Note, message)
    };
    skipped.filter_map(|caveat| caveat.passed_by(&cells)).take(MOST_NAMED).map(finding).collect()
}
