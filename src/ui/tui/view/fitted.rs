//! A whole map in braille, for one that is too large to be drawn tile by tile.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::dots::{Dot, Dots, Pen};
use super::scene::feet;
use super::theme;
use super::ui::Ui;
use crate::judge::report::{Mark, Marks};
use crate::jump::sim::{Cell, Tile, World};
use crate::ui::tui::action::Action;
use crate::ui::tui::screens::level::{Action as Act, Level};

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

    fn tile(&self, at: Dot) -> Tile {
        let (cell, (x, y)) = (self.cell(at), self.place(at));
        let shape = self.world.shapes_in(cell).iter().find(|shape| shape.holds(x, y));
        shape.map_or(self.world.whole_tile(cell), |shape| shape.tile)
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
    terrain(&mut dots, &fit);
    if let Some(report) = &screen.report {
        let places = screen.route.iter().map(|sample| feet(&sample.state, &report.params));
        dots.path(places.map(|(x, y)| fit.dot(x.0, y.0 + 0.5)), Pen::TRAIL);
    }
    for track in world.platforms.iter().map(|platform| platform.track(world)) {
        dots.path([fit.dot(track.left, track.bottom), fit.dot(track.right, track.top)], Pen::TAP);
    }
    // A character has one colour, and the gravest mark in it comes last.
    let mut marks: Vec<(Mark, Cell)> = marks.iter().map(|(&cell, &mark)| (mark, cell)).collect();
    marks.sort_unstable_by_key(|&(mark, cell)| (mark != Mark::NotFound, mark, cell));
    for &(mark, cell) in &marks {
        let ((x, y), half) = (fit.over(cell, 0.0), dots_per_tile / 2.0);
        dots.fill((x - half, y - 1.0), (x + half, y), Pen::FULL.coloured(look(mark).1.not_bold()));
    }
    dots.show(ui);
    // A sign goes in the character over the one that holds its floor.
    let above = |cell| (fit.over(cell, 0.0).0, fit.over(cell, 0.0).1 + 3.0);
    let grave = marks
        .iter()
        .filter(|(mark, _)| *mark > Mark::NotFound)
        .map(|&(mark, cell)| (cell, look(mark)));
    let goals = screen.map.goals.iter().map(|goal| (goal.cell(), ('G', theme::GOOD.bold())));
    for (cell, (sign, style)) in grave.chain(goals).chain([(world.start, ('S', theme::STRONG))]) {
        dots.cell(above(cell)).into_iter().for_each(|at| ui.put(at.x, at.y, sign, style));
    }
    if let Some(at) = dots.cell(above(screen.cursor)) {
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

/// The ground's outline, and then whatever else there is.
fn terrain(dots: &mut Dots, fit: &Fit) {
    let (right, top) = dots.size();
    let all = (0..=right as i32)
        .flat_map(|x| (0..=top as i32).map(move |y| (f64::from(x), f64::from(y))));
    let tile = |(x, y): Dot| fit.tile((x + 0.5, y + 0.5));
    let mut others = Vec::new();
    for at @ (x, y) in all {
        let beside = [(x - 1.0, y), (x + 1.0, y), (x, y - 1.0), (x, y + 1.0)];
        match tile(at) {
            Tile::Solid if beside.into_iter().all(|it| tile(it) == Tile::Solid) => {}
            Tile::Solid | Tile::Slope(_) => dots.dot(at, Pen::GHOST.coloured(theme::QUIET)),
            Tile::Hazard | Tile::Enemy => others.push((at, theme::BAD)),
            Tile::Spring | Tile::Ladder => others.push((at, theme::WARN)),
            Tile::Water if (x + y) % 3.0 == 0.0 => others.push((at, theme::LOGGED)),
            _ => {}
        }
    }
    others.into_iter().for_each(|(at, style)| dots.dot(at, Pen::GHOST.coloured(style)));
}
