//! Repairs to the text of a log, made before its lines are read.

use std::borrow::Cow;

/// Stands in for NaN and infinity, so that such a line is still known as a row. No game goes this far.
pub const NOT_A_NUMBER: f64 = 987_654_321_987.0;

/// The line with [`NOT_A_NUMBER`] for each word that is NaN or infinity in some language.
pub fn with_nan_marked(line: &str) -> Cow<'_, str> {
    let is_nan = |word: &str| {
        ["nan", "inf", "infinity"].iter().any(|special| word.eq_ignore_ascii_case(special))
    };
    let words = || line.split_inclusive(|c: char| !c.is_alphanumeric());
    let bare = |word: &'_ str| word.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    if !words().any(|word| is_nan(&word[..bare(word)])) {
        return line.into();
    }
    let marked = words().map(|word| match word.split_at(bare(word)) {
        (word, rest) if is_nan(word) => format!("{NOT_A_NUMBER}{rest}"),
        _ => word.to_owned(),
    });
    marked.collect::<String>().into()
}

/// Whether lines are mostly bytes that are not UTF-8, or control codes.
pub fn is_binary(text: &str) -> bool {
    let is_junk = |c: &char| {
        *c == char::REPLACEMENT_CHARACTER || (c.is_control() && !"\t\n\x1b".contains(*c))
    };
    5 * text.chars().filter(is_junk).count() > text.chars().count()
}

/// Breaks a JSON array that is all on one line into a line for each of its elements.
#[derive(Clone, Copy, Default)]
pub struct ArrayBreaker {
    /// The first two marks of the log, which say whether it is such an array.
    opening: [Option<char>; 2],
    depth: u32,
}

impl ArrayBreaker {
    /// Rewrites `text` from byte `from` on, in place and at the same length.
    pub fn apply(&mut self, text: &mut String, from: usize) {
        if !matches!(self.opening, [None, _] | [Some('['), None | Some('[' | '{')]) {
            return;
        }
        let broken: String = text[from..].chars().map(|c| self.next(c)).collect();
        text.replace_range(from.., &broken);
    }

    fn next(&mut self, c: char) -> char {
        if let Some(slot) = self.opening.iter_mut().find(|slot| slot.is_none()).filter(|_| c != ' ')
        {
            *slot = Some(c);
        }
        match c {
            '[' | '{' => self.depth = self.depth.saturating_add(1),
            ']' | '}' => self.depth = self.depth.saturating_sub(1),
            ',' if self.depth == 1 && matches!(self.opening, [Some('['), Some('[' | '{')]) => {
                return '\n';
            }
            _ => {}
        }
        c
    }
}
