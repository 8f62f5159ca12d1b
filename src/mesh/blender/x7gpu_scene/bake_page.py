"""Has Cycles bake one page of an atlas.

Each bake has a fixed cost, and Blender bakes one object at a time. So all the triangles of a page are gathered into
one mesh, in a scene of its own.
"""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from .arrays import Array, normalised, transform_normals, transform_points
from .atlas import Layout
from .bake_material import ChannelMaterials
from .geometry import Part
from .placements import Placement
from .shader_inputs import Kind, ShaderInput
from .surface import Channel, Recipe


@dataclass
class Piece:
    """Some triangles of a part, as they look in one placement."""

    placement: Placement
    part: Part
    recipe: Recipe
    rows: slice

    @property
    def corners(self) -> Array:
        return self.part.triangles[self.rows].ravel()


def bake_page(pieces: list[Piece], layout: Layout) -> dict[Channel, Array]:
    """Rows by columns by linear red, green and blue, bottom row first, for each channel that any piece needs."""
    recipes = list({id(piece.recipe): piece.recipe for piece in pieces}.values())
    slots = {id(recipe): slot for slot, recipe in enumerate(recipes)}
    made: list[Any] = []
    try:
        mesh = bpy.data.meshes.new("x7gpu")
        made.append(mesh)
        for _ in recipes:
            mesh.materials.append(None)
        _fill_mesh(mesh, pieces, layout)
        face_slots = [np.full(len(piece.corners) // 3, slots[id(piece.recipe)], np.int32) for piece in pieces]
        mesh.polygons.foreach_set("material_index", np.concatenate(face_slots))
        thing = bpy.data.objects.new("x7gpu", mesh)
        made.append(thing)
        image = bpy.data.images.new("x7gpu", layout.width, layout.height, alpha=True, float_buffer=True, is_data=True)
        made.append(image)
        scene = bpy.data.scenes.new("x7gpu")
        made.append(scene)
        _set_up(scene, thing)
        baked = {}
        for channel in Channel:
            if any(channel in recipe.channels for recipe in recipes):
                materials = ChannelMaterials(channel, image, made)
                for slot, recipe in enumerate(recipes):
                    mesh.materials[slot] = materials.copy(recipe)
                baked[channel] = _bake(scene, thing, image)
        return baked
    finally:
        bpy.data.batch_remove(made)


def _set_up(scene: Any, thing: Any) -> None:
    scene.render.engine = "CYCLES"
    scene.frame_current = bpy.context.scene.frame_current
    scene.frame_subframe = bpy.context.scene.frame_subframe
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    scene.cycles.use_adaptive_sampling = False
    scene.cycles.tile_size = 8192  # A page of more than one tile would pass through a temporary file.
    scene.collection.objects.link(thing)


def _bake(scene: Any, thing: Any, image: Any) -> Array:
    selected = {"active_object": thing, "object": thing, "selected_objects": [thing]}
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], **selected):
        bpy.ops.object.bake(type="EMIT", margin=2, margin_type="EXTEND", use_clear=True)
    width, height = image.size
    texels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(texels)
    return np.nan_to_num(texels.reshape(height, width, 4)[..., :3], posinf=0, neginf=0)


def _fill_mesh(mesh: Any, pieces: list[Piece], layout: Layout) -> None:
    """No two triangles share a vertex."""
    positions = _side_by_side([piece.placement.geometry.positions[piece.corners] for piece in pieces])
    count = len(positions)
    mesh.vertices.add(count)
    mesh.vertices.foreach_set("co", positions.ravel())
    mesh.loops.add(count)
    mesh.loops.foreach_set("vertex_index", np.arange(count, dtype=np.int32))
    mesh.polygons.add(count // 3)
    mesh.polygons.foreach_set("loop_start", np.arange(0, count, 3, dtype=np.int32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(count // 3, 3, np.int32))
    mesh.update(calc_edges=True)
    mesh.uv_layers.new(do_init=False).data.foreach_set("uv", layout.uvs.ravel())
    for read in {read for piece in pieces for read in piece.part.surface.inputs}:
        values = np.concatenate([_values(piece, read) for piece in pieces], dtype=np.float32)
        mesh.attributes.new(read.attribute, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", values.ravel())
    needs_normals = any(piece.recipe.has_box_projection for piece in pieces)
    mesh.polygons.foreach_set("use_smooth", np.full(count // 3, needs_normals))
    if needs_normals:
        if hasattr(mesh, "use_auto_smooth"):
            mesh.use_auto_smooth = True
        normals = np.concatenate([piece.placement.geometry.normals[piece.corners] for piece in pieces])
        mesh.normals_split_custom_set(normals.tolist())


def _side_by_side(pieces: list[Array]) -> Array:
    """Moves pieces apart, so that nodes which trace rays do not see one from another.

    Each keeps the axes of its own object, by which box projection goes.
    """
    spacing = 2 * max(float(np.ptp(positions, axis=0).max()) for positions in pieces) + 2
    side = int(np.ceil(np.sqrt(len(pieces))))
    moved = [
        positions - positions.min(axis=0) + spacing * np.array([*divmod(index, side), 0])
        for index, positions in enumerate(pieces)
    ]
    return np.concatenate(moved, dtype=np.float32)


def _values(piece: Piece, read: ShaderInput) -> Array:
    """A row of three for each corner."""
    placement = piece.placement
    geometry = placement.geometry
    corners = piece.corners
    if read not in piece.part.surface.inputs:
        return np.zeros((len(corners), 3))
    if read.kind.is_of_mesh:
        return geometry.layers[read][corners]
    if read.kind.is_of_placement:
        return np.broadcast_to(placement.values[read], (len(corners), 3))
    if read.kind == Kind.NORMAL:
        return transform_normals(placement.matrix, geometry.normals[corners])
    positions = geometry.positions[corners]
    if read.kind == Kind.TRUE_NORMAL:
        across = normalised(np.cross(positions[1::3] - positions[::3], positions[2::3] - positions[::3]))
        return np.repeat(transform_normals(placement.matrix, across), 3, axis=0)
    if read.kind == Kind.POSITION_IN_OBJECT:
        return transform_points(piece.recipe.spaces[read.name] @ placement.matrix, positions)
    return transform_points(placement.matrix, positions)
