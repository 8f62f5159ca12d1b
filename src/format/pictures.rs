//! A folder of PNGs to look at. It has no stamp: each carries its own seal.

use super::codec::{Codec, Extras, File, Header, ReadFile, cannot_hold};
use super::indexed_png;
use super::stamp::Stamp;
use crate::error::{Problem, Result};
use crate::product::{Images, NamedPicture};
use rayon::prelude::*;

pub(super) struct PictureFolder;

impl Codec for PictureFolder {
    fn folder(&self, id: &str) -> String {
        format!("test/{id}")
    }

    fn stamped_file(&self, _: &str) -> Option<String> {
        None
    }

    fn is_companion(&self, _: &str, name: &str) -> bool {
        name.ends_with(".png") && !name.contains(['/', '\\'])
    }

    fn holds_pixels(&self, _: &str) -> bool {
        true
    }

    fn has_extras(&self, _: &Stamp, _: Extras) -> bool {
        true
    }

    fn encode(&self, images: &Images, _: Header) -> Result<Vec<File>> {
        let Images::Pictures(pictures) = images else {
            return Err(cannot_hold("a folder of pictures", "enlarged views"));
        };
        let png = |NamedPicture { name, picture }: &NamedPicture| {
            File::signed(format!("{name}.png"), indexed_png::encode(picture))
        };
        Ok(pictures.par_iter().map(png).collect())
    }

    fn repack(&self, _: &Stamp, _: ReadFile, _: Header) -> Result<Vec<File>> {
        Err(Problem::error("enlarged views are always rendered afresh").into())
    }

    fn read_stamp(&self, _: &str, _: &[u8], _: ReadFile) -> Option<Stamp> {
        None
    }
}
