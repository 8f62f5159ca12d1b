//! YAML text to a tree.

use super::tree::{Member, Node, Value};
use super::yaml_problem::yaml_problem;
use crate::error::Problem;
use crate::limits;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, Spanned};
use std::fmt;

pub fn parse(text: &str) -> Result<Node, Problem> {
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
    let root = serde_saphyr::from_str_with_options(text, options).map_err(|error| yaml_problem(text, &error))?;
    Ok(node(root, text))
}

/// A value as the parser gives it, with its aliases and merges resolved.
enum Yaml {
    Scalar(Value),
    Number(f64),
    List(Vec<Spanned<Yaml>>),
    Map(Vec<(Spanned<String>, Spanned<Yaml>)>),
}

fn offset_of(location: &Location) -> usize {
    location.span().byte_offset().unwrap_or_default() as usize
}

fn node(spanned: Spanned<Yaml>, text: &str) -> Node {
    let offset = offset_of(&spanned.defined);
    let value = match spanned.value {
        Yaml::Scalar(value) => value,
        Yaml::Number(value) => {
            let length = spanned.defined.span().byte_len().unwrap_or_default() as usize;
            let spelling = text.get(offset..offset + length).map_or_else(|| value.to_string(), String::from);
            Value::Number { value, spelling }
        }
        Yaml::List(items) => Value::List(items.into_iter().map(|item| node(item, text)).collect()),
        Yaml::Map(pairs) => Value::Map(pairs.into_iter().map(|(key, value)| member(key, value, text)).collect()),
    };
    Node { value, offset }
}

fn member(key: Spanned<String>, value: Spanned<Yaml>, text: &str) -> Member {
    Member { key_offset: offset_of(&key.defined), key: key.value, node: node(value, text) }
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
        Ok(Yaml::Number(value))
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
