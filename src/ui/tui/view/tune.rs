//! Lays out the Tune screen. A larger window shows more views at once.

use ratatui::layout::Rect;

use super::ui::{Ui, padded, split_bottom, split_left, split_right, wrapped};
use super::{
    arc, curves, figures, knobs, leeway, moves, popups, reach, run, theme, warnings, watch,
};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::popup::Popup;
use crate::ui::tui::screens::tune::{Action as Act, View};
use crate::ui::tui::step::Step;

const FIGURES_COLUMNS: u16 = 34;

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (wide, tall) = (area.width >= knobs::WIDE, area.height >= 33);
    let warning_rows = if tall {
        8
    } else if area.height >= 25 {
        7
    } else {
        5
    };
    // A narrow window gives the warnings its whole width; a wide one gives the knobs its height.
    let foot_rows = warning_rows + leeway::rows(app);
    let (column, views, foot) = if wide {
        let (column, rest) = split_left(area, knobs::width(area.width));
        let (views, foot) = split_bottom(rest, foot_rows);
        (column, views, foot)
    } else {
        let (upper, foot) = split_bottom(area, foot_rows);
        let (column, views) = split_left(upper, knobs::width(area.width));
        (column, views, foot)
    };
    let (lines, warning_pane) = split_bottom(foot, warning_rows);
    leeway::draw(ui, app, lines);
    match app.popup {
        Some(Popup::Presets(picked)) => popups::presets(ui, picked, column),
        _ => knobs::draw(ui, app, column),
    }
    warnings::draw(ui, app, warning_pane, "Warnings", "No problems found.");

    let (upper, lower) = split_bottom(views, if tall { (views.height / 3).min(14) } else { 0 });
    let (main, side) = split_right(upper, if wide { FIGURES_COLUMNS } else { 0 });
    main_view(ui, app, main);
    if wide && app.tune.view == View::Reach {
        reach::table(ui, app, side);
    } else if wide {
        figures::draw(ui, app, side);
    } else {
        ui.on_bottom_border(main, figures::constants_line(app.measured()));
    }
    if tall {
        let (left, right) = split_left(lower, if wide { lower.width / 2 } else { lower.width });
        if app.watch.name.is_some() && app.tune.view != View::Log {
            let inside = ui.chart_pane(left, "Log", "tiles by seconds");
            log(ui, app, inside);
        } else {
            let inside = ui.chart_pane(left, "Speed", "tiles/s by seconds");
            curves::speed(ui, app, inside);
        }
        if wide {
            let inside = ui.chart_pane(right, "Hold", "tiles by ms held");
            curves::hold(ui, app, inside, false);
        }
    }
}

fn main_view(ui: &mut Ui, app: &App, area: Rect) {
    let show = |view| Action::Tune(Act::ShowView(view));
    let inside = ui.tabbed_pane(area, &app.tune_views(), app.tune.view, show);
    let scrub = |step| Action::Tune(Act::Scrub(step));
    ui.targets.push((inside, Target::Wheel(scrub(Step::Back), scrub(Step::On))));
    match app.tune.view {
        View::Arc => arc::draw(ui, app, inside),
        View::Reach => reach::draw(ui, app, inside),
        View::Moves => moves::draw(ui, app, inside),
        View::Run => run::draw(ui, app, inside),
        View::Time => curves::time(ui, app, inside),
        View::Hold => curves::hold(ui, app, inside, true),
        View::Rates => curves::rates(ui, app, Rect { width: inside.width + 1, ..inside }),
        View::Log => log(ui, app, inside),
    }
}

fn log(ui: &mut Ui, app: &App, area: Rect) {
    match watch::banner::trouble(app) {
        Some(trouble) => ui.empty_state(area, wrapped(&trouble, padded(area).width, theme::PLAIN)),
        None => watch::charts::jump(ui, app.typical_jump(), app, split_bottom(area, 1).0, area),
    }
}
