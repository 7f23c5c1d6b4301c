use std::path::Path;

use super::{drawn, read_among, what};
use crate::base::units::{Hertz, Ticks};
use crate::game::engines;
use crate::game::level::{Level, Options, Place, What};
use crate::jump::sim::{Cell, Tile};

/// With each start and body as Godot reported them.
#[test]
fn scenes_match_the_cells_that_godot_found_solid() {
    let scenes = [
        ("meadow", (2, 8), 16.0, (12.0, 16.0)),
        ("cavern", (3, 8), 16.0, (10.0, 14.0)),
        ("tower_tilemap", (4, 9), 18.0, (12.0, 18.0)),
        ("yard_scaled", (1, 7), 32.0, (24.0, 32.0)),
    ];
    for (name, (col, row), tile, body) in scenes {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/levels").join(name);
        let level = engines::read_level(&file.with_extension("tscn"), &Options::default()).unwrap();
        let truth = std::fs::read_to_string(file.with_extension("truth.txt")).unwrap();
        let read = drawn(&level).replace(['/', '\\'], "#").replace('G', ".");
        assert_eq!(read, truth.trim().replace('\n', " "), "{name}");
        let measures = level.measures.unwrap();
        assert_eq!(level.world.start, Cell { col, row }, "{name}");
        assert_eq!((measures.tile, measures.body), (Some(tile), Some(body)), "{name}");
    }
}

const SHAPES: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://thing.gd" id="script"]
[ext_resource type="PackedScene" path="res://other.tscn" id="other"]
[sub_resource type="RectangleShape2D" id="tile"]
size = Vector2(16, 16)
[sub_resource type="RectangleShape2D" id="floor"]
size = Vector2(96, 16)
[sub_resource type="RectangleShape2D" id="plank"]
size = Vector2(32, 3)
"#;

/// A body or an area with one shape. `more` goes after its position.
fn thing(name: &str, class: &str, shape: &str, (x, y): (f64, f64), more: &str) -> String {
    format!(
        "[node name=\"{name}\" type=\"{class}\" parent=\".\"]\nposition = Vector2({x}, {y})\n{more}\n\
         [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"{shape}\")\n"
    )
}

/// Six tiles of floor in row 2, with the player on the first.
fn yard(resources: &str, nodes: &str, others: &[(&str, &str)], options: &Options) -> Level {
    let scene = [
        SHAPES,
        resources,
        "[node name=\"Yard\" type=\"Node2D\"]\n",
        &thing("Floor", "StaticBody2D", "floor", (48.0, 40.0), ""),
        &thing("Player", "CharacterBody2D", "tile", (8.0, 24.0), ""),
        nodes,
    ];
    let scene = scene.concat();
    read_among(&[&[("yard.tscn", scene.as_str()), ("project.godot", "")], others].concat(), options)
        .unwrap()
}

fn with(nodes: &str, script: &str) -> Level {
    yard("", nodes, &[("thing.gd", script)], &Options::default())
}

const SCRIPTED: &str = "script = ExtResource(\"script\")";

#[test]
fn an_area_is_what_its_name_or_its_script_says() {
    let cases = [
        ("Spikes3", "", '^'),
        ("LevelExit", "", 'G'),
        ("JumpPad", "", '*'),
        ("Ladder", "", 'H'),
        ("Water", "", 'W'),
        ("Slime", "get_tree().reload_current_scene()", 'E'),
        ("Goo", "get_tree().reload_current_scene()", '^'),
        ("Arch", "get_tree().change_scene_to_file(next)", 'G'),
        ("Arch", "# get_tree().change_scene_to_file(next)", '.'),
        ("Coin", "body.take_damage(-1)", '.'),
        ("HurtBox", "", '.'),
    ];
    for (name, script, sign) in cases {
        let level = with(&thing(name, "Area2D", "tile", (56.0, 24.0), SCRIPTED), script);
        assert_eq!(drawn(&level), format!("...... ...{sign}.. ######"), "{name}: {script}");
    }
}

#[test]
fn a_correction_adds_to_what_was_found_and_may_miss() {
    let nodes = [
        thing("Spikes", "Area2D", "tile", (24.0, 24.0), ""),
        thing("Goo2", "Area2D", "tile", (40.0, 24.0), ""),
        thing("Door", "StaticBody2D", "tile", (56.0, 24.0), ""),
        thing("Heart", "Area2D", "tile", (72.0, 24.0), ""),
    ];
    let plain = yard("", &nodes.concat(), &[], &Options::default());
    assert_eq!(drawn(&plain), "...... .^.#.. ######");
    assert_eq!(
        plain.caveats[0].to_string(),
        "`Door` at 3,1 is taken as solid, but may open, break or move"
    );
    let goals = vec![Place::Named(What("heart".to_owned()))];
    let options =
        Options { hazard: what("Goo, Tar"), ignore: what("Door"), goals, ..Options::default() };
    let told = yard("", &nodes.concat(), &[], &options);
    assert_eq!((drawn(&told).as_str(), told.caveats.len()), ("...... .^^.G. ######", 0));
    assert_eq!(told.unmatched, ["Tar"]);
}

#[test]
fn a_box_off_the_grid_keeps_its_true_top() {
    let level = with(&thing("Shelf", "StaticBody2D", "plank", (50.0, 22.5), ""), "");
    let shape = level.world.shapes_in(Cell { col: 2, row: 1 })[0];
    // Its top is at 21 px of 48, and its left end at 34.
    assert_eq!((shape.tile, shape.top, shape.left), (Tile::Solid, [27.0 / 16.0; 2], 34.0 / 16.0));
}

/// Where the platform's left end is after so many seconds, in pixels.
fn platform_after(level: &Level, seconds: f64) -> (f64, f64) {
    let (x, y) =
        level.world.platforms[0].place(&level.world, Hertz(60.0), Ticks((seconds * 60.0) as u32));
    (x.0 * 16.0, (f64::from(level.world.height()) - y.0) * 16.0)
}

#[test]
fn a_platform_follows_its_animation() {
    let animation = r#"[sub_resource type="Animation" id="move"]
length = 2.0
loop_mode = 2
tracks/0/path = NodePath(".:position")
tracks/0/keys = { "times": PackedFloat32Array(0, 2), "values": [Vector2(32, 9.5), Vector2(64, 9.5)] }
[sub_resource type="AnimationLibrary" id="all"]
_data = { "move": SubResource("move") }
"#;
    let player = "[node name=\"Mover\" type=\"AnimationPlayer\" parent=\"Raft\"]\nlibraries = { \"\": SubResource(\"all\") }\n";
    let nodes = thing("Raft", "AnimatableBody2D", "plank", (32.0, 9.5), "") + player;
    let level = yard(animation, &nodes, &[], &Options::default());
    let places = [0.0, 1.0, 2.0, 3.0].map(|time| platform_after(&level, time));
    assert_eq!(places, [(16.0, 8.0), (32.0, 8.0), (48.0, 8.0), (32.0, 8.0)]);
    assert_eq!((level.rows()[0].as_str(), level.caveats.len()), (".==...", 0));
    let once = yard(&animation.replace("loop_mode = 2", ""), &nodes, &[], &Options::default());
    assert_eq!((once.world.platforms.len(), once.caveats.len()), (0, 1));
}

#[test]
fn a_scripted_platform_gets_a_guessed_path_or_none_and_says_which() {
    let raft = |more: &str| {
        thing("Raft", "AnimatableBody2D", "plank", (32.0, 9.5), &format!("{SCRIPTED}\n{more}"))
    };
    let script =
        "@export var offset = Vector2(0, -99)\n@export var speed := 16.0\nfunc f(d): position += d";
    let guessed = with(&raft("offset = Vector2(32, 0)"), script);
    assert_eq!(
        [1.0, 2.0, 3.0].map(|seconds| platform_after(&guessed, seconds).0),
        [32.0, 48.0, 32.0]
    );
    assert!(guessed.caveats[0].to_string().ends_with("guessed from its variables"));
    let unknown = with(&raft(""), "func f(t): position.x = sin(t)");
    assert!(unknown.caveats[0].to_string().ends_with("a path that its files do not give"));
}

#[test]
fn a_missing_or_looping_instance_is_left_out_and_said() {
    let instance = "[node name=\"Part\" parent=\".\" instance=ExtResource(\"other\")]\n";
    let looping = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://yard.tscn\" id=\"1\"]\n\
        [node name=\"Other\" instance=ExtResource(\"1\")]\n";
    for (others, cause) in
        [(&[][..], "other.tscn is missing"), (&[("other.tscn", looping)], "an instance of itself")]
    {
        let level = yard("", instance, others, &Options::default());
        assert!(level.caveats[0].to_string().contains(cause), "{:?}", level.caveats);
    }
    let binary = read_among(&[("a.scn", "RSRC\0\0")], &Options::default()).unwrap_err();
    assert!(binary.contains("save it as text"), "{binary}");
}

/// The cells are -10,-2 flipped across, and -9,-2. Godot 3.2 puts the point 7,2 of the first at 9,2.
#[test]
fn godot_3_places_a_flipped_tile_from_its_top_left() {
    let scene = r#"[gd_scene format=2]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 2, 7, 2, 7, 16, 0, 16 )
[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 8, 8 )
[sub_resource type="TileSet" id=3]
1/region = Rect2( 0, 0, 16, 16 )
1/shapes = [ { "shape": SubResource( 1 ), "one_way": false } ]
2/tile_mode = 1
2/autotile/tile_size = Vector2( 16, 16 )
2/shapes = [ { "autotile_coord": Vector2( 1, 0 ), "shape": SubResource( 2 ), "shape_transform": Transform2D( 1, 0, 0, 1, 8, 8 ) } ]
[node name="Map" type="TileMap"]
tile_set = SubResource( 3 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( -65546, 536870913, 0, -65545, 2, 1, -65544, 2, 0, -131081, 2, 0, -196618, 2, 1 )
"#;
    let level = read_among(&[("map.tscn", scene)], &Options::default()).unwrap();
    assert_eq!((level.origin, drawn(&level).as_str()), (Cell { col: -10, row: -4 }, "#. .. ##"));
    let shape = level.world.shapes_in(Cell { col: 0, row: 2 })[0];
    assert_eq!((shape.left, shape.top), (9.0 / 16.0, [14.0 / 16.0; 2]));
}
