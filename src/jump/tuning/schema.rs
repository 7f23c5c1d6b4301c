//! A JSON Schema of the tuning file, from the knob table, so that editors can complete it.

use serde_json::{Map, Value as Json, json};
use strum::VariantArray;

use super::file::FORMAT;
use super::{Group, Knob, Measure, Tuning, Value, knobs};

/// `sections` describes the parts of the file that are not knobs.
pub fn schema(sections: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    let mut properties = Map::new();
    let format = json!({ "description": "The file format's version.", "type": "integer", "maximum": FORMAT });
    properties.insert("format".to_owned(), format);
    properties.insert(
        "name".to_owned(),
        json!({ "description": "Shown in reports and exports.", "type": "string" }),
    );
    for &group in Group::VARIANTS {
        let own = knobs::ALL.iter().filter(|knob| knob.group == group);
        let keys: Map<_, _> = own.map(|knob| (knob.key(), property(knob))).collect();
        properties.insert(
            group.table(),
            json!({ "type": "object", "properties": keys, "additionalProperties": false }),
        );
    }
    properties.extend(sections.into_iter().map(|(name, section)| (name.to_owned(), section)));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A hangtime tuning",
        "type": "object",
        "properties": properties,
    })
}

fn property(knob: &Knob) -> Json {
    let default = knob.get(&Tuning::default());
    let Some(measure) = knob.measure() else {
        return match knob.is_switch() {
            true => {
                json!({ "description": knob.feel, "type": "boolean", "default": default == Value::ON })
            }
            false => {
                json!({ "description": knob.feel, "enum": knob.choices(), "default": default.to_string() })
            }
        };
    };
    // An engine's constants may carry its sign.
    let is_signed = matches!(measure, Measure::Speed | Measure::Acceleration);
    json!({
        "description": format!("{} As in {}.", knob.feel, measure.example()),
        "type": [if measure == Measure::Count { "integer" } else { "number" }, "string"],
        "minimum": if is_signed { -knob.limits.end() } else { *knob.limits.start() },
        "maximum": knob.limits.end(),
        "default": default.number(),
    })
}
