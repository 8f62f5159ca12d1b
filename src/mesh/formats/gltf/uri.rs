//! What the `uri` of a buffer or an image stands for.

use super::damage::damaged;
use crate::error::Problem;
use crate::input::Blob;
use crate::mesh::format::{Opener, Resource};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;

/// `owner` is the item that has the URI, such as `buffers[0]`.
pub fn resolve(uri: &str, owner: &str, gltf: &Blob, opener: &Opener) -> Result<Resource, Problem> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_media_type, encoded) = data.split_once(',').unwrap_or_default();
        let bytes =
            BASE64_STANDARD.decode(encoded).map_err(|_| damaged(format!("the data in `{owner}.uri` is not base64")))?;
        return Ok(Resource::Embedded(Blob::new(&gltf.path, bytes)));
    }
    let find = |name: &str| opener.find(name, &[gltf.folder()]);
    match find(&percent_decode_str(uri).decode_utf8_lossy()) {
        Ok(path) => Ok(Resource::File(path)),
        // Some exporters do not escape a `%` in a file's name.
        Err(problem) => find(uri).map(Resource::File).map_err(|_| problem),
    }
}
