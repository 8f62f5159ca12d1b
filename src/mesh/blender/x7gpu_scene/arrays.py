"""Moves data between Blender and numpy, and applies 4x4 matrices to it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def floats(collection: Any, attribute: str, width: int) -> Array:
    """One row for each item of a Blender collection."""
    values = np.empty(len(collection) * width, np.float32)
    collection.foreach_get(attribute, values)
    return values.reshape(-1, width)


def integers(collection: Any, attribute: str, width: int = 1) -> Array:
    values = np.empty(len(collection) * width, np.int32)
    collection.foreach_get(attribute, values)
    return values if width == 1 else values.reshape(-1, width)


def normalised(vectors: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    result: Array = vectors / np.maximum(lengths, 1e-30)
    return result


def transform_points(matrix: Array, points: Array) -> Array:
    result: Array = points @ matrix[:3, :3].T + matrix[:3, 3]
    return result


def transform_normals(matrix: Array, normals: Array) -> Array:
    return normalised(normals @ np.linalg.pinv(matrix[:3, :3]))


def rank(matrix: Array) -> int:
    """3 for most matrices; 2 if it flattens space to a plane, 1 to a line, and 0 to a point."""
    if not np.isfinite(matrix).all():
        return 0
    stretches = np.linalg.svd(matrix[:3, :3], compute_uv=False)
    return int((stretches > max(stretches[0] * 1e-7, 1e-12)).sum())
