//! Which keys or input actions a game uses for jump, left and right, from what its scripts name.

use std::path::Path;

use crate::game::attach::Buttons;
use crate::game::project::{Player, Project};
use crate::game::words::has_word;

/// Where no key has "jump" on its own line, it may be within this many below.
const NEARBY_LINES: usize = 2;

const JUMP_KEYS: [&str; 6] = ["space", "up", "w", "z", "x", "c"];
/// These count only on a line that says "jump".
const RARE_JUMP_KEYS: [&str; 4] = ["v", "j", "k", "l"];
const GODOT_JUMP_ACTIONS: [&str; 3] = ["ui_accept", "ui_select", "ui_up"];

/// An empty list means that the button is not known, which is safer than a wrong one.
pub fn find(project: &Project, player: &Player, buttons: Buttons) -> [Vec<String>; 3] {
    let actions = || project.settings.actions.iter().map(String::as_str);
    let candidates = |word: &str, keys: &[&'static str], built_in: &[&'static str]| -> Vec<&str> {
        match buttons {
            Buttons::Actions => actions()
                .filter(|action| has_word(action, word))
                .chain(built_in.iter().copied())
                .collect(),
            Buttons::Keys { .. } => keys.to_vec(),
        }
    };
    let wanted = [
        candidates("jump up", &[&JUMP_KEYS[..], &RARE_JUMP_KEYS].concat(), &GODOT_JUMP_ACTIONS),
        candidates("left", &["left", "a"], &["ui_left"]),
        candidates("right", &["right", "d"], &["ui_right"]),
    ];
    let own: Vec<&Path> = player.scripts.iter().map(|script| script.as_path()).collect();
    let all =
        project.scripts().into_iter().filter(|script| !project.is_third_party(script)).collect();
    let found = [own, all].into_iter().map(|scripts| {
        let sources = scripts.iter().filter_map(|script| project.source(script).ok());
        let text: String = sources.map(|source| source.text.to_lowercase() + "\n").collect();
        named_in(&text, buttons, &wanted)
    });
    found.into_iter().find(|[jump, ..]| !jump.is_empty()).unwrap_or_default()
}

fn named_in(
    text: &str,
    buttons: Buttons,
    [jump, left, right]: &[Vec<&str>; 3],
) -> [Vec<String>; 3] {
    let (spellings, axes) = match buttons {
        Buttons::Actions => (&["\"*\"", "'*'"][..], &[][..]),
        Buttons::Keys { spellings, axes } => (spellings, axes),
    };
    let mut text = text.to_owned();
    for (axis, keys) in axes {
        text = text.replace(axis, keys);
    }
    let lines: Vec<&str> = text.lines().collect();
    let rows_of = |key: &str| {
        let names: Vec<String> =
            spellings.iter().map(|spelling| spelling.replace('*', &key.to_lowercase())).collect();
        let lines = &lines;
        (0..lines.len()).filter(move |&row| names.iter().any(|name| has_whole(lines[row], name)))
    };
    let says_jump = |row: usize| {
        lines[row..].iter().take(1 + NEARBY_LINES).any(|nearby| nearby.contains("jump"))
    };
    let pick = |keys: &[&str], is_it: &dyn Fn(&str) -> bool| {
        let mut picked: Vec<String> =
            keys.iter().filter(|key| is_it(key)).map(|key| (*key).to_owned()).collect();
        picked.dedup();
        picked
    };
    let is_named = |key: &str| rows_of(key).next().is_some();
    let tests: [&dyn Fn(&str) -> bool; 5] = [
        &|key| has_word(key, "jump") && is_named(key),
        &|key| rows_of(key).any(|row| lines[row].contains("jump")),
        &|key| !RARE_JUMP_KEYS.contains(&key) && rows_of(key).any(says_jump),
        &|key| ["space", "ui_accept"].contains(&key) && is_named(key),
        &|key| has_word(key, "up w") && is_named(key),
    ];
    let jump = tests.iter().map(|test| pick(jump, test)).find(|keys| !keys.is_empty());
    [jump.unwrap_or_default(), pick(left, &is_named), pick(right, &is_named)]
}

fn has_whole(line: &str, name: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    line.match_indices(name).any(|(at, _)| {
        !line[..at].ends_with(is_in_word) && !line[at + name.len()..].starts_with(is_in_word)
    })
}
