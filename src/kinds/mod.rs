//! The kinds of config. Each is a file or folder with its keys, its planner and its row; [`table`] lists the rows.

mod banner;
mod infer;
mod large_scenery;
mod path_addition;
mod ride;
mod row;
mod scenery;
mod scenery_group;
mod schema;
mod sheet;
mod small_scenery;
mod sprites;
mod table;
#[cfg(test)]
mod testing;
mod vehicle;
mod wall;

pub(crate) use infer::infer_kind;
pub(crate) use row::{KindKeys, Starter, Template};
pub use schema::config_schema;
pub use table::Kind;
