//! JSON and YAML as one tree, whose every value knows where it was written.

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    /// The byte that it starts at.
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

    /// Where a key such as `vehicles[0].mass` is, or else the nearest thing around it.
    pub fn offset_of(&self, key: &str) -> usize {
        let mut node = self;
        let mut offset = self.offset;
        for step in key.split(['.', '[']).filter(|step| !step.is_empty()) {
            let index = step.strip_suffix(']').and_then(|index| index.parse::<usize>().ok());
            if let Some(item) = index.and_then(|index| node.items().get(index)) {
                node = item;
                offset = item.offset;
            } else if let Some(member) = node.member(step) {
                node = &member.node;
                offset = member.key_offset;
            } else {
                break;
            }
        }
        offset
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
