"""Finds actions and their curves, both before and after Blender 4.4 gave actions layers and slots."""

import re
from collections.abc import Iterator
from typing import Any

import bpy

# The collections of `bpy.data` whose animation can change a model.
ANIMATED_KINDS = (
    "objects",
    "armatures",
    "cache_files",
    "curves",
    "lattices",
    "materials",
    "meshes",
    "metaballs",
    "node_groups",
    "scenes",
    "shape_keys",
    "textures",
)


def animated_blocks() -> list[Any]:
    blocks = [block for kind in ANIMATED_KINDS for block in getattr(bpy.data, kind)]
    blocks += [material.node_tree for material in bpy.data.materials if material.node_tree]
    return [block for block in blocks if block.animation_data]


def strips_of(block: Any) -> list[Any]:
    tracks = block.animation_data.nla_tracks if block.animation_data else []
    return [strip for track in tracks for strip in track.strips if strip.action]


def actions_of(block: Any) -> list[Any]:
    """The active action, and those of the NLA strips."""
    if not block.animation_data:
        return []
    actions = [block.animation_data.action] + [strip.action for strip in strips_of(block)]
    return [action for action in dict.fromkeys(actions) if action]


def fcurves_of(action: Any, slot: Any = None) -> Iterator[Any]:
    """The curves of one slot, or by default of all."""
    if not getattr(action, "layers", None):
        yield from getattr(action, "fcurves", [])
        return
    for layer in action.layers:
        for strip in layer.strips:
            for bag in strip.channelbags:
                if slot is None or bag.slot_handle == slot.handle:
                    yield from bag.fcurves


def played_fcurves(player: Any) -> list[Any]:
    """The curves that an NLA strip, or a block's animation data, plays."""
    if not player.action:
        return []
    return list(fcurves_of(player.action, getattr(player, "action_slot", None)))


def curves_driving(block: Any) -> list[Any]:
    """Every keyframed curve and driver of a block."""
    if not block.animation_data:
        return []
    players = [block.animation_data, *strips_of(block)]
    return [curve for player in players for curve in played_fcurves(player)] + list(block.animation_data.drivers)


def follows_time(curve: Any) -> bool:
    """Whether a driver reads the frame, by its expression or through a variable."""
    driver = curve.driver
    if driver.type == "SCRIPTED" and re.search(r"\bframe\b", driver.expression):
        return True
    paths = [target.data_path for variable in driver.variables for target in variable.targets]
    return any(path.startswith(("frame_current", "frame_float")) for path in paths)


def bone_of(curve: Any) -> str | None:
    """The name of the bone that it poses."""
    match = re.match(r'pose\.bones\["(.*?)"\]', curve.data_path)
    return bpy.utils.unescape_identifier(match[1]) if match else None
