//! Sets a drill's scene for one tuning: how large its map is, and how the body starts.

use serde::Deserialize;

use crate::base::units::{Pixels, Seconds, Speed, Ticks, TileSize, Tiles};
use crate::jump::sim::{Flight, Hold, Params, Release, State, World};
use crate::jump::tuning::Tuning;

/// A fitted map leaves this many cells for a fall or a run that outlasts the grace windows.
const CELLS_OF_ROOM: f64 = 4.0;

/// Ticks that a script spends around a window: the one too many, the press, and some to show it.
const SPARE_TICKS: u32 = 4;

/// A game with tiles smaller than this measures in metres or tiles, where one unit is no pixel.
const SMALLEST_PIXEL_TILE: TileSize = TileSize(4.0);

/// What one cell of the map measures. Only the map changes size, never the physics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    /// One of the tuning's tiles.
    #[default]
    Tiles,
    /// A tile, or more if the body or its speed needs it.
    Room,
    /// The body's height and a part of its rise, so that the head meets the cell above.
    Headroom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// Pixels by which the body sticks out past the left edge of its cell.
    overlap: Option<u8>,
    /// Whole seconds that it has already been falling.
    falling: u8,
}

pub struct Stage<'a> {
    pub tuning: &'a Tuning,
    pub params: Params,
    pub world: &'a World,
    pub start: State,
}

impl<'a> Stage<'a> {
    /// `window` is the longest grace window that the script counts by.
    pub fn new(
        (world, fit, how): (&'a World, Fit, Start),
        window: Ticks,
        tuning: &'a Tuning,
        params: &Params,
    ) -> Self {
        let cell = match fit {
            Fit::Tiles => Pixels(params.tile.0),
            Fit::Room => room(params, window),
            Fit::Headroom => params.body.height + headroom(params),
        };
        let fitted = Params { tile: TileSize(cell.0), ..*params };
        let mut start = State::start(&fitted, world);
        if let Some(pixels) = how.overlap {
            let pixel = if params.tile < SMALLEST_PIXEL_TILE { params.tile.0 / 16.0 } else { 1.0 };
            let overlap = Pixels(pixel * f64::from(pixels)).min(params.body.width / 2.0);
            let edge = Tiles(world.start.col.into()) * fitted.tile;
            start.x = edge + params.body.width / 2.0 - overlap;
            start.settle(&fitted, world);
        }
        if !start.ground.is_firm() {
            start.vy = -fall_speed(params, Seconds(how.falling.into()));
        }
        Self { tuning, params: fitted, world, start }
    }
}

fn fall_speed(params: &Params, after: Seconds) -> Speed {
    let free = params.jump.fall_gravity * after;
    params.jump.max_fall.map_or(free, |cap| free.min(cap))
}

/// Estimates are enough here: they size the map, and the stepped run is what is judged.
fn room(params: &Params, window: Ticks) -> Pixels {
    let Params { jump, body, run, .. } = params;
    let time = params.tick.time_of(Ticks(window.0 + SPARE_TICKS));
    // A press must come after the apex hang, or it would put off the landing that it is timed by.
    let falling = time + jump.hang.map_or(Seconds::ZERO, |hang| hang.below / jump.fall_gravity);
    let fall =
        (jump.fall_gravity * falling * falling / 2.0).min(fall_speed(params, falling) * falling);
    let rise = jump.speed * params.tick.time_of(Ticks(SPARE_TICKS));
    let travel = fall.max(rise).max(run.fastest() * time);
    Pixels(params.tile.0).max(body.width).max(body.height).max(travel / CELLS_OF_ROOM)
}

/// Little enough that the head arrives while any sustain still has ticks to run.
fn headroom(params: &Params) -> Pixels {
    let third = Flight::of(params, Hold::Full).apex / 3.0;
    match params.release.model {
        Release::Sustain(sustain) if sustain.ticks > Ticks::ZERO => {
            third.min(params.jump.speed * params.tick.time_of(sustain.ticks) / 2.0)
        }
        _ => third,
    }
}
