//! The materials of all the MTL files that an OBJ names.

use super::definition::Definition;
use super::statements::{Statements, locate, unquoted};
use crate::error::{Problem, Problems};
use crate::input::Blob;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Library {
    definitions: HashMap<String, Definition>,
}

impl Library {
    /// Of two definitions with one name, the later holds.
    pub fn add_file(&mut self, file: &Arc<Blob>, problems: &mut Problems) {
        let text = file.text();
        let is_from_blender = text.trim_start().starts_with("# Blender");
        let mut current = None;
        for statement in Statements::of(&text) {
            if statement.keyword() == "newmtl" {
                let name = unquoted(statement.arguments());
                if name.contains(char::REPLACEMENT_CHARACTER) && self.definitions.contains_key(name) {
                    let problem = Problem::error("two materials differ only in letters that are not UTF-8");
                    problems.push(locate(problem.with_fix("save the OBJ and MTL as UTF-8"), file, statement.offset));
                }
                let definition = Definition::new(file.clone(), is_from_blender);
                current = Some(self.definitions.entry(name.into()).insert_entry(definition).into_mut());
            } else if let Some(definition) = &mut current {
                definition.add(&statement);
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Definition> {
        self.definitions.get_mut(name)
    }
}
