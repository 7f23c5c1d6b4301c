//! One-way and moving platforms.

use super::{Scene, assert_near};
use crate::jump::sim::{Ground, JumpKind};

/// The one-way's top is 48 px above the floor.
const SHELF: &str = "
    ---
    ...
    .S.
    ###";

#[test]
fn a_one_way_catches_only_feet_that_rose_above_it() {
    // The jump tops out 60 px above its start.
    let ends_at = |floor: f64| {
        let mut scene = Scene::new("", &SHELF.replace("---", "---\n    ...")).at(24.0, floor);
        scene.start.ground = Ground::Solid;
        scene.play("J*50").end().y.0
    };
    assert_near(ends_at(20.0), 80.0);
    assert_near(ends_at(19.99), 16.0);
}

#[test]
fn a_one_way_is_neither_a_wall_nor_a_ceiling() {
    assert_near(Scene::new("", SHELF).play("J*20").rise(), 60.0);
    assert_near(Scene::new("", "S-..\n####").play("R*20").end().x.0, 48.0);
}

#[test]
fn down_and_jump_drops_through_a_one_way_and_jumps_from_a_solid() {
    let on_the_shelf = |flags| Scene::new(flags, SHELF).at(24.0, 64.0);
    let run = on_the_shelf("").play("DJ .*30");
    assert_eq!((run.jumps(), run.end().y.0), (vec![], 16.0));
    assert_near(on_the_shelf("").play("D*30").end().y.0, 64.0);
    assert_eq!(on_the_shelf("drop-through=off").play("DJ").jumps(), [JumpKind::Ground]);
    assert_eq!(Scene::new("", SHELF).play("DJ").jumps(), [JumpKind::Ground]);
    // A drop is not a ledge, so it opens no coyote window.
    assert_eq!(on_the_shelf("").play("DJ . J").jumps(), []);
}

#[test]
fn a_drop_ignores_one_ways_for_its_time_and_no_longer() {
    // The second one is 16 px down, which the feet pass on tick 8.
    let ends_at = |flags| Scene::new(flags, "S\n-\n-\n.\n#").play("DJ .*30").end().y.0;
    assert_near(ends_at("drop-through=7ticks"), 48.0);
    assert_near(ends_at("drop-through=8ticks"), 16.0);
}

// Each moves 3 tiles a second, which is 0.8 px a tick, and turns back on tick 120.
const FERRY: &str = "
    .S.......
    ===~~~~~~
    .........
    .........";
const RISING: &str = "
    |..
    |..
    |..
    |..
    |..
    |S.
    ==.";
const SINKING: &str = "
    .S.
    ==.
    |..
    |..
    |..
    |..
    |..
    |..";

#[test]
fn a_platform_carries_its_rider_there_and_back() {
    for (map, across, up) in [(FERRY, 96.0, 0.0), (RISING, 0.0, 96.0), (SINKING, 0.0, -96.0)] {
        for integrator in ["euler", "half", "explicit", "late"] {
            let run = Scene::new(&format!("integrator={integrator}"), map).play(".*240");
            let (start, far) = (run.0[0].state, run.0[120].state);
            assert_near((far.x - start.x).0, across);
            assert_near((far.y - start.y).0, up);
            assert_near((run.end().x - start.x).0, 0.0);
            assert!(run.0.iter().all(|sample| sample.state.ground == Ground::Platform(0)));
        }
    }
}

#[test]
fn a_jump_takes_all_of_a_platforms_velocity_or_only_the_upward_or_none() {
    for (inherit, ferry, rising, sinking) in
        [("all", 0.8, 0.8, -0.8), ("upward", 0.0, 0.8, 0.0), ("none", 0.0, 0.0, 0.0)]
    {
        let jump = |map| Scene::new(&format!("platform-speed={inherit}"), map).play(".*4 J*5");
        for (tick, own) in [(5, 7.5), (9, 5.5)] {
            assert_near(jump(FERRY).moved(tick).0, ferry);
            assert_near(jump(RISING).moved(tick).1, own + rising);
            assert_near(jump(SINKING).moved(tick).1, own + sinking);
        }
    }
}

#[test]
fn a_coyote_jump_off_a_platform_takes_its_velocity_once() {
    let off_the_lift = Scene::new("", RISING).play("R*9 RJ");
    assert_eq!(off_the_lift.jumps(), [JumpKind::Coyote]);
    assert_near(off_the_lift.moved(10).1, 7.5 + 0.8);
    let off_the_ferry = Scene::new("", FERRY).play("R*17 RJ");
    assert_eq!(off_the_ferry.jumps(), [JumpKind::Coyote]);
    assert_near(off_the_ferry.moved(18).0, 2.0 + 0.8);
}

#[test]
fn a_drop_takes_the_platforms_velocity_so_a_sinking_one_is_left_behind() {
    assert_near(Scene::new("", FERRY).play(". DJ*3").moved(4).0, 0.8);
    let run = Scene::new("gravity=0.05px/tick2", SINKING).play(". DJ .*30");
    assert!(run.ticks(|events| events.landed.is_some()).is_empty());
}

#[test]
fn a_rising_platform_catches_a_fall_of_any_speed() {
    let run = Scene::new("gravity=500px/tick2", RISING).at(24.0, 100.0).play(".");
    assert_eq!(run.end().ground, Ground::Platform(0));
    assert_near(run.end().y.0, 16.8);
}

#[test]
fn a_platform_never_presses_its_rider_into_a_wall_or_a_ceiling() {
    let run = Scene::new("", &FERRY.replace(".S....", ".S..#.")).play(".*60");
    assert_near(run.end().x.0, 64.0 - 6.0);
    let run = Scene::new("", &RISING.replace("|..\n    |..\n    |S", "|#.\n    |..\n    |S"));
    assert_near(run.play(".*30").rise(), 16.0);
}

#[test]
fn a_platform_that_brushes_the_toes_does_not_drag_the_body_off_its_ledge() {
    let quay = "
        S......
        #==~~~~";
    assert_near(Scene::new("", quay).at(20.0, 16.0).play(".*30").end().x.0, 20.0);
    assert_near(Scene::new("", quay).at(23.0, 16.0).play(".*30").end().x.0, 47.0);
}
