//! Gets past a game's menus, by trying keys and clicks and following those that change something.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::buttons;
use super::rig::{Setup, Tap};
use crate::game::script::{Machine, Opening, Stage, Value, name};

/// A title, a choice of level, and a word before it.
const MOST_TAPS: usize = 3;
/// Each is played for some seconds, and tried with every button.
const MOST_SCREENS: usize = 12;
/// Where buttons usually are, in shares of the window's width.
const COLUMNS: [f64; 4] = [0.5, 0.1, 0.25, 0.75];
/// No button is thinner than one of so many rows.
const ROWS: usize = 25;
/// A number up to this may name a state. Larger ones are places and times.
const LARGEST_STATE: f64 = 9.0;

/// What tells one screen from another: the flags, words and links of the objects in `before`.
fn screen(machine: &Machine, before: &Machine) -> u64 {
    let newest = before.all_fields().last().map(|(id, ..)| id);
    let mut hasher = FxHasher::default();
    for (id, name, value) in machine.all_fields().take_while(|(id, ..)| Some(*id) <= newest) {
        if name.text().starts_with('<') {
            continue;
        }
        (id, name).hash(&mut hasher);
        match value {
            Value::Number(number) if number.value.fract() != 0.0 => {}
            Value::Number(number) if number.value.abs() > LARGEST_STATE => {}
            Value::Vector(_) => {}
            _ if value.id() > newest => {}
            _ => value.key().hash(&mut hasher),
        }
    }
    hasher.finish()
}

fn taps(machine: &Machine, opening: Opening) -> Vec<Tap> {
    let usual = [name!("return"), name!("space"), Stage::click()];
    let own = buttons::for_jump(machine).into_iter().filter(|key| !usual.contains(&key.key()));
    let mut taps: Vec<Tap> = usual.into_iter().chain(own).map(Tap::Key).collect();
    if opening == Opening::MenusWithPointer {
        let row = |at: usize| (at as f64 + 0.5) / ROWS as f64;
        let clicks =
            COLUMNS.iter().flat_map(|&x| (0..ROWS).map(move |at| Tap::Click([x, row(at)])));
        taps.splice(usual.len()..usual.len(), clicks);
    }
    taps
}

/// Gives each screen that can be reached to `try_screen`, the nearest first, until one will do.
pub fn search<'a, T>(
    start: &Setup<'a>,
    first: Machine<'a>,
    has_steps: impl Fn() -> bool,
    try_screen: impl Fn(&Setup<'a>, &Machine<'a>) -> Option<T>,
) -> Option<T> {
    let mut due = VecDeque::from([(start.clone(), first)]);
    let mut screens = 0;
    while let Some((setup, machine)) = due.pop_front() {
        let after = |tap: Tap| {
            let mut tapped = machine.clone();
            tap.play(&mut tapped);
            screen(&tapped, &machine)
        };
        // A key that nothing is bound to, and a click on nothing, still leave their traces.
        let idle = [Tap::Wait, Tap::Key(name!("<any>")), Tap::Click([0.0; 2])];
        let mut seen: FxHashSet<u64> = idle.into_iter().map(after).collect();
        let mut is_first = true;
        for tap in taps(&machine, start.stand_in.opening) {
            if !has_steps() || screens == MOST_SCREENS {
                return None;
            }
            // Some games go on at any key.
            let is_new = seen.insert(after(tap));
            if !std::mem::take(&mut is_first) && !is_new {
                continue;
            }
            screens += 1;
            let (mut next, mut reached) = (setup.clone(), machine.clone());
            for tap in [tap, Tap::Wait] {
                next.taps.push(tap);
                next.play_tap(&mut reached, tap);
                if let Some(found) = try_screen(&next, &reached) {
                    return Some(found);
                }
                if tap != Tap::Wait && next.taps.len() < MOST_TAPS {
                    due.push_back((next.clone(), reached.clone()));
                }
            }
        }
    }
    None
}
