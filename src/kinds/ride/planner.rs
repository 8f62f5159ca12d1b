//! Plans a stall or flat ride, from its keys to its images and manifest.

use super::images::push_images;
use super::key_checks::check_ride_keys;
use super::keys::RideKeys;
use super::layout::ride_layout;
use super::listed::listed_poses;
use super::motion::generated_poses;
use super::painter::Painter;
use super::poses::RidePoses;
use super::properties::ride_manifest;
use super::table::{FlatRide, TABLE, flat_ride_types};
use super::unused_keys::check_unused_keys;
use crate::error::{Problems, suggest};
use crate::kinds::vehicle::{COLOUR_CHOICES, tracked_ride_types};
use crate::palette::Colour;
use crate::plan::{
    Context, Footprint, Presentation, RemapColours, RestPose, SpritePlan, first_preset, presets, ride_previews,
};
use crate::scene::Pose;

/// The build menu's picture is shrunk to fit, but never enlarged.
const MENU_MOST_ZOOM: f32 = 1.0;

pub fn plan(keys: &RideKeys, context: &mut Context) -> Option<SpritePlan> {
    let ride = find_ride_type(&keys.ride_type, context.problems)?;
    check_ride_keys(keys, ride, context);
    let presets = match &keys.car_colours {
        Some(listed) => presets("car_colours", listed, COLOUR_CHOICES, context.problems),
        None => vec![[black(); 3]],
    };
    let poses = match &keys.motion {
        Some(motion) => generated_poses(keys, motion, ride, context)?,
        None => listed_poses(keys, ride, context),
    };
    check_unused_keys(keys, ride, context.problems);
    let structure = poses.rows(ride.structure_key()).first()?;

    let colours = painted_colours(ride, &presets);
    let mut sprites = ride_previews(context, structure[0].clone(), ride.preview_view, MENU_MOST_ZOOM, colours);
    let first_image = sprites.images.len();
    let mask_riders = keys.mask_riders.unwrap_or(ride.mask_riders || keys.motion.is_some());
    push_images(&mut sprites, ride, &poses, mask_riders, context);

    let rest_pose = RestPose::new("model", [structure[0].clone(), riders_at_rest(ride, &poses)].concat());
    Some(SpritePlan {
        sprites,
        manifest: ride_manifest(keys, ride, &presets, structure, context),
        third_colour: false,
        presentation: Presentation { rest_poses: vec![rest_pose], footprint: Some(footprint(ride)), colours },
        layout: Box::new(move || ride_layout(ride, first_image)),
    })
}

fn find_ride_type(name: &str, problems: &mut Problems) -> Option<&'static FlatRide> {
    if let Some(ride) = TABLE.types.get(name) {
        return Some(ride);
    }
    if tracked_ride_types().contains(&name) {
        let cause = format!("`{name}` runs on track, and x7gpu makes cars but not track");
        problems.error("ride_type", cause, "for its cars, add `vehicles`");
    } else {
        let cause = format!("`{name:.40}` is not a stall or flat ride that x7gpu can make");
        problems.error("ride_type", cause, suggest(name, flat_ride_types()));
    }
    None
}

fn black() -> Colour {
    Colour::named("black").expect("the game has black")
}

/// What the game would paint the remap regions with.
fn painted_colours(ride: &FlatRide, presets: &[[Colour; 3]]) -> RemapColours {
    let mut colours = first_preset(presets);
    if ride.colours == 0 {
        colours[0] = Some(black());
    }
    colours[ride.painted_regions()..].fill(None);
    colours
}

/// The riders that go with the structure's first pose.
fn riders_at_rest(ride: &FlatRide, poses: &RidePoses) -> Pose {
    let Some(run) = ride.rider_run() else { return Pose::new() };
    // A carousel's first rider pose is of a later step, so they would sit beside their seat.
    if ride.painter == Some(Painter::Carousel) {
        return Pose::new();
    }
    poses.rows(run.key).iter().flat_map(|row| row[0].clone()).collect()
}

fn footprint(ride: &FlatRide) -> Footprint {
    let [length, width] = ride.footprint;
    let from_middle = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let mut squares = Vec::new();
    for z in 0..width {
        for x in 0..length {
            squares.push([from_middle(x, length), from_middle(z, width)]);
        }
    }
    Footprint { squares, side: 1.0, floor: -ride.lift as f32 }
}
