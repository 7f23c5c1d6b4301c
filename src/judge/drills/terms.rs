//! What a drill says about knobs: those it needs, those it switches off, and those that cure it.

use crate::base::text;
use crate::base::units::{Seconds, Ticks};
use crate::jump::tuning::{Edit, Given, Knob, Measure, Tuning, Value, knobs};

fn find_knob(name: &str) -> Result<&'static Knob, String> {
    knobs::find(name).ok_or_else(|| {
        let advice = match text::closest(name, knobs::ALL.iter().map(|knob| knob.name)) {
            Some(likely) => format!("did you mean `{likely}`?"),
            None => "`hangtime check --help` lists the knobs".to_owned(),
        };
        format!("no knob is called {}; {advice}", text::quoted(name))
    })
}

fn off_value(knob: &Knob) -> Option<Value> {
    let word = knob.choices().iter().find(|word| ["off", "none"].contains(word));
    knob.off.map(|(off, _)| Value::Number(off)).or(word.map(|word| Value::Word(word)))
}

pub fn switched_off(name: &str) -> Result<Edit, String> {
    let knob = find_knob(name)?;
    let off = off_value(knob).ok_or_else(|| format!("`{}` cannot be switched off", knob.name))?;
    Ok(Edit { knob, value: off })
}

/// A change that may make a failed drill pass, such as `timer = stamp`.
#[derive(Clone, Copy, Debug)]
pub struct Cure {
    knob: &'static Knob,
    given: Given,
}

impl Cure {
    pub fn parse(written: &str) -> Result<Self, String> {
        let (name, typed) =
            written.split_once('=').ok_or("write a knob and its value, as in `timer = stamp`")?;
        let knob = find_knob(name)?;
        let given = knob.parse(typed.trim()).map_err(|error| format!("{}: {error}", knob.name))?;
        Ok(Self { knob, given })
    }

    pub fn edit(&self, tuning: &Tuning) -> Edit {
        Edit { knob: self.knob, value: self.knob.value_of(self.given, tuning, tuning.game.tick) }
    }
}

/// A knob that must be on (`coyote`), or set to one choice (`release = sustain`).
#[derive(Clone, Debug)]
pub struct Need {
    knob: &'static Knob,
    choice: Option<&'static str>,
}

impl Need {
    pub fn parse(written: &str) -> Result<Self, String> {
        let Some((name, word)) = written.split_once('=') else {
            return Ok(Self { knob: find_knob(written)?, choice: None });
        };
        let (knob, word) = (find_knob(name)?, word.trim());
        match knob.choices().iter().find(|choice| choice.eq_ignore_ascii_case(word)) {
            Some(choice) => Ok(Self { knob, choice: Some(choice) }),
            None if knob.choices().is_empty() => {
                Err(format!("`{}` is a number; name it alone to need it on", knob.name))
            }
            None => {
                let advice = text::suggestion(word, knob.choices().iter().copied());
                Err(format!("`{}` cannot be {}; {advice}", knob.name, text::quoted(word)))
            }
        }
    }

    /// Why the drill does not apply to this tuning, if it does not.
    pub fn lacking(&self, tuning: &Tuning) -> Option<String> {
        let (label, value) = (self.knob.label(), self.knob.get(tuning));
        let shown = self.knob.show(value);
        let under_a_tick = |time| tuning.game.tick.ticks_in(Seconds(time)) == Ticks::ZERO;
        match self.choice {
            Some(choice) => {
                (value != Value::Word(choice)).then(|| format!("{label} is {shown}, not {choice}"))
            }
            None if !(self.knob.applies)(tuning) => Some(format!("{label} is not in use")),
            None if value == off_value(self.knob).unwrap_or(Value::Number(0.0)) => {
                Some(format!("{label} is set to {shown}"))
            }
            None => (self.knob.measure() == Some(Measure::Seconds)
                && value.number().is_some_and(under_a_tick))
            .then(|| format!("{label} is {shown}, which rounds to no ticks")),
        }
    }
}
