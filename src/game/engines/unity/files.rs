//! Builds Unity's scenes and prefabs, with nested prefabs, variants and overrides.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::yaml::{self, file_id};
use crate::game::project::error::ProjectError;
use crate::game::project::files::{Files, extension, stem};
use crate::game::project::scene::{Load, MOST_NODES, Node, NodeId, ROOT, Scene};
use crate::game::project::value::{Document, Fields, Object, Saved, Value};

/// Items that an override may give one list.
const MOST_ITEMS: usize = 100_000;
/// Steps in an override's path, such as `a.Array.data[2].b`.
const MOST_STEPS: usize = 64;

/// A game object or a component, before the tree is built.
struct Part {
    id: i64,
    object: Object,
    sources: Vec<PathBuf>,
}

/// The main object of an `.asset`: a scriptable object, or a page of settings.
pub fn asset(files: &Files, path: &Path) -> Result<Object, ProjectError> {
    let (documents, _) = yaml::documents(files, path)?;
    const MAIN_SCRIPTABLE_OBJECT: i64 = 11_400_000;
    let main = documents
        .iter()
        .find(|document| document.id == MAIN_SCRIPTABLE_OBJECT)
        .or(documents.first());
    Ok(main.map(|document| document.object.clone()).unwrap_or_default())
}

pub fn scene(files: &Files, path: &Path, load: Load) -> Result<Scene, ProjectError> {
    let (documents, problems) = yaml::documents(files, path)?;
    let mut scene = Scene { problems, ..Scene::new(path) };
    let stand_ins: FxHashMap<(i64, i64), i64> = documents.iter().filter_map(stand_in).collect();
    let mut parts = Vec::new();
    for Document { id, object, .. } in documents.into_iter().filter(|document| !document.stripped) {
        if !matches!(object.class.as_str(), "PrefabInstance" | "Prefab") {
            parts.push(Part { id, object, sources: Vec::new() });
            continue;
        }
        let loaded = match either(&object.fields, "m_SourcePrefab", "m_ParentPrefab") {
            Some(Saved { value: Value::Null, .. }) | None => continue,
            Some(Saved { value: Value::File(prefab), .. }) => load(prefab),
            Some(Saved { origin, .. }) => Err(ProjectError::Missing(format!(
                "the prefab that {}:{} names",
                files.shown(path),
                origin.line()
            ))),
        };
        if let Some(prefab) = scene.instanced(loaded)? {
            // This is how Unity numbers the objects of an instance that no stand-in names.
            let renumber =
                |own: i64| stand_ins.get(&(id, own)).copied().unwrap_or((id ^ own) & i64::MAX);
            let changes = object.fields.map("m_Modification").cloned().unwrap_or_default();
            parts.extend(instance(files, &prefab, &changes, &renumber));
        }
        if parts.len() > 5 * MOST_NODES {
            return Err(ProjectError::TooLarge(files.shown(path), 5 * MOST_NODES, "components"));
        }
    }
    build(&mut scene, parts);
    Ok(scene)
}

/// Unity renamed its keys for prefabs in 2018.3.
fn either<'a>(fields: &'a Fields, new: &str, old: &str) -> Option<&'a Saved> {
    fields.get(new).or_else(|| fields.get(old))
}

/// The instance and the prefab's object that a stand-in means, and its own id.
fn stand_in(document: &Document) -> Option<((i64, i64), i64)> {
    let fields = document.stripped.then_some(&document.object.fields)?;
    let instance = file_id(either(fields, "m_PrefabInstance", "m_PrefabInternal")?)?;
    let original = file_id(either(fields, "m_CorrespondingSourceObject", "m_PrefabParentObject")?)?;
    Some(((instance, original), document.id))
}

fn instance(
    files: &Files,
    prefab: &Scene,
    changes: &Fields,
    renumber: &dyn Fn(i64) -> i64,
) -> Vec<Part> {
    let lists = ["m_RemovedComponents", "m_RemovedGameObjects"].map(|key| changes.list(key));
    let removed: FxHashSet<i64> = lists.into_iter().flatten().filter_map(file_id).collect();
    let mut overrides: FxHashMap<i64, Vec<&Fields>> = FxHashMap::default();
    for change in changes.maps("m_Modifications") {
        let target = change.get("target").and_then(file_id);
        overrides.entry(target.unwrap_or_default()).or_default().push(change);
    }
    let mut ids: Vec<_> = prefab.ids.iter().filter(|(id, _)| !removed.contains(id)).collect();
    ids.sort_by_key(|(_, place)| **place);
    let part = |(&id, &(node, component)): (&i64, &(NodeId, Option<usize>))| {
        let mut object =
            component.map_or(&prefab[node].object, |at| &prefab[node].components[at]).clone();
        object.fields = renumbered(&object.fields, renumber).unwrap_or(object.fields);
        for change in overrides.get(&id).into_iter().flatten() {
            apply(files, &mut object.fields, change);
        }
        let mut sources = prefab[node].sources.clone();
        if node == ROOT {
            sources.insert(0, prefab.path.clone());
            if let Some(parent) = changes.get("m_TransformParent").filter(|_| is_transform(&object))
            {
                object.fields.set("m_Father", parent.clone());
            }
        }
        Part { id: renumber(id), object, sources }
    };
    ids.into_iter().map(part).collect()
}

/// `None` if there is no reference in them, so that what is unchanged stays shared.
fn renumbered(fields: &Fields, renumber: &dyn Fn(i64) -> i64) -> Option<Fields> {
    let new = each_renumbered(fields.iter().map(|(_, saved)| saved).collect(), renumber)?;
    Some(fields.iter().map(|(key, _)| Arc::from(key)).zip(new).collect())
}

fn each_renumbered(old: Vec<&Saved>, renumber: &dyn Fn(i64) -> i64) -> Option<Vec<Saved>> {
    let new = |saved: &&Saved| match &saved.value {
        Value::Local(id) => Some(Value::Local(renumber(*id))),
        Value::Map(fields) => renumbered(fields, renumber).map(Value::Map),
        Value::List(items) => {
            Some(Value::List(each_renumbered(items.iter().collect(), renumber)?.into()))
        }
        _ => None,
    };
    let values: Vec<Option<Value>> = old.iter().map(new).collect();
    values.iter().any(Option::is_some).then(|| {
        let pairs = old.into_iter().zip(values);
        pairs
            .map(|(old, new)| Saved {
                value: new.unwrap_or_else(|| old.value.clone()),
                origin: old.origin.clone(),
            })
            .collect()
    })
}

fn apply(files: &Files, fields: &mut Fields, change: &Fields) -> Option<()> {
    let reference =
        change.get("objectReference").filter(|field| !matches!(field.value, Value::Null));
    let new = reference.or(change.get("value"))?;
    let steps: Vec<&str> = change.text("propertyPath")?.split('.').take(MOST_STEPS).collect();
    let (key, rest) = steps.split_first()?;
    let old = fields.entry(key, new);
    // Tiles that are painted over a prefab's need those to have been read.
    if *key == "m_Tiles" && matches!(old.value, Value::Null) {
        let read = yaml::map(files, old.origin.clone()).unwrap_or_default();
        old.value = read.value(key).cloned().unwrap_or(Value::List([].into()));
    }
    lay(old, rest, new);
    Some(())
}

/// Puts `new` at the end of `steps`. It works in place, since one list may get thousands.
fn lay(old: &mut Saved, steps: &[&str], new: &Saved) {
    let resize = |old: &mut Saved, length: usize| {
        let mut items = old.value.items().to_vec();
        // Unity fills a list that grows with copies of its last item.
        let blank = Saved { value: Value::Null, origin: new.origin.clone() };
        items.resize(length.min(MOST_ITEMS), items.last().cloned().unwrap_or(blank));
        old.value = Value::List(items.into());
    };
    match steps {
        [] => *old = new.clone(),
        ["Array", "size"] => resize(old, new.value.number().unwrap_or_default() as usize),
        ["Array", item, rest @ ..] => {
            let index = item.trim_start_matches("data[").trim_end_matches(']').parse::<usize>();
            let Some(index) = index.ok().filter(|index| *index < MOST_ITEMS) else { return };
            if index >= old.value.items().len() {
                resize(old, index + 1);
            }
            if let Value::List(items) = &mut old.value {
                lay(&mut Arc::make_mut(items)[index], rest, new);
            }
        }
        [key, rest @ ..] => {
            if !matches!(old.value, Value::Map(_)) {
                old.value = Value::Map(Fields::default());
            }
            if let Value::Map(fields) = &mut old.value {
                lay(fields.entry(key, new), rest, new);
            }
        }
    }
}

fn is_transform(object: &Object) -> bool {
    matches!(object.class.as_str(), "Transform" | "RectTransform")
}

fn local(object: &Object, key: &str) -> Option<i64> {
    match object.fields.value(key)? {
        Value::Local(id) => Some(*id),
        _ => None,
    }
}

/// Hangs each game object under its parent. One whose parent was removed goes with it.
fn build(scene: &mut Scene, parts: Vec<Part>) {
    let (mut objects, components): (Vec<Part>, Vec<Part>) =
        parts.into_iter().partition(|part| part.object.class == "GameObject");
    let mut owned: FxHashMap<i64, Vec<Part>> = FxHashMap::default();
    for part in components {
        owned
            .entry(local(&part.object, "m_GameObject").unwrap_or_default())
            .or_default()
            .push(part);
    }
    if objects.is_empty() {
        // An excerpt of a prefab has only components.
        objects.extend(owned.keys().map(|&id| Part {
            id,
            object: Object::default(),
            sources: Vec::new(),
        }));
        objects.sort_by_key(|part| part.id);
    }
    // By the id of the parent's transform, which is 0 at the top.
    let mut children: FxHashMap<i64, Vec<(Part, Vec<Part>)>> = FxHashMap::default();
    for part in objects {
        let own = owned.remove(&part.id).unwrap_or_default();
        let father = own.iter().find_map(|part| local(&part.object, "m_Father"));
        children.entry(father.unwrap_or_default()).or_default().push((part, own));
    }
    let mut top = children.remove(&0).unwrap_or_default();
    let mut waiting = Vec::new();
    if extension(&scene.path) == "prefab" && !top.is_empty() {
        // The first is the root. Any others have no transform, and are taken as its children.
        waiting.extend(top.drain(1..).rev().map(|child| (Some(ROOT), child)));
        waiting.extend(top.into_iter().map(|child| (None, child)));
    } else {
        scene.add(None, Node { name: stem(&scene.path), ..Node::default() });
        waiting.extend(top.into_iter().rev().map(|child| (Some(ROOT), child)));
    }
    while let Some((parent, (part, own))) = waiting.pop() {
        let id = NodeId(scene.nodes.len());
        scene.ids.insert(part.id, (id, None));
        for (at, component) in own.iter().enumerate() {
            scene.ids.insert(component.id, (id, Some(at)));
            let below = children.remove(&component.id).unwrap_or_default();
            waiting.extend(below.into_iter().rev().map(|child| (Some(id), child)));
        }
        let fields = &part.object.fields;
        let name =
            fields.get("m_Name").map(|field| field.value.text().unwrap_or(field.origin.written()));
        let tag = fields.text("m_TagString").filter(|tag| *tag != "Untagged");
        let node = Node {
            name: name.unwrap_or_default().to_owned(),
            groups: tag.map(str::to_owned).into_iter().collect(),
            components: own.into_iter().map(|part| part.object).collect(),
            sources: part.sources,
            object: part.object,
            ..Node::default()
        };
        scene.add(parent, node);
    }
}
