"""Temporary changes to the open file, which are taken back in reverse order."""

from contextlib import ExitStack
from typing import Any

import bpy

from .keyframes import actions_of, fcurves_of


class Undo(ExitStack):
    def set(self, owner: Any, attribute: str, value: Any) -> None:
        before = getattr(owner, attribute)
        if before != value:
            setattr(owner, attribute, value)
            self.callback(setattr, owner, attribute, before)

    def temporary(self, collection: Any, block: Any) -> Any:
        """Returns `block`, which is new in a collection of `bpy.data` and will be removed from it."""
        self.callback(collection.remove, block)
        return block

    def link(self, scene: Any, thing: Any) -> None:
        """Puts an object in the scene's top collection too, where no other collection can hide it."""
        if thing not in scene.collection.objects.values():
            scene.collection.objects.link(thing)
            self.callback(scene.collection.objects.unlink, thing)

    def keep_frame(self, scene: Any) -> None:
        """Comes back to the current frame, and to edits of animated objects that have no keyframe yet."""
        for thing in scene.objects:
            for action in actions_of(thing):
                self.keep_values(thing, action)
        self.callback(_return_to_frame, scene, scene.frame_current, scene.frame_subframe)

    def keep_values(self, block: Any, action: Any) -> None:
        """Restores the properties of `block` that playing `action` would overwrite."""
        for path in {curve.data_path for curve in fcurves_of(action)}:
            try:
                self.callback(_assign, block, path, _value_at(block, path))
            except ValueError:
                continue  # An action may name a bone or a modifier that this object lacks.


def go_to_frame(scene: Any, frame: float) -> None:
    whole, part = divmod(frame, 1)
    scene.frame_set(int(whole), subframe=part)


def _return_to_frame(scene: Any, frame: int, subframe: float) -> None:
    if (scene.frame_current, scene.frame_subframe) != (frame, subframe):
        scene.frame_set(frame, subframe=subframe)
    bpy.context.view_layer.update()


def _value_at(block: Any, path: str) -> Any:
    value = block.path_resolve(path)
    is_array = hasattr(value, "__len__") and not isinstance(value, str)
    return tuple(value) if is_array else value


def _assign(block: Any, path: str, value: Any) -> None:
    if _value_at(block, path) == value:
        return
    if path.endswith('"]'):
        owner_path, _, key = path[:-2].rpartition('["')
        owner = block.path_resolve(owner_path) if owner_path else block
        owner[bpy.utils.unescape_identifier(key)] = value
    else:
        owner_path, _, attribute = path.rpartition(".")
        owner = block.path_resolve(owner_path) if owner_path else block
        setattr(owner, attribute, value)
