//! How a level stands, in a word and in a line.

use super::{Broken, LevelReport, window_text, zones};
use crate::base::text::{counted, listed};
use crate::game::level::Level;
use crate::judge::reach::{Change, Verdict};

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    #[strum(serialize = "goal lost")]
    GoalLost,
    #[strum(serialize = "tiles lost")]
    TilesLost,
    #[strum(serialize = "gate open")]
    GateOpen,
    Tighter,
    #[strum(serialize = "not found")]
    NotFound,
    Unreadable,
    Unfinished,
    Removed,
    Unsure,
    #[strum(serialize = "no goal")]
    NoGoal,
    Gained,
    Tight,
    Fine,
}

impl Standing {
    pub fn is_a_loss(self) -> bool {
        matches!(self, Self::GoalLost | Self::TilesLost)
    }
}

impl LevelReport {
    /// A body that never stood anywhere has fallen through a level that was misread, and whatever
    /// it touched on the way proves nothing.
    pub fn has_reached_ground(&self) -> bool {
        self.survey.coverage().0 > 0
    }

    pub fn standing(&self) -> Standing {
        let goals = &self.survey.goals;
        let change = self.change.as_ref().map(|(_, change)| change);
        let misses = goals.iter().any(|verdict| matches!(verdict, Verdict::NotFound(_)));
        let mut routes = goals.iter().filter_map(Verdict::route);
        let (collected, pickups) = self.survey.collected();
        let is_unsure = goals.iter().any(|verdict| self.is_unsure(verdict));
        let signs = [
            (Standing::GoalLost, change.is_some_and(Change::loses_a_prize)),
            (Standing::TilesLost, change.is_some_and(|change| !change.lost.is_empty())),
            (Standing::GateOpen, self.survey.gates.iter().any(Option::is_some)),
            (Standing::Tighter, !self.tighter.is_empty()),
            (Standing::NotFound, misses && self.caveats.is_empty()),
            (Standing::Unfinished, !self.survey.complete),
            (Standing::NoGoal, goals.is_empty() && (pickups == 0 || collected < pickups)),
            (Standing::Unsure, is_unsure || self.fails_a_proof() || !self.has_reached_ground()),
            (Standing::Gained, change.is_some_and(Change::gains)),
            (Standing::Tight, routes.any(|route| route.is_tight())),
        ];
        signs.into_iter().find(|(_, holds)| *holds).map_or(Standing::Fine, |(standing, _)| standing)
    }

    /// `hardest jump 217 ms, was 317 ms, 2 jumps harder`
    fn difficulty(&self) -> Option<String> {
        let (_, window) = self.hardest()?;
        let was = self.hardest_was.filter(|was| was.millis() != window.millis());
        let mut parts = vec![format!("hardest jump {}", window_text(window))];
        parts.extend(was.map(|was| format!("was {}", window_text(was))));
        let harder = self.retimed.iter().filter(|jump| jump.window_ms < jump.was_ms).count();
        for (count, word) in [(harder, "harder"), (self.retimed.len() - harder, "easier")] {
            parts.extend((count > 0).then(|| format!("{} {word}", counted(count, "jump"))));
        }
        Some(parts.join(", "))
    }

    /// `lost the goal at 3,4 and 12 tiles; 1 of 2 goals, 40 of 52 tiles`
    pub fn line(&self, level: &Level) -> String {
        let what = |verb: &str, goals: &[usize], pickups: usize, tiles: usize| {
            let goals =
                goals.iter().map(|&goal| format!("the goal at {}", level.goals[goal].cell()));
            let mut parts = vec![listed(goals, 2)];
            parts.extend((pickups > 0).then(|| counted(pickups, "pick-up")));
            parts.extend((tiles > 0).then(|| counted(tiles, "tile")));
            parts.retain(|part| !part.is_empty());
            (!parts.is_empty()).then(|| format!("{verb} {}", parts.join(" and ")))
        };
        let mut said = Vec::new();
        if let Some((_, change)) = &self.change {
            let Change { lost, gained, goals_lost, goals_gained, pickups_lost, pickups_gained } =
                change;
            said.extend(what("lost", goals_lost, pickups_lost.len(), lost.len()));
            said.extend(self.broken.first().map(Broken::text));
            said.extend(self.offered().map(|fix| format!("fix: {}", fix.args().join(" "))));
            said.extend(what("gained", goals_gained, pickups_gained.len(), gained.len()));
            said.extend(what("now tight:", &self.tighter, 0, 0));
        }
        let open = zones::with_route(&level.gates, &self.survey.gates, true);
        said.extend(open.take(2).map(|gate| format!("the gate {gate} is reached")));
        let routes = || self.survey.goals.iter().filter_map(Verdict::route);
        let tallies = [
            ((routes().count(), level.goals.len()), "goal"),
            (self.survey.collected(), "pick-up"),
            (self.survey.coverage(), "tile"),
        ];
        let shown = tallies.into_iter().filter(|&((_, all), noun)| all > 0 || noun == "tile");
        let shown =
            shown.map(|((reached, all), noun)| format!("{reached} of {}", counted(all, noun)));
        said.push(shown.collect::<Vec<_>>().join(", "));
        said.extend(self.difficulty());
        let unaided = self.survey.unaided().goals.iter().filter_map(Verdict::route).count();
        let what = if unaided < routes().count() { "" } else { "a pick-up " };
        said.extend(self.needs().map(|needs| format!("{what}{needs}")));
        said.extend(self.proof_lines());
        let enemy = routes().find_map(|route| route.enemy);
        said.extend(enemy.map(|enemy| format!("the route goes through an enemy at {enemy}")));
        if !self.has_reached_ground() && self.caveats.is_empty() {
            said.push("no ground was reached from the start".to_owned());
        }
        if routes().count() < level.goals.len() || !self.has_reached_ground() {
            said.extend(self.caveats.first().map(ToString::to_string));
        }
        said.join("; ")
    }
}
