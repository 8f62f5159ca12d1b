//! `x7gpu check`.

use super::print::{self, count};
use super::render::Reading;
use std::path::PathBuf;
use x7gpu::{Checked, Options, Result, Severity, Summary, Workshop};

#[derive(clap::Args)]
pub struct Arguments {
    /// Configs, mesh files, or folders to search for configs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments) -> Result<bool> {
    let all =
        Workshop::new(Options { blender: arguments.reading.into(), ..Options::default() }).check(&arguments.paths);
    for checked in &all {
        checked.problems.iter().for_each(print::problem);
        let with = |severity| checked.problems.iter().filter(|problem| problem.severity() == severity).count();
        print::result(format_args!(
            "{}: {}, {}",
            checked.path.display(),
            count(with(Severity::Error), "error"),
            count(with(Severity::Warning), "warning")
        ));
        let Some(Summary { kind, conventions, materials, size, sprites }) = &checked.summary else { continue };
        print::result(format_args!(
            "  kind         {kind}\n  conventions  {}",
            format!("{conventions:?}").to_lowercase()
        ));
        print::result(format_args!("  size         {:.2} x {:.2} tiles, {:.2} high", size.x, size.z, size.y));
        if checked.passes() {
            print::result(format_args!("  sprites      {sprites}"));
        }
        for (name, keywords) in materials {
            let (name, words) = (if name.is_empty() { "(none)" } else { name }, keywords.words());
            print::result(format_args!(
                "  material     {name}: {}",
                if words.is_empty() { "no keywords".into() } else { words.join(", ") }
            ));
        }
    }
    Ok(all.iter().all(Checked::passes))
}
