//! Scenes to test with, and the backends to trace them on.

use crate::error::Result;
use crate::progress::Progress;
use crate::scene::*;
use crate::trace::cpu::{Cpu, Lighting};
use crate::trace::{Backend, InstructionSet, Tracer};
use glam::{Mat3, Vec2, Vec3, vec3};
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

/// `None` for a backend that is not installed. Where every backend is required, that fails the test.
pub fn available<T>(result: Result<T>) -> Option<T> {
    if let Err(error) = &result {
        let is_required = std::env::var_os("X7GPU_REQUIRE_BACKENDS").is_some() && cfg!(feature = "gpu");
        assert!(!is_required, "{error}");
        // Written past the test harness, which hides what passing tests print.
        std::io::stderr().write_all(format!("SKIPPED: {error}\n").as_bytes()).unwrap();
    }
    result.ok()
}

/// One for each instruction set, widest first.
fn portable_tracers(lighting: Lighting) -> impl Iterator<Item = Tracer> {
    InstructionSet::all().into_iter().rev().map(move |instructions| {
        let mut cpu = Cpu::portable().unwrap();
        cpu.lighting = lighting;
        cpu.instructions = instructions;
        let tracer = Tracer::new(Backend::Portable);
        tracer.cpu.get_or_init(|| Ok(cpu));
        tracer
    })
}

/// All that cast rays. Embree starts before the GPU, since it may not load once a graphics driver has.
pub static TRACERS: LazyLock<Vec<Tracer>> = LazyLock::new(|| {
    let others = [Backend::Embree, Backend::Gpu].map(Tracer::new);
    portable_tracers(Lighting::Rays).chain(others).filter(|tracer| available(tracer.start()).is_some()).collect()
});

/// Those that light by depth maps.
pub static MAP_TRACERS: LazyLock<Vec<Tracer>> = LazyLock::new(|| portable_tracers(Lighting::Maps).collect());

pub fn tracer(backend: Backend) -> &'static Tracer {
    TRACERS.iter().find(|tracer| tracer.choice == backend).unwrap()
}

pub fn try_frames(tracer: &Tracer, list: &ShotList) -> Result<Vec<Frame>> {
    Ok(tracer.trace(&[list], &Progress::new(), |_, frame| Ok(frame))?.shots.remove(0))
}

pub fn frames(tracer: &Tracer, list: &ShotList) -> Vec<Frame> {
    try_frames(tracer, list).unwrap()
}

/// Checks the first shot on every backend.
pub fn on_each(list: &ShotList, check: impl Fn(&Frame, Backend)) {
    for tracer in TRACERS.iter() {
        check(&frames(tracer, list)[0], tracer.choice);
    }
}

/// The red of each drawn pixel.
pub fn drawn(frame: &Frame) -> impl Iterator<Item = f32> {
    frame.pixels.iter().filter(|pixel| pixel.is_drawn()).map(|pixel| pixel.colour.x)
}

/// An empty frame does not pass.
pub fn assert_between(frame: &Frame, expected: RangeInclusive<f32>, backend: Backend) {
    assert!(drawn(frame).count() > 20, "{backend}: too little is drawn");
    for value in drawn(frame) {
        assert!(expected.contains(&value), "{backend}: {value}, not in {expected:?}");
    }
}

/// All but one in a hundred of its pixels.
pub fn assert_alike(frame: &Frame, reference: &Frame, context: &str) {
    let is_apart =
        |(one, other): &(&Pixel, &Pixel)| one.info != other.info || !one.colour.abs_diff_eq(other.colour, 0.01);
    let differing = frame.pixels.iter().zip(&reference.pixels).filter(is_apart).count();
    assert_eq!(frame.rect, reference.rect, "{context}");
    assert!(differing * 100 < drawn(frame).count(), "{context}: {differing} differ");
}

pub fn assert_all(list: &ShotList, expected: f32) {
    on_each(list, |frame, backend| assert_between(frame, expected - 1e-3..=expected + 1e-3, backend));
}

/// White, with no highlight.
pub fn material(name: &str) -> Material {
    Material { diffuse: Vec3::ONE, specular: Vec3::ZERO, ..Material::named(name) }
}

pub fn mesh(triangles: Vec<Triangle>, material: Material) -> Mesh {
    Mesh::from_game_space(triangles, &[material]).unwrap()
}

/// Faces `u × v`, with texture coordinates from 0 to 1.
pub fn quad(centre: Vec3, u: Vec3, v: Vec3, material: Material) -> Instance {
    let half = |corners: [Vec2; 3]| Triangle {
        uvs: corners.map(|corner| (corner + 1.0) / 2.0),
        ..Triangle::flat(corners.map(|corner| centre + corner.x * u + corner.y * v), 0)
    };
    let [a, b, c, d] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    Instance::solid(mesh(vec![half([a, b, c]), half([a, c, d])], material))
}

pub fn floor(reach: f32, height: f32, name: &str) -> Instance {
    quad(Vec3::Y * height, Vec3::Z * reach, Vec3::X * reach, material(name))
}

pub fn ceiling(reach: f32, height: f32) -> Instance {
    quad(Vec3::Y * height, Vec3::X * reach, Vec3::Z * reach, material("")).with_role(Role::Ghost)
}

/// Glows with `grey`, faces the camera of view 0, and covers these columns and rows −4 to 4 at `depth`.
pub fn card(left: f32, right: f32, depth: f32, name: &str, grey: f32) -> Instance {
    let from_screen = Camera::new(Mat3::IDENTITY, 3.3).matrix().inverse();
    let material = Material { diffuse: Vec3::ZERO, ambient: Vec3::splat(grey), ..material(&format!("{name}NoAO")) };
    let centre = from_screen * vec3((left + right) / 2.0, 0.0, depth);
    quad(centre, from_screen * Vec3::X * (right - left) / 2.0, from_screen * Vec3::Y * 4.0, material)
}

/// Of a cube from −1 to 1, with the top last.
pub fn cube_sides() -> [Instance; 6] {
    let side = |u: Vec3, v: Vec3| quad(u.cross(v), u, v, material("NoAO"));
    let [x, y, z] = Vec3::AXES;
    [side(y, z), side(z, y), side(x, y), side(y, x), side(x, z), side(z, x)]
}

/// Smooth, closed, and with four times `rings` squared triangles.
pub fn ball(rings: usize, radius: f32) -> Mesh {
    let direction = |ring: usize, step: usize| match ring {
        0 => Vec3::Y,
        _ if ring == rings => Vec3::NEG_Y,
        _ => {
            rotate_y((step % (2 * rings)) as f32 * 180.0 / rings as f32)
                * rotate_x(ring as f32 * 180.0 / rings as f32)
                * Vec3::Y
        }
    };
    let mut triangles = Vec::new();
    for (ring, step) in (0..rings).flat_map(|ring| (0..2 * rings).map(move |step| (ring, step))) {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, along)| direction(ring + down, step + along));
        for normals in [[a, b, c], [a, c, d]] {
            triangles.push(Triangle { normals, ..Triangle::flat(normals.map(|normal| normal * radius), 0) });
        }
    }
    triangles.retain(|triangle| triangle.area_normal() != Vec3::ZERO);
    mesh(triangles, material(""))
}

pub fn joined(instances: &[Instance]) -> Mesh {
    Mesh::bake(instances.iter().map(|instance| (&*instance.mesh, instance.transform)))
}

pub fn sun(shadow: bool) -> Light {
    Light::new(LightKind::Diffuse, Vec3::Y, 1.0).unwrap().with_shadow(shadow)
}

/// `views` copies of one shot; with many, occlusion is baked.
pub fn shots(scene: Vec<Instance>, lights: Vec<Light>, units_per_tile: f32, views: usize) -> ShotList {
    let mut list = ShotList::new(&lights);
    let scene = list.add_scene(scene);
    for _ in 0..views {
        list.add_shot(scene, Camera::new(Mat3::IDENTITY, units_per_tile), Style::Shaded);
    }
    list
}

/// Forty random quads, with every keyword and kind of side, with emission and vertex colours, and with textures that have holes and wrap in every way.
pub fn clutter(seed: u64, views: usize) -> ShotList {
    let names = ["", "Edge", "DarkEdge_Remap1", "NoBleed", "Mask", "Ghost", "VisibleMask", "NoAO_Peep"];
    let wraps = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];
    let mut random = fastrand::Rng::with_seed(seed);
    let picture = image::RgbaImage::from_fn(3, 2, |_, _| random.u32(..).to_le_bytes().into());
    let image = Arc::new(Texture::new(&picture, 64));
    let mut point = |reach: f32| (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * reach;
    let mut scene = Vec::new();
    for index in 0..40 {
        let wrap = [wraps[index % 3], wraps[index / 3 % 3]];
        let texture = (index % 5 < 2).then(|| TextureMap { image: image.clone(), wrap });
        let material = Material {
            exponent: 8.0,
            emission: Vec3::splat(if index % 7 == 0 { 0.2 } else { 0.0 }),
            emission_texture: texture.clone(),
            texture,
            vertex_colours: if index % 6 == 0 { VertexColours::Rgba } else { VertexColours::None },
            sides: [Sides::FrontFromBoth, Sides::Both, Sides::Front][index % 3],
            casts_shadows: index % 11 != 0,
            ..Material::named(names[index % 8])
        };
        let colours = [[255, 40, 0, 255], [0, 90, 255, 200], [70, 255, 70, 30]];
        let quad = quad(point(2.0), point(1.5), point(1.5), material).mesh;
        let stretched =
            |triangle: &Triangle| Triangle { uvs: triangle.uvs.map(|uv| 3.0 * uv - 1.0), colours, ..*triangle };
        scene.push(Instance::solid(quad.with_triangles(quad.triangles().iter().map(stretched))));
    }
    let mut list = shots(scene, default_lights(), 3.3, views);
    list.shots[0].camera.view = orientation(point(360.0).into());
    list
}
