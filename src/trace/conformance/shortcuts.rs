//! Work that is skipped or shared leaves the picture as it was.

use super::fixtures::*;
use crate::scene::*;
use crate::trace::bvh::{Bvh, LEAF, MOST_DEPTH};
use crate::trace::cpu::stacks;
use crate::trace::dedup::group_shots;
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::Baking;
use crate::trace::{Backend, InstructionSet};
use glam::{Vec3, vec3};

fn random_views(seed: u64, count: usize) -> Vec<Camera> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| Camera::new(orientation([(); 3].map(|()| 360.0 * random.f32())), 3.3)).collect()
}

#[test]
fn layers_over_one_another_look_as_each_does_alone() {
    let parts = clutter(11, 1).scenes.remove(0);
    let mut list = ShotList::new(&default_lights());
    let cameras = random_views(1, 3);
    for below in [0, 14, 28] {
        let scene = list.add_scene(parts[below..][..12].iter().cloned().chain(masks(&parts, below)));
        for &camera in &cameras {
            list.add_shot(scene, camera, Style::Shaded);
        }
    }
    fn masks(parts: &[Instance], below: usize) -> impl Iterator<Item = Instance> {
        (0..below).step_by(14).flat_map(|first| &parts[first..][..12]).map(Instance::masking)
    }
    assert_eq!(stacks(&group_shots(0, &list)).len(), 1);

    for tracer in [tracer(Backend::Portable), &MAP_TRACERS[0]] {
        let stacked = frames(tracer, &list);
        for (stacked, shots) in stacked.chunks(3).zip(list.shots.chunks(3)) {
            let alone = frames(tracer, &ShotList { shots: shots.into(), ..list.clone() });
            stacked.iter().zip(&alone).for_each(|(frame, alone)| assert_alike(frame, alone, "in a stack"));
        }
    }
}

#[test]
fn what_is_drawn_wins_a_tie_with_the_layer_below() {
    let body = card(-4.0, 4.0, 0.0, "", 1.0);
    let mut list = shots(vec![body.clone()], vec![], 3.3, 1);
    let rider = list.add_scene([card(-4.0, 4.0, 0.0, "", 0.5), body.masking()]);
    list.add_shot(rider, list.shots[0].camera, Style::Shaded);
    assert_eq!(stacks(&group_shots(0, &list)).len(), 1);
    for tracer in TRACERS.iter() {
        assert_eq!(drawn(&frames(tracer, &list)[1]).sum::<f32>(), 32.0, "{}", tracer.choice);
    }
}

#[test]
fn of_coplanar_faces_the_first_shows_whichever_is_the_larger() {
    let [large, small] = [card(-4.0, 4.0, 0.0, "", 1.0), card(0.0, 1.0, 0.0, "", 0.5)];
    let speck = |triangle: &Triangle| {
        let middle = small.mesh.bounds().centre();
        let tall = PROJECTION.row(1);
        Triangle { positions: triangle.positions.map(|at| at - tall * tall.dot(at - middle) * 0.75), ..*triangle }
    };
    let small = Instance::solid(small.mesh.with_triangles(small.mesh.triangles().iter().map(speck)));
    for (scene, expected) in [([&large, &small], 1.0), ([&small, &large], 0.5)] {
        let list = shots(scene.map(Instance::clone).into(), vec![], 3.3, 1);
        on_each(&list, |frame, backend| assert_eq!(frame.at(0, 0).colour.x, expected, "{backend}"));
    }
}

#[test]
fn the_backs_that_show_through_openings_or_on_parts_that_are_inside_out_are_drawn() {
    let whole = ball(16, 0.8).with_changed_materials(|material| material.keywords.no_ao = true);
    let is_near = |triangle: &Triangle, place: Vec3| triangle.centroid().distance(place) < 0.35;
    let holed = whole.subset(|triangle, _| !is_near(triangle, Vec3::X * 0.8) && !is_near(triangle, Vec3::NEG_Y * 0.8));
    let flip =
        |triangle: &Triangle| if is_near(triangle, Vec3::Z * 0.8) { triangle.reordered([0, 2, 1]) } else { *triangle };
    let flipped = holed.with_triangles(holed.triangles().iter().map(flip));
    for (mesh, lids, mirror) in [(holed, 2, Transform::IDENTITY), (flipped, 3, Transform::MIRROR_Z)] {
        assert_eq!(mesh.openings().lids.len(), lids);
        let anchor = floor(0.01, 0.0, "NoAO");
        let mut list = ShotList::new(&default_lights());
        let scene = list.add_scene([anchor, Instance::solid(mesh).moved(mirror)]);
        for camera in random_views(2, 64) {
            list.add_shot(scene, camera, Style::Shaded);
        }
        // With fewer views, no back is left out.
        let tracer = tracer(Backend::Portable);
        let halves =
            list.shots.chunks(32).flat_map(|shots| frames(tracer, &ShotList { shots: shots.into(), ..list.clone() }));
        frames(tracer, &list).iter().zip(halves).for_each(|(culled, whole)| assert_alike(culled, &whole, "culled"));
    }
}

#[test]
fn a_hierarchy_is_never_deeper_than_the_stacks_that_walk_it() {
    // Each is a little larger than the last, and holds all those before it.
    let nested = |index: i32| {
        let size = 1e-4 * 1.17f32.powi(index);
        Triangle::flat([Vec3::Y, vec3(size, 1.0, 0.0), vec3(0.0, 1.0, size)], 0)
    };
    let roof = Instance::solid(mesh((0..110).flat_map(|index| [nested(index); 7]).collect(), material("Ghost")));
    let list = shots(vec![floor(1.65, 0.0, "NoAO"), roof], vec![sun(true)], 3.3, 1);
    let bvh = Bvh::new(&FlatScene::new(&group_shots(0, &list)[0].scene, Baking::Never, InstructionSet::level_in_use()));
    fn depth(bvh: &Bvh, node: u32) -> u32 {
        let inner = bvh.nodes[node as usize].links.into_iter().filter(|link| link & LEAF == 0);
        inner.map(|child| 1 + depth(bvh, child)).max().unwrap_or(0)
    }
    assert!((8..=MOST_DEPTH).contains(&depth(&bvh, 0)), "{}", depth(&bvh, 0));
    on_each(&list, |frame, backend| assert!((drawn(frame).sum::<f32>() - 768.0).abs() < 4.0, "{backend}"));
}
