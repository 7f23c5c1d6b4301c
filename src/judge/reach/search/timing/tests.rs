use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use super::crossing::longest_run;
use super::routes_hold;
use crate::base::units::Pixels;
use crate::game::level::Level;
use crate::judge::reach::tests::{map, surveyed};
use crate::judge::reach::{Route, Survey};
use crate::jump::sim::{Cell, Input, Params, Side, State, replay};
use crate::jump::tuning::tests::{seeded, tuned};

const RUN_UP: usize = 40;

fn route(survey: &Survey) -> &Route {
    survey.goals[0].route().expect("the goal is reached")
}

/// Each jump's two columns, and its window in ms.
fn windows(level: &Level, knobs: &str) -> Vec<(i32, i32, u32)> {
    let survey = surveyed(level, &tuned(knobs).params());
    let jumps = route(&survey).timed_jumps();
    jumps.map(|(hop, window)| (hop.from.col, hop.to.col, window.millis())).collect()
}

/// Two long floors with a pit between, the far one `rise` higher.
fn pit(rise: i32, gap: usize) -> Level {
    let (near, far) = ((-rise).max(0), rise.max(0));
    let part = |level: i32, top: i32, mark: String| match level - top {
        ..=0 => "#".repeat(RUN_UP),
        1 => mark,
        _ => ".".repeat(RUN_UP),
    };
    let (start, goal) = (format!("{:.<RUN_UP$}", "S"), format!("{:.>RUN_UP$}", "G"));
    let row = |n| part(n, near, start.clone()) + &".".repeat(gap) + &part(n, far, goal.clone());
    map(&(0..=near + far + 1).rev().map(row).collect::<Vec<_>>().join("\n"))
}

/// Runs right from the start, and tries a press on every tick, held for every time.
fn counted_by_trying(level: &Level, params: &Params, gap: usize) -> usize {
    let far_edge = Pixels((RUN_UP + gap) as f64 * params.tile.0) - params.body.width / 2.0;
    let run = Input { run: Some(Side::Right), ..Input::NONE };
    let start = State::start(params, &level.world);
    let run_up = replay(params, &level.world, start, std::iter::repeat_n(run, 1000));
    let mut run_up: Vec<State> = run_up
        .take_while(|sample| sample.events.died.is_none())
        .map(|sample| sample.state)
        .collect();
    run_up.retain(|state| state.x < far_edge);
    let lands = |from: &State, hold: usize| {
        let inputs = (0..200).map(|tick| Input { jump: tick < hold, ..run });
        let mut flight = replay(params, &level.world, *from, inputs);
        let end =
            flight.find(|sample| sample.events.landed.is_some() || sample.events.died.is_some());
        end.is_some_and(|end| end.events.died.is_none() && end.state.x >= far_edge)
    };
    let longest = |hold: usize| {
        let landed: Vec<bool> =
            run_up.iter().rev().take(150).map(|from| lands(from, hold)).collect();
        landed.split(|&lands| !lands).map(<[bool]>::len).max().unwrap_or(0)
    };
    [1, 4, 8, 12, 16, 200].into_iter().map(longest).max().unwrap_or(0)
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The run-up's first step falls on another part of a pixel, which is worth a tick either way.
    #[test]
    fn a_window_is_what_trying_every_tick_counts(
        rise in -1..3i32, gap in 3..7usize, speed in 7..13u32, height in 30..45u32, coyote in 0..8u32,
    ) {
        let knobs = format!("run-speed={speed} height={} coyote={coyote}ticks", f64::from(height) / 10.0);
        let (level, params) = (pit(rise, gap), tuned(&knobs).params());
        let survey = surveyed(&level, &params);
        let counted = counted_by_trying(&level, &params, gap);
        match survey.goals[0].route().map(Route::hardest) {
            None => prop_assert!(counted <= 1, "{counted} ticks would land"),
            Some(None) => prop_assert!(rise < 0, "only a drop takes no press"),
            Some(Some((_, window))) => {
                let ticks = params.tick.ticks_in(window).0 as usize;
                prop_assert!(ticks.abs_diff(counted.min(60)) <= 1, "{ticks} ticks, and {counted} counted");
            }
        }
    }

    #[test]
    fn skipping_ahead_misses_no_longer_run(
        holds in proptest::collection::vec(proptest::bool::weighted(0.7), 0..60), to_beat in 0..6usize,
    ) {
        let longest = holds.split(|&holds| !holds).map(<[bool]>::len).max().filter(|&run| run > to_beat);
        let found = longest_run(holds.len(), to_beat, usize::MAX, |at| holds[at]);
        prop_assert_eq!(found.map(|run| run.len()), longest);
    }
}

#[test]
fn a_step_against_a_wall_takes_no_timing_and_a_drop_no_press() {
    let level = map("......##.....  S.....##....G  #############");
    assert_eq!(windows(&level, ""), [(5, 6, 1000)]);
}

/// At 8 tiles a second, one more tile of them takes 125 ms from the window.
#[test]
fn spikes_on_a_floor_are_a_gap() {
    let over = |spikes: &str| {
        let level = map(&format!("S...........{spikes:.<12}G  {}", "#".repeat(25)));
        windows(&level, "run-speed=8")
    };
    let (two, three) = (over("^^"), over("^^^"));
    let ([(11, 14, longer)], [(11, 15, shorter)]) = (&two[..], &three[..]) else {
        panic!("{two:?} {three:?}")
    };
    assert!((117..=133).contains(&(longer - shorter)), "{longer} and {shorter}");
}

/// The pit is five tiles wide. Over it, two gaps of one tile lead across a block.
#[test]
fn the_way_round_the_hardest_jump_is_the_one_that_counts() {
    let straight =
        map(".........................  S.......................G  ##########.....##########");
    let [(9, 15, hard)] = windows(&straight, "")[..] else { panic!() };
    let with_a_block = map(
        ".........................  ...........###...........  S.......................G  ##########.....##########",
    );
    let round = windows(&with_a_block, "");
    assert_eq!(
        round.iter().map(|&(from, to, _)| (from, to)).collect::<Vec<_>>(),
        [(9, 11), (13, 15)][..round.len()]
    );
    assert!(round.iter().all(|&(.., window)| window > hard + 100), "{round:?} and {hard}");
}

/// A single jump crosses 5.55 tiles, so nine take both presses. A route's own are at the limit.
#[test]
fn a_double_jump_has_the_lesser_window_of_its_two_presses() {
    let windows_over = |gap| windows(&pit(0, gap), "air-jumps=1")[0].2;
    let (wide, wider) = (windows_over(8), windows_over(10));
    assert!(wide > wider && wide > 200 && wider < 300, "{wide} and {wider}");
}

#[test]
fn wall_jumps_up_a_shaft_are_one_jump_with_a_window() {
    let shaft =
        map(&format!("#......G  #...####  {}  #S..####  ########", ["#...####"; 8].join(" ")));
    let [(.., window)] = windows(&shaft, "wall-jump=3")[..] else { panic!() };
    assert!(window > 50, "{window}");
}

#[test]
fn a_route_holds_when_flown_again_until_its_gap_is_too_wide() {
    let level = pit(0, 5);
    let survey = surveyed(&level, &tuned("run-speed=9").params());
    for (speed, holds) in [(9, true), (12, true), (8, true), (5, false)] {
        let params = tuned(&format!("run-speed={speed}")).params();
        assert_eq!(routes_hold(&level, &params, [route(&survey)]), holds, "at {speed}");
        assert_eq!(surveyed(&level, &params).goals[0].route().is_some(), holds, "at {speed}");
    }
    let later = surveyed(&level, &tuned("run-speed=5").params());
    let broken = route(&survey).broken_in(&later).unwrap();
    assert_eq!((broken.from, broken.to), (Cell { col: 39, row: 0 }, Cell { col: 45, row: 0 }));
}
