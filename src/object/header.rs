//! The part of `object.json` that every kind of game object has.

use super::planner::Planner;
use crate::config::{Kind, Properties, Text};
use crate::error::suggest;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

const LOCALES: &str = "ar-EG ca-ES cs-CZ da-DK de-DE en-GB en-US eo-ZZ es-ES fi-FI fr-CA fr-FR gl-ES hu-HU it-IT ja-JP \
    ko-KR nb-NO nl-NL pl-PL pt-BR ru-RU sv-SE tr-TR uk-UA vi-VN zh-CN zh-TW";
/// The codes in braces that an object's text can use.
const FORMAT_CODES: &str = "NEWLINE BLACK GREY WHITE RED GREEN YELLOW TOPAZ CELADON BABYBLUE PALELAVENDER PALEGOLD \
    LIGHTPINK PEARLAQUA PALESILVER";

/// `object.json`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    original_id: Option<String>,
    version: String,
    authors: Vec<String>,
    object_type: &'static str,
    pub properties: Properties,
    strings: IndexMap<&'static str, IndexMap<String, String>>,
    images: [String; 1],
}

/// Builds the game's `properties`.
pub(super) trait Put {
    fn put(&mut self, key: &str, value: impl Into<Value>);

    /// Writes `true`, or nothing.
    fn flag(&mut self, key: &str, on: bool) {
        self.put_some(key, on.then_some(true));
    }

    fn put_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| self.put(key, value));
    }
}

impl Put for Properties {
    fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.insert(key.into(), value.into());
    }
}

impl Planner<'_> {
    /// Makes the plan a game object. Call it last, when all images are in. `texts` follow the name.
    pub fn describe(&mut self, properties: Properties, texts: &[(&'static str, &Text)]) {
        let common = &self.config.common;
        if common.name.is_none() {
            self.problems.error("name", "this key is missing", "add `name`");
        }
        let texts = common.name.iter().map(|name| ("name", name)).chain(texts.iter().copied());
        self.out.manifest = Some(Manifest {
            id: self.config.id().into(),
            original_id: common
                .original_id
                .clone()
                .filter(|id| !id.is_empty())
                .inspect(|id| self.check_original_id(id)),
            version: self.version(),
            authors: common
                .authors
                .as_ref()
                .or(common.author.as_ref())
                .map(|authors| authors.to_vec())
                .unwrap_or_default(),
            object_type: self.config.kind().object_type().unwrap_or_default(),
            properties,
            strings: texts.map(|(key, text)| (key, self.translations(key, text))).collect(),
            images: [format!("$LGX:images.dat[0..{}]", self.out.images.len().saturating_sub(1))],
        });
    }

    fn version(&mut self) -> String {
        let version = self
            .config
            .common
            .version
            .as_ref()
            .map(|word| word.0.as_str())
            .filter(|text| !text.is_empty())
            .unwrap_or("1.0");
        let parts: Vec<_> = version.split('.').map(str::parse::<u128>).collect();
        let fix = "write up to three dotted numbers, each at most 65535";
        if parts.iter().flatten().any(|&part| part > 65535) {
            self.problems.error("version", "the game would wrap this number", fix);
        } else if parts.len() > 3 || parts.iter().any(Result::is_err) {
            self.problems.warn("version", "the game will not understand this version", fix);
        }
        version.into()
    }

    fn check_original_id(&mut self, id: &str) {
        let type_digit = match self.config.kind() {
            Kind::SmallScenery => '1',
            Kind::LargeScenery => '2',
            Kind::Wall => '3',
            Kind::Banner => '4',
            Kind::PathAddition => '6',
            Kind::SceneryGroup => '7',
            _ => '0',
        };
        let fix =
            format!("write it as `0000000{type_digit}|NAME    |00000000`: flags, a name padded to 8, and a checksum");
        let is_hex = |part: Option<&str>| part.is_some_and(|part| part.bytes().all(|byte| byte.is_ascii_hexdigit()));
        if id.len() == 26 && !(is_hex(id.get(..8)) && is_hex(id.get(18..))) {
            self.problems.error("original_id", "the game refuses flags or a checksum that are not hexadecimal", fix);
        } else if id.len() != 26 || !id[..8].ends_with(type_digit) {
            self.problems.warn("original_id", "the game ignores an id of another length or object type", fix);
        }
    }

    fn translations(&mut self, key: &str, text: &Text) -> IndexMap<String, String> {
        let texts = text.by_locale();
        if texts.is_empty() {
            self.problems.error(key, "there is no text", "give it in at least one language");
        }
        for (locale, text) in &texts {
            if !LOCALES.split(' ').any(|known| known == locale) {
                self.problems.error(
                    format!("{key}.{locale}"),
                    "the game has no such language",
                    suggest(locale, LOCALES.split(' ')),
                );
            }
            for code in text.replace("{{", "").split('{').skip(1) {
                if !code.split_once('}').is_some_and(|(name, _)| FORMAT_CODES.split(' ').any(|known| known == name)) {
                    self.problems.warn(
                        key,
                        format!("the game takes `{{{code:.20}` for a format code, and will not show it"),
                        "write `{{` for a brace",
                    );
                }
            }
        }
        texts
    }
}
