//! The player as each level holds it. Levels may override its numbers, and may disagree.

use std::collections::BTreeMap;

use super::reading::{Reading, Span};
use crate::finding::{Aspect, Doubt, DoubtCode};
use crate::project::{Placed, Player, Project, Saved};
use crate::script::Program;
use crate::text;

/// Keys that say where a thing is, which differs in every level.
const PLACING: [&str; 5] = ["position", "x", "y", "z_index", "rotation"];

pub struct Copies {
    /// The commonest first.
    all: Vec<(Placed, BTreeMap<String, Saved>)>,
}

fn numbers(Placed { scene, node }: &Placed) -> BTreeMap<String, Saved> {
    let mut found = BTreeMap::new();
    for (index, id) in scene.subtree(*node).enumerate().take(600) {
        let counts = |it: &&crate::project::Object| {
            it.script.is_some()
                || ["Rigidbody2D", "Timer", crate::project::VARIABLES].contains(&it.class.as_str())
        };
        for object in scene[id].objects().filter(counts) {
            let owner =
                object.script.as_ref().map_or(object.class.clone(), |it| crate::project::stem(it));
            let own = object
                .fields
                .iter()
                .filter(|(key, it)| it.value.number().is_some() && !PLACING.contains(key));
            found.extend(own.map(|(key, it)| {
                (
                    format!("{} {owner} {key}", if index == 0 { "" } else { &scene[id].name }),
                    it.clone(),
                )
            }));
        }
    }
    found
}

impl Copies {
    /// `is_chosen` marks a scene that the user named, which stands alone.
    pub fn of(project: &Project, player: &Player, is_chosen: bool) -> Self {
        let copies =
            if is_chosen || player.placed.is_none() { Vec::new() } else { project.copies(player) };
        let mut all: Vec<_> = copies
            .into_iter()
            .map(|it| (numbers(&it), it))
            .map(|(numbers, it)| (it, numbers))
            .collect();
        let values = |numbers: &BTreeMap<String, Saved>| {
            numbers
                .iter()
                .map(|(key, it)| format!("{key} {}", it.origin.written()))
                .collect::<Vec<_>>()
        };
        let mut counts: BTreeMap<Vec<String>, usize> = BTreeMap::new();
        all.iter().for_each(|it| *counts.entry(values(&it.1)).or_default() += 1);
        all.sort_by_cached_key(|it| std::cmp::Reverse(counts[&values(&it.1)]));
        Self { all }
    }

    pub fn usual(&self) -> Option<Placed> {
        self.all.first().map(|it| it.0.clone())
    }

    /// Finds each literal's twins in the other levels, and says where a level has another value.
    pub fn compare(&self, program: &Program, reading: &mut Reading) {
        let Some(((_, usual), others)) = self.all.split_first() else { return };
        for (&place, literal) in &mut reading.literals {
            let saved =
                usual.iter().find(|(_, it)| program.place_of(&it.origin) == place).map(|it| it.0);
            let is_own = |key: &&String| {
                saved.map_or(
                    literal.name.is_some_and(|name| key.ends_with(&format!(" {name}")))
                        && !usual.contains_key(*key),
                    |it| it == *key,
                )
            };
            let mut differing = Vec::new();
            for (_, other) in
                others.iter().flat_map(|it| it.1.iter().filter(|(key, _)| is_own(key)))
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
