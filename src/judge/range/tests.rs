use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::{prop_assert, proptest};
use proptest::sample::select;

use super::{Kept, Loss, Range, Ranging, Rescue};
use crate::base::units::Tiles;
use crate::game::level::Level;
use crate::game::retune::Dial;
use crate::judge::reach::tests::{map, surveyed};
use crate::judge::reach::{Change, Ledge, Moves, Progress, USUAL_BUDGET};
use crate::jump::tuning::tests::{seeded, tuned};
use crate::jump::tuning::{Edit, Knob, Tuning, knobs};

/// So that `height` is the stepped height, and a ledge of that many tiles is its limit.
const EXACT: &str = "exact=on height=3.5";

fn kept(level: Level, tuning: &Tuning) -> Kept {
    let survey = surveyed(&level, &tuning.params());
    Kept::new("map", Arc::new(level), &survey, true)
}

fn range(tuning: Tuning, levels: &[Kept], ledges: &[Ledge], knob: &'static Knob) -> Range {
    let (dial, progress) = (&Dial::new(tuning, None), &Progress::default());
    Ranging { dial, levels, ledges, budget: USUAL_BUDGET, progress }.of(knob).unwrap()
}

fn ledge(name: &str, rise: f64, reachable: bool) -> Ledge {
    Ledge {
        name: name.to_owned(),
        reachable,
        ..Ledge::unnamed(Tiles(rise), Tiles::ZERO, Moves::Run, true)
    }
}

/// Pillars, each `(gap before it, width, height)`, with the goal on the last.
fn pillars(all: &[(usize, usize, usize)]) -> Level {
    let row = |level: usize| {
        let mut row = ["#####", "S...."].get(level).unwrap_or(&".....").to_string();
        for (index, &(gap, width, height)) in all.iter().enumerate() {
            let is_goal = index + 1 == all.len() && level == height + 1;
            row += &".".repeat(gap);
            row += &(if level <= height {
                "#"
            } else if is_goal {
                "G"
            } else {
                "."
            })
            .repeat(width);
        }
        row
    };
    map(&(0..7).rev().map(row).collect::<Vec<_>>().join("\n"))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_full_search_keeps_all_just_inside_an_end_and_loses_something_just_outside(
        all in vec((0..5usize, 1..4usize, 0..4usize), 2..5),
        knob in select(vec![&knobs::HEIGHT, &knobs::RUN_SPEED, &knobs::APEX_TIME]),
    ) {
        let (tuning, level) = (Tuning::default(), pillars(&all));
        let before = surveyed(&level, &tuning.params());
        let found = range(tuning, &[kept(level.clone(), &tuning)], &[], knob);
        let loses_at = |value: f64| {
            let params = tuning.edited(&[Edit::number(knob, value)]).unwrap().params();
            let change = Change::between(&before, &surveyed(&level, &params));
            change.loses_a_prize() || !change.lost.is_empty()
        };
        for (end, outwards) in [(&found.lower, -found.step), (&found.upper, found.step)] {
            prop_assert!(!loses_at(end.value), "{found:?}");
            let outside = knob.tidy(end.value + outwards).number().unwrap();
            prop_assert!(end.limit.is_none() || end.value == found.now || loses_at(outside), "{found:?}");
        }
    }
}

#[test]
fn ledges_alone_set_both_ends() {
    let ledges = [ledge("crate", 2.0, true), ledge("secret", 5.0, false)];
    let Range { lower, upper, .. } = range(tuned(EXACT), &[], &ledges, &knobs::HEIGHT);
    assert!(
        (lower.value - 2.0).abs() < 0.03 && (upper.value - 5.0).abs() < 0.03,
        "{lower:?} {upper:?}"
    );
    assert_eq!(lower.limit.unwrap().loss, Loss::Ledge("crate".to_owned()));
    assert_eq!(upper.limit.unwrap().loss, Loss::LedgeGate("secret".to_owned()));
}

#[test]
fn the_level_with_the_highest_step_sets_the_end_and_one_with_no_ground_is_counted_apart() {
    let tuning = tuned(EXACT);
    let mut levels = [1, 3, 2].map(|step| kept(pillars(&[(0, 3, step)]), &tuning)).to_vec();
    levels[1].path = "highest".to_owned();
    levels.push(kept(map("S....  ....G  ....."), &tuned("run-speed=0.5")));
    let found = range(tuning, &levels, &[], &knobs::HEIGHT);
    // The goal is touched from beside its pillar sooner than its top is stood on.
    assert!((found.lower.value - 3.0).abs() < 0.03, "{found:?}");
    assert_eq!(found.lower.limit.unwrap().level.unwrap(), "highest");
    assert_eq!((found.upper.limit, found.idle), (None, 1));
}

#[test]
fn a_lost_gap_is_mended_by_the_least_change_of_another_knob() {
    let (old, new) = (tuned("run-speed=9"), tuned("run-speed=6"));
    let level = map("S...................G  ########.....########");
    let reaches = |tuning: &Tuning| surveyed(&level, &tuning.params()).goals[0].route().is_some();
    assert!(reaches(&old) && !reaches(&new));
    let (dial, progress) = (&Dial::new(new, None), &Progress::default());
    let old = (&kept(level.clone(), &old), &old);
    let fix = Rescue { dial, old, goal: 0, budget: USUAL_BUDGET, progress }.fix().unwrap();
    let [Edit { knob, value }] = fix.edits[..] else { panic!("{fix:?}") };
    assert_ne!(knob, &knobs::RUN_SPEED);
    assert!(reaches(&new.edited(&fix.edits).unwrap()), "{fix:?}");
    let half_way = f64::midpoint(value.number().unwrap(), knob.get(&new).number().unwrap());
    assert!(!reaches(&new.edited(&[Edit::number(knob, half_way)]).unwrap()), "{fix:?}");
}
