//! Stacks sources of settings (a preset, a file, flags) into one tuning. Later sources win.

use super::edit::{BASIS, FALL, Phase};
use super::{Basis, Given, Knob, Targets, Tuning, Value, ValueError, knobs};
use crate::base::units::{Hertz, Tiles};

/// One knob's value as a source wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub knob: &'static Knob,
    pub given: Given,
    /// `--height`, or a file, line and key.
    pub place: String,
    /// The source lists it only because it lists every knob, so it does not count as stated.
    pub(super) is_default: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{place}: {error}")]
pub struct SettingError {
    pub place: String,
    pub error: ValueError,
}

impl Setting {
    pub fn parse(knob: &'static Knob, typed: &str, place: String) -> Result<Self, SettingError> {
        match knob.parse(typed) {
            Ok(given) => Ok(Self { knob, given, place, is_default: false }),
            Err(error) => Err(SettingError { place, error }),
        }
    }

    /// A value that was worked out, in the unit with this name or else in the knob's own.
    pub fn of(knob: &'static Knob, value: Value, unit: Option<&str>) -> Self {
        let unit =
            knob.measure().and_then(|measure| measure.units().find(|own| Some(own.name) == unit));
        let given = value
            .number()
            .zip(unit)
            .map_or(Given::Plain(value), |(amount, unit)| Given::Amount(amount, unit));
        Self { knob, given, place: format!("the {}", knob.label()), is_default: false }
    }

    pub(super) fn apply(&self, tuning: &mut Tuning, tick: Hertz) -> Result<(), SettingError> {
        let value = self.knob.value_of(self.given, tuning, tick);
        self.knob
            .set(tuning, value)
            .map_err(|error| SettingError { place: self.place.clone(), error })?;
        self.knob.mark(tuning, !self.is_default);
        if self.is_default {
            tuning.listed.0 |= self.knob.bit();
        }
        Ok(())
    }

    fn phase(&self) -> Phase {
        let relative = self.knob.measure().is_some_and(|measure| measure.is_relative());
        match self.given {
            Given::Amount(..) if relative => Phase::Relative,
            _ => self.knob.phase(),
        }
    }
}

/// The defaults, then each source in turn.
///
/// Pixels convert with the final tile size, so they stay the world units that were written. Ticks
/// convert with their own source's rate if it has one, so a preset keeps its feel at another rate.
pub fn stack(sources: &[&[Setting]]) -> Result<Tuning, SettingError> {
    let ordered = sources.iter().map(|source| {
        let mut settings: Vec<&Setting> = source.iter().collect();
        settings.sort_by_key(|setting| setting.phase());
        settings
    });
    let ordered: Vec<Vec<&Setting>> = ordered.collect();

    let mut scale = Tuning::default();
    for setting in ordered.iter().flatten().filter(|setting| setting.phase() <= Phase::Scale) {
        setting.apply(&mut scale, Hertz::ZERO)?;
    }

    let mut tuning = Tuning::default();
    tuning.game.tile = scale.game.tile;
    knobs::TILE.mark(&mut tuning, scale.states(&knobs::TILE));
    for source in &ordered {
        let before = tuning;
        let names = |knob: &Knob| source.iter().any(|setting| setting.knob == knob);
        let has_rate = names(&knobs::ENGINE) || names(&knobs::TICK);
        if BASIS.map(names) == [true, false, true, false] {
            tuning.keep_gravity();
        }
        for setting in source.iter().filter(|setting| setting.knob != &knobs::TILE) {
            let tick = if has_rate { tuning.game.tick } else { scale.game.tick };
            setting.apply(&mut tuning, tick)?;
        }
        if tuning.jump.exact
            && names(&knobs::EXACT)
            && let Some(basis) = kept_targets(&before, &tuning, names)
        {
            tuning.jump.basis = basis;
            let were_stated = before.states(&knobs::JUMP_SPEED);
            let kept = [&knobs::HEIGHT, &knobs::APEX_TIME].into_iter().filter(|knob| !names(knob));
            kept.for_each(|knob| knob.mark(&mut tuning, were_stated));
        }
    }
    Ok(tuning)
}

/// Constants have no targets, so a source that asks for `exact` solves for the jump that they gave,
/// but for any target that it `names`.
fn kept_targets(before: &Tuning, now: &Tuning, names: impl Fn(&Knob) -> bool) -> Option<Basis> {
    let is_kept = matches!(before.jump.basis, Basis::Constants(_))
        && !names(&knobs::GRAVITY)
        && !names(&knobs::JUMP_SPEED);
    let had = is_kept.then(|| before.stepped_targets()).filter(|had| had.height > Tiles::ZERO)?;
    match now.jump.basis {
        Basis::Constants(_) => (had != now.stepped_targets()).then_some(Basis::Targets(had)),
        Basis::Targets(given) => Some(Basis::Targets(Targets {
            height: if names(&knobs::HEIGHT) { given.height } else { had.height },
            apex_time: if names(&knobs::APEX_TIME) { given.apex_time } else { had.apex_time },
        })),
        Basis::HeightAndGravity { .. } => None,
    }
}

/// Names each value of one source that a later one in the same source replaces.
pub fn dropped(source: &[Setting]) -> Vec<String> {
    let Ok(tuning) = stack(&[source]) else { return Vec::new() };
    let notice = |setting: &Setting| {
        let rivals: &[&Knob] = if FALL.contains(&setting.knob) { &FALL } else { &BASIS };
        let is_kept = |other: &&Setting| rivals.contains(&other.knob) && tuning.states(other.knob);
        let kept: Vec<String> =
            source.iter().filter(is_kept).map(|setting| setting.knob.label()).collect();
        let is_lost = rivals.contains(&setting.knob) && !setting.knob.is_stored(&tuning);
        (is_lost && !kept.is_empty()).then(|| {
            let (now, kept) = (setting.knob.show(setting.knob.get(&tuning)), kept.join(" and "));
            format!("{} is dropped, since it follows from the {kept}: it is {now}", setting.place)
        })
    };
    source.iter().filter_map(notice).collect()
}
