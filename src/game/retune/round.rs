//! Turns solved numbers into ones that a person would have typed.

use super::solve::Numbers;
use crate::base::text;
use crate::game::import::Reading;

/// A 32-bit float keeps no more.
const MOST_DIGITS: usize = 7;
/// A solved number this near a short one is that one.
const SOLVER_ERROR: f64 = 1e-9;

fn to_digits(value: f64, digits: usize) -> f64 {
    text::significant(value, digits).parse().unwrap_or(value)
}

/// The numbers of so many digits on either side of a value, the nearer first.
fn neighbours(value: f64, digits: usize) -> [f64; 2] {
    let nearest = to_digits(value, digits);
    let step = 10_f64.powf(value.log10().floor() + 1.0 - digits as f64);
    [nearest, to_digits(nearest + step.copysign(value - nearest), digits)]
}

/// Whole types are rounded. Any other gets the fewest digits with which `hits` still holds.
pub fn rounded(reading: &Reading, exact: &Numbers, hits: impl Fn(&Numbers) -> bool) -> Numbers {
    let (mut numbers, mut long) = (Numbers::new(), Vec::new());
    for (&place, &value) in exact {
        let short = to_digits(value, MOST_DIGITS);
        if reading.literals[&place].is_integer {
            // A count may go down to 0, but nothing else may be rounded away.
            numbers.insert(place, value.round().max(value.min(1.0).ceil()));
        } else {
            numbers.insert(place, short);
            long.extend(((short - value).abs() > value * SOLVER_ERROR).then_some(place));
        }
    }
    // What an earlier run wrote needs no new number.
    let mut kept = numbers.clone();
    kept.extend(long.iter().map(|place| (*place, reading.literals[place].value)));
    if !long.is_empty() && hits(&kept) {
        (numbers, long) = (kept, Vec::new());
    }
    for digits in 1..MOST_DIGITS {
        // Two may have to move together, as gravity and the launch do.
        let pairs: Vec<_> = long.iter().flat_map(|&a| long.iter().map(move |&b| (a, b))).collect();
        let singles = long.iter().map(|&place| (place, place));
        for (first, second) in
            pairs.into_iter().filter(|(a, b)| a < b).chain(singles.collect::<Vec<_>>())
        {
            if !long.contains(&first) || !long.contains(&second) {
                continue;
            }
            let [one, other] = [first, second].map(|place| neighbours(exact[&place], digits));
            let tries = one.into_iter().flat_map(|a| other.map(|b| [(first, a), (second, b)]));
            let mut tried =
                tries.map(|two| numbers.clone().into_iter().chain(two).collect::<Numbers>());
            if let Some(shorter) = tried.find(&hits) {
                numbers = shorter;
                long.retain(|place| ![first, second].contains(place));
            }
        }
    }
    numbers.retain(|place, value| *value != reading.literals[place].value);
    numbers
}
