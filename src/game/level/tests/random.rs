use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, proptest};
use proptest::sample::{Index, select};
use proptest::test_runner::TestCaseResult;

use super::corpus::maps;
use crate::game::level::{Level, Options, What};
use crate::jump::tuning::tests::seeded;

const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "7",
    "0.001",
    "1e308",
    "-1e308",
    "NaN",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
];

fn samples() -> Vec<String> {
    maps("numbers").into_iter().map(|map| map.text).collect()
}

fn loads_or_is_refused_in_one_line(text: &str, options: &Options) -> TestCaseResult {
    let lines = match Level::parse(text, Path::new("map"), options) {
        Ok(level) => {
            prop_assert!(level.world.contains(level.world.start));
            [level.taken, level.skipped].concat()
        }
        Err(problem) => vec![problem.to_string()],
    };
    prop_assert!(lines.iter().all(|line| !line.is_empty() && !line.contains(char::is_control)));
    Ok(())
}

#[test]
fn no_number_in_a_map_can_make_its_reader_panic() {
    for sample in samples() {
        let options = Options { room: Some(What("all".to_owned())), ..Options::default() };
        Level::parse(&sample, Path::new("map"), &options).unwrap();
        let mut end = 0;
        for run in sample.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            end += run.len();
            for extreme in EXTREMES.iter().filter(|_| run[0].is_ascii_digit()) {
                let text = [&sample[..end - run.len()], extreme, &sample[end..]].concat();
                loads_or_is_refused_in_one_line(&text, &options).unwrap();
            }
        }
    }
}

#[test]
fn a_map_that_is_too_deep_or_too_large_is_refused() {
    let deep = format!("<map>{}</map>", "<group>".repeat(5000));
    for (text, cause) in [(deep, "64 levels"), ("#".repeat(3000) + &"\n#".repeat(3000), "limit")] {
        let refusal = Level::parse(&text, Path::new("map"), &Options::default()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_file_loads_or_is_refused(sample in select(samples()), damage in vec((any::<Index>(), 0..4_usize, vec(any::<u8>(), 0..3)), 1..4)) {
        let mut bytes = sample.into_bytes();
        for (place, cut, added) in damage {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), added);
        }
        loads_or_is_refused_in_one_line(&String::from_utf8_lossy(&bytes), &Options::default())?;
    }

    #[test]
    fn any_text_loads_or_is_refused(text in r"[#. \n\rSG=~|/^-]{0,60}(?s:.){0,2}", solid in proptest::option::of("(?s:[#,:1-]|.){0,3}")) {
        loads_or_is_refused_in_one_line(&text, &Options { solid: solid.map(What), ..Options::default() })?;
    }
}
