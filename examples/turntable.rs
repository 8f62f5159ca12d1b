//! Renders a mesh from sixteen directions, into PNGs: `cargo run --release --example turntable -- MESH FOLDER`.

use std::path::PathBuf;
use x7gpu::{Backend, Mat3, Mesh, Renderer, indexed_png, rotate_y, write_file};

fn main() -> x7gpu::Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let mesh = arguments.next().unwrap_or("assets/lighthouse/lighthouse.obj".into());
    let folder = arguments.next().unwrap_or("out/turntable".into());

    let renderer = Renderer::new(Backend::Auto)?;
    let scene = renderer.scene().model(Mesh::load(mesh)?).finish();
    let views: Vec<Mat3> = (0..16).map(|step| rotate_y(22.5 * step as f32)).collect();
    for (step, sprite) in scene.render_views(&views)?.iter().enumerate() {
        let path = folder.join(format!("{step:02}.png"));
        write_file(&path, indexed_png::encode(sprite), &[])?;
        println!("{}: drawn at {}, {}", path.display(), sprite.x, sprite.y);
    }
    Ok(())
}
