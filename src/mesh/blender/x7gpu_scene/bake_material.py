"""Makes a copy of a material that emits one of its channels, which Cycles can then bake without any light."""

from typing import Any

from .lobes import Lobe, is_lobe, lobe_of, named_input
from .shader_inputs import ShaderInput, read_by_default, read_by_output
from .sockets import Links, Plug
from .surface import Channel, Recipe

# An Attribute node's outputs, by the type of the output that it stands in for.
ATTRIBUTE_OUTPUTS = {"RGBA": 0, "VECTOR": 1, "VALUE": 2}


class ChannelMaterials:
    """The copies for one channel. Materials that share a group share its copy."""

    def __init__(self, channel: Channel, target: Any, made: list[Any]) -> None:
        """`target` is the image to bake into. New blocks are added to `made`, for the caller to remove."""
        self.channel = channel
        self.target = target
        self.made = made
        self.groups: dict[tuple[Any, frozenset[tuple[str, str]]], Any] = {}

    def copy(self, recipe: Recipe) -> Any:
        material = recipe.material.copy()
        self.made.append(material)
        tree = material.node_tree
        for node in [node for node in tree.nodes if node.type in ("OUTPUT_MATERIAL", "OUTPUT_AOV")]:
            if node.name != recipe.output_node:
                tree.nodes.remove(node)
        output = tree.nodes[recipe.output_node]
        output.target = "ALL"
        output.is_active_output = True
        for link in [link for link in tree.links if link.to_node == output and link.to_socket.name != "Surface"]:
            tree.links.remove(link)
        self._rewrite(tree, "", recipe)
        # Otherwise Cycles would first prepare every triangle as a lamp.
        if hasattr(material.cycles, "emission_sampling"):
            material.cycles.emission_sampling = "NONE"
        else:
            material.cycles.sample_as_light = False
        for node in tree.nodes:
            node.select = False
        target = tree.nodes.new("ShaderNodeTexImage")
        target.image = self.target
        target.select = True
        tree.nodes.active = target
        return material

    def _group(self, original: Any, recipe: Recipe) -> Any:
        key = (original, frozenset(name for name in recipe.highlights if name[0]))
        if key not in self.groups:
            self.groups[key] = original.copy()
            self.made.append(self.groups[key])
            self._rewrite(self.groups[key], original.name_full, recipe)
        return self.groups[key]

    def _rewrite(self, tree: Any, tree_name: str, recipe: Recipe) -> None:
        for link in [link for link in tree.links if link.is_muted]:
            tree.links.remove(link)
        _bypass_shader_to_rgb(tree)
        _make_colours_glow(tree)
        _read_from_attributes(tree)
        for node in [node for node in tree.nodes if not node.mute]:
            if node.type == "GROUP" and node.node_tree:
                node.node_tree = self._group(node.node_tree, recipe)
            elif is_lobe(node):
                lobe = Lobe() if (tree_name, node.name) in recipe.highlights else lobe_of(node)
                _redirect(tree, node.outputs[0], self._emitter(tree, lobe))

    def _emitter(self, tree: Any, lobe: Lobe) -> Any:
        """The output of new nodes that emit a lobe's part in the channel. A Mix Shader multiplies by the opacity."""
        emission = tree.nodes.new("ShaderNodeEmission")
        emission.inputs["Color"].default_value = (0, 0, 0, 1)
        factor = lobe.opacity or lobe.clarity
        if self.channel == Channel.COLOUR:
            _feed(tree, lobe.colour, emission.inputs["Color"])
        elif self.channel == Channel.EMISSION:
            _feed(tree, lobe.emission, emission.inputs["Color"])
            _feed(tree, lobe.strength, emission.inputs["Strength"])
        elif factor:
            emission.inputs["Color"].default_value = (1, 1, 1, 1)
        if not factor:
            return emission.outputs[0]
        mix = tree.nodes.new("ShaderNodeMixShader")
        _feed(tree, factor, mix.inputs[0])
        grows_with_factor = bool(lobe.opacity) != (self.channel == Channel.TRANSPARENCY)
        tree.links.new(emission.outputs[0], mix.inputs[2 if grows_with_factor else 1])
        return mix.outputs[0]


def _feed(tree: Any, model: Any, socket: Any) -> None:
    """Gives an input the same link or value as `model` has."""
    if not model:
        return
    if model.links:
        tree.links.new(model.links[0].from_socket, socket)
    if model.type == socket.type:
        socket.default_value = model.default_value
    elif not model.links:
        tree.links.new(_constant_colour(tree, model.default_value), socket)


def _constant_colour(tree: Any, colour: Any) -> Any:
    output = tree.nodes.new("ShaderNodeRGB").outputs[0]
    output.default_value = colour
    return output


def _redirect(tree: Any, old: Any, new: Any) -> None:
    for socket in [link.to_socket for link in old.links]:
        tree.links.new(new, socket)


def _bypass_shader_to_rgb(tree: Any) -> None:
    """Cycles has no such node. Its Color becomes that of the nearest shader behind it, and its Alpha one."""
    for node in [node for node in tree.nodes if node.type == "SHADERTORGB" and not node.mute]:
        behind = [plug.node for plug in Links().upstream([Plug(node.inputs[0])]) if plug.socket.id_data == tree]
        lobes = [lobe_of(other) for other in behind if is_lobe(other)]
        colour = next(filter(None, (lobe.colour or lobe.emission for lobe in lobes)), None)
        if colour and colour.links:
            output = colour.links[0].from_socket
        else:
            output = _constant_colour(tree, colour.default_value if colour else (0.8, 0.8, 0.8, 1))
        _redirect(tree, node.outputs["Color"], output)
        _redirect(tree, node.outputs["Alpha"], _constant_colour(tree, (1, 1, 1, 1)))


def _make_colours_glow(tree: Any) -> None:
    """Spells out the Emission that is implied where a colour is plugged in for a shader."""
    pairs = [(link.from_socket, link.to_socket) for link in tree.links]
    for output, socket in pairs:
        if socket.type == "SHADER" and output.type != "SHADER":
            emission = tree.nodes.new("ShaderNodeEmission")
            tree.links.new(output, emission.inputs["Color"])
            tree.links.new(emission.outputs[0], socket)


def _read_from_attributes(tree: Any) -> None:
    """See `shader_inputs`."""
    links = Links()
    stand_ins: list[tuple[ShaderInput, str, Any]] = []
    for node in [node for node in tree.nodes if not node.mute]:
        default = read_by_default(node)
        vector = named_input(node, "Vector")
        if default and vector.enabled and links.source(Plug(vector)).socket == vector:
            stand_ins.append((default, "VECTOR", vector))
    for link in tree.links:
        if not link.from_node.mute and (read := read_by_output(link.from_socket)):
            stand_ins.append((read, link.from_socket.type, link.to_socket))
    for read, output_type, socket in stand_ins:
        attribute = tree.nodes.new("ShaderNodeAttribute")
        attribute.attribute_name = read.attribute
        tree.links.new(attribute.outputs[ATTRIBUTE_OUTPUTS[output_type]], socket)
