//! `hangtime export`. What needs an engine is in `tests/engines`.

use std::ops::{Add, Mul};

use crate::support::{Folder, check, column, hangtime};

/// The number after a constant's name, in any engine's syntax.
#[track_caller]
fn literal<'a>(source: &'a str, name: &str) -> &'a str {
    let mut code = source.lines().filter(|line| !line.contains("// ") && !line.contains("# "));
    let line = code.find(|line| line.contains(name)).unwrap_or_else(|| panic!("{name}:\n{source}"));
    line.rsplit([' ', '=']).next().unwrap_or_default().trim_matches(['(', ')', ';', ',', 'f'])
}

#[test]
fn an_existing_file_is_replaced_only_with_force() {
    let folder = Folder::new();
    folder.write("game/jump_tuning.gd", "# by hand");
    for place in ["game/jump_tuning.gd", "game"] {
        let run = folder.run(&format!("export godot3 -o {place}"));
        assert!(run.refusal().ends_with("jump_tuning.gd exists; add --force to replace it"));
        assert_eq!(folder.read("game/jump_tuning.gd"), "# by hand");
    }
    assert_eq!(folder.run("export godot3 -o game --force").code, 0);
    assert_eq!(folder.read("game/jump_tuning.gd"), folder.run("export godot3").stdout);
}

#[test]
fn force_replaces_no_script_scene_or_settings_of_a_game() {
    let files = [
        ("player.gd", "extends CharacterBody2D\nconst JUMP_VELOCITY = -400.0\n"),
        ("Player.CS", "class Player {}"),
        ("yard.tscn", "[gd_scene format=3]\n"),
        ("project.godot", "config_version=5\n"),
        ("package.json", "{}"),
        ("Cargo.toml", "[package]\nname = 'game'\n"),
    ];
    for (name, text) in files {
        let folder = Folder::new();
        folder.write(name, text);
        for target in ["godot4", "json", "toml"] {
            folder.run(&format!("export {target} -o {name} --force")).refusal();
            assert_eq!(folder.read(name), text, "{target}");
        }
    }
}

#[cfg(unix)]
#[test]
fn force_replaces_no_script_through_a_link_of_another_name() {
    let folder = Folder::new();
    folder.write("player.gd", "extends Node");
    std::os::unix::fs::symlink("player.gd", folder.path("out.txt")).unwrap();
    assert!(folder.run("export godot4 -o out.txt --force").refusal().contains("a game's"));
    assert_eq!(folder.read("player.gd"), "extends Node");
}

#[test]
fn force_replaces_an_earlier_export_of_ours() {
    let folder = Folder::new();
    folder.write("mine.j2", "{% for c in constants %}{{ c.name }} = {{ c.literal }}\n{% endfor %}");
    let exports = [
        ("godot4 --kind controller", "player.gd"),
        ("love --template mine.j2", "jump.lua"),
        ("json", "jump.json"),
        ("svg", "jump.svg"),
    ];
    for (export, name) in exports {
        assert_eq!(folder.run(&format!("export {export} -o {name}")).code, 0);
        assert_eq!(folder.run(&format!("export {export} --height 5 -o {name} --force")).code, 0);
        assert_eq!(folder.read(name), folder.run(&format!("export {export} --height 5")).stdout);
    }
}

#[test]
fn a_tuning_that_is_exported_over_keeps_its_links_ledges_and_comments() {
    let folder = Folder::new();
    let kept = [
        "# Ask the level designer first.\n",
        "[link]\nscripts = [\"player.gd\"] # the hero\n",
        "[[ledge]]\nname = \"tower\"\nrise = 2\n",
    ];
    folder.write("old.toml", format!("{}air_jumps = 2\n{}{}", kept[0], kept[1], kept[2]));
    folder.write(
        "new.toml",
        "height = 5\n[[ledge]]\nname = 'moat'\ngap = 3\n[import]\ngravity = 'G'",
    );
    assert_eq!(folder.run("export toml new.toml -o old.toml --force").code, 0);
    let text = folder.read("old.toml");
    assert!(kept.iter().chain(&["moat", "[import]"]).all(|part| text.contains(part)), "{text}");
    let knobs = |name| folder.run(&format!("export json {name}")).json()["knobs"].clone();
    assert_eq!(knobs("old.toml"), knobs("new.toml"));
}

#[test]
fn force_keeps_a_tuning_with_a_typing_error() {
    let folder = Folder::new();
    folder.write("old.toml", "# mine\nhieght = 3\n");
    assert!(folder.run("export toml -o old.toml --force").refusal().contains("old.toml:2"));
    assert_eq!(folder.read("old.toml"), "# mine\nhieght = 3\n");
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_unasked_and_stays_a_link() {
    let folder = Folder::new();
    folder.write("real.lua", "-- by hand");
    std::os::unix::fs::symlink("real.lua", folder.path("link.lua")).unwrap();
    assert!(folder.run("export love -o link.lua").refusal().contains("--force"));
    assert_eq!(folder.run("export love -o link.lua --force").code, 0);
    assert!(folder.path("link.lua").is_symlink() && folder.read("real.lua").contains("GRAVITY"));
}

#[test]
fn an_export_that_fails_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("out.lua", "-- by hand").write("bad.j2", "{{ header }}\n{{ nothing }}");
    let run = folder.run("export love --template bad.j2 -o out.lua --force");
    assert!(run.refusal().contains("bad.j2:2: `nothing` is not defined"));
    assert_eq!(folder.read("out.lua"), "-- by hand");
}

#[cfg(unix)]
#[test]
fn a_hostile_name_or_path_changes_one_comment_and_no_code() {
    let (folder, path) = (Folder::new(), "a\nquit() ]] \x1b[2J\\.toml");
    folder.write("plain.toml", "").write(path, "");
    folder.write("named.toml", r#"name = "a\"\r\nquit() */ \u2028 \u001b[2J \\""#);
    for (engine, comment) in [("godot4", "#"), ("unity", "//"), ("love", "--"), ("chipmunk", "//")]
    {
        let plain = folder.run(&format!("export {engine} plain.toml")).stdout;
        for file in ["named.toml", path] {
            let odd = folder.run(&format!("export {engine} '{file}'")).stdout;
            let changed = odd.lines().zip(plain.lines()).filter(|(odd, plain)| odd != plain);
            let [(line, _)] = changed.collect::<Vec<_>>()[..] else { panic!("{odd}") };
            assert!(line.starts_with(comment) && line.contains("quit()") && line.ends_with('"'));
            assert!(!line.contains(|c: char| c.is_control() || c == '\u{2028}'), "{line:?}");
        }
    }
}

#[test]
fn a_hostile_name_is_only_text_in_the_svg() {
    let (folder, name) = (Folder::new(), "</title><script>alert(1)</script> --> &amp;");
    let svg = folder.write("t.toml", format!("name = '{name}'")).run("export svg t.toml").stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains(name))));
}

#[test]
fn a_users_template_gives_the_same_file_however_it_was_saved() {
    let template = "{% for c in constants if c.key == 'jump_velocity' %}\né {{ c.name }}={{ c.literal }}\n{% endfor %}\n";
    let marked = format!("\u{feff}{template}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let crlf = template.replace('\n', "\r\n");
    for saved in [template.as_bytes(), marked.as_bytes(), &utf16, crlf.as_bytes()] {
        let folder = Folder::new();
        folder.write("mine.j2", saved);
        let run = folder.run("export godot3 --gravity 1000 --jump-speed 410 --template mine.j2");
        assert_eq!(run.stdout.lines().collect::<Vec<_>>(), ["é JUMP_VELOCITY=-410.0"], "{run:?}");
    }
}

#[test]
fn a_template_past_a_limit_is_refused_with_the_limit() {
    let refusal = |template: &str| {
        let folder = Folder::new();
        folder.write("t.j2", template).run("export love --template t.j2").refusal().to_owned()
    };
    assert!(refusal(&"x".repeat(2 << 20)).contains("1 MB"));
    let runaway = "{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}";
    assert!(refusal(runaway).contains("500000 steps"));
}

/// A held jump with gravity before the move and y down, as a game would write it: each tick's y.
fn fly<T>(source: &str, step: T) -> Vec<f64>
where
    T: Copy + Default + PartialOrd + Into<f64> + Add<Output = T> + Mul<Output = T>,
    T: std::str::FromStr,
{
    let read = |name| literal(source, name).parse::<T>().unwrap_or_else(|_| panic!("{name}"));
    let (mut y, mut speed, zero) = (T::default(), read("JUMP_VELOCITY"), T::default());
    let (rise, fall) = (read("RISE_GRAVITY"), read("FALL_GRAVITY"));
    let tick = || {
        speed = speed + step * if speed < zero { rise } else { fall };
        y = y + speed * step;
        (y < zero).then_some(y.into())
    };
    std::iter::from_fn(tick).collect()
}

#[test]
fn the_rounded_literals_give_the_same_jump_in_single_and_double_precision() {
    // The first three reach a speed of exactly zero on a tick, where the last digit picks the gravity.
    let tunings = [
        "",
        "--height 4 --apex-time 0.3",
        "--height 2.7 --apex-time 0.45 --fall-mult 2.5",
        "--height 3.3 --apex-time 0.37",
        "--exact",
    ];
    for flags in tunings {
        let trace = column(&hangtime(&format!("trace {flags}")).stdout, "y");
        let airborne = &trace[1..trace.len() - 1];
        let source = hangtime(&format!("export godot3 {flags}")).stdout;
        let per_tick = hangtime(&format!("export gamemaker {flags}")).stdout;
        assert!(literal(&source, "RISE_GRAVITY").len() <= 9, "{source}");
        for arc in [fly(&source, 1.0_f32 / 60.0), fly(&source, 1.0 / 60.0), fly(&per_tick, 1.0)] {
            assert_eq!(arc.len(), airborne.len(), "ticks in the air, with {flags:?}");
            assert!(arc.iter().zip(airborne).all(|(a, b)| (a - b).abs() < 0.01), "{flags:?}");
        }
    }
}

#[test]
fn constants_take_the_engines_sign_units_and_names() {
    let export = |engine: &str| {
        let flags = "--gravity 1962 --jump-speed 420 --tick 60 --timer stamp --coyote 0.1";
        hangtime(&format!("export {engine} {flags}")).stdout
    };
    assert_eq!(literal(&export("godot4"), "JUMP_VELOCITY"), "-420.0");
    assert_eq!(literal(&export("godot4"), "COYOTE_TICKS"), "6");
    assert_eq!(literal(&export("unity"), "RiseGravity"), "-1962");
    assert!(export("unity").contains("gravityScale: 200 with"));
    assert_eq!(literal(&export("pico8"), "jump_velocity"), "-7");
    assert_eq!(literal(&export("ebitengine"), "RiseGravity"), "0.545");
}

#[test]
fn a_number_that_pico8_cannot_hold_is_refused() {
    let run = hangtime("export pico8 --gravity 0.2 --jump-speed 0.2 --tick 240");
    assert!(run.refusal().contains("rise_gravity would be"), "{run:?}");
}

#[test]
fn another_engines_tick_or_order_is_a_warning_and_changes_no_number() {
    let (unity, godot) = (hangtime("export unity --tile 1"), hangtime("export godot4"));
    assert!(unity.stderr.contains("ticks at 60 Hz and Unity 6 usually at 50 Hz"), "{unity:?}");
    assert!(godot.stderr.contains("order is euler and Godot 4's is usually late"), "{godot:?}");
    assert_eq!((unity.code, literal(&unity.stdout, "TickRate")), (0, "60"));
    assert_eq!(hangtime("export unity --tile 1 --engine unity").stderr, "");
}

#[test]
fn a_controller_holds_only_what_the_tuning_uses_and_names_what_it_leaves_out() {
    for engine in ["godot4", "godot3", "unity", "phaser", "love", "ebitengine"] {
        let words = |flags: &str| {
            let run = hangtime(&format!("export {engine} --kind controller {flags}"));
            run.stdout.to_lowercase().replace('_', "")
        };
        let (plain, rich) = (words(""), words("--air-jumps 1 --apex-hang 0.5 --wall-jump 0.8"));
        let walls = if engine.starts_with("godot") { "walljumpvelocity" } else { "wall-jump" };
        for word in ["airjumps", "apexhang", walls] {
            assert!(rich.contains(word) && !plain.contains(word), "{engine}: {word}");
        }
    }
    let refused = hangtime("export bevy --kind controller");
    assert!(refused.refusal().contains("bevy has no controller; export its constants"));
}

#[test]
fn exported_toml_checks_as_its_preset_does() {
    let folder = Folder::new();
    folder.run("export toml --preset celeste -o mine.toml");
    let again = folder.run("check mine.toml --json").json();
    assert_eq!(again["simulated"], check("--preset celeste")["simulated"]);
}

#[test]
fn an_exported_tuning_keeps_its_ledges_and_its_mapping_but_not_its_links() {
    let folder = Folder::new();
    let tuning = "ledge = [{ name = \"gate\", rise = 5, reachable = false }]\n\
        [import]\ngravity = \"PULL\"\n[link]\nscripts = [\"player.gd\"]\n";
    folder.write("old.toml", tuning).run("export toml old.toml --height 5.5 -o new.toml");
    assert!(folder.run("check new.toml").stdout.contains("[gate-in-reach]"));
    let new = folder.read("new.toml");
    assert!(new.contains("[import]\ngravity = \"PULL\"") && !new.contains("player.gd"), "{new}");
}

#[test]
fn retiling_keeps_the_jump_in_tiles() {
    let export = Folder::new().run("export json --preset celeste --retile 1").json();
    // Celeste's 28.5 px and 90 px/s, over its 8 px tiles.
    assert!((export["full"]["apex"].as_f64().unwrap() - 28.5 / 8.0).abs() < 1e-9);
    assert_eq!(export["constants"]["run_speed"], 90.0 / 8.0);
}

#[test]
fn compare_shows_the_constants_that_are_exported() {
    let export = hangtime("export json --preset starter").json();
    let knobs = hangtime("compare starter celeste --json").json()["knobs"].clone();
    for (name, key) in [("gravity", "rise_gravity"), ("jump-speed", "jump_velocity")] {
        let pair = knobs.as_array().unwrap().iter().find(|pair| pair["name"] == name).unwrap();
        let shown: f64 = pair["a"].as_str().unwrap().split(' ').next().unwrap().parse().unwrap();
        let exported = export["constants"][key].as_f64().unwrap().abs();
        assert!((shown - exported).abs() < 0.1, "{name}: {shown} for {exported}");
    }
}
