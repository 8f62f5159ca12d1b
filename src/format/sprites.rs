//! A folder of `images.dat` and `sprites.json`. The JSON has each sprite's size and offsets, in the form that
//! `openrct2 sprite build` takes, and the stamp.

use super::codec::{Codec, Extras, File, Header, ReadFile, cannot_hold};
use super::first_release::FirstStamp;
use super::stamp::{Provenance, Stamp};
use super::{images_dat, indexed_png};
use crate::error::{Problem, Result};
use crate::product::{Encoding, Entry, Images};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub const NAME: &str = "sprites.json";
pub(super) const OPENING: &str = "{\n  \"x7gpu\": ";

/// The game refuses a PNG that is wider or higher.
const LARGEST_IMPORTED_SIDE: usize = 256;

pub(super) struct SpriteFolder;

fn png_name(index: usize) -> String {
    format!("{index:04}.png")
}

impl Codec for SpriteFolder {
    fn folder(&self, id: &str) -> String {
        id.into()
    }

    fn stamped_file(&self, _: &str) -> Option<String> {
        Some(NAME.into())
    }

    fn is_companion(&self, _: &str, name: &str) -> bool {
        let number = name.strip_suffix(".png").and_then(|stem| stem.parse().ok());
        name == images_dat::NAME || number.is_some_and(|number| png_name(number) == name)
    }

    fn holds_pixels(&self, name: &str) -> bool {
        name == images_dat::NAME
    }

    fn has_extras(&self, stamp: &Stamp, extras: Extras) -> bool {
        !extras.png || stamp.files.contains_key(&png_name(0))
    }

    fn warning(&self, provenance: &Provenance, extras: Extras) -> Option<Problem> {
        let side = provenance.largest_side;
        (extras.png && side > LARGEST_IMPORTED_SIDE).then(|| {
            let cause = format!(
                "a sprite is {side} pixels across, and `openrct2 sprite build` takes at most {LARGEST_IMPORTED_SIDE}"
            );
            Problem::warning(cause).with_fix("use the images.dat, or `x7gpu pack`")
        })
    }

    fn encode(&self, images: &Images, header: Header) -> Result<Vec<File>> {
        match images {
            Images::Sprites(entries) => encode(entries, header),
            _ => Err(cannot_hold("an images.dat", "numbered sprites")),
        }
    }

    fn repack(&self, _: &Stamp, read: ReadFile, header: Header) -> Result<Vec<File>> {
        encode(&images_dat::decode(&read(images_dat::NAME)?)?, header)
    }

    fn read_stamp(&self, _: &str, stamped: &[u8], read: ReadFile) -> Option<Stamp> {
        #[derive(Deserialize)]
        struct Listing<'a> {
            #[serde(borrow)]
            x7gpu: &'a RawValue,
        }
        let stamp = serde_json::from_slice::<Listing>(stamped).ok()?.x7gpu.get();
        Stamp::from_json(stamp.as_bytes()).or_else(|| read_first_stamp(stamp, stamped, read))
    }
}

fn encode(entries: &[Entry], header: Header) -> Result<Vec<File>> {
    let mut files = vec![File::new(images_dat::NAME, images_dat::encode(entries)?)];
    if header.extras.png {
        files.extend(pngs(entries));
    }
    let stamp = Stamp::new(header.provenance, files.iter().map(File::as_pair));
    files.push(File::signed(NAME, listing(entries, header.extras.png, &stamp.to_json())));
    Ok(files)
}

/// The PNGs and their `sprites.json`, with no `images.dat`.
pub fn extracted(entries: &[Entry]) -> Vec<File> {
    let mut files = pngs(entries);
    let stamp = Stamp::new(None, files.iter().map(File::as_pair));
    files.push(File::signed(NAME, listing(entries, true, &stamp.to_json())));
    files
}

fn pngs(entries: &[Entry]) -> Vec<File> {
    let png = |(index, entry): (usize, &Entry)| File::signed(png_name(index), indexed_png::encode(&entry.sprite));
    entries.par_iter().enumerate().map(png).collect()
}

#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    x: i16,
    y: i16,
    width: usize,
    height: usize,
    /// Without it, the game's tool matches pixels by colour, and loses the remap windows.
    palette: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
}

/// One sprite to a line.
fn listing(entries: &[Entry], has_pngs: bool, stamp: &str) -> Vec<u8> {
    let line = |(index, Entry { sprite, encoding }): (usize, &Entry)| {
        let line = Line {
            path: has_pngs.then(|| png_name(index)),
            x: sprite.x,
            y: sprite.y,
            width: sprite.width(),
            height: sprite.height(),
            palette: "keep",
            format: (*encoding == Encoding::Raw).then_some("raw"),
        };
        serde_json::to_string(&line).expect("plain data serializes")
    };
    let lines: Vec<String> = entries.iter().enumerate().map(line).collect();
    format!("{OPENING}{stamp},\n  \"images\": [\n    {}\n  ]\n}}\n", lines.join(",\n    ")).into()
}

fn read_first_stamp(stamp_json: &str, stamped: &[u8], read: ReadFile) -> Option<Stamp> {
    let stamp = FirstStamp::from_json(stamp_json.as_bytes())?;
    let Some(images) = read(images_dat::NAME).ok().filter(|images| stamp.has_content(images)) else {
        // There is nothing left to compare the listing with, and nothing that it describes.
        return Some(stamp.migrate([(NAME, stamped), (images_dat::NAME, &[])]));
    };
    let entries = images_dat::decode(&images).ok()?;
    let is_written = |has_pngs: &bool| {
        listing(&entries, *has_pngs, stamp_json).iter().eq(stamped.iter().filter(|&&byte| byte != b'\r'))
    };
    let has_pngs = [false, true].into_iter().find(is_written)?;
    let mut files = vec![File::new(images_dat::NAME, images), File::new(NAME, stamped.into())];
    if has_pngs {
        let png = |(index, entry): (usize, &Entry)| File::new(png_name(index), indexed_png::encode(&entry.sprite));
        files.extend(entries.iter().enumerate().map(png));
    }
    Some(stamp.migrate(files.iter().map(File::as_pair)))
}
