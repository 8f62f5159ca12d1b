"""Chooses the view layer, and applies a request's `show` and `hide`."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import bpy

from .keyframes import curves_driving
from .problems import Findings, ReadError, listed
from .request import Request
from .undo import Undo


@dataclass
class Named:
    """The objects and collections that some names stand for, with all that is under them."""

    objects: set[Any]
    collections: set[Any]


@dataclass
class Selection:
    view_layer: Any
    shown: Named
    hidden: Named

    def is_forced(self, thing: Any) -> bool:
        return thing in self.shown.objects or thing in self.hidden.objects


def select(scene: Any, request: Request, findings: Findings) -> Selection:
    return Selection(_view_layer(scene, findings), look_up(request.show, "show"), look_up(request.hide, "hide"))


def reveal(scene: Any, shown: Named, undo: Undo) -> None:
    """Makes Blender render what is shown. What is hidden needs no change: it is skipped while reading."""
    for collection in shown.collections:
        undo.set(collection, "hide_render", False)
    unhide(shown.objects, undo)
    for thing in scene.objects.values():
        if thing in shown.objects:
            undo.link(scene, thing)


def unhide(things: Iterable[Any], undo: Undo) -> None:
    for thing in things:
        for curve in curves_driving(thing):
            if curve.data_path == "hide_render":
                undo.set(curve, "mute", True)
        undo.set(thing, "hide_render", False)


def _view_layer(scene: Any, findings: Findings) -> Any:
    active = bpy.context.view_layer
    enabled = [layer for layer in scene.view_layers if layer.use]
    chosen = active if active.use or not enabled else enabled[0]
    others = [layer.name for layer in enabled if layer != chosen]
    if others and not scene.render.use_single_layer:
        findings.warn(
            f"only the view layer `{chosen.name}` is drawn, and not {listed(others)}",
            "save the file with the wanted layer active, and turn off Use for Rendering in the others",
        )
    return chosen


def look_up(names: list[str], key: str) -> Named:
    found = Named(set(), set())
    for name in names:
        things = [thing for thing in bpy.data.objects if thing.name == name]
        collections = [collection for collection in bpy.data.collections if collection.name == name]
        if not things and not collections:
            raise _unknown(name, key)
        for thing in things:
            found.objects.update([thing, *thing.children_recursive])
        for collection in collections:
            found.collections.update([collection, *collection.children_recursive])
            found.objects.update(collection.all_objects)
    return found


def _unknown(name: str, key: str) -> ReadError:
    known = sorted({*bpy.data.objects.keys(), *bpy.data.collections.keys()})
    close = [other for other in known if other.lower() == name.lower()] + difflib.get_close_matches(name, known)
    if close:
        fix = f"check the spelling: the file has {listed(close)}"
    elif known:
        fix = f"use a name from the file, which has {listed(known)}"
    else:
        fix = "remove the name"
    return ReadError(f"`{key}` names `{name}`, which is neither an object nor a collection", fix)
