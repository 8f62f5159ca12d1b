//! Wavefront OBJ and MTL.
//!
//! A mesh can take most of the memory that a render has, so an OBJ is read in two passes and no list of its faces is
//! ever made. The first pass reads the [`vertices`] and counts the triangles. The second turns the [`faces`] straight
//! into a list of exactly that many. At the peak there are the file, its vertices and the finished triangles.

mod corner;
mod definition;
mod faces;
mod file;
mod library;
mod map_statement;
mod material;
mod numbers;
mod smoothing;
mod statements;
#[cfg(test)]
mod tests;
mod vertices;

pub use file::open;
