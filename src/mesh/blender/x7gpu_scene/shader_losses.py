"""What a material can do in Blender that a sprite does not show."""

from collections.abc import Iterator
from typing import Any

from .lobes import VOLUMES, Leaf, named_input
from .problems import Loss
from .sockets import BLACK, Links, Plug


def _loss(what: str, fix: str) -> Loss:
    return Loss("material", what, fix)


PAINT_IT = "paint the effect into the colour"
BAKE_IT = "bake the material to a picture in Blender"
VOLUME = _loss("a volume shader, which is not drawn", "give it a surface shader")
BUMP = _loss(
    "a bump, or a normal map that is missing or is not a plain picture on a plain material, which is not drawn",
    "give a Principled BSDF a tangent-space Normal Map of a Non-Color picture, with a constant colour or a picture "
    "that is laid alike; or model the relief",
)
DISPLACEMENT = _loss("displacement, which is not drawn", "use a Displace modifier")
VARYING_ROUGHNESS = _loss("a roughness that varies, which is drawn as one half", "give each finish its own material")
COAT = _loss("a coat, which is not drawn", "lower the roughness to get a highlight")
SHEEN = _loss("sheen, which is not drawn", PAINT_IT)
SUBSURFACE = _loss("subsurface scattering or translucency, which is drawn as plain colour", PAINT_IT)
THIN_FILM = _loss("a thin film, which is not drawn", PAINT_IT)
TOON = _loss("a Toon shader, which is lit like any other", PAINT_IT)
HAIR = _loss("a hair shader, which is drawn as plain colour", "use a Principled BSDF")
PORTAL = _loss("a ray portal, which is drawn as transparent", "use another shader")
PARTLY_GLASS = _loss("glass in only some places, which is drawn opaque", "give the glass a material of its own")
PARTLY_HOLDOUT = _loss("a Holdout in only some places, which is drawn black", "give it a material of its own")
VIEW = _loss("a node that depends on the view, which is baked as if seen head-on", PAINT_IT)
SHADER_TO_RGB = _loss("a Shader to RGB node, which is given its shader's colour without light", PAINT_IT)
SCRIPT = _loss("an OSL script, which is not run", BAKE_IT)
NO_PICTURE = _loss("a texture node with no picture, which is drawn magenta", "choose a picture, or remove the node")
NEARBY = _loss("an Ambient Occlusion or Bevel node, which sees only that material's faces on one object", BAKE_IT)
SPACE = _loss("a node that needs the object's transform, which is baked as if it had none", BAKE_IT)
UNAVAILABLE = _loss("a node whose data is not there when baking, such as Particle Info or Tangent", BAKE_IT)
INSTANCE_ATTRIBUTE = _loss(
    "an Attribute node that reads from geometry nodes' instances, which is taken as zero",
    "add a Realize Instances node, and set the Attribute node's type to Geometry",
)

SHADERS = {
    "BSDF_SHEEN": SHEEN,
    "BSDF_VELVET": SHEEN,
    "SUBSURFACE_SCATTERING": SUBSURFACE,
    "BSDF_TRANSLUCENT": SUBSURFACE,
    "BSDF_TOON": TOON,
    "BSDF_HAIR": HAIR,
    "BSDF_HAIR_PRINCIPLED": HAIR,
    "BSDF_RAY_PORTAL": PORTAL,
    "SCRIPT": SCRIPT,
} | dict.fromkeys(VOLUMES, VOLUME)
# A shader's inputs that do nothing at zero, by their names in old and new versions.
EFFECTS = {
    COAT: ("Coat Weight", "Clearcoat", "Clear Coat"),
    SHEEN: ("Sheen Weight", "Sheen"),
    SUBSURFACE: ("Subsurface Weight", "Subsurface"),
    THIN_FILM: ("Thin Film Thickness",),
}
NODES = {
    "FRESNEL": VIEW,
    "LAYER_WEIGHT": VIEW,
    "LIGHT_PATH": VIEW,
    "LIGHT_FALLOFF": VIEW,
    "CAMERA": VIEW,
    "SHADERTORGB": SHADER_TO_RGB,
    "SCRIPT": SCRIPT,
    "BUMP": BUMP,
    "NORMAL_MAP": BUMP,
    "AMBIENT_OCCLUSION": NEARBY,
    "BEVEL": NEARBY,
    "WIREFRAME": SPACE,
    "PARTICLE_INFO": UNAVAILABLE,
    "HAIR_INFO": UNAVAILABLE,
    "POINT_INFO": UNAVAILABLE,
    "VOLUME_INFO": UNAVAILABLE,
    "TANGENT": UNAVAILABLE,
    "TEX_POINTDENSITY": UNAVAILABLE,
    "UVALONGSTROKE": UNAVAILABLE,
}
OUTPUTS = {
    ("NEW_GEOMETRY", "Backfacing"): VIEW,
    ("NEW_GEOMETRY", "Incoming"): VIEW,
    ("NEW_GEOMETRY", "Tangent"): UNAVAILABLE,
    ("TEX_COORD", "Camera"): VIEW,
    ("TEX_COORD", "Window"): VIEW,
    ("TEX_COORD", "Reflection"): VIEW,
}


def losses_of_shaders(links: Links, output: Any, leaves: list[Leaf]) -> Iterator[Loss]:
    if links.is_linked(Plug(output.inputs["Volume"])):
        yield VOLUME
    if links.is_linked(Plug(output.inputs["Displacement"])):
        yield DISPLACEMENT
    for leaf in leaves:
        node = leaf.plug.node
        if node.type in SHADERS:
            yield SHADERS[node.type]
        if node.type == "HOLDOUT" and (leaf.weight is None or leaf.weight <= 0.5):
            yield PARTLY_HOLDOUT
        for loss, names in EFFECTS.items():
            socket = named_input(node, *names)
            if socket and links.constant(Plug(socket, leaf.plug.groups)) != BLACK:
                yield loss


def bends_normal(links: Links, leaf: Leaf) -> bool:
    """Importers leave a Normal Map node with no picture on every material."""
    normal = named_input(leaf.plug.node, "Normal")
    if not normal:
        return False
    source = links.source(Plug(normal, leaf.plug.groups))
    if not source.socket.is_output or source.node.type == "NEW_GEOMETRY":
        return False
    if source.node.type in ("NORMAL_MAP", "BUMP"):
        return any(links.is_linked(plug) for plug in source.inputs())
    return True


def losses_of_node(output: Any) -> Iterator[Loss]:
    """Of a node with an `output` on which the colour, emission or alpha depends."""
    node = output.node
    if loss := NODES.get(node.type) or OUTPUTS.get((node.type, output.name)):
        yield loss
    if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and not node.image:
        yield NO_PICTURE
    if node.type == "ATTRIBUTE" and node.attribute_type == "VIEW_LAYER":
        yield UNAVAILABLE
    if node.type == "VECT_TRANSFORM" and node.convert_from != node.convert_to:
        yield VIEW if "CAMERA" in (node.convert_from, node.convert_to) else SPACE
