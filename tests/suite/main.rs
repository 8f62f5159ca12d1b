//! Tests of the command and the public library, in one binary so that they link once.

mod blender;
mod browser;
mod catalogue;
mod check;
mod docs;
mod formats;
mod fuzz;
mod gltf;
mod inputs;
mod library;
mod neighbours;
mod preview;
mod render;
mod scenery;
mod sheets;
mod support;
mod vehicles;
