//! JSON and YAML as one tree, whose every value knows where it was written.

use crate::error::{Place, Problem};
use crate::limits;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_saphyr::Spanned;
use std::collections::HashSet;
use std::fmt;

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    /// The byte that it starts at.
    pub offset: usize,
}

#[derive(Debug, Clone)]
pub enum Value {
    Null,
    Bool(bool),
    /// With its spelling, so that `version: 1.10` stays what it says.
    Number(f64, String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Member>),
}

#[derive(Debug, Clone)]
pub struct Member {
    pub key: String,
    pub key_offset: usize,
    pub node: Node,
}

impl Node {
    pub fn members(&self) -> &[Member] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    /// A list's items; anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// A null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members()
            .iter()
            .find(|member| member.key == key)
            .map(|member| &member.node)
            .filter(|node| !matches!(node.value, Value::Null))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(_, text) => Some(text),
            Value::Bool(value) => Some(if *value { "true" } else { "false" }),
            _ => None,
        }
    }

    /// Where a key such as `vehicles[0].mass` is, or else the nearest thing around it.
    pub fn offset_of(&self, key: &str) -> usize {
        let (mut node, mut offset) = (self, self.offset);
        for step in key.split(['.', '[']).filter(|step| !step.is_empty()) {
            if let Some(item) = step.strip_suffix(']').and_then(|index| node.items().get(index.parse::<usize>().ok()?))
            {
                (node, offset) = (item, item.offset);
            } else if let Some(member) = node.members().iter().find(|member| member.key == step) {
                (node, offset) = (&member.node, member.key_offset);
            } else {
                break;
            }
        }
        offset
    }

    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let root = serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |split| split.0);
            Problem::error(format!("this is not valid JSON: {cause}")).at(Place::new(
                text,
                error.line(),
                error.column(),
            ))
        })?;
        Json { text, values: 0 }.node(root, 0)
    }

    pub fn from_yaml(text: &str) -> Result<Self, Problem> {
        let options = serde_saphyr::options! {
            // Otherwise the key `y` is a boolean.
            strict_booleans: true,
            with_snippet: false,
            non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
            budget: serde_saphyr::budget! {
                max_depth: limits::CONFIG_DEPTH,
                max_nodes: limits::CONFIG_VALUES,
                max_aliases: limits::CONFIG_VALUES,
                max_merge_keys: limits::CONFIG_VALUES,
                // A ride's poses use one anchor hundreds of times.
                enforce_alias_anchor_ratio: false,
            },
        };
        let root = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let cause = error.without_snippet().to_string();
            let cause = cause
                .split(" at line ")
                .next()
                .unwrap_or_default()
                .split(", set DuplicateKeyPolicy")
                .next()
                .unwrap_or_default();
            let problem = Problem::error(format!("cannot read this YAML: {cause}"));
            match error.location() {
                Some(at) => problem.at(Place::new(text, at.line() as usize, at.column() as usize)),
                None => problem,
            }
        })?;
        Ok(Yaml::node(root, text))
    }
}

struct Json<'a> {
    text: &'a str,
    values: usize,
}

impl<'a> Json<'a> {
    fn offset(&self, raw: &RawValue) -> usize {
        raw.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault(&self, raw: &RawValue, cause: impl ToString) -> Problem {
        Problem::error(cause.to_string()).at(Place::at_byte(self.text, self.offset(raw)))
    }

    fn parse<T: Deserialize<'a>>(&self, raw: &'a RawValue) -> Result<T, Problem> {
        serde_json::from_str(raw.get()).map_err(|error| self.fault(raw, error))
    }

    /// One level at a time: each raw value is a slice of the text, and so gives its own place.
    fn node(&mut self, raw: &'a RawValue, depth: usize) -> Result<Node, Problem> {
        self.values += 1;
        if depth > limits::CONFIG_DEPTH || self.values > limits::CONFIG_VALUES {
            return Err(self.fault(
                raw,
                format!(
                    "past the limit of {} levels of nesting or {} values",
                    limits::CONFIG_DEPTH,
                    limits::CONFIG_VALUES
                ),
            ));
        }
        let value = match raw.get().as_bytes()[0] {
            b'n' => Value::Null,
            b't' | b'f' => Value::Bool(self.parse(raw)?),
            b'"' => Value::Text(self.parse(raw)?),
            b'[' => Value::List(
                self.parse::<Vec<_>>(raw)?
                    .into_iter()
                    .map(|item| self.node(item, depth + 1))
                    .collect::<Result<_, _>>()?,
            ),
            b'{' => {
                let (mut members, mut seen) = (Vec::new(), HashSet::new());
                for (raw_key, raw_value) in self.parse::<Pairs>(raw)?.0 {
                    let key: String = self.parse(raw_key)?;
                    if !seen.insert(key.clone()) && !key.starts_with('_') {
                        return Err(self
                            .fault(raw_key, format!("`{key}` is given twice"))
                            .with_fix("remove one of them"));
                    }
                    members.push(Member {
                        key,
                        key_offset: self.offset(raw_key),
                        node: self.node(raw_value, depth + 1)?,
                    });
                }
                Value::Map(members)
            }
            _ => Value::Number(self.parse(raw)?, raw.get().into()),
        };
        Ok(Node { value, offset: self.offset(raw) })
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

enum Yaml {
    Scalar(Value),
    List(Vec<Spanned<Yaml>>),
    Map(Vec<(Spanned<String>, Spanned<Yaml>)>),
}

impl Yaml {
    fn node(spanned: Spanned<Self>, text: &str) -> Node {
        let start = |location: &serde_saphyr::Location| location.span().byte_offset().unwrap_or_default() as usize;
        let offset = start(&spanned.defined);
        let member = |(key, value): (Spanned<String>, _)| Member {
            key_offset: start(&key.defined),
            key: key.value,
            node: Self::node(value, text),
        };
        let value = match spanned.value {
            Self::Scalar(Value::Number(number, _)) => {
                let spelling =
                    text.get(offset..offset + spanned.defined.span().byte_len().unwrap_or_default() as usize);
                Value::Number(number, spelling.map_or_else(|| number.to_string(), String::from))
            }
            Self::Scalar(value) => value,
            Self::List(items) => Value::List(items.into_iter().map(|item| Self::node(item, text)).collect()),
            Self::Map(members) => Value::Map(members.into_iter().map(member).collect()),
        };
        Node { value, offset }
    }
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(YamlVisitor)
    }
}

struct YamlVisitor;

impl<'de> Visitor<'de> for YamlVisitor {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Null))
    }

    fn visit_none<E: de::Error>(self) -> Result<Yaml, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Bool(value)))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Yaml, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Yaml, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Number(value, String::new())))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Text(value.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Yaml::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Yaml::Map)
    }
}
