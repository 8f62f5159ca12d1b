"""Writes the tree of nodes. Objects and bones are named nodes, and meshes hang under them in unnamed ones."""

from typing import Any

import numpy as np

from .arrays import Array
from .glb import Glb, Json, y_up, y_up_matrix
from .gltf_meshes import MeshWriter
from .placements import Placement
from .poses import ROTATION, SCALE, TRANSLATION, Joint, matrix_of
from .sampling import Motion
from .skins import influences

IDENTITY = np.identity(4)


def trs(poses: Array) -> dict[str, Array]:
    """The properties of a glTF node, for one pose or for rows of them."""
    rotations = poses[..., ROTATION]
    return {
        "translation": y_up(poses[..., TRANSLATION]),
        "rotation": np.concatenate([y_up(rotations[..., 1:]), rotations[..., :1]], axis=-1),
        "scale": poses[..., SCALE][..., [0, 2, 1]],
    }


class NodeWriter:
    """With no animation, the named nodes have no transforms, and each mesh has its world matrix."""

    def __init__(self, glb: Glb, meshes: MeshWriter, motion: Motion, skins: dict[Any, Any]) -> None:
        self.glb = glb
        self.meshes = meshes
        self.motion = motion
        self.skins = skins
        self.roots: list[int] = []
        self.joints: dict[Joint, int] = {}
        self.worlds: dict[Joint, Array] = {}
        # For each object that is shown or hidden by a clip, the node over its meshes whose scale does so.
        self.switches: dict[Any, int] = {}

    def place(self, placement: Placement) -> None:
        owner = placement.owner
        parent = self._joint(Joint(owner))
        if placement.weights:
            if self.motion.shown_at_rest.get(owner, True):
                self._add(self._skinned(placement), parent)
            return
        if owner in self.motion.shown_at_rest:
            if owner not in self.switches:
                self.switches[owner] = self._add({"scale": [float(self.motion.shown_at_rest[owner])] * 3}, parent)
            parent = self.switches[owner]
        node: Json = {"mesh": self.meshes.index(placement)}
        world = self.worlds[Joint(owner)]
        if not _is_same(placement.matrix, world):
            local = placement.matrix if world is IDENTITY else _inverse(world) @ placement.matrix
            node["matrix"] = y_up_matrix(local)
        self._add(node, parent)

    def add_skeletons(self) -> None:
        """Every object and bone that was sampled, for a file that lends its animations to another."""
        for joint in self.motion.rest:
            self._joint(joint)

    def _add(self, node: Json, parent: int | None) -> int:
        index = self.glb.add("nodes", node)
        siblings = self.roots if parent is None else self.glb.document["nodes"][parent].setdefault("children", [])
        siblings.append(index)
        return index

    def _joint(self, joint: Joint) -> int:
        if joint in self.joints:
            return self.joints[joint]
        pose = self.motion.rest.get(joint)
        above = joint.parent
        if above and pose is None:
            above = Joint(above.thing)
        parent = self._joint(above) if above else None
        if joint in self.joints:
            return self.joints[joint]  # It is a bone, and came with its armature.
        world = self.worlds[above] if above else IDENTITY
        node: Json = {"name": joint.name}
        if pose is not None:
            offset = np.array(joint.offset())
            if not np.array_equal(offset, IDENTITY):
                parent = self._add({"matrix": y_up_matrix(offset)}, parent)
            node |= {key: value.tolist() for key, value in trs(pose).items()}
            world = world @ offset @ matrix_of(pose)
        self.joints[joint] = self._add(node, parent)
        self.worlds[joint] = world
        if pose is not None and not joint.bone and joint.thing.type == "ARMATURE":
            for bone in joint.thing.data.bones:
                self._joint(Joint(joint.thing, bone.name))
        return self.joints[joint]

    def _skinned(self, placement: Placement) -> Json:
        assert placement.weights
        armature = self.skins[placement.owner]
        skin = influences(placement.owner, armature, placement.weights)
        self._joint(Joint(armature))
        joints = [Joint(placement.owner)] + [Joint(armature, bone) for bone in skin.bones]
        world = self.worlds[Joint(armature)]
        to_armature = IDENTITY if _is_same(placement.matrix, world) else _inverse(world) @ placement.matrix
        binds = [np.array(armature.data.bones[bone].matrix_local.inverted()) @ to_armature for bone in skin.bones]
        matrices = self.glb.accessor(np.array([y_up_matrix(matrix) for matrix in [IDENTITY, *binds]]))
        index = self.glb.add(
            "skins", {"joints": [self._joint(each) for each in joints], "inverseBindMatrices": matrices}
        )
        return {"mesh": self.meshes.index(placement, skin), "skin": index}


def _is_same(first: Array, second: Array) -> bool:
    return bool(np.abs(first - second).max() <= 1e-6)


def _inverse(matrix: Array) -> Array:
    """An affine matrix's inverse, or the nearest to one if it has a scale of zero."""
    inverse = np.identity(4)
    inverse[:3, :3] = np.linalg.pinv(matrix[:3, :3])
    inverse[:3, 3] = -inverse[:3, :3] @ matrix[:3, 3]
    return inverse
