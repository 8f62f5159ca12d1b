//! Triangles over a grid of sample points. A parallel projection needs no rays to tell what each point sees.
//!
//! A grid is made of *blocks* of 4 x 4 points, and one SIMD operation draws one triangle into one block: a *visit*.
//! Most triangles need one or two visits, and loops that short are mispredicted every time. So nothing is drawn at once.
//! A few hundred triangles are set up, sixteen at a time, their visits are listed without a branch, and then one long
//! loop makes them all.
//!
//! Visits are found in *windows* of 4 x 4 blocks:
//!
//! ```text
//!   ┌────┬────┬────┬────┐
//!   │  0 │  1 │  2 │  3 │     A small triangle lies within places 0, 1, 4 and 5 of its window,
//!   ├────┼────┼────┼────┤     which are tested for sixteen triangles at once.
//!   │  4 │  5 │  6 │  7 │
//!   ├────┼────┼────┼────┤     A large one is covered with as many windows as it takes. A place is ruled
//!   │  8 │  9 │ 10 │ 11 │     out if its most favourable point is outside one of the triangle's edges, which
//!   ├────┼────┼────┼────┤     are Pineda's edge functions ("A Parallel Algorithm for Polygon
//!   │ 12 │ 13 │ 14 │ 15 │     Rasterization", 1988).
//!   └────┴────┴────┴────┘
//! ```

mod grid;
mod large;
mod planes;
mod rasterizer;
mod survivors;
mod target;
mod visits;
mod windows;

pub use grid::Grid;
pub use planes::{CentreFragment, Fragment, Visit};
pub use rasterizer::Rasterizer;
pub use target::Target;
