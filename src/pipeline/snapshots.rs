//! Fails when the examples' pictures or manifests change and [`REVISION`] does not: outputs of the old picture would
//! then be called up to date.
//!
//! After raising it, run the tests with `X7GPU_UPDATE_SNAPSHOTS=1`, and look at `tests/snapshots`.

use super::digest::REVISION;
use super::{Config, Rendered, Renderer, plan};
use crate::format::{Extras, file_digest, indexed_png};
use crate::palette::Dither;
use crate::picture::{Rect, Sprite};
use crate::plan::Assets;
use crate::progress::Progress;
use crate::trace::Backend;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const FOLDER: &str = "tests/snapshots";
const SPRITES_SHOWN: usize = 8;
/// Processors round differently, with and without fused multiplication, and so a few pixels fall the other way.
const MOST_CHANGED_SHARE: f64 = 0.002;

#[derive(Serialize, Deserialize)]
struct Index {
    revision: u32,
    /// By id, the digest of its `object.json`, if it has one.
    manifests: BTreeMap<String, String>,
}

struct Snapshot {
    png: Vec<u8>,
    manifest: String,
}

fn snapshot(rendered: Rendered) -> Snapshot {
    let files = rendered.encode_with(rendered.format(), Extras { png: false, unpacked: true }).unwrap();
    let file = |ending: &str| files.iter().find(|file| file.name.ends_with(ending)).map(|file| file.bytes.clone());
    let manifest = file("object.json").map(|bytes| file_digest("", &bytes)).unwrap_or_default();
    let png = file("atlas.png").unwrap_or_else(|| indexed_png::encode(&column(&rendered.into_sprites().unwrap())));
    Snapshot { png, manifest }
}

/// Some of the sprites, one below the other, each in a cell that has the origin at the same place.
fn column(sprites: &[Sprite]) -> Sprite {
    let shown: Vec<&Sprite> = sprites.iter().step_by(sprites.len().div_ceil(SPRITES_SHOWN) | 1).collect();
    let origin = Rect { x: 0, y: 0, width: 1, height: 1 };
    let cell = shown.iter().map(|sprite| sprite.rect()).fold(origin, Rect::union);
    let mut pixels = Vec::new();
    for sprite in shown {
        for y in (cell.y..).take(cell.height) {
            pixels.extend((cell.x..).take(cell.width).map(|x| sprite.at(x, y)));
        }
    }
    Sprite::new(0, 0, cell.width, pixels).unwrap()
}

fn is_same_picture(one: &[u8], other: &[u8]) -> bool {
    let [one, other] = [one, other].map(|png| image::load_from_memory(png).unwrap().into_rgba8());
    let drawn = one.pixels().filter(|pixel| pixel[3] > 0).count();
    let differs = |a: &[u8; 4], b: &[u8; 4]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 1);
    let changed = one.pixels().zip(other.pixels()).filter(|(a, b)| differs(&a.0, &b.0)).count();
    one.dimensions() == other.dimensions() && changed as f64 <= MOST_CHANGED_SHARE * drawn as f64
}

#[test]
fn the_examples_change_only_with_the_revision() {
    let index_path = Path::new(FOLDER).join("index.json");
    let mut index: Index = serde_json::from_slice(&std::fs::read(&index_path).unwrap()).unwrap();
    let may_update = std::env::var_os("X7GPU_UPDATE_SNAPSHOTS").is_some();
    assert!(may_update || index.revision == REVISION, "set X7GPU_UPDATE_SNAPSHOTS=1 to take this revision's snapshots");

    let renderer = Renderer::new(Backend::Portable).unwrap();
    let entries = walkdir::WalkDir::new("assets").into_iter().flatten();
    let mut checked = 0;
    for entry in entries.filter(|entry| entry.path().file_stem().is_some_and(|stem| stem == "object")) {
        let config = Config::load(entry.path()).unwrap();
        // Error diffusion would spread one pixel's rounding over the whole sprite.
        let plan = plan(&config, &Assets::load(&config).unwrap()).unwrap().with_dither(Dither::BlueNoise);
        let new = snapshot(renderer.render(&plan, &Progress::new()).unwrap());

        let id = config.id();
        let png_path = Path::new(FOLDER).join(format!("{id}.png"));
        // Even when asked to, it takes a new snapshot only of a new revision or a new example.
        if index.revision == REVISION && index.manifests.contains_key(id) {
            assert_eq!(index.manifests[id], new.manifest, "the manifest of {id} has changed: raise REVISION");
            assert!(is_same_picture(&std::fs::read(png_path).unwrap(), &new.png), "{id} has changed: raise REVISION");
        } else {
            assert!(may_update, "set X7GPU_UPDATE_SNAPSHOTS=1 to take a snapshot of {id}");
            std::fs::write(png_path, new.png).unwrap();
            index.manifests.insert(id.into(), new.manifest);
        }
        checked += 1;
    }
    assert_eq!(checked, index.manifests.len());
    if may_update {
        index.revision = REVISION;
        std::fs::write(index_path, serde_json::to_string_pretty(&index).unwrap() + "\n").unwrap();
    }
}
