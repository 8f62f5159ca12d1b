//! Scenery, from config to finished object, against what the game does with it.

use crate::support::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use x7gpu::{Mesh, Sprite};

/// The first remap window runs from here to the end of the palette.
const FIRST_REMAP1_INDEX: u8 = 243;

/// The palette index of each drawn pixel, by its (x, y).
type Canvas = BTreeMap<(i32, i32), u8>;

fn paint(canvas: &mut Canvas, sprite: &Sprite, [right, down]: [i32; 2]) {
    for (x, y) in sprite.rect().places() {
        if sprite.at(x, y) != 0 {
            canvas.insert((x + right, y + down), sprite.at(x, y));
        }
    }
}

/// The sprites, painted in order at one point.
fn canvas(sprites: &[&Sprite]) -> Canvas {
    let mut canvas = Canvas::new();
    for sprite in sprites {
        paint(&mut canvas, sprite, [0, 0]);
    }
    canvas
}

fn drawn_pixels(sprite: &Sprite) -> usize {
    sprite.pixels().iter().filter(|&&index| index != 0).count()
}

/// A square post that stands on the ground at (x, z).
fn post([x, z]: [f32; 2], half_width: f32, height: f32, material: &str) -> String {
    cuboid([x - half_width, 0.0, z - half_width], [x + half_width, height, z + half_width], material)
}

/// A project whose `model.obj` has these parts.
fn project_with(parts: &[String]) -> Project {
    let project = Project::new();
    project.write("model.obj", parts.concat());
    project
}

/// One field of each of large scenery's tiles.
fn of_tiles(properties: &Value, field: &str) -> Vec<i32> {
    properties["tiles"].as_array().unwrap().iter().map(|tile| tile[field].as_i64().unwrap() as i32).collect()
}

/// Large scenery as the game paints it: with each tile's offset turned by the direction, and from the back.
fn assemble_tiles(properties: &Value, sprites: &[Sprite], view: usize) -> Canvas {
    let mut placed = Vec::new();
    for (tile, (mut x, mut y)) in of_tiles(properties, "x").into_iter().zip(of_tiles(properties, "y")).enumerate() {
        for _ in 0..view {
            (x, y) = (y, -x);
        }
        placed.push((&sprites[4 + 4 * tile + view], [y - x, (x + y) / 2 - 16]));
    }
    placed.sort_by_key(|&(_, [_, down])| down);
    let mut canvas = Canvas::new();
    for (sprite, offset) in placed {
        paint(&mut canvas, sprite, offset);
    }
    canvas
}

fn l_shaped_building() -> Project {
    project_with(&[
        cuboid([-1.5, 0.0, -1.5], [4.8, 1.3, 1.5], "Remap2"),
        cuboid([-1.4, 0.0, 1.5], [1.4, 2.6, 4.7], "Plain"),
    ])
}

#[test]
fn an_l_shaped_piece_finds_its_tiles_and_colours() {
    let (properties, _) = l_shaped_building().object("kind: large_scenery");
    assert_eq!(of_tiles(&properties, "x"), [0, 0, -32]);
    assert_eq!(of_tiles(&properties, "y"), [0, 32, 0]);
    assert_eq!(of_tiles(&properties, "clearance"), [32, 32, 16]);
    assert_eq!(properties["hasPrimaryColour"], true);
    assert_eq!(properties["hasSecondaryColour"], true);
    assert_eq!(properties["hasTertiaryColour"], false);
}

#[test]
fn large_scenerys_menu_images_fit_their_button() {
    let (_, sprites) = l_shaped_building().object("kind: large_scenery");
    for image in &sprites[..4] {
        let rect = image.rect();
        assert!(rect.x >= -32, "{rect:?}");
        assert!(rect.width <= 64, "{rect:?}");
        assert!(rect.y >= 0, "{rect:?}");
        assert!(rect.height <= 78, "{rect:?}");
    }
}

#[test]
fn tiles_reassemble_to_the_whole() {
    let project = l_shaped_building();
    let (properties, sprites) = project.object("kind: large_scenery\nlook: x7\ndither: none");
    project.render("model.obj --look x7 --dither none").ok();
    for (view, whole) in project.sprites("out/model").iter().enumerate() {
        let whole = canvas(&[whole]);
        let joined = assemble_tiles(&properties, &sprites, view);
        assert!(joined.keys().eq(whole.keys()), "view {view}");
        // Occlusion is sampled on the cut triangles, so a shade differs here and there.
        let differing = joined.values().zip(whole.values()).filter(|(one, other)| one != other).count();
        assert!(differing * 100 < 3 * whole.len(), "view {view}: {differing} of {}", whole.len());
    }
}

#[test]
fn listed_tiles_follow_the_mirror_and_raised_ones_take_what_is_above_their_base() {
    let project = project_with(&[post([0.0, 3.3], 1.0, 2.694, "Plain")]);
    let (properties, sprites) =
        project.object("kind: large_scenery\ntiles: [{y: 1, corners: 3, walls: 3}, {y: 1, z: 16, corners: 1}]");
    assert_eq!(of_tiles(&properties, "y"), [32, 32]);
    assert_eq!(of_tiles(&properties, "corners"), [3, 2]);
    assert_eq!(of_tiles(&properties, "walls"), [9, 0]);
    assert_eq!(of_tiles(&properties, "clearance"), [16, 16]);

    // Each half is 16 pixels high, and is drawn from its own base.
    let lower = &sprites[4];
    let upper = &sprites[8];
    assert_eq!(lower.y, upper.y);
    assert_eq!(lower.height(), upper.height());
}

#[test]
fn cutting_along_tiles_keeps_all_area_and_gives_a_boundary_face_to_the_tile_behind_it() {
    let project = project_with(&[cuboid([-1.0, 0.0, -0.5], [5.0, 1.0, 0.5], "Plain")]);
    let mesh = Mesh::load(project.path("model.obj")).unwrap();
    let units_per_tile = 2.0;
    let area = |mesh: &Mesh| {
        mesh.triangles().iter().map(|triangle| triangle.area_normal().length() / 2.0).sum::<f32>().round()
    };

    let areas: Vec<_> = mesh.split_into_tiles(units_per_tile).iter().map(|(tile, part)| (*tile, area(part))).collect();
    assert_eq!(areas, [([0, 0], 9.0), ([1, 0], 8.0), ([2, 0], 9.0)]);
    assert_eq!([-1, 0, 3].map(|x| area(&mesh.clip_to_tile([x, 0], units_per_tile))), [0.0, 9.0, 0.0]);
    let tiles = [[-1, 0], [0, 0], [2, 0], [3, 0]];
    assert_eq!(mesh.assign_faces_to_tiles(&tiles, units_per_tile)[..4], [1, 1, 2, 2]);
}

fn pane() -> String {
    cuboid([-0.02, 0.0, -1.6], [0.02, 2.0, 1.6], "Glass")
}

#[test]
fn glass_is_cut_by_its_frame() {
    let project = project_with(&[pane(), post([0.0, 0.0], 0.3, 2.2, "Plain")]);
    for (kind, first_glass) in [("wall", 6), ("small_scenery", 4)] {
        let (properties, sprites) = project.object(&format!("kind: {kind}"));
        assert_eq!(properties["hasGlass"], true, "{kind}");
        assert_eq!(properties["hasPrimaryColour"], true, "{kind}");
        assert_eq!(sprites.len(), 2 * first_glass, "{kind}");

        let post = &sprites[0];
        let glass = &sprites[first_glass];
        let middle_x = post.rect().x + post.width() as i32 / 2;
        let middle_y = post.rect().y + post.height() as i32 / 2;
        assert_ne!(post.at(middle_x, middle_y), 0, "{kind}");
        assert_eq!(glass.at(middle_x, middle_y), 0, "{kind}");
        assert!(glass.width() > 2 * post.width(), "{kind}");
    }
}

#[test]
fn an_orbiting_part_passes_behind_a_column() {
    let project = project_with(&[post([0.0, 0.0], 0.5, 3.0, "Plain")]);
    project.write("moon.obj", post([0.0, 0.0], 0.15, 0.3, "Remap1"));
    let moon = "{mesh_index: 1, position: [0.9, 1, -0.9], spin: {frames: 6, degrees: 540, pivot: [0, 0, 0]}}";
    let keys = format!("kind: small_scenery\nmeshes: [model.obj, moon.obj]\nmodel: [{{mesh_index: 0}}, {moon}]");
    for overlay in [false, true] {
        let (properties, sprites) = project.object(&format!("{keys}\nanimation: {{overlay: {overlay}}}"));
        let shows_moon = |pose: usize| sprites[4 + 4 * pose].pixels().iter().any(|&index| index >= FIRST_REMAP1_INDEX);
        assert_eq!([0, 1, 2, 3].map(shows_moon), [false, true, true, true]);
        assert_eq!(properties["animationMask"], 7);
        assert_eq!(properties["frameOffsets"], json!([0, 0, 1, 2, 3, 3, 4, 5]));
        assert_eq!(properties["height"], 36);
        assert_eq!(properties["SMALL_SCENERY_FLAG17"] == true, overlay);
        assert!(!sprites[0].is_blank());
        assert_eq!(sprites[4].is_blank(), overlay, "an overlay has only the moon, which is hidden at first");
    }
}

#[test]
fn every_anchor_of_small_scenery_lands_the_model_in_one_place() {
    let project = Project::new();
    project.render("model.obj --look x7").ok();
    let top = project.sprites("out/model")[0].y;
    // With how far above the tile's middle the game paints it from.
    let cases =
        [("", 1), ("voffset_centre: true", 13), ("voffset_centre: true\nprohibit_walls: true", 15), ("shape: 2/4", 13)];
    for (keys, above_middle) in cases {
        let (_, sprites) = project.object(&format!("kind: small_scenery\nlook: x7\n{keys}"));
        assert_eq!(sprites[0].y - above_middle, top, "{keys}");
    }
}

#[test]
fn a_withering_plant_has_four_views_of_each_age() {
    let (properties, sprites) =
        Project::new().object("kind: small_scenery\nwithered: [{mesh_index: 0}, {mesh_index: -1}]\nshape: 3/4+D");
    assert_eq!(properties["canWither"], true);
    assert_eq!(sprites.len(), 12);
    assert_eq!(sprites[4], sprites[0]);
    assert!(sprites[8].is_blank());
}

#[test]
fn a_sloped_wall_rises_one_land_step_along_its_length() {
    let project = project_with(&[cuboid([0.0, 0.0, -1.65], [0.0, 1.3, 1.65], "Plain")]);
    let (properties, sprites) = project.object("kind: wall\nis_allowed_on_slope: true");
    assert_eq!(properties["height"], 2);
    // In direction 0 the wall runs from its +Z end at (-1, 0.5) to (31, 16.5), and it is 15.44 pixels high.
    for (image, rise_at_plus_z, rise_at_minus_z) in [(1, 0.0, 0.0), (3, 16.0, 0.0), (5, 0.0, 16.0)] {
        for x in -1..31 {
            let along = (x as f32 + 1.5) / 32.0;
            let edge = 0.5 + 16.0 * along - 15.44 - rise_at_plus_z * (1.0 - along) - rise_at_minus_z * along;
            let first_row = (-99..99).find(|&y| sprites[image].at(x, y) != 0);
            assert_eq!(first_row, Some((edge - 0.5).ceil() as i32), "image {image}, column {x}");
        }
    }
}

/// A leaf between a tall post and a short one, as meshes 0 and 1.
fn gate() -> Project {
    let project = project_with(&[post([0.0, 1.4], 0.2, 2.0, "Remap2"), post([0.0, -1.4], 0.2, 1.0, "Plain")]);
    project.write("leaf.obj", cuboid([-0.05, 0.0, -2.3], [0.05, 1.5, 0.0], "Remap1"));
    project
}

const GATE_PLACEMENTS: &str =
    "{mesh_index: 0}, {mesh_index: 1, position: [0, 0, 1.15], spin: {frames: 5, degrees: -110}}";

#[test]
fn a_doors_frame_is_cut_by_its_leaf_and_keeps_its_ends() {
    let (_, sprites) =
        gate().object(&format!("kind: wall\nis_door: true\nmeshes: [model.obj, leaf.obj]\nmodel: [{GATE_PLACEMENTS}]"));
    assert_eq!(sprites.len(), 36);
    for group in sprites.chunks(4) {
        assert_eq!(group[1].y, sprites[1].y, "the tall post stays at its end");
    }
    let frames: Vec<usize> = sprites.chunks(4).map(|group| drawn_pixels(&group[3])).collect();
    assert!(frames[1] + 20 < frames[5], "a leaf that opens towards the camera covers its post: {frames:?}");
}

fn banner_poles() -> Project {
    project_with(&[post([0.0, 1.4], 0.1, 2.0, "Back"), post([0.0, -1.4], 0.1, 2.0, "Plain")])
}

#[test]
fn a_banners_first_image_is_always_the_far_pole() {
    let (properties, sprites) = banner_poles().object("kind: banner");
    assert_eq!(properties["scrollingMode"], 255);
    assert_eq!(sprites.len(), 8);
    for (view, pair) in sprites.chunks(2).enumerate() {
        assert!(pair[0].y + 10 < pair[1].y, "view {view}");
    }
}

fn small_post() -> Project {
    project_with(&[post([0.0, 0.0], 0.2, 0.3, "Plain")])
}

#[test]
fn a_path_addition_has_four_images_for_each_state() {
    let project = small_post();
    for (keys, images) in [("render_as: lamp", 5), ("render_as: lamp\nis_breakable: true", 9), ("render_as: bin", 13)] {
        let (_, sprites) = project.object(&format!("kind: path_addition\n{keys}"));
        assert_eq!(sprites.len(), images, "{keys}");
    }
}

#[test]
fn a_fountains_nozzles_stand_at_the_four_corners() {
    let (_, sprites) = small_post().object("kind: path_addition\nrender_as: fountain");
    let from_first = |image: usize| [sprites[image].x - sprites[1].x, sprites[image].y - sprites[1].y];
    assert_eq!([2, 3, 4].map(from_first), [[26, 13], [0, 26], [-26, 13]]);
}

#[test]
fn a_groups_images_are_its_icon_on_an_idle_tab_and_on_a_selected_one() {
    let (_, tabs) = small_post().object("kind: scenery_group");
    assert_eq!(tabs.len(), 2);
    assert_ne!(tabs[0], tabs[1]);
    for tab in &tabs {
        assert_eq!(tab.width(), 31);
        assert!(tab.at(15, 13) < FIRST_REMAP1_INDEX, "the icon has its own colours");
        assert!(tab.at(1, 20) >= FIRST_REMAP1_INDEX, "the tab takes the window's");
    }
}

#[test]
fn a_facilitys_door_and_body_rejoin() {
    let project = project_with(&[post([0.0, 0.0], 1.4, 2.0, "Plain")]);
    project.write("door.obj", cuboid([1.4, 0.0, -0.4], [1.45, 1.5, 0.4], "Remap1"));
    let keys = "kind: ride\ndescription: a\nride_type: toilets\nmeshes: [model.obj, door.obj]\n\
        model: [{mesh_index: 0}, {mesh_index: 1, door: true}]";
    let (_, cut) = project.object(keys);
    let (_, whole) = project.object(&format!("{keys}\nfacility_door_split: false"));

    let door = &cut[3];
    let body = &cut[7];
    assert!(door.width() < 12);
    assert!(whole[7].is_blank());
    assert_eq!(canvas(&[door, body]), canvas(&[&whole[3]]));

    let preview = &cut[0];
    assert_eq!([preview.width(), preview.height()], [112, 112]);
    assert_eq!(preview.x, 0);
}

#[test]
fn a_config_for_another_tool_keeps_that_tools_defaults_and_may_have_unknown_keys() {
    let project = project_with(&[post([0.0, 0.0], 1.0, 1.0, "Remap1")]);
    let config = "{id: a, name: a, meshes: model.obj, model: {mesh_index: 0}, prize: 3, removal_price: 1.5}";
    project.write("a.yaml", config);
    project.render("a.yaml --unpacked").ok().says(&["did you mean `price`", "reads this as 1", "has_primary_colour"]);
    let properties = &project.json("out/a/object.json")["properties"];
    assert_eq!(properties["height"], 64);
    assert_eq!(properties["hasPrimaryColour"], false);
}

/// What `check` says of a config with these keys and `model.obj`.
fn check(project: &Project, keys: &str) -> Run {
    project.write("a.yaml", format!("<<: {{id: a, name: a, meshes: model.obj}}\n{keys}")).run(&["check", "a.yaml"])
}

/// Adds `unseen.obj`, a box with a material of this name.
fn write_unseen(project: &Project, min: [f32; 3], max: [f32; 3], material: &str) {
    project.write("unseen.mtl", format!("newmtl {material}\nKd 0.5 0.5 0.5\n"));
    project.write("unseen.obj", cuboid(min, max, material).replace("model.mtl", "unseen.mtl"));
}

/// Adds `unseen.obj`, which has all of a one-tile model inside it.
fn write_enclosure(project: &Project, material: &str) {
    write_unseen(project, [-4.0, -1.0, -4.0], [4.0, 6.0, 4.0], material);
}

/// A material and a role, for each way to make a mask.
const MASKS: [(&str, &str); 4] = [("Plain", "mask"), ("Mask", "solid"), ("Glass", "mask"), ("GlassMask", "solid")];
const GHOSTS: [(&str, &str); 2] = [("Plain", "ghost"), ("Ghost", "solid")];

/// With `unseen.obj` around the model, a mask must leave no pixel in any image, and a ghost every pixel.
#[track_caller]
fn assert_only_masks_hide(project: &Project, keys: &str, meshes: &str, placements: &str) {
    let pixels = |more: &str| -> Vec<usize> {
        let config = format!("{keys}\nmeshes: [{meshes}, unseen.obj]\nmodel: [{placements}, {more}]");
        project.object(&config).1.iter().map(drawn_pixels).collect()
    };
    let enclosed = |material: &str, role: &str| {
        write_enclosure(project, material);
        pixels(&format!("{{mesh_index: {}, role: {role}}}", meshes.split(',').count()))
    };
    write_enclosure(project, "Plain");
    let bare = pixels("{mesh_index: -1}");
    assert_ne!(bare[0], 0);
    for (material, role) in MASKS {
        assert_eq!(enclosed(material, role), vec![0; bare.len()], "{material} as {role}");
    }
    for (material, role) in GHOSTS {
        assert_eq!(enclosed(material, role), bare, "{material} as {role}");
    }
}

#[test]
fn a_mask_hides_a_doors_leaf_and_frame() {
    assert_only_masks_hide(&gate(), "kind: wall\nis_door: true", "model.obj, leaf.obj", GATE_PLACEMENTS);
}

#[test]
fn a_mask_hides_both_of_a_banners_images() {
    assert_only_masks_hide(&banner_poles(), "kind: banner", "model.obj", "{mesh_index: 0}");
}

#[test]
fn a_mask_hides_glass_and_its_frame() {
    let project = project_with(&[pane(), post([0.0, 0.0], 0.3, 2.2, "Plain")]);
    assert_only_masks_hide(&project, "kind: wall", "model.obj", "{mesh_index: 0}");
    assert_only_masks_hide(&project, "kind: small_scenery", "model.obj", "{mesh_index: 0}");
}

#[test]
fn a_mask_hides_both_sides_of_a_wall() {
    assert_only_masks_hide(&banner_poles(), "kind: wall\nis_double_sided: true", "model.obj", "{mesh_index: 0}");
}

#[test]
fn a_mask_hides_an_overlay_and_its_base_unless_it_moves() {
    let keys = "kind: small_scenery\nanimation: {overlay: true}";
    assert_only_masks_hide(&gate(), keys, "model.obj, leaf.obj", GATE_PLACEMENTS);

    let model = "[{mesh_index: 0}, {mesh_index: 0, role: mask, spin: {frames: 4}}]";
    check(&Project::new(), &format!("{keys}\nmodel: {model}")).ok().says(&["a mask that moves"]);
}

#[test]
fn masks_and_ghosts_change_no_property() {
    let project = Project::new();
    let coloured = [("Remap1Ghost", "solid"), ("Remap2Mask", "solid")];
    for kind in ["small_scenery", "large_scenery", "wall"] {
        let (bare, _) = project.object(&format!("kind: {kind}"));
        for (material, role) in [&MASKS[..], &GHOSTS, &coloured].concat() {
            write_unseen(&project, [4.0, 0.0, 4.0], [9.0, 9.0, 9.0], material);
            let model = format!("[{{mesh_index: 0}}, {{mesh_index: 1, role: {role}}}]");
            let (properties, _) =
                project.object(&format!("kind: {kind}\nmeshes: [model.obj, unseen.obj]\nmodel: {model}"));
            assert_eq!(properties, bare, "{kind}, with {material} as {role}");
        }
    }
}

/// The height of one pixel, in model units.
const PIXEL: f32 = 3.3 / (16.0 * 2.449_489_8);

fn post_of_pixels(height: f32) -> Project {
    project_with(&[post([0.0, 0.0], 0.2, height * PIXEL, "Plain")])
}

#[track_caller]
fn assert_no_warning(project: &Project, keys: &str) {
    check(project, keys).ok().says(&[" 0 warnings"]);
}

#[test]
fn large_scenerys_clearance_is_rounded_up_to_a_step_that_a_byte_holds() {
    for (height, clearance) in [(6.5, 8), (16.0, 16), (16.5, 24), (247.0, 248), (250.0, 248), (300.0, 248)] {
        let (properties, _) = post_of_pixels(height).object("kind: large_scenery");
        assert_eq!(of_tiles(&properties, "clearance"), [clearance], "{height} pixels");
    }

    let project = post_of_pixels(8.0);
    let keys = "kind: large_scenery\ntiles: [{clearance: 20}, {x: 1, clearance: 255}, {x: 2, clearance: 40}]";
    assert_eq!(of_tiles(&project.object(keys).0, "clearance"), [24, 248, 40]);
    check(&project, keys).ok().says(&["written as 24", "written as 248", "2 warnings"]);
}

#[test]
fn a_tiles_base_must_be_a_whole_step() {
    for z in [4, 12, -4] {
        let keys = format!("kind: large_scenery\ntiles: [{{x: 0}}, {{x: 1, z: {z}}}]");
        check(&Project::new(), &keys).refused(&["tiles[1].z", "a multiple of 8"]);
    }
}

#[test]
fn small_scenery_is_at_least_one_step_high() {
    let mat = post_of_pixels(2.0);
    assert_eq!(mat.object("kind: small_scenery").0["height"], 8);
    assert_no_warning(&mat, "kind: small_scenery");
    assert_eq!(mat.object("kind: small_scenery\nheight: 3").0["height"], 8);
    check(&mat, "kind: small_scenery\nheight: 3").ok().says(&["raised to 8"]);
}

#[test]
fn a_model_far_above_its_clearance_gets_a_warning() {
    let cases = [
        ("kind: small_scenery\nheight: 16", 16.0),
        ("kind: small_scenery", 255.0),
        ("kind: large_scenery\ntiles: [{clearance: 16}]", 16.0),
        ("kind: large_scenery", 248.0),
        ("kind: large_scenery\ntiles: [{clearance: 8}, {z: 64, clearance: 16}]", 80.0),
        ("kind: wall\nheight: 2", 16.0),
        ("kind: banner", 32.0),
        ("kind: path_addition", 32.0),
    ];
    for (keys, clearance) in cases {
        assert_no_warning(&post_of_pixels(clearance + 31.0), keys);
        check(&post_of_pixels(clearance + 33.0), keys).ok().says(&["33 pixels above its clearance"]);
    }
}

#[test]
fn scrolling_text_needs_two_tiles() {
    let project = Project::new();
    check(&project, "kind: large_scenery\nscrolling_mode: 5").ok().says(&["from one side only"]);
    assert_no_warning(&project, "kind: large_scenery\nscrolling_mode: 5\ntiles: [{x: 0}, {x: 1}]");
}

#[test]
fn chain_faces_need_a_colour() {
    let project = project_with(&[post([0.0, 0.0], 0.2, 1.0, "Chain")]);
    project.write("model.mtl", "newmtl Chain\nKd 0.5 0.5 0.5\n");
    for kind in ["small_scenery", "large_scenery", "wall", "banner"] {
        check(&project, &format!("kind: {kind}")).ok().says(&["nearly black"]);
        assert_no_warning(&project, &format!("kind: {kind}\nhas_primary_colour: true"));
    }
    check(&project, "kind: path_addition").ok().says(&["nearly black"]);
}

#[test]
fn a_wall_that_guests_see_through_says_so_under_both_names() {
    let (properties, _) = small_post().object("kind: wall\nis_opaque: true");
    assert_eq!(properties["isOpaque"], true);
    assert_eq!(properties["isTransparent"], true);
    assert_eq!(small_post().object("kind: wall").0.get("isTransparent"), None);
}

#[test]
fn a_wall_must_lie_along_one_edge() {
    let panel = project_with(&[cuboid([-0.1, 0.0, -1.65], [0.1, 1.0, 1.65], "Plain")]);
    assert_no_warning(&panel, "kind: wall");
    check(&panel, "kind: wall\nmodel: {mesh_index: 0, orientation: [90, 0, 0]}").ok().says(&["across its edge"]);
    check(&panel, "kind: wall\nunits_per_tile: 0.275").ok().says(&["reaches 6.00 tiles"]);
    check(&panel, "kind: wall\nmodel: {mesh_index: 0, position: [0, 0, 1.65]}").ok().says(&["reaches 1.00 tiles"]);
}

#[test]
fn large_scenery_with_no_tiles_says_why() {
    let project = small_post();
    let placed = |keys: &str| check(&project, &format!("kind: large_scenery\nmodel: {{mesh_index: 0, {keys}}}"));
    placed("position: [660, 0, 0]").refused(&["200 tiles from its origin"]);
    placed("position: [0, 0, 660]").refused(&["200 tiles from its origin"]);
    placed("role: ghost").refused(&["nothing of the model is drawn"]);
    placed("position: [419.1, 0, 0]").ok();
}

#[test]
fn large_scenery_has_at_most_256_tiles() {
    let with_tiles = |count: usize| {
        let tiles: Vec<Value> = (0..count).map(|index| json!({"x": index % 16, "y": index / 16})).collect();
        check(&small_post(), &format!("kind: large_scenery\ntiles: {}", json!(tiles)))
    };
    with_tiles(256).ok();
    with_tiles(257).refused(&["1 to 256 tiles, not 257"]);
}

const PIECES: [&str; 5] = ["small_scenery", "large_scenery", "wall", "banner", "path_addition"];

#[test]
fn properties_are_passed_on_as_written() {
    let project = small_post();
    for kind in PIECES.into_iter().chain(["scenery_group"]) {
        let (properties, _) = project.object(&format!("kind: {kind}\nproperties: {{price: 3000, other: [-500, 0.5]}}"));
        assert_eq!(properties["price"], 3000, "{kind}");
        assert_eq!(properties["other"], json!([-500, 0.5]), "{kind}");
    }
}

#[test]
fn properties_that_would_change_the_images_are_refused() {
    let cases = [
        ("small_scenery", "isClock"),
        ("small_scenery", "hasGlass"),
        ("large_scenery", "tiles"),
        ("large_scenery", "3dFont"),
        ("wall", "isBanner"),
        ("wall", "isAllowedOnSlope"),
        ("path_addition", "isBreakable"),
    ];
    for (kind, name) in cases {
        let run = check(&small_post(), &format!("kind: {kind}\nproperties: {{{name}: true}}"));
        run.refused(&[&format!("properties.{name}"), "which images the game expects"]);
    }
}

#[test]
fn a_key_with_no_effect_gets_a_warning() {
    let project = small_post();
    project.write_png("picture.png", &x7gpu::RgbaImage::new(8, 8));
    let says_unused = |keys: &str, key: &str| {
        check(&project, keys).ok().says(&[&format!(" {key}: this has no effect")]);
    };
    for kind in PIECES {
        assert_no_warning(&project, &format!("kind: {kind}"));
        says_unused(&format!("kind: {kind}\npreview: picture.png"), "preview");
    }

    let spinning = "{mesh_index: 0, spin: {frames: 8}}";
    let small = |keys: &str, key: &str| says_unused(&format!("kind: small_scenery\n{keys}"), key);
    small("has_glass: true", "has_glass");
    small("shape: 1/4\nvoffset_centre: true", "voffset_centre");
    small("shape: 2/4\nvoffset_centre: true", "voffset_centre");
    let supports = "supports_have_primary_colour";
    small(&format!("{supports}: true"), supports);
    small(&format!("{supports}: true\nhas_primary_colour: true\nhas_no_supports: true"), supports);
    small("animation: {delay: 1}", "animation");
    small(&format!("model: {spinning}\nanimation: {{num_frames: 8}}"), "animation.num_frames");
    small(&format!("model: {{mesh_index: 0}}\nanimation: {{frames: [{spinning}]}}"), "model");
    small("animation: {frames: [{mesh_index: 0, door: true}]}", "animation.frames[0][0].door");

    let door = "is_door: true\nmodel: {mesh_index: 0, spin: {frames: 5}}";
    let wall = |keys: &str, key: &str| says_unused(&format!("kind: wall\n{keys}"), key);
    wall("has_glass: true", "has_glass");
    wall("door_sound: 1", "door_sound");
    wall("is_long_door_animation: true", "is_long_door_animation");
    wall(&format!("{door}\nscrolling_mode: 34"), "scrolling_mode");
    wall(&format!("model: {{mesh_index: 0}}\nanimation: {{frames: [{spinning}]}}"), "model");
    assert_no_warning(&project, &format!("kind: wall\n{door}\ndoor_sound: 1\nis_long_door_animation: true"));

    says_unused("kind: large_scenery\ntiles: [{allow_supports_above: true}]", "tiles[0].allow_supports_above");
    says_unused("kind: banner\ncursor: CURSOR_TREE_DOWN", "cursor");
    let jets = "is_jumping_fountain_water: true\nis_jumping_fountain_snow: true";
    says_unused(&format!("kind: path_addition\nrender_as: fountain\n{jets}"), "is_jumping_fountain_snow");
    says_unused("object_type: footpath_item\nrender_as: bin\nfull_model: {mesh_index: 0}", "full_model");
    says_unused("kind: scenery_group\npreview: picture.png", "meshes");
    says_unused("kind: scenery_group\npreview: picture.png\nmodel: {mesh_index: 0}", "model");
}

#[test]
fn an_overlay_with_no_base_gets_a_warning() {
    let keys = "kind: small_scenery\nmodel: {mesh_index: 0, spin: {frames: 8}}\nanimation: {overlay: true}";
    check(&small_post(), keys).ok().says(&["no placement stands still"]);
}
