//! Finished images, anyone's: reading them, and taking them to PNGs and back.

use crate::config::{Document, ListedImage};
use crate::error::{Problem, Result};
use crate::input::{Blob, find};
use crate::limits;
use crate::output::images_dat::{self, Encoding, Entry};
use crate::output::parkobj::{Archive, IMAGES, MANIFEST};
use crate::output::write::{Protected, write_all, write_new};
use crate::output::{indexed_png, manifest};
use crate::palette::{Dither, Palette, Quantizer, Sprite, frame_from};
use crate::scene::Rect;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The images of a file.
#[derive(Debug, Clone)]
pub struct Images {
    /// In order.
    pub entries: Vec<Entry>,
    /// A `.parkobj`'s id and object type.
    pub object: Option<(String, String)>,
    /// Names the images that are borrowed from the original games. They are blank here.
    pub warnings: Vec<Problem>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

/// What a list's item names, decoded once for all the items that do.
enum Source {
    Picture(Sprite),
    Container(Vec<Entry>),
}

impl Images {
    /// Reads an `images.dat` or a `.parkobj`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = Blob::read(path.as_ref())?;
        let plain = |bytes: &[u8]| {
            Ok(Self {
                entries: images_dat::decode(bytes)?,
                object: None,
                warnings: Vec::new(),
                inputs: vec![file.path.clone()],
            })
        };
        let object = || {
            let mut archive = Archive::open(&file.bytes)?;
            // The game allows comments in a manifest, and JSON does not.
            let document = match Document::parse(Blob::new(&file.path.join(MANIFEST), archive.read(MANIFEST)?)) {
                Ok(document) => document,
                Err(error) => return archive.read(IMAGES).map_err(|_| error).and_then(|bytes| plain(&bytes)),
            };
            let text = |key| document.root.get(key).and_then(|node| node.text()).unwrap_or_default().to_owned();
            let listed = Self::from_list(&document, |name| Ok(Blob::new(&file.path.join(name), archive.read(name)?)))?;
            Ok(Self { object: Some((text("id"), text("objectType"))), inputs: vec![file.path.clone()], ..listed })
        };
        if file.bytes.starts_with(b"PK\x03\x04") { object() } else { plain(&file.bytes) }
            .map_err(|error| error.in_file(&file.path))
    }

    /// Reads the PNGs that a `sprites.json`, or any `openrct2 sprite build` manifest, lists.
    pub fn from_manifest(path: impl AsRef<Path>) -> Result<Self> {
        let document = Document::read(path.as_ref())?;
        Self::from_list(&document, |name| Blob::read(&find(name, &[document.file.folder()])?))
    }

    fn from_list(document: &Document, mut read: impl FnMut(&str) -> Result<Blob>) -> Result<Self> {
        let mut images =
            Self { entries: Vec::new(), object: None, warnings: Vec::new(), inputs: vec![document.file.path.clone()] };
        let (mut sources, mut pixels) = (HashMap::new(), 0.0);
        for (key, item) in document.image_list()? {
            let first = images.entries.len();
            let result = images.add(&item, &mut sources, &mut read).and_then(|()| {
                pixels += images.entries[first..].iter().map(|entry| entry.sprite.pixels().len() as f64).sum::<f64>();
                Ok(images_dat::check_size(images.entries.len(), pixels)?)
            });
            let locate = |problem: Problem| {
                if problem.file().is_some() { problem } else { document.locate(problem.at_key(&key)) }
            };
            result.map_err(|error| crate::Error::Input(error.problems().into_iter().map(locate).collect()))?;
        }
        Ok(images)
    }

    fn add(
        &mut self,
        item: &ListedImage,
        sources: &mut HashMap<String, Source>,
        read: &mut impl FnMut(&str) -> Result<Blob>,
    ) -> Result<()> {
        let path = item.path.as_deref().ok_or_else(|| {
            Problem::error("this image has no `path`").with_fix("render with `--png`, or use `x7gpu extract`")
        })?;
        let (name, range) = path
            .strip_suffix(']')
            .and_then(|rest| rest.rsplit_once('['))
            .filter(|_| path.starts_with('$'))
            .unwrap_or((path, ""));
        let (has_range, (from, to)) = (!range.is_empty(), range.split_once("..").unwrap_or((range, range)));
        let range = from
            .parse::<usize>()
            .ok()
            .zip(to.parse::<usize>().ok())
            .filter(|(from, to)| from <= to && to - from < limits::SPRITES);
        if has_range && range.is_none() {
            return Err(Problem::error("this range cannot be read")
                .with_fix("write `[FIRST..LAST]` or `[ONE]`")
                .into());
        }
        let container = name.strip_prefix("$LGX:");
        if container.is_none() && (name.is_empty() || name.starts_with('$')) {
            self.warnings.extend(
                (!name.is_empty())
                    .then(|| Problem::warning(format!("`{path}` is in the original game's files, and is blank here"))),
            );
            self.entries.extend(vec![Sprite::blank().into(); range.map_or(1, |(from, to)| to - from + 1)]);
            return Ok(());
        }
        if !sources.contains_key(name) {
            let file = read(container.unwrap_or(name))?;
            let source = if container.is_some() {
                images_dat::decode(&file.bytes).map(Source::Container)
            } else {
                sprite_of(&file).map(Source::Picture)
            };
            sources.insert(name.into(), source.map_err(|error| error.in_file(&file.path))?);
            self.inputs.push(file.path);
        }
        let mut added: Vec<Entry> = match (&sources[name], range) {
            (Source::Container(all), Some((from, to))) => {
                let past =
                    || Problem::warning(format!("`{path}` runs past its {} images; the rest are blank", all.len()));
                self.warnings.extend((to >= all.len()).then(past));
                (from..=to).map(|index| all.get(index).cloned().unwrap_or(Sprite::blank().into())).collect()
            }
            (Source::Container(all), None) => all.clone(),
            (Source::Picture(whole), _) => vec![cut(whole, item)?],
        };
        for Entry { sprite, .. } in &mut added {
            (sprite.x, sprite.y) = (item.x.unwrap_or(sprite.x), item.y.unwrap_or(sprite.y));
        }
        self.entries.extend(added);
        Ok(())
    }

    /// Writes a PNG of each, and a `sprites.json` that lists them. Files that are there, perhaps retouched, stay unless `overwrite`.
    pub fn extract(&self, folder: &Path, overwrite: bool) -> Result<()> {
        let files = manifest::files(folder, &self.entries, true, None);
        self.inputs.iter().collect::<Protected>().check(&files)?;
        if overwrite { write_all(&files) } else { write_new(&files, "choose another folder, or pass `--force`") }
    }
}

/// Keeps indices if it has the game's palette; else matches colours, exactly where it can.
fn sprite_of(file: &Blob) -> Result<Sprite> {
    indexed_png::decode(&file.bytes)?.map_or_else(|| Ok(Sprite::matched(&file.picture()?)), Ok)
}

fn cut(whole: &Sprite, item: &ListedImage) -> Result<Entry> {
    let side = |given: Option<u16>, start: u16, all: usize| {
        given.filter(|&side| side > 0).map_or(all.saturating_sub(start.into()), usize::from)
    };
    let rect = Rect {
        x: item.src_x.into(),
        y: item.src_y.into(),
        width: side(item.src_width, item.src_x, whole.width()),
        height: side(item.src_height, item.src_y, whole.height()),
    };
    if rect.union(whole.rect()) != whole.rect() || rect.width * rect.height == 0 {
        return Err(Problem::error(format!(
            "this part lies outside the picture, which is {} x {}",
            whole.width(),
            whole.height()
        ))
        .into());
    }
    let sprite = Sprite::from_fn(Rect { x: 0, y: 0, ..rect }, |x, y| whole.at(rect.x + x, rect.y + y));
    Ok(Entry {
        sprite,
        encoding: if item.format.as_deref() == Some("raw") { Encoding::Raw } else { Encoding::RunLength },
    })
}

/// A picture file as a PNG in `palette`, at its own size. In the game's, only the fixed colours are used.
pub fn convert(picture: impl AsRef<Path>, palette: &Palette, dither: Dither) -> Result<Vec<u8>> {
    palette.check_size()?;
    let picture = Blob::read(picture.as_ref())?.picture()?;
    let bytes = match palette {
        Palette::TrueColour => picture.to_vec(),
        _ => Quantizer { swatches: &palette.swatches(false), dither, stability: 0.0 }
            .uncropped(frame_from(&picture))
            .pixels()
            .into(),
    };
    Ok(indexed_png::encode_with(picture.width() as usize, &bytes, palette.entries()))
}
