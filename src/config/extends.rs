//! `extends`: a config that starts from another file.

use super::document::{Document, Source, Syntax};
use super::merge::merged;
use crate::error::{Problem, Result};
use crate::input::{Files, find};
use crate::limits;

const KEY: &str = "extends";

impl Document {
    /// With all that it extends merged in.
    pub fn with_bases(mut self, files: &dyn Files) -> Result<Self> {
        while let Some(base) = self.read_base(files).map_err(|error| self.locate_error(error))? {
            let last = self.sources.last().expect("it has its own file");
            let start = last.start + last.file.text().len() + 1;
            let mut root = base.root;
            root.shift(start);
            self.sources.extend(base.sources.into_iter().map(|source| Source { start, ..source }));
            // What is left under this key afterwards is the base's own.
            self.root.remove(KEY);
            self.root = merged(root, self.root);
        }
        Ok(self)
    }

    fn read_base(&self, files: &dyn Files) -> Result<Option<Self>> {
        let Some(node) = self.root.get(KEY) else { return Ok(None) };
        let refuse = |cause: String, fix: &str| Problem::error(cause).at_key(KEY).with_fix(fix).into();
        let Some(name) = node.text().filter(|name| Syntax::is_usual_name(name.as_ref())) else {
            return Err(refuse("this must name one config".into(), "give the path of a .yaml or .json file"));
        };
        let path = find(files, name, &[self.file_of(KEY).folder()]).map_err(|problem| problem.at_key(KEY))?;

        let identity = files.identity(&path);
        if self.sources.iter().any(|source| files.identity(&source.file.path) == identity) {
            let chain: Vec<String> =
                self.paths().iter().chain([&path]).map(|path| path.display().to_string()).collect();
            return Err(refuse(
                format!("these go round in a cycle: {}", chain.join(" extends ")),
                "remove one `extends`",
            ));
        }
        if self.sources.len() >= limits::CONFIG_DEPTH {
            let cause = format!("more than {} files extend one another, which is the limit", limits::CONFIG_DEPTH);
            return Err(refuse(cause, "join some of them"));
        }
        let base = Self::parse(files.read(&path)?, Syntax::of(&path))?;
        if !base.root.is_map() {
            return Err(refuse(format!("`{name:.60}` is not a config"), "name a file that has keys"));
        }
        Ok(Some(base))
    }
}
