//! The other files that a scene may use, found without Blender, so that an unchanged scene needs none.
//!
//! All these formats hold paths as plain text. So this takes every run of text that ends as a file's name does. That
//! may give too many, such as a picture that no material uses, and those do no harm. It may also miss some, such as the
//! tiles of a UDIM picture. Blender says afterwards which files it used, and an object that has one that was missed is
//! never taken to be up to date.

use super::header::Header;
use indexmap::IndexSet;

/// The blocks of a `.blend` for a picture, a library, a font and an Alembic cache.
const BLOCKS_WITH_PATHS: [&[u8]; 4] = [b"IM\0\0", b"LI\0\0", b"VF\0\0", b"CF\0\0"];
/// Of two that begin alike, the longer comes first.
const ENDINGS: [&str; 20] = [
    "png", "jpg", "jpeg", "bmp", "tga", "tiff", "tif", "webp", "exr", "hdr", "dds", "psd", "jp2", "blend", "ttf",
    "otf", "pfb", "woff2", "woff", "abc",
];
/// Blender's own limit.
const LONGEST_PATH: usize = 1024;
/// Looking for each costs a listing of some folders.
const MOST_PATHS: usize = 10_000;

pub fn paths_in_blend(file: &[u8], header: &Header) -> IndexSet<String> {
    let blocks = header.blocks(file).filter(|block| BLOCKS_WITH_PATHS.contains(&block.code));
    blocks.flat_map(|block| paths_between(block.data, |byte| byte < b' ')).take(MOST_PATHS).collect()
}

/// FBX has quotes or a length around a path, Collada tags, and USD at signs.
pub fn paths_in_other(file: &[u8]) -> IndexSet<String> {
    paths_between(file, |byte| byte < b' ' || b"\"<>@".contains(&byte)).take(MOST_PATHS).collect()
}

fn paths_between(bytes: &[u8], is_delimiter: impl Fn(u8) -> bool) -> impl Iterator<Item = String> {
    memchr::memchr_iter(b'.', bytes).filter_map(move |dot| {
        let after = &bytes[dot + 1..];
        // In a binary FBX any byte may follow it, a letter too.
        let begins_with =
            |ending: &&&str| after.get(..ending.len()).is_some_and(|word| word.eq_ignore_ascii_case(ending.as_bytes()));
        // Most dots are in numbers.
        let ending =
            after.first().filter(|byte| byte.is_ascii_alphabetic()).and_then(|_| ENDINGS.iter().find(begins_with))?;
        let before = bytes[..dot].iter().rev().take(LONGEST_PATH).take_while(|&&byte| !is_delimiter(byte)).count();
        Some(String::from_utf8_lossy(&bytes[dot - before..dot + 1 + ending.len()]).into_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_between_each_formats_delimiters() {
        let file = b"S\x0b\0\0\0old oak.PNGS 1.5 \0 <init_from>maps/a.b.jpeg</init_from> @../c.exr@ \"d.txt\"";
        assert_eq!(Vec::from_iter(paths_in_other(file)), ["old oak.PNG", "maps/a.b.jpeg", "../c.exr"]);
    }
}
