//! The player as each level holds it. Levels may override its numbers, and may disagree.

use std::collections::BTreeMap;

use super::reading::{Reading, Span};
use crate::base::text;
use crate::game::project::{Placed, Player, Project, Saved, VARIABLES, Value, stem};
use crate::game::script::Program;
use crate::game::words::has_word;
use crate::jump::finding::{Aspect, Doubt, DoubtCode};

/// Keys that say where a thing is, which differs in every level.
const PLACING: [&str; 5] = ["position", "x", "y", "z_index", "rotation"];

/// Nodes below the player. More than these are a level.
const MOST_NODES: usize = 600;

pub struct Copies {
    /// The commonest first.
    all: Vec<(Placed, BTreeMap<String, Saved>)>,
}

/// The numbers and flags that are saved for the player and its parts.
fn numbers(Placed { scene, node }: &Placed) -> BTreeMap<String, Saved> {
    let mut found = BTreeMap::new();
    for id in scene.subtree(*node).take(MOST_NODES) {
        let part = if id == *node { "" } else { &scene[id].name };
        for object in scene[id].objects() {
            let owner = match &object.script {
                Some(script) => stem(script),
                None if ["Rigidbody2D", "Timer", VARIABLES].contains(&object.class.as_str()) => {
                    object.class.clone()
                }
                None => continue,
            };
            for (key, saved) in object.fields.iter() {
                if saved.value.flag().is_some() && !PLACING.contains(&key) {
                    found.insert(format!("{part} {owner} {key}"), saved.clone());
                }
            }
        }
    }
    found
}

impl Copies {
    /// `is_chosen` marks a scene that the user named, which stands alone.
    pub fn of(project: &Project, player: &Player, is_chosen: bool) -> Self {
        let copies =
            if is_chosen || player.placed.is_none() { Vec::new() } else { project.copies(player) };
        let mut all: Vec<_> =
            copies.into_iter().map(|copy| (copy.clone(), numbers(&copy))).collect();
        let values = |numbers: &BTreeMap<String, Saved>| -> Vec<String> {
            numbers.iter().map(|(key, saved)| format!("{key} {}", saved.origin.written())).collect()
        };
        let mut counts: BTreeMap<Vec<String>, usize> = BTreeMap::new();
        for (_, numbers) in &all {
            *counts.entry(values(numbers)).or_default() += 1;
        }
        all.sort_by_cached_key(|(_, numbers)| std::cmp::Reverse(counts[&values(numbers)]));
        Self { all }
    }

    pub fn usual(&self) -> Option<Placed> {
        self.all.first().map(|(copy, _)| copy.clone())
    }

    /// Says where a level turns a move on or off, as against most levels.
    fn compare_flags(&self, program: &Program, reading: &mut Reading) {
        let Some(((_, usual), others)) = self.all.split_first() else { return };
        let mut told = Vec::new();
        for (key, saved) in others.iter().flat_map(|(_, numbers)| numbers) {
            let name = key.rsplit(' ').next().unwrap_or_default();
            let Value::Bool(is_on) = saved.value else { continue };
            let differs = usual.get(key).and_then(|own| own.value.flag()) != Some(is_on);
            if differs && has_word(name, "jump dash wall") && !told.contains(&key) {
                told.push(key);
                let place = program.shown(program.place_of(&saved.origin));
                let reason = format!(
                    "this level has {} at {is_on}, and the tuning takes most levels' player; import that level with --player",
                    text::quoted(name)
                );
                reading.doubts.push(Doubt::new(
                    DoubtCode::Varies,
                    place,
                    &[Aspect::Levels],
                    reason,
                ));
            }
        }
    }

    /// Finds each literal's twins in the other levels, and says where a level has another value.
    pub fn compare(&self, program: &Program, reading: &mut Reading) {
        let Some(((_, usual), others)) = self.all.split_first() else { return };
        self.compare_flags(program, reading);
        for (&place, literal) in &mut reading.literals {
            let saved = usual
                .iter()
                .find(|(_, own)| program.place_of(&own.origin) == place)
                .map(|(key, _)| key);
            let is_own = |key: &&String| {
                saved.map_or(
                    literal.name.is_some_and(|name| key.ends_with(&format!(" {name}")))
                        && !usual.contains_key(*key),
                    |own| own == *key,
                )
            };
            let mut differing = Vec::new();
            for (_, other) in
                others.iter().flat_map(|(_, numbers)| numbers.iter().filter(|(key, _)| is_own(key)))
            {
                let (at, digits) = (
                    program.place_of(&other.origin),
                    other.origin.written().trim_start_matches('-'),
                );
                let span = Span {
                    source: other.origin.source.clone(),
                    at: at.at as usize,
                    length: digits.len(),
                    shown: program.shown(at),
                };
                match other.value.number().map(f64::abs) == Some(literal.value) {
                    true => literal.twins.extend((at != place).then_some(span)),
                    false => differing.push(span),
                }
            }
            if let Some(other) = differing.first() {
                let (name, own) = (text::quoted(&literal.label()), literal.span.text());
                reading.doubts.push(Doubt::new(DoubtCode::Varies, &other.shown, &[Aspect::Levels], format!("this level has {name} at {}, and the tuning takes the {own} of most levels; import that level with --player", other.text())));
            }
        }
    }
}
