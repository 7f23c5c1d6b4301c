//! The probe is loaded by the game's page, or by the module that makes the game.

use std::path::Path;

use crate::game::attach::{Place, Probe, Wiring};
use crate::game::project::{Project, extension};

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    shared: "",
    place,
    misfit,
    names_from_root: false,
    stray: None,
};

fn makes_game(script: &str) -> bool {
    ["Phaser.Game(", "extends Phaser.Game ", "new Game("].iter().any(|sign| script.contains(sign))
}

fn misfit(project: &Project) -> Option<&'static str> {
    let is_old = |script: &Path| {
        let source = project.source(script).ok().filter(|_| !project.is_third_party(script));
        source.is_some_and(|own| own.text.contains("startSystem(Phaser.Physics."))
    };
    let is_old = project.scripts().into_iter().any(is_old);
    is_old.then_some("this game is in Phaser 2, and the probe needs Phaser 3 or later")
}

fn place(project: &Project) -> Place {
    const NAME: &str = "hangtime-probe.js";
    let page = project.settings.entry.as_deref().and_then(|page| project.source(page).ok());
    // A page that names none of the game's scripts is filled in by a bundler.
    let page = page.filter(|page| {
        let own = project.scripts().into_iter().filter(|script| !project.is_third_party(script));
        let mut names = own.filter_map(|script| script.file_name()?.to_str());
        makes_game(&page.text)
            || names.any(|name| {
                ["/", "\"", "'", "="]
                    .iter()
                    .any(|opening| page.text.contains(&format!("{opening}{name}")))
            })
    });
    let starts_game = |script: &&Path| {
        let source = project.source(script);
        source.is_ok_and(|source| makes_game(&source.text))
    };
    let import = format!("import './{NAME}';");
    let wiring = match (page, project.scripts().into_iter().find(starts_game)) {
        (Some(page), _) => {
            let text = page.text.to_lowercase();
            let before = text.lines().position(|line| line.trim_start().starts_with("</body"));
            let tag = format!("<script type=\"module\" src=\"./{NAME}\"></script>");
            Some(Wiring::new(
                page.path.clone(),
                before.unwrap_or(usize::MAX),
                &[&tag],
                (" <!-- ", " -->"),
            ))
        }
        (None, script) => {
            script.map(|script| Wiring::new(script.to_owned(), 0, &[&import], (" // ", "")))
        }
    };
    let probe =
        wiring.as_ref().map_or(project.root.join(NAME), |wiring| wiring.file.with_file_name(NAME));
    let by_hand = match wiring.as_ref().filter(|wiring| extension(&wiring.file) != "html") {
        Some(wiring) => format!("add `{import}` to {}", project.shown(&wiring.file)),
        None => format!("load {} from the game's page, as a module", project.shown(&probe)),
    };
    Place { probe, wiring, by_hand: Some(by_hand) }
}
