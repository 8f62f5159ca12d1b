//! `variants`: more objects from one config.

use super::document::{Document, VARIANTS_KEY as KEY, Variant};
use super::merge::merged;
use super::tree::{Member, Node, Value};
use crate::error::{Problem, Result};
use crate::limits;

/// An old DAT object has one successor.
const NOT_INHERITED: [&str; 2] = [KEY, "original_id"];

impl Document {
    /// A document for each of its variants, by name.
    pub fn variants(&self) -> Result<Vec<(String, Result<Self>)>> {
        let listed = self.root.get(KEY).map_or(&[][..], Node::members);
        let listed: Vec<&Member> = listed.iter().filter(|member| !member.key.starts_with('_')).collect();
        if listed.is_empty() {
            return Ok(Vec::new());
        }
        let inherited = self.root.members().iter().filter(|member| !NOT_INHERITED.contains(&member.key.as_str()));
        let shared = Node { value: Value::Map(inherited.cloned().collect()), offset: self.root.offset };
        if listed.len().saturating_mul(shared.count()) > limits::VARIANT_VALUES {
            let cause = format!("they have more than {} values in all, which is the limit", limits::VARIANT_VALUES);
            return Err(self.locate_error(Problem::error(cause).at_key(KEY).with_fix("share them between files")));
        }
        let variant =
            |member: &Member| self.variant(shared.clone(), member).map_err(|problem| self.locate_error(problem));
        Ok(listed.into_iter().map(|member| (member.key.clone(), variant(member))).collect())
    }

    fn variant(&self, shared: Node, Member { key: name, node, key_offset }: &Member) -> Result<Self, Problem> {
        let key = format!("{KEY}.{name}");
        if !node.is_map() && !node.is_null() {
            return Err(Problem::error("a variant is a mapping").at_key(key).with_fix("give the keys that it changes"));
        }
        if let Some(nested) = [KEY, "extends"].into_iter().find(|nested| node.has(nested)) {
            let problem = Problem::error("a variant cannot have this").at_key(format!("{key}.{nested}"));
            return Err(problem.with_fix("give it a file of its own"));
        }
        let changes = Node { value: Value::Map(node.members().into()), offset: *key_offset };
        Ok(Self {
            sources: self.sources.clone(),
            root: merged(shared, changes),
            variant: Some(Variant { name: name.clone(), has_own_id: node.has("id") }),
            ..*self
        })
    }

    /// The same, with a list of texts under a key that it lacks.
    pub fn with_list(&self, key: &str, texts: &[&str]) -> Self {
        let offset = self.root.offset;
        let items = texts.iter().map(|&text| Node { value: Value::Text(text.into()), offset }).collect();
        let list = Member { key: key.into(), key_offset: offset, node: Node { value: Value::List(items), offset } };
        let root = merged(self.root.clone(), Node { value: Value::Map(vec![list]), offset });
        Self { sources: self.sources.clone(), root, variant: self.variant.clone(), ..*self }
    }
}
