//! How the game paints a piece's images.

use super::form::Form;
use super::shape::Shape;
use crate::kinds::scenery::{Anchor, HALF_TILE, VIEWS};
use crate::plan::{DIRECTION, Draw, Layout, Paint};

const AGES: [&str; 3] = ["fresh", "wilting", "dead"];
/// The viewer plays no more of an animation than this.
const MOST_STEPS: usize = 4096;

pub fn layout(form: &Form, shape: Shape, anchor: Anchor, paint: Paint) -> Layout {
    let mut layout = Layout::new(VIEWS);
    if shape.is_quarter() {
        // It is shown on the near quadrant of a tile.
        layout.grid_shift = [0, -HALF_TILE / 2];
    }
    // The images come in sets of four.
    let draw = |set: usize, view: usize| Draw::image(VIEWS * set + view).at([0, -anchor.y as i32]);
    match form {
        Form::Plain | Form::Withering => {
            let ages = if form.withers() { &AGES[..] } else { &AGES[..1] };
            let age = layout.control("age", ages);
            layout.simple_layer(paint, [age, DIRECTION], |[age, view]| Some(draw(age, view)));
        }
        Form::Glass => {
            layout.simple_layer(paint, [DIRECTION], |[view]| Some(draw(0, view)));
            layout.simple_layer(Paint::Glass, [DIRECTION], |[view]| Some(draw(1, view)));
        }
        Form::Animated(animation) => {
            let step = layout.animation(animation.period().min(MOST_STEPS), animation.ticks_per_step());
            layout.simple_layer(paint, [DIRECTION], |[view]| animation.is_overlay.then(|| draw(0, view)));
            layout.simple_layer(paint, [step, DIRECTION], |[step, view]| Some(draw(1 + animation.pose_at(step), view)));
        }
    }
    layout
}
