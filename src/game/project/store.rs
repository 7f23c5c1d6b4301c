//! Reads each scene and resource once, with the reader that its extension calls for.

use std::path::Path;
use std::sync::Arc;

use super::error::ProjectError;
use super::files::{Cache, Files, extension};
use super::scene::Scene;
use super::value::Object;
use super::yaml::{self, Document};
use super::{gamemaker, godot, unity};

/// Scenes inside one another.
const MOST_NESTING: usize = 48;

#[derive(Debug)]
pub struct Store {
    pub files: Files,
    scenes: Cache<Scene>,
    resources: Cache<Object>,
    documents: Cache<Vec<Document>>,
}

impl Store {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            scenes: Cache::default(),
            resources: Cache::default(),
            documents: Cache::default(),
        }
    }

    pub fn scene(&self, path: &Path) -> Result<Arc<Scene>, ProjectError> {
        self.nested(path, &[])
    }

    /// `holders` are the scenes that wait for this one.
    fn nested(&self, path: &Path, holders: &[&Path]) -> Result<Arc<Scene>, ProjectError> {
        let files = &self.files;
        if holders.contains(&path) {
            return Err(ProjectError::Loop(files.shown(path)));
        }
        if holders.len() > MOST_NESTING {
            let outermost = files.shown(holders[0]);
            return Err(ProjectError::TooLarge(
                outermost,
                MOST_NESTING,
                "scenes inside one another",
            ));
        }
        let load = |inner: &Path| self.nested(inner, &[holders, &[path]].concat());
        self.scenes.get(path, || match extension(path).as_str() {
            "tscn" | "scn" => godot::scene(files, path, &load),
            "unity" | "prefab" => unity::scene(files, path, &load),
            "yy" => gamemaker::scene(files, path, &load),
            _ => Err(ProjectError::NotAScene(files.shown(path))),
        })
    }

    /// The objects of one of Unity's files that is neither a scene nor a single resource.
    pub fn documents(&self, path: &Path) -> Result<Arc<Vec<Document>>, ProjectError> {
        self.documents.get(path, || Ok(yaml::documents(&self.files, path)?.0))
    }

    pub fn resource(&self, path: &Path) -> Result<Arc<Object>, ProjectError> {
        let files = &self.files;
        self.resources.get(path, || match extension(path).as_str() {
            "tres" | "res" => godot::resource(files, path),
            "asset" | "anim" | "physicsmaterial2d" => unity::asset(files, path),
            "yy" | "yyp" | "json" => gamemaker::resource(files, path),
            _ => Err(ProjectError::NotAScene(files.shown(path))),
        })
    }
}
