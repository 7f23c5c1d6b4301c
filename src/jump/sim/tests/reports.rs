//! A tutorial's published runs, and faults that people have reported in real controllers.

use super::air::{DROP, LEDGE};
use super::{Scene, assert_near, drawn};
use crate::base::units::Ticks;
use crate::jump::sim::JumpKind::{Air, Coyote, Ground};
use crate::jump::sim::{Params, World};
use crate::jump::tuning::presets;

fn tutorial() -> Params {
    presets::find("ebitengine-tutorial").unwrap().tuning().unwrap().params()
}

#[test]
fn the_tutorial_jumps_a_tick_after_the_ledge_but_not_without_coyote_time() {
    let jumps_on = |params| {
        let run = Scene::with(params, drawn(LEDGE)).at(21.0, 96.0).play("R RJ*5");
        assert!(run.0[0].state.ground.is_firm() && !run.0[1].state.ground.is_firm());
        run.ticks(|events| events.jumped.is_some())
    };
    let mut params = tutorial();
    assert_eq!(jumps_on(params), [2]);
    params.grace.coyote = Ticks::ZERO;
    assert!(jumps_on(params).is_empty());
}

#[test]
fn the_tutorial_dropped_from_40_px_and_pressed_on_tick_11_jumps_on_tick_16() {
    let dropped = Scene::with(tutorial(), World::FLAT).at(0.0, 40.0);
    assert_eq!(dropped.play(".*10 J*10").ticks(|events| events.jumped.is_some()), [16]);
    assert_eq!(dropped.play(".*9 J*10").jumps(), []);
}

#[test]
fn the_tutorial_falls_8_px_a_tick_with_its_cap_and_42_without() {
    let fall = |params| -Scene::with(params, World::FLAT).at(0.0, 9e3).play(".*120").moved(120).1;
    let mut params = tutorial();
    assert_near(fall(params), 8.0);
    params.jump.max_fall = None;
    assert_near(fall(params), 42.0);
}

/// github.com/roborev26/robot-game/issues/16
#[test]
fn the_cut_of_a_ground_jump_does_not_reach_the_air_jump_after_it() {
    let scene = Scene::flat("air-jumps=1 release=clamp cut=0.25");
    let gain = |second: &str| {
        let run = scene.play(&format!("J . {second}"));
        run.rise() - run.0[2].state.y.0
    };
    assert_near(gain("J*20"), 60.0);
    // Its own release still cuts it: 7.5 px, then 1.5, 1 and 0.5 from a clamp to 2.
    assert_near(gain("J .*20"), 10.5);
}

/// github.com/Ev01/PlatformerController2D/issues/2
#[test]
fn a_coyote_time_of_zero_is_off_under_every_timer() {
    for timer in ["float64", "float32", "float32-delta", "counter", "stamp"] {
        for order in ["count-first", "test-first"] {
            let scene = Scene::new(&format!("coyote=0 timer={timer} timer-order={order}"), LEDGE);
            assert_eq!(scene.play("R*6 RJ").jumps(), [Ground]);
            assert_eq!(scene.play("R*7 RJ").jumps(), []);
        }
    }
}

/// github.com/Ev01/PlatformerController2D/pull/4
#[test]
fn a_ledge_gives_no_free_jump_once_coyote_time_is_over() {
    let run = Scene::new("air-jumps=1 buffer=off", LEDGE).play("R*13 J . J . J");
    assert_eq!(run.jumps(), [Air]);
}

/// github.com/ZQuestClassic/ZQuestClassic/pull/1409
#[test]
fn a_coyote_jump_costs_no_air_jump() {
    let run = Scene::new("air-jumps=2 buffer=off", LEDGE).play("R*12 J . J . J . J");
    assert_eq!(run.jumps(), [Coyote, Air, Air]);
}

/// github.com/Noah-Erz/Ultimate-Platformer-Controller-2D/issues/6
#[test]
fn a_buffered_tap_stays_a_tap_in_every_release_model() {
    for release in ["cut", "clamp", "sustain", "gravity"] {
        let scene = Scene::new(&format!("release={release}"), DROP);
        let top =
            |script| scene.play(script).0[15..].iter().map(|s| s.state.y.0).fold(0.0, f64::max);
        let (buffered, fresh, held) = (top(".*11 J .*50"), top(".*14 J .*50"), top(".*11 J*50"));
        assert!(16.0 < buffered && buffered <= fresh && fresh < held, "{release}");
        assert_near(held, top(".*14 J*50"));
    }
}

/// github.com/Matthew-J-Spencer/Ultimate-2D-Controller/issues/21
#[test]
fn landing_within_the_buffer_of_the_start_is_not_a_press() {
    assert_eq!(Scene::new("buffer=1", DROP).play(".*60").jumps(), []);
    // Nor is a start in mid-air a ledge.
    assert_eq!(Scene::new("buffer=off", DROP).play("J*5").jumps(), []);
}

/// github.com/becomingplural/GBS_PlatformerPlus/issues/22
#[test]
fn coyote_time_works_straight_from_the_spawn() {
    let on_the_edge = Scene::new("coyote=10ticks", LEDGE).at(21.0, 96.0);
    assert_eq!(on_the_edge.play("R*10 J").jumps(), [Coyote]);
    assert_eq!(on_the_edge.play("R*11 J").jumps(), []);
}

/// github.com/idanarye/bevy-tnua/issues/117
#[test]
fn a_run_up_a_ramp_adds_nothing_to_the_jump() {
    let ramp = "
        ../#......
        S/##......
        ##########";
    let run = Scene::new("", ramp).play("R*10 RJ*20");
    assert!(run.0[10].state.y.0 > 16.0);
    assert_near(run.rise() + 16.0 - run.0[10].state.y.0, 60.0);
}
