//! How all the levels stand, in one line.

use super::{LevelReport, Standing, window_text};
use crate::base::text::counted;
use crate::judge::reach::LONGEST_WINDOW;
use crate::jump::finding::Severity;

/// `2 goals lost, 1 level tighter`, and how grave that is. `None` where all is well.
pub fn tally(reports: &[&LevelReport]) -> (Option<Severity>, String) {
    let changes = || reports.iter().filter_map(|report| Some(&report.change.as_ref()?.1));
    let with = |standing| reports.iter().filter(|report| report.standing() == standing).count();
    let gates = reports.iter().map(|report| report.survey.gates.iter().flatten().count());
    let counts = [
        (Severity::Error, changes().map(|change| change.goals_lost.len()).sum(), "goal", "lost"),
        (
            Severity::Error,
            changes().map(|change| change.pickups_lost.len()).sum(),
            "pick-up",
            "lost",
        ),
        (Severity::Error, gates.sum(), "gate", "open"),
        (Severity::Warning, changes().map(|change| change.lost.len()).sum(), "tile", "lost"),
        (Severity::Warning, with(Standing::Tighter), "level", "tighter"),
        (Severity::Warning, with(Standing::NotFound), "level", "with no route"),
        (Severity::Warning, with(Standing::Unfinished), "level", "too big"),
        (Severity::Note, with(Standing::Unsure), "level", "unsure"),
    ];
    let counts = counts.into_iter().filter(|&(_, count, ..)| count > 0);
    let worst = counts.clone().map(|(severity, ..)| severity).max();
    let mut parts: Vec<String> =
        counts.map(|(_, count, noun, state)| format!("{} {state}", counted(count, noun))).collect();
    if worst < Some(Severity::Warning) {
        let routes = reports.iter().flat_map(|report| &report.survey.goals);
        let reached = routes.filter(|goal| goal.route().is_some()).count();
        let said = match (changes().next(), reached) {
            (Some(_), _) => "nothing lost".to_owned(),
            (None, 0) => "no goal to reach".to_owned(),
            (None, _) => format!("{} reached", counted(reached, "goal")),
        };
        parts.insert(0, said);
    }
    let windows = reports.iter().filter_map(|report| Some(report.hardest()?.1));
    let hardest =
        windows.filter(|window| *window < LONGEST_WINDOW).min_by_key(|window| window.millis());
    parts.extend(hardest.map(|window| format!("hardest jump {}", window_text(window))));
    (worst, parts.join(", "))
}
