//! Where each engine's probe goes, and the lines that make the game load it.

use std::path::{Path, PathBuf};

use super::lines::Addition;
use crate::game::project::{Engine, Project, extension};

/// The Godot editor sometimes copies this entry from `override.cfg` into `project.godot`.
pub const AUTOLOAD: &str = "HangtimeProbe=";

/// Godot leaves add-ons out of its script warnings, which a project may have made into errors.
const GODOT_PROBE: &str = "addons/hangtime_probe.gd";

pub struct Place {
    pub template: &'static str,
    pub probe: PathBuf,
    pub wiring: Option<Wiring>,
    /// What the user must do where there is no wiring, or where it would edit the player.
    pub by_hand: Option<String>,
}

pub struct Wiring {
    pub file: PathBuf,
    /// The line that the additions go before, counted from 0.
    pub before: usize,
    pub additions: Vec<Addition>,
}

impl Wiring {
    fn new(
        file: PathBuf,
        before: usize,
        code: &[&str],
        comment: (&'static str, &'static str),
    ) -> Self {
        let additions = code.iter().map(|&code| Addition { code: code.to_owned(), comment });
        Self { file, before, additions: additions.collect() }
    }
}

/// `None` for an engine that has no probe.
pub fn of(project: &Project) -> Option<Place> {
    let (root, entry) = (&project.root, project.settings.entry.as_deref());
    let beside_entry =
        |name: &str| entry.map_or(root.join(name), |entry| entry.with_file_name(name));
    let place = |template, probe, wiring| Place { template, probe, wiring, by_hand: None };
    Some(match project.engine {
        Engine::Godot3 | Engine::Godot4 => {
            let code = ["[autoload]", &format!("{AUTOLOAD}\"*res://{GODOT_PROBE}\"")];
            let wiring = Wiring::new(root.join("override.cfg"), usize::MAX, &code, (" ; ", ""));
            place(include_str!("probes/godot.j2"), root.join(GODOT_PROBE), Some(wiring))
        }
        Engine::Unity => {
            place(include_str!("probes/unity.j2"), root.join("Assets/HangtimeProbe.cs"), None)
        }
        Engine::Love => {
            let code = ["pcall(require, \"hangtime_probe\")"];
            let wiring = Wiring::new(beside_entry("conf.lua"), 0, &code, (" -- ", ""));
            place(include_str!("probes/love.j2"), beside_entry("hangtime_probe.lua"), Some(wiring))
        }
        Engine::Pygame => {
            let probe = beside_entry("hangtime_probe.py");
            let by_hand = format!("start the game with `python {}`", project.shown(&probe));
            let wiring = entry.and_then(|entry| python_import(project, entry));
            Place {
                by_hand: Some(by_hand),
                ..place(include_str!("probes/pygame.j2"), probe, wiring)
            }
        }
        Engine::Phaser => phaser(project),
        _ => return None,
    })
}

/// Before the first import, which is below any docstring. A package cannot import what lies in it.
fn python_import(project: &Project, entry: &Path) -> Option<Wiring> {
    let is_in_package =
        entry.ends_with("__main__.py") || entry.with_file_name("__init__.py").exists();
    let source = project.source(entry).ok().filter(|_| !is_in_package)?;
    let mut is_in_string = false;
    let before = source.text.lines().position(|line| {
        let is_import = line.starts_with("import ") || line.starts_with("from ");
        let is_first = is_import && !is_in_string && !line.contains("__future__");
        is_in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        is_first
    })?;
    Some(Wiring::new(
        entry.to_owned(),
        before,
        &["import hangtime_probe"],
        ("  # noqa: F401, I001 - ", ""),
    ))
}

fn makes_game(script: &str) -> bool {
    ["Phaser.Game(", "extends Phaser.Game ", "new Game("].iter().any(|sign| script.contains(sign))
}

fn phaser(project: &Project) -> Place {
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
    let template = include_str!("probes/phaser.j2");
    Place { template, probe, wiring, by_hand: Some(by_hand) }
}
