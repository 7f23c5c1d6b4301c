//! Putting outlines into a world as they are drawn. Cells that one fills become plain tiles, and
//! the rest is kept as shapes.

use std::collections::BTreeMap;

use super::contact::TOUCH;
use super::shape::Shape;
use super::sweep::floor;
use super::tile::{Point, Tile};
use super::world::World;

/// In tiles. Editors save corners a little off the grid (Unity by about 0.003), and a seam that
/// small stops nothing in an engine.
const SNAP: f64 = 0.01;
/// In tiles: how thick a line is made.
const LINE: f64 = 1.0 / 32.0;
/// A cell with less than this share of it missing is full.
const FULL: f64 = 1e-6;

/// One side of an outline, from left to right, with heights from the bottom of the map.
#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Point,
    to: Point,
}

impl Edge {
    fn height(&self, x: f64) -> f64 {
        let ((left, low), (right, high)) = (self.from, self.to);
        snapped(low + (high - low) * ((x - left) / (right - left)), TOUCH)
    }
}

fn snapped(at: f64, within: f64) -> f64 {
    if (at - at.round()).abs() <= within { at.round() } else { at }
}

impl World {
    pub fn add_box(&mut self, tile: Tile, (x, y): Point, (width, height): Point) {
        let (right, bottom) = (x + width, y + height);
        match width.abs().min(height.abs()) < LINE {
            true => self.add_line(tile, (x, y), (right, bottom)),
            false => self.add_polygon(tile, &[(x, y), (right, y), (right, bottom), (x, bottom)]),
        }
    }

    /// A thin floor or wall.
    pub fn add_line(&mut self, tile: Tile, from: Point, to: Point) {
        let is_upright = (to.0 - from.0).abs() < (to.1 - from.1).abs() / 2.0;
        let thick = |(x, y): Point| if is_upright { (x + LINE, y) } else { (x, y + LINE) };
        self.add_polygon(tile, &[from, to, thick(to), thick(from)]);
    }

    pub fn add_polygon(&mut self, tile: Tile, corners: &[Point]) {
        self.add_outlines(tile, &[corners]);
    }

    /// Closed outlines. One inside another is a hole.
    pub fn add_outlines(&mut self, tile: Tile, outlines: &[impl AsRef<[Point]>]) {
        let mut columns: BTreeMap<i32, Vec<Edge>> = BTreeMap::new();
        let height = f64::from(self.height());
        let upright = |&(x, y): &Point| (snapped(x, SNAP), height - snapped(y, SNAP));
        let is_finite = |corners: &&[Point]| corners.iter().all(|(x, y)| (x + y).is_finite());
        for corners in outlines.iter().map(AsRef::as_ref).filter(is_finite) {
            let next = corners.iter().cycle().skip(1).map(upright);
            for (a, b) in corners.iter().map(upright).zip(next).filter(|(a, b)| a.0 != b.0) {
                let edge =
                    if a.0 < b.0 { Edge { from: a, to: b } } else { Edge { from: b, to: a } };
                for col in floor(edge.from.0).max(0)..=floor(edge.to.0).min(self.width() - 1) {
                    columns.entry(col).or_default().push(edge);
                }
            }
        }
        for (col, edges) in columns {
            self.add_to_column(col, &cut(tile, f64::from(col), &edges));
        }
    }

    fn add_to_column(&mut self, col: i32, shapes: &[Shape]) {
        let mut cells: BTreeMap<i32, (f64, Vec<Shape>)> = BTreeMap::new();
        for shape in shapes {
            let bounds = shape.bounds();
            // Only the top of a one-way does anything.
            let lowest = match shape.tile {
                Tile::OneWay => shape.top[0].min(shape.top[1]) - LINE / 4.0,
                _ => bounds.bottom,
            };
            for level in floor(lowest).max(0)..=floor(bounds.top - TOUCH).min(self.height() - 1) {
                let (area, parts) = cells.entry(level).or_default();
                *area += match shape.tile {
                    Tile::OneWay if shape.top == [f64::from(level + 1); 2] => {
                        shape.right - shape.left
                    }
                    Tile::OneWay => 0.0,
                    _ => shape.area_between(level.into(), (level + 1).into()),
                };
                parts.push(*shape);
            }
        }
        for (level, (area, parts)) in cells {
            let (cell, tile, there) = (self.cell(col, level), parts[0].tile, self.at(col, level));
            if area > 1.0 - FULL && (there == Tile::Empty || tile == Tile::Solid) {
                self.set(cell, tile);
            } else if there != Tile::Solid && (there != tile || area < 1.0 - FULL) {
                self.keep_shapes(cell, &parts);
            }
        }
    }
}

/// Cuts what lies between the edges in one column into trapezoids, by the even-odd rule.
fn cut(tile: Tile, col: f64, edges: &[Edge]) -> Vec<Shape> {
    let ends = edges.iter().flat_map(|edge| [edge.from.0, edge.to.0]);
    let mut cuts: Vec<f64> = ends.map(|x| x.clamp(col, col + 1.0)).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    // A corner elsewhere in the column does not cut a trapezoid in two.
    let mut spans: BTreeMap<(usize, usize), Vec<(f64, f64)>> = BTreeMap::new();
    for pair in cuts.windows(2) {
        let (left, right, middle) = (pair[0], pair[1], f64::midpoint(pair[0], pair[1]));
        let crosses = |&index: &usize| edges[index].from.0 <= left && edges[index].to.0 >= right;
        let mut crossing: Vec<usize> = (0..edges.len()).filter(crosses).collect();
        crossing.sort_by(|&a, &b| edges[a].height(middle).total_cmp(&edges[b].height(middle)));
        for inside in crossing.chunks_exact(2) {
            let spans = spans.entry((inside[0], inside[1])).or_default();
            match spans.last_mut() {
                Some(last) if last.1 == left => last.1 = right,
                _ => spans.push((left, right)),
            }
        }
    }
    let shapes = spans.into_iter().flat_map(|((below, above), spans)| {
        spans.into_iter().map(move |(left, right)| {
            let heights = |index: usize| [left, right].map(|x| edges[index].height(x));
            let (top, [a, b]) = (heights(above), heights(below));
            Shape { tile, left, right, top, bottom: [a.min(top[0]), b.min(top[1])] }
        })
    });
    shapes.filter(|shape| shape.right - shape.left > TOUCH && shape.top != shape.bottom).collect()
}
