//! The picture for a design document: a full jump and a tap over the tile grid.

use minijinja::AutoEscape;
use serde::Serialize;

use super::render::{self, Template};
use super::{ExportError, Request, Target, target};
use crate::base::text::{number, significant};
use crate::jump::analysis::Measured;
use crate::jump::sim::{Arc, Hold};

/// The most room that the grid takes, in the picture's own units.
const PLOT: Point = Point { x: 640.0, y: 400.0 };

/// The grid's top left corner, below the title and right of the labels.
const CORNER: Point = Point { x: 56.0, y: 84.0 };

const WIDTH: f64 = 728.0;

/// Grid lines are at least this far apart.
const FINEST_GRID: f64 = 24.0;

/// An arc with more ticks than this is drawn without a dot for each.
const MOST_DOTS: usize = 200;

#[derive(Clone, Copy, Serialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Picture {
    mark: String,
    name: String,
    summary: String,
    width: f64,
    height: f64,
    left: f64,
    right: f64,
    top: f64,
    floor: f64,
    columns: Vec<Line>,
    rows: Vec<Line>,
    target: Option<Line>,
    arcs: [Curve; 2],
}

#[derive(Serialize)]
struct Line {
    at: f64,
    label: String,
}

#[derive(Serialize)]
struct Curve {
    name: &'static str,
    points: Vec<Point>,
    dotted: bool,
    apex: Point,
    caption: String,
}

/// From tiles to the picture. One scale serves both ways, so that tiles are square.
struct Grid {
    scale: f64,
    /// Tiles between lines.
    step: f64,
    /// The whole grid, in tiles.
    size: Point,
}

impl Grid {
    fn around(needed: Point) -> Self {
        let with_step = |step: f64| {
            let round_up = |tiles: f64| ((tiles / step + 0.25).ceil() * step).max(step);
            let size = Point { x: round_up(needed.x), y: round_up(needed.y) };
            let scale = (PLOT.x / size.x).min(PLOT.y / size.y);
            // A steep jump leaves room at the side, which the grid fills.
            let across = (PLOT.x / scale / step + 1e-9).floor() * step;
            Self { scale, step, size: Point { x: across, ..size } }
        };
        let steps =
            (0..300).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        steps
            .map(with_step)
            .find(|grid| grid.scale * grid.step >= FINEST_GRID)
            .unwrap_or(with_step(1.0))
    }

    fn place(&self, x: f64, y: f64) -> Point {
        let tidy = |value: f64| (value * 100.0).round() / 100.0;
        Point {
            x: tidy(CORNER.x + x * self.scale),
            y: tidy(CORNER.y + (self.size.y - y) * self.scale),
        }
    }

    fn lines(&self, tiles: f64, place: impl Fn(f64) -> f64) -> Vec<Line> {
        let line = |index: u32| {
            let tiles = f64::from(index) * self.step;
            Line { at: place(tiles), label: number(tiles, 0) }
        };
        (0..=(tiles / self.step).round() as u32).map(line).collect()
    }

    fn curve(&self, name: &'static str, measured: &Measured, hold: Hold) -> Curve {
        let arc = Arc::fly(&measured.params, hold);
        let (flight, start) = (arc.flight(), arc.0[0].state.x);
        let tiles = |length| measured.tiles(length).0;
        let place = |sample: &crate::jump::sim::Sample| {
            self.place(tiles(sample.state.x - start), tiles(sample.state.y))
        };
        let caption = format!(
            "{name}: {} tiles high after {} s, {} s in the air, {} tiles across",
            number(tiles(flight.apex), 2),
            number(measured.seconds(flight.apex_tick).0, 2),
            number(measured.seconds(flight.airtime).0, 2),
            number(tiles(flight.distance), 2),
        );
        let stride = arc.0.len().div_ceil(2 * MOST_DOTS);
        let (landing, flown) = arc.0.split_last().unwrap_or((&arc.0[0], &[]));
        Curve {
            name,
            points: flown.iter().step_by(stride).chain([landing]).map(place).collect(),
            dotted: arc.0.len() <= MOST_DOTS,
            apex: place(&arc.0[flight.apex_tick.0 as usize]),
            caption,
        }
    }
}

pub fn draw(request: &Request) -> Result<String, ExportError> {
    let measured = Measured::of(request.tuning);
    let Measured { params, full, tap, .. } = &measured;
    let target = measured.targets().map(|targets| targets.height.0);
    let grid = Grid::around(Point {
        x: measured.tiles(full.distance.max(tap.distance)).0,
        y: measured.tiles(full.apex.max(tap.apex)).0.max(target.unwrap_or_default()),
    });
    let far_corner = grid.place(grid.size.x, 0.0);
    let picture = Picture {
        mark: target::mark(Target::Svg, None, request.template.is_some()),
        name: render::one_line(request.name),
        summary: format!(
            "{} Hz · gravity {} rising, {} falling · launch {} · coyote {} · buffer {}",
            significant(params.tick.0, 5),
            significant(params.jump.rise_gravity.0, 4),
            significant(params.jump.fall_gravity.0, 4),
            significant(params.jump.speed.0, 4),
            params.grace.coyote,
            params.grace.buffer,
        ),
        width: WIDTH,
        height: far_corner.y.ceil() + 100.0,
        left: CORNER.x,
        right: far_corner.x,
        top: CORNER.y,
        floor: far_corner.y,
        columns: grid.lines(grid.size.x, |x| grid.place(x, 0.0).x),
        rows: grid.lines(grid.size.y, |y| grid.place(0.0, y).y),
        target: target
            .map(|height| Line { at: grid.place(0.0, height).y, label: number(height, 2) }),
        arcs: [grid.curve("full", &measured, Hold::Full), grid.curve("tap", &measured, Hold::TAP)],
    };
    request
        .template
        .unwrap_or(&Template::of("svg.j2", include_str!("svg.j2")))
        .render(picture, AutoEscape::Html)
}
