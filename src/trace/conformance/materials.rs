//! Vertex colours, emission, sides and alpha, with every value known on paper.

use super::fixtures::*;
use crate::scene::*;
use crate::trace::InstructionSet;
use crate::trace::dedup::group_shots;
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::Baking;
use glam::Vec3;
use std::sync::Arc;

fn facing_up(height: f32, material: Material) -> Instance {
    quad(Vec3::Y * height, Vec3::Z, Vec3::X, material)
}

fn facing_down(height: f32, material: Material) -> Instance {
    quad(Vec3::Y * height, Vec3::X, Vec3::Z, material)
}

fn sunlit(scene: Vec<Instance>) -> ShotList {
    shots(scene, vec![sun(true)], 3.3, 1)
}

fn in_true_colour(mut list: ShotList) -> ShotList {
    list.shots[0].style = Style::Smooth;
    list
}

fn with_materials(instance: Instance, change: impl FnMut(&mut Material)) -> Instance {
    Instance { mesh: Arc::new(instance.mesh.with_changed_materials(change)), ..instance }
}

/// `colour` is given each corner's place.
fn painted(instance: Instance, colour: impl Fn(Vec3) -> [u8; 4]) -> Instance {
    let paint = |triangle: &Triangle| Triangle { colours: triangle.positions.map(&colour), ..*triangle };
    Instance::solid(instance.mesh.with_triangles(instance.mesh.triangles().iter().map(paint)))
}

fn one_texel(texel: [u8; 4]) -> Option<TextureMap> {
    let image = Texture::with_alpha(&image::RgbaImage::from_pixel(1, 1, texel.into()));
    Some(TextureMap { image: image.into(), wrap: [Wrap::Repeat; 2] })
}

/// It fills columns −4 to 4 with `grey`.
fn pane(depth: f32, grey: f32, opacity: f32) -> Instance {
    with_materials(card(-4.0, 4.0, depth, "", grey), |material| {
        material.alpha = Alpha::Blended;
        material.opacity = opacity;
    })
}

#[test]
fn vertex_colours_multiply_the_colour_and_are_blended_in_linear_light() {
    let half = Material { diffuse: Vec3::splat(0.5), vertex_colours: VertexColours::Rgb, ..material("") };
    assert_all(&sunlit(vec![painted(facing_up(0.0, half), |_| [188, 0, 0, 0])]), 0.5 * srgb_to_linear(188.0 / 255.0));

    let unlit = with_materials(card(-4.0, 4.0, 0.0, "", 0.0), |card| {
        *card = Material { unlit: true, ..material("").vertex_coloured() }
    });
    let is_on_right = |corner: Vec3| corner.x > corner.z;
    let ramp = painted(unlit, |corner| if is_on_right(corner) { Triangle::WHITE } else { [0; 4] });
    on_each(&sunlit(vec![ramp]), |frame, backend| {
        for x in -4..4 {
            let found = frame.at(x, 0).colour.x;
            assert!((found - (x as f32 + 4.5) / 8.0).abs() < 1e-3, "{backend}: {found} at {x}");
        }
    });
}

#[test]
fn emission_is_added_after_occlusion_and_ambient_before() {
    let glowing = Material {
        emission: Vec3::splat(0.5),
        emission_texture: one_texel([128, 0, 0, 255]),
        ambient: Vec3::splat(0.25),
        ..material("")
    };
    let emitted = 0.5 * srgb_to_linear(128.0 / 255.0);
    for views in [1, 40] {
        let lit = |scene| shots(scene, vec![sun(false)], 3.3, views);
        assert_all(&lit(vec![facing_up(0.0, glowing.clone())]), 1.25 + emitted);
        assert_all(&lit(vec![facing_up(0.0, glowing.clone()), ceiling(200.0, 0.01)]), emitted);
    }
}

#[test]
fn a_remap_glows_by_its_brightest_channel() {
    let glowing = Material { diffuse: Vec3::ZERO, emission: Vec3::new(0.1, 0.2, 0.4), ..material("Remap1") };
    assert_all(&sunlit(vec![facing_up(0.0, glowing)]), 0.4);
}

#[test]
fn a_back_is_lit_as_its_front_or_by_its_own_normal_or_not_seen() {
    let from_behind = |sides| sunlit(vec![facing_down(0.0, Material { sides, ..material("") })]);
    assert_all(&from_behind(Sides::FrontFromBoth), 0.0);
    assert_all(&from_behind(Sides::Both), 1.0);
    on_each(&from_behind(Sides::Front), |frame, backend| assert_eq!(drawn(frame).count(), 0, "{backend}"));
    assert_all(&sunlit(vec![facing_up(0.0, Material { sides: Sides::Front, ..material("") })]), 1.0);
}

#[test]
fn a_face_with_two_sides_shadows_from_both_and_a_shadowless_one_from_neither() {
    let under = |roof: Instance| sunlit(vec![floor(0.5, 0.0, "NoAO"), roof.with_role(Role::Ghost)]);
    let both = Material { sides: Sides::Both, ..material("") };
    assert_all(&under(facing_up(1.0, both.clone())), 0.0);
    assert_all(&under(facing_down(1.0, both.clone())), 0.0);
    let shadowless = Material { casts_shadows: false, ..both };
    assert_all(&under(facing_down(1.0, shadowless.clone())), 1.0);
    assert_all(&sunlit(vec![facing_up(0.0, shadowless)]), 1.0);
}

#[test]
fn only_a_back_that_can_be_seen_costs_a_triangle() {
    let count = |sides: &[Instance]| {
        let list =
            sunlit(vec![with_materials(Instance::solid(joined(sides)), |material| material.sides = Sides::Both)]);
        FlatScene::new(&group_shots(0, &list)[0].scene, Baking::OnDemand, InstructionSet::level_in_use()).len()
    };
    assert_eq!(count(&cube_sides()), 12);
    assert_eq!(count(&cube_sides()[..5]), 20);
}

#[test]
fn partial_alpha_is_blended_in_true_colour_and_cut_at_one_half_for_a_palette() {
    for (opacity, cut) in [(0.25, 0.2), (0.75, 1.0)] {
        let over_card = sunlit(vec![pane(0.0, 1.0, opacity), card(-4.0, 4.0, 2.0, "", 0.2)]);
        assert_all(&over_card, cut);
        assert_all(&in_true_colour(over_card), opacity + (1.0 - opacity) * 0.2);
        on_each(&in_true_colour(sunlit(vec![pane(0.0, 1.0, opacity)])), |frame, backend| {
            assert_eq!(frame.at(0, 0).coverage() as f32, 16.0 * opacity, "{backend}");
        });
    }
}

#[test]
fn alpha_is_the_product_of_opacity_texture_and_corners() {
    let faded = with_materials(pane(0.0, 1.0, 0.5), |material| {
        material.texture = one_texel([0, 0, 0, 191]);
        material.vertex_colours = VertexColours::Rgba;
    });
    on_each(&in_true_colour(sunlit(vec![painted(faded, |_| [0, 0, 0, 170])])), |frame, backend| {
        assert_eq!(frame.at(1, 1).coverage(), 4, "{backend}");
    });
}

#[test]
fn panes_behind_one_another_add_up() {
    let stack = Instance::solid(joined(&[pane(0.0, 1.0, 0.5), pane(1.0, 1.0, 0.5), pane(2.0, 1.0, 0.5)]));
    on_each(&in_true_colour(sunlit(vec![stack])), |frame, backend| {
        assert_eq!(frame.at(0, 0).coverage(), 14, "{backend}");
    });
}

#[test]
fn a_blended_pane_casts_a_partial_shadow() {
    let roof = facing_down(4.0, Material { alpha: Alpha::Blended, opacity: 0.25, ..material("") });
    on_each(&in_true_colour(sunlit(vec![floor(0.9, 0.0, "NoAO"), roof])), |frame, backend| {
        assert!((frame.at(0, 0).colour.x - 0.75).abs() < 1e-3, "{backend}: {}", frame.at(0, 0).colour.x);
    });
}
