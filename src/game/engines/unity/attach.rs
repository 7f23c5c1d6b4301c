//! The probe starts itself, so nothing loads it.

use crate::game::attach::{Buttons, Place, Probe};

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    place: |project| Place {
        probe: project.root.join("Assets/HangtimeProbe.cs"),
        wiring: None,
        by_hand: None,
    },
    names_from_root: true,
    stray: None,
    buttons: Buttons::Keys {
        spellings: &["keycode.*", "keycode.*arrow", "*key", "*arrowkey", "\"*\""],
        // Unity's own axes have these keys until someone changes them.
        axes: &[
            ("\"jump\"", "jump \"space\""),
            ("\"horizontal\"", "\"left\" \"a\" \"right\" \"d\""),
        ],
    },
};
