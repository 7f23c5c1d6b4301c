//! The Level screen: the map coloured by reach, an overview of it, and what the search found.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::dots::Pen;
use super::fitted::Sign;
use super::scene::{Scene, zoom_to_fit};
use super::ui::{Ui, hint, padded, span, split_bottom, split_right, split_top, wrapped};
use super::{fitted, knobs, levels, theme, warnings};
use crate::base::text::{counted, end_of};
use crate::base::units::Tiles;
use crate::judge::reach::{LONGEST_WINDOW, Route};
use crate::judge::report::{LevelReport, Mark, Marks, window_text};
use crate::jump::sim::{Cell, State, Tile};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::screens::level::{Action as Act, Level, View};

/// Rows that are worth showing a part of the map in.
const LEAST_DETAIL: u16 = 14;
/// Columns of the bottom border that are kept for the cursor's cell.
const CURSOR_LABEL: u16 = 12;

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (area, screen) = (knobs::beside(ui, app, area), &app.level);
    if let Some(problem) = &screen.problem {
        let area = levels::beside(ui, app, area);
        return unreadable(ui, problem, area);
    }
    let (pane, foot) = split_bottom(area, if area.height >= 30 { 7 } else { 4 });
    let pane = levels::beside(ui, app, pane);
    match screen.report {
        Some(_) => warnings::draw(ui, app, foot, "Warnings", "Nothing to warn of."),
        None => {
            let inside = padded(ui.pane(foot, "Warnings"));
            ui.write(inside, span("They come when the search ends.", theme::QUIET));
        }
    }
    let show = |view| Action::Level(Act::ShowView(view));
    let inside = ui.tabbed_pane(pane, View::VARIANTS, screen.view, show);
    let hardest =
        screen.picked_route().and_then(Route::hardest).filter(|_| app.levels.rows.len() < 2);
    let hardest = hardest.map(|(_, window)| {
        span(format!("  hardest jump {}", window_text(window)), levels::window_style(window))
    });
    let room = usize::from(pane.width).saturating_sub(22 + hardest.as_ref().map_or(0, Span::width));
    let mut title = Line::from(span(end_of(&screen.map.name, room), theme::STRONG));
    title.extend(hardest);
    let is_built_in = screen.file.is_none() && app.levels.rows.is_empty();
    title.extend(hint("  o", "open your own map").into_iter().filter(|_| is_built_in));
    ui.on_top_border(pane, title);
    let (head, rest) = split_top(Rect { width: inside.width + 1, ..inside }, 1);
    let used = ui.write_right(padded(head), standing(screen, app));
    if let Some(report) = &screen.report {
        ui.write(split_right(padded(head), used.width + 1).0, verdict(screen, report));
    }
    if screen.view == View::Reading {
        return reading(ui, app, padded(rest));
    }
    let marks = screen.report.as_ref().map(LevelReport::marks).unwrap_or_default();
    let signs = signs(screen, &marks);
    map(ui, screen, &marks, &signs, rest);
    let room = pane.width.saturating_sub(CURSOR_LABEL);
    let used = ui.write_right(padded(split_bottom(pane, 1).1), legend(screen, &marks, room));
    let Cell { col, row } = screen.cursor;
    let place = span(format!(" {col},{row} "), theme::PICKED);
    ui.write(split_right(padded(split_bottom(pane, 1).1), used.width).0, place);
}

fn unreadable(ui: &mut Ui, problem: &str, area: Rect) {
    let inside = padded(ui.pane(area, "Level"));
    let width = inside.width.min(90);
    let advice = "It is read again when the map changes, or the [level] table of the tuning file, \
                  which takes what the flags do.";
    let mut lines = wrapped(problem, width, theme::BAD);
    lines.push(Line::default());
    lines.extend(wrapped(advice, width, theme::PLAIN));
    lines.extend([Line::default(), hint("o", "open another map")]);
    ui.empty_state(inside, lines);
}

/// The picked goal's fate, or with no goal the coverage.
fn verdict(screen: &Level, report: &LevelReport) -> Line<'static> {
    let (survey, goals) = (&report.survey, &screen.map.goals);
    let Some((goal, verdict)) = goals.get(screen.goal).zip(survey.goals.get(screen.goal)) else {
        return match survey.collected() {
            (_, 0) => span("No goal; m marks one at the cursor.", theme::QUIET).into(),
            (reached, all) => {
                let (mark, style) =
                    if reached == all { ("✓", theme::GOOD) } else { ("?", theme::WARN) };
                span(format!("{mark} {reached} of {}", counted(all, "pick-up")), style.bold())
                    .into()
            }
        };
    };
    let (mark, style) = match verdict.route() {
        _ if report.is_unsure(verdict) => ("?", theme::WARN),
        Some(_) if report.has_reached_ground() => ("✓", theme::GOOD),
        Some(_) => ("?", theme::WARN),
        None => ("✗", theme::BAD),
    };
    let which = match goals.len() {
        1 => format!("{mark} goal "),
        count => format!("{mark} goal {} of {count} at {} ", screen.goal + 1, goal.cell()),
    };
    Line::from(vec![span(which, style.bold()), span(report.outcome(screen.goal), theme::PLAIN)])
}

/// How far the search has got, or else how much it reached.
fn standing(screen: &Level, app: &App) -> Line<'static> {
    let mut line = Line::default();
    match (screen.running, &screen.report) {
        (Some((_, (reached, all))), _) if !screen.is_of(&app.measured().tuning) => {
            line.push_span(span(
                format!("searching {}%  ", reached * 100 / all.max(1)),
                theme::WARN.bold(),
            ));
            line.extend(hint("esc", "stop"));
        }
        _ if screen.stopped.is_some() => {
            line.push_span(span("search stopped  ", theme::WARN.bold()));
            line.extend(hint("esc", "go on"));
        }
        (running, Some(report)) => {
            let (reached, all) = report.survey.coverage();
            line.push_span(span(format!("{reached} of {}", counted(all, "tile")), theme::PLAIN));
            line.extend(running.map(|_| span(" comparing…", theme::QUIET)));
            let changes = report.change.iter().flat_map(|(_, change)| {
                [(&change.lost, Mark::Lost), (&change.gained, Mark::Gained)]
            });
            for (cells, mark) in changes.filter(|(cells, _)| !cells.is_empty()) {
                line.push_span(span(format!("  {} {mark}", cells.len()), look(mark).1));
            }
        }
        (_, None) => {}
    }
    line
}

/// The sign over a surface, and the colour of both.
fn look(mark: Mark) -> (char, Style) {
    let style = match mark {
        Mark::Reached => return ('■', theme::GOOD),
        Mark::Gained => theme::GOOD,
        Mark::NotFound => return (mark.sign(), theme::QUIET),
        Mark::Tight | Mark::Trap => theme::WARN,
        Mark::Lost => theme::BAD,
    };
    (mark.sign(), style.bold())
}

fn zone_style(sign: char) -> Style {
    match sign {
        'o' => theme::WARN.bold(),
        '%' => theme::TAP.bold(),
        _ => theme::BAD.bold(),
    }
}

/// What stands in the map. Where two share a character, the later shows.
fn signs(screen: &Level, marks: &Marks) -> Vec<Sign> {
    let mut grave: Vec<(Mark, Cell)> = marks.iter().map(|(&cell, &mark)| (mark, cell)).collect();
    grave.retain(|&(mark, _)| mark > Mark::NotFound);
    grave.sort_unstable();
    let mut signs: Vec<Sign> = grave.into_iter().map(|(mark, cell)| (cell, look(mark))).collect();
    let zones = screen.report.iter().flat_map(|report| report.zone_signs(&screen.map));
    signs.extend(zones.map(|(cell, sign, _)| (cell, (sign, zone_style(sign)))));
    let goals = screen.map.goals.iter().flat_map(|goal| &goal.cells);
    signs.extend(goals.map(|&cell| (cell, ('G', theme::GOOD.bold()))));
    signs.push((screen.map.world.start, ('S', theme::STRONG)));
    signs
}

/// As much of it as fits in `room` columns, with what is least plain to see first.
fn legend(screen: &Level, marks: &Marks, room: u16) -> Line<'static> {
    let zones = screen.report.iter().flat_map(|report| report.zone_signs(&screen.map));
    let mut entries: Vec<_> =
        zones.map(|(_, sign, meaning)| ((sign, zone_style(sign)), meaning.to_owned())).collect();
    entries.dedup();
    let mut marks: Vec<Mark> = Mark::used_in(marks).collect();
    marks.reverse();
    entries.extend(marks.into_iter().map(|mark| (look(mark), mark.to_string())));
    let mut line = Line::default();
    for ((sign, style), meaning) in entries {
        if line.width() + meaning.len() + 4 <= room.into() {
            line.extend([
                span(format!(" {sign}"), style),
                span(format!(" {meaning} "), theme::QUIET),
            ]);
        }
    }
    line
}

fn map(ui: &mut Ui, screen: &Level, marks: &Marks, signs: &[Sign], area: Rect) {
    let world = &screen.map.world;
    let height = Tiles(world.height().into());
    let fits = zoom_to_fit(area, (Tiles(world.width().into()), height)) >= 2;
    // A long, low map leaves room under it for the part around the cursor.
    let (whole, rest) = split_top(area, fitted::rows(world, area.width).saturating_add(1));
    let area = match (!fits && screen.zoom == 0, rest.height >= LEAST_DETAIL) {
        (false, _) => area,
        (true, false) => return fitted::draw(ui, screen, marks, signs, look, area),
        (true, true) => {
            fitted::draw(ui, screen, marks, signs, look, whole);
            rest
        }
    };
    let least =
        zoom_to_fit(area, (Tiles(world.width().max(20).into()), height)).clamp(2, 4) / 2 * 2;
    let zoom = least + 2 * screen.zoom.saturating_sub(u16::from(!fits));
    let is_wide = world.width() * i32::from(zoom) > area.width.into();
    let (area, strip) = split_bottom(area, is_wide.into());
    let (x, y) = world.feet_at(screen.cursor);
    let mut scene = Scene::paged(area, world, zoom, (x, y + Tiles(0.5)));
    scene.draw_tiles(ui);
    if let Some(report) = &screen.report {
        scene.path(&screen.route, &report.params, Pen::TRAIL.coloured(theme::QUIET));
        for (hop, window) in screen.jumps() {
            scene.trail(
                hop.path().iter().copied(),
                Pen::FULL.coloured(levels::window_style(window)),
            );
        }
        scene.platforms(&State::start(&report.params, world), &report.params);
    }
    scene.dots.show(ui);
    let cells = scene.cells();
    let signs: FxHashMap<Cell, (char, Style)> = signs.iter().copied().collect();
    for &(cell, area) in
        cells.iter().filter(|(cell, _)| world.contains(Cell { row: cell.row.max(0), ..*cell }))
    {
        paint(ui, screen, marks, signs.get(&cell), cell, area);
        ui.button(area, Action::Level(Act::Point(cell)));
    }
    for (hop, window) in screen.jumps().into_iter().filter(|(_, window)| *window < LONGEST_WINDOW) {
        let top = hop.path().iter().copied().max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let (text, style) = (format!("{} ms", window.millis()), levels::window_style(window));
        top.into_iter().for_each(|top| scene.label(ui, top, text.clone(), style));
    }
    let cols = cells.iter().map(|(cell, _)| cell.col);
    overview(ui, screen, marks, cols.clone().min().unwrap_or(0)..=cols.max().unwrap_or(0), strip);
}

/// A floor takes the colour of the surface on it, whose sign stands above.
fn paint(
    ui: &mut Ui,
    screen: &Level,
    marks: &Marks,
    sign: Option<&(char, Style)>,
    cell: Cell,
    area: Rect,
) {
    let (world, mark) = (&screen.map.world, marks.get(&cell).copied());
    let carried = match world.tile(cell) {
        Tile::Slope(_) => mark.map(|mark| (mark, area)),
        Tile::Solid | Tile::OneWay => {
            marks.get(&Cell { row: cell.row - 1, ..cell }).map(|&mark| (mark, split_top(area, 1).0))
        }
        _ => None,
    };
    if let Some((mark, floor)) = carried {
        ui.frame.set_style(floor, Style::reset().patch(look(mark).1).not_bold());
    }
    if let Some((sign, style)) =
        sign.copied().or(mark.filter(|&mark| mark == Mark::NotFound).map(look))
    {
        ui.put(area.x, area.bottom() - 1, sign, style);
    }
    if cell == screen.cursor {
        ui.frame.set_style(area, Style::reset().patch(theme::PICKED.reversed()));
        if world.tile(cell) == Tile::Solid {
            for at in area.positions() {
                ui.put(at.x, at.y, '▒', theme::PICKED);
            }
        }
    }
}

/// The whole width of the map in one row: the gravest mark in each part, and the page on show.
fn overview(
    ui: &mut Ui,
    screen: &Level,
    marks: &Marks,
    page: std::ops::RangeInclusive<i32>,
    area: Rect,
) {
    let (map, columns) = (screen.map.world.width(), i32::from(area.width));
    let mut gravest: Vec<Option<Mark>> = vec![None; area.width.into()];
    for (cell, &mark) in marks {
        let first = cell.col * columns / map;
        for column in first..((cell.col + 1) * columns / map).max(first + 1) {
            gravest
                .get_mut(column as usize)
                .into_iter()
                .for_each(|seen| *seen = (*seen).max(Some(mark)));
        }
    }
    for (column, (at, mark)) in (0..).zip(area.positions().zip(gravest)) {
        let col = column * map / columns;
        let (line, style) =
            if page.contains(&col) { ('━', theme::PLAIN) } else { ('─', theme::FRAME) };
        let (sign, style) = mark.filter(|&mark| mark != Mark::Reached).map_or((line, style), look);
        ui.put(at.x, at.y, sign, if page.contains(&col) { style } else { style.not_bold().dim() });
        let point = Action::Level(Act::Point(Cell { col, ..screen.cursor }));
        ui.targets.push((Rect::new(at.x, at.y, 1, 1), Target::Button(point)));
    }
}

/// What was taken from the file, and what was not.
fn reading(ui: &mut Ui, app: &App, area: Rect) {
    let (map, world) = (&app.level.map, &app.level.map.world);
    let caveats = map.caveats.iter().filter(|caveat| caveat.holds_for(&app.measured().params));
    let caveats = caveats.map(|caveat| (format!("Unsure: {caveat}."), theme::WARN));
    let size = format!("{} × {} tiles.", world.width(), world.height());
    let taken = map.taken.iter().map(|line| (format!("Took {line}."), theme::PLAIN));
    let skipped = map.skipped.iter().map(|line| (format!("Skipped {line}."), theme::QUIET));
    let rooms = (map.rooms.len() > 1)
        .then(|| (format!("Rooms: {}. n opens the next.", map.rooms.join(", ")), theme::QUIET));
    let said =
        [(size, theme::QUIET)].into_iter().chain(taken).chain(caveats).chain(skipped).chain(rooms);
    ui.lines(area, said.flat_map(|(text, style)| wrapped(&text, area.width, style)));
}
