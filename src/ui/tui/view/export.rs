//! The Export screen: the targets, and a live preview of the file.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::ui::{Ui, item, padded, scrolled, span, split_bottom, split_left, wrapped};
use super::{knobs, theme};
use crate::base::text;
use crate::send::export::{self};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::screens::export::{Action as Act, Export};
use crate::ui::tui::step::Step;

const LIST_COLUMNS: u16 = 16;

/// How a comment starts in the exported languages.
const COMMENTS: [&str; 6] = ["# ", "##", "//", "--", "/*", "* "];

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (screen, (column, rest)) =
        (&app.export, split_left(knobs::beside(ui, app, area), LIST_COLUMNS));
    targets(ui, screen, column);
    let mut notes = links(app, rest.width.saturating_sub(4));
    notes.extend(
        screen.made.iter().flat_map(|made| self::notes(made, rest.width.saturating_sub(4))),
    );
    let (pane, foot) =
        split_bottom(rest, if notes.is_empty() { 0 } else { notes.len().min(5) as u16 + 2 });
    let inside = match screen.kind() {
        Some(kind) => ui.tabbed_pane(pane, &screen.target.kinds(), kind, |kind| {
            Action::Export(Act::SelectKind(kind))
        }),
        None => ui.pane(pane, screen.target.title()),
    };
    match &screen.made {
        Ok(made) => preview(ui, screen, made, pane, inside),
        Err(problem) => ui.empty_state(inside, wrapped(problem, padded(inside).width, theme::BAD)),
    }
    if !foot.is_empty() {
        let inside = padded(ui.pane(foot, "Notes"));
        ui.lines(inside, notes);
    }
}

fn targets(ui: &mut Ui, screen: &Export, area: Rect) {
    let (inside, all) = (ui.pane(area, "Target"), &screen.targets);
    let picked = all.iter().position(|&target| target == screen.target).unwrap_or(0);
    let pick = |step| Action::Export(Act::PickTarget(step));
    ui.targets.push((area, Target::Wheel(pick(Step::Back), pick(Step::On))));
    for (line, &target) in inside.rows().zip(&all[scrolled(picked, all.len(), inside.height)..]) {
        ui.write(line, item(target.title(), target == screen.target));
        ui.button(line, Action::Export(Act::SelectTarget(target)));
    }
}

fn links(app: &App, width: u16) -> Vec<Line<'static>> {
    let links: Vec<String> = app.links().iter().map(ToString::to_string).collect();
    match links.is_empty() {
        true => Vec::new(),
        false => wrapped(&format!("Each save updates {}.", links.join(", ")), width, theme::GOOD),
    }
}

fn notes(made: &export::Export, width: u16) -> Vec<Line<'static>> {
    let warnings = made
        .warnings
        .iter()
        .flat_map(|warning| wrapped(&format!("! {warning}"), width, theme::WARN));
    let place = made
        .log_place
        .iter()
        .flat_map(|place| wrapped(&format!("Its log is {place}."), width, theme::PLAIN));
    warnings.chain(place).collect()
}

fn preview(ui: &mut Ui, screen: &Export, made: &export::Export, pane: Rect, inside: Rect) {
    let count = made.text.lines().count();
    let first = screen.scrolled.min(count.saturating_sub(inside.height.into()));
    let line = |code: &str| {
        let has_moved =
            screen.earlier.as_ref().is_some_and(|earlier| !earlier.lines().any(|old| old == code));
        let is_comment =
            COMMENTS.iter().any(|start| format!("{} ", code.trim_start()).starts_with(start));
        let style = if is_comment {
            theme::QUIET
        } else if has_moved {
            theme::PICKED
        } else {
            theme::PLAIN
        };
        let code = text::printable(&code.replace('\t', "    "));
        Line::from(vec![span(if has_moved { "┃" } else { " " }, theme::ACCENT), span(code, style)])
    };
    ui.lines(inside, made.text.lines().skip(first).map(line));
    ui.on_top_border(pane, span(&made.file_name, theme::STRONG));
    let scroll = |step| Action::Export(Act::Scroll(step));
    ui.targets.push((pane, Target::Wheel(scroll(Step::Back), scroll(Step::On))));
    if count > inside.height.into() {
        let place =
            format!("lines {} to {} of {count}", first + 1, first + usize::from(inside.height));
        ui.border_keys(pane, &[("[ ]", &place, None)]);
    }
}
