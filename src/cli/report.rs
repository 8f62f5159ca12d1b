//! `--report`: what became of each object, as JSON.

use crate::build::Outcome;
use crate::error::{Problem, Severity};
use crate::format::seal;
use serde_json::{Value, json};

/// With its seal not yet signed.
pub fn report(outcomes: &[Outcome]) -> Vec<u8> {
    let objects: Vec<Value> = outcomes.iter().map(entry).collect();
    let report = json!({ "version": env!("CARGO_PKG_VERSION"), "objects": objects, "seal": seal::UNSIGNED });
    format!("{report:#}\n").into()
}

fn entry(outcome: &Outcome) -> Value {
    let built = outcome.result.as_ref().ok();
    let problems = match &outcome.result {
        Ok(built) => built.warnings.clone(),
        Err(error) => error.problems(),
    };
    let texts = |severity| -> Vec<String> {
        problems.iter().filter(|problem| problem.severity() == severity).map(Problem::to_string).collect()
    };
    json!({
        "config": outcome.path.to_string_lossy(),
        "id": outcome.id,
        "status": built.map_or(json!("failed"), |built| json!(built.status)),
        "output": built.map(|built| built.output.to_string_lossy()),
        "sprites": built.map(|built| built.sprites),
        "bytes": built.map(|built| built.bytes),
        "seconds": outcome.time.as_secs_f64(),
        "backend": built.map(|built| built.backend),
        "warnings": texts(Severity::Warning),
        "errors": texts(Severity::Error),
    })
}
