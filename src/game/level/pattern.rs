//! The regular expressions that the readers are written with.

pub fn pattern(text: &str) -> regex::Regex {
    regex::Regex::new(text).expect("the tests use every pattern")
}
