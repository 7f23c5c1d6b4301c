use proptest::prelude::prop;
use proptest::test_runner::TestRunner;

use super::lines::{add, remove};
use crate::game::attach::Addition;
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
        assert_eq!(remove(&added, None, "Probe"), Some(file));
        Ok(())
    };
    TestRunner::new(seeded(512)).run(&(file, proptest::bool::ANY), check).unwrap();
    assert_eq!(remove(&add(None, 0, &autoload()), None, "Probe"), None);
}

#[test]
fn a_heading_stays_for_the_entries_that_the_user_put_under_it() {
    let edited = [add(None, 0, &autoload()), b"Mine=2\n".to_vec()].concat();
    assert_eq!(remove(&edited, None, "Probe").unwrap(), b"[autoload]\nMine=2\n");
}

#[test]
fn a_tag_on_a_line_of_its_own_takes_only_a_line_that_loads_the_probe() {
    let tag = "  <!-- added by hangtime attach -->\n";
    let page = format!("<script src=game.js>\n{tag}<script src=probe.js>\n{tag}</body>\n");
    assert_eq!(remove(page.as_bytes(), None, "probe").unwrap(), b"<script src=game.js>\n</body>\n");
}
