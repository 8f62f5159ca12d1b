//! Without `--force`, x7gpu replaces or removes only what it wrote itself and nobody has changed since.

use crate::support::*;
use x7gpu::RgbaImage;

const WALL: &str = "kind: wall\nid: a\nname: A\nmeshes: model.obj\n";
const SPRITES: &str = "kind: sprites\nmeshes: model.obj\n";
const SHEET: &str = "kind: sheet\nmeshes: model.obj\ndirections: 2\n";

/// A config, the options that it is rendered with, and one of the files that this writes.
const OUTPUTS: [(&str, &str, &str); 10] = [
    (WALL, "", "out/a.parkobj"),
    (WALL, "--unpacked", "out/a/object.json"),
    (WALL, "--unpacked", "out/a/images.dat"),
    (SPRITES, "", "out/a/sprites.json"),
    (SPRITES, "", "out/a/images.dat"),
    (SPRITES, "--png", "out/a/0001.png"),
    (SPRITES, "--test", "out/test/a/frame_0.png"),
    (SHEET, "", "out/a/atlas.json"),
    (SHEET, "", "out/a/atlas.png"),
    (SHEET, "--report report.json", "report.json"),
];

/// What a person might save under `name`, in its format.
fn somebodys(name: &str) -> Vec<u8> {
    let project = Project::new();
    match name.rsplit('.').next().unwrap() {
        "png" => project.write_png("file.png", &RgbaImage::from_pixel(3, 3, [9, 80, 200, 255].into())),
        "parkobj" => return zip_of(&[("object.json", b"{}")], ""),
        // One image of one pixel, uncompressed, and a byte to spare.
        "dat" => return vec![1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 77, 78],
        _ => return br#"{"mine": true}"#.to_vec(),
    }
    project.read("file.png")
}

#[test]
fn a_file_that_x7gpu_did_not_write_is_replaced_only_by_force() {
    for (config, options, name) in OUTPUTS {
        let project = Project::new();
        project.write("a.yaml", config).write(name, somebodys(name));
        project.render(&format!("a.yaml {options}")).refused(&[name, "--force"]);
        assert_eq!(project.read(name), somebodys(name), "{name}");
        project.render(&format!("a.yaml {options} --force")).ok();
        assert_ne!(project.read(name), somebodys(name), "{name}");
    }
}

#[test]
fn an_output_that_was_changed_is_neither_replaced_nor_called_up_to_date() {
    for (config, options, name) in OUTPUTS {
        let project = Project::new();
        project.write("a.yaml", config).render(&format!("a.yaml {options}")).ok();
        project.write(name, somebodys(name));
        project.render(&format!("a.yaml {options}")).refused(&[name, "--force"]);
        project.write("a.yaml", format!("{config}# a comment"));
        project.render(&format!("a.yaml {options}")).refused(&[name, "--force"]);
        assert_eq!(project.read(name), somebodys(name), "{name}");
    }
}

#[test]
fn an_edit_that_keeps_the_stamp_is_seen() {
    for (config, name) in [(SPRITES, "out/a/sprites.json"), (SHEET, "out/a/atlas.json")] {
        let project = Project::new();
        project.write("a.yaml", config).render("a.yaml").ok();
        let edited = project.text(name).replacen("\"x\":", "\"z\":", 1);
        project.write(name, &edited).render("a.yaml").refused(&[name, "was changed"]);
        assert_eq!(project.text(name), edited);
    }

    let project = Project::new();
    project.write("a.yaml", WALL).render("a.yaml --unpacked").ok();
    let archive = zip::ZipArchive::new(std::io::Cursor::new(project.read("out/a.parkobj"))).unwrap();
    let manifest = project.text("out/a/object.json").replace("\"A\"", "\"Mine\"");
    let members = [("object.json", manifest.as_bytes()), ("images.dat", &project.read("out/a/images.dat"))];
    project.write("out/a.parkobj", zip_of(&members, str::from_utf8(archive.comment()).unwrap()));
    project.render("a.yaml").refused(&["a.parkobj", "was changed"]);
}

#[test]
fn a_slip_in_editing_is_not_taken_for_damage() {
    for (config, name) in [(WALL, "out/a/object.json"), (SPRITES, "out/a/sprites.json")] {
        let project = Project::new();
        project.write("a.yaml", config).render("a.yaml --unpacked").ok();
        let mut edited = project.text(name).replacen("\"images\"", "\"mine\": 1, \"images\"", 1) + "\n";
        edited.remove(edited.rfind('}').unwrap());
        project.write(name, &edited).render("a.yaml --unpacked").refused(&["--force"]);
        assert_eq!(project.text(name), edited);
    }
}

#[test]
fn an_images_dat_with_no_stamp_beside_it_may_be_another_programs() {
    let project = Project::new();
    let sprite = x7gpu::Sprite::new(0, 0, 1, vec![77]).unwrap();
    project.write("out/model/images.dat", x7gpu::images_dat::encode(&[sprite.into()]).unwrap());
    project.render("model.obj").refused(&["images.dat", "--force"]);
}

#[test]
fn a_shard_spares_what_the_other_shards_read() {
    let project = Project::new();
    project.write("a.yaml", SHEET).render("a.yaml").ok();
    let atlas = project.read("out/a/atlas.png");
    project.write("a.yaml", format!("{SHEET}elevation: 10"));
    project.write("tab.yaml", "kind: scenery_group\nid: tab\nname: Tab\npreview: out/a/atlas.png");
    for shard in 1..=7 {
        project.render(&format!("a.yaml tab.yaml --force --shard {shard}/7"));
        assert!(project.read("out/a/atlas.png") == atlas);
    }
}

#[test]
fn an_output_that_is_empty_cut_short_or_gone_is_built_again() {
    for (config, options, name) in &OUTPUTS[..9] {
        let project = Project::new();
        project.write("a.yaml", config).render(&format!("a.yaml {options}")).ok();
        let whole = project.read(name);
        for length in [Some(0), Some(whole.len() / 2), None] {
            match length {
                Some(length) => _ = project.write(name, &whole[..length]),
                None => std::fs::remove_file(project.path(name)).unwrap(),
            }
            project.render(&format!("a.yaml {options}")).ok();
            assert!(project.read(name) == whole, "{name} at {length:?}");
        }
    }
}

#[test]
fn pictures_are_known_as_x7gpus_own_even_when_their_stamp_is_lost() {
    let pages = format!("{SHEET}scales: [2, 1.9, 1.8]\npage_size: 48\n");
    for (config, stamped) in [(SPRITES, "out/a/sprites.json"), (&pages, "out/a/atlas.json")] {
        let project = Project::new();
        project.write("a.yaml", config).render("a.yaml --png").ok();
        project.write(stamped, "").write("a.yaml", format!("{config}units_per_tile: 3.4"));
        project.render("a.yaml --png").ok();
    }
}

/// It is the game's own format, and has no place for a seal.
#[test]
fn an_unpacked_manifest_whose_archive_is_gone_might_have_been_edited_and_so_stays() {
    let project = Project::new();
    project.write("a.yaml", WALL).render("a.yaml --unpacked").ok();
    std::fs::remove_file(project.path("out/a.parkobj")).unwrap();
    project.write("a.yaml", format!("{WALL}price: 5"));
    project.render("a.yaml --unpacked").refused(&["object.json", "no record", "--force"]);
}

#[test]
fn leftovers_go_when_an_object_shrinks_unless_they_were_changed() {
    let project = Project::new();
    project.write("a.yaml", format!("{SPRITES}model: {{mesh_index: [0, 0]}}")).render("a.yaml --png").ok();
    project.write("out/a/0006.png", somebodys("a.png")).write("out/a/notes.txt", "mine");
    project.write("a.yaml", SPRITES).render("a.yaml --force").ok();
    assert_eq!(project.list("out/a"), ["0006.png", "images.dat", "notes.txt", "sprites.json"]);

    project
        .write("b.yaml", format!("{SHEET}pixels_per_unit: 30\nscales: [1, 0.9, 0.8]\npage_size: 48\npasses: depth"))
        .render("b.yaml")
        .ok();
    assert!(project.list("out/b").contains(&"atlas-1.depth.png".into()));
    project.write("out/b/atlas-kept.json", project.read("out/b/atlas.json"));
    project.write("b.yaml", SHEET).render("b.yaml").ok();
    assert_eq!(project.list("out/b"), ["atlas-kept.json", "atlas.json", "atlas.png"]);
}

#[test]
fn no_stale_unpacked_copy_stays_beside_a_new_archive() {
    let project = Project::new();
    project.write("a.yaml", WALL).render("a.yaml --unpacked").ok();
    project.write("a.yaml", format!("{WALL}price: 5")).render("a.yaml").ok();
    assert_eq!(project.list("out"), ["a.parkobj"]);
}

#[test]
fn the_temporary_files_of_a_dead_run_go_even_when_all_is_up_to_date() {
    let project = Project::new();
    project.write("a.yaml", WALL).render("a.yaml").ok();
    project.write("out/.x7gpu-Ab12Cd.tmp", "half").write("out/mine.tmp", "mine");
    project.render("a.yaml").ok().says(&["up to date"]);
    assert_eq!(project.list("out"), ["a.parkobj", "mine.tmp"]);
}

#[test]
fn an_object_that_is_up_to_date_or_repacked_keeps_its_warnings() {
    let project = Project::new();
    let config = "kind: small_scenery\nid: a\nname: A\nmeshes: model.obj\nunits_per_tile: 3300\npreview: ''\n\
                  cursor: CURSOR_TREE_DWON\n";
    project.write("a.yaml", config);
    let build = || {
        let run = project.render("a.yaml --report report.json").ok();
        run.says(&["a.yaml:7", "CURSOR_TREE_DOWN", "nothing of the model is visible"]);
        let object = project.json("report.json")["objects"][0].clone();
        (object["status"].as_str().unwrap().to_owned(), object["warnings"].clone())
    };
    let (_, warnings) = build();
    assert!(warnings.as_array().unwrap().len() >= 2);
    assert_eq!(build(), ("up_to_date".into(), warnings.clone()));
    project.write("a.yaml", format!("{config}price: 3"));
    assert_eq!(build(), ("repacked".into(), warnings));
}

#[test]
fn a_forgotten_value_destroys_no_source() {
    let project = Project::new();
    project.write("a.yaml", SPRITES).write("b.json", r#"{"meshes": "model.obj"}"#).render("a.yaml --png").ok();
    project.write_png("photo.png", &RgbaImage::from_pixel(2, 2, [200, 9, 9, 255].into()));
    let before = ["a.yaml", "b.json", "photo.png"].map(|name| project.read(name));
    for command in [
        "preview --html a.yaml b.json",
        "preview --sheet a.yaml b.json",
        "preview --sheet photo.png b.json",
        "preview --animation a.yaml b.json",
        "render --report b.json a.yaml",
        "pack -o b.json out/a",
        "convert -o photo.png out/a/0000.png",
    ] {
        let run = project.run(&command.split(' ').collect::<Vec<_>>());
        assert!(matches!(run.code, Some(1 | 2)), "{command}");
        assert_eq!(["a.yaml", "b.json", "photo.png"].map(|name| project.read(name)), before, "{command}");
    }
}

#[test]
fn a_command_replaces_what_it_wrote_before() {
    let project = Project::new();
    let commands = [
        "render a.yaml --png --report report.json",
        "preview a.yaml --html page.html",
        "preview a.yaml --sheet sheet.png",
        "preview a.yaml --animation turn.gif",
        "pack a -o packed.dat",
        "extract a/images.dat -o extracted",
        "convert sheet.png -o converted.png --palette true_color",
    ];
    for units in [3, 4] {
        project.write("a.yaml", format!("{SPRITES}units_per_tile: {units}"));
        for command in commands {
            project.run(&command.split(' ').collect::<Vec<_>>()).ok();
        }
        assert_eq!(project.read("packed.dat"), project.read("a/images.dat"));
    }
}

#[test]
fn no_format_is_written_under_the_name_of_another() {
    let project = Project::new();
    project.write_png("photo.png", &RgbaImage::new(2, 2));
    for (command, ending) in [
        ("preview model.obj --sheet x.jpg", ".png"),
        ("preview model.obj --animation x.mp4", ".gif"),
        ("convert photo.png -o x.bmp", ".png"),
        ("preview model.obj --html x.parkobj", ".html"),
        ("render model.obj --report x.parkobj", ".json"),
        ("render model.obj --report model/sprites.json", "this name is kept"),
    ] {
        assert_ne!(project.run(&command.split(' ').collect::<Vec<_>>()).says(&[ending]).code, Some(0));
    }
    assert_eq!(project.list(""), ["model.mtl", "model.obj", "photo.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_printed_is_a_failure() {
    let project = Project::new();
    project.render("model.obj").ok();
    for command in ["schema", "inspect out/model/images.dat", "check model.obj", "completions bash", "backends"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = project.command(&command.split(' ').collect::<Vec<_>>()).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_tracing() {
    let project = Project::new();
    project.write("out", "a file where the folder should be");
    // Tracing would fail first, for want of this library.
    let mut command = project.command(&["render", "model.obj", "-o", "out", "--backend", "embree"]);
    Run::of(command.env("X7GPU_EMBREE", "no-such-library")).refused(&["cannot write"]);
}
