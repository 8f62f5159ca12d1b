"""Reads a GLB back, and answers questions about it in Blender's own axes."""

import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from mathutils import Matrix, Quaternion, Vector
from x7gpu_scene.arrays import Array

DTYPES = {5123: "u2", 5125: "u4", 5126: "f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


@dataclass
class Drawn:
    """A primitive in the world. The arrays are triangles by corners by components."""

    # The named nodes above it, outermost first.
    path: list[str]
    material: dict[str, Any]
    positions: Array
    attributes: dict[str, Array]
    is_mirrored: bool


@dataclass
class Seen:
    """Linear values."""

    colour: Array
    emission: Array
    alpha: float


class Model:
    def __init__(self, glb: bytes) -> None:
        (length,) = struct.unpack_from("<I", glb, 12)
        self.json = json.loads(glb[20 : 20 + length])
        self.binary = glb[28 + length :]
        self.pictures: dict[int, Array] = {}
        self.drawn = self.posed()

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"] :][: view["byteLength"]]

    def accessor(self, index: int) -> Array:
        accessor = self.json["accessors"][index]
        values = np.frombuffer(self.view(accessor["bufferView"]), DTYPES[accessor["componentType"]])
        return values.reshape(accessor["count"], WIDTHS[accessor["type"]])

    def animation(self, name: str) -> Any:
        return next(animation for animation in self.json["animations"] if animation["name"] == name)

    def posed(self, clip: str | None = None, key: int = 0) -> list[Drawn]:
        """What is drawn at rest, or at one of a clip's keys. What has a scale of zero is left out."""
        nodes = [dict(node) for node in self.json["nodes"]]
        animation = self.animation(clip) if clip else {"channels": []}
        for channel in animation["channels"]:
            values = self.accessor(animation["samplers"][channel["sampler"]]["output"])
            nodes[channel["target"]["node"]][channel["target"]["path"]] = values[key]
        worlds = {}
        paths = {}
        waiting: list[tuple[int, Array, list[str]]] = [
            (root, np.identity(4), []) for root in self.json["scenes"][0]["nodes"]
        ]
        for index, above, path in waiting:
            node = nodes[index]
            worlds[index] = above @ _local_matrix(node)
            paths[index] = [*path, node["name"]] if "name" in node else path
            waiting += [(child, worlds[index], paths[index]) for child in node.get("children", [])]
        meshes = [index for index in worlds if "mesh" in nodes[index] and worlds[index][:3, :3].any()]
        return [drawn for index in meshes for drawn in self._primitives(index, worlds, paths[index])]

    def _primitives(self, index: int, worlds: dict[int, Array], path: list[str]) -> Iterator[Drawn]:
        node = self.json["nodes"][index]
        for primitive in self.json["meshes"][node["mesh"]]["primitives"]:
            corners = self.accessor(primitive["indices"]).ravel() if "indices" in primitive else slice(None)
            values = {name: self.accessor(each)[corners] for name, each in primitive["attributes"].items()}
            matrices = worlds[index]
            if "skin" in node:
                skin = self.json["skins"][node["skin"]]
                binds = self.accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
                joints = np.array([worlds[joint] for joint in skin["joints"]]) @ binds
                matrices = (joints[values["JOINTS_0"]] * values["WEIGHTS_0"][..., None, None]).sum(axis=1)
            points = (matrices @ np.pad(values["POSITION"], ((0, 0), (0, 1)), constant_values=1)[..., None])[..., 0]
            yield Drawn(
                path=path,
                material=self.json["materials"][primitive["material"]],
                positions=(points[:, [0, 2, 1]] * (1, -1, 1)).reshape(-1, 3, 3),
                attributes={name: each.reshape(-1, 3, each.shape[1]) for name, each in values.items()},
                is_mirrored=bool(np.linalg.det(worlds[index]) < 0),
            )

    def owners(self) -> list[str]:
        return sorted(drawn.path[-1] for drawn in self.drawn)

    def triangles(self) -> int:
        return sum(len(drawn.positions) for drawn in self.drawn)

    def picture(self, texture: dict[str, int]) -> Array:
        """Rows of bytes, top first. Only unfiltered PNG files are understood."""
        image = self.json["textures"][texture["index"]]["source"]
        if image not in self.pictures:
            png = self.view(self.json["images"][image]["bufferView"])
            width, height = struct.unpack_from(">II", png, 16)
            rows = np.frombuffer(zlib.decompress(png[41:-16]), np.uint8).reshape(height, -1)
            self.pictures[image] = rows[:, 1:].reshape(height, width, -1)
        return self.pictures[image]

    def texels(self, texture: dict[str, int] | None, uvs: Array) -> Array:
        """The nearest to each UV, as linear RGBA."""
        result = np.ones((*uvs.shape[:-1], 4))
        if texture:
            picture = self.picture(texture)
            height, width, channels = picture.shape
            places = np.floor(uvs * (width, height)).astype(int)
            result[..., :channels] = picture[places[..., 1] % height, places[..., 0] % width] / 255
            result[..., :3] = linear(result[..., :3])
        return result

    def seen_at(self, x: float, y: float) -> Seen | None:
        """Looking straight down."""
        hits = [hit for drawn in self.drawn for hit in _hits(drawn, x, y)]
        if not hits:
            return None
        _, material, values = max(hits, key=lambda hit: hit[0])
        uv = values.get("TEXCOORD_0", np.zeros(2))
        base = material["pbrMetallicRoughness"]
        colour = self.texels(base.get("baseColorTexture"), uv) * base["baseColorFactor"]
        tint = values.get("COLOR_0", np.ones(3))
        colour[: len(tint)] *= tint
        strength = material.get("extensions", {}).get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        emission = self.texels(material.get("emissiveTexture"), uv)[:3] * material.get("emissiveFactor", 0) * strength
        return Seen(colour[:3], emission, colour[3] if "alphaMode" in material else 1)


def linear(encoded: Array) -> Array:
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def bounds(drawn: list[Drawn]) -> Array:
    points = np.concatenate([each.positions.reshape(-1, 3) for each in drawn])
    return np.array([points.min(axis=0), points.max(axis=0)])


def _hits(drawn: Drawn, x: float, y: float) -> Iterator[tuple[float, Any, dict[str, Array]]]:
    corners = drawn.positions[..., :2] - (x, y)
    following = np.roll(corners, -1, axis=1)
    opposite = np.roll(corners, -2, axis=1)
    areas = following[..., 0] * opposite[..., 1] - following[..., 1] * opposite[..., 0]
    is_inside = ((areas >= 0).all(axis=1) | (areas <= 0).all(axis=1)) & (np.abs(areas.sum(axis=1)) > 1e-9)
    for row in np.flatnonzero(is_inside):
        weights = areas[row] / areas[row].sum()
        values = {name: weights @ each[row] for name, each in drawn.attributes.items()}
        yield float(weights @ drawn.positions[row, :, 2]), drawn.material, values


def _local_matrix(node: dict[str, Any]) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"]).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    translation = Vector(node.get("translation", (0, 0, 0)))
    return np.array(Matrix.LocRotScale(translation, Quaternion((w, x, y, z)), Vector(node.get("scale", (1, 1, 1)))))
