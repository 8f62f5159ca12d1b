//! `x7gpu check`.

use super::options::Reading;
use super::print::{self, Verdict, count};
use crate::build::{Checked, ClipSummary, MeshSummary, Summary, Workshop, label};
use crate::look::RampUse;
use glam::Vec3;

/// Of a mesh's nodes or clips, and of a config's meshes.
const MOST_SHOWN: usize = 60;
/// Of the nodes that one clip moves, and of the times that it does.
const MOST_MOVED: usize = 8;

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
            label(&checked.path, checked.variant.as_deref()),
            count(errors, "error"),
            count(warnings, "warning")
        ));
        if let Some(summary) = &checked.summary {
            print_summary(summary, checked.passes());
        }
    }
    Verdict::done_if(all.iter().all(Checked::passes))
}

fn print_summary(summary: &Summary, passes: bool) {
    let Summary { kind, conventions, look, ramps, materials, size, bounds, meshes, sprites } = summary;
    row("kind", kind.to_string());
    row("conventions", format!("{conventions:?}").to_lowercase());
    row("look", format!("{look:?}").to_lowercase());
    row("size", format!("{:.2} x {:.2} tiles, {:.2} high", size.x, size.z, size.y));
    if let Some(bounds) = bounds {
        row("bounds", describe_box(*bounds));
    }
    if passes {
        row("sprites", sprites.to_string());
    }
    for (index, mesh) in meshes.iter().enumerate().take(MOST_SHOWN) {
        print_mesh(mesh);
        // The parts of one file all have its clips.
        if meshes[..index].iter().all(|earlier| earlier.movements != mesh.movements) {
            mesh.movements.iter().take(MOST_SHOWN).for_each(print_movement);
        }
    }
    for (name, keywords) in materials {
        let ramp = ramps.get(name).map(describe_ramp).unwrap_or_default();
        let name = if name.is_empty() { "(none)" } else { name };
        let words = keywords.words();
        let words = if words.is_empty() { "no keywords".into() } else { words.join(", ") };
        row("material", format!("{name}: {words}{ramp}"));
    }
}

fn describe_ramp(RampUse { ramps, shades }: &RampUse) -> String {
    let names: Vec<&str> = ramps.iter().map(|ramp| ramp.name()).collect();
    let ramps = if names.is_empty() { String::new() } else { format!("; ramp {}", names.join(" + ")) };
    ramps + &shades.map(|[darkest, lightest]| format!("; shades {darkest} to {lightest}")).unwrap_or_default()
}

fn row(label: &str, value: String) {
    print::result(format_args!("  {label:12} {value}"));
}

fn print_mesh(MeshSummary { name, bounds, nodes, hidden, clips, frames, .. }: &MeshSummary) {
    row("mesh", format!("{name}: {}", bounds.map_or("nothing drawn".into(), describe_box)));
    if let Some([current, first, last]) = frames {
        row("  frame", format!("{current}, of {first} to {last}"));
    }
    for (label, names) in [("  nodes", nodes), ("  hidden", hidden), ("  clips", clips)] {
        if !names.is_empty() {
            row(label, list(names, MOST_SHOWN));
        }
    }
}

fn print_movement(ClipSummary { name, nodes, frames }: &ClipSummary) {
    let rounded = |frame: f32| (frame * 100.0).round() / 100.0;
    let spans = Vec::from_iter(frames.iter().map(|&[first, last]| format!("{} to {}", rounded(first), rounded(last))));
    let nodes = if nodes.is_empty() { "unnamed nodes".into() } else { list(nodes, MOST_MOVED) };
    row("  clip", format!("{name}: moves {nodes} in frames {}", list(&spans, MOST_MOVED)));
}

fn list(names: &[String], most: usize) -> String {
    if names.len() > most {
        format!("{}, and {} more", names[..most].join(", "), names.len() - most)
    } else {
        names.join(", ")
    }
}

/// In the form that a config takes, so that the numbers can be copied.
fn describe_box([min, max]: [Vec3; 2]) -> String {
    let point =
        |point: Vec3| format!("{:?}", point.to_array().map(|value| (f64::from(value) * 1e3).round() / 1e3 + 0.0));
    format!("{} to {}, centre {}", point(min), point(max), point(min.midpoint(max)))
}
