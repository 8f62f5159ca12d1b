"""What a shader node reads from the mesh or the object that it shades.

Many objects are baked at once, as one mesh. So each such reading is worked out here instead, stored on that mesh as
an attribute, and read back by an Attribute node that stands in for the original.
"""

import zlib
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


class Kind(Enum):
    # From the mesh.
    UV = auto()
    GENERATED = auto()
    ATTRIBUTE = auto()
    ATTRIBUTE_ALPHA = auto()
    COLOURS = auto()
    COLOURS_ALPHA = auto()
    POINTINESS = auto()
    ISLAND_RANDOM = auto()
    LOCAL_POSITION = auto()
    LOCAL_NORMAL = auto()
    # From the mesh and where it is placed.
    POSITION = auto()
    POSITION_IN_OBJECT = auto()
    NORMAL = auto()
    TRUE_NORMAL = auto()
    # One value for each placement.
    LOCATION = auto()
    OBJECT_COLOUR = auto()
    OBJECT_ALPHA = auto()
    OBJECT_INDEX = auto()
    RANDOM = auto()
    PROPERTY = auto()
    PROPERTY_ALPHA = auto()
    INSTANCER_PROPERTY = auto()
    INSTANCER_PROPERTY_ALPHA = auto()
    INSTANCER_GENERATED = auto()
    INSTANCER_UV = auto()

    @property
    def is_of_mesh(self) -> bool:
        return self.value < Kind.POSITION.value

    @property
    def is_of_placement(self) -> bool:
        return self.value >= Kind.LOCATION.value


@dataclass(frozen=True)
class ShaderInput:
    kind: Kind
    # Of the UV map, attribute, property or other object. An empty one means the mesh's default.
    name: str = ""

    @property
    def attribute(self) -> str:
        """Its name on the mesh that is baked, which Blender limits to 63 bytes."""
        return f"x7gpu {self.kind.name} {zlib.crc32(self.name.encode()):08x}"


# By the node's type and the output's name.
FIXED_OUTPUTS = {
    ("TEX_COORD", "Generated"): Kind.GENERATED,
    ("TEX_COORD", "Normal"): Kind.LOCAL_NORMAL,
    ("TEX_COORD", "UV"): Kind.UV,
    ("TEX_COORD", "Object"): Kind.LOCAL_POSITION,
    ("NEW_GEOMETRY", "Position"): Kind.POSITION,
    ("NEW_GEOMETRY", "Normal"): Kind.NORMAL,
    ("NEW_GEOMETRY", "Incoming"): Kind.NORMAL,
    ("NEW_GEOMETRY", "True Normal"): Kind.TRUE_NORMAL,
    ("NEW_GEOMETRY", "Pointiness"): Kind.POINTINESS,
    ("NEW_GEOMETRY", "Random Per Island"): Kind.ISLAND_RANDOM,
    ("OBJECT_INFO", "Location"): Kind.LOCATION,
    ("OBJECT_INFO", "Color"): Kind.OBJECT_COLOUR,
    ("OBJECT_INFO", "Alpha"): Kind.OBJECT_ALPHA,
    ("OBJECT_INFO", "Object Index"): Kind.OBJECT_INDEX,
    ("OBJECT_INFO", "Random"): Kind.RANDOM,
    ("BUMP", "Normal"): Kind.NORMAL,
    ("NORMAL_MAP", "Normal"): Kind.NORMAL,
}
# By an Attribute node's type: what its Alpha output reads, and what its others do.
ATTRIBUTE_KINDS = {
    "GEOMETRY": (Kind.ATTRIBUTE_ALPHA, Kind.ATTRIBUTE),
    "OBJECT": (Kind.PROPERTY_ALPHA, Kind.PROPERTY),
    "INSTANCER": (Kind.INSTANCER_PROPERTY_ALPHA, Kind.INSTANCER_PROPERTY),
}
GENERATED_TEXTURES = {
    "TEX_BRICK",
    "TEX_CHECKER",
    "TEX_GABOR",
    "TEX_GRADIENT",
    "TEX_MAGIC",
    "TEX_MUSGRAVE",
    "TEX_NOISE",
    "TEX_VORONOI",
    "TEX_WAVE",
}


def read_by_output(output: Any) -> ShaderInput | None:
    node = output.node
    is_alpha = output.name == "Alpha"
    if node.type == "ATTRIBUTE" and node.attribute_type in ATTRIBUTE_KINDS:
        alpha, colour = ATTRIBUTE_KINDS[node.attribute_type]
        return ShaderInput(alpha if is_alpha else colour, node.attribute_name)
    if node.type == "VERTEX_COLOR":
        return ShaderInput(Kind.COLOURS_ALPHA if is_alpha else Kind.COLOURS, node.layer_name)
    if node.type == "UVMAP":
        return ShaderInput(Kind.INSTANCER_UV) if node.from_instancer else ShaderInput(Kind.UV, node.uv_map)
    if node.type == "TEX_COORD":
        if output.name == "Object" and node.object:
            return ShaderInput(Kind.POSITION_IN_OBJECT, node.object.name_full)
        if node.from_instancer and output.name in ("Generated", "UV"):
            return ShaderInput(Kind.INSTANCER_UV if output.name == "UV" else Kind.INSTANCER_GENERATED)
    kind = FIXED_OUTPUTS.get((node.type, output.name))
    return ShaderInput(kind) if kind else None


def read_by_default(node: Any) -> ShaderInput | None:
    """What a texture reads when its Vector input has no link."""
    if node.type == "TEX_IMAGE":
        return ShaderInput(Kind.UV)
    if node.type == "TEX_ENVIRONMENT":
        return ShaderInput(Kind.POSITION)
    return ShaderInput(Kind.GENERATED) if node.type in GENERATED_TEXTURES else None
