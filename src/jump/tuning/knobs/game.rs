//! The knobs that describe the engine rather than the feel.

use crate::base::units::{Hertz, TileSize, YAxis};
use crate::jump::sim::{Integrator, WholePixels};
use crate::jump::tuning::exported::{real, whole};
use crate::jump::tuning::knob::{Field, Group, Knob, Step};
use crate::jump::tuning::{
    Aspect, Collision, Dimension, DragStyle, Measure, Quantity, Role, Stated, presets,
};

pub static ENGINE: Knob = Knob::new(
    Group::Game,
    "engine",
    Field::Choice {
        names: &presets::ENGINE_NAMES,
        get: |t| {
            presets::ENGINE_NAMES.iter().position(|&name| Some(name) == t.game.engine).unwrap_or(0)
        },
        set: |t, index| presets::apply_engine(t, presets::ENGINE_NAMES[index]),
    },
    "Takes an engine's tick rate, y direction, order, timers and collision.",
);

pub static TICK: Knob = Knob::new(
    Group::Game,
    "tick",
    Field::Linked {
        measure: Measure::Hertz,
        get: |t| t.game.tick.0,
        set: |t, rate| t.game.tick = Hertz(rate),
    },
    "Physics steps a second. The same constants jump differently at each rate.",
)
.range(
    1.0..=2000.0,
    Step::Ladder(&[20.0, 30.0, 50.0, 60.0, 64.0, 90.0, 100.0, 120.0, 144.0, 180.0, 240.0]),
)
.exported(&[real(
    "tick_rate",
    Quantity::Hertz,
    |p| Some(&mut p.tick.0),
    "Physics ticks a second. The jump changes at any other rate",
)])
.in_games(&[
    Role::Tick.is(Dimension::Frequency, |_, _| None).stated(Stated::Apart).named(
        "rate (update), tps (target), hz (fixed), room speed, iterations, \
             fps (target max game)",
    ),
    Role::Step
        .says(Dimension::Time, &[Role::Tick])
        .named("fixed timestep, fixed dt, fixed delta time, fixed step (time), timestep, dt"),
]);

pub static TILE: Knob = Knob::new(
    Group::Game,
    "tile",
    Field::Linked {
        measure: Measure::TileSize,
        get: |t| t.game.tile.0,
        set: |t, size| t.game.tile = TileSize(size),
    },
    "World units per tile: 16 for 16 px art, 1 for metres.",
)
.range(
    0.001..=10_000.0,
    Step::Ladder(&[0.5, 1.0, 2.0, 8.0, 12.0, 16.0, 18.0, 24.0, 32.0, 48.0, 64.0, 100.0, 128.0]),
)
.in_games(&[Role::Tile
    .is(Dimension::Length, |_, _| None)
    .stated(Stated::Apart)
    .affecting(&[Aspect::Levels])
    .named("tile size, tile width, tile height, tile")]);

pub static INTEGRATOR: Knob = Knob::new(
    Group::Game,
    "integrator",
    choice!(Integrator, game.integrator),
    "Gravity before the move (euler), around it (half), after it, or a tick late.",
);

pub static SUBSTEPS: Knob = Knob::new(
    Group::Game,
    "substeps",
    Field::Count(|t| &mut t.game.substeps),
    "Sub-steps per tick, as in Box2D 3 and Rapier. More shrinks the apex error.",
)
.range(1.0..=64.0, Step::By(1.0));

pub static IDLE_LAUNCH: Knob = Knob::new(
    Group::Game,
    "idle-launch",
    Field::Switch(|t| &mut t.game.idle_launch),
    "The press tick sets the speed and moves nothing, as in Sonic.",
);

pub static WHOLE_PIXELS: Knob = Knob::new(
    Group::Game,
    "whole-pixels",
    choice!(WholePixels, game.whole_pixels),
    "How each tick's rise or fall is rounded to pixels, as by pygame's Rect.",
)
.exported(&[whole(
    "whole_pixels",
    |p| (p.whole_pixels != WholePixels::Off).then_some(p.whole_pixels as u32),
    "A tick's rise or fall is rounded up (1), down (2), towards 0 (3), or to the nearest pixel (4)",
)]);

pub static DRAG_STYLE: Knob = Knob::new(
    Group::Game,
    "drag-style",
    choice!(DragStyle, game.drag_style),
    "The engine's sum for drag, and whether it comes before gravity or after.",
)
.when(|t| t.fall.drag > 0.0);

pub static Y_AXIS: Knob = Knob::new(
    Group::Game,
    "y-axis",
    choice!(YAxis, game.y_axis),
    "Which way the engine's y grows.",
);

pub static COLLISION: Knob = Knob::new(
    Group::Game,
    "collision",
    choice!(Collision, game.collision),
    "How the engine finds floors, which decides how fast a fall is safe.",
);

pub static TILE_BIAS: Knob = Knob::new(
    Group::Game,
    "tile-bias",
    Field::Linked {
        measure: Measure::TileSize,
        get: |t| t.game.tile_bias.0,
        set: |t, bias| t.game.tile_bias.0 = bias,
    },
    "The deepest overlap with a tile that the engine still undoes.",
)
.range(0.001..=10_000.0, Step::By(1.0))
.when(|t| t.game.collision == Collision::Bias);

pub static TOLERANCE: Knob = Knob::new(
    Group::Game,
    "tolerance",
    Field::Ratio(Measure::Share, |t| &mut t.game.tolerance),
    "How far a logged jump may be from its targets.",
)
.range(0.0..=10.0, Step::By(0.01));
