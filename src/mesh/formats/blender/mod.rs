//! `.blend` files, and the formats that Blender imports. Blender makes a GLB of what its final render would show.

mod file;
mod header;
mod references;

pub use file::open;
