//! The user's corrections: which parts of a drawing a name means, and the role that they get.

use std::ops::RangeInclusive;

use super::cast::Cast;
use super::drawing::{Drawing, Kind, Layer, Part, Reason, Role};
use super::meaning::Meaning;
use super::{Options, Problem, What};
use crate::base::text::{counted, listed, quoted};

/// Returns the words that name nothing, where that is no mistake: a correction serves every level.
pub fn apply(
    casts: &mut [Cast],
    drawing: &Drawing,
    options: &Options,
) -> Result<Vec<String>, Problem> {
    let mut unmatched = Vec::new();
    for (role, key, what) in options.names() {
        let replaces = role == Role::Goal
            || !matches!(role, Role::Ignored | Role::Pickup) && !drawing.is_native;
        if replaces || what.is_none() {
            let guessed = |cast: &&mut Cast| cast.role == role && cast.reason != Reason::Told;
            for cast in casts.iter_mut().filter(guessed) {
                cast.ignore(Reason::None);
            }
        }
        let missed = if what.is_none() { Vec::new() } else { give(casts, role, what) };
        if let Some(word) = missed.first()
            && !options.is_shared
            && role != Role::Gate
        {
            let (word, candidates) = (quoted(word), candidates(&drawing.layers));
            return Err(format!("{key} {word} matches nothing. {candidates}").into());
        }
        unmatched.extend(missed.into_iter().map(str::to_owned));
    }
    if casts.is_empty() {
        return Err("nothing is drawn in it".into());
    }
    if !casts.iter().any(|cast| cast.role.is_ground()) {
        let candidates = candidates(&drawing.layers);
        return Err(format!("cannot tell what is solid; name it with --solid. {candidates}").into());
    }
    Ok(unmatched)
}

/// Gives `role` to what the user names. Returns the words that name nothing.
fn give<'w>(casts: &mut [Cast], role: Role, what: &'w What) -> Vec<&'w str> {
    let mut take = |word: &str| {
        let chosen = choose(casts, word, role);
        for (cast, _) in casts.iter_mut().zip(&chosen).filter(|(_, chosen)| **chosen) {
            (cast.role, cast.reason) = (role, Reason::Told);
        }
        chosen.contains(&true)
    };
    // A name may have commas or spaces in it, so the widest reading is tried first.
    if take(&what.0) {
        return Vec::new();
    }
    let items = what.0.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
    items.filter(|item| !take(item) && !item.split_whitespace().all(&mut take)).collect()
}

/// For each part, whether `word` names it: `LAYER`, `NAME`, `NUMBER`, `FROM-TO`, or `LAYER:` and
/// one of the others.
fn choose(casts: &[Cast], word: &str, role: Role) -> Vec<bool> {
    let is = |name: &String, word: &str| name.trim().eq_ignore_ascii_case(word.trim());
    let is_layer =
        |cast: &Cast, word: &str| cast.layer.labels.names.iter().any(|name| is(name, word));
    let is_part = |cast: &Cast, word: &str| {
        cast.part.labels.names.iter().chain(&cast.part.labels.on).any(|name| is(name, word))
    };
    let select = |chosen: &dyn Fn(&Cast) -> bool| casts.iter().map(chosen).collect::<Vec<bool>>();
    if casts.iter().any(|cast| is_layer(cast, word)) {
        // Its ladders and spikes stay what they say they are, unless that leaves nothing.
        let plain = select(&|cast| is_layer(cast, word) && cast.is_plain);
        let keeps_some = plain.contains(&true) && role != Role::Ignored;
        return if keeps_some { plain } else { select(&|cast| is_layer(cast, word)) };
    }
    let (within, word) = match word.rsplit_once(':') {
        Some((layer, rest)) if casts.iter().any(|cast| is_layer(cast, layer)) => {
            (Some(layer), rest)
        }
        _ => (None, word),
    };
    let range = numbers(word);
    // A bare number is a value of the likeliest grid, not also tile 1 of some picture.
    let likeliness = |layer: &Layer| {
        let is_ground =
            || matches!(Meaning::of(&layer.name), Some(Meaning::Collision | Meaning::Terrain));
        (layer.kind == Kind::Values).then(is_ground)
    };
    let likeliest =
        casts.chunk_by(|a, b| a.depth == b.depth).map(|group| likeliness(group[0].layer)).max();
    select(&|cast| match (&range, within) {
        (_, Some(name)) if !is_layer(cast, name) => false,
        (Some(range), _) => {
            cast.part.number.is_some_and(|number| range.contains(&number))
                && (within.is_some() || Some(likeliness(cast.layer)) == likeliest)
        }
        (None, _) => is_part(cast, word),
    })
}

fn numbers(word: &str) -> Option<RangeInclusive<u32>> {
    let (from, to) = word.split_once('-').unwrap_or((word, word));
    Some(from.trim().parse().ok()?..=to.trim().parse().ok()?)
}

/// Every layer with something in it, and what it holds.
pub fn candidates(layers: &[Layer]) -> String {
    let describe = |layer: &Layer| {
        let mut parts: Vec<&Part> = layer.parts.iter().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.size()));
        let mut seen = rustc_hash::FxHashSet::default();
        let titles =
            parts.into_iter().filter_map(Part::title).filter(|title| seen.insert(title.clone()));
        let titles = Some(listed(titles, 6)).filter(|titles| !titles.is_empty());
        let held = titles.map(|titles| format!(": {titles}")).unwrap_or_default();
        let name =
            if layer.name.is_empty() { "of objects".to_owned() } else { quoted(&layer.name) };
        format!("{name} [{}{held}]", counted(layer.size(), layer.unit()))
    };
    let filled = layers.iter().filter(|layer| layer.size() > 0);
    format!("The candidates are the layers {}", listed(filled.map(describe), 20))
}
