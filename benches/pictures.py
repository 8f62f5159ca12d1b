"""Says whether two sets of sprites are the same picture."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# The drawn pixels of a sprite: their places, as one sorted number each, and their palette indices.
Pixels = tuple[NDArray[np.int64], NDArray[np.uint8]]

ENTRY = np.dtype([("start", "<u4"), ("size", "<i2", 2), ("corner", "<i2", 2), ("flags", "<u2"), ("zoom", "<u2")])
COLOURS = np.array(json.loads((Path(__file__).parent / "../data/palette.json").read_text())["rgb"], dtype=float)
for window in (202, 243):
    # The first two remap windows are shades of whatever colour the player picks.
    COLOURS[window : window + 12] = COLOURS[10:22]


def read_images(file: bytes) -> list[Pixels]:
    table = np.frombuffer(file, ENTRY, count=int.from_bytes(file[:4], "little"), offset=8)
    data, sprites = memoryview(file)[8 + table.nbytes :], []
    for start, (width, height), (left, top), flags, _ in table.tolist():
        width, height = int(width), int(height)
        grid = bytearray(width * height if flags & 4 else data[start : start + width * height])
        cursor, y = start + 2 * height, 0
        while flags & 4 and y < height:
            ends_row, length = divmod(data[cursor], 128)
            first = y * width + data[cursor + 1]
            grid[first : first + length] = data[cursor + 2 : cursor + 2 + length]
            cursor, y = cursor + 2 + length, y + ends_row
        indices = np.frombuffer(grid, np.uint8)
        drawn = np.flatnonzero(indices)
        sprites.append(((drawn // width + top) * 65536 + drawn % width + left, indices[drawn]))
    return sprites


def compare(expected: list[Pixels], found: list[Pixels]) -> tuple[bool, float]:
    """Whether they agree, and their mean difference in 8-bit sRGB steps. Two runs of the peer differ by 0.6."""
    shared, union, difference = 0, 0, 0.0
    for (places, indices), (our_places, our_indices) in zip(expected, found, strict=True):
        common, theirs, ours = np.intersect1d(places, our_places, assume_unique=True, return_indices=True)
        shared += len(common)
        union += len(places) + len(our_places) - len(common)
        difference += float(np.abs(COLOURS[indices[theirs]] - COLOURS[our_indices[ours]]).mean(axis=1).sum())
    return shared >= 0.998 * union and difference <= 1.6 * shared, difference / shared
