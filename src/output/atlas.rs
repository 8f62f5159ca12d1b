//! Texture atlases in TexturePacker's JSON-hash form, which Phaser and PixiJS load.

use super::indexed_png;
use crate::error::{Problem, Result};
use crate::palette::AtlasFrame;
use crate::scene::Rect;
use rayon::prelude::*;
use serde_json::{Value, json};

type IndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

/// Keeps a filtering GPU from mixing neighbours.
const GAP: usize = 2;

pub struct Page {
    /// With no ending.
    pub name: String,
    pub json: Value,
    /// Each with its file name.
    pub pictures: Vec<(String, Vec<u8>)>,
}

/// Frames with the same pixels have one place, wherever they are drawn.
fn content(frame: &AtlasFrame) -> (usize, usize, Vec<&[u8]>) {
    let Rect { width, height, .. } = frame.pictures[0].rect;
    (width, height, frame.pictures.iter().map(|picture| &picture.bytes[..]).collect())
}

/// Each frame's corner on a page of this side, if they all fit.
fn arrange(frames: &[AtlasFrame], side: usize) -> Option<Vec<[usize; 2]>> {
    let mut distinct: IndexSet<_> = frames.iter().map(content).collect();
    distinct.sort_by(|a, b| b.1.cmp(&a.1));
    let size = |width: usize, height: usize| etagere::size2((width + GAP) as i32, (height + GAP) as i32);
    let mut shelves = etagere::AtlasAllocator::new(size(side, side));
    let corners: Vec<_> =
        distinct.iter().map(|&(width, height, _)| shelves.allocate(size(width, height))).collect::<Option<_>>()?;
    frames
        .iter()
        .map(|frame| Some(corners[distinct.get_index_of(&content(frame))?].rectangle.min.to_usize().into()))
        .collect()
}

/// How many of `frames` go on the next page, and where. An animation is split only if it fills a page alone.
fn fill_page(frames: &[AtlasFrame], most: usize) -> Option<(usize, Vec<[usize; 2]>)> {
    let fits = |count: usize| arrange(&frames[..count], most).is_some();
    // Doubling first keeps the work for each page in proportion to that page.
    let too_many = (0..).map(|doublings| 64usize << doublings).find(|&count| count > frames.len() || !fits(count))?;
    let counts: Vec<usize> = (1..=too_many.min(frames.len())).collect();
    let count = if counts.len() == frames.len() && fits(frames.len()) {
        frames.len()
    } else {
        counts.partition_point(|&count| fits(count))
    };
    let whole =
        (1..=count).rfind(|&end| frames.get(end).is_none_or(|next| next.number == 0) && fits(end)).unwrap_or(count);
    let area: usize = frames[..whole]
        .iter()
        .map(content)
        .collect::<IndexSet<_>>()
        .iter()
        .map(|(width, height, _)| (width + GAP) * (height + GAP))
        .sum();
    let sides = std::iter::successors(Some(area.isqrt().clamp(8, most)), |&side| {
        (side < most).then(|| (side + side / 8).min(most))
    });
    sides.filter(|_| whole > 0).find_map(|side| Some((whole, arrange(&frames[..whole], side)?)))
}

/// `passes` name the pictures after each frame's first. `meta` is added to the first page's.
pub fn encode(
    all: &[AtlasFrame],
    most: usize,
    palette: Option<&[[u8; 3]]>,
    passes: &[&str],
    meta: Value,
) -> Result<Vec<Page>> {
    let (mut runs, mut first) = (Vec::new(), 0);
    while let Some(next) = all.get(first) {
        let Rect { width, height, .. } = next.pictures[0].rect;
        let too_large = || {
            Problem::error(format!("a frame of {width} x {height} does not fit a page of {most}"))
                .at_key("page_size")
                .with_fix("raise it")
        };
        let (count, corners) = fill_page(&all[first..], most).ok_or_else(too_large)?;
        runs.push((first..first + count, corners));
        first += count;
    }
    let name = |page: usize| if page == 0 { "atlas".into() } else { format!("atlas-{page}") };
    let page = |(number, (run, corners)): (usize, &(std::ops::Range<usize>, Vec<[usize; 2]>))| {
        let placed = || all[run.clone()].iter().zip(corners);
        let used = placed()
            .map(|(frame, &[x, y])| Rect { x: x as i32, y: y as i32, ..frame.pictures[0].rect })
            .fold(Rect::default(), Rect::union);
        let files: Vec<String> = [String::new()]
            .into_iter()
            .chain(passes.iter().map(|pass| format!(".{pass}")))
            .map(|pass| format!("{}{pass}.png", name(number)))
            .collect();
        let paint = |(layer, file): (usize, &String)| {
            let channels = all[0].pictures[layer].channels();
            let mut bytes = vec![0; used.width * used.height * channels];
            for (frame, [left, top]) in placed() {
                for (y, row) in frame.pictures[layer].bytes.chunks(frame.pictures[0].rect.width * channels).enumerate()
                {
                    bytes[((top + y) * used.width + left) * channels..][..row.len()].copy_from_slice(row);
                }
            }
            (file.clone(), indexed_png::encode_with(used.width, &bytes, palette.filter(|_| layer == 0)))
        };
        let starting_here = run.clone().filter(|&index| all[index].number == 0).map(|index| {
            let frames = all[index..].iter().take_while(|frame| frame.animation == all[index].animation);
            (&all[index].animation, frames.map(frame_name).collect::<Value>())
        });
        let json = json!({
            "frames": placed().map(|(frame, corner)| (frame_name(frame), describe(frame, corner))).collect::<Value>(),
            "animations": starting_here.collect::<Value>(),
            "meta": {
                "app": "x7gpu",
                "version": env!("CARGO_PKG_VERSION"),
                "image": files[0],
                "format": "RGBA8888",
                "size": { "w": used.width, "h": used.height },
                "scale": "1",
                "passes": passes.iter().zip(&files[1..]).map(|(pass, file)| (*pass, file.as_str())).collect::<Value>(),
            },
        });
        Page { name: name(number), json, pictures: files.par_iter().enumerate().map(paint).collect() }
    };
    let mut pages: Vec<Page> = runs.par_iter().enumerate().map(page).collect();
    if let (Some(own), Value::Object(more)) =
        (pages.first_mut().and_then(|first| first.json["meta"].as_object_mut()), meta)
    {
        own.extend(
            (runs.len() > 1)
                .then(|| ("related_multi_packs".into(), (1..runs.len()).map(|page| name(page) + ".json").collect())),
        );
        own.extend(more);
    }
    Ok(pages)
}

fn frame_name(frame: &AtlasFrame) -> String {
    format!("{}/{}", frame.animation, frame.number)
}

fn describe(frame: &AtlasFrame, [x, y]: &[usize; 2]) -> Value {
    let (rect, canvas) = (frame.pictures[0].rect, frame.canvas);
    let pivot =
        json!({ "x": f64::from(-canvas.x) / canvas.width as f64, "y": f64::from(-canvas.y) / canvas.height as f64 });
    let mut entry = json!({
        "frame": { "x": x, "y": y, "w": rect.width, "h": rect.height },
        "rotated": false,
        "trimmed": true,
        "spriteSourceSize": { "x": rect.x - canvas.x, "y": rect.y - canvas.y, "w": rect.width, "h": rect.height },
        "sourceSize": { "w": canvas.width, "h": canvas.height },
        // Phaser reads one, and PixiJS the other.
        "pivot": pivot,
        "anchor": pivot,
        "duration": frame.milliseconds.round() as u64,
    });
    if let Some([near, far]) = frame.depth {
        entry["depth"] = json!({ "near": near, "far": far });
    }
    entry
}
