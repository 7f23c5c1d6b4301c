//! The probe is required from `conf.lua`, which runs before the game does.

use crate::game::attach::{Place, Probe, Wiring, beside_entry};
use crate::game::project::Project;

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    shared: include_str!("sight.lua"),
    place,
    misfit: |_| None,
    names_from_root: false,
    stray: None,
};

fn place(project: &Project) -> Place {
    let code = ["pcall(require, \"hangtime_probe\")"];
    let wiring = Wiring::new(beside_entry(project, "conf.lua"), 0, &code, (" -- ", ""));
    Place {
        probe: beside_entry(project, "hangtime_probe.lua"),
        wiring: Some(wiring),
        by_hand: None,
    }
}
