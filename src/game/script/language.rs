//! The languages that can be read. `run/rules.rs` says how they differ.

use std::path::Path;

use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter)]
pub enum Language {
    #[default]
    GdScript,
    CSharp,
    JavaScript,
    Lua,
    Python,
    Gml,
    Go,
    Rust,
    Cpp,
}

impl Language {
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::GdScript => &["gd"],
            Self::CSharp => &["cs"],
            Self::JavaScript => &["js", "ts", "mjs", "cjs", "jsx", "mts", "tsx"],
            Self::Lua => &["lua", "p8"],
            Self::Python => &["py", "pyw"],
            Self::Gml => &["gml"],
            Self::Go => &["go"],
            Self::Rust => &["rs"],
            Self::Cpp => &["c", "cpp", "h", "hpp", "cc", "hh", "cxx"],
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::iter().find(|language| language.extensions().contains(&extension.as_str()))
    }

    pub fn usual_extensions() -> String {
        let usual = |language: Self| format!(".{}", language.extensions()[0]);
        Self::iter().map(usual).collect::<Vec<_>>().join(", ")
    }
}
