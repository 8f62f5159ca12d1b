//! The commands for finished pictures.

use super::image_file::ImageFile;
use super::print::{self, Verdict, count};
use super::single_file::SingleFile;
use crate::build::{Inputs, Output, Replace, Writer};
use crate::error::Result;
use crate::format::{Format, images_dat, indexed_png, sprites};
use crate::input::Blob;
use crate::look::Look;
use crate::palette::{Dither, Mixes, Palette, Quantizer, quantized};
use crate::product::{Encoding, Entry};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the images of an images.dat or a .parkobj
    Inspect {
        /// Anyone's
        file: PathBuf,
    },
    /// Write the images of an images.dat or a .parkobj as PNGs, with a manifest
    Extract {
        /// Anyone's
        file: PathBuf,
        /// Where to write
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Replace files that x7gpu did not write, or that were changed
        #[arg(short, long)]
        force: bool,
    },
    /// Turn the PNGs that a manifest lists into an images.dat
    Pack {
        /// A sprites.json or its folder, or any `openrct2 sprite build` manifest
        manifest: PathBuf,
        /// The file or folder to write [default: images.dat beside the manifest]
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,
        /// Replace a file that x7gpu did not write
        #[arg(short, long)]
        force: bool,
    },
    /// Quantize any picture to a palette
    Convert {
        /// PNG, JPEG, BMP, TGA, GIF, TIFF or WebP
        picture: PathBuf,
        /// The PNG to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
        /// game, true_color, or a .json, .gpl or indexed .png file
        #[arg(long, default_value = "game")]
        palette: PathBuf,
        /// How the gaps between colours are hidden
        #[arg(long, value_enum, default_value = "floyd_steinberg", value_name = "MODE")]
        dither: Dither,
        /// How the nearest colour is measured: as the eye does, or in linear light
        #[arg(long, value_enum, default_value_t)]
        look: Look,
        /// Replace a file that x7gpu did not write, or that was changed
        #[arg(short, long)]
        force: bool,
    },
}

pub fn run(command: Command) -> Result<Verdict> {
    match command {
        Command::Inspect { file } => inspect(&file)?,
        Command::Extract { file, output, force } => extract(&file, &output, force)?,
        Command::Pack { manifest, output, force } => pack(manifest, output, force)?,
        Command::Convert { picture, output, palette, dither, look, force } => {
            let output = SingleFile::new("-o", output, "png", force)?;
            output.write_signed(convert(&picture, &Palette::load(&palette)?, dither, look)?, &[picture, palette])?;
            print::result(output.path.display());
        }
    }
    Ok(Verdict::Done)
}

fn inspect(path: &Path) -> Result<()> {
    let images = ImageFile::read(path)?;
    print::problems(&images.warnings);
    let object = images.object.map(|object| format!("{} ({}), ", object.id, object.object_type)).unwrap_or_default();
    print::result(format_args!("{}: {object}{}", path.display(), count(images.entries.len(), "image")));
    print::result(" image  width height      x      y  stored");
    for (index, Entry { sprite, encoding }) in images.entries.iter().enumerate() {
        let rect = sprite.rect();
        let stored = if *encoding == Encoding::Raw { "raw" } else { "rle" };
        let blank = if sprite.is_blank() { ", blank" } else { "" };
        print::result(format_args!(
            "{index:6} {:6} {:6} {:6} {:6}  {stored}{blank}",
            rect.width, rect.height, rect.x, rect.y
        ));
    }
    Ok(())
}

fn extract(path: &Path, folder: &Path, force: bool) -> Result<()> {
    let images = ImageFile::read(path)?;
    print::problems(&images.warnings);
    let inputs: Inputs = images.inputs.iter().collect();
    let output = Output::in_folder(folder, Format::Sprites);
    let files = sprites::extracted(&images.entries);
    Writer::new(Replace::forced(force)).write_output(&output, &files, &|path| inputs.has(path))?;
    print::result(format_args!("{}: {}", folder.join(sprites::NAME).display(), count(images.entries.len(), "image")));
    Ok(())
}

fn pack(manifest: PathBuf, output: Option<PathBuf>, force: bool) -> Result<()> {
    let manifest = if manifest.is_dir() { manifest.join(sprites::NAME) } else { manifest };
    let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let output = match output {
        Some(folder) if is_folder(&folder) => folder.join(images_dat::NAME),
        Some(file) => file,
        None => manifest.with_file_name(images_dat::NAME),
    };
    let images = ImageFile::from_manifest(&manifest)?;
    print::problems(&images.warnings);
    let output = SingleFile::new("-o", output, "dat", force)?;
    output.write(&images_dat::encode(&images.entries)?, &images.inputs)?;
    print::result(format_args!("{}: {}", output.path.display(), count(images.entries.len(), "image")));
    Ok(())
}

/// A picture file as a PNG in `palette`, at its own size. In the game's, only the fixed colours are used.
fn convert(path: &Path, palette: &Palette, dither: Dither, look: Look) -> Result<Vec<u8>> {
    let picture = Blob::read(path)?.picture()?;
    let width = picture.width() as usize;
    if *palette == Palette::TrueColour {
        return Ok(indexed_png::encode_with(width, &picture, None));
    }
    let mixes = (look == Look::Natural).then(|| Mixes::new(false));
    let quantizer = Quantizer { swatches: &palette.swatches(false), dither, stability: 0.0, mixes: mixes.as_ref() };
    let sprite = quantized(&picture, quantizer);
    Ok(indexed_png::encode_with(width, sprite.pixels(), palette.entries()))
}
