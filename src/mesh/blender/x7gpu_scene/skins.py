"""Turns an Armature modifier and a mesh's vertex groups into a glTF skin's joints and weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array
from .problems import Findings, Loss

MOST_INFLUENCES = 8
INEXACT = Loss(
    "object",
    "an armature that uses more than plain vertex groups (such as envelopes, Preserve Volume or bendy bones), "
    "so it bends a little differently",
    "use one Armature modifier with only Vertex Groups ticked, or draw each pose with `frame`",
)


@dataclass
class Weights:
    """One entry for each membership of a vertex in a group, in order of vertex."""

    vertex_count: int
    vertices: Array
    groups: Array
    values: Array


@dataclass(eq=False)
class Influences:
    """A row for each vertex, of four or eight columns. Joint 0 is the object itself, and the bones follow it."""

    bones: list[str]
    joints: Array
    weights: Array


def armature_modifiers(thing: Any) -> list[Any]:
    modifiers = thing.modifiers if thing.type == "MESH" else []
    return [each for each in modifiers if each.type == "ARMATURE" and each.show_render and each.object]


def check_skin(thing: Any, findings: Findings) -> None:
    first, *others = armature_modifiers(thing)
    bends = any(bone.use_deform and bone.bbone_segments > 1 for bone in first.object.data.bones)
    if others or bends or first.use_bone_envelopes or first.use_deform_preserve_volume or first.vertex_group:
        findings.lose(INEXACT, thing.name)


def read_weights(evaluated: Any) -> Weights:
    """Blender has no way to read vertex groups in bulk."""
    vertices = evaluated.data.vertices
    entries = [(index, each.group, each.weight) for index, vertex in enumerate(vertices) for each in vertex.groups]
    columns = np.array(entries).reshape(-1, 3).T
    return Weights(len(vertices), columns[0].astype(int), columns[1].astype(int), columns[2])


def influences(thing: Any, armature: Any, weights: Weights) -> Influences:
    """As in Blender, only deforming bones count, their weights are scaled to sum to one, and the rest stays put."""
    deforming = {bone.name for bone in armature.data.bones if bone.use_deform}
    names = [group.name for group in thing.vertex_groups]
    bones = [name for name in names if name in deforming]
    joint_of_group = np.array([bones.index(name) + 1 if name in deforming else 0 for name in names] + [0])
    joints = joint_of_group[np.minimum(weights.groups, len(names))]

    # Each vertex's entries, heaviest first, go into its columns from the left.
    order = np.lexsort((-weights.values, weights.vertices))
    order = order[(joints[order] > 0) & (weights.values[order] > 0)]
    rows = weights.vertices[order]
    columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
    width = MOST_INFLUENCES if (columns >= 4).any() else 4
    fits = columns < width
    result = Influences(bones, np.zeros((weights.vertex_count, width), int), np.zeros((weights.vertex_count, width)))
    result.joints[rows[fits], columns[fits]] = joints[order[fits]]
    result.weights[rows[fits], columns[fits]] = weights.values[order[fits]]
    result.weights[~result.weights.any(axis=1), 0] = 1
    result.weights /= result.weights.sum(axis=1, keepdims=True)
    return result
