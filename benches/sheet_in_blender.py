"""Runs inside Blender: renders the robot's walk, 8 directions by 8 frames, as `sheet.yaml` has x7gpu do.

blender --background --factory-startup --python benches/sheet_in_blender.py -- OUT_FOLDER
"""

import math
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Euler, Vector

# The `sourceSize` of x7gpu's frames, and their scale.
WIDTH, HEIGHT, PIXELS_PER_UNIT = 48, 72, 32

# Blender 3.4's glTF importer uses a name that NumPy has dropped.
vars(numpy).setdefault("bool", bool)
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=str(Path(__file__).resolve().parent.parent / "assets/robot/robot.glb"))
for thing in bpy.data.objects:
    for track in thing.animation_data.nla_tracks if thing.animation_data else ():
        if track.name == "Walk":
            thing.animation_data.action = track.strips[0].action
            length = track.strips[0].frame_end

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.device, scene.cycles.samples, scene.cycles.use_denoising = "CPU", 16, False
scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
scene.render.film_transparent = scene.render.use_persistent_data = True
scene.world = bpy.data.worlds.new("Sky")
bpy.ops.object.light_add(type="SUN", rotation=(0.8, 0, 1.2))
bpy.ops.object.camera_add()
camera = scene.camera = bpy.context.object
camera.data.type, camera.data.ortho_scale = "ORTHO", HEIGHT / PIXELS_PER_UNIT

for frame in range(8):
    scene.frame_set(round(frame * length / 8))
    for direction in range(8):
        camera.rotation_euler = Euler((math.radians(60), 0, math.radians(90 + 45 * direction)))
        camera.location = Vector((0, 0, 1.1)) + camera.rotation_euler.to_matrix() @ Vector((0, 0, 10))
        scene.render.filepath = str(Path(sys.argv[-1], f"{direction}_{frame}.png").resolve())
        bpy.ops.render.render(write_still=True)
