//! What is noted while a config is decoded, and where in it the decoder is.

use super::tree::Member;
use crate::error::{Problem, Problems, Severity, suggest};
use std::cell::RefCell;
use std::fmt;

/// The path to a value, such as `vehicles[0].mass`. It is spelt out only when there is a problem.
#[derive(Clone, Copy)]
pub enum Key<'a> {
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

/// A field that serde has insisted on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Required {
    /// The name of its struct.
    pub owner: &'static str,
    pub field: &'static str,
}

pub struct Findings {
    /// What an unknown key is.
    pub unknown_keys: Severity,
    pub problems: RefCell<Problems>,
    /// Those of all the structs that have been decoded from the top level.
    pub top_level_keys: RefCell<Vec<&'static str>>,
    pub required: RefCell<Vec<Required>>,
}

impl Findings {
    /// Notes `member` unless it is `known`, or the author's own.
    pub fn check_key(&self, member: &Member, parent: &Key, known: &[&str]) {
        let key = member.key.as_str();
        let is_allowed = known.contains(&key) || key.starts_with('_') || key == "$schema";
        if is_allowed || self.problems.borrow().is_full(self.unknown_keys) {
            return;
        }
        let problem = match self.unknown_keys {
            Severity::Error => Problem::error("unknown key"),
            Severity::Warning => Problem::warning("unknown key, which is ignored"),
        };
        let problem = problem.at_key(Key::Field(parent, key).to_string());
        self.problems.borrow_mut().push(problem.with_fix(suggest(key, known.iter().copied())));
    }
}
