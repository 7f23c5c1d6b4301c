//! Godot's text files: `project.godot`, scenes and resources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::game::project::error::ProjectError;
use crate::game::project::files::{Files, extension, without_dots};
use crate::game::project::literal::Reader;
use crate::game::project::scene::{Connection, Load, MOST_NODES, Node, NodeId, ROOT, Scene};
use crate::game::project::value::{Fields, Object, Value};

/// `[kind key=value]`, and the entries below it.
pub struct Section {
    pub kind: String,
    header: Fields,
    pub fields: Fields,
}

impl Section {
    fn object(&self) -> Object {
        Object {
            class: self.header.text("type").unwrap_or_default().to_owned(),
            script: script_of(&self.fields),
            fields: self.fields.clone(),
        }
    }
}

fn script_of(fields: &Fields) -> Option<PathBuf> {
    fields.value("script")?.file().map(Path::to_owned)
}

/// A file's sections, with each reference to a resource replaced by what it means.
pub fn sections(files: &Files, path: &Path) -> Result<Vec<Section>, ProjectError> {
    if matches!(extension(path).as_str(), "scn" | "res") {
        let cure = "in Godot, save it as text (.tscn or .tres)";
        return Err(ProjectError::Binary(files.shown(path), cure));
    }
    let source = files.source(path)?;
    let mut reader = Reader::new(files, &source);
    let mut sections = Vec::new();
    while reader.peek().is_some() {
        let (mut kind, mut header, mut fields) = ("", Vec::new(), Vec::new());
        if reader.eat(b'[') {
            kind = reader.word();
            while !reader.eat(b']') {
                header.push(reader.entry()?);
            }
        }
        while reader.peek().is_some_and(|next| next != b'[') {
            fields.push(reader.entry()?);
        }
        let (header, fields) = (header.into_iter().collect(), fields.into_iter().collect());
        let section = Section { kind: kind.to_owned(), header, fields };
        let span = section.header.get("id").map(|id| id.origin.span.clone());
        let id = source.text[span.unwrap_or_default()].trim_matches('"');
        match kind {
            "ext_resource" => {
                let file = external(files, path, &section.header);
                reader.resources.insert(("ExtResource", id), Value::File(file.into()));
            }
            "sub_resource" => {
                let object = Value::Object(Arc::new(section.object()));
                reader.resources.insert(("SubResource", id), object);
            }
            _ => sections.push(section),
        }
    }
    Ok(sections)
}

/// The engine tries the uid first, since a file may have moved and another taken its place.
fn external(files: &Files, from: &Path, header: &Fields) -> PathBuf {
    let written = header.text("path").unwrap_or_default();
    let (by_path, plain) = match written.strip_prefix("res://") {
        Some(inner) => (files.resolve(written), files.root.join(inner)),
        None => (None, without_dots(&from.with_file_name(written))),
    };
    let Some(uid) = header.text("uid") else { return by_path.unwrap_or(plain) };
    // A copied file keeps its uid until the editor sees it, and then the path tells the two apart.
    match by_path {
        Some(path) if files.id_of(&path).is_some_and(|own| own == uid) => path,
        Some(path) if !matches!(extension(&path).as_str(), "gd" | "cs" | "tscn" | "tres") => path,
        _ => files.resolve(uid).or(by_path).unwrap_or(plain),
    }
}

/// The body of a `.tres`.
pub fn resource(files: &Files, path: &Path) -> Result<Object, ProjectError> {
    let sections = sections(files, path)?;
    let body = sections.iter().find(|section| section.kind == "resource");
    let class = sections.first().map(|first| first.object().class).unwrap_or_default();
    Ok(Object { class, ..body.map(Section::object).unwrap_or_default() })
}

pub fn scene(files: &Files, path: &Path, load: Load) -> Result<Scene, ProjectError> {
    let mut tree = Tree { scene: Scene::new(path), by_name: FxHashMap::default() };
    for section in sections(files, path)? {
        match section.kind.as_str() {
            "node" => tree.add(&section, load)?,
            "connection" => _ = tree.connect(&section.header),
            _ => {}
        }
        if tree.scene.nodes.len() > MOST_NODES {
            return Err(ProjectError::TooLarge(files.shown(path), MOST_NODES, "nodes"));
        }
    }
    if tree.scene.nodes.is_empty() {
        return Err(ProjectError::NotAScene(files.shown(path)));
    }
    Ok(tree.scene)
}

struct Tree {
    scene: Scene,
    by_name: FxHashMap<(NodeId, String), NodeId>,
}

impl Tree {
    fn at(&self, path: &str) -> Option<NodeId> {
        let root = (!self.scene.nodes.is_empty()).then_some(ROOT)?;
        let mut names = path.split('/').filter(|name| *name != ".");
        names.try_fold(root, |at, name| self.by_name.get(&(at, name.to_owned())).copied())
    }

    fn push(&mut self, parent: Option<NodeId>, node: Node) -> NodeId {
        let key = parent.map(|parent| (parent, node.name.clone()));
        let id = self.scene.add(parent, node);
        self.by_name.extend(key.map(|key| (key, id)));
        id
    }

    fn add(&mut self, section: &Section, load: Load) -> Result<(), ProjectError> {
        let header = &section.header;
        let name = header.text("name").unwrap_or_default().to_owned();
        let parent = header.text("parent").and_then(|path| self.at(path));
        // Its parent was in an instance that could not be read.
        if parent.is_none() && !self.scene.nodes.is_empty() {
            return Ok(());
        }
        let file = header.value("instance").and_then(Value::file);
        let instance = file.map(|file| self.scene.instanced(load(file))).transpose()?.flatten();
        let made = parent.and_then(|parent| self.by_name.get(&(parent, name.clone())).copied());
        let id = match (instance, made) {
            (_, Some(made)) => made,
            (Some(other), None) => self.expand(parent, name, &other),
            (None, None) => {
                self.push(parent, Node { name, object: section.object(), ..Node::default() })
            }
        };
        let node = &mut self.scene.nodes[id.0];
        if let Some(file) = file.filter(|_| made.is_none()) {
            node.sources.insert(0, file.to_owned());
        }
        node.object.fields.overlay(&section.fields);
        node.object.script = script_of(&node.object.fields);
        let groups = header.list("groups").iter().filter_map(|group| group.value.text());
        node.groups.extend(groups.map(str::to_owned));
        Ok(())
    }

    fn expand(&mut self, parent: Option<NodeId>, name: String, other: &Scene) -> NodeId {
        let top = self.push(parent, Node { name, ..other[ROOT].clone() });
        let moved = |id: NodeId| NodeId(top.0 + id.0);
        for node in &other.nodes[1..] {
            self.push(node.parent.map(moved), node.clone());
        }
        let wires = other.connections.iter().cloned();
        self.scene.connections.extend(wires.map(|wire| Connection {
            from: moved(wire.from),
            to: moved(wire.to),
            ..wire
        }));
        top
    }

    fn connect(&mut self, header: &Fields) -> Option<()> {
        let connection = Connection {
            signal: header.text("signal")?.to_owned(),
            from: self.at(header.text("from")?)?,
            to: self.at(header.text("to")?)?,
            method: header.text("method")?.to_owned(),
        };
        self.scene.connections.push(connection);
        Some(())
    }
}
