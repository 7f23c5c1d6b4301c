//! A run as CSV, in the shape that an engine's logger writes and `watch` reads.

use std::io::{self, Write};

use crate::base::units::{Pixels, Tiles, YAxis};
use crate::jump::sim::{Params, Sample, World};

/// `x` and `y` are the middle of the feet. On a map they count from its top left when y points
/// down and from its bottom left when y points up; on flat ground, from the start.
pub fn write_csv(
    out: &mut impl Write,
    params: &Params,
    world: &World,
    y_axis: YAxis,
    samples: impl IntoIterator<Item = Sample>,
) -> io::Result<()> {
    let origin = match y_axis {
        YAxis::Down => Tiles(f64::from(world.height())) * params.tile,
        YAxis::Up => Pixels::ZERO,
    };
    let on_a_map = if world.is_flat() { "" } else { ",goal,died" };
    writeln!(out, "t,x,y,vx,vy,on_floor,jump_held{on_a_map}")?;
    for Sample { input, state, events } in samples {
        // Adding zero turns -0 into 0.
        let (y, vy) =
            ((state.y - origin).0 * y_axis.sign() + 0.0, state.vy.0 * y_axis.sign() + 0.0);
        let (t, vx) = (f64::from(state.tick.0) / params.tick.0, (state.vx + state.drift).0 + 0.0);
        let (on_floor, held) = (u8::from(state.ground.is_firm()), u8::from(input.jump));
        write!(out, "{t},{},{y},{vx},{vy},{on_floor},{held}", state.x.0)?;
        if !world.is_flat() {
            write!(
                out,
                ",{},{}",
                u8::from(events.goal.is_some()),
                u8::from(events.died.is_some())
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
