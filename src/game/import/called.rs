//! What a constant is for, going by its name.

use std::sync::LazyLock;

use crate::game::script::Name;
use crate::game::words::Words;
use crate::jump::tuning::Role;

/// Words that any name may have.
const FILLERS: &str = "player default base normal initial init the to of in at per px pixels units \
    s seconds ms ticks 2 d y value const k m c f physics cfg setting wait";

/// Each role's names from the knob table: the words that one must have, then those that it may.
static NAMES: LazyLock<Vec<(Role, &str, &str)>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for role in Role::all() {
        for name in role.row().names.split_terminator(", ") {
            let (must, may) = name.split_once(" (").unwrap_or((name, ""));
            names.push((role, must, may.trim_end_matches(')')));
        }
    }
    names
});

/// What a name says that it is, and how far down the list that is.
pub fn role_called(path: &[Name]) -> Option<(Role, usize)> {
    let path: Vec<&str> = path.iter().map(|part| part.text()).collect();
    let key = match path[..] {
        [.., owner, axis @ ("x" | "y")] => format!("{owner}.{axis}"),
        _ => (*path.last()?).to_owned(),
    };
    let own = Words::of([&key]);
    let lower = key.to_lowercase().replace('_', "");
    let is_vertical = path.last().is_some_and(|&last| last == "y");
    let bare = own.without(FILLERS);
    let is_downward = lower.contains("terminal")
        || bare.has("speed")
            && (lower.contains("term") || own.has("y v") || is_vertical && lower.contains("vel"));
    if is_downward && bare.has("max") && bare.only("max speed fall v") {
        return Some((Role::MaxFall, 0));
    }
    if lower == "tickspersecond" || lower == "physicstickspersecond" {
        return Some((Role::Tick, 0));
    }
    let owner = path.iter().rev().skip_while(|part| !key.starts_with(**part)).nth(1);
    let with_owner = Words::of(owner.copied().into_iter().chain([key.as_str()]));
    // A bare `rate` or a vertical `speed` is something else.
    let fits = |&(role, _): &(Role, usize)| match role {
        Role::Tick => !own.has("rate") || own.has("ticks physics") && !lower.contains("frame"),
        Role::RunSpeed => {
            !own.has("y")
                && !is_vertical
                && (own.has("max move run") || !lower.contains("vel"))
                && !["force", "power", "amount", "strength"].iter().any(|word| lower.contains(word))
        }
        // `HoldMinTime` is as likely to be about carrying something.
        Role::MinHold => own.has("jump") || own.has_pair("min", "hold"),
        Role::Sustain | Role::DashTime => own.iter().count() > 1,
        _ => true,
    };
    role_with(&with_owner).filter(fits).or_else(|| role_with(&own).filter(fits))
}

fn role_with(words: &Words) -> Option<(Role, usize)> {
    let words = words.without(FILLERS);
    let fits = |(_, must, may): &(Role, &str, &str)| {
        must.split(' ').all(|word| words.has(word)) && words.without(must).only(may)
    };
    NAMES.iter().position(fits).map(|at| (NAMES[at].0, at + 1))
}
