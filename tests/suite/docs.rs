//! Every config in the docs passes `x7gpu check` and the schema, and every link leads somewhere.

use crate::support::*;
use serde_json::Value;
use std::path::{Path, PathBuf};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain(["README.md".into()]).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_config_is_valid() {
    let validator = crate::check::validator();
    let mut checked = 0;
    for (path, text) in pages() {
        let mut whole = Value::Null;
        let mut base = "";
        for block in text
            .split("```yaml\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .filter(|block| !block.contains("runs-on"))
        {
            let mut config: Value =
                serde_saphyr::from_str_with_options(block, serde_saphyr::options! { strict_booleans: true }).unwrap();
            // A block that begins so shows only what differs from the page's last whole config.
            if block.starts_with("# …") {
                config =
                    whole.as_object().unwrap().clone().into_iter().chain(config.as_object().unwrap().clone()).collect();
            } else {
                whole = config.clone();
            }
            // One that begins so is a file for the next to extend.
            if block.starts_with("# set.yaml") {
                base = block;
                continue;
            }
            let project = Project::new();
            project.write("set.yaml", base).write_png("steel.png", &x7gpu::RgbaImage::new(1, 1));
            project.write("robot.glb", std::fs::read(asset("robot/robot.glb")).unwrap());
            for name in
                format!("{config} {base}").split(['"', ' ', ',', '}', '\n']).filter(|word| word.ends_with(".obj"))
            {
                project.write(name, cuboid([0.0; 3], [0.3; 3], "Plain"));
            }
            let run = project.write("a.json", config.to_string()).run(&["check", "a.json"]);
            assert_eq!((run.code, validator(&config)), (Some(0), Ok(())), "{}:\n{block}{}", path.display(), run.err);
            checked += 1;
        }
    }
    assert!(checked > 15);
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        for target in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|target| !target.contains("://"))
        {
            assert!(path.parent().unwrap_or(Path::new("")).join(target).exists(), "{}: {target}", path.display());
        }
    }
}
