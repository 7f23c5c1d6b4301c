//! Reads the small programs. `README.md` here gives their form.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Probe {
    pub file: PathBuf,
    pub title: String,
    /// What the real language gives.
    pub answer: f64,
    /// The interpreter does not know the answer, and says so.
    pub is_unsure: bool,
    pub code: String,
}

impl Probe {
    pub fn is_answered_by(&self, value: f64) -> bool {
        // C# and Godot's vectors have 32-bit floats.
        const CLOSE: f64 = 1e-5;
        (value - self.answer).abs() <= CLOSE * self.answer.abs().max(1.0)
    }

    pub fn shown(&self) -> String {
        format!("{}: {}", self.file.file_name().unwrap().display(), self.title)
    }
}

/// Every program in one language's folder.
pub fn probes(language: &str) -> Vec<Probe> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(language);
    let mut files: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut probes: Vec<Probe> = Vec::new();
    for file in files {
        for line in fs::read_to_string(&file).unwrap().lines() {
            let Some(heading) = line.trim_start_matches(['-', '/', '#']).strip_prefix(" === ")
            else {
                probes.last_mut().unwrap().code += &format!("{line}\n");
                continue;
            };
            let (title, outcome) = heading.rsplit_once(": ").unwrap();
            let (answer, verdict) = outcome.split_once(", ").unwrap();
            assert!(["right", "unsure"].contains(&verdict), "{line}");
            probes.push(Probe {
                file: file.clone(),
                title: title.to_owned(),
                answer: answer.parse().unwrap(),
                is_unsure: verdict == "unsure",
                code: String::new(),
            });
        }
    }
    assert!(!probes.is_empty());
    probes
}
