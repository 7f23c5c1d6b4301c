//! What the game's own engine says of a level's routes.

use super::LevelReport;
use crate::game::drive::{DriveError, Rig, Session};
use crate::game::level::Level;
use crate::judge::prove::Proof;
use crate::jump::finding::{self, Finding, Severity, level_codes as codes};

/// A route that goes through an enemy, or needs a move from another level, is not played.
pub fn prove_routes(
    session: &mut Session,
    level: &Level,
    report: &mut LevelReport,
) -> Result<(), DriveError> {
    let mut routes = Vec::new();
    for (index, verdict) in report.survey.unaided().goals.iter().enumerate() {
        let route = verdict.route().filter(|route| route.enemy.is_none());
        routes
            .extend(route.map(|route| (index, Proof { level, goal: &level.goals[index], route })));
    }
    let Some(scene) = level.scene.as_ref().filter(|_| !routes.is_empty()) else { return Ok(()) };
    let play = |rig: &mut Rig| {
        routes.iter().map(|(index, proof)| Ok((*index, proof.failure(rig)?))).collect()
    };
    let failures: Vec<_> = session.in_level(scene, play)?;
    for (index, failure) in failures {
        report.proofs.push((index, failure.is_none()));
        report
            .findings
            .extend(failure.map(|told| Finding::new(&codes::ROUTE_FAILS, Severity::Error, told)));
    }
    finding::sort(&mut report.findings);
    Ok(())
}

impl LevelReport {
    pub fn proof(&self, goal: usize) -> Option<&'static str> {
        let (_, holds) = self.proofs.iter().find(|(index, _)| *index == goal)?;
        Some(if *holds { "held" } else { "failed" })
    }

    pub(super) fn fails_a_proof(&self) -> bool {
        self.proofs.iter().any(|(_, holds)| !holds)
    }

    pub(super) fn proof_lines(&self) -> impl Iterator<Item = String> {
        let holds = !self.proofs.is_empty() && !self.fails_a_proof();
        let failures = self.findings.iter().filter(|finding| finding.code == &codes::ROUTE_FAILS);
        failures
            .map(|finding| finding.message.clone())
            .chain(holds.then(|| "held in the engine".to_owned()))
    }
}
