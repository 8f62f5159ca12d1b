//! Pictures whose every value is known on paper.

use super::fixtures::*;
use crate::picture::Rect;
use crate::scene::*;
use crate::trace::Backend;
use glam::{Vec3, vec3};
use std::f32::consts::PI;
use std::sync::Arc;

#[test]
fn a_tile_covers_the_games_diamond_and_does_not_shadow_itself_at_any_scale() {
    for (units, views) in [(3.3, 1), (3.3, 40), (1e-4, 1), (1e5, 1)] {
        let list = shots(vec![floor(units / 2.0, 0.0, "")], vec![sun(true)], units, views);
        assert_all(&list, 1.0);
        on_each(&list, |frame, backend| {
            for (x, y) in (-34..34).flat_map(|x| (-18..18).map(move |y| (x, y))) {
                let inside = (x as f32 + 0.5).abs() + 2.0 * (y as f32 + 0.5).abs() < 32.0;
                assert_eq!(frame.at(x, y).is_drawn(), inside, "{backend} at {x}, {y}");
            }
        });
    }
}

#[test]
fn each_kind_of_light_adds_what_its_formula_says() {
    let slant = vec3(0.6, 0.8, 0.0);
    let shiny = Material {
        diffuse: Vec3::splat(0.5),
        specular: Vec3::splat(0.25),
        exponent: 3.0,
        ambient: Vec3::splat(0.1),
        ..material("")
    };
    // The light's mirror image in the floor is (−0.6, 0.8, 0).
    let highlight = vec3(-0.6, 0.8, 0.0).dot(vec3(-3f32.sqrt(), 2f32.sqrt(), -3f32.sqrt()) / 8f32.sqrt()).powi(3);
    for (kind, added) in
        [(LightKind::Diffuse, 0.5 * 0.8), (LightKind::Hemi, 0.5 * 0.9), (LightKind::Specular, 0.25 * highlight)]
    {
        let scene = vec![quad(Vec3::ZERO, Vec3::Z, Vec3::X, shiny.clone())];
        assert_all(&shots(scene, vec![Light::new(kind, slant, 2.0).unwrap()], 3.3, 1), 0.1 + 2.0 * added);
    }
}

#[test]
fn only_a_front_blocks_light_and_no_ray_slips_between_triangles() {
    let lit = |above: Vec<Instance>| shots([vec![floor(1.0, 0.0, "NoAO")], above].concat(), vec![sun(true)], 3.3, 1);
    assert_all(&lit(vec![floor(2.0, 1.0, "Ghost")]), 1.0);
    assert_all(&lit(vec![ceiling(2.0, 1.0)]), 0.0);
    // A fan of slivers, whose shared edges and hub lie right over the samples.
    let rim = |i: u32| Vec3::Y + rotate_y(-(i as f32) * 360.0 / 720.0) * Vec3::X * 3.0;
    let fan = (0..720).map(|i| Triangle::flat([Vec3::Y, rim(i), rim((i + 1) % 720)], 0)).collect();
    assert_all(&lit(vec![Instance::solid(mesh(fan, material("Ghost")))]), 0.0);
}

#[test]
fn the_camera_finds_no_crack_along_edges_that_run_through_its_samples() {
    let strips = (0..32).map(|i| card(i as f32 / 4.0 - 3.875, i as f32 / 4.0 - 3.625, 0.0, "Edge", 1.0)).collect();
    on_each(&shots(strips, vec![], 3.3, 1), |frame, backend| {
        for (x, y) in (Rect { x: -3, y: -3, width: 6, height: 6 }).places() {
            assert_eq!(frame.at(x, y).colour.x, 1.0, "{backend} at {x}, {y}");
        }
    });
}

#[test]
fn occlusion_under_a_disc_is_the_sine_of_its_angle() {
    // With r uniform, a disc that reaches 30 degrees from the normal takes sin 30° of the rays.
    let rim = |i: u32| vec3(0.0, 20.0, 0.0) + rotate_y(-(i as f32) * 3.0) * Vec3::X * 20.0 * (PI / 6.0).tan();
    let disc =
        mesh((0..120).map(|i| Triangle::flat([Vec3::Y * 20.0, rim(i), rim(i + 1)], 0)).collect(), material("Ghost"));
    for views in [1, 40] {
        on_each(
            &shots(vec![floor(0.5, 0.0, ""), Instance::solid(disc.clone())], vec![sun(false)], 3.3, views),
            |frame, backend| {
                let mean = drawn(frame).sum::<f32>() / drawn(frame).count() as f32;
                assert!((mean - 0.5).abs() < 0.01, "{backend}, {views} views: {mean}");
            },
        );
    }
}

#[test]
fn a_mask_hides_a_ghost_does_not_and_the_first_of_two_coplanar_faces_shows() {
    let scene = |front: Instance| shots(vec![card(-4.0, 4.0, 10.0, "", 0.25), front], vec![], 3.3, 1);
    assert_all(&scene(card(-4.0, 4.0, 0.0, "Ghost", 1.0)), 0.25);
    assert_all(&scene(card(-4.0, 4.0, 10.0, "", 1.0)), 0.25);
    on_each(&scene(card(0.0, 4.0, 0.0, "", 1.0).with_role(Role::Mask)), |frame, backend| {
        assert_eq!([-1, 0].map(|x| frame.at(x, 0).is_drawn()), [true, false], "{backend}");
    });
}

#[test]
fn only_the_backs_of_closed_solids_are_left_out() {
    let cube = joined(&cube_sides());
    let open_box = joined(&cube_sides()[..5]);
    let inside_out = cube.with_triangles(cube.triangles().iter().map(|triangle| triangle.reordered([0, 2, 1])));
    assert_eq!([&cube, &open_box, &inside_out].map(|mesh| mesh.closed()[0]), [true, false, false]);
    for mesh in [cube, open_box, inside_out] {
        let seen = |views| {
            let list = shots(vec![Instance::solid(mesh.clone())], default_lights(), 3.3, views);
            frames(tracer(Backend::Portable), &list).remove(0)
        };
        assert!(seen(1) == seen(100));
    }
}

#[test]
fn a_focus_draws_one_instance_with_the_others_as_masks_or_ghosts() {
    for (others, pixels) in [(Role::Mask, 32), (Role::Ghost, 64)] {
        let mut list = shots(vec![card(0.0, 20.0, 0.0, "", 1.0), card(-4.0, 4.0, 10.0, "", 0.25)], vec![], 3.3, 1);
        list.shots[0].focus = Some(Focus { instance: 1, others });
        assert_all(&list, 0.25);
        on_each(&list, |frame, backend| assert_eq!(drawn(frame).count(), pixels, "{backend}"));
    }
}

#[test]
fn the_edge_rule_and_no_bleed_mix_samples_as_specified() {
    // The front card covers the first column of pixel 0's samples, and not its centre.
    let cases = [
        ("", None, None),
        ("Edge", None, Some(0.25)),
        ("DarkEdge", None, Some(0.25 * 0.625)),
        ("", Some(""), Some(0.25 + 0.75 * 0.5)),
        ("NoBleed", Some(""), Some(0.5)),
        ("Edge", Some(""), Some(0.25)),
        ("Edge", Some("Mask"), Some(1.0)),
        ("EdgeMask", Some(""), None),
    ];
    for (front, behind, expected) in cases {
        let scene = [card(-4.0, 0.25, 0.0, front, 1.0)]
            .into_iter()
            .chain(behind.map(|name| card(-4.0, 4.0, 20.0, name, 0.5)))
            .collect();
        on_each(&shots(scene, vec![], 3.3, 1), |frame, backend| {
            let found = frame.at(0, 0);
            assert_eq!(found.is_drawn().then_some(found.colour.x), expected, "{backend}: {front} before {behind:?}");
        });
    }
}

#[test]
fn a_pixel_with_no_sample_left_takes_its_centres_colour() {
    on_each(&shots(vec![card(0.45, 0.55, 0.0, "Remap2", 0.75)], vec![], 3.3, 1), |frame, backend| {
        assert_eq!((frame.at(0, 0).colour.x, frame.at(0, 0).region()), (0.75, Region::Remap2), "{backend}");
    });
}

#[test]
fn holes_in_a_texture_pass_camera_shadow_and_occlusion_rays() {
    let textured = |name: &str, alphas: [u8; 2]| {
        let picture = image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255, 255, 255, alphas[x as usize]]));
        Material {
            texture: Some(TextureMap { image: Arc::new(Texture::new(&picture, 128)), wrap: [Wrap::Clamp; 2] }),
            ..material(name)
        }
    };
    on_each(
        &shots(vec![quad(Vec3::ZERO, Vec3::Z * 1.65, Vec3::X * 1.65, textured("", [127, 128]))], vec![], 3.3, 1),
        |frame, backend| {
            assert_eq!(drawn(frame).count(), 512, "{backend}");
            assert_eq!([-20, 20].map(|x| frame.at(x, 0).is_drawn()), [true, false], "{backend}");
        },
    );
    // The solid half of this roof is far to one side, and low.
    let roof = |x: f32| quad(vec3(x, 0.05, 0.0), Vec3::X * 20.0, Vec3::Z * 20.0, textured("Ghost", [0, 255]));
    for views in [1, 40] {
        on_each(&shots(vec![floor(0.5, 0.0, ""), roof(10.0)], vec![sun(true)], 3.3, views), |frame, backend| {
            assert_between(frame, 0.97..=1.001, backend)
        });
        assert_all(&shots(vec![floor(0.5, 0.0, "NoAO"), roof(-10.0)], vec![sun(true)], 3.3, views), 0.0);
        on_each(&shots(vec![floor(0.5, 0.0, ""), roof(-10.0)], vec![sun(false)], 3.3, views), |frame, backend| {
            assert_between(frame, -0.001..=0.03, backend)
        });
    }
}

#[test]
fn smooth_and_geometry_styles_give_coverage_normals_and_depth() {
    let mut list = shots(vec![card(-4.0, 0.25, 7.0, "", 1.0)], vec![], 3.3, 1);
    list.shots[0].style = Style::Smooth;
    on_each(&list, |frame, backend| {
        assert_eq!((frame.at(0, 0).coverage(), frame.at(0, 0).colour.x), (4, 1.0), "{backend}")
    });
    list.shots[0].style = Style::Geometry;
    on_each(&list, |frame, backend| assert!(frame.at(0, 0).colour.abs_diff_eq(vec3(0.0, 0.0, 7.0), 0.01), "{backend}"));
    list.shots[0].style = Style::Silhouette;
    assert_all(&list, 0.5);
}

#[test]
fn a_view_larger_than_one_dispatch_is_whole() {
    let list = shots(vec![floor(1.65, 0.0, "NoAO")], vec![sun(false)], 3.3 / 12.0, 1);
    on_each(&list, |frame, backend| {
        assert_eq!(drawn(frame).filter(|&value| value > 0.999).count(), 1024 * 144, "{backend}")
    });
}

#[test]
fn a_mask_goes_on_hiding_when_the_other_instances_become_ghosts() {
    let by_role = card(0.0, 4.0, 0.0, "", 1.0).with_role(Role::Mask);
    for mask in [by_role, card(0.0, 4.0, 0.0, "Mask", 1.0)] {
        let mut list = shots(vec![mask, card(-4.0, 4.0, 10.0, "", 0.25)], vec![], 3.3, 1);
        list.shots[0].focus = Some(Focus { instance: 1, others: Role::Ghost });
        on_each(&list, |frame, backend| assert_eq!(drawn(frame).count(), 4 * 8, "{backend}"));
    }
}

#[test]
fn a_mirror_image_shows_the_same_side_of_a_sheet_and_the_fronts_of_a_solid() {
    let top = floor(1.0, 0.0, "Remap1");
    let underside = quad(Vec3::ZERO, Vec3::X, Vec3::Z, material("Remap2"));
    let sheet = Instance::solid(Mesh::bake([&underside, &top].map(|side| (&*side.mesh, side.transform))));
    on_each(&shots(vec![sheet.moved(Transform::MIRROR_Z)], vec![], 3.3, 1), |frame, backend| {
        assert_eq!(frame.at(0, 0).region(), Region::Remap1, "{backend}");
    });
    // With this many views, the backs of solids are culled. The sun lights the top, and the inside not at all.
    let cube = Instance::solid(joined(&cube_sides())).moved(Transform::MIRROR_Z);
    on_each(&shots(vec![cube], vec![sun(false)], 3.3, 64), |frame, backend| {
        assert!((frame.at(0, -12).colour.x - 1.0).abs() < 1e-3, "{backend}");
    });
}

#[test]
fn a_vast_ghost_takes_no_pixels_and_costs_the_model_no_precision() {
    let half_roof = quad(vec3(5000.0, 0.05, 0.0), Vec3::X * 5000.0, Vec3::Z * 5000.0, material("Ghost"));
    let list = shots(vec![floor(1.65, 0.0, "NoAO"), half_roof], vec![sun(true)], 3.3, 1);
    assert_eq!(list.check_limits(), Ok(()));
    on_each(&list, |frame, backend| {
        assert_eq!(drawn(frame).count(), 1024, "{backend}");
        let lit_pixels: f32 = drawn(frame).sum();
        assert!((lit_pixels - 512.0).abs() < 4.0, "{backend}: {lit_pixels}");
    });
}

#[test]
fn a_texture_has_its_colours_and_repeats_clamps_or_mirrors_along_each_axis() {
    // The card is 8 pixels square, and its coordinates run from −1 to 3, so that each pixel is one texel.
    let cases = [
        (Wrap::Repeat, [0, 1, 0, 1, 0, 1, 0, 1]),
        (Wrap::Clamp, [0, 0, 0, 1, 1, 1, 1, 1]),
        (Wrap::Mirror, [1, 0, 0, 1, 1, 0, 0, 1]),
    ];
    // In sRGB, 188 is half as bright as 255.
    let picture = image::RgbaImage::from_fn(2, 2, |x, y| [188 * x as u8, 255 * y as u8, 10, 255].into());
    let image = Arc::new(Texture::new(&picture, 0));
    let towards_eye = -PROJECTION.row(2);
    for ((along_u, columns), (along_v, rows)) in cases.into_iter().zip(cases.into_iter().cycle().skip(1)) {
        let plain = card(-4.0, 4.0, 0.0, "", 0.0);
        let stretched = |triangle: &Triangle| Triangle { uvs: triangle.uvs.map(|uv| 4.0 * uv - 1.0), ..*triangle };
        let texture = Some(TextureMap { image: image.clone(), wrap: [along_u, along_v] });
        let triangles = plain.mesh.triangles().iter().map(stretched).collect();
        let textured = mesh(triangles, Material { texture, ..material("NoAO") });
        let light = Light::new(LightKind::Diffuse, towards_eye, 1.0).unwrap();
        on_each(&shots(vec![Instance::solid(textured)], vec![light], 3.3, 1), |frame, backend| {
            for (y, row) in (-4..).zip(rows) {
                for (x, column) in (-4..).zip(columns) {
                    let expected = vec3(0.5029 * column as f32, row as f32, 0.003_035);
                    let found = frame.at(x, y).colour;
                    assert!(found.abs_diff_eq(expected, 1e-3), "{backend}, {along_u:?} at {x}, {y}: {found}");
                }
            }
        });
    }
}
