//! Where a listed constant is declared, for the answer when a probe cannot change it.

use rustc_hash::FxHashMap;

use crate::game::project::{Project, extension};
use crate::send::live::variables::Variable;

/// For each constant by its name on the port, how to make it a variable.
pub fn cures(project: &Project, listed: &[Variable]) -> FxHashMap<String, String> {
    let cure = |variable: &Variable| {
        let path = project.root.join(&variable.file);
        let line = declaring_line(&project.source(&path).ok()?.text, &variable.variable)?;
        let place = format!("{}:{line}", variable.file);
        let cure = match extension(&path).as_str() {
            "gd" => format!("make it a `var` at {place}, since a reload would disturb the game"),
            _ => format!("make it a variable at {place}"),
        };
        Some((variable.name.clone(), cure))
    };
    listed.iter().filter_map(cure).collect()
}

/// From 1. In a path such as `JUMP.y` or `Tuning.Gravity`, any one name may be the constant.
fn declaring_line(source: &str, variable: &str) -> Option<usize> {
    let declares = |line: &str, name: &str| {
        let before_value = line.split(['=', '#', '/']).next().unwrap_or_default();
        let words: Vec<&str> = before_value.split([' ', '\t', ':']).collect();
        (words.contains(&"const") || words.contains(&"readonly")) && words.contains(&name)
    };
    let index =
        variable.split('.').find_map(|name| source.lines().position(|line| declares(line, name)));
    index.map(|index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::declaring_line;

    #[test]
    fn a_constant_is_found_where_it_is_declared_and_not_where_it_is_mentioned() {
        let source = "# const JUMP is up\nconst HOP = JUMP / 2\nconst JUMP: Vector2 = UP\nvar g = 9\n\
            \tprivate static readonly float Pull=3f;";
        assert_eq!(declaring_line(source, "JUMP.y"), Some(3));
        assert_eq!(declaring_line(source, "Tuning.Pull"), Some(5));
        assert_eq!(declaring_line(source, "g"), None);
    }
}
