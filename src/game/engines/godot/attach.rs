//! The probe is an autoload, declared in `override.cfg` so that `project.godot` is not touched.

use crate::game::attach::{Buttons, Place, Probe, Wiring};
use crate::game::project::Project;

const AUTOLOAD: &str = "HangtimeProbe=";
/// Godot leaves add-ons out of its script warnings, which a project may have made into errors.
const FILE: &str = "addons/hangtime_probe.gd";

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    place,
    names_from_root: true,
    stray: Some(("project.godot", AUTOLOAD)),
    buttons: Buttons::Actions,
};

fn place(project: &Project) -> Place {
    let code = ["[autoload]", &format!("{AUTOLOAD}\"*res://{FILE}\"")];
    let wiring = Wiring::new(project.root.join("override.cfg"), usize::MAX, &code, (" ; ", ""));
    Place { probe: project.root.join(FILE), wiring: Some(wiring), by_hand: None }
}
