//! A digest of a file, inside the file. It shows that x7gpu wrote it, and that nobody has changed it since.
//!
//! A file is made with [`UNSIGNED`] somewhere that its readers ignore: a JSON member, a zip's comment, an HTML or GIF
//! comment. Signing replaces the zeros with the digest of the file as it stands, and checking puts them back.
//!
//! ```text
//!   … "seal":"x7gpu-seal:00000000000000000000000000000000" …     digest of this
//!   … "seal":"x7gpu-seal:5f1c09e2b7a4d83c6e0f92ab41d7c358" …     is written so
//! ```
//!
//! A PNG's chunks have checksums of their own, so its seal is a chunk that is added to the finished file. That
//! seal covers the file's name too: a picture that somebody copied to keep is theirs.

use memchr::memmem;
use xxhash_rust::xxh3::Xxh3;

const MARK: &str = "x7gpu-seal:";
pub const UNSIGNED: &str = "x7gpu-seal:00000000000000000000000000000000";

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The signature and the header chunk, after which the seal goes.
const PNG_HEAD: usize = 33;
const PNG_CHUNK_START: &str = "tEXtComment\0";
/// With its length before it, and its checksum after.
const PNG_CHUNK: usize = 4 + PNG_CHUNK_START.len() + UNSIGNED.len() + 4;

/// Of `pieces` one after another. In text, carriage returns do not count, since Git and editors add them.
pub(super) fn digest(name: &str, pieces: &[&[u8]]) -> String {
    let is_text = [".json", ".html", ".htm"].iter().any(|ending| name.ends_with(ending));
    let mut hash = Xxh3::new();
    for piece in pieces {
        let mut start = 0;
        if is_text {
            for at in memchr::memchr_iter(b'\r', piece) {
                hash.update(&piece[start..at]);
                start = at + 1;
            }
        }
        hash.update(&piece[start..]);
    }
    format!("{:032x}", hash.digest128())
}

/// Signs a PNG, or a file that holds [`UNSIGNED`]. `name` is the file's, with or without folders.
pub fn sign(name: &str, mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.starts_with(PNG_SIGNATURE) {
        let chunk = png_chunk(name, &bytes[..PNG_HEAD], &bytes[PNG_HEAD..]);
        bytes.splice(PNG_HEAD..PNG_HEAD, chunk);
    } else if let Some((at, seal)) = expected_seal(name, &bytes) {
        bytes[at..][..seal.len()].copy_from_slice(seal.as_bytes());
    }
    bytes
}

/// Whether the file is as it was when it was signed.
pub fn is_intact(name: &str, bytes: &[u8]) -> bool {
    if bytes.starts_with(PNG_SIGNATURE) {
        let Some(rest) = bytes.get(PNG_HEAD + PNG_CHUNK..) else { return false };
        return bytes[PNG_HEAD..][..PNG_CHUNK] == png_chunk(name, &bytes[..PNG_HEAD], rest);
    }
    expected_seal(name, bytes).is_some_and(|(at, seal)| bytes[at..].starts_with(seal.as_bytes()))
}

/// Whether the file has a seal, intact or not.
pub fn is_present(bytes: &[u8]) -> bool {
    memmem::rfind(bytes, MARK.as_bytes()).is_some()
}

/// Where the last seal is, and what it should be. The author's own text comes before it in every format.
fn expected_seal(name: &str, bytes: &[u8]) -> Option<(usize, String)> {
    let at = memmem::rfind(bytes, MARK.as_bytes())?;
    let after = bytes.get(at + UNSIGNED.len()..)?;
    Some((at, format!("{MARK}{}", digest(name, &[&bytes[..at], UNSIGNED.as_bytes(), after]))))
}

fn png_chunk(name: &str, head: &[u8], rest: &[u8]) -> Vec<u8> {
    let file_name = name.rsplit('/').next().unwrap_or(name);
    let body = format!("{PNG_CHUNK_START}{MARK}{}", digest("", &[file_name.as_bytes(), head, rest]));
    let mut checksum = flate2::Crc::new();
    checksum.update(body.as_bytes());
    // The length leaves out the chunk's type.
    let length = body.len() as u32 - 4;
    [&length.to_be_bytes(), body.as_bytes(), &checksum.sum().to_be_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::indexed_png;
    use crate::picture::Sprite;

    #[test]
    fn a_change_to_any_byte_breaks_a_seal() {
        let picture = indexed_png::encode(&Sprite::new(0, 0, 2, vec![1, 2, 3, 4]).unwrap());
        for (name, unsigned) in [("a.json", format!("{{\"seal\": \"{UNSIGNED}\"}}\n").into_bytes()), ("a.png", picture)]
        {
            assert!(!is_intact(name, &unsigned), "{name}");
            let signed = sign(name, unsigned);
            assert!(is_intact(name, &signed), "{name}");
            for at in 0..signed.len() {
                let mut changed = signed.clone();
                changed[at] ^= 0x10;
                assert!(!is_intact(name, &changed), "{name} at {at}");
            }
        }
    }

    #[test]
    fn a_signed_picture_still_decodes_and_a_copy_under_another_name_is_not_ours() {
        let sprite = Sprite::new(0, 0, 2, vec![1, 2, 3, 4]).unwrap();
        let signed = sign("test/a.png", indexed_png::encode(&sprite));
        assert_eq!(indexed_png::decode(&signed).unwrap(), Some(sprite));
        assert!(is_intact("a.png", &signed));
        assert!(!is_intact("before.png", &signed));
    }

    #[test]
    fn windows_line_ends_do_not_break_a_seal_on_text() {
        let signed = String::from_utf8(sign("a.json", format!("[\n\"{UNSIGNED}\"\n]\n").into())).unwrap();
        assert!(is_intact("a.json", signed.replace('\n', "\r\n").as_bytes()));
    }
}
