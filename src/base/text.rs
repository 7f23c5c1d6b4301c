//! Small pieces of wording that every message shares.

/// Makes a user's text safe to show: control characters and direction overrides become `�`.
pub fn printable(text: &str) -> String {
    let steers_terminal =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            c if steers_terminal(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect()
}

/// A user's text inside a message: printable, short and in backticks.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let head: String = text.chars().take(LONGEST).collect();
    let more = if head.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", printable(&head))
}

/// At most `decimals` places, without trailing zeros.
pub fn number(value: f64, decimals: usize) -> String {
    let fixed = format!("{value:.decimals$}");
    let trimmed = match decimals {
        0 => &fixed,
        _ => fixed.trim_end_matches('0').trim_end_matches('.'),
    };
    if trimmed == "-0" { "0" } else { trimmed }.to_owned()
}

/// At most `digits` significant digits, so that pixels and metres both read well.
pub fn significant(value: f64, digits: usize) -> String {
    let whole_digits = if value.is_normal() { value.abs().log10().floor() + 1.0 } else { 1.0 };
    number(value, (digits as f64 - whole_digits).clamp(0.0, 20.0) as usize)
}

/// A relative error with its sign: `-4.8%`.
pub fn signed_percent(share: f64) -> String {
    let tenths = (share * 1000.0).round();
    if tenths == 0.0 { "0.0%".to_owned() } else { format!("{:+.1}%", tenths / 10.0) }
}

/// For beside a verdict: an error that would round to a whole tolerance gets one more digit.
pub fn judged_percent(share: f64) -> String {
    match (signed_percent(share), format!("{:+.2}%", share * 100.0)) {
        (short, long)
            if share.abs() > 0.009 && short.ends_with(".0%") && !long.ends_with(".00%") =>
        {
            long
        }
        (short, _) => short,
    }
}

/// `1 jump`, `3 jumps`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

/// `a, b, c and 4 more`
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The end of a message about an unknown word: the likely spelling, or else the choices.
pub fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    match closest(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => format!("use one of {}", choices.join(", ")),
    }
}

/// The choice that `word` is probably a misspelling of.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    choices
        .into_iter()
        .map(|choice| (strsim::jaro_winkler(&word, choice), choice))
        .filter(|(likeness, _)| *likeness > 0.8)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, choice)| choice)
}

/// The last `room` characters of a path that is longer, since its end is what tells it apart.
pub fn end_of(path: &str, room: usize) -> String {
    match path.chars().count().checked_sub(room) {
        Some(over @ 1..) => format!("…{}", path.chars().skip(over + 1).collect::<String>()),
        _ => path.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_newlines_become_inert() {
        assert_eq!(printable("a\x1b[2Jb\n\u{9b}c\td"), "a�[2Jb��c d");
    }

    #[test]
    fn numbers_keep_whole_zeros_and_drop_the_rest() {
        assert_eq!(number(100.0, 2), "100");
        assert_eq!(number(100.0, 0), "100");
        assert_eq!(number(-0.0001, 2), "0");
        assert_eq!(significant(914.285_714, 4), "914.3");
        assert_eq!(significant(0.012_345_6, 3), "0.0123");
    }

    #[test]
    fn errors_on_either_side_of_a_tolerance_read_differently() {
        let shown = [-0.0497, -0.05, -0.0503, -0.046, 0.0002].map(judged_percent);
        assert_eq!(shown, ["-4.97%", "-5.0%", "-5.03%", "-4.6%", "0.0%"]);
    }

    #[test]
    fn a_far_word_gets_the_list_and_a_near_one_its_spelling() {
        assert_eq!(suggestion("Eulr", ["euler", "half"]), "did you mean `euler`?");
        assert_eq!(suggestion("rk4", ["euler", "half"]), "use one of euler, half");
    }
}
