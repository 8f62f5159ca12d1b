//! A game object: a zip of `object.json` and `images.dat`, with the stamp as its comment.

use super::codec::{Codec, Extras, File, Header, ReadFile, cannot_hold};
use super::deflate::deflate;
use super::first_release::FirstStamp;
use super::images_dat;
use super::stamp::Stamp;
use crate::error::{Problem, Result};
use crate::limits;
use crate::product::{Entry, Images, Metadata};
use std::io::{Cursor, Read, Write};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;

pub const MANIFEST: &str = "object.json";
pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// Dithered pixels hardly repeat, so higher levels cost time and save little.
const COMPRESSION_LEVEL: u32 = 2;

pub(super) struct Parkobj;

fn archive_name(id: &str) -> String {
    format!("{id}.parkobj")
}

fn unpacked_names(id: &str) -> [String; 2] {
    [images_dat::NAME, MANIFEST].map(|member| format!("{id}/{member}"))
}

impl Codec for Parkobj {
    fn folder(&self, _: &str) -> String {
        String::new()
    }

    fn stamped_file(&self, id: &str) -> Option<String> {
        Some(archive_name(id))
    }

    fn is_companion(&self, id: &str, name: &str) -> bool {
        unpacked_names(id).iter().any(|unpacked| unpacked == name)
    }

    fn holds_pixels(&self, name: &str) -> bool {
        name.ends_with(".parkobj")
    }

    fn has_extras(&self, stamp: &Stamp, extras: Extras) -> bool {
        !extras.unpacked || !stamp.files.is_empty()
    }

    fn encode(&self, images: &Images, header: Header) -> Result<Vec<File>> {
        match images {
            Images::Sprites(entries) => encode(entries, header),
            _ => Err(cannot_hold("a .parkobj", "a game object")),
        }
    }

    fn repack(&self, _: &Stamp, read: ReadFile, header: Header) -> Result<Vec<File>> {
        let images = Archive::open(&read(&archive_name(header.id))?)?.read(images_dat::NAME)?;
        encode(&images_dat::decode(&images)?, header)
    }

    fn read_stamp(&self, id: &str, stamped: &[u8], read: ReadFile) -> Option<Stamp> {
        let archive = Archive::open(stamped).ok()?;
        Stamp::from_json(archive.zip.comment()).or_else(|| read_first_stamp(id, stamped, archive, read))
    }
}

fn encode(entries: &[Entry], header: Header) -> Result<Vec<File>> {
    let Metadata::Manifest(manifest) = header.metadata else { return Err(cannot_hold("a .parkobj", "a game object")) };
    let manifest = manifest.to_json(entries);
    let images = images_dat::encode(entries)?;
    let [images_name, manifest_name] = unpacked_names(header.id);
    let unpacked = [File::new(images_name, images), File::new(manifest_name, manifest)];
    let listed = if header.extras.unpacked { &unpacked[..] } else { &[] };
    let stamp = Stamp::new(header.provenance, listed.iter().map(File::as_pair));

    let [images, manifest] = &unpacked;
    let archive = zip(&manifest.bytes, &images.bytes, &stamp.to_json()).expect("two members zip into memory");
    let mut files = if header.extras.unpacked { Vec::from(unpacked) } else { Vec::new() };
    files.push(File::signed(archive_name(header.id), archive));
    Ok(files)
}

/// The same bytes for the same content, on any machine and day.
fn zip(manifest: &[u8], images: &[u8], comment: &str) -> ZipResult<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated).system(zip::System::Unix);
    for (name, content) in [(MANIFEST, manifest), (images_dat::NAME, images)] {
        let stream = deflate(content, COMPRESSION_LEVEL)?;
        writer.start_file(name, options)?;
        // SAFETY: the bytes go where the member's data does, and its length and checksum are theirs. The writer's own
        // compressor is given nothing, and so ends the stream with an empty last block.
        unsafe {
            writer.get_mut().ok_or(ZipError::FileNotFound)?.write_all(&stream.bytes)?;
            writer.set_file_metadata(content.len() as u64, stream.crc32)?;
        }
    }
    writer.set_comment(comment)?;
    Ok(writer.finish()?.into_inner())
}

/// A member that another program put in has the date of its editing, where x7gpu's have none.
fn read_first_stamp(id: &str, stamped: &[u8], mut archive: Archive, read: ReadFile) -> Option<Stamp> {
    let stamp = FirstStamp::from_json(archive.zip.comment())?;
    let members = [archive.read(images_dat::NAME).ok()?, archive.read(MANIFEST).ok()?];
    let [images, manifest] = &members;
    let is_undated =
        |index| archive.zip.by_index(index).is_ok_and(|member| member.last_modified() == Some(Default::default()));
    let is_unchanged =
        (0..2).all(is_undated) && archive.zip.len() == 2 && stamp.has_content(images) && is_as_written(manifest);
    if !is_unchanged {
        return None;
    }
    let name = archive_name(id);
    let unpacked_names = unpacked_names(id);
    let unpacked =
        unpacked_names.iter().zip(&members).filter(|(name, member)| read(name).is_ok_and(|file| file == **member));
    Some(
        stamp
            .migrate(unpacked.map(|(name, bytes)| (name.as_str(), bytes.as_slice())).chain([(name.as_str(), stamped)])),
    )
}

fn is_as_written(manifest: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(manifest).is_ok_and(|json| format!("{json:#}").as_bytes() == manifest)
}

/// Whether this begins as the archives that are made here do, as far as it goes: deflated, dated 1980, manifest first.
pub(super) fn begins_as_own(bytes: &[u8]) -> bool {
    let fields: [(usize, &[u8]); 3] = [(0, SIGNATURE), (8, &[8, 0, 0, 0, 0x21, 0]), (30, MANIFEST.as_bytes())];
    fields.iter().all(|(at, field)| bytes.iter().skip(*at).zip(*field).all(|(found, expected)| found == expected))
}

pub(super) fn is_readable(bytes: &[u8]) -> bool {
    let Ok(mut archive) = Archive::open(bytes) else { return false };
    let names: Vec<String> = archive.zip.file_names().flatten().map(String::from).collect();
    names.iter().all(|name| archive.read(name).is_ok())
}

/// Anyone's `.parkobj`.
pub struct Archive<'a> {
    zip: zip::ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let not_one = |_| Problem::error("this is not a .parkobj, or it is cut short");
        Ok(Self { zip: zip::ZipArchive::new(Cursor::new(file)).map_err(not_one)? })
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let unreadable = |cause: &str| Problem::error(format!("cannot read `{name}` in it: {cause}"));
        let member = self.zip.by_name(name).map_err(|error| match error {
            ZipError::FileNotFound => unreadable("there is no such file"),
            _ => unreadable("it is damaged, encrypted, or compressed in a way that the game does not read"),
        })?;
        let size = member.size();
        if size > limits::FILE_BYTES {
            return Err(unreadable(&format!("it is larger than the limit of {} GB", limits::FILE_BYTES >> 30)).into());
        }
        // Reading past the stated size makes the checksum be checked, and a lie about the size costs one byte.
        let mut content = Vec::new();
        member.take(size + 1).read_to_end(&mut content).map_err(|_| unreadable("it is damaged"))?;
        Ok(content)
    }
}
