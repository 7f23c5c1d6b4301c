//! What a search tries to touch, and where the feet must be to touch it.

use std::sync::OnceLock;

use super::course::{Contact, Course};
use super::grid::Block;
use super::surfaces::HAIR;
use crate::jump::sim::{Cell, Events, Ground, Rect, Side, State, Tile};

/// Places on a wall that are told apart in one tile of height.
const GRIPS_PER_TILE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Surface(u32),
    Goal(usize),
    /// A pick-up or a gate.
    Zone(usize),
    /// A hazard, an enemy or the pit, which is a way out of a trap.
    Respawn,
    /// Slow enough on a surface to turn round, which a fast landing on a short one is not.
    Rest(u32),
    /// The feet's column, their height in grips, and the side that the wall is on.
    Wall(i32, i32, Side),
    /// A spring, an enemy, a ladder or water.
    Tile(Cell),
    Platform(u16),
    /// A fall past a hazard, which can be too long to plan from its start.
    Passage(Cell),
}

impl Target {
    /// It matters only as a step on the way to something else.
    pub fn is_a_means(self) -> bool {
        !matches!(self, Self::Surface(_) | Self::Goal(_) | Self::Zone(_) | Self::Respawn)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub target: Target,
    /// Where the middle of the feet can be when the body touches it.
    pub feet: Rect,
}

/// The targets of each block, listed when they are first asked for.
pub struct Targets<'a> {
    pub course: &'a Course<'a>,
    spots: Vec<OnceLock<Vec<Spot>>>,
}

impl<'a> Targets<'a> {
    pub fn of(course: &'a Course<'a>) -> Self {
        Self { course, spots: course.grid.blocks().map(|_| OnceLock::new()).collect() }
    }

    pub fn in_block(&self, block: Block) -> &[Spot] {
        let Course { grid, world, .. } = self.course;
        self.spots[grid.index(block)].get_or_init(|| {
            let mut spots = Vec::new();
            for cell in grid.cells(world, block) {
                self.list(cell, &mut spots);
            }
            spots
        })
    }

    fn list(&self, cell: Cell, spots: &mut Vec<Spot>) {
        let Course { world, params, surfaces, goal_at, .. } = self.course;
        let ((width, height), bounds) = (self.course.body(), world.bounds(cell));
        let mut add = |target, feet| spots.push(Spot { target, feet });
        let standing = |floor: Rect| floor.grown(width / 2.0, 0.0);
        let touching = |area: Rect| Rect { bottom: area.bottom - height, ..standing(area) };
        for index in surfaces.at(cell) {
            let feet = standing(surfaces.get(index).floor);
            [Target::Surface(index), Target::Rest(index)]
                .into_iter()
                .for_each(|target| add(target, feet));
        }
        for &index in self.course.zones_in(cell.col) {
            let zone = self.course.zones[index];
            // The row over the map stands for all the sky.
            if zone.top > bounds.bottom && (zone.bottom < bounds.top || cell.row < 0) {
                let part = Rect {
                    left: zone.left.max(bounds.left),
                    right: zone.right.min(bounds.right),
                    bottom: zone.bottom.clamp(bounds.bottom, bounds.top),
                    top: zone.top.min(bounds.top),
                };
                add(Target::Zone(index), touching(part));
            }
        }
        let shapes = world.shapes_in(cell).iter().map(|shape| (shape.tile, shape.bounds()));
        for (tile, area) in shapes.chain([(world.whole_tile(cell), bounds)]) {
            let area = Rect {
                bottom: area.bottom.max(bounds.bottom),
                top: area.top.min(bounds.top),
                ..area
            };
            let is_on = self.is_on(tile);
            let targets = [
                goal_at.get(&cell).filter(|_| tile == Tile::Goal).map(|&goal| Target::Goal(goal)),
                (tile == Tile::Hazard || (is_on && tile == Tile::Enemy)).then_some(Target::Respawn),
                is_on.then_some(Target::Tile(cell)),
            ];
            for target in targets.into_iter().flatten() {
                add(target, touching(area));
            }
        }
        if world.whole_tile(cell) == Tile::Solid || !world.contains(cell) {
            return;
        }
        if cell.row == world.height() - 1 {
            add(Target::Respawn, Rect { bottom: -height, top: 0.0, ..bounds });
        }
        if self.is_a_passage(cell) {
            add(Target::Passage(cell), bounds);
        }
        for (index, platform) in (0..u16::MAX).zip(&world.platforms) {
            let track = platform.track(world);
            let (bottom, top) = (track.bottom.max(bounds.bottom), track.top.min(bounds.top - HAIR));
            if track.left < bounds.right && track.right > bounds.left && bottom <= top {
                add(Target::Platform(index), standing(Rect { bottom, top, ..bounds }));
            }
        }
        if params.uses_walls() {
            self.list_walls(bounds, spots);
        }
    }

    fn list_walls(&self, bounds: Rect, spots: &mut Vec<Spot>) {
        let (world, (width, height)) = (self.course.world, self.course.body());
        let tall = 1.0 / f64::from(GRIPS_PER_TILE);
        for grip in 0..GRIPS_PER_TILE {
            let low = bounds.bottom + f64::from(grip) * tall;
            for side in [Side::Left, Side::Right] {
                // From the far side of the cell, a thin strip of the body slides over to the wall.
                let from = if side == Side::Right { bounds.left } else { bounds.right };
                let (edge, bottom) = (from + width / 2.0 * side.sign(), low + tall / 2.0);
                let strip = Rect { left: edge, right: edge, bottom, top: bottom + height };
                let Some(wall) = world.wall_within(strip, side, 1.0) else { continue };
                let x = from + wall.distance * side.sign();
                let body = Rect { left: x, right: x, ..strip }.grown(width / 2.0, 0.0);
                let is_wedged = || world.wall_within(body, side.opposite(), HAIR).is_some();
                let is_a_side = body.left.min(f64::from(world.width()) - body.right) < HAIR;
                let gives_grip = wall.ramp.is_none() && !(is_a_side && world.has_open_sides);
                if gives_grip && world.has_room_for(body) && !is_wedged() {
                    let feet = Rect { left: x, right: x, bottom: low, top: low + tall };
                    spots.push(Spot { target: grip_at(x, bottom, side), feet });
                }
            }
        }
    }

    fn is_on(&self, tile: Tile) -> bool {
        let params = self.course.params;
        match tile {
            Tile::Spring => params.bounce.spring.is_some(),
            Tile::Enemy => params.bounce.stomp.is_some(),
            Tile::Ladder => params.climb_speed.is_some(),
            Tile::Water => params.water.is_some(),
            _ => false,
        }
    }

    fn is_a_passage(&self, cell: Cell) -> bool {
        let [left, right, ..] = cell.neighbours();
        let is_hazard = |cell| {
            let world = self.course.world;
            world.whole_tile(cell) == Tile::Hazard
                || world.shapes_in(cell).iter().any(|shape| shape.tile == Tile::Hazard)
        };
        (is_hazard(left) || is_hazard(right)) && !is_hazard(cell)
    }

    /// The goal and the zones that a tick touched.
    pub fn prizes(&self, state: &State, events: &Events, mut visit: impl FnMut(Target)) {
        if let Some(&goal) = events.goal.and_then(|cell| self.course.goal_at.get(&cell)) {
            visit(Target::Goal(goal));
        }
        self.course.zones_touched(state, |zone| visit(Target::Zone(zone)));
    }

    /// Everything that a tick ended on.
    pub fn touched(
        &self,
        state: &State,
        events: &Events,
        contact: Option<Contact>,
        mut visit: impl FnMut(Target),
    ) {
        let Course { world, params, surfaces, .. } = self.course;
        if events.died.is_some() {
            return visit(Target::Respawn);
        }
        self.prizes(state, events, &mut visit);
        let (x, y) = self.course.place(state);
        let feet = world.cell(x as i32, y as i32);
        if self.course.falls_into_a_row(state) && self.is_a_passage(feet) {
            visit(Target::Passage(feet));
        }
        let Some(contact) = contact else { return };
        for index in surfaces.under(params, state) {
            visit(Target::Surface(index));
            if state.run_step(params).abs() <= 1 {
                visit(Target::Rest(index));
            }
        }
        if let Ground::Platform(index) = state.ground {
            visit(Target::Platform(index));
        }
        if let Some(side) = state.wall {
            visit(grip_at(x, y, side));
        }
        if contact != Contact::Wall && contact != Contact::Floor {
            world.touching(state.rect(params), |cell, tile| {
                let throws = matches!(tile, Tile::Spring | Tile::Enemy);
                if self.is_on(tile) && throws == (contact == Contact::Bounce) {
                    visit(Target::Tile(cell));
                    // Nobody can stand where a spring is, so to be thrown from there is to reach it.
                    surfaces.at(cell).filter(|_| throws).map(Target::Surface).for_each(&mut visit);
                }
            });
        }
    }
}

fn grip_at(x: f64, y: f64, side: Side) -> Target {
    Target::Wall((x + HAIR) as i32, (y * f64::from(GRIPS_PER_TILE)) as i32, side)
}
