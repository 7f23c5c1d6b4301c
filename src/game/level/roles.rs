//! Guesses what each part of a drawing is for: as its reader knows, else by properties, else by names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cast::Cast;
use super::drawing::{Kind, Layer, Part, Reason, Role};
use super::meaning::{Labels, Meaning, is_pickup};
use crate::game::words::has_word;

/// What some labels come to.
#[derive(Clone, Copy, Debug, Default)]
struct Sense<'a> {
    name: Option<Meaning>,
    property: Option<(Meaning, &'a str)>,
    /// A property such as `collides` is off.
    denied: bool,
}

/// A layer with its labels looked up.
struct Known<'a> {
    layer: &'a Layer,
    depth: usize,
    sense: Sense<'a>,
    parts: Vec<Sense<'a>>,
}

/// Maps repeat a few names thousands of times.
#[derive(Default)]
struct Dictionary<'a>(FxHashMap<&'a str, Option<Meaning>>);

impl<'a> Dictionary<'a> {
    /// Past this many different names, the rest are taken to mean nothing.
    const MOST_NAMES: usize = 50_000;

    fn sense(&mut self, labels: &'a Labels) -> Sense<'a> {
        let mut look_up = |name: &'a String| match self.0.len() < Self::MOST_NAMES {
            true => *self.0.entry(name).or_insert_with(|| Meaning::of(name)),
            false => self.0.get(name.as_str()).copied().flatten(),
        };
        let mut names = labels.names.iter().filter_map(&mut look_up);
        // A `rock` of the class `item` is no ground, and nor are the `walls` in `background`.
        let name = names.next().map(|first| {
            let is_prop = |other: &Meaning| {
                matches!(other, Meaning::Enemy | Meaning::Actor | Meaning::Scenery)
            };
            names.find(is_prop).filter(|_| first == Meaning::Terrain).unwrap_or(first)
        });
        Sense {
            name,
            property: labels.on.iter().filter_map(|on| Some((look_up(on)?, on.as_str()))).min(),
            denied: labels.off.iter().any(|off| look_up(off) == Some(Meaning::Collision)),
        }
    }

    fn know(&mut self, depth: usize, layer: &'a Layer) -> Known<'a> {
        let mut sense = self.sense(&layer.labels);
        if layer.parallax {
            sense.name = Some(Meaning::Scenery);
        }
        let parts = layer.parts.iter().map(|part| self.sense(&part.labels)).collect();
        Known { layer, depth, sense, parts }
    }
}

/// How far to go in looking for the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    /// A layer that exists for collision makes the other layers mere pictures of it.
    CollisionLayers,
    Usual,
    Foreground,
    OnlyLayer,
}

pub fn guess(layers: &[Layer]) -> Vec<Cast<'_>> {
    let mut dictionary = Dictionary::default();
    let filled = layers.iter().enumerate().filter(|(_, layer)| layer.size() > 0);
    let known: Vec<Known> = filled.map(|(depth, layer)| dictionary.know(depth, layer)).collect();
    let attempt = |guess| known.iter().flat_map(|layer| layer.cast(guess)).collect::<Vec<_>>();
    let has_ground = |casts: &Vec<Cast>| casts.iter().any(|cast| cast.role == Role::Solid);
    let breadths = |meaning| {
        let layers = known.iter().filter(move |known| known.meaning() == Some(meaning));
        layers.map(|known| known.layer.breadth())
    };
    // A few extra blockers beside the ground do not stand in for it.
    let spans_the_level = 2 * breadths(Meaning::Collision).sum::<usize>()
        > breadths(Meaning::Terrain).max().unwrap_or(0);
    let could_be_ground = || known.iter().filter(|known| known.could_be_ground());
    let shown = could_be_ground().filter(|known| !known.layer.hidden).count();
    let guesses = [
        (Guess::CollisionLayers, spans_the_level),
        (Guess::Usual, true),
        (Guess::Foreground, true),
        (Guess::OnlyLayer, shown == 1 || could_be_ground().count() == 1),
    ];
    let mut guessed = guesses.into_iter().filter(|(_, on)| *on).map(|(guess, _)| attempt(guess));
    let mut casts = guessed.find(has_ground).unwrap_or_else(|| attempt(Guess::Usual));
    find_pickups(&mut casts, &known);
    drop_drafts(&mut casts, &known);
    // A layer of spawn points also holds the enemies and the fruit.
    let is_start = |cast: &Cast| matches!(cast.role, Role::Player | Role::Start);
    if casts.iter().any(|cast| is_start(cast) && cast.reason < Reason::LayerName) {
        for cast in casts.iter_mut().filter(|c| is_start(c) && c.reason == Reason::LayerName) {
            cast.ignore(Reason::None);
        }
    }
    casts
}

/// Among what has no other role, and is not in the background.
fn find_pickups<'a>(casts: &mut [Cast<'a>], known: &[Known]) {
    let meanings: FxHashMap<usize, Option<Meaning>> =
        known.iter().map(|known| (known.depth, known.meaning())).collect();
    let mut answers: FxHashMap<&'a str, bool> = FxHashMap::default();
    let mut is_named = |labels: &'a Labels| {
        labels.names.iter().any(|name| *answers.entry(name).or_insert_with(|| is_pickup(name)))
    };
    for cast in casts.iter_mut().filter(|cast| cast.role == Role::Ignored) {
        let (layer, part) = (cast.layer, cast.part);
        let is_judged = part.known.is_some() && layer.kind == Kind::Objects;
        let reason = match meanings[&cast.depth] {
            _ if is_judged => continue,
            Some(Meaning::Scenery | Meaning::Foreground) => continue,
            // An engine's tile is called after the sheet that it is cut from.
            _ if part.known.is_none() && is_named(&part.labels) => Reason::OwnName,
            Some(Meaning::Actor) if is_named(&layer.labels) => Reason::LayerName,
            _ => continue,
        };
        (cast.role, cast.reason) = (Role::Pickup, reason);
    }
}

/// A hidden layer is often the collision itself. But beside a visible layer of its kind that does
/// the same job, it is a draft.
fn drop_drafts(casts: &mut [Cast], known: &[Known]) {
    let for_collision = known.iter().filter(|known| known.meaning() == Some(Meaning::Collision));
    let for_collision: FxHashSet<usize> = for_collision.map(|known| known.depth).collect();
    let job = |cast: &Cast| (cast.layer.kind, cast.role, for_collision.contains(&cast.depth));
    let shown: FxHashSet<_> = casts.iter().filter(|cast| !cast.layer.hidden).map(job).collect();
    for cast in casts.iter_mut().filter(|cast| cast.layer.hidden) {
        // Objects are often hidden only to see what is under them.
        let may_be_draft = match cast.layer.kind {
            Kind::Objects => has_word(&cast.layer.name, "old draft backup copy unused test"),
            _ => !has_word(&cast.layer.name, "invisible hidden bound boundary barrier"),
        };
        if may_be_draft && cast.role != Role::Ignored && shown.contains(&job(cast)) {
            cast.ignore(Reason::Hidden);
        }
    }
}

impl<'a> Known<'a> {
    fn meaning(&self) -> Option<Meaning> {
        let stated = self.sense.property.map(|(meaning, _)| meaning);
        let stated = stated.filter(|&meaning| meaning <= Meaning::Collision);
        if self.sense.denied {
            stated.or(Some(Meaning::Scenery))
        } else {
            stated.or(self.sense.name)
        }
    }

    fn could_be_ground(&self) -> bool {
        self.layer.kind != Kind::Objects
            && matches!(self.meaning(), None | Some(Meaning::Foreground))
    }

    fn cast(&self, guess: Guess) -> impl Iterator<Item = Cast<'a>> {
        let parts = || self.layer.parts.iter().zip(&self.parts);
        let share = |has: &dyn Fn(&Part, &Sense) -> bool| {
            let sizes =
                parts().filter(|(part, sense)| has(part, sense)).map(|(part, _)| part.size());
            sizes.sum::<usize>() as f64 / self.layer.size() as f64
        };
        // Where tiles are marked as solid, the rest are decoration. Shapes say less than a property
        // does, since often only the slopes have one.
        let stated = share(&|_, sense| matches!(sense.property, Some((Meaning::Collision, _))));
        let marked_only = (stated > 0.2 || share(&|part, _| part.has_collision) > 0.5)
            && self.meaning() != Some(Meaning::Collision);
        parts().map(move |(part, sense)| {
            let (role, reason) =
                part.known.unwrap_or_else(|| self.role(part, sense, guess, marked_only));
            let said = [sense.name, sense.property.map(|(meaning, _)| meaning)];
            let is_plain = !sense.denied
                && said.into_iter().flatten().all(|meaning| Role::of(meaning).is_none());
            Cast { layer: self.layer, depth: self.depth, part, role, reason, is_plain }
        })
    }

    fn role(
        &self,
        part: &Part,
        own: &Sense<'a>,
        guess: Guess,
        marked_only: bool,
    ) -> (Role, Reason<'a>) {
        use Meaning::{Actor, Collision, Enemy, Foreground, Player, Scenery, Start, Terrain};
        const IGNORED: (Role, Reason) = (Role::Ignored, Reason::None);
        let kind = self.layer.kind;
        let layer =
            self.meaning().filter(|&layer| layer != Foreground || guess < Guess::Foreground);
        let is_backdrop = matches!(layer, Some(Scenery | Foreground));
        let named = own.name.map(|meaning| (meaning, Reason::OwnName));
        let stated = own.property.map(|(meaning, name)| (meaning, Reason::Property(name)));
        let is_special = |&(meaning, _): &(Meaning, Reason)| Role::of(meaning).is_some();

        if is_backdrop && kind != Kind::Objects || own.name == Some(Actor) {
            return IGNORED;
        }
        if own.name == Some(Enemy) {
            return if kind == Kind::Objects { (Role::Enemy, Reason::OwnName) } else { IGNORED };
        }
        let is_for_actors = matches!(layer, Some(Actor | Enemy));
        if let Some((meaning, reason)) = named.filter(is_special).or(stated.filter(is_special)) {
            let is_someone_elses = is_for_actors && meaning != Player && meaning != Meaning::Goal;
            return Role::of(meaning)
                .filter(|_| !is_someone_elses)
                .map_or(IGNORED, |r| (r, reason));
        }
        if let Some(role) = layer.and_then(Role::of) {
            let is_a_crowd = matches!(layer, Some(Player | Start)) && part.cells.len() > 4;
            return if is_a_crowd { IGNORED } else { (role, Reason::LayerName) };
        }
        if own.denied || is_for_actors || matches!(own.name, Some(Scenery)) {
            return IGNORED;
        }
        let by_layer =
            self.sense.property.map_or(Reason::LayerName, |(_, on)| Reason::Property(on));
        let reason = match (stated, layer) {
            (Some((Collision, reason)), _) => reason,
            _ if is_backdrop || (marked_only && !part.has_collision) => return IGNORED,
            (_, Some(Collision)) => by_layer,
            _ if guess == Guess::CollisionLayers && kind == Kind::Tiles => return IGNORED,
            (_, Some(Terrain)) => Reason::LayerName,
            (Some((Terrain, reason)), _) => reason,
            _ if matches!(own.name, Some(Collision | Terrain)) => Reason::OwnName,
            _ if part.has_collision => Reason::CollisionShape,
            _ if guess == Guess::OnlyLayer && self.could_be_ground() => Reason::OnlyLayer,
            _ => return IGNORED,
        };
        (Role::Solid, reason)
    }
}
