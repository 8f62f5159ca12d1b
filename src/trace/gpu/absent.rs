//! Takes the place of this folder in a build without the `gpu` feature.

use super::backend::Device;
use super::dedup::{SceneAtRest, ShotGroup, Sink};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// There is never one.
pub enum Gpu {}
pub enum DeviceScenes {}

impl Gpu {
    pub fn open() -> Result<Self> {
        Err(Error::Unavailable { backend: "gpu", cause: "x7gpu was built without its `gpu` feature".into() })
    }

    pub fn open_if_fast() -> Result<Self> {
        Self::open()
    }

    pub fn describe(&self) -> Device {
        match *self {}
    }

    pub fn trace(&self, _: &[ShotGroup], _: &Progress, _: Sink) -> Result<()> {
        match *self {}
    }

    pub fn upload_one(&self, _: &SceneAtRest) -> Result<DeviceScenes> {
        match *self {}
    }

    pub fn draw(&self, _: &DeviceScenes, _: &[ShotGroup], _: &Progress, _: Sink) -> Result<()> {
        match *self {}
    }
}
