"""What a material looks like: constants, a plain picture or colour attribute, or channels to bake."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np

from .arrays import Array
from .normal_maps import NormalMap
from .pictures import MESH_UVS, Coordinates, Picture
from .shader_inputs import Kind, ShaderInput
from .sockets import BLACK, Colour


class Channel(Enum):
    COLOUR = "colour"
    EMISSION = "emission"
    TRANSPARENCY = "transparency"


@dataclass
class Recipe:
    """What baking a material takes."""

    material: Any
    output_node: str
    # The channels that vary.
    channels: set[Channel]
    # The Glossy nodes that add no colour, by the names of their trees and their own.
    highlights: set[tuple[str, str]]
    # From the world's space to that of each object that a Texture Coordinate node names.
    spaces: dict[str, Array] = field(default_factory=dict)
    has_box_projection: bool = False


@dataclass(eq=False)
class Surface:
    name: str
    # These three multiply the pictures and the attribute. Colours are linear, and not multiplied by alpha.
    colour: Colour = (0.8, 0.8, 0.8)
    alpha: float = 1.0
    emission: Colour = BLACK
    colour_picture: Picture | None = None
    emission_picture: Picture | None = None
    colour_attribute: ShaderInput | None = None
    normal_map: NormalMap | None = None
    # Whether alpha varies: it is baked, or is that of the colour's picture or attribute.
    alpha_varies: bool = False
    alpha_cutoff: float | None = None
    roughness: float = 0.5
    transmission: float = 0.0
    is_double_sided: bool = True
    is_holdout: bool = False
    # Whether the config lays a texture on it, so that it needs UVs even with no picture of its own.
    is_retextured: bool = False
    recipe: Recipe | None = None
    # All that it reads from meshes and objects.
    inputs: set[ShaderInput] = field(default_factory=set)

    @property
    def coordinates(self) -> Coordinates | None:
        picture = self.colour_picture or self.emission_picture
        if picture:
            return picture.coordinates
        if self.normal_map:
            return self.normal_map.picture.coordinates
        return MESH_UVS if self.is_retextured else None

    @property
    def attribute_alpha(self) -> ShaderInput | None:
        if not self.colour_attribute or not self.alpha_varies:
            return None
        kind = Kind.COLOURS_ALPHA if self.colour_attribute.kind == Kind.COLOURS else Kind.ATTRIBUTE_ALPHA
        return ShaderInput(kind, self.colour_attribute.name)


@dataclass
class Straight:
    """Channels that are no longer multiplied by alpha, for one texel or many."""

    colour: Array
    emission: Array
    alpha: Array


def straighten(colour: Array, emission: Array, transparency: Array) -> Straight:
    """Takes the three channels of `lobes`, each with red, green and blue on its last axis.

    A shader that is added to a Transparent one hides nothing, yet is seen. It is made as opaque as it is bright.
    """
    alpha = np.clip(1 - transparency[..., :1], 0, 1)
    if (is_clear := alpha < 1e-4).any():
        brightness = (colour + emission).max(axis=-1, keepdims=True)
        alpha = np.where(is_clear, np.clip(brightness, 0, 1), alpha)
    divisor = np.maximum(alpha, 1e-4)
    return Straight(np.clip(colour / divisor, 0, 1), np.maximum(emission / divisor, 0), alpha)
