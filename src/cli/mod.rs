//! The command: arguments, messages and exit codes. It is the only code that prints.

mod backends;
mod bench;
mod check;
mod command;
mod fitted_config;
mod image_file;
mod images;
mod options;
#[cfg(feature = "preview")]
mod preview;
mod print;
mod progress_bar;
mod render;
mod report;
mod single_file;
mod starter;

pub use command::run;
