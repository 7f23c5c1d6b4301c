//! How a level stands, in a word and in a line.

use super::LevelReport;
use crate::base::text::{counted, listed};
use crate::game::level::Level;
use crate::judge::reach::Verdict;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    #[strum(serialize = "goal lost")]
    GoalLost,
    #[strum(serialize = "tiles lost")]
    TilesLost,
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
        let signs = [
            (Standing::GoalLost, change.is_some_and(|change| !change.goals_lost.is_empty())),
            (Standing::TilesLost, change.is_some_and(|change| !change.lost.is_empty())),
            (Standing::Tighter, !self.tighter.is_empty()),
            (Standing::NotFound, misses && self.caveats.is_empty()),
            (Standing::Unfinished, !self.survey.complete),
            (Standing::NoGoal, goals.is_empty()),
            (Standing::Unsure, misses || !self.has_reached_ground()),
            (
                Standing::Gained,
                change.is_some_and(|change| change.gained.len() + change.goals_gained.len() > 0),
            ),
            (Standing::Tight, routes.any(|route| route.is_tight())),
        ];
        signs.into_iter().find(|(_, holds)| *holds).map_or(Standing::Fine, |(standing, _)| standing)
    }

    /// `lost the goal at 3,4 and 12 tiles; 1 of 2 goals, 40 of 52 tiles`
    pub fn line(&self, level: &Level) -> String {
        let what = |verb: &str, goals: &[usize], tiles: usize| {
            let goals =
                goals.iter().map(|&goal| format!("the goal at {}", level.goals[goal].cell()));
            let parts =
                [listed(goals, 2), if tiles > 0 { counted(tiles, "tile") } else { String::new() }];
            let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            (!parts.is_empty()).then(|| format!("{verb} {}", parts.join(" and ")))
        };
        let mut said = Vec::new();
        if let Some((_, change)) = &self.change {
            said.extend(what("lost", &change.goals_lost, change.lost.len()));
            said.extend(what("gained", &change.goals_gained, change.gained.len()));
            said.extend(what("now tight:", &self.tighter, 0));
        }
        let (reached, all) = self.survey.coverage();
        let routes = self.survey.goals.iter().filter_map(Verdict::route).count();
        let tiles = format!("{reached} of {}", counted(all, "tile"));
        said.push(match level.goals.len() {
            0 => tiles,
            count => format!("{routes} of {}, {tiles}", counted(count, "goal")),
        });
        if !self.has_reached_ground() {
            said.push("no ground was reached from the start".to_owned());
        }
        let is_unsure = self.survey.goals.iter().any(|verdict| self.is_unsure(verdict));
        if is_unsure {
            said.extend(self.caveats.first().map(ToString::to_string));
        }
        said.join("; ")
    }
}
