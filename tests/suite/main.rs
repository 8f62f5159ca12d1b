//! Tests of the command and the public library, in one binary so that they link once.

mod catalogue;
mod formats;
mod library;
mod render;
mod scenery;
mod support;
mod vehicles;
