//! Reads each scene and resource once, with the reader that its extension calls for.

use std::path::Path;
use std::sync::Arc;

use super::engine::Formats;
use super::error::ProjectError;
use super::files::{Cache, Files, extension};
use super::locate::Engines;
use super::scene::Scene;
use super::value::{Document, Fields, Object};

/// Scenes inside one another.
const MOST_NESTING: usize = 48;

#[derive(Debug)]
pub struct Store {
    pub files: Files,
    pub engines: Engines,
    scenes: Cache<Scene>,
    resources: Cache<Object>,
    /// For files that are neither a scene nor a single resource.
    pub documents: Cache<Vec<Document>>,
}

impl Store {
    pub fn new(files: Files, engines: Engines) -> Self {
        Self {
            files,
            engines,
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
        self.scenes.get(path, || (self.formats(path, |own| own.scenes)?.scene)(files, path, &load))
    }

    pub fn resource(&self, path: &Path) -> Result<Arc<Object>, ProjectError> {
        let read = || (self.formats(path, |own| own.resources)?.resource)(&self.files, path);
        self.resources.get(path, read)
    }

    /// Those of a resource, by its path from the root.
    pub fn fields(&self, path: &Path) -> Result<Fields, ProjectError> {
        Ok(self.resource(&self.files.root.join(path))?.fields.clone())
    }

    /// Any engine's, since a folder may hold another's scenes.
    fn formats(
        &self,
        path: &Path,
        extensions: fn(&Formats) -> &[&str],
    ) -> Result<&Formats, ProjectError> {
        let end = extension(path);
        let mut all = self.engines.iter().filter_map(|engine| engine.formats.as_ref());
        all.find(|formats| extensions(formats).contains(&end.as_str()))
            .ok_or_else(|| ProjectError::NotAScene(self.files.shown(path)))
    }
}
