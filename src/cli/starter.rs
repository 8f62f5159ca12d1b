//! `x7gpu new`: a working config and model of a kind, to start from. They are the project's examples, or the user's own model.

use super::fitted_config::config_for_model;
use super::print::{self, Verdict};
use crate::build::{Replace, Writer};
use crate::error::Result;
use crate::format::File;
use crate::kinds::Kind;
use std::path::{Path, PathBuf};

const CONFIG_NAME: &str = "object.yaml";
const HEADER: &str = "# Look at it with `x7gpu preview object.yaml`, and build it with `x7gpu render object.yaml`.\n\
    # Models are right-handed with +Y up, and a tile is 3.3 units across unless `units_per_tile` says otherwise.\n";
const LONGEST_NAME: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// What it is to make
    #[arg(value_enum)]
    kind: Kind,
    /// Where to write; nothing there is overwritten [default: a folder named after the kind]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Write a config that fits this model, in place of the example
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
}

pub fn run(Arguments { kind, folder, from }: Arguments) -> Result<Verdict> {
    let folder = folder.unwrap_or(kind.name().into());
    let (config, models) = match from {
        Some(model) => (config_for_model(kind, &model, &folder)?, &[][..]),
        None => (kind.row().starter.config.into(), kind.row().starter.files),
    };
    let mut files: Vec<File> = models.iter().map(|&(name, content)| File::new(name, content.into())).collect();
    files.push(File::new(CONFIG_NAME, as_the_users(&config, &format!("yourname.{kind}.{}", id_name(&folder))).into()));
    Writer::new(Replace::Nothing).write_files(&folder, &files, &|_| false)?;
    print::result(folder.join(CONFIG_NAME).display());
    Ok(Verdict::Done)
}

/// The folder's name, fit for an id. Other alphabets are spelt in numbers, so that two folders do not get one id.
fn id_name(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    name.escape_default().take(LONGEST_NAME).map(plain).collect()
}

/// An example's config, without what marks it as this project's.
fn as_the_users(config: &str, id: &str) -> String {
    let mut text = String::from(HEADER);
    for line in config.lines() {
        text += &match line.split_once(": ") {
            Some(("id", _)) => format!("id: {id} # must be unique among all objects\n"),
            Some(("authors", _)) => "authors: [] # your name\n".into(),
            Some(("scenery_group", _)) => continue,
            _ => line.replace("x7gpu.", "yourname.") + "\n",
        };
    }
    text
}
