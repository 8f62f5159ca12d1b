"""Follows the links of a shader tree through groups, reroutes and muted nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

Colour = tuple[float, float, float]
BLACK: Colour = (0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Plug:
    """A socket as it is met from a material's output. One group may be met in several places."""

    socket: Any
    # The group nodes that were entered on the way, outermost first.
    groups: tuple[Any, ...] = ()
    # The types of the sockets on the way, each of which converts the value.
    types: frozenset[str] = frozenset()

    @property
    def node(self) -> Any:
        return self.socket.node

    def input(self, key: str | int) -> "Plug":
        """An input of the same node."""
        return Plug(self.node.inputs[key], self.groups)

    def inputs(self) -> list["Plug"]:
        return [Plug(socket, self.groups) for socket in self.node.inputs if socket.enabled]


class Links:
    """An index of links, since Blender searches the whole tree each time that a socket is asked for its own."""

    def __init__(self) -> None:
        self._trees: dict[Any, dict[Any, Any]] = {}

    def feeding(self, socket: Any) -> Any:
        """The output that is linked to an input, or None."""
        tree = socket.id_data
        if tree not in self._trees:
            live = [link for link in tree.links if link.is_valid and not link.is_muted and link.from_socket.enabled]
            self._trees[tree] = {link.to_socket: link.from_socket for link in live}
        return self._trees[tree].get(socket)

    def source(self, plug: Plug) -> Plug:
        """Where an input's value comes from: the output of a node that computes it, or an input with no link."""
        while True:
            plug = replace(plug, types=plug.types | {plug.socket.type})
            output = self._past_muted_nodes(self.feeding(plug.socket))
            if not output:
                return plug
            node = output.node
            if node.type == "GROUP":
                inside = _with_identifier(_group_outputs(node.node_tree), output.identifier)
                if not inside:
                    return plug
                plug = Plug(inside, (*plug.groups, node), plug.types)
            elif node.type == "GROUP_INPUT" and plug.groups:
                outside = _with_identifier(plug.groups[-1].inputs, output.identifier)
                if not outside:
                    return plug
                plug = Plug(outside, plug.groups[:-1], plug.types)
            else:
                return Plug(output, plug.groups, plug.types | {output.type})

    def is_linked(self, plug: Plug) -> bool:
        return bool(self.source(plug).socket.is_output)

    def constant(self, plug: Plug) -> Colour | None:
        """An input's value, if it is the same everywhere. A number is repeated three times."""
        source = self.source(plug)
        socket = source.socket
        if socket.is_output and source.node.type == "LIGHT_PATH" and socket.name.startswith("Is "):
            return WHITE if socket.name == "Is Camera Ray" else BLACK
        if socket.is_output and source.node.type not in ("RGB", "VALUE"):
            return None
        if (source.types - {socket.type}) & {"INT", "BOOLEAN"}:
            return None
        value = getattr(socket, "default_value", 0.0)
        if isinstance(value, (int, float)):
            return grey(float(value))
        colour = (value[0], value[1], value[2] if len(value) > 2 else 0.0)
        if "VALUE" in source.types:
            return grey(luminance(colour) if socket.type == "RGBA" else sum(colour) / 3)
        return colour

    def upstream(self, plugs: Iterable[Plug]) -> Iterator[Plug]:
        """Every output on which some inputs depend."""
        waiting = list(plugs)
        seen = set()
        while waiting:
            source = self.source(waiting.pop())
            if source.socket.is_output and (source.socket, source.groups) not in seen:
                seen.add((source.socket, source.groups))
                yield source
                waiting += source.inputs()

    def _past_muted_nodes(self, output: Any) -> Any:
        while output and (output.node.mute or output.node.type == "REROUTE"):
            node = output.node
            if node.type == "REROUTE":
                passed = node.inputs[0]
            else:
                passed = next((link.from_socket for link in node.internal_links if link.to_socket == output), None)
            output = self.feeding(passed) if passed else None
        return output


def grey(level: float) -> Colour:
    return (level, level, level)


def luminance(colour: Colour) -> float:
    """The number that Blender makes of a colour."""
    if colour[0] == colour[1] == colour[2]:
        return colour[0]
    return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2]


def _group_outputs(tree: Any) -> Any:
    outputs = [node for node in tree.nodes if node.type == "GROUP_OUTPUT"] if tree else []
    active = [node for node in outputs if node.is_active_output] or outputs
    return active[0].inputs if active else []


def _with_identifier(sockets: Any, identifier: str) -> Any:
    return next((socket for socket in sockets if socket.identifier == identifier), None)
