//! The list of a game's levels, each with its state.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::theme;
use super::ui::{Ui, item, scrolled, span, split_right};
use crate::base::text::{counted, end_of};
use crate::base::units::Seconds;
use crate::judge::report::{EASY, HARD, LevelReport, Standing};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::screens::level::{Action as Act, Level};
use crate::ui::tui::step::Step;

/// Draws the list at the right of `area`, if a game has several levels. Returns the rest.
pub fn beside(ui: &mut Ui, app: &App, area: Rect) -> Rect {
    let levels = &app.levels;
    if levels.rows.len() < 2 {
        return area;
    }
    let (rest, pane) = split_right(area, (area.width * 3 / 10).clamp(24, 34));
    let inside = ui.pane(pane, &counted(levels.rows.len(), "level"));
    let states: Vec<_> = levels.all(&app.level).map(|(_, level)| state(level, app)).collect();
    let waiting = states.iter().filter(|(_, is_fresh)| !is_fresh).count();
    let lost =
        states.iter().filter(|(standing, _)| standing.is_some_and(Standing::is_a_loss)).count();
    if lost > 0 {
        ui.on_top_border(pane, span(format!("{lost} lost"), theme::BAD.bold()));
    } else if waiting > 0 {
        ui.on_top_border(pane, span(format!("{waiting} to go"), theme::WARN));
    }
    let next = |step| Action::Level(Act::NextLevel(step));
    ui.border_keys(pane, &[("n N", "next, previous", Some(next(Step::On)))]);
    ui.targets.push((inside, Target::Wheel(next(Step::Back), next(Step::On))));
    let shared = shared_folder(levels.rows.iter().map(|row| row.name.as_str()));
    let first = scrolled(levels.picked, levels.rows.len(), inside.height);
    for (area, at) in inside.rows().zip(first..levels.rows.len()) {
        let (word, style) = match states[at] {
            (Some(standing), true) => look(standing),
            (Some(standing), false) => (look(standing).0, theme::FRAME),
            (None, _) => ("…", theme::FRAME),
        };
        let used = ui.write_right(area, span(format!(" {word} "), style));
        let room = split_right(area, used.width).0;
        let (_, level) = levels.all(&app.level).nth(at).unwrap_or(("", &app.level));
        let hardest = level.report_of(&app.measured().tuning).and_then(|report| report.hardest());
        let hardest = hardest
            .map(|(_, window)| span(format!(" {}ms", window.millis()), window_style(window)));
        let room =
            split_right(room, hardest.map_or(0, |hardest| ui.write_right(room, hardest).width)).0;
        let name = without_extension(&levels.rows[at].name[shared..]);
        ui.write(
            room,
            item(&end_of(&name, room.width.saturating_sub(2).into()), at == levels.picked),
        );
        ui.button(area, Action::Level(Act::PickLevel(at)));
    }
    rest
}

/// Its last known state, and whether that is of the tuning on the screen.
fn state(level: &Level, app: &App) -> (Option<Standing>, bool) {
    match &level.problem {
        Some(_) => (Some(Standing::Unreadable), true),
        None => {
            (level.report.as_ref().map(LevelReport::standing), level.is_of(&app.measured().tuning))
        }
    }
}

pub fn window_style(window: Seconds) -> Style {
    match window.millis() {
        millis if millis < HARD.millis() => theme::BAD,
        millis if millis < EASY.millis() => theme::WARN,
        _ => theme::GOOD,
    }
}

/// As the list has it.
pub fn short_name(app: &App, name: &str) -> String {
    let shared = shared_folder(app.levels.rows.iter().map(|row| row.name.as_str()));
    without_extension(name.get(shared..).unwrap_or(name))
}

fn look(standing: Standing) -> (&'static str, Style) {
    match standing {
        Standing::GoalLost => ("goal lost", theme::BAD.bold()),
        Standing::TilesLost => ("lost", theme::BAD.bold()),
        Standing::GateOpen => ("gate open", theme::BAD.bold()),
        Standing::Tighter => ("tighter", theme::WARN.bold()),
        Standing::NotFound => ("no route", theme::BAD),
        Standing::Unreadable => ("unread", theme::QUIET),
        Standing::Unfinished => ("too big", theme::WARN),
        Standing::Unsure => ("unsure", theme::WARN),
        Standing::Removed => ("removed", theme::WARN),
        Standing::NoGoal => ("no goal", theme::QUIET),
        Standing::Gained => ("gained", theme::GOOD.bold()),
        Standing::Tight => ("tight", theme::WARN),
        Standing::Fine => ("✓", theme::GOOD),
    }
}

/// The length of the folders, or of the file with rooms, that every name starts with.
fn shared_folder<'a>(names: impl Iterator<Item = &'a str> + Clone) -> usize {
    let first = names.clone().next().unwrap_or_default();
    let ends = first
        .match_indices(['/', ' '])
        .filter(|(at, mark)| *mark == "/" || first[..*at].ends_with(':'));
    let is_shared = |&end: &usize| names.clone().all(|name| name.starts_with(&first[..end]));
    ends.map(|(at, _)| at + 1).take_while(is_shared).last().unwrap_or(0)
}

fn without_extension(name: &str) -> String {
    let (path, room) =
        name.split_once(": ").map_or((name, None), |(path, room)| (path, Some(room)));
    let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
    // GameMaker keeps a room in a folder of the same name.
    let bare = bare
        .split_once('/')
        .filter(|(folder, file)| folder == file)
        .map_or(bare, |(folder, _)| folder);
    room.map_or(bare.to_owned(), |room| format!("{bare}: {room}"))
}
