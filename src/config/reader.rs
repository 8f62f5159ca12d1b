//! A serde deserializer over the tree, which does not stop at a bad value.
//!
//! It notes the problem and hands serde a stand-in, so that one pass finds all that is wrong with a file. A few serde
//! names, given with `#[serde(rename)]`, ask it for special treatment.

use super::findings::{Findings, Key, Required};
use super::tree::{Member, Node, Value};
use crate::error::suggest;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use std::fmt;

/// An enum that takes the variant `Scalar`, `List`, `Rows` (a list of lists), `Map` or `File` (a mapping whose `file` is
/// text) by its value's shape.
const BY_SHAPE: &str = "ByShape";
/// See [`super::Named`].
const NAMED: &str = "Named";
/// See [`super::Verbatim`].
const VERBATIM: &str = "Verbatim";

/// Past this, a product of two numbers could overflow.
const LARGEST_NUMBER: f64 = 1e30;
/// Below this, every whole number is exact.
const LARGEST_WHOLE: f64 = 1e15;

static ABSENT: Node = Node { value: Value::Null, offset: 0 };
static EMPTY_MAP: Node = Node { value: Value::Map(Vec::new()), offset: 0 };

/// What serde will not go on from. It names only the field; the struct's reader adds the rest.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("`{0}` is missing")]
    MissingField(&'static str),
    #[error("`{}` is missing", .0.field)]
    Missing(Required),
    #[error("`{0}` is given twice")]
    RepeatedField(&'static str),
    #[error("this is given twice, under two of its names")]
    Repeated { key: String },
    #[error("{0}")]
    Other(String),
}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::MissingField(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::RepeatedField(field)
    }
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub node: &'a Node,
    pub key: Key<'a>,
    pub findings: &'a Findings,
}

impl<'a> Reader<'a> {
    fn note(&self, cause: String, fix: String) {
        if !matches!(self.key, Key::StandIn) {
            self.findings.problems.borrow_mut().error(self.key.to_string(), cause, fix);
        }
    }

    fn refuse(&self, expected: &str) {
        let found = match &self.node.value {
            Value::Null => "nothing".into(),
            Value::Text(text) => format!("the text \"{text:.40}\""),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a mapping".into(),
            Value::Bool(_) | Value::Number { .. } => format!("`{:.40}`", self.node.text().unwrap_or_default()),
        };
        self.note(format!("{found} cannot stand here"), format!("write {expected}"));
    }

    fn stand_in(&self) -> Self {
        Self { node: &ABSENT, key: Key::StandIn, findings: self.findings }
    }

    fn child(&'a self, node: &'a Node, key: Key<'a>) -> Self {
        Self { node, key, findings: self.findings }
    }

    /// The number if it `fits`, and else a stand-in.
    fn number(&self, expected: impl Fn() -> String, fits: impl Fn(f64) -> bool) -> f64 {
        match self.node.value {
            Value::Number { value: number, .. } if fits(number) => number,
            _ => {
                self.refuse(&expected());
                1.0
            }
        }
    }

    /// YAML 1.1 has three more spellings of each.
    fn boolean(&self) -> Option<bool> {
        match self.node.text()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    fn items<'de, V: Visitor<'de>>(&self, items: &[Node], visitor: V) -> Result<V::Value, Stop> {
        let readers = items.iter().enumerate().map(|(index, item)| self.child(item, Key::Item(&self.key, index)));
        visitor.visit_seq(SeqDeserializer::new(readers))
    }

    fn all_members(&self) -> &'a [Member] {
        if !self.node.is_map() {
            self.refuse("a mapping of keys to values");
        }
        self.node.members()
    }

    /// Without those that are null, or that the author keeps for anchors.
    fn members(&'a self) -> impl Iterator<Item = (&'a str, Self)> {
        let given = self.all_members().iter().filter(|member| !member.node.is_null() && !member.key.starts_with('_'));
        given.map(|member| self.named(member))
    }

    fn named(&'a self, member: &'a Member) -> (&'a str, Self) {
        let node = if member.node.is_null() { &EMPTY_MAP } else { &member.node };
        (&member.key, self.child(node, Key::Field(&self.key, &member.key)))
    }

    /// Notes the fields of struct `owner` that are known to be required and are not given, and returns them.
    fn missing_fields(&self, owner: &str) -> Vec<&'static str> {
        let required = self.findings.required.borrow();
        let fields = required.iter().filter(|required| required.owner == owner).map(|required| required.field);
        let missing: Vec<&str> = fields.filter(|field| !self.node.has(field)).collect();
        if self.node.is_map() {
            for field in &missing {
                let absent = self.child(&ABSENT, Key::Field(&self.key, field));
                absent.note("this key is missing".into(), format!("add `{field}`"));
            }
        }
        missing
    }

    fn shape(&self) -> &'static str {
        match &self.node.value {
            Value::List(items) if items.first().is_some_and(|item| matches!(item.value, Value::List(_))) => "Rows",
            Value::List(_) => "List",
            Value::Map(_) => "Map",
            _ => "Scalar",
        }
    }
}

impl<'de> IntoDeserializer<'de, Stop> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            let range = f64::from(<$type>::MIN)..=f64::from(<$type>::MAX);
            let expected = || format!("a whole number from {} to {}", range.start(), range.end());
            visitor.visit_i64(self.number(expected, |number| number.fract() == 0.0 && range.contains(&number)) as i64)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Stop;

    whole_numbers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32);

    serde::forward_to_deserialize_any!(i64 u64 char bytes byte_buf unit unit_struct tuple_struct identifier);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number { value: number, .. } if number.fract() == 0.0 && number.abs() < LARGEST_WHOLE => {
                visitor.visit_i64(*number as i64)
            }
            Value::Number { value: number, .. } => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => self.items(items, visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let value = self.boolean();
        if value.is_none() {
            self.refuse("true or false");
        }
        visitor.visit_bool(value.unwrap_or_default())
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_f64(self.number(|| "a number".into(), |number| number.abs() < LARGEST_NUMBER))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.node.text() {
            None => self.refuse("text"),
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                self.note("this text is not UTF-8".into(), "save the file as UTF-8".into())
            }
            Some(_) => {}
        }
        visitor.visit_str(self.node.text().unwrap_or_default())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Stop> {
        match name {
            NAMED => {
                let members = MapDeserializer::new(self.all_members().iter().map(|member| self.named(member)));
                visitor.visit_newtype_struct(MapAccessDeserializer::new(members))
            }
            VERBATIM => visitor.visit_newtype_struct(self.node.to_json().into_deserializer()),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.items(if self.node.is_null() { &[] } else { self.node.items() }, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        if self.node.items().len() == length {
            return self.items(self.node.items(), visitor);
        }
        self.refuse(&format!("a list of {length} values"));
        visitor.visit_seq(SeqDeserializer::new(std::iter::repeat_n(self.stand_in(), length)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_map(MapDeserializer::new(self.members()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        if matches!(self.key, Key::Root) {
            self.findings.top_level_keys.borrow_mut().extend(fields);
        } else {
            for member in self.node.members() {
                self.findings.check_key(member, &self.key, fields);
            }
        }
        let stand_ins = self.missing_fields(name).into_iter().map(|field| (field, self.stand_in()));
        visitor.visit_map(MapDeserializer::new(self.members().chain(stand_ins))).map_err(|stop| match stop {
            Stop::MissingField(field) => Stop::Missing(Required { owner: name, field }),
            Stop::RepeatedField(field) => Stop::Repeated { key: Key::Field(&self.key, field).to_string() },
            other => other,
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let known = |choice: &str| variants.iter().copied().find(|variant| *variant == choice);
        if name == BY_SHAPE {
            let names_a_file = self.node.get("file").is_some_and(|file| file.text().is_some());
            let variant = match known("File") {
                Some(file) if names_a_file => Some(file),
                _ => known(self.shape()),
            };
            let only = std::iter::once((variant.unwrap_or(variants[0]), self));
            return visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(only)));
        }
        let text = self.node.text().unwrap_or_default();
        let variant = known(text).or_else(|| known(&self.boolean()?.to_string())).unwrap_or_else(|| {
            self.note(format!("unknown value `{text:.40}`"), suggest(text, variants.iter().copied()));
            variants[0]
        });
        visitor.visit_enum(variant.into_deserializer())
    }
}
