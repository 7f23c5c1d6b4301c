//! Which of a game's variables gets which number.

use super::game::Game;
use super::protocol;
use super::status::{Assignment, Request};
use crate::game::import::{Buttons, Subject};
use crate::game::project::{Project, stem};
use crate::game::retune::{self, Patch};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Variable {
    /// What it is called on the port.
    pub name: String,
    /// From the game's root, with forward slashes.
    pub file: String,
    /// As the script writes it, such as `self.jump_speed`.
    pub variable: String,
}

#[derive(Default)]
pub struct Variables {
    pub list: Vec<Variable>,
    pub buttons: Buttons,
}

impl Variables {
    /// Of a project that may have edits which are not on disk.
    pub fn read(game: &Game, project: &Project) -> Result<Self, String> {
        let opening = game.opening().map_err(|error| error.to_string())?;
        let subject = Subject {
            project: project.with_edits([]),
            player: opening.mapping.player.clone(),
            scripts: Vec::new(),
        };
        let game = retune::Game::of(opening, subject).map_err(|error| error.to_string())?;
        Ok(Self { list: named(&game), buttons: game.reading.buttons })
    }
}

/// Each with a name of its own on the port.
pub fn named(game: &retune::Game) -> Vec<Variable> {
    let mut list: Vec<Variable> = Vec::new();
    for (field, _) in retune::variables(game) {
        let variable = field.name.clone();
        let names = [variable.clone(), format!("{}.{variable}", stem(&field.file))];
        let numbered = (2..).map(|number| format!("{number}.{variable}"));
        let mut names = names.into_iter().chain(numbered).map(|name| protocol::name(&name));
        let name = names.find(|name| list.iter().all(|other| other.name != *name));
        list.extend(name.map(|name| Variable {
            name,
            file: game.project().shown(&field.file),
            variable,
        }));
    }
    list
}

pub fn request(game: &retune::Game, patch: &Patch) -> Request {
    let mut assignments = Vec::new();
    for ((field, knobs), variable) in retune::variables(game).into_iter().zip(named(game)) {
        assignments.push(Assignment { name: variable.name, number: patch.value_of(field), knobs });
    }
    Request { assignments, refused: patch.beyond_variables(game) }
}
