//! A working config and model of each kind, to start from. They are the project's examples.

use crate::config::Kind;
use crate::error::Result;
use crate::output::write::{Output, write_new};
use std::path::{Path, PathBuf};

macro_rules! example {
    ($folder:literal: $($file:literal),*) => {
        (
            include_str!(concat!("../../assets/", $folder, "/object.yaml")),
            vec![$(($file, &include_bytes!(concat!("../../assets/", $folder, "/", $file))[..])),*],
        )
    };
}

const HEADER: &str = "# Look at it with `x7gpu preview object.yaml`, and build it with `x7gpu render object.yaml`.\n\
    # Models are right-handed with +Y up, and a tile is 3.3 units across unless `units_per_tile` says otherwise.\n";

/// Writes a commented config and its model into `folder`, and returns the config's path. Nothing is overwritten.
pub fn write_starter(kind: Kind, folder: &Path) -> Result<PathBuf> {
    let (config, models) = match kind {
        Kind::Sprites => (
            "kind: sprites\n# Each frame is rendered in the game's four views.\nmeshes: [lighthouse.obj]\n",
            vec![
                ("lighthouse.obj", &include_bytes!("../../assets/lighthouse/lighthouse.obj")[..]),
                ("materials.mtl", include_bytes!("../../assets/lighthouse/materials.mtl")),
            ],
        ),
        Kind::Vehicle => example!("comet": "front_car.obj", "car.obj", "lap_bar.obj", "guest.obj", "materials.mtl"),
        Kind::SmallScenery => example!("harbour/windmill": "tower.obj", "sails.obj", "materials.mtl"),
        Kind::LargeScenery => example!("harbour/boathouse": "boathouse.obj", "materials.mtl"),
        Kind::Wall => example!("harbour/railing": "railing.obj", "materials.mtl"),
        Kind::Banner => example!("harbour/banner": "banner.obj", "materials.mtl"),
        Kind::PathAddition => example!("harbour/lantern": "post.obj", "light.obj", "materials.mtl"),
        Kind::SceneryGroup => example!("harbour/group": "lifebuoy.obj", "materials.mtl"),
        Kind::Ride => example!("ice_cream_stall": "stall.obj", "materials.mtl"),
        Kind::Sheet => example!("robot": "robot.glb"),
    };
    let name = std::path::absolute(folder)
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    // Other alphabets are spelt in numbers, so that two folders do not get one id.
    let name: String =
        name.escape_default().take(100).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let own = |line: &str| match line.split_once(": ") {
        Some(("id", _)) => Some(format!("id: yourname.{kind}.{name} # must be unique among all objects\n")),
        Some(("authors", _)) => Some("authors: [] # your name\n".into()),
        Some(("scenery_group", _)) => None,
        _ => Some(format!("{}\n", line.replace("x7gpu.", "yourname."))),
    };
    let config = HEADER.to_owned() + &config.lines().filter_map(own).collect::<String>();
    let files = models.into_iter().chain([("object.yaml", config.as_bytes())]);
    write_new(
        &files.map(|(name, content)| Output { path: folder.join(name), content: content.into() }).collect::<Vec<_>>(),
        "choose another folder",
    )?;
    Ok(folder.join("object.yaml"))
}
