//! Values as text: joining, `printf`, and formats in braces.

use crate::game::script::name::{LONGEST, name};
use crate::game::script::number::{Mark, Number};
use crate::game::script::run::machine::Machine;
use crate::game::script::run::value::Value;

/// The languages round a longer fraction each in its own way.
const LONGEST_NUMBER: usize = 10;
/// No game pads a text, or keeps places, beyond this.
const WIDEST: usize = 100;

/// The text, or what stands for it if that is not known.
type Spelt = Result<String, Value>;

/// A format such as `05.2f`, of `printf` or Python.
fn by_spec(number: Number, spec: &str) -> Option<String> {
    let (sizes, kind) = spec.split_at(spec.trim_end_matches(char::is_alphabetic).len());
    let (width, places) = sizes.split_once('.').unwrap_or((sizes, "6"));
    let size = |digits: &str| digits.parse().ok().filter(|&size: &usize| size <= WIDEST);
    let has_zeros = width.starts_with('0');
    let width = if width.is_empty() { 0 } else { size(width)? };
    let (value, places) = match kind {
        "d" | "i" => (number.value.trunc() + 0.0, 0),
        "" if number.value.fract() == 0.0 && !sizes.contains('.') => (number.value, 0),
        "f" => (number.value, size(places)?),
        _ => return None,
    };
    Some(if has_zeros {
        format!("{value:0width$.places$}")
    } else {
        format!("{value:width$.places$}")
    })
}

impl Machine<'_> {
    fn spelt(&self, value: Value, spec: &str) -> Spelt {
        let rules = self.frame.rules;
        let known = match (value, spec) {
            _ if let Some(gap) = self.gap_in(value) => return Err(Value::Unknown(gap)),
            (Value::Text(text), "" | "s") => Some(text.text().to_owned()),
            (Value::Nil, "" | "s") => Some(rules.spellings[0].to_owned()),
            (Value::Null, "") => Some("null".to_owned()),
            (Value::Bool(flag), "" | "s") => {
                Some(rules.spellings[1 + usize::from(flag)].to_owned())
            }
            (Value::Number(number), "") if number.mark == Mark::Member => {
                Some(self.program.labelled(number.label).to_string())
            }
            (Value::Number(number), "" | "s") => {
                let has_point = number.mark == Mark::Float && rules.passes_self;
                let text = if has_point {
                    format!("{:?}", number.value)
                } else {
                    (number.value + 0.0).to_string()
                };
                (text.len() <= LONGEST_NUMBER || number.value.fract() == 0.0).then_some(text)
            }
            (Value::Number(number), _) => match spec.split_at_checked(1) {
                // These are C#'s.
                Some(("F", places)) => by_spec(number, &format!(".{places}f")),
                Some(("D", width)) => by_spec(number, &format!("0{width}d")),
                _ if spec.bytes().all(|digit| digit == b'0') => {
                    by_spec(number, &format!("0{}.0f", spec.len()))
                }
                _ => by_spec(number, spec),
            },
            (Value::Unknown(_), _) => return Err(Value::Unknown(name!("a text"))),
            _ if !self.kind(value).is_empty() => return Err(Value::Unknown(name!("a text"))),
            _ => None,
        };
        known.ok_or_else(|| self.gap(name!("this as text")))
    }

    fn finished(&mut self, text: Spelt) -> Value {
        text.map_or_else(|unknown| unknown, |text| self.new_text(&text))
    }

    pub(in crate::game::script::run) fn formatted(&mut self, value: Value, spec: &str) -> Value {
        if matches!(value, Value::Text(_)) && spec.is_empty() {
            return value;
        }
        self.finished(self.spelt(value, spec))
    }

    pub(in crate::game::script::run) fn join(&mut self, a: Value, b: Value) -> Value {
        self.joined(&[a, b], "")
    }

    pub(super) fn joined(&mut self, values: &[Value], between: &str) -> Value {
        let mut text = String::new();
        for (index, &value) in values.iter().enumerate() {
            match self.spelt(value, "") {
                _ if text.len() > LONGEST => break,
                Ok(part) => text.extend([if index > 0 { between } else { "" }, &part]),
                Err(unknown) => return unknown,
            }
        }
        self.new_text(&text)
    }

    /// Fills in `%s`, `%02d` and the like.
    pub(in crate::game::script::run) fn printed(
        &mut self,
        format: &str,
        values: &[Value],
    ) -> Value {
        let fill = || {
            let (mut text, mut rest, mut values) = (String::new(), format, values.iter());
            while let Some((before, after)) = rest.split_once('%')
                && text.len() <= LONGEST
            {
                let end = after.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
                let (spec, next) = after.split_at(end.map_or(after.len(), |at| at + 1));
                text += before;
                text += &match spec {
                    "%" => "%".to_owned(),
                    _ => self.spelt(
                        *values.next().ok_or_else(|| self.gap(name!("this format")))?,
                        spec,
                    )?,
                };
                rest = next;
            }
            Ok(text + rest)
        };
        self.finished(fill())
    }

    /// Fills in `{}`, `{0}`, `{name}` and the like, each with any format after a colon.
    pub(super) fn braced(&mut self, format: &str, values: &[Value], named: &[[Value; 2]]) -> Value {
        let fill = || {
            let (mut text, mut rest, mut next) = (String::new(), format, values.iter());
            while let Some((before, after)) = rest.split_once('{')
                && text.len() <= LONGEST
            {
                let (inside, following) = after.split_once('}').unwrap_or(("?", ""));
                let (key, spec) = inside.split_once(':').unwrap_or((inside, ""));
                let is_key =
                    |pair: &&[Value; 2]| pair[0].name().is_some_and(|name| name.text() == key);
                let value = match key.parse::<usize>() {
                    _ if key.is_empty() => next.next(),
                    Ok(index) => values.get(index),
                    Err(_) => named.iter().find(is_key).map(|pair| &pair[1]),
                };
                text += before;
                text += &self.spelt(*value.ok_or_else(|| self.gap(name!("this format")))?, spec)?;
                rest = following;
            }
            Ok(text + rest)
        };
        self.finished(fill())
    }
}
