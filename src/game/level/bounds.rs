//! Rectangles of cells.

use std::ops::Range;

use super::Problem;
use super::limits::{self, FURTHEST};
use super::shape::Extent;
use crate::jump::sim::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub cols: Range<i32>,
    pub rows: Range<i32>,
}

impl Bounds {
    pub fn new(left: i64, top: i64, width: i64, height: i64) -> Result<Self, Problem> {
        limits::check_size(width, height)?;
        if [left, top].iter().any(|at| !(-FURTHEST..=FURTHEST).contains(at)) {
            return Err(format!("{left},{top} is over {FURTHEST} tiles from the origin").into());
        }
        let span = |from: i64, length: i64| from as i32..(from + length) as i32;
        Ok(Self { cols: span(left, width), rows: span(top, height) })
    }

    /// The cells that a box in tiles reaches into, and at least one.
    pub fn around((low, high): Extent) -> Self {
        /// In tiles. Editors save corners a little off the grid.
        const SLIVER: f64 = 0.01;
        let span = |low: f64, high: f64| {
            let near = |at: f64| (at as i64).clamp(-FURTHEST, FURTHEST) as i32;
            let from = near((low + SLIVER).floor());
            from..near((high - SLIVER).ceil()).max(from + 1)
        };
        Self { cols: span(low.0, high.0), rows: span(low.1, high.1) }
    }

    pub fn area(&self) -> i64 {
        self.cols.len() as i64 * self.rows.len() as i64
    }

    /// The least that holds both.
    pub fn with(&self, other: &Self) -> Result<Self, Problem> {
        if self.area() == 0 || other.area() == 0 {
            return Ok(if self.area() == 0 { other } else { self }.clone());
        }
        let both = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        let (cols, rows) = (both(&self.cols, &other.cols), both(&self.rows, &other.rows));
        limits::check_size(cols.len() as i64, rows.len() as i64)?;
        Ok(Self { cols, rows })
    }

    pub fn within(&self, other: &Self) -> Self {
        let common = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        Self { cols: common(&self.cols, &other.cols), rows: common(&self.rows, &other.rows) }
    }

    /// Row by row from the top.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        let rows = if cols.is_empty() { 0..0 } else { self.rows.clone() };
        rows.flat_map(move |row| cols.clone().map(move |col| Cell { col, row }))
    }
}
