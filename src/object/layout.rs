//! How the game puts an object's images together, as tables that a viewer needs only look up.

use serde::Serialize;

/// Something that the viewer can choose. The first is always the direction.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Control {
    pub name: &'static str,
    pub options: Vec<String>,
    pub initial: usize,
    /// For an animation, how many of the game's ticks (40 a second) each option lasts.
    pub ticks: Option<f32>,
}

/// A value for each combination of some controls, with the last varying fastest.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Table<T> {
    controls: Vec<usize>,
    cells: Vec<T>,
}

/// An image, where it is drawn from the model's origin, and its turn: lower is painted first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Stroke(pub i32, pub i32, pub i32, pub i32);

impl Stroke {
    pub fn image(image: usize) -> Self {
        Self(image as i32, 0, 0, 0)
    }

    pub fn at(self, [x, y]: [i32; 2]) -> Self {
        Self(self.0, x, y, self.3)
    }

    pub fn turn(self, turn: i32) -> Self {
        Self(self.0, self.1, self.2, turn)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Paint {
    /// In the first so many of the object's colours.
    Colours(usize),
    /// In the shirt colours of this pair of guests.
    Guests(usize),
    /// A stencil that tints what is under it.
    Glass,
}

/// Draws the sum of its `base` and its terms' strokes, unless a term has none.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Layer {
    base: Stroke,
    terms: Vec<usize>,
    paint: Paint,
}

/// The corners of a piece of ground, on screen.
pub(crate) type Quad = [[f32; 2]; 4];

#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Layout {
    pub controls: Vec<Control>,
    terms: Vec<Table<Option<Stroke>>>,
    layers: Vec<Layer>,
    /// What the object stands on.
    pub ground: Table<Vec<Quad>>,
    /// Where a tile's middle is on screen.
    pub grid_shift: [i32; 2],
}

pub(crate) const DIRECTION: usize = 0;

impl Layout {
    pub fn new(directions: usize) -> Self {
        let mut layout = Self::default();
        layout.control("direction", 0..directions);
        layout
    }

    pub fn control(&mut self, name: &'static str, options: impl IntoIterator<Item = impl ToString>) -> usize {
        self.controls.push(Control {
            name,
            options: options.into_iter().map(|option| option.to_string()).collect(),
            initial: 0,
            ticks: None,
        });
        self.controls.len() - 1
    }

    pub fn animation(&mut self, frames: usize, ticks: f32) -> usize {
        let control = self.control("frame", 0..frames.max(1));
        self.controls[control].ticks = Some(ticks);
        control
    }

    /// A count of guests aboard, in pairs or singly, that starts full.
    pub fn riders(&mut self, most: usize) -> usize {
        let control = self.control("riders", 0..=most);
        self.controls[control].initial = most;
        control
    }

    pub fn table<T, const N: usize>(&self, controls: [usize; N], cell: impl Fn([usize; N]) -> T) -> Table<T> {
        let sizes = controls.map(|control| self.controls[control].options.len());
        let choice = |index: usize| {
            std::array::from_fn(|place| index / sizes[place + 1..].iter().product::<usize>() % sizes[place])
        };
        Table {
            controls: controls.into(),
            cells: (0..sizes.iter().product()).map(|index| cell(choice(index))).collect(),
        }
    }

    pub fn term<const N: usize>(
        &mut self,
        controls: [usize; N],
        stroke: impl Fn([usize; N]) -> Option<Stroke>,
    ) -> usize {
        self.terms.push(self.table(controls, stroke));
        self.terms.len() - 1
    }

    pub fn layer(&mut self, paint: Paint, base: Stroke, terms: &[usize]) {
        self.layers.push(Layer { base, terms: terms.into(), paint });
    }

    /// A layer of one term.
    pub fn draw<const N: usize>(
        &mut self,
        paint: Paint,
        controls: [usize; N],
        stroke: impl Fn([usize; N]) -> Option<Stroke>,
    ) {
        let term = self.term(controls, stroke);
        self.layer(paint, Stroke::default(), &[term]);
    }

    /// How many of the object's colours any layer takes.
    pub fn most_colours(&self) -> usize {
        self.layers
            .iter()
            .map(|layer| if let Paint::Colours(count) = layer.paint { count } else { 0 })
            .max()
            .unwrap_or(0)
    }

    pub fn initial(&self) -> Vec<usize> {
        self.controls.iter().map(|control| control.initial).collect()
    }

    /// What is painted for one choice of each control, in order.
    pub fn strokes(&self, choices: &[usize]) -> Vec<(Stroke, Paint)> {
        let add = |Stroke(a, b, c, d), &term: &usize| {
            let Table { controls, cells } = &self.terms[term];
            let Stroke(e, f, g, h) = cells[controls
                .iter()
                .fold(0, |index, &control| index * self.controls[control].options.len() + choices[control])]?;
            Some(Stroke(a + e, b + f, c + g, d + h))
        };
        let mut strokes: Vec<_> = self
            .layers
            .iter()
            .filter_map(|layer| Some((layer.terms.iter().try_fold(layer.base, add)?, layer.paint)))
            .collect();
        strokes.sort_by_key(|(stroke, _)| stroke.3);
        strokes
    }
}
