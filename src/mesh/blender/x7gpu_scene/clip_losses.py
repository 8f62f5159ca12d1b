"""Finds what an animation changes that nodes and skins cannot play."""

import re
from typing import Any

import bpy

from .files import nodes_within
from .problems import Findings, Loss, listed
from .sampling import Clip

# The properties of an object that are sampled, or that are not seen.
PLAYABLE = re.compile(r'location|rotation_|scale|delta_|pose\.|constraints\[|hide_|\["|empty_|show_|rigid_body')
# Modifiers that reshape a mesh as time passes, and those that do so when their object moves.
TIMED = {"BUILD", "CLOTH", "EXPLODE", "FLUID", "MESH_CACHE", "MESH_SEQUENCE_CACHE", "SOFT_BODY", "WAVE"}
FOLLOWING = {"BOOLEAN", "CAST", "CURVE", "HOOK", "LATTICE", "MESH_DEFORM"}
TIMED_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput"}
SIMULATED = Loss("object", "a rigid body, which moves in every animation", "bake it to keyframes")


def check_clip(clip: Clip, pairs: set[tuple[Any, Any]], skinned: set[Any], findings: Findings) -> None:
    """`pairs` has the owner and the source of each placement."""
    changed = {block for block, curves in clip.playing.curves.items() if any(_reshapes(block, each) for each in curves)}
    played = {block for block, curves in clip.playing.curves.items() if curves} | clip.moved
    names = set()
    for owner, source in pairs:
        is_changed = any(_is_reshaped(thing, clip, changed) for thing in {owner, source})
        # An instance is fixed to its owner, and a skin cannot be hidden by scaling its node.
        moves_in_owner = source != owner and (_moves_within(source, owner, played) or _is_bent(source, played))
        is_unskinned = source == owner and owner not in skinned and _is_bent(owner, clip.posed)
        is_simulated = owner.rigid_body and owner in clip.moved and not clip.playing.is_whole_scene
        if is_simulated and owner not in clip.playing.curves:
            findings.lose(SIMULATED, owner.name)
        if is_changed or moves_in_owner or is_unskinned or (owner in skinned and owner in clip.shown):
            names.add(owner.name)
    if names:
        findings.warn(
            f"the animation `{clip.name}` changes {listed(names)} in ways that are not played, "
            "such as by shape keys, modifiers, materials or instances",
            "animate only transforms, bones and visibility, or draw each pose with `frame`",
        )


def _reshapes(block: Any, curve: Any) -> bool:
    if curve.mute or curve.data_path == "eval_time":
        return False
    if isinstance(block, bpy.types.Object) and PLAYABLE.match(curve.data_path):
        return False
    return bool(curve.modifiers or curve.driver) or len({point.co.y for point in curve.keyframe_points}) > 1


def _is_reshaped(thing: Any, clip: Clip, changed: set[Any]) -> bool:
    materials = [slot.material for slot in thing.material_slots if slot.material]
    modifiers = [modifier for modifier in thing.modifiers if modifier.show_render]
    trees = [material.node_tree for material in materials] + [getattr(each, "node_group", None) for each in modifiers]
    nodes = [node for tree in trees for node in nodes_within(tree)]
    shape_keys = getattr(thing.data, "shape_keys", None)
    if changed & {thing, thing.data, shape_keys, *materials, *(node.id_data for node in nodes)}:
        return True
    if any(each.type in FOLLOWING and each.object in clip.moved for each in modifiers):
        return True
    if shape_keys and shape_keys.animation_data:
        targets = [each.targets for curve in shape_keys.animation_data.drivers for each in curve.driver.variables]
        if any(target.id in clip.playing.curves for pair in targets for target in pair):
            return True
    has_emitter = any(system.settings.type == "EMITTER" for system in thing.particle_systems)
    is_timed = any(each.type in TIMED for each in modifiers) or any(node.bl_idname in TIMED_NODES for node in nodes)
    return clip.playing.is_whole_scene and (is_timed or has_emitter)


def _moves_within(source: Any, owner: Any, played: set[Any]) -> bool:
    while source and source != owner:
        if source in played:
            return True
        source = source.parent
    return False


def _is_bent(thing: Any, armatures: set[Any]) -> bool:
    if thing.parent_type == "ARMATURE" and thing.parent in armatures:
        return True
    return any(each.type == "ARMATURE" and each.show_render and each.object in armatures for each in thing.modifiers)
