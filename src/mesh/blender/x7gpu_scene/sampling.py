"""Steps through animations, and records how every object and bone moves.

Only transforms are needed, so this uses the viewport's dependency graph, with the modifiers turned off.
"""

from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from .arrays import Array
from .clips import Playing, clip_names, play
from .keyframes import curves_driving
from .poses import Joint, bone_poses, differs, object_pose, smoothed
from .request import Request
from .selection import Selection
from .skins import armature_modifiers
from .undo import Undo, go_to_frame


@dataclass
class Clip:
    name: str
    playing: Playing
    # A row for each frame. These two have only what leaves its rest value.
    poses: dict[Joint, Array] = field(default_factory=dict)
    shown: dict[Any, Array] = field(default_factory=dict)

    @property
    def moved(self) -> set[Any]:
        return {joint.thing for joint in self.poses}

    @property
    def posed(self) -> set[Any]:
        """The armatures whose bones move."""
        return {joint.thing for joint in self.poses if joint.bone}


@dataclass
class Motion:
    clips: list[Clip] = field(default_factory=list)
    # The poses at the request's frame. There are none if no animation is asked for or borrowed.
    rest: dict[Joint, Array] = field(default_factory=dict)
    # For each object that some clip shows or hides, whether it is shown at rest.
    shown_at_rest: dict[Any, bool] = field(default_factory=dict)
    # If so, anything may move, whatever `clips` do.
    borrows_animations: bool = False

    def moving(self) -> set[Any]:
        """The objects that move, by themselves or with a parent."""
        if self.borrows_animations:
            return {joint.thing for joint in self.rest}
        moved = {thing for clip in self.clips for thing in clip.moved}
        return {joint.thing for joint in self.rest if not joint.bone and moved.intersection(_lineage(joint.thing))}

    def skins(self) -> dict[Any, Any]:
        """The armature of each mesh that some clip may bend."""
        posed = {armature for clip in self.clips for armature in clip.posed}
        things = [joint.thing for joint in self.rest if not joint.bone]
        armatures = {thing: modifiers[0].object for thing in things if (modifiers := armature_modifiers(thing))}
        if self.borrows_animations:
            return {thing: armature for thing, armature in armatures.items() if armature.type == "ARMATURE"}
        return {thing: armature for thing, armature in armatures.items() if armature in posed}


def sample(scene: Any, request: Request, selection: Selection) -> Motion:
    """Names that the file lacks are left for x7gpu to report."""
    known = clip_names()
    names = [name for name in dict.fromkeys(request.animations) if name in known]
    if not names and not request.borrows_animations:
        return Motion()
    frame = scene.frame_current + scene.frame_subframe
    things = _things_to_follow(scene, selection)
    lively = [thing for thing in things if _may_move(thing)]
    blinking = [thing for thing in things if _may_blink(thing) and not selection.is_forced(thing)]
    with Undo() as undo:
        undo.callback(go_to_frame, scene, frame)
        _evaluate_only_transforms(scene, things, undo)
        go_to_frame(scene, frame)
        rest = {joint: np.array(pose) for joint, pose in _poses(things).items()}
        motion = Motion(rest=rest, borrows_animations=request.borrows_animations)
        shown_at_rest = dict(zip(blinking, _shown(blinking)))
        for name in names:
            with Undo() as clip_undo:
                clip = Clip(name, play(scene, name, request.exact_frames, clip_undo))
                frames = clip.playing.frames
                frames[:] = sorted({*frames, *(each for each in request.exact_frames if frames[0] < each < frames[-1])})
                poses = []
                shown = []
                for each in clip.playing.frames:
                    go_to_frame(scene, each)
                    poses.append(_poses(lively))
                    shown.append(_shown(blinking))
            go_to_frame(scene, frame)
            for joint in poses[0]:
                track = smoothed(np.array([pose[joint] for pose in poses]), motion.rest[joint])
                if differs(track, motion.rest[joint]):
                    clip.poses[joint] = track
            for thing, track in zip(blinking, np.array(shown).T):
                if (track != shown_at_rest[thing]).any():
                    clip.shown[thing] = track
                    motion.shown_at_rest[thing] = shown_at_rest[thing]
            motion.clips.append(clip)
    return motion


def _things_to_follow(scene: Any, selection: Selection) -> list[Any]:
    """All that may be drawn, with its armatures and ancestors."""
    things = set(selection.view_layer.objects) | (selection.shown.objects & set(scene.objects))
    things |= {modifier.object for thing in things for modifier in armature_modifiers(thing)}
    things = {ancestor for thing in things for ancestor in _lineage(thing)}
    return sorted(things, key=lambda thing: thing.name_full)


def _lineage(thing: Any) -> list[Any]:
    return [thing, *_lineage(thing.parent)] if thing else []


def _may_move(thing: Any) -> bool:
    """Whether its local transform or its bones may."""
    follows_parent_shape = thing.parent and (thing.parent_type != "OBJECT" or thing.parent.type == "CURVE")
    return bool(thing.animation_data or thing.constraints or thing.rigid_body or thing.pose or follows_parent_shape)


def _may_blink(thing: Any) -> bool:
    """An action that is not playing now may hide it too, so all its NLA strips count."""
    return any(curve.data_path == "hide_render" for curve in curves_driving(thing))


def _evaluate_only_transforms(scene: Any, things: list[Any], undo: Undo) -> None:
    # The shapes of these can move other things.
    needed = {thing.parent for thing in things if thing.parent_type in ("VERTEX", "VERTEX_3")}
    for thing in things:
        for holder in [thing, *(thing.pose.bones if thing.pose else [])]:
            needed.update(getattr(constraint, "target", None) for constraint in holder.constraints)
    for thing in things:
        for curve in curves_driving(thing):
            if curve.data_path == "hide_viewport":
                undo.set(curve, "mute", True)
        if not thing.visible_get():
            undo.set(thing, "hide_viewport", False)
            undo.link(scene, thing)
        if thing not in needed and not thing.rigid_body:
            for modifier in thing.modifiers:
                if modifier.type != "COLLISION":
                    undo.set(modifier, "show_viewport", False)


def _poses(things: list[Any]) -> dict[Joint, list[float]]:
    depsgraph = bpy.context.evaluated_depsgraph_get()
    poses = {}
    for thing in things:
        poses[Joint(thing)] = object_pose(thing, depsgraph)
        if thing.type == "ARMATURE":
            poses |= {Joint(thing, bone): pose for bone, pose in bone_poses(thing, depsgraph).items()}
    return poses


def _shown(things: list[Any]) -> list[bool]:
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return [not thing.evaluated_get(depsgraph).hide_render for thing in things]
