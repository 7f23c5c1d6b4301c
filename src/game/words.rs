//! What people call things. A name is cut into words, and each word is brought to one spelling.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Letters. The rest of a name says nothing more, and a text can be long.
const LONGEST_NAME: usize = 120;

/// The first word of each row stands for the rest.
const SPELLINGS: &[&str] = &[
    "gravity grav grv gravitational gravidade gravedad gravite schwerkraft",
    "jump jumping jmp jumped launch takeoff liftoff hop leap pulo salto saut sprung",
    "speed velocity vel velo spd sp force power strength impulse amount thrust velocidad velocidade vitesse forca fuerza",
    "mult multiplier multiplyer multiply mul multi modifier mod factor scale ratio coefficient share kept keep",
    "time duration window length period patience leeway tolerance",
    "timer counter countdown",
    "max maximum terminal term cap limit",
    "min minimum low short small tap",
    "fall falling descent descend descending downward downwards",
    "rise rising ascent ascending upward upwards",
    "apex peak",
    "height hgt",
    "cut cutoff cancel canceled cancelled abort release released early ended stop damp damping",
    "buffer buffered buffering buf remember queue queued",
    "coyote cyote coyate coyoty cayote koyote coyotte grace forgiveness leniency",
    "hold held holding sustain",
    "run running",
    "walk walking",
    "move movement moving horizontal",
    "accel acceleration acc",
    "brake braking decel deceleration deacceleration deccel decceleration friction fric",
    "air airborne aerial midair",
    "extra additional",
    "ground grounded floor onground onfloor landed standing chao suelo",
    "wall walls",
    "slide sliding",
    "ticks tick frames frame steps",
    "ms millis msec msecs millisecond milliseconds",
    "seconds second secs sec",
    "player hero character char protagonist avatar jugador jogador",
    "y vertical vert",
    "jumps",
    "double",
    "left",
    "right",
    "on",
    "is",
    "tile",
    "size",
];

/// Moves and things that are not the player's plain jump.
const ELSEWHERE: &str = "wall dash dashing climb climbing ladder swim swimming water underwater \
    bounce bouncing spring trampoline pad hurt hit damage knock knockback stun stunned die died dead \
    death dying kill enemy enemies boss mob monster npc slime goomba stomp glide gliding fly flying jetpack pound \
    slam dive attack attacking bullet grenade fireball projectile bomb coin star stars particle particles camera cam \
    crouch crouching slide roll rolling grapple rope swing super powerup moon ceiling debug \
    paused respawn item pickup sound sfx audio volume anim animation squash stretch cloud";

static SPELLING: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let row = |row: &'static str| {
        row.split(' ').map(move |word| (word, row.split(' ').next().unwrap_or(word)))
    };
    SPELLINGS.iter().copied().flat_map(row).collect()
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut all = Vec::new();
        for name in names {
            let mut own = words(name.as_ref());
            if let Some(at) = own.windows(2).position(|pair| pair == ["take", "off"]) {
                own.splice(at..at + 2, ["jump".to_owned()]);
            }
            if let Some(at) = own.windows(2).position(|pair| pair == ["second", "jump"]) {
                "double".clone_into(&mut own[at]);
            }
            for word in own {
                match unglued(&word) {
                    Some(parts) => all.extend(parts.into_iter().map(str::to_owned)),
                    None => all.push(word),
                }
            }
        }
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether it has any word of a list with spaces between.
    pub fn has(&self, any: &str) -> bool {
        self.iter().any(|word| is_among(word, any))
    }

    /// Whether one of `first` comes straight before one of `second`.
    pub fn has_pair(&self, first: &str, second: &str) -> bool {
        self.0.windows(2).any(|pair| is_among(&pair[0], first) && is_among(&pair[1], second))
    }

    pub fn only(&self, all: &str) -> bool {
        self.iter().all(|word| is_among(word, all))
    }

    pub fn without(&self, list: &str) -> Self {
        Self(self.0.iter().filter(|word| !is_among(word, list)).cloned().collect())
    }

    pub fn is_elsewhere(&self) -> bool {
        // Godot's `move_and_slide` and a ray that hit the ground are part of any jump.
        self.has(ELSEWHERE) && !self.has_pair("and", "slide") && !self.has_pair("ground", "hit")
    }
}

pub fn is_among(word: &str, list: &str) -> bool {
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(&first) = word.first() else { return false };
    // Stand-ins ask this on every call, and splitting the list took a sixth of a whole import.
    memchr::memchr_iter(first, list).any(|at| {
        (at == 0 || list[at - 1] == b' ')
            && list.get(at + word.len()).is_none_or(|&next| next == b' ')
            && list[at..].starts_with(word)
            && !word.contains(&b' ')
    })
}

/// `oPlayer2D`, `o_player_2d` and `O Player 2D` are all `o`, `player`, `2`, `d`.
pub fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().take(LONGEST_NAME).collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_alphanumeric()) {
        let before = at.checked_sub(1).map_or(' ', |at| letters[at]);
        let is_before_lower = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let starts_word = !before.is_alphanumeric()
            || before.is_numeric() != letter.is_numeric()
            || letter.is_uppercase() && (before.is_lowercase() || is_before_lower);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// Whether a name has one of the words in `list`, which spaces separate, or its plural.
pub fn has_word(name: &str, list: &str) -> bool {
    let is_listed = |word: &str| is_among(word, list);
    words(name).iter().any(|word| is_listed(word) || word.strip_suffix('s').is_some_and(is_listed))
}

/// The known words that `jumpspd` or `maxfall` is made of.
fn unglued(word: &str) -> Option<Vec<&'static str>> {
    if let Some(known) = SPELLING.get(word) {
        return Some(vec![known]);
    }
    if let Some(known) = word.strip_prefix('j').and_then(|rest| SPELLING.get(rest)) {
        return Some(vec!["jump", known]);
    }
    (1..word.len().min(14)).rev().filter(|_| word.len() <= 24).find_map(|at| {
        let (head, tail) = word.split_at_checked(at)?;
        Some([vec![*SPELLING.get(head)?], unglued(tail)?].concat())
    })
}
