//! How the game puts an object's images together, as tables that a viewer needs only look up.
//!
//! A viewer has *controls*: direction, frame, riders and so on. One table of all their combinations would be huge, so
//! each *layer* is a sum of *terms*, and each term is a small table over just the controls that it depends on:
//!
//! ```text
//!   a car's body  =  its first image  +  term[track, direction]  +  term[frame, restraints]
//!                    (the base)          (which view, and where)    (which sub-frame)
//! ```
//!
//! A term with nothing in its cell hides the layer.

use serde::{Serialize, Serializer};

/// The first control of every layout.
pub(crate) const DIRECTION: usize = 0;

/// Something that the viewer can choose.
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

/// One image to paint, or what a term adds to one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Draw {
    pub image: usize,
    /// Where it is drawn, from the model's origin on screen.
    pub offset: [i32; 2],
    /// Lower is painted first.
    pub order: i32,
}

impl Draw {
    pub fn image(image: usize) -> Self {
        Self { image, ..Self::default() }
    }

    pub fn at(self, offset: [i32; 2]) -> Self {
        Self { offset, ..self }
    }

    pub fn in_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    fn plus(self, other: Self) -> Self {
        let offset = [self.offset[0] + other.offset[0], self.offset[1] + other.offset[1]];
        Self { image: self.image + other.image, offset, order: self.order + other.order }
    }
}

/// As `[image, x, y, order]`, since a train's tables hold tens of thousands.
impl Serialize for Draw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { image, offset: [x, y], order } = self;
        (image, x, y, order).serialize(serializer)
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

#[derive(Debug, Clone, Serialize)]
struct PaintLayer {
    base: Draw,
    terms: Vec<usize>,
    paint: Paint,
}

/// The corners of a piece of ground, on screen.
type Quad = [[f32; 2]; 4];

#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Layout {
    pub controls: Vec<Control>,
    terms: Vec<Table<Option<Draw>>>,
    layers: Vec<PaintLayer>,
    /// What the object stands on. It is filled in from the footprint, if there is one.
    pub ground: Table<Vec<Quad>>,
    /// Where a tile's middle is on screen.
    pub grid_shift: [i32; 2],
}

impl Layout {
    pub fn new(directions: usize) -> Self {
        let mut layout = Self::default();
        layout.control("direction", 0..directions);
        layout
    }

    /// Adds a control, and returns its number.
    pub fn control(&mut self, name: &'static str, options: impl IntoIterator<Item = impl ToString>) -> usize {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        self.controls.push(Control { name, options, initial: 0, ticks: None });
        self.controls.len() - 1
    }

    /// A control that steps by itself, every so many `ticks`.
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

    /// Asks `cell` for each combination of the choices of `controls`.
    pub fn table<T, const N: usize>(&self, controls: [usize; N], cell: impl Fn([usize; N]) -> T) -> Table<T> {
        let sizes = controls.map(|control| self.controls[control].options.len());
        let choices_of = |mut index: usize| {
            let mut choices = [0; N];
            for (choice, size) in choices.iter_mut().zip(sizes).rev() {
                *choice = index % size;
                index /= size;
            }
            choices
        };
        Table { controls: controls.into(), cells: (0..sizes.iter().product()).map(choices_of).map(cell).collect() }
    }

    /// Adds a term, and returns its number.
    pub fn term<const N: usize>(&mut self, controls: [usize; N], cell: impl Fn([usize; N]) -> Option<Draw>) -> usize {
        self.terms.push(self.table(controls, cell));
        self.terms.len() - 1
    }

    pub fn layer(&mut self, paint: Paint, base: Draw, terms: &[usize]) {
        self.layers.push(PaintLayer { base, terms: terms.into(), paint });
    }

    /// Adds a layer of one term.
    pub fn simple_layer<const N: usize>(
        &mut self,
        paint: Paint,
        controls: [usize; N],
        cell: impl Fn([usize; N]) -> Option<Draw>,
    ) {
        let term = self.term(controls, cell);
        self.layer(paint, Draw::default(), &[term]);
    }

    /// How many of the object's colours any layer takes.
    pub fn most_colours(&self) -> usize {
        let colours = |layer: &PaintLayer| if let Paint::Colours(count) = layer.paint { count } else { 0 };
        self.layers.iter().map(colours).max().unwrap_or(0)
    }

    /// The choice that each control starts with.
    pub fn initial(&self) -> Vec<usize> {
        self.controls.iter().map(|control| control.initial).collect()
    }

    /// Whether `choices` has a possible one for each control.
    pub fn accepts(&self, choices: &[usize]) -> bool {
        choices.len() == self.controls.len()
            && choices.iter().zip(&self.controls).all(|(&choice, control)| choice < control.options.len())
    }

    /// What is painted for one choice of each control, in order.
    pub fn draws(&self, choices: &[usize]) -> Vec<(Draw, Paint)> {
        let mut draws = Vec::new();
        for layer in &self.layers {
            let sum =
                layer.terms.iter().try_fold(layer.base, |sum, &term| Some(sum.plus(self.look_up(term, choices)?)));
            if let Some(draw) = sum {
                draws.push((draw, layer.paint));
            }
        }
        draws.sort_by_key(|(draw, _)| draw.order);
        draws
    }

    fn look_up(&self, term: usize, choices: &[usize]) -> Option<Draw> {
        let Table { controls, cells } = &self.terms[term];
        let mut index = 0;
        for &control in controls {
            index = index * self.controls[control].options.len() + choices[control];
        }
        cells[index]
    }
}
