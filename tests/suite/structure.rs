//! The source's own shape.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The modules of `src`, lowest first, as `docs/architecture.md` lists them. Each may use only those before it.
const LAYERS: [&str; 18] = [
    "limits", "error", "progress", "picture", "input", "scene", "trace", "palette", "look", "mesh", "config",
    "product", "format", "plan", "kinds", "pipeline", "build", "preview",
];

/// Each source file's path within `src`, and its text up to its tests.
fn sources() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().flatten() {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let is_test = ["tests", "testing", "conformance", "snapshots"].iter().any(|word| path.contains(word));
        if let Some(module) = path.strip_suffix(".rs").filter(|_| !is_test) {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let code = text.split("mod tests {").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
            sources.insert(module.to_owned(), code.collect::<Vec<_>>().join("\n"));
        }
    }
    sources
}

/// The names that follow `prefix` in `code`.
fn names_after<'a>(prefix: &str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn a_module_uses_only_those_below_it() {
    for (path, code) in sources() {
        let module = path.split('/').next().unwrap();
        let Some(layer) = LAYERS.iter().position(|name| *name == module) else {
            assert!(["cli", "lib", "main"].contains(&module), "{module} has no layer");
            continue;
        };
        for used in names_after("crate::", &code) {
            assert!(LAYERS[..=layer].contains(&used), "{path} uses `crate::{used}`");
        }
    }
}

#[test]
fn the_files_of_a_folder_import_one_another_in_no_cycle() {
    let sources = sources();
    let mut imports = BTreeMap::new();
    for (path, code) in &sources {
        let Some((folder, _)) = path.rsplit_once('/') else { continue };
        let siblings = names_after("super::", code).map(|name| format!("{folder}/{name}"));
        imports.insert(path.clone(), siblings.filter(|sibling| sources.contains_key(sibling)).collect::<BTreeSet<_>>());
    }
    // Files that import none of those left are taken away, until only cycles and their users could remain.
    while let Some(leaf) = imports.keys().find(|path| imports[*path].iter().all(|used| !imports.contains_key(used))) {
        imports.remove(&leaf.clone());
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
