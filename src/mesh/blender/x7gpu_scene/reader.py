"""Reads the open scene, step by step."""

from dataclasses import asdict
from typing import Any

import bpy

from .bake import bake
from .clip_losses import check_clip
from .clip_movements import movements
from .clips import clip_names
from .glb import Glb, Json
from .gltf_animations import write_animations
from .gltf_meshes import MeshWriter
from .gltf_nodes import NodeWriter
from .importers import TINTED_BY_VERTICES
from .keyed_frames import keyed_part
from .placements import Collector, Placement, Settings
from .problems import Findings, Problem, ReadError, listed
from .render_graph import with_render_graph
from .request import Request, Result
from .sampling import Motion, sample
from .scene_losses import check_drivers, check_scene, is_from_before_280
from .selection import Selection, reveal, select, unhide
from .skins import armature_modifiers, check_skin
from .undo import Undo, go_to_frame
from .undrawn import check_shown, obstacles

SHAPED_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


def read_scene(request: Request) -> Result:
    """What a final render of the open scene would see. The scene is left as it was found."""
    findings = Findings()
    result = Result()
    try:
        with Undo() as undo:
            result.glb = _read(bpy.context.scene, request, findings, undo)
    except ReadError as failure:
        result.error = failure.problem
    result.warnings = findings.warnings()
    result.used_files = sorted(findings.used_files)
    result.is_baked = findings.is_baked
    return result


def _read(scene: Any, request: Request, findings: Findings, undo: Undo) -> bytes:
    for thing in scene.objects:
        if thing.mode == "EDIT":
            thing.update_from_editmode()
    undo.keep_frame(scene)
    if request.frame is not None:
        bpy.context.evaluated_depsgraph_get()  # Only once this is made do keyframes reach the original data.
        go_to_frame(scene, request.frame)
    selection = select(scene, request, findings)
    check_scene(scene, selection.view_layer, findings)
    motion = sample(scene, request, selection)
    skins = motion.skins()
    placements = _collect(scene, request, selection, motion, findings) if request.needs_faces else []
    check_drivers(findings)
    if request.needs_faces:
        check_shown(request.show, scene, selection, placements, findings)
    undrawn = obstacles(scene, selection, placements, findings)
    if request.needs_faces and not placements:
        raise _nothing_rendered(scene, selection, [undrawn[name] for name in request.show if name in undrawn])
    for thing in skins.keys() & {placement.owner for placement in placements}:
        check_skin(thing, findings)
    for clip in motion.clips:
        check_clip(clip, {(placement.owner, placement.source) for placement in placements}, set(skins), findings)

    glb = Glb()
    nodes = NodeWriter(glb, MeshWriter(glb, bake(placements, request, findings)), motion, skins)
    for placement in placements:
        nodes.place(placement)
    if not request.needs_faces:
        nodes.add_skeletons()
    glb.document["scene"] = glb.add("scenes", {"nodes": nodes.roots})
    fps = scene.render.fps / scene.render.fps_base
    write_animations(glb, nodes, clip_names(), fps)
    timeline = _timeline(scene, placements) | {"fps": fps, "movements": movements(scene)}
    timeline["obstacles"] = {name: asdict(problem) for name, problem in undrawn.items()}
    if any(clip.playing.is_whole_scene for clip in motion.clips):
        timeline["keyed_seconds"] = [frame / fps for frame in keyed_part(scene)]
    glb.extend(glb.document, "X7GPU_timeline", timeline)
    return glb.to_bytes()


def _timeline(scene: Any, placements: list[Placement]) -> Json:
    """What `x7gpu check` tells of the scene, so that nobody has to open it to write a config."""
    drawn = {thing for placement in placements for thing in (placement.owner, placement.source)}
    frames = {
        "current": scene.frame_current + scene.frame_subframe,
        "first": scene.frame_start,
        "last": scene.frame_end,
    }
    return {"frames": frames, "hidden": sorted(thing.name for thing in _shaped(scene) - drawn)}


def _shaped(scene: Any) -> set[Any]:
    return {thing for thing in scene.objects if thing.type in SHAPED_TYPES or thing.instance_collection}


def _collect(scene: Any, request: Request, selection: Selection, motion: Motion, findings: Findings) -> list[Placement]:
    skins = motion.skins()
    settings = Settings(
        selection=selection,
        is_eevee="EEVEE" in scene.render.engine,
        has_holdouts=not is_from_before_280(),
        skinned=set(skins),
        moving=motion.moving(),
        retextured=request.retextured,
        is_tinted_by_vertices=request.file.lower().endswith(TINTED_BY_VERTICES),
    )
    with Undo() as undo:
        reveal(scene, selection.shown, undo)
        unhide(motion.shown_at_rest, undo)
        for thing in skins:
            undo.set(armature_modifiers(thing)[0], "show_render", False)
        return with_render_graph(
            scene, selection.view_layer, lambda depsgraph: Collector(depsgraph, settings, findings).collect()
        )


def _nothing_rendered(scene: Any, selection: Selection, of_shown: list[Problem]) -> ReadError:
    """`of_shown` says why what `show` names is not drawn."""
    if of_shown:
        return ReadError(f"nothing is rendered: {of_shown[0].cause}", of_shown[0].fix)
    start = f"nothing is rendered at frame {scene.frame_current + scene.frame_subframe:g}"
    shaped = _shaped(scene)
    if not shaped:
        return ReadError(
            f"{start}: the scene `{scene.name}` has no mesh, curve or text",
            "save the file with the model's scene active",
        )
    left = shaped - selection.hidden.objects
    if not left:
        return ReadError(f"{start}: `hide` leaves out every object", "take some names out of `hide`")
    rendered = set(_rendered_objects(selection.view_layer.layer_collection)) | selection.shown.objects
    if hidden := left - rendered:
        return ReadError(
            f"{start}: the file hides {listed(thing.name for thing in hidden)} from renders",
            "name what is wanted in `show`, or choose another `frame`",
        )
    return ReadError(
        f"{start}: there are no faces of any size in {listed(thing.name for thing in left)}",
        "give curves a bevel and meshes faces, or choose another `frame`",
    )


def _rendered_objects(layer_collection: Any) -> list[Any]:
    if layer_collection.exclude or layer_collection.collection.hide_render:
        return []
    own = [thing for thing in layer_collection.collection.objects if not thing.hide_render]
    return own + [thing for child in layer_collection.children for thing in _rendered_objects(child)]
