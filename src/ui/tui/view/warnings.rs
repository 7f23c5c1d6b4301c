//! The warning pane: each finding with its fix, and the picked one in full.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::ui::{Ui, hint, padded, scrolled, span, split_left, split_right, wrapped};
use super::{knobs, theme};
use crate::jump::finding::{Finding, Severity, game_codes, tuning_codes};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::step::Step;

pub fn draw(ui: &mut Ui, app: &App, area: Rect, title: &str, all_clear: &str) {
    let inside = padded(ui.pane(area, title));
    let findings = app.findings();
    if findings.is_empty() {
        ui.write(inside, vec![span("✓ ", theme::GOOD.bold()), span(all_clear, theme::QUIET)]);
        return;
    }
    // With room to spare every message is whole; otherwise only the picked one is.
    let laid_out = |whole: &dyn Fn(usize) -> bool| {
        let lines = |(index, finding)| {
            lines(app, finding, inside.width, whole(index))
                .into_iter()
                .enumerate()
                .map(move |(part, line)| (index, part, line))
        };
        findings.iter().copied().enumerate().flat_map(lines).collect::<Vec<_>>()
    };
    let rows = Some(laid_out(&|_| true)).filter(|rows| rows.len() <= inside.height.into());
    let rows = rows.unwrap_or_else(|| laid_out(&|index| index == app.finding));
    let start = rows.iter().position(|(index, ..)| *index == app.finding).unwrap_or(0);
    let end = rows.iter().rposition(|(index, ..)| *index == app.finding).unwrap_or(0);
    let first = scrolled(end, rows.len(), inside.height).min(start);
    for (line, (index, part, mut text)) in inside.rows().zip(rows.into_iter().skip(first)) {
        let (finding, picked) = (findings[index], index == app.finding);
        let (margin, mut room) = split_left(line, 2);
        ui.button(line, Action::SelectFinding(index));
        if part == 0 {
            let (mark, style) = theme::severity(finding.severity);
            ui.write(margin, span(mark, style));
            if picked {
                ui.put(line.x - 1, line.y, '▸', theme::PICKED);
                let used = ui.write_right(room, fix_label(finding));
                ui.button(used, Action::Fix);
                room = split_right(room, used.width).0;
            }
        }
        let is_cut_off = line.bottom() == inside.bottom() && picked && part < end - start;
        text.extend(is_cut_off.then(|| span("…", theme::PLAIN)));
        ui.write(room, text);
    }
    ui.targets.push((
        area,
        Target::Wheel(Action::PickFinding(Step::Back), Action::PickFinding(Step::On)),
    ));
    ui.on_top_border(
        area,
        span(format!("{} of {}", app.finding + 1, findings.len()), theme::QUIET),
    );
    let keys = [
        ("w", "next", Some(Action::PickFinding(Step::On))),
        ("e", "explain", Some(Action::Explain)),
        ("E", "measure", Some(Action::Measure)),
    ];
    let has_doubt = findings.iter().any(|finding| finding.code == &game_codes::UNSURE);
    ui.border_keys(area, &keys[..2 + usize::from(has_doubt)]);
}

fn fix_label(finding: &Finding) -> Line<'static> {
    finding.fix.as_ref().map(|fix| hint("  f", &fix.summary)).unwrap_or_default()
}

fn lines(app: &App, finding: &Finding, width: u16, whole: bool) -> Vec<Line<'static>> {
    let style = if finding.severity == Severity::Note { theme::QUIET } else { theme::PLAIN };
    let room = width.saturating_sub(2 + fix_label(finding).width() as u16);
    let mut lines = wrapped(&finding.message, if whole { room } else { u16::MAX }, style);
    let window = match finding.code {
        code if code == &tuning_codes::COYOTE_LOSES_TICK => Some(app.measured().coyote()),
        code if code == &tuning_codes::BUFFER_LOSES_TICK => Some(app.measured().buffer()),
        _ => None,
    };
    if let (Some(window), Some(last)) = (window, lines.last_mut()) {
        let boxes = knobs::ticks(window, 24);
        if last.width() + 1 + boxes.width() <= usize::from(room) {
            last.push_span(" ");
            last.extend(boxes);
        }
    }
    lines
}
