//! Rectangles of whole pixels.

/// Whole pixels, counted right and down from the point that a picture is drawn at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
}

impl Rect {
    /// With its top left corner at the origin.
    pub const fn of_size(width: usize, height: usize) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    /// The least rectangle around the drawn ones of this one's `pixels`. It has no size if there are none.
    pub(crate) fn around<T>(self, pixels: &[T], is_drawn: impl Fn(&T) -> bool) -> Self {
        let drawn_part = |(y, row): (i32, &[T])| {
            let first = row.iter().position(&is_drawn)?;
            let last = row.iter().rposition(&is_drawn)?;
            Some(Self { x: self.x + first as i32, y, width: last + 1 - first, height: 1 })
        };
        let rows = (self.y..).zip(pixels.chunks(self.width.max(1)));
        rows.filter_map(drawn_part).reduce(Self::union).unwrap_or_default()
    }

    /// The first column past it.
    pub fn right(&self) -> i32 {
        self.x + self.width as i32
    }

    /// The first row below it.
    pub fn bottom(&self) -> i32 {
        self.y + self.height as i32
    }

    /// How many pixels it has.
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// Each pixel's (x, y), row by row.
    pub fn places(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    /// Where (x, y) comes in [`Self::places`], if it is inside.
    pub(crate) fn index_of(&self, x: i32, y: i32) -> Option<usize> {
        // A negative difference wraps round to a large one.
        let column = (x - self.x) as usize;
        let row = (y - self.y) as usize;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self { x, y, width: (right - x) as usize, height: (bottom - y) as usize }
    }

    /// What lies in both. It has no pixels if they do not meet.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right()).max(x);
        let bottom = self.bottom().min(other.bottom()).max(y);
        Self { x, y, width: (right - x) as usize, height: (bottom - y) as usize }
    }

    /// This size, in the middle of `frame`. An odd pixel is left over to the right, or below.
    pub(crate) fn centred_in(self, frame: Self) -> Self {
        let margin = |outer: usize, inner: usize| (outer as i32 - inner as i32).div_euclid(2);
        Self { x: frame.x + margin(frame.width, self.width), y: frame.y + margin(frame.height, self.height), ..self }
    }
}
