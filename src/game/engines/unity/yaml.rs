//! Unity's text files. Each is a run of YAML documents whose headers are not valid YAML.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use saphyr_parser::{Event, Parser, ScalarStyle, Span};

use crate::game::project::error::ProjectError;
use crate::game::project::files::Files;
use crate::game::project::value::{Document, Fields, Object, Origin, Saved, Source, Value};

const MOST_DEPTH: usize = 64;

/// Classes that take most of a file and say nothing about movement. Only their owner is read.
const BULKY: [&str; 6] = [
    "ParticleSystem",
    "ParticleSystemRenderer",
    "AudioSource",
    "Mesh",
    "TrailRenderer",
    "LineRenderer",
];

/// Lists that are left as `Null`, to be read from their text by whoever needs them.
const DEFERRED: [&str; 3] = ["m_Tiles", "m_ColliderPaths", "m_TileColorArray"];

/// The documents of a file, and what is wrong with those that were left out.
pub fn documents(files: &Files, path: &Path) -> Result<(Vec<Document>, Vec<String>), ProjectError> {
    let source = files.source(path)?;
    if !source.text.starts_with("%YAML") && !source.text.starts_with("--- !u!") {
        let cure = "in Unity, set Project Settings > Editor > Asset Serialization to Force Text";
        return Err(ProjectError::Binary(files.shown(path), cure));
    }
    let mut starts: Vec<usize> = memchr::memmem::find_iter(source.text.as_bytes(), "--- !u!")
        .filter(|&at| at == 0 || source.text.as_bytes()[at - 1] == b'\n')
        .collect();
    starts.push(source.text.len());
    let (mut documents, mut problems) = (Vec::new(), Vec::new());
    for ends in starts.windows(2) {
        match document(files, &source, ends[0]..ends[1]) {
            Ok(document) => documents.push(document),
            Err(error) => problems.push(error.to_string()),
        }
    }
    Ok((documents, problems))
}

fn document(
    files: &Files,
    source: &Arc<Source>,
    span: Range<usize>,
) -> Result<Document, ProjectError> {
    let mut lines = source.text[span.clone()].split_inclusive('\n');
    let (header, title) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let class = title.trim().trim_end_matches(':');
    let mut entries = Vec::new();
    let mut parse = |span: Range<usize>, key: &str| {
        let origin = Origin { source: source.clone(), span };
        if DEFERRED.contains(&key) {
            entries.push((key.into(), Saved { value: Value::Null, origin }));
        } else if key == "m_GameObject" || !BULKY.contains(&class) {
            let fields = map(files, origin)?;
            entries.extend(fields.iter().map(|(key, saved)| (key.into(), saved.clone())));
        }
        Ok::<(), ProjectError>(())
    };
    // The body is cut around the keys that are treated apart, and the rest is parsed in runs.
    let mut at = span.start + header.len() + title.len();
    let (mut start, mut run) = (at, "");
    for line in lines {
        let key = line.strip_prefix("  ").filter(|rest| !rest.starts_with([' ', '-']));
        if let Some((key, _)) = key.and_then(|rest| rest.split_once(':')) {
            let is_apart =
                DEFERRED.contains(&key) || key == "m_GameObject" && BULKY.contains(&class);
            if is_apart || !run.is_empty() {
                parse(start..at, run)?;
                (start, run) = (at, if is_apart { key } else { "" });
            }
        }
        at += line.len();
    }
    parse(start..at, run)?;
    let fields: Fields = entries.into_iter().collect();
    let script = fields.value("m_Script").and_then(Value::file).map(Path::to_owned);
    let id =
        header.split_once('&').and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    Ok(Document {
        id: id.unwrap_or_default(),
        stripped: header.trim_end().ends_with(" stripped"),
        object: Object { class: class.to_owned(), script, fields },
    })
}

/// A stretch of a file that is one YAML map.
pub fn map(files: &Files, origin: Origin) -> Result<Fields, ProjectError> {
    // Unity closes a text that ends in a line break at the start of a line, which YAML forbids.
    // The length stays, so that spans still fit the file.
    let text = origin.written().replace("\r\n\r\n'", "    '").replace("\n\n'", "  '");
    let text = text.as_str();
    let bytes = (!text.is_ascii()).then(|| text.char_indices().map(|(at, _)| at).collect());
    let mut reader = Reader { files, origin: &origin, parser: Parser::new_from_str(text), bytes };
    loop {
        match reader.next()? {
            (Event::StreamStart | Event::DocumentStart(_), _) => {}
            (Event::StreamEnd, _) => return Ok(Fields::default()),
            first => {
                return Ok(reader.value(first, 0)?.value.fields().cloned().unwrap_or_default());
            }
        }
    }
}

/// The `fileID` of a reference, as it is written. It has too many digits for a float.
pub fn file_id(reference: &Saved) -> Option<i64> {
    let (_, rest) = reference.origin.written().split_once("fileID:")?;
    rest.split([',', '}']).next()?.trim().parse().ok()
}

struct Reader<'a> {
    files: &'a Files,
    origin: &'a Origin,
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    /// Where each character starts, since the parser counts characters. `None` for ASCII.
    bytes: Option<Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn byte(&self, character: usize) -> usize {
        let inner =
            self.bytes.as_ref().map_or(Some(character), |bytes| bytes.get(character).copied());
        inner.map_or(self.origin.span.end, |inner| self.origin.span.start + inner)
    }

    fn malformed(&self, character: usize, what: &str) -> ProjectError {
        self.files.malformed(&self.origin.source, self.byte(character), what.to_owned())
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), ProjectError> {
        match self.parser.next_event() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) => Err(self.malformed(error.marker().index(), error.info())),
            None => Err(self.malformed(0, "the object is cut short")),
        }
    }

    fn value(
        &mut self,
        (event, span): (Event<'a>, Span),
        depth: usize,
    ) -> Result<Saved, ProjectError> {
        if depth > MOST_DEPTH {
            return Err(self.malformed(span.start.index(), "lists are nested too deeply"));
        }
        let (mut end, mut items) = (span.end, Vec::new());
        if matches!(event, Event::SequenceStart(..) | Event::MappingStart(..)) {
            end = loop {
                match self.next()? {
                    (Event::SequenceEnd | Event::MappingEnd, last) => break last.end,
                    next => items.push(self.value(next, depth + 1)?),
                }
            };
        }
        let span = self.byte(span.start.index())..self.byte(end.index());
        let value = match event {
            Event::Scalar(text, style, ..) => scalar(&text, style),
            Event::SequenceStart(..) => Value::List(items.into()),
            Event::MappingStart(..) => self.mapping(&items),
            _ => Value::Null,
        };
        Ok(Saved { value, origin: Origin { source: self.origin.source.clone(), span } })
    }

    /// `items` are keys and values by turns. A reference becomes what it means.
    fn mapping(&self, items: &[Saved]) -> Value {
        let entry = |[key, saved]: &[Saved; 2]| match &key.value {
            Value::Text(key) => (key.clone(), saved.clone()),
            _ => (key.origin.written().into(), saved.clone()),
        };
        let fields: Fields = items.as_chunks().0.iter().map(entry).collect();
        let written = |key| fields.get(key).map(|saved| saved.origin.written());
        let reference = match (written("fileID").map(str::parse), written("guid")) {
            (Some(Ok(0)), _) => Some(Value::Null),
            (Some(Ok(id)), None) => Some(Value::Local(id)),
            (Some(_), Some(guid)) => self.files.resolve(guid).map(|path| Value::File(path.into())),
            _ => None,
        };
        reference.unwrap_or(Value::Map(fields))
    }
}

fn scalar(text: &str, style: ScalarStyle) -> Value {
    // A GUID or a mask can look like a number, and is longer than any number.
    let may_be_number = style == ScalarStyle::Plain
        && text.len() < 32
        && (text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            || text == "Infinity");
    match text.parse() {
        Ok(number) if may_be_number => Value::Number(number),
        _ if text == "~" && style == ScalarStyle::Plain => Value::Text("".into()),
        _ => Value::Text(text.into()),
    }
}
