//! The GPU backend, and the only user of wgpu. Scenes go up once; only pixels come back.

mod adapter;
mod backend;
mod device;
mod dispatch;
mod frames;
mod jobs;
mod pacing;
mod pack;
mod settings;
mod shader;
#[cfg(test)]
mod tests;

pub(super) use backend::{DeviceScenes, Gpu};
