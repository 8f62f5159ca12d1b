//! Which files an object is written as, and what can be read back from them.

use super::design::Design;
use super::stamp::{Stamp, content_digest};
use super::{Mode, Options, Workshop};
use crate::config::{Config, Kind};
use crate::error::{Problem, Result};
use crate::input::Blob;
use crate::output::images_dat::{self, Entry};
use crate::output::manifest;
use crate::output::parkobj::{self, IMAGES, MANIFEST};
use crate::output::write::Output;
use std::path::PathBuf;

/// An object's last output, found whole.
pub(super) struct Earlier {
    pub stamp: Stamp,
    pub images: Vec<u8>,
    pub bytes: usize,
    /// Whether the extra files that this run asks for are there too.
    pub complete: bool,
}

/// The files to write, with the one that holds the stamp last.
pub(super) struct Package {
    pub files: Vec<Output>,
    /// The size to report.
    pub bytes: usize,
}

impl Workshop {
    pub(super) fn directory(&self, config: &Config) -> PathBuf {
        let configured = config.common.output_directory.as_ref().map(|directory| {
            let path = PathBuf::from(directory.replace('\\', "/"));
            path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or(path)
        });
        self.options.output.clone().or(configured).unwrap_or_default()
    }

    fn folder(&self, config: &Config) -> PathBuf {
        self.directory(config).join(config.id())
    }

    /// The `.parkobj`, or the folder of files.
    pub(super) fn destination(&self, config: &Config) -> PathBuf {
        match config.kind().object_type() {
            Some(_) => self.directory(config).join(format!("{}.parkobj", config.id())),
            None => self.folder(config),
        }
    }

    /// `None` if there is none, or it is damaged or not x7gpu's.
    pub(super) fn earlier(&self, config: &Config) -> Option<Earlier> {
        let (Options { png, unpacked, .. }, folder) = (&self.options, self.folder(config));
        if config.kind() == Kind::Sheet {
            return super::sheet::earlier(&folder);
        }
        let read = |path: PathBuf| Blob::read(&path).ok().map(|file| file.bytes);
        let earlier = if config.kind().object_type().is_some() {
            let file = read(self.destination(config))?;
            let mut archive = parkobj::Archive::open(&file).ok()?;
            let (images, manifest) = (archive.read(IMAGES).ok()?, archive.read(MANIFEST).ok()?);
            let complete = !unpacked
                || read(folder.join(IMAGES)).as_ref() == Some(&images) && read(folder.join(MANIFEST)) == Some(manifest);
            Earlier { stamp: serde_json::from_slice(archive.comment()).ok()?, images, bytes: file.len(), complete }
        } else {
            #[derive(serde::Deserialize)]
            struct Listing {
                x7gpu: Stamp,
                images: Vec<Line>,
            }
            #[derive(serde::Deserialize)]
            struct Line {
                path: Option<String>,
            }
            let listing: Listing = serde_json::from_slice(&read(folder.join(manifest::NAME))?).ok()?;
            let complete = !png
                || listing.images.iter().all(|line| line.path.as_ref().is_some_and(|path| folder.join(path).is_file()));
            let images = read(folder.join(IMAGES))?;
            Earlier { stamp: listing.x7gpu, bytes: images.len(), images, complete }
        };
        (earlier.stamp.content == content_digest(&earlier.images)).then_some(earlier)
    }

    pub(super) fn package(&self, config: &Config, design: &Design, entries: &[Entry], stamp: Stamp) -> Result<Package> {
        let images = images_dat::encode(entries)?;
        let stamp =
            serde_json::to_string(&Stamp { content: content_digest(&images), ..stamp }).expect("plain data serializes");
        let folder = self.folder(config);
        let file = |name: &str, content| Output { path: folder.join(name), content };
        if let Some(manifest) = design.blueprint.manifest_bytes(entries) {
            let archive =
                Output { path: self.destination(config), content: parkobj::encode(&manifest, &images, &stamp) };
            let bytes = archive.content.len();
            let unpacked =
                [file(IMAGES, images), file(MANIFEST, manifest)].into_iter().filter(|_| self.options.unpacked);
            return Ok(Package { files: unpacked.chain([archive]).collect(), bytes });
        }
        let listing = folder.join(manifest::NAME);
        if self.options.png
            && self.options.mode != Mode::Force
            && Blob::read(&listing).is_ok_and(|file| !file.text().contains("\"x7gpu\""))
        {
            let problem =
                Problem::error("these pictures were not rendered, and may have been retouched").in_file(&listing);
            return Err(problem.with_fix("choose another output with `-o`, or pass `--force`").into());
        }
        let bytes = images.len();
        let files =
            [file(IMAGES, images)].into_iter().chain(manifest::files(&folder, entries, self.options.png, Some(&stamp)));
        Ok(Package { files: files.collect(), bytes })
    }
}
