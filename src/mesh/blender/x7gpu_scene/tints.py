"""What colours a surface from outside its material."""

from dataclasses import replace
from fnmatch import fnmatchcase

from .problems import Findings, Loss
from .shader_inputs import Kind, ShaderInput
from .surface import Channel, Surface

UNBAKED = Loss(
    "material",
    "emission or alpha from nodes, which is not drawn together with the config's `texture`",
    "give the picture to the material in Blender",
)


def is_named(surface: Surface, patterns: list[str]) -> bool:
    """As a config names materials: in any case, and with only `*` and `?` special."""
    return any(fnmatchcase(surface.name.lower(), pattern.lower().replace("[", "[[]")) for pattern in patterns)


def prepare_for_texture(surface: Surface, findings: Findings) -> None:
    """A face has one set of UVs, and a bake would take them for its own. So nothing is baked."""
    surface.is_retextured = True
    if surface.recipe:
        if surface.recipe.channels != {Channel.COLOUR}:
            findings.lose(UNBAKED, surface.name)
        surface.recipe = None
        surface.alpha_varies = False
        surface.inputs = set()
    assert surface.coordinates
    surface.inputs.add(surface.coordinates.uv_map)


def with_vertex_colours(surface: Surface) -> Surface:
    """Multiplied by the mesh's colours, as in glTF, unless the material reads an attribute by itself."""
    if any(read.kind in (Kind.COLOURS, Kind.ATTRIBUTE) for read in surface.inputs):
        return surface
    tinted = replace(surface, colour_attribute=ShaderInput(Kind.COLOURS))
    tinted.inputs = surface.inputs | {read for read in (tinted.colour_attribute, tinted.attribute_alpha) if read}
    return tinted
