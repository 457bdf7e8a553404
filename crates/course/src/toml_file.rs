//! Reading `course.toml` and `exercise.toml`. A mistake in one names its file and its line.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use veclife_common::wording::printable;

pub struct TomlFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

impl TomlFile<'_> {
    pub fn at(&self, span: Range<usize>, message: &str) -> String {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        format!("{}:{line}: {}", printable(self.path), printable(message))
    }

    /// A message about a key, or about one item of its list.
    pub fn at_key(&self, key: &str, item: Option<usize>, message: &str) -> String {
        let top = self.top();
        let value = top.as_ref().and_then(|top| top.get_ref().get(key));
        let value = item.and_then(|item| value?.get_ref().get(item)).or(value);
        self.at(value.map_or(0..0, Spanned::span), message)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let read = toml::from_str(self.text);
        let read = read.map_err(|error| self.at(error.span().unwrap_or(0..0), error.message()))?;
        match self.top().as_ref().and_then(control_character) {
            Some(span) => Err(self.at(span, "this text has a control character")),
            None => Ok(read),
        }
    }

    /// The same keys and values, without one key and without any comment.
    pub fn without(&self, key: &str) -> Result<String, String> {
        let mut table: toml::Table = self.read()?;
        table.remove(key);
        Ok(table.to_string())
    }

    fn top(&self) -> Option<Spanned<DeValue<'_>>> {
        Some(Spanned::new(0..0, DeValue::Table(DeTable::parse(self.text).ok()?.into_inner())))
    }
}

/// A course's words go to a student's terminal.
pub fn is_control(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

fn control_character(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) => text.contains(is_control).then(|| value.span()),
        DeValue::Array(values) => values.iter().find_map(control_character),
        DeValue::Table(table) => table.values().find_map(control_character),
        _ => None,
    }
}
