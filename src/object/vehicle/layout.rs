//! A short train, as the game would paint it.

use super::car::Car;
use super::groups::Rank;
use super::movement::Movement;
use crate::object::layout::{DIRECTION, Layout, Paint, Stroke};
use crate::scene::Camera;
use glam::Vec3;

const HEADINGS: usize = 32;

/// The sub-frames, or for animated riders the frames, of one loop.
fn cycle(movement: &Movement) -> Vec<usize> {
    match *movement {
        Movement::Swing(_) => {
            let reach = (movement.sub_frames() / 2) as f32;
            let step = |tick: usize| (reach * (tick as f32 * std::f32::consts::TAU / 32.0).sin()).round() as i32;
            (0..32).map(|tick| (2 * step(tick).abs() - i32::from(step(tick) < 0)) as usize).collect()
        }
        Movement::Riders(animation) => (0..animation.frames).collect(),
        _ => (0..movement.sub_frames()).collect(),
    }
}

/// A rank of one of the car's groups, and how many views come before it.
fn find(car: &Car, group: &str, index: usize) -> Option<(Rank, usize)> {
    let mut passed = 0;
    car.groups.ranks().find_map(|rank| {
        passed += rank.rotations;
        (rank.group.name == group && rank.index == index).then_some((rank, passed - rank.rotations))
    })
}

pub fn layout(train: &[(&Car, f32)], units_per_tile: f32) -> Layout {
    let mut layout = Layout::new(HEADINGS);
    let seen: Vec<_> = train.iter().filter(|(car, _)| !car.layers.is_empty()).collect();
    let Some(richest) = seen.iter().map(|(car, _)| car).max_by_key(|car| car.groups.views()) else { return layout };
    let attitudes: Vec<Rank> = richest.groups.ranks().filter(|rank| rank.model_frame() == 0).collect();
    let label = |rank: &Rank| {
        let [pitch, roll, _] = rank.group.orientations[rank.index];
        format!("{}: pitch {pitch:.0}°, bank {roll:.0}°", rank.group.name)
    };
    layout.controls[DIRECTION].initial = HEADINGS / 4;
    let attitude = layout.control("track", attitudes.iter().map(label));
    let opens = seen.iter().any(|(car, _)| car.groups.ranks().any(|rank| rank.model_frame() > 0));
    let restraints =
        layout.control("restraints", ["closed", "1/3", "2/3", "open"].iter().take(if opens { 4 } else { 1 }));
    let riders = layout.riders(seen.iter().map(|(car, _)| car.seats.layers.len()).max().unwrap_or(0));
    let frames = seen.iter().map(|(car, _)| cycle(&car.movement).len()).max().unwrap_or(1);
    let frame = layout.animation(frames, (48.0 / frames as f32).clamp(1.0, 4.0));

    let middle = (seen[0].1 + seen[seen.len() - 1].1) / 2.0;
    let mut views = std::collections::HashMap::new();
    for &&(car, behind) in &seen {
        // Restraints open only on level track along an axis.
        let shown = |attitude: usize, heading: usize, open: usize| {
            let opened = find(car, "restraintAnimation", open.wrapping_sub(1))
                .filter(|_| attitude == 0 && heading.is_multiple_of(8));
            opened
                .or_else(|| find(car, &attitudes[attitude].group.name, attitudes[attitude].index))
                .or_else(|| find(car, "slopeFlat", 0))
        };
        let view = *views.entry(car.images.start).or_insert_with(|| {
            layout.term([attitude, DIRECTION, restraints], |[attitude, heading, open]| {
                let (rank, before) = shown(attitude, heading, open)?;
                Some(Stroke::image((before + heading * rank.rotations / HEADINGS) * car.movement.sub_frames()))
            })
        });
        let place = layout.term([attitude, DIRECTION], |[attitude, heading]| {
            let rank = attitudes[attitude];
            let at = Camera::new(rank.view(heading * rank.rotations / HEADINGS), units_per_tile)
                .project(Vec3::X * (middle - behind))
                .round();
            Some(Stroke::default().at([at.x as i32, at.y as i32]).turn(-at.z as i32))
        });
        let cycle = cycle(&car.movement);
        for (index, layer) in car.layers.iter().enumerate() {
            let moment = layout.term([frame, restraints, riders], |[frame, open, aboard]| {
                let now = if open > 0 { 0 } else { cycle[frame * cycle.len() / frames] };
                let is_current = layer.pair != Some(0) || layer.animation_frame.is_none_or(|own| own == now);
                (is_current && layer.pair.is_none_or(|pair| pair < aboard))
                    .then_some(Stroke::image(now % car.movement.sub_frames()))
            });
            let paint = layer.pair.map_or(Paint::Colours(3), Paint::Guests);
            layout.layer(
                paint,
                Stroke::image(car.images.start + index * car.images_per_layer()),
                &[view, place, moment],
            );
        }
    }
    layout
}
