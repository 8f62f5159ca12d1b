//! `x7gpu check`.

use super::options::Reading;
use super::print::{self, Verdict, count};
use crate::build::{Checked, Summary, Workshop};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
}

pub fn run(Arguments { reading }: Arguments) -> Verdict {
    let all = Workshop::new(reading.options()).check(&reading.paths);
    for checked in &all {
        print::problems(&checked.problems);
        let errors = checked.problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = checked.problems.len() - errors;
        print::result(format_args!(
            "{}: {}, {}",
            checked.path.display(),
            count(errors, "error"),
            count(warnings, "warning")
        ));
        if let Some(summary) = &checked.summary {
            print_summary(summary, checked.passes());
        }
    }
    Verdict::done_if(all.iter().all(Checked::passes))
}

fn print_summary(Summary { kind, conventions, materials, size, sprites }: &Summary, passes: bool) {
    let row = |label: &str, value: String| print::result(format_args!("  {label:12} {value}"));
    row("kind", kind.to_string());
    row("conventions", format!("{conventions:?}").to_lowercase());
    row("size", format!("{:.2} x {:.2} tiles, {:.2} high", size.x, size.z, size.y));
    if passes {
        row("sprites", sprites.to_string());
    }
    for (name, keywords) in materials {
        let name = if name.is_empty() { "(none)" } else { name };
        let words = keywords.words();
        let words = if words.is_empty() { "no keywords".into() } else { words.join(", ") };
        row("material", format!("{name}: {words}"));
    }
}
