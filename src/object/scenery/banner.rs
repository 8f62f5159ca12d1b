//! Banners: laid out like a wall, with a pole at each end for guests to walk between.

use super::{NO_SCROLLING, among, subset};
use crate::config::{BannerSpec, PieceSpec};
use crate::object::header::Put;
use crate::object::planner::Planner;
use crate::scene::{Role, Side, Triangle};

const ANCHORS: [[f32; 2]; 4] = [[14.08, 8.0], [16.0, 23.04], [-16.0, 23.04], [-14.08, 8.0]];

pub fn plan(planner: &mut Planner, piece: &PieceSpec, spec: &BannerSpec) {
    let model = planner.still_piece(piece);
    // `Back` faces mark where the poles begin. The game sorts the first image of each pair as the far one.
    let marked = subset(&model, |_, material| material.keywords.side == Some(Side::Back));
    let pole_start =
        marked.iter().flat_map(|instance| instance.points()).map(|point| point.z.abs()).fold(f32::INFINITY, f32::min);
    for (far_side, views) in [(1.0, [0, 1]), (-1.0, [2, 3])] {
        let is_far = |triangle: &Triangle| far_side * triangle.centroid().z >= pole_start * (1.0 - 1e-5);
        let (far, rest) =
            (subset(&model, |triangle, _| is_far(triangle)), subset(&model, |triangle, _| !is_far(triangle)));
        let scenes = [among(&far, &rest, Role::Ghost), among(&rest, &far, Role::Ghost)]
            .map(|scene| planner.out.plan.add_scene(scene));
        for view in views {
            scenes.iter().for_each(|&scene| planner.push_shot(scene, planner.anchored(view, ANCHORS[view])));
        }
    }

    let mut properties = planner.trade(piece, None, None);
    // Always written: the game's default is a live mode.
    properties.put("scrollingMode", planner.scrolling_mode(spec.scrolling_mode).unwrap_or(NO_SCROLLING));
    planner.colour_flags(piece, &[model], 1, false).into_iter().for_each(|(key, on)| properties.flag(key, on));
    planner.lay_out(|_| super::layout::banner(super::colours(&properties)));
    planner.describe(properties, &[]);
}
