//! Unity's animator controllers: which clips follow one another, and the events in them.

use std::path::Path;

use super::yaml::{self, file_id};
use crate::game::project::store::Store;
use crate::game::project::value::{Document, Fields, Value};

/// States that follow one another unasked. More than these go round in a ring.
const MOST_STATES: usize = 4;

/// Times are in seconds.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub length: f64,
    /// Each with the function that it calls.
    pub events: Vec<(f64, String)>,
}

/// The clip of a state, or of the first state, and then those that follow with no condition.
pub fn clips(store: &Store, controller: &Path, state: Option<&str>) -> Vec<Clip> {
    let read = || Ok(yaml::documents(&store.files, controller)?.0);
    let Ok(documents) = store.documents.get(controller, read) else { return Vec::new() };
    let referred = |fields: &Fields, key: &str| by_id(&documents, file_id(fields.get(key)?)?);
    let mut all = documents.iter().map(|document| &document.object);
    let mut next = match state {
        Some(name) => all
            .find(|object| {
                object.class == "AnimatorState" && object.fields.text("m_Name") == Some(name)
            })
            .map(|object| &object.fields),
        None => all
            .find_map(|object| object.fields.maps("m_AnimatorLayers").next())
            .and_then(|layer| referred(referred(layer, "m_StateMachine")?, "m_DefaultState")),
    };
    let mut clips = Vec::new();
    while let Some(state) = next
        && clips.len() < MOST_STATES
    {
        clips.push(clip_of(store, state).unwrap_or_default());
        let ways = state.list("m_Transitions").iter();
        let mut ways = ways.filter_map(|way| by_id(&documents, file_id(way)?));
        let unasked = ways.find(|way| way.list("m_Conditions").is_empty());
        next = unasked.and_then(|way| referred(way, "m_DstState"));
    }
    clips
}

fn by_id(documents: &[Document], id: i64) -> Option<&Fields> {
    documents.iter().find(|document| document.id == id).map(|document| &document.object.fields)
}

fn clip_of(store: &Store, state: &Fields) -> Option<Clip> {
    let clip = store.resource(state.value("m_Motion").and_then(Value::file)?).ok()?;
    let speed = state.number("m_Speed").filter(|&speed| speed > 0.0).unwrap_or(1.0);
    let event = |event: &Fields| {
        Some((event.number("time")? / speed, event.text("functionName")?.to_owned()))
    };
    Some(Clip {
        length: clip.fields.map("m_AnimationClipSettings")?.number("m_StopTime")? / speed,
        events: clip.fields.maps("m_Events").filter_map(event).collect(),
    })
}
