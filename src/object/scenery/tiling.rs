//! Which tiles a large piece has, and which part of its model each one draws.

use crate::config::TileSpec;
use crate::mesh::{Conventions, Shard, nearest_tile};
use crate::object::planner::Planner;
use crate::scene::{Mesh, Triangle};
use std::collections::HashMap;

const MOST_TILES: usize = 256;
/// A model claims a tile by reaching this far into it, as a share of its side. Less is an overhang.
const CLAIM: f32 = 1.0 / 16.0;

pub fn cell(tile: &TileSpec) -> [i32; 2] {
    [tile.x.into(), tile.y.into()]
}

/// The tiles, in game space.
pub fn tiles(planner: &mut Planner, given: Option<&[TileSpec]>, model: &Mesh) -> Vec<TileSpec> {
    let tiles = match given {
        Some(given) => given
            .iter()
            .enumerate()
            .map(|(index, tile)| checked(planner, index, tile, &given[..index.min(MOST_TILES)]))
            .collect(),
        None => footprint(model, planner.config.units_per_tile()),
    };
    if !(1..=MOST_TILES).contains(&tiles.len()) {
        planner.problems.error(
            "tiles",
            format!("the game takes 1 to {MOST_TILES} tiles, not {}", tiles.len()),
            "check `units_per_tile`, or list the tiles",
        );
        return vec![TileSpec::default()];
    }
    tiles
}

fn checked(planner: &mut Planner, index: usize, tile: &TileSpec, earlier: &[TileSpec]) -> TileSpec {
    let (key, corners) = (format!("tiles[{index}]"), tile.corners.unwrap_or(15));
    if corners > 15 || tile.walls > 15 || tile.y == i8::MIN {
        planner.problems.error(
            &key,
            "the game would wrap one of these numbers",
            "`corners` and `walls` are sums of 1, 2, 4 and 8",
        );
    }
    if earlier.iter().any(|other| (cell(other), other.z) == (cell(tile), tile.z)) {
        planner.problems.error(key, "this tile is listed twice", "remove one, or give it another `z`");
    }
    if planner.config.mesh_options().conventions != Conventions::Standard {
        return *tile;
    }
    let walls = tile.walls & 0b0101 | (tile.walls & 2) << 2 | (tile.walls & 8) >> 2;
    TileSpec {
        y: tile.y.saturating_neg(),
        corners: Some((corners & 0b0101) << 1 | (corners & 0b1010) >> 1),
        walls,
        ..*tile
    }
}

fn footprint(model: &Mesh, units_per_tile: f32) -> Vec<TileSpec> {
    let claims = |[x, z]: [i32; 2], part: &Mesh| {
        let (low, high) = (part.bounds().min / units_per_tile, part.bounds().max / units_per_tile);
        [(x as f32, low.x, high.x), (z as f32, low.z, high.z)]
            .iter()
            .all(|(middle, low, high)| *high > middle - 0.5 + CLAIM && *low < middle + 0.5 - CLAIM)
    };
    let mut parts: Vec<_> =
        model.split_into_tiles(units_per_tile).into_iter().map(|(cell, part)| (claims(cell, &part), cell)).collect();
    // A model that runs along a boundary claims nothing, and takes all that it touches.
    let any_claim = parts.iter().any(|part| part.0);
    parts.retain(|part| part.0 || !any_claim);
    // The game places and removes a piece by its first tile.
    parts.sort_by_key(|&(_, cell)| cell != [0, 0]);
    parts
        .into_iter()
        .filter_map(|(_, [x, y])| {
            Some(TileSpec { x: x.try_into().ok()?, y: y.try_into().ok()?, ..TileSpec::default() })
        })
        .collect()
}

/// Each tile's part of `model`. What hangs over no tile goes to the nearest; tiles above one another part at the upper one's base.
pub fn pieces(planner: &Planner, model: &Mesh, tiles: &[TileSpec]) -> Vec<Mesh> {
    let (units, cells): (_, Vec<_>) = (planner.config.units_per_tile(), tiles.iter().map(cell).collect());
    let (mut pieces, mut stacks) = (vec![Vec::<Triangle>::new(); tiles.len()], HashMap::new());
    for (over, shard) in model.triangles().iter().flat_map(|triangle| Shard::new(triangle).over_tiles(units)) {
        let stack: &Vec<usize> = stacks.entry(over).or_insert_with(|| {
            let home = nearest_tile(&cells, over).map(|index| cells[index]);
            let mut stack: Vec<usize> = (0..tiles.len()).filter(|&index| Some(cells[index]) == home).collect();
            stack.sort_by_key(|&index| tiles[index].z);
            stack
        });
        let mut rest = Some(shard);
        for (level, &tile) in stack.iter().enumerate() {
            let Some(shard) = rest else { break };
            let own;
            [own, rest] = match stack.get(level + 1) {
                Some(&upper) => shard.split(1, f32::from(tiles[upper].z) * planner.vertical_unit(), units),
                None => [Some(shard), None],
            };
            pieces[tile].extend(own.iter().flat_map(Shard::triangles));
        }
    }
    pieces.into_iter().map(|triangles| model.with_triangles(triangles)).collect()
}
