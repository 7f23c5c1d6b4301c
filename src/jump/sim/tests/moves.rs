//! Dashes, bounces, ladders, water, drag and the other forms of jump.

use super::{Run, Scene, assert_near};
use crate::jump::sim::{BounceKind, Death, JumpKind, Mode};

const DASH: &str = "dash-speed=6px/tick dash-time=5ticks dash-cooldown=0";

fn dashes(run: &Run) -> Vec<usize> {
    run.ticks(|events| events.dashed)
}

#[test]
fn a_dash_is_level_for_its_ticks_and_leaves_its_exit_speed() {
    let run = Scene::flat(&format!("{DASH} dash-exit=1.5 air-control=0")).play("J*4 X .*6");
    for tick in 5..10 {
        assert_eq!(run.moved(tick), (6.0, 0.0));
    }
    assert_eq!(run.moved(10), (3.0, -0.5));
}

#[test]
fn a_diagonal_dash_is_as_fast_as_a_level_one() {
    let (across, up) = Scene::flat(&format!("{DASH} dash-directions=eight")).play("LUX").moved(1);
    assert_near(across.hypot(up), 6.0);
    assert_near(across, -up);
    assert_eq!(
        Scene::flat(&format!("{DASH} dash-directions=four")).play("LUX").moved(1),
        (0.0, 6.0)
    );
}

#[test]
fn the_air_has_so_many_dashes_and_the_floor_gives_them_back() {
    let count = |flags: &str| {
        dashes(&Scene::flat(&format!("{DASH} {flags}")).play("J*12 X .*5 X .*5 X .*40 J*4 X")).len()
    };
    assert_eq!(["air-dashes=0", "", "air-dashes=2"].map(count), [0, 2, 3]);
}

#[test]
fn the_cooldown_counts_from_the_start_of_a_dash() {
    let scene = Scene::flat(&format!("{DASH} dash-cooldown=10ticks"));
    assert_eq!(dashes(&scene.play("X .*8 X")), [1]);
    assert_eq!(dashes(&scene.play("X .*9 X")), [1, 11]);
}

const OVER_A_SPRING: &str = "
    .S.
    ...
    .*.
    ###";

/// From the first bounce to the top after it.
fn bounce_height(run: &Run) -> f64 {
    let after = &run.0[run.ticks(|events| events.bounced.is_some())[0]..];
    let rising = after.iter().take_while(|sample| sample.state.y >= after[0].state.y);
    rising.map(|sample| (sample.state.y - after[0].state.y).0).fold(0.0, f64::max)
}

#[test]
fn a_spring_throws_to_its_height_and_higher_with_the_button_held() {
    let scene = Scene::new("spring-height=5 spring-held=1.5", OVER_A_SPRING);
    assert_near(bounce_height(&scene.play(".*40")), 80.0);
    assert_near(bounce_height(&scene.play("J*40")), 120.0);
    // Letting go afterwards cuts nothing.
    assert_near(bounce_height(&scene.play("J*10 .*30")), 120.0);
    let cut = Scene::new("spring-height=5 bounce-cut=on", OVER_A_SPRING);
    assert!(bounce_height(&cut.play(".*30")) < 30.0);
}

#[test]
fn an_enemy_bounces_a_fall_and_kills_a_walk() {
    let above = Scene::new("stomp-height=2", &OVER_A_SPRING.replace('*', "E")).play(".*25");
    assert_eq!(above.0.iter().find_map(|s| s.events.bounced), Some(BounceKind::Stomp));
    assert_near(bounce_height(&above), 32.0);
    let death = |flags| {
        Scene::new(flags, "S.E.\n####").play("R*16").0.iter().find_map(|sample| sample.events.died)
    };
    assert_eq!([death("stomp-height=2"), death("")], [Some(Death::Enemy), None]);
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_left_with_a_ground_jump() {
    let scene = Scene::new("climb-speed=1px/tick", "...\n.H.\n.H.\nSH.\n###").at(24.0, 16.0);
    assert_eq!(scene.play("U*5 .*5").end().y.0, 21.0);
    let top = scene.play("U*90").end();
    assert_eq!((top.y.0, top.mode), (64.0, Mode::Climbing));
    let jump = scene.play("U*10 J*20");
    assert_eq!((jump.jumps(), jump.rise()), (vec![JumpKind::Ground], 70.0));
}

fn pool(flags: &str) -> Scene {
    Scene::new(flags, &format!("S..\n{}###", "WWW\n".repeat(8))).at(24.0, 16.0)
}

#[test]
fn water_has_its_own_cap_and_a_stroke_for_each_press() {
    let run =
        pool("swim-stroke=3px/tick water-gravity=0.5 water-max-fall=1px/tick").play("J . J .*24");
    assert_eq!([1, 2, 3, 27].map(|tick| run.moved(tick).1), [2.75, 2.5, 2.75, -1.0]);
    assert_eq!(run.jumps(), []);
}

#[test]
fn cave_storys_jump_in_water_is_as_high_as_its_source_says() {
    let tuning = crate::jump::tuning::presets::find("cave-story-water").unwrap().tuning().unwrap();
    assert_near(
        Scene::with(tuning.params(), pool("").world).at(24.0, 16.0).play("J*60").rise(),
        24.375,
    );
}

#[test]
fn drag_is_applied_as_each_engine_applies_it() {
    let first =
        |style: &str| Scene::flat(&format!("drag=6 drag-style={style}")).play("J").moved(1).1;
    assert_near(first("divide-after"), 7.5 / 1.1);
    assert_near(first("multiply-before"), 8.0 * 0.9 - 0.5);
    assert_near(first("decay-before"), 8.0 * (-0.1_f64).exp() - 0.5);
}

#[test]
fn a_run_boosts_the_launch_in_proportion_to_its_speed() {
    let first = |script| Scene::flat("run-boost=0.25 accel-time=2ticks").play(script).moved(2).1;
    assert_eq!([". J", ". RJ", "R RJ"].map(first), [7.5, 8.5, 9.5]);
}

#[test]
fn an_air_jump_sets_the_speed_or_adds_to_it() {
    let after = |how: &str, wait: usize| {
        let scene = Scene::flat(&format!("air-jumps=1 release=none air-launch={how}"));
        scene.play(&format!("J .*{} J", wait - 1)).moved(wait + 1).1
    };
    // After 4 ticks it rises at 6 px a tick, and after 20 it falls at 2.
    assert_eq!(["set", "add", "add-to-rise"].map(|how| after(how, 4)), [7.5, 13.5, 13.5]);
    assert_eq!(["set", "add", "add-to-rise"].map(|how| after(how, 20)), [7.5, 5.5, 7.5]);
}

#[test]
fn an_air_jump_can_get_gravity_on_its_first_tick_where_a_ground_jump_does_not() {
    let run = Scene::flat("integrator=late air-jumps=1 first-tick-gravity=air-jumps").play("J . J");
    assert_eq!([run.moved(1).1, run.moved(3).1], [8.0, 7.5]);
}

#[test]
fn a_cut_can_repeat_on_every_tick() {
    let third = |flags| Scene::flat(flags).play("J .*2").moved(3).1;
    assert_eq!([third(""), third("cut-repeats=on")], [2.75, 1.125]);
}

#[test]
fn thrust_pushes_while_the_button_is_held_and_its_time_lasts() {
    let scene = Scene::flat("thrust=0.5 thrust-time=2ticks release=none");
    let rises = |script| [1, 2, 3, 4].map(|tick| scene.play(script).moved(tick).1);
    assert_eq!(rises("J*4"), [7.5, 7.25, 7.0, 6.5]);
    assert_eq!(rises("J*2 .*2"), [7.5, 7.25, 6.75, 6.25]);
}
