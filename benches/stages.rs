//! Times each stage through the library: `cargo bench`.

use divan::Bencher;
use std::sync::Arc;
use x7gpu::*;

const MESH: &str = "assets/lighthouse/lighthouse.obj";

fn main() {
    divan::main();
}

fn backends() -> Vec<Backend> {
    [Backend::Portable, Backend::Embree, Backend::Gpu].into_iter().filter(|backend| backend.probe().is_ok()).collect()
}

fn mesh() -> Arc<Mesh> {
    Arc::new(Mesh::load(MESH).unwrap())
}

fn turntable() -> Vec<Mat3> {
    (0..64).map(|step| rotate_y(step as f32 * 360.0 / 64.0)).collect()
}

#[divan::bench]
fn load_mesh() -> Arc<Mesh> {
    mesh()
}

/// Staging, the hierarchy, occlusion and four views.
#[divan::bench(args = backends(), max_time = 2)]
fn new_scene_four_views(bencher: Bencher, backend: Backend) {
    let renderer = Renderer::new(backend).unwrap();
    let mesh = mesh();
    bencher.bench_local(|| renderer.scene().model(mesh.clone()).finish().render_views(&STANDARD_VIEWS).unwrap());
}

/// Visibility, shadows, shading and quantizing.
#[divan::bench(args = backends(), max_time = 2)]
fn known_scene_64_views(bencher: Bencher, backend: Backend) {
    let renderer = Renderer::new(backend).unwrap();
    let scene = renderer.scene().model(mesh()).finish();
    let views = turntable();
    scene.render_views(&views).unwrap();
    bencher.bench_local(|| scene.render_views(&views).unwrap());
}

/// Visibility and quantizing alone.
#[divan::bench(args = [Dither::None, Dither::BlueNoise, Dither::FloydSteinberg])]
fn silhouette(bencher: Bencher, dither: Dither) {
    let renderer = Renderer::new(Backend::Portable).unwrap().with_dither(dither);
    let scene = renderer.scene().model(mesh()).finish();
    bencher.bench_local(|| scene.silhouette(Mat3::IDENTITY).unwrap());
}

#[divan::bench]
fn encode_64_sprites(bencher: Bencher) {
    let renderer = Renderer::new(Backend::Portable).unwrap();
    let entries: Vec<_> = renderer
        .scene()
        .model(mesh())
        .finish()
        .render_views(&turntable())
        .unwrap()
        .into_iter()
        .map(Into::into)
        .collect();
    bencher.bench_local(|| images_dat::encode(&entries).unwrap());
}
