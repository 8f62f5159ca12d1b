//! Where the game paints each kind's images.

use super::large::paint_point;
use super::wall::{BACK, Slope, Variant};
use crate::config::{RenderAs, TileSpec};
use crate::object::layout::{DIRECTION, Layout, Paint, Stroke};
use crate::object::planner::Planner;
use glam::Vec3;

/// Where a paint point of the tile is, from the tile's middle.
fn from_middle([x, y]: [i32; 2]) -> [i32; 2] {
    [y - x, (x + y) / 2 - 16]
}

/// How the images after the first four are used.
pub enum Small<'a> {
    Plain { ages: usize },
    Glass,
    Animated { steps: &'a [u8], mask: u16, delay: u8, overlay: bool },
}

pub fn small(form: Small, anchor: [f32; 2], colours: usize, is_quarter: bool) -> Layout {
    let (mut layout, paint) = (Layout::new(4), Paint::Colours(colours));
    let stroke = |image: usize| Some(Stroke::image(image).at([0, -anchor[1] as i32]));
    layout.grid_shift = [0, if is_quarter { -8 } else { 0 }];
    match form {
        Small::Plain { ages } => {
            let age = layout.control("age", ["fresh", "wilting", "dead"].iter().take(ages));
            layout.draw(paint, [age, DIRECTION], |[age, view]| stroke(4 * age + view));
        }
        Small::Glass => [paint, Paint::Glass]
            .into_iter()
            .zip([0, 4])
            .for_each(|(paint, first)| layout.draw(paint, [DIRECTION], |[view]| stroke(first + view))),
        Small::Animated { steps, mask, delay, overlay } => {
            let frame =
                layout.animation((usize::from(mask) + 1).next_power_of_two().min(4096), 2f32.powi(delay.into()));
            layout.draw(paint, [DIRECTION], |[view]| stroke(view).filter(|_| overlay));
            layout.draw(paint, [frame, DIRECTION], |[frame, view]| {
                stroke(4 + 4 * usize::from(*steps.get(frame & usize::from(mask)).unwrap_or(&0)) + view)
            });
        }
    }
    layout
}

pub fn large(planner: &Planner, tiles: &[TileSpec], colours: usize) -> Layout {
    let mut layout = Layout::new(4);
    let spread = layout.control("tiles", ["assembled", "apart"]);
    for (index, tile) in tiles.iter().enumerate() {
        layout.draw(Paint::Colours(colours), [spread, DIRECTION], |[spread, view]| {
            let [x, y] = paint_point(planner, tile, view).map(i32::from);
            let stroke =
                Stroke::image(4 + 4 * index + view).turn(65536 * ((y + i32::from(tile.z)) / 16) + i32::from(tile.z));
            Some(stroke.at([x + spread as i32 * x, y + spread as i32 * (y + 16)]))
        });
    }
    layout
}

pub(super) fn wall(planner: &Planner, variant: Variant, slopes: bool, colours: usize) -> Layout {
    const PAINT_POINTS: [[i32; 2]; 4] = [[0, 0], [1, 31], [31, 0], [2, 1]];
    const SLOPES: [Slope; 3] = [Slope::Flat, Slope::PlusZ, Slope::MinusZ];
    const OPENING: [usize; 12] = [0, 0, 0, 1, 2, 3, 4, 4, 4, 3, 2, 1];
    let mut layout = Layout::new(4);
    let ground = layout.control("ground", ["flat", "rising", "falling"].iter().take(if slopes { 3 } else { 1 }));
    let frame = match variant {
        Variant::Door => layout.animation(OPENING.len(), 4.0),
        Variant::Animated => layout.animation(8, 1.0),
        _ => layout.animation(1, 1.0),
    };
    let image = |slope: Slope, view: usize, frame: usize| {
        let (from_behind, along) = (view == 1 || view == 2, usize::from(view.is_multiple_of(2)));
        let in_block = [super::wall::FRONT, BACK][usize::from(from_behind)]
            .iter()
            .position(|&image| image == (slope, view))
            .unwrap_or(0);
        match variant {
            Variant::Door => 4 * (OPENING[frame] + if from_behind || OPENING[frame] == 0 { 0 } else { 4 }) + 2 * along,
            Variant::Animated => 2 * frame + along,
            Variant::DoubleSided if from_behind => 6 + in_block,
            _ => in_block,
        }
    };
    let term = layout.term([ground, DIRECTION, frame], |[slope, view, frame]| {
        Some(Stroke::image(image(SLOPES[slope], view, frame)).at(from_middle(PAINT_POINTS[view])))
    });
    layout.layer(Paint::Colours(colours), Stroke::default(), &[term]);
    match variant {
        Variant::Door => layout.layer(Paint::Colours(colours), Stroke::image(1), &[term]),
        Variant::Glass => layout.layer(Paint::Glass, Stroke::image(6), &[term]),
        _ => {}
    }
    layout.ground = layout.table([ground, DIRECTION], |[slope, view]| {
        let corner = |[x, z]: [f32; 2]| {
            let raised = SLOPES[slope] == if z > 0.0 { Slope::PlusZ } else { Slope::MinusZ };
            let at = planner.camera(view).project(Vec3::new(x, 0.0, z) * planner.config.units_per_tile());
            [at.x, at.y - if raised { 16.0 } else { 0.0 }]
        };
        vec![crate::object::blueprint::CORNERS.map(corner)]
    });
    layout
}

pub fn banner(colours: usize) -> Layout {
    let mut layout = Layout::new(4);
    (0..2).for_each(|half| {
        layout.draw(Paint::Colours(colours), [DIRECTION], |[view]| {
            Some(Stroke::image(2 * view + half).at(from_middle([0, 0])))
        })
    });
    layout
}

pub fn path_addition(kind: RenderAs, states: usize) -> Layout {
    let mut layout = Layout::new(4);
    let state = layout.control("state", ["whole", "broken", "full"].iter().take(states));
    let inset = if kind == RenderAs::Lamp { 2 } else { 7 };
    // A straight path has two free edges.
    for turn in (0..4).filter(|turn| kind == RenderAs::Fountain || turn % 2 == 0) {
        layout.draw(Paint::Colours(0), [state, DIRECTION], |[state, view]| {
            let edge = (view + turn) % 4;
            let point = if kind == RenderAs::Fountain {
                [0, 0]
            } else {
                [[inset, 16], [16, 32 - inset], [32 - inset, 16], [16, inset]][edge]
            };
            Some(Stroke::image(1 + 4 * state + edge).at(from_middle(point)).turn(point[0] + point[1]))
        });
    }
    layout
}

pub fn group() -> Layout {
    let mut layout = Layout::new(1);
    let state = layout.control("tab", ["idle", "selected"]);
    layout.draw(Paint::Colours(1), [state], |[state]| Some(Stroke::image(state).at([-15, -27])));
    layout
}
