//! Gives an object's materials their exposure, gloss and paint.

use super::gloss::broaden_highlight;
use super::report::RampUse;
use super::survey::{Survey, Surveyed};
use crate::error::Problems;
use crate::palette::{Favourites, Misfits, Mixes, Palette, middle_colour};
use crate::scene::{Light, Material, Mesh, Paint, PaintKind, Pose, Ramp, Region, Role, SceneId, ShotList};
use glam::Vec3;
use std::collections::HashMap;
use std::sync::Arc;

/// Under the default lights, this leaves a face that looks up with about its own colour.
const EXPOSURE: f32 = 0.55;
/// What the brightest material of a remap region is set to. A rounded body then averages shade 6 to 7 of 0 to 11.
const REMAP_LEVEL: f32 = 0.4;
/// A darker colour would lie wholly in a ramp's first shade, and show no form. Pure black is meant to, and is left.
const DARKEST_LEVEL: f32 = 0.03;

/// What the finish depends on, besides the shots.
pub(crate) struct Finish<'a> {
    pub palette: &'a Palette,
    pub third_colour: bool,
    /// Multiplies the usual exposure.
    pub exposure: f32,
}

/// Has seen all of an object's materials, and decided on each.
pub(crate) struct Finisher {
    survey: Survey,
    /// For each that was surveyed.
    finished: Vec<FinishedMaterial>,
    exposure: f32,
    pub mixes: Mixes,
    /// Each mesh is finished once, so that scenes which shared it still do. The first keeps the address taken.
    meshes: HashMap<*const Mesh, (Arc<Mesh>, Arc<Mesh>)>,
}

struct FinishedMaterial {
    material: Material,
    paint: Paint,
    /// What it is mostly drawn with.
    ramps: Vec<Ramp>,
    /// The ratio of its new colour to its old.
    gain: f32,
}

impl Finisher {
    /// `other_poses` will be finished too, but have no say in the exposure.
    pub fn new<'a>(
        finish: &Finish,
        shots: &ShotList,
        other_poses: impl Iterator<Item = &'a Pose>,
        problems: &mut Problems,
    ) -> Self {
        let mut survey = Survey::default();
        for (index, scene) in shots.scenes.iter().enumerate() {
            for instance in scene.iter().filter(|instance| instance.role == Role::Solid) {
                survey.add(&instance.mesh, shots.guest_scenes.contains(&SceneId(index)));
            }
        }
        let levels = remap_levels(&survey);
        let unseen = shots.scenes.iter().flatten();
        unseen.for_each(|instance| survey.add(&instance.mesh, false));
        other_poses.flatten().for_each(|instance| survey.add(&instance.mesh, false));

        let mut mixes = Mixes::new(finish.third_colour);
        let decide = |surveyed: &Surveyed| {
            let level = levels.get(&(surveyed.material.keywords.region, surveyed.is_guests));
            finish.material(surveyed, level.copied(), &mut mixes, problems)
        };
        let finished = survey.materials.values().map(decide).collect();
        Self { survey, finished, exposure: EXPOSURE * finish.exposure, mixes, meshes: HashMap::new() }
    }

    pub fn finish_shots(&mut self, shots: &mut ShotList) {
        for light in &mut shots.lights {
            light.strength *= self.exposure;
        }
        shots.scenes.iter_mut().for_each(|scene| self.finish_pose(scene));
    }

    pub fn finish_pose(&mut self, pose: &mut Pose) {
        for instance in pose {
            let address = Arc::as_ptr(&instance.mesh);
            let (_, mesh) = self.meshes.entry(address).or_insert_with(|| {
                let finished = || self.survey.places[&address].iter().map(|&place| &self.finished[place]);
                let under_own_name = |(finished, own): (&FinishedMaterial, &Material)| Material {
                    name: own.name.clone(),
                    ..finished.material.clone()
                };
                let materials = finished().zip(instance.mesh.materials()).map(under_own_name).collect();
                let paints = finished().map(|finished| finished.paint).collect();
                (instance.mesh.clone(), Arc::new(instance.mesh.painted(materials, paints)))
            });
            instance.mesh = mesh.clone();
        }
    }

    /// For the material of one of the meshes that it was given. `lights` are those of the finished shots.
    pub fn ramp_use(&self, material: &Material, lights: &[Light]) -> Option<RampUse> {
        let place = self.survey.find(material)?;
        let FinishedMaterial { material, ramps, gain, .. } = &self.finished[place];
        RampUse::new(material, ramps, &self.survey.materials[place].samples, *gain, lights)
    }
}

/// The level of the brightest material in each remap region. Guests' clothes have levels of their own.
fn remap_levels(survey: &Survey) -> HashMap<(Region, bool), f32> {
    let mut levels = HashMap::new();
    for surveyed in survey.materials.values() {
        let keywords = surveyed.material.keywords;
        if Region::REMAPS.contains(&keywords.region) && keywords.is_drawn() {
            let level: &mut f32 = levels.entry((keywords.region, surveyed.is_guests)).or_default();
            *level = level.max(surveyed.level());
        }
    }
    levels
}

impl Finish<'_> {
    /// `remap_level` is that of the brightest material in its region, if that is a remap.
    fn material(
        &self,
        surveyed: &Surveyed,
        remap_level: Option<f32>,
        mixes: &mut Mixes,
        problems: &mut Problems,
    ) -> FinishedMaterial {
        let mut material = surveyed.material.clone();
        material.ambient *= EXPOSURE * self.exposure;
        broaden_highlight(&mut material);
        if *self.palette != Palette::Game {
            let paint = Paint::new(PaintKind::Plain(Ramp::Any), material.unlit);
            return FinishedMaterial { material, paint, ramps: Vec::new(), gain: 1.0 };
        }

        let level = surveyed.level();
        let gain = match remap_level {
            Some(brightest) if brightest > 0.0 => REMAP_LEVEL / brightest,
            // The player's colour shows even on a model whose remap is black.
            Some(_) => {
                material.diffuse = Vec3::splat(REMAP_LEVEL);
                1.0
            }
            None if level > 0.0 && !material.unlit && !material.has_many_colours() => (DARKEST_LEVEL / level).max(1.0),
            None => 1.0,
        };
        material.diffuse *= gain;

        let (kind, ramps) = match self.one_ramp(surveyed) {
            Some(ramp) => (PaintKind::Plain(ramp), vec![ramp]),
            None => {
                let favourites = Favourites::of(&surveyed.samples, self.third_colour);
                (PaintKind::Mix(mixes.number_of(favourites)), favourites.ramps().collect())
            }
        };
        self.check_yellow(surveyed, &ramps, problems);
        FinishedMaterial { paint: Paint::new(kind, material.unlit), material, ramps, gain }
    }

    /// `None` if its pixels choose for themselves.
    fn one_ramp(&self, Surveyed { material, samples, .. }: &Surveyed) -> Option<Ramp> {
        match (material.keywords.region, material.ramp) {
            (Region::Peep, _) => Some(Ramp::Peach),
            (Region::Ordinary, Some(Ramp::Yellow)) if self.third_colour => {
                Some(Misfits::of(middle_colour(Ramp::Yellow), true).best())
            }
            (Region::Ordinary, Some(ramp)) => Some(ramp),
            (Region::Ordinary, None) if material.has_many_colours() => None,
            (Region::Ordinary, None) => Some(Misfits::of(samples[0].colour, self.third_colour).best()),
            _ => Some(Ramp::Grey),
        }
    }

    fn check_yellow(&self, Surveyed { material, samples, .. }: &Surveyed, ramps: &[Ramp], problems: &mut Problems) {
        if !self.third_colour || material.keywords.region != Region::Ordinary || !material.keywords.is_drawn() {
            return;
        }
        let is_yellow = match material.ramp {
            Some(ramp) => ramp == Ramp::Yellow,
            None => Favourites::of(samples, false).ramps().any(|ramp| ramp == Ramp::Yellow),
        };
        if is_yellow {
            let instead: Vec<&str> = ramps.iter().map(|ramp| ramp.name()).collect();
            let cause = format!(
                "the third colour takes the palette's yellows, so the material `{:.60}` is drawn in {}",
                material.name,
                instead.join(", ")
            );
            problems.warn("meshes", cause, "give it another `ramp`, or do without a third colour");
        }
    }
}
