//! No knob is decoration.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::random::any_inputs;
use super::{Scene, drawn};
use crate::jump::sim::replay;
use crate::jump::tuning::tests::{seeded, tuned};
use crate::jump::tuning::{Edit, Knob, Stride, Tuning, Value, knobs};

const PLAYGROUND: &str = r"
    ............
    .#..........
    .....#...--.
    ..--.......#
    ........#..#
    \..==~~....#
    #\........##
    ##\.S...--.#
    ############";

const TERRAIN: &str = r"
    ............
    ............
    .H.......WWW
    .H...E...WWW
    .H.......WWW
    .HE.S.*.EWWW
    ############";

/// The odd numbers keep clear of knife edges, where rounding alone would change a trace.
const EVERY_MOVE: &str = "max-fall=12 apex-hang=0.5 accel-time=0.1 brake-time=0.1 takeoff-push=3 \
    air-jumps=1 wall-slide=4 wall-jump=0.8 corner-nudge=0.25 friction=1.25 tick=50 \
    apex-time=0.373";

const SPECIAL_MOVES: &str = "dash-speed=20 dash-directions=eight spring-height=4 stomp-height=2 \
    climb-speed=5 water-gravity=0.3 swim-stroke=6 drag=0.5 thrust=0.4 integrator=late";

/// Between them, these use every knob.
const MODELS: [&str; 5] = [
    "water-gravity=0.5",
    SPECIAL_MOVES,
    "release=sustain",
    "release=gravity",
    "gravity=907 jump-speed=300 fall-gravity=1500",
];

/// They describe the user's engine to the report, or restate the same jump.
static BESIDE_THE_STEP: [&Knob; 5] =
    [&knobs::Y_AXIS, &knobs::COLLISION, &knobs::TILE_BIAS, &knobs::TOLERANCE, &knobs::START_FROM];

#[test]
fn every_knob_changes_some_trace_except_those_that_only_the_report_reads() {
    let mut runner = TestRunner::new(seeded(0));
    let scripts: Vec<_> =
        (0..60).map(|_| any_inputs().new_tree(&mut runner).unwrap().current()).collect();
    let differ_in = |map, one: &Tuning, other: &Tuning| {
        let scenes = [one, other].map(|tuning| Scene::with(tuning.params(), drawn(map)));
        let moves_apart = |script: &Vec<_>| {
            let [one, other] =
                scenes.each_ref().map(|s| replay(&s.params, &s.world, s.start, script.clone()));
            let apart = |a: f64, b: f64| (a - b).abs() > 1e-3;
            one.zip(other)
                .any(|(a, b)| apart(a.state.x.0, b.state.x.0) || apart(a.state.y.0, b.state.y.0))
        };
        scenes[0].params != scenes[1].params && scripts.iter().any(moves_apart)
    };
    let differ = |one: &Tuning, other: &Tuning| {
        [PLAYGROUND, TERRAIN].into_iter().any(|map| differ_in(map, one, other))
    };
    let tunings = MODELS.map(|model| tuned(&format!("{EVERY_MOVE} {model}")));
    let matters = |knob: &'static Knob| {
        tunings.iter().filter(|tuning| (knob.applies)(tuning)).any(|tuning| {
            let turned = [true, false].map(|up| knob.turned(tuning, up, Stride::Coarse));
            let words = knob.choices().iter().map(|word| Value::Word(word));
            let off = knob.off.map(|(off, _)| Value::Number(off));
            let mut values = turned.into_iter().chain(words).chain(off);
            values.any(|value| differ(tuning, &tuning.edited(&[Edit { knob, value }]).unwrap()))
        })
    };
    let wrong = |&&knob: &&&'static Knob| matters(knob) == BESIDE_THE_STEP.contains(&knob);
    assert_eq!(knobs::ALL.iter().filter(wrong).collect::<Vec<_>>(), [] as [&&Knob; 0]);
}
