use std::fs;

use tempfile::TempDir;

use super::*;
use crate::game::engines;

fn game(files: &[(&str, &str)]) -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let project = engines::open(folder.path()).unwrap();
    (folder, project)
}

fn scene(project: &Project, name: &str) -> Arc<Scene> {
    project.scene(&project.root.join(name)).unwrap()
}

fn place(project: &Project, saved: &Saved) -> String {
    let origin = &saved.origin;
    format!("{}:{} {}", project.shown(&origin.source.path), origin.line(), origin.written())
}

const JUMPS: &str = "extends CharacterBody2D\nfunc _physics_process(d):\n\tif Input.is_action_pressed(\"jump\"): velocity.y = -jump\n";
const HERO: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://hero.gd" id="1_a"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(12, 16)
[node name="Hero" type="CharacterBody2D" groups=["player"]]
script = ExtResource("1_a")
jump = 300.0
note = "two lines
[of text]"
[node name="Coyote" type="Timer" parent="."]
wait_time = 0.1
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")
[connection signal="timeout" from="Coyote" to="." method="fall"]
"#;

#[test]
fn a_godot_value_comes_from_the_outermost_scene_that_sets_it() {
    let fast = "[gd_scene format=3]\n[ext_resource path=\"res://Hero.tscn\" id=\"1\"]\n\
        [node name=\"Fast\" instance=ExtResource(\"1\")]\njump = -420.5\n";
    let level = "[gd_scene format=2]\r\n[ext_resource path=\"res://fast.tscn\" id=1]\r\n\
        [node name=\"Level\" type=\"Node2D\"]\r\n[node name=\"P\" parent=\".\" instance=ExtResource( 1 )]\r\n\
        [node name=\"Coyote\" parent=\"P\" index=\"0\"]\r\nwait_time = 0.25\r\n";
    let (_folder, project) = game(&[
        ("game/project.godot", "config_version=5\n[physics]\n2d/default_gravity=1200\n"),
        ("game/hero.gd", JUMPS),
        ("game/hero.tscn", HERO),
        ("game/fast.tscn", fast),
        ("game/level.tscn", level),
    ]);
    assert_eq!(
        (project.engine.name, project.settings.gravity.as_ref().unwrap().value),
        ("godot4", 1200.0)
    );
    let level = scene(&project, "level.tscn");
    let (hero, timer) = (level.find(ROOT, "P").unwrap(), level.find(ROOT, "P/Coyote").unwrap());
    assert_eq!(level[hero].object.class, "CharacterBody2D");
    assert_eq!(
        place(&project, level[hero].object.fields.get("jump").unwrap()),
        "fast.tscn:4 -420.5"
    );
    assert_eq!(
        place(&project, level[timer].object.fields.get("wait_time").unwrap()),
        "level.tscn:6 0.25"
    );
    assert_eq!((level.connections[0].from, level.connections[0].to), (timer, hero));
    let player = project.player(None).unwrap();
    assert_eq!(project.shown(player.path().unwrap()), "hero.tscn");
    assert_eq!(player.nodes_in(&level).collect::<Vec<_>>(), [hero]);
}

#[test]
fn a_loop_of_instances_and_a_missing_scene_are_noted_and_left_out() {
    let holding = |other: &str| {
        format!(
            "[gd_scene]\n[ext_resource path=\"res://{other}\" id=1]\n[node name=\"A\" type=\"Node\"]\n\
            [node name=\"B\" parent=\".\" instance=ExtResource(1)]\n"
        )
    };
    let (_folder, project) = game(&[
        ("project.godot", ""),
        ("a.tscn", &holding("b.tscn")),
        ("b.tscn", &holding("a.tscn")),
        ("c.tscn", &holding("gone.tscn")),
    ]);
    assert!(
        scene(&project, "a.tscn").problems[0].starts_with("a.tscn holds an instance of itself")
    );
    assert_eq!(scene(&project, "c.tscn").problems, ["gone.tscn is missing"]);
}

#[test]
fn scenes_that_multiply_without_end_are_refused() {
    let tenfold = |inner: usize| {
        let nodes =
            (0..10).map(|n| format!("[node name=\"N{n}\" parent=\".\" instance=ExtResource(1)]\n"));
        let head = format!(
            "[ext_resource path=\"res://{inner}.tscn\" id=1]\n[node name=\"A\" type=\"Node\"]\n"
        );
        head + &nodes.collect::<String>()
    };
    let files: Vec<_> = (0..12).map(|n| (format!("{n}.tscn"), tenfold(n + 1))).collect();
    let (_folder, project) = game(&files.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>());
    let error = project.scene(&project.root.join("0.tscn")).unwrap_err();
    assert!(error.to_string().contains("over 200000 nodes"), "{error}");
}

#[test]
fn an_ignored_copy_is_not_a_second_player_and_a_kept_one_is_named() {
    let twin = HERO.replace("hero.gd", "twin.gd");
    let mut files = vec![("project.godot", ""), ("hero.gd", JUMPS), ("hero.tscn", HERO)];
    files.extend([("twin.gd", JUMPS), ("twin.tscn", twin.as_str())]);
    let (_folder, project) = game(&files);
    assert_eq!(
        project.player(Some("twin.gd".as_ref())).unwrap().path(),
        Some(&*project.root.join("twin.tscn"))
    );
    files.extend([("player.gd", JUMPS), (".gitignore", "twin.*\nplayer.gd\n")]);
    let (_folder, project) = game(&files);
    assert_eq!(project.say_player(&project.player(None).unwrap()), None);
    let other = HERO.replace("hero.gd", "hero2.gd");
    files.extend([("hero2.gd", JUMPS), ("hero2.tscn", other.as_str())]);
    let (_folder, project) = game(&files);
    let said = project.say_player(&project.player(None).unwrap()).unwrap();
    assert_eq!(said, "took hero.tscn as the player; --player picks another, such as hero2.tscn");
}

fn unity_instance(id: u32, guid: char, target: u64, path: &str, value: &str) -> String {
    let guid = guid.to_string().repeat(32);
    format!(
        "%YAML 1.1\n--- !u!1001 &{id}\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: 0}}\n    \
        m_Modifications:\n    - target: {{fileID: {target}, guid: {guid}, type: 3}}\n      propertyPath: {path}\n      \
        value: {value}\n      objectReference: {{fileID: 0}}\n  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}\n"
    )
}

#[test]
fn a_unity_override_reaches_only_its_target_through_a_variant() {
    let prefab = "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: Héro\n  m_TagString: Player\n\
        --- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_Father: {fileID: 0}\n\
        --- !u!50 &3\nRigidbody2D:\n  m_GameObject: {fileID: 1}\n  m_GravityScale: 3\n\
        --- !u!114 &4\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n  title: \"é\"\n  body: {fileID: 3}\n  jump: {x: 0, y: 12}\n  run: 8\n\
        --- !u!1 &5\nGameObject:\n  m_Name: Cape\n\
        --- !u!4 &6\nTransform:\n  m_GameObject: {fileID: 5}\n  m_Father: {fileID: 2}\n\
        --- !u!50 &7\nRigidbody2D:\n  m_GameObject: {fileID: 5}\n  m_GravityScale: 1\n";
    let (_folder, project) = game(&[
        (
            "ProjectSettings/TimeManager.asset",
            "%YAML 1.1\n--- !u!5 &1\nTimeManager:\n  Fixed Timestep:\n    m_Count: 2822399\n",
        ),
        ("Assets/P.prefab", prefab),
        ("Assets/P.prefab.meta", &format!("guid: {}\n", "1".repeat(32))),
        ("Assets/V.prefab", &unity_instance(64, '1', 4, "jump.y", "-15")),
        ("Assets/V.prefab.meta", &format!("guid: {}\n", "b".repeat(32))),
        ("Assets/L.unity", &unity_instance(900, 'b', 64 ^ 7, "m_GravityScale", "9")),
    ]);
    assert_eq!(project.settings.tick_rate.as_ref().unwrap().value, 50.0);
    let level = scene(&project, "Assets/L.unity");
    let (hero, cape) =
        (&level[level.find(ROOT, "Héro").unwrap()], &level[level.find(ROOT, "Héro/Cape").unwrap()]);
    let script = &hero.component("MonoBehaviour").unwrap().fields;
    assert_eq!(
        place(&project, script.map("jump").unwrap().get("y").unwrap()),
        "Assets/V.prefab:9 -15"
    );
    assert_eq!(place(&project, script.get("run").unwrap()), "Assets/P.prefab:20 8");
    let (_, body) = level.target(script.value("body").unwrap()).unwrap();
    assert_eq!(body.fields.number("m_GravityScale"), Some(3.0));
    assert_eq!(cape.component("Rigidbody2D").unwrap().fields.number("m_GravityScale"), Some(9.0));
    assert_eq!((hero.sources.len(), &hero.groups[0][..]), (2, "Player"));
}

#[test]
fn a_gamemaker_instance_has_its_parents_variables_under_its_own() {
    let (_folder, project) = game(&[
        ("g.yyp", r#"{"RoomOrderNodes":[{"roomId":{"path":"rooms/r/r.yy",},},],}"#),
        ("options/main/options_main.yy", r#"{"option_game_speed":30,}"#),
        (
            "objects/oActor/oActor.yy",
            r#"{"resourceType":"GMObject","properties":[{"name":"grv","value":"0.3",},{"name":"jump","value":"-5",},],}"#,
        ),
        (
            "objects/oPlayer/oPlayer.yy",
            r#"{"resourceType":"GMObject","parentObjectId":{"path":"objects/oActor/oActor.yy",},}"#,
        ),
        ("objects/oPlayer/Step_0.gml", "if (keyboard_check(vk_space)) vsp = jump;"),
        (
            "rooms/r/r.yy",
            r#"{"resourceType":"GMRoom","layers":[{"instances":[{"objectId":{"path":"objects/oPlayer/oPlayer.yy",},
            "properties":[{"propertyId":{"name":"jump",},"value":"-7",},],},],},],}"#,
        ),
    ]);
    assert_eq!(project.settings.tick_rate.as_ref().unwrap().value, 30.0);
    let (player, room) = (project.player(None).unwrap(), scene(&project, "rooms/r/r.yy"));
    let instance = &room[player.nodes_in(&room).next().unwrap()];
    let variables = &instance.component(VARIABLES).unwrap().fields;
    assert_eq!(place(&project, variables.get("jump").unwrap()), "rooms/r/r.yy:2 -7");
    assert_eq!(variables.number("grv"), Some(0.3));
    assert_eq!(instance.groups, ["oPlayer", "oActor"]);
}

#[test]
fn an_edit_is_read_in_place_of_the_disk() {
    let (_folder, project) = game(&[("project.godot", ""), ("hero.tscn", HERO)]);
    let edited = project.with_edits([(project.root.join("hero.tscn"), HERO.replace("300.0", "1"))]);
    let jump = |project| scene(project, "hero.tscn")[ROOT].object.fields.number("jump");
    assert_eq!((jump(&project), jump(&edited)), (Some(300.0), Some(1.0)));
}

#[test]
fn a_game_with_no_editor_is_known_by_its_code() {
    let games: [(&[(&str, &str)], &str); 4] = [
        (&[("main.lua", "function love.update() end")], "love"),
        (&[("cart.p8", "pico-8 cartridge"), ("hero.lua", "")], "pico8"),
        (&[("src/a.ts", "new Phaser.Game()"), ("src/b.ts", ""), ("tools/pack.py", "")], "phaser"),
        (&[("game.py", "import pygame")], "pygame"),
    ];
    for (files, engine) in games {
        assert_eq!(game(files).1.engine.name, engine);
    }
}
