"""Reads the local transforms of evaluated objects and bones, as the translation, rotation and scale of glTF nodes.

Blender puts more than a local transform between an object and its parent:

    world = parent's world, or its bone's  @  offset  @  local

The offset does not change, and may have shear, so it becomes a node of its own with a matrix. The local transform is
solved for from the two world matrices, so that constraints and drivers count.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from .arrays import Array

# The columns of a pose. The rotation is a quaternion, with w first.
TRANSLATION = slice(0, 3)
ROTATION = slice(3, 7)
SCALE = slice(7, 10)


@dataclass(frozen=True)
class Joint:
    """Something that has a transform: an object, or one of its bones."""

    thing: Any
    bone: str = ""

    @property
    def name(self) -> str:
        return self.bone or str(self.thing.name)

    @property
    def parent(self) -> "Joint | None":
        thing = self.thing
        if self.bone:
            parent = thing.data.bones[self.bone].parent
            return Joint(thing, parent.name if parent else "")
        if not thing.parent:
            return None
        is_on_bone = thing.parent_type == "BONE" and thing.parent.type == "ARMATURE"
        return Joint(
            thing.parent, thing.parent_bone if is_on_bone and thing.parent_bone in thing.parent.data.bones else ""
        )

    def offset(self) -> Any:
        parent = self.parent
        if self.bone or not parent:
            return Matrix.Identity(4)
        if not parent.bone:
            return self.thing.matrix_parent_inverse.copy()
        bone = parent.thing.data.bones[parent.bone]
        # A child hangs from its bone's tail.
        origin = bone.matrix_local.inverted() if bone.use_relative_parent else Matrix.Translation((0, bone.length, 0))
        return origin @ self.thing.matrix_parent_inverse


def object_pose(thing: Any, depsgraph: Any) -> list[float]:
    joint = Joint(thing)
    evaluated = thing.evaluated_get(depsgraph)
    space = joint.offset()
    if parent := joint.parent:
        holder = parent.thing.evaluated_get(depsgraph)
        if parent.bone:
            space = holder.pose.bones[parent.bone].matrix @ space
        space = holder.matrix_world @ space
    inverse = space.inverted(None)
    return _pose(evaluated.matrix_basis if inverse is None else inverse @ evaluated.matrix_world)


def bone_poses(armature: Any, depsgraph: Any) -> dict[str, list[float]]:
    poses = {}
    for bone in armature.evaluated_get(depsgraph).pose.bones:
        parent = bone.parent
        if not parent:
            local = bone.matrix
        elif (inverse := parent.matrix.inverted(None)) is not None:
            local = inverse @ bone.matrix
        else:
            local = parent.bone.matrix_local.inverted() @ bone.bone.matrix_local @ bone.matrix_basis
        poses[bone.name] = _pose(local)
    return poses


def _pose(matrix: Any) -> list[float]:
    translation, rotation, scale = matrix.decompose()
    return [*translation, *rotation, *scale]


def matrix_of(pose: Array) -> Array:
    return np.array(Matrix.LocRotScale(Vector(pose[TRANSLATION]), Quaternion(pose[ROTATION]), Vector(pose[SCALE])))


def smoothed(poses: Array, rest: Array) -> Array:
    """A quaternion and its negative are the same rotation. This picks, for each, the one nearer to the one before."""
    rotations = poses[:, ROTATION]
    before = np.vstack([rest[ROTATION], rotations[:-1]])
    signs = np.cumprod(np.where((rotations * before).sum(axis=1) < 0, -1, 1))
    return np.hstack([poses[:, TRANSLATION], rotations * signs[:, None], poses[:, SCALE]])


def differs(values: Array, rest: Array) -> bool:
    return not np.allclose(values, rest, rtol=1e-5, atol=1e-5)
