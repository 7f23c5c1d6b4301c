//! Finds the player by what it does: it stands still, unless a button makes it jump.

use std::collections::VecDeque;

use serde_json::{Map, Value as Json};

use super::driver::{Step, Trial};
use super::error::DriveError;
use super::hands::Hands;
use super::path::{Flight, Path};
use super::rig::{LONGEST_FLIGHT, Rig, STILL_TICKS};
use super::tether;
use crate::game::words::has_word;

/// Words in the name of a button, likeliest first.
const JUMP_WORDS: &[&str] = &["jump hop", "space accept", "up w", "z x c select", ""];
const SIDE_WORDS: [[&str; 2]; 2] =
    [["left", "a q back backward west"], ["right", "d forward east"]];
const NEVER_JUMPS: &str = "left right down pause quit exit escape cancel restart reset dash debug";
const MOST_BUTTONS: usize = 8;
/// In seconds: the longest wind-up before a jump, a countdown, and a change of screen.
const LONGEST_DELAY: f64 = 0.5;
const COUNTDOWN: f64 = 5.0;
const FADE: f64 = 1.5;
const MOST_SCREENS: usize = 3;
/// In seconds: walks that may lead out from under a ceiling or a platform.
const STROLLS: [f64; 3] = [0.25, 0.6, 1.2];
/// So many of the bodies that jump are tried on a tether.
const MOST_JUMPERS: usize = 3;

type Bodies = Map<String, Json>;

/// The buttons that have these words, in the words' order. An empty word stands for the rest.
fn ranked<'a>(buttons: &'a [String], words: &[&str]) -> Vec<&'a str> {
    let rank = |button: &str| words.iter().position(|any| any.is_empty() || has_word(button, any));
    let mut ranked: Vec<&str> = buttons.iter().map(String::as_str).collect();
    ranked.retain(|button| rank(button).is_some());
    ranked.sort_by_key(|button| rank(button));
    ranked
}

/// What may have to happen before the game can be played, least first.
fn leads(game: &Hands, jumps: &[&str]) -> Vec<Vec<Step>> {
    let start = game.start;
    // A game that is laid out for a pad confirms with its jump button.
    let own = jumps.iter().copied().filter(|key| !start.is_staged && has_word(key, "z x c j"));
    let confirms = start.confirms.iter().map(String::as_str).chain(own);
    let wait = |seconds| Step::new(game.ticks(seconds), &[]);
    let mut leads = vec![Vec::new(), vec![wait(COUNTDOWN)]];
    for screens in 1..=MOST_SCREENS {
        for confirm in confirms.clone() {
            let mut lead = vec![wait(FADE)];
            for _ in 0..screens {
                lead.extend([Step::new(game.ticks(0.1), &[confirm]), wait(FADE)]);
            }
            leads.push(lead);
        }
    }
    leads
}

/// The same lead, and then a walk to either side.
fn strolls(rig: &Rig, buttons: &[String]) -> Vec<Vec<Step>> {
    let mut leads = Vec::new();
    for seconds in STROLLS {
        for words in SIDE_WORDS.iter().rev() {
            let walk = Step::new(rig.ticks(seconds), &ranked(buttons, words));
            leads.push([&rig.lead[..], &[Step::new(rig.settling(), &[]), walk]].concat());
        }
    }
    leads
}

/// Every body's path, with these buttons held once the game has settled.
fn hold(rig: &mut Rig, held: &[&str]) -> Result<Bodies, DriveError> {
    let mut bodies = Bodies::new();
    // A menu may have another rate than the game behind it.
    for _ in 0..2 {
        let (rate, lead) = (rig.hands.rate, rig.lead.clone());
        let steps =
            vec![Step::new(rig.settling(), &[]), Step::new(rig.ticks(LONGEST_FLIGHT), held)];
        bodies = match rig.hands.play(&Trial { fresh: true, lead, steps, ..Trial::default() }) {
            // The button may be the game's way out.
            Err(DriveError::Quit(_)) if !rig.lead.is_empty() || !held.is_empty() => Bodies::new(),
            answer => answer?.bodies,
        };
        if rig.hands.rate == rate {
            break;
        }
    }
    Ok(bodies)
}

/// What a button does.
#[derive(PartialEq)]
enum Effect {
    Nothing,
    /// Something leaves the floor, and meets a ceiling or does not land where it was.
    Rise,
    Jump,
}

/// After a jump the rig has its body.
fn try_button(rig: &mut Rig, idle: &Bodies) -> Result<Effect, DriveError> {
    let has_tether = rig.hands.start.has_tether;
    let pressed = hold(rig, &[&rig.jump.clone()])?;
    let (settle, delay) = (rig.settling(), rig.ticks(LONGEST_DELAY));
    let mut jumps: Vec<(&String, Path, Flight)> = Vec::new();
    let mut effect = Effect::Nothing;
    for (body, points) in &pressed {
        let path = Path::read(points).from(settle - 1);
        let unpressed = idle.get(body).map(Path::read).unwrap_or_default();
        let unpressed = unpressed.from(settle - 1 - STILL_TICKS);
        if path.sets_off(delay).is_some_and(|step| unpressed.is_level(STILL_TICKS + delay, step)) {
            effect = Effect::Rise;
        }
        let Some(flight) = path.jump() else { continue };
        if flight.takeoff <= delay && unpressed.is_level(STILL_TICKS + flight.top, flight.slack()) {
            jumps.push((body, path, flight));
        }
    }
    // What follows the player, as a camera does, starts later.
    jumps.sort_by_key(|(_, _, flight)| flight.takeoff);
    jumps.truncate(MOST_JUMPERS);
    let take = |rig: &mut Rig, (body, path, flight): &(&String, Path, Flight)| {
        (rig.body, rig.home, rig.usual) = ((*body).clone(), path.0[0], *flight);
    };
    if has_tether {
        for jump in &jumps {
            take(rig, jump);
            if tether::tie(rig, &jump.1, &pressed)? {
                return Ok(Effect::Jump);
            }
        }
    }
    match jumps.first() {
        Some(jump) if !has_tether || tether::tops_out(&jump.1, jump.2) => {
            take(rig, jump);
            Ok(Effect::Jump)
        }
        _ => Ok(effect),
    }
}

pub fn player<'a>(mut game: Hands<'a>, buttons: &[String]) -> Result<Rig<'a>, DriveError> {
    let mut candidates = ranked(buttons, JUMP_WORDS);
    candidates.retain(|button| has_word(button, "jump") || !has_word(button, NEVER_JUMPS));
    candidates.truncate(MOST_BUTTONS);
    // The first answer tells the rate.
    game.play(&Trial { fresh: true, steps: vec![Step::new(2, &[])], ..Trial::default() })?;
    let mut due: VecDeque<(Vec<Step>, Option<Bodies>)> =
        leads(&game, &candidates).into_iter().map(|lead| (lead, None)).collect();
    let mut rig = Rig::new(game);
    let mut screens = Vec::new();
    let mut has_strolled = false;
    let mut has_risen = false;
    while let Some((lead, known)) = due.pop_front() {
        rig.lead = lead.clone();
        let idle = match known {
            Some(idle) => idle,
            None => {
                let idle = hold(&mut rig, &[])?;
                // A lead that seems to have changed nothing is tried after the others.
                if screens.contains(&idle) {
                    due.push_back((lead, Some(idle)));
                    continue;
                }
                screens.push(idle.clone());
                idle
            }
        };
        for button in if idle.is_empty() { &[][..] } else { &candidates } {
            rig.jump = (*button).to_owned();
            match try_button(&mut rig, &idle)? {
                Effect::Jump => return with_sides(rig, buttons),
                Effect::Rise if !rig.hands.start.is_staged && !has_strolled => {
                    has_strolled = true;
                    // Up also moves a menu's pointer, and then there are more screens to try.
                    has_risen = !has_word(button, "up w");
                    for stroll in strolls(&rig, buttons) {
                        rig.lead = stroll;
                        let idle = hold(&mut rig, &[])?;
                        if try_button(&mut rig, &idle)? == Effect::Jump {
                            return with_sides(rig, buttons);
                        }
                    }
                    rig.lead = lead.clone();
                }
                _ => {}
            }
        }
        if has_risen {
            break;
        }
    }
    let tried = candidates.join(", ");
    Err(DriveError::Unclear(if has_strolled {
        "the jump meets a ceiling or does not land where it began, wherever it was tried".to_owned()
    } else if screens.iter().all(Bodies::is_empty) {
        "no player appeared".to_owned()
    } else {
        format!("nothing jumps and lands again on a button ({tried})")
    }))
}

fn with_sides<'a>(mut rig: Rig<'a>, buttons: &[String]) -> Result<Rig<'a>, DriveError> {
    rig.others = ["up", "down", "dash roll", "sprint run"]
        .map(|words| ranked(buttons, &[words]).first().map(|&own| own.to_owned()));
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        for button in ranked(buttons, &SIDE_WORDS[side]).into_iter().take(MOST_BUTTONS / 2) {
            let path = rig.play(&[Step::new(rig.ticks(LONGEST_DELAY), &[button])])?;
            if path.0.iter().any(|at| sign * (at[0] - path.0[0][0]) > rig.usual.slack()) {
                rig.sides[side] = Some(button.to_owned());
                break;
            }
        }
    }
    Ok(rig)
}
