use super::{drawn, layer, objects, read, read_with, refusal, solid, tmx, what};
use crate::game::level::meaning::Meaning;
use crate::game::level::{Options, Place};
use crate::jump::sim::Cell;

const FLOOR: &str = "0000 0000 1111";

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
fn it_says_what_it_took_and_what_it_skipped() {
    let layers = [
        ("Coins", "1000 0000 0000"),
        ("Platforms", FLOOR),
        ("Lava", "0000 0001 0000"),
        ("Conveyors", "0100 0100 0000"),
    ];
    let level = read(&tmx(&layers.map(|(name, rows)| layer(name, rows)).concat()));
    assert_eq!(drawn(&level), "o... ...^ ####");
    assert_eq!(level.taken[0], "solid: 4 tiles of layer `Platforms`, by the layer's name");
    assert_eq!(
        level.skipped,
        ["2 tiles of layer `Conveyors`: not simulated, so no route uses them"]
    );
}

#[test]
fn a_collision_layer_replaces_the_ground_only_if_it_spans_the_level() {
    let with = |width: u32| {
        let blocker =
            objects("Static", &format!("<object x='0' y='16' width='{width}' height='16'/>"));
        drawn(&read(&tmx(&(layer("Ground", FLOOR) + &blocker))))
    };
    assert_eq!(with(64), ".... #### ....");
    assert_eq!(with(16), ".... #... ####");
}

#[test]
fn where_some_objects_are_marked_solid_the_rest_are_decoration() {
    let object = |x: u32, more: &str| {
        format!("<object x='{x}' y='32' width='16' height='16'>{more}</object>")
    };
    let marked = object(0, "<properties><property name='bodyType' value='static'/></properties>");
    let map = tmx(&objects("ground", &[marked, object(16, ""), object(32, "")].concat()));
    assert_eq!(drawn(&read(&map)), ".... .... #...");
}

#[test]
fn the_start_is_the_player_among_the_spawn_points() {
    let spawns = "<object name='Kiwi' x='8' y='32'/><object name='Start' x='40' y='32'/>\
        <object name='rock' type='item' x='16' y='16' width='16' height='16'/><object type='Exit' x='56' y='32'/>";
    let level = read(&tmx(&(layer("Ground", FLOOR) + &objects("Spawns", spawns))));
    assert_eq!(
        (drawn(&level).as_str(), level.world.start),
        (".... ...G ####", Cell { col: 2, row: 1 })
    );
}

#[test]
fn when_unsure_it_lists_the_candidates_and_a_flag_picks_one() {
    let map = tmx(&(layer("A", "0000 0300 1122") + &layer("B", "0004 0000 0000")));
    let candidates = "The candidates are the layers `A` [5 tiles: 1, 2, 3], `B` [1 tile: 4]";
    for options in [Options::default(), solid("C")] {
        assert!(refusal(&map, &options).ends_with(candidates));
    }
    let picks = [
        ("a", ".... .#.. ####"),
        ("A,B", "...# .#.. ####"),
        ("1,3", ".... .#.. ##.."),
        ("A:2-4", ".... .#.. ..##"),
    ];
    for (typed, picture) in picks {
        assert_eq!(drawn(&read_with(&map, &solid(typed))), picture, "{typed}");
    }
    let full = tmx(&layer("Ground", "1111 1111 1111"));
    assert!(refusal(&full, &Options::default()).ends_with("`Ground` [12 tiles: 1]"));
}

#[test]
fn flags_overrule_the_names() {
    let map = tmx(&[
        layer("Ground", FLOOR),
        layer("Spikes", "0000 0001 0000"),
        layer("Shelf", "0000 0100 0000"),
    ]
    .concat());
    let options = Options {
        hazard: what("none"),
        one_way: what("Shelf"),
        start: Some(Place::Cell(Cell { col: 1, row: 0 })),
        goals: vec![Place::Cell(Cell { col: 3, row: 1 })],
        ..Options::default()
    };
    let level = read_with(&map, &options);
    assert_eq!(
        (drawn(&level).as_str(), level.world.start),
        (".... .-.G ####", Cell { col: 1, row: 0 })
    );
}
