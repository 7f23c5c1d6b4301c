//! What the user has asked for, and nothing that was only imported.

use std::sync::Arc;

use super::actual::{Actual, Amount};
use super::game::Game;
use super::observed::Observed;
use crate::game::import::Role;
use crate::jump::analysis::Measured;
use crate::jump::tuning::{Basis, Group, Knob, Setting, SettingError, Tuning, Value, knobs, stack};

/// Any two of these give the rise.
pub static RISE: [&Knob; 4] =
    [&knobs::HEIGHT, &knobs::APEX_TIME, &knobs::GRAVITY, &knobs::JUMP_SPEED];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// What the user knows of the game better than its scripts show. It is never written.
    pub corrections: Vec<Setting>,
    /// What the engine did, if the scripts are still those. Its values are among the corrections.
    pub(super) observed: Option<Arc<Observed>>,
    /// In order, and no two for the same thing.
    asked: Vec<Setting>,
    /// Those of them that were typed for this command, and so must be met.
    firm: Vec<&'static Knob>,
}

/// Whether a knob says how to see a game, and asks nothing of it.
pub fn is_a_description(knob: &Knob) -> bool {
    let sizes = [&knobs::TILE, &knobs::BODY_WIDTH, &knobs::BODY_HEIGHT];
    let engines = [&knobs::Y_AXIS, &knobs::COLLISION, &knobs::TILE_BIAS, &knobs::TOLERANCE];
    sizes.contains(&knob) || engines.contains(&knob)
}

/// Whether a knob says only how other knobs are actual.
pub fn is_a_manner(knob: &Knob) -> bool {
    [&knobs::ENGINE, &knobs::START_FROM, &knobs::EXACT].contains(&knob)
}

/// Whether a knob is part of the order of a tick, which no number in a game changes.
pub fn is_a_convention(knob: &Knob) -> bool {
    let orders = [
        &knobs::TIMER,
        &knobs::TIMER_ORDER,
        &knobs::RELEASE_ORDER,
        &knobs::SUSTAIN_TIMER,
        &knobs::SUSTAIN_GRAVITY,
        &knobs::FIRST_TICK_GRAVITY,
    ];
    knob.group == Group::Game && !is_a_description(knob) || orders.contains(&knob)
}

/// Whether asking for `later` takes back a request for `earlier`.
fn replaces(later: &Knob, earlier: &Knob) -> bool {
    let rivals = [
        [&knobs::HEIGHT, &knobs::JUMP_SPEED],
        [&knobs::APEX_TIME, &knobs::JUMP_SPEED],
        [&knobs::APEX_TIME, &knobs::GRAVITY],
        [&knobs::FALL_MULT, &knobs::FALL_GRAVITY],
        [&knobs::TAP_RATIO, &knobs::CUT],
        [&knobs::TAP_RATIO, &knobs::RELEASE_GRAVITY],
        [&knobs::TAP_RATIO, &knobs::SUSTAIN_CUT],
    ];
    later == earlier || rivals.contains(&[later, earlier]) || rivals.contains(&[earlier, later])
}

/// What a whole tuning asks of a game that has this order of a tick.
pub fn requests(tuning: &Tuning, game: &Tuning) -> Vec<Amount> {
    let stated = tuning.stated().into_iter().map(|edit| Amount::of(edit.knob, tuning));
    let mut amounts: Vec<Amount> = stated.filter(|amount| !is_a_manner(amount.knob)).collect();
    if tuning.states(&knobs::TAP_RATIO) {
        let is_solved =
            |knob: &Knob| knob != &knobs::TAP_RATIO && replaces(&knobs::TAP_RATIO, knob);
        amounts.retain(|amount| !is_solved(amount.knob));
    }
    amounts.retain(|amount| amount.knob != &knobs::TAP_RATIO || amount.value != Value::Number(0.0));
    // By formula, targets give another jump in another order. The one on the screen is meant.
    let is_by_formula = matches!(tuning.jump.basis, Basis::Targets(_))
        && !tuning.jump.exact
        && tuning.states(&knobs::HEIGHT)
        && tuning.states(&knobs::APEX_TIME);
    let has_order = tuning.game.engine.is_some() || tuning.states(&knobs::INTEGRATOR);
    let is_same_order =
        tuning.game.integrator == game.game.integrator && tuning.game.tick == game.game.tick;
    if is_by_formula && (is_same_order || has_order) {
        let measured = Measured::of(tuning);
        let actual = Actual { apex: measured.full.apex.0, measured };
        let pair = if is_same_order { &RISE[2..] } else { &RISE[..2] };
        amounts.retain(|amount| !RISE.contains(&amount.knob));
        amounts.extend(pair.iter().map(|knob| actual.amount(knob)));
    }
    amounts
}

impl Change {
    pub fn ask(&mut self, setting: Setting) {
        let knob = setting.knob;
        if is_a_description(knob) {
            self.corrections.retain(|earlier| earlier.knob != knob);
            self.corrections.push(setting);
        } else if knob != &knobs::ENGINE && knob != &knobs::START_FROM {
            self.asked.retain(|earlier| !replaces(knob, earlier.knob));
            self.asked.push(setting);
        }
    }

    /// A flag, as against a file or a preset, which may state what a game lacks.
    pub fn insist(&mut self, setting: Setting) {
        self.firm.push(setting.knob);
        self.ask(setting);
    }

    pub(super) fn ask_all(&mut self, amounts: &[Amount]) {
        for amount in amounts {
            self.ask(amount.setting());
        }
    }

    /// What it knows of the game, without what it asks.
    pub(super) fn known(&self) -> Self {
        Self { asked: Vec::new(), firm: Vec::new(), ..self.clone() }
    }

    pub fn take_back(&mut self, knob: &Knob) {
        self.asked.retain(|setting| setting.knob != knob);
    }

    pub fn is_empty(&self) -> bool {
        self.knobs().next().is_none()
    }

    pub fn knobs(&self) -> impl Iterator<Item = &'static Knob> {
        self.asked.iter().map(|setting| setting.knob).filter(|knob| !is_a_manner(knob))
    }

    pub fn asks(&self, knob: &Knob) -> bool {
        self.asked.iter().any(|setting| setting.knob == knob)
    }

    pub(super) fn is_firm(&self, knob: &Knob) -> bool {
        self.firm.contains(&knob)
    }

    pub fn corrects(&self, knob: &Knob) -> bool {
        self.corrections.iter().any(|setting| setting.knob == knob)
    }

    /// Whether it says what this is, one way or the other.
    pub fn states(&self, knob: &Knob) -> bool {
        self.asks(knob) || self.corrects(knob)
    }

    /// A game's knobs, with the corrections over them.
    pub(super) fn corrected(
        &self,
        settings: &[Setting],
    ) -> Result<Vec<Vec<Setting>>, SettingError> {
        let mut layers = vec![settings.to_vec()];
        layers.push(completed(&self.corrections, &layers, false)?);
        Ok(layers)
    }

    /// The game as it was asked to be, before anything follows from that.
    pub fn target(&self, game: &Game) -> Result<Tuning, SettingError> {
        let mut layers = self.corrected(&game.settings)?;
        layers.push(completed(&self.asked, &layers, game.reading.is_from_targets)?);
        stacked(&layers)
    }

    /// Whether a role must be solved for: it was asked for, or it is held in step with what was.
    pub(super) fn moves(&self, role: Role) -> bool {
        role.knobs().into_iter().any(|knob| self.asks(knob))
            || [Role::FallGravity, Role::Sustain].contains(&role) && self.asks(&knobs::APEX_TIME)
    }

    /// The same request for the rise, said as a height under this gravity.
    pub(super) fn with_gravity(&self, height: f64, gravity: f64) -> Self {
        let mut change = self.clone();
        change
            .asked
            .retain(|setting| !RISE.contains(&setting.knob) && setting.knob != &knobs::EXACT);
        change.ask_all(&[
            Amount::number(&knobs::HEIGHT, height),
            Amount::number(&knobs::GRAVITY, gravity),
        ]);
        change
    }

    /// The same, for another height.
    pub(super) fn with_height(&self, height: f64) -> Self {
        let mut change = self.clone();
        change.ask(Amount::number(&knobs::HEIGHT, height).setting());
        change
    }
}

pub(super) fn stacked(layers: &[Vec<Setting>]) -> Result<Tuning, SettingError> {
    stack(&layers.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// Settings with what they leave as it is. A height keeps gravity, or the time where the script has
/// no launch to change, and a time keeps the height and the fall's ratio to the rise.
fn completed(
    settings: &[Setting],
    under: &[Vec<Setting>],
    keeps_time: bool,
) -> Result<Vec<Setting>, SettingError> {
    let has = |knob: &Knob| settings.iter().any(|setting| setting.knob == knob);
    let (has_height, has_time) = (has(&knobs::HEIGHT), has(&knobs::APEX_TIME));
    if !has_height && !has_time {
        return Ok(settings.to_vec());
    }
    let measured = Measured::of(&stacked(under)?);
    let now = Actual { apex: measured.full.apex.0, measured };
    let mut kept = Vec::new();
    if !has_height {
        kept.push(&knobs::HEIGHT);
    } else if !has_time && !has(&knobs::GRAVITY) {
        kept.push(if keeps_time { &knobs::APEX_TIME } else { &knobs::GRAVITY });
    }
    if has_time && !has(&knobs::FALL_MULT) && !has(&knobs::FALL_GRAVITY) {
        kept.push(&knobs::FALL_MULT);
    }
    let mut all: Vec<Setting> = kept.into_iter().map(|knob| now.amount(knob).setting()).collect();
    all.push(Setting::of(&knobs::EXACT, Value::ON, None));
    all.extend_from_slice(settings);
    Ok(all)
}
