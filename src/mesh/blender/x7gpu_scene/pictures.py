"""Recognises a plain picture: one whose file x7gpu can sample just as Blender does."""

import os
from dataclasses import dataclass
from typing import Any

from mathutils import Euler, Matrix, Vector

from .files import resolved
from .shader_inputs import Kind, ShaderInput, read_by_output
from .sockets import Links, Plug

# glTF's codes, by the node's extension.
WRAPS = {"REPEAT": 10497, "EXTEND": 33071, "MIRROR": 33648}
SIGNATURES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"BM": "image/bmp",
    b"II*\0": "image/tiff",
    b"MM\0*": "image/tiff",
    b"RIFF": "image/webp",
}


@dataclass(frozen=True)
class Coordinates:
    uv_map: ShaderInput
    # The rows of a 4x4 matrix, from Mapping nodes.
    matrix: tuple[tuple[float, ...], ...]


# The mesh's own UV map, as it is.
MESH_UVS = Coordinates(ShaderInput(Kind.UV), tuple(map(tuple, Matrix.Identity(4))))


@dataclass(frozen=True)
class Picture:
    image: Any
    coordinates: Coordinates
    wrap: int
    mime_type: str

    def is_laid_like(self, other: "Picture | None") -> bool:
        """Whether both put the same texels in the same places. Importers load a file a second time for its alpha."""
        if not other or (self.coordinates, self.wrap) != (other.coordinates, other.wrap):
            return False
        return self.image == other.image or file_bytes(self.image) == file_bytes(other.image)


def plain_picture(links: Links, plug: Plug, output: str, is_data: bool = False) -> Picture | None:
    """The picture whose "Color" or "Alpha" `output` reaches an input unchanged. Its colours are sRGB, or else data."""
    source = links.source(plug)
    node = source.node
    if not source.socket.is_output or node.type != "TEX_IMAGE" or source.socket.name != output or not node.image:
        return None
    if source.types - {source.socket.type, "SHADER"}:
        return None
    image = node.image.original
    space = image.colorspace_settings
    is_in_wanted_space = space.is_data if is_data else space.name == "sRGB"
    if image.source != "FILE" or image.is_dirty or (output == "Color" and not is_in_wanted_space):
        return None
    if image.alpha_mode == "PREMUL" or (output == "Alpha" and image.alpha_mode == "NONE"):
        return None
    if node.projection != "FLAT" or node.extension not in WRAPS or _has_own_mapping(node):
        return None
    coordinates = _coordinates(links, source.input("Vector"))
    mime_type = _mime_type(image)
    if not coordinates or not mime_type:
        return None
    return Picture(image, coordinates, WRAPS[node.extension], mime_type)


def file_bytes(image: Any, most: int | None = None) -> bytes:
    if image.packed_file:
        return bytes(image.packed_file.data[:most])
    with open(resolved(image), "rb") as file:
        return file.read(most)


def _mime_type(image: Any) -> str | None:
    start = file_bytes(image, 12)
    for signature, mime_type in SIGNATURES.items():
        if start.startswith(signature) and not start.endswith(b"AVI "):
            return mime_type
    # TGA has no signature.
    return "image/x-tga" if os.path.splitext(image.filepath)[1].lower() == ".tga" else None


def _has_own_mapping(node: Any) -> bool:
    """Texture nodes have a second mapping, in the side bar."""
    mapping = node.texture_mapping
    is_moved = any(mapping.translation) or any(mapping.rotation) or tuple(mapping.scale) != (1, 1, 1)
    return is_moved or (mapping.mapping_x, mapping.mapping_y) != ("X", "Y")


def _coordinates(links: Links, plug: Plug) -> Coordinates | None:
    matrix = Matrix.Identity(4)
    source = links.source(plug)
    if source.socket == plug.socket:
        return MESH_UVS
    while source.socket.is_output and source.types == {"VECTOR"}:
        read = read_by_output(source.socket)
        if read and read.kind in (Kind.UV, Kind.ATTRIBUTE):
            return Coordinates(read, tuple(map(tuple, matrix)))
        mapping = _mapping(links, source) if source.node.type == "MAPPING" else None
        if mapping is None:
            break
        matrix = matrix @ mapping
        source = links.source(source.input("Vector"))
    return None


def _mapping(links: Links, plug: Plug) -> Any:
    """The matrix of a Mapping node, or None if it is not a constant one."""
    kind = plug.node.vector_type
    location = links.constant(plug.input("Location")) if kind in ("POINT", "TEXTURE") else (0, 0, 0)
    rotation = links.constant(plug.input("Rotation"))
    scale = links.constant(plug.input("Scale"))
    if kind == "NORMAL" or location is None or rotation is None or scale is None:
        return None
    matrix = Matrix.LocRotScale(Vector(location), Euler(rotation), Vector(scale))
    return matrix.inverted(None) if kind == "TEXTURE" else matrix
