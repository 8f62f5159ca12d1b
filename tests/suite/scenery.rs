use crate::support::*;
use serde_json::json;
use std::collections::BTreeMap;
use x7gpu::{Mesh, Sprite};

type Canvas = BTreeMap<(i32, i32), u8>;

fn paint(canvas: &mut Canvas, sprite: &Sprite, x: i32, y: i32) {
    for (at, &index) in sprite.pixels().iter().enumerate().filter(|pixel| *pixel.1 != 0) {
        canvas.insert(
            (
                x + i32::from(sprite.x) + (at % sprite.width()) as i32,
                y + i32::from(sprite.y) + (at / sprite.width()) as i32,
            ),
            index,
        );
    }
}

fn canvas(sprites: &[&Sprite]) -> Canvas {
    let mut canvas = Canvas::new();
    sprites.iter().for_each(|sprite| paint(&mut canvas, sprite, 0, 0));
    canvas
}

fn block(centre: [f32; 2], reach: f32, top: f32, material: &str) -> String {
    cuboid([centre[0] - reach, 0.0, centre[1] - reach], [centre[0] + reach, top, centre[1] + reach], material)
}

#[test]
fn an_l_shaped_piece_finds_its_tiles_and_they_reassemble_to_the_whole() {
    let project = Project::new();
    project.write(
        "model.obj",
        cuboid([-1.5, 0.0, -1.5], [4.8, 1.3, 1.5], "Remap2") + &cuboid([-1.4, 0.0, 1.5], [1.4, 2.6, 4.7], "Plain"),
    );
    let (properties, sprites) = project.object("kind: large_scenery\ndither: none");
    let tiles: Vec<[i64; 3]> = properties["tiles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tile| ["x", "y", "clearance"].map(|key| tile[key].as_i64().unwrap()))
        .collect();
    assert_eq!(tiles, [[0, 0, 31], [0, 32, 31], [-32, 0, 16]]);
    assert_eq!(
        ["hasPrimaryColour", "hasSecondaryColour", "hasTertiaryColour"].map(|key| &properties[key]),
        [true, true, false]
    );
    assert!(
        sprites[..4]
            .iter()
            .all(|preview| preview.x >= -32 && preview.width() <= 64 && preview.y >= 0 && preview.height() <= 78)
    );

    project.render("model.obj --dither none").ok();
    for (view, whole) in project.sprites("out/model").iter().enumerate() {
        // The game turns each tile's offset by the direction, and paints from the back.
        let mut placed: Vec<_> = tiles
            .iter()
            .enumerate()
            .map(|(tile, &[x, y, _])| ((0..view).fold((x, y), |(x, y), _| (y, -x)), tile))
            .collect();
        placed.sort_by_key(|((x, y), _)| x + y);
        let mut joined = Canvas::new();
        placed.into_iter().for_each(|((x, y), tile)| {
            paint(&mut joined, &sprites[4 + 4 * tile + view], (y - x) as i32, (x + y) as i32 / 2 - 16)
        });
        let whole = canvas(&[whole]);
        assert!(joined.keys().eq(whole.keys()), "view {view}");
        // Occlusion is sampled on the cut triangles, so a shade differs here and there.
        let differing = joined.values().zip(whole.values()).filter(|(a, b)| a != b).count();
        assert!(differing * 100 < 3 * whole.len(), "view {view}: {differing} of {}", whole.len());
    }
}

#[test]
fn listed_tiles_follow_the_mirror_and_raised_ones_take_what_is_above_their_base() {
    let project = Project::new();
    project.write("model.obj", block([0.0, 3.3], 1.0, 2.694, "Plain"));
    let (properties, sprites) =
        project.object("kind: large_scenery\ntiles: [{y: 1, corners: 3, walls: 3}, {y: 1, z: 16, corners: 1}]");
    assert_eq!(["y", "corners", "walls", "clearance"].map(|key| &properties["tiles"][0][key]), [32, 3, 9, 16]);
    assert_eq!(properties["tiles"][1]["corners"], 2);
    // Each half is 16 pixels high, and is drawn from its own base.
    assert_eq!((sprites[4].y, sprites[4].height()), (sprites[8].y, sprites[8].height()));
}

#[test]
fn cutting_along_tiles_keeps_all_area_and_gives_a_boundary_face_to_the_tile_behind_it() {
    let project = Project::new();
    project.write("model.obj", cuboid([-1.0, 0.0, -0.5], [5.0, 1.0, 0.5], "Plain"));
    let mesh = Mesh::load(project.path("model.obj")).unwrap();
    let area = |mesh: &Mesh| {
        mesh.triangles().iter().map(|triangle| triangle.area_normal().length() / 2.0).sum::<f32>().round()
    };
    assert_eq!(
        mesh.split_into_tiles(2.0).iter().map(|(tile, part)| (*tile, area(part))).collect::<Vec<_>>(),
        [([0, 0], 9.0), ([1, 0], 8.0), ([2, 0], 9.0)]
    );
    assert_eq!([-1, 0, 3].map(|x| area(&mesh.clip_to_tile([x, 0], 2.0))), [0.0, 9.0, 0.0]);
    assert_eq!(mesh.assign_faces_to_tiles(&[[-1, 0], [0, 0], [2, 0], [3, 0]], 2.0)[..4], [1, 1, 2, 2]);
}

#[test]
fn glass_is_cut_by_its_frame() {
    let project = Project::new();
    project.write(
        "model.obj",
        cuboid([-0.02, 0.0, -1.6], [0.02, 2.0, 1.6], "Glass") + &block([0.0, 0.0], 0.3, 2.2, "Plain"),
    );
    for (kind, first_glass) in [("wall", 6), ("small_scenery", 4)] {
        let (properties, sprites) = project.object(&format!("kind: {kind}"));
        assert_eq!(
            (&properties["hasGlass"], &properties["hasPrimaryColour"], sprites.len()),
            (&json!(true), &json!(true), 2 * first_glass)
        );
        let (post, glass) = (&sprites[0], &sprites[first_glass]);
        let middle = (i32::from(post.x) + post.width() as i32 / 2, i32::from(post.y) + post.height() as i32 / 2);
        assert!(
            post.at(middle.0, middle.1) != 0 && glass.at(middle.0, middle.1) == 0 && glass.width() > 2 * post.width()
        );
    }
}

#[test]
fn an_orbiting_part_passes_behind_a_column() {
    let project = Project::new();
    project
        .write("model.obj", block([0.0, 0.0], 0.5, 3.0, "Plain"))
        .write("moon.obj", block([0.0, 0.0], 0.15, 0.3, "Remap1"));
    for overlay in [false, true] {
        let model = "[{mesh_index: 0}, {mesh_index: 1, position: [0.9, 1, -0.9], spin: {frames: 6, degrees: 540, pivot: [0, 0, 0]}}]";
        let (properties, sprites) = project.object(&format!(
            "kind: small_scenery\nmeshes: [model.obj, moon.obj]\nmodel: {model}\nanimation: {{overlay: {overlay}}}"
        ));
        let shows_moon = |pose: usize| sprites[4 + 4 * pose].pixels().iter().any(|&index| index >= 243);
        assert_eq!([0, 1, 2, 3].map(shows_moon), [false, true, true, true]);
        assert_eq!(
            (&properties["animationMask"], &properties["frameOffsets"], &properties["height"]),
            (&json!(7), &json!([0, 0, 1, 2, 3, 3, 4, 5]), &json!(36))
        );
        assert_eq!(
            (sprites[4].is_blank(), sprites[0].is_blank(), properties["SMALL_SCENERY_FLAG17"] == true),
            (overlay, false, overlay)
        );
    }
}

#[test]
fn every_anchor_of_small_scenery_lands_the_model_in_one_place() {
    let project = Project::new();
    // With where the game paints it from, up from the tile's middle.
    let tops =
        [("", 1), ("voffset_centre: true", 13), ("voffset_centre: true\nprohibit_walls: true", 15), ("shape: 2/4", 13)]
            .map(|(keys, up)| project.object(&format!("kind: small_scenery\n{keys}")).1[0].y - up);
    project.render("model.obj").ok();
    assert_eq!(tops, [project.sprites("out/model")[0].y; 4]);
    let (properties, sprites) =
        project.object("kind: small_scenery\nwithered: [{mesh_index: 0}, {mesh_index: -1}]\nshape: 3/4+D");
    assert!(
        properties["canWither"] == true && sprites.len() == 12 && sprites[4] == sprites[0] && sprites[8].is_blank()
    );
}

#[test]
fn a_sloped_wall_rises_one_land_step_along_its_length() {
    let project = Project::new();
    project.write("model.obj", cuboid([0.0, 0.0, -1.65], [0.0, 1.3, 1.65], "Plain"));
    let (properties, sprites) = project.object("kind: wall\nis_allowed_on_slope: true");
    assert_eq!(properties["height"], 2);
    // In direction 0 the wall runs from its +Z end at (-1, 0.5) to (31, 16.5), and it is 15.44 pixels high.
    for (image, rise_at_plus_z, rise_at_minus_z) in [(1, 0.0, 0.0), (3, 16.0, 0.0), (5, 0.0, 16.0)] {
        for x in -1..31 {
            let along = (x as f32 + 1.5) / 32.0;
            let edge = 0.5 + 16.0 * along - 15.44 - rise_at_plus_z * (1.0 - along) - rise_at_minus_z * along;
            assert_eq!(
                (-99..99).find(|&y| sprites[image].at(x, y) != 0),
                Some((edge - 0.5).ceil() as i32),
                "image {image}, {x}"
            );
        }
    }
}

#[test]
fn a_doors_frame_is_cut_by_its_leaf_and_keeps_its_ends() {
    let project = Project::new();
    project.write("model.obj", block([0.0, 1.4], 0.2, 2.0, "Remap2") + &block([0.0, -1.4], 0.2, 1.0, "Plain"));
    project.write("leaf.obj", cuboid([-0.05, 0.0, -2.3], [0.05, 1.5, 0.0], "Remap1"));
    let leaf = "{mesh_index: 1, position: [0, 0, 1.15], spin: {frames: 5, degrees: -110}}";
    let (_, sprites) = project.object(&format!(
        "kind: wall\nis_door: true\nmeshes: [model.obj, leaf.obj]\nmodel: [{{mesh_index: 0}}, {leaf}]"
    ));
    assert_eq!(sprites.len(), 36);
    assert!((0..9).all(|group| sprites[4 * group + 1].y == sprites[1].y), "the tall post stays at its end");
    let sizes: Vec<usize> = (0..9).map(|group| canvas(&[&sprites[4 * group + 3]]).len()).collect();
    assert!(sizes[1] + 20 < sizes[5], "a leaf that opens towards the camera covers its post: {sizes:?}");
}

#[test]
fn a_banners_first_image_is_always_the_far_pole() {
    let project = Project::new();
    project.write("model.obj", block([0.0, 1.4], 0.1, 2.0, "Back") + &block([0.0, -1.4], 0.1, 2.0, "Plain"));
    let (properties, sprites) = project.object("kind: banner");
    assert!(sprites.chunks(2).all(|pair| pair[0].y + 10 < pair[1].y) && properties["scrollingMode"] == 255);
}

#[test]
fn path_additions_and_groups_have_their_images() {
    let project = Project::new();
    project.write("model.obj", block([0.0, 0.0], 0.2, 0.3, "Plain"));
    let counts = ["lamp", "lamp\nis_breakable: true", "bin"]
        .map(|keys| project.object(&format!("kind: path_addition\nrender_as: {keys}")).1.len());
    assert_eq!(counts, [5, 9, 13]);
    let nozzles = project.object("kind: path_addition\nrender_as: fountain").1;
    assert_eq!(
        [2, 3, 4].map(|image| (nozzles[image].x - nozzles[1].x, nozzles[image].y - nozzles[1].y)),
        [(26, 13), (0, 26), (-26, 13)]
    );
    let tabs = project.object("kind: scenery_group").1;
    assert!(
        tabs.len() == 2
            && tabs[0] != tabs[1]
            && tabs.iter().all(|tab| tab.width() == 31 && tab.at(15, 13) < 243 && tab.at(1, 20) >= 243)
    );
}

#[test]
fn a_facilitys_door_and_body_rejoin() {
    let project = Project::new();
    project
        .write("model.obj", block([0.0, 0.0], 1.4, 2.0, "Plain"))
        .write("door.obj", cuboid([1.4, 0.0, -0.4], [1.45, 1.5, 0.4], "Remap1"));
    let config = "kind: ride\ndescription: a\nride_type: toilets\nmeshes: [model.obj, door.obj]\nmodel: [{mesh_index: 0}, {mesh_index: 1, door: true}]";
    let (cut, whole) = (project.object(config).1, project.object(&format!("{config}\nfacility_door_split: false")).1);
    assert!(cut[3].width() < 12 && whole[7].is_blank() && canvas(&[&cut[3], &cut[7]]) == canvas(&[&whole[3]]));
    assert_eq!((cut[0].width(), cut[0].height(), cut[0].x), (112, 112, 0));
}

#[test]
fn a_config_for_another_tool_keeps_that_tools_defaults_and_may_have_unknown_keys() {
    let project = Project::new();
    project.write("model.obj", block([0.0, 0.0], 1.0, 1.0, "Remap1"));
    project
        .write("a.yaml", "{id: a, name: a, meshes: model.obj, model: {mesh_index: 0}, prize: 3, removal_price: 1.5}");
    project.render("a.yaml --unpacked").ok().says(&["did you mean `price`", "reads this as 1", "has_primary_colour"]);
    let properties = &project.json("out/a/object.json")["properties"];
    assert_eq!((&properties["height"], &properties["hasPrimaryColour"]), (&json!(64), &json!(false)));
}
