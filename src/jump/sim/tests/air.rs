//! Grace windows, the fall, air jumps and walls.

use super::{Scene, assert_near};
use crate::jump::sim::JumpKind::{Air, Coyote, Ground, Wall};

/// Holding right, the heel leaves the edge on tick 7.
pub const LEDGE: &str = "
    S.......
    #.......
    #.......
    #.......
    #.......
    #.......
    ########";

/// A fall of 48 px, which ends on tick 14.
pub const DROP: &str = "
    S
    .
    .
    .
    #";

#[test]
fn coyote_time_accepts_its_last_tick_and_refuses_the_next() {
    let after = |late: u32| Scene::new("", LEDGE).play(&format!("R*{} RJ", 6 + late)).jumps();
    assert_eq!(
        [after(0), after(1), after(6), after(7)],
        [&[Ground][..], &[Coyote], &[Coyote], &[]]
    );
}

#[test]
fn the_buffer_keeps_a_press_to_its_last_tick_and_then_says_that_it_expired() {
    // Tick 15 is the first that starts on the ground.
    let press_on = |tick: u32| Scene::new("", DROP).play(&format!(".*{} J*10", tick - 1));
    assert_eq!(press_on(9).ticks(|events| events.jumped.is_some()), [15]);
    assert_eq!(press_on(8).jumps(), []);
    assert_eq!(press_on(8).ticks(|events| events.press_expired), [14]);
}

#[test]
fn holding_down_raises_the_fall_cap() {
    let run = Scene::flat("max-fall=4px/tick fast-fall=1.5").at(0.0, 900.0).play(".*20 D*20 .");
    for (tick, fall) in [(7, 3.5), (20, 4.0), (21, 4.5), (40, 6.0), (41, 4.0)] {
        assert_near(run.moved(tick).1, -fall);
    }
}

#[test]
fn each_air_jump_is_given_once_and_a_landing_gives_them_back() {
    let run = Scene::flat("air-jumps=2 buffer=off").play("J . J . J . J .*60 J . J");
    assert_eq!(run.jumps(), [Ground, Air, Air, Ground, Air]);
}

#[test]
fn an_air_jump_starts_afresh_however_fast_the_fall() {
    let run = Scene::flat("air-jumps=1").at(0.0, 900.0).play(".*40 J*16");
    assert_near((run.end().y - run.0[40].state.y).0, 60.0);
}

#[test]
fn air_and_wall_jumps_reach_their_share_of_the_height_with_any_boost_or_hang() {
    for feel in ["", "release=sustain boost-height=2", "apex-hang=0.4 hang-below=0.6"] {
        for share in [0.1, 0.8, 1.5] {
            // A fine tick keeps the step's own error out of the comparison.
            let flags = format!(
                "tick=2000 gravity=1800 jump-speed=480 {feel} air-jumps=1 air-height={share} wall-jump={share}"
            );
            let scene = Scene::flat(&flags);
            assert_eq!(scene.params.wall.jump_speed, Some(scene.params.air.speed));
            let full = scene.play("J*2000").rise();
            let in_air = scene.at(0.0, 900.0).play("J*2000").rise();
            assert!((in_air / full - share).abs() < 0.003, "{flags}: {}", in_air / full);
        }
    }
}

#[test]
fn a_redirecting_air_jump_turns_back_onto_the_block_overhead() {
    let ends_at = |redirect: &str| {
        let overhead = "
            ........
            .#......
            ........
            ........
            .S......
            ########";
        let flags = format!("air-jumps=1 air-control=0.02 accel-time=2ticks {redirect}");
        Scene::new(&flags, overhead).play("R*14 RJ*14 . LJ*32").end().y.0
    };
    assert_near(ends_at("air-redirect=on"), 80.0);
    assert!(ends_at("air-redirect=off") < 80.0);
}

/// The body starts in the air, touching the wall on its left.
fn beside_a_wall(flags: &str) -> Scene {
    Scene::new(flags, &format!("{}#S......\n########", "#.......\n".repeat(20))).at(22.0, 300.0)
}

#[test]
fn pushing_into_a_wall_caps_the_fall_and_merely_touching_it_does_not() {
    let scene = beside_a_wall("wall-slide=1px/tick");
    assert_near(scene.play("L*10").moved(10).1, -1.0);
    assert_near(scene.play(".*10").moved(10).1, -5.0);
    // It never slows a rise.
    assert_near(scene.at(22.0, 16.0).play("LJ*20").rise(), 60.0);
}

#[test]
fn a_wall_jump_kicks_away_and_ignores_steering_for_the_lock() {
    let run = beside_a_wall("wall-jump=0.25 wall-kick=1.5 wall-lock=5ticks").play("LJ*9");
    // Half the launch speed: 4 px a tick, less a tick of gravity on each.
    assert_near(run.rise(), 14.0);
    for (tick, pace) in [(1, 3.0), (6, 3.0), (7, -2.0)] {
        assert_near(run.moved(tick).0, pace);
    }
}

#[test]
fn wall_coyote_accepts_its_last_tick_and_refuses_the_next() {
    let scene = beside_a_wall("wall-jump=1 wall-coyote=5ticks");
    assert_eq!(scene.play("R*5 RJ").jumps(), [Wall]);
    assert_eq!(scene.play("R*6 RJ").jumps(), []);
    // The jump closes the window.
    assert_eq!(scene.play("RJ R RJ").jumps(), [Wall]);
}

#[test]
fn a_wall_refills_air_jumps_only_when_told_to() {
    let jumps = |refill: &str| {
        let flags = format!("air-jumps=1 wall-slide=4 wall-refill={refill}");
        beside_a_wall(&flags).at(30.0, 200.0).play("J L*6 R*3 J").jumps()
    };
    assert_eq!(jumps("on"), [Air, Air]);
    assert_eq!(jumps("off"), [Air]);
}

#[test]
fn a_press_is_a_ground_or_coyote_jump_first_then_a_wall_jump_then_an_air_jump() {
    let flags = "wall-jump=1 air-jumps=1 wall-coyote=off";
    assert_eq!(beside_a_wall(flags).at(22.0, 16.0).play("J . J . J").jumps(), [Ground, Wall, Air]);
    // Off the ledge on tick 7, and from then on against its face.
    let after = |late: u32| Scene::new(flags, LEDGE).play(&format!("R*7 .*{} J", late - 1)).jumps();
    assert_eq!([after(6), after(7)], [[Coyote], [Wall]]);
}

#[test]
fn a_shaft_can_be_climbed_from_wall_to_wall() {
    let shaft = format!("{}#S..#\n#####", "#...#\n".repeat(20));
    let zigzag = format!("L LJ*10 L {}", "RJ*17 R LJ*17 L ".repeat(2));
    let run = Scene::new("wall-jump=0.8", &shaft).play(&zigzag);
    assert_eq!(run.jumps(), [Ground, Wall, Wall, Wall, Wall]);
    assert!(run.rise() > 200.0);
}

#[test]
fn whole_pixels_round_each_ticks_rise() {
    // The rises are 3.5, 2.75, 2, 1.25 and 0.5 px.
    let knobs = "gravity=0.75px/tick2 jump-speed=4.25px/tick apex-hang=off whole-pixels";
    for (rounding, apex) in
        [("off", 10.0), ("up", 12.0), ("down", 8.0), ("shorter", 8.0), ("nearest", 9.0)]
    {
        let params = super::tuned(&format!("{knobs}={rounding}")).params();
        assert_near(
            crate::jump::sim::Flight::of(&params, crate::jump::sim::Hold::Full).apex.0,
            apex,
        );
    }
}
