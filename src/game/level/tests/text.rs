use super::{drawn, read, read_among, read_with, refusal, solid};
use crate::game::level::{Options, Place};
use crate::jump::sim::Cell;
use crate::jump::tuning::TuningFile;

const CLEAN: &str = "..G.G\n.SG.-\n#/\\^C\n";

#[test]
fn goal_tiles_that_touch_are_one_goal() {
    let level = read(CLEAN);
    assert_eq!(
        (drawn(&level).as_str(), level.world.start),
        (r"..G.G ..G.- #/\^C", Cell { col: 1, row: 1 })
    );
    assert_eq!(level.goals.iter().map(|goal| goal.cells.len()).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_map_as_people_type_it_reads_as_the_clean_one() {
    let typed = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n"),
        CLEAN.replace('.', " "),
        CLEAN.to_lowercase(),
        CLEAN.trim_end().to_owned(),
        format!("\n\n    {}\n\n", CLEAN.replace('\n', "\n    ")),
        format!("\u{feff}{CLEAN}"),
    ];
    for text in typed {
        let level = read_among(&[("map.txt", &text)], &Options::default());
        assert_eq!(level.unwrap().world, read(CLEAN).world, "{text:?}");
    }
}

#[test]
fn in_a_map_of_spaces_blank_and_short_rows_are_sky() {
    assert_eq!(drawn(&read("\n S\n### #\n")), "..... ..... ###.#");
}

#[test]
fn another_legend_is_refused_with_its_characters_until_solid_names_them() {
    let map = "--?-\n-E--\nXXXS\n";
    let message = refusal(map, &Options::default());
    assert!(
        message.starts_with("row 0, column 2") && message.contains("`-` (6), `X` (3)"),
        "{message}"
    );
    assert_eq!(drawn(&read_with(map, &solid("XS?"))), "..#. .... ####");
    assert!(refusal(map, &solid("#")).contains("matches nothing"));
}

#[test]
fn an_ambiguous_map_is_refused_with_the_cause() {
    let long = "#".repeat(3000) + &"\n#".repeat(3000);
    for (map, cause) in
        [("S.S\n###", "0,0, 2,0"), ("S\t.\n###", "tab"), (" \n", "empty"), (&long, "limit")]
    {
        let message = refusal(map, &Options::default());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_start_or_goal_must_be_in_the_open() {
    let at = |col, row| Place::Cell(Cell { col, row });
    let buried = Options { start: Some(at(0, 2)), ..Options::default() };
    assert!(refusal(CLEAN, &buried).ends_with("the first free cell above it is 0,1"));
    let outside = Options { goals: vec![at(5, 0)], ..Options::default() };
    assert!(refusal(CLEAN, &outside).starts_with("--goal 5,0 is outside the map"));
}

#[test]
fn a_grid_of_numbers_reads_the_same_from_any_exporter() {
    let grids = [
        "0,0,2\n1,0,1\n",
        "0,0,2,\r\n1,0,1,\r\n",
        "-1,-1,1\n0,-1,0",
        "Level 1\nsep=;\n0;0;2\n;;\n1;0;1\n;;\n",
        "0.0,0.0,2.0e+00\n1.0,0.0,1.0",
        ",,2\n1,,1",
    ];
    for grid in grids {
        assert_eq!(
            drawn(&read_among(&[("a.csv", grid)], &Options::default()).unwrap()),
            "..# #.#",
            "{grid:?}"
        );
    }
    let dirty = read_among(&[("a.csv", "0,0,2\n1,n/a,1")], &Options::default()).unwrap_err();
    assert!(dirty.ends_with("row 1, column 1: `n/a` is not a tile number"), "{dirty}");
}

#[test]
fn the_level_table_fills_in_what_the_flags_leave_out() {
    let table = "[level]\nsolid = [1, 3]\nhazard = 'Lava'\nstart = '3,12'\ngoal = [[4, 5], [6, 7]]";
    let file = TuningFile::parse(table.to_owned(), "t.toml").unwrap();
    let options =
        Options { hazard: super::what("none"), ..Options::default() }.over(&file).unwrap();
    assert_eq!((options.solid, options.hazard), (super::what("1,3"), super::what("none")));
    assert_eq!(
        (options.start, options.goals.len()),
        (Some(Place::Cell(Cell { col: 3, row: 12 })), 2)
    );
}
