//! A sheet's files: writing them, and recognising them again.

use super::package::{Earlier, Package};
use super::stamp::{Stamp, content_digest};
use crate::config::{Config, Pass, Spec};
use crate::error::Result;
use crate::input::Blob;
use crate::object::{Finished, Sheet};
use crate::output::atlas;
use crate::output::write::Output;
use serde_json::{Value, json};
use std::path::Path;

const INDEX: &str = "atlas.json";

/// The files that go with the first page's JSON, in a fixed order.
fn companions(folder: &Path, index: &Value) -> Option<Vec<Vec<u8>>> {
    let read = |name: &Value| Some(Blob::read(&folder.join(name.as_str()?)).ok()?.bytes);
    let pictures = |page: &Value| {
        [&page["meta"]["image"]]
            .into_iter()
            .chain(page["meta"]["passes"].as_object()?.values())
            .map(read)
            .collect::<Option<Vec<_>>>()
    };
    let mut files = pictures(index)?;
    for name in index["meta"]["related_multi_packs"].as_array().into_iter().flatten() {
        let page = read(name)?;
        files.extend(pictures(&serde_json::from_slice(&page).ok()?)?);
        files.push(page);
    }
    Some(files)
}

/// Its `images` are the first page's JSON, which is all that a repack rewrites.
pub(super) fn earlier(folder: &Path) -> Option<Earlier> {
    let images = Blob::read(&folder.join(INDEX)).ok()?.bytes;
    let index: Value = serde_json::from_slice(&images).ok()?;
    let (stamp, content): (Stamp, _) =
        (serde_json::from_value(index["meta"]["x7gpu"].clone()).ok()?, companions(folder, &index)?.concat());
    (stamp.content == content_digest(&content)).then_some(Earlier {
        stamp,
        images,
        bytes: content.len(),
        complete: true,
    })
}

fn stamped(config: &Config, folder: &Path, mut index: Value, stamp: &Stamp) -> Output {
    let tags = if let Spec::Sheet(spec) = &config.spec { spec.tags.as_ref() } else { None };
    index["meta"]["tags"] = json!(tags);
    index["meta"]["x7gpu"] = json!(stamp);
    Output { path: folder.join(INDEX), content: format!("{index}\n").into() }
}

pub(super) fn repackage(config: &Config, folder: &Path, earlier: &Earlier, stamp: Stamp) -> Package {
    let index = serde_json::from_slice(&earlier.images).unwrap_or_default();
    Package {
        files: vec![stamped(config, folder, index, &Stamp { content: earlier.stamp.content.clone(), ..stamp })],
        bytes: earlier.bytes,
    }
}

pub(super) fn package(
    config: &Config,
    folder: &Path,
    sheet: &Sheet,
    finished: &Finished,
    stamp: Stamp,
) -> Result<Package> {
    let passes: Vec<&str> =
        sheet.passes.iter().map(|pass| if *pass == Pass::Depth { "depth" } else { "normal" }).collect();
    let pages =
        atlas::encode(&finished.frames, sheet.page_size, sheet.palette.entries(), &passes, sheet.describe(finished))?;
    let (mut files, mut index) = (Vec::new(), None);
    for atlas::Page { name, json, pictures } in pages {
        files.extend(pictures.into_iter().map(|(name, content)| Output { path: folder.join(name), content }));
        match index {
            None => index = Some(json),
            Some(_) => files.push(Output { path: folder.join(name + ".json"), content: format!("{json}\n").into() }),
        }
    }
    let content = files.iter().map(|file| &file.content[..]).collect::<Vec<_>>().concat();
    files.push(stamped(
        config,
        folder,
        index.unwrap_or_default(),
        &Stamp { content: content_digest(&content), ..stamp },
    ));
    Ok(Package { files, bytes: content.len() })
}
