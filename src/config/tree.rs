//! JSON and YAML as one tree, whose every value knows where it was written.

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    /// The byte that it starts at. See [`super::Document`] for a tree that is made from several files.
    pub offset: usize,
}

#[derive(Debug, Clone)]
pub enum Value {
    Null,
    Bool(bool),
    /// With its spelling, so that `version: 1.10` stays what it says.
    Number {
        value: f64,
        spelling: String,
    },
    Text(String),
    List(Vec<Node>),
    Map(Vec<Member>),
}

#[derive(Debug, Clone)]
pub struct Member {
    pub key: String,
    pub key_offset: usize,
    pub node: Node,
}

impl Node {
    pub fn members(&self) -> &[Member] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    /// A list's items; anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// A null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.member(key).map(|member| &member.node).filter(|node| !node.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().find(|member| member.key == key)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// A scalar, as it was written.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number { spelling: text, .. } => Some(text),
            Value::Bool(true) => Some("true"),
            Value::Bool(false) => Some("false"),
            Value::Null | Value::List(_) | Value::Map(_) => None,
        }
    }

    pub fn number(&self) -> Option<f32> {
        if let Value::Number { value, .. } = self.value { Some(value as f32) } else { None }
    }

    /// Where a key such as `vehicles[0].mass` is, or else the nearest thing around it.
    pub fn offset_of(&self, key: &str) -> usize {
        let mut node = self;
        let mut offset = self.offset;
        let mut rest = key;
        loop {
            let index = rest.strip_prefix('[').and_then(|inside| inside.split_once(']'));
            if let Some((index, after)) = index
                && let Some(item) = index.parse().ok().and_then(|index: usize| node.items().get(index))
            {
                node = item;
                offset = item.offset;
                rest = after;
            } else if let Some((member, after)) = node.member_at_start_of(rest.strip_prefix('.').unwrap_or(rest)) {
                node = &member.node;
                offset = member.key_offset;
                rest = after;
            } else {
                return offset;
            }
        }
    }

    /// With the rest of the path. A name that the author chose may have dots in it, so the longest that fits is taken.
    fn member_at_start_of<'a>(&self, path: &'a str) -> Option<(&Member, &'a str)> {
        let fitting = self.members().iter().filter_map(|member| Some((member, path.strip_prefix(&member.key)?)));
        let whole_steps = fitting.filter(|(_, rest)| rest.is_empty() || rest.starts_with(['.', '[']));
        whole_steps.filter(|(_, rest)| rest.len() < path.len()).min_by_key(|(_, rest)| rest.len())
    }

    pub(super) fn remove(&mut self, key: &str) {
        if let Value::Map(members) = &mut self.value {
            members.retain(|member| member.key != key);
        }
    }

    /// Adds to every offset in it.
    pub(super) fn shift(&mut self, bytes: usize) {
        self.offset += bytes;
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.shift(bytes)),
            Value::Map(members) => {
                for member in members {
                    member.key_offset += bytes;
                    member.node.shift(bytes);
                }
            }
            _ => {}
        }
    }

    /// How many values it is made of.
    pub(super) fn count(&self) -> usize {
        let inside: usize = match &self.value {
            Value::List(items) => items.iter().map(Self::count).sum(),
            _ => self.members().iter().map(|member| member.node.count()).sum(),
        };
        1 + inside
    }

    /// As compact JSON. A number keeps its spelling wherever JSON allows it, and so all of its digits.
    pub fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.value {
            Value::Null => "null".into(),
            Value::Bool(value) => value.to_string(),
            Value::Number { spelling, .. } if spelling.parse::<serde_json::Number>().is_ok() => spelling.clone(),
            Value::Number { value, .. } => value.to_string(),
            Value::Text(text) => quoted(text),
            Value::List(items) => format!("[{}]", items.iter().map(Self::to_json).collect::<Vec<_>>().join(",")),
            Value::Map(members) => {
                let pair = |member: &Member| format!("{}:{}", quoted(&member.key), member.node.to_json());
                format!("{{{}}}", members.iter().map(pair).collect::<Vec<_>>().join(","))
            }
        }
    }
}
