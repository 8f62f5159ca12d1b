//! Tests of the command and the public library, in one binary so that they link once.

mod blender;
mod catalogue;
mod check;
mod formats;
mod fuzz;
mod gltf;
mod inputs;
mod library;
mod render;
mod scenery;
mod support;
mod vehicles;
