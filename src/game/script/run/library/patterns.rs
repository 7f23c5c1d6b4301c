//! Lua's patterns.

use std::rc::Rc;

use regex::{Captures, NoExpand, Regex, RegexBuilder};

use crate::game::script::name::{LONGEST, Name};
use crate::game::script::run::machine::Machine;
use crate::game::script::run::value::{Args, Value};
use crate::game::script::run::walk::Walk;

/// Compiling a pattern takes about as long as this many steps.
const PATTERN_COST: usize = 5000;
/// In bytes. Patterns that split a key's name or a path take a few hundred.
const LARGEST_PATTERN: usize = 20_000;

/// `None` for what a regular expression cannot say, such as `%b()`.
fn as_regex(pattern: &str) -> Option<Regex> {
    let classes = ["alpha", "digit", "lower", "punct", "space", "upper", "walnum"];
    let mut written = String::from("(?s)");
    let mut in_set = false;
    let mut letters = pattern.chars();
    while let Some(letter) = letters.next() {
        in_set = letter == '[' || in_set && letter != ']';
        written += &match letter {
            '%' => match letters.next()? {
                class if class.is_alphabetic() => {
                    let name =
                        classes.iter().find(|name| name.starts_with(class.to_ascii_lowercase()));
                    let not = if class.is_uppercase() { "^" } else { "" };
                    format!("[[:{not}{}:]]", name?.trim_start_matches('w'))
                }
                sign => regex::escape(&sign.to_string()),
            },
            '-' if !in_set && pattern.len() - letters.as_str().len() > 1 => "*?".to_owned(),
            '\\' | '{' | '}' | '|' => format!("\\{letter}"),
            _ => letter.to_string(),
        };
    }
    RegexBuilder::new(&written).size_limit(LARGEST_PATTERN).build().ok()
}

/// A match's captures, or all of it where the pattern has none.
fn captured(found: &Captures) -> Vec<Value> {
    let parts = found.iter().skip(usize::from(found.len() > 1));
    parts.map(|part| Value::text(part.map_or("", |part| part.as_str()))).collect()
}

impl Machine<'_> {
    /// `match`, `find`, `gmatch` and `gsub`.
    pub(super) fn search(&mut self, text: &str, name: &str, args: &[Value]) -> Option<Value> {
        let Value::Text(mut written) = args.at(0) else { return None };
        self.spend(text.len());
        let mut start = 0;
        if let ("find" | "match", Some(from)) = (name, args.get(1)) {
            start = (from.number()?.value as usize).checked_sub(1)?;
        }
        if name == "find" && args.at(2).is_true() {
            let escaped = |letter: char| {
                if letter.is_ascii_punctuation() { format!("%{letter}") } else { letter.into() }
            };
            written = Name::new(&written.text().chars().map(escaped).collect::<String>());
        }
        let mut patterns = self.program.patterns.borrow_mut();
        let compile = || {
            self.spend(PATTERN_COST);
            as_regex(written.text()).map(Rc::new)
        };
        let pattern = patterns.entry(written).or_insert_with(compile).clone()?;
        drop(patterns);
        let Some(rest) = text.get(start..) else { return Some(Value::Nil) };
        Some(match (name, pattern.captures(rest)) {
            ("gmatch", _) => {
                let all: Vec<Vec<Value>> =
                    pattern.captures_iter(text).map(|found| captured(&found)).collect();
                let walk = match pattern.captures_len() {
                    ..=2 => Walk::Items(all.iter().map(|parts| parts[0]).collect()),
                    3 => Walk::Pairs(all.iter().map(|parts| [parts[0], parts[1]]).collect()),
                    _ => return None,
                };
                self.walker(walk, &[])
            }
            ("gsub", _) => self.substitute(&pattern, text, args)?,
            (_, None) => Value::Nil,
            ("match", Some(found)) => self.several(&captured(&found)),
            (_, Some(found)) => {
                let whole = found.get(0)?;
                let ends = [start + whole.start() + 1, start + whole.end()].map(Value::whole);
                self.several(&[&ends[..], &captured(&found)[..found.len() - 1]].concat())
            }
        })
    }

    fn substitute(&mut self, pattern: &Regex, text: &str, args: &[Value]) -> Option<Value> {
        let Value::Text(new) = args.at(1) else { return None };
        let most = args.at(2).number().map_or(usize::MAX, |most| most.value as usize);
        let count = pattern.find_iter(text).take(most).count();
        if new.text().contains('%') || count * new.text().len() > LONGEST {
            return None;
        }
        let replaced = if count == 0 {
            text.into()
        } else {
            pattern.replacen(text, count, NoExpand(new.text()))
        };
        let replaced = self.new_text(&replaced);
        Some(self.several(&[replaced, Value::whole(count)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected captures are those of `string.match` in LuaJIT.
    #[test]
    fn a_lua_pattern_captures_what_lua_does() {
        for (text, pattern, expected) in [
            ("key:left", "(.+):(.+)", "key left"),
            ("lib.sti.init", "(.-)[^%.]+$", "lib.sti."),
            ("leftx-", "(%a+)([%+%-])", "leftx -"),
            ("  a_1 b", "[%w_]+", "a_1"),
            ("12 {x}", "%D%S{?", " {"),
        ] {
            let found = captured(&as_regex(pattern).unwrap().captures(text).unwrap());
            let found: Vec<&str> = found.iter().map(|part| part.name().unwrap().text()).collect();
            assert_eq!(found.join(" "), expected, "{pattern}");
        }
    }
}
