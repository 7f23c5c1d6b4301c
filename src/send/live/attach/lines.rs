//! Adds tagged lines to a user's file and takes them out again, leaving every other byte alone.

use crate::game::attach::Addition;

/// Ends each line that was added, inside a comment.
const TAG: &str = "added by hangtime attach";
/// The same, where the file itself was made for those lines.
const TAG_OF_NEW_FILE: &str = "added by hangtime attach, with this file";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// `before` counts lines from 0, and may be past the end. `None` is a file that does not exist.
pub fn add(file: Option<&[u8]>, before: usize, additions: &[Addition]) -> Vec<u8> {
    let tag = if file.is_some() { TAG } else { TAG_OF_NEW_FILE };
    let (mark, text) = split_mark(file.unwrap_or_default());
    let newline = if memchr::memmem::find(text, b"\r\n").is_some() { "\r\n" } else { "\n" };
    let at = lines(text).take(before).map(<[u8]>::len).sum();
    let (head, tail) = text.split_at(at);
    let is_unended = head.last().is_some_and(|&last| last != b'\n');
    let line = |Addition { code, comment: (open, close) }: &Addition| match is_unended {
        true => format!("{newline}{code}{open}{tag}{close}"),
        false => format!("{code}{open}{tag}{close}{newline}"),
    };
    [mark, head, additions.iter().map(line).collect::<String>().as_bytes(), tail].concat()
}

/// Also takes out the lines that start with `stray`. Gives `None` if the file is then of no use.
///
/// `probe` is the probe's name. A formatter may have moved a tag to the line below the one that names it.
pub fn remove(file: &[u8], stray: Option<&str>, probe: &str) -> Option<Vec<u8>> {
    let has = |text: &[u8], part: &str| memchr::memmem::find(text, part.as_bytes()).is_some();
    let is_ours = |line: &[u8]| {
        has(line, TAG) || stray.is_some_and(|start| line.starts_with(start.as_bytes()))
    };
    let (mark, text) = split_mark(file);
    let all: Vec<&[u8]> = lines(text).collect();
    let mut kept = Vec::new();
    for (index, line) in all.iter().enumerate() {
        let is_parted =
            has(line, probe) && all.get(index + 1).is_some_and(|next| is_lone_tag(next));
        if !is_ours(line) && !is_parted {
            kept.extend(*line);
        } else if line.starts_with(b"[") && heads_entries(&all[index + 1..], is_ours) {
            // The user has put entries of their own under our heading.
            let end = line.iter().position(|&byte| byte == b']').map_or(0, |at| at + 1);
            kept.extend([&line[..end], &line[line.trim_ascii_end().len()..]].concat());
        } else if !line.ends_with(b"\n") && kept.pop_if(|last| *last == b'\n').is_some() {
            kept.pop_if(|last| *last == b'\r');
        }
    }
    let is_unused = has(text, TAG_OF_NEW_FILE) && kept.trim_ascii().is_empty();
    (!is_unused).then(|| [mark, &kept].concat())
}

fn is_lone_tag(line: &[u8]) -> bool {
    String::from_utf8_lossy(line).trim_matches(|c: char| !c.is_alphabetic()) == TAG
}

fn heads_entries(below: &[&[u8]], is_ours: impl Fn(&[u8]) -> bool) -> bool {
    let mut firsts =
        below.iter().filter(|line| !is_ours(line)).filter_map(|line| line.trim_ascii().first());
    firsts.find(|first| **first != b';').is_some_and(|first| *first != b'[')
}

fn split_mark(file: &[u8]) -> (&[u8], &[u8]) {
    file.split_at(if file.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
