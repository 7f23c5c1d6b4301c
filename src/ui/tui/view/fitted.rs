//! A whole map in half blocks, for one that is too large to be drawn tile by tile.

use ratatui::layout::Rect;
use ratatui::style::Style;
use rustc_hash::FxHashSet;

use super::dots::{Dot, Dots, Pen};
use super::scene::feet;
use super::ui::Ui;
use super::{levels, theme};
use crate::judge::report::{Mark, Marks};
use crate::jump::sim::{self, Cell, Tile, World};
use crate::ui::tui::action::Action;
use crate::ui::tui::screens::level::{Action as Act, Level};

pub type Sign = (Cell, (char, Style));

/// How the map lies on the dots.
struct Fit<'a> {
    world: &'a World,
    dots_per_tile: f64,
    /// Where the map's bottom left is.
    corner: Dot,
}

impl Fit<'_> {
    fn dot(&self, x: f64, y: f64) -> Dot {
        (self.corner.0 + x * self.dots_per_tile, self.corner.1 + y * self.dots_per_tile)
    }

    /// The middle of a cell's floor, raised by so many tiles.
    fn over(&self, cell: Cell, up: f64) -> Dot {
        let (x, y) = self.world.feet_at(cell);
        self.dot(x.0, y.0 + up)
    }

    fn place(&self, (x, y): Dot) -> (f64, f64) {
        ((x - self.corner.0) / self.dots_per_tile, (y - self.corner.1) / self.dots_per_tile)
    }

    fn cell(&self, at: Dot) -> Cell {
        let (x, y) = self.place(at);
        self.world.cell(x.floor() as i32, y.floor() as i32)
    }

    /// The kinds of tile in a box of dots. A thin floor counts, however small the map is drawn.
    fn tiles(&self, from: Dot, to: Dot) -> Vec<Tile> {
        let ((left, bottom), (right, top)) = (self.place(from), self.place(to));
        let mut tiles = Vec::new();
        self.world.touching(sim::Rect { left, right, bottom, top }, |_, tile| {
            tiles.extend((!tiles.contains(&tile)).then_some(tile));
        });
        tiles
    }
}

/// How many rows of the screen the map takes when it is fitted to so many columns.
pub fn rows(world: &World, columns: u16) -> u16 {
    (f64::from(columns) / 2.0 * f64::from(world.height()) / f64::from(world.width()) + 2.0) as u16
}

/// `look` gives each mark's sign and colour.
pub fn draw(
    ui: &mut Ui,
    screen: &Level,
    marks: &Marks,
    signs: &[Sign],
    look: fn(Mark) -> (char, Style),
    area: Rect,
) {
    let (world, mut dots) = (&screen.map.world, Dots::new(area));
    let (room, size) = (dots.size(), (f64::from(world.width()), f64::from(world.height())));
    // One row of the screen is kept for what stands on the map's roof.
    let dots_per_tile = (room.0 / size.0).min((room.1 - 4.0) / size.1).max(1e-3);
    let margin = |room: f64, length: f64| ((room - length * dots_per_tile) / 2.0).floor();
    let fit = Fit {
        world,
        dots_per_tile,
        corner: (margin(room.0, size.0), margin(room.1 - 4.0, size.1)),
    };
    for track in world.platforms.iter().map(|platform| platform.track(world)) {
        dots.path([fit.dot(track.left, track.bottom), fit.dot(track.right, track.top)], Pen::TAP);
    }
    dots.show(ui);
    let ground = terrain(ui, &fit, area);
    // A character has one colour, and the gravest mark in it comes last.
    let mut marks: Vec<(Mark, Cell)> = marks.iter().map(|(&cell, &mark)| (mark, cell)).collect();
    marks.sort_unstable_by_key(|&(mark, cell)| (mark != Mark::NotFound, mark, cell));
    for (mark, cell) in marks {
        let (x, y) = fit.over(cell, -0.1);
        if let Some(floor) = dots.cell((x.floor(), y.floor())).filter(|at| ground.contains(at)) {
            ui.frame.set_style(floor, Style::reset().patch(look(mark).1.not_bold()));
        }
    }
    // What stands on the ground goes in the character over it, and so hides none.
    let clear = |(x, y): Dot| {
        let own = dots.cell((x.floor(), y.floor()))?;
        if ground.contains(&own) { dots.cell((x.floor(), y.floor() + 4.0)) } else { Some(own) }
    };
    if let Some(report) = &screen.report {
        let mut places = Vec::new();
        for (hop, window) in screen.jumps().into_iter().rev() {
            places
                .extend(hop.path().iter().map(|&place| (place, '•', levels::window_style(window))));
        }
        let route = screen.route.iter().map(|sample| feet(&sample.state, &report.params));
        places.extend(route.map(|place| (place, '·', theme::QUIET)));
        for ((x, y), sign, style) in places {
            let at = clear(fit.dot(x.0, y.0 + 0.5));
            if let Some(at) = at.filter(|at| ui.frame[(at.x, at.y)].symbol() == " ") {
                ui.put(at.x, at.y, sign, style);
            }
        }
    }
    for &(cell, (sign, style)) in signs {
        if let Some(at) = clear(fit.over(cell, 0.5)) {
            ui.put(at.x, at.y, sign, style);
        }
    }
    if let Some(at) = clear(fit.over(screen.cursor, 0.5)) {
        ui.frame.set_style(at, Style::reset().patch(theme::PICKED.reversed()));
    }
    for at in area.positions() {
        let cell = fit.cell((
            f64::from(at.x - area.x) * 2.0 + 1.0,
            f64::from(area.bottom() - at.y) * 4.0 - 2.0,
        ));
        ui.button(Rect::new(at.x, at.y, 1, 1), Action::Level(Act::Point(cell)));
    }
}

/// Returns the characters that hold ground. A hazard shows in its place.
fn terrain(ui: &mut Ui, fit: &Fit, area: Rect) -> FxHashSet<Rect> {
    const SIGNS: [(Tile, char, Style); 5] = [
        (Tile::Hazard, '▲', theme::BAD),
        (Tile::Enemy, 'E', theme::BAD),
        (Tile::Spring, '*', theme::WARN),
        (Tile::Ladder, 'H', theme::WARN),
        (Tile::Water, '≈', theme::LOGGED),
    ];
    let mut ground = FxHashSet::default();
    for at in area.positions() {
        let (x, y) = (f64::from(at.x - area.x) * 2.0, f64::from(area.bottom() - 1 - at.y) * 4.0);
        // A half block is ground by the line through its middle, so that narrow gaps stay open.
        let is_ground = |low: f64| {
            let tiles = fit.tiles((x + 0.9, low), (x + 1.1, low + 2.0));
            tiles.iter().any(|tile| matches!(tile, Tile::Solid | Tile::Slope(_) | Tile::OneWay))
        };
        let block = match [is_ground(y), is_ground(y + 2.0)] {
            [true, true] => Some('█'),
            [true, false] => Some('▄'),
            [false, true] => Some('▀'),
            [false, false] => None,
        };
        let tiles = fit.tiles((x, y), (x + 2.0, y + 4.0));
        let shows = |tile: Tile| tiles.contains(&tile) && (block.is_none() || tile != Tile::Water);
        if let Some((_, sign, style)) = SIGNS.into_iter().find(|&(tile, ..)| shows(tile)) {
            ui.put(at.x, at.y, sign, style);
        } else if let Some(block) = block {
            ui.put(at.x, at.y, block, theme::QUIET);
            ground.insert(Rect::new(at.x, at.y, 1, 1));
        }
    }
    ground
}
