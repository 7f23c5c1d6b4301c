use proptest::prelude::{ProptestConfig, prop_assert, proptest};
use proptest::test_runner::RngSeed;

use super::{Fit, Ledge, Moves, Reach, frame_rates};
use super::{Progress, Survey, USUAL_BUDGET, Unlocking};
use crate::base::units::{Pixels, Ticks, TileSize, Tiles};
use crate::game::level::{Level, Options};
use crate::judge::report::Report;
use crate::jump::finding::Severity;
use crate::jump::sim::{Cell, Input, Params, Side, State, Tile, World, replay};
use crate::jump::tuning::tests::{any_tuning, tuned};
use crate::jump::tuning::{TuningFile, knobs, presets};

/// A text map, with its rows apart by any white space.
pub fn map(rows: &str) -> Level {
    let text = rows.split_whitespace().collect::<Vec<_>>().join("\n");
    Level::parse(&text, std::path::Path::new("map"), &Options::default()).unwrap()
}

pub fn surveyed(level: &Level, params: &Params) -> Survey {
    let (budget, progress) = (USUAL_BUDGET, &Progress::default());
    Unlocking { level, params, unlocks: &[], budget, progress }.survey().unwrap()
}

fn preset(name: &str) -> Params {
    presets::find(name).unwrap().tuning().unwrap().params()
}

fn report(text: &str) -> Report {
    let file = TuningFile::parse(text.to_owned(), "t.toml").unwrap();
    Report::new(&file.tuning().unwrap()).with_ledges(&Ledge::all_in(&file).unwrap())
}

/// The tutorial's jump peaks at 57.15 px and lands on tick 37, at 2 px a tick with a 12 px body.
#[test]
fn the_published_jump_crosses_its_airtime_plus_its_body() {
    let reach = Reach::of(&preset("ebitengine-tutorial"));
    assert!((reach.apex(Moves::Run).0 - 57.15 / 16.0).abs() < 1e-9);
    let limit = reach.limit(Tiles::ZERO, Moves::Run).unwrap();
    assert!((limit.0 - (37.0 * 2.0 + 12.0) / 16.0).abs() < 1e-9);
    let fit = |rise, gap| reach.fit(Tiles(rise), Tiles(gap), Moves::Run);
    assert_eq!([4.37, 4.38, 5.37, 5.38].map(|gap| fit(0.0, gap)), FITS);
    assert_eq!([3.07, 3.08, 3.57, 3.58].map(|rise| fit(rise, 0.0)), FITS);
    // 22 px to spare at 2 px a tick.
    assert_eq!(reach.window(Tiles::ZERO, Tiles(4.0), Moves::Run), Some(Ticks(11)));
}

const FITS: [Fit; 4] = [Fit::Safe, Fit::Tight, Fit::Tight, Fit::OutOfReach];

/// Whether any of these runs of buttons crosses a gap in a real world, from the very edge.
fn crosses_with<F: Fn(u32) -> Input>(
    params: &Params,
    (rise, gap): (i32, i32),
    runs: impl IntoIterator<Item = F>,
) -> bool {
    let mut world = World::new(gap + 40, 40);
    for row in 0..40 {
        let near = (0..10).filter(|_| row >= 20);
        let far = (10 + gap..world.width()).filter(|_| row >= 20 - rise);
        for col in near.chain(far) {
            world.set(Cell { col, row }, Tile::Solid);
        }
    }
    world.start = Cell { col: 5, row: 19 };
    let x = Tiles(10.0 - 1e-6) * params.tile + params.body.width / 2.0;
    let start = State { x, vx: params.run.speed, ..State::start(params, &world) };
    let over = |state: &State| state.x > x + Pixels(1.0) && state.ground.is_firm();
    let mut runs = runs.into_iter().map(|run| replay(params, &world, start, (0..150).map(run)));
    runs.any(|mut samples| samples.any(|sample| over(&sample.state)))
}

/// Tries every timing of the jump and of one air jump or dash.
fn can_cross(params: &Params, rise: i32, gap: i32, moves: Moves) -> bool {
    let lates = if moves == Moves::Run { 0 } else { params.grace.coyote.0 };
    let seconds = if moves >= Moves::AirJumps { 1..80 } else { 999..1000 };
    let timings = (0..=lates).flat_map(|late| seconds.clone().map(move |second| (late, second)));
    let dashes = moves == Moves::Dash;
    let run = |(late, second)| {
        move |tick| Input {
            run: Some(Side::Right),
            jump: tick >= late && (dashes || tick != second),
            dash: dashes && tick == second,
            ..Input::NONE
        }
    };
    crosses_with(params, (rise, gap), timings.map(run))
}

#[test]
fn each_limit_is_what_the_best_timing_crosses_in_a_real_world() {
    let with = |flags: &str| tuned(flags).params();
    let cases = [
        (preset("starter"), Moves::Run),
        (preset("starter"), Moves::Coyote),
        (preset("sonic"), Moves::Run),
        (preset("celeste"), Moves::Coyote),
        (preset("double-jump"), Moves::AirJumps),
        (with("drag=1.5"), Moves::Coyote),
        (with("run-boost=0.2 thrust=0.5 thrust-time=0.2"), Moves::Run),
        (with("integrator=late first-tick-gravity=off-the-floor"), Moves::Coyote),
        (with("air-jumps=1 air-launch=add release=none coyote=0"), Moves::AirJumps),
        (with("dash-speed=30 dash-time=0.2 coyote=0"), Moves::Dash),
    ];
    for (name, (mut params, moves)) in cases.into_iter().enumerate() {
        params.wall.jump_speed = None;
        for rise in [-3, 0, 2] {
            let limit = Reach::of(&params).limit(Tiles(rise.into()), moves).unwrap().0;
            let gap = (limit - 0.002).floor();
            // The body is widened until the next whole gap is a hair inside or outside.
            let spare = limit - gap;
            let mut wide = params;
            for (change, crosses) in [(0.001, true), (-0.001, false)] {
                wide.body.width = params.body.width + Tiles(change - spare + 1.0) * params.tile;
                let seen = can_cross(&wide, rise, gap as i32 + 1, moves);
                assert_eq!(seen, crosses, "{name} {moves} rise {rise} limit {limit}");
            }
        }
    }
}

/// Six ticks of coyote time at half a tile a tick, against six of running and falling.
#[test]
fn a_dash_off_the_edge_counts_for_a_gate_but_not_for_the_critical_path() {
    let flags = "dash-speed=30 dash-time=0.2";
    let span =
        |flags: &str| Reach::of(&tuned(flags).params()).span(Tiles::ZERO, Moves::Dash).unwrap();
    let (with_coyote, without) = (span(flags), span(&format!("{flags} coyote=0")));
    assert!((with_coyote.limit - without.limit - Tiles(3.0)).abs() < Tiles(1e-6));
    assert!(with_coyote.critical.unwrap() - without.critical.unwrap() < Tiles(0.8));
}

#[test]
fn a_ledge_can_take_off_from_a_spring_and_is_cured_by_its_knob() {
    let ledge = "[[ledge]]\nrise = 7\nmoves = 'spring'";
    assert_eq!(report(&format!("spring_height = 8\n{ledge}")).ledges[0].fit, Fit::Safe);
    let low = report(&format!("spring_height = 6\n{ledge}"));
    assert!((low.reach.apex(Moves::Spring).0 - 6.0).abs() < 0.01);
    assert_eq!(low.findings[0].fix.as_ref().unwrap().edits[0].knob, &knobs::SPRING_HEIGHT);
    assert_eq!(report(ledge).ledges[0].moves, Moves::Coyote);
}

#[test]
fn a_gate_holds_without_the_double_jump_and_fails_with_it() {
    let gate = "air_jumps = 1\n[[ledge]]\nrise = '80px'\nreachable = false\n";
    assert!(report(&format!("{gate}moves = 'coyote'")).passes(false));
    let open = report(gate);
    assert_eq!(open.findings[0].code.name, "gate-in-reach");
    assert_eq!(open.ledges[0].rise, Tiles(5.0));
    assert!(!open.passes(false));
}

#[test]
fn each_fix_clears_its_ledges_finding() {
    let ledges = [
        "rise = 4",
        "gap = 8",
        "rise = 3",
        "rise = 3\nreachable = false",
        "gap = 5\nreachable = false",
    ];
    for ledge in ledges {
        let before = report(&format!("[[ledge]]\n{ledge}"));
        let about_ledge = |report: &Report| {
            report.findings.iter().find(|f| f.message.starts_with("`ledge 1`")).cloned()
        };
        let finding = about_ledge(&before).unwrap();
        assert_eq!(finding.severity == Severity::Warning, ledge == "rise = 3");
        let fixed = before.measured.tuning.edited(&finding.fix.unwrap().edits).unwrap();
        let after = Report::new(&fixed).with_ledges(&[before.ledges[0].ledge.clone()]);
        assert_eq!(about_ledge(&after), None, "{ledge}");
    }
}

/// Godot's template rises 88.4 px at 30 Hz, 85.0 at 60 and 83.3 at 120: about 81.63 + 200 / rate.
#[test]
fn a_ledge_near_the_apex_is_lost_above_one_frame_rate() {
    let text = "gravity = 980\njump_speed = 400\nintegrator = 'late'\n\
        [[ledge]]\nrise = '84.05px'\n[[ledge]]\nrise = '80px'\n[[ledge]]\nrise = '95px'";
    let file = TuningFile::parse(text.to_owned(), "t.toml").unwrap();
    let rates = frame_rates(&file.tuning().unwrap(), Ledge::all_in(&file).unwrap().iter());
    assert!(rates[0].len() == 1 && *rates[0][0].start() == 20, "{rates:?}");
    assert!((82..=84).contains(rates[0][0].end()), "{rates:?}");
    assert_eq!(rates[1..], [vec![20..=240], vec![]]);
}

#[test]
fn saving_ledges_changes_only_what_was_edited() {
    let text = "[[ledge]]\ngap = 1\n\n# the moat\n[[ledge]]\nheight = '32px' # measured\n";
    let file = TuningFile::parse(text.to_owned(), "t.toml").unwrap();
    let mut ledges = Ledge::all_in(&file).unwrap().split_off(1);
    ledges[0].rise = ledges[0].rise.plus(Tiles(0.5), TileSize(16.0));
    ledges.push(Ledge { name: "a \"gate\"".to_owned(), reachable: false, ..Ledge::default() });
    let saved = Ledge::write_all(&file, &ledges).unwrap();
    assert_eq!(Ledge::all_in(&saved).unwrap(), ledges);
    assert!(saved.text().contains("# the moat\n[[ledge]]\nheight = \"40px\" # measured\n"));
    assert!(!Ledge::write_all(&saved, &[]).unwrap().text().contains("ledge"));
}

#[test]
fn a_bad_ledge_is_refused_with_its_line() {
    for (line, words) in [("gap = -1", "negative"), ("rize = 3", "`rise`"), ("rise = '3s'", "unit")]
    {
        let file = TuningFile::parse(format!("[[ledge]]\n{line}"), "t.toml").unwrap();
        let message = Ledge::all_in(&file).unwrap_err().to_string();
        assert!(message.starts_with("t.toml:2") && message.contains(words), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn a_lower_ledge_or_coyote_time_never_shortens_the_reach(tuning in any_tuning()) {
        let reach = Reach::of(&tuning.params());
        for rise in reach.rises(&[Moves::AirJumps]) {
            let limit = |rise, moves| reach.limit(rise, moves).map_or(-1.0, |limit| limit.0);
            prop_assert!(limit(rise, Moves::Coyote) >= limit(rise, Moves::Run) - 1e-9);
            prop_assert!(limit(rise - Tiles(1.0), Moves::AirJumps) >= limit(rise, Moves::AirJumps));
        }
    }
}
