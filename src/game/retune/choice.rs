//! Which of a game's numbers to change for each role.

use super::game::Game;
use crate::game::import::{Field, Literal, Lock, Role};
use crate::game::project::is_script;
use crate::game::script::Place;
use crate::jump::tuning::Knob;

/// Bare numbers that are more often mathematics than a setting, as in `2 * height`, or a unit.
const STRUCTURE: [f64; 4] = [0.5, 1.0, 2.0, 1000.0];

/// The literals that may be changed for a role. Those that drive nothing else come first.
pub fn options(game: &Game, role: Role) -> Vec<Place> {
    let reading = &game.reading;
    // Only a run can confirm a name, and this game's run did not.
    if game.has_run() && reading.guessed.contains(&role) {
        return Vec::new();
    }
    let places = reading.places(role);
    let drives_another_move = |place: Place| {
        reading.roles_of(place).into_iter().any(|other| is_of_the_run(other) != is_of_the_run(role))
    };
    let mut ranked = Vec::new();
    for &place in &places {
        let Some(literal) = reading.literals.get(&place) else { continue };
        let roles = reading.roles_of(place);
        // The 2 of `LEAP = PACE * 2` is all that the launch has of its own.
        let is_only_own = !drives_another_move(place)
            && places.len() > 1
            && places.iter().all(|&other| other == place || drives_another_move(other));
        let is_free = match literal.lock {
            None => is_only_own || !is_structure(literal, role, places.len()),
            Some(Lock::Expression(_)) => is_only_own,
            Some(_) => false,
        };
        // A number of the rise's or the fall's is not for a lesser role to change.
        let is_borrowed = role > Role::JumpSpeed
            && roles[0] < role
            && roles[0] <= Role::FallGravity
            && !is_of_the_run(role);
        let is_a_mass = literal.name.is_some_and(|name| name.words().has("mass"));
        // A level's own number for a spring is for that one spring.
        let is_placed = role >= Role::SpringSpeed && !is_script(&literal.span.source.path);
        if is_free
            && !is_borrowed
            && !is_a_mass
            && !is_placed
            && game.holds(&literal.span.source.path)
        {
            let rank = (
                !literal.sharers.is_empty(),
                drives_another_move(place),
                roles[0] != role,
                literal.name.is_none(),
                // A 1 in a product is more often a switch than an amount.
                literal.value == 1.0,
                roles.len(),
            );
            ranked.push((rank, place));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, place)| place).collect()
}

fn is_of_the_run(role: Role) -> bool {
    (Role::RunSpeed..Role::RunBoost).contains(&role)
}

fn is_structure(literal: &Literal, role: Role, literals: usize) -> bool {
    let is_a_share = [Role::Cut, Role::Clamp, Role::FallGravity].contains(&role);
    literal.name.is_none() && STRUCTURE.contains(&literal.value) && literals > 1 && !is_a_share
}

/// Gives each role a literal of its own, as far as there are enough.
pub fn assign(options: &[Vec<Place>]) -> Vec<Option<Place>> {
    let unused = |all: &[Place], chosen: &[Option<Place>]| {
        all.iter().copied().find(|&place| !chosen.contains(&Some(place)))
    };
    let mut chosen: Vec<Option<Place>> = Vec::new();
    for own in options {
        let mut place = unused(own, &chosen);
        // An earlier role may have another to move to.
        for earlier in 0..chosen.len() {
            let holds_one = chosen[earlier].is_some_and(|held| own.contains(&held));
            if place.is_none()
                && holds_one
                && let Some(other) = unused(&options[earlier], &chosen)
            {
                place = chosen[earlier].replace(other);
            }
        }
        chosen.push(place);
    }
    chosen
}

/// The variables that a running game could be tuned by, each with the knobs that move it.
pub fn variables(game: &Game) -> Vec<(&Field, Vec<&'static Knob>)> {
    let reading = &game.reading;
    let mut roles: Vec<(Role, Vec<Place>)> = Vec::new();
    for &role in reading.taken.keys().filter(|&&role| role < Role::Tick) {
        let mut places = options(game, role);
        let repeats = places.iter().flat_map(|place| &reading.literals[place].repeats);
        places.extend(repeats.copied().collect::<Vec<_>>());
        roles.push((role, places));
    }
    let mut variables = Vec::new();
    for field in &reading.fields {
        let own =
            roles.iter().filter(|(_, places)| places.iter().any(|&place| holds(field, place)));
        let knobs: Vec<&Knob> = own.flat_map(|(role, _)| role.knobs()).collect();
        if !knobs.is_empty() {
            variables.push((field, knobs));
        }
    }
    variables
}

/// Whether a variable's value follows a literal.
pub fn holds(field: &Field, place: Place) -> bool {
    // Nudged to a number that no literal is, since a formula does not list its zeros.
    let nudged = super::solve::value_after(&field.formula, &[(place, std::f64::consts::PI)].into());
    nudged != field.formula.value()
}
