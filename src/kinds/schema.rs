//! A JSON Schema of every kind of config, made from the types that read them.

use super::table::Kind;
use crate::config::CommonKeys;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

/// The schema, for editors to complete and validate configs with.
pub fn config_schema() -> String {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut kind_definitions = Map::new();
    let mut references = Vec::new();
    // A config with a `kind` must fit that kind's definition, and one without must fit any.
    let mut cases = Vec::new();
    for &kind in Kind::ALL {
        kind_definitions.insert(kind.name().into(), definition(kind, &mut generator));
        let reference = json!({ "$ref": format!("#/definitions/{kind}") });
        let has_this_kind = json!({ "properties": { "kind": { "const": kind } }, "required": ["kind"] });
        cases.push(json!({ "if": has_this_kind, "then": reference }));
        references.push(reference);
    }
    cases.push(json!({
        "if": { "required": ["kind"] },
        "then": { "properties": { "kind": generator.subschema_for::<Kind>() } },
        "else": { "anyOf": references },
    }));

    let mut definitions = generator.take_definitions(true);
    definitions.extend(kind_definitions);
    for definition in definitions.values_mut().filter(|definition| definition.get("properties").is_some()) {
        definition["additionalProperties"] = false.into();
        definition["patternProperties"] = json!({ "^_": {} });
    }
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "x7gpu config",
        "type": "object",
        "allOf": cases,
        "definitions": definitions,
    });
    format!("{schema:#}")
}

/// The common keys and the kind's own, as one object.
fn definition(kind: Kind, generator: &mut SchemaGenerator) -> Value {
    let row = kind.row();
    let mut properties = Map::new();
    let mut required = Vec::new();
    for part in [vec![CommonKeys::json_schema(generator)], (row.schemas)(generator)].concat() {
        properties.extend(part.get("properties").and_then(Value::as_object).cloned().unwrap_or_default());
        required.extend(part.get("required").and_then(Value::as_array).cloned().unwrap_or_default());
    }
    properties["kind"] =
        json!({ "description": properties["kind"]["description"], "allOf": [generator.subschema_for::<Kind>()] });
    properties.insert("$schema".into(), json!({ "type": "string" }));
    if row.object_type.is_some() {
        required.extend([json!("id"), json!("name")]);
    }
    if row.needs_meshes {
        required.push(json!("meshes"));
    }
    // What a config extends may have any of them.
    let presence = json!([{ "required": required }, { "required": ["extends"] }]);
    json!({ "type": "object", "properties": properties, "anyOf": presence })
}
