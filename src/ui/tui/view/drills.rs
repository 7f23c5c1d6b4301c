//! The Drills screen: the list, the picked drill's scene, and its timeline.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::dots::Pen;
use super::scene::{Scene, feet, zoom_to_fit};
use super::theme;
use super::ui::{Ui, padded, row, scrolled, span, split_bottom, split_left, split_top, wrapped};
use crate::base::units::Tiles;
use crate::game::import::Trial;
use crate::judge::drills::{Attempt, Verdict};
use crate::jump::sim::{Params, Sample};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::screens::drills::{Action as Act, Drills};
use crate::ui::tui::step::Step;

const LIST_COLUMNS: u16 = 28;

type Lane = (&'static str, Style, fn(&Sample, &Params) -> bool);

const LANES: [Lane; 4] = [
    ("button", theme::ACCENT, |sample, _| sample.input.jump),
    ("ground", theme::PLAIN, |sample, _| sample.state.ground.is_firm()),
    ("coyote", theme::GOOD, |Sample { state, .. }, params| {
        !state.ground.is_firm() && state.last_ground.is_within(params.grace.coyote)
    }),
    ("buffer", theme::GOOD, |sample, params| {
        sample.state.last_press.is_within(params.grace.buffer)
    }),
];

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (column, rest) = split_left(super::knobs::beside(ui, app, area), LIST_COLUMNS);
    lists(ui, &app.drills, column);
    if let Some(picked) = app.drills.trials.get(app.drills.picked) {
        return trial(ui, picked, rest);
    }
    let Some((attempt, tick)) = app.drills.shown() else { return };
    let (upper, lower) = split_bottom(rest, LANES.len() as u16 + 3);
    let inside = ui.pane(upper, &attempt.name);
    let (word, style) = verdict(attempt.verdict);
    ui.on_top_border(upper, span(word, style));
    let mut words = wrapped(&attempt.checks, padded(inside).width, theme::QUIET);
    words.extend(wrapped(&attempt.detail, padded(inside).width, theme::STRONG));
    let (picture, foot) = split_bottom(inside, words.len() as u16);
    ui.lines(padded(foot), words);
    if let Some(fix) = &attempt.fix {
        ui.border_keys(upper, &[("f", &fix.summary, Some(Action::Fix))]);
    }
    scene(ui, attempt, tick, picture);
    timeline(ui, attempt, tick, lower);
}

fn verdict(verdict: Verdict) -> (&'static str, Style) {
    match verdict {
        Verdict::Passed => ("✓ passed", theme::GOOD.bold()),
        Verdict::Failed => ("✗ FAILED", theme::BAD.bold()),
        Verdict::Off => ("· off", theme::QUIET),
    }
}

fn verdict_of(trial: &Trial) -> Verdict {
    trial
        .passed
        .map_or(Verdict::Off, |passed| if passed { Verdict::Passed } else { Verdict::Failed })
}

fn trial(ui: &mut Ui, trial: &Trial, area: Rect) {
    let inside = padded(ui.pane(area, trial.name));
    let (word, style) = verdict(verdict_of(trial));
    ui.on_top_border(area, span(word, style));
    let mut lines = wrapped(trial.checks, inside.width, theme::QUIET);
    lines.extend(wrapped(
        &format!("In the game's script, {}.", trial.detail),
        inside.width,
        theme::STRONG,
    ));
    ui.lines(inside, lines);
}

/// The game's script above, where there is one, and our own controller below.
fn lists(ui: &mut Ui, drills: &Drills, area: Rect) {
    let pick = |step| Action::Drills(Act::Pick(step));
    ui.targets.push((area, Target::Wheel(pick(Step::Back), pick(Step::On))));
    let trials: Vec<_> =
        drills.trials.iter().map(|trial| (trial.name, verdict_of(trial))).collect();
    let attempts: Vec<_> =
        drills.attempts.iter().map(|attempt| (attempt.name.as_str(), attempt.verdict)).collect();
    let (upper, lower) =
        split_top(area, if trials.is_empty() { 0 } else { trials.len() as u16 + 2 });
    if !trials.is_empty() {
        list(ui, "Its script", &trials, (0, drills.picked), upper);
    }
    list(ui, "Our model", &attempts, (trials.len(), drills.picked), lower);
}

/// `before` is how many drills are listed above these.
fn list(
    ui: &mut Ui,
    title: &str,
    rows: &[(&str, Verdict)],
    (before, picked): (usize, usize),
    area: Rect,
) {
    let inside = ui.pane(area, title);
    let count = |verdict| rows.iter().filter(|(_, own)| *own == verdict).count();
    let tally = match count(Verdict::Failed) {
        0 => span(format!("{} passed", count(Verdict::Passed)), theme::GOOD),
        failed => span(format!("{failed} failed"), theme::BAD.bold()),
    };
    ui.on_top_border(area, tally);
    let first = scrolled(
        picked.saturating_sub(before).min(rows.len().saturating_sub(1)),
        rows.len(),
        inside.height,
    );
    for (line, (index, &(name, own))) in inside.rows().zip((before..).zip(rows).skip(first)) {
        let (word, style) = verdict(own);
        let (mark, name_style) = match (index == picked, own) {
            (true, _) => ("▸", theme::PICKED),
            (false, Verdict::Off) => (" ", theme::QUIET),
            (false, _) => (" ", theme::PLAIN),
        };
        let sign: String = word.chars().take(2).collect();
        ui.write(line, vec![span(mark, theme::PICKED), span(sign, style), span(name, name_style)]);
        ui.button(line, Action::Drills(Act::Select(index)));
    }
    if first + usize::from(inside.height) < rows.len() {
        ui.on_bottom_border(area, span("↓ more", theme::QUIET));
    }
}

fn scene(ui: &mut Ui, attempt: &Attempt, tick: usize, area: Rect) {
    let (world, params, state) = (&attempt.world, &attempt.params, &attempt.samples[tick].state);
    let highest =
        attempt.samples.iter().map(|sample| (sample.state.y + params.body.height) / params.tile);
    let size =
        (Tiles(world.width().into()), highest.fold(Tiles(world.height().into()), Tiles::max));
    let mut scene = Scene::paged(area, world, zoom_to_fit(area, size), feet(state, params));
    scene.draw_tiles(ui);
    scene.platforms(state, params);
    scene.path(&attempt.samples, params, Pen::TRAIL);
    scene.body(state, params);
    scene.dots.show(ui);
}

/// A column to a tick, in pages, so that a window's ticks can be counted.
fn timeline(ui: &mut Ui, attempt: &Attempt, tick: usize, area: Rect) {
    let inside = padded(ui.pane(area, "Timeline"));
    ui.on_top_border(
        area,
        span(format!("tick {tick} of {}", attempt.samples.len() - 1), theme::QUIET),
    );
    let step = |step| Action::Drills(Act::Tick(step));
    ui.targets.push((area, Target::Wheel(step(Step::Back), step(Step::On))));
    let (labels, track) = split_left(inside, 7);
    let first = scrolled(tick, attempt.samples.len(), track.width);
    ui.lines(
        labels,
        LANES
            .iter()
            .map(|lane| lane.0)
            .chain(["jumps"])
            .map(|name| span(name, theme::QUIET).into()),
    );
    for (x, (index, sample)) in
        (track.left()..track.right()).zip(attempt.samples.iter().enumerate().skip(first))
    {
        let marks = LANES
            .iter()
            .map(|&(_, style, is_on)| is_on(sample, &attempt.params).then_some(('■', style)));
        for (lane, mark) in marks.chain([event(sample)]).enumerate() {
            let (symbol, style) = mark.unwrap_or(('·', theme::FRAME));
            let line = row(track, lane);
            if !line.is_empty() {
                ui.put(x, line.y, symbol, if index == tick { style.reversed() } else { style });
            }
        }
    }
    ui.on_bottom_border(area, span("▲ jump  × press expired", theme::QUIET));
}

fn event(sample: &Sample) -> Option<(char, Style)> {
    let jumped = sample.events.jumped.map(|_| ('▲', theme::PICKED));
    jumped.or(sample.events.press_expired.then_some(('×', theme::WARN.bold())))
}
