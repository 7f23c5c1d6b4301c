use proptest::prelude::prop;
use proptest::test_runner::TestRunner;

use super::buttons;
use super::lines::{add, remove};
use crate::game::attach::Addition;
use crate::game::engines;
use crate::jump::tuning::tests::seeded;

fn autoload() -> [Addition; 2] {
    ["[autoload]", "Probe=1"].map(|code| Addition { code: code.to_owned(), comment: (" ; ", "") })
}

#[test]
fn any_file_comes_back_byte_for_byte() {
    let pieces = vec![&b"a=1"[..], b"\n", b"\r\n", b"\xef\xbb\xbf", b"\xe9", b" "];
    let file = prop::collection::vec(prop::sample::select(pieces), 0..8);
    let check = |(file, at_end): (Vec<&[u8]>, bool)| {
        let (file, before) = (file.concat(), if at_end { usize::MAX } else { 0 });
        let added = add(Some(&file), before, &autoload()[usize::from(!at_end)..]);
        assert_eq!(remove(&added, None), Some(file));
        Ok(())
    };
    TestRunner::new(seeded(512)).run(&(file, proptest::bool::ANY), check).unwrap();
    assert_eq!(remove(&add(None, 0, &autoload()), None), None);
}

#[test]
fn a_heading_stays_for_the_entries_that_the_user_put_under_it() {
    let edited = [add(None, 0, &autoload()), b"Mine=2\n".to_vec()].concat();
    assert_eq!(remove(&edited, None).unwrap(), b"[autoload]\nMine=2\n");
}

#[test]
fn the_jump_key_is_the_one_beside_the_jump() {
    let keys = |name: &str, script: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), script).unwrap();
        let project = engines::open(folder.path()).unwrap();
        buttons::find(
            &project,
            &project.player(None).unwrap(),
            super::probe_for(&project).unwrap().buttons,
        )
        .map(|keys| keys.join(" "))
    };
    let python = "if k[K_SPACE]:\n shoot()\n\n\nif k[K_w]:\n jump()\nif k[K_LEFT] or k[K_a]: x = 1";
    assert_eq!(keys("a.py", python), ["w", "left a", ""]);
    let table = "up = 'w',\njump = { key = 'j', pad = 'a' },\nattack = 'k'";
    assert_eq!(keys("a.lua", table)[0], "j");
    assert_eq!(keys("a.js", "if (cursors.up.isDown) p.setVelocityY(-3)"), ["up", "", ""]);
    assert_eq!(keys("a.cs", "using UnityEngine; Input.GetButton(\"Jump\")")[0], "space");
    assert_eq!(keys("a.lua", "if love.joystick.pressed then jump() end"), ["", "", ""]);
}
