//! The game's own lists of images: a `sprite build` manifest, or the `images` of an `object.json`.

use super::Document;
use super::decode::Decoder;
use crate::error::{Result, Severity};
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

impl Document {
    /// Each image, with its key.
    pub(crate) fn image_list(&self) -> Result<Vec<(String, ListedImage)>> {
        let (decoder, is_bare) = (Decoder::new(Severity::Warning), self.root.members().is_empty());
        let items = if is_bare {
            decoder.decode(&self.root)
        } else {
            decoder.decode(&self.root).map(|listing: Listing| listing.images)
        };
        let mut problems = decoder.finish(&self.root);
        problems.0.retain(|problem| problem.severity() == Severity::Error);
        let items = problems.take(items).unwrap_or_default();
        problems.check().map_err(|error| self.locate_all(error))?;
        let keyed = |(index, item)| {
            let image = match item {
                Item::Scalar(path) => ListedImage { path: Some(path), ..ListedImage::default() },
                Item::Map(image) => image,
            };
            (format!("{}[{index}]", if is_bare { "" } else { "images" }), image)
        };
        Ok(items.into_iter().enumerate().map(keyed).collect())
    }
}
