//! Stalls, buildings and flat rides, all from one table.

mod layout;
mod motion;
mod properties;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use table::flat_ride_types;

use super::blueprint::{Image, Site};
use super::planner::Planner;
use super::vehicle::tracked_ride_types;
use crate::config::{self, ColourName, Many, RideSpec};
use crate::error::suggest;
use crate::scene::{Instance, Style};
use glam::Vec2;
use std::collections::HashMap;
use table::{Cut, FlatRide, Source, TABLE};

type Pose = Vec<Instance>;
/// For each source that is given, the poses of each of its rows.
type Poses = HashMap<Source, Vec<Vec<Pose>>>;

pub(super) fn plan(planner: &mut Planner, spec: &RideSpec) {
    let name = spec.ride_type.as_str();
    let Some(ride) = TABLE.types.get(name) else {
        return match tracked_ride_types().contains(&name) {
            true => planner.problems.error(
                "ride_type",
                format!("`{name}` runs on track, and x7gpu makes cars but not track"),
                "for its cars, add `vehicles`",
            ),
            false => planner.problems.error(
                "ride_type",
                format!("`{name:.40}` is not a stall or flat ride that x7gpu can make"),
                suggest(name, flat_ride_types()),
            ),
        };
    };
    check_keys(planner, spec, ride);
    let black = vec![Many(vec![ColourName("black".into())])];
    let presets = planner.presets("car_colours", spec.car_colours.as_ref().unwrap_or(&black), 1..=254);
    if ride.colours == 0 {
        planner.out.colours[0] = crate::Colour::named("black");
    }
    planner.out.colours[ride.colours.max(1)..].fill(None);

    let (poses, doorway) = match &spec.motion {
        Some(motion) => (motion::generate(planner, spec, motion, ride), None),
        None => listed(planner, spec, ride),
    };
    let Some(structure) = poses.get(&ride.structure()).map(|rows| &rows[0]) else { return };
    let seated = ride
        .riders()
        .and_then(|layer| poses.get(&layer.source))
        .into_iter()
        .flatten()
        .filter(|_| ride.painter != Some(table::Painter::Carousel));
    planner.showcase("model", structure[0].iter().chain(seated.flat_map(|row| &row[0])).cloned().collect());
    planner.push_previews(structure[0].clone(), ride.preview_view, 1.0, planner.out.colours);
    draw(planner, ride, &poses, doorway, spec.mask_riders.unwrap_or(ride.mask_riders || spec.motion.is_some()));

    let [long, wide] = ride.footprint;
    let centred = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let squares = (0..long * wide).map(|tile| [centred(tile % long, long), centred(tile / long, wide)]).collect();
    planner.out.site = Some(Site { squares, side: 1.0, floor: -ride.paint_z as f32 });
    planner.lay_out(|_| layout::layout(ride));
    properties::describe(planner, spec, ride, &presets, structure);
}

/// Each key comes with whether it is given, and whether it applies.
fn refuse_strays(planner: &mut Planner, prefix: &str, keys: &[(&str, bool, bool)]) {
    for (key, ..) in keys.iter().filter(|(_, given, applies)| *given && !applies) {
        planner.problems.error(
            format!("{prefix}{key}"),
            "this key does not apply to this ride type, or goes with another that is given",
            "remove it",
        );
    }
}

fn check_keys(planner: &mut Planner, spec: &RideSpec, ride: &FlatRide) {
    let (generated, lenient) = (spec.motion.is_some(), planner.config.for_peer);
    let lists = |source| !generated && ride.layer(source).is_some();
    let keys = [
        ("sells", spec.sells.is_some(), ride.sells),
        ("seats", spec.seats.is_some(), ride.car.is_some()),
        ("model", spec.model.is_some(), generated || lists(Source::Model)),
        ("facility_door_split", spec.facility_door_split.is_some(), lenient || ride.is_facility()),
        ("animation", spec.animation.is_some(), lenient && !generated || lists(Source::Animation)),
        ("rider_animation", spec.rider_animation.is_some(), lists(Source::RiderAnimation)),
        ("rider_rows", spec.rider_rows.is_some(), lists(Source::RiderRows)),
        ("ghost_animation", spec.ghost_animation.is_some(), lists(Source::GhostAnimation)),
        ("mask_riders", spec.mask_riders.is_some(), ride.riders().is_some()),
    ];
    refuse_strays(planner, "", &keys);
}

/// The poses that the config spells out, and a facility's doorway.
fn listed(planner: &mut Planner, spec: &RideSpec, ride: &FlatRide) -> (Poses, Option<Pose>) {
    let (mut poses, mut doorway) = (Poses::new(), None);
    if ride.structure() == Source::Model {
        let mut model = planner.still_model(
            "model",
            "meshes",
            spec.model.as_deref(),
            if ride.is_facility() { &["door"] } else { &[] },
        );
        poses.insert(Source::Model, vec![vec![model.pose(0)]]);
        model.0.retain(|part| part.door);
        let splits = ride.is_facility() && spec.facility_door_split.unwrap_or(true);
        doorway = Some(model.pose(0)).filter(|door| splits && !door.is_empty());
        if splits && doorway.is_none() {
            planner.problems.warn(
                "model",
                "with no doorway, guests inside will show over the building",
                "give the doorway's placement `door: true`",
            );
        }
    } else if spec.animation.is_none() {
        planner.problems.error(
            "animation",
            "this key is missing",
            "list the poses here, or name the moving parts under `motion`",
        );
    }

    let lists: [(&str, Source, Option<&[config::Poses]>); 4] = [
        ("animation", Source::Animation, spec.animation.as_ref().map(std::slice::from_ref)),
        ("rider_animation", Source::RiderAnimation, spec.rider_animation.as_ref().map(std::slice::from_ref)),
        ("ghost_animation", Source::GhostAnimation, spec.ghost_animation.as_ref().map(std::slice::from_ref)),
        ("rider_rows", Source::RiderRows, spec.rider_rows.as_deref()),
    ];
    for (key, source, rows) in lists {
        let (Some(rows), Some(layer)) = (rows, ride.layer(source)) else { continue };
        if rows.len() != layer.rows() {
            planner.problems.error(
                key,
                format!("the game needs exactly {} rows, not {}", layer.rows(), rows.len()),
                "give one entry for each",
            );
            continue;
        }
        let read = |(index, row): (usize, &config::Poses)| {
            let key =
                if source == Source::RiderRows { format!("{key}[{index}].frames") } else { format!("{key}.frames") };
            let mut found = planner.listed_poses(&key, &row.frames, &["door"]);
            if found.len() != layer.poses {
                planner.problems.error(
                    key,
                    format!("the game needs exactly {} poses, not {}", layer.poses, found.len()),
                    "list them all, or use `spin`, `swing` or `motion`",
                );
            }
            found.resize(layer.poses, Vec::new());
            found
        };
        poses.insert(source, rows.iter().enumerate().map(read).collect());
    }
    (poses, doorway)
}

fn draw(planner: &mut Planner, ride: &FlatRide, poses: &Poses, doorway: Option<Pose>, mask_riders: bool) {
    let (first, structure) = (planner.out.images.len(), &poses[&ride.structure()][0]);
    planner.out.images.resize(first + ride.images, Image::Blank);
    let anchor = Vec2::new(0.0, if ride.centre_anchored { 0.0 } else { 16.0 });
    let doorway = doorway.map(|door| planner.out.plan.add_scene(door));
    let mut shots = HashMap::new();
    for (layer, rows) in ride.layers.iter().filter_map(|layer| Some((layer, poses.get(&layer.source)?))) {
        // The game paints riders and ghosts over the structure, with no depth test.
        let mask = layer.mask.filter(|_| mask_riders || layer.source == Source::GhostAnimation);
        let each = rows.iter().enumerate().flat_map(|(row, poses)| {
            poses.iter().enumerate().take(layer.poses).map(move |(number, pose)| (row, number, pose))
        });
        for (row, number, pose) in each.filter(|(.., pose)| !pose.is_empty()) {
            let behind = mask
                .iter()
                .flat_map(|mask| &structure[(number + mask.add) / mask.div % structure.len()])
                .map(Instance::masking);
            let scene = planner.out.plan.add_scene(pose.iter().cloned().chain(behind));
            for (view, image) in layer.views.iter().filter_map(|&view| Some((view, layer.image(number, view, row)?))) {
                let (camera, plan) = (planner.camera(view).anchored(anchor), &mut planner.out.plan);
                let whole = *shots
                    .entry((layer.source, row, number, view))
                    .or_insert_with(|| plan.add_shot(scene, camera, Style::Shaded));
                planner.out.images[image] = match (layer.cut, doorway) {
                    (Some(cut), Some(doorway)) => Image::Columns {
                        whole,
                        of: plan.add_shot(doorway, camera, Style::Silhouette),
                        inside: cut == Cut::Door,
                    },
                    (Some(Cut::Body), None) => Image::Blank,
                    _ => Image::Shot(whole),
                };
            }
        }
    }
}
