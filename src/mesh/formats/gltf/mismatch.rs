//! Reads a JSON tree into serde's types, and says in plain words which member does not fit them.
//!
//! serde reports a mismatch by calling a constructor of the reader's error type, so [`Mismatch`] words the cause there.
//! As the error passes back up the tree, each value puts its own step in front of the path:
//!
//! ```text
//!   .mesh   →   [3].mesh   →   .nodes[3].mesh
//! ```

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;
use std::fmt;

const BAD_VALUE: &str = "has a value that glTF does not allow";

pub fn from_tree<T: DeserializeOwned>(tree: &Value) -> Result<T, Mismatch> {
    T::deserialize(Reader { value: tree, step: Step::Root })
}

#[derive(Debug)]
pub struct Mismatch {
    path: String,
    /// Reads on from the path.
    cause: String,
}

impl Mismatch {
    fn new(cause: impl Into<String>) -> Self {
        Self { path: String::new(), cause: cause.into() }
    }

    fn under(self, step: Step) -> Self {
        let path = match step {
            Step::Root => self.path,
            Step::Member(name) => format!(".{name:.40}{}", self.path),
            Step::Item(index) => format!("[{index}]{}", self.path),
        };
        Self { path, ..self }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.trim_start_matches('.') {
            "" => write!(f, "its JSON {}", self.cause),
            path => write!(f, "`{path}` {}", self.cause),
        }
    }
}

impl std::error::Error for Mismatch {}

/// serde's other constructors all come to `custom`.
impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::new(BAD_VALUE)
    }

    fn invalid_type(found: Unexpected, _: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(number) => format!("the number {number}"),
            Unexpected::Signed(number) => format!("the number {number}"),
            Unexpected::Float(number) => format!("the number {number:?}"),
            Unexpected::Str(text) => format!("the text \"{text:.40}\""),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a mapping".into(),
            _ => return Self::new(BAD_VALUE),
        };
        Self::new(format!("cannot be {found}"))
    }

    fn invalid_length(length: usize, _: &dyn Expected) -> Self {
        Self::new(format!("cannot be a list of {length}"))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new("is missing").under(Step::Member(name))
    }
}

/// How a value is reached from its parent.
#[derive(Clone, Copy)]
enum Step<'a> {
    Root,
    Member(&'a str),
    Item(usize),
}

struct Reader<'a> {
    value: &'a Value,
    step: Step<'a>,
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mismatch;

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let result = match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (None, Some(negative)) => visitor.visit_i64(negative),
                (None, None) => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                let readers = items.iter().enumerate().map(|(index, value)| Reader { value, step: Step::Item(index) });
                SeqDeserializer::new(readers).deserialize_any(visitor)
            }
            Value::Object(members) => {
                let readers =
                    members.iter().map(|(name, value)| (name.as_str(), Reader { value, step: Step::Member(name) }));
                MapDeserializer::new(readers).deserialize_any(visitor)
            }
        };
        result.map_err(|mismatch: Mismatch| mismatch.under(self.step))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// The enums of extensions are all plain words.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let Value::String(word) = self.value else { return self.deserialize_any(visitor) };
        visitor
            .visit_enum(word.as_str().into_deserializer())
            .map_err(|_: Mismatch| Mismatch::new(BAD_VALUE).under(self.step))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }
}

impl IntoDeserializer<'_, Mismatch> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
