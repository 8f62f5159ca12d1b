//! A plan, carried out.

use super::plan::Plan;
use super::stored_warnings::store_warning;
use crate::config::Document;
use crate::error::{Problem, Problems, Result};
use crate::format::{Extras, File, Format, Header, Provenance};
use crate::picture::Sprite;
use crate::plan::ShotPicture;
use crate::product::{Encoding, Entry, Images, Metadata};
use crate::trace::Backend;
use std::sync::Arc;

/// An object's finished images, and all else that its files need.
pub struct Rendered {
    id: String,
    format: Format,
    images: Images,
    metadata: Metadata,
    provenance: Provenance,
    warnings: Vec<Problem>,
    document: Arc<Document>,
}

impl Rendered {
    /// `pictures` has one for each of the plan's shots.
    pub(super) fn assemble(plan: &Plan, pictures: Vec<ShotPicture>, backend: Backend) -> Self {
        let mut found = Problems::default();
        let images = plan.content.assembly.assemble(&plan.content.shots, pictures, &mut found);
        let found = plan.document.locate_each(found.into_vec());
        let mut provenance = plan.provenance(backend);
        provenance.largest_side = images.largest_sprite_side();
        provenance.warnings.extend(found.iter().map(|warning| store_warning(warning, &[], true)));
        Self {
            id: plan.id.clone(),
            format: plan.format,
            images,
            metadata: plan.content.metadata.clone(),
            provenance,
            warnings: [plan.warnings(), &found].concat(),
            document: plan.document.clone(),
        }
    }

    /// What its kind makes.
    pub fn images(&self) -> &Images {
        &self.images
    }

    /// The plan's, and those that only the images could show.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// What traced it; never [`Backend::Auto`].
    pub fn backend(&self) -> Backend {
        self.provenance.backend
    }

    /// The format that the command stores its kind in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its files, as the command writes them. The last is the one that the game or an engine opens.
    pub fn encode(&self, format: Format) -> Result<Vec<File>> {
        self.encode_with(format, Extras::default())
    }

    /// The same, with more files beside them.
    pub fn encode_with(&self, format: Format, extras: Extras) -> Result<Vec<File>> {
        let mut files = self.encode_in_folder(format, extras)?;
        let folder = format.codec().folder(&self.id);
        if !folder.is_empty() {
            for file in &mut files {
                file.name = format!("{folder}/{}", file.name);
            }
        }
        Ok(files)
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// With names from the format's own folder.
    pub(crate) fn encode_in_folder(&self, format: Format, extras: Extras) -> Result<Vec<File>> {
        let header = Header { id: &self.id, metadata: &self.metadata, provenance: Some(&self.provenance), extras };
        format.codec().encode(&self.images, header).map_err(|error| self.document.locate_error(error))
    }

    /// Just its sprites. Fails for a sheet, which has frames.
    pub fn into_sprites(self) -> Result<Sprites> {
        let Images::Sprites(entries) = self.images else {
            let problem = Problem::error("a sheet has frames, not sprites").with_fix("use `Rendered::images`");
            return Err(self.document.locate_error(problem));
        };
        let (sprites, encodings) = entries.into_iter().map(|entry| (entry.sprite, entry.encoding)).unzip();
        Ok(Sprites { sprites, encodings, warnings: self.warnings })
    }
}

/// An object's sprites in the game's order. It can be used as a slice of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sprites {
    sprites: Vec<Sprite>,
    encodings: Vec<Encoding>,
    warnings: Vec<Problem>,
}

impl Sprites {
    /// Each with the encoding that the game needs for it, for [`images_dat::encode`](crate::images_dat::encode).
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |(sprite, &encoding): (&Sprite, &Encoding)| Entry { sprite: sprite.clone(), encoding };
        self.sprites.iter().zip(&self.encodings).map(entry).collect()
    }

    /// What may not be as its author meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

impl std::ops::Deref for Sprites {
    type Target = [Sprite];

    fn deref(&self) -> &[Sprite] {
        &self.sprites
    }
}

impl IntoIterator for Sprites {
    type Item = Sprite;
    type IntoIter = std::vec::IntoIter<Sprite>;

    fn into_iter(self) -> Self::IntoIter {
        self.sprites.into_iter()
    }
}

impl<'a> IntoIterator for &'a Sprites {
    type Item = &'a Sprite;
    type IntoIter = std::slice::Iter<'a, Sprite>;

    fn into_iter(self) -> Self::IntoIter {
        self.sprites.iter()
    }
}
