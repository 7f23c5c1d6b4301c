//! Puts new numbers in the place of old ones, in the old ones' style.

use crate::game::import::{Source, Span};
use crate::game::script::{Language, split_suffix};

pub struct NewNumber<'a> {
    pub span: &'a Span,
    /// What goes before it, where it is a line to add.
    pub lead: &'a str,
    pub value: f64,
}

/// `source` with each span's literal given a new value. Spans leave out signs, so those stay.
///
/// The spans are in order. `None` if the file no longer has one of them.
pub fn patched(source: &Source, numbers: &[NewNumber]) -> Option<Source> {
    let suffix = if Language::of(&source.path) == Some(Language::CSharp) { "f" } else { "" };
    let mut text = source.text.clone();
    for &NewNumber { span, lead, value } in numbers.iter().rev() {
        // The two texts were decoded apart, and agree only in their ASCII.
        let before = span.source.text.bytes().take(span.at).filter(u8::is_ascii).count();
        let mut ascii = source.text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii());
        let at = ascii.nth(before).map_or(source.text.len(), |(at, _)| at);
        let old = if lead.is_empty() { span.text() } else { "0.0" };
        if !source.text[at..].starts_with(span.text()) {
            return None;
        }
        text.replace_range(at..at + span.length, &format!("{lead}{}", literal(old, value, suffix)));
    }
    Some(source.with_text(text))
}

fn literal(old: &str, value: f64, float_suffix: &str) -> String {
    let (old_digits, suffix) = split_suffix(old);
    let mut digits = value.to_string();
    let is_whole = !digits.contains('.');
    if let Some((prefix @ ("0x" | "0X"), hex)) = old_digits.split_at_checked(2)
        && is_whole
        && !hex.contains('.')
    {
        let new = format!("{:01$X}", value as u64, hex.len());
        let is_lower = hex.contains(char::is_lowercase);
        return format!("{prefix}{}{suffix}", if is_lower { new.to_lowercase() } else { new });
    }
    let was_float = old_digits.contains('.')
        || old_digits.contains(['e', 'E']) && !old_digits.contains(['x', 'X']);
    match () {
        // A float stays one, since a whole number would change a type or a division.
        () if is_whole && was_float => digits += if old_digits.ends_with('.') { "." } else { ".0" },
        () if old_digits.starts_with('.') && digits.starts_with("0.") => drop(digits.remove(0)),
        () => {}
    }
    digits + if suffix.is_empty() && !is_whole && !was_float { float_suffix } else { suffix }
}

#[cfg(test)]
mod tests {
    use super::literal;

    #[test]
    fn a_new_number_is_written_in_the_old_ones_style() {
        let cases = [
            ("400.0", 450.0, "", "450.0"),
            ("400", 450.0, "", "450"),
            ("400", 452.5, "", "452.5"),
            ("12f", 14.0, "f", "14f"),
            ("12", 14.5, "f", "14.5f"),
            ("9.81", 14.5, "f", "14.5"),
            (".5F", 0.25, "f", ".25F"),
            ("900.", 1200.0, "", "1200."),
            ("1_000.0_f32", 914.286, "", "914.286_f32"),
            ("1e3", 900.0, "", "900.0"),
            ("0x0038", 75.0, "", "0x004B"),
            ("0x6a0u", 1725.0, "", "0x6bdu"),
            ("0x0.4", 0.5, "", "0.5"),
        ];
        for (old, value, suffix, new) in cases {
            assert_eq!(literal(old, value, suffix), new);
        }
    }
}
