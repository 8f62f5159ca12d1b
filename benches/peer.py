"""Draws one of race.py's configs with openrct2-x7-renderer, on every core: `peer.py CONFIG OUT.dat`."""

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from openrct2_x7_renderer import config, geometry, images_dat, lights, ray_trace

SOLID, MASK = 0, 1
Placed = list[tuple[dict[str, Any], int]]


def turned(angles: list[float]) -> Any:
    yaw, pitch, roll = np.radians(angles)
    return geometry.rotate_y(yaw) @ geometry.rotate_z(pitch) @ geometry.rotate_x(roll)


def every_track_view() -> Iterator[Any]:
    table = json.loads((Path(__file__).parent / "../data/vehicle_sprite_groups.json").read_text())
    for group in (group for group in table["groups"] if set(group["enabled_by"]) & set(table["all"])):
        count = max([group["rotations"], *group.get("rotations_with", {}).values()])
        for pitch, roll, first_yaw in group["orientations"]:
            yield from (turned([first_yaw + yaw, pitch, roll]) for yaw in np.arange(count) * 360 / count)


def scenes(case: dict[str, Any]) -> Iterator[tuple[Placed, int, list[Any]]]:
    """The placements, frame and views of each scene, in the order of the sprites."""
    if "vehicles" not in case:
        (placement,) = case.get("model", [{"mesh_index": 0}])
        for frame in range(len(placement.get("orientation", [None]))):
            yield [(placement, SOLID)], frame, ray_trace.VIEWS
    for car in case.get("vehicles", []):
        layers = [car["model"], *car["riders"]]
        for number, layer in enumerate(layers):
            placed = [(part, MASK) for under in layers[:number] for part in under] + [(part, SOLID) for part in layer]
            yield placed, 0, list(every_track_view())
            yield from ((placed, frame, ray_trace.VIEWS) for frame in (1, 2, 3))


def main() -> None:
    case = json.loads(Path(sys.argv[1]).read_text())
    meshes = config.load_meshes(case, Path(), np.eye(3))
    context = ray_trace.Context(lights.default_lights(), "none", case.get("units_per_tile", 3.3))
    sprites: list[Any] = []
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for placed, frame, views in scenes(case):
            builder = context.begin_render()
            for part, role in placed:
                angles = np.atleast_2d(part.get("orientation", [0, 0, 0]))
                position = np.array(part.get("position", [0, 0, 0]), dtype=float)
                builder.add_model(meshes[part["mesh_index"]], turned(angles[frame % len(angles)]), position, role)
            with builder.finalize() as scene:
                sprites.extend(threads.map(scene.render_view, views))
    images_dat.write_images_dat(sprites, Path(sys.argv[2]))


if __name__ == "__main__":
    main()
