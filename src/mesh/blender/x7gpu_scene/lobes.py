"""Reduces every shader node to the same few inputs, and a tree of them to a weighted list.

A lobe adds to three channels, each of which mixes linearly, as shaders do:

    colour         colour * opacity
    emission       emission * strength * opacity
    transparency   1 - opacity

`surface` works these sums out where they are constant, and `bake_material` has Cycles work them out elsewhere.
"""

from dataclasses import dataclass
from typing import Any

from .sockets import Links, Plug, luminance

GLASS = {"BSDF_GLASS", "BSDF_REFRACTION"}
GLOSSY = {"BSDF_GLOSSY", "BSDF_ANISOTROPIC"}
GLOWING = {"EMISSION", "BACKGROUND"}
VOLUMES = {"PRINCIPLED_VOLUME", "VOLUME_ABSORPTION", "VOLUME_SCATTER", "VOLUME_COEFFICIENTS"}
CLEAR = {"BSDF_TRANSPARENT", "BSDF_RAY_PORTAL"}


@dataclass(frozen=True)
class Lobe:
    """The input sockets of a shader node. None is black for a colour, and leaves the rest without effect."""

    colour: Any = None
    emission: Any = None
    strength: Any = None
    # A node has at most one of these two, and `clarity` is one minus the opacity.
    opacity: Any = None
    clarity: Any = None


@dataclass(frozen=True)
class Leaf:
    """A lobe in a tree, with its share of the result. That is None if it varies."""

    weight: float | None
    plug: Plug
    lobe: Lobe


def is_lobe(node: Any) -> bool:
    """Whether it makes a shader, and does not merely pass others on."""
    if node.type in ("GROUP", "GROUP_INPUT", "REROUTE") or any(socket.type == "SHADER" for socket in node.inputs):
        return False
    return len(node.outputs) == 1 and bool(node.outputs[0].type == "SHADER")


def lobe_of(node: Any) -> Lobe:
    if node.type in VOLUMES:
        return Lobe()
    if node.type in GLOWING:
        return Lobe(emission=node.inputs["Color"], strength=node.inputs["Strength"])
    if node.type in CLEAR:
        return Lobe(colour=node.inputs["Color"], clarity=node.inputs["Color"])
    return Lobe(
        colour=named_input(node, "Base Color", "Color"),
        emission=named_input(node, "Emission Color", "Emission", "Emissive Color"),
        strength=named_input(node, "Emission Strength"),
        opacity=named_input(node, "Alpha"),
        clarity=named_input(node, "Transparency"),
    )


def named_input(node: Any, *names: str) -> Any:
    """The input with any of these names, which differ between nodes and between versions of Blender."""
    return next((socket for socket in node.inputs if socket.name in names), None)


class Mixture:
    """The leaves behind a Surface input, and the varying inputs that mix them."""

    def __init__(self, links: Links, surface: Plug) -> None:
        self.leaves: list[Leaf] = []
        self.factors: list[Plug] = []
        self._links = links
        self._add(surface, 1.0)

    def is_highlight(self, leaf: Leaf) -> bool:
        """A little colourless Glossy over another shader is shine. Counted as colour, it would wash the other out."""
        if leaf.plug.node.type not in GLOSSY or leaf.weight is None or len(self.leaves) == 1:
            return False
        colour = self._links.constant(leaf.plug.input("Color"))
        others = sum(other.weight or 0 for other in self.leaves if other.plug.node.type not in GLOSSY | CLEAR | GLOWING)
        return colour is not None and max(colour) - min(colour) < 0.05 and leaf.weight <= others

    def _add(self, plug: Plug, weight: float | None) -> None:
        source = self._links.source(plug)
        node = source.node
        if not source.socket.is_output or weight == 0:
            return
        if source.socket.type != "SHADER":
            # A colour that is plugged in where a shader belongs glows.
            self.leaves.append(Leaf(weight, plug, Lobe(emission=plug.socket)))
        elif is_lobe(node):
            self.leaves.append(Leaf(weight, source, lobe_of(node)))
        elif node.type == "ADD_SHADER":
            self._add(source.input(0), weight)
            self._add(source.input(1), weight)
        elif node.type == "MIX_SHADER" and (factor := self._links.constant(source.input(0))) is not None:
            second = min(max(luminance(factor), 0.0), 1.0)
            for index, share in ((1, 1 - second), (2, second)):
                if share:
                    self._add(source.input(index), None if weight is None else weight * share)
        else:
            for other in source.inputs():
                if other.socket.type == "SHADER":
                    self._add(other, None)
                else:
                    self.factors.append(other)
