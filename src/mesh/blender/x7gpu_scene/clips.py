"""Finds an animation by name, and sets the scene up so that stepping through its frames plays that one alone."""

from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from .keyed_frames import keyed_part
from .keyframes import (
    actions_of,
    animated_blocks,
    bone_of,
    curves_driving,
    fcurves_of,
    follows_time,
    played_fcurves,
    strips_of,
)
from .undo import Undo

WHOLE_SCENE = "scene"
MOST_SAMPLES = 1000


@dataclass
class Playing:
    frames: list[float]
    # The keyframed curves that play, by the block that they change.
    curves: dict[Any, list[Any]] = field(default_factory=dict)
    is_whole_scene: bool = False


def clip_names() -> list[str]:
    tracks = [track.name for block in animated_blocks() for track in block.animation_data.nla_tracks]
    return list(dict.fromkeys([*bpy.data.actions.keys(), *tracks, WHOLE_SCENE]))


def play(scene: Any, name: str, exact_frames: list[float], undo: Undo) -> Playing:
    """`name` is one of `clip_names`."""
    blocks = animated_blocks()
    for block in blocks:
        for action in actions_of(block):
            undo.keep_values(block, action)
    if name in bpy.data.actions:
        return _play_action(scene, bpy.data.actions[name], undo)
    if name == WHOLE_SCENE:
        curves = {block: _timed_curves(block) for block in blocks}
        first, last = keyed_part(scene)
        frames = _frames(first, last)
        # Things may go on moving past their keys, and a config may ask for those frames.
        if not all(first <= frame <= last for frame in exact_frames):
            frames = sorted({*frames, *_frames(scene.frame_start, scene.frame_end)})
        return Playing(frames, curves, is_whole_scene=True)
    return _play_track(scene, name, undo)


def _timed_curves(block: Any) -> list[Any]:
    drivers = block.animation_data.drivers.values()
    return [curve for curve in curves_driving(block) if curve not in drivers or follows_time(curve)]


def _play_track(scene: Any, name: str, undo: Undo) -> Playing:
    curves = {}
    strips = []
    for block in animated_blocks():
        _freeze(block, undo)
        animation = block.animation_data
        if name not in animation.nla_tracks:
            continue
        undo.set(animation, "use_nla", True)
        for track in animation.nla_tracks:
            undo.set(track, "is_solo", False)
            undo.set(track, "mute", track.name != name)
        # Assigning an action, even none, rebuilds the dependency graph, which leaves out muted tracks.
        animation.action = None
        own = animation.nla_tracks[name].strips.values()
        strips += own
        curves[block] = [curve for strip in own for curve in played_fcurves(strip)]
    start = min((strip.frame_start for strip in strips), default=scene.frame_start)
    return Playing(_frames(start, max((strip.frame_end for strip in strips), default=start)), curves)


def _play_action(scene: Any, action: Any, undo: Undo) -> Playing:
    slots = {}
    for block in animated_blocks():
        if action in actions_of(block):
            player = next(each for each in [block.animation_data, *strips_of(block)] if each.action == action)
            slots[block] = getattr(player, "action_slot", None)
        _freeze(block, undo)
    playing = Playing(_frames(*action.frame_range))
    for block, slot in (slots or _matching_armatures(scene, action)).items():
        undo.keep_values(block, action)
        if not block.animation_data:
            block.animation_data_create()
            undo.callback(block.animation_data_clear)
        animation = block.animation_data
        undo.set(animation, "action", action)
        if slot:
            animation.action_slot = slot
        undo.set(animation, "action_influence", 1.0)
        undo.set(animation, "action_blend_type", "REPLACE")
        playing.curves[block] = played_fcurves(animation)
    return playing


def _matching_armatures(scene: Any, action: Any) -> dict[Any, Any]:
    """The armatures that have most of the bones that an unassigned action poses, each with the slot that does so."""
    found = {}
    for slot in getattr(action, "slots", None) or [None]:
        bones = {bone for curve in fcurves_of(action, slot) if (bone := bone_of(curve))}
        for thing in scene.objects:
            if thing.type == "ARMATURE" and 2 * len(bones & set(thing.data.bones.keys())) > len(bones):
                found[thing] = slot
    return found


def _freeze(block: Any, undo: Undo) -> None:
    """A property that nothing animates any more keeps the value that it has now."""
    animation = block.animation_data
    undo.set(animation, "use_tweak_mode", False)
    if hasattr(animation, "action_slot"):
        undo.callback(setattr, animation, "last_slot_identifier", animation.last_slot_identifier)
        if animation.action:
            undo.callback(setattr, animation, "action_slot", animation.action_slot)
    undo.set(animation, "action", None)
    undo.set(animation, "use_nla", False)
    for curve in animation.drivers:
        if follows_time(curve):
            undo.set(curve, "mute", True)


def _frames(start: float, end: float) -> list[float]:
    count = min(int(np.ceil(end - start)) + 1, MOST_SAMPLES)
    frames: list[float] = np.linspace(start, end, max(count, 1)).tolist()
    return frames
