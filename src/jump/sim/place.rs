//! Putting a body into the world: at a spawn, or after its size has changed.

use super::contact::{Rect, TOUCH};
use super::params::Params;
use super::platform::Platform;
use super::state::{Ground, State};
use super::world::World;
use crate::base::units::{Speed, Ticks, Tiles};

/// The way out of a heap of shapes is looked for along the edges of only so many.
const MOST_SHAPES: usize = 16;

impl State {
    /// Moves the body out of anything solid, by the shortest way, and finds its footing.
    pub fn settle(&mut self, params: &Params, world: &World) {
        if let Ground::Platform(index) = self.ground {
            let (_, top) = world.platforms[usize::from(index)].place(world, params.tick, self.tick);
            self.y = top * params.tile;
        }
        if !world.is_flat() {
            let (across, up) = way_out(world, self.rect(params));
            self.x += Tiles(across) * params.tile;
            self.y += Tiles(up) * params.tile;
        }
        self.ground = Ground::Air;
        if self.vy <= Speed::ZERO {
            self.find_footing(params, world);
        }
        self.find_wall(params, world);
    }

    fn find_footing(&mut self, params: &Params, world: &World) {
        let (body, one_ways) = (self.rect(params), self.dropping == Ticks::ZERO);
        let carries = |(_, platform): &(u16, &Platform)| {
            let top = platform.top_at(params, world, self.tick, body);
            one_ways && top.is_some_and(|top| (top - body.bottom).abs() < TOUCH)
        };
        if let Some(floor) = world.floor_within(body, 0.0, one_ways) {
            self.stand_on(params, world, floor);
        } else if let Some((index, _)) = (0..=u16::MAX).zip(&world.platforms).find(carries) {
            self.ground = Ground::Platform(index);
        }
    }
}

/// The shortest move, across and up, after which the box overlaps nothing solid.
///
/// It tries each place where an edge of the box lines up with the grid or a shape and the box still covers
/// the spot where its feet were, and from each of them goes up as far as it must.
fn way_out(world: &World, body: Rect) -> (f64, f64) {
    let (least, most) = (-body.left, f64::from(world.width()) - body.right);
    // A body wider than the map has no good place; the middle is the least bad.
    let inside =
        |shift: f64| if least > most { (least + most) / 2.0 } else { shift.clamp(least, most) };
    let clear = |across: f64, up: f64| {
        let moved = body.shifted(across, up);
        (across, up + world.lift_to_clear(moved))
    };
    let straight_up = clear(inside(0.0), 0.0);
    if straight_up.1 == 0.0 {
        return straight_up;
    }
    let grid = |from: f64, to: f64| (from.ceil() as i32..=to.floor() as i32).map(f64::from);
    let shapes = || world.shapes_near(body).map(|(_, shape)| shape.bounds()).take(MOST_SHAPES);
    let upright = |from: f64, to: f64| {
        let sides = shapes().flat_map(|bounds| [bounds.left, bounds.right]);
        grid(from, to).chain(sides.filter(move |side| (from..=to).contains(side)))
    };
    let middle = (body.left + body.right) / 2.0;
    let sideways = std::iter::once(0.0)
        .chain(upright(body.left, middle).map(|line| line - body.left))
        .chain(upright(middle, body.right).map(|line| line - body.right));
    let undersides = shapes().map(|bounds| bounds.bottom);
    let level = grid(body.bottom + TOUCH, body.top)
        .chain(undersides.filter(|line| (body.bottom + TOUCH..body.top).contains(line)));
    let down: Vec<f64> = std::iter::once(0.0).chain(level.map(|line| line - body.top)).collect();
    let length = |(across, up): (f64, f64)| across.abs() + up.abs();
    sideways
        .flat_map(|across| down.iter().map(move |&up| clear(inside(across), up)))
        .fold(straight_up, |best, way| if length(way) < length(best) - TOUCH { way } else { best })
}
