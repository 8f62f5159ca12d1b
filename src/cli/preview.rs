//! `x7gpu preview`.

use super::print;
use super::render::Drawing;
use clap::CommandFactory;
use std::path::PathBuf;
use x7gpu::{Preview, Result, Server, Workshop, write_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// Configs, mesh files, or folders to search for configs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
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
    /// The port to serve the page on, to this computer only [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { paths, drawing, html, sheet, animation, port, no_open } = arguments;
    let workshop = Workshop::new(drawing.into());
    if html.is_none() && sheet.is_none() && animation.is_none() {
        workshop.find(&paths)?;
        let server = Server::bind(port.unwrap_or(0))?;
        let url = server.url();
        print::result(&url);
        print::note("the page follows your saves; Ctrl-C stops it");
        // A browser that runs in the terminal would hold up the server. If none opens, the address is there to copy.
        std::thread::spawn(move || no_open || webbrowser::open(&url).is_ok());
        server.run(workshop, &paths);
    }

    let results = workshop.preview_all(&paths);
    let all = results.len();
    let previews: Vec<Preview> =
        results.into_iter().filter_map(|result| result.inspect_err(print::error).ok()).collect();
    previews.iter().flat_map(|preview| &preview.warnings).for_each(print::problem);
    if previews.len() < all {
        return Ok(false);
    }
    if all > 1 && (sheet.is_some() || animation.is_some()) {
        super::Cli::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "--sheet and --animation take one object")
            .exit();
    }
    let inputs: Vec<PathBuf> = previews.iter().flat_map(|preview| preview.inputs.clone()).collect();
    let files = [
        html.map(|path| Ok((path, Preview::html(&previews).into()))),
        sheet.map(|path| previews[0].sheet_png().map(|content| (path, content))),
        animation.map(|path| previews[0].animation_gif().map(|content| (path, content))),
    ];
    for (path, content) in files.into_iter().flatten().collect::<Result<Vec<_>>>()? {
        write_file(&path, content, &inputs)?;
        print::result(path.display());
    }
    Ok(true)
}
