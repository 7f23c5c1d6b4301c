//! One knob: its name, its place in the tuning, its limits, and how it reads and turns.

use std::ops::RangeInclusive;

use super::{Exported, Given, InGames, Measure, Tuning, Value, ValueError};
use crate::base::text;
use crate::base::units::{Hertz, Seconds, Tiles, TilesPerSecond};

/// A pane of the workbench and a table of the TOML file.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::Display, strum::IntoStaticStr,
)]
pub enum Group {
    Jump,
    Fall,
    Tap,
    Grace,
    Run,
    Air,
    Wall,
    Dash,
    Bounce,
    Ladder,
    Water,
    Body,
    Game,
}

impl Group {
    pub fn table(self) -> String {
        self.to_string().to_lowercase()
    }
}

/// Reading goes through a copy of the tuning.
type Lens<T> = fn(&mut Tuning) -> &mut T;

/// Where a knob's value lives. The variant fixes the unit, so a time knob cannot point at a length.
pub(super) enum Field {
    Length(Lens<Tiles>),
    Time(Lens<Seconds>),
    Speed(Lens<TilesPerSecond>),
    Ratio(Measure, Lens<f64>),
    Count(Lens<u32>),
    Switch(Lens<bool>),
    Choice {
        names: &'static [&'static str],
        get: fn(&Tuning) -> usize,
        set: fn(&mut Tuning, usize),
    },
    /// A number that others follow from, such as gravity.
    Linked {
        measure: Measure,
        get: fn(&Tuning) -> f64,
        set: fn(&mut Tuning, f64),
    },
}

/// How one key press changes a number.
pub(super) enum Step {
    By(f64),
    /// About a fiftieth of the value, for numbers whose size depends on the world's unit.
    Relative,
    Ladder(&'static [f64]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Fine,
    Normal,
    Coarse,
}

pub struct Knob {
    /// The flag without its dashes. With underscores it is the TOML key, and with spaces the label.
    pub name: &'static str,
    pub group: Group,
    /// One line on how it feels.
    pub feel: &'static str,
    /// Wide enough for any real game, and narrow enough to keep a simulation short.
    pub limits: RangeInclusive<f64>,
    pub usual: Option<RangeInclusive<f64>>,
    /// The value that switches it off, and the word for that.
    pub off: Option<(f64, &'static str)>,
    /// Whether the chosen models use it.
    pub applies: fn(&Tuning) -> bool,
    /// The constants that it becomes in an export.
    pub exports: &'static [Exported],
    /// The numbers that it is in a game.
    pub in_games: &'static [InGames],
    /// The knobs that change those same numbers.
    pub(super) turned_as: &'static [&'static Knob],
    pub(super) field: Field,
    pub(super) step: Step,
}

impl PartialEq for Knob {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Knob {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

impl Knob {
    pub(super) const fn new(
        group: Group,
        name: &'static str,
        field: Field,
        feel: &'static str,
    ) -> Self {
        Self {
            name,
            group,
            feel,
            limits: 0.0..=1.0,
            usual: None,
            off: None,
            applies: |_| true,
            exports: &[],
            in_games: &[],
            turned_as: &[],
            field,
            step: Step::By(0.01),
        }
    }

    /// A stretch of time that can be switched off.
    pub(super) const fn window(
        group: Group,
        name: &'static str,
        time: Lens<Seconds>,
        feel: &'static str,
    ) -> Self {
        Self::new(group, name, Field::Time(time), feel)
            .range(0.0..=5.0, Step::By(0.01))
            .off_at(0.0, "off")
    }

    pub(super) const fn range(self, limits: RangeInclusive<f64>, step: Step) -> Self {
        Self { limits, step, ..self }
    }

    pub(super) const fn usually(self, usual: RangeInclusive<f64>) -> Self {
        Self { usual: Some(usual), ..self }
    }

    pub(super) const fn off_at(self, value: f64, word: &'static str) -> Self {
        Self { off: Some((value, word)), ..self }
    }

    pub(super) const fn when(self, applies: fn(&Tuning) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub(super) const fn exported(self, exports: &'static [Exported]) -> Self {
        Self { exports, ..self }
    }

    pub(super) const fn in_games(self, in_games: &'static [InGames]) -> Self {
        Self { in_games, ..self }
    }

    pub(super) const fn turned_as(self, turned_as: &'static [&'static Self]) -> Self {
        Self { turned_as, ..self }
    }

    pub fn key(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn label(&self) -> String {
        self.name.replace('-', " ")
    }

    /// `None` for a choice or a switch.
    pub fn measure(&self) -> Option<Measure> {
        match self.field {
            Field::Length(_) => Some(Measure::Tiles),
            Field::Time(_) => Some(Measure::Seconds),
            Field::Speed(_) => Some(Measure::TilesPerSecond),
            Field::Count(_) => Some(Measure::Count),
            Field::Ratio(measure, _) | Field::Linked { measure, .. } => Some(measure),
            Field::Switch(_) | Field::Choice { .. } => None,
        }
    }

    /// Empty for a number.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.field {
            Field::Switch(_) => &["off", "on"],
            Field::Choice { names, .. } => names,
            _ => &[],
        }
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.field, Field::Switch(_))
    }

    pub fn get(&self, tuning: &Tuning) -> Value {
        let copy = &mut { *tuning };
        Value::Number(match self.field {
            Field::Length(lens) => lens(copy).0,
            Field::Time(lens) => lens(copy).0,
            Field::Speed(lens) => lens(copy).0,
            Field::Ratio(_, lens) => *lens(copy),
            Field::Count(lens) => f64::from(*lens(copy)),
            Field::Linked { get, .. } => get(tuning),
            Field::Switch(lens) => return if *lens(copy) { Value::ON } else { Value::OFF },
            Field::Choice { names, get, .. } => return Value::Word(names[get(tuning)]),
        })
    }

    /// The only way that a value gets into a tuning, so that nothing out of range ever does.
    pub(super) fn store(&self, tuning: &mut Tuning, value: Value) -> Result<(), ValueError> {
        let number = self.checked(value)?;
        match self.field {
            Field::Length(lens) => *lens(tuning) = Tiles(number),
            Field::Time(lens) => *lens(tuning) = Seconds(number),
            Field::Speed(lens) => *lens(tuning) = TilesPerSecond(number),
            Field::Ratio(_, lens) => *lens(tuning) = number,
            Field::Count(lens) => *lens(tuning) = number as u32,
            Field::Linked { set, .. } => set(tuning, number),
            Field::Switch(lens) => *lens(tuning) = number > 0.0,
            Field::Choice { set, .. } => set(tuning, number as usize),
        }
        Ok(())
    }

    /// A number within the limits, or a choice's index.
    fn checked(&self, value: Value) -> Result<f64, ValueError> {
        let (Some(measure), Value::Number(number)) = (self.measure(), value) else {
            let index = self.choices().iter().position(|&word| Value::Word(word) == value);
            return index
                .map(|index| index as f64)
                .ok_or_else(|| self.no_such_choice(&value.to_string()));
        };
        let unsigned = matches!(measure, Measure::Speed | Measure::Acceleration);
        // Adding zero turns -0 into 0.
        let number = if unsigned { number.abs() } else { number + 0.0 };
        if measure == Measure::Count && number.fract() != 0.0 {
            return Err(ValueError::NotWhole(number));
        }
        if !self.limits.contains(&number) {
            let show = |number: f64| match number {
                far if far.abs() >= 1e9 || (far != 0.0 && far.abs() < 1e-6) => format!("{far:e}"),
                _ => {
                    format!("{} {}", text::significant(number, 6), measure.unit()).trim().to_owned()
                }
            };
            let (least, most) = (show(*self.limits.start()), show(*self.limits.end()));
            return Err(ValueError::OutOfRange { seen: show(number), least, most });
        }
        Ok(number)
    }

    fn no_such_choice(&self, typed: &str) -> ValueError {
        ValueError::Choice(
            text::quoted(typed),
            text::suggestion(typed, self.choices().iter().copied()),
        )
    }

    /// Reads a flag's value, a TOML string or what was typed into a pane.
    pub fn parse(&self, typed: &str) -> Result<Given, ValueError> {
        let lower = typed.trim().to_lowercase().replace(['_', ' '], "-");
        let word = match lower.as_str() {
            "true" | "yes" | "1" if self.is_switch() => "on",
            "false" | "no" | "0" if self.is_switch() => "off",
            word => word,
        };
        let value = match (self.measure(), self.off) {
            (Some(_), Some((off, name))) if [name, "off", "none", "false"].contains(&word) => {
                Value::Number(off)
            }
            (Some(measure), _) => return measure.parse(typed),
            (None, _) => {
                let choice = self.choices().iter().find(|&&choice| choice == word);
                Value::Word(choice.ok_or_else(|| self.no_such_choice(typed))?)
            }
        };
        Ok(Given::Plain(value))
    }

    /// What was written, in this knob's own unit. A tick in it lasts `1 / tick`.
    pub fn value_of(&self, given: Given, tuning: &Tuning, tick: Hertz) -> Value {
        match (given, self.measure()) {
            (Given::Plain(value), _) => value,
            (Given::Amount(amount, _), None) => Value::Number(amount),
            (Given::Amount(amount, unit), Some(measure)) => {
                Value::Number(measure.convert(amount, unit, tuning, tick))
            }
        }
    }

    /// `3.5 tiles`, `×1.8`, `off`, `euler`.
    pub fn show(&self, value: Value) -> String {
        match (value, self.measure(), self.off) {
            (Value::Number(number), _, Some((off, word))) if number == off => word.to_owned(),
            (Value::Number(number), Some(measure), _) => measure.show(number),
            _ => value.to_string(),
        }
    }

    /// The value one key press up or down. Numbers stop at their limits and choices go round.
    pub fn turned(&self, tuning: &Tuning, up: bool, stride: Stride) -> Value {
        let value = self.get(tuning);
        let Value::Number(now) = value else {
            let choices = self.choices();
            let index = choices.iter().position(|&word| Value::Word(word) == value).unwrap_or(0);
            return Value::Word(
                choices[(index + if up { 1 } else { choices.len() - 1 }) % choices.len()],
            );
        };
        let next = match (&self.step, &self.usual, self.off) {
            // Switching something on starts it where it is usually found.
            (_, Some(usual), Some((off, _)))
                if now == off && up == (*usual.start() > off) && !usual.contains(&off) =>
            {
                if up {
                    *usual.start()
                } else {
                    *usual.end()
                }
            }
            (Step::Ladder(rungs), ..) if stride != Stride::Fine => {
                let beyond = |rung: &&f64| if up { **rung > now } else { **rung < now };
                let rung = if up { rungs.iter().find(beyond) } else { rungs.iter().rfind(beyond) };
                rung.copied().unwrap_or(now)
            }
            _ => {
                let step = self.step_size(now, stride);
                // Landing on a multiple of the step keeps the numbers round.
                let steps = now / step;
                step * if up { (steps + 1e-6).floor() + 1.0 } else { (steps - 1e-6).ceil() - 1.0 }
            }
        };
        self.tidy(next)
    }

    /// The nearest whole step to `number`, for a slider.
    pub fn snapped(&self, number: f64) -> Value {
        let step = self.step_size(number, Stride::Normal);
        self.tidy((number / step).round() * step)
    }

    /// What the finest key press changes it by, around this value.
    pub fn finest_step(&self, now: f64) -> f64 {
        self.step_size(now, Stride::Fine)
    }

    fn step_size(&self, now: f64, stride: Stride) -> f64 {
        let normal = match self.step {
            Step::By(step) => step,
            Step::Relative => 10_f64.powf((now / 2.0).log10().floor() - 1.0),
            Step::Ladder(_) => return 1.0,
        };
        match stride {
            Stride::Fine if self.measure() != Some(Measure::Count) => normal / 10.0,
            Stride::Coarse if self.measure() != Some(Measure::Count) => normal * 5.0,
            _ => normal,
        }
    }

    /// Within the limits, and free of the noise that sums of tenths collect.
    pub fn tidy(&self, number: f64) -> Value {
        let clean: f64 = text::significant(number, 10).parse().unwrap_or(number);
        Value::Number(clean.clamp(*self.limits.start(), *self.limits.end()))
    }
}
