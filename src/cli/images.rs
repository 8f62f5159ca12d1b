//! The commands for finished pictures.

use super::print::{self, count};
use std::path::PathBuf;
use x7gpu::images_dat::{self, Encoding, Entry};
use x7gpu::{Dither, Images, Palette, Result, write_file};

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
        /// Replace files that are there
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
    },
    /// Quantize any picture to a palette
    Convert {
        /// PNG, JPEG, BMP, TGA, GIF, TIFF or WebP
        picture: PathBuf,
        /// The PNG to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// game, true_color, or a .json, .gpl or indexed .png file
        #[arg(long, default_value = "game")]
        palette: PathBuf,
        /// How the gaps between colours are hidden
        #[arg(long, value_enum, default_value = "floyd_steinberg", value_name = "MODE")]
        dither: Dither,
    },
}

fn warned(images: Images) -> Images {
    images.warnings.iter().for_each(print::problem);
    images
}

pub fn run(command: Command) -> Result<bool> {
    match command {
        Command::Inspect { file } => {
            let images = warned(Images::read(&file)?);
            let object = images.object.map(|(id, object_type)| format!("{id} ({object_type}), ")).unwrap_or_default();
            print::result(format_args!(
                "{}: {object}{}\n image  width height      x      y  stored",
                file.display(),
                count(images.entries.len(), "image")
            ));
            for (index, Entry { sprite, encoding }) in images.entries.iter().enumerate() {
                let (stored, blank) = (
                    if *encoding == Encoding::Raw { "raw" } else { "rle" },
                    if sprite.is_blank() { ", blank" } else { "" },
                );
                print::result(format_args!(
                    "{index:6} {:6} {:6} {:6} {:6}  {stored}{blank}",
                    sprite.width(),
                    sprite.height(),
                    sprite.x,
                    sprite.y
                ));
            }
        }
        Command::Extract { file, output, force } => {
            let images = warned(Images::read(file)?);
            images.extract(&output, force)?;
            print::result(format_args!(
                "{}: {}",
                output.join("sprites.json").display(),
                count(images.entries.len(), "image")
            ));
        }
        Command::Pack { manifest, output } => {
            let manifest = if manifest.is_dir() { manifest.join("sprites.json") } else { manifest };
            let images = warned(Images::from_manifest(&manifest)?);
            let output = output.map_or(manifest.with_file_name("images.dat"), |path| {
                if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
                    path.join("images.dat")
                } else {
                    path
                }
            });
            write_file(&output, images_dat::encode(&images.entries)?, &images.inputs)?;
            print::result(format_args!("{}: {}", output.display(), count(images.entries.len(), "image")));
        }
        Command::Convert { picture, output, palette, dither } => {
            write_file(&output, x7gpu::convert(&picture, &Palette::load(&palette)?, dither)?, &[picture, palette])?;
            print::result(output.display());
        }
    }
    Ok(true)
}
