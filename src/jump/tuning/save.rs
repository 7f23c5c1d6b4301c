//! Writes a tuning into a file's text, keeping the user's comments, order and units.

use toml_edit::{DocumentMut, Item, RawString, Table, TableLike};

use super::file::FORMAT;
use super::knobs::{self, squashed};
use super::round::{TYPED_DIGITS, to_digits};
use super::value::Unit;
use super::{FileError, Given, Group, Knob, Tuning, TuningFile, Value};

impl TuningFile {
    /// This file, changed as little as it takes to give `tuning` by itself.
    ///
    /// It gains the stated values and no defaults, each with a line on how it feels.
    pub fn with_tuning(&self, tuning: &Tuning) -> Result<Self, FileError> {
        let mut document = self.document()?;
        let mut orphans = String::new();
        for knob in knobs::ALL {
            let table = holder(&mut document, knob);
            match table {
                Some((table, key)) if !knob.is_stored(tuning) => {
                    orphans += &remove(table, &key, knob);
                }
                None if tuning.states(knob) => put(&mut document, knob, tuning, None),
                _ => {}
            }
        }
        // One value can move others: a new tick rate changes what `6ticks` means.
        let mut file = self.rewritten(&document)?;
        let mut units = self.settings().to_vec();
        for _ in 0..knobs::ALL.len() {
            let read = file.tuning();
            let mut stale = match &read {
                Ok(read) => read.differences(tuning).iter().map(|edit| edit.knob).collect(),
                Err(_) => file.settings().iter().map(|setting| setting.knob).collect::<Vec<_>>(),
            };
            stale.retain(|knob| knob.is_stored(tuning));
            let Some(&first) = stale.first() else { break };
            // An engine brings its own values, which may be all that the rest needed.
            let due = if first == &knobs::ENGINE && read.is_ok() { &stale[..1] } else { &stale };
            for &knob in due {
                // The user's unit gets one try: a share of a speed that depends on it cannot keep it.
                let given = units.extract_if(.., |setting| setting.knob == knob).next();
                let given = given.map_or(Given::Plain(knob.get(tuning)), |setting| setting.given);
                put(&mut document, knob, tuning, Some(given));
            }
            file = self.rewritten(&document)?;
        }
        if !orphans.is_empty() {
            rehome(&mut document, &orphans);
            file = self.rewritten(&document)?;
        }
        file.tuning()?;
        Ok(file)
    }

    /// This file with one of the parts that are not knobs replaced.
    pub fn with_section(&self, name: &str, item: Item) -> Result<Self, FileError> {
        let mut document = self.document()?;
        let key = key_like(document.as_table(), name).unwrap_or_else(|| name.to_owned());
        document.insert(&key, item);
        self.rewritten(&document)
    }

    /// This file with one of its tables changed, and the rest of that table as it was.
    pub fn with_table(
        &self,
        name: &str,
        change: impl FnOnce(&mut dyn TableLike),
    ) -> Result<Self, FileError> {
        let mut document = self.document()?;
        let key = key_like(document.as_table(), name).unwrap_or_else(|| name.to_owned());
        let table = document.entry(&key).or_insert_with(toml_edit::table).as_table_like_mut();
        let table = table.ok_or_else(|| self.fault(format!("`{name}` must be a table")))?;
        change(table);
        if table.is_empty() {
            document.remove(&key);
        }
        self.rewritten(&document)
    }

    fn document(&self) -> Result<DocumentMut, FileError> {
        if let Some(line) = self.text().lines().position(|line| line.contains('\u{fffd}')) {
            return Err(FileError::Content {
                place: format!("{}:{}", self.origin(), line + 1),
                problem: "this line is not UTF-8, and writing the file would damage it; \
                          convert the file to UTF-8 in an editor"
                    .to_owned(),
            });
        }
        let mut document: DocumentMut =
            self.text().parse().map_err(|error: toml_edit::TomlError| FileError::Content {
                place: self.origin().to_owned(),
                problem: error.message().to_owned(),
            })?;
        if key_like(document.as_table(), "format").is_none() {
            // Opening comments stay on top, where `#:schema` has to be.
            let heading = take_heading(&mut document);
            document.insert("format", toml_edit::value(FORMAT));
            if let Some(mut key) = document.key_mut("format").filter(|_| !heading.is_empty()) {
                key.leaf_decor_mut().set_prefix(heading + "\n");
            }
        }
        Ok(document)
    }

    fn rewritten(&self, document: &DocumentMut) -> Result<Self, FileError> {
        let text = document.to_string();
        let crlf = self.text().contains("\r\n");
        Self::parse(
            if crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text },
            self.origin(),
        )
    }
}

fn as_text(decor: Option<&RawString>) -> &str {
    decor.and_then(RawString::as_str).unwrap_or_default().trim()
}

/// The comments that open a document with no keys above its first table.
fn take_heading(document: &mut DocumentMut) -> String {
    if document.is_empty() {
        let heading = as_text(Some(document.trailing())).to_owned();
        document.set_trailing("");
        return heading;
    }
    let has_keys = document.iter().any(|(_, item)| item.is_value());
    let first = document.iter_mut().next().and_then(|(_, item)| item.as_table_mut());
    let Some(table) = first.filter(|table| !has_keys && !table.is_dotted()) else {
        return String::new();
    };
    let heading = as_text(table.decor().prefix()).to_owned();
    table.decor_mut().set_prefix("\n");
    heading
}

/// Returns the key as lines of comment if the user wrote anything about it, so that their words outlive it.
fn remove(table: &mut dyn TableLike, key: &str, knob: &Knob) -> String {
    let above = as_text(table.key(key).and_then(|key| key.leaf_decor().prefix())).to_owned();
    let Some(Item::Value(value)) = table.remove(key) else { return String::new() };
    let beside =
        Some(as_text(value.decor().suffix())).filter(|comment| !comment.ends_with(knob.feel));
    let beside = beside.unwrap_or_default();
    if above.is_empty() && beside.is_empty() {
        return String::new();
    }
    let was = value.clone().decorated("", "").to_string().replace(['\r', '\n'], " ");
    format!("{above}\n# was: {key} = {was} {beside}").trim().to_owned() + "\n"
}

/// Puts comments above the first key of `[jump]`, whose keys are the ones that replace each other, or else at the end.
fn rehome(document: &mut DocumentMut, comments: &str) {
    let jump = key_like(document.as_table(), &Group::Jump.table());
    let table = jump.and_then(|name| document.get_mut(&name)?.as_table_mut());
    match table.filter(|table| !table.is_dotted()).and_then(|table| table.iter_mut().next()) {
        Some((mut key, _)) => {
            let own = key.leaf_decor().prefix().and_then(RawString::as_str).unwrap_or_default();
            let prefix = format!("{comments}{own}");
            key.leaf_decor_mut().set_prefix(prefix);
        }
        None => {
            let own = document.trailing().as_str().unwrap_or_default();
            document.set_trailing(format!("\n{comments}{own}"));
        }
    }
}

fn put(document: &mut DocumentMut, knob: &Knob, tuning: &Tuning, given: Option<Given>) {
    let mut value = written(knob, tuning, given);
    if let Some((table, key)) = holder(document, knob) {
        if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        return;
    }
    let name = knob.group.table();
    let name = key_like(document.as_table(), &name).unwrap_or(name);
    let group = document.entry(&name).or_insert_with(|| Item::Table(Table::new()));
    if group.is_table() {
        let unit = knob.measure().map_or("", |measure| measure.unit());
        let unit = if unit.is_empty() { String::new() } else { format!("[{unit}] ") };
        let padding = 26_usize.saturating_sub(knob.name.len() + value.to_string().len());
        value.decor_mut().set_suffix(format!("{:padding$} # {unit}{}", "", knob.feel));
    }
    group[&knob.key()] = Item::Value(value);
}

/// The key in `table` that is `name` but for case and separators.
fn key_like(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| squashed(key) == squashed(name)).map(str::to_owned)
}

/// The table where the user put this knob, and how they spelt it.
fn holder<'a>(
    document: &'a mut DocumentMut,
    knob: &Knob,
) -> Option<(&'a mut dyn TableLike, String)> {
    if let Some(key) = key_like(document.as_table(), knob.name) {
        return Some((document.as_table_mut(), key));
    }
    let is_group = |name: &str| knobs::ALL.iter().any(|knob| knob.group.table() == squashed(name));
    document.iter_mut().filter(|(name, _)| is_group(name.get())).find_map(|(_, item)| {
        let table = item.as_table_like_mut()?;
        key_like(table, knob.name).map(|key| (table, key))
    })
}

/// The knob's value as TOML: in the unit that the user gave it in, or else as short as it can be.
fn written(knob: &Knob, tuning: &Tuning, given: Option<Given>) -> toml_edit::Value {
    let value = knob.get(tuning);
    let number = match (value, knob.off) {
        _ if knob.is_switch() => return (value == Value::ON).into(),
        (Value::Word(word), _) => return word.into(),
        (Value::Number(number), Some((off, word))) if number == off => return word.into(),
        (Value::Number(number), _) => number,
    };
    let in_unit = |unit: &'static Unit, digits: usize| {
        let read = |amount| knob.value_of(Given::Amount(amount, unit), tuning, tuning.game.tick);
        let amount = to_digits(number / read(1.0).number()?, digits);
        read(amount).is_like(value).then(|| format!("{amount}{}", unit.name))
    };
    let plain = Some(to_digits(number, TYPED_DIGITS))
        .filter(|&digits| Value::Number(digits).is_like(value));
    let with_unit = match (given, knob.measure()) {
        (Some(Given::Amount(_, unit)), _) => {
            in_unit(unit, TYPED_DIGITS).or_else(|| in_unit(unit, f64::DIGITS as usize))
        }
        // 60 px is 3.3333333333333335 tiles of 18.
        (None, Some(measure)) if plain.is_none() => {
            measure.units().filter_map(|unit| in_unit(unit, TYPED_DIGITS)).min_by_key(String::len)
        }
        _ => None,
    };
    match (with_unit, plain.unwrap_or(number)) {
        (Some(text), _) => text.into(),
        (None, whole) if whole.fract() == 0.0 => (whole as i64).into(),
        (None, number) => number.into(),
    }
}
