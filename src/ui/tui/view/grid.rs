//! The labelled tile grid that arcs are drawn over. Its tiles are square.

use ratatui::layout::Rect;

use super::dots::{Dot, Dots, Pen};
use super::theme;
use super::ui::{Ui, span, split_bottom, split_left};
use crate::base::text;
use crate::base::units::Tiles;
use crate::jump::sim::{Params, Sample};
use crate::ui::tui::screens::tune::Extent;

const AXIS_COLUMNS: u16 = 3;

/// Grid lines closer than this, in dots, would be a wash of dots.
const CLOSEST_LINES: f64 = 8.0;

pub struct Grid {
    pub dots: Dots,
    dots_per_tile: f64,
    /// Tiles between grid lines.
    spacing: f64,
    axis: Rect,
    floor: Rect,
}

/// The least of 1, 2, 5, 10, 20... (or a tenth of them, and so on) that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|times| times * decade)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade)
}

impl Grid {
    /// The floor takes the last row of `area`. A large tile is a multiple of `dots_step` dots.
    fn new(area: Rect, extent: Extent, dots_step: f64) -> Self {
        let (axis, rest) = split_left(area, AXIS_COLUMNS);
        let (plot, floor) = split_bottom(rest, 1);
        let dots = Dots::new(plot);
        let (right, top) = dots.size();
        let most = ((right + 1.0) / extent.across.0).min((top + 1.0) / extent.up.0).max(1e-9);
        // Whole cells per tile keep the lines evenly spaced.
        let dots_per_tile = match most {
            8.0.. => (most / dots_step).floor() * dots_step,
            2.0.. => most.floor(),
            _ => most,
        };
        let spacing = round_step(CLOSEST_LINES / dots_per_tile).max(1.0);
        Self { dots, dots_per_tile, spacing, axis, floor }
    }

    /// With no lines, and tiles a whole number of rows high, for marks on their corners.
    pub fn bare(area: Rect, extent: Extent) -> Self {
        Self::new(area, extent, 4.0)
    }

    pub fn ruled(area: Rect, extent: Extent) -> Self {
        let mut grid = Self::new(area, extent, 2.0);
        let ((right, top), gap) = (grid.dots.size(), grid.spacing * grid.dots_per_tile);
        let lines = |length: f64| (0..=(length / gap) as u32).map(|line| f64::from(line) * gap);
        // Only the crossings, since whole lines of dots would compete with the arcs.
        let corners =
            lines(right).flat_map(|across| lines(top).skip(1).map(move |up| (across, up)));
        corners.for_each(|corner| grid.dots.dot(corner, Pen::GRID));
        grid
    }

    /// Where tiles meet, as closely as they can be told apart.
    pub fn corners(&self) -> Vec<(Tiles, Tiles)> {
        let step = round_step(4.0 / self.dots_per_tile).max(1.0);
        let along = |dots: f64| {
            (0..=(dots / self.dots_per_tile / step) as u32)
                .map(move |count| Tiles(f64::from(count) * step))
        };
        let (right, top) = self.dots.size();
        along(right).flat_map(|across| along(top).map(move |up| (across, up))).skip(1).collect()
    }

    pub fn at(&self, across: Tiles, up: Tiles) -> Dot {
        (across.0 * self.dots_per_tile, up.0 * self.dots_per_tile)
    }

    pub fn sample_at(&self, sample: &Sample, params: &Params) -> Dot {
        self.at(sample.state.x / params.tile, sample.state.y / params.tile)
    }

    pub fn arc(&mut self, samples: &[Sample], params: &Params, pen: Pen) {
        let points: Vec<Dot> =
            samples.iter().map(|sample| self.sample_at(sample, params)).collect();
        self.dots.path(points, pen);
    }

    pub fn show(&self, ui: &mut Ui) {
        self.dots.show(ui);
        for at in self.floor.positions() {
            ui.put(at.x, at.y, '▔', theme::FRAME);
        }
        let lines = (1..).map(|line| Tiles(f64::from(line) * self.spacing));
        for (tiles, cell) in
            lines.clone().map_while(|up| Some((up, self.dots.cell(self.at(Tiles::ZERO, up))?)))
        {
            let label = Rect {
                y: cell.y,
                height: 1,
                width: self.axis.width.saturating_sub(1),
                ..self.axis
            };
            ui.write_right(label, span(text::number(tiles.0, 0), theme::QUIET));
        }
        for (tiles, cell) in
            lines.map_while(|across| Some((across, self.dots.cell(self.at(across, Tiles::ZERO))?)))
        {
            let label = text::number(tiles.0, 0);
            let room = Rect { x: cell.x, width: label.len() as u16, ..self.floor };
            if room.right() <= self.floor.right() {
                ui.write(room, span(label, theme::QUIET));
            }
        }
    }
}
