//! Reads finished images, anyone's: an `images.dat`, a `.parkobj`, or the PNGs that a manifest lists.

use crate::config::{Document, ListedImage, Node, Syntax, image_list};
use crate::error::{Problem, Result};
use crate::format::parkobj::{self, Archive};
use crate::format::{images_dat, indexed_png};
use crate::input::{Blob, Disk, find};
use crate::limits;
use crate::palette::matched;
use crate::picture::{Rect, Sprite};
use crate::product::{Encoding, Entry};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// A manifest names an `images.dat` so; any other name that begins with `$` is in the original game's files.
const CONTAINER_PREFIX: &str = "$LGX:";

#[derive(Default)]
pub struct ImageFile {
    /// In order.
    pub entries: Vec<Entry>,
    /// For a `.parkobj`.
    pub object: Option<ObjectName>,
    /// Names the images that are borrowed from the original games. They are blank here.
    pub warnings: Vec<Problem>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

pub struct ObjectName {
    pub id: String,
    pub object_type: String,
}

impl ImageFile {
    /// Reads an `images.dat` or a `.parkobj`.
    pub fn read(path: &Path) -> Result<Self> {
        let file = Blob::read(path)?;
        let images = if file.bytes.starts_with(parkobj::SIGNATURE) {
            Self::of_object(&file)
        } else {
            Self::of_container(&file.bytes)
        };
        Ok(Self { inputs: vec![path.into()], ..images.map_err(|error| error.in_file(path))? })
    }

    /// Reads the PNGs that a `sprites.json`, or any `openrct2 sprite build` manifest, lists.
    pub fn from_manifest(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        read_list(&document, &mut |name| Blob::read(&find(&Disk::default(), name, &[document.file().folder()])?))
    }

    fn of_container(bytes: &[u8]) -> Result<Self> {
        Ok(Self { entries: images_dat::decode(bytes)?, ..Self::default() })
    }

    fn of_object(file: &Blob) -> Result<Self> {
        let mut archive = Archive::open(&file.bytes)?;
        let mut read = |name: &str| Ok(Blob::new(&file.path.join(name), archive.read(name)?));
        let document = match Document::parse(read(parkobj::MANIFEST)?, Syntax::Json) {
            Ok(document) => document,
            // The game allows comments in a manifest, and JSON does not.
            Err(error) => return Self::of_container(&read(images_dat::NAME).map_err(|_| error)?.bytes),
        };
        let text = |key| document.root.get(key).and_then(Node::text).unwrap_or_default().to_owned();
        let object = ObjectName { id: text("id"), object_type: text("objectType") };
        Ok(Self { object: Some(object), ..read_list(&document, &mut read)? })
    }
}

type ReadNamed<'a> = &'a mut dyn FnMut(&str) -> Result<Blob>;

fn read_list(document: &Document, read: ReadNamed) -> Result<ImageFile> {
    let images = ImageFile { inputs: vec![document.file().path.clone()], ..ImageFile::default() };
    let mut reader = ListReader { images, read, decoded: HashMap::new(), pixels: 0.0 };
    for (key, item) in image_list(document)? {
        let at_item = |problem: Problem| if problem.file().is_some() { problem } else { problem.at_key(&key) };
        reader.add(&item).map_err(|error| document.locate_error(error.map_problems(at_item)))?;
    }
    Ok(reader.images)
}

struct ListReader<'a> {
    images: ImageFile,
    read: ReadNamed<'a>,
    /// Each file is decoded once for all the items that name it. A picture is a list of one.
    decoded: HashMap<String, Vec<Entry>>,
    pixels: f64,
}

impl ListReader<'_> {
    fn add(&mut self, item: &ListedImage) -> Result<()> {
        let no_path =
            || Problem::error("this image has no `path`").with_fix("render with `--png`, or use `x7gpu extract`");
        let path = item.path.as_deref().ok_or_else(no_path)?;
        let (name, range) = split_range(path)?;
        let mut entries = if name.starts_with(CONTAINER_PREFIX) {
            self.container_entries(path, name, range)?
        } else if name.is_empty() || name.starts_with('$') {
            if !name.is_empty() {
                let cause = format!("`{path}` is in the original game's files, and is blank here");
                self.images.warnings.push(Problem::warning(cause));
            }
            vec![Sprite::blank().into(); range.map_or(1, Iterator::count)]
        } else {
            vec![cut(&self.decode(name)?[0].sprite, item)?]
        };
        for Entry { sprite, .. } in &mut entries {
            sprite.x = item.x.unwrap_or(sprite.x);
            sprite.y = item.y.unwrap_or(sprite.y);
            self.pixels += sprite.pixels().len() as f64;
        }
        self.images.entries.extend(entries);
        Ok(images_dat::check_size(self.images.entries.len(), self.pixels)?)
    }

    fn container_entries(
        &mut self,
        path: &str,
        name: &str,
        range: Option<RangeInclusive<usize>>,
    ) -> Result<Vec<Entry>> {
        let all = self.decode(name)?;
        let Some(range) = range else { return Ok(all.into()) };
        let count = all.len();
        let entries = range.clone().map(|index| all.get(index).cloned().unwrap_or(Sprite::blank().into())).collect();
        if *range.end() >= count {
            self.images
                .warnings
                .push(Problem::warning(format!("`{path}` runs past its {count} images; the rest are blank")));
        }
        Ok(entries)
    }

    fn decode(&mut self, name: &str) -> Result<&[Entry]> {
        if !self.decoded.contains_key(name) {
            let container = name.strip_prefix(CONTAINER_PREFIX);
            let file = (self.read)(container.unwrap_or(name))?;
            let entries = match container {
                Some(_) => images_dat::decode(&file.bytes),
                None => sprite_of(&file).map(|sprite| vec![sprite.into()]),
            };
            self.decoded.insert(name.into(), entries.map_err(|error| error.in_file(&file.path))?);
            self.images.inputs.push(file.path);
        }
        Ok(&self.decoded[name])
    }
}

/// Splits `$NAME[3..7]` or `$NAME[3]`. Brackets in the name of a picture are part of it.
fn split_range(path: &str) -> Result<(&str, Option<RangeInclusive<usize>>), Problem> {
    if !path.starts_with('$') {
        return Ok((path, None));
    }
    let bracketed = path.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let Some((name, range)) = bracketed else { return Ok((path, None)) };
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    match (first.parse::<usize>(), last.parse::<usize>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < limits::SPRITES => Ok((name, Some(first..=last))),
        _ if range.is_empty() => Ok((name, None)),
        _ => Err(Problem::error("this range cannot be read").with_fix("write `[FIRST..LAST]` or `[ONE]`")),
    }
}

/// Keeps indices if it has the game's palette; else matches colours, exactly where it can.
fn sprite_of(file: &Blob) -> Result<Sprite> {
    match indexed_png::decode(&file.bytes)? {
        Some(sprite) => Ok(sprite),
        None => Ok(matched(&file.picture()?)),
    }
}

/// The part of a picture that an item asks for: by default, from its corner to the far edges.
fn cut(whole: &Sprite, item: &ListedImage) -> Result<Entry, Problem> {
    let side = |given: Option<u16>, start: u16, all: usize| match given {
        Some(side @ 1..) => side.into(),
        _ => all.saturating_sub(start.into()),
    };
    let part = Rect {
        x: item.src_x.into(),
        y: item.src_y.into(),
        width: side(item.src_width, item.src_x, whole.width()),
        height: side(item.src_height, item.src_y, whole.height()),
    };
    if part.union(whole.rect()) != whole.rect() || part.area() == 0 {
        let cause = format!("this part lies outside the picture, which is {} x {}", whole.width(), whole.height());
        return Err(Problem::error(cause));
    }
    Ok(Entry {
        sprite: Sprite::from_fn(Rect::of_size(part.width, part.height), |x, y| whole.at(part.x + x, part.y + y)),
        encoding: if item.format.as_deref() == Some("raw") { Encoding::Raw } else { Encoding::RunLength },
    })
}
