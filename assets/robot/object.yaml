kind: sheet
name: Robot
meshes: [robot.glb]
directions: 8 # counter-clockwise from +X, which the robot faces
pixels_per_unit: 32
palette: true_color # or `game`, or a palette file
clips:
  walk: {animation: Walk, frames: 8, fps: 10}
  wave: {animation: Wave, frames: 12, fps: 12, loop: false}
# Each part is a layer of its own, so that a game can swap it. A node takes those under it along.
parts:
  body: Torso
  left_arm: Arm.L
  right_arm: Arm.R
