use proptest::prelude::*;

use super::verdict::Point;
use super::*;
use crate::base::units::{Ticks, YAxis};
use crate::judge::log::Options;
use crate::judge::log::tests::nearly_a_log;
use crate::judge::report::trace::write_csv;
use crate::jump::sim::{Flight, Hold, Input, State, World, replay};
use crate::jump::tuning::Tuning;
use crate::jump::tuning::tests::{seeded, tuned};

const HOLDS: [u32; 8] = [999, 2, 999, 3, 6, 999, 5, 999];

/// A game with this tuning, played on flat ground with each of [`HOLDS`], logged as `t,y` or in full.
fn played(tuning: &Tuning, is_in_full: bool) -> Log {
    played_in(&World::FLAT, tuning, is_in_full)
}

fn played_in(world: &World, tuning: &Tuning, is_in_full: bool) -> Log {
    let params = tuning.params();
    let airtime = Flight::of(&params, Hold::Full).airtime.0;
    let inputs = HOLDS.into_iter().flat_map(|hold| {
        (0..airtime + 9).map(move |tick| Input {
            jump: (4..4 + hold.min(airtime)).contains(&tick),
            ..Input::default()
        })
    });
    let mut csv = Vec::new();
    let samples = replay(&params, world, State::start(&params, world), inputs);
    write_csv(&mut csv, &params, world, YAxis::Down, samples).unwrap();
    let columns = (!is_in_full).then(|| "t,_,y".parse().unwrap());
    Log::read(&csv[..], &Options { columns, ..Options::default() }).unwrap()
}

fn verdict(log: &Log, tuning: &Tuning) -> Verdict {
    judge(log, 0..log.flights.len(), &Measured::of(tuning))
}

fn causes(verdict: &Verdict) -> Vec<&str> {
    verdict.diagnosis.iter().map(|cause| cause.code.name).collect()
}

fn game(releases: &'static str) -> impl Strategy<Value = String> {
    let jump = (2.0..6.0, 0.28..0.55, 1.0..2.6, 0.2..0.7).prop_map(
        |(height, time, fall, cut): (f64, f64, f64, f64)| {
            format!("height={height:.2} apex-time={time:.3} fall-mult={fall:.1} cut={cut:.2}")
        },
    );
    let engine = "tick=(50|60|64|120) tile=(1|8|16|48) integrator=(euler|half|explicit|late)";
    (jump, engine, releases)
        .prop_map(|(jump, engine, release)| format!("{jump} {engine} release={release}"))
}

#[test]
fn another_release_model_is_named_and_can_be_adopted() {
    for (engine, words) in [
        ("cut=0.3", "the cut is 0.3, not 0.5"),
        ("release=clamp cut=0.25", "clamps the rise speed to 80 px/s"),
        ("release=gravity release-gravity=2.5", "makes gravity 2.5× as strong"),
        ("release-order=after", "applied after that tick's gravity"),
    ] {
        for is_in_full in [true, false] {
            let log = played(&tuned(engine), is_in_full);
            let found = verdict(&log, &tuned(""));
            let [cause] = &found.diagnosis[..] else { panic!("{engine}: {:?}", found.diagnosis) };
            assert!(cause.message.contains(words), "{}", cause.message);
            let mended = tuned("").edited(&cause.fix.as_ref().unwrap().edits).unwrap();
            assert_eq!(causes(&verdict(&log, &mended)), [""; 0], "{engine}");
        }
    }
}

#[test]
fn an_engine_that_ignores_releases_is_caught_by_the_button_column() {
    let found = verdict(&played(&tuned("release=none"), true), &tuned(""));
    assert!(
        found.diagnosis[0].message.starts_with("all 4 early releases"),
        "{:?}",
        found.diagnosis
    );
}

#[test]
fn an_apex_hang_that_the_tuning_lacks_fits_no_model() {
    let found = verdict(&played(&tuned("apex-hang=0.4"), false), &tuned(""));
    assert_eq!(causes(&found), ["no-model-fits"]);
}

#[test]
fn a_jump_that_follows_the_simulation_has_no_residual() {
    let tuning = tuned("apex-time=0.34");
    let found = verdict(&played(&tuning, false), &tuning);
    for jump in &found.jumps {
        let residuals: Vec<Pixels> =
            found.points(jump).iter().filter_map(Point::residual).collect();
        assert_eq!(residuals.len(), jump.flight.len() - 1);
        assert!(residuals.iter().all(|residual| residual.abs() < Pixels(1e-4)), "{jump}");
    }
}

#[test]
fn jumps_under_a_low_ceiling_are_bonks_and_accuse_nobody() {
    let room = crate::game::level::from_text("###\n...\n.S.\n###").unwrap();
    for flags in ["tick=30", "tick=50", "tick=60", "tick=64 exact", "release=clamp integrator=half"]
    {
        for is_in_full in [false, true] {
            let tuning = tuned(&format!("body-height=0.75 {flags}"));
            let found = verdict(&played_in(&room, &tuning, is_in_full), &tuning);
            assert_eq!((found.count(Kind::Bonk), causes(&found)), (HOLDS.len(), vec![]), "{flags}");
        }
    }
}

#[test]
fn a_game_at_double_speed_is_told_of_its_step() {
    let hurried = tuned("tick=30 apex-time=0.24");
    let found = verdict(&played(&hurried, false), &tuned("tick=30 apex-time=0.48"));
    let first = found.diagnosis.iter().filter(|cause| cause.rank == 1);
    assert!(first.map(|cause| cause.code.name).any(|name| name == "step-size-mismatch"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_game_that_runs_the_tuning_is_never_accused_and_its_holds_are_found(
        flags in game("(cut|clamp|gravity|sustain)( apex-hang=0[.]5)?( max-fall=14)?"),
        is_in_full: bool,
    ) {
        let tuning = tuned(&flags);
        let (params, found) = (tuning.params(), verdict(&played(&tuning, is_in_full), &tuning));
        prop_assert_eq!(causes(&found), [""; 0]);
        let apex = |hold: Option<Ticks>| Flight::of(&params, hold.map_or(Hold::Full, Hold::For)).apex;
        let seen: Vec<Pixels> = found.jumps.iter().map(|jump| apex(jump.hold)).collect();
        prop_assert_eq!(seen, HOLDS.map(|hold| apex(Some(Ticks(hold)))));
    }

    #[test]
    fn adopting_the_fit_makes_the_tuning_fly_the_games_arcs(flags in game("(cut|clamp|gravity|sustain)"), is_in_full: bool) {
        let log = played(&tuned(&flags), is_in_full);
        let tile = flags.split(' ').find(|flag| flag.starts_with("tile=")).unwrap();
        let adopted = tuned(tile).edited(&verdict(&log, &tuned(tile)).adopt.unwrap().edits).unwrap();
        let after = verdict(&log, &adopted);
        prop_assert_eq!((after.outcome, causes(&after)), (Outcome::Ok, vec![]));
    }

    #[test]
    fn no_log_makes_the_judge_panic(text in nearly_a_log()) {
        if let Ok(log) = Log::read(text.as_bytes(), &Options::default()) {
            let found = verdict(&log, &Tuning::default());
            prop_assert!(found.jumps.iter().all(|jump| found.points(jump).len() == jump.flight.len()));
        }
    }
}
