//! The launches by cause, each group with its verdict, over the list of jumps, newest last.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::base::text::signed_percent;
use crate::base::units::Pixels;
use crate::judge::playtest::{Jump, Kind, LaunchGroup};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::screens::watch::Action as Act;
use crate::ui::tui::step::Step;
use crate::ui::tui::view::theme;
use crate::ui::tui::view::ui::{Ui, scrolled, span, split_top};

pub const COLUMNS: u16 = 29;

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let groups = app.report.log.as_ref().map_or(&[][..], |verdict| &verdict.groups);
    // With jumps alone, the banner has said it all.
    let rows = if groups.len() > 1 { (groups.len() as u16 + 2).min(area.height / 2) } else { 0 };
    let (upper, lower) = split_top(area, rows);
    if rows > 0 {
        group_pane(ui, app, upper, groups);
    }
    jump_pane(ui, app, lower);
}

fn sign(ok: Option<bool>) -> (&'static str, Style) {
    match ok {
        Some(true) => ("✓", theme::GOOD),
        Some(false) => ("✗", theme::BAD),
        None => ("", theme::QUIET),
    }
}

fn cursor(is_picked: bool) -> (&'static str, Style) {
    if is_picked { ("▸", theme::PICKED) } else { (" ", theme::PLAIN) }
}

fn group_pane(ui: &mut Ui, app: &App, area: Rect, groups: &[LaunchGroup]) {
    let (inside, picked) = (ui.pane(area, "Launches"), app.picked_group());
    let first = scrolled(picked.unwrap_or(0), groups.len(), inside.height);
    for (line, (index, group)) in inside.rows().zip(groups.iter().enumerate().skip(first)) {
        let ((mark, style), (sign, verdict)) = (cursor(picked == Some(index)), sign(group.ok));
        let height = app.measured().tiles(group.height).0;
        let text = format!("{mark}{:17}{height:>6.2} ", group.title());
        ui.write(line, vec![span(text, style), span(sign, verdict)]);
        ui.button(line, Action::Watch(Act::SelectGroup(index)));
    }
    let hidden = groups.len().saturating_sub(inside.height.into());
    if hidden > 0 {
        ui.on_top_border(area, span(format!("{hidden} more"), theme::QUIET));
    }
    ui.border_keys(area, &[("{ }", "pick", Some(Action::Watch(Act::PickGroup(Step::On))))]);
}

fn jump_pane(ui: &mut Ui, app: &App, area: Rect) {
    let (inside, listed) = (ui.pane(area, "Jumps"), app.listed_jumps());
    let Some(verdict) =
        app.report.log.as_ref().filter(|_| !listed.is_empty() || app.watch.before.is_some())
    else {
        return ui.empty_state(inside, vec![span("Jump in the game.", theme::QUIET).into()]);
    };
    let pick = |step| Action::Watch(Act::Pick(step));
    ui.targets.push((area, Target::Wheel(pick(Step::Back), pick(Step::On))));
    let verdicts: Vec<bool> = verdict.newest().iter().filter_map(|jump| jump.ok).collect();
    if !verdicts.is_empty() {
        let passed = verdicts.iter().filter(|ok| **ok).count();
        ui.on_top_border(area, span(format!("{passed} of {} pass", verdicts.len()), theme::QUIET));
    }
    let word = match verdict.build_start {
        0 if app.watch.is_marked() => "marker",
        0 => "new run",
        _ => "new build",
    };
    // `None` is the line between builds.
    let mut rows: Vec<_> = listed.iter().copied().map(Some).collect();
    let border = listed.partition_point(|jump| *jump < app.first_judged());
    rows.splice(border..border, (border > 0).then_some(None));
    let (shown, evidence) = (app.shown_jump(), app.evidence());
    let at = rows.iter().position(|row| *row == shown).unwrap_or(0);
    for (line, row) in inside.rows().zip(&rows[scrolled(at, rows.len(), inside.height)..]) {
        match row.and_then(|number| Some((number, app.jump(number)?.0))) {
            Some((number, jump)) => {
                jump_row(ui, app, line, (number, jump), *row == shown, evidence.contains(&number));
            }
            None => {
                ui.write_centred(line, span(format!("╌╌╌╌╌╌ {word} ╌╌╌╌╌╌"), theme::WARN));
            }
        }
    }
    match app.watch.picked {
        Some(_) => ui.border_keys(area, &[("esc", "latest", Some(Action::Watch(Act::Latest)))]),
        None => ui.border_keys(area, &[("[ ]", "pick", None)]),
    }
}

/// `is_evidence` marks a jump that the picked finding is about.
fn jump_row(
    ui: &mut Ui,
    app: &App,
    line: Rect,
    (number, jump): (usize, &Jump),
    is_shown: bool,
    is_evidence: bool,
) {
    let ((mark, style), (sign, verdict)) = (cursor(is_shown), sign(app.passed(number)));
    let tiles = |length: Pixels| app.measured().tiles(length).0;
    let height = match jump.kind {
        Kind::Fall if jump.cause.is_none() => {
            format!("↓{:.2}", tiles(Pixels(-jump.flight.height(jump.flight.len() - 1))))
        }
        _ => format!("{:.2}", tiles(jump.apex_height)),
    };
    let error = jump.height_error.map(signed_percent).unwrap_or_default();
    ui.write(
        line,
        vec![
            span(mark, theme::PICKED),
            span(
                format!("{:>3} ", number + 1),
                if is_evidence { theme::WARN.underlined() } else { theme::QUIET },
            ),
            span(format!("{:7}{height:>6}", jump.name()), style),
            span(format!("{error:>7}{sign:>2}"), verdict),
        ],
    );
    ui.button(line, Action::Watch(Act::Select(number)));
}
