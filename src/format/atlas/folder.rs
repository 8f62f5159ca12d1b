//! An atlas's files. The first page's JSON has the tags and the stamp, and names the other pages.

use super::packing::lay_out_pages;
use super::page::{Page, PageJson};
use crate::error::{Problem, Result};
use crate::format::codec::{Codec, Extras, File, Header, ReadFile, cannot_hold};
use crate::format::first_release::FirstStamp;
use crate::format::seal;
use crate::format::stamp::Stamp;
use crate::product::{Atlas, Images, Metadata};
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

pub const INDEX: &str = "atlas.json";
pub const OPENING: &str = "{\"frames\":{\"";
/// Pages are painted side by side, up to this many pixels between them.
const PIXELS_AT_ONCE: usize = 1 << 28;

pub struct AtlasFolder;

impl Codec for AtlasFolder {
    fn folder(&self, id: &str) -> String {
        id.into()
    }

    fn stamped_file(&self, _: &str) -> Option<String> {
        Some(INDEX.into())
    }

    fn is_companion(&self, _: &str, name: &str) -> bool {
        // `atlas`, any page number, any pass, and the ending: not a copy that somebody has kept as `atlas-old.png`.
        let Some((stem, ending)) = name.split_once('.') else { return false };
        let is_page = stem == "atlas" || stem.strip_prefix("atlas-").is_some_and(|page| page.parse::<u32>().is_ok());
        let is_pass = ending.strip_suffix(".png").is_some_and(|pass| Atlas::PASSES.contains(&pass));
        is_page && name != INDEX && (is_pass || ["json", "png"].contains(&ending))
    }

    fn holds_pixels(&self, name: &str) -> bool {
        name != INDEX
    }

    fn has_extras(&self, _: &Stamp, _: Extras) -> bool {
        true
    }

    fn encode(&self, images: &Images, header: Header) -> Result<Vec<File>> {
        match images {
            Images::Atlas(atlas) if !atlas.frames.is_empty() => encode(atlas, header),
            _ => Err(cannot_hold("an atlas", "the frames of a sheet")),
        }
    }

    fn repack(&self, earlier: &Stamp, read: ReadFile, header: Header) -> Result<Vec<File>> {
        let index = serde_json::from_slice(&read(INDEX)?).map_err(|_| Problem::error("its atlas.json is damaged"))?;
        let names = earlier.files.keys().filter(|name| *name != INDEX);
        let companions = names.map(|name| Ok(File::new(name, read(name)?))).collect::<Result<_>>()?;
        Ok(with_index(companions, index, header))
    }

    fn read_stamp(&self, _: &str, stamped: &[u8], read: ReadFile) -> Option<Stamp> {
        let index: PageJson = serde_json::from_slice(stamped).ok()?;
        let stamp = index.meta.get("x7gpu")?.get().as_bytes();
        Stamp::from_json(stamp).or_else(|| read_first_stamp(FirstStamp::from_json(stamp)?, stamped, read))
    }
}

fn encode(atlas: &Atlas, header: Header) -> Result<Vec<File>> {
    let layouts = lay_out_pages(&atlas.frames, atlas.page_size)?;
    let pages: Vec<Page> = layouts.iter().enumerate().map(|(number, layout)| Page { atlas, number, layout }).collect();
    let files_of = |page: &Page| {
        let mut files = page.pictures();
        if page.number > 0 {
            let mut json = page.json();
            json.set_meta("x7gpu", &seal::UNSIGNED);
            files.push(File::signed(page.json_name(), json.to_bytes()));
        }
        files
    };
    let mut companions = Vec::new();
    for some in pages.chunks((PIXELS_AT_ONCE / atlas.page_size.pow(2)).max(1)) {
        companions.par_extend(some.par_iter().flat_map_iter(files_of));
    }

    let mut index = pages[0].json();
    if pages.len() > 1 {
        index.set_meta("related_multi_packs", &pages[1..].iter().map(Page::json_name).collect::<Vec<_>>());
    }
    for (key, value) in &atlas.meta {
        index.set_meta(key, value);
    }
    Ok(with_index(companions, index, header))
}

fn with_index(mut files: Vec<File>, mut index: PageJson, header: Header) -> Vec<File> {
    let tags: Option<&RawValue> = match header.metadata {
        Metadata::Tags(json) => serde_json::from_str(json).ok(),
        _ => None,
    };
    index.set_meta("tags", &tags);
    index.set_meta("x7gpu", &Stamp::new(header.provenance, files.iter().map(File::as_pair)));
    files.push(File::signed(INDEX, index.to_bytes()));
    files
}

/// The files that a page's JSON names.
#[derive(Deserialize)]
struct NamedFiles {
    image: String,
    passes: IndexMap<String, String>,
    #[serde(default)]
    related_multi_packs: Vec<String>,
}

impl NamedFiles {
    fn of(page: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Outer {
            meta: NamedFiles,
        }
        serde_json::from_slice::<Outer>(page).ok().map(|page| page.meta)
    }

    fn pictures(&self) -> impl Iterator<Item = String> {
        [&self.image].into_iter().chain(self.passes.values()).cloned()
    }
}

/// Its `content` covers all the other files, one after another.
fn read_first_stamp(stamp: FirstStamp, stamped: &[u8], read: ReadFile) -> Option<Stamp> {
    let as_written = serde_json::from_slice::<serde_json::Value>(stamped).ok()?.to_string();
    if as_written.as_bytes() != stamped.trim_ascii_end() {
        return None;
    }
    let first_page = NamedFiles::of(stamped)?;
    let mut names: Vec<String> = first_page.pictures().collect();
    for name in first_page.related_multi_packs {
        let page = read(&name).ok().and_then(|page| NamedFiles::of(&page));
        names.extend(page.iter().flat_map(NamedFiles::pictures));
        names.push(name);
    }
    let contents: Vec<Vec<u8>> = names.iter().map(|name| read(name).unwrap_or_default()).collect();
    if !stamp.has_content(&contents.concat()) {
        // Any of them may be the one that was changed, so none is vouched for.
        names.clear();
    }
    let companions = names.iter().zip(&contents).map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    Some(stamp.without_layout().migrate(companions.chain([(INDEX, stamped)])))
}
