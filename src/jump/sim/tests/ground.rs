//! Running, walls, ceilings, slopes, hazards and checkpoints.

use super::{Scene, assert_near};
use crate::jump::sim::{Cell, Death, Ground, JumpKind, Params, Script, Side, State, World, replay};

#[test]
fn a_run_speeds_up_and_brakes_in_its_times_and_the_air_scales_both() {
    let scene = Scene::flat("accel-time=4ticks brake-time=8ticks air-control=0.5");
    let run = scene.play("R*5 .*9");
    for (tick, pace) in [(3, 1.5), (4, 2.0), (5, 2.0), (12, 0.25), (13, 0.0)] {
        assert_near(run.moved(tick).0, pace);
    }
    let flight = scene.play("J RJ*8 J*4");
    for (tick, pace) in [(8, 1.75), (9, 2.0), (13, 1.5)] {
        assert_near(flight.moved(tick).0, pace);
    }
}

#[test]
fn a_takeoff_push_goes_the_held_way_and_wears_off() {
    let scene = Scene::flat("takeoff-push=1px/tick overspeed-time=8ticks");
    let run = scene.play("L LJ*6");
    for (tick, pace) in [(2, -3.0), (5, -2.25), (6, -2.0), (7, -2.0)] {
        assert_near(run.moved(tick).0, pace);
    }
    assert_near(scene.play("J").moved(1).0, 0.0);
}

#[test]
fn a_thin_wall_stops_a_run_flush_at_any_speed() {
    for speed in ["2px/tick", "17px/tick", "2000px/tick"] {
        let scene = Scene::new(
            &format!("run-speed={speed}"),
            "
            ..#...S...#..
            #############",
        );
        assert_near(scene.play("R*40").end().x.0, 160.0 - 6.0);
        assert_near(scene.play("L*40").end().x.0, 48.0 + 6.0);
    }
}

#[test]
fn the_maps_sides_are_walls_even_above_its_top() {
    let end = Scene::new("", "S.\n##").play("RJ*15").end();
    assert_near(end.x.0, 32.0 - 6.0);
    assert_near(end.y.0, 16.0 + 60.0);
}

#[test]
fn a_thin_floor_or_ceiling_stops_a_hundred_tiles_a_tick() {
    for floor in ["#", "-", "/"] {
        let run = Scene::new("gravity=1600px/tick2", &format!("S\n.\n.\n{floor}\n.")).play(".*3");
        assert_eq!(run.ticks(|events| events.landed.is_some()), [1], "{floor}");
    }
    let run = Scene::new("jump-speed=1600px/tick", ".\n#\n.\n.\nS\n#").play("J");
    assert_near(run.rise(), 32.0);
}

#[test]
fn a_body_fits_a_hole_and_a_corridor_of_exactly_its_size() {
    let falls = |width| {
        let hole = "
            .S.
            ...
            #.#";
        Scene::new(width, hole).play(".*20").end().ground == Ground::Air
    };
    assert!(falls("body-width=16px"));
    assert!(!falls("body-width=16.01px"));

    let passes = |height| {
        let corridor = "
            ..#..
            S....
            #####";
        Scene::new(height, corridor).play("R*30").end().x.0 > 48.0
    };
    assert!(passes("body-height=16px"));
    assert!(!passes("body-height=16.01px"));
}

#[test]
fn seams_never_snag_whatever_the_tile_size() {
    for tile in [0.1, 0.3, 1.0, 18.0, 70.0] {
        let flags = format!("tile={tile} height=3 apex-time=0.4 run-speed=7");
        let tunnel = "
            ################
            S...............
            ###---###-#-####";
        let run = Scene::new(&flags, tunnel).play("R*120");
        assert_near(run.end().x.0 / tile, 0.5 + 14.0);
        assert!(run.0.iter().all(|sample| sample.state.ground.is_firm()));

        let pushing = Scene::new(&flags, &format!("{}S#\n##", ".#\n".repeat(5))).play("RJ*47");
        assert_near(pushing.rise(), Scene::flat(&flags).play("J*47").rise());
        assert!(pushing.ticks(|events| events.bonked).is_empty());
    }
}

/// The block spans 32 to 48 px.
const BLOCK_OVERHEAD: &str = "
    ..#..
    .....
    S....
    #####";

fn nudge(flags: &str, map: &str, x: f64) -> Option<f64> {
    let run = Scene::new(flags, map).at(x, 16.0).play("J*20");
    let nudged = run.0.iter().find_map(|sample| sample.events.nudged);
    assert_near(run.rise(), if nudged.is_some() { 60.0 } else { 16.0 });
    assert_eq!(run.ticks(|events| events.bonked).len(), usize::from(nudged.is_none()));
    nudged.map(|by| (by.0 * 1e6).round() / 1e6)
}

#[test]
fn corner_correction_clears_an_overlap_of_its_size_and_no_more() {
    let at = |x| nudge("corner-nudge=4px", BLOCK_OVERHEAD, x);
    assert_eq!([at(27.0), at(30.0), at(30.01)], [Some(-1.0), Some(-4.0), None]);
    assert_eq!([at(53.0), at(50.0), at(49.99)], [Some(1.0), Some(4.0), None]);
    assert_eq!(nudge("", BLOCK_OVERHEAD, 26.01), None);
}

#[test]
fn corner_correction_takes_the_shorter_way_that_is_open() {
    assert_eq!(nudge("corner-nudge=16px", BLOCK_OVERHEAD, 39.0), Some(-13.0));
    assert_eq!(nudge("corner-nudge=16px", BLOCK_OVERHEAD, 41.0), Some(13.0));
    let wall_on_the_left = "
        ..#..
        .#...
        S....
        #####";
    assert_eq!(nudge("corner-nudge=16px", wall_on_the_left, 39.0), Some(15.0));
    assert_eq!(nudge("corner-nudge=14px", wall_on_the_left, 39.0), None);
    let long_ceiling = "
        ####..
        ......
        S.....
        ######";
    assert_eq!(nudge("corner-nudge=30px", long_ceiling, 40.0), Some(30.0));
    assert_eq!(nudge("corner-nudge=29px", long_ceiling, 40.0), None);
}

#[test]
fn a_bonk_ends_the_sustain_once_the_ceiling_grace_is_over() {
    let bonks = |grace: &str| {
        let flags =
            format!("release=sustain sustain=10ticks jump-speed=6px/tick ceiling-grace={grace}");
        Scene::new(&flags, "#\n.\nS\n#").play("J*20").ticks(|events| events.bonked)
    };
    // 16 px of headroom at 6 px a tick: the head arrives on tick 3, two ticks after the launch.
    assert_eq!(bonks("2ticks"), [3]);
    assert_eq!(bonks("3ticks"), [3, 4]);
}

const HILL: &str = r"
    ..../#\....
    .../###\...
    S./#####\..
    ###########";

#[test]
fn a_run_over_a_hill_keeps_its_pace_and_its_footing() {
    for (flags, ticks, pace) in
        [("", 80, 2.0), ("integrator=late", 80, 2.0), ("run-speed=10px/tick", 16, 10.0)]
    {
        let run = Scene::new(flags, HILL).play(&format!("R*{ticks}"));
        assert_near(run.end().x.0, 8.0 + f64::from(ticks) * pace);
        assert_near(run.rise(), 48.0);
        assert!(run.0.iter().all(|sample| sample.state.ground.is_firm()), "{flags}");
    }
}

#[test]
fn a_ramp_holds_only_when_friction_is_more_than_its_rise_over_run() {
    let midway = |friction| Scene::new(friction, HILL).at(50.0, 40.0);
    let held = midway("friction=1.01").play(".*30 J");
    assert_near(held.0[30].state.x.0, 50.0);
    assert_eq!(held.jumps(), [JumpKind::Ground]);

    let sliding = midway("friction=1").play("J*30");
    assert_eq!((sliding.0[5].state.ground, sliding.jumps()), (Ground::Steep(Side::Left), vec![]));
    assert_eq!(sliding.end().ground, Ground::Solid);
    // It is a wall to a body that walks into it.
    assert_near(Scene::new("friction=1", HILL).play("R*40").end().x.0, 32.0 - 6.0);
}

#[test]
fn a_steep_ramp_gives_no_foothold_where_two_tiles_meet() {
    let run = Scene::new("friction=0.5", HILL).at(48.0 - 6.0, 32.0).play("J*30");
    assert_eq!(run.jumps(), []);
    assert_near(run.end().y.0, 16.0);
}

#[test]
fn only_firm_ground_refills_air_jumps() {
    let left_after_touching = |friction| {
        let mut scene = Scene::new(&format!("air-jumps=1 {friction}"), HILL).at(66.0, 57.0);
        scene.start.air_jumps_left = 0;
        scene.play(".*5").end().air_jumps_left
    };
    assert_eq!(["friction=1", "friction=1.01"].map(left_after_touching), [0, 1]);
}

#[test]
fn the_most_upright_contact_counts() {
    // The heel is on the floor and the toes are on the foot of a ramp too steep to hold.
    let run = Scene::new("friction=0", HILL).play("R*20 RJ");
    assert_eq!((run.0[20].state.ground, run.jumps()), (Ground::Solid, vec![JumpKind::Ground]));
}

#[test]
fn a_body_wedged_between_steep_ramps_stands_still_and_can_jump() {
    for integrator in ["euler", "half", "explicit", "late"] {
        let valley = r"
            S...
            \../
            #\/#
            ####";
        let run = Scene::new(&format!("friction=0 integrator={integrator}"), valley).play(".*60 J");
        assert_near(run.0[60].state.x.0, 32.0);
        assert_eq!(run.ticks(|events| events.landed.is_some()).len(), 1, "{integrator}");
        assert_eq!(run.jumps(), [JumpKind::Ground], "{integrator}");
    }
}

#[test]
fn a_ramp_leads_onto_a_one_way_and_never_over_a_wall_at_any_speed() {
    for speed in [2, 7, 23, 500] {
        let flags = format!("run-speed={speed}px/tick body-width=2px");
        let bridge = "
            ......
            S/----
            ######";
        assert_near(Scene::new(&flags, bridge).play("R*60").end().y.0, 32.0);
        let blocked = "
            ..#...
            S/#...
            ######";
        assert_near(Scene::new(&flags, blocked).play("R*60").end().x.0, 31.0);
    }
}

#[test]
fn a_low_ceiling_stops_a_climb_where_the_head_meets_it() {
    let low = "
        ####
        S./#
        ####";
    let end = Scene::new("body-height=10px", low).play("R*40").end();
    assert_near(end.y.0, 16.0 + 6.0);
    assert_near(end.x.0, 32.0);
}

const SPIKES: &str = "
    S.C.^.C.G
    #########";

#[test]
fn a_hazard_kills_on_overlap_and_not_on_touch() {
    // The toes start at 14 px and the hazard at 64.
    let run = Scene::new("", SPIKES).play("R*26");
    assert_eq!(run.ticks(|events| events.died == Some(Death::Hazard)), [26]);
}

#[test]
fn a_death_returns_to_the_last_checkpoint_with_speed_and_timers_cleared() {
    // The press comes too late for coyote time, and is still in the buffer at the death.
    let pit = "
        S.C...
        ###...";
    let run = Scene::new("buffer=1 accel-time=2ticks", pit).play("R*31 J*14");
    let died = run.ticks(|events| events.died == Some(Death::Pit));
    let back = run.0[died[0]].state;
    assert_eq!((back.x.0, back.y.0, back.vx.0, back.vy.0), (40.0, 16.0, 0.0, 0.0));
    assert!(died[0] > 32 && run.jumps().is_empty());
    assert_eq!(run.ticks(|events| events.checkpoint.is_some()), [10]);
}

#[test]
fn no_speed_skips_a_hazard_or_earns_what_lies_beyond_it() {
    let events = Scene::new("run-speed=130px/tick", SPIKES).play("R").0[1].events;
    assert_eq!((events.died, events.checkpoint, events.goal), (Some(Death::Hazard), None, None));
}

#[test]
fn a_tall_checkpoint_is_taken_once_and_at_its_foot() {
    let flag = "
        ..C..
        S.C..
        #####";
    let run = Scene::new("body-height=2", flag).play("R*30");
    assert_eq!(run.ticks(|events| events.checkpoint.is_some()).len(), 1);
    assert_eq!(run.end().checkpoint, Cell { col: 2, row: 1 });
}

#[test]
fn a_sprinting_body_moves_as_one_with_the_button_always_down() {
    let knobs = "sprint-speed=13 accel-time=0.2 run-boost=0.2 air-jumps=1 air-redirect=on";
    let params = crate::jump::tuning::tests::tuned(knobs).params();
    let end = |params: &Params, script: &str| {
        let Script(inputs) = script.parse().unwrap();
        let start = State::start(params, &World::FLAT);
        let state = replay(params, &World::FLAT, start, inputs).last().unwrap().state;
        [state.x, state.y].map(|length| (length.0 * 1e6).round())
    };
    let script = "R*30 RJ*20 L*2 LJ*20";
    let held = end(&params, &script.replace('*', "S*"));
    assert_eq!(end(&params.sprinting().unwrap(), script), held);
    assert_ne!(end(&params, script), held);
}
