//! Values that may be written in more than one shape.

use crate::palette::Colour;
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Members of a game object's `properties`, as `object.json` has them.
pub type Properties = serde_json::Map<String, serde_json::Value>;

/// A list, or its only item.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Many<T>(pub Vec<T>);

impl<T> Default for Many<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: JsonSchema> JsonSchema for Many<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Many{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()] })
    }
}

/// Three numbers, or three for each frame.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Vectors")]
pub enum Vectors {
    List([f32; 3]),
    Rows(Vec<[f32; 3]>),
}

impl Default for Vectors {
    fn default() -> Self {
        Self::List([0.0; 3])
    }
}

impl std::ops::Deref for Vectors {
    type Target = [[f32; 3]];

    fn deref(&self) -> &Self::Target {
        match self {
            Self::List(only) => std::slice::from_ref(only),
            Self::Rows(rows) => rows,
        }
    }
}

/// English text, or a mapping from locales such as `de-DE` to text.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Text")]
pub enum Text {
    Scalar(String),
    Map(IndexMap<String, String>),
}

impl Text {
    /// Accents are joined to their letters, since the game's font cannot combine them.
    pub fn by_locale(&self) -> IndexMap<String, String> {
        match self {
            Self::Scalar(text) => [("en-GB".into(), text.nfc().collect())].into(),
            Self::Map(texts) => texts.iter().map(|(locale, text)| (locale.clone(), text.nfc().collect())).collect(),
        }
    }
}

/// Text, or a number taken as written.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(inline, extend("type" = ["string", "number"]))]
pub struct Word(pub String);

/// One of the game's 56 colours.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(extend("enum" = Colour::all().map(Colour::name).collect::<Vec<_>>()))]
pub struct ColourName(pub String);

/// A mapping whose keys are names that the author chose. Every one counts, even if it begins with `_`, and one
/// with no value has the default.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "Named")]
#[schemars(inline)]
pub struct Named<T>(pub IndexMap<String, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> std::ops::Deref for Named<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Any value, as JSON text with nothing changed: every key, every null, and numbers as they were spelt.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "Verbatim")]
#[schemars(inline)]
pub struct Verbatim(#[schemars(with = "serde_json::Value")] pub String);
