//! All that hangtime knows of one engine.

use crate::game::attach::Probe;
use crate::game::drive::Driver;
use crate::game::level::Native;
use crate::game::project::Engine;
use crate::game::script::StandIn;

/// The end of a name, and a text, that a browser game's first file has.
pub const PAGES: &[(&str, &str)] = &[("index.html", ""), (".html", "<script")];

/// Each part is the interface of one module. An engine may lack any but the first.
pub struct Home {
    pub engine: &'static Engine,
    /// With the extensions of the files that it reads.
    pub levels: Option<(&'static [&'static str], Native)>,
    pub stand_in: Option<&'static StandIn>,
    pub probe: Option<&'static Probe>,
    pub driver: Option<&'static Driver>,
    /// The templates of its exports. Its profile says how their numbers are written.
    pub constants: &'static str,
    pub controller: Option<&'static str>,
    pub logger: &'static str,
}

impl Home {
    /// Others say how they differ from it.
    pub const PLAIN: Self = Self {
        engine: &Engine::PLAIN,
        levels: None,
        stand_in: None,
        probe: None,
        driver: None,
        constants: "",
        controller: None,
        logger: "",
    };
}
