//! Takes groups of shots through the device: build their scenes, pack and upload them, bake, and draw.

use super::adapter;
use super::device::{Device, Kernel, failed};
use super::dispatch::{self, SceneBuffers, guarded};
use super::frames::FrameAssembler;
use super::jobs::JobList;
use super::pack::{BuiltScene, Pack, PackedScene};
use super::settings::Settings;
use crate::error::Result;
use crate::progress::Progress;
use crate::scene::Frame;
use crate::trace::backend::{self, Backend};
use crate::trace::dedup::{GroupShot, SceneAtRest, ShotGroup, Sink};
use crate::trace::view::View;
use rayon::prelude::*;
use wgpu::BufferUsages;

/// Scenes are built side by side until they have this many triangles (64 MB) or views between them.
const BATCH_TRIANGLES: usize = 250_000;
const BATCH_VIEWS: usize = 16_384;
/// Scenes share a buffer up to this size. One scene alone may fill the device's largest.
const SHARED_BUFFER_BYTES: u64 = 128 << 20;
/// Views are drawn this many at a time, so that their jobs and lights fit any device's buffers.
const VIEWS_AT_ONCE: usize = 8192;

pub struct Gpu {
    pub(super) device: Device,
}

/// A pack of scenes that is on the device, with its occlusion baked.
pub struct DeviceScenes {
    buffers: SceneBuffers,
    scenes: Vec<PackedScene>,
}

impl Gpu {
    /// The fastest device, even a software one.
    pub fn open() -> Result<Self> {
        Self::with(&adapter::any()?, Settings::NORMAL)
    }

    /// Only a device that can be expected to beat the CPU.
    pub fn open_if_fast() -> Result<Self> {
        Self::with(&adapter::fast()?, Settings::NORMAL)
    }

    pub(super) fn with(adapter: &wgpu::Adapter, settings: Settings) -> Result<Self> {
        let device = Device::open(adapter, settings)?;
        // Every job draws, and compiling now can go on while the caller parses.
        device.pipeline(Kernel::Draw);
        Ok(Self { device })
    }

    pub fn describe(&self) -> backend::Device {
        let info = &self.device.info;
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        let description = format!("{}, {}{}", info.name, info.backend, if is_software { ", software" } else { "" });
        backend::Device { backend: Backend::Gpu, description, is_software }
    }

    /// One pack is on the device at a time, while the CPU builds the next batch of scenes.
    pub fn trace(&self, groups: &[ShotGroup], progress: &Progress, sink: Sink) -> Result<()> {
        let mut batches = batches(groups).into_iter();
        let mut build_next = || {
            let batch = batches.next()?;
            Some((batch, batch.par_iter().map(|group| BuiltScene::new(&group.scene)).collect()))
        };
        let mut next = build_next();
        while let Some((batch, built)) = next {
            let result;
            (result, next) = rayon::join(|| self.trace_batch(batch, built, progress, sink), &mut build_next);
            result?;
        }
        Ok(())
    }

    fn trace_batch(
        &self,
        mut groups: &[ShotGroup],
        built: Vec<BuiltScene>,
        progress: &Progress,
        sink: Sink,
    ) -> Result<()> {
        let shared_limit = SHARED_BUFFER_BYTES.min(self.device.largest_buffer());
        let mut built = built.into_iter().peekable();
        while let Some(first) = built.next() {
            let mut pack = self.pack_of(first)?;
            while let Some(scene) = built.next_if(|scene| pack.largest_array_with(scene) <= shared_limit) {
                pack.add(scene);
            }
            let (packed, rest) = groups.split_at(pack.scenes.len());
            self.draw(&self.upload(pack, progress)?, packed, progress, sink)?;
            groups = rest;
        }
        Ok(())
    }

    /// For a scene that is kept. It uses no other thread, so it may run under a lock.
    pub fn upload_one(&self, scene: &SceneAtRest) -> Result<DeviceScenes> {
        self.upload(self.pack_of(BuiltScene::new(scene))?, &Progress::new())
    }

    fn pack_of(&self, scene: BuiltScene) -> Result<Pack> {
        let mut pack = Pack::default();
        let largest = self.device.largest_buffer();
        if pack.largest_array_with(&scene) > largest {
            return Err(failed(format!("a scene does not fit the device's buffers of {} MB", largest >> 20)));
        }
        pack.add(scene);
        Ok(pack)
    }

    fn upload(&self, pack: Pack, progress: &Progress) -> Result<DeviceScenes> {
        let device = &self.device;
        device.check()?;
        let buffers = guarded(|| SceneBuffers {
            nodes: device.upload(&pack.nodes, BufferUsages::STORAGE),
            triangles: device.upload(&pack.triangles, BufferUsages::STORAGE),
            surfaces: device.upload(&pack.surfaces, BufferUsages::STORAGE),
            materials: device.upload(&pack.materials, BufferUsages::STORAGE),
            texels: device.upload(&pack.texels, BufferUsages::STORAGE),
            patches: device.zeroed_buffer(size_of::<u32>() * pack.patches as usize, BufferUsages::STORAGE),
        })?;
        let mut bakes = JobList::new(Kernel::Bake);
        for scene in &pack.scenes {
            bakes.add_bake(scene.job);
        }
        dispatch::run(device, &buffers, &bakes, progress, &mut |_, _| Ok(()))?;
        Ok(DeviceScenes { buffers, scenes: pack.scenes })
    }

    /// `on_device` has the scene of each of `groups`, in order.
    pub fn draw(&self, on_device: &DeviceScenes, groups: &[ShotGroup], progress: &Progress, sink: Sink) -> Result<()> {
        let shots: Vec<(usize, &GroupShot)> = groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| group.shots.iter().map(move |shot| (index, shot)))
            .collect();
        for some in shots.chunks(VIEWS_AT_ONCE) {
            let view = |&(group, shot): &(usize, &GroupShot)| {
                View::new(&on_device.scenes[group].flat, shot, groups[group].lights)
            };
            let views: Vec<View> = some.par_iter().map(view).collect();
            let mut list = JobList::new(Kernel::Draw);
            for (&(group, shot), view) in some.iter().zip(views) {
                if view.rect.area() == 0 {
                    sink(shot.address, Frame::default())?;
                } else {
                    list.add_view(on_device.scenes[group].job, shot.address, view);
                }
            }
            let mut frames = FrameAssembler::new(&list, sink);
            dispatch::run(&self.device, &on_device.buffers, &list, progress, &mut |slice, pixels| {
                frames.receive(slice, pixels)
            })?;
        }
        Ok(())
    }
}

/// Runs of at least one group.
fn batches<'a, 'b>(groups: &'a [ShotGroup<'b>]) -> Vec<&'a [ShotGroup<'b>]> {
    let mut batches = Vec::new();
    let mut first = 0;
    let mut triangles = 0;
    let mut views = 0;
    for (index, group) in groups.iter().enumerate() {
        if index > first && (triangles + group.scene.triangles() > BATCH_TRIANGLES || views >= BATCH_VIEWS) {
            batches.push(&groups[first..index]);
            first = index;
            triangles = 0;
            views = 0;
        }
        triangles += group.scene.triangles();
        views += group.shots.len();
    }
    if first < groups.len() {
        batches.push(&groups[first..]);
    }
    batches
}
