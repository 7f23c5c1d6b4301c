//! What each collider and tile of a scene is for. The engine says what is solid, and clues say the rest.

use super::clues::{Clue, Clues};
use super::stage::{Collider, Physics, Sides};
use super::touch::{Effect, Touch};
use crate::game::level::Ability;
use crate::game::level::draft::Cause;
use crate::game::level::drawing::{Layer, Part, Reason, Role};
use crate::game::level::meaning::Meaning::{
    self, Actor, Checkpoint, Collision, Door, Enemy, Goal, Hazard, Ladder, Moving, OneWay, Scenery,
    Spring, Terrain, Unsupported, Water,
};
use crate::game::words::has_word;

/// What touching something may do to the player.
const EFFECTS: [Meaning; 7] = [Unsupported, Ladder, Spring, Checkpoint, Hazard, Water, Goal];

const HELPERS: &str =
    "changer helper turner waypoint limit bound boundary spawner activator trigger";

pub struct Judged<'a> {
    pub role: Role,
    pub reason: Reason<'static>,
    /// The name that decided it.
    pub name: Option<&'a str>,
    pub caveat: Option<Cause>,
}

impl<'a> Judged<'a> {
    pub fn new(role: Role, reason: Reason<'static>) -> Self {
        Self { role, reason, name: None, caveat: None }
    }

    fn named(role: Role, name: &'a str) -> Self {
        Self { name: Some(name), ..Self::new(role, Reason::OwnName) }
    }

    fn with(self, caveat: Cause, holds: bool) -> Self {
        Self { caveat: self.caveat.or(holds.then_some(caveat)), ..self }
    }
}

const IGNORED: Judged =
    Judged { role: Role::Ignored, reason: Reason::None, name: None, caveat: None };

/// A collider with what is said of its node and then of each one above it.
pub struct Thing<'a> {
    pub collider: &'a Collider,
    pub chain: Vec<&'a Clue>,
    /// What the project calls its physics layers.
    pub layers: &'a Clue,
    /// It is solid to the player, or as a sensor it notices the player.
    pub meets_player: bool,
    pub touch: Option<&'a Touch>,
    /// The thing that it is part of stops a body, as a locked door does.
    pub has_a_solid_part: bool,
    pub is_animated: bool,
}

impl<'a> Thing<'a> {
    fn own(&self) -> &'a Clue {
        self.chain[0]
    }

    /// Its own node and those above it, up to the second that is a thing of its own. Further up
    /// are rooms and folders.
    fn near(&self) -> impl Iterator<Item = &'a Clue> {
        let things = self.chain.iter().enumerate().filter(|(_, clue)| clue.is_a_thing);
        let last = things.take(2).last().map_or(0, |(at, _)| at);
        self.chain.iter().copied().take(last.min(2) + 1)
    }

    fn does(&self, deed: Meaning) -> bool {
        self.near().any(|clue| clue.deeds.contains(&deed))
    }

    pub fn judge(&self) -> Judged<'a> {
        let is_ground = self.own().first(&[Moving, OneWay, Terrain, Collision, Door]).is_some();
        let enemy = self.near().find_map(|clue| clue.first(&[Enemy]));
        let is_a_pickup = self.own().says(Actor) && !is_ground;
        match (self.collider.physics, enemy) {
            (Physics::Sensor, _) => self.touched(),
            (Physics::Static, _) if self.meets_player => self.solid(),
            (_, Some((_, name))) if !is_ground => Judged::named(Role::Enemy, name),
            (Physics::Character | Physics::Dynamic, _) if is_a_pickup => {
                self.own().pickup().map_or(IGNORED, |name| Judged::named(Role::Pickup, name))
            }
            (Physics::Character, _) if self.is_a_character() => {
                let walks = Reason::Assumed("they walk about and are not the player");
                match self.own().has_script {
                    true if is_ground => Judged::new(Role::Unsupported, Reason::None),
                    true => Judged::new(Role::Enemy, walks),
                    false => IGNORED,
                }
            }
            _ if !self.meets_player => IGNORED,
            (Physics::Dynamic, _) if !self.own().says(Hazard) => {
                Judged::new(Role::Unsupported, Reason::None)
            }
            _ => self.solid(),
        }
    }

    /// Godot 3 has one kind of body for characters and for platforms that move.
    fn is_a_character(&self) -> bool {
        let own = self.own();
        let is_named =
            |clue: &Clue| clue.first(&[Moving, OneWay, Terrain, Collision, Door]).is_some();
        let may_be_ground = is_named(own)
            || !own.has_script && (self.is_animated || self.near().any(is_named))
            || self.collider.sides == Sides::Top;
        own.first(&EFFECTS).is_none() && (!may_be_ground || own.deeds.contains(&Enemy))
    }

    /// By what a touch does. Its names count where no run shows that, or can mean either of two things.
    fn touched(&self) -> Judged<'a> {
        let named = self.sensor();
        let Some(touch) = self.touch else { return named };
        let is_own = |name| self.near().any(|clue| clue.names.iter().any(|(own, _)| own == name));
        let own = if named.name.is_some_and(is_own) { named.role } else { Role::Ignored };
        let role = match (touch.effect, own) {
            // An exit may start the level again, a pit may load a menu, and so may the last coin.
            (None, _)
            | (_, Role::Goal | Role::Enemy | Role::Checkpoint)
            | (Some(Effect::Leaves), Role::Hazard | Role::Pickup)
            | (Some(Effect::Teleports), Role::Hazard)
            | (Some(Effect::Hurts), Role::Pickup) => None,
            (Some(Effect::Hurts), _) => Some(Role::Hazard),
            (Some(Effect::Leaves), _) => Some(Role::Goal),
            (Some(Effect::Throws), _) => Some(Role::Spring),
            (Some(Effect::Teleports), _) => Some(Role::Unsupported),
            (Some(Effect::IsCollected), _) => Some(Role::Pickup),
        };
        let judged = match role {
            Some(role) if role != named.role || named.caveat == Some(Cause::MayNotBeAnExit) => {
                Judged::new(role, Reason::Script)
            }
            _ => named,
        };
        let is_left_out = judged.role == Role::Ignored && self.near().any(|clue| clue.has_script);
        let may_help = touch.may_give_a_move && matches!(judged.role, Role::Pickup | Role::Ignored);
        let named_move = touch.raises.iter().find_map(|flag| Ability::named(flag));
        let is_unproved = judged.role == Role::Hazard
            && judged.reason == Reason::Script
            && touch.effect.is_none();
        judged
            .with(named_move.map_or(Cause::MayGiveAMove, Cause::Lacks), may_help)
            .with(Cause::LeftOut, is_left_out)
            .with(Cause::MayBeHarmless, is_unproved)
    }

    fn solid(&self) -> Judged<'a> {
        let (own, collider) = (self.own(), self.collider);
        let reason = collider.assumed.map_or(Reason::CollisionShape, Reason::Assumed);
        let ground = match collider.sides {
            Sides::All => Judged::new(Role::Solid, reason),
            Sides::Top => Judged::new(Role::OneWay, reason),
            Sides::Other => return Judged::new(Role::Unsupported, Reason::None),
        };
        let is_for_camera =
            own.names.iter().any(|(name, _)| has_word(name, "confiner cinemachine"));
        let may_open = self.near().any(|clue| clue.says(Door) && clue.is_a_thing)
            || own.says(Door)
            || own.deeds.contains(&Door) && collider.assumed.is_none();
        match own.first(&[Spring, Hazard, Goal, Unsupported]) {
            _ if is_for_camera => IGNORED,
            Some((Spring, name)) => Judged::named(Role::Spring, name),
            Some((Hazard, name)) => {
                Judged::named(Role::Hazard, name).with(Cause::MayBeHarmless, own.says(Terrain))
            }
            Some((Goal, name)) if own.deeds.contains(&Goal) => Judged::named(Role::Goal, name),
            Some((Unsupported, _)) => ground.with(Cause::NotSimulated, own.has_script),
            _ => ground.with(Cause::MayOpen, may_open).with(Cause::RoughOutline, collider.is_rough),
        }
    }

    fn pickup(&self) -> Option<Judged<'a>> {
        Some(Judged::named(Role::Pickup, self.near().find_map(Clue::pickup)?))
    }

    fn sensor(&self) -> Judged<'a> {
        let is_called =
            |words| self.near().flat_map(|clue| &clue.names).any(|(name, _)| has_word(name, words));
        if is_called("bg background decor deco decoration") {
            return IGNORED;
        }
        // These steer an enemy or call one up, and are none.
        if self.near().any(|clue| {
            clue.names
                .iter()
                .any(|(name, _)| Meaning::of(name) == Some(Enemy) && has_word(name, HELPERS))
        }) {
            return IGNORED.with(Cause::LeftOut, is_called("spawner activator trigger"));
        }
        // A part of an enemy or of a pick-up is not what its own name says.
        let mut wholes = self.near().filter(|clue| clue.is_a_thing);
        match wholes.find_map(|clue| clue.first(&[Enemy, Actor]).filter(|_| !clue.says(Goal))) {
            Some((Enemy, name)) => return Judged::named(Role::Enemy, name),
            Some((_, name)) => {
                return self.pickup().unwrap_or(Judged { name: Some(name), ..IGNORED });
            }
            None => {}
        }
        let named = |clue: &'a Clue| {
            let (meaning, name) = clue.first(&EFFECTS)?;
            // These are as often what takes damage as what deals it.
            let is_unclear = meaning == Hazard && has_word(name, "hurt hurtbox damage damageable");
            let leads_on = meaning == Unsupported && self.does(Goal)
                || meaning == Checkpoint && has_word(name, "end finish final");
            // What removes itself is picked up, be it a watermelon or a rope.
            if matches!(meaning, Water | Ladder) && self.does(Door) {
                return Some(Judged::named(Role::Pickup, name));
            }
            let role = if leads_on { Role::Goal } else { Role::of(meaning)? };
            (!is_unclear || self.meets_player && !has_word(name, "hurtbox box"))
                .then(|| Judged::named(role, name).with(Cause::MayBeHarmless, is_unclear))
        };
        let by_script = || {
            let deed = [Hazard, Goal, Spring].into_iter().find(|&deed| self.does(deed))?;
            let judged = Judged::new(Role::of(deed)?, Reason::Script);
            self.meets_player
                .then(|| judged.with(Cause::MayBeHarmless, deed == Hazard && self.does(Door)))
        };
        let by_folder = || {
            let folder = self.chain.iter().take(3).find_map(|clue| {
                named(clue).or_else(|| {
                    let (meaning, name) = clue.first(&[Enemy, Actor, Scenery])?;
                    Some(match clue.pickup() {
                        _ if meaning == Enemy => Judged::named(Role::Enemy, name),
                        Some(name) => Judged::named(Role::Pickup, name),
                        None => IGNORED,
                    })
                })
            });
            folder.or_else(|| named(self.layers))
        };
        let found = self.near().find_map(named).or_else(by_script);
        let found = found.or_else(|| self.pickup()).or_else(by_folder);
        let is_a_doorway = is_called("door doorway transition") && !self.has_a_solid_part;
        match found {
            Some(found) => found,
            None if is_called("portal") => Judged::new(Role::Unsupported, Reason::None),
            None if is_a_doorway && !self.does(Door) => {
                Judged::new(Role::Goal, Reason::OwnName).with(Cause::MayNotBeAnExit, true)
            }
            None => IGNORED,
        }
    }
}

/// Beside a surer goal, what is only called a door is none.
pub fn doubt_doorways(parts: &mut [Part]) {
    let is_guess = |part: &Part| part.caveat == Some(Cause::MayNotBeAnExit);
    if parts.iter().any(|part| matches!(part.known, Some((Role::Goal, _))) && !is_guess(part)) {
        for part in parts.iter_mut().filter(|part| is_guess(part)) {
            (part.known, part.caveat) = (Some((Role::Ignored, Reason::None)), Some(Cause::LeftOut));
        }
    }
}

/// Gives every tile its role. The level's main layer is ground, whatever it is called.
pub fn judge_tiles(layer: &mut Layer, own: &Clue, is_main: bool, clues: &mut Clues) {
    let mut by_layer = Clue { names: vec![clues.meant(&layer.name)], ..Clue::default() };
    by_layer.names.extend(own.names.iter().cloned());
    let is_backdrop = by_layer.says(Scenery);
    for part in &mut layer.parts {
        // A picture's name says little about ground: much of it is cut from a sheet called `lava`.
        let names = part.labels.names.iter().filter(|_| !part.blocks && part.has_collision);
        let names = part.labels.on.iter().chain(names).map(|name| clues.meant(name));
        let by_tile = Clue { names: names.collect(), ..Clue::default() };
        let wanted: &[Meaning] = if part.blocks { &[Hazard] } else { &EFFECTS };
        let said = |clue: &Clue, reason| Some((Role::of(clue.first(wanted)?.0)?, reason));
        let deed = own.deeds.contains(&Hazard) && part.has_collision && !part.blocks;
        let role = said(&by_tile, Reason::OwnName)
            .or_else(|| said(&by_layer, Reason::LayerName).filter(|_| !is_main))
            .or(deed.then_some((Role::Hazard, Reason::Script)));
        part.known =
            role.filter(|_| !is_backdrop).or(part.known).or(Some((Role::Ignored, Reason::None)));
        if part.form.is_empty() && matches!(part.known, Some((Role::Hazard, _))) {
            part.caveat = Some(Cause::RoughOutline);
        }
        if part.blocks && !is_main && by_layer.says(Door) {
            part.caveat = Some(Cause::MayOpen);
        }
    }
    layer.labels.names.extend(own.names.iter().map(|(name, _)| name.clone()));
}
