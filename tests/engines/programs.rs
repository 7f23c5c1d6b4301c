//! The answers in `tests/programs` are those that the real languages give.

#[allow(dead_code, reason = "it is shared with the interpreter's own tests")]
#[path = "../programs/mod.rs"]
mod listing;

use std::process::Command;

use self::listing::{Probe, probes};
use crate::support::Folder;

/// `command` prints `answer INDEX VALUE` for each program. `written` gives a program's file.
fn check(
    language: &str,
    written: fn(usize, &str) -> String,
    driver: (&str, String),
    command: &str,
) {
    let (probes, folder) = (probes(language), Folder::new());
    for (index, probe) in probes.iter().enumerate() {
        let extension = probe.file.extension().unwrap().display();
        folder.write(&format!("p{index}.{extension}"), written(index, &probe.code));
    }
    folder
        .write("project.godot", "")
        .write(driver.0, driver.1.replace("COUNT", &probes.len().to_string()));
    let output =
        Command::new("sh").args(["-c", command]).current_dir(folder.path("")).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let is_right = |index: usize, probe: &Probe| {
        let start = format!("answer {index} ");
        let answer = printed.lines().find_map(|line| line.strip_prefix(&start)?.parse().ok());
        answer.is_some_and(|answer| probe.is_answered_by(answer))
    };
    for (index, probe) in probes.iter().enumerate() {
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            is_right(index, probe),
            "{} is number {index} of:\n{printed}{errors}",
            probe.shown()
        );
    }
}

fn as_it_is(_: usize, code: &str) -> String {
    code.to_owned()
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn luajit_gives_the_recorded_answers() {
    let printing = |index, code: &str| format!("{code}print('answer {index} ' .. probe())");
    check(
        "lua",
        printing,
        ("all.sh", "for file in *.lua; do luajit $file; done".into()),
        "sh all.sh",
    );
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn node_gives_the_recorded_answers() {
    let driver = "for (let i = 0; i < COUNT; i++) console.log('answer', i, \
        require('vm').runInNewContext(require('fs').readFileSync(`p${i}.js`) + ';probe()'))";
    check("javascript", as_it_is, ("all.cjs", driver.into()), "NO_COLOR=1 node all.cjs");
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn python_gives_the_recorded_answers() {
    let driver = "for i in range(COUNT): print('answer', i, __import__(f'p{i}').probe())";
    check("python", as_it_is, ("all.py", driver.into()), "python3 all.py");
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn mono_gives_the_recorded_answers() {
    let apart = |index, code: &str| {
        format!(
            "using System; using System.Linq; using System.Collections.Generic;\nnamespace P{index} {{\n{code}}}"
        )
    };
    let driver = r#"class All { static void Main() { for (int i = 0; i < COUNT; i++) {
        var type = System.Type.GetType($"P{i}.Probe");
        var answer = type.GetMethod("probe").Invoke(System.Activator.CreateInstance(type), null);
        System.Console.WriteLine(System.FormattableString.Invariant($"answer {i} {answer}"));
    } } }"#;
    check(
        "csharp",
        apart,
        ("all.cs", driver.into()),
        "mcs -langversion:latest -out:all.exe *.cs && mono all.exe",
    );
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn godot_gives_the_recorded_answers() {
    let driver = "extends SceneTree\nfunc _init():\n\tfor i in COUNT:\n\
        \t\tprint('answer ', i, ' ', load('res://p%d.gd' % i).new().probe())\n\tquit()\n";
    check(
        "godot3",
        as_it_is,
        ("all.gd", driver.into()),
        "timeout 60 godot3-server --path . -s all.gd",
    );
    if std::env::var_os("GODOT4").is_some() {
        let command = r#"timeout 60 "$GODOT4" --headless --path . -s all.gd"#;
        check("godot4", as_it_is, ("all.gd", driver.into()), command);
    }
}
