//! The GPU backend, and the only user of wgpu. Scenes go up once; only pixels come back.

mod device;
mod pack;
mod shader;

pub(super) use device::Gpu;
#[cfg(test)]
pub(super) use shader::Settings;

use super::{Sink, Task};
use crate::error::{Error, Result};
use crate::scene::{Frame, Pixel};
use bytemuck::cast_slice;
use device::upload;
use pack::{Dispatch, GROUP_SIDE, Pack};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;
use wgpu::BufferUsages as Usage;

/// Scenes share buffers until they have this many triangles (64 MB) or views between them.
const PACK_TRIANGLES: usize = 250_000;
const PACK_VIEWS: usize = 16_384;
/// Bytes of fault bits and counters before the pixels.
const HEADER: usize = 32;
/// A dispatch takes a software device some seconds. One that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(300);

fn failed(cause: impl ToString) -> Error {
    Error::Backend { backend: "gpu", cause: cause.to_string() }
}

/// A dispatch that has been submitted.
struct InFlight {
    dispatch: Dispatch,
    submission: Option<wgpu::SubmissionIndex>,
    read_back: wgpu::Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Gpu {
    pub fn trace(&self, tasks: Vec<Task>, sink: Sink) -> Result<()> {
        let mut tasks = tasks.into_iter().peekable();
        let mut next_pack = || {
            let (mut some, mut triangles, mut views) = (Vec::new(), 0, 0);
            while let Some(task) = tasks.next_if(|task| {
                some.is_empty() || triangles + task.set.triangles() <= PACK_TRIANGLES && views < PACK_VIEWS
            }) {
                (triangles, views) = (triangles + task.set.triangles(), views + task.takes.len());
                some.push(task);
            }
            (!some.is_empty()).then(|| Pack::new(&some))
        };
        let mut current = next_pack();
        while let Some(pack) = current {
            // wgpu panics when it polls a lost device.
            let run = || {
                catch_unwind(AssertUnwindSafe(|| self.run(&pack, sink)))
                    .unwrap_or_else(|_| Err(failed("the device was lost")))
            };
            let (result, next) = rayon::join(run, &mut next_pack);
            result?;
            current = next;
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }

    /// Keeps one dispatch ahead, so that the device works while the CPU quantizes.
    fn run(&self, pack: &Pack, sink: Sink) -> Result<()> {
        self.check()?;
        pack.empty.iter().for_each(|&ticket| sink(ticket, Frame::default()));
        let arrays: [&[u8]; 7] = [
            cast_slice(&pack.jobs),
            cast_slice(&pack.lamps),
            cast_slice(&pack.nodes),
            cast_slice(&pack.blockers),
            cast_slice(&pack.surfaces),
            cast_slice(&pack.finishes),
            cast_slice(&pack.texels),
        ];
        let limits = self.device.limits();
        let most = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        if arrays.iter().map(|array| array.len() as u64).chain([4 * u64::from(pack.patches)]).any(|size| size > most) {
            return Err(failed(format!("the scene does not fit the device's buffers of {} MB", most >> 20)));
        }
        let mut buffers = Vec::from(arrays.map(|array| upload(&self.device, array, Usage::STORAGE)));
        buffers.extend([self.fans.clone(), self.buffer(4 * pack.patches.max(1) as usize, Usage::STORAGE)]);

        let (mut waiting, mut unfinished) = (None, None);
        for dispatch in pack.dispatches() {
            if let Some(earlier) = waiting.replace(self.submit(dispatch, &buffers)) {
                self.collect(earlier, pack, &mut unfinished, sink)?;
            }
        }
        waiting.map_or(Ok(()), |last| self.collect(last, pack, &mut unfinished, sink))
    }

    fn buffer(&self, size: usize, usage: Usage) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    fn submit(&self, dispatch: Dispatch, scene: &[wgpu::Buffer]) -> InFlight {
        let pixels = if dispatch.bakes { 1 } else { dispatch.groups as usize * GROUP_SIDE * GROUP_SIDE };
        let size = HEADER + pixels * size_of::<Pixel>();
        let output = self.buffer(size, Usage::STORAGE | Usage::COPY_SRC);
        let read_back = self.buffer(size, Usage::MAP_READ | Usage::COPY_DST);
        let batch = upload(&self.device, bytemuck::bytes_of(&dispatch.batch), Usage::UNIFORM);
        let buffers = (0..).zip(scene.iter().chain([&output, &batch]));
        let entries: Vec<_> = buffers
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        });

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(self.pipeline(dispatch.bakes));
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(dispatch.groups, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &read_back, 0, size as u64);
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&read_back, wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        InFlight { dispatch, submission: self.queue.submit([encoder.finish()]), read_back, mapped }
    }

    /// Waits for a dispatch and hands on its frames. A view that it only began is left in `unfinished`.
    fn collect(&self, flight: InFlight, pack: &Pack, unfinished: &mut Option<Frame>, sink: Sink) -> Result<()> {
        self.check()?;
        self.device
            .poll(wgpu::PollType::Wait { submission_index: flight.submission, timeout: Some(PATIENCE) })
            .map_err(failed)?;
        flight.mapped.recv_timeout(PATIENCE).map_err(failed)?.map_err(failed)?;
        self.check()?;
        let bytes = flight.read_back.get_mapped_range(..).map_err(failed)?;
        let (header, pixels) = bytes.split_at(HEADER);
        let header = cast_slice::<u8, u32>(header);
        self.work.iter().zip(&header[1..4]).for_each(|(total, &more)| _ = total.fetch_add(more.into(), Relaxed));
        self.work[3].fetch_max(header[4].into(), Relaxed);
        match header[0] {
            0 => {}
            faults if faults & shader::LOOP_CUT != 0 => return Err(failed("the driver cut a shader's loops short")),
            _ => return Err(failed("the scene's hierarchy is too deep for a ray's stack")),
        }

        let Dispatch { batch, groups, .. } = flight.dispatch;
        let (pixels, done) = (cast_slice::<u8, Pixel>(pixels), batch.first_group..batch.first_group + groups);
        let errands = &pack.errands[batch.first_job as usize..batch.end_job as usize];
        let mut begun = vec![None; errands.len()];
        begun[0] = unfinished.take();
        let fill = |(errand, begun): (&pack::Errand, Option<Frame>)| {
            let (ticket, rect) = errand.frame?;
            let mut frame = begun.unwrap_or_else(|| Frame::transparent(rect));
            let across = rect.width.div_ceil(GROUP_SIDE);
            for group in errand.groups.start.max(done.start)..errand.groups.end.min(done.end) {
                let own = (group - errand.groups.start) as usize;
                let (x, y) = (own % across * GROUP_SIDE, own / across * GROUP_SIDE);
                let width = GROUP_SIDE.min(rect.width - x);
                let rows = pixels[(group - done.start) as usize * GROUP_SIDE * GROUP_SIDE..].chunks(GROUP_SIDE);
                for (y, row) in (y..rect.height.min(y + GROUP_SIDE)).zip(rows) {
                    frame.pixels[y * rect.width + x..][..width].copy_from_slice(&row[..width]);
                }
            }
            if errand.groups.end > done.end {
                return Some(frame);
            }
            sink(ticket, frame);
            None
        };
        *unfinished = errands.par_iter().zip(begun).filter_map(fill).collect::<Vec<_>>().pop();
        Ok(())
    }
}
