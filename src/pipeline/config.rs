//! An object's description, decoded.

use crate::config::{CommonKeys, Decoder, Document, MaterialEntry, Settings, Survey, Syntax};
use crate::error::{Error, Problem, Problems, Result, Severity};
use crate::input::{Blob, Disk, Files, MemoryFiles};
use crate::kinds::{Kind, KindKeys, infer_kind};
use crate::limits;
use crate::look::Look;
use crate::mesh::{MeshNeeds, MeshOptions, is_mesh_file, unknown_format};
use crate::plan::{Input, InputKind, material_inputs};
use crate::scene::Light;
use std::path::Path;
use std::sync::Arc;

/// What messages call a config that has no file.
const UNNAMED: &str = "<config>";

/// An object's description: JSON or YAML, or a bare mesh file. None of the files that it names has been read.
pub struct Config {
    document: Arc<Document>,
    kind: Kind,
    settings: Settings,
    keys: Box<dyn KindKeys>,
    /// With errors among them, it is fit only for finding more. Only this crate ever sees such a config.
    problems: Vec<Problem>,
}

impl Config {
    /// Reads and checks a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_leniently(path.as_ref())?.checked()
    }

    /// Checks a config's text. A relative path in it is from the current directory.
    pub fn parse(text: &str, syntax: Syntax) -> Result<Self> {
        Self::parse_leniently(text, syntax)?.checked()
    }

    /// Reads and checks one of `files`, among which are those that it extends.
    pub fn from_files(path: impl AsRef<Path>, files: &MemoryFiles) -> Result<Self> {
        let document = Document::parse(files.read(path.as_ref())?, Syntax::of(path.as_ref()))?;
        Self::from_whole_document(document.with_bases(files)?)?.checked()
    }

    /// As [`Self::parse`], for a config that a program has put together.
    pub fn from_json(value: &serde_json::Value) -> Result<Self> {
        Self::parse(&format!("{value:#}"), Syntax::Json)
    }

    /// Fails only if nothing can be made of the file; other errors are kept.
    pub(crate) fn load_leniently(path: &Path) -> Result<Self> {
        if is_mesh_file(path) {
            return Self::from_document(Document::for_mesh(path)?);
        }
        // A config may have any name, but a file with another ending is more likely a model.
        if !Syntax::is_usual_name(path) && path.is_file() && !begins_as_json(path) {
            return Err(unknown_format(path).into());
        }
        Self::from_document(Document::read(path)?)
    }

    pub(crate) fn parse_leniently(text: &str, syntax: Syntax) -> Result<Self> {
        Self::from_document(Document::parse(Blob::new(Path::new(UNNAMED), text.into()), syntax)?)
    }

    pub(crate) fn from_document(document: Document) -> Result<Self> {
        Self::from_whole_document(document.with_bases(&Disk::default())?)
    }

    /// For one that has what it extends merged in.
    pub(crate) fn from_whole_document(document: Document) -> Result<Self> {
        let document = Arc::new(document);
        Self::decode(document.clone()).map_err(|problem| document.locate_error(problem))
    }

    /// The other objects that its `variants` make, in order.
    pub fn variants(&self) -> Result<Vec<Self>> {
        self.variants_leniently()?.into_iter().map(|(_, variant)| variant?.checked()).collect()
    }

    /// With their names.
    pub(crate) fn variants_leniently(&self) -> Result<Vec<(String, Result<Self>)>> {
        let decode =
            |(name, document): (String, Result<Document>)| (name, document.and_then(Self::from_whole_document));
        Ok(self.document.variants()?.into_iter().map(decode).collect())
    }

    fn decode(document: Arc<Document>) -> Result<Self, Problem> {
        let root = &document.root;
        if root.members().is_empty() || root.has("objectType") {
            let why = if root.members().is_empty() { "it has no keys" } else { "it is a finished object's manifest" };
            let problem = Problem::error(format!("this is not a config: {why}"));
            return Err(problem.with_fix("`x7gpu new` writes one to start from"));
        }
        let kind = infer_kind(root)?;
        let row = kind.row();
        let peer = if root.has("kind") { None } else { row.peer.as_ref() };

        // Other tools pass over keys that they do not know, so their configs have some.
        let decoder = Decoder::new(root, if peer.is_some() { Severity::Warning } else { Severity::Error });
        let common: CommonKeys = decoder.decode()?;
        let keys = (row.decode)(&decoder)?;
        let mut problems = decoder.finish();

        let peer_conventions =
            peer.map(|peer| common.conventions.unwrap_or_else(|| (peer.conventions)(&document, &mut problems)));
        if row.needs_meshes && common.meshes.is_empty() {
            problems.error("meshes", "no mesh file is named", "add `meshes: [model.obj]`");
        }
        let object_type = row.object_type.map(|object_type| object_type.name);
        if common.object_type.is_some() && common.object_type.as_deref() != object_type {
            problems.error("object_type", format!("this contradicts the kind, which is `{kind}`"), "remove it");
        }
        let path = Some(document.file().path.as_path()).filter(|path| *path != Path::new(UNNAMED));
        let settings =
            Settings::new(common, path, document.variant.as_ref(), row.object_type, peer_conventions, &mut problems);
        let problems = document.locate_each(problems.into_vec());
        Ok(Self { document, kind, settings, keys, problems })
    }

    fn checked(self) -> Result<Self> {
        if self.problems.iter().any(Problem::is_error) { Err(Error::Input(self.problems)) } else { Ok(self) }
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.document.file().path
    }

    /// What it makes.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Names its output.
    pub fn id(&self) -> &str {
        &self.settings.id
    }

    /// What may not be as its author meant. A [`Plan`](crate::Plan) has these too.
    pub fn warnings(&self) -> &[Problem] {
        &self.problems
    }

    /// Its own lights, or the default rig.
    pub fn lights(&self) -> &[Light] {
        &self.settings.lights
    }

    /// How its colours become pixels.
    pub fn look(&self) -> Look {
        self.settings.look
    }

    /// Replaces its look.
    #[must_use]
    pub fn with_look(mut self, look: Look) -> Self {
        self.settings.look = look;
        self
    }

    /// Model units along a tile's edge.
    pub fn units_per_tile(&self) -> f32 {
        self.settings.units_per_tile
    }

    /// How its meshes are read.
    pub fn mesh_options(&self) -> MeshOptions {
        self.settings.mesh_options()
    }

    /// What all its meshes have in common.
    pub(super) fn mesh_needs(&self) -> MeshNeeds {
        let survey = Survey::of(&self.document.root);
        let mut needs = self.keys.mesh_needs(MeshNeeds::in_game(self.units_per_tile()));
        needs.resolution.enlarge(survey.largest_scale.max(1.0));
        needs.animations.extend(survey.clips);
        needs.exact_frames = survey.frames;
        for (name, entry) in self.settings.keys.materials.iter() {
            if matches!(entry, MaterialEntry::Map(keys) if keys.texture.is_some()) {
                needs.retextured.push(name.clone());
            }
        }
        needs
    }

    pub(crate) fn document(&self) -> &Arc<Document> {
        &self.document
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn keys(&self) -> &dyn KindKeys {
        self.keys.as_ref()
    }

    /// Its own, to which more can be added.
    pub(crate) fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        problems.extend(self.problems.iter().cloned());
        problems
    }

    /// Every file that it names.
    pub(crate) fn inputs(&self) -> Vec<Input> {
        let common = &self.settings.keys;
        let mut inputs = Vec::from_iter(common.meshes.listed("meshes").iter().map(Input::mesh));
        inputs.extend(material_inputs(&common.materials));
        if let Some(name) = common.preview.as_deref().filter(|name| !name.is_empty()) {
            inputs.push(Input::new("preview", name, InputKind::Picture));
        }
        inputs.extend(self.keys.inputs());
        inputs
    }
}

fn begins_as_json(path: &Path) -> bool {
    Blob::read_at_most(path, limits::CONFIG_BYTES).is_ok_and(|file| file.text().trim_start().starts_with('{'))
}
