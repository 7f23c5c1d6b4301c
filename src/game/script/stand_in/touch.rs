//! Has the player touch something from a level, such as a spring or an enemy.

use super::loose::{Callable, functions_of};
use crate::game::project::Placed;
use crate::game::script::name::Name;
use crate::game::script::program::mentions;
use crate::game::script::run::Machine;

/// The game after the player has touched something, once for each of its functions that hears of
/// a touch. Unless it is a spring, only those that speak of bouncing count.
pub fn touch<'a>(machine: &Machine<'a>, thing: &Placed, is_spring: bool) -> Vec<Machine<'a>> {
    let (mut machine, live) = (machine.clone(), machine.stage.live.len());
    let host = machine.host;
    let Some(player) = host.spawn(&mut machine, thing) else { return Vec::new() };
    let mut functions = Vec::new();
    for id in machine.stage.live.split_off(live.min(machine.stage.live.len())) {
        functions.extend(functions_of(&mut machine, id));
    }
    let is_bounce = |name: Name| name.words().has("bounce stomp stomped");
    let hears = |function: &&Callable| {
        function.name.words().has("enter entered")
            && function.code.parameters.len() == 1
            && (is_spring || is_bounce(function.name) || mentions(&function.code.body, is_bounce))
    };
    let touched = |function: &Callable| {
        let mut machine = machine.clone();
        machine.call(function.value, &[player]);
        machine
    };
    functions.iter().filter(hears).map(touched).collect()
}
