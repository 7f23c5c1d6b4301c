use proptest::collection::vec;
use proptest::prelude::{prop_assert, proptest};
use proptest::sample::select;

use super::surfaces::Surfaces;
use super::{Change, Footing, Progress, Survey, USUAL_BUDGET, Verdict};
use crate::base::units::{Seconds, Tiles};
use crate::game::level::Level;
use crate::judge::reach::tests::map as level;
use crate::judge::reach::{Moves, Reach};
use crate::jump::sim::{
    Cell, JumpKind, Params, Platform, Point, Repeat, Script, State, Tile, replay,
};
use crate::jump::tuning::presets;
use crate::jump::tuning::tests::{any_tuning, seeded, tuned};

fn preset(name: &str) -> Params {
    presets::find(name).unwrap().tuning().unwrap().params()
}

/// Also checks that each route ends on its goal, with no death on the way.
fn survey_within(level: &Level, params: &Params, budget: u64) -> Survey {
    let survey =
        Survey::after(&Script::default(), level, params, (budget, &Progress::default()), None)
            .unwrap();
    for (goal, route) in level.goals.iter().zip(survey.goals.iter().map(Verdict::route)) {
        let Some(route) = route else { continue };
        let start = State::start(params, &level.world);
        let samples: Vec<_> = replay(params, &level.world, start, route.script.0.clone()).collect();
        assert!(samples.iter().all(|sample| sample.events.died.is_none()));
        let touched = samples.last().unwrap().events.goal;
        assert!(touched.is_some_and(|cell| goal.cells.contains(&cell)), "{}", route.script);
    }
    survey
}

fn survey(level: &Level, params: &Params) -> Survey {
    let survey = survey_within(level, params, USUAL_BUDGET);
    assert!(survey.complete);
    survey
}

fn reaches(level: &Level, params: &Params) -> bool {
    survey(level, params).goals[0].route().is_some()
}

#[test]
fn a_goal_takes_nothing_from_what_is_reached() {
    let rows = "\
        .....................G ...................... ........#.....#.##.... ...................... \
        #..................... #...........###....... #................##.#. #.......##..........#. \
        ....................#. .............^^.....#. ....................#. ...........^#.......#. \
        S#.....#^^..#......... ######################";
    let reached = |rows: &str| survey(&level(rows), &preset("celeste")).coverage().0;
    assert!(reached(rows) >= reached(&rows.replace('G', ".")));
}

#[test]
fn a_route_jumps_in_the_air_only_where_it_must() {
    let level = level("S.......................G #####..######..##########");
    let survey = survey(&level, &tuned("air-jumps=2").params());
    let mut launches = survey.goals[0]
        .route()
        .unwrap()
        .samples(&level.world)
        .filter_map(|sample| sample.events.jumped);
    assert!(launches.all(|launch| launch.kind != JumpKind::Air));
}

/// A run-up, a pit, and a ledge that is `rise` higher. Its goal is too far back to touch in passing.
fn crossing(rise: i32, gap: usize) -> Level {
    let (near, far) = ((-rise).max(0), rise.max(0));
    let part = |level: i32, top: i32, width: usize, mark: &str| match level - top {
        ..=0 => "#".repeat(width),
        1 => format!("{mark:.<width$}"),
        _ => ".".repeat(width),
    };
    let row = |n| part(n, near, 6, "S") + &".".repeat(gap) + &part(n, far, 5, "....G");
    level(&(0..=near + far + 1).rev().map(row).collect::<Vec<_>>().join("\n"))
}

/// The tutorial's jump peaks at 57.15 px.
#[test]
fn a_ledge_just_under_the_published_apex_is_reached_and_one_just_over_is_not() {
    for (tile, reached) in [(14.28, true), (14.29, false)] {
        let mut params = preset("ebitengine-tutorial");
        params.tile.0 = tile;
        assert_eq!(reaches(&crossing(4, 0), &params), reached, "4 tiles of {tile} px");
    }
}

/// The table allows a take-off from the last pixel, and a runner's last step may fall short of it.
#[test]
fn the_search_crosses_what_the_table_allows_and_nothing_more() {
    let cases = [
        ("starter", 0),
        ("starter", 2),
        ("starter", -3),
        ("ebitengine-tutorial", 1),
        ("mega-man", 0),
        ("double-jump", 4),
    ];
    for (name, rise) in cases {
        let params = preset(name);
        let limit = Reach::of(&params).limit(Tiles(rise.into()), Moves::AirJumps).unwrap().0;
        let stride = (params.run.speed * params.dt / params.tile).0;
        let gap = limit.round();
        for (spare, reached) in [(stride + 0.01, true), (-0.01, false)] {
            let mut sized = params;
            sized.body.width += Tiles(gap - limit + spare) * params.tile;
            let seen = reaches(&crossing(rise, gap as usize), &sized);
            assert_eq!(seen, reached, "{name}: rise {rise}, gap {gap}, {spare} to spare");
        }
    }
}

/// The default jump peaks at 3.33 tiles and crosses 5.55 from a run.
#[test]
fn a_jump_that_breaks_the_sizing_rule_is_marked() {
    for (rise, gap, tight) in [(0, 4, false), (0, 5, true), (2, 0, false), (3, 0, true)] {
        let survey = survey(&crossing(rise, gap), &tuned("").params());
        let marked = survey.goals[0].route().unwrap().tight_jumps();
        let marked: Vec<_> = marked.map(|jump| (jump.rise.0, jump.gap.0)).collect();
        assert_eq!(marked, Vec::from_iter(tight.then_some((rise.into(), gap as f64))));
    }
}

#[test]
fn a_route_goes_round_a_tight_jump_when_it_can() {
    let level = level("..........G  ......#####  ......#####  S..#..#####  ###########");
    let survey = survey(&level, &preset("starter"));
    assert_eq!(survey.goals[0].route().unwrap().tight_jumps().count(), 0);
}

#[test]
fn a_goal_not_found_names_the_jump_that_fails() {
    let survey = survey(&crossing(0, 7), &preset("starter"));
    let Verdict::NotFound(Some(miss)) = &survey.goals[0] else { panic!("{survey:?}") };
    let jump = miss.onward.unwrap();
    assert_eq!((jump.from, jump.to), (Cell { col: 5, row: 0 }, Cell { col: 13, row: 0 }));
    assert_eq!(survey.coverage(), (6, 11));
}

#[test]
fn a_pit_is_a_trap_unless_it_has_a_way_out() {
    let traps = |floor: &str| {
        let pit = level(&format!("S.....  #..###  #..###  #..###  {floor}  ######"));
        survey(&pit, &preset("starter")).traps
    };
    assert_eq!(traps("#..###"), [[1, 2].map(|col| Cell { col, row: 4 })]);
    for way_out in ["##.###", "#...^#", "#...G#"] {
        assert!(traps(way_out).is_empty(), "{way_out}");
    }
}

#[test]
fn each_move_opens_what_is_closed_without_it() {
    let shaft = format!("..G  {}  S.#  ###", "..# ".repeat(6));
    let cases = [
        (shaft.as_str(), "", "air-jumps=2"),
        (shaft.as_str(), "", "wall-jump=1 wall-lock=0.05 wall-kick=0.5"),
        ("S..  ---  ..G  ###", "drop-through=0", "drop-through=0.2"),
        (
            shaft.as_str(),
            "dash-speed=30 dash-time=0.15",
            "dash-speed=30 dash-time=0.15 dash-directions=four",
        ),
        ("S..........G  #..........#", "", "dash-speed=30 dash-time=0.2"),
        ("S.........G  #....E....#  ...........", "", "stomp-height=3.5"),
        (&shaft.replace("S.", "S*"), "", "spring-height=10"),
        (&shaft.replace(".#", "H#"), "", "climb-speed=4"),
        (&shaft.replace("..#", "WW#"), "", "water-gravity=0.4 swim-stroke=6"),
    ];
    for (rows, without, with) in cases {
        let seen = [without, with].map(|flags| reaches(&level(rows), &tuned(flags).params()));
        assert_eq!(seen, [false, true], "{with}");
    }
}

#[test]
fn a_long_fall_is_steered_between_hazards() {
    let bend = |open: &str| format!("{open} {}", "^.......^ ".repeat(7));
    let (left, right) = (bend("^...^^^^^"), bend("^^^^^...^"));
    let shaft =
        format!("S........ #.......^ {} ^...G...^ #########", [left, right].concat().repeat(3));
    assert!(reaches(&level(&shaft), &tuned("max-fall=12").params()));
}

/// An empty room with a floor, a start and these boxes, each by its top left corner and its size.
fn room_with(boxes: &[(Point, Point)]) -> Level {
    let mut level = level(&format!("{} S........... ############", "............ ".repeat(8)));
    for &(at, size) in boxes.iter() {
        level.world.add_box(Tile::Solid, at, size);
    }
    level
}

/// The default jump peaks at 3.333 tiles, from a floor that is 9 tiles down.
#[test]
fn a_ledge_off_the_grid_is_judged_by_its_real_height() {
    for (top, footing) in [(5.68, Footing::Reached), (5.65, Footing::NotFound)] {
        let survey = survey(&room_with(&[((6.3, top), (2.2, 0.2))]), &tuned("").params());
        let ledge = [6, 7, 8].map(|col| survey.footing(Cell { col, row: 5 }));
        assert_eq!(ledge, [Some(footing); 3], "{top}");
        assert_eq!(survey.surfaces.len(), 12 + 3);
    }
}

#[test]
fn a_gentle_ramp_is_walked_up_and_every_cell_of_it_is_a_surface() {
    let mut level = room_with(&[]);
    level.world.add_polygon(Tile::Solid, &[(2.0, 9.0), (12.0, 5.5), (12.0, 9.0)]);
    let survey = survey(&level, &tuned("height=0.1").params());
    let (reached, all) = survey.coverage();
    assert!(reached == all && survey.footing(Cell { col: 11, row: 5 }).is_some(), "{survey:?}");
}

#[test]
fn a_platform_on_a_path_lifts_the_body_round_a_corner() {
    let mut level = room_with(&[((9.0, 1.0), (3.0, 0.5))]);
    let top = Cell { col: 10, row: 0 };
    assert_eq!(survey(&level, &tuned("").params()).footing(top), Some(Footing::NotFound));
    let path = [((1.5, 8.0), 0.0), ((1.5, 2.5), 1.0), ((5.0, 2.5), 1.5)];
    let path = path.map(|(at, time)| (at, Seconds(time))).into();
    level.world.platforms.push(Platform::new(Tiles(1.5), path, Repeat::BackAndForth));
    assert_eq!(survey(&level, &tuned("").params()).footing(top), Some(Footing::Reached));
}

#[test]
fn a_route_has_a_margin_unless_the_way_is_exactly_the_bodys_size() {
    let corridor = level("..###..  ..###..  ..###..  ..###..  S.....G  #######");
    for (flags, graze) in
        [("body-height=0.9", None), ("body-height=1", Some(Cell { col: 1, row: 4 }))]
    {
        let survey = survey(&corridor, &tuned(flags).params());
        assert_eq!(survey.goals[0].route().unwrap().graze, graze, "{flags}");
    }
}

#[test]
fn a_moving_platform_carries_the_body_over_a_gap_too_wide_to_jump() {
    let params = preset("starter");
    assert!(reaches(&level("S.........G  #==~~~~~~~#"), &params));
    assert!(!reaches(&level("S.........G  #=........#"), &params));
}

#[test]
fn a_retune_loses_what_the_way_back_gains() {
    let level = crossing(3, 0);
    let [high, low] =
        ["height=3.5", "height=2.5"].map(|flags| survey(&level, &tuned(flags).params()));
    let change = Change::between(&high, &low);
    assert_eq!(change.lost, (6..11).map(|col| Cell { col, row: 0 }).collect::<Vec<_>>());
    assert_eq!((&change.goals_lost[..], change.gained.len()), (&[0][..], 0));
    assert_eq!(Change::between(&low, &high).gained, change.lost);
}

#[test]
fn a_search_that_is_stopped_claims_nothing() {
    let (level, params) = (crossing(0, 4), preset("starter"));
    let short = survey_within(&level, &params, 0);
    assert_eq!((short.complete, &short.goals[..]), (false, &[Verdict::OutOfBudget][..]));
    assert!(Change::between(&survey(&level, &params), &short).lost.is_empty());
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        Survey::after(&Script::default(), &level, &params, (USUAL_BUDGET, &progress), None),
        None
    );
    assert!(progress.ticks() < 1000);
}

#[test]
fn a_sealed_room_costs_nothing_and_is_not_found() {
    let params = preset("celeste");
    let [open, sealed] = ["#####", "#.G.#"]
        .map(|row| survey(&level(&format!("S.... ##### {row} {row} #####")), &params));
    assert_eq!((sealed.coverage(), sealed.ticks), ((5, 8), open.ticks));
    assert!(matches!(sealed.goals[0], Verdict::NotFound(_)));
}

#[test]
fn each_added_stretch_of_map_costs_the_same() {
    let ticks = |copies: usize| {
        let rows = [".....##.....", "..#.........", "########..##"].map(|row| row.repeat(copies));
        let survey = survey(&level(&rows.join("\n")), &preset("starter"));
        assert!(survey.surfaces.iter().all(|(_, footing)| *footing == Footing::Reached));
        survey.ticks
    };
    let [short, middle, long] = [2, 6, 10].map(ticks);
    // A cost that grew as the square would double.
    assert!(4 * (long - middle) < 5 * (middle - short), "{short}, {middle}, {long}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_route_replays_on_any_map_with_any_tuning(
        tuning in any_tuning(),
        cells in vec(select(".............###-/\\^CG=*EHW".chars().collect::<Vec<_>>()), 48),
    ) {
        let rows: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
        let level = level(&format!("{} S....... ####.###", rows.join(" ")));
        let survey = survey_within(&level, &tuning.params(), 15_000);
        let is_marked = |&cell: &Cell| cell.row < 0 || survey.footing(cell) == Some(Footing::Trap);
        prop_assert!(survey.traps.iter().flatten().all(is_marked));
    }

    #[test]
    fn mashing_buttons_gets_nowhere_that_the_search_did_not(
        name in select(&["starter", "mega-man", "godot-template"][..]),
        cells in vec(select(&['.', '.', '.', '#'][..]), 40),
        presses in vec((select(&["L", "R", "J", "LJ", "RJ", "RJ"][..]), 1..30), 200),
    ) {
        let rows: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
        let (level, params) = (level(&format!("{} S....... ########", rows.join(" "))), preset(name));
        let (survey, surfaces) = (survey(&level, &params), Surfaces::of(&level.world, &params));
        let script: String = presses.iter().map(|(buttons, ticks)| format!("{buttons}*{ticks} ")).collect();
        let start = State::start(&params, &level.world);
        for sample in replay(&params, &level.world, start, script.parse::<Script>().unwrap().0) {
            for cell in surfaces.under(&params, &sample.state).map(|index| surfaces.get(index).cell) {
                prop_assert!(survey.footing(cell) != Some(Footing::NotFound), "{cell}");
            }
        }
    }
}
