//! Input scripts: the buttons of each tick, as text. `R*20 RJ*12 .*5` runs, jumps, then waits.

use std::fmt;
use std::str::FromStr;

use super::{Input, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(pub Vec<Input>);

impl Script {
    /// Over four hours of play at 60 Hz.
    pub const MOST_TICKS: usize = 1_000_000;

    /// Gives `read` each word with its line number, without comments or the spaces round a sign.
    pub fn read_words<E>(
        text: &str,
        mut read: impl FnMut(usize, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        const SIGNS: [char; 3] = ['*', '+', '-'];
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let code = line.split('#').next().unwrap_or_default();
            let parts = code.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
            let mut parts = parts.filter(|part| !part.is_empty()).peekable();
            while let Some(mut word) = parts.next().map(str::to_owned) {
                while let Some(more) =
                    parts.next_if(|next| word.ends_with(SIGNS) || next.starts_with(SIGNS))
                {
                    word += more;
                }
                read(number, &word)?;
            }
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptError {
    #[error(
        "line {line}: cannot read {word}; write the buttons held (L, R, U, D, J to jump, X to dash, S to sprint, or . for none) \
         and a count of ticks, as in `R*20 RJ*12 .*5`"
    )]
    Word { line: usize, word: String },
    #[error("the script is longer than {} ticks", Script::MOST_TICKS)]
    TooLong,
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut inputs = Vec::new();
        Self::read_words(text, |line, word| {
            let unreadable = || ScriptError::Word { line, word: crate::base::text::quoted(word) };
            let (input, count) = read_word(word).ok_or_else(unreadable)?;
            if count > Self::MOST_TICKS - inputs.len() {
                return Err(ScriptError::TooLong);
            }
            inputs.extend(std::iter::repeat_n(input, count));
            Ok(())
        })?;
        Ok(Self(inputs))
    }
}

fn read_word(word: &str) -> Option<(Input, usize)> {
    let (buttons, count) = word.split_once('*').unwrap_or((word, "1"));
    let mut input = Input::default();
    for button in buttons.chars() {
        match button.to_ascii_uppercase() {
            'L' if input.run.is_none() => input.run = Some(Side::Left),
            'R' if input.run.is_none() => input.run = Some(Side::Right),
            'J' if !input.jump => input.jump = true,
            'D' if !input.down => input.down = true,
            'U' if !input.up => input.up = true,
            'X' if !input.dash => input.dash = true,
            'S' if !input.sprint => input.sprint = true,
            '.' if buttons.len() == 1 => {}
            _ => return None,
        }
    }
    count.parse().ok().filter(|_| !buttons.is_empty()).map(|count| (input, count))
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, stretch) in self.0.chunk_by(|a, b| a == b).enumerate() {
            let input = stretch[0];
            let parts = [
                (index > 0, " "),
                (input == Input::default(), "."),
                (input.run == Some(Side::Left), "L"),
                (input.run == Some(Side::Right), "R"),
                (input.jump, "J"),
                (input.down, "D"),
                (input.up, "U"),
                (input.dash, "X"),
                (input.sprint, "S"),
            ];
            parts.iter().filter(|(on, _)| *on).try_for_each(|(_, part)| f.write_str(part))?;
            if stretch.len() > 1 {
                write!(f, "*{}", stretch.len())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

    use super::*;

    #[test]
    fn a_script_typed_loosely_reads_as_the_tidy_one() {
        let loose: Script = "# run up\r\nr * 2, R\n\n# jump\rjr*2; . ld".parse().unwrap();
        assert_eq!(loose.to_string(), "R*3 RJ*2 . LD");
    }

    #[test]
    fn a_bad_word_is_named_with_its_line() {
        let error = "R*3\nLR*2".parse::<Script>().unwrap_err();
        assert_eq!(error, ScriptError::Word { line: 2, word: "`LR*2`".into() });
    }

    #[test]
    fn a_huge_count_is_refused_before_it_is_unpacked() {
        assert_eq!("R*900000000000".parse::<Script>(), Err(ScriptError::TooLong));
        assert!("R*999999 J".parse::<Script>().is_ok());
        assert_eq!("R*999999 J*2".parse::<Script>(), Err(ScriptError::TooLong));
    }

    proptest! {
        #![proptest_config(crate::jump::tuning::tests::seeded(256))]

        #[test]
        fn any_text_is_refused_in_one_line_or_reads_back_the_same(text in "([LRJDUXSj.]{1,2}(\\*[0-9]{1,3})?[ ,\n]){0,6}(?s:[*#+ 0-9-]|.){0,4}") {
            match text.parse::<Script>() {
                Ok(script) => prop_assert_eq!(script.to_string().parse(), Ok(script)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
