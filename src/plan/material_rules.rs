//! A config's `materials`, checked, and applied to its meshes.

use super::assets::{Input, InputKind, Library};
use crate::config::{MaterialEntry, MaterialKeys, Node, Word};
use crate::error::{MOST_SUGGESTED, Problems, Result, suggest};
use crate::mesh::MeshAsset;
use crate::scene::{
    Alpha, HALF, KEYWORDS, Keywords, Material, Ramp, Texture, TextureMap, VertexColours, decode_colour,
};
use glam::Vec3;
use indexmap::{IndexMap, IndexSet};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use wildmatch::WildMatch;

const KEY: &str = "materials";

pub(crate) struct MaterialRules {
    rules: Vec<Rule>,
    /// Those of all the materials that have been seen, up to [`MOST_SUGGESTED`].
    names_seen: RefCell<IndexSet<String>>,
    /// By the address of the list that was changed, which all the parts of one rig share. `None` if no rule matches.
    changed: RefCell<HashMap<*const Material, Option<Arc<[Material]>>>>,
}

struct Rule {
    key: String,
    name: String,
    pattern: WildMatch,
    has_matched: Cell<bool>,
    change: Change,
}

#[derive(Default)]
struct Change {
    replaces_keywords: bool,
    keywords: Vec<String>,
    colour: Option<Vec3>,
    texture: Option<Arc<Texture>>,
    brightness: Option<f32>,
    ramp: Option<Ramp>,
    gloss: Option<f32>,
    emission: Option<Emission>,
    hide: Option<bool>,
}

#[derive(Clone, Copy)]
enum Emission {
    Colour(Vec3),
    /// Times its own colour.
    Strength(f32),
}

/// The pictures that `entries` name.
pub(crate) fn material_inputs(entries: &IndexMap<String, MaterialEntry>) -> impl Iterator<Item = Input> {
    entries.iter().filter_map(|(name, entry)| match entry {
        MaterialEntry::Map(keys) => texture_input(name, keys),
        MaterialEntry::Scalar(_) | MaterialEntry::List(_) => None,
    })
}

fn texture_input(name: &str, keys: &MaterialKeys) -> Option<Input> {
    Some(Input::new(&format!("{KEY}.{name}.texture"), keys.texture.as_ref()?, InputKind::Texture))
}

impl MaterialRules {
    pub fn new(entries: &IndexMap<String, MaterialEntry>, library: Library, problems: &mut Problems) -> Self {
        check_for_comments(&library.document.root, problems);
        let mut rules = Vec::new();
        for (name, entry) in entries {
            let key = format!("{KEY}.{name}");
            let change = match entry {
                MaterialEntry::Scalar(words) => {
                    Change { keywords: keywords(&key, std::slice::from_ref(words), problems), ..Change::default() }
                }
                MaterialEntry::List(words) => Change { keywords: keywords(&key, words, problems), ..Change::default() },
                MaterialEntry::Map(keys) => Change::read(name, keys, library, problems),
            };
            let pattern = WildMatch::new_case_insensitive(name);
            rules.push(Rule { key, name: name.clone(), pattern, has_matched: Cell::new(false), change });
        }
        Self { rules, names_seen: RefCell::default(), changed: RefCell::default() }
    }

    pub fn apply(&self, asset: &MeshAsset) -> Result<MeshAsset> {
        if self.rules.is_empty() {
            return Ok(asset.clone());
        }
        let mut changed = self.changed.borrow_mut();
        match changed.entry(asset.materials().as_ptr()).or_insert_with(|| self.change_all(asset.materials())) {
            Some(materials) => asset.with_materials(materials.clone()),
            None => Ok(asset.clone()),
        }
    }

    fn change_all(&self, materials: &[Material]) -> Option<Arc<[Material]>> {
        let mut names_seen = self.names_seen.borrow_mut();
        let mut is_changed = false;
        let mut materials = materials.to_vec();
        for material in &mut materials {
            if names_seen.len() < MOST_SUGGESTED {
                names_seen.insert(material.name.clone());
            }
            let mut is_hidden = false;
            let name = material.name.clone();
            for rule in self.rules.iter().filter(|rule| rule.pattern.matches(&name)) {
                rule.has_matched.set(true);
                rule.change.apply(material);
                is_hidden = rule.change.hide.unwrap_or(is_hidden);
                is_changed = true;
            }
            if is_hidden {
                *material = Material { name, opacity: 0.0, ..Material::named("") };
            }
        }
        is_changed.then(|| materials.into())
    }

    /// For when every mesh has been through [`Self::apply`].
    pub fn warn_of_unmatched(&self, problems: &mut Problems) {
        let names = self.names_seen.borrow();
        for rule in self.rules.iter().filter(|rule| !rule.has_matched.get()) {
            let fix = if names.iter().all(String::is_empty) {
                "its materials have no names, so match them with \"*\"".into()
            } else {
                suggest(&rule.name, names.iter().map(String::as_str))
            };
            problems.warn(&rule.key, "no material has this name", fix);
        }
    }

    /// The keys of the entries that name a ramp.
    pub fn ramp_keys(&self) -> impl Iterator<Item = String> {
        self.rules.iter().filter(|rule| rule.change.ramp.is_some()).map(|rule| format!("{}.ramp", rule.key))
    }

    /// Says where a new texture has nothing to be laid by.
    pub fn check_uvs(&self, asset: &MeshAsset, problems: &mut Problems) {
        for rule in self.rules.iter().filter(|rule| rule.change.texture.is_some()) {
            let matches: Vec<bool> =
                asset.mesh.materials().iter().map(|material| rule.pattern.matches(&material.name)).collect();
            let mut faces =
                asset.mesh.triangles().iter().filter(|triangle| matches[triangle.material as usize]).peekable();
            if faces.peek().is_some() && faces.all(|face| face.uvs == [face.uvs[0]; 3]) {
                let cause = "its faces have no texture coordinates to spread it by, so each shows one texel";
                problems.warn(format!("{}.texture", rule.key), cause, "unwrap the model, or give a `color`");
            }
        }
    }
}

impl Change {
    fn read(name: &str, keys: &MaterialKeys, library: Library, problems: &mut Problems) -> Self {
        let key = |member: &str| format!("{KEY}.{name}.{member}");
        if keys.brightness.is_some_and(|brightness| brightness < 0.0) {
            problems.error(key("brightness"), "this cannot be below zero", "write 1 to leave it as it is");
        }
        if keys.gloss.is_some_and(|gloss| !(0.0..=1.0).contains(&gloss)) {
            problems.error(key("gloss"), "this is from 0 to 1", "try 0.4 for paint");
        }
        let emission = keys.emission.as_ref().and_then(|Word(text)| match text.parse::<f32>() {
            Ok(strength) if (0.0..=1e6).contains(&strength) => Some(Emission::Strength(strength)),
            _ => colour(&key("emission"), text, problems).map(Emission::Colour),
        });
        Self {
            replaces_keywords: keys.keywords.is_some(),
            keywords: keywords(&key("keywords"), keys.keywords.as_deref().unwrap_or_default(), problems),
            colour: keys.color.as_ref().and_then(|text| colour(&key("color"), text, problems)),
            texture: texture_input(name, keys).and_then(|input| library.texture(&input, problems)).cloned(),
            brightness: keys.brightness,
            ramp: keys.ramp,
            gloss: keys.gloss,
            emission,
            hide: keys.hide,
        }
    }

    fn apply(&self, material: &mut Material) {
        if self.replaces_keywords {
            material.keywords = Keywords::default();
        }
        for word in &self.keywords {
            material.keywords.add(word);
        }
        if self.colour.is_some() || self.texture.is_some() {
            self.repaint(material);
        }
        material.brightness *= self.brightness.unwrap_or(1.0);
        material.ramp = self.ramp.or(material.ramp);
        if let Some(gloss) = self.gloss {
            material.set_gloss(gloss);
        }
        match self.emission {
            Some(Emission::Colour(colour)) => (material.emission, material.emission_texture) = (colour, None),
            Some(Emission::Strength(strength)) => {
                material.emission = material.diffuse * material.brightness * strength;
                material.emission_texture = material.texture.clone();
            }
            None => {}
        }
    }

    fn repaint(&self, material: &mut Material) {
        let has_holes = material.is_see_through();
        let wrap = material.texture.as_ref().map(|map| map.wrap).unwrap_or_default();
        let image = match (&self.texture, &material.texture) {
            (Some(given), _) => Some(given.clone()),
            (None, Some(own)) if has_holes => Some(Arc::new(own.image.whitened())),
            (None, _) => None,
        };
        if self.texture.is_some() && material.alpha == Alpha::Ignored {
            material.alpha = Alpha::CutBelow(HALF);
        }
        material.texture = image.map(|image| TextureMap { image, wrap });
        material.diffuse = self.colour.unwrap_or(Vec3::ONE);
        material.brightness = 1.0;
        material.vertex_colours = VertexColours::None;
    }
}

/// Each of `texts` has any number of them.
fn keywords(key: &str, texts: &[String], problems: &mut Problems) -> Vec<String> {
    let mut words = Vec::new();
    for text in texts {
        for word in Keywords::join_remaps(text).split([' ', ',']).filter(|word| !word.is_empty()) {
            match KEYWORDS.iter().find(|known| known.eq_ignore_ascii_case(word)) {
                Some(known) => words.push(known.to_string()),
                None => problems.error(key, format!("`{word:.40}` is not a keyword"), suggest(word, KEYWORDS)),
            }
        }
    }
    words
}

/// `#rrggbb` or `#rgb` in sRGB, as linear light.
fn colour(key: &str, text: &str, problems: &mut Problems) -> Option<Vec3> {
    let digits: Option<Vec<u32>> =
        text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16)).collect();
    let [red, green, blue] = match digits.as_deref() {
        Some(&[red, green, blue]) => [red, green, blue].map(|digit| 17 * digit),
        Some(digits @ [_, _, _, _, _, _]) => [0, 2, 4].map(|at| 16 * digits[at] + digits[at + 1]),
        _ => {
            problems.error(key, format!("`{text:.40}` is not a colour"), "write it as \"#606468\", in quotes");
            return None;
        }
    };
    Some(decode_colour([red as u8, green as u8, blue as u8, u8::MAX]).truncate())
}

/// In YAML, `color: #606468` is a key with nothing but a comment after it.
fn check_for_comments(root: &Node, problems: &mut Problems) {
    for material in root.get(KEY).map_or(&[][..], Node::members) {
        for member in material.node.members() {
            if matches!(member.key.as_str(), "color" | "colour" | "emission") && member.node.is_null() {
                let key = format!("{KEY}.{}.{}", material.key, member.key);
                problems.error(key, "this has no value: a `#` begins a comment", "put the colour in quotes");
            }
        }
    }
}
