//! Tests of the command and the public library, in one binary so that they link once.

mod backends;
mod blender;
mod browser;
mod catalogue;
mod check;
mod docs;
mod first_release;
mod formats;
mod fuzz;
mod gltf;
mod gltf_extensions;
mod inputs;
mod library;
mod materials;
mod neighbours;
mod ownership;
mod pipeline;
mod preview;
mod render;
mod scenery;
mod sheets;
mod structure;
mod support;
mod vehicles;
