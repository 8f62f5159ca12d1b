//! `x7gpu preview`.

use super::options::Drawing;
use super::print::{self, Verdict};
use super::single_file::SingleFile;
use crate::build::{Found, Workshop, discover};
use crate::error::Result;
use crate::preview::{self, Preview, Server, Subject};
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    drawing: Drawing,
    /// Write the page as one self-contained file, and stop
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write all of one object's sprites as a picture, and stop
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// Write one object's animation, or the object turning, and stop
    #[arg(long, value_name = "FILE.gif")]
    animation: Option<PathBuf>,
    /// Replace files that x7gpu did not write, or that were changed
    #[arg(short, long)]
    force: bool,
    /// The port to serve the page on, to this computer only [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let workshop = Workshop::new(arguments.drawing.options());
    let found = discover(&arguments.drawing.reading.paths);
    if arguments.html.is_none() && arguments.sheet.is_none() && arguments.animation.is_none() {
        serve(workshop, found, &arguments)
    } else {
        write_files(&workshop, found, arguments)
    }
}

/// Returns only if it cannot start.
fn serve(workshop: Workshop, found: Vec<Found>, arguments: &Arguments) -> Result<Verdict> {
    let mut configs = Vec::new();
    for Found { path, variant, config, .. } in found {
        // A broken config can be mended while the page shows why. A path that leads to none cannot.
        if !path.is_file() {
            config?;
        }
        configs.push(Subject { path, variant });
    }
    let server = Server::bind(arguments.port.unwrap_or(0))?;
    let url = server.url();
    print::result(&url);
    print::note("the page follows your saves; Ctrl-C stops it");
    if !arguments.no_open {
        // A browser that runs in the terminal would hold up the server. If none opens, the address is there to copy.
        std::thread::spawn(move || webbrowser::open(&url));
    }
    server.run(workshop, configs)
}

fn write_files(workshop: &Workshop, found: Vec<Found>, arguments: Arguments) -> Result<Verdict> {
    let Arguments { html, sheet, animation, force, .. } = arguments;
    if found.len() > 1 && (sheet.is_some() || animation.is_some()) {
        return Ok(print::wrong_usage("--sheet and --animation take one object"));
    }
    let html = html.map(|path| SingleFile::new("--html", path, "html", force)).transpose()?;
    let sheet = sheet.map(|path| SingleFile::new("--sheet", path, "png", force)).transpose()?;
    let animation = animation.map(|path| SingleFile::new("--animation", path, "gif", force)).transpose()?;

    let render = |Found { config, .. }| {
        let config = config?;
        Preview::render(workshop.renderer(), &config, &workshop.plan(&config)?)
    };
    let results: Vec<Result<Preview>> = found.into_par_iter().map(render).collect();
    for result in &results {
        match result {
            Ok(preview) => print::problems(&preview.warnings),
            Err(error) => print::error(error),
        }
    }
    let Ok(previews) = results.into_iter().collect::<Result<Vec<Preview>>>() else { return Ok(Verdict::Failed) };

    // All are made before any is written.
    let mut files = Vec::new();
    if let Some(file) = html {
        files.push((file, preview::standalone_page(&previews).into()));
    }
    if let Some(file) = sheet {
        files.push((file, preview::contact_sheet(&previews[0])?));
    }
    if let Some(file) = animation {
        files.push((file, preview::animation_gif(&previews[0])?));
    }
    let inputs: Vec<&PathBuf> = previews.iter().flat_map(|preview| &preview.inputs).collect();
    for (file, content) in files {
        file.write_signed(content, &inputs)?;
        print::result(file.path.display());
    }
    Ok(Verdict::Done)
}
