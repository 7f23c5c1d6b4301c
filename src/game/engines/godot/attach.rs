//! The probe is an autoload, declared in `override.cfg` so that `project.godot` is not touched,
//! unless the project has turned overrides off.

use crate::game::attach::{Place, Probe, Wiring};
use crate::game::project::Project;

const AUTOLOAD: &str = "HangtimeProbe=";
/// Godot leaves add-ons out of its script warnings, which a project may have made into errors.
const FILE: &str = "addons/hangtime_probe.gd";

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    shared: "",
    place,
    misfit: |_| None,
    names_from_root: true,
    stray: Some(("project.godot", AUTOLOAD)),
};

fn place(project: &Project) -> Place {
    let code = ["[autoload]", &format!("{AUTOLOAD}\"*res://{FILE}\"")];
    let settings = &project.settings.fields;
    let file = match settings.flag("application/config/disable_project_settings_override") {
        Some(true) => "project.godot",
        _ => "override.cfg",
    };
    let wiring = Wiring::new(project.root.join(file), usize::MAX, &code, (" ; ", ""));
    Place { probe: project.root.join(FILE), wiring: Some(wiring), by_hand: None }
}
