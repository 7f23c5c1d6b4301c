use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::select;

use super::session::MOST_SAMPLES;
use super::{Button, Control, Session};
use crate::base::units::{Ticks, YAxis};
use crate::judge::log::{Log, Options};
use crate::judge::report::{Report, trace};
use crate::jump::sim::tests::random::{any_controller, any_world, is_clear};
use crate::jump::sim::tests::{Scene, assert_near, drawn};
use crate::jump::sim::{JumpKind, Sample, Script, Side, State, replay};
use crate::jump::tuning::tests::{seeded, tuned};

const FIELD: &str = "
    ..............................
    .S............................
    ##############################";

const RUN: Control = Control::Run(Some(Side::Right));

/// With the round tuning of the simulator's tests: a held jump is 60 px high and lands on tick 31.
fn session(flags: &str, map: &str) -> Session {
    let Scene { params, world, .. } = Scene::new(flags, map);
    Session::new(world, params)
}

/// In real time at 60 Hz, and a little over so that rounding never loses a tick.
fn pass(session: &mut Session, ticks: u32) {
    (0..ticks).for_each(|_| session.advance(Duration::from_nanos(16_666_700)));
}

fn saved(session: &Session) -> String {
    session.script().unwrap().to_string()
}

fn jumps(session: &Session) -> Vec<JumpKind> {
    session.samples().filter_map(|sample| Some(sample.events.jumped?.kind)).collect()
}

fn said(session: &Session) -> Vec<String> {
    session.notices().map(|(notice, _)| notice.to_string()).collect()
}

#[test]
fn the_tick_is_fixed_whatever_the_frame_rate() {
    for frame in [1, 7, 33, 143] {
        let mut session = session("", FIELD);
        session.control(RUN);
        (0..1001 / frame).for_each(|_| session.advance(Duration::from_millis(frame)));
        session.advance(Duration::from_millis(1001 % frame));
        assert_eq!(saved(&session), "R*60", "{frame} ms a frame");
    }
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut session = session("", FIELD);
    session.advance(Duration::from_secs(3600));
    assert_eq!(session.now().state.tick, Ticks(15));
}

#[test]
fn slow_motion_pause_and_single_step_change_only_the_pace() {
    let mut session = session("", FIELD);
    let ticks_in_a_second = |session: &mut Session| {
        let before = session.now().state.tick.0;
        pass(session, 60);
        session.cycle_slow_motion();
        session.now().state.tick.0 - before
    };
    assert_eq!([(); 5].map(|()| ticks_in_a_second(&mut session)), [60, 30, 15, 6, 60]);
    session.step_once();
    assert_eq!((ticks_in_a_second(&mut session), session.now().state.tick), (0, Ticks(172)));
}

#[test]
fn real_releases_give_the_hold_that_was_played() {
    let mut session = session("", FIELD);
    session.control(Control::Press(Button::Run(Side::Right)));
    session.control(Control::Press(Button::Jump));
    pass(&mut session, 4);
    session.control(Control::Release(Button::Jump));
    // The later direction wins for as long as it is down.
    session.control(Control::Press(Button::Run(Side::Left)));
    pass(&mut session, 2);
    session.control(Control::Release(Button::Run(Side::Left)));
    pass(&mut session, 2);
    assert_eq!(saved(&session), "RJ*4 L*2 R*2");
}

#[test]
fn a_press_or_a_release_shorter_than_a_tick_still_counts() {
    let mut session = session("", FIELD);
    let (down, up) = (Control::Press(Button::Jump), Control::Release(Button::Jump));
    for controls in [&[down, up][..], &[down], &[up, down]] {
        controls.iter().for_each(|&control| session.control(control));
        pass(&mut session, 3);
    }
    assert_eq!(saved(&session), "J .*2 J*3 . J*2");
}

#[test]
fn without_releases_one_key_taps_and_another_holds_to_the_landing() {
    let mut session = session("", FIELD);
    session.control(Control::FullJump);
    pass(&mut session, 33);
    session.control(RUN);
    session.control(Control::Tap);
    pass(&mut session, 3);
    assert_eq!(saved(&session), "J*31 .*2 RJ R*2");
}

#[test]
fn a_held_keys_auto_repeat_is_no_second_jump_but_a_second_press_is() {
    let jumps_with = |repeats: u32| {
        let mut session = session("air-jumps=1", FIELD);
        session.control(Control::FullJump);
        pass(&mut session, 15);
        for _ in 0..repeats {
            session.control(Control::FullJump);
            pass(&mut session, 2);
        }
        pass(&mut session, 10);
        jumps(&session)
    };
    assert_eq!(jumps_with(30), [JumpKind::Ground]);
    assert_eq!(jumps_with(1), [JumpKind::Ground, JumpKind::Air]);
}

#[test]
fn a_full_jump_key_just_before_a_landing_is_held_through_the_jump_that_follows() {
    let mut session = session("", "S\n.\n.\n.\n#");
    pass(&mut session, 11);
    session.control(Control::FullJump);
    pass(&mut session, 60);
    assert_near(session.trail().unwrap().height.0, 60.0 / 16.0);
    assert_eq!(said(&session), ["buffered press, 3 ticks before landing"]);
}

#[test]
fn without_releases_down_drops_through_then_stops_the_run() {
    let mut session = session("", "S.......\n--......\n........\n########");
    session.control(RUN);
    session.control(Control::Down);
    pass(&mut session, 15);
    session.control(Control::Down);
    pass(&mut session, 2);
    assert_eq!(saved(&session), "RJD R*14 .*2");
    assert_eq!(said(&session), ["dropped through"]);
}

#[test]
fn a_death_lets_go_of_a_run_that_holds() {
    let mut session = session("", "S.^\n###");
    session.control(RUN);
    pass(&mut session, 30);
    assert_eq!(saved(&session), "R*10 .*20");
    assert_eq!(said(&session), ["hazard: back to the checkpoint"]);
}

#[test]
fn the_line_names_each_forgiveness_newest_first() {
    let map = "
        .....#.....
        ...........
        S..........
        #..........
        ###########";
    let mut session = session("corner-nudge=4px", map);
    session.replay("R*9 J*10 . J .*20 R*25 J*10".parse().unwrap());
    pass(&mut session, 100);
    assert_eq!(
        said(&session),
        [
            "corner nudge, 2 px left",
            "jump",
            "press expired",
            "coyote jump, 3 ticks after the ledge"
        ]
    );
}

#[test]
fn the_trail_is_the_last_flight_with_its_air_jumps() {
    let mut session = session("air-jumps=1 release=none", FIELD);
    assert_eq!(session.trail(), None);
    session.replay("J .*40 RJ*15 R RJ*60".parse().unwrap());
    pass(&mut session, 200);
    let trail = session.trail().unwrap();
    // 60 px twice over; then 16 + 16 ticks up and 22 down, at 2 px a tick.
    assert_near(trail.height.0, 120.0 / 16.0);
    assert_near(trail.distance.0, 54.0 * 2.0 / 16.0);
    assert_near(trail.airtime.0, 54.0 / 60.0);
}

#[test]
fn a_rewind_returns_to_the_very_state_and_the_run_goes_on_from_there() {
    let mut session = session("", FIELD);
    session.control(RUN);
    pass(&mut session, 10);
    let then = *session.now();
    session.control(Control::FullJump);
    pass(&mut session, 20);
    session.rewind(Ticks(20));
    assert_eq!((session.now(), session.is_paused()), (&then, true));
    session.control(Control::Tap);
    session.step_once();
    assert_eq!(saved(&session), "R*10 J");
    session.rewind(Ticks(1000));
    assert_eq!((saved(&session).as_str(), session.now().state.tick), ("", Ticks::ZERO));
}

#[test]
fn the_history_is_bounded_and_the_script_outlasts_it() {
    let mut session = session("", FIELD);
    pass(&mut session, MOST_SAMPLES as u32 + 50);
    assert_eq!(session.samples().count(), MOST_SAMPLES + 1);
    session.rewind(Ticks(u32::MAX));
    assert_eq!(saved(&session), ".*50");
}

#[test]
fn a_replay_pauses_at_its_end_can_be_rewound_and_yields_to_the_player() {
    let mut session = session("", FIELD);
    session.replay("R*5 L*5".parse().unwrap());
    pass(&mut session, 30);
    assert!(session.is_paused());
    session.rewind(Ticks(7));
    (0..3).for_each(|_| session.step_once());
    session.control(Control::Tap);
    session.step_once();
    assert_eq!((saved(&session).as_str(), session.is_replaying()), ("R*5 L J", false));
}

#[test]
fn a_retune_in_mid_run_keeps_the_place_and_gives_up_the_script() {
    let mut session = session("", FIELD);
    let retuned = |flags| Scene::new(flags, FIELD).params;
    pass(&mut session, 5);
    session.retune(retuned("run-speed=4px/tick"));
    session.control(RUN);
    pass(&mut session, 10);
    assert_eq!(saved(&session), "R*10");

    session.retune(retuned("tile=32 tick=30"));
    let State { x, y, .. } = session.now().state;
    assert_near(x.0, 2.0 * (24.0 + 40.0));
    assert_near(y.0, 32.0);
    assert_eq!(session.script(), None);
    session.restart();
    assert_near(session.now().state.x.0, 2.0 * 24.0);
    assert_eq!(session.script(), Some(Script::default()));
}

#[test]
fn a_body_that_grows_against_a_wall_is_moved_out_of_it() {
    let mut session = session("", "S.#\n###");
    session.control(RUN);
    pass(&mut session, 20);
    session.retune(Scene::new("body-width=20px", "S").params);
    assert_near(session.now().state.x.0, 32.0 - 10.0);
}

#[test]
fn a_saved_run_reads_back_as_a_log_that_matches_its_tuning() {
    for y_axis in [YAxis::Down, YAxis::Up] {
        let mut tuning = tuned("exact");
        tuning.game.y_axis = y_axis;
        let mut session = Session::new(drawn(FIELD), tuning.params());
        session.control(RUN);
        for control in [Control::FullJump, Control::Tap, Control::FullJump] {
            pass(&mut session, 10);
            session.control(control);
            pass(&mut session, 50);
        }
        let mut csv = Vec::new();
        trace::write_csv(&mut csv, session.params(), session.world(), y_axis, session.samples())
            .unwrap();
        let log = Log::read(&csv[..], &Options::default()).unwrap();
        let report = Report::new(&tuning).with_log(&log, 0..log.flights.len());
        assert_eq!((log.flights.len(), report.passes(false)), (3, true), "{:?}", report.findings);
    }
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Control(Control),
    Wait(u64),
    Step,
    Rewind(u32),
    Restart,
}

fn any_acts() -> impl Strategy<Value = Vec<Act>> {
    const BUTTONS: [Button; 4] =
        [Button::Run(Side::Left), Button::Run(Side::Right), Button::Down, Button::Jump];
    let keys = select(&[Control::Tap, Control::FullJump, Control::Down, RUN][..]);
    let act = prop_oneof![
        4 => select(&BUTTONS[..]).prop_map(|button| Act::Control(Control::Press(button))),
        4 => select(&BUTTONS[..]).prop_map(|button| Act::Control(Control::Release(button))),
        4 => keys.prop_map(Act::Control),
        12 => (0..300_u64).prop_map(Act::Wait),
        2 => Just(Act::Step),
        2 => (0..30_u32).prop_map(Act::Rewind),
        1 => Just(Act::Restart),
    ];
    vec(act, 0..60)
}

fn act(session: &mut Session, act: Act) {
    match act {
        Act::Control(control) => session.control(control),
        Act::Wait(millis) => {
            session.set_paused(false);
            session.advance(Duration::from_millis(millis));
        }
        Act::Step => session.step_once(),
        Act::Rewind(ticks) => session.rewind(Ticks(ticks)),
        Act::Restart => session.restart(),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn whatever_was_played_and_rewound_its_saved_inputs_replay_it(tuning in any_controller(), world in any_world(), acts in any_acts()) {
        let params = tuning.params();
        let mut session = Session::new(world.clone(), params);
        acts.into_iter().for_each(|one| act(&mut session, one));
        let script: Script = saved(&session).parse().unwrap();
        let replayed: Vec<Sample> = replay(&params, &world, State::start(&params, &world), script.0).collect();
        prop_assert_eq!(replayed, session.samples().collect::<Vec<_>>());
    }

    #[test]
    fn any_retune_leaves_the_body_where_it_can_stay(tunings in vec(any_controller(), 3), world in any_world(), acts in any_acts()) {
        let mut session = Session::new(world.clone(), tunings[0].params());
        let params: Vec<_> = tunings.iter().map(|tuning| tuning.params()).collect();
        for (one, params) in acts.into_iter().zip(params.iter().cycle()) {
            session.retune(*params);
            act(&mut session, one);
            prop_assert!(is_clear(params, &world, &session.now().state), "{:?}", one);
            prop_assert!(session.trail().is_none_or(|trail| trail.height.0.is_finite()));
        }
    }
}

#[test]
fn the_route_through_the_moves_course_uses_every_move_and_ends_at_the_goal() {
    let params =
        crate::jump::tuning::presets::find("all-moves").unwrap().tuning().unwrap().params();
    let scene = Scene::with(params, super::course(&params).world);
    let run = scene.play(include_str!("../../../tests/data/moves-course-route.txt"));
    let happens = |when: fn(&Sample) -> bool| run.0.iter().any(when);
    assert!(
        happens(|tick| tick.events.goal.is_some()) && !happens(|tick| tick.events.died.is_some())
    );
    assert!(happens(|tick| tick.events.dashed) && happens(|tick| tick.events.stroked));
    assert!(happens(|tick| tick.events.dropped_through));
    assert!(happens(|tick| tick.state.mode == crate::jump::sim::Mode::Climbing));
    let bounces: Vec<_> = run.0.iter().filter_map(|tick| tick.events.bounced).collect();
    assert_eq!(format!("{bounces:?}"), "[Spring, Stomp, Stomp]");
    assert!([JumpKind::Air, JumpKind::Wall].iter().all(|kind| run.jumps().contains(kind)));
}
