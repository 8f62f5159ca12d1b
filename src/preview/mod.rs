//! Objects as the game will show them: in a page, or in pictures to share.

mod animation;
mod board;
mod canvas;
mod contact_sheet;
mod object;
mod page;
mod server;
mod watch;

pub(crate) use animation::animation_gif;
pub(crate) use contact_sheet::contact_sheet;
pub(crate) use object::Preview;
pub(crate) use page::standalone_page;
pub(crate) use server::Server;
pub(crate) use watch::Subject;
