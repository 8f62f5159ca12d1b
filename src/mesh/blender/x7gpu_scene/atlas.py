"""Lays triangles out for baking: each has a cell of its own, so any mesh will do, with or without UVs.

. . . . . . .      The longest edge is the base. It lies just under the centres of the cell's first row, so that
. . ./\\ . . .      the thinnest sliver still covers some. The apex is above the base, since the angles at the
. ./ x x \\. .      ends of a longest edge are acute. So every texel that the triangle touches is next to one
./x_x_x_x_x\\.      that is baked (x), and Blender's margin fills it in. A texel of padding parts the cells.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Array

LONGEST_SIDE = 4096
# The base's height in the first row, whose centres are at a half.
BASE = 0.48
# A flatter triangle would pass under the centres at the ends of its base.
GREATEST_ASPECT = 40


@dataclass
class Shapes:
    """For each triangle, in the units of its corners."""

    # The corner at which the longest edge starts.
    first: Array
    base: Array
    height: Array
    # How far along the base the apex is, from 0 to 1.
    apex: Array

    def __getitem__(self, rows: slice) -> "Shapes":
        return Shapes(self.first[rows], self.base[rows], self.height[rows], self.apex[rows])

    def cells(self, density: float) -> Array:
        """The width and height of each cell, in texels and with its padding."""
        widths = np.clip(np.ceil(self.base * density), 2, LONGEST_SIDE - 1)
        heights = np.maximum(self.height * density, widths / GREATEST_ASPECT)
        heights = np.clip(np.ceil(heights + BASE), 1, LONGEST_SIDE - 1)
        return np.stack([widths, heights], axis=1).astype(np.int64) + 1


@dataclass
class Layout:
    width: int
    height: int
    # For each corner of each triangle, from 0 to 1, with v upward.
    uvs: Array
    # For each texel, the triangle whose cell or shelf it is in.
    owners: Array


def measure(corners: Array) -> Shapes:
    """`corners` is triangles by corners by axes."""
    edges = np.roll(corners, -1, axis=1) - corners
    lengths = np.linalg.norm(edges, axis=2)
    first = lengths.argmax(axis=1)
    rows = np.arange(len(corners))
    along = edges[rows, first]
    to_apex = -edges[rows, (first + 2) % 3]
    base = np.maximum(lengths[rows, first], 1e-12)
    height = np.linalg.norm(np.cross(along, to_apex), axis=1) / base
    return Shapes(first, base, height, np.clip((along * to_apex).sum(axis=1) / base**2, 0, 1))


def lay_out(shapes: Shapes, density: float) -> Layout:
    """Packs the cells on shelves, tallest first."""
    cells = shapes.cells(density)
    width = int(max(cells[:, 0].max(), np.sqrt(cells.prod(axis=1).sum()))) + 1
    order = np.argsort(-cells[:, 1], kind="stable")
    ends = np.cumsum(cells[order, 0])
    starts = ends - cells[order, 0]
    origins = np.zeros(cells.shape)
    shelves = []
    height = 0
    done = 0
    while done < len(order):
        stop = int(np.searchsorted(ends, starts[done] + width, side="right"))
        shelf = order[done:stop]
        origins[shelf, 0] = starts[done:stop] - starts[done]
        origins[shelf, 1] = height
        row = np.repeat(shelf.astype(np.int32), cells[shelf, 0])
        shelf_height = int(cells[shelf[0], 1])
        shelves.append(np.broadcast_to(np.pad(row, (0, width - len(row)), mode="edge"), (shelf_height, width)))
        height += shelf_height
        done = stop
    uvs = (origins[:, None] + _corners_in_cells(shapes, cells - 1)) / (width, height)
    return Layout(width, height, uvs.astype(np.float32), np.concatenate(shelves))


def _corners_in_cells(shapes: Shapes, sizes: Array) -> Array:
    inset = 0.02
    rows = np.arange(len(sizes))
    span = sizes[:, 0] - 2 * inset
    corners = np.full((len(sizes), 3, 2), (inset, BASE))
    corners[rows, (shapes.first + 1) % 3, 0] += span
    corners[rows, (shapes.first + 2) % 3, 0] += span * shapes.apex
    corners[rows, (shapes.first + 2) % 3, 1] = sizes[:, 1] - inset
    return corners
