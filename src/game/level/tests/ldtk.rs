use serde_json::{Value as Json, json};

use super::{drawn, read, read_among, read_with, refusal, solid, what};
use crate::game::level::Options;
use crate::jump::sim::Cell;

const VALUES: [u32; 6] = [0, 0, 2, 1, 3, 1];

fn instance(name: &str, kind: &str, key: &str, content: &Json) -> Json {
    json!({ "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, key: content })
}

fn grid(values: [u32; 6]) -> Json {
    instance("Collisions", "IntGrid", "intGridCsv", &json!(values))
}

fn room(name: &str, world_x: i32, layers: &Json) -> Json {
    json!({ "identifier": name, "worldX": world_x, "worldY": 0, "pxWid": 24, "pxHei": 16, "layerInstances": layers })
}

fn project(rooms: &[Json]) -> Json {
    let values = json!([{ "value": 1, "identifier": "dirt" }, { "value": 2, "identifier": "ladder" }, { "value": 3, "identifier": null }]);
    json!({ "jsonVersion": "1.5.3", "defs": { "layers": [{ "identifier": "Collisions", "intGridValues": values }] }, "levels": rooms })
}

/// The second room has the player.
pub fn two_rooms() -> String {
    let player = json!([{ "__identifier": "Player", "__pivot": [0.5, 1], "px": [12, 8], "width": 8, "height": 12 }]);
    let second = json!([
        instance("Things", "Entities", "entityInstances", &player),
        grid([0, 0, 0, 0, 1, 1])
    ]);
    project(&[room("Hall", -24, &json!([grid(VALUES)])), room("Cave", 0, &second)]).to_string()
}

fn in_room(name: &str) -> Options {
    Options { room: what(name), ..Options::default() }
}

#[test]
fn every_way_of_saving_a_level_gives_the_same_tiles() {
    let plain = room("A", 0, &json!([grid(VALUES)]));
    let mut worlds = project(&[]);
    worlds["worlds"] = json!([{ "levels": [plain] }]);
    let old =
        [(2, 1), (3, 0), (4, 2), (5, 0)].map(|(place, v)| json!({ "coordId": place, "v": v }));
    let old = room("A", 0, &json!([instance("Collisions", "IntGrid", "intGrid", &json!(old))]));
    let tiles = json!([0, 8, 16].map(|x| json!({ "px": [x, 8], "t": 0 })));
    let tiles = room("A", 0, &json!([instance("Ground", "Tiles", "gridTiles", &tiles)]));
    for file in [project(&[plain]), worlds, project(&[old]), project(&[tiles])] {
        assert_eq!(drawn(&read(&file.to_string())).replace('H', "."), "... ###", "{file}");
    }
}

#[test]
fn a_level_in_a_file_of_its_own_is_fetched_or_reported_missing() {
    let mut stub = room("A", 0, &Json::Null);
    stub["externalRelPath"] = json!("w/A.ldtkl");
    let (world, level) =
        (project(&[stub]).to_string(), room("A", 0, &json!([grid(VALUES)])).to_string());
    let files = [("w.ldtk", world.as_str()), ("w/A.ldtkl", level.as_str())];
    assert_eq!(drawn(&read_among(&files, &Options::default()).unwrap()), "..H ###");
    let missing = read_among(&files[..1], &Options::default()).unwrap_err();
    assert!(missing.ends_with("its level file `w/A.ldtkl` is missing"), "{missing}");
    let beside = read_among(&[files[1], files[0]], &Options::default()).unwrap();
    assert_eq!(drawn(&beside), "..H ###");
    // Alone, it has no names for its values.
    assert_eq!(drawn(&read(&level)), "..# ###");
}

#[test]
fn the_room_is_the_one_with_the_player_unless_another_is_named() {
    let level = read(&two_rooms());
    assert_eq!((drawn(&level).as_str(), level.world.start), ("... .##", Cell { col: 1, row: 0 }));
    assert_eq!(level.rooms, ["Hall", "Cave"]);
    for name in ["hall", "0"] {
        assert_eq!(drawn(&read_with(&two_rooms(), &in_room(name))), "..H ###");
    }
    let all = read_with(&two_rooms(), &in_room("all"));
    assert_eq!((drawn(&all).as_str(), all.world.start), ("..H... ###.##", Cell { col: 4, row: 0 }));
    assert!(refusal(&two_rooms(), &in_room("Attic")).ends_with("it has `Hall`, `Cave`"));
}

#[test]
fn solid_takes_int_grid_values_or_their_names() {
    let file = project(&[room("A", 0, &json!([grid(VALUES)]))]).to_string();
    for (typed, picture) in
        [("1", "..H #.#"), ("1,2", "..# #.#"), ("dirt 3", "..H ###"), ("Collisions", "..H ###")]
    {
        assert_eq!(drawn(&read_with(&file, &solid(typed))), picture, "{typed}");
    }
}

#[test]
fn a_huge_room_or_a_short_grid_is_refused() {
    let huge =
        two_rooms().replace("\"pxWid\":24,\"pxHei\":16", "\"pxWid\":7200000,\"pxHei\":7200000");
    assert!(refusal(&huge, &Options::default()).starts_with("900000 x 900000 tiles is over"));
    let short = two_rooms().replace("[0,0,0,0,1,1]", "[1,1]");
    assert!(refusal(&short, &Options::default()).contains("2 values for 3 x 2 tiles"));
}

#[test]
fn rooms_are_joined_only_within_one_world() {
    let world = |name, rooms: &[Json]| json!({ "identifier": name, "levels": rooms });
    let floor = |name, x| room(name, x, &json!([grid([0, 0, 0, 1, 1, 1])]));
    let mut file = project(&[]);
    file["worlds"] = json!([
        world("Day", &[floor("A", 0), floor("B", 24)]),
        world("Night", &[room("A", 0, &json!([grid(VALUES)]))])
    ]);
    assert_eq!(drawn(&read_with(&file.to_string(), &in_room("all"))), "...... ######");
    assert_eq!(drawn(&read_with(&file.to_string(), &in_room("Night/A"))), "..H ###");
}

#[test]
fn an_entity_that_is_a_point_marks_the_cell_that_it_is_in() {
    let exit = json!([{ "__identifier": "Exit", "__pivot": [0, 0], "px": [16, 0], "width": 0, "height": 0 }]);
    let layers =
        json!([instance("Things", "Entities", "entityInstances", &exit), grid([0, 0, 0, 1, 1, 1])]);
    assert_eq!(drawn(&read(&project(&[room("A", 0, &layers)]).to_string())), "..G ###");
}
