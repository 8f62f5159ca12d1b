//! The part of `object.json` that every kind of game object has.

use super::context::Context;
use crate::config::{ObjectType, Properties, Text, Word};
use crate::error::{Problems, suggest};
use crate::product::Manifest;
use indexmap::IndexMap;

const LOCALES: &str = "ar-EG ca-ES cs-CZ da-DK de-DE en-GB en-US eo-ZZ es-ES fi-FI fr-CA fr-FR gl-ES hu-HU it-IT ja-JP \
    ko-KR nb-NO nl-NL pl-PL pt-BR ru-RU sv-SE tr-TR uk-UA vi-VN zh-CN zh-TW";
/// The codes in braces that an object's text can use.
const FORMAT_CODES: &str = "NEWLINE BLACK GREY WHITE RED GREEN YELLOW TOPAZ CELADON BABYBLUE PALELAVENDER PALEGOLD \
    LIGHTPINK PEARLAQUA PALESILVER";

/// The manifest of a game object with these `properties`. `texts` are its strings after the name, by key.
/// `None` if the kind has no object type.
pub(crate) fn manifest(
    context: &mut Context,
    properties: Properties,
    texts: &[(&'static str, &Text)],
) -> Option<Manifest> {
    let keys = &context.settings.keys;
    let object_type = context.settings.object_type?;
    let problems = &mut *context.problems;

    let mut strings = IndexMap::new();
    match &keys.name {
        Some(name) => _ = strings.insert("name", translations("name", name, problems)),
        None => problems.error("name", "this key is missing", "add `name`"),
    }
    for &(key, text) in texts {
        strings.insert(key, translations(key, text, problems));
    }
    let original_id = keys.original_id.clone().filter(|id| !id.is_empty());
    if let Some(id) = &original_id {
        check_original_id(id, object_type, problems);
    }
    Some(Manifest {
        id: context.settings.id.clone(),
        original_id,
        version: version(keys.version.as_ref(), problems),
        authors: keys.authors.as_ref().or(keys.author.as_ref()).map(|authors| authors.to_vec()).unwrap_or_default(),
        object_type: object_type.name,
        properties,
        strings,
        measure: None,
    })
}

fn version(given: Option<&Word>, problems: &mut Problems) -> String {
    const FIX: &str = "write up to three dotted numbers, each at most 65535";
    let version = given.map(|Word(text)| text.as_str()).filter(|text| !text.is_empty()).unwrap_or("1.0");
    let numbers: Vec<Option<u128>> = version.split('.').map(|part| part.parse().ok()).collect();
    if numbers.iter().flatten().any(|&number| number > u16::MAX.into()) {
        problems.error("version", "the game would wrap this number", FIX);
    } else if numbers.len() > 3 || numbers.contains(&None) {
        problems.warn("version", "the game will not understand this version", FIX);
    }
    version.into()
}

/// An old DAT id is `FFFFFFFF|NNNNNNNN|CCCCCCCC`: flags, a name and a checksum.
fn check_original_id(id: &str, ObjectType { dat_digit, .. }: ObjectType, problems: &mut Problems) {
    const LENGTH: usize = 26;
    let fix = format!("write it as `0000000{dat_digit}|NAME    |00000000`: flags, a name padded to 8, and a checksum");
    let flags = id.get(..8);
    let checksum = id.get(18..);
    let is_hex = |part: Option<&str>| part.is_some_and(|part| part.bytes().all(|byte| byte.is_ascii_hexdigit()));
    if id.len() == LENGTH && !(is_hex(flags) && is_hex(checksum)) {
        problems.error("original_id", "the game refuses flags or a checksum that are not hexadecimal", fix);
    } else if id.len() != LENGTH || !flags.is_some_and(|flags| flags.ends_with(dat_digit)) {
        problems.warn("original_id", "the game ignores an id of another length or object type", fix);
    }
}

fn translations(key: &str, text: &Text, problems: &mut Problems) -> IndexMap<String, String> {
    let texts = text.by_locale();
    if texts.is_empty() {
        problems.error(key, "there is no text", "give it in at least one language");
    }
    for (locale, text) in &texts {
        if !LOCALES.split(' ').any(|known| known == locale) {
            let fix = suggest(locale, LOCALES.split(' '));
            problems.error(format!("{key}.{locale}"), "the game has no such language", fix);
        }
        if key == "name" && text.trim().is_empty() {
            problems.warn(key, "this is empty, so the player cannot find the object by name", "give it one");
        }
        check_format_codes(key, text, problems);
    }
    texts
}

fn check_format_codes(key: &str, text: &str, problems: &mut Problems) {
    for after_brace in text.replace("{{", "").split('{').skip(1) {
        let code = after_brace.split_once('}').map(|(code, _)| code);
        if !FORMAT_CODES.split(' ').any(|known| Some(known) == code) {
            let cause = format!("the game takes `{{{after_brace:.20}` for a format code, and will not show it");
            problems.warn(key, cause, "write `{{` for a brace");
        }
    }
}
