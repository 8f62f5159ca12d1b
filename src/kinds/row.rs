//! What a kind has to supply. No part has a default, so the compiler names any that is left out.

use crate::config::{Decoder, Document, Node, ObjectType};
use crate::error::{Problem, Problems};
use crate::format::Format;
use crate::mesh::{Conventions, MeshNeeds};
use crate::plan::{Context, Input, KindPlan};
use schemars::{Schema, SchemaGenerator};

/// A row of the table of kinds.
pub(crate) struct KindRow {
    /// `None` if it does not make a game object.
    pub object_type: Option<ObjectType>,
    /// How it is stored.
    pub format: Format,
    /// Whether a config with no `meshes` is an error.
    pub needs_meshes: bool,
    /// Reads its keys, which share the top level of the config with the common ones.
    pub decode: fn(&Decoder) -> Result<Box<dyn KindKeys>, Problem>,
    /// The schema of each struct that `decode` reads.
    pub schemas: fn(&mut SchemaGenerator) -> Vec<Schema>,
    /// `None` if no other tool has configs for it.
    pub peer: Option<Peer>,
    pub starter: Starter,
    pub template: Template,
}

/// A kind's own keys, decoded.
pub(crate) trait KindKeys: Send + Sync {
    /// The files that these keys name. Those of `meshes` and `preview` are loaded for every kind.
    fn inputs(&self) -> Vec<Input>;

    /// What Blender has to be told before it reads a scene. Most kinds draw it still, and at the game's scale.
    fn mesh_needs(&self, usual: MeshNeeds) -> MeshNeeds {
        usual
    }

    /// Describes all that the config makes. It goes on past errors where it can, so that all are found, and gives
    /// `None` only after noting one.
    fn plan(&self, context: &mut Context) -> Option<KindPlan>;
}

/// How to read a config that was written for another tool, and so has no `kind`.
pub(crate) struct Peer {
    /// How strongly it looks like this kind.
    pub evidence: fn(&Node) -> Evidence,
    /// Those of that tool. It is asked only if the config gives none.
    pub conventions: fn(&Document, &mut Problems) -> Conventions,
}

/// The kind with the strongest is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    None,
    /// It has keys that this kind has, and so may others.
    Hint,
    /// Its `object_type` is this kind's.
    ObjectType,
    /// It has a key that only this kind has.
    OwnKey,
}

impl Evidence {
    pub fn of_object_type(root: &Node, object_type: ObjectType) -> Self {
        let is_named = root.get("object_type").and_then(Node::text) == Some(object_type.name);
        if is_named { Self::ObjectType } else { Self::None }
    }
}

/// A working config and its model, for `x7gpu new`.
pub(crate) struct Starter {
    /// In YAML.
    pub config: &'static str,
    /// The name and content of each file that it needs.
    pub files: &'static [(&'static str, &'static [u8])],
}

/// A config for a model of the user's own, for `x7gpu new --from`.
pub(crate) struct Template {
    /// The most tiles that the model may take along X, Y and Z.
    pub room: [f32; 3],
    /// The kind's own keys, in YAML. `LENGTH` stands for the model's along X, once it is fitted.
    pub keys: &'static str,
}

/// The [`Starter`] that is the example in a folder of `assets/`: its `object.yaml` unless a `config` is given, and
/// the files that are listed.
macro_rules! starter {
    ($folder:literal, $files:tt) => {
        $crate::kinds::row::starter!(
            $folder,
            $files,
            config: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $folder, "/object.yaml"))
        )
    };
    ($folder:literal, [$($file:literal),+], config: $config:expr) => {
        $crate::kinds::row::Starter {
            config: $config,
            files: &[$(($file, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $folder, "/", $file)))),+],
        }
    };
}
pub(super) use starter;
