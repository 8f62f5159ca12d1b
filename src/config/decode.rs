//! From the tree to typed values.

use super::findings::{Findings, Key};
use super::reader::{Reader, Stop};
use super::tree::Node;
use crate::error::{Problem, Problems, Severity};
use serde::de::DeserializeOwned;
use std::cell::RefCell;

/// Decodes one file, whose top level several structs may share.
pub(crate) struct Decoder<'a> {
    root: &'a Node,
    findings: Findings,
}

impl<'a> Decoder<'a> {
    /// `unknown_keys` is what a key is that no struct has.
    pub fn new(root: &'a Node, unknown_keys: Severity) -> Self {
        let findings = Findings {
            unknown_keys,
            problems: RefCell::default(),
            top_level_keys: RefCell::default(),
            required: RefCell::default(),
        };
        Self { root, findings }
    }

    /// A bad value is noted and replaced by a stand-in, so this fails only if nothing can be made of the file.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        loop {
            match T::deserialize(Reader { node: self.root, key: Key::Root, findings: &self.findings }) {
                Ok(value) => return Ok(value),
                // serde names one missing field and stops. Next time round, that one gets a stand-in.
                Err(Stop::Missing(field)) if !self.findings.required.borrow().contains(&field) => {
                    self.findings.required.borrow_mut().push(field);
                }
                Err(ref stop @ Stop::Repeated { ref key }) => {
                    return Err(Problem::error(stop.to_string()).at_key(key).with_fix("remove one of them"));
                }
                Err(other) => return Err(Problem::error(other.to_string())),
            }
        }
    }

    /// All that was noted, and the top-level keys that nothing took.
    pub fn finish(self) -> Problems {
        let known = self.findings.top_level_keys.take();
        for member in self.root.members() {
            self.findings.check_key(member, &Key::Root, &known);
        }
        self.findings.problems.into_inner()
    }
}
