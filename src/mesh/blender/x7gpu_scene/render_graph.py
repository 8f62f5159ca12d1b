"""Gets at the dependency graph of a final render.

Scripts are normally given the viewport's graph, which has the viewport's modifiers, visibility and particle counts.
Only a render engine is handed the other. So this registers an engine that draws nothing, and renders with it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import bpy

from .undo import Undo

ENGINE = "X7GPU_SCENE_READER"
T = TypeVar("T")


def with_render_graph(scene: Any, view_layer: Any, visit: Callable[[Any], T]) -> T:
    """Calls `visit` with the graph. Evaluated data is freed afterwards, so `visit` must return none of it."""
    results: list[T] = []
    failures: list[Exception] = []

    class Engine(bpy.types.RenderEngine):  # type: ignore[misc]
        bl_idname = ENGINE
        bl_label = "x7gpu"
        bl_use_shading_nodes_custom = False

        def render(self, depsgraph: Any) -> None:
            try:
                results.append(visit(depsgraph))
            except Exception as failure:  # noqa: BLE001 (Blender would only print it)
                failures.append(failure)

    with Undo() as undo:
        bpy.utils.register_class(Engine)
        undo.callback(bpy.utils.unregister_class, Engine)
        _prepare(scene, view_layer, undo)
        bpy.ops.render.render(scene=scene.name, layer=view_layer.name)
    if failures:
        raise failures[0]
    return results[0]


def _prepare(scene: Any, view_layer: Any, undo: Undo) -> None:
    if not any(image.type == "RENDER_RESULT" for image in bpy.data.images):
        undo.callback(_remove_render_result)
    if not scene.camera or scene.camera.type != "CAMERA":
        lens = undo.temporary(bpy.data.cameras, bpy.data.cameras.new("x7gpu"))
        undo.set(scene, "camera", undo.temporary(bpy.data.objects, bpy.data.objects.new("x7gpu", lens)))
    undo.set(view_layer, "use", True)
    undo.set(scene.render, "engine", ENGINE)
    undo.set(scene.render, "resolution_x", 4)
    undo.set(scene.render, "resolution_y", 4)
    undo.set(scene.render, "resolution_percentage", 100)
    for switch in ("border", "compositing", "sequencer", "freestyle", "multiview", "stamp", "persistent_data"):
        undo.set(scene.render, f"use_{switch}", False)


def _remove_render_result() -> None:
    for image in [image for image in bpy.data.images if image.type == "RENDER_RESULT"]:
        image.user_clear()
        bpy.data.images.remove(image)
