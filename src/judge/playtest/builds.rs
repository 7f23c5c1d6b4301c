//! Finds where the game's numbers last changed, in a log that does not say.

use super::families::{self, commonest, is_ordinary};
use super::jump::Jump;

/// Jumps in a row that it takes to believe in new numbers that are not the tuning's.
const FEWEST_JUMPS: usize = 3;
/// The jumps before a change that show what the numbers were.
const JUMPS_BEFORE: usize = 12;

/// The index of the first jump of the newest build; zero if there is one build.
pub fn newest(jumps: &[Jump]) -> usize {
    let family = families::of(jumps);
    let ordinary: Vec<(usize, usize)> = (0..jumps.len())
        .filter(|index| is_ordinary(&jumps[*index]))
        .filter_map(|index| Some((index, family[index]?)))
        .collect();
    // Where the launch goes by the run, a change of pace would pass for a change of numbers.
    change(jumps, &ordinary).filter(|_| families::standing_limit(jumps).is_none()).unwrap_or(0)
}

/// `ordinary` has each ordinary jump's index and family.
fn change(jumps: &[Jump], ordinary: &[(usize, usize)]) -> Option<usize> {
    let is_tuned = |family: usize| jumps[family].follows.is_some();
    let last = ordinary.last()?.1;
    let recent = ordinary.iter().rev().take(FEWEST_JUMPS + 2).map(|member| member.1);
    let new = if is_tuned(last) { last } else { commonest(recent)?.0 };
    // The build reaches back as far as its own jumps far outnumber the strays.
    let scores = ordinary.iter().enumerate().rev().scan(0_i64, |score, (at, (_, family))| {
        *score += if *family == new { 1 } else { -2 };
        Some((*score, at))
    });
    let (score, start) = scores.take_while(|(score, _)| *score > -8).max()?;
    let before = &ordinary[start.saturating_sub(JUMPS_BEFORE)..start];
    let (old, count) = commonest(before.iter().map(|member| member.1))?;
    let has_button = jumps[new].flight.button.is_some();
    let needed = match () {
        () if is_tuned(new) => 1,
        // Springs look the same.
        () if !has_button && is_tuned(old) => 2 * FEWEST_JUMPS,
        () => FEWEST_JUMPS,
    };
    let is_clean_break = score >= needed as i64
        && old != new
        && count >= 2
        && 3 * count >= 2 * before.len()
        && before.iter().rev().take(FEWEST_JUMPS + 1).all(|member| member.1 != new);
    let members = |family| {
        ordinary
            .iter()
            .filter(|member| member.1 == family)
            .map(|member| &jumps[member.0])
            .collect::<Vec<_>>()
    };
    let has_come_back = ordinary[..start].iter().any(|member| member.1 == new);
    // A player who keeps going right jumps in a new place after a change too, so a long stay is a build.
    let is_an_area = || {
        (has_come_back || (is_tuned(old) && score < JUMPS_BEFORE as i64))
            && families::are_apart(&members(new), &members(old))
    };
    (is_clean_break && !is_an_area()).then(|| ordinary[start].0)
}
