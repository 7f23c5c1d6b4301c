//! Finds the player by what it does: it stands still, unless a button makes it jump.

use super::driver::{Answer, Step, Trial};
use super::error::DriveError;
use super::hands::Hands;
use super::path::Path;
use super::rig::{LONGEST_FLIGHT, Rig, SETTLE, STILL_TICKS};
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

/// The buttons that have these words, in the words' order. An empty word stands for the rest.
fn ranked<'a>(buttons: &'a [String], words: &[&str]) -> Vec<&'a str> {
    let rank = |button: &str| words.iter().position(|any| any.is_empty() || has_word(button, any));
    let mut ranked: Vec<&str> = buttons.iter().map(String::as_str).collect();
    ranked.retain(|button| rank(button).is_some());
    ranked.sort_by_key(|button| rank(button));
    ranked
}

/// What may have to happen before the game can be played, least first.
fn leads(game: &Hands) -> Vec<Vec<Step>> {
    let wait = |seconds| Step::new(game.ticks(seconds), &[]);
    let mut leads = vec![Vec::new(), vec![wait(COUNTDOWN)]];
    for screens in 1..=MOST_SCREENS {
        for confirm in &game.start.confirms {
            let mut lead = vec![wait(FADE)];
            for _ in 0..screens {
                lead.extend([Step::new(game.ticks(0.1), &[confirm]), wait(FADE)]);
            }
            leads.push(lead);
        }
    }
    leads
}

fn hold(game: &mut Hands, lead: &[Step], held: &[&str]) -> Result<Answer, DriveError> {
    let [settle, flight] = [SETTLE, LONGEST_FLIGHT].map(|time| game.ticks(time));
    let steps = vec![Step::new(settle, &[]), Step::new(flight, held)];
    match game.play(&Trial { fresh: true, lead: lead.to_vec(), watch: None, steps }) {
        // The button may be the game's way out.
        Err(DriveError::Quit(_)) if !lead.is_empty() || !held.is_empty() => Ok(Answer::default()),
        answer => answer,
    }
}

pub fn player<'a>(mut game: Hands<'a>, buttons: &[String]) -> Result<Rig<'a>, DriveError> {
    let mut candidates = ranked(buttons, JUMP_WORDS);
    candidates.retain(|button| has_word(button, "jump") || !has_word(button, NEVER_JUMPS));
    candidates.truncate(MOST_BUTTONS);
    // The first answer tells the rate.
    game.play(&Trial { fresh: true, steps: vec![Step::new(2, &[])], ..Trial::default() })?;
    let (settle, delay) = (game.ticks(SETTLE), game.ticks(LONGEST_DELAY));
    let mut has_bodies = false;
    for lead in leads(&game) {
        let idle = hold(&mut game, &lead, &[])?.bodies;
        has_bodies |= !idle.is_empty();
        for button in candidates.iter().filter(|_| !idle.is_empty()) {
            let mut jumps = Vec::new();
            for (body, points) in hold(&mut game, &lead, &[button])?.bodies {
                let path = Path::read(&points).from(settle - 1);
                let Some(flight) = path.jump() else { continue };
                let unpressed = idle.get(&body).map(Path::read).unwrap_or_default();
                let unpressed = unpressed.from(settle - 1 - STILL_TICKS);
                if flight.takeoff <= delay
                    && unpressed.is_level(STILL_TICKS + flight.top, flight.slack())
                {
                    jumps.push((body, path.0[0], flight));
                }
            }
            // What follows the player, as a camera does, starts later.
            if let Some((body, home, usual)) = jumps.into_iter().min_by_key(|jump| jump.2.takeoff) {
                let (jump, sides) = ((*button).to_owned(), [None, None]);
                let others = ["up", "down", "dash roll", "sprint run"]
                    .map(|words| ranked(buttons, &[words]).first().map(|&own| own.to_owned()));
                return with_sides(
                    Rig { hands: game, lead, body, jump, sides, others, home, usual },
                    buttons,
                );
            }
        }
    }
    Err(DriveError::Unclear(match has_bodies {
        true => format!("nothing jumps and lands again on a button ({})", candidates.join(", ")),
        false => "no player appeared".to_owned(),
    }))
}

fn with_sides<'a>(mut rig: Rig<'a>, buttons: &[String]) -> Result<Rig<'a>, DriveError> {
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
