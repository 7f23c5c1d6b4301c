//! Springs and stomps: the player is made to touch each thing in the levels that may throw it.

use std::collections::BTreeMap;
use std::path::Path;

use super::grace::{press, top_out};
use super::harness::Harness;
use super::rig::Rig;
use crate::export::length_word;
use crate::finding::{Aspect, Doubt, DoubtCode};
use crate::import::mapping::TimeUnit;
use crate::import::reading::Reading;
use crate::import::role::Role;
use crate::level::is_spring;
use crate::project::{Node, Placed, Project, stem};
use crate::script::{Leaf, Name, Number, touch, untaped};
use crate::text;

/// Things of each kind that are tried. Those that save the same numbers count as one.
const MOST_THINGS: usize = 8;
/// An enemy that is rarer than one in this many levels is a boss, and says nothing of the rest.
const LEVELS_TO_AN_ENEMY: usize = 10;
/// Heights this close are the same bounce.
const SAME_BOUNCE: f64 = 0.02;
/// A bounce shows within this many ticks of its touch.
const LONGEST_DELAY: usize = 3;

fn role_of(project: &Project, script: &Path) -> Option<Role> {
    let text = project.source(script).ok()?.text.to_lowercase();
    match () {
        () if !text.contains("enter") || project.is_third_party(script) => None,
        () if is_spring(&stem(script)) => Some(Role::SpringHeight),
        () => (text.contains("bounce") || text.contains("stomp")).then_some(Role::StompHeight),
    }
}

/// What makes one placed thing throw differently from another.
fn numbers(node: &Node) -> String {
    let saved = node.objects().filter(|it| it.script.is_some()).flat_map(|it| {
        let numbers = it.fields.iter().filter(|(_, it)| it.value.number().is_some());
        numbers.map(|(key, saved)| format!("{:?} {key} {}", it.script, saved.origin.written()))
    });
    node.scripts().map(stem).chain(saved).collect()
}

/// The commonest first.
fn things(project: &Project, role: Role) -> Vec<Placed> {
    let mut scripts = project.scripts();
    scripts.retain(|it| role_of(project, it) == Some(role));
    let levels = if scripts.is_empty() { &[][..] } else { project.levels() };
    let mut kinds: BTreeMap<String, (usize, Placed)> = BTreeMap::new();
    for scene in levels.iter().filter_map(|it| project.scene(it).ok()) {
        for node in scene.ids().filter(|&id| scene[id].scripts().any(|it| scripts.contains(&it))) {
            let placed = Placed { scene: scene.clone(), node };
            kinds.entry(numbers(&scene[node])).or_insert((0, placed)).0 += 1;
        }
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.retain(|(count, _)| {
        role == Role::SpringHeight || count * LEVELS_TO_AN_ENEMY >= levels.len()
    });
    kinds.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    kinds.into_iter().take(MOST_THINGS).map(|(_, it)| it).collect()
}

/// How high the body goes from here with the button up. A throw to the side is a hit, not a bounce.
fn height(mut rig: Rig) -> Option<f64> {
    let samples: Vec<_> = (0..rig.frames(4.0)).map(|_| rig.tick(false, false)).collect();
    let start = samples.iter().take(LONGEST_DELAY).position(|it| it.rise.value > 0.0)?;
    let rising = samples[start..].iter().take_while(|it| it.rise.value > 0.0);
    let rises = rising.map(|it| (it.run.value == 0.0).then_some(it.rise.value));
    Some(rises.sum::<Option<f64>>()? / rig.setup.rates.frame)
}

pub fn fit(harness: &Harness, reading: &mut Reading) {
    let project = harness.rig.setup.program.project;
    for role in [Role::SpringHeight, Role::StompHeight] {
        let things = things(project, role);
        let mut rig = harness.rig.clone();
        let thrown = |rig: &Rig, thing: &Placed| {
            let touched = touch(&rig.m, thing, role == Role::SpringHeight).into_iter();
            let height = touched.filter_map(|m| height(rig.with(m))).next()?;
            let place = project.shown(&thing.scene.path);
            Some((format!("{} in {place}", text::quoted(&thing.scene[thing.node].name)), height))
        };
        let heights: Vec<(String, f64)> = untaped(|| {
            // A spring is landed on, and an enemy is fallen on.
            if role == Role::StompHeight && !things.is_empty() {
                press(harness, &mut rig, 0.0);
                top_out(&mut rig, 2);
            }
            things
                .iter()
                .take_while(|_| harness.has_time())
                .filter_map(|it| thrown(&rig, it))
                .collect()
        });
        let Some((usual, height)) = heights.first() else { continue };
        reading.take(
            role,
            Number::leaf(Leaf::Engine(Name::new(usual)), *height),
            TimeUnit::Seconds,
        );
        let differs = |(_, other): &&(String, f64)| (other / height - 1.0).abs() > SAME_BOUNCE;
        if let Some((other, its_height)) = heights.iter().find(differs) {
            let [own, its] = [height, its_height].map(|it| text::significant(*it, 4));
            let length = length_word(reading.engine);
            let reason = format!(
                "{other} throws the player {its} {length} high, and the tuning takes the {own} of most others; --{role} sets another"
            );
            reading.doubts.push(Doubt::new(DoubtCode::Varies, "", &[Aspect::Bounce], reason));
        }
    }
}
