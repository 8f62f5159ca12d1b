"""Writes sampled clips as glTF animations."""

import numpy as np

from .arrays import Array
from .glb import Glb, Json
from .gltf_nodes import NodeWriter, trs
from .poses import differs
from .sampling import Clip


def write_animations(glb: Glb, nodes: NodeWriter, names: list[str], fps: float) -> None:
    """The animations that were not asked for are listed without channels, so that x7gpu can suggest their names."""
    clips = {clip.name: clip for clip in nodes.motion.clips}
    for name in names:
        animation: Json = {"name": name, "channels": [], "samplers": []}
        if name in clips:
            _fill(animation, glb, nodes, clips[name], fps)
        glb.add("animations", animation)


def _fill(animation: Json, glb: Glb, nodes: NodeWriter, clip: Clip, fps: float) -> None:
    frames = np.array(clip.playing.frames)
    times = glb.accessor(frames / fps, with_bounds=True)

    def add_channel(node: int, path: str, values: Array, interpolation: str) -> None:
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": times, "output": glb.accessor(values), "interpolation": interpolation})

    for joint, poses in clip.poses.items():
        if joint in nodes.joints:
            rest = trs(nodes.motion.rest[joint])
            for path, values in trs(poses).items():
                if differs(values, rest[path]):
                    add_channel(nodes.joints[joint], path, values, "LINEAR")
    for thing, shown in clip.shown.items():
        if thing in nodes.switches:
            add_channel(nodes.switches[thing], "scale", np.repeat(shown[:, None], 3, axis=1), "STEP")
    if not animation["channels"]:
        # Only channels hold times, so a clip in which nothing moves needs one to have a length.
        node = next(iter(nodes.joints.values()))
        still = glb.document["nodes"][node].get("translation", (0, 0, 0))
        add_channel(node, "translation", np.tile(still, (len(frames), 1)), "LINEAR")
