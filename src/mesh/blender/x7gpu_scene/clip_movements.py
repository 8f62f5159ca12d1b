"""Tells what each animation moves, and when, from its keys alone. `x7gpu check` prints it without sampling any."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from .arrays import floats
from .clips import WHOLE_SCENE
from .glb import Json
from .keyed_frames import Span, is_of_model, keyed_part
from .keyframes import actions_of, animated_blocks, bone_of, fcurves_of, follows_time, played_fcurves, strips_of


@dataclass
class _Movement:
    nodes: set[str] = field(default_factory=set)
    spans: set[Span] = field(default_factory=set)

    def add(self, owner: str | None, curves: Iterable[Any], span: Span | None = None) -> None:
        """`span` is for curves that are played at other frames than their keys'."""
        for curve in curves:
            name = bone_of(curve) or owner
            if name and (changing := _changing_parts(curve)):
                self.nodes.add(name)
                self.spans.update([span] if span else changing)


def movements(scene: Any) -> list[Json]:
    """Of the animations that change an object or a bone."""
    things = [block for block in animated_blocks() if isinstance(block, bpy.types.Object) and is_of_model(block)]
    actions = {action.name: _Movement() for action in bpy.data.actions}
    tracks: dict[str, _Movement] = {}
    whole = _Movement()
    keyed = keyed_part(scene)
    for thing in things:
        animation = thing.animation_data
        for player in [animation, *strips_of(thing)]:
            if player.action:
                actions[player.action.name].add(thing.name, played_fcurves(player))
        whole.add(thing.name, played_fcurves(animation), keyed)
        for curve in filter(follows_time, animation.drivers):
            whole.nodes.add(bone_of(curve) or thing.name)
            whole.spans.add(keyed)
        for track in animation.nla_tracks:
            for strip in track.strips:
                span = (strip.frame_start, strip.frame_end)
                tracks.setdefault(track.name, _Movement()).add(thing.name, played_fcurves(strip), span)
                if animation.use_nla and not track.mute:
                    whole.add(thing.name, played_fcurves(strip), keyed)
    for action in set(bpy.data.actions) - {action for thing in things for action in actions_of(thing)}:
        actions[action.name].add(None, fcurves_of(action))
    # Where two have one name, this keeps the one that is played.
    named = tracks | {WHOLE_SCENE: whole} | actions
    return [
        {"clip": name, "nodes": sorted(movement.nodes), "frames": sorted(movement.spans)}
        for name, movement in sorted(named.items())
        if movement.spans
    ]


def _changing_parts(curve: Any) -> list[Span]:
    """Each run of keys that do not merely hold a value."""
    frames, values = floats(curve.keyframe_points, "co", 2).T
    changes = ~np.isclose(values[1:], values[:-1], atol=1e-5)
    ends = frames[np.flatnonzero(np.diff(changes, prepend=False, append=False))].tolist()
    return [] if curve.mute else list(zip(ends[::2], ends[1::2]))
