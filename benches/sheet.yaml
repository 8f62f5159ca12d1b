# What sheet_in_blender.py renders.
kind: sheet
id: walk
meshes: [../assets/robot/robot.glb]
directions: 8
pixels_per_unit: 32
clips:
  walk: {animation: Walk, frames: 8}
