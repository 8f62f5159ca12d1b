//! Runs a list of jobs on the device, and refuses any result that is not proved whole.
//!
//! A device can give up in silence: a driver may cut a shader's loops short, and Metal reports no aborted command
//! buffer to wgpu. An output buffer starts as zeros, which would read as a transparent picture. So each workgroup, as
//! its last act, checks a known loop and adds one to a count, and a dispatch counts only if every one did.

use super::device::{Device, Kernel, failed};
use super::jobs::{GROUP_SIDE, JobList, Slice};
use super::shader::{Batch, LOOP_CUT, OutputHeader, STACK_OVERFLOW};
use crate::error::Result;
use crate::progress::Progress;
use crate::scene::Pixel;
use crate::trace::sampling::hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{PoisonError, mpsc};
use std::time::{Duration, Instant};
use wgpu::{Buffer, BufferUsages as Usage};

/// A dispatch can take a software device some seconds. One that takes this long has hung.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const CANARY_ROUNDS: u32 = 3;

/// The buffers of a pack of scenes.
pub struct SceneBuffers {
    pub nodes: Buffer,
    pub triangles: Buffer,
    pub surfaces: Buffer,
    pub materials: Buffer,
    pub texels: Buffer,
    pub patches: Buffer,
}

/// Receives each dispatch's pixels, in order: sixteen for each workgroup, or none for a bake.
pub type Receiver<'a> = &'a mut dyn FnMut(&Slice, &[Pixel]) -> Result<()>;

/// Keeps one dispatch ahead, so that the device works while the CPU takes the last one's pixels.
pub fn run(
    device: &Device,
    scenes: &SceneBuffers,
    list: &JobList,
    progress: &Progress,
    receive: Receiver,
) -> Result<()> {
    device.check()?;
    if list.jobs.is_empty() {
        return Ok(());
    }
    let jobs = device.upload(&list.jobs, Usage::STORAGE);
    let lights = device.upload(&list.lights, Usage::STORAGE);
    let mut run = Run { device, scenes, kernel: list.kernel, jobs, lights, last_finished: Instant::now() };
    let mut running = None;
    let mut next_group = 0;
    while let Some(slice) = list.slice(next_group, device.pacer.budget()) {
        progress.check()?;
        next_group = slice.groups.end;
        if let Some(earlier) = running.replace(guarded(|| run.submit(slice))?) {
            run.finish(earlier, receive)?;
        }
    }
    running.map_or(Ok(()), |last| run.finish(last, receive))
}

/// wgpu panics when it meets a device that was lost.
pub fn guarded<T>(call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| failed("the device was reset, or went away"))
}

struct Run<'a> {
    device: &'a Device,
    scenes: &'a SceneBuffers,
    kernel: Kernel,
    jobs: Buffer,
    lights: Buffer,
    last_finished: Instant,
}

/// A dispatch that has been submitted.
struct InFlight {
    slice: Slice,
    submitted: Instant,
    submission: Option<wgpu::SubmissionIndex>,
    read_back: Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Run<'_> {
    fn submit(&self, slice: Slice) -> InFlight {
        let device = self.device;
        let groups = slice.groups.len();
        let pixels = if self.kernel == Kernel::Draw { groups * GROUP_SIDE * GROUP_SIDE } else { 0 };
        let size = size_of::<OutputHeader>() + pixels * size_of::<Pixel>();
        let output = device.zeroed_buffer(size, Usage::STORAGE | Usage::COPY_SRC);
        let read_back = device.zeroed_buffer(size, Usage::MAP_READ | Usage::COPY_DST);

        let mut encoder = device.handle.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(device.pipeline(self.kernel));
        pass.set_bind_group(0, &self.bindings(&slice, &output), &[]);
        pass.dispatch_workgroups((groups as u32).saturating_sub(device.settings.skipped_workgroups), 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &read_back, 0, size as u64);
        let (sender, mapped) = mpsc::channel();
        // Nobody is listening if an earlier dispatch failed.
        encoder.map_buffer_on_submit(&read_back, wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        InFlight {
            slice,
            submitted: Instant::now(),
            submission: device.queue.submit([encoder.finish()]),
            read_back,
            mapped,
        }
    }

    /// In the order of `shaders/bindings.wgsl`.
    fn bindings(&self, slice: &Slice, output: &Buffer) -> wgpu::BindGroup {
        let batch = Batch {
            first_group: slice.groups.start,
            first_job: slice.jobs.start as u32,
            end_job: slice.jobs.end as u32,
            canary_rounds: CANARY_ROUNDS,
            canary_hash: (0..CANARY_ROUNDS).fold(0, |value: u32, _| hash(value.wrapping_add(1))),
        };
        let batch = self.device.upload(&[batch], Usage::UNIFORM);
        let SceneBuffers { nodes, triangles, surfaces, materials, texels, patches } = self.scenes;
        let fans = &self.device.fans;
        let buffers =
            [&self.jobs, &self.lights, nodes, triangles, surfaces, materials, texels, fans, patches, output, &batch];
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        self.device.handle.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.device.layout,
            entries: &entries,
        })
    }

    /// Waits for a dispatch, and hands on its pixels if they can be trusted.
    fn finish(&mut self, flight: InFlight, receive: Receiver) -> Result<()> {
        let bytes = guarded(|| self.wait(&flight))??;
        let finished = Instant::now();
        // It began when it was submitted, or when the one before it ended.
        self.device.pacer.record(flight.slice.cost, finished - flight.submitted.max(self.last_finished));
        self.last_finished = finished;

        let (header, pixels) = bytes.split_at(size_of::<OutputHeader>());
        let header: &OutputHeader = bytemuck::from_bytes(header);
        check_header(header, flight.slice.groups.len() as u32)?;
        self.count_work(header);
        receive(&flight.slice, bytemuck::cast_slice(pixels))
    }

    fn wait(&self, flight: &InFlight) -> Result<wgpu::BufferView> {
        let no_answer = || self.device.check().err().unwrap_or_else(|| failed("the device gave no answer"));
        self.device.check()?;
        let wait = wgpu::PollType::Wait { submission_index: flight.submission.clone(), timeout: Some(LONGEST_WAIT) };
        self.device.handle.poll(wait).map_err(|_| no_answer())?;
        if !matches!(flight.mapped.recv_timeout(LONGEST_WAIT), Ok(Ok(()))) {
            return Err(no_answer());
        }
        self.device.check()?;
        flight.read_back.get_mapped_range(..).map_err(|_| no_answer())
    }

    fn count_work(&self, header: &OutputHeader) {
        let mut work = self.device.work.lock().unwrap_or_else(PoisonError::into_inner);
        if self.kernel == Kernel::Bake {
            work.bakes += u64::from(header.finished);
        }
        work.rays += u64::from(header.rays);
        work.nodes += u64::from(header.nodes);
        work.triangles += u64::from(header.triangles);
        work.deepest_stack = work.deepest_stack.max(header.deepest_stack);
    }
}

fn check_header(header: &OutputHeader, workgroups: u32) -> Result<()> {
    if header.finished != workgroups {
        Err(failed(format!("the device finished only {} of {workgroups} workgroups", header.finished)))
    } else if header.faults & LOOP_CUT != 0 {
        Err(failed("the driver cut a shader's loops short"))
    } else if header.faults & STACK_OVERFLOW != 0 {
        Err(failed("the scene's hierarchy is too deep for a ray's stack"))
    } else {
        Ok(())
    }
}
