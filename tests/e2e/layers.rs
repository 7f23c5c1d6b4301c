//! Imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repo;

/// A module may import only from those before it.
const ORDER: &[&str] = &[
    "units", "text", "disk", "sim", "tuning", "project", "level", "log", "finding", "analysis",
    "playtest", "drills", "reach", "play", "report", "export", "script", "import", "retune",
    "link", "follow", "live", "tui",
];

/// Every file under a path.
pub fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn each_module_imports_only_from_those_below_it() {
    let rank = |name: &str| match name {
        "cli" | "main" | "manual" => Some(ORDER.len()),
        _ => ORDER.iter().position(|layer| *layer == name),
    };
    let mut upward = Vec::new();
    for path in
        files(&repo("src")).iter().filter(|path| path.extension().is_some_and(|it| it == "rs"))
    {
        let top = Path::new(path.strip_prefix(repo("src")).unwrap().iter().next().unwrap());
        let own = top.file_stem().unwrap().to_str().unwrap();
        let own_rank = rank(own).unwrap_or_else(|| panic!("give `{own}` a place in ORDER"));
        let source = fs::read_to_string(path).unwrap();
        let is_test =
            path.components().any(|part| part.as_os_str().to_string_lossy().starts_with("tests"));
        let product =
            if is_test { "" } else { source.split("#[cfg(test)]\nmod tests {").next().unwrap() };
        for rest in product.split("crate::").skip(1) {
            let is_name = |c: char| c.is_alphanumeric() || c == '_';
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap(),
                None => rest.split(|c| !is_name(c)).next().unwrap(),
            };
            let above = names.split(|c| !is_name(c)).filter(|name| rank(name) > Some(own_rank));
            upward.extend(above.map(|name| format!("{} imports {name}", path.display())));
        }
    }
    assert_eq!(upward, [""; 0]);
}
