use crate::support::*;
use x7gpu::scene::*;
use x7gpu::*;

#[test]
fn one_view_many_views_and_the_silhouette_agree() {
    let renderer = Renderer::new(Backend::Portable).unwrap().with_dither(Dither::Bayer);
    let scene = renderer.scene().model(Mesh::load(asset("lighthouse/lighthouse.obj")).unwrap()).finish();
    let views = scene.render_views(&STANDARD_VIEWS).unwrap();
    assert_eq!(scene.render(rotate_y(180.0)).unwrap(), views[2]);
    let outline =
        |sprite: &Sprite| (sprite.x, sprite.y, sprite.pixels().iter().map(|&index| index != 0).collect::<Vec<_>>());
    assert_eq!(outline(&scene.silhouette(STANDARD_VIEWS[1]).unwrap()), outline(&views[1]));
    assert_eq!(renderer.scene().finish().render(Mat3::IDENTITY).unwrap(), Sprite::blank());
}

#[test]
fn bad_values_are_errors() {
    assert!(Transform::new(Mat3::IDENTITY * 2.0, Vec3::ZERO).is_err());
    assert!(Light::new(LightKind::Diffuse, Vec3::ZERO, 1.0).is_err());
    assert!(
        Mesh::from_game_space(vec![Triangle::flat([Vec3::X, Vec3::Y, Vec3::NAN], 0)], &[Material::named("")]).is_err()
    );
    assert!(
        Mesh::from_game_space(vec![Triangle::flat([Vec3::X, Vec3::Y, Vec3::Z], 1)], &[Material::named("")]).is_err()
    );
    let mesh = Mesh::load(Project::new().path("model.obj")).unwrap();
    for units in [0.0, -1.0, f32::NAN, 1e-4] {
        let renderer = Renderer::new(Backend::Portable).unwrap().with_units_per_tile(units);
        assert!(renderer.scene().model(mesh.clone()).finish().render(Mat3::IDENTITY).is_err(), "{units}");
    }
}

#[test]
fn rotations_are_right_handed_and_orientation_applies_x_first() {
    assert_eq!(
        [rotate_y(90.0) * Vec3::Z, rotate_z(90.0) * Vec3::X, rotate_x(90.0) * Vec3::Y],
        [Vec3::X, Vec3::Y, Vec3::Z]
    );
    assert_eq!(orientation([90.0, 0.0, 90.0]) * Vec3::Y, Vec3::X);
    assert_eq!(STANDARD_VIEWS, [0.0, 90.0, 180.0, 270.0].map(rotate_y));
}

#[test]
fn a_mirrored_mesh_keeps_its_faces_outwards_and_a_subset_only_its_materials() {
    let project = Project::new();
    project.write("two.obj", cuboid([-1.0; 3], [1.0; 3], "Plain") + &cuboid([-2.0; 3], [2.0; 3], "Glass"));
    let mesh = Mesh::load(project.path("two.obj")).unwrap();
    let both = Mesh::bake([(&mesh, Transform::IDENTITY), (&mesh, Transform::MIRROR_Z)]);
    assert!(
        both.triangles()
            .iter()
            .all(|t| t.area_normal().dot(t.centroid()) > 0.0 && t.normals[0].dot(t.centroid()) > 0.0)
    );
    let glass = mesh.subset(|_, material| material.keywords.glass);
    assert_eq!((both.triangles().len(), glass.triangles().len(), glass.materials().len()), (48, 12, 1));
}

#[test]
fn within_a_row_of_keywords_the_first_listed_wins() {
    assert_eq!(
        Keywords::parse("Peep_Remap2_DarkEdge_VisibleMask_FrontBack").words(),
        ["Remap2", "DarkEdge", "Back", "VisibleMask"]
    );
    assert_eq!(Keywords::parse("remap1_edge"), Keywords::default());
}

#[test]
fn a_renderer_draws_what_a_config_with_its_settings_does() {
    let project = Project::new();
    let slab = cuboid([-1.0, 0.0, -1.0], [1.0, 0.2, 1.0], "Plain");
    let roof = cuboid([-0.6, 0.8, -0.6], [0.6, 0.9, 0.6], "Plain");
    let lights = "lights: [{type: diffuse, direction: [0, 1, 0], strength: 0.7, shadow: false}]";
    project.write("a.yaml", format!("meshes: model.obj\nlook: x7\ndither: bayer\ndither_stability: 4\n{lights}"));
    let light = Light::new(LightKind::Diffuse, Vec3::Y, 0.7).unwrap().with_shadow(false);
    let renderer = Renderer::new(Backend::Portable)
        .unwrap()
        .with_look(x7gpu::Look::X7)
        .with_dither(Dither::Bayer)
        .with_dither_stability(4.0)
        .with_lights(vec![light]);

    // The light casts no shadow, so only occlusion can darken the slab under its roof.
    let mut shades = Vec::new();
    for mesh in [slab.clone(), slab + &roof] {
        project.write("model.obj", mesh).render("a.yaml").ok();
        let scene = renderer.scene().model(Mesh::load(project.path("model.obj")).unwrap()).finish();
        let sprites = scene.render_views(&STANDARD_VIEWS).unwrap();
        assert_eq!(sprites, project.sprites("out/a"));
        shades.push(sprites[0].pixels().iter().collect::<std::collections::HashSet<_>>().len());
    }
    assert!(shades[1] > shades[0], "{shades:?}");
}

#[test]
fn a_mesh_from_arrays_is_the_mesh_from_a_file() {
    let project = Project::new();
    project.write("wedge.obj", "v 0 0 1\nv 2 0 1\nv 0 1 3\nf 1 2 3");
    let loaded = Mesh::load(project.path("wedge.obj")).unwrap();
    let positions = [[0.0, 0.0, 1.0], [2.0, 0.0, 1.0], [0.0, 1.0, 3.0]];
    let made = Mesh::new(MeshArrays { positions: &positions, faces: &[[0, 1, 2]], ..MeshArrays::default() }).unwrap();
    let shape = |mesh: &Mesh| (mesh.triangles()[0].positions, mesh.triangles()[0].normals);
    assert_eq!(shape(&made), shape(&loaded));
    assert!(Mesh::new(MeshArrays { positions: &positions, faces: &[[0, 1, 3]], ..MeshArrays::default() }).is_err());
}
