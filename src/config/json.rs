//! JSON text to a tree.
//!
//! `serde_json` reports no places. But a `RawValue` is a slice of the text, and so knows where it starts. Parsing one
//! level at a time, into raw values, gives every value its place.

use super::tree::{Member, Node, Value};
use crate::error::{Place, Problem};
use crate::input::json_problem;
use crate::limits::{CONFIG_DEPTH, CONFIG_VALUES};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::HashSet;
use std::fmt;

pub fn parse(text: &str) -> Result<Node, Problem> {
    let root = serde_json::from_str(text).map_err(|error| json_problem(text, &error))?;
    Parser { text, values: 0 }.node(root, 0)
}

struct Parser<'a> {
    text: &'a str,
    /// How many there have been so far.
    values: usize,
}

impl<'a> Parser<'a> {
    fn offset(&self, raw: &RawValue) -> usize {
        raw.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn problem(&self, raw: &RawValue, cause: impl Into<String>) -> Problem {
        Problem::error(cause).at(Place::at_byte(self.text, self.offset(raw)))
    }

    /// The syntax has been checked, which leaves only these two ways to fail.
    fn parse<T: Deserialize<'a>>(&self, raw: &'a RawValue) -> Result<T, Problem> {
        let is_text = raw.get().starts_with('"');
        let cause = if is_text { "a \\u escape in this text is half of a pair" } else { "this number is too large" };
        serde_json::from_str(raw.get()).map_err(|_| self.problem(raw, cause))
    }

    fn node(&mut self, raw: &'a RawValue, depth: usize) -> Result<Node, Problem> {
        self.values += 1;
        if depth > CONFIG_DEPTH || self.values > CONFIG_VALUES {
            let cause = format!("past the limit of {CONFIG_DEPTH} levels of nesting or {CONFIG_VALUES} values");
            return Err(self.problem(raw, cause));
        }
        let value = match raw.get().as_bytes()[0] {
            b'n' => Value::Null,
            b't' | b'f' => Value::Bool(self.parse(raw)?),
            b'"' => Value::Text(self.parse(raw)?),
            b'[' => Value::List(self.items(raw, depth + 1)?),
            b'{' => Value::Map(self.members(raw, depth + 1)?),
            _ => Value::Number { value: self.parse(raw)?, spelling: raw.get().into() },
        };
        Ok(Node { value, offset: self.offset(raw) })
    }

    fn items(&mut self, raw: &'a RawValue, depth: usize) -> Result<Vec<Node>, Problem> {
        let items: Vec<&RawValue> = self.parse(raw)?;
        items.into_iter().map(|item| self.node(item, depth)).collect()
    }

    fn members(&mut self, raw: &'a RawValue, depth: usize) -> Result<Vec<Member>, Problem> {
        let Pairs(pairs) = self.parse(raw)?;
        let mut members = Vec::new();
        let mut seen = HashSet::new();
        for (raw_key, raw_value) in pairs {
            let key: String = self.parse(raw_key)?;
            // People repeat `_comment`.
            if !seen.insert(key.clone()) && !key.starts_with('_') {
                return Err(self.problem(raw_key, format!("`{key}` is given twice")).with_fix("remove one of them"));
            }
            members.push(Member { key, key_offset: self.offset(raw_key), node: self.node(raw_value, depth)? });
        }
        Ok(members)
    }
}

/// A JSON object's members in order, repeated keys included.
#[derive(Default)]
struct Pairs<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Pairs<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}
