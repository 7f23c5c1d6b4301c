use proptest::prelude::{Strategy, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};

use super::{Edit, Setting, Stride, Tuning, TuningFile, Value, knobs, presets, stack};
use crate::jump::sim::{Flight, Hold};

/// The settings of every property test: the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A tuning from flags without their dashes: `tick=50 timer=stamp`.
pub fn tuned(flags: &str) -> Tuning {
    let setting = |flag: &str| {
        let (name, typed) = flag.split_once('=').unwrap_or((flag, "on"));
        Setting::parse(knobs::find(name).unwrap(), typed, flag.to_owned()).unwrap()
    };
    stack(&[&flags.split_whitespace().map(setting).collect::<Vec<_>>()]).unwrap()
}

/// A preset after some key presses on random knobs.
pub fn any_tuning() -> impl Strategy<Value = Tuning> {
    let turn = (0..knobs::ALL.len(), proptest::bool::ANY, 1..4);
    (0..presets::FEEL.len(), proptest::collection::vec(turn, 0..24)).prop_map(|(preset, turns)| {
        let mut tuning = presets::FEEL[preset].tuning().unwrap();
        for (index, up, times) in turns {
            for _ in 0..times {
                let knob = knobs::ALL[index];
                let value = knob.turned(&tuning, up, Stride::Normal);
                knob.set(&mut tuning, value).unwrap();
            }
        }
        tuning
    })
}

fn saved(text: &str, tuning: &Tuning) -> String {
    TuningFile::parse(text.to_owned(), "t.toml")
        .unwrap()
        .with_tuning(tuning)
        .unwrap()
        .text()
        .to_owned()
}

#[test]
fn every_field_of_the_tuning_has_a_knob_in_its_own_group() {
    let fields = serde_json::to_value(Tuning::default()).unwrap();
    let mut count = 0;
    for (group, fields) in fields.as_object().unwrap() {
        for field in fields.as_object().unwrap().keys().filter(|&f| f != "basis" && f != "gravity")
        {
            assert_eq!(&knobs::find(field).unwrap().group.table(), group);
            count += 1;
        }
    }
    // The basis has five knobs and the fall's gravity two.
    assert_eq!(count + 7, knobs::ALL.len());
}

#[test]
fn turning_a_knob_changes_that_knob_and_no_other() {
    let before = Tuning::default();
    for &knob in
        knobs::ALL.iter().filter(|&&knob| knob.is_stored(&before) && knob != &knobs::ENGINE)
    {
        let turned = [true, false].map(|up| knob.turned(&before, up, Stride::Normal));
        let edit = Edit {
            knob,
            value: turned.into_iter().find(|&value| value != knob.get(&before)).unwrap(),
        };
        assert_eq!(before.differences(&before.edited(&[edit]).unwrap()), [edit]);
    }
}

#[test]
fn every_engine_profile_loads_and_leaves_nothing_of_the_one_before() {
    for profile in &presets::ENGINES {
        let after_others = tuned("substeps=4 idle-launch engine=chipmunk")
            .edited(&[Edit::word(&knobs::ENGINE, profile.name)]);
        assert_eq!(after_others.unwrap(), tuned(&format!("engine={}", profile.name)));
        assert_eq!(tuned(&format!("engine={}", profile.name)).stated().len(), 1);
    }
}

#[test]
fn switching_between_targets_and_constants_leaves_the_jump_alone() {
    for preset in &presets::FEEL {
        let tuning = preset.tuning().unwrap();
        for basis in knobs::START_FROM.choices() {
            let switched = tuning.edited(&[Edit::word(&knobs::START_FROM, basis)]).unwrap();
            let apex = |tuning: &Tuning| Flight::of(&tuning.params(), Hold::Full).apex;
            assert!((apex(&switched) / apex(&tuning) - 1.0).abs() < 1e-9, "{}", preset.name);
        }
    }
}

#[test]
fn an_exact_solve_hits_the_targets_and_survives_rounding_to_five_digits() {
    for integrator in ["euler", "half", "explicit", "late"] {
        for extra in
            ["", "substeps=4", "release=sustain", "apex-hang=0.5", "release=gravity tile=1"]
        {
            for tick in [30.0, 50.0, 60.0, 144.0] {
                let case =
                    format!("exact apex-time=0.4 integrator={integrator} tick={tick} {extra}");
                let params = tuned(&case).params();
                let flight = Flight::of(&params, Hold::Full);
                assert!(((flight.apex / params.tile).0 - 3.5).abs() < 1e-8, "{case}");
                assert_eq!(f64::from(flight.apex_tick.0), f64::round(0.4 * tick), "{case}");

                let mut rounded = params;
                let jump = &mut rounded.jump;
                for constant in
                    [&mut jump.speed.0, &mut jump.rise_gravity.0, &mut jump.fall_gravity.0]
                {
                    *constant = crate::base::text::significant(*constant, 5).parse().unwrap();
                }
                let again = Flight::of(&rounded, Hold::Full);
                assert_eq!(
                    (again.apex_tick, again.airtime),
                    (flight.apex_tick, flight.airtime),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_tap_ratio_is_solved_in_every_release_model_without_moving_an_exact_apex() {
    for release in ["cut", "clamp", "sustain", "gravity"] {
        for ratio in [0.2, 0.35, 0.55] {
            let params = tuned(&format!("exact release={release} tap-ratio={ratio}")).params();
            let (full, tap) = (Flight::of(&params, Hold::Full), Flight::of(&params, Hold::TAP));
            assert!((tap.apex / full.apex - ratio).abs() < 0.003, "{release} {ratio}");
            assert!((full.apex.0 - 56.0).abs() < 1e-6, "{release} {ratio}");
        }
    }
}

#[test]
fn saving_keeps_comments_order_spelling_units_and_line_endings() {
    let before = "# ours\r\nformat = 1\r\n[Grace]\r\ncoyote = \"6ticks\" # generous\r\n\r\n[jump]\r\n# tall\r\nHeight = \"56px\"\r\n";
    let after = saved(before, &tuned("height=4 coyote=0.05"));
    assert_eq!(after, before.replace("56px", "64px").replace("6ticks", "3ticks"));
}

#[test]
fn saving_constants_removes_the_targets_that_would_override_them() {
    let after = saved("format = 1\n[jump]\nheight = 2\n", &tuned("gravity=980 jump-speed=400"));
    assert!(!after.contains("height =") && after.contains("gravity = 980"), "{after}");
}

#[test]
fn comments_outlive_the_keys_that_constants_replace_and_the_first_line_stays_first() {
    let before = "#:schema ./s.json\n[jump]\n# the first ledge\nheight=4 # mine\napex_time=0.3\n";
    let after = saved(before, &tuned("gravity=980 jump-speed=400"));
    let kept = "#:schema ./s.json\nformat = 1\n\n[jump]\n# the first ledge\n# was: height = 4 # mine\ngravity";
    assert!(after.starts_with(kept) && !after.contains("apex_time"), "{after}");
}

fn stated_names(tuning: &Tuning) -> Vec<&'static str> {
    tuning.stated().iter().map(|edit| edit.knob.name).collect()
}

#[test]
fn only_what_was_said_is_stated_and_saved() {
    assert!(knobs::ALL.len() <= u128::BITS as usize);
    let tuning = tuned("engine=godot4 tile=18 jump-speed=350 run-speed=8 body-height=20px");
    assert_eq!(stated_names(&tuning), ["jump-speed", "run-speed", "body-height", "engine", "tile"]);
    let text = saved("", &tuning);
    assert!(text.contains("body_height = \"20px\"") && text.contains("run_speed = 8 "), "{text}");
    assert_eq!(TuningFile::parse(text, "t").unwrap().tuning().unwrap(), tuning);
}

#[test]
fn a_number_worked_out_from_two_stated_ones_is_stated() {
    let taller = |flags| tuned(flags).edited(&[Edit::number(&knobs::HEIGHT, 5.0)]).unwrap();
    assert_eq!(stated_names(&taller("gravity=980 jump-speed=400")), ["height", "apex-time"]);
    assert_eq!(stated_names(&taller("jump-speed=400")), ["height"]);
}

#[test]
fn a_file_that_lists_every_knob_states_only_what_differs_from_the_defaults() {
    let text = include_str!("../../../tests/data/released/0.1/every-knob.toml");
    let file = TuningFile::parse(text.to_owned(), "t").unwrap();
    assert_eq!(stated_names(&file.tuning().unwrap()), ["height"]);
    assert!(file.listed_defaults().contains(&&knobs::RUN_SPEED));
    assert_eq!(saved(text, &file.tuning().unwrap()), text);
}

#[test]
fn a_height_and_a_gravity_are_both_kept_in_either_order_and_when_saved() {
    for flags in ["height=60px gravity=980", "gravity=980 height=60px"] {
        let speed = tuned(flags).params().jump.speed.0;
        assert!((speed - f64::sqrt(2.0 * 980.0 * 60.0)).abs() < 1e-9);
        for extra in ["", "release=sustain", "release=sustain boost-height=1", "apex-hang=0.5"] {
            let tuning = tuned(&format!("{flags} exact engine=godot4 {extra}"));
            let params = tuning.params();
            assert_eq!(params.jump.rise_gravity.0, 980.0);
            assert!((Flight::of(&params, Hold::Full).apex.0 - 60.0).abs() < 1e-6, "{extra}");
            let read = TuningFile::parse(saved("apex_time = 1", &tuning), "t").unwrap();
            assert_eq!(read.tuning().unwrap().params(), params);
        }
    }
}

#[test]
fn a_value_that_later_ones_replace_is_named() {
    let file = TuningFile::parse("height=4\ngravity=980\njump_speed=400".to_owned(), "t").unwrap();
    let [notice] = &super::layers::dropped(file.settings())[..] else { panic!() };
    assert!(notice.starts_with("t:1: height is dropped") && notice.ends_with("5.102 tiles"));
}

#[test]
fn an_exact_solve_reaches_the_height_with_a_boost() {
    let tuning = tuned("exact height=4.5 tick=180 release=sustain boost-height=55px");
    assert!((tuning.stepped_targets().height.0 - 4.5).abs() < 1e-8);
}

#[test]
fn a_file_with_damaged_text_is_not_written_back() {
    let text = String::from_utf8_lossy(b"height = 4\n# caf\xe9\n").into_owned();
    let error = TuningFile::parse(text, "t").unwrap().with_tuning(&tuned("")).unwrap_err();
    assert!(error.to_string().starts_with("t:2: this line is not UTF-8"), "{error}");
}

#[test]
fn a_key_that_is_given_twice_is_called_a_duplicate() {
    let error = TuningFile::parse("height=4\nheight=5\n".to_owned(), "t.toml").unwrap_err();
    assert!(error.to_string().contains("duplicate"), "{error}");
}

#[test]
fn a_step_lands_on_a_round_number_and_stops_at_the_limit() {
    let turned = |flags, up| knobs::CUT.turned(&tuned(flags), up, Stride::Normal);
    assert_eq!(turned("cut=0.1", true), Value::Number(0.15));
    assert_eq!(turned("cut=0.617", false), Value::Number(0.6));
    assert_eq!(turned("cut=1", true), Value::Number(1.0));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_tuning_saved_over_any_preset_reads_back_the_same(tuning in any_tuning(), over in 0..=presets::FEEL.len()) {
        let text = saved(presets::FEEL.get(over).map_or("", |preset| preset.text), &tuning);
        let read = TuningFile::parse(text.clone(), "t.toml").unwrap().tuning().unwrap();
        prop_assert_eq!(read.differences(&tuning), [], "{}", text);
        prop_assert_eq!(saved(&text, &tuning), text);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_in_one_line(preset in 0..presets::FEEL.len(), at in 0..1200_usize, junk in "(?s).{0,12}") {
        let mut bytes = presets::FEEL[preset].text.as_bytes().to_vec();
        let at = at.min(bytes.len());
        bytes.splice(at..at, junk.bytes());
        let read = TuningFile::parse(String::from_utf8_lossy(&bytes).into_owned(), "t.toml");
        if let Err(error) = read.and_then(|file| Ok(file.tuning()?.params())) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
