"""Finds the part of the timeline that is keyed. Most files leave the timeline at its default, 1 to 250."""

from typing import Any

import bpy

from .keyframes import animated_blocks, follows_time, played_fcurves

# A first frame and a last.
Span = tuple[float, float]


def keyed_part(scene: Any) -> Span:
    """From the first key to the last. It is the whole timeline if that has none, or if something moves without keys."""
    timeline = (scene.frame_start, scene.frame_end)
    spans = [span for block in animated_blocks() if is_of_model(block) for span in _spans_of(block, timeline)]
    spans = [(first, last) for first, last in spans if first < scene.frame_end and last > scene.frame_start]
    is_simulated = any(_is_simulated(thing) for thing in scene.objects)
    if is_simulated or not spans:
        return timeline
    first, last = covering(spans)
    return max(first, scene.frame_start), min(last, scene.frame_end)


def covering(spans: list[Span]) -> Span:
    return min(first for first, _ in spans), max(last for _, last in spans)


def is_of_model(block: Any) -> bool:
    """A camera that circles the model says nothing of how long the model's own motion is."""
    if isinstance(block, bpy.types.Object):
        return block.type not in ("CAMERA", "LIGHT") or bool(block.children)
    return not isinstance(block, bpy.types.Scene)


def _is_simulated(thing: Any) -> bool:
    return bool(thing.rigid_body and thing.rigid_body.type == "ACTIVE")


def _spans_of(block: Any, timeline: Span) -> list[Span]:
    """A curve that repeats or runs on counts for its keys, which are one turn of it."""
    animation = block.animation_data
    spans = [timeline for curve in animation.drivers if not curve.mute and follows_time(curve)]
    for curve in (curve for curve in played_fcurves(animation) if not curve.mute):
        if len(curve.keyframe_points) > 1 or len(curve.sampled_points) > 1:
            first, last = curve.range()
            spans.append((first, last))
        elif curve.modifiers:
            spans.append(timeline)
    tracks = [track for track in animation.nla_tracks if animation.use_nla and not track.mute]
    return spans + [
        (strip.frame_start, strip.frame_end) for track in tracks for strip in track.strips if not strip.mute
    ]
