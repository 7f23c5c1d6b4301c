//! Half tiles, thin platforms, boxes and ramps off the grid, and platforms on paths.

use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_assert, proptest};

use super::random::{any_inputs, any_params};
use super::{Scene, assert_near};
use crate::base::units::{Seconds, Tiles};
use crate::jump::sim::{Cell, Ground, Platform, Point, Repeat, Side, State, Tile, World, replay};
use crate::jump::tuning::tests::seeded;

/// Twelve tiles by eight, with the floor's top 16 px up (7 tiles down) and the start at x = 8 px.
fn yard(flags: &str, draw: impl FnOnce(&mut World)) -> Scene {
    let map = format!("{}S...........\n############", "............\n".repeat(6));
    let Scene { params, mut world, .. } = Scene::new(flags, &map);
    draw(&mut world);
    Scene::with(params, world)
}

#[test]
fn a_box_off_the_grid_is_a_wall_a_floor_and_a_ceiling_where_it_is_drawn() {
    let low = yard("", |world| world.add_box(Tile::Solid, (2.25, 6.5), (5.0, 0.5)));
    assert_near(low.play("R*30").end().x.0, 36.0 - 6.0);
    assert_near(low.play("RJ*35").end().y.0, 24.0);
    let high = yard("", |world| world.add_box(Tile::Solid, (0.0, 4.0), (2.0, 0.25)));
    assert_near(high.play("J*30").rise(), 60.0 - 32.0);
}

#[test]
fn a_thin_one_way_catches_a_jump_that_tops_it_by_a_hair_and_no_lower_one() {
    // The jump tops out 60 px, or 3.75 tiles, above the floor.
    let ends_at = |y: f64| {
        yard("", |world| world.add_line(Tile::OneWay, (0.0, y), (2.0, y))).play("J*50").end().y.0
    };
    assert_near(ends_at(3.26), 75.84);
    assert_near(ends_at(3.24), 16.0);
}

#[test]
fn a_ramp_of_any_angle_is_walked_up_and_down_without_leaving_the_ground() {
    for tile in [Tile::Solid, Tile::OneWay] {
        let hill = [(1.5, 7.0), (5.5, 6.0), (7.0, 6.0), (7.8, 7.0)];
        let run = yard("friction=1.5", |world| world.add_polygon(tile, &hill)).play("R*80");
        assert!(run.0.iter().all(|sample| sample.state.ground.is_firm()), "{tile:?}");
        // After 25 ticks the toes are at 64 px, which is 40 px along a rise of one in four.
        assert_near(run.0[25].state.y.0, 26.0);
        assert_near(run.end().x.0, 168.0);
        assert_near(run.end().y.0, 16.0);
    }
}

#[test]
fn a_ramp_steeper_than_the_friction_is_a_wall_and_a_slide() {
    let ramp = |world: &mut World| world.add_polygon(Tile::Solid, &[(2., 7.), (4., 3.), (4., 7.)]);
    assert_near(yard("friction=1.5", ramp).play("R*30").end().x.0, 26.0);
    let slid = yard("friction=1.5", ramp).at(50.0, 100.0).play(".*60");
    assert!(slid.0.iter().any(|sample| sample.state.ground == Ground::Steep(Side::Left)));
    assert_near(slid.end().y.0, 16.0);
    assert!(yard("friction=2.5", ramp).play("R*30").rise() > 60.0);
}

#[test]
fn a_wall_off_the_grid_can_be_jumped_from() {
    let wall = |world: &mut World| world.add_box(Tile::Solid, (1.3, 0.0), (0.2, 7.0));
    assert_eq!(yard("wall-jump=1", wall).play("RJ*10").end().wall, Some(Side::Right));
}

#[test]
fn a_small_hazard_hurts_only_where_it_is() {
    let dies = |top: f64| {
        let spike = yard("", |world| world.add_box(Tile::Hazard, (2.5, top), (0.25, 0.2)));
        spike.play("R*20").ticks(|events| events.died.is_some())
    };
    // The toes pass 40 px on tick 14, and the head is 6 tiles down.
    assert_eq!(dies(5.85), [14]);
    assert!(dies(5.75).is_empty());
}

#[test]
fn outlines_on_the_grid_become_plain_tiles_with_their_holes() {
    let mut world = World::new(4, 3);
    let square = |x: f64, y: f64, side: f64| {
        vec![(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
    };
    world.add_outlines(Tile::Solid, &[square(0.003, -0.002, 3.0), square(1.0, 1.0, 1.0)]);
    world.add_box(Tile::OneWay, (3.0, 1.0), (5.0, 0.2));
    assert_eq!(world, super::drawn("###.\n#.#-\n###."));
}

#[test]
fn a_cell_looks_like_the_tile_that_it_is_nearest_to() {
    let mut world = World::new(5, 1);
    world.add_box(Tile::Solid, (0.0, 0.5), (1.0, 0.5));
    world.add_box(Tile::Solid, (1.0, 0.8), (2.0, 0.2));
    world.add_box(Tile::Goal, (2.4, 0.1), (0.2, 0.2));
    world.add_polygon(Tile::Solid, &[(3.0, 1.0), (4.0, 0.0), (4.0, 1.0)]);
    world.add_line(Tile::OneWay, (4.2, 0.5), (4.8, 0.5));
    let row = |world: &World| -> String {
        world.cells().map(|(_, tile)| crate::game::level::symbol(tile)).collect()
    };
    assert_eq!(row(&world), "#.G/-");
    world.remove(Tile::Goal);
    assert_eq!(row(&world), "#../-");
}

#[test]
fn the_body_starts_where_the_map_puts_it() {
    let scene = yard("", |world| {
        world.add_line(Tile::OneWay, (2.0, 4.5), (4.0, 4.5));
        world.start_at((3.25, 4.5));
    });
    assert_eq!(scene.world.start, Cell { col: 3, row: 4 });
    assert_eq!(
        (scene.start.x.0, scene.start.y.0, scene.start.ground),
        (52.0, 56.0, Ground::OneWay)
    );
}

#[test]
fn a_platform_carries_its_rider_round_corners_and_leaps_back_alone() {
    let stops = [((0.0, 6.5), 0.0), ((3.0, 6.5), 1.0), ((3.0, 6.5), 1.5), ((3.0, 2.5), 2.5)];
    let path = stops.map(|(at, time)| (at, Seconds(time))).to_vec();
    let lift = Platform::new(Tiles(1.0), path, Repeat::Loop);
    let run = yard("", |world| world.platforms.push(lift)).at(8.0, 24.0).play(".*200");
    for (tick, x, y) in [(30, 32.0, 24.0), (80, 56.0, 24.0), (120, 56.0, 56.0), (200, 56.0, 16.0)] {
        assert_near(run.0[tick].state.x.0, x);
        assert_near(run.0[tick].state.y.0, y);
    }
}

/// Boxes and triangles, each with its corners in order.
fn any_solids() -> impl Strategy<Value = Vec<Vec<Point>>> {
    let size = || (-3.0..3.0, -3.0..3.0);
    let solid = ((0.0..12.0, 0.0..8.0), size(), size(), 0..3_u8).prop_map(
        |((x, y), a, b, kind): (Point, Point, Point, u8)| match kind {
            0 => vec![(x, y), (x + a.0, y), (x + a.0, y + a.1), (x, y + a.1)],
            1 => vec![(x, 7.0), (x + a.0, 7.0 - a.1.abs()), (x + b.0, 7.0)],
            _ => vec![(x, y), (x + a.0, y + a.1), (x + b.0, y + b.1)],
        },
    );
    vec(solid, 3..14)
}

/// How far a box is inside a convex polygon, by the separating axis theorem.
fn depth(solid: &[Point], body: [Point; 4]) -> f64 {
    let edges = solid.iter().zip(solid.iter().cycle().skip(1));
    let normals = edges.map(|(a, b)| (b.1 - a.1, a.0 - b.0)).chain([(1.0, 0.0), (0.0, 1.0)]);
    let overlap = |(x, y): Point| {
        let shadow = |corners: &[Point]| {
            let along = corners.iter().map(|at| (at.0 * x + at.1 * y) / x.hypot(y));
            (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max))
        };
        let (ours, theirs) = (shadow(&body), shadow(solid));
        (ours.1 - theirs.0).min(theirs.1 - ours.0)
    };
    normals.map(overlap).fold(f64::MAX, f64::min)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_body_is_never_inside_a_shape(params in any_params(), solids in any_solids(), inputs in any_inputs()) {
        // With headroom, so that no shape is cut off by the top of the map.
        let lowered = |solid: &Vec<Point>| solid.iter().map(|&(x, y)| (x, y + 3.0)).collect();
        let solids: Vec<Vec<Point>> = solids.iter().map(lowered).collect();
        let mut world = World::new(12, 14);
        world.add_box(Tile::Solid, (0.0, 10.0), (12.0, 4.0));
        solids.iter().for_each(|solid| world.add_polygon(Tile::Solid, solid));
        world.start = Cell { col: 6, row: 8 };
        for sample in replay(&params, &world, State::start(&params, &world), inputs) {
            let at = sample.state.rect(&params);
            let (top, bottom) = (14.0 - at.top, 14.0 - at.bottom);
            let body = [(at.left, top), (at.right, top), (at.right, bottom), (at.left, bottom)];
            prop_assert!(bottom < 10.001, "under the floor on {:?}", sample.state);
            for solid in &solids {
                // Corners snap to the grid by up to 0.01 tiles each way.
                prop_assert!(depth(solid, body) < 0.015, "in {:?} on {:?}", solid, sample.state);
            }
        }
    }
}
