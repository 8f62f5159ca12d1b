//! The game's own lists of images: a `sprite build` manifest, or the `images` of an `object.json`.

use super::decode::Decoder;
use super::document::Document;
use crate::error::{Error, Problem, Result, Severity};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "ByShape")]
enum Item {
    Scalar(String),
    Map(ListedImage),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ListedImage {
    /// A picture's file, or images of another file or game if it starts with `$`. Empty for a blank.
    #[serde(alias = "gx")]
    pub path: Option<String>,
    #[serde(alias = "x_offset")]
    pub x: Option<i16>,
    #[serde(alias = "y_offset")]
    pub y: Option<i16>,
    pub format: Option<String>,
    pub src_x: u16,
    pub src_y: u16,
    pub src_width: Option<u16>,
    pub src_height: Option<u16>,
}

#[derive(Deserialize)]
struct Listing {
    images: Vec<Item>,
}

/// Each image, with its key. The document is a list, or a mapping with one under `images`.
pub(crate) fn image_list(document: &Document) -> Result<Vec<(String, ListedImage)>> {
    let decoder = Decoder::new(&document.root, Severity::Warning);
    let (list_key, items) = if document.root.members().is_empty() {
        ("", decoder.decode())
    } else {
        ("images", decoder.decode::<Listing>().map(|listing| listing.images))
    };
    let items = items.map_err(|problem| document.locate(problem))?;
    // The game's manifests have many more keys, so those are no problem here.
    let errors = document.locate_each(decoder.finish().into_vec().into_iter().filter(Problem::is_error));
    if !errors.is_empty() {
        return Err(Error::Input(errors));
    }
    let with_key = |(index, item)| {
        let image = match item {
            Item::Scalar(path) => ListedImage { path: Some(path), ..ListedImage::default() },
            Item::Map(image) => image,
        };
        (format!("{list_key}[{index}]"), image)
    };
    Ok(items.into_iter().enumerate().map(with_key).collect())
}
