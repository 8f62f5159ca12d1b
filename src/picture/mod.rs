//! Rectangles, and pictures that know where they are drawn. Nothing here knows what a pixel's value means.

mod bitmap;
mod rect;
mod sprite;

pub use bitmap::Bitmap;
pub use rect::Rect;
pub use sprite::Sprite;
