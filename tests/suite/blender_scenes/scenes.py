"""Builds small scenes, and reads them."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from model import Model, Seen
from x7gpu_scene import Request, Result, read_scene
from x7gpu_scene.png import encode_png

RED = (1, 0, 0, 1)
GREEN = (0, 1, 0, 1)
BLUE = (0, 0, 1, 1)


class SceneTest(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)
        self.scene = bpy.context.scene
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def result(self, **request: Any) -> Result:
        """Every reading is also checked for leaving the file as it was."""
        before = _state()
        result = read_scene(Request(**request))
        self.assertEqual(_state(), before)
        return result

    def read(self, warnings: tuple[str, ...] = (), **request: Any) -> Model:
        """Each of `warnings` is a part of one expected warning, and there must be no others."""
        result = self.result(**request)
        self.assertIsNone(result.error)
        causes = [warning.cause for warning in result.warnings]
        self.assertEqual(len(causes), len(warnings), causes)
        for part in warnings:
            self.assertIn(part, "\n".join(causes))
        return Model(result.glb)

    def error(self, **request: Any) -> str:
        error = self.result(**request).error
        assert error, "there was no error"
        return f"{error.cause}: {error.fix}"

    def seen(self, model: Model, x: float = 0.1, y: float = 0.2) -> Seen:
        seen = model.seen_at(x, y)
        assert seen, f"nothing is at {x}, {y}"
        return seen

    def assert_close(self, got: Any, wanted: Any, tolerance: float = 1e-4) -> None:
        np.testing.assert_allclose(got, wanted, atol=tolerance, rtol=0)

    def picture(self, name: str = "quarters.png") -> Any:
        """Red and green along the bottom; blue and a half transparent white along the top."""
        texels = [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 128)]]
        (self.folder / name).write_bytes(encode_png(np.array(texels, np.uint8)))
        return bpy.data.images.load(str(self.folder / name))


def _state() -> Any:
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    kinds = ("objects", "meshes", "materials", "node_groups", "images", "scenes", "cameras", "actions")
    return {
        "blocks": [[block.name for block in getattr(bpy.data, kind)] for kind in kinds],
        "scene": (scene.frame_current, scene.camera, scene.render.engine, scene.render.resolution_x),
        "top": scene.collection.objects.keys(),
        "collections": [collection.hide_render for collection in bpy.data.collections],
        "objects": [_object_state(thing) for thing in bpy.data.objects],
    }


def _object_state(thing: Any) -> Any:
    animation = thing.animation_data
    return (
        [list(each.matrix_basis.copy()) for each in [thing, *(thing.pose.bones if thing.pose else [])]],
        (thing.hide_render, thing.hide_viewport),
        [(modifier.show_viewport, modifier.show_render) for modifier in thing.modifiers],
        animation and (animation.action, getattr(animation, "action_slot", None), animation.use_nla),
        animation and [track.mute for track in animation.nla_tracks],
    )


def assign(owner: Any, **properties: Any) -> Any:
    for key, value in properties.items():
        setattr(owner, key, value)
    return owner


def add(name: str, data: Any = None, within: Any = None, **properties: Any) -> Any:
    thing = bpy.data.objects.new(name, data)
    (within or bpy.context.scene.collection).objects.link(thing)
    return assign(thing, **properties)


def square(name: str = "Square", material: Any = None, within: Any = None, **properties: Any) -> Any:
    """From -1 to 1 in X and Y, with UVs from 0 to 1."""
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], [], [(0, 1, 2, 3)])
    mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", [0, 0, 1, 0, 1, 1, 0, 1])
    if material:
        mesh.materials.append(material)
    return add(name, mesh, within, **properties)


def collection(name: str, is_in_scene: bool = True) -> Any:
    new = bpy.data.collections.new(name)
    if is_in_scene:
        bpy.context.scene.collection.children.link(new)
    return new


def layer_collection(name: str) -> Any:
    return bpy.context.view_layer.layer_collection.children[name]


def key(owner: Any, path: str, values: dict[int, Any]) -> None:
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    bpy.context.scene.frame_set(bpy.context.scene.frame_current)


class Nodes:
    """Builds a node tree. An input is given a value, a node (for its first output), or an output."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def new(self, kind: str, inputs: dict[str | int, Any] | None = None, **properties: Any) -> Any:
        node = self.tree.nodes.new(kind if "Node" in kind else f"ShaderNode{kind}")
        assign(node, **properties)
        for name, value in (inputs or {}).items():
            if isinstance(value, bpy.types.Node):
                value = value.outputs[0]
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node


class Material(Nodes):
    def __init__(self, name: str = "Paint") -> None:
        self.block = bpy.data.materials.new(name)
        if not self.block.node_tree:
            self.block.use_nodes = True
        self.block.node_tree.nodes.clear()
        super().__init__(self.block.node_tree)

    def surface(self, shader: Any) -> Any:
        self.new("OutputMaterial", {"Surface": shader})
        return self.block

    def diffuse(self, colour: Any) -> Any:
        return self.surface(self.new("BsdfDiffuse", {"Color": colour}))

    def checker(self, first: Any, second: Any) -> Any:
        """On a `square`, `first` is where X and Y have the same sign."""
        uv = self.new("TexCoord").outputs["UV"]
        moved = self.new("VectorMath", {0: uv, 1: (0, 0, 0.75)})
        return self.new("TexChecker", {"Vector": moved, "Color1": first, "Color2": second, "Scale": 2})


def group(kind: str, inputs: dict[str, str], outputs: dict[str, str]) -> Nodes:
    """`kind` is "Shader" or "Geometry". Sockets are given by name and type."""
    tree = bpy.data.node_groups.new("Group", f"{kind}NodeTree")
    for side, sockets in (("INPUT", inputs), ("OUTPUT", outputs)):
        for name, socket_type in sockets.items():
            if hasattr(tree, "interface"):
                tree.interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{socket_type}")
            else:
                (tree.inputs if side == "INPUT" else tree.outputs).new(f"NodeSocket{socket_type}", name)
    return Nodes(tree)


def scatter_on_vertices(thing: Any, instance: Any) -> None:
    nodes = group("Geometry", {"In": "Geometry"}, {"Out": "Geometry"})
    info = nodes.new("GeometryNodeObjectInfo", {"Object": instance})
    points: Any = {"Points": nodes.new("NodeGroupInput"), "Instance": info.outputs["Geometry"]}
    nodes.new("NodeGroupOutput", {0: nodes.new("GeometryNodeInstanceOnPoints", points)})
    thing.modifiers.new("Scatter", "NODES").node_group = nodes.tree
