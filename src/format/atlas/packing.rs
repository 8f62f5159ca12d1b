//! Which frames go on which page, and where.

use crate::error::Problem;
use crate::picture::Bitmap;
use crate::product::AtlasFrame;
use std::ops::Range;

type IndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

/// Pixels between frames, which keep a filtering GPU from mixing neighbours.
const GAP: usize = 2;
/// The search for how many frames fit a page starts here.
const FIRST_TRIAL: usize = 64;
const LEAST_PAGE_SIDE: usize = 8;

/// A run of frames, and the top left corner of each.
pub struct PageLayout {
    pub frames: Range<usize>,
    pub corners: Vec<[usize; 2]>,
}

/// What packing needs to know of a frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    /// Equal for frames with the same pixels, which get one place on a page.
    content: usize,
    /// With the gap.
    width: usize,
    height: usize,
}

struct Packer<'a> {
    frames: &'a [AtlasFrame],
    cells: Vec<Cell>,
    largest_side: usize,
}

/// Frames keep their order, and an animation is split between pages only if it fills one alone.
pub fn lay_out_pages(frames: &[AtlasFrame], largest_side: usize) -> Result<Vec<PageLayout>, Problem> {
    let packer = Packer { frames, cells: cells(frames), largest_side };
    let mut pages = Vec::new();
    let mut first = 0;
    while let Some(next) = frames.get(first) {
        let Some(page) = packer.page_from(first) else {
            let size = next.colour.rect();
            let cause = format!("a frame of {} x {} does not fit a page of {largest_side}", size.width, size.height);
            return Err(Problem::error(cause).at_key("page_size").with_fix("raise it"));
        };
        first = page.frames.end;
        pages.push(page);
    }
    Ok(pages)
}

fn cells(frames: &[AtlasFrame]) -> Vec<Cell> {
    let mut contents = IndexSet::default();
    let cell = |frame| {
        let AtlasFrame { colour, passes, .. }: &AtlasFrame = frame;
        let (content, _is_new) =
            contents.insert_full((colour.content(), Vec::from_iter(passes.iter().map(Bitmap::content))));
        Cell { content, width: colour.rect().width + GAP, height: colour.rect().height + GAP }
    };
    frames.iter().map(cell).collect()
}

impl Packer<'_> {
    /// `None` if not even frame `first` fits.
    fn page_from(&self, first: usize) -> Option<PageLayout> {
        let most = self.most_that_fit(first);
        if most == 0 {
            return None;
        }
        let ends_animation = |count: usize| self.frames.get(first + count).is_none_or(|next| next.number == 0);
        let count = (1..=most).rfind(|&count| ends_animation(count) && self.fits(first, count)).unwrap_or(most);

        // The page starts as a square of the frames' area, and grows by eighths until they fit.
        let frames = first..first + count;
        let distinct: IndexSet<&Cell> = self.cells[frames.clone()].iter().collect();
        let area: usize = distinct.iter().map(|cell| cell.width * cell.height).sum();
        let mut side = area.isqrt().clamp(LEAST_PAGE_SIDE, self.largest_side);
        loop {
            if let Some(corners) = self.arrange(frames.clone(), side) {
                return Some(PageLayout { frames, corners });
            }
            if side == self.largest_side {
                return None;
            }
            side = (side + side / 8).min(self.largest_side);
        }
    }

    /// Doubling and then bisecting keeps the work for each page in proportion to that page.
    fn most_that_fit(&self, first: usize) -> usize {
        let left = self.frames.len() - first;
        let mut too_many = FIRST_TRIAL;
        while too_many <= left && self.fits(first, too_many) {
            too_many *= 2;
        }
        if too_many >= left && self.fits(first, left) {
            return left;
        }
        let counts: Vec<usize> = (1..=too_many.min(left)).collect();
        counts.partition_point(|&count| self.fits(first, count))
    }

    fn fits(&self, first: usize, count: usize) -> bool {
        self.arrange(first..first + count, self.largest_side).is_some()
    }

    /// Each frame's corner on a page of this side, if they all fit. They go on shelves, tallest first.
    fn arrange(&self, frames: Range<usize>, side: usize) -> Option<Vec<[usize; 2]>> {
        let cells = &self.cells[frames];
        let mut distinct: IndexSet<&Cell> = cells.iter().collect();
        distinct.sort_by(|one, other| other.height.cmp(&one.height));
        // The gap of the last frame on a shelf may hang over the page's edge.
        let mut shelves = etagere::AtlasAllocator::new(etagere::size2((side + GAP) as i32, (side + GAP) as i32));
        let mut corners: Vec<[usize; 2]> = Vec::with_capacity(distinct.len());
        for cell in &distinct {
            let place = shelves.allocate(etagere::size2(cell.width as i32, cell.height as i32))?;
            corners.push(place.rectangle.min.to_usize().into());
        }
        cells.iter().map(|cell| Some(corners[distinct.get_index_of(&cell)?])).collect()
    }
}
