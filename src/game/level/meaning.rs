//! What the usual names of layers, objects and properties mean.

use crate::game::words::has_word;

/// Where a name has several, the first here wins: "Player Death Zones" is a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Meaning {
    /// It changes how the player moves, in a way that the simulator lacks.
    Unsupported,
    Moving,
    Ladder,
    Spring,
    OneWay,
    Checkpoint,
    Enemy,
    /// A pick-up, or anything else that is in nobody's way.
    Actor,
    Hazard,
    Scenery,
    Water,
    /// It exists to be collided with.
    Collision,
    /// Scenery if something else is solid, and otherwise perhaps the ground itself.
    Foreground,
    Terrain,
    Goal,
    Player,
    Start,
    /// It may open or break.
    Door,
}

/// A plural counts too, and so does anything that starts with a word of `STEM` letters or more.
const WORDS: [(Meaning, &str); 18] = [
    (
        Meaning::Unsupported,
        "conveyor teleport warp dynamic kinematic hook grapple grappling swing zipline \
         wind fan updraft booster effector",
    ),
    (Meaning::Moving, "moving movable moveable moveplatform mover elevator lift"),
    (Meaning::Ladder, "ladder climb climbable rope vine"),
    (Meaning::Spring, "spring bounce bouncy trampoline jumppad launchpad jumpboard bumper"),
    (
        Meaning::OneWay,
        "oneway onesided semisolid jumpthrough jumpthru passthrough passthru dropthrough \
         fallthrough toponly solidtop topsolid collidetop collideup",
    ),
    (Meaning::Checkpoint, "checkpoint savepoint respawn"),
    (
        Meaning::Enemy,
        "enemy enemies mob monster boss goomba slime zombie skeleton goblin spider snail crab bat",
    ),
    (
        Meaning::Actor,
        "npc patrol coin gem item pickup collect powerup chest key camera confiner fruit melon cherry material",
    ),
    (
        Meaning::Hazard,
        "hazard spike lava acid death deadly dead die kill killing killzone killbox killplane \
         killer lethal danger damage hurt harmful trap saw sawblade bomb thorn donttouch \
         fallzone falllimit falldetect fallarea outofbound",
    ),
    (
        Meaning::Scenery,
        "background backdrop back bg decor decoration decorative deco detail parallax sky cloud \
         shadow shading light overlay above behind scenery prop foliage nocollision nocollide \
         noncollid nonsolid notsolid passable empty torch",
    ),
    (Meaning::Water, "water swim"),
    (
        Meaning::Collision,
        "collision collide collidable colision solid blocked blocking static physics impassable",
    ),
    (Meaning::Foreground, "foreground fg front"),
    (
        Meaning::Terrain,
        "ground terrain platform wall floor ceiling block brick obstacle dirt stone rock land slope \
         ramp bound boundary pipe",
    ),
    (
        Meaning::Goal,
        "goal exit finish flag flagpole end endpoint win victory nextlevel nextscene levelend \
        levelcomplete leveltransition scenetransition levelchange scenechange",
    ),
    (Meaning::Player, "player hero"),
    (Meaning::Start, "start startpoint startpos spawn spawnpoint entrance entry begin"),
    (
        Meaning::Door,
        "door portal gate barrier lock locked breakable breaking destructible crumbl falling disappear \
         vanish fragile secret toggle",
    ),
];
const STEM: usize = 6;
/// Longer text is a sentence, not a name.
const LONGEST_NAME: usize = 80;

impl Meaning {
    pub fn of(name: &str) -> Option<Self> {
        Self::all(name).next()
    }

    /// Every meaning that a name has, in the order of precedence.
    pub fn all(name: &str) -> impl Iterator<Item = Self> + use<> {
        let words = if name.len() > LONGEST_NAME { Vec::new() } else { words(name) };
        let phrases: Vec<String> =
            (1..=3).flat_map(|length| words.windows(length).map(<[String]>::concat)).collect();
        let is_said = move |word: &str| {
            let says = |rest: &str| rest.is_empty() || rest == "s" || word.len() >= STEM;
            phrases.iter().any(|phrase| phrase.strip_prefix(word).is_some_and(says))
        };
        let said = WORDS.iter().filter(move |(_, words)| words.split(' ').any(&is_said));
        said.map(|&(meaning, _)| meaning)
    }
}

pub fn is_spring(name: &str) -> bool {
    Meaning::of(name) == Some(Meaning::Spring)
}

/// A `KeyDoor` is none, and nor is a `CoinBlock`.
pub fn is_pickup(name: &str) -> bool {
    const PICKUPS: &str = "coin gem item pickup collectible collectable powerup key fruit melon \
        cherry cherries apple banana kiwi orange pineapple strawberry carrot star diamond crystal \
        jewel orb ring heart gold money treasure token potion moeda moneda";
    let is_named = has_word(name, PICKUPS) || has_word(&words(name).concat(), PICKUPS);
    is_named && Meaning::all(name).all(|meaning| meaning == Meaning::Actor)
}

/// `Don't_touchMe2` is `dont`, `touch`, `me`.
fn words(name: &str) -> Vec<String> {
    let mut words = crate::game::words::words(&name.replace(['\'', '’'], ""));
    words.retain(|word| !word.starts_with(char::is_numeric));
    words
}

/// Properties whose value is a name, as in `bodyType = static`.
const NAMING: &str =
    "type class kind bodytype body collision collisiontype tiletype tag behavior behaviour";

/// Everything that a file calls a layer, an object or a tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// Its name and its class.
    pub names: Vec<String>,
    /// Properties that are on, and the values of those that name something.
    pub on: Vec<String>,
    pub off: Vec<String>,
}

impl Labels {
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = names.into_iter().map(str::trim).filter(|name| !name.is_empty());
        Self { names: names.map(str::to_owned).collect(), ..Self::default() }
    }

    /// A property with no value is on: some engines only test that it is there.
    pub fn add_property(&mut self, name: &str, value: &str) {
        let is_naming = || NAMING.split(' ').any(|naming| words(name).concat() == naming);
        let is_damage =
            || value.parse::<f64>().is_ok() && Meaning::of(name) == Some(Meaning::Hazard);
        match value.trim().to_lowercase().as_str() {
            "false" | "no" | "0" | "none" => self.off.push(name.to_owned()),
            "" if is_naming() => {}
            "" | "true" | "yes" | "1" => self.on.push(name.to_owned()),
            _ if is_naming() => self.on.push(value.to_owned()),
            _ if is_damage() => self.on.push(name.to_owned()),
            _ => {}
        }
    }

    /// Takes on the labels of a template, a tile or a group, except where its own say otherwise.
    pub fn inherit(&mut self, base: &Self) {
        let (on, off) = (self.on.len(), self.off.len());
        self.names.extend_from_slice(&base.names);
        for name in base.on.iter().filter(|name| !self.off[..off].contains(name)) {
            self.on.push(name.clone());
        }
        for name in base.off.iter().filter(|name| !self.on[..on].contains(name)) {
            self.off.push(name.clone());
        }
    }

    pub fn bytes(&self) -> usize {
        let all = self.names.iter().chain(&self.on).chain(&self.off);
        all.map(|label| label.len() + size_of::<String>()).sum()
    }
}
