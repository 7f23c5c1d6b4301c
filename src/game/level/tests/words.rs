//! What names mean, and what the user says of a map.

use crate::game::level::meaning::Meaning;
use crate::game::level::{Options, Place};
use crate::jump::sim::Cell;
use crate::jump::tuning::TuningFile;

#[test]
fn names_are_read_by_their_words_in_any_spelling() {
    let cases = [
        ("COLLISIONS", Some(Meaning::Collision)),
        ("one_way_platforms", Some(Meaning::OneWay)),
        ("Don't Touch", Some(Meaning::Hazard)),
        ("PlayerDeathZone2", Some(Meaning::Hazard)),
        ("Moving Platforms", Some(Meaning::Moving)),
        ("EnemySpawn", Some(Meaning::Enemy)),
        ("killing_floor", Some(Meaning::Hazard)),
        ("Background walls", Some(Meaning::Scenery)),
        ("Window", None),
        ("Tile Layer 1", None),
    ];
    for (name, meaning) in cases {
        assert_eq!(Meaning::of(name), meaning, "{name}");
    }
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
