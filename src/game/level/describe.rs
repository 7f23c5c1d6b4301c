//! Says what was taken from a drawing, what was skipped, and what is not known.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Options;
use super::bounds::Bounds;
use super::cast::Cast;
use super::draft::{Cause, Caveat};
use super::drawing::{Kind, Reason, Role};
use super::meaning::Meaning;
use super::shape::Transform;
use crate::base::text::{counted, listed, quoted};

/// Lines of each of the two lists.
const MOST_LINES: usize = 24;

/// What was taken and what was skipped: one line for the parts of a layer that have the same role
/// for the same reason.
pub fn lines(casts: &[Cast], options: &Options) -> (Vec<String>, Vec<String>) {
    let mut groups: BTreeMap<(Role, bool, &str, Reason), Vec<&Cast>> = BTreeMap::new();
    for cast in casts {
        let key = (cast.role, cast.track().is_some(), cast.layer.name.as_str(), cast.reason);
        groups.entry(key).or_default().push(cast);
    }
    let (mut taken, mut skipped, mut whole_layers) = (Vec::new(), Vec::new(), Vec::new());
    for ((role, moves, name, reason), group) in groups {
        let layer = group[0].layer;
        let named = group.iter().filter(|member| {
            layer.kind != Kind::Tiles || member.part.is_named() && !member.part.blocks
        });
        let titles = distinct(named.filter_map(|cast| cast.part.title()), 4);
        let count = counted(group.iter().map(|cast| cast.part.size()).sum(), layer.unit());
        let which = titles.as_ref().map(|titles| format!(" ({titles})")).unwrap_or_default();
        let of =
            if name.is_empty() { String::new() } else { format!(" of layer {}", quoted(name)) };
        let what = format!("{count}{of}{which}");
        let is_whole = group.len() >= layer.parts.len() && !name.is_empty();
        match role {
            Role::Player | Role::Start => {}
            Role::Goal if options.goal_cells().next().is_some() => {}
            Role::Unsupported => {
                skipped.push(format!("{what}: not simulated, so no route uses them"));
            }
            Role::Ignored if reason == Reason::Hidden => skipped.push(format!("{what}: hidden")),
            Role::Ignored if is_whole && (titles.is_none() || layer.kind == Kind::Tiles) => {
                whole_layers.push(quoted(name));
            }
            Role::Ignored => skipped.push(what),
            _ if moves => taken.push(format!("moving platform: {what}, solid only from above")),
            _ => taken.push(format!("{role}: {what}, {}", why(reason))),
        }
    }
    if !whole_layers.is_empty() {
        let plural = if whole_layers.len() == 1 { "" } else { "s" };
        skipped.push(format!("layer{plural} {}", listed(whole_layers, 12)));
    }
    (taken, skipped)
}

fn why(reason: Reason) -> String {
    match reason {
        Reason::Told => "as told",
        Reason::Property(name) => return format!("by the property {}", quoted(name)),
        Reason::OwnName => "by name",
        Reason::Script => "by what their scripts do",
        Reason::LayerName | Reason::Hidden | Reason::None => "by the layer's name",
        Reason::CollisionShape => "by their collision shapes",
        Reason::Assumed(why) => return format!("assumed since {why}"),
        Reason::OnlyLayer => "a guess since no other layer could be; see --solid",
    }
    .to_owned()
}

fn distinct(titles: impl Iterator<Item = String>, most: usize) -> Option<String> {
    let mut seen = FxHashSet::default();
    Some(listed(titles.filter(|title| seen.insert(title.clone())), most))
        .filter(|list| !list.is_empty())
}

pub fn short(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES {
        let more = lines.drain(MOST_LINES / 2..lines.len() - MOST_LINES / 2).count();
        lines.insert(MOST_LINES / 2, format!("and {more} more"));
    }
    lines
}

fn is_called_a_hazard(cast: &Cast) -> bool {
    let name = cast.part.labels.names.first().unwrap_or(&cast.layer.name);
    Meaning::of(name) == Some(Meaning::Hazard)
}

/// One for all the things of a name that may open a way for the same cause.
pub fn caveats(casts: &[Cast], local: Transform, map: &Bounds) -> Vec<Caveat> {
    let mut groups: BTreeMap<(Cause, String), Vec<Bounds>> = BTreeMap::new();
    for cast in casts {
        let by_role = match cast.role {
            Role::Spring => Some(Cause::Spring),
            Role::Ladder => Some(Cause::Ladder),
            Role::Water => Some(Cause::Water),
            Role::Enemy => Some(Cause::Enemy),
            Role::Unsupported => Some(Cause::NotSimulated),
            Role::Ignored if cast.reason == Reason::None && is_called_a_hazard(cast) => {
                Some(Cause::LeftOut)
            }
            _ => None,
        };
        // What the user has named is what they say it is.
        let own = if cast.reason != Reason::Told { cast.part.caveat } else { None };
        let Some(cause) = own.or(by_role) else { continue };
        let title = if cast.part.is_named() { cast.title() } else { quoted(&cast.layer.name) };
        let places = cast.extents(local).map(Bounds::around);
        let matters = |place: &Bounds| cast.role != Role::Hazard || place.within(map).area() > 0;
        groups.entry((cause, title)).or_default().extend(places.filter(matters));
    }
    groups.retain(|_, places| !places.is_empty());
    groups.into_iter().map(|((cause, what), places)| Caveat { what, cause, places }).collect()
}
