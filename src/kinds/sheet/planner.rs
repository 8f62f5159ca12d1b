//! From a sheet's keys to its shots.

use super::cameras::{View, read_scales, read_views};
use super::clips::{Clip, read_clips};
use super::contents::{Contents, Sequence};
use super::keys::{ClipKeys, Pass, SheetKeys};
use super::layers::Layers;
use super::poser::{Poser, check_lods};
use super::rigs::Rigs;
use super::unused::warn_of_unused_keys;
use crate::config::Verbatim;
use crate::error::{Problems, Result};
use crate::format::Format;
use crate::kinds::row::{KindKeys, KindRow, Template, starter};
use crate::mesh::{MeshNeeds, Resolution};
use crate::palette::Palette;
use crate::plan::{Context, Input, InputKind, KindPlan, Presentation, RestPose, has_room};
use crate::product::Metadata;
use crate::scene::{Camera, SceneId, ShotList};
use schemars::JsonSchema;
use std::ops::RangeInclusive;
use std::sync::Arc;

const DEFAULT_PAGE_SIZE: u16 = 4096;
const ALLOWED_PAGE_SIZES: RangeInclusive<u16> = 16..=16384;

pub const KIND: KindRow = KindRow {
    object_type: None,
    format: Format::Atlas,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(decoder.decode::<SheetKeys>()?)),
    schemas: |generator| vec![SheetKeys::json_schema(generator)],
    peer: None,
    starter: starter!("robot", ["robot.glb"]),
    template: Template { room: [1.0, 2.0, 1.0], keys: "directions: 8\npixels_per_unit: 32\n" },
};

impl KindKeys for SheetKeys {
    fn inputs(&self) -> Vec<Input> {
        let palette = self.palette.iter().filter(|name| Palette::built_in(name).is_none());
        let clips = self.clips.iter().filter_map(|(name, clip)| clip.input(&format!("clips.{name}")));
        palette.map(|name| Input::new("palette", name, InputKind::Palette)).chain(clips).collect()
    }

    fn mesh_needs(&self, usual: MeshNeeds) -> MeshNeeds {
        let largest_scale = self.scales.iter().flat_map(|scales| scales.iter().copied()).reduce(f32::max);
        let pixels_per_unit = self.pixels_per_unit.unwrap_or(usual.resolution.pixels_per_unit);
        let own_clips = self.clips.values().filter(|clip| clip.file.is_none());
        MeshNeeds {
            resolution: Resolution {
                pixels_per_unit: pixels_per_unit * largest_scale.unwrap_or(1.0),
                ..usual.resolution
            },
            animations: own_clips.filter_map(ClipKeys::animations).flatten().collect(),
            borrows_animations: self.clips.values().any(|clip| clip.file.is_some()),
            ..usual
        }
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        let meshes = &context.meshes.assets;
        let rigs = Rigs::new(meshes);
        let views = read_views(self, context);
        let scales = read_scales(self, context.problems);
        let clips = read_clips(self, &rigs, context);
        let layers = Layers::read(self, meshes, &rigs, context.problems);
        check_lods(&self.lod, meshes.len(), context.problems);
        let page_size = read_page_size(self, context.problems);
        let palette = read_palette(self, context)?;
        warn_of_unused_keys(self, &palette, context);

        let frames: usize = clips.iter().map(|clip| clip.timing.frames).fold(0, usize::saturating_add);
        let images = frames.saturating_mul(views.len() * scales.len() * layers.count());
        if context.problems.has_errors() || !has_room("clips", images, context.problems) {
            return None;
        }

        let contents = Contents {
            palette: palette.clone(),
            passes: Pass::ALL.into_iter().filter(|pass| self.passes.contains(pass)).collect(),
            page_size,
            scales: scales.iter().map(f32::to_string).collect(),
            clips: clips.iter().map(|clip| clip.timing.clone()).collect(),
            views: views.iter().map(|view| view.name.clone()).collect(),
            parts: layers.names.clone(),
            sequences: Vec::new(),
        };
        let mut builder = ShotBuilder {
            poser: Poser::new(context.meshes, &rigs, &layers, &self.lod),
            contents,
            shots: ShotList::new(&context.settings.lights),
            rest_poses: Vec::new(),
        };
        context.problems.take(builder.add_all(&scales, &clips, &views))?;
        Some(KindPlan {
            shots: builder.shots,
            palette,
            third_colour: false,
            assembly: Arc::new(builder.contents),
            metadata: self.tags.clone().map_or(Metadata::None, |Verbatim(json)| Metadata::Tags(json)),
            presentation: Presentation { rest_poses: builder.rest_poses, footprint: None, colours: [None; 3] },
        })
    }
}

fn read_page_size(keys: &SheetKeys, problems: &mut Problems) -> usize {
    let page_size = keys.page_size.unwrap_or(DEFAULT_PAGE_SIZE);
    if !ALLOWED_PAGE_SIZES.contains(&page_size) {
        let (least, most) = ALLOWED_PAGE_SIZES.into_inner();
        problems.error("page_size", format!("a page's side is from {least} to {most} pixels"), "leave it out");
    }
    page_size.into()
}

fn read_palette(keys: &SheetKeys, context: &mut Context) -> Option<Palette> {
    match &keys.palette {
        Some(name) => context.palette("palette", name),
        None => Some(Palette::TrueColour),
    }
}

/// Lists the sequences and their shots, in the order that [`Contents`] expects.
struct ShotBuilder<'a> {
    poser: Poser<'a>,
    contents: Contents,
    shots: ShotList,
    /// The first frame of each clip, at the first scale.
    rest_poses: Vec<RestPose>,
}

impl ShotBuilder<'_> {
    fn add_all(&mut self, scales: &[f32], clips: &[Clip], views: &[View]) -> Result<()> {
        for (scale_index, &scale) in scales.iter().enumerate() {
            for (clip_index, clip) in clips.iter().enumerate() {
                let scenes = self.add_scenes(clip, scale)?;
                if scale_index == 0 {
                    self.add_rest_pose(clip_index, &scenes[..self.contents.layer_count()]);
                }
                for (view_index, view) in views.iter().enumerate() {
                    let first_image = self.contents.image_count();
                    let sequence = Sequence { scale: scale_index, clip: clip_index, view: view_index, first_image };
                    self.contents.sequences.push(sequence);
                    self.add_shots(&scenes, view.camera.zoomed(scale));
                }
            }
        }
        Ok(())
    }

    /// By frame, then by layer. All the views share them.
    fn add_scenes(&mut self, clip: &Clip, scale: f32) -> Result<Vec<SceneId>> {
        let mut scenes = Vec::new();
        for frame in 0..clip.timing.frames {
            for layer in self.poser.pose(clip, frame, scale)? {
                scenes.push(self.shots.add_scene(layer));
            }
        }
        Ok(scenes)
    }

    fn add_rest_pose(&mut self, clip: usize, layers: &[SceneId]) {
        let pose = layers.iter().flat_map(|&SceneId(scene)| &self.shots.scenes[scene]).cloned().collect();
        self.rest_poses.push(RestPose::new(format!("clip_{clip}"), pose));
    }

    fn add_shots(&mut self, scenes: &[SceneId], camera: Camera) {
        let styles = self.contents.styles();
        for &scene in scenes {
            for &style in &styles {
                self.shots.add_shot(scene, camera, style);
            }
        }
    }
}
