use std::path::Path;

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use super::{Attempt, Drill, Verdict, built_in, run};
use crate::base::units::{Speed, Ticks};
use crate::jump::sim::tests::random::any_controller;
use crate::jump::sim::{
    Age, BounceParams, Death, Events, Flight, Ground, Hold, Input, JumpKind, Mode, Params, Release,
    ReleaseParams, State, Tile, World, step,
};
use crate::jump::tuning::tests::{seeded, tuned};
use crate::jump::tuning::{Edit, Tuning, knobs};

/// Every drill applies to this, and passes.
const EVERY_MECHANIC: &str = "timer=stamp release=sustain air-jumps=1 wall-jump=0.8 corner-nudge=4px \
    dash-speed=20 spring-height=6 stomp-height=2 climb-speed=5 swim-stroke=7";

type Bug = fn(&Params, &World, State, Input) -> (State, Events);

/// The honest step, and then a mistake.
fn then(
    (mut state, events): (State, Events),
    mistake: impl FnOnce(&mut State, Option<JumpKind>),
) -> (State, Events) {
    mistake(&mut state, events.jumped.map(|launch| launch.kind));
    (state, events)
}

fn crosses_a_seam(params: &Params, from: f64, to: f64) -> bool {
    (from / params.tile.0).floor() != (to / params.tile.0).floor()
}

/// Tunings that break a drill.
const BAD_TUNINGS: [(&str, &str); 7] = [
    ("coyote-last-tick", "tick=50 timer=float64"),
    ("coyote-too-late", "timer=float64 timer-order=test-first"),
    ("buffer-one-tick", "buffer=1ticks timer=counter"),
    ("buffer-last-tick", "timer=counter"),
    ("buffer-too-early", "timer=float64 timer-order=test-first"),
    ("tap-against-hold", "release=cut cut=1"),
    ("ceiling-corner", "corner-nudge=1.9px"),
];

/// The classic bugs, each planted in the step function.
const BUGS: [(&str, Bug); 19] = [
    ("held-dash-dashes-once", |params, world, state, input| {
        step(params, world, State { dash_held: false, ..state }, input)
    }),
    // The dash sets the position, and never collides.
    ("dash-stops-at-wall", |params, world, mut state, input| {
        if let (Mode::Dashing(_), Some(dash)) = (state.mode, params.dash) {
            state.x += dash.speed * params.dt * 4.0;
        }
        step(params, world, state, input)
    }),
    // The cut asks only whether the body rises with the button up.
    ("spring-ignores-release", |params, world, state, input| {
        let bounce = BounceParams { can_be_cut: true, ..params.bounce };
        let release = ReleaseParams { model: Release::Cut { kept: 0.5 }, ..params.release };
        step(&Params { bounce, release, ..*params }, world, state, input)
    }),
    // Only the enemy's top few pixels count as its head.
    ("fast-stomp", |params, world, before, input| {
        let (state, mut events) = step(params, world, before, input);
        if events.bounced.is_some() && (before.y - state.y).0 > 4.0 {
            events.died = Some(Death::Enemy);
        }
        (state, events)
    }),
    // Only the floor allows a jump.
    ("ladder-jump", |params, world, mut state, input| {
        if input.jump && state.mode == Mode::Climbing {
            (state.mode, state.last_ground) = (Mode::OnFoot, Age::NEVER);
        }
        step(params, world, state, input)
    }),
    ("stroke-for-each-press", |params, world, state, input| {
        step(params, world, State { jump_held: false, ..state }, input)
    }),
    // The jump leaves the coyote timer running.
    ("coyote-no-second-jump", |params, world, state, input| {
        then(step(params, world, state, input), |state, jump| {
            state.last_ground = if jump.is_some() { Age::NOW } else { state.last_ground };
        })
    }),
    // Only a release that comes after the launch is noticed.
    ("buffered-tap", |params, world, state, input| {
        let missed = state.last_press != Age::NEVER || state.rise.is_some();
        step(params, world, state, Input { jump: input.jump || missed, ..input })
    }),
    // The press stamp starts at zero, and not at "never".
    ("no-press-no-jump", |params, world, state, input| {
        let last_press = if state.tick == Ticks::ZERO { Age::NOW } else { state.last_press };
        step(params, world, State { last_press, ..state }, input)
    }),
    // It asks whether the button is down, and not whether it has just gone down.
    ("held-button-jumps-once", |params, world, state, input| {
        let jump_held = state.jump_held && !state.ground.is_firm();
        step(params, world, State { jump_held, ..state }, input)
    }),
    ("bonk-ends-sustain", |params, world, state, input| {
        let mut params = *params;
        if let Release::Sustain(sustain) = &mut params.release.model {
            sustain.ceiling_grace = Ticks(u32::MAX);
        }
        step(&params, world, state, input)
    }),
    ("ledge-keeps-air-jump", |params, world, state, input| {
        then(step(params, world, state, input), |state, jump| {
            state.air_jumps_left -= u32::from(jump == Some(JumpKind::Coyote));
        })
    }),
    // The wall is asked before the ground.
    ("wall-keeps-ground-jump", |params, world, mut state, input| {
        if state.last_wall != Age::NEVER && input.jump && !state.jump_held {
            (state.ground, state.last_ground) = (Ground::Air, Age::NEVER);
        }
        step(params, world, state, input)
    }),
    ("wall-keeps-air-jump", |params, world, state, input| {
        then(step(params, world, state, input), |state, jump| {
            state.air_jumps_left -= u32::from(jump == Some(JumpKind::Wall));
        })
    }),
    ("platform-speed-once", |params, world, state, input| {
        then(step(params, world, state, input), |state, jump| {
            state.drift = state.drift * if jump.is_some() { 2.0 } else { 1.0 };
        })
    }),
    ("lift-speed-once", |params, world, before, input| {
        then(step(params, world, before, input), |state, jump| {
            if let (Some(_), Ground::Platform(index)) = (jump, before.ground) {
                state.vy += before.platform_velocity(params, world, index).1;
            }
        })
    }),
    // The side of the next floor tile is taken for a wall.
    ("floor-seams", |params, world, before, input| {
        then(step(params, world, before, input), |state, _| {
            if crosses_a_seam(params, before.x.0, state.x.0) {
                state.vx = Speed::ZERO;
            }
        })
    }),
    // The top of the next wall tile is taken for a floor.
    ("wall-seams", |params, world, before, input| {
        let (state, events) = step(params, world, before, input);
        let catches = crosses_a_seam(params, before.y.0, state.y.0);
        (state, Events { landed: catches.then_some(-state.vy), ..events })
    }),
    // Only the end of a move is tested.
    ("thin-floor", |params, world, state, input| {
        let free = step(params, &World::new(world.width(), world.height()), state, input);
        let feet = world.cell(world.start.col, (free.0.y / params.tile).0.floor() as i32);
        if world.tile(feet) == Tile::Empty { free } else { step(params, world, state, input) }
    }),
];

fn named(name: &str) -> &'static Drill {
    built_in().iter().find(|drill| drill.name == name).unwrap()
}

fn attempt(drill: &Drill, tuning: &Tuning) -> Attempt {
    run([drill], tuning).next().unwrap()
}

#[test]
fn every_drill_passes_when_all_is_well_and_fails_under_its_own_fault() {
    let mut sentences = String::new();
    for drill in built_in() {
        let sound = attempt(drill, &tuned(EVERY_MECHANIC));
        let bad_tuning = BAD_TUNINGS.iter().find(|(name, _)| *name == drill.name);
        let broken = match (bad_tuning, BUGS.iter().find(|(name, _)| *name == drill.name)) {
            (Some((_, flags)), _) => attempt(drill, &tuned(&format!("{EVERY_MECHANIC} {flags}"))),
            (_, Some((_, bug))) => {
                let tuning = drill.isolated(&tuned(EVERY_MECHANIC));
                drill.attempt(&tuning, &tuning.params(), bug)
            }
            _ => panic!("nothing shows that {} can fail", drill.name),
        };
        let verdicts = (sound.verdict, broken.verdict);
        assert_eq!(verdicts, (Verdict::Passed, Verdict::Failed), "{}", drill.name);
        sentences +=
            &format!("{}\n  ok    {}\n  FAIL  {}\n", drill.name, sound.detail, broken.detail);
    }
    insta::assert_snapshot!(sentences);
}

#[test]
fn every_drill_file_is_built_in() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("presets/drills");
    assert_eq!(super::read(&folder).unwrap().len(), built_in().len());
}

#[test]
fn a_tuning_that_fails_a_drill_is_offered_a_fix_that_passes_it() {
    for (name, flags) in BAD_TUNINGS {
        let tuning = tuned(&format!("{EVERY_MECHANIC} {flags}"));
        let fix = attempt(named(name), &tuning).fix.unwrap_or_else(|| panic!("{name}"));
        let fixed = attempt(named(name), &tuning.edited(&fix.edits).unwrap());
        assert_eq!((fixed.verdict, fixed.fix), (Verdict::Passed, None), "{name}");
    }
}

#[test]
fn a_drill_is_decided_on_the_tick_of_its_press() {
    let late = attempt(named("coyote-too-late"), &tuned("timer=stamp"));
    let [before, press] = [late.decided_on - 1, late.decided_on].map(|tick| late.samples[tick]);
    assert!(press.input.jump && !before.input.jump);
    assert_eq!(before.state.last_ground.ticks(), Some(Ticks(7)));
}

#[test]
fn a_drill_whose_mechanic_is_off_says_why() {
    for (name, flags, why) in [
        ("coyote-last-tick", "coyote=0", "coyote is set to off"),
        ("buffer-one-tick", "buffer=0.005", "buffer is 0.005 s, which rounds to no ticks"),
        ("bonk-ends-sustain", "release=cut", "release is cut, not sustain"),
    ] {
        let off = attempt(named(name), &tuned(flags));
        assert_eq!((off.verdict, off.detail.as_str()), (Verdict::Off, why));
    }
}

#[test]
fn a_jump_that_never_leaves_the_ground_is_named_as_the_cause() {
    let stuck = attempt(named("tap-against-hold"), &tuned("apex-time=0.01 tick=30"));
    assert!(stuck.detail.starts_with("the jump never leaves the ground"), "{}", stuck.detail);
}

const GAP: &str = "
checks = 'The first gap can be jumped.'
map = '''
  S.........G
  ###...#####
'''
script = 'R*ledge-1 RJ*landing R*goal'
[expect]
jumps = ['ground']
goal = true
";

fn parsed(text: &str) -> Result<Drill, String> {
    Drill::parse(text, Path::new("gap.toml")).map_err(|error| error.to_string())
}

fn outcome(text: &str, flags: &str) -> (Verdict, String) {
    let attempt = attempt(&parsed(text).unwrap(), &tuned(flags));
    (attempt.verdict, attempt.detail)
}

#[test]
fn a_users_drill_passes_or_says_how_it_went_wrong() {
    assert_eq!(outcome(GAP, "").0, Verdict::Passed);
    for (from, to, flags, said) in [
        ("", "", "run-speed=2", "fell into the pit on tick"),
        ("RJ*landing R*goal", "RJ*landing", "", "missed the goal; expected to reach it"),
        ("R*goal", "R*goal .*wall", "", "waited 30 s for the wall, which never came"),
        ("R*goal", "R*goal .*4000000000", "", "the script runs past 72000 ticks"),
        ("R*goal", "R*goal .*1-buffer", "", "the script counts back 6 ticks"),
    ] {
        let (verdict, detail) = outcome(&GAP.replacen(from, to, 1), flags);
        assert!(verdict == Verdict::Failed && detail.starts_with(said), "{detail}");
    }
}

#[test]
fn a_drill_typed_loosely_reads_as_the_tidy_one() {
    let loose = GAP
        .replace("[expect]\njumps = ['ground']", "Fit = 'Tiles'\n[Expect]\nJumps = ['Ground']")
        .replace("R*ledge-1 RJ*landing", "r * Ledge - 1, jr*LANDING;")
        .replace('\n', "\r\n");
    assert_eq!(outcome(&loose, ""), outcome(GAP, ""));
}

#[test]
fn a_bad_drill_gets_one_line_with_the_place_and_the_cause() {
    let wide = format!("S{}", ".".repeat(256));
    let mistakes = [
        ("S.........G", "..........G"),
        ("S.........G", "S...?...G"),
        ("S.........G", &wide),
        ("'''\n  S.........G\n  ###...#####\n'''", "\"\"\"\nS\\\n##\"\"\""),
        ("'''\n  S.........G\n  ###...#####\n'''", "\"\"\"\nS\\.\n###\"\"\""),
        ("R*goal", "R*gaol"),
        ("R*goal", "Q*3"),
        ("R*goal", "R*3+goal"),
        ("R*ledge-1 RJ*landing R*goal", ""),
        ("goal = true", "gaol = true"),
        ("['ground']", "['double']"),
        ("jumps = ['ground']\ngoal = true", ""),
        ("script", "needs = ['cayote']\nscript"),
        ("script", "needs = ['release = sustian']\nscript"),
        ("script", "without = ['height']\nscript"),
        ("script", "cures = ['timer']\nscript"),
        ("script", "cures = ['height = tall']\nscript"),
    ];
    let messages = mistakes.map(|(from, to)| parsed(&GAP.replacen(from, to, 1)).unwrap_err());
    insta::assert_snapshot!(messages.join("\n"));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn with_stamps_no_drill_fails_a_tuning_unless_it_can_name_the_fix(tuning in any_controller()) {
        // Some of these tunings have a tile of one unit, and whole units would round a jump away.
        let edits = [Edit::word(&knobs::TIMER, "stamp"), Edit::word(&knobs::WHOLE_PIXELS, "off")];
        let tuning = tuning.edited(&edits).unwrap();
        if Flight::of(&tuning.params(), Hold::Full).is_a_jump() {
            for Attempt { name, verdict, detail, fix, .. } in run(built_in(), &tuning) {
                prop_assert!(verdict != Verdict::Failed || fix.is_some(), "{}: {}", name, detail);
            }
        }
    }

    #[test]
    fn the_window_drills_fail_exactly_when_the_timer_miscounts(tuning in any_controller()) {
        let (params, tick) = (tuning.params(), tuning.game.tick);
        for (names, time, accepted) in [
            (["coyote-last-tick", "coyote-too-late"], tuning.grace.coyote, params.grace.coyote),
            (["buffer-last-tick", "buffer-too-early"], tuning.grace.buffer, params.grace.buffer),
        ] {
            let [last, beyond] = names.map(|name| attempt(named(name), &tuning).verdict);
            if last != Verdict::Off {
                let failed = [last, beyond].map(|verdict| verdict == Verdict::Failed);
                prop_assert_eq!(failed, [accepted < tick.ticks_in(time), accepted > tick.ticks_in(time)], "{:?}", names);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_drill_runs_or_is_refused_in_one_line(at in 0..GAP.len(), cut in 0..6_usize, junk in r"(?s)[-+*#=~|/\\^SCG'\n0-9]{0,6}|.{0,6}") {
        let text = [&GAP[..at], &junk, &GAP[(at + cut).min(GAP.len())..]].concat();
        let said = parsed(&text).map(|drill| attempt(&drill, &Tuning::default()).detail);
        prop_assert!(!said.unwrap_or_else(|refusal| refusal).contains(char::is_control));
    }
}
