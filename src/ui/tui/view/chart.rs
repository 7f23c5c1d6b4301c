//! A braille chart with labelled axes, for quantities that are not both lengths.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::dots::{Dot, Dots, Pen};
use super::grid::round_step;
use super::theme;
use super::ui::{Ui, span, split_bottom, split_left};
use crate::base::text;

const AXIS_COLUMNS: u16 = 6;

/// A range widened to round numbers, so that it holds still while its data moves a little.
struct Axis {
    low: f64,
    high: f64,
    /// Between marks.
    step: f64,
}

impl Axis {
    fn across(range: RangeInclusive<f64>, columns: u16) -> Self {
        let step =
            round_step((range.end() - range.start()).max(1e-9) / f64::from((columns / 6).max(2)));
        let low = (range.start() / step + 1e-9).floor() * step;
        Self { low, high: ((range.end() / step - 1e-9).ceil() * step).max(low + step), step }
    }

    /// The largest scale whose marks are a whole number of rows apart, so that labels are evenly spaced.
    fn up(range: RangeInclusive<f64>, rows: u16) -> Self {
        let (rows, span) = (f64::from(rows.max(2)), (range.end() - range.start()).max(1e-9));
        // The top dot is a quarter of a row short of the top.
        let room = rows - 0.25;
        let fitting = |apart: f64| {
            let axis = |step: f64| {
                let low = (range.start() / (step / apart) + 1e-9).floor() * step / apart;
                Self { low, high: low + room * step / apart, step }
            };
            let decade = 10_f64.powf((span / room * apart).log10().floor());
            let mut axes =
                [1.0, 2.0, 3.0, 4.0, 5.0, 10.0].into_iter().map(|times| axis(times * decade));
            axes.find(|axis| axis.high >= *range.end()).unwrap_or_else(|| axis(20.0 * decade))
        };
        let spacings = [2.0, 3.0, 4.0, 5.0].into_iter().filter(|apart| apart * 2.0 < rows);
        let tightest =
            spacings.map(fitting).min_by(|a, b| (a.high - a.low).total_cmp(&(b.high - b.low)));
        tightest.unwrap_or_else(|| fitting(if rows > 2.0 { 2.0 } else { 1.0 }))
    }

    fn marks(&self) -> impl Iterator<Item = f64> + use<> {
        let (step, first) = (self.step, (self.low / self.step - 1e-6).ceil());
        let count = ((self.high / step + 1e-6).floor() - first).min(100.0) as u32;
        (0..=count).map(move |mark| (first + f64::from(mark)) * step)
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn label(&self, mark: f64) -> String {
        text::number(mark, (-self.step.log10().floor()).max(0.0) as usize)
    }
}

pub struct Chart {
    pub dots: Dots,
    across: Axis,
    up: Axis,
    axis: Rect,
    foot: Rect,
}

impl Chart {
    /// With a `foot`, the last row labels the values across.
    pub fn new(
        area: Rect,
        across: RangeInclusive<f64>,
        up: RangeInclusive<f64>,
        foot: bool,
    ) -> Self {
        let (axis, rest) = split_left(area, AXIS_COLUMNS);
        let (plot, foot) = split_bottom(rest, foot.into());
        let (across, up) = (Axis::across(across, plot.width), Axis::up(up, plot.height));
        let mut chart = Self { dots: Dots::new(plot), across, up, axis, foot };
        for mark in chart.up.marks() {
            chart.level_line(mark, Pen::GRID);
        }
        chart
    }

    /// A low chart around zero with no labels up its side, for under another with the same `across`.
    pub fn strip(area: Rect, across: RangeInclusive<f64>, bound: f64, foot: bool) -> Self {
        let mut chart = Self::new(area, across, 0.0..=1.0, foot);
        // Zero goes on a dot, or rounding noise would flicker between two.
        let top = chart.dots.size().1.max(3.0);
        chart.up = Axis { low: -bound * (top + 1.0) / (top - 1.0), high: bound, step: bound };
        (chart.dots, chart.axis) = (Dots::new(chart.dots.area), Rect::ZERO);
        chart.level_line(0.0, Pen::GRID);
        chart
    }

    pub fn at(&self, (across, up): (f64, f64)) -> Dot {
        let (right, top) = self.dots.size();
        (self.across.share(across) * right, self.up.share(up) * top)
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = (f64, f64)>, pen: Pen) {
        let dots: Vec<Dot> = points.into_iter().map(|point| self.at(point)).collect();
        self.dots.path(dots, pen);
    }

    pub fn level_line(&mut self, up: f64, pen: Pen) {
        self.dots.level_line(self.at((0.0, up)).1, pen);
    }

    pub fn show(&self, ui: &mut Ui) {
        self.dots.show(ui);
        for mark in self.up.marks() {
            if let Some(cell) = self.dots.cell(self.at((self.across.low, mark))) {
                let room = Rect {
                    y: cell.y,
                    height: 1,
                    width: self.axis.width.saturating_sub(1),
                    ..self.axis
                };
                ui.write_right(room, span(self.up.label(mark), theme::QUIET));
            }
        }
        let mut free = self.foot.x;
        for mark in self.across.marks() {
            if let Some(cell) = self.dots.cell(self.at((mark, self.up.low))) {
                let label = self.across.label(mark);
                let x = cell.x.min(self.foot.right().saturating_sub(label.len() as u16));
                if x < free {
                    continue;
                }
                free = x + label.len() as u16 + 1;
                ui.write(
                    Rect { x, width: label.len() as u16, ..self.foot },
                    span(label, theme::QUIET),
                );
            }
        }
    }
}
