"""Writes placements' geometry as glTF meshes, sharing all that can be shared."""

from collections.abc import Hashable

import numpy as np

from .arrays import Array, transform_points
from .bake import Baked, Patch
from .geometry import Geometry, Part
from .glb import Glb, Json, y_up
from .gltf_materials import MaterialWriter
from .placements import Placement
from .skins import Influences


class MeshWriter:
    def __init__(self, glb: Glb, baked: Baked) -> None:
        self.glb = glb
        self.baked = baked
        self.materials = MaterialWriter(glb)
        self.meshes: dict[Hashable, int] = {}
        self.shapes: dict[Hashable, Json] = {}
        self.patch_uvs: dict[Patch, int] = {}

    def index(self, placement: Placement, influences: Influences | None = None) -> int:
        pieces: list[tuple[Part, Patch | None]] = []
        for part in placement.geometry.parts:
            pieces += [(part, patch) for patch in self.baked.get((placement, part), [])] or [(part, None)]
        key = (placement.visibility, influences, *pieces)
        if key not in self.meshes:
            primitives = [self._primitive(placement, part, patch, influences) for part, patch in pieces]
            self.meshes[key] = self.glb.add("meshes", {"primitives": primitives})
        return self.meshes[key]

    def _primitive(self, placement: Placement, part: Part, patch: Patch | None, influences: Influences | None) -> Json:
        rows = patch.rows if patch else slice(None)
        key = (part, rows.start, rows.stop, influences)
        if key not in self.shapes:
            self.shapes[key] = self._shape(placement.geometry, part, rows, influences)
        material = self.materials.index(part.surface, placement.visibility, patch.page if patch else None)
        primitive: Json = self.shapes[key] | {"material": material}
        if patch:
            if patch not in self.patch_uvs:
                self.patch_uvs[patch] = self._uvs(patch.uvs.reshape(-1, 2))
            primitive["attributes"] = primitive["attributes"] | {"TEXCOORD_0": self.patch_uvs[patch]}
        return primitive

    def _shape(self, geometry: Geometry, part: Part, rows: slice, influences: Influences | None) -> Json:
        """A primitive without its material or baked UVs. Baked triangles share no corners, so they have no indices."""
        surface = part.surface
        corners = part.triangles[rows].ravel()
        shape: Json = {}
        if not surface.recipe:
            is_used = np.zeros(len(geometry.positions), bool)
            is_used[corners] = True
            shape["indices"] = self.glb.accessor((np.cumsum(is_used) - 1)[corners], "uint32")
            corners = np.flatnonzero(is_used)
        attributes = {
            "POSITION": self.glb.accessor(y_up(geometry.positions[corners]), with_bounds=True),
            "NORMAL": self.glb.accessor(y_up(geometry.normals[corners])),
        }
        if coordinates := surface.coordinates:
            uvs = transform_points(np.array(coordinates.matrix), geometry.layers[coordinates.uv_map][corners])
            attributes["TEXCOORD_0"] = self._uvs(uvs)
        if surface.colour_attribute:
            colours = geometry.layers[surface.colour_attribute][corners]
            if surface.attribute_alpha:
                colours = np.hstack([colours, geometry.layers[surface.attribute_alpha][corners, :1]])
            attributes["COLOR_0"] = self.glb.accessor(np.clip(colours, 0, 1))
        if influences:
            vertices = geometry.vertices[corners]
            for number in range(influences.joints.shape[1] // 4):
                columns = slice(4 * number, 4 * number + 4)
                attributes[f"JOINTS_{number}"] = self.glb.accessor(influences.joints[vertices, columns], "uint16")
                attributes[f"WEIGHTS_{number}"] = self.glb.accessor(influences.weights[vertices, columns])
        return shape | {"attributes": attributes}

    def _uvs(self, uvs: Array) -> int:
        return self.glb.accessor(np.stack([uvs[:, 0], 1 - uvs[:, 1]], axis=1))
