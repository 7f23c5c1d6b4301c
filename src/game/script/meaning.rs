//! What a script is asking for, when it uses a name that none of its files defines.
//!
//! Every engine spells "is jump down?" and "am I on the floor?" with the same few words, so one
//! reading of those words stands in for all of their input, clock and collision calls.

use crate::game::words::{Words, is_among};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Held,
    Pressed,
    Released,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// A question about one button, as the script spells it.
    Button(Edge, String),
    /// A name that only sounds like one, such as `wants_jump` or `keys.space`.
    LikeButton(Edge, String),
    /// The stick, from -1 for left to 1 for right.
    Steering,
    /// The length of this tick or frame.
    Step,
    /// The time so far, in units of this many to a second.
    Clock(f64),
    /// Where the mouse is.
    Pointer,
    OnFloor,
    InAir,
    OnWall,
    /// A state that holds in ordinary play, such as `is_alive`.
    Usually,
    /// A state that a plain jump never meets, such as `is_swimming`.
    Never,
    Other,
}

const PRESSED: &str = "isactionjustpressed getbuttondown getkeydown justdown justpressed btnp \
    waspressedthisframe wasperformedthisframe triggered keyboardcheckpressed iskeyjustpressed \
    iskeypressedonce gamepadbuttoncheckpressed inputcheckpressed getjustpressed anyjustpressed \
    waspressed keypressed getmousebuttondown";
const RELEASED: &str = "isactionjustreleased getbuttonup getkeyup justup justreleased released \
    wasreleasedthisframe keyboardcheckreleased iskeyjustreleased iskeyreleased wasreleased \
    gamepadbuttoncheckreleased inputcheckreleased getjustreleased getmousebuttonup";
const HELD: &str = "isactionpressed getbutton getkey isdown iskeydown iskeypressed ispressed btn \
    isphysicalkeypressed keyboardcheck gamepadbuttoncheck inputcheck getpressed pressed keyisdown \
    isscancodedown anypressed inprogress getactionstrength getactionrawstrength iskeylabelpressed getmousebutton";

/// Words for things that a body stands on.
pub const GROUND: &str = "ground platform platforms solid solids terrain tile tiles tilemap block \
    blocks feet foot below land obstacle obstacles surface";

/// One spelling for a key or an action: `KEY_SPACE`, `" "` and `32` are all `space`.
pub fn key(spelling: &str) -> String {
    let lower = spelling.to_lowercase().replace('_', "");
    let named = match lower.parse::<u8>() {
        _ if spelling == " " || lower == "spacebar" => "space",
        Ok(32) => "space",
        Ok(37) => "left",
        Ok(38) => "up",
        Ok(39) => "right",
        Ok(40) => "down",
        Ok(code) if code.is_ascii_alphabetic() => {
            return char::from(code).to_ascii_lowercase().into();
        }
        _ if lower == "enter" => "return",
        _ if spelling.starts_with("K_") => &lower[1..],
        _ => &lower,
    };
    let bare = ["key", "vk", "arrow", "ui"].iter().fold(named, |name, extra| {
        let shorter = name.strip_prefix(extra).or(name.strip_suffix(extra));
        shorter.filter(|rest| !rest.is_empty()).unwrap_or(name)
    });
    bare.to_owned()
}

pub fn edge(part: &str) -> Option<Edge> {
    let plain = part.to_lowercase().replace('_', "");
    let lists = [(PRESSED, Edge::Pressed), (RELEASED, Edge::Released), (HELD, Edge::Held)];
    lists.into_iter().find(|(list, _)| is_among(&plain, list)).map(|(_, edge)| edge)
}

/// A field or a function that says whether the body stands on something.
pub fn is_floor_flag(words: &Words) -> bool {
    let rest = words.without("is on the has player b m check get touching currently am i for if");
    rest.has("ground platform") && rest.only("ground platform collision") && !words.has("collision")
}

impl Meaning {
    pub fn of(path: &str) -> Self {
        let parts: Vec<&str> = path.split('.').collect();
        let (all, own) = (Words::of(&parts), Words::of(parts.last()));
        Self::input(&parts)
            .or_else(|| Self::time(&parts, &own))
            .or_else(|| Self::like_input(&parts, &all, &own))
            .unwrap_or_else(|| Self::state(&all, &own))
    }

    fn input(parts: &[&str]) -> Option<Self> {
        let is_device = |part: &str| {
            is_among(&part.to_lowercase(), "key keys keyboard input mouse current event self this")
        };
        match *parts {
            [.., verb, button] if let Some(edge) = edge(verb) => {
                Some(Self::Button(edge, button.to_owned()))
            }
            [.., button, verb] if !is_device(button) => {
                Some(Self::Button(edge(verb)?, button.to_owned()))
            }
            _ => None,
        }
    }

    fn time(parts: &[&str], own: &Words) -> Option<Self> {
        let fillers = "dt delta deltatime time fixed seconds s get physics process f 32 64 as \
            smooth unscaled ticks";
        let is_step = own.has("dt delta deltatime") && own.only(fillers)
            || own.has_pair("ticks", "time") && own.only(fillers)
            || parts.contains(&"ElapsedGameTime") && own.has("seconds");
        let plain = parts.last()?.to_lowercase().replace('_', "");
        let of_time = parts.len() > 1 && parts[parts.len() - 2].eq_ignore_ascii_case("time");
        match plain.as_str() {
            _ if is_step => Some(Self::Step),
            "getticksmsec" | "getticks" | "now" | "currenttime" | "millis" => {
                Some(Self::Clock(1000.0))
            }
            "gettime" | "elapsedsecs" | "perfcounter" | "monotonic" => Some(Self::Clock(1.0)),
            _ if of_time && own.has("time") && !own.has("mult") => Some(Self::Clock(1.0)),
            _ => None,
        }
    }

    fn like_input(parts: &[&str], all: &Words, own: &Words) -> Option<Self> {
        let device = "key keys input inputs button btn cursors controls controller pad keyboard";
        let verbs = "wants want pressed press just down hold cut requested request is was do should \
            this ticks m b player move";
        let rest = own.without(device).without(verbs);
        let is_input =
            all.has(device) || own.has("wants pressed requested hold") || parts.len() == 1;
        if own.has("move axis direction dir")
            && rest.only("axis direction dir x raw get")
            && (is_input || own.has("axis"))
        {
            return Some(Self::Steering);
        }
        let button = rest.iter().next().filter(|_| is_input && rest.iter().count() == 1)?;
        let is_button = is_among(button, "jump left right space up") || all.has(device);
        let edge = match () {
            () if own.has("cut") => Edge::Released,
            () if own.has("hold") || button != "jump" => Edge::Held,
            () => Edge::Pressed,
        };
        let is_state = parts.last().is_some_and(|last| last.to_lowercase().contains("jumping"));
        (is_button && !is_state).then(|| Self::LikeButton(edge, button.to_owned()))
    }

    fn state(all: &Words, own: &Words) -> Self {
        let touches = all.has(
            "collide collides colliding collision collisions spritecollide \
            spritecollideany touching blocked overlap overlaps meeting hit hits check",
        );
        let elsewhere = all.without("wall hit").is_elsewhere();
        match () {
            () if all.has("mouse") && own.has("x y pos position") => Self::Pointer,
            () if is_floor_flag(own) || touches && own.has("down") => Self::OnFloor,
            () if own.has("can may") && own.has("jump") && own.only("can may jump") => {
                Self::OnFloor
            }
            () if own.has("air") && own.only("is in air") => Self::InAir,
            () if elsewhere || all.has("pause frozen locked stopped over dialogue cutscene") => {
                Self::Never
            }
            () if touches && own.has(GROUND) => Self::OnFloor,
            () if own.has("wall") && own.only("is on wall touching right") => Self::OnWall,
            () if own
                .has("alive enabled active playing started ready mine owner local authority") =>
            {
                Self::Usually
            }
            () if own.has("can") && own.has("move") => Self::Usually,
            () => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn engines_ask_for_the_space_bar_in_the_same_few_words() {
        for (path, edge) in [
            ("Input.GetKeyDown.Space", Edge::Pressed),
            ("Keyboard.current.spaceKey.wasReleasedThisFrame", Edge::Released),
            ("love.keyboard.isDown.space", Edge::Held),
            ("key.get_pressed.K_SPACE", Edge::Held),
            ("keyboard_check_pressed.vk_space", Edge::Pressed),
            ("cursors.space.isDown", Edge::Held),
        ] {
            let Meaning::Button(seen, button) = Meaning::of(path) else { panic!("{path}") };
            assert_eq!((seen, key(&button).as_str()), (edge, "space"), "{path}");
        }
        assert_eq!(Meaning::of("mover.collisions.below"), Meaning::OnFloor);
        assert_eq!(Meaning::of("Time.fixedDeltaTime"), Meaning::Step);
        assert_eq!(Meaning::of("is_swimming"), Meaning::Never);
    }
}
