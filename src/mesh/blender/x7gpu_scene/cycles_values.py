"""Values that Cycles gives to shaders but not to scripts. The tests compare these with its renders."""

from typing import Any

import numpy as np

from .arrays import Array, floats, integers, normalised

WORD = 0xFFFFFFFF


def jenkins_hash(*keys: int) -> int:
    """Bob Jenkins' lookup3 `hashword` of one or two words, with Cycles' seed of 13."""
    state = [0xDEADBEEF + (len(keys) << 2) + 13] * 3
    for index, key in enumerate(keys):
        state[index] = (state[index] + key) & WORD
    for step, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        changed = (step + 2) % 3
        other = state[changed - 1]
        rotated = (other << bits | other >> (32 - bits)) & WORD
        state[changed] = ((state[changed] ^ other) - rotated) & WORD
    return state[2]


def object_random(instance: Any) -> float:
    """Object Info's Random. For an object that is not an instance, it comes from the name."""
    if instance.is_instance:
        return float(instance.random_id & WORD) / WORD
    digest = 0
    for byte in np.frombuffer(instance.object.name.encode(), np.int8).tolist():
        digest = (digest * 37 + byte) & WORD
    return jenkins_hash(digest, 0) / WORD


def island_randoms(mesh: Any) -> Array:
    """For each vertex, a hash of its island's root in a union by rank. Which vertex that is depends on edge order."""
    parents = list(range(len(mesh.vertices)))
    ranks = [0] * len(parents)

    def root(vertex: int) -> int:
        while parents[vertex] != vertex:
            vertex = parents[vertex]
        return vertex

    for start, end in integers(mesh.edges, "vertices", 2).tolist():
        high = root(start)
        low = root(end)
        if high != low:
            if ranks[high] < ranks[low]:
                high, low = low, high
            parents[low] = high
            ranks[high] += ranks[high] == ranks[low]
    roots, island = np.unique([root(vertex) for vertex in range(len(parents))], return_inverse=True)
    return np.array([jenkins_hash(vertex) / WORD for vertex in roots.tolist()])[island]


def pointiness(mesh: Any) -> Array:
    """For each vertex, the angle between its normal and its edges' mean direction, over pi, blurred once.

    Vertices in the same place count as one.
    """
    positions, merged = np.unique(floats(mesh.vertices, "co", 3), axis=0, return_inverse=True)
    merged = merged.ravel()
    normals = np.zeros(positions.shape)
    np.add.at(normals, merged, floats(mesh.vertices, "normal", 3))
    edges = merged[integers(mesh.edges, "vertices", 2)]
    starts, ends = np.unique(np.concatenate([edges, edges[:, ::-1]]), axis=0).T
    counts = np.bincount(starts, minlength=len(positions))
    directions = np.zeros(positions.shape)
    np.add.at(directions, starts, normalised(positions[ends] - positions[starts]))
    cosines = (normalised(normals) * directions).sum(axis=1) / np.maximum(counts, 1)
    angles = np.arccos(np.clip(cosines, -1, 1)) / np.pi
    blurred: Array = (angles + np.bincount(starts, angles[ends], len(positions))) / (counts + 1)
    return blurred[merged]
