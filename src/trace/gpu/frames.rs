//! Puts views together from the workgroups that dispatches give back.

use super::jobs::{GROUP_SIDE, JobList, Slice};
use crate::error::Result;
use crate::scene::{Frame, Pixel};
use crate::trace::dedup::Sink;
use rayon::prelude::*;

pub struct FrameAssembler<'a> {
    list: &'a JobList,
    sink: Sink<'a>,
    /// The view that the last dispatch only began.
    unfinished: Option<Frame>,
}

impl<'a> FrameAssembler<'a> {
    pub fn new(list: &'a JobList, sink: Sink<'a>) -> Self {
        Self { list, sink, unfinished: None }
    }

    /// Takes the next dispatch's pixels, and sends every view that they complete to the sink.
    pub fn receive(&mut self, slice: &Slice, pixels: &[Pixel]) -> Result<()> {
        let mut begun = vec![None; slice.jobs.len()];
        begun[0] = self.unfinished.take();
        let fill = |(job, begun): (usize, Option<Frame>)| -> Result<Option<Frame>> {
            let target = self.list.targets[job];
            let groups = &self.list.spans[job].groups;
            let mut frame = begun.unwrap_or_else(|| Frame::transparent(target.rect));
            for group in groups.start.max(slice.groups.start)..groups.end.min(slice.groups.end) {
                let first_pixel = (group - slice.groups.start) as usize * GROUP_SIDE * GROUP_SIDE;
                paste_group(&mut frame, (group - groups.start) as usize, &pixels[first_pixel..]);
            }
            if groups.end > slice.groups.end {
                return Ok(Some(frame));
            }
            (self.sink)(target.address, frame).map(|()| None)
        };
        let left_over: Vec<Option<Frame>> =
            slice.jobs.clone().into_par_iter().zip(begun).map(fill).collect::<Result<_>>()?;
        self.unfinished = left_over.into_iter().flatten().next();
        Ok(())
    }
}

/// Workgroups cover a frame row by row, and those at its right and bottom hang over.
fn paste_group(frame: &mut Frame, group: usize, pixels: &[Pixel]) {
    let groups_across = frame.rect.width.div_ceil(GROUP_SIDE);
    let left = group % groups_across * GROUP_SIDE;
    let top = group / groups_across * GROUP_SIDE;
    let width = GROUP_SIDE.min(frame.rect.width - left);
    for (y, row) in (top..frame.rect.height.min(top + GROUP_SIDE)).zip(pixels.chunks(GROUP_SIDE)) {
        frame.pixels[y * frame.rect.width + left..][..width].copy_from_slice(&row[..width]);
    }
}
