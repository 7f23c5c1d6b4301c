//! The other places that write out a number, and must change with it.

use super::statements::{Kind, Path, Script, Statement, Threshold};
use super::{Uses, is_the_player, variable_of};
use crate::game::import::reading::{Literal, Reading, literals_in};
use crate::game::script::{Name, Place};
use crate::jump::tuning::Role;

impl Uses<'_> {
    /// The same number for the other direction, in a test, or where a variable is put back.
    pub fn repeats(&self, place: Place, reading: &Reading) -> Vec<Place> {
        let literal = &reading.literals[&place];
        let roles = reading.roles_of(place);
        let mirrored = mirrored(place, literal.value, &roles, reading);
        let mut repeats = mirrored.clone();
        repeats.extend(self.restoring(place, literal));
        // Everything is compared with 0 and 1.
        if literal.value > 0.0 && literal.value != 1.0 {
            for path in self.own_scripts(literal) {
                let script = self.script(&path);
                let is_run = roles.contains(&Role::RunSpeed);
                let places = [&[place][..], &mirrored].concat();
                let tests = tests_of(&script, &places, variable_of(literal), is_run);
                let same = tests.into_iter().filter(|test| test.value == literal.value);
                repeats.extend(same.map(|test| test.place));
            }
        }
        // A number that drives a move of its own is equal only by chance.
        repeats.retain(|other| !reading.literals.contains_key(other));
        repeats.sort();
        repeats.dedup();
        repeats
    }

    fn own_scripts(&self, literal: &Literal) -> Vec<std::path::PathBuf> {
        let mut scripts = self.cast.scripts.clone();
        scripts.push(literal.span.source.path.clone());
        scripts.sort();
        scripts.dedup();
        scripts
    }

    /// Statements that set its variable to the same value again, as on leaving water.
    fn restoring(&self, place: Place, literal: &Literal) -> Vec<Place> {
        let Some(name) = literal.name.filter(|&name| Some(name) == variable_of(literal)) else {
            return Vec::new();
        };
        if is_speed_of_a_body(name) || self.is_adjusted(name) && !name.words().has("gravity") {
            return Vec::new();
        }
        let (file, mut found) = (&literal.span.source.path, Vec::new());
        let own = self.script(file);
        let home = own.statements.iter().find(|statement| statement.holds(place));
        for path in self.scripts_with(name.text()) {
            let is_own = self.own_scripts(literal).iter().any(|own| own == path);
            let is_same_variable = |statement: &Statement| match statement.target[..] {
                [_] if path == file => home.is_none_or(|home| home.class == statement.class),
                [_] => is_own && !self.declares_member(path, name),
                [.., owner, _] => {
                    let is_as_at_home = home.is_some_and(|home| home.target == statement.target);
                    let is_member = home.is_none_or(|home| home.target.len() == 1);
                    is_the_player(owner)
                        || is_as_at_home
                        || is_member && self.is_only_in(file, name)
                }
                [] => false,
            };
            for statement in &self.script(path).statements {
                if statement.kind == Kind::Sets
                    && statement.is_plain
                    && statement.target.last() == Some(&name)
                    && statement.literals[0].1 == literal.value
                    && is_same_variable(statement)
                {
                    found.push(statement.literals[0].0);
                }
            }
        }
        found
    }

    fn declares_member(&self, path: &std::path::Path, name: Name) -> bool {
        let script = self.script(path);
        script.statements.iter().any(|own| own.kind == Kind::Declares && own.target == [name])
    }
}

/// An engine's own variable, which a launch sets and a bounce sets too.
fn is_speed_of_a_body(name: Name) -> bool {
    matches!(name.plain(), "vspeed" | "hspeed" | "velocity" | "velocityy" | "velocityx")
}

/// The literal that takes this one's place when the same move is made another way.
fn mirrored(place: Place, value: f64, roles: &[Role], reading: &Reading) -> Vec<Place> {
    let mut found = Vec::new();
    for (role, formula) in reading.mirrors.iter().filter(|(role, _)| roles.contains(role)) {
        let (own, usual) = (literals_in(formula), reading.places(*role));
        let mut same = own.iter().filter(|(other, size)| *size == value && !usual.contains(other));
        if let (Some((other, _)), None) = (same.next(), same.next())
            && own.iter().all(|(other, _)| *other != place)
        {
            found.push(*other);
        }
    }
    found
}

/// The tests on the variables that a number is put in: those that guard that very statement, as a
/// cap's does, and for a run any at all.
fn tests_of(script: &Script, places: &[Place], name: Option<Name>, is_run: bool) -> Vec<Threshold> {
    let carries = |statement: &&Statement| {
        places.iter().any(|&place| statement.holds(place))
            || name.is_some_and(|name| statement.mentions(name))
    };
    let mut carriers: Vec<&Statement> = script.statements.iter().filter(carries).collect();
    // A local hands it on.
    let locals = carriers.iter().filter(|own| own.kind == Kind::Declares && own.is_in_function);
    let locals: Vec<Name> = locals.map(|own| own.target[0]).collect();
    let has_a_local = |statement: &&Statement| locals.iter().any(|&name| statement.mentions(name));
    carriers.extend(script.statements.iter().filter(has_a_local));
    let mut tests = Vec::new();
    for carrier in carriers.into_iter().filter(|carrier| !is_a_position(&carrier.target)) {
        let candidates = if is_run { &script.thresholds } else { &carrier.guards };
        let is_of_it =
            |test: &&Threshold| test.reads.iter().any(|path| is_same(path, &carrier.target));
        tests.extend(candidates.iter().filter(is_of_it).cloned());
    }
    tests
}

/// The last name of a path, with the one before it where that is only an axis.
fn ending(path: &Path) -> &[Name] {
    let is_axis = path.last().is_some_and(|last| last.text().len() == 1);
    &path[path.len().saturating_sub(if is_axis { 2 } else { 1 })..]
}

fn is_same(one: &Path, other: &Path) -> bool {
    ending(one) == ending(other)
}

fn is_a_position(path: &Path) -> bool {
    let is_axis = path.last().is_some_and(|last| last.text().len() == 1);
    is_axis && !ending(path)[0].words().has("speed motion")
}
