//! From the tree to typed values. A bad value is noted and replaced by a stand-in, so that one pass
//! finds all of a file's problems.

use super::tree::{Member, Node, Value};
use crate::error::{Problem, Problems, Severity, suggest};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use std::cell::RefCell;
use std::fmt;

/// An enum with this serde name takes the variant `Scalar`, `List`, `Rows` (a list of lists) or `Map` by its value's shape.
const BY_SHAPE: &str = "ByShape";

static ABSENT: Node = Node { value: Value::Null, offset: 0 };

/// Decodes one file, which several structs may share the top level of.
pub struct Decoder {
    /// What an unknown key is.
    unknown_keys: Severity,
    problems: RefCell<Problems>,
    top_level_keys: RefCell<Vec<&'static str>>,
    /// Structs and their fields that serde has insisted on.
    required: RefCell<Vec<(&'static str, &'static str)>>,
}

impl Decoder {
    pub fn new(unknown_keys: Severity) -> Self {
        Self {
            unknown_keys,
            problems: RefCell::default(),
            top_level_keys: RefCell::default(),
            required: RefCell::default(),
        }
    }

    pub fn decode<T: DeserializeOwned>(&self, root: &Node) -> Result<T, Problem> {
        loop {
            match T::deserialize(Reader { node: root, key: Key::Root, decoder: self }) {
                Ok(value) => return Ok(value),
                // serde names one missing field and stops. Next time round, that one gets a stand-in.
                Err(Stop::Missing(Some(owner), field)) if !self.required.borrow().contains(&(owner, field)) => {
                    self.required.borrow_mut().push((owner, field))
                }
                Err(other) => return Err(Problem::error(other.to_string())),
            }
        }
    }

    pub fn finish(self, root: &Node) -> Problems {
        let known = self.top_level_keys.borrow();
        root.members().iter().for_each(|member| self.check_key(member, &Key::Root, &known));
        self.problems.take()
    }

    fn check_key(&self, member: &Member, parent: &Key, known: &[&str]) {
        let key = member.key.as_str();
        if !known.contains(&key)
            && !key.starts_with('_')
            && key != "$schema"
            && !self.problems.borrow().is_full(self.unknown_keys)
        {
            let problem = if self.unknown_keys == Severity::Error {
                Problem::error("unknown key")
            } else {
                Problem::warning("unknown key, which is ignored")
            };
            self.problems.borrow_mut().push(
                problem.at_key(Key::Field(parent, key).to_string()).with_fix(suggest(key, known.iter().copied())),
            );
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("`{1}` is missing")]
    Missing(Option<&'static str>, &'static str),
    #[error("{0}")]
    Other(String),
}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(None, field)
    }
}

#[derive(Clone, Copy)]
enum Key<'a> {
    Root,
    Field(&'a Key<'a>, &'a str),
    Item(&'a Key<'a>, usize),
    /// Within a stand-in, where nothing more is worth saying.
    StandIn,
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Root | Key::StandIn => Ok(()),
            Key::Field(Key::Root, name) => f.write_str(name),
            Key::Field(parent, name) => write!(f, "{parent}.{name}"),
            Key::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    key: Key<'a>,
    decoder: &'a Decoder,
}

impl<'a> Reader<'a> {
    fn note(&self, cause: String, fix: String) {
        if !matches!(self.key, Key::StandIn) {
            self.decoder.problems.borrow_mut().error(self.key.to_string(), cause, fix);
        }
    }

    fn refuse(&self, expected: &str) {
        let found = match &self.node.value {
            Value::Null => "nothing".into(),
            Value::Text(text) => format!("the text \"{text:.40}\""),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a mapping".into(),
            Value::Bool(_) | Value::Number(..) => format!("`{:.40}`", self.node.text().unwrap_or_default()),
        };
        self.note(format!("{found} cannot stand here"), format!("write {expected}"));
    }

    fn stand_in(&self) -> Self {
        Self { node: &ABSENT, key: Key::StandIn, decoder: self.decoder }
    }

    fn child(&'a self, node: &'a Node, key: Key<'a>) -> Self {
        Self { node, key, decoder: self.decoder }
    }

    fn number(&self, expected: impl Fn() -> String, fits: impl Fn(f64) -> bool) -> f64 {
        match self.node.value {
            Value::Number(number, _) if fits(number) => number,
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

    fn members(&'a self) -> impl Iterator<Item = (&'a str, Self)> {
        if !matches!(self.node.value, Value::Map(_)) {
            self.refuse("a mapping of keys to values");
        }
        let given = self
            .node
            .members()
            .iter()
            .filter(|member| !matches!(member.node.value, Value::Null) && !member.key.starts_with('_'));
        given.map(|member| (member.key.as_str(), self.child(&member.node, Key::Field(&self.key, &member.key))))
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
            Value::Number(number, _) if number.fract() == 0.0 && number.abs() < 1e15 => {
                visitor.visit_i64(*number as i64)
            }
            Value::Number(number, _) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => self.items(items, visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_bool(self.boolean().unwrap_or_else(|| {
            self.refuse("true or false");
            false
        }))
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_f64(self.number(|| "a number".into(), |number| number.abs() < 1e30))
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
        if matches!(self.node.value, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.items(if matches!(self.node.value, Value::Null) { &[] } else { self.node.items() }, visitor)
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
        match self.key {
            Key::Root => self.decoder.top_level_keys.borrow_mut().extend(fields),
            _ => self.node.members().iter().for_each(|member| self.decoder.check_key(member, &self.key, fields)),
        }
        let required = self.decoder.required.borrow();
        let missing: Vec<&str> = required
            .iter()
            .filter(|&&(owner, field)| owner == name && self.node.get(field).is_none())
            .map(|pair| pair.1)
            .collect();
        for field in missing.iter().filter(|_| matches!(self.node.value, Value::Map(_))) {
            self.child(&ABSENT, Key::Field(&self.key, field))
                .note("this key is missing".into(), format!("add `{field}`"));
        }
        let members = self.members().chain(missing.into_iter().map(|field| (field, self.stand_in())));
        visitor.visit_map(MapDeserializer::new(members)).map_err(|stop| match stop {
            Stop::Missing(None, field) => Stop::Missing(Some(name), field),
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
            let shape = match &self.node.value {
                Value::List(items) if items.first().is_some_and(|item| matches!(item.value, Value::List(_))) => "Rows",
                Value::List(_) => "List",
                Value::Map(_) => "Map",
                _ => "Scalar",
            };
            let only = std::iter::once((known(shape).unwrap_or(variants[0]), self));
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
