"""Recognises a normal map that glTF can hold: a plain picture, in tangent space."""

import os
from dataclasses import dataclass

from .files import resolved
from .lobes import Leaf
from .pictures import Picture, plain_picture
from .sockets import Links


@dataclass(frozen=True)
class NormalMap:
    picture: Picture
    strength: float


def plain_normal_map(links: Links, leaves: list[Leaf]) -> NormalMap | None:
    """That of a lone Principled BSDF. A model can be drawn without it, so a missing picture is no error."""
    if len(leaves) != 1 or leaves[0].plug.node.type != "BSDF_PRINCIPLED" or not leaves[0].lobe.colour:
        return None
    source = links.source(leaves[0].plug.input("Normal"))
    node = source.node
    if node.type != "NORMAL_MAP" or node.space != "TANGENT" or getattr(node, "convention", "OPENGL") != "OPENGL":
        return None
    image = getattr(links.source(source.input("Color")).node, "image", None)
    if not image or not (image.original.packed_file or os.path.isfile(resolved(image.original))):
        return None
    picture = plain_picture(links, source.input("Color"), "Color", is_data=True)
    strength = links.constant(source.input("Strength"))
    if not picture or strength is None:
        return None
    # The node takes its tangents from one UV map, and the picture may be laid by another.
    if len({node.uv_map, picture.coordinates.uv_map.name} - {""}) > 1:
        return None
    return NormalMap(picture, max(strength[0], 0))
