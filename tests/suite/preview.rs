use crate::browser::{Browser, Service};
use crate::support::*;
use x7gpu::{Kind, RgbaImage, images_dat};

const NAME: &str = "</script><b>/*DATA*/";

fn served(project: &Project) -> Service {
    project.write("model.obj", cuboid([-0.5, 0.0, -0.3], [1.5, 1.0, 0.4], "Remap1"));
    project.write("a.yaml", format!("kind: small_scenery\nid: a\nname: '{NAME}'\nmeshes: model.obj"));
    Service::start(
        &mut project.command(&["preview", "a.yaml", "--no-open", "--backend", "portable"]),
        "http://127.0.0.1:",
    )
}

#[test]
fn the_page_turns_recolours_follows_saves_and_keeps_the_last_good_picture() {
    if !has_program("chromedriver") {
        return;
    }
    let project = Project::new();
    let server = served(&project);
    let browser = Browser::open(&format!("http://127.0.0.1:{}/", server.port));
    browser.until("$('#status').textContent == 'watching for saves'");
    assert_eq!(browser.until("!$('h1 b') && $('h1').textContent"), NAME);
    let changed_from = |old: &serde_json::Value| {
        browser.until(&format!("$('#stage').toDataURL() != {old} && $('#stage').toDataURL()"))
    };

    let first = changed_from(&"".into());
    browser.click("#turn-right");
    let turned = changed_from(&first);
    browser.click("#turn-left");
    assert_eq!(changed_from(&turned), first);
    browser.click("[title='bright green']");
    let green = changed_from(&first);

    project.write("model.obj", cuboid([-0.5, 0.0, -0.3], [0.5, 2.0, 0.4], "Remap1"));
    let edited = changed_from(&green);
    project.render("a.yaml --unpacked").ok();
    let last = &project.sprites("out/a")[3];
    project.write("model.obj", "mtllib later.mtl\nusemtl A\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3");
    assert!(browser.until("$('pre.error')?.textContent").as_str().unwrap().contains("later.mtl"));
    assert_eq!(browser.until("$('#status').textContent"), "showing the last good picture");
    browser.click("[data-mode=sheet]");
    let listed = format!("{} × {} at {}, {}", last.width(), last.height(), last.x, last.y);
    assert_eq!(browser.until("$('#sheet .card:nth-child(4) small')?.textContent"), listed);
    browser.click("[data-mode=scene]");
    project.write("later.mtl", "newmtl A");
    browser.until("!$('pre.error')");
    changed_from(&edited);

    project.run(&["preview", "a.yaml", "model.obj", "--html", "all.html", "--backend", "portable"]).ok();
    let gallery = Browser::open(&format!("file://{}", project.path("all.html").display()));
    assert_eq!(gallery.until("$('#gallery .card b')?.textContent"), NAME);
}

#[test]
fn the_page_shows_each_variant_and_follows_the_base_file() {
    if !has_program("chromedriver") {
        return;
    }
    let project = Project::new();
    project.write("set.yaml", "{kind: small_scenery, name: Old, meshes: model.obj}");
    project.write("a.yaml", "{extends: set.yaml, id: a, variants: {big: {name: Big}}}");
    let mut command = project.command(&["preview", ".", "--no-open", "--backend", "portable"]);
    let server = Service::start(&mut command, "http://127.0.0.1:");
    let browser = Browser::open(&format!("http://127.0.0.1:{}/", server.port));
    let names = "[...document.querySelectorAll('#gallery .card b')].map(name => name.textContent).join()";
    browser.until(&format!("{names} == 'Old,Big'"));
    project.write("set.yaml", "{kind: small_scenery, name: Newer, meshes: model.obj}");
    browser.until(&format!("{names} == 'Newer,Big'"));
}

#[test]
fn the_server_gives_out_only_the_page_and_its_sprites() {
    let project = Project::new();
    let server = served(&project);
    let status = |line: &str, host: &str| server.request(line, host, "").0;
    assert_eq!(["GET /", "GET /sprites?0"].map(|line| status(line, "localhost:1")), [200; 2]);
    assert_eq!(
        ["GET /a.yaml", "GET /../model.obj", "GET //model.obj", "GET /sprites"].map(|line| status(line, "localhost")),
        [404; 4]
    );
    assert_eq!([status("GET /", "localhost.example"), status("POST /", "localhost")], [403; 2]);
}

#[test]
fn every_kind_starts_renders_and_makes_pictures_and_nothing_is_overwritten() {
    let project = Project::new();
    for kind in Kind::ALL.iter().map(Kind::to_string) {
        project.run(&["new", &kind]).ok();
        assert!(!project.render(&kind).ok().err.contains("warning"), "{kind}");
        project
            .run(&[
                "preview",
                &kind,
                "--backend",
                "portable",
                "--sheet",
                "a.png",
                "--animation",
                "a.gif",
                "--html",
                "a.html",
            ])
            .ok();
        let mut gif = gif::DecodeOptions::new().read_info(std::io::Cursor::new(project.read("a.gif"))).unwrap();
        let frames = std::iter::from_fn(|| gif.read_next_frame().unwrap().cloned()).count();
        assert!(frames >= 4 || kind == "scenery_group", "{kind}");
        assert!(image::open(project.path("a.png")).unwrap().into_rgba8().pixels().any(|pixel| pixel[3] == 255));
        assert!(
            !String::from_utf8(project.read("a.html")).unwrap().contains("object.yaml"),
            "a page to publish holds no path"
        );
    }
    project.write("mine/materials.mtl", "mine").run(&["new", "wall", "mine"]).refused(&["exists already"]);
    assert!(project.read("mine/materials.mtl") == b"mine" && !project.path("mine/object.yaml").exists());
    project.run(&["completions", "bash"]).ok().says(&["--skip-render"]);
}

#[test]
fn extracting_and_packing_gives_back_the_same_file_even_from_true_colour() {
    let project = Project::new();
    project.write("model.obj", cuboid([0.0; 3], [1.0; 3], "Remap1") + &cuboid([-1.0; 3], [0.0; 3], "Plain"));
    project.object("kind: ride\ndescription: a\nride_type: shop");
    project.run(&["inspect", "out/a.parkobj"]).ok().says(&[
        "a (ride), 7 images",
        "112    112      0      0  raw",
        "rle",
    ]);
    project.run(&["extract", "out/a.parkobj", "-o", "pngs"]).ok();
    project.write_png("pngs/0004.png", &image::open(project.path("pngs/0004.png")).unwrap().into_rgba8());
    project.run(&["pack", "pngs/sprites.json"]).ok();
    assert_eq!(project.read("pngs/images.dat"), project.read("out/a/images.dat"));
    project.run(&["extract", "out/a/images.dat", "-o", "pngs"]).refused(&["0004.png", "--force"]);
    project.run(&["inspect", "model.obj"]).refused(&["model.obj", "not an images.dat"]);
}

#[test]
fn a_manifest_may_cut_a_picture_that_was_drawn_from_scratch() {
    let project = Project::new();
    let [r, g, b] = x7gpu::palette::game_palette()[100];
    project.write_png("art.png", &RgbaImage::from_fn(4, 1, |x, _| [r + 1, g, b, if x == 2 { 0 } else { 255 }].into()));
    project
        .write("list.json", r#"[{"path": "art.png", "x": -3, "srcX": 1}, ""]"#)
        .run(&["pack", "list.json", "-o", "art.dat"])
        .ok();
    let entries = images_dat::decode(&project.read("art.dat")).unwrap();
    assert_eq!(
        (entries[0].sprite.x, entries[0].sprite.pixels(), entries[0].encoding, entries.len()),
        (-3, &[100, 0, 100][..], images_dat::Encoding::RunLength, 2)
    );
    project
        .write("list.json", r#"[{"path": "art.png", "srcWidth": 5}]"#)
        .run(&["pack", "list.json"])
        .refused(&["list.json:1:2", "outside the picture"]);
}
