"""Copies an evaluated mesh into arrays, with whatever its materials read from it."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, floats, integers, normalised
from .cycles_values import island_randoms, pointiness
from .shader_inputs import Kind, ShaderInput
from .surface import Surface

# An attribute's property and its width, by its type.
ATTRIBUTE_FIELDS = {
    "FLOAT": ("value", 1),
    "INT": ("value", 1),
    "INT8": ("value", 1),
    "BOOLEAN": ("value", 1),
    "FLOAT2": ("vector", 2),
    "FLOAT_VECTOR": ("vector", 3),
    "FLOAT_COLOR": ("color", 4),
    "BYTE_COLOR": ("color", 4),
}


@dataclass(eq=False)
class Part:
    """The triangles of a mesh that have one material. Each is three indices of face corners."""

    surface: Surface
    triangles: Array


@dataclass(eq=False)
class Geometry:
    """Every array has a row for each face corner (Blender's "loop"), in the object's own space."""

    positions: Array
    normals: Array
    vertices: Array
    # Three columns each. A number is repeated in all three.
    layers: dict[ShaderInput, Array]
    parts: list[Part]

    def digest(self) -> bytes:
        """Equal for meshes that can share. Blender evaluates a copy of a linked mesh for each object that has it."""
        digest = hashlib.sha1(repr([id(part.surface) for part in self.parts]).encode())
        for array in (self.positions, self.normals, *self.layers.values(), *(part.triangles for part in self.parts)):
            digest.update(repr(array.shape).encode())
            digest.update(np.ascontiguousarray(array).data)
        return digest.digest()


def count_triangles(mesh: Any) -> int:
    return len(mesh.loops) - 2 * len(mesh.polygons)


def used_slots(mesh: Any, count: int) -> Array:
    """Each face's material slot, out of `count`."""
    slots: Array = np.clip(integers(mesh.polygons, "material_index"), 0, count - 1)
    return slots


def read_geometry(mesh: Any, face_slots: Array, surfaces: dict[int, Surface]) -> Geometry:
    mesh.calc_loop_triangles()
    triangles = integers(mesh.loop_triangles, "loops", 3)
    slots = np.repeat(face_slots, integers(mesh.polygons, "loop_total") - 2)
    parts = [Part(surface, triangles[slots == slot]) for slot, surface in surfaces.items()]
    vertices = integers(mesh.loops, "vertex_index")
    positions = np.nan_to_num(floats(mesh.vertices, "co", 3), posinf=0, neginf=0)[vertices]
    geometry = Geometry(positions, _corner_normals(mesh), vertices, {}, parts)
    reads = {read for surface in surfaces.values() for read in surface.inputs if read.kind.is_of_mesh}
    for read in sorted(reads, key=lambda read: read.attribute):
        layer = np.nan_to_num(_layer(mesh, geometry, read)).astype(np.float32)
        geometry.layers[read] = np.broadcast_to(layer, positions.shape)
    return geometry


def _corner_normals(mesh: Any) -> Array:
    if hasattr(mesh, "calc_normals_split"):
        mesh.calc_normals_split()
        normals = floats(mesh.loops, "normal", 3)
    else:
        normals = floats(mesh.corner_normals, "vector", 3)
    normals = normalised(np.nan_to_num(normals))
    normals[~normals.any(axis=1)] = (0, 0, 1)
    return normals


def _layer(mesh: Any, geometry: Geometry, read: ShaderInput) -> Array:
    """One or three columns."""
    match read.kind:
        case Kind.LOCAL_POSITION:
            return geometry.positions
        case Kind.LOCAL_NORMAL:
            return geometry.normals
        case Kind.GENERATED:
            return _generated(mesh)[geometry.vertices]
        case Kind.POINTINESS:
            return pointiness(mesh)[geometry.vertices, None]
        case Kind.ISLAND_RANDOM:
            return island_randoms(mesh)[geometry.vertices, None]
    name = read.name or _default_name(mesh, read.kind)
    values = _attribute(mesh, name, geometry.vertices)
    if read.kind in (Kind.ATTRIBUTE_ALPHA, Kind.COLOURS_ALPHA):
        return values[:, 3:] if values.shape[1] == 4 else np.ones((1, 1))
    return np.pad(values, ((0, 0), (0, 1))) if values.shape[1] == 2 else values[:, :3]


def _generated(mesh: Any) -> Array:
    """Where each vertex was before it was deformed, in a texture space that runs from 0 to 1."""
    space = mesh.texture_mesh or mesh
    size = np.array(space.texspace_size)
    offsets = floats(mesh.vertices, "undeformed_co", 3) - np.array(space.texspace_location)
    generated: Array = offsets / (2 * np.where(size == 0, 1, size)) + 0.5
    return generated


def _default_name(mesh: Any, kind: Kind) -> str:
    if kind == Kind.UV:
        # A UV map that geometry nodes made may not be marked for rendering.
        marked = [layer for layer in mesh.uv_layers if layer.active_render] or mesh.uv_layers
        return str(marked[0].name) if marked else ""
    colours = mesh.color_attributes
    if kind in (Kind.COLOURS, Kind.COLOURS_ALPHA) and colours:
        return str(colours[min(max(colours.render_color_index, 0), len(colours) - 1)].name)
    return ""


def _attribute(mesh: Any, name: str, vertices: Array) -> Array:
    """Zero if there is no such attribute, as in Cycles."""
    if name in mesh.uv_layers:
        return floats(mesh.uv_layers[name].data, "uv", 2)
    attribute = mesh.attributes.get(name)
    if not attribute or attribute.data_type not in ATTRIBUTE_FIELDS:
        return np.zeros((1, 1))
    values = floats(attribute.data, *ATTRIBUTE_FIELDS[attribute.data_type])
    match attribute.domain:
        case "POINT":
            return values[vertices]
        case "FACE":
            return np.repeat(values, integers(mesh.polygons, "loop_total"), axis=0)
        case "CORNER":
            return values
    return np.zeros((1, 1))
