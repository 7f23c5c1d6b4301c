//! Properties over random tunings, maps and inputs. The geometry here shares nothing with the sweeps.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::select;

use crate::base::units::{Seconds, Tiles};
use crate::jump::sim::{
    Cell, Ground, Input, JumpKind, Params, Platform, Sample, Script, Side, State, Tile, World,
    replay,
};
use crate::jump::tuning::tests::{any_tuning, seeded};
use crate::jump::tuning::{Knob, Tuning, Value, knobs};

/// In tiles: far above rounding error, and far below anything that a player could see.
const SLACK: f64 = 1e-6;

pub fn any_inputs() -> impl Strategy<Value = Vec<Input>> {
    let run = select(&[None, Some(Side::Left), Some(Side::Right)][..]);
    let ticks = prop_oneof![1..4_usize, 1..30_usize];
    let rarely = || proptest::bool::weighted(0.2);
    let stretch = (run, proptest::bool::ANY, [(); 4].map(|()| rarely()), ticks).prop_map(
        |(run, jump, [down, up, dash, sprint], ticks)| {
            vec![Input { run, jump, down, up, dash, sprint }; ticks]
        },
    );
    vec(stretch, 10..40).prop_map(|stretches| stretches.concat())
}

/// A turned preset, with the moves that few presets have and sizes that line up with the grid.
pub fn any_controller() -> impl Strategy<Value = Tuning> {
    let maybe = |knob: &'static Knob, values: &'static [f64]| {
        proptest::option::of(select(values).prop_map(move |value| (knob, value)))
    };
    let changes = vec![
        maybe(&knobs::AIR_JUMPS, &[1.0, 3.0]),
        maybe(&knobs::WALL_JUMP, &[0.8]),
        maybe(&knobs::WALL_SLIDE, &[4.0]),
        maybe(&knobs::CORNER_NUDGE, &[0.25, 0.5, 2.0]),
        maybe(&knobs::DASH_SPEED, &[25.0]),
        maybe(&knobs::SPRING_HEIGHT, &[6.0]),
        maybe(&knobs::STOMP_HEIGHT, &[2.0]),
        maybe(&knobs::CLIMB_SPEED, &[5.0]),
        maybe(&knobs::SWIM_STROKE, &[7.0]),
        maybe(&knobs::AIR_RUN_SPEED, &[4.0, 14.0]),
        maybe(&knobs::TURN_TIME, &[0.3]),
        maybe(&knobs::FRICTION, &[0.5]),
        maybe(&knobs::BODY_WIDTH, &[0.1, 0.5, 1.0, 1.3, 2.0]),
        maybe(&knobs::BODY_HEIGHT, &[0.1, 0.5, 1.0, 1.7, 2.0]),
    ];
    (any_tuning(), changes).prop_map(|(mut tuning, changes)| {
        for (knob, value) in changes.into_iter().flatten() {
            knob.set(&mut tuning, Value::Number(value)).unwrap();
        }
        tuning
    })
}

/// Half of them move at many tiles a tick.
pub fn any_params() -> impl Strategy<Value = Params> {
    let haste = || select(&[1.0, 1.0, 1.0, 1.0, 1.0, 7.0, 30.0, 1000.0][..]);
    (any_controller(), haste(), haste()).prop_map(|(tuning, across, up)| {
        let mut params = tuning.params();
        let (run, jump) = (&mut params.run, &mut params.jump);
        (run.speed, run.acceleration) = (run.speed * across, run.acceleration * across);
        (jump.speed, jump.max_fall) = (jump.speed * up, jump.max_fall.map(|cap| cap * up));
        (jump.rise_gravity, jump.fall_gravity) = (jump.rise_gravity * up, jump.fall_gravity * up);
        params
    })
}

pub fn any_world() -> impl Strategy<Value = World> {
    let (width, height) = (12, 9);
    let cell = move || (0..width - 2, 0..height).prop_map(|(col, row)| Cell { col, row });
    let tiles = (0..12_u32, 40..120_u32).prop_flat_map(move |(ramps, air)| {
        let tile = prop_oneof![
            air => Just(Tile::Empty),
            20 => Just(Tile::Solid),
            6 => Just(Tile::OneWay),
            1 => select(&[Tile::Hazard, Tile::Checkpoint, Tile::Goal][..]),
            8 => select(&[Tile::Spring, Tile::Enemy, Tile::Ladder, Tile::Water][..]),
            ramps.saturating_sub(3) * 2 => select(&[Side::Left, Side::Right][..]).prop_map(Tile::Slope),
        ];
        vec(tile, (width * height) as usize)
    });
    let platform = (cell(), cell(), 0.1..3.0)
        .prop_map(|(from, to, leg)| Platform::shuttle(from, to, Tiles(2.0), Seconds(leg)));
    let thin_wall = proptest::option::of(0..width);
    (tiles, cell(), vec(platform, 0..3), thin_wall, proptest::bool::weighted(0.7)).prop_map(
        move |(tiles, start, platforms, thin_wall, floor)| {
            let mut world = World::new(width, height);
            for ((cell, _), tile) in world.clone().cells().zip(tiles) {
                let solid = Some(cell.col) == thin_wall || (floor && cell.row == height - 1);
                world.set(cell, if solid { Tile::Solid } else { tile });
            }
            (world.start, world.platforms) = (start, platforms);
            world
        },
    )
}

fn play(params: &Params, world: &World, inputs: &[Input]) -> Vec<Sample> {
    replay(params, world, State::start(params, world), inputs.iter().copied()).collect()
}

/// Left, right, bottom and top, in tiles.
type Edges = [f64; 4];

fn edges(params: &Params, state: &State) -> Edges {
    let (x, y, half) = (state.x.0, state.y.0, params.body.width.0 / 2.0);
    [x - half, x + half, y, y + params.body.height.0].map(|edge| edge / params.tile.0)
}

/// A solid or a ramp that the box is inside.
fn inside(world: &World, [left, right, bottom, top]: Edges) -> Option<Cell> {
    let is_inside = |&(cell, tile): &(Cell, Tile)| {
        let (x, y) = (f64::from(cell.col), f64::from(world.height() - 1 - cell.row));
        let solid_up_to = match tile {
            Tile::Solid => 1.0,
            Tile::Slope(Side::Right) => (right - x).min(1.0),
            Tile::Slope(Side::Left) => (x + 1.0 - left).min(1.0),
            _ => return false,
        };
        right > x + SLACK
            && left < x + 1.0 - SLACK
            && top > y + SLACK
            && bottom < y + solid_up_to - SLACK
    };
    world.cells().find(is_inside).map(|(cell, _)| cell)
}

pub fn is_clear(params: &Params, world: &World, state: &State) -> bool {
    inside(world, edges(params, state)).is_none()
}

/// The cell that the top of the head is in. Row -1 stands for all of the sky.
fn head(world: &World, [left, right, _, top]: Edges) -> Cell {
    let level = (top - 0.01).floor().clamp(0.0, world.height().into());
    world.cell(((left + right) / 2.0).floor() as i32, level as i32)
}

/// The cells that air joins to this one.
fn room_around(world: &World, from: Cell) -> HashSet<Cell> {
    let is_open = |cell: Cell, (right, down): (i32, i32)| match world.tile(cell) {
        Tile::Solid => false,
        Tile::Slope(up) => down == -1 || f64::from(right) == -up.sign(),
        _ => (0..world.width()).contains(&cell.col) && (-1..world.height()).contains(&cell.row),
    };
    let (mut room, mut next) = (HashSet::from([from]), vec![from]);
    while let Some(cell) = next.pop() {
        for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let beside = Cell { col: cell.col + right, row: cell.row + down };
            if is_open(cell, (right, down))
                && is_open(beside, (-right, -down))
                && room.insert(beside)
            {
                next.push(beside);
            }
        }
    }
    room
}

/// A one-way whose top the feet went down through.
fn fell_through(world: &World, [left, right, bottom, _]: Edges, from: f64) -> Option<Cell> {
    let crossed = |&(cell, tile): &(Cell, Tile)| {
        let (x, top) = (f64::from(cell.col), f64::from(world.height() - cell.row));
        let over = right > x + SLACK && left < x + 1.0 - SLACK;
        tile == Tile::OneWay && over && from >= top && bottom < top - SLACK
    };
    world.cells().find(crossed).map(|(cell, _)| cell)
}

fn mirrored(world: &World) -> World {
    let flip = |cell: Cell, width: i32| Cell { col: world.width() - width - cell.col, ..cell };
    let mut mirror = world.clone();
    for (cell, tile) in world.cells() {
        let tile = if let Tile::Slope(up) = tile { Tile::Slope(up.opposite()) } else { tile };
        mirror.set(flip(cell, 1), tile);
    }
    mirror.platforms =
        world.platforms.iter().map(|platform| platform.mirrored(world.width())).collect();
    mirror.start = flip(world.start, 1);
    mirror
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_body_is_never_inside_a_solid_and_never_passes_through_one(params in any_params(), world in any_world(), inputs in any_inputs()) {
        let samples = play(&params, &world, &inputs);
        let has_ramps = world.cells().any(|(_, tile)| matches!(tile, Tile::Slope(_)));
        let mut room = HashSet::new();
        for (tick, Sample { state, events, .. }) in samples.iter().enumerate() {
            let now = edges(&params, state);
            prop_assert_eq!(inside(&world, now), None, "tick {}", tick);
            prop_assert!(now[0] > -SLACK && now[1] < f64::from(world.width()) + SLACK, "tick {}", tick);
            if tick == 0 || events.died.is_some() {
                room = room_around(&world, head(&world, now));
                continue;
            }
            prop_assert!(room.contains(&head(&world, now)), "tick {}", tick);
            if !has_ramps && events.nudged.is_none() {
                // The move is then two straight legs, and all of both must be clear.
                let before = &samples[tick - 1].state;
                let was = edges(&params, before);
                let across = [was[0].min(now[0]), was[1].max(now[1]), was[2], was[3]];
                let along = [now[0], now[1], was[2].min(now[2]), was[3].max(now[3])];
                prop_assert_eq!(inside(&world, across).or(inside(&world, along)), None, "tick {}", tick);
                if before.dropping.0 == 0 && !events.dropped_through {
                    prop_assert_eq!(fell_through(&world, now, was[2]), None, "tick {}", tick);
                }
            }
        }
    }

    #[test]
    fn one_press_never_gives_two_jumps(params in any_params(), world in any_world(), inputs in any_inputs()) {
        let samples = play(&params, &world, &inputs);
        let (mut unspent_press, mut air_jumps) = (None, 0);
        for tick in 1..samples.len() {
            let (before, Sample { input, events, .. }) = (samples[tick - 1], samples[tick]);
            if input.jump && !before.input.jump {
                unspent_press = Some(tick);
            }
            let refills = before.state.wall.is_some() && params.wall.refills;
            let was_sent_off = before.events.died.is_some() || before.events.bounced.is_some();
            if before.state.has_footing() || was_sent_off || refills {
                air_jumps = 0;
            }
            if events.jumped.is_some() || events.dropped_through || events.stroked {
                let waited = unspent_press.take().map(|pressed| (tick - pressed) as u32);
                prop_assert!(waited.is_some_and(|waited| waited <= params.grace.buffer.0), "tick {}", tick);
            }
            air_jumps += u32::from(events.jumped.is_some_and(|jump| jump.kind == JumpKind::Air));
            prop_assert!(air_jumps <= params.air.jumps, "tick {}", tick);
        }
    }

    #[test]
    fn mirrored_input_in_a_mirrored_world_mirrors_the_trace(params in any_params(), world in any_world(), inputs in any_inputs()) {
        // A body starts facing right, in a mirror too, so every dash must be given its side.
        let inputs: Vec<Input> = inputs.iter().map(|&input| Input { dash: input.dash && input.run.is_some(), ..input }).collect();
        let turned: Vec<Input> = inputs.iter().map(|&input| Input { run: input.run.map(Side::opposite), ..input }).collect();
        let (ours, theirs) = (play(&params, &world, &inputs), play(&params, &mirrored(&world), &turned));
        for (tick, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
            let ([left, _, bottom, _], [_, right, their_bottom, _]) = (edges(&params, &ours.state), edges(&params, &theirs.state));
            let mirrors = (left + right - f64::from(world.width())).abs() < SLACK && (bottom - their_bottom).abs() < SLACK;
            prop_assert_eq!(ours.events.died, theirs.events.died, "tick {}", tick);
            if !mirrors && (tick == 0 || ours.events.died.is_some()) {
                // A spawn between two equally good places has to pick a side.
                break;
            }
            prop_assert!(mirrors, "tick {}: {:?} against {:?}", tick, ours, theirs);
            let footing = if let Ground::Steep(side) = theirs.state.ground { Ground::Steep(side.opposite()) } else { theirs.state.ground };
            prop_assert_eq!((ours.state.ground, ours.events.jumped), (footing, theirs.events.jumped), "tick {}", tick);
        }
    }

    #[test]
    fn a_replay_from_the_saved_script_or_from_any_tick_is_identical(params in any_params(), world in any_world(), inputs in any_inputs(), from in 0..10_usize) {
        let samples = play(&params, &world, &inputs);
        let saved: Script = Script(inputs.clone()).to_string().parse().unwrap();
        prop_assert_eq!(&play(&params, &world, &saved.0), &samples);
        let from = inputs.len() * from / 10;
        let resumed = replay(&params, &world, samples[from].state, inputs[from..].iter().copied());
        prop_assert!(resumed.skip(1).eq(samples[from + 1..].iter().copied()));
    }
}
