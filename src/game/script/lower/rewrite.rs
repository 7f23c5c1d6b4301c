//! Respells a dialect that has no grammar as a language that has one, and keeps the way back.

use std::ops::Range;

pub struct Rewritten {
    pub text: String,
    /// Where each copied stretch starts, here and in the original.
    starts: Vec<(usize, usize)>,
}

pub type Edit = (Range<usize>, String);

impl Rewritten {
    pub fn of(text: &str) -> Self {
        Self::edited(text, Vec::new())
    }

    pub fn edited(original: &str, mut edits: Vec<Edit>) -> Self {
        edits.extend(original.starts_with('\u{feff}').then(|| (0..3, String::new())));
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut starts, mut done) = (String::new(), vec![(0, 0)], 0);
        for (span, new) in edits {
            if span.start >= done {
                text += &original[done..span.start];
                text += &new;
                done = span.end;
                starts.push((text.len(), done));
            }
        }
        // Some grammars need the last line to be ended.
        Self { text: text + &original[done..] + "\n", starts }
    }

    pub fn original(&self, at: usize) -> usize {
        let (here, there) = self.starts[self.starts.partition_point(|&(here, _)| here <= at) - 1];
        there + at - here
    }
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: usize,
    pub line: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.at + self.text.len()
    }

    pub fn becomes(self, text: &str) -> Edit {
        (self.at..self.end(), text.to_owned())
    }

    pub fn then(self, text: &str) -> Edit {
        (self.end()..self.end(), text.to_owned())
    }

    /// A name, a number or a string.
    pub fn is_word(self) -> bool {
        self.text.starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
    }
}

/// Words, strings and signs. Whatever lies between a pair of `skipped` is left out.
pub fn tokens<'a>(text: &'a str, skipped: &[(&str, &str)]) -> Vec<Token<'a>> {
    let (mut tokens, mut at, mut line) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |is_in: fn(char) -> bool| rest.find(|c| !is_in(c)).unwrap_or(rest.len());
        let skip = skipped.iter().find(|(opener, _)| rest.starts_with(opener));
        let length = match first {
            _ if let Some((opener, closer)) = skip => {
                let inside = rest[opener.len()..].find(closer);
                inside.map_or(rest.len(), |length| opener.len() + length + closer.len())
            }
            '"' | '\'' => {
                let mut escaped = true;
                let closes = |c: char| {
                    let was_escaped = escaped;
                    escaped = c == '\\' && !was_escaped;
                    c == '\n' || c == first && !was_escaped
                };
                rest.find(closes).map_or(rest.len(), |end| end + 1)
            }
            '0'..='9' => run(|c| c.is_ascii_alphanumeric() || c == '.'),
            'a'..='z' | 'A'..='Z' | '_' => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            _ if !first.is_ascii() => run(|c| !c.is_ascii()),
            _ => {
                let doubles = ["&&", "||", "++", "--", "<<", ">>", "..", "<>", "^^", "??"];
                let sign =
                    if doubles.iter().any(|double| rest.starts_with(double)) { 2 } else { 1 };
                sign + usize::from(
                    "+-*/%^\\<>=!~|&.?".contains(first) && rest[sign..].starts_with('='),
                )
            }
        };
        if skip.is_none() && !first.is_whitespace() && first != '\u{feff}' {
            tokens.push(Token { text: &rest[..length], at, line });
        }
        line += rest[..length].matches('\n').count();
        at += length;
    }
    tokens
}

/// For each token that opens a bracket, the index of the one that closes it; for others, their own.
pub fn closers(tokens: &[Token]) -> Vec<usize> {
    let (mut closers, mut open): (Vec<usize>, Vec<usize>) =
        ((0..tokens.len()).collect(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => closers[open.pop().unwrap_or(index)] = index,
            _ => {}
        }
    }
    closers
}

/// For each token, the index of the last one on its line.
pub fn line_ends(tokens: &[Token]) -> Vec<usize> {
    tokens
        .iter()
        .map(|token| tokens.partition_point(|other| other.line <= token.line) - 1)
        .collect()
}
