use std::io::Write;

use base64::Engine;
use serde_json::json;

use super::{drawn, layer, objects, read, read_among, refusal, tmx};
use crate::game::level::Options;
use crate::jump::sim::Cell;

/// The second tile of the bottom row is flipped.
const TILES: [u32; 12] = [0, 0, 0, 1, 0, 0, 0, 0, 1, 0x8000_0001, 0, 1];
const PICTURE: &str = "...# .... ##.#";
/// `TILES`, packed by Python's `base64`, `zlib`, `gzip` and `zstandard`.
const PACKED: [(&str, &str); 4] = [
    ("", "AAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAgAAAAAABAAAA"),
    ("zlib", "eJxjYEAARgZMwAjBDTA2AAT0AIU="),
    ("gzip", "H4sIAAAAAAACA2NgQABGBkzACMENMDYA1N3cjDAAAAA="),
    ("zstd", "KLUv/SAwxQAAYAAAAQABAACAAQAAAAQAIOhmAIDHG8AC"),
];

fn ground(attributes: &str, data: &str) -> String {
    tmx(&format!("<layer name='Ground'><data {attributes}>\n  {data}\n</data></layer>"))
}

pub fn tmj(layers: &serde_json::Value) -> String {
    json!({ "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": layers })
        .to_string()
}

#[test]
fn every_layer_encoding_gives_the_same_tiles() {
    let mut maps = vec![
        ground("encoding='csv'", &TILES.map(|tile| tile.to_string()).join(",\r\n")),
        ground(
            "",
            &TILES.map(|gid| format!("<tile gid='{gid}'/>")).concat().replace(" gid='0'", ""),
        ),
        tmj(&json!([{ "type": "tilelayer", "name": "Ground", "data": TILES }])),
    ];
    for (compression, data) in PACKED {
        maps.push(ground(&format!("encoding='base64' compression='{compression}'"), data));
        maps.push(tmj(&json!([{
            "type": "tilelayer", "name": "Ground", "encoding": "base64", "compression": compression, "data": data,
        }])));
    }
    for map in maps {
        assert_eq!(drawn(&read(&map)), PICTURE, "{map}");
    }
}

#[test]
fn data_of_the_wrong_length_or_kind_is_refused_with_its_layer() {
    let cases = [
        (ground("encoding='csv'", "1,1,1"), "3 tiles where its size needs 12"),
        (ground("encoding='base64' compression='zlib'", PACKED[2].1), "zlib data is damaged"),
        (ground("encoding='base64' compression='lzma'", PACKED[1].1), "`lzma`"),
        (ground("encoding='csv'", "1,x"), "`x` is not a tile number"),
    ];
    for (map, cause) in cases {
        let message = refusal(&map, &Options::default());
        assert!(message.starts_with("layer `Ground`") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_layer_is_unpacked_no_further_than_its_size() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[1; 200_000]).unwrap();
    let mut packed = packer.finish().unwrap();
    // Reading to the end would meet this damage instead.
    packed.truncate(packed.len() - 8);
    // A window of 2 GB, then blocks that each repeat a byte 131,072 times and never end.
    let endless = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3][..], &[2, 0, 16, 1].repeat(4)].concat();
    for (compression, packed) in [("zlib", packed), ("zstd", endless)] {
        let data = base64::engine::general_purpose::STANDARD.encode(packed);
        let map = ground(&format!("encoding='base64' compression='{compression}'"), &data);
        let message = refusal(&map, &Options::default());
        assert!(message.contains("more than the 12 tiles"), "{message}");
    }
}

#[test]
fn a_huge_size_is_refused_wherever_it_is_declared() {
    let chunk = |x: i32| format!("<chunk x='{x}' y='{x}' width='1' height='1'>1</chunk>");
    let far_apart = ground("encoding='csv'", &(chunk(0) + &chunk(899_999)));
    let maps = [
        ground("encoding='csv'", "1").replace("\"4\" height=\"3\"", "'900000' height='900000'"),
        tmx(
            "<layer name='Ground' width='900000' height='900000'><data encoding='csv'>1</data></layer>",
        ),
        far_apart.replace("<map", "<map infinite='1'"),
    ];
    for map in maps {
        let message = refusal(&map, &Options::default());
        assert!(message.starts_with("900000 x 900000 tiles is over the limit"), "{message}");
    }
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunks = "<chunk x='-4' y='-2' width='2' height='2'>0,0,1,1</chunk>\
        <chunk x='0' y='0' width='2' height='2'>0,1,1,1</chunk>";
    let player = objects("Things", "<object name='Player' x='-40' y='-16'/>");
    let xml = ground("encoding='csv'", chunks)
        .replace("<map", "<map infinite='1'")
        .replace("</map>", &(player + "</map>"));
    let json = tmj(&json!([
        { "type": "tilelayer", "name": "Ground", "chunks": [
            { "x": -4, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 1] },
            { "x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 1, 1, 1] },
        ] },
        { "type": "objectgroup", "name": "Things", "objects": [{ "name": "Player", "x": -40, "y": -16 }] },
    ]));
    for map in [xml, json.replacen('{', "{\"infinite\":true,", 1)] {
        let level = read(&map);
        assert_eq!(drawn(&level), "...... ##.... .....# ....##");
        assert_eq!(level.world.start, Cell { col: 1, row: 0 });
    }
}

#[test]
fn an_external_tileset_says_what_its_tiles_are() {
    let xml = "<tileset tilewidth='16' tileheight='16'>\
        <tile id='0'><properties><property name='collides' type='bool' value='true'/></properties></tile>\
        <tile id='1'><properties><property name='collides' type='bool' value='false'/></properties></tile>\
        <tile id='2' class='Spikes'/></tileset>";
    let collides = |on| json!([{ "name": "collides", "type": "bool", "value": on }]);
    let json = json!({ "tiles": [
        { "id": 0, "properties": collides(true) }, { "id": 1, "properties": collides(false) }, { "id": 2, "type": "Spikes" },
    ] });
    let old_json = json!({
        "tileproperties": { "0": { "collides": true }, "1": { "collides": false } }, "tiles": { "2": { "type": "Spikes" } },
    });
    let map = tmx(&format!(
        "<tileset firstgid='5' source='../sets/a'/>{}",
        layer("Tiles", "0000 0607 5555")
    ));
    for tileset in [xml.to_owned(), json.to_string(), old_json.to_string()] {
        let level = read_among(&[("maps/m.tmx", &map), ("sets/a", &tileset)], &Options::default());
        assert_eq!(drawn(&level.unwrap()), ".... ...^ ####", "{tileset}");
    }
    let alone = read_among(&[("m.tmx", &map)], &Options::default()).unwrap();
    assert!(alone.skipped.iter().any(|line| line.starts_with("`../sets/a`: missing")), "{alone:?}");
}

#[test]
fn a_flipped_ramp_faces_the_other_way() {
    let ramp = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='1'><objectgroup>\
        <object x='0' y='16'><polygon points='0,0 16,0 16,-16'/></object></objectgroup></tile></tileset>";
    let (across, down, diagonal) = (2_u32 | 1 << 31, 2 | 1 << 30, 2 | 1 << 29);
    let map = ground("encoding='csv'", &format!("0,0,0,0,2,{across},{down},{diagonal},1,1,1,1"));
    // Upside down it is a ceiling, which a text map has no sign for.
    assert_eq!(drawn(&read(&map.replace("<layer", &format!("{ramp}<layer")))), r".... /\#/ ####");
}

#[test]
fn collision_objects_look_like_the_nearest_tiles() {
    let cases = [
        ("<object x='1' y='31' width='46' height='17'/>", ".... .... ###."),
        ("<object x='32' y='16' width='32' height='16' rotation='90'/>", ".... .#.. .#.."),
        ("<object gid='1' x='16' y='48' width='32' height='16'/>", ".... .... .##."),
        (
            "<object x='0' y='48'><polygon points='0,0 32,-32 64,-32 64,0'/></object>",
            ".... ./## /###",
        ),
    ];
    for (object, picture) in cases {
        assert_eq!(drawn(&read(&tmx(&objects("Collisions", object)))), picture, "{object}");
    }
}

#[test]
fn a_group_moves_its_layers_and_a_template_names_its_objects() {
    let hero = objects("Things", "<object template='hero.tx' x='32' y='16'/>");
    let map =
        tmx(&format!("<group offsety='16'>{}{hero}</group>", layer("Ground", "0000 1111 0000")));
    let template = "<template><object gid='9' width='16' height='32'/></template>";
    let level = read_among(&[("m.tmx", &map), ("hero.tx", template)], &Options::default()).unwrap();
    assert_eq!(
        (drawn(&level).as_str(), level.world.start),
        (".... .... ####", Cell { col: 2, row: 1 })
    );
}

#[test]
fn what_is_not_a_side_on_map_says_what_it_is() {
    let cases = [
        (tmx("").replace("orthogonal", "isometric"), "`isometric`"),
        ("<tileset/>".to_owned(), "a Tiled tileset"),
        (tmx("<layer>"), "not XML"),
        (tmj(&json!([])).replace("[]}", "["), "cut short"),
        (tmx(&"<group>".repeat(5000)), "64 levels"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx("&a;")), "entities"),
    ];
    for (map, cause) in cases {
        let message = refusal(&map, &Options::default());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_thin_object_or_a_line_is_a_floor_at_its_true_height() {
    let thin = "<object x='16' y='36' width='32' height='4'/>";
    for object in [thin, "<object x='16' y='36'><polyline points='0,0 32,0'/></object>"] {
        let world = read(&tmx(&objects("Collisions", object))).world;
        assert_eq!(world.feet_at(Cell { col: 1, row: 2 }).1.0, 0.75, "{object}");
    }
}

#[test]
fn tiles_lie_where_tiled_draws_them() {
    let set = |attributes: &str, inside: &str| {
        format!("<tileset firstgid='1' {attributes}>{inside}</tileset>")
    };
    let (small, one) = ("tilewidth='16' tileheight='16'", layer("Ground", "0000 0000 0100"));
    let lower_half =
        "<tile id='0'><objectgroup><object y='8' width='16' height='8'/></objectgroup></tile>";
    let cases = [
        (set("tilewidth='32' tileheight='32'", "") + &one, ".... .##. .##."),
        (set("tilewidth='32' tileheight='32' tilerendersize='grid'", "") + &one, ".... .... .#.."),
        (set(small, "<tileoffset x='16' y='-16'/>") + &one, ".... ..#. ...."),
        (
            set(
                small,
                "<tile id='0' x='64' width='48' height='16'><image width='256' height='256'/></tile>",
            ) + &one,
            ".... .... .###",
        ),
        (set(small, "") + &one.replace("<layer", "<layer offsetx='8'"), ".... .... .##."),
        (
            set(small, lower_half)
                + &objects("Ground", "<object gid='1' y='48' width='32' height='32'/>"),
            ".... .... ##..",
        ),
        (
            set(small, lower_half)
                + &objects("Ground", "<object gid='1073741825' y='48' width='32' height='32'/>"),
            ".... ##.. ....",
        ),
    ];
    for (inside, picture) in cases {
        assert_eq!(drawn(&read(&tmx(&inside))), picture, "{inside}");
    }
}

#[test]
fn a_class_gives_its_members_as_properties() {
    let xml = "<tileset><tile id='1'><properties><property name='physics' type='class'><properties>\
        <property name='oneWay' type='bool' value='true'/></properties></property></properties></tile></tileset>";
    let json = json!({ "tiles": [{ "id": 1, "properties": [{ "name": "physics", "type": "class", "value": { "oneWay": true } }] }] });
    let map =
        tmx(&format!("<tileset firstgid='1' source='a'/>{}", layer("Ground", "0000 0220 1111")));
    for tileset in [xml.to_owned(), json.to_string()] {
        let level = read_among(&[("m.tmx", &map), ("a", &tileset)], &Options::default());
        assert_eq!(drawn(&level.unwrap()), ".... .--. ####", "{tileset}");
    }
}

#[test]
fn a_hidden_layer_is_a_draft_only_beside_a_visible_one_that_does_its_job() {
    let hidden = |name| layer(name, "0000 1111 0000").replace("<layer", "<layer visible='0'");
    let with = |name| drawn(&read(&tmx(&(layer("Ground", "0000 0000 1111") + &hidden(name)))));
    assert_eq!(with("Invisible walls"), ".... #### ####");
    assert_eq!(
        (with("Ground old"), with("Collision")),
        (".... .... ####".into(), ".... #### ....".into())
    );
}

#[test]
fn a_world_joins_its_maps_by_list_or_by_pattern() {
    let (low, high) =
        (tmx(&layer("Ground", "0000 0000 1111")), tmx(&layer("Ground", "0000 1111 0000")));
    let listed =
        json!({ "maps": [{ "fileName": "m_0_0.tmx" }, { "fileName": "m_1_0.tmx", "x": 64 }] });
    let matched = json!({ "patterns": [{ "regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 64, "multiplierY": 48 }] });
    for world in [listed.to_string(), matched.to_string()] {
        let files = [("all.world", world.as_str()), ("m_0_0.tmx", &low), ("m_1_0.tmx", &high)];
        assert_eq!(
            drawn(&read_among(&files, &Options::default()).unwrap()),
            "........ ....#### ####...."
        );
    }
}
