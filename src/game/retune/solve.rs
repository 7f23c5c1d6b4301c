//! Finds the values of the chosen literals that give each role its goal.

use std::collections::BTreeMap;

use super::choice::{assign, options};
use super::game::Game;
use crate::game::import::{is_near, place_of};
use crate::game::script::{Formula, Place};

/// New values for a game's literals, without their signs.
pub type Numbers = BTreeMap<Place, f64>;

/// The formulas are products and roots, which need fewer than ten.
const MOST_STEPS: usize = 60;
/// The share by which a literal is moved to find a slope.
const NUDGE: f64 = 1e-6;
/// What is left of a number that was solved to be zero.
const NOISE: f64 = 1e-12;
/// The share by which literals are moved off a point where a formula has no value.
const ASIDE: f64 = 1e-9;
/// A step may leave no less than this share of a literal, since its sign is not ours to change.
const LEAST_LEFT: f64 = 0.3;

pub fn with_numbers(formula: &Formula, numbers: &Numbers) -> Formula {
    let changed = formula.with(|leaf, value| {
        place_of(leaf).and_then(|place| numbers.get(&place)).map_or(value, |new| *new)
    });
    if changed.value().is_finite() {
        return changed;
    }
    // A ratio of two speeds is 0/0 on the tick that the new numbers stop the rise. Beside it, it holds.
    changed.with(|leaf, value| {
        let rank = place_of(leaf).and_then(|place| numbers.keys().position(|own| *own == place));
        rank.map_or(value, |rank| value * (1.0 + ASIDE * (rank + 1) as f64))
    })
}

pub fn value_after(formula: &Formula, numbers: &Numbers) -> f64 {
    with_numbers(formula, numbers).value()
}

/// Solves `rows`, each of which ends in its right-hand side, by Gauss-Jordan elimination.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let size = rows.len();
    for column in 0..size {
        let pivot = (column..size)
            .max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()))?;
        rows.swap(column, pivot);
        let own = rows[column].clone();
        if own[column].abs() < NOISE {
            return None;
        }
        for (_, row) in rows.iter_mut().enumerate().filter(|(at, _)| *at != column) {
            let factor = row[column] / own[column];
            for (cell, own) in row.iter_mut().zip(&own) {
                *cell -= factor * own;
            }
        }
    }
    Some(rows.iter().enumerate().map(|(at, row)| row[size] / row[at]).collect())
}

/// Newton's method over one literal for each role. A role with none is left to follow the others.
pub fn solve(game: &Game, goals: &super::goals::Goals) -> Numbers {
    let reading = &game.reading;
    let all: Vec<_> = goals.iter().map(|&(role, _)| options(game, role)).collect();
    let mut system: Vec<(&Formula, f64, Place)> = Vec::new();
    for (&(role, goal), place) in goals.iter().zip(assign(&all)) {
        system.extend(place.map(|place| (&reading.taken[&role].formula, goal, place)));
    }
    let mut numbers: Numbers =
        system.iter().map(|&(.., place)| (place, reading.literals[&place].value)).collect();
    for _ in 0..MOST_STEPS {
        let row = |&(formula, goal, _): &(&Formula, f64, Place)| {
            let now = value_after(formula, &numbers);
            let slope = |&(.., place): &(&Formula, f64, Place)| {
                let (mut nudged, by) = (numbers.clone(), numbers[&place].max(1e-3) * NUDGE);
                nudged.insert(place, numbers[&place] + by);
                (value_after(formula, &nudged) - now) / by
            };
            system.iter().map(slope).chain([goal - now]).collect()
        };
        let steps = eliminate(system.iter().map(row).collect());
        let Some(steps) = steps.filter(|steps| steps.iter().all(|step| step.is_finite())) else {
            break;
        };
        let mut has_settled = true;
        for (&(.., place), step) in system.iter().zip(steps) {
            let old = numbers[&place];
            has_settled &= step.abs() <= old * NOISE;
            numbers.insert(place, (old + step).max(old * LEAST_LEFT));
        }
        if has_settled {
            break;
        }
    }
    for value in numbers.values_mut().filter(|value| **value < NOISE) {
        *value = 0.0;
    }
    numbers.retain(|place, value| !is_near(*value, reading.literals[place].value));
    numbers
}

/// The numbers, and the same again wherever the scripts repeat one.
pub fn with_repeats(game: &Game, numbers: &Numbers) -> Numbers {
    let mut all = numbers.clone();
    for (place, &value) in numbers {
        for repeat in &game.reading.literals[place].repeats {
            all.entry(*repeat).or_insert(value);
        }
    }
    all
}
