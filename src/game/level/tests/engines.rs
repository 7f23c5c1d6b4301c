//! Unity and PICO-8.

use super::{drawn, read_among, what};
use crate::game::level::{Level, Options};
use crate::jump::sim::Cell;

/// A game object with a transform and these components, numbered from `id`.
fn object(id: u32, name: &str, (x, y): (f64, f64), components: &[&str]) -> String {
    let transform = format!(
        "Transform:\n  m_LocalPosition: {{x: {x}, y: {y}, z: 0}}\n  m_Father: {{fileID: 0}}"
    );
    let all = [transform.as_str()].into_iter().chain(components.iter().copied());
    let all = (id + 1..)
        .zip(all)
        .map(|(own, body)| format!("--- !u!4 &{own}\n{body}\n  m_GameObject: {{fileID: {id}}}\n"));
    format!("--- !u!1 &{id}\nGameObject:\n  m_Name: {name}\n") + &all.collect::<String>()
}

fn unity(objects: &[String]) -> Level {
    let player =
        ["Rigidbody2D:\n  m_BodyType: 0", "CapsuleCollider2D:\n  m_Size: {x: 0.5, y: 1.5}"];
    let scene =
        format!("%YAML 1.1\n{}{}", object(10, "Player", (0.5, -1.25), &player), objects.concat());
    read_among(&[("Assets/a.unity", &scene)], &Options::default()).unwrap()
}

fn tilemap(cells: &[(i32, i32, u32)]) -> String {
    let cell = |(x, y, flags): &(i32, i32, u32)| {
        format!(
            "\n  - first: {{x: {x}, y: {y}, z: 0}}\n    second:\n      m_TileIndex: 0\n      m_AllTileFlags: {flags}"
        )
    };
    format!("Tilemap:\n  m_Tiles:{}", cells.iter().map(cell).collect::<String>())
}

const ON: &str = "TilemapCollider2D:\n  m_Enabled: 1";

#[test]
fn unity_counts_y_up_and_a_tilemap_needs_a_collider() {
    let ground = tilemap(&[(0, -3, 1 << 30), (1, -3, 1 << 31), (2, -3, 3), (3, -3, 1 << 30)]);
    let shelf = [
        "BoxCollider2D:\n  m_Size: {x: 2, y: 0.2}\n  m_UsedByEffector: 1",
        "PlatformEffector2D:\n  m_UseOneWay: 1",
    ];
    let level = unity(&[
        object(20, "Ground", (0.0, 0.0), &[&ground, ON]),
        object(30, "Trees", (0.0, 0.0), &[&tilemap(&[(1, -2, 1 << 30)])]),
        object(40, "Shelf", (3.0, -0.1), &shelf),
        object(50, "Finish", (3.5, -1.5), &["BoxCollider2D:\n  m_IsTrigger: 1"]),
    ]);
    assert_eq!(
        (drawn(&level).as_str(), level.world.start),
        ("..-- ...G ##.#", Cell { col: 0, row: 1 })
    );
    assert_eq!(level.measures.unwrap().body, Some((0.5, 1.5)));
}

#[test]
fn a_composites_finished_outline_stands_for_its_tiles() {
    let composite = "CompositeCollider2D:\n  m_CompositePaths:\n    m_Paths:\n    - - {x: 0, y: -3}\n      - {x: 3.003, y: -3}\n      \
        - {x: 3.003, y: -1}\n      - {x: 2, y: -2}\n      - {x: 0, y: -2}";
    let tiles = tilemap(&[(0, -3, 1 << 30), (1, -3, 1 << 30), (2, -3, 1 << 30), (2, -2, 1 << 30)]);
    let merged = format!("{ON}\n  m_UsedByComposite: 1");
    let with = |composite| {
        drawn(&unity(&[object(20, "Ground", (0.0, 0.0), &[&tiles, &merged, composite])]))
    };
    assert_eq!(with(composite), "... ../ ###");
    assert_eq!(with("CompositeCollider2D:\n  m_CompositePaths:\n    m_Paths: []"), "... ..# ###");
}

/// Sprite 2 has flag 0, and sprite 3 has flag 1.
fn cart(code: &str, options: &Options) -> Level {
    let second_screen = format!("{}0202", "00".repeat(12));
    let cart = format!(
        "pico-8 cartridge\n__lua__\n{code}\n__gff__\n00000102\n__map__\n00010000\n02020302{second_screen}\n"
    );
    read_among(&[("game.p8", &cart)], options).unwrap()
}

#[test]
fn a_carts_flags_mean_what_its_code_tests_them_for() {
    let corner = |level: Level| {
        level.rows()[..2].iter().map(|row| row[..4].to_owned()).collect::<Vec<_>>().join(" ")
    };
    let plain = Options::default();
    assert_eq!(corner(cart("", &plain)), ".S.. ##.#");
    assert_eq!(corner(cart("-- deadly\nif fget(t,1) then", &plain)), ".S.. ##^#");
    assert_eq!(corner(cart("function solid(x,y)\nreturn fget(mget(x,y),1)", &plain)), ".S.. ..#.");
    assert_eq!(
        corner(cart("", &Options { solid: what("flag 1, 2"), ..Options::default() })),
        ".S.. ####"
    );
}

#[test]
fn a_cart_that_shows_one_screen_at_a_time_has_rooms() {
    assert_eq!(cart("", &Options::default()).world.width(), 32);
    let second = cart("map(room.x*16,0)", &Options { room: what("1,0"), ..Options::default() });
    assert_eq!((second.world.width(), second.origin.col, second.rooms.len()), (16, 16, 2));
}

#[test]
fn tiles_are_painted_over_a_prefabs_and_an_animator_moves_a_platform() {
    let guid = |digit: &str| digit.repeat(32);
    let prefab = format!(
        "%YAML 1.1\n{}",
        object(20, "Ground", (0.0, 0.0), &[&tilemap(&[(0, -3, 1 << 31)]), ON])
    );
    let change = |path, value| {
        format!(
            "\n    - target: {{fileID: 22, guid: {}}}\n      propertyPath: m_Tiles.Array.{path}\n      value: {value}",
            guid("a")
        )
    };
    let changes = [change("size", 2), change("data[1].first.x", 3)].concat();
    let instance = format!(
        "--- !u!1001 &5\nPrefabInstance:\n  m_Modification:\n    m_Modifications:{changes}\n  m_SourcePrefab: {{fileID: 1, guid: {}}}\n",
        guid("a")
    );
    let animator = format!("Animator:\n  m_Controller: {{fileID: 1, guid: {}}}", guid("b"));
    let sign = "MonoBehaviour:\n  m_Text: 'Ride\n\n'";
    let raft = object(30, "Raft", (0.5, -0.5), &["BoxCollider2D:", &animator, sign]);
    let keys = [(0, 0.5), (1, 2.5), (2, 0.5)]
        .map(|(time, x)| format!("\n      - time: {time}\n        value: {{x: {x}, y: -0.5}}"));
    let clip = format!(
        "%YAML 1.1\n--- !u!74 &1\nAnimationClip:\n  m_PositionCurves:\n  - curve:\n      m_Curve:{}\n    path: \n  \
         m_AnimationClipSettings:\n    m_StopTime: 2\n    m_LoopTime: 1\n",
        keys.concat()
    );
    let files = [
        ("Assets/a.unity", format!("%YAML 1.1\n{instance}{raft}")),
        ("Assets/g.prefab", prefab),
        ("Assets/g.prefab.meta", format!("guid: {}", guid("a"))),
        ("Assets/r.controller", format!("  m_Motion: {{fileID: 1, guid: {}, type: 2}}", guid("c"))),
        ("Assets/r.controller.meta", format!("guid: {}", guid("b"))),
        ("Assets/r.anim", clip),
        ("Assets/r.anim.meta", format!("guid: {}", guid("c"))),
    ];
    let files: Vec<(&str, &str)> =
        files.iter().map(|(name, text)| (*name, text.as_str())).collect();
    let level = read_among(&files, &Options::default()).unwrap();
    let track = level.world.platforms[0].track(&level.world);
    assert_eq!((drawn(&level).as_str(), track.left, track.right), (".... .... #..#", 0.0, 3.0));
    assert!(
        !level.skipped.iter().any(|line| line.contains("could not be read")),
        "{:?}",
        level.skipped
    );
}
