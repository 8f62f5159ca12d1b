//! Which tiles a piece has.

use super::keys::TileKeys;
use crate::error::{Problem, Problems};
use crate::kinds::scenery::HEIGHT_STEP;
use crate::limits;
use crate::mesh::Conventions;
use crate::plan::{Context, Footprint};
use crate::scene::Mesh;

/// A model claims a tile by reaching this far into it, as a share of its side. Less is an overhang.
const CLAIM: f32 = 1.0 / 16.0;

/// The tiles that are `listed`, or else those under `model`, in game space. After an error, one tile stands in.
pub fn tiles(context: &mut Context, listed: Option<&[TileKeys]>, model: &Mesh) -> Vec<TileKeys> {
    let tiles = match listed {
        Some(listed) => Ok(listed_tiles(context, listed)),
        None => tiles_under(model, context.settings.units_per_tile),
    };
    let tiles = tiles.and_then(check_count).map_err(|problem| problem.at_key("tiles"));
    context.problems.take(tiles).unwrap_or_else(|| vec![TileKeys::default()])
}

fn check_count(tiles: Vec<TileKeys>) -> Result<Vec<TileKeys>, Problem> {
    if !(1..=limits::TILES).contains(&tiles.len()) {
        let cause = format!("the game takes 1 to {} tiles, not {}", limits::TILES, tiles.len());
        return Err(Problem::error(cause).with_fix("check `units_per_tile`, or list the tiles"));
    }
    Ok(tiles)
}

pub fn footprint(tiles: &[TileKeys]) -> Footprint {
    Footprint {
        squares: tiles.iter().map(|tile| [tile.x.into(), tile.y.into()]).collect(),
        side: 1.0,
        floor: tiles.iter().map(|tile| tile.z).min().unwrap_or(0).into(),
    }
}

fn listed_tiles(context: &mut Context, listed: &[TileKeys]) -> Vec<TileKeys> {
    let is_mirrored = context.settings.conventions == Conventions::Standard;
    let mut tiles = Vec::new();
    for (index, tile) in listed.iter().enumerate() {
        // A longer list is refused anyway, and must not take quadratic time first.
        let earlier = &listed[..index.min(limits::TILES)];
        check_tile(&format!("tiles[{index}]"), tile, earlier, context.problems);
        tiles.push(if is_mirrored { tile.mirrored() } else { *tile });
    }
    tiles
}

fn check_tile(key: &str, tile: &TileKeys, earlier: &[TileKeys], problems: &mut Problems) {
    if !tile.fits_game_fields() {
        let fix = "`corners` and `walls` are sums of 1, 2, 4 and 8";
        problems.error(key, "the game would wrap one of these numbers", fix);
    }
    if tile.z % i16::from(HEIGHT_STEP) != 0 {
        let cause = "the game would draw this tile too low, and leave it behind when the piece is removed";
        problems.error(format!("{key}.z"), cause, format!("use a multiple of {HEIGHT_STEP}"));
    }
    if tile.allow_supports_above && !tile.has_supports {
        problems.no_effect(format!("{key}.allow_supports_above"), "`has_supports` is not set");
    }
    if earlier.iter().any(|other| other.cell() == tile.cell() && other.z == tile.z) {
        problems.error(key, "this tile is listed twice", "remove one, or give it another `z`");
    }
}

fn tiles_under(model: &Mesh, units_per_tile: f32) -> Result<Vec<TileKeys>, Problem> {
    if model.triangles().is_empty() {
        let problem = Problem::error("nothing of the model is drawn, so it stands on no tile");
        return Err(problem.with_fix("place a mesh that is neither a mask nor a ghost, or list the tiles"));
    }
    let mut tiles = Vec::new();
    for [x, z] in cells_under(model, units_per_tile) {
        let (Ok(x), Ok(y)) = (i8::try_from(x), i8::try_from(z)) else {
            let distance = x.unsigned_abs().max(z.unsigned_abs());
            let cause = format!("the model stands {distance} tiles from its origin, and the limit is {}", i8::MAX);
            return Err(Problem::error(cause).with_fix("move it to the origin, and check `units_per_tile`"));
        };
        tiles.push(TileKeys { x, y, ..TileKeys::default() });
    }
    Ok(tiles)
}

fn cells_under(model: &Mesh, units_per_tile: f32) -> Vec<[i32; 2]> {
    let mut touched = Vec::new();
    let mut claimed = Vec::new();
    for (cell, part) in model.split_into_tiles(units_per_tile) {
        touched.push(cell);
        if claims(&part, cell, units_per_tile) {
            claimed.push(cell);
        }
    }
    // A model that runs along a boundary claims nothing, and takes all that it touches.
    let mut cells = if claimed.is_empty() { touched } else { claimed };
    // The game places and removes a piece by its first tile, so the one at the origin goes first.
    cells.sort_by_key(|&cell| cell != [0, 0]);
    cells
}

/// `part` is what the model has over the cell.
fn claims(part: &Mesh, [x, z]: [i32; 2], units_per_tile: f32) -> bool {
    let low = part.bounds().min / units_per_tile;
    let high = part.bounds().max / units_per_tile;
    let reaches_in = |middle: f32, low: f32, high: f32| high > middle - 0.5 + CLAIM && low < middle + 0.5 - CLAIM;
    reaches_in(x as f32, low.x, high.x) && reaches_in(z as f32, low.z, high.z)
}
