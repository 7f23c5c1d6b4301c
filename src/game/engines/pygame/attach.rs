//! The probe is imported by the game's first file, or else starts the game itself.

use std::path::Path;

use crate::game::attach::{Place, Probe, Wiring, beside_entry};
use crate::game::project::Project;

pub const PROBE: Probe = Probe {
    template: include_str!("probe.j2"),
    shared: include_str!("sight.py"),
    place,
    misfit: |_| None,
    names_from_root: false,
    stray: None,
};

fn place(project: &Project) -> Place {
    let probe = beside_entry(project, "hangtime_probe.py");
    let by_hand = format!("start the game with `python {}`", project.shown(&probe));
    let wiring = project.settings.entry.as_ref().and_then(|entry| import(project, entry));
    Place { probe, wiring, by_hand: Some(by_hand) }
}

/// Before the first import, which is below any docstring. A package cannot import what lies in it.
fn import(project: &Project, entry: &Path) -> Option<Wiring> {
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
