"""Turns a material into a `Surface`, baking as little as it can."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np

from .files import PACK_IT, use_picture
from .lobes import GLASS, Leaf, Mixture, named_input
from .normal_maps import plain_normal_map
from .pictures import plain_picture
from .problems import Findings, ReadError
from .shader_inputs import Kind, ShaderInput, read_by_default, read_by_output
from .shader_losses import BUMP, PARTLY_GLASS, VARYING_ROUGHNESS, bends_normal, losses_of_node, losses_of_shaders
from .sockets import BLACK, WHITE, Colour, Links, Plug, grey, luminance
from .surface import Channel, Recipe, Surface, straighten


def read_material(material: Any, is_eevee: bool, findings: Findings) -> Surface:
    """`material` is an evaluated one, so that keyframes and drivers count. None is Blender's plain grey."""
    if not material:
        return Surface("")
    surface = Surface(material.name, is_double_sided=not (is_eevee and material.use_backface_culling))
    if is_eevee and bpy.app.version < (4, 2) and material.blend_method == "CLIP":
        surface.alpha_cutoff = material.alpha_threshold
    if not material.node_tree or (bpy.app.version < (5, 0) and not material.use_nodes):
        red, green, blue, surface.alpha = material.diffuse_color
        surface.colour = (red, green, blue)
        surface.roughness = material.roughness
    elif output := material.node_tree.get_output_node("EEVEE" if is_eevee else "CYCLES"):
        _Tree(material, output, surface, findings).read()
    else:
        surface.colour = BLACK
    return surface


class _Tree:
    """Fills in a surface from a node tree. Throughout, a value of None is one that varies."""

    def __init__(self, material: Any, output: Any, surface: Surface, findings: Findings) -> None:
        self.material = material
        self.output = output
        self.surface = surface
        self.findings = findings
        self.links = Links()
        self.mixture = Mixture(self.links, Plug(output.inputs["Surface"]))
        self.leaves = self.mixture.leaves

    def read(self) -> None:
        upstream = list(self.links.upstream(self._colour_inputs()))
        self._check(upstream)
        self._read_finish()
        self._read_channels(upstream)
        self._read_normal_map()

    def _read_channels(self, upstream: list[Plug]) -> None:
        sums = {channel: _sum(self._factors(leaf, channel) for leaf in self.leaves) for channel in Channel}
        varying = {channel for channel, total in sums.items() if total is None}
        if varying and self._read_as_plain():
            return
        straight = straighten(*(np.array(sums[channel] or BLACK) for channel in Channel))
        self.surface.colour = tuple(straight.colour.tolist())
        self.surface.emission = tuple(straight.emission.tolist())
        self.surface.alpha = float(straight.alpha[0])
        if not self.leaves and self.links.is_linked(Plug(self.output.inputs["Volume"])):
            self.surface.alpha = 0
        if varying:
            if sums[Channel.TRANSPARENCY] != BLACK:
                varying |= {channel for channel, total in sums.items() if total != BLACK}
            self._plan_bake(varying, upstream)

    def _read_normal_map(self) -> None:
        """A face has one set of UVs, so the map must be laid like the other pictures, and cannot go with a bake."""
        surface = self.surface
        normal_map = None if surface.recipe else plain_normal_map(self.links, self.leaves)
        if normal_map and surface.coordinates in (None, normal_map.picture.coordinates):
            use_picture(normal_map.picture.image, None, self.findings)
            surface.normal_map = normal_map
            surface.inputs.add(normal_map.picture.coordinates.uv_map)
        elif any(bends_normal(self.links, leaf) for leaf in self.leaves):
            self.findings.lose(BUMP, surface.name)

    def _value(self, leaf: Leaf, socket: Any, default: Colour) -> Colour | None:
        return self.links.constant(Plug(socket, leaf.plug.groups)) if socket else default

    def _opacity(self, leaf: Leaf) -> Colour | None:
        opacity = self._value(leaf, leaf.lobe.opacity, WHITE)
        clarity = self._value(leaf, leaf.lobe.clarity, BLACK)
        if opacity is None or clarity is None:
            return None
        return grey(min(max(opacity[0] - luminance(clarity), 0), 1))

    def _factors(self, leaf: Leaf, channel: Channel) -> list[Colour | None]:
        """What is multiplied together for a leaf's part in a channel."""
        weight = None if leaf.weight is None else grey(leaf.weight)
        opacity = self._opacity(leaf)
        if channel == Channel.TRANSPARENCY:
            return [weight, None if opacity is None else grey(1 - opacity[0])]
        if channel == Channel.EMISSION:
            emission = self._value(leaf, leaf.lobe.emission, BLACK)
            return [weight, opacity, emission, self._value(leaf, leaf.lobe.strength, WHITE)]
        colour = BLACK if self.mixture.is_highlight(leaf) else self._value(leaf, leaf.lobe.colour, BLACK)
        return [weight, opacity, colour]

    def _colour_inputs(self) -> list[Plug]:
        """The inputs on which the three channels depend."""
        plugs = list(self.mixture.factors)
        for leaf in self.leaves:
            sockets = [leaf.lobe.colour, leaf.lobe.opacity, leaf.lobe.clarity]
            if BLACK not in self._factors(leaf, Channel.EMISSION):
                sockets += [leaf.lobe.emission, leaf.lobe.strength]
            plugs += [Plug(socket, leaf.plug.groups) for socket in sockets if socket]
        return plugs

    def _check(self, upstream: list[Plug]) -> None:
        losses = list(losses_of_shaders(self.links, self.output, self.leaves))
        for plug in upstream:
            losses += losses_of_node(plug.socket)
            if image := getattr(plug.node, "image", None):
                use_picture(image.original, plug.node.image_user, self.findings)
        for loss in losses:
            self.findings.lose(loss, self.surface.name)

    def _read_finish(self) -> None:
        """Roughness, transmission and holdout, which are each one value for the whole material."""
        solid = [leaf for leaf in self.leaves if self._opacity(leaf) != BLACK]
        if not solid:
            return
        weights = [0.5 if leaf.weight is None else leaf.weight for leaf in solid]
        self.surface.roughness = float(np.average([self._roughness(leaf) for leaf in solid], weights=weights))
        self.surface.is_holdout = bool(
            np.average([leaf.plug.node.type == "HOLDOUT" for leaf in solid], weights=weights) > 0.5
        )
        transmissions = [self._transmission(leaf) for leaf in solid]
        known = [transmission for transmission in transmissions if transmission is not None]
        others = [leaf for leaf, part in zip(solid, transmissions) if not part and leaf.weight is None]
        if len(known) < len(solid) or (any(known) and any(self._roughness(leaf) == 1 for leaf in others)):
            self.findings.lose(PARTLY_GLASS, self.surface.name)
        else:
            self.surface.transmission = float(np.average(known, weights=weights))

    def _roughness(self, leaf: Leaf) -> float:
        socket = None if leaf.plug.node.type == "BSDF_DIFFUSE" else named_input(leaf.plug.node, "Roughness")
        roughness = self._value(leaf, socket, WHITE)
        if roughness is None:
            self.findings.lose(VARYING_ROUGHNESS, self.surface.name)
            return 0.5
        return min(max(roughness[0], 0), 1)

    def _transmission(self, leaf: Leaf) -> float | None:
        node = leaf.plug.node
        if node.type != "BSDF_PRINCIPLED":
            return float(node.type in GLASS)
        transmission = self._value(leaf, named_input(node, "Transmission Weight", "Transmission"), BLACK)
        metallic = self._value(leaf, node.inputs["Metallic"], BLACK) or BLACK
        return None if transmission is None else min(max(transmission[0] * (1 - metallic[0]), 0), 1)

    def _read_as_plain(self) -> bool:
        """Takes a lone shader's pictures or colour attribute as they are, if all of its inputs allow."""
        leaf = self.leaves[0]
        lobe = leaf.lobe
        if len(self.leaves) > 1 or leaf.weight != 1 or lobe.clarity:
            return False
        plain = Surface("")
        colour = self._value(leaf, lobe.colour, BLACK)
        if colour is None:
            plug = Plug(lobe.colour, leaf.plug.groups)
            plain.colour_picture = plain_picture(self.links, plug, "Color")
            plain.colour_attribute = self._plain_attribute(plug, "RGBA")
            if not plain.colour_picture and not plain.colour_attribute:
                return False

        opacity = self._opacity(leaf)
        if opacity is None:
            plug = Plug(lobe.opacity, leaf.plug.groups)
            plain.alpha_varies = True
            alpha_picture = plain_picture(self.links, plug, "Alpha")
            is_same_picture = plain.colour_picture and plain.colour_picture.is_laid_like(alpha_picture)
            is_same_attribute = plain.attribute_alpha and plain.attribute_alpha == self._plain_attribute(plug, "VALUE")
            if not is_same_picture and not is_same_attribute:
                return False
        elif opacity != WHITE and plain.colour_picture and plain.colour_picture.image.depth not in (8, 24, 96):
            return False  # The picture's own alpha would wrongly count too.

        strength = self._value(leaf, lobe.strength, WHITE)
        emission = _sum([[self._value(leaf, lobe.emission, BLACK), strength]])
        if emission is None:
            glow = plain.emission_picture = plain_picture(self.links, Plug(lobe.emission, leaf.plug.groups), "Color")
            if not glow or strength is None or glow.coordinates != plain.coordinates:
                return False
            emission = strength

        surface = self.surface
        surface.colour = colour or WHITE
        surface.alpha = (opacity or WHITE)[0]
        surface.alpha_varies = plain.alpha_varies
        surface.emission = emission
        surface.colour_picture = plain.colour_picture
        surface.emission_picture = plain.emission_picture
        surface.colour_attribute = plain.colour_attribute
        uv_map = plain.coordinates.uv_map if plain.coordinates else None
        surface.inputs = {read for read in (uv_map, plain.colour_attribute, plain.attribute_alpha) if read}
        return True

    def _plain_attribute(self, plug: Plug, socket_type: str) -> ShaderInput | None:
        source = self.links.source(plug)
        if source.types != {socket_type} or source.socket.name not in ("Color", "Alpha"):
            return None
        read = read_by_output(source.socket)
        return read if read and read.kind.is_of_mesh else None

    def _plan_bake(self, channels: set[Channel], upstream: list[Plug]) -> None:
        highlights = [leaf.plug for leaf in self.leaves if self.mixture.is_highlight(leaf)]
        names = {(plug.groups[-1].node_tree.name_full if plug.groups else "", plug.node.name) for plug in highlights}
        recipe = Recipe(self.material.original, self.output.name, channels, names)
        self.surface.recipe = recipe
        self.surface.alpha_varies = Channel.TRANSPARENCY in channels
        for plug in upstream:
            node = plug.node
            read = read_by_output(plug.socket)
            if read and read.kind == Kind.POSITION_IN_OBJECT:
                recipe.spaces[read.name] = np.array(node.object.matrix_world.inverted_safe())
            default = read_by_default(node)
            if default and not self.links.is_linked(Plug(named_input(node, "Vector"), plug.groups)):
                read = default
            if read:
                self.surface.inputs.add(read)
            recipe.has_box_projection |= node.type == "TEX_IMAGE" and node.projection == "BOX"
            image = getattr(node, "image", None)
            if image and image.source == "FILE" and not image.original.size[0]:
                raise ReadError(f"Blender cannot read the picture `{image.filepath or image.name}`", PACK_IT)


def _sum(terms: Iterable[list[Colour | None]]) -> Colour | None:
    """A sum of products. A product with a factor of zero is zero, even if its other factors vary."""
    total = np.zeros(3)
    for factors in terms:
        if BLACK in factors:
            continue
        known = [factor for factor in factors if factor is not None]
        if len(known) < len(factors):
            return None
        total += np.prod(known, axis=0)
    return (float(total[0]), float(total[1]), float(total[2]))
