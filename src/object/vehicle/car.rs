//! One car: its layers, and the images of each.

use super::groups::Groups;
use super::movement::Movement;
use super::seats::Seats;
use super::tables::RideType;
use crate::config::{AnimationKind, CarFlag, CarSpec, VehicleSpec};
use crate::object::blueprint::Image;
use crate::object::model::{Model, Part};
use crate::object::planner::Planner;
use crate::scene::{Camera, Instance, Transform, rotate_y};
use std::collections::HashMap;
use std::ops::Range;

/// Closed, and three steps to fully open.
const RESTRAINT_FRAMES: usize = 4;

/// What one run of images draws.
#[derive(Clone)]
pub struct Layer {
    model: Model,
    /// Earlier layers that hide parts of it.
    under: Vec<usize>,
    /// For animated riders, whose frames are layers.
    pub animation_frame: Option<usize>,
    /// Which pair of guests it shows; `None` for the body.
    pub pair: Option<usize>,
}

#[derive(Clone)]
pub struct Car {
    pub spec: CarSpec,
    pub key: String,
    pub groups: Groups,
    pub seats: Seats,
    pub movement: Movement,
    /// The body, then the riders. None for a spacer.
    pub layers: Vec<Layer>,
    pub turned_round: bool,
    pub images: Range<usize>,
    mirror: Transform,
}

impl Car {
    pub fn new(planner: &mut Planner, ride: &VehicleSpec, ride_type: &RideType, spec: &CarSpec, key: String) -> Self {
        let mut model = |key: String, placements| planner.model(&key, "meshes", placements, &["fixed", "animate"]);
        let body = spec.model.as_deref().map(|placements| model(format!("{key}.model"), placements));
        let rows: Vec<Model> = spec
            .riders
            .iter()
            .enumerate()
            .map(|(row, placements)| model(format!("{key}.riders[{row}]"), placements))
            .collect();
        let parts: Vec<Part> = body.iter().chain(&rows).flat_map(|model| model.0.clone()).collect();
        let listed =
            parts.iter().filter_map(|part| part.animate.as_ref()?.lengths().into_iter().max()).max().unwrap_or(0);

        let mut car = Self {
            groups: if body.is_some() {
                Groups::choose(ride, ride_type, spec, &key, planner.problems)
            } else {
                Groups::default()
            },
            movement: Movement::new(planner, spec, &key, ride_type, listed),
            seats: Seats::new(planner, spec, &key, rows),
            spec: spec.clone(),
            key,
            layers: Vec::new(),
            turned_round: false,
            images: 0..0,
            mirror: planner.config.mesh_options().conventions.mirror(),
        };
        parts.iter().for_each(|part| car.check_frames(planner, part));
        match body {
            Some(body) => car.stack_layers(planner, body),
            None if spec.riders.is_empty() && matches!(car.movement, Movement::Rigid) => {}
            None => planner.problems.error(
                format!("{}.model", car.key),
                "a car with no model is an invisible spacer, which cannot have riders or move",
                "add `model`",
            ),
        }
        car
    }

    pub fn has(&self, flag: CarFlag) -> bool {
        self.spec.flags.contains(&flag)
    }

    fn model_frames(&self) -> usize {
        if self.has(CarFlag::RestraintAnimation) { RESTRAINT_FRAMES } else { 1 }
    }

    fn check_frames(&self, planner: &mut Planner, part: &Part) {
        let key = &part.key;
        let odd = |lengths: [usize; 3], frames: usize| {
            ["mesh_index", "position", "orientation"]
                .into_iter()
                .zip(lengths)
                .find(|&(_, length)| length > 1 && length != frames)
        };
        if let Some((name, length)) = odd(part.track.lengths(), self.model_frames()) {
            planner.problems.error(
                format!("{key}.{name}"),
                format!("{length} frames do not fit this car"),
                "give one value, or four with the flag `restraint_animation`",
            );
        }
        if part.cycles() {
            planner.problems.error(
                key,
                "a car's part cannot spin or swing by itself",
                "use the car's `animation`, with `animate` here",
            );
        }
        let Some(animate) = &part.animate else { return };
        match self.movement {
            Movement::Riders(_) if !key.contains(".riders") => planner.problems.error(
                format!("{key}.animate"),
                "this car animates only its riders",
                "remove `riders_only`",
            ),
            Movement::Body(animation) | Movement::Riders(animation) => {
                if let Some((name, length)) = odd(animate.lengths(), animation.frames) {
                    planner.problems.error(
                        format!("{key}.animate.{name}"),
                        format!("the animation has {} frames, not {length}", animation.frames),
                        "give one value, or one for each frame",
                    );
                }
            }
            _ => planner.problems.error(
                format!("{key}.animate"),
                "the car has no `animation` to play this",
                "add one, such as `animation: {type: simple}`",
            ),
        }
    }

    fn stack_layers(&mut self, planner: &mut Planner, body: Model) {
        self.layers.push(Layer { model: body, under: Vec::new(), animation_frame: None, pair: None });
        let pairs = &self.seats.layers;
        let Movement::Riders(animation) = self.movement else {
            return self.layers.extend(pairs.iter().zip(1..).map(|(pair, layer)| Layer {
                model: pair.clone(),
                under: (0..layer).collect(),
                animation_frame: None,
                pair: Some(layer - 1),
            }));
        };
        let is_swan = animation.kind == AnimationKind::Swan;
        let most = if is_swan { 2 } else { 1 };
        if pairs.len() != most || self.seats.count() > 2 * most {
            let cause = if is_swan {
                "a swan has exactly two pairs of riders"
            } else {
                "animated riders are one pair: the game would draw a second with the first's frames"
            };
            return planner.problems.error(format!("{}.riders", self.key), cause, "change the seats, or the animation");
        }
        self.layers.extend((0..animation.frames).map(|frame| Layer {
            model: pairs[0].clone(),
            under: vec![0],
            animation_frame: Some(frame),
            pair: Some(0),
        }));
        if is_swan {
            self.layers
                .insert(2, Layer { model: pairs[1].clone(), under: vec![0], animation_frame: Some(0), pair: Some(1) });
        }
    }

    /// One layer alone, in game space.
    fn pose(&self, layer: usize, model_frame: usize, sub_frame: usize) -> impl Iterator<Item = Instance> {
        let Layer { model, animation_frame, .. } = &self.layers[layer];
        let turn = Transform::rotation(rotate_y(if self.turned_round { 180.0 } else { 0.0 }));
        let motion = self.movement.motion(sub_frame, turn * self.mirror);
        model.0.iter().filter_map(move |part| {
            Some(part.pose(model_frame, animation_frame.unwrap_or(sub_frame))?.moved(if part.fixed {
                turn
            } else {
                motion * turn
            }))
        })
    }

    pub fn body(&self) -> Vec<Instance> {
        self.pose(0, 0, 0).collect()
    }

    /// The body and all riders, at rest.
    pub fn whole(&self, model_frame: usize) -> Vec<Instance> {
        let at_rest = (0..self.layers.len()).filter(|&layer| self.layers[layer].animation_frame.unwrap_or(0) == 0);
        at_rest.flat_map(|layer| self.pose(layer, model_frame, 0)).collect()
    }

    pub fn images_per_layer(&self) -> usize {
        self.groups.views() * self.movement.sub_frames()
    }

    /// Adds its images: by layer, group, rank, rotation and sub-frame.
    pub fn draw(&mut self, planner: &mut Planner, number: usize) {
        let first = planner.out.images.len();
        if !planner.has_room(&self.key, self.layers.len() * self.images_per_layer()) {
            return;
        }
        for (index, layer) in self.layers.iter().enumerate() {
            let mut scenes = HashMap::new();
            for rank in self.groups.ranks() {
                let frame = rank.model_frame();
                for rotation in 0..rank.rotations {
                    let camera = Camera::new(rank.view(rotation), planner.config.units_per_tile());
                    for sub_frame in 0..self.movement.sub_frames() {
                        if frame > 0 && !self.movement.shows_in_station(sub_frame) {
                            planner.out.images.push(Image::Blank);
                            continue;
                        }
                        let scene = *scenes.entry((frame, sub_frame)).or_insert_with(|| {
                            let masks = layer
                                .under
                                .iter()
                                .flat_map(|&under| self.pose(under, frame, sub_frame))
                                .map(|instance| instance.masking());
                            planner.out.plan.add_scene(self.pose(index, frame, sub_frame).chain(masks))
                        });
                        planner.push_shot(scene, camera);
                    }
                }
            }
        }
        self.images = first..planner.out.images.len();
        for frame in (0..self.model_frames()).filter(|_| !self.layers.is_empty()) {
            planner.showcase(format!("car_{number}_{frame}"), self.whole(frame)).first_view = 2;
        }
    }
}
