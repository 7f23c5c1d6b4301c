//! Reads Godot's values. GameMaker's JSON, with its trailing commas, is a part of that grammar.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::ProjectError;
use super::files::Files;
use super::value::{Fields, Object, Origin, Saved, Source, Value};
use crate::base::text;

/// Lists and maps inside one another.
const MOST_DEPTH: usize = 64;

pub struct Reader<'a> {
    files: &'a Files,
    source: &'a Arc<Source>,
    at: usize,
    depth: usize,
    /// What `ExtResource(id)` and `SubResource(id)` stand for, by the call's name and the id.
    pub resources: FxHashMap<(&'a str, &'a str), Value>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files, source: &'a Arc<Source>) -> Self {
        Self { files, source, at: 0, depth: 0, resources: FxHashMap::default() }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    /// The next byte that is not white space or in a comment.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.source.text.as_bytes().get(self.at)? {
                b';' => _ = self.take(|byte| byte != b'\n'),
                byte if byte.is_ascii_whitespace() => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// `is_part` must answer alike for all bytes beyond ASCII.
    fn take(&mut self, is_part: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !is_part(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, byte: u8) -> Result<(), ProjectError> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(&format!("`{}`", byte as char))) }
    }

    fn expected(&self, what: &str) -> ProjectError {
        let found = match self.rest().lines().next() {
            Some(line) if line.starts_with("<<<<<<<") => "an unresolved merge conflict".to_owned(),
            Some(line) => text::quoted(line),
            None => "the end of the file".to_owned(),
        };
        self.files.malformed(self.source, self.at, format!("expected {what}, found {found}"))
    }

    /// A section's kind, a type or a number.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        self.take(|byte| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte) || byte > 127)
    }

    /// `key = value`
    pub fn entry(&mut self) -> Result<(Arc<str>, Saved), ProjectError> {
        let key = match self.peek() {
            Some(b'"') => self.string()?.into(),
            _ => self.take(|byte| !b"=\n<".contains(&byte)).trim().into(),
        };
        self.expect(b'=')?;
        Ok((key, self.value()?))
    }

    pub fn value(&mut self) -> Result<Saved, ProjectError> {
        let (next, start) = (self.peek(), self.at);
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(self.expected(&format!("at most {MOST_DEPTH} lists inside one another")));
        }
        let value = match next {
            Some(b'&' | b'^' | b'@' | b'"') => Value::Text(self.string()?.into()),
            Some(b'[') => Value::List(self.sequence(b'[', b']', Self::value)?.into()),
            Some(b'{') => Value::Map(self.sequence(b'{', b'}', Self::pair)?.into_iter().collect()),
            _ => self.named()?,
        };
        self.depth -= 1;
        Ok(Saved { value, origin: Origin { source: self.source.clone(), span: start..self.at } })
    }

    fn pair(&mut self) -> Result<(Arc<str>, Saved), ProjectError> {
        let key = self.value()?;
        self.expect(b':')?;
        let key = match key.value {
            Value::Text(text) => text,
            _ => key.origin.written().into(),
        };
        Ok((key, self.value()?))
    }

    fn sequence<T>(
        &mut self,
        open: u8,
        close: u8,
        item: impl Fn(&mut Self) -> Result<T, ProjectError>,
    ) -> Result<Vec<T>, ProjectError> {
        self.expect(open)?;
        self.rest_of_sequence(close, item)
    }

    fn rest_of_sequence<T>(
        &mut self,
        close: u8,
        item: impl Fn(&mut Self) -> Result<T, ProjectError>,
    ) -> Result<Vec<T>, ProjectError> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(b',') {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn string(&mut self) -> Result<String, ProjectError> {
        self.take(|byte| b"&^@".contains(&byte));
        self.expect(b'"')?;
        let mut string = String::new();
        loop {
            string += self.take(|byte| byte != b'"' && byte != b'\\');
            if self.eat(b'"') {
                return Ok(string);
            }
            let escaped = self.rest().chars().nth(1).ok_or_else(|| self.expected("`\"`"))?;
            self.at += 1 + escaped.len_utf8();
            let code = self.rest().get(..4).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            string.push(match (escaped, code) {
                ('n', _) => '\n',
                ('t', _) => '\t',
                ('r', _) => '\r',
                ('u', Some(code)) => {
                    self.at += 4;
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                (other, _) => other,
            });
        }
    }

    fn number(&mut self) -> Result<f64, ProjectError> {
        let word = self.word();
        number(word).ok_or_else(|| self.expected("a number"))
    }

    /// A number, a constant or a call.
    fn named(&mut self) -> Result<Value, ProjectError> {
        let name = self.word();
        Ok(match name {
            "true" | "false" => Value::Bool(name == "true"),
            "null" | "nil" => Value::Null,
            "" => return Err(self.expected("a value")),
            "Array" | "Dictionary" if self.rest().starts_with('[') => {
                self.sequence(b'[', b']', Self::value)?;
                let inner = self.sequence(b'(', b')', Self::value)?;
                inner.into_iter().next().map_or(Value::Null, |inner| inner.value)
            }
            _ if self.rest().starts_with('(') => self.call(name)?,
            _ => number(name).map_or_else(|| Value::Text(name.into()), Value::Number),
        })
    }

    fn call(&mut self, name: &'a str) -> Result<Value, ProjectError> {
        self.expect(b'(')?;
        let is_packed = name.starts_with("Packed") || name.starts_with("Pool");
        Ok(match name {
            "ExtResource" | "SubResource" => {
                let id = self.take(|byte| byte != b')').trim_matches([' ', '"']);
                self.expect(b')')?;
                self.resources.get(&(name, id)).cloned().unwrap_or(Value::Null)
            }
            "Object" => {
                let class = self.word().to_owned();
                self.eat(b',');
                let fields: Fields = self.rest_of_sequence(b')', Self::pair)?.into_iter().collect();
                Value::Object(Arc::new(Object { class, script: None, fields }))
            }
            _ if is_packed && self.peek() != Some(b'"') => {
                Value::Numbers(self.rest_of_sequence(b')', Self::number)?.into())
            }
            _ => Value::Call(name.into(), self.rest_of_sequence(b')', Self::value)?.into()),
        })
    }
}

fn number(word: &str) -> Option<f64> {
    if word == "inf_neg" { Some(f64::NEG_INFINITY) } else { word.parse().ok() }
}

/// A file that is one JSON object.
pub fn json(files: &Files, source: &Arc<Source>) -> Result<Fields, ProjectError> {
    let mut reader = Reader::new(files, source);
    Ok(reader.sequence(b'{', b'}', Reader::pair)?.into_iter().collect())
}
