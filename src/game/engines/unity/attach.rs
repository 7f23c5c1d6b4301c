//! The probe starts itself, so nothing loads it.

use crate::game::attach::{Place, Probe};

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    shared: "",
    place: |project| Place {
        probe: project.root.join("Assets/HangtimeProbe.cs"),
        wiring: None,
        by_hand: None,
    },
    misfit: |_| None,
    names_from_root: true,
    stray: None,
};
