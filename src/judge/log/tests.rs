use std::fmt::Write;

use proptest::prelude::*;

use super::*;
use crate::jump::tuning::tests::seeded;

/// A file under `tests/data/engine-logs`.
pub fn recorded(name: &str) -> String {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/engine-logs");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// A second of rows for each height, from second `start`: a parabola of 40 ticks between rests at y = 200.
pub fn jumps(start: usize, heights: &[u32]) -> String {
    let mut text = String::from(if start == 0 { "t,y\n" } else { "" });
    for (row, tick) in (60 * start..).zip(0..60 * heights.len()) {
        let from_top = ((tick % 60) as f64 - 30.0) / 20.0;
        let height = f64::from(heights[tick / 60]) * (1.0 - from_top * from_top).max(0.0);
        writeln!(text, "{},{}", row as f64 / 60.0, (2e6 - height * 1e4).round() / 1e4).unwrap();
    }
    text
}

fn read(text: &str) -> Log {
    Log::read(text.as_bytes(), &Options::default()).unwrap()
}

/// A log from the step that each tick takes, at 60 Hz with y up.
fn of_steps(steps: impl IntoIterator<Item = f64>) -> Log {
    let (mut text, mut y) = (String::from("t,y\n0,0\n"), 0.0);
    for (tick, step) in (1..).zip(steps) {
        y += step;
        writeln!(text, "{},{y}", f64::from(tick) / 60.0).unwrap();
    }
    read(&text)
}

/// Steps from 5 up to 5 down, so it lands where it took off, 52.5 below its top.
fn arc() -> impl Iterator<Item = f64> + Clone {
    (0..=40).map(|tick| 5.0 - 0.25 * f64::from(tick))
}

fn steady(step: f64, ticks: usize) -> impl Iterator<Item = f64> + Clone {
    std::iter::repeat_n(step, ticks)
}

fn takeoffs(log: &Log) -> Vec<u64> {
    log.flights.iter().map(|flight| flight.takeoff_row).collect()
}

#[test]
fn ramps_lifts_and_bumps_are_not_flights() {
    let ramp = steady(1.1, 30).chain(steady(0.0, 10)).chain(steady(-2.1, 30));
    let lift = (0..240).map(|tick| 0.9 * (f64::from(tick) / 240.0 * std::f64::consts::TAU).sin());
    let bumps = [0.02, -0.03, 0.01, 0.0].into_iter().cycle().take(40);
    let ground = ramp.chain(steady(0.0, 10)).chain(lift).chain(bumps);
    let log =
        of_steps(steady(0.0, 5).chain(arc()).chain(steady(0.0, 14)).chain(ground).chain(arc()));
    assert_eq!(takeoffs(&log), [5, 420]);
}

#[test]
fn a_jump_from_a_ramp_is_marked_as_carried() {
    let flat = steady(0.0, 9);
    let log = of_steps(flat.clone().chain(arc()).chain(flat).chain(steady(1.1, 20)).chain(arc()));
    assert_eq!(
        log.flights.iter().map(|flight| flight.is_carried).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn a_log_that_starts_during_a_rise_does_not_show_a_low_jump() {
    for missed in [0, 5, 12] {
        let log = of_steps(arc().skip(missed).chain(steady(0.0, 5)));
        assert_eq!(log.flights[0].is_carried, missed > 0);
    }
}

#[test]
fn a_launch_just_after_a_ledge_is_a_coyote_jump_and_not_an_air_jump() {
    let fall = (1..=4).map(|tick| -0.25 * f64::from(tick));
    let log = of_steps(steady(0.0, 10).chain(fall).chain(arc()).chain(steady(0.0, 5)));
    let [flight] = &log.flights[..] else { panic!("{log:?}") };
    assert_eq!((flight.takeoff_row, flight.coyote, flight.air_launches().len()), (14, Some(4), 0));
}

#[test]
fn a_fall_that_glances_off_a_corner_is_one_flight_if_the_floor_flag_says_so() {
    let fall = |ticks| (1..=ticks).map(|tick| 0.5 * f64::from(tick));
    let steps = steady(0.0, 5).chain(fall(12)).chain(fall(12)).chain(steady(0.0, 5));
    let mut y = 100.0;
    let rows = steps.map(|step| {
        y += step;
        format!("{y},{}\n", step == 0.0)
    });
    let text = format!("y,on_floor\n{}", rows.collect::<String>());
    assert_eq!(Log::read(text.as_bytes(), &Options::default()).unwrap().flights.len(), 1);
}

#[test]
fn a_jump_that_a_corner_holds_back_is_marked_and_is_no_release() {
    let snagged = arc().enumerate().map(|(tick, step)| if tick == 6 { 1.0 } else { step });
    let log = of_steps(steady(0.0, 5).chain(snagged).chain(steady(0.0, 5)));
    assert_eq!((log.flights[0].shape, log.flights[0].is_obstructed), (Shape::Clean, true));
}

#[test]
fn no_jump_is_lost_or_doubled_where_one_window_of_rows_meets_the_next() {
    let heights: Vec<u32> = (0..400).map(|index| 40 + index % 23).collect();
    let log = read(&jumps(0, &heights));
    assert_eq!(takeoffs(&log), (0..400).map(|index| 60 * index + 10).collect::<Vec<_>>());
    assert!(
        log.flights
            .iter()
            .zip(heights)
            .all(|(flight, height)| flight.apex().0 == f64::from(height))
    );
}

#[test]
fn a_flight_that_has_landed_is_never_taken_back_by_later_rows() {
    for name in ["godot3", "phaser4", "box2d2", "love"] {
        let text = recorded(&format!("playtest/{name}.csv"));
        let whole = read(&text);
        let (mut reader, mut live) = (Reader::new(&Options::default(), 0), Log::default());
        for (row, line) in text.split_inclusive('\n').enumerate().take(1200) {
            reader.feed(line.as_bytes()).unwrap();
            if row % if row < 256 { 32 } else { 7 } > 0 {
                continue;
            }
            live.apply(reader.update());
            let landed = live.flights.iter().filter(|flight| flight.ending != Ending::Open);
            for (early, last) in landed.zip(&whole.flights) {
                let outline = |flight: &Flight| {
                    (flight.takeoff_row, flight.shape, flight.air_launches().len())
                };
                assert_eq!(outline(early), outline(last), "{name} at row {row}");
            }
        }
    }
}

#[test]
fn a_log_that_comes_a_row_at_a_time_shows_no_flight_before_its_landing() {
    // The last passes the height of its take-off on one row, and falls on.
    let deeper = arc().chain((1..9).map(|tick| -5.0 - 0.25 * f64::from(tick)));
    let off_tick = || (0..30).map(|tick| 5.08 - 0.35 * f64::from(tick));
    for (flight, end) in [(off_tick().collect::<Vec<_>>(), 35), (deeper.collect(), 54)] {
        let (mut reader, mut y) = (Reader::new(&Options::default(), 0), 0.0);
        let mut shown = Vec::new();
        for step in steady(0.0, 6).chain(flight).chain(steady(0.0, 9)) {
            y -= step;
            reader.feed(format!("{y}\n").as_bytes()).unwrap();
            shown.extend(
                reader.update().latest.iter().map(|flight| (flight.takeoff_row, flight.end_row)),
            );
        }
        shown.dedup();
        assert_eq!(shown, [(5, end)]);
    }
}

/// Lines that are nearly a log reach further into the reader than random bytes do.
pub fn nearly_a_log() -> impl Strategy<Value = String> {
    let cell = prop_oneof![
        12 => (-300..300).prop_map(|n| (f64::from(n) / 8.0).to_string()),
        4 => "[01]",
        1 => "(1e308|-1e-320|nan|inf|9e11|true|y|t|00:00:01|2026-01-05T10:00:00é|é|)",
    ];
    let line = (prop::collection::vec(cell, 1..7), "[,,,,;\t =(]")
        .prop_map(|(cells, mark)| cells.join(&mark));
    let noise = prop::collection::vec((0..120_usize, line), 0..12);
    let head = "(t,y|y|dt,y|t,y,on_floor|y,held|y;t|x y|)";
    (head, prop::collection::vec(0..90_u32, 0..3), noise).prop_map(|(head, heights, noise)| {
        let mut lines: Vec<String> = jumps(1, &heights).lines().map(String::from).collect();
        for (at, line) in noise {
            lines.insert(at.min(lines.len()), line);
        }
        format!("{head}\n{}", lines.join("\n"))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        let _ = Log::read(&bytes[..], &Options::default());
    }

    #[test]
    fn how_the_bytes_are_cut_changes_nothing(text in nearly_a_log(), size in 1..90_usize) {
        let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (mut reader, mut log) = (Reader::new(&Options::default(), 0), Log::default());
        for chunk in bytes.chunks(size) { reader.feed(chunk).unwrap(); }
        log.apply(reader.update_at_end());
        let whole = Log::read(text.as_bytes(), &Options::default());
        prop_assert_eq!(format!("{:?}", log.require_rows().map(|()| log)), format!("{whole:?}"));
    }
}

#[test]
fn a_build_line_starts_a_new_run() {
    let log = read(&format!("{}{NEW_BUILD}\n{}", jumps(0, &[50, 50]), jumps(2, &[70])));
    let runs: Vec<u32> = log.flights.iter().map(|flight| flight.run).collect();
    assert_eq!((runs, log.reading.run, log.reading.skipped), (vec![0, 0, 1], 1, 0));
}

#[test]
fn hit_stop_is_no_part_of_the_jump() {
    let frozen = arc().take(8).chain(steady(0.0, 4)).chain(arc().skip(8));
    let [seen, plain] = [frozen.collect::<Vec<_>>(), arc().collect()]
        .map(|flight| of_steps(steady(0.0, 5).chain(flight).chain(steady(0.0, 5))));
    assert_eq!((seen.flights.len(), &seen.flights[0].heights), (1, &plain.flights[0].heights));
}

#[test]
fn a_respawn_that_keeps_the_bodys_speed_is_no_launch() {
    let moved = arc().enumerate().map(|(tick, step)| if tick == 6 { -200.0 } else { step });
    let log = of_steps(steady(0.0, 5).chain(moved).chain(steady(0.0, 5)));
    assert_eq!(
        log.flights
            .iter()
            .flat_map(|flight| &flight.launches)
            .map(|launch| launch.row)
            .collect::<Vec<_>>(),
        [6]
    );
}
