//! The moves view: one move in its little world, with the height and reach of each.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::dots::Pen;
use super::scene::{Scene, feet, zoom_to_fit};
use super::theme;
use super::ui::{Ui, hint, item, padded, scrolled, span, split_bottom};
use crate::base::units::Tiles;
use crate::jump::analysis::moves::{Kind, Move};
use crate::jump::sim::Params;
use crate::jump::tuning::{Knob, knobs};
use crate::ui::tui::action::Action;
use crate::ui::tui::app::App;
use crate::ui::tui::screens::tune;

/// The knob that switches a move on.
fn switch(kind: Kind) -> &'static Knob {
    match kind {
        Kind::Coyote => &knobs::COYOTE,
        Kind::Air => &knobs::AIR_JUMPS,
        Kind::Wall => &knobs::WALL_JUMP,
        Kind::Standing => &knobs::RUN_BOOST,
        Kind::Dash => &knobs::DASH_SPEED,
        Kind::Spring => &knobs::SPRING_HEIGHT,
        Kind::Stomp => &knobs::STOMP_HEIGHT,
        Kind::Stroke => &knobs::SWIM_STROKE,
    }
}

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (measured, shown) = (app.measured(), app.tune.shown_move);
    let rows = (area.height / 4).clamp(3, Kind::VARIANTS.len() as u16);
    let (plot, legend) = split_bottom(padded(area), rows);
    let first = scrolled(shown as usize, Kind::VARIANTS.len(), rows);
    let figure = |length| span(format!("{:5.2}", measured.tiles(length).0), theme::STRONG);
    for (line, &kind) in legend.rows().zip(&Kind::VARIANTS[first..]) {
        let (flown, variant) = (kind.fly(&measured.params), kind.variant(&measured.params));
        let mut parts = vec![item(&format!("{:8}", kind.to_string()), kind == shown)];
        match &flown {
            Some(flown) => parts.extend([
                figure(flown.height),
                span(" up", theme::QUIET),
                figure(flown.reach),
                span(" far", theme::QUIET),
            ]),
            None => parts.push(span(" off", theme::QUIET)),
        }
        if let Some((how, other)) = &variant {
            parts.extend([figure(other.height), span(format!(" {how}"), theme::QUIET)]);
        }
        ui.write(line, parts);
        ui.button(line, Action::Tune(tune::Action::ShowMove(kind)));
        match flown.filter(|_| kind == shown) {
            Some(flown) => {
                picture(ui, &flown, variant.map(|(_, other)| other), &measured.params, plot);
            }
            None if kind == shown => {
                let advice = format!("Turn up {} to see it.", switch(kind).label());
                ui.empty_state(plot, vec![advice.into()]);
            }
            None => {}
        }
    }
    ui.write_right(plot, hint("[ ]", "move"));
}

fn picture(ui: &mut Ui, flown: &Move, variant: Option<Move>, params: &Params, area: Rect) {
    let (x, y) = (flown.origin.0 / params.tile, flown.origin.1 / params.tile);
    let places = || flown.samples.iter().map(|sample| feet(&sample.state, params));
    let lowest = places().map(|(_, y)| y).fold(y, Tiles::min);
    let corner = (Tiles((x.0 - 1.5).floor()), Tiles((lowest.0 - 0.5).floor()));
    let other = variant.as_ref().unwrap_or(flown);
    let right = x + flown.reach.max(other.reach) / params.tile + Tiles(0.5);
    let top = y + flown.height.max(other.height) / params.tile + Tiles(0.5);
    let zoom = zoom_to_fit(area, (right - corner.0, top - corner.1));
    let mut scene = Scene::new(area, &flown.world, zoom, corner);
    scene.dots.level_line(scene.at((x, y)).1, Pen::GRID);
    variant.iter().for_each(|other| scene.path(&other.samples, params, Pen::TAP));
    scene.path(&flown.samples, params, Pen::FULL);
    scene.dots.show(ui);
    scene.draw_tiles(ui);
    for pair in flown.samples.windows(2).filter(|pair| pair[1].events.launches()) {
        scene.dots.label(ui, scene.at(feet(&pair[0].state, params)), 0, span("●", theme::STRONG));
    }
}
