"""Imports FBX, Collada, PLY, STL and USD into an empty scene."""

import os
from typing import Any

import bpy
import numpy

from .problems import ReadError

USD = ["wm.usd_import"]
# The operators that may read each format; the first that this Blender has is used.
IMPORTERS = {
    ".fbx": ["import_scene.fbx", "wm.fbx_import"],
    ".dae": ["wm.collada_import"],
    ".ply": ["wm.ply_import", "import_mesh.ply"],
    ".stl": ["wm.stl_import", "import_mesh.stl"],
    ".usd": USD,
    ".usda": USD,
    ".usdc": USD,
    ".usdz": USD,
}
# In these, a mesh's colours multiply its materials', though Blender's importers leave them unconnected.
TINTED_BY_VERTICES = (".fbx", ".dae")
# Each is passed to the importers that know it. Searching for pictures would walk whole folders.
OPTIONS = {"use_image_search": False, "import_usd_preview": True}


def import_model(path: str, extension: str) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)
    operator = next(filter(None, map(_operator, IMPORTERS[extension])), None)
    if not operator:
        raise ReadError(
            f"this Blender has no importer for `{extension}`",
            "convert the model to `.glb`, or point `BLENDER_BIN` at a Blender that has one",
        )
    # The importers of Blender 3.4 use an alias that numpy 1.24 lacks.
    vars(numpy).setdefault("bool", bool)
    known = operator.get_rna_type().properties.keys()
    fix = "export it again, or convert it to `.glb`"
    try:
        outcome = operator(filepath=path, **{key: value for key, value in OPTIONS.items() if key in known})
    except RuntimeError as failure:
        raise ReadError(f"Blender cannot import it: {last_line(failure, path)}", fix) from failure
    if "FINISHED" not in outcome:
        raise ReadError("Blender cannot import it", fix)
    if ranges := [action.frame_range for action in bpy.data.actions]:
        bpy.context.scene.frame_start = round(min(first for first, _ in ranges))
        bpy.context.scene.frame_end = round(max(last for _, last in ranges))
    for mesh in bpy.data.meshes:
        if mesh.color_attributes and not any(mesh.materials):
            mesh.materials.clear()
            mesh.materials.append(_material_showing(mesh.color_attributes[0].name))


def last_line(failure: Exception, path: str) -> str:
    """What an operator's failure says, without its traceback or the file's folder."""
    lines = [line for line in str(failure).splitlines() if line.strip() and not line.startswith("Location:")]
    line = lines[-1] if lines else "it gave no reason"
    line = line.removeprefix("Error: ").replace(path, os.path.basename(path)).strip().rstrip(".")
    return line[:1].lower() + line[1:]


def _operator(name: str) -> Any:
    group, _, member = name.partition(".")
    operator = getattr(getattr(bpy.ops, group), member)
    try:
        operator.get_rna_type()
    except KeyError:
        return None
    return operator


def _material_showing(attribute: str) -> Any:
    material = bpy.data.materials.new(attribute)
    if not material.node_tree:
        material.use_nodes = True
    tree = material.node_tree
    colours = tree.nodes.new("ShaderNodeVertexColor")
    colours.layer_name = attribute
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    tree.links.new(colours.outputs["Color"], shader.inputs["Base Color"])
    return material
